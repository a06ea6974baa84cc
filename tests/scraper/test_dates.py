from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scraper.dates import Viewer, infer_day_first, read_date, read_iso
from scraper.edit_lines import split_edit_line
from scraper.errors import Unreadable
from scraper.model import Stamp
from scraper.page_clock import learn_order_from_thread

MOSCOW = ZoneInfo("Europe/Moscow")
NOW = datetime(2026, 12, 25, 0, 30, tzinfo=MOSCOW)
VIEWER = Viewer(MOSCOW, NOW)


@pytest.mark.parametrize(
    ("text", "local"),
    [
        ("22 дек 2026, 20:02, всего редактировалось 1 раз.", "2026-12-22 20:02"),
        ("on Tue Dec 22, 2026 4:05 pm, edited 12 times in total.", "2026-12-22 16:05"),
        ("January 1st, 2026, 12:07 AM", "2026-01-01 00:07"),
        ("Jan 2nd, '07, 13:37", "2007-01-02 13:37"),
        ("13 Сентябрь 2013 - 21:09", "2013-09-13 21:09"),
        ("9\xa0мая 2026 г. в 12:00", "2026-05-09 12:00"),
        ("Дек. 22, 2026, 12:30 PM", "2026-12-22 12:30"),
        ("Дек. 22, 2026, 07:30 после полудня", "2026-12-22 19:30"),
        ("22 дек 2026, 12:30 ДП", "2026-12-22 00:30"),
        ("19:30, 3 февр. 2026", "2026-02-03 19:30"),
        ("12-22-2026, 06:55 PM", "2026-12-22 18:55"),
        ("22.12.26 06:55", "2026-12-22 06:55"),
        ("2026-03-04 06:55", "2026-03-04 06:55"),
        ("Сегодня в 00:12", "2026-12-25 00:12"),
        ("Yesterday, 11:48 pm", "2026-12-24 23:48"),
    ],
)
def test_dates_to_the_minute(text, local):
    assert read_date(text, VIEWER) == Stamp.to_the_minute(datetime.fromisoformat(local).replace(tzinfo=MOSCOW))


@pytest.mark.parametrize(
    ("text", "count", "unit"),
    [
        ("менее минуты назад", 0, "minutes"),
        ("Less than 1 minute ago", 0, "minutes"),
        ("Меньше чем 1 минуту назад", 0, "minutes"),
        ("21 минуту назад", 21, "minutes"),
        ("5 часов назад", 5, "hours"),
        ("an hour ago", 1, "hours"),
    ],
)
def test_relative_dates(text, count, unit):
    assert read_date(text, VIEWER) == Stamp.ago(NOW, count, timedelta(**{unit: 1}))


def test_seconds_make_a_stamp_exact():
    assert read_date("25 декабря 2026, 00:30:00", VIEWER) == Stamp.exact(NOW) == read_iso("2026-12-24T16:30:00-0500")


def test_the_repeated_hour_of_autumn_covers_both_readings():
    stamp = read_date("Oct 25, 2026 2:30 am", Viewer(ZoneInfo("Europe/Berlin")))
    assert (stamp.earliest.isoformat(), stamp.latest.isoformat()) == (
        "2026-10-25T00:30:00+00:00",
        "2026-10-25T01:30:59+00:00",
    )


@pytest.mark.parametrize(
    ("text", "viewer", "key"),
    [
        ("03.04.2026 10:00", VIEWER, "date_ambiguous"),
        (", 22:05", VIEWER, "date_unknown"),
        ("22 дек 2026", VIEWER, "date_unknown"),
        ("31 фев 2026, 10:00", VIEWER, "date_unknown"),
        ("22 grudnia 2026, 10:00", VIEWER, "date_unknown"),
        ("позавчера, 10:00", VIEWER, "date_unknown"),
        ("несколько минут назад", VIEWER, "date_unknown"),
        ("Сегодня, 25:00", VIEWER, "date_unknown"),
        ("Вчера, 10:00", Viewer(MOSCOW), "date_needs_now"),
        ("22 дек 2026, 10:00", Viewer(), "date_needs_zone"),
    ],
)
def test_nothing_is_guessed(text, viewer, key):
    with pytest.raises(Unreadable) as caught:
        read_date(text, viewer)
    assert caught.value.key == f"forum.{key}"


def test_a_machine_readable_time_needs_its_offset():
    with pytest.raises(Unreadable):
        read_iso("2026-12-25T10:00:00")


def test_another_date_of_the_page_settles_the_order():
    assert infer_day_first(["03-04-2026"]) is None
    viewer = replace(VIEWER, day_first=infer_day_first(["03-04-2026", "03-22-2026"]))
    assert read_date("03-04-2026, 10:00", viewer).at.month == 3


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "20. März 2026 um 11:55 Uhr"),
        ("de", "vor 5 Minuten"),
        ("es", "20 de marzo de 2026, 11:55"),
        ("fr", "Aujourd'hui, 11h55"),
        ("uk", "20 березня 2026, 11:55"),
        ("ja", "2026年3月20日 11:55"),
    ],
)
def test_dates_are_read_in_the_named_language(language, text):
    now = datetime(2026, 3, 20, 12, tzinfo=UTC)
    assert read_date(text, Viewer(UTC, now, language=language)).at == now.replace(hour=11, minute=55)


@pytest.mark.parametrize(
    ("dates", "day_first"),
    [(["03-04-2026"], None), (["03.04.2026"], True), (["03-04-2026", "03-05-2026"], False), (["13-04-2026"], True)],
)
def test_the_order_of_day_and_month_comes_from_the_thread(dates, day_first):
    assert learn_order_from_thread(Viewer(), dates, ()).day_first is day_first


def test_an_edits_reason_cannot_change_its_date():
    line = "Last edited by Ann Lee; 03-14-2026 at 09:29 PM. Reason: by Bob; Today at 10:00"
    assert split_edit_line(line, "Cat") == ("Ann Lee", "03-14-2026 at 09:29 PM")


PIECES = [
    "0",
    "1",
    "12",
    "31",
    "0001",
    "9999",
    ":",
    ":00",
    " ",
    ".",
    "-",
    "мая",
    "Dec",
    "pm",
    "вчера",
    "минут назад",
    "²",
]


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2)).map("".join), st.sampled_from(["", " 00:00"]))
def test_any_text_gives_ordered_bounds_or_a_refusal(text, clock):
    with suppress(Unreadable):
        stamp = read_date(text + clock, VIEWER)
        assert stamp.earliest <= stamp.at <= stamp.latest
