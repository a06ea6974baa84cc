from dataclasses import replace
from datetime import timedelta

import pytest

from adjudicator.record.decisions import Close
from host.practice.board import PHPBB
from scraper.errors import Refused
from tests.driver import green
from tests.host.daemon.rig import DOWN, SHORT, Rig


@pytest.mark.parametrize(
    ("seconds", "vote", "notices"), [(-15, "Петя", []), (5, "Коля", [("late_edit", "Вася")])], ids=["before", "after"]
)
def test_the_reads_at_the_hours_edges_place_a_silent_edit(seconds, vote, notices):
    game = Rig()
    post = game.vote("Вася", "Коля")
    game.wait(hours=1, seconds=seconds)
    game.edit(post, green("Петя"))
    game.wait(minutes=2)
    assert game.board.get(post).edit is None
    assert (game.report["votes"], game.notices) == ({"Вася": vote}, notices)


def test_a_silent_edit_while_we_slept_accuses_nobody():
    game = Rig()
    post = game.vote("Вася", "Коля")
    game.wait(minutes=55)
    game.sleep(minutes=8)
    game.edit(post, green("Петя"))
    assert (game.notices, game.drafts) == ([("unclear_edit", "Вася")], [])


def test_a_warning_for_a_silent_edit_is_never_automatic():
    game = Rig(auto=("warning",), edit_minutes=5)
    post = game.vote("Вася", "Коля")
    game.wait(minutes=6)
    game.edit(post, green("Петя"))
    game.wait(minutes=5)
    assert game.status("warning") == "waiting"


def test_a_late_edit_on_an_earlier_page_is_seen_within_ten_minutes():
    game = Rig(edit_minutes=5, post_limit=30)
    post = game.vote("Вася", "Коля")
    game.post("Лена", times=25)
    game.wait(minutes=10)
    game.edit(post, green("Петя"))
    game.wait(minutes=10)
    assert game.notices == [("late_edit", "Вася")]


def test_a_queued_vote_counts_when_it_surfaces_pages_back():
    game = Rig(post_limit=30)
    queued = game.board.queue(game.topic, game.board.join("Вася"), green("Коля"))
    game.post("Лена", times=25)
    game.wait(minutes=1)
    game.board.approve(queued)
    game.wait(minutes=1)
    assert game.report["votes"] == {"Вася": "Коля"}


def test_a_merged_post_is_a_post_and_no_edit():
    game = Rig(quirks=replace(PHPBB, merges_posts_within=timedelta(minutes=10)), edit_minutes=2)
    game.vote("Вася", "Коля")
    game.wait(minutes=5)
    game.vote("Вася", "Петя")
    game.wait(minutes=1)
    assert (game.report["votes"], game.report["posts"], game.notices) == ({"Вася": "Петя"}, {"Вася": 2}, [])


@pytest.mark.parametrize("broken", ["read_page", "inbox"])
def test_no_verdict_until_all_is_read_and_the_host_hears_of_the_trouble_once(broken):
    game = Rig(**SHORT)
    game.to_deadline(minutes=-2)
    calls = game.fail(broken, DOWN)
    game.vote("Вася", "Коля")
    game.wait(minutes=12)
    assert (game.drafts, len(game.alerts("trouble"))) == ([], 1)
    assert len(calls) <= 13
    game.mend(broken)
    game.wait(minutes=2)
    assert game.draft("verdict").proposal.values["dead"][0]["name"] == "Коля"
    assert game.alerts("trouble")[1:] == ["Форум снова читается."]


def test_the_host_hears_again_when_an_outage_turns_out_to_have_cost_the_thread():
    game = Rig()
    game.fail("read_page", DOWN)
    game.wait(minutes=7)
    game.fail("read_page", Refused("forum.board_says", text="Такой темы нет."))
    game.wait(minutes=7)
    assert ["mafia-host threads" in alert for alert in game.alerts("trouble")] == [False, True]


def test_a_hiccup_is_not_worth_an_alert():
    game = Rig()
    game.fail("read_page", DOWN)
    game.wait(minutes=3)
    game.mend("read_page")
    game.wait(minutes=10)
    assert game.alerts("trouble") == []


def test_even_a_short_sleep_across_the_deadline_is_listed_and_makes_the_verdict_the_hosts():
    game = Rig(auto=("verdict",), **SHORT)
    game.to_deadline(minutes=-2)
    game.sleep(minutes=8)
    game.wait(minutes=1)
    assert [doubt.kind for doubt in game.draft("verdict").proposal.doubts] == ["reading_gap"]
    assert game.status("verdict") == "waiting"


def test_a_phase_that_the_host_closes_early_is_read_at_once():
    game = Rig()
    game.wait(minutes=1)
    game.board.post(game.topic, game.board.join("Вася"), green("Коля"))
    game.sleep(seconds=1)
    game.do(Close(overrule=True))
    assert game.draft("verdict").proposal.values["dead"][0]["name"] == "Коля"
