"""P1–P9: how much may be written, by whom, and what an edit does."""

from dataclasses import replace
from datetime import timedelta

import pytest

from adjudicator.record.decisions import Extend, Remove, Settle, SwitchCounter, Warn
from config.phrases import Problem
from host.practice.board import IDEAL, PHPBB
from host.service import setup
from tests.driver import Driver, green

FLOOR = "Господин ведущий, я прошу вновь предоставить мне слово! Вот что я думаю."


@pytest.fixture
def day():
    return Driver(pointers=False)


@pytest.fixture
def phpbb():
    """Edit lines lack seconds, and an edit of the last post or by a moderator leaves none."""
    return Driver(quirks=replace(PHPBB, flood_wait=timedelta()), pointers=False)


def test_a_seventh_post_is_a_violation_though_its_vote_counts_and_the_day_was_extended(day):
    day.post("Коля", times=6)
    day.request_draft(Extend())
    assert day.notices == []
    day.vote("Коля", "Вася")
    assert (day.notices, day.report["votes"]) == ([("post_limit", "Коля")], {"Коля": "Вася"})


@pytest.mark.parametrize("language", ["ru", "en"])
def test_a_warning_that_waits_can_be_worded_after_the_limit_is_switched_off(language):
    day = Driver(post_limit=1, language=language)
    day.post("Вася", times=2)
    day.to_deadline()
    day.approve("verdict")
    setup.set_options(day.service, {"post_limit": "none"})
    assert "None" not in day.draft("warning").text


def test_the_floor_covers_one_seventh_post_in_a_game():
    day = Driver("day 1", post_limit=1, night_every_second_day=True, pointers=False)
    day.post("Коля", FLOOR, times=2)
    assert day.notices == []
    day.post("Коля", FLOOR)
    assert day.notice("post_limit").why == "beyond"
    day.next_phase()
    day.post("Коля", FLOOR, times=2)
    assert day.notice("post_limit").why == "floor_spent"


def test_the_counter_goes_off_only_in_a_small_town_and_stays_as_set():
    day = Driver("day 3", night_every_second_day=True, post_limit=1, pointers=False)
    with pytest.raises(Problem, match="fewer than 10"):
        day.do(SwitchCounter(False))
    day.request_draft(Remove(day["Света"]))
    day.request_draft(SwitchCounter(False))
    day.next_phase()
    day.post("Коля", times=2)
    day.request_draft(SwitchCounter(True))
    day.post("Коля")
    assert (day.report["posts"], day.drafts) == ({"Коля": 1}, [])


def test_an_edit_at_exactly_one_hour_replaces_the_text_and_the_earlier_vote_stands(day):
    day.vote("Коля", "Вася")
    post = day.vote("Коля", "Лена")
    day.wait(1)
    day.edit(post, "Передумал.")
    assert (day.report["votes"], day.notices) == ({"Коля": "Вася"}, [])


def test_each_late_edit_is_a_violation_and_changes_no_vote(day):
    post = day.vote("Коля", "Вася")
    day.wait(1, seconds=1)
    day.edit(post, green("Лена"))
    day.wait(minutes=1)
    day.edit(post, green("Дима"))
    assert (day.report["votes"], day.notices) == ({"Коля": "Вася"}, [("late_edit", "Коля")] * 2)


def test_a_moderators_edit_and_one_after_the_deadline_change_nothing_and_blame_nobody(day):
    day.to_deadline(minutes=-10)
    day.edit(day.vote("Петя", "Вася"), green("Лена"), by="Модератор")
    post = day.vote("Коля", "Вася")
    day.to_deadline(minutes=5)
    day.edit(post, green("Лена"))
    assert (day.report["votes"], day.notices) == ({"Петя": "Вася", "Коля": "Вася"}, [])


def test_an_edit_of_an_earlier_days_post_is_caught(day):
    post = day.vote("Коля", "Вася")
    day.next_phase()
    day.wait(1)
    day.next_phase()
    day.edit(post, "Я этого не писал.")
    assert ("late_edit", "Коля") in day.notices


@pytest.mark.parametrize(
    ("seconds", "notices", "target"),
    [(3540, [], "Лена"), (3595, [], "Лена"), (3601, ["unclear_edit"], "Вася"), (3615, ["late_edit"], "Вася")],
)
def test_reads_around_the_hours_end_place_an_edit_whose_line_lacks_seconds(phpbb, seconds, notices, target):
    phpbb.wait(seconds=30)
    post = phpbb.vote("Коля", "Вася")
    phpbb.post("Петя")
    phpbb.wait(seconds=seconds - 1, watchful=True)
    phpbb.clock.sleep(timedelta(seconds=1))
    phpbb.edit(post, green("Лена"))
    assert ([kind for kind, _ in phpbb.notices], phpbb.report["votes"]) == (notices, {"Коля": target})


def test_the_host_may_accept_an_edit_that_cannot_be_placed(phpbb):
    post = phpbb.vote("Коля", "Вася")
    phpbb.board.edit(post, phpbb.board.join("Коля"), green("Лена"))
    phpbb.wait(2)
    assert phpbb.report["votes"] == {"Коля": "Вася"}
    phpbb.do(Settle(phpbb.notice("unclear_edit").key, "accept"))
    assert phpbb.report["votes"] == {"Коля": "Лена"}


def test_a_warning_for_a_change_that_the_engine_hid_is_never_automatic():
    day = Driver(quirks=replace(IDEAL, hides_edits_of_last_post=True), auto=("warning",))
    post = day.vote("Коля", "Вася")
    day.wait(2)
    day.edit(post, green("Лена"))
    assert day.draft("warning").status == "waiting"


def test_an_unmarked_change_that_the_engine_would_have_marked_accuses_nobody(phpbb):
    post = phpbb.vote("Коля", "Вася")
    phpbb.post("Петя")
    phpbb.wait(2)
    phpbb.edit(post, green("Лена"), by="Модератор")
    assert (phpbb.notices, phpbb.report["votes"]) == ([("unclear_edit", "Коля")], {"Коля": "Вася"})


def test_a_post_first_seen_after_a_late_edit_is_both_a_violation_and_unclear(day):
    post = day.board.post(day.topic, day.board.join("Коля"), green("Вася"))
    day.clock.sleep(timedelta(hours=2))
    day.edit(post, green("Лена"))
    assert day.notices == [("late_edit", "Коля"), ("unclear_edit", "Коля")]


@pytest.mark.parametrize(("counts", "posts"), [(True, 2), (False, 1)])
def test_a_merged_post_votes_and_is_no_edit(counts, posts):
    day = Driver(quirks=replace(IDEAL, merges_posts_within=timedelta(hours=3)), merged_posts_count=counts)
    day.post("Коля")
    day.wait(2)
    day.post("Коля", f"Он путается в показаниях. {green('Вася')}")
    assert (day.report["votes"], day.report["posts"], day.notices) == ({"Коля": "Вася"}, {"Коля": posts}, [])


def test_a_deleted_post_still_counts(day):
    day.board.delete(day.vote("Коля", "Вася"))
    day.step()
    assert (day.report["votes"], day.report["posts"]) == ({"Коля": "Вася"}, {"Коля": 1})
    assert day.notices == [("deleted_post", "Коля")]


def test_a_post_that_surfaces_after_its_verdict_changes_nothing(day):
    post = day.board.queue(day.topic, day.board.join("Коля"), green("Вася"))
    day.next_phase()
    day.board.approve(post)
    day.step()
    assert (day.notice("late_post").why, day.report["dead"]) == ("surfaced", {})


def test_the_second_silent_day_kills_and_a_night_post_does_not_help(day):
    talkers = "Коля Петя Настя Марина Борис Глеб Вася Лена"
    day.vote(talkers, "не голосую")
    day.next_phase()
    day.post("Света")
    day.next_phase()
    day.vote(talkers + " Дима", "не голосую")
    day.next_phase()
    assert day.report["dead"] == {"Света": "inactive"}


def test_the_dead_and_strangers_neither_vote_nor_rate(day):
    day.request_draft(Remove(day["Света"]))
    day.vote("Света Прохожий", "Вася")
    post = day.post("Коля")
    for rater in ("Света", "Петя"):
        day.board.rate(post, day.board.join(rater))
    day.step()
    assert day.report["votes"] == {}
    assert day.notices == [("dead_post", "Света"), ("outsider_post", "Прохожий"), ("outsider_rating", "Света")]


def test_a_cohosts_posts_are_the_hosts(day):
    setup.set_cohosts(day.service, [day.board.join("Помощник")])
    day.post("Помощник", f"Напоминаю: голос выглядит так — {green('Вася')}")
    assert (day.notices, day.report["votes"]) == ([], {})


def test_pointers_are_quiet_about_ordinary_play():
    day = Driver()
    day.post("Коля", "Вася вчера защищал Лену, а сегодня топит её. Подозрительно.")
    day.vote("Коля", "Вася")
    day.post("Петя", f"Если бы я был Шерифом, проверил бы Диму. {green('Дима')}")
    day.to_deadline()
    assert day.notices == []


def test_a_pointer_comes_once_a_day_and_warns_only_if_the_host_asks():
    day = Driver()
    day.post("Марина", "Я шериф.", times=2)
    day.post("Петя", "Ведущий, Вася нарушил правила!")
    day.vote("Коля Коля", "Вася")
    assert sorted(day.notices) == [("complaint", "Петя"), ("no_reason", "Коля"), ("role_claim", "Марина")]
    assert day.drafts == []
    assert "Голос без обоснования" in day.request_draft(Warn(day["Коля"], finding=day.notice("no_reason").key))
    day.to_deadline()
    assert ("no_suspicion", "Марина") in day.notices


def test_flooding_is_pointed_at_only_while_the_counter_is_off():
    day = Driver(counter_off_below=11)
    day.post("Коля", "ага", times=3)
    day.request_draft(SwitchCounter(False))
    day.post("Петя", "ага", times=3)
    assert day.notices == [("flood", "Петя")]


def test_a_request_for_the_floor_added_after_the_warning_neither_undoes_it_nor_spends_the_right():
    day = Driver(post_limit=1, pointers=False)
    extra = day.post("Вася", times=2)
    day.approve("warning")
    day.edit(extra, "Господин ведущий, прошу слова!")
    day.next_phase()
    assert {"kind": "post_limit", "player": "Вася"} in day.report["findings"]
    assert day.game.players[day["Вася"]].used["floor"] == 0


def test_an_argument_in_the_blitz_stays_on_record_once_warned_for_though_edited_away():
    day = Driver(pointers=False)
    day.vote("Коля", "Вася")
    day.vote("Петя", "Лена")
    day.next_phase()
    argued = day.post("Дима", "Вася, потому что он врёт")
    day.approve("warning")
    day.edit(argued, "Вася")
    assert {"kind": "blitz_argument", "player": "Дима"} in day.report["findings"]
    assert (day.report["votes"], day.drafts) == ({"Дима": "Вася"}, [])
