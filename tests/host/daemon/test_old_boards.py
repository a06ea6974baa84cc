"""The daemon on an older phpBB that has the merging extension."""

from dataclasses import replace

import pytest

from adjudicator.record.decisions import Pause
from host.practice.board import OLD_PHPBB
from host.service import deliveries
from tests.host.daemon.rig import SHORT, Rig, WebRig


@pytest.fixture(params=["direct", "3.3", "3.0"])
def start(request, tmp_path):
    def begin(quirks=OLD_PHPBB, **options):
        if request.param == "direct":
            return Rig(quirks=quirks, **options)
        game = WebRig(tmp_path, quirks=replace(quirks, is_version_3_0=request.param == "3.0"), **options)
        request.addfinalizer(lambda: game.workspace.close())
        return game

    return begin


def test_a_vote_in_a_second_post_in_a_row_counts_and_is_no_late_edit(start):
    game = start(edit_minutes=2)
    game.vote("Вася", "Коля")
    game.wait(minutes=5)
    game.vote("Вася", "Петя")
    game.wait(minutes=2)
    assert game.board.posts(game.topic)[-1].merged_at
    assert (game.report["votes"], game.report["posts"], game.notices) == ({"Вася": "Петя"}, {"Вася": 2}, [])


@pytest.mark.parametrize("seen_before", [True, False])
def test_of_parts_merged_while_we_slept_only_those_before_the_deadline_count(start, seen_before):
    game = start(**SHORT)
    game.vote("Вася", "Коля")
    game.wait(minutes=2) if seen_before else game.sleep(minutes=2)
    game.sleep(minutes=3)
    game.vote("Вася", "Петя")
    game.sleep(minutes=20)
    game.vote("Вася", "Лена")
    game.sleep(minutes=20)
    game.wait(minutes=2)
    assert game.report["votes"] == {"Вася": "Петя"}


@pytest.mark.parametrize("may_post_apart", [True, False])
def test_our_post_after_the_hosts_own_is_sent_once_and_found(start, may_post_apart):
    game = start(replace(OLD_PHPBB, may_post_apart=may_post_apart), **SHORT)
    game.vote("Вася", "Коля")
    game.wait(minutes=18)
    game.board.post(game.topic, game.host, "Сейчас подведу итог.", patient=True)
    game.wait(minutes=2)
    game.approve("verdict")
    game.wait(minutes=3)
    assert (game.report["phase"], game.service.review().record.in_doubt) == ("night 2", {})
    assert (game.board.posts(game.topic)[-1].merged_at is None) is may_post_apart


def test_a_verdict_posted_by_hand_keeps_its_deadline_though_its_stamp_lacks_seconds(start):
    game = start(**SHORT)
    game.wait(minutes=20)
    game.sleep(seconds=90 - game.now.second)
    verdict = game.draft("verdict")
    post = game.board.post(game.topic, game.host, verdict.text, apart=True)
    game.wait(minutes=2)
    deliveries.mark_sent(game.service, verdict.key, post)
    assert game.game.deadline == verdict.proposal.values["deadline"]


def test_an_edit_of_the_header_does_not_move_a_vote_of_the_same_minute_into_a_pause(start):
    game = start(header=True)
    game.wait(minutes=2, seconds=61 - game.now.second)
    game.vote("Вася", "Коля")
    game.request_draft(Pause(True))
    game.wait(minutes=2)
    assert "пауза" in game.thread[0]
    assert game.report["votes"] == {"Вася": "Коля"}
