"""Older versions, the merging extension and numeric dates, on the practice board."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from config.clock import ManualClock
from host.practice.board import OLD_PHPBB, Board
from host.practice.phpbb import create_app
from scraper.browser import Browser
from scraper.engines import Credentials, connect
from scraper.errors import Uncertain
from tests.scraper.phpbb.samples import EDITOR, notice, page
from tests.scraper.scripted import scripted

ROOT = "http://practice.invalid/"
FIFTH_OF_DECEMBER = datetime(2026, 12, 5, 17, 0, tzinfo=UTC)


class Club:
    def __init__(self, now=FIFTH_OF_DECEMBER, *, guest=False, **quirks):
        self.board = Board(ManualClock(now), replace(OLD_PHPBB, flood_wait=timedelta(), **quirks))
        self.host, self.player = (self.board.join(name, password="пароль") for name in ("[Ведущий] 1", "Вася"))
        self.topic = self.board.start_topic(self.host, "Мафия", "Шапка")
        self.browser = Browser(self.board.clock, transport=httpx.WSGITransport(create_app(self.board)))
        self.forum = connect("phpbb", ROOT, self.browser, None if guest else Credentials(self.host.name, "пароль"))


def test_the_board_refuses_an_address_with_no_forum_and_we_send_one():
    club = Club()
    assert club.forum.read_source("1") == "Шапка"
    assert club.browser.get(f"{ROOT}posting.php?mode=edit&p=1").status == 404


def test_version_3_0_knows_us_by_the_link_that_logs_out():
    club = Club(is_version_3_0=True)
    assert club.forum.me() == club.host


def test_version_3_0_drops_a_form_that_comes_too_soon(monkeypatch):
    club = Club(is_version_3_0=True)
    assert club.forum.reply(club.topic, "День") == "2"
    monkeypatch.setattr("scraper.phpbb.posting.CLICK_AGE", timedelta(seconds=1))
    with pytest.raises(Uncertain):
        club.forum.reply(club.topic, "Ночь")
    assert len(club.board.posts(club.topic)) == 2


def test_a_queued_post_is_not_taken_for_a_stored_one():
    refresh = '<meta http-equiv="refresh" content="10;url=./viewtopic.php?t=3&amp;p=7#p7">'
    forum, _ = scripted("phpbb", page(EDITOR.format("")), page(notice("Ждёт одобрения."), head=refresh))
    with pytest.raises(Uncertain):
        forum.reply("3", "День")


@pytest.mark.parametrize(("allowed", "post_id"), [(True, "2"), (False, "1")])
def test_our_post_stays_apart_from_the_hosts_last_where_the_board_allows_it(allowed, post_id):
    club = Club(may_post_apart=allowed)
    assert club.forum.reply(club.topic, "День") == post_id
    assert bool(club.forum.read_page(club.topic).joints) is not allowed


@pytest.mark.parametrize("form", ["%d.%m.%Y", "%m/%d/%Y"])
@pytest.mark.parametrize("days_later", [0, 7], ids=["the same day", "on 12.12, whose own date tells nothing"])
def test_the_order_of_day_and_month_is_asked_for_once(form, days_later):
    club = Club(numeric_dates=form)
    club.board.send(club.player, [club.host], "Ход", "Лечу Петю", None)
    club.board.clock.sleep(timedelta(days=days_later))
    [envelope] = club.forum.inbox().envelopes
    assert club.forum.open(envelope)[0].stamp.at == FIFTH_OF_DECEMBER
    before = club.browser.requests
    club.forum.open(envelope)
    assert club.browser.requests == before + 1


@pytest.mark.parametrize("form", ["%d.%m.%Y", "%m/%d/%Y"])
def test_a_guest_learns_that_order_from_the_boards_clock(form):
    club = Club(numeric_dates=form, is_version_3_0=True, guest=True)
    assert club.forum.read_page(club.topic).posts[0].stamp.at == FIFTH_OF_DECEMBER


def test_a_thread_is_public_even_if_a_guest_cannot_tell_the_order_of_its_dates(monkeypatch):
    club = Club(numeric_dates="%m/%d/%Y", is_version_3_0=True)
    club.board.clock.sleep(timedelta(days=200))
    monkeypatch.setattr(type(club.forum), "ask_day_first", lambda _: None)
    assert club.forum.is_public(club.topic)
