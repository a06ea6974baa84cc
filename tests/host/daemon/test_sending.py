from dataclasses import replace
from datetime import time, timedelta

import pytest

from adjudicator.record.decisions import Approve, Say, Warn
from adjudicator.record.entries import Failed
from host.practice.board import PHPBB
from host.service import deliveries
from journal.tables import GameRow
from poster.header import marked
from scraper.errors import Throttled, Uncertain
from tests.driver import TWELVE
from tests.host.daemon.rig import DOWN, SHORT, Rig

NO_ANSWER = Uncertain("forum.uncertain")
MERGING = replace(PHPBB, merges_posts_within=timedelta(minutes=10))


def test_nothing_leaves_unapproved():
    game = Rig(**SHORT)
    game.wait(minutes=30)
    assert game.status("verdict") == "waiting"
    assert len(game.thread) == 2


def test_a_post_whose_answer_was_lost_is_read_back_and_not_sent_again():
    game = Rig()
    calls = game.fail("reply", NO_ANSWER, after_acting=True)
    game.request_draft(Say("Играем дальше."))
    game.wait(minutes=15)
    assert (len(calls), game.thread.count("Играем дальше."), game.drafts) == (1, 1, [])


@pytest.mark.parametrize("send_again", [True, False])
def test_a_post_that_never_shows_becomes_a_question(send_again):
    game = Rig()
    calls = game.fail("reply", NO_ANSWER)
    game.request_draft(Say("Играем дальше."))
    game.wait(minutes=9)
    assert game.status("words") == "sending"
    game.wait(minutes=30)
    assert (game.status("words"), len(calls)) == ("lost", 1)
    assert "не видно" in game.alerts("draft")[-1]
    game.mend("reply")
    deliveries.release(game.service, game.draft("words").key, send_again=send_again)
    game.wait(minutes=2)
    assert game.thread.count("Играем дальше.") == send_again


def test_a_post_that_surfaces_after_the_host_gave_it_up_is_not_sent_again():
    game = Rig()
    game.fail("reply", NO_ANSWER)
    game.request_draft(Say("Играем дальше."))
    game.wait(minutes=11)
    game.mend("reply")
    deliveries.release(game.service, game.draft("words").key, send_again=True)
    game.post("Ведущий", "Играем дальше.")
    game.wait(minutes=2)
    assert (game.status("words"), game.thread.count("Играем дальше.")) == ("stale", 1)


def test_nothing_follows_an_announcement_that_is_in_doubt():
    game = Rig(**SHORT)
    game.to_deadline()
    game.fail("reply", NO_ANSWER)
    game.approve("verdict")
    game.mend("reply")
    game.request_draft(Say("Спокойной ночи."))
    game.wait(minutes=5)
    assert (game.phase, game.status("words")) == ("day 2", "approved")


def test_a_lost_announcement_that_the_host_finds_dates_from_its_sending():
    game = Rig(**SHORT)
    game.to_deadline()
    game.fail("reply", NO_ANSWER)
    game.approve("verdict")
    sent = game.now
    game.wait(minutes=20)
    deliveries.mark_sent(game.service, "verdict:2")
    assert game.game.period.opened.at == sent


def test_our_own_post_that_a_restored_journal_has_forgotten_keeps_the_deadline_that_it_named():
    game = Rig(**SHORT)
    game.to_deadline()
    draft = game.draft("verdict")
    game.sleep(minutes=3)
    game.post("Ведущий", draft.text)
    deliveries.mark_sent(game.service, "verdict:2")
    assert game.game.period.deadline == draft.proposal.values["deadline"]


def test_a_message_in_doubt_is_looked_for_though_the_inbox_is_not_read():
    game = Rig(read_messages=False)
    game.fail("send", NO_ANSWER)
    game.request_draft(Say("Вы здесь?", game["Лена"]))
    game.sleep(minutes=1)
    game.pm("Ведущий", "Вы здесь?", to="Лена")
    game.wait(minutes=3)
    assert game.drafts == []


def test_a_send_that_keeps_failing_is_told_once_and_goes_when_it_can():
    game = Rig()
    calls = game.fail("reply", DOWN)
    game.request_draft(Say("Играем дальше."))
    game.wait(minutes=10)
    assert (len(calls), len(game.alerts("trouble"))) == (11, 1)
    game.mend("reply")
    game.wait(minutes=2)
    assert game.thread.count("Играем дальше.") == 1


def test_an_approval_does_not_survive_a_change_that_the_fresh_read_finds():
    game = Rig("night 1")
    game.pm("Глеб", "Стреляю в Васю")
    game.wait(minutes=2)
    game.board.send(game.board.join("Глеб"), [game.host], "Ход", "Стреляю в Лену", patient=True)
    game.approve("answer")
    assert not any("Вася" in text for text in game.inbox("Глеб"))


def test_fifteen_role_messages_go_out_unattended_each_once_and_never_into_the_flood_wait():
    cast = TWELVE | dict.fromkeys(("Оля", "Тимур", "Зоя"), "civilian")
    game = Rig("night 0", cast)
    game.wait(minutes=4)
    assert [len(game.inbox(name)) for name in cast] == [1] * 15
    assert (game.drafts, game.review.record.all(Failed)) == ([], [])
    assert [message.to[0].name for message in game.board.messages] != list(cast)


def test_a_flood_wait_caused_by_the_host_only_delays():
    game = Rig()
    game.post("Ведущий", "Просто мысль.")
    game.wait(seconds=1)
    game.request_draft(Say("Играем дальше."))
    game.wait(seconds=15)
    assert (game.thread.count("Играем дальше."), len(game.review.record.all(Failed))) == (1, 1)


def test_a_limit_on_messages_holds_back_neither_posts_nor_reads():
    game = Rig()
    calls = game.fail("send", Throttled("forum.flood", wait=timedelta(hours=1)))
    game.request_draft(Say("Вы здесь?", game["Лена"]))
    game.approve(game.service.request_draft(Say("Играем дальше.")).key)
    game.vote("Вася", "Коля")
    game.wait(minutes=30)
    assert (len(calls), game.thread[-1], game.report["votes"]) == (1, "Играем дальше.", {"Вася": "Коля"})


def test_a_group_past_the_limit_gets_the_message_in_parts():
    game = Rig("night 1")
    game.pm("Коля", "Мафия выбрала жертву – Вася", chat=True)
    game.board.quirks = replace(PHPBB, most_recipients=2)
    game.forum.habits = replace(game.forum.habits, most_recipients=2)
    game.wait(minutes=2)
    text = game.approve("answer")
    game.wait(minutes=1)
    assert [game.inbox(name) for name in ("Коля", "Петя", "Настя")] == [[text]] * 3
    assert "answer" not in game.drafts


def test_a_recipient_who_refuses_messages_stops_nobody_else():
    game = Rig("night 0")
    waiting = [name for name in game.seats if not game.inbox(name)]
    game.board.refuse_messages(game.board.join(waiting[0]))
    game.wait(minutes=5)
    assert [name for name in game.seats if len(game.inbox(name)) != 1] == waiting[:1]
    assert game.status("role") == "failed"
    assert waiting[0] not in game.alerts("draft")[-1]


def test_a_locked_topic_gives_the_draft_back():
    game = Rig()
    game.board.lock(game.topic)
    game.request_draft(Say("Играем дальше."))
    game.wait(minutes=10)
    assert (game.status("words"), len(game.review.record.all(Failed))) == ("failed", 1)
    game.board.lock(game.topic, False)
    game.approve("words")
    assert game.thread[-1] == "Играем дальше."


def test_our_merged_posts_are_published_once_and_our_header_is_no_announcement():
    game = Rig(quirks=MERGING, header=True)
    game.wait(minutes=2)
    game.request_draft(Say("Играем дальше."))
    game.wait(minutes=15)
    assert len(game.thread) == 1
    assert (game.thread[0].count("Играем дальше."), game.phase, game.drafts, game.notices) == (1, "day 2", [], [])


def test_a_merged_post_is_noticed_though_our_header_was_added_to_it_before_we_saw_either():
    """A journal that is restored from a backup finds the first post so."""
    game = Rig(quirks=MERGING)
    draft = game.service.request_draft(Say("Играем дальше."))
    game.board.post(game.topic, game.host, f"{draft.text}\n\n{marked('День 2', 'ru')}", patient=True)
    game.wait(minutes=2)
    assert len(game.thread) == 1
    assert ["Играем дальше." in item.post.text for item in game.draft("words").by_hand] == [True]


def test_a_post_by_hand_is_noticed_though_it_was_merged_into_the_first_post():
    game = Rig(quirks=MERGING)
    draft = game.service.request_draft(Say("Играем дальше."))
    game.post("Ведущий", draft.text)
    game.wait(minutes=2)
    assert len(game.thread) == 1
    assert [item.post.text for item in game.draft("words").by_hand] == ["Играем дальше."]


def test_counts_go_out_at_their_set_times_and_only_the_latest_after_a_sleep():
    game = Rig(count_at=(time(20, 30), time(21), time(22)), auto=("count",))
    game.vote("Вася", "Коля")
    game.wait(minutes=40)
    assert [f"{post.at:%H:%M:%S}" for post in game.board.posts(game.topic)[3:]] == ["17:30:00"]
    assert "Вася" in game.thread[-1]
    game.sleep(hours=2)
    game.wait(minutes=5)
    assert len(game.thread) == 4


def test_a_count_waits_for_a_forum_that_is_down():
    game = Rig(count_at=(time(20, 5, 30),), auto=("count",))
    game.fail("read_page", DOWN)
    game.wait(minutes=10)
    assert game.drafts == []
    game.mend("read_page")
    game.wait(minutes=1)
    assert len(game.thread) == 3


def test_a_verdict_is_automatic_unless_something_could_change_it():
    clear, unclear = Rig(auto=("verdict",), **SHORT), Rig(auto=("verdict",), **SHORT)
    clear.vote("Вася", "Коля")
    unclear.vote("Вася", "Некто")
    for game in (clear, unclear):
        game.to_deadline(minutes=1)
    assert (clear.phase, unclear.phase) == ("night 2", "day 2")


def test_a_post_that_a_private_message_caused_waits_a_random_while():
    delays = set()
    for seed in "abc":
        game = Rig(auto=("extension",), seed=seed)
        game.pm("Марина", "Прошу продлить день")
        asked = game.now
        game.wait(minutes=23)
        assert game.game.period.extended
        delays.add(game.board.posts(game.topic)[-1].at - asked)
    assert len(delays) == 3
    assert min(delays) >= timedelta(minutes=5)


def test_the_host_may_hurry_a_delayed_post():
    game = Rig(auto=("extension",))
    game.pm("Марина", "Прошу продлить день")
    game.wait(minutes=2)
    draft = game.draft("extension")
    game.do(Approve(draft.key, draft.revision))
    assert game.game.period.extended


def test_a_game_discarded_in_mid_step_sends_nothing():
    game = Rig(auto=("warning",))
    game.service.perform(Warn(game["Вася"]))
    before, read_page = game.thread, game.forum.read_page

    def discarding(*where):
        game.workspace.journal.save(GameRow(id=game.service.id, account_id=game.account.id, name="1", discarded=True))
        return read_page(*where)

    game.forum.read_page = discarding
    game.sleep(minutes=2)
    game.step()
    assert game.thread == before
