"""No page replaces or drops the host's words unseen, or says that they are lost when they are not."""

import pytest

from adjudicator.record.decisions import Approve, Close, MoveDeadline, Pause, Rewrite, SetVote, Void
from tests.host.desk.client import VERDICT, DeskClient, say


@pytest.fixture
def closed(at_desk):
    game, host = at_desk(pointers=False)
    game.vote("Коля Петя", "Вася")
    game.wait(hours=1)
    game.do(Close(overrule=True))
    game.wait(minutes=1)
    return game, host.open(VERDICT)


@pytest.mark.parametrize(
    ("url", "act", "field"),
    [
        ("/game/1/acts", "write_ahead", "story"),
        (VERDICT, "approve", "story"),
        (VERDICT + "&whole=1", "approve", "text"),
        ("/game/1/template?kind=stop", "save_template", "source"),
    ],
)
def test_an_old_tab_shows_the_newer_text_before_it_replaces_it(closed, url, act, field):
    game, host = closed
    old = DeskClient(game.workspace).open(url)
    host.open(url).do(act, typed={field: "Первый."})
    old.send(act, typed={field: "Второй."})
    assert old.refusal == say("desk.changed_elsewhere") and "Первый." in old.page.select_one("#newer").get_text()
    assert "Второй." not in host.open(url + ("" if "?" in url else "?reveal=1")).text
    old.do(act)
    assert "Второй." in host.open(host.url).text


def test_his_own_text_can_be_brought_back_after_the_usual_one(closed):
    game, host = closed
    host.do("edit_whole").do("save_prose", text="Вася казнён.").do("usual_text", text="Вася казнён, увы.")
    assert "увы" not in game.draft("verdict").text and "Вася казнён, увы." in host.text
    host.do("own_text")
    assert game.draft("verdict").text == "Вася казнён, увы."


def test_a_saved_story_is_not_called_lost_when_its_draft_goes(closed):
    game, host = closed
    host.do("save_prose", story="Часы.")
    game.do(Void(game.review.record.last(Close).seq))
    assert host.send("approve").refusal and say("desk.kept_text") not in host.text
    assert game.review.record.last(Rewrite).body.story == "Часы."


def test_the_history_names_the_closed_phase_and_an_approval_that_lapsed(closed):
    game, host = closed
    game.service.perform(Approve("verdict:2", game.draft("verdict").revision), Rewrite("verdict:2", "Часы."))
    text = host.open("/game/1/history").text
    assert "Вы закрыли фазу: День 2" in text and "Итоги дня 2. Это одобрение истекло" in text


def test_another_request_of_the_same_kind_is_no_repeat(at_desk):
    game, host = at_desk()
    game.request_draft(Pause(True))
    host.open("/game/1/acts").do("pause")
    assert host.page.h1.get_text() == "Продолжение партии" and say("views.caution_repeat") not in host.text
    game.approve("pause")
    text = host.open("/game/1/history").text
    assert "одобрили: Продолжение партии" in text and "Опубликовано: Продолжение партии" in text
    deadline = game.review.game.deadline
    game.request_draft(MoveDeadline(deadline.replace(minute=30)))
    assert not game.service.repeats(game.service.request_draft(MoveDeadline(deadline.replace(minute=45))))


def test_a_refused_approval_ends_on_a_page_that_a_reload_only_reads(closed):
    game, host = closed
    fields = {field["name"]: field.get("value", "") for field in host.form("approve").select("input")}
    game.do(SetVote(game["Лена"], "vote", game["Вася"]))
    assert host.client.post(VERDICT, data=fields).status_code == 303
    assert host.open(VERDICT).refusal == say("validation.outdated")
    assert (host.open(VERDICT).refusal, game.draft("verdict").status) == ("", "waiting")


def test_a_story_restored_onto_a_fresh_page_is_not_called_a_changed_draft(closed):
    game, host = closed
    typed_on = game.draft("verdict").basis
    game.do(SetVote(game["Лена"], "vote", game["Вася"]))
    host.open(VERDICT).do("approve", story="Смеркалось.", basis=typed_on)
    assert say("desk.prose_saved") in host.text
    assert game.draft("verdict").status == "waiting"
