import threading
from contextlib import closing
from datetime import timedelta
from unittest.mock import Mock

import httpx
import pytest

from adjudicator.record.decisions import Approve, Say
from config.clock import ManualClock
from config.phrases import Problem
from host.daemon import worker
from host.daemon.run import running
from host.service import accounts, deliveries, pasting
from host.service.workspace import Workspace
from journal.database import StorageError
from scraper.errors import Throttled
from scraper.session import Credentials
from scraper.stand_in import OFFLINE
from tests.driver import START, green
from tests.host.daemon.rig import PASSWORD, SHORT, WebRig


@pytest.fixture
def web(tmp_path):
    games = []
    yield lambda *start, **options: games.append(WebRig(tmp_path, *start, **options)) or games[0]
    games[0].workspace.close()


def test_an_idle_poll_is_the_last_page_and_every_other_time_the_inbox(web):
    game = web(post_limit=50)
    for _ in range(35):
        game.board.post(game.topic, game.board.join("Лена"), "Думаю.", patient=True)
    game.wait(minutes=2)
    game.requests.clear()
    game.wait(minutes=4)
    assert sorted(request.url.path for request in game.requests) == ["/ucp.php"] * 2 + ["/viewtopic.php"] * 4


def test_retry_after_is_honoured_across_a_restart(web):
    game = web()
    game.answer = httpx.Response(429, headers={"Retry-After": "600"})
    game.wait(minutes=1)
    game.answer = None
    game.restart()
    game.request_draft(Say("Играем дальше."))
    game.wait(minutes=9)
    assert len(game.requests) == 1
    game.wait(minutes=2)
    assert game.thread[-1] == "Играем дальше."


def test_retry_after_is_honoured_though_the_disk_is_too_full_to_store_it(web, monkeypatch):
    game = web()
    game.wait(minutes=1)
    game.answer = httpx.Response(429, headers={"Retry-After": "600"})
    monkeypatch.setattr(game.workspace.journal, "keep", Mock(side_effect=StorageError("journal.newer", file="")))
    game.requests.clear()
    for _ in range(2):
        with closing(game.workspace.browser()) as browser, pytest.raises(Throttled):
            browser.get(game.account.root)
    assert len(game.requests) == 1


def test_a_clock_that_is_set_back_stretches_no_wait(web):
    game = web()
    game.wait(minutes=1)
    game.answer = httpx.Response(429, headers={"Retry-After": "600"})
    game.wait(minutes=1)
    game.answer = None
    game.vote("Вася", "Коля")
    game.board.clock = ManualClock(game.now + timedelta(minutes=10))
    game.clock.time -= timedelta(hours=3)
    game.step()
    assert game.report["votes"] == {"Вася": "Коля"}
    assert abs(game.service.now() - game.board.clock.now()) < timedelta(seconds=2)


def test_a_clock_that_runs_ahead_closes_nothing(web):
    game = web(**SHORT)
    game.wait(minutes=1)
    game.vote("Вася", "Коля")
    game.board.clock = ManualClock(game.now)
    game.sleep(hours=3)
    game.step()
    assert (game.report["votes"], game.drafts, game.notices) == ({"Вася": "Коля"}, [], [])


def test_a_lost_session_is_renewed_without_a_word(web):
    game = web()
    game.wait(minutes=1)
    game.app.expire_sessions(keys=True)
    game.request_draft(Say("Играем дальше."))
    assert (game.thread[-1], game.logins, game.alerts("trouble")) == ("Играем дальше.", 2, [])


def test_a_refused_login_is_tried_once_and_the_game_goes_on_by_hand_until_a_new_one(web):
    game = web(**SHORT)
    game.board.join(game.host.name, password="новый")
    game.vote("Вася", "Коля")
    game.wait(minutes=2)
    game.restart()
    game.request_draft(Say("Играем дальше."))
    assert (game.status("words"), game.report["votes"]) == ("by_hand", {"Вася": "Коля"})
    game.post("Ведущий", "Играем дальше.")
    game.sleep(minutes=10)
    game.wait(minutes=8)
    assert (game.drafts, game.logins, len(game.alerts("trouble"))) == ([], 1, 1)

    accounts.log_in(game.workspace, game.account, Credentials(game.host.name, "новый"))
    game.wait(minutes=3)
    game.approve("verdict")
    assert game.phase == "night 2"


def test_a_host_who_is_locked_out_of_a_closed_forum_still_gets_his_text(web):
    game = web()
    game.board.join(game.host.name, password="новый")
    game.wait(minutes=2)
    game.answer = httpx.Response(403, html="<html><body>Members only</body></html>")
    game.request_draft(Say("Играем дальше."))
    assert game.status("words") == "by_hand"


def test_an_old_passwords_refusal_does_not_condemn_the_new_one(web):
    game = web()
    game.board.join(game.host.name, password="новый")
    serve = game.app.wsgi_app

    def log_in_meanwhile(environ, start_response):
        if environ["REQUEST_METHOD"] == "POST":
            game.app.wsgi_app = serve
            accounts.log_in(game.workspace, game.account, Credentials(game.host.name, "новый"))
        return serve(environ, start_response)

    game.app.wsgi_app = log_in_meanwhile
    game.wait(minutes=3)
    game.request_draft(Say("Играем дальше."))
    assert (game.thread[-1], game.alerts("trouble")) == ("Играем дальше.", [])


def test_a_guest_account_warns_that_it_has_read_no_orders(web):
    game = web("night 1", auto=("morning",), night_hours=0.1)
    game.workspace.secrets.set({"password_1": None})
    game.to_deadline(minutes=1)
    assert [notice for notice, _ in game.notices if notice == "reading_gap"] == ["reading_gap"]
    assert game.logins == 0


def test_an_offline_account_plays_on_pasted_votes_and_copied_texts(web):
    game = web(day_hours=0.1)
    game.account.engine = OFFLINE
    game.workspace.journal.save(game.account)
    pasting.paste(game.service, game["Вася"], green("Коля"), private=False)
    game.to_deadline(minutes=3)
    assert [doubt.kind for doubt in game.draft("verdict").proposal.doubts] == ["reading_gap"]
    game.approve("verdict")
    assert game.status("verdict") == "by_hand"
    deliveries.mark_sent(game.service, "verdict:2")
    assert (game.report["dead"], game.requests) == ({"Коля": "executed"}, [])


def test_a_fault_is_told_once_without_its_text_and_tried_again_each_poll(web, monkeypatch, caplog):
    game, tries = web(), []

    def broken(*_):
        tries.append(game.now)
        raise KeyError(PASSWORD)

    monkeypatch.setattr(worker, "step", broken)
    game.step()
    game.do(Say("Играем дальше."))
    game.wait(minutes=5)
    assert (len(tries), len(game.alerts("trouble"))) == (6, 1)
    assert "KeyError" in caplog.text
    assert PASSWORD not in caplog.text + game.alerts("trouble")[0]


def test_with_a_full_disk_nothing_is_sent_and_the_host_is_told_afterwards(web):
    game = web()
    game.wait(minutes=1)
    draft = game.service.request_draft(Say("Слово. " * 2000))
    game.service.perform(Approve(draft.key, draft.revision))
    with game.workspace.journal.database.reading() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1")
        game.wait(minutes=3)
        assert len(game.thread) == 2
        connection.exec_driver_sql("PRAGMA max_page_count = 1000000")
    game.wait(minutes=2)
    assert (len(game.thread), game.drafts) == (3, [])
    assert "освободите место" in game.alerts("trouble")[0]


def test_the_daemon_sends_what_another_process_approves_and_a_second_is_refused(web):
    game = web()
    published, serve = threading.Event(), game.app.wsgi_app

    def watch(environ, start_response):
        response = serve(environ, start_response)
        if game.thread[-1] == "Играем дальше.":
            published.set()
        return response

    game.app.wsgi_app = watch
    other = Workspace(game.workspace.folder, ManualClock(START))
    threads = threading.active_count()
    with running(game.workspace, tick=0.01):
        with pytest.raises(Problem, match="already running"), running(other):
            pass
        draft = other.service().request_draft(Say("Играем дальше."))
        other.service().perform(Approve(draft.key, draft.revision))
        assert published.wait(60)
    other.close()
    assert threading.active_count() == threads
