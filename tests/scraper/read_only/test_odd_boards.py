"""Kinds of markup that real boards showed, each on a small page of our own."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import httpx
import pytest

from scraper.engines import connect, read_saved
from scraper.errors import Unreadable
from tests.scraper.read_only.samples import NOW, POSTED, vbulletin, xenforo1
from tests.scraper.scripted import browser_of


def altered(old, new):
    page = vbulletin().decode("cp1251")
    assert old in page
    return page.replace(old, new).encode("cp1251")


def refusal(page):
    with pytest.raises(Unreadable) as caught:
        read_saved(page)
    return caught.value.key


@pytest.mark.parametrize("day", ["1404/11/27", "14.03.2569"], ids=["Persian", "Thai"])
def test_a_year_of_another_calendar_is_refused(day):
    assert refusal(altered("14.03.2026", day)) == "forum.date_unknown"


def test_the_caption_of_a_quote_without_tables_is_left_out():
    quote = '<div class="alt2">Чужое</div>'
    [post] = read_saved(
        altered(quote, f'<div style="margin:1rem"><div><label>Цитата:</label></div>{quote}</div>')
    ).posts
    assert post.text == "Коля"


@pytest.mark.parametrize(("path", "member"), [("7-lena.html", "7"), ("7-lena-85.html", "7"), ("users/lena/", None)])
def test_a_profile_at_the_root_of_the_site_gives_its_id(path, member):
    [post] = read_saved(altered("?u=7", f"http://forum.invalid/{path}")).posts
    assert post.author.id == member


def test_an_advertisement_with_the_id_of_a_post_is_passed_over_unless_it_has_words():
    advertisement = '<div id="post_message_10"> <script>show()</script>{} </div>'
    [post] = read_saved(altered("<div>Подпись</div>", advertisement.format(""))).posts
    assert post.text == "Коля"
    with pytest.raises(Unreadable):  # either could be the post
        read_saved(altered("<div>Подпись</div>", advertisement.format("Купите")))


def test_a_day_without_a_time_is_not_called_a_missing_date():
    assert refusal(altered("14.03.2026, 10:15", "14.03.2026")) == "forum.date_unknown"


def berlin_in_winter(date):
    """A XenForo 1 page served on 20 March, with a date in words."""
    now, midnight = NOW.timestamp(), datetime(2026, 3, 19, 23, tzinfo=UTC).timestamp()
    script = f"<script>serverTimeInfo: {{ now: {now:.0f}, today: {midnight:.0f} }}</script>"
    page = xenforo1().decode().replace(f'data-time="{POSTED.timestamp():.0f}"', f'title="{date}"')
    return page.replace("<body>", f"<body>{script}").encode()


def test_todays_offset_is_not_taken_for_that_of_an_old_post_on_a_saved_page():
    summer = berlin_in_winter("Jul 1, 2025 at 12:00 PM")
    assert refusal(summer) == "forum.date_needs_zone"
    [old] = read_saved(summer, timezone=ZoneInfo("Europe/Berlin")).posts
    [new] = read_saved(berlin_in_winter("Mar 20, 2026 at 12:00 PM")).posts
    assert (old.stamp.at.hour, new.stamp.at.hour) == (10, 11)


def test_an_old_post_does_not_stop_a_live_thread():
    page = berlin_in_winter("Mar 1, 2026 at 12:00 PM")
    browser = browser_of(lambda request: httpx.Response(200, stream=httpx.ByteStream(page)))
    [post] = connect("xenforo1", "http://forum.invalid/", browser).read_page("5", 1).posts
    assert post.stamp.at.hour == 11
