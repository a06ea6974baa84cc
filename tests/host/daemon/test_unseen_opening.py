"""The opening reaches the forum, the daemon dies before seeing it there, and the first day passes without it."""

from dataclasses import replace
from unittest import mock

import pytest

from host.practice.board import PHPBB
from host.service import deliveries
from scraper.errors import Unsupported
from tests.driver import green
from tests.host.daemon.rig import SHORT, Rig


class Crash(BaseException):
    pass


def day_played_unwatched(**options):
    with mock.patch.object(Rig, "approve"):
        game = Rig(quirks=replace(PHPBB, posts_per_page=3), **SHORT, **options)
    game.fail("reply", Crash(), after_acting=True)
    with pytest.raises(Crash):
        game.approve("opening")
    game.mend("reply")
    game.sleep(minutes=1)
    for voter in ("Вася", "Лена", "Дима"):
        game.board.post(game.topic, game.board.join(voter), green("Коля"))
    game.sleep(minutes=30)
    return game


def test_a_read_made_before_the_day_was_known_to_be_open_does_not_close_it():
    game = day_played_unwatched()
    game.board.obstacles.broken_pages.add((game.topic, 1))
    game.step()
    deliveries.mark_sent(game.service, "opening")
    game.step()
    game.wait(minutes=3)
    assert "verdict" not in game.drafts
    game.board.obstacles.broken_pages.clear()
    game.wait(minutes=2)
    assert "verdict" in game.drafts
    assert game.report["votes"] == dict.fromkeys(("Вася", "Лена", "Дима"), "Коля")


def test_the_gap_is_listed_though_the_opening_was_found_only_after_it():
    game = day_played_unwatched(auto=("verdict",))
    game.step()
    game.wait(minutes=2)
    assert [doubt.kind for doubt in game.draft("verdict").proposal.doubts] == ["reading_gap"]
    assert game.status("verdict") == "waiting"


def test_votes_count_from_the_hosts_post_and_not_from_when_he_marked_it_as_sent():
    with mock.patch.object(Rig, "approve"):
        game = Rig(**SHORT)
    game.fail("reply", Unsupported("forum.form_missing"))
    game.approve("opening")
    game.board.post(game.topic, game.host, game.review.record.in_doubt["opening"].body.text)
    game.sleep(minutes=1)
    game.board.post(game.topic, game.board.join("Вася"), green("Коля"))
    game.sleep(minutes=5)
    deliveries.mark_sent(game.service, "opening")
    game.wait(minutes=2)
    assert (game.report["votes"], game.notices) == ({"Вася": "Коля"}, [])
