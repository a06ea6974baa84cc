"""A stamp is an interval, which may hold several posts, or a deadline."""

from dataclasses import replace
from datetime import timedelta

import pytest

from adjudicator.record.decisions import Settle
from host.daemon.step import step
from host.practice.board import PHPBB
from scraper.model import Stamp
from tests.driver import green
from tests.host.daemon.rig import DOWN, SHORT, Rig

MINUTE = timedelta(minutes=1)
SMALL_PAGES = replace(PHPBB, posts_per_page=3)


def write(game, name, text):
    return game.board.post(game.topic, game.board.join(name), text, patient=True)


def show_minutes_ago(game):
    """From now on the board stamps every post and message as phpBB 3.2 does those of the last hour."""
    read_page, open_envelope = game.forum.read_page, game.forum.open

    def relative(writing, at):
        return replace(writing, stamp=Stamp.ago(game.now, (game.now - at) // MINUTE, MINUTE))

    def relative_page(*where):
        page = read_page(*where)
        return replace(page, posts=tuple(relative(post, post.stamp.at) for post in page.posts))

    game.forum.read_page = relative_page
    game.forum.open = lambda envelope: [relative(m, game.board.message(m.id).at) for m in open_envelope(envelope)]


def show_whole_minutes(game):
    read_page = game.forum.read_page

    def rounded_page(*where):
        page = read_page(*where)
        posts = (replace(post, stamp=Stamp.to_the_minute(post.stamp.at.replace(second=0))) for post in page.posts)
        return replace(page, posts=tuple(posts))

    game.forum.read_page = rounded_page


def miss_the_deadline(game, act, *, at, back_at, deadline=None):
    """The daemon sleeps from a minute before the deadline. Both times are seconds after the deadline."""
    game.wait(seconds=((deadline or game.review.doctor_closing) - game.now).total_seconds() - 60)
    game.sleep(seconds=60 + at)
    act()
    game.sleep(seconds=back_at - at)
    game.step()


def questions(game):
    return [finding for finding in game.review.unsettled.values() if finding.why == "near_deadline"]


def orders(game):
    return [(order.act, game.game.players[order.target].name) for order in game.review.book.standing.values()]


# The order of posts.


def test_posts_of_one_stamp_on_both_sides_of_a_broken_page_are_judged_in_the_threads_order():
    game = Rig(quirks=SMALL_PAGES, post_limit=1)
    show_whole_minutes(game)
    game.wait(seconds=60 - game.now.second)
    game.board.obstacles.broken_pages.add((game.topic, 1))
    posts = [write(game, "Вася", green(name)) for name in ("Коля", "Петя")]
    game.wait(minutes=5)
    game.board.obstacles.broken_pages.clear()
    game.wait(minutes=2)
    assert game.report["votes"] == {"Вася": "Петя"}
    assert game.notice("post_limit").source.id == posts[1]


def test_a_vote_below_a_morning_that_was_on_a_broken_page_belongs_to_the_day():
    game = Rig("night 1", quirks=SMALL_PAGES, **SHORT)
    show_whole_minutes(game)
    game.to_deadline()
    game.approve("stretcher")
    game.wait(seconds=60 - game.now.second)
    reply = game.forum.reply

    def reply_and_break(*arguments):
        reply(*arguments)
        write(game, "Вася", green("Коля"))
        game.board.obstacles.broken_pages.add((game.topic, 1))

    game.forum.reply = reply_and_break
    game.approve("morning")
    game.wait(minutes=5)
    game.board.obstacles.broken_pages.clear()
    game.wait(minutes=2)
    assert (game.phase, game.report["votes"], game.notices) == ("day 2", {"Вася": "Коля"}, [("missed_duty", "Глеб")])


def test_a_deletion_between_two_reads_of_one_minute_does_not_swap_two_votes():
    game = Rig()
    show_whole_minutes(game)
    litter = [write(game, name, "Купите слона.") for name in ("Прохожий", "Зевака")]
    game.wait(seconds=120 - game.now.second)
    write(game, "Вася", green("Коля"))
    step(game.workspace, game.account.id, game.forum, thoroughly=True)
    for post in litter:
        game.board.delete(post)
    write(game, "Вася", green("Петя"))
    game.wait(minutes=2)
    assert game.report["votes"] == {"Вася": "Петя"}


# Deadlines.


@pytest.mark.parametrize(
    ("at", "back_at", "votes", "asked"),
    [
        (-20, 1, {"Вася": "Коля"}, 0),
        (-50, 540, {"Вася": "Коля"}, 0),
        (-20, 570, {}, 1),
        (20, 570, {}, 1),
        (40, 570, {}, 0),
    ],
    ids=["seen at once", "surely in time", "in time", "late", "surely late"],
)
def test_a_vote_whose_stamp_spans_the_deadline_is_a_question(at, back_at, votes, asked):
    game = Rig(**SHORT)
    show_minutes_ago(game)
    miss_the_deadline(game, lambda: write(game, "Вася", green("Коля")), at=at, back_at=back_at)
    assert (game.report["votes"], len(questions(game))) == (votes, asked)


def test_the_verdict_waits_for_the_hosts_word_on_such_a_vote():
    game = Rig(auto=("verdict",), **SHORT)
    show_minutes_ago(game)
    miss_the_deadline(game, lambda: write(game, "Вася", green("Коля")), at=-20, back_at=90)
    assert (game.status("verdict"), list(game.draft("verdict").proposal.doubts)) == ("waiting", questions(game))
    game.do(Settle(questions(game)[0].key, "vote", game["Коля"]))
    game.wait(minutes=1)
    assert game.game.players[game["Коля"]].death.cause == "executed"


def test_a_vote_that_the_read_at_the_deadline_did_not_show_is_late():
    game = Rig(**SHORT)
    show_minutes_ago(game)
    game.to_deadline()
    game.sleep(seconds=20)
    write(game, "Вася", green("Коля"))
    game.sleep(seconds=70)
    game.step()
    assert (game.report["votes"], game.notices) == ({}, [("late_post", "Вася")])


def shoot(game):
    game.board.send(game.board.join("Глеб"), [game.host], "Ход", "Убиваю Васю", patient=True)


@pytest.mark.parametrize(
    ("at", "back_at", "standing", "asked"),
    [(-20, 1, 1, 0), (-40, 85, 1, 0), (20, 40, 0, 1), (20, 105, 0, 1), (70, 155, 0, 0)],
)
def test_an_order_whose_stamp_spans_the_deadline_is_a_question_and_gets_no_answer(at, back_at, standing, asked):
    game = Rig("night 1", **SHORT)
    show_minutes_ago(game)
    miss_the_deadline(game, lambda: shoot(game), at=at, back_at=back_at)
    assert (len(orders(game)), game.drafts.count("answer"), len(questions(game))) == (standing, standing, asked)


@pytest.mark.parametrize(("in_time", "reply"), [(True, "answer"), (False, "refusal")])
def test_the_host_says_whether_such_an_order_was_in_time(in_time, reply):
    game = Rig("night 1", auto=("stretcher", "morning"), **SHORT)
    show_minutes_ago(game)
    miss_the_deadline(game, lambda: shoot(game), at=20, back_at=105)
    assert game.drafts == ["stretcher", "morning"]
    [question] = questions(game)
    game.service.perform(Settle(question.key, "shoot", game["Вася"]) if in_time else Settle(question.key))
    assert (orders(game), game.drafts[0]) == ([("shoot", "Вася")] * in_time, reply)


def test_an_order_in_the_minute_of_the_verdict_counts_though_it_was_read_before_the_verdict_was():
    game = Rig(**SHORT)
    game.to_deadline(minutes=1)
    game.sleep(seconds=30)
    reply = game.forum.reply

    def reply_and_break(*arguments):
        reply(*arguments)
        shoot(game)
        game.fail("read_page", DOWN)

    game.forum.reply = reply_and_break
    game.approve("verdict")
    game.wait(minutes=3)
    game.mend("read_page")
    game.wait(minutes=2)
    assert (game.phase, orders(game)) == ("night 2", [("shoot", "Вася")])


def test_the_doctors_answer_is_held_against_his_own_deadline():
    game = Rig("night 1", doctor_hours=0.25, auto=("morning",), **SHORT)
    shoot(game)
    game.to_deadline()
    game.approve("stretcher")
    show_minutes_ago(game)
    doctor = game.review.night.doctor.member
    miss_the_deadline(game, lambda: game.board.send(doctor, [game.host], "Ход", "Лечу Васю"), at=20, back_at=105)
    assert [question.act for question in questions(game)] == ["heal"]
    assert questions(game)[0] in game.draft("morning").proposal.doubts


def test_a_request_for_an_extension_is_held_against_the_last_moment_to_ask():
    game = Rig(day_hours=0.5, request_notice_hours=0.25)
    show_minutes_ago(game)
    don, last_moment = game.board.join("Глеб"), game.review.closing - 15 * MINUTE

    def ask():
        game.board.send(don, [game.host], "Просьба", "Прошу продлить день")

    miss_the_deadline(game, ask, at=20, back_at=105, deadline=last_moment)
    assert game.drafts == []
    game.do(Settle(questions(game)[0].key, "extension"))
    assert game.drafts == ["extension"]
