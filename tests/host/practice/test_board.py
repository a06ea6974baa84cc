from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from config.clock import ManualClock
from host.practice.board import IDEAL, PHPBB, Board
from host.practice.direct import DirectForum
from scraper.errors import Refused, Throttled, Uncertain
from scraper.model import EditLine, Stamp

START = datetime(2026, 12, 21, 17, 0, 40, tzinfo=UTC)


class Club:
    def __init__(self, quirks=PHPBB, **changes):
        self.clock = ManualClock(START)
        self.board = Board(self.clock, replace(quirks, **changes))
        self.host, self.vasya, self.sonya = map(self.board.join, ["Ведущий", "Вася", "Соня"])
        self.topic = self.board.start_topic(self.host, "Партия", "Шапка")
        self.forum = DirectForum(self.board, self.host)

    def post(self, author, text):
        return self.board.post(self.topic, author, text, patient=True)

    def write(self, text):
        return self.board.send(self.vasya, [self.host], "Ход", text, patient=True)

    def read(self):
        return self.forum.read_page(self.topic).posts


def test_joining_twice_gives_the_same_member_with_his_password():
    board = Club().board
    member = board.join("Ёжик", password="secret")
    assert board.join("ёжик") == member
    assert board.account(member.id).password == "secret"


def test_a_new_name_shows_on_old_posts_and_messages():
    club = Club()
    club.post(club.vasya, "Привет")
    club.write("Лечу Соню")
    club.read()
    renamed = club.board.rename(club.vasya, "Василий")
    assert renamed.id == club.vasya.id
    assert club.read()[-1].author == renamed
    assert club.forum.inbox().envelopes[0].people == (renamed,)


def test_posts_and_messages_share_the_flood_wait():
    club = Club()
    club.forum.reply(club.topic, "День")
    club.clock.sleep(timedelta(seconds=5))
    with pytest.raises(Throttled) as refusal:
        club.forum.send([club.vasya], "Роль", "Доктор")
    assert refusal.value.wait == timedelta(seconds=10)
    assert club.board.messages == ()
    club.clock.sleep(refusal.value.wait)
    club.forum.send([club.vasya], "Роль", "Доктор")
    assert club.board.posts(club.topic)[-1].order < club.board.received(club.vasya)[0].order


@pytest.mark.parametrize(
    ("quirks", "last", "editor", "line"),
    [
        (PHPBB, False, "Вася", EditLine(Stamp.to_the_minute(START.replace(second=0)), "Вася", 1)),
        (PHPBB, True, "Вася", None),
        (PHPBB, False, "Модератор", None),
        (IDEAL, True, "Вася", EditLine(Stamp.exact(START), "Вася", 1)),
        (IDEAL, False, "Модератор", EditLine(Stamp.exact(START), "Модератор", 1)),
    ],
)
def test_which_edits_are_marked(quirks, last, editor, line):
    club = Club(quirks)
    club.board.join("Модератор", moderator=True)
    post_id = club.post(club.vasya, "Было")
    if not last:
        club.post(club.sonya, "Дальше")
    club.read()
    club.board.edit(post_id, club.board.join(editor), "Стало")
    assert (club.read()[1].text, club.read()[1].edit) == ("Стало", line)


def test_a_silent_edit_leaves_the_older_line():
    club = Club(IDEAL)
    post_id = club.post(club.vasya, "Раз")
    club.board.edit(post_id, club.vasya, "Два")
    club.clock.sleep(timedelta(hours=2))
    club.board.edit(post_id, club.vasya, "Три", silently=True)
    assert (club.read()[1].text, club.read()[1].edit.stamp.at) == ("Три", START)


def test_a_deletion_shifts_later_posts_to_earlier_pages():
    club = Club(posts_per_page=2)
    gone, moved = club.post(club.vasya, "Раз"), club.post(club.sonya, "Два")
    assert club.forum.read_page(club.topic).number == 2
    club.board.delete(gone)
    page = club.forum.read_page(club.topic, 2)
    assert (page.number, page.posts[-1].id, page.posts[-1].number) == (1, moved, 2)
    assert club.forum.find_post(club.topic, gone) is None


def test_an_approved_post_appears_behind_later_ones():
    club = Club()
    queued = club.board.queue(club.topic, club.vasya, "Раньше")
    club.clock.sleep(timedelta(minutes=5))
    club.post(club.sonya, "Позже")
    assert [post.text for post in club.read()] == ["Шапка", "Позже"]
    club.board.approve(queued)
    assert [post.text for post in club.read()] == ["Шапка", "Раньше", "Позже"]
    assert club.read()[1].stamp.at == START


def test_a_premoderated_member_cannot_tell_whether_he_posted():
    club = Club()
    club.board.join("Ведущий", premoderated=True)
    with pytest.raises(Uncertain):
        club.forum.reply(club.topic, "День")
    assert len(club.read()) == 1


def test_consecutive_posts_merge_only_within_the_window():
    club = Club(merges_posts_within=timedelta(minutes=10))
    first = club.post(club.vasya, "Раз")
    assert club.post(club.vasya, "Два") == first
    club.clock.sleep(timedelta(minutes=10))
    club.post(club.vasya, "Три")
    assert [(post.text.split(), post.edit) for post in club.read()[1:]] == [(["Раз", "Два"], None), (["Три"], None)]


def test_a_locked_topic_takes_neither_posts_nor_edits():
    club = Club()
    club.board.lock(club.topic)
    assert club.forum.read_page(club.topic).locked
    with pytest.raises(Refused, match="locked"):
        club.forum.reply(club.topic, "День")
    with pytest.raises(Refused, match="locked"):
        club.forum.edit(club.read()[0].id, "Новая шапка")


def test_a_rating_shows_once_and_rebuilds_no_other_post():
    club = Club()
    post_id = club.post(club.vasya, "Привет")
    header = club.read()[0]
    club.board.rate(post_id, club.sonya)
    club.board.rate(post_id, club.sonya)
    assert club.read()[1].raters == (club.sonya,)
    assert club.read()[0] is header


def test_a_monstrous_post_does_not_hide_its_page():
    club = Club()
    monster = club.post(club.vasya, "[b]" * 500 + "!")
    club.post(club.sonya, "Привет")
    page = club.forum.read_page(club.topic)
    assert (page.oversized, page.posts[-1].text) == ((monster,), "Привет")


def test_a_message_can_be_changed_only_until_it_is_delivered():
    club = Club()
    edited, withdrawn = club.write("Лечу Соню"), club.write("Лечу себя")
    club.board.edit_message(edited, "Лечу Ёжика")
    club.board.withdraw_message(withdrawn)
    second, first = club.forum.inbox().envelopes
    assert (second.withdrawn, club.forum.open(second)) == (True, ())
    assert [(message.text, message.edit.count) for message in club.forum.open(first)] == [("Лечу Ёжика", 1)]
    with pytest.raises(Refused, match="delivered"):
        club.board.withdraw_message(edited)


def test_a_batch_that_does_not_fit_is_held_whole_until_there_is_room():
    club = Club(inbox_capacity=2)
    old = club.write("Раз")
    club.forum.inbox()
    batch = [club.write("Два"), club.write("Три")]
    inbox = club.forum.inbox()
    assert (len(inbox.envelopes), inbox.holding_back, inbox.fullness) == (1, True, 0.5)
    club.board.discard_message(club.host, old)
    inbox = club.forum.inbox()
    assert ([envelope.id for envelope in inbox.envelopes], inbox.holding_back) == (batch[::-1], False)


def test_one_recipient_who_takes_no_messages_stops_the_message_for_all():
    club = Club()
    club.board.refuse_messages(club.sonya)
    with pytest.raises(Refused, match="Соня"):
        club.forum.send([club.vasya, club.sonya], "Логово", "Вы мафия")
    assert club.board.messages == ()
