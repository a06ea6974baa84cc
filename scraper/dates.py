"""Reads dates as forums print them. A date that could be read in two ways is an error."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache, lru_cache

from scraper.date_words import in_english
from scraper.errors import Unreadable
from scraper.model import Stamp

LONGEST = 300  # characters of a line that holds a date
YEARS = range(1970, 2200)  # any other is of another calendar, such as the Persian 1404 or the Thai 2569
CLOCK_SLACK = timedelta(seconds=2)  # pages and `Date` headers drop the fraction of a second

CLOCK = re.compile(r"(?<![\d:])(\d{1,2}):(\d\d)(?::(\d\d))?(?!\d)(?: ?([ap]\.?m|дп|пп|(?:до|после) полудня)\b)?")
DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|-?го|\.)?"
MONTH = r"(?P<month>[^\W\d]{3,})\.?"
YEAR = r"(?P<year>\d{4}|['’]?\d\d)(?!\d)"
NAMED_DATES = (
    re.compile(rf"\b{DAY}(?: of |[ /.-]){MONTH},?[ /.-]{YEAR}"),
    re.compile(rf"\b{MONTH} {DAY},? {YEAR}"),
    re.compile(rf"\b(?P<year>\d{{4}})[.,]?[ /-]{MONTH}[ /-]{DAY}(?!\d)"),
)
BETWEEN = r"(?:[-/]|\. ?)"
YEAR_FIRST = re.compile(rf"\b(\d{{4}}){BETWEEN}(\d\d?){BETWEEN}(\d\d?)\b")
YEAR_LAST = re.compile(rf"\b(\d\d?){BETWEEN}(\d\d?){BETWEEN}(\d{{4}}|\d\d)\b")
NEAR_DAY = re.compile(r"\b(?:(?P<yesterday>вчера|yesterday)|сегодня|today)\b")
JUST_NOW = re.compile(
    r"(?:менее|меньше)(?: чем)? (?:1 |одн\w\w )?минут|less than (?:a|1|one) minute|только что|just now"
)
AGO = re.compile(r"(?:\b(\d{1,3}) |^(?:an? |one )?)(секунд|second|минут|minute|час|hour)\w* (?:назад|ago)\b")
UNITS = {
    **dict.fromkeys(("секунд", "second"), timedelta(seconds=1)),
    **dict.fromkeys(("минут", "minute"), timedelta(minutes=1)),
    **dict.fromkeys(("час", "hour"), timedelta(hours=1)),
}


@dataclass(frozen=True)
class Viewer:
    """The time zone, the moment and the date format that a page was made with. Only some dates need each."""

    zone: tzinfo | None = None
    now: datetime | None = None
    day_first: bool | None = None  # whether the day precedes the month in a numeric date
    language: str = ""  # of the dates' words; Russian and English are read without being named


def read_iso(text: str) -> Stamp:
    """A machine-readable time, such as `<time datetime>` holds."""
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(text.strip())
        if moment.tzinfo:
            return Stamp.exact(moment.astimezone(UTC))
    raise Unreadable("forum.date_unknown", text=text[:LONGEST])


def read_unix(text: str) -> Stamp:
    if re.fullmatch(r"[0-9]{1,10}", text):
        return Stamp.exact(datetime.fromtimestamp(int(text), UTC))
    raise Unreadable("forum.date_unknown", text=text[:LONGEST])


def read_date(text: str, viewer: Viewer) -> Stamp:
    """Reads the single date and time in a line. Other words may surround it, but not a member's name."""
    shown = " ".join(text.split())[:LONGEST]
    line = in_known_words(shown, viewer)
    if JUST_NOW.search(line):
        return Stamp.ago(_now(viewer, shown), 0, timedelta(minutes=1))
    if ago := AGO.search(line):
        return Stamp.ago(_now(viewer, shown), int(ago[1] or 1), UNITS[ago[2]])
    clocks = CLOCK.findall(line)
    try:
        days = _days(CLOCK.sub("|", line), viewer, shown)
        stamps = {_stamp(day, clocks[0], viewer, shown) for day in days} if len(clocks) == 1 else set()
    except (ValueError, OverflowError):
        stamps = set()
    if len(stamps) > 1 and viewer.now:
        stamps = {stamp for stamp in stamps if stamp.earliest <= viewer.now + timedelta(days=1)}
    if len(stamps) != 1:
        raise Unreadable("forum.date_ambiguous" if stamps else "forum.date_unknown", text=shown)
    return stamps.pop()


def in_known_words(text: str, viewer: Viewer) -> str:
    """Returns the text in lower case, with the words of a date in Russian or English."""
    return text.lower() if viewer.language in ("", "ru", "en") else in_english(text.lower(), viewer.language)


def read_edit_time(read: Callable[[Viewer], Stamp], viewer: Viewer, posted: Stamp) -> Stamp:
    """Reads the time of an edit line with `read`, and never fails, since one such line must not cost its page.

    If the time cannot be read, or has two readings that both follow the post, it is unknown. The rules then go by
    when we saw the edit, or ask the host.
    """
    with suppress(Unreadable):
        return read(viewer)
    readings = []
    for day_first in (True, False) if viewer.day_first is None else ():
        with suppress(Unreadable):
            readings.append(read(replace(viewer, day_first=day_first)))
    possible = [stamp for stamp in readings if stamp.latest >= posted.earliest]
    return possible[0] if len(possible) == 1 else Stamp.unknown(posted.earliest)


def infer_day_first(texts: Iterable[str]) -> bool | None:
    """Whether the day comes first, judging by the dates that have one reading, such as 22-12-2026. None if unknown."""
    pairs = [(int(first), int(second)) for text in texts for first, second, _ in YEAR_LAST.findall(text)]
    orders = {first > 12 for first, second in pairs if (first > 12) != (second > 12)}
    return orders.pop() if len(orders) == 1 else None


def hour_of(hours: str, half: str | None) -> int:
    """Returns the hour on the 24-hour clock, given the first and the last group of a `CLOCK` match."""
    if not half or int(hours) > 12:
        return int(hours)
    return int(hours) % 12 + (12 if half.startswith(("p", "п")) else 0)


def _now(viewer: Viewer, shown: str) -> datetime:
    if viewer.now is None:
        raise Unreadable("forum.date_needs_now", text=shown)
    return viewer.now.astimezone(UTC)


def _zone(viewer: Viewer, shown: str) -> tzinfo:
    if viewer.zone is None:
        raise Unreadable("forum.date_needs_zone", text=shown)
    return viewer.zone


def _days(line: str, viewer: Viewer, shown: str) -> tuple[date, ...]:
    """Returns every day that the line could mean."""
    if near := NEAR_DAY.search(line):
        today = _now(viewer, shown).astimezone(_zone(viewer, shown)).date()
        return (today - timedelta(days=1 if near["yesterday"] else 0),)
    return _calendar_days(line, viewer.day_first)


@lru_cache(maxsize=64)  # The line has lost its time of day, so most posts of a page have the same one.
def _calendar_days(line: str, day_first: bool | None) -> tuple[date, ...]:
    readings = [(year, int(month), day) for year, month, day in YEAR_FIRST.findall(line)]
    for first, second, year in YEAR_LAST.findall(line):
        if day_first is not False:
            readings.append((year, int(second), first))
        if day_first is not True:
            readings.append((year, int(first), second))
    for pattern in NAMED_DATES:
        readings += [(found["year"], _month(found["month"]), found["day"]) for found in pattern.finditer(line)]
    days = []
    for year, month, day in readings:
        with suppress(ValueError):
            days.append(date(int(year) if len(year) == 4 else 2000 + int(year[-2:]), month, int(day)))
    return tuple(day for day in days if day.year in YEARS)


def _stamp(day: date, clock: tuple[str, ...], viewer: Viewer, shown: str) -> Stamp:
    hours, minutes, seconds, half = clock
    local = datetime.combine(day, time(hour_of(hours, half), int(minutes), int(seconds or 0)), _zone(viewer, shown))
    # The hour in which summer time ends comes twice, and the bounds cover both.
    earliest, latest = sorted([local.astimezone(UTC), local.replace(fold=1).astimezone(UTC)])
    return Stamp(earliest, earliest, latest + timedelta(seconds=0 if seconds else 59))


@lru_cache(maxsize=256)
def _month(name: str) -> int:
    """Returns the month's number, or 0 if the word is not a month."""
    return _months("en" if name.isascii() else "ru").get(name, 0)


@cache
def _months(language: str) -> dict[str, int]:
    from babel.dates import get_month_names

    names = [get_month_names("wide", context, language) for context in ("format", "stand-alone")]
    # Language packs shorten a name to three letters or four, each in its own way.
    return {name.lower()[:size]: number for each in names for number, name in each.items() for size in (3, 4, None)}
