"""Parses phases, roles, times and lists as a host types them, in any supported language."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import TypeVar, get_args
from zoneinfo import ZoneInfo

from adjudicator.phases import Phase
from adjudicator.record.facts import Cause
from adjudicator.roles import Role, Side
from config.grammar import LANGUAGES
from config.phrases import Problem, Translator
from config.rulebooks import loading
from config.rulebooks.schema import Rulebook, in_language

Word = TypeVar("Word", bound=str)

CAUSES: tuple[Cause, ...] = get_args(Cause)
SIDES: tuple[Side, ...] = get_args(Side)

_EARLIEST_PHASES: Mapping[str, Phase] = {
    **dict.fromkeys(("night", "ночь"), Phase("night", 0)),
    **dict.fromkeys(("day", "день"), Phase("day", 1)),
    **dict.fromkeys(("blitz", "блиц"), Phase("blitz", 2)),
}
# These synonyms are accepted in addition to the word itself and its translations in `game.toml`.
_SYNONYMS = {
    "shot": ("ночь", "выстрел", "убит", "убита"),
    "executed": ("казнен", "казнена"),
    "town": ("город",),
    "self": ("себя",),
    "pass": ("пропуск", "пас"),
    "extension": ("продление",),
    "accept": ("принять",),
    "dismiss": ("оставить",),
    "withdraw": ("снять",),
}
_NEAR_DAYS = {"вчера": -1, "yesterday": -1, "сегодня": 0, "today": 0, "завтра": 1, "tomorrow": 1}
_MOMENT = re.compile(
    rf"(?:(?:(?P<near>{'|'.join(_NEAR_DAYS)})|(?P<day>\d\d?)\.(?P<month>\d\d?)(?:\.(?P<year>\d{{4}}|\d\d))?)"
    r",? (?:в |at )?)?(?P<hour>\d\d?)[:.](?P<minute>\d\d)"
)


def phase(typed: str) -> Phase:
    """Parses a phase like «day 2» or «ночь 0»."""
    parts = re.fullmatch(r"([^\W\d_]+)[\s_-]*(\d{1,4})", typed.strip().casefold())
    earliest = _EARLIEST_PHASES.get(parts[1]) if parts else None
    if not (parts and earliest) or int(parts[2]) < earliest.number:
        raise Problem("setup.bad_phase", typed=typed)
    return Phase(earliest.kind, int(parts[2]))


def role(typed: str, book: Rulebook | None = None) -> tuple[Role, int]:
    """Parses a role and its rank, as in «Мафия (2)». The rank is 0 if none is given."""
    book, rank = book or loading.built_in(), re.search(r"\d{1,3}", typed)
    # A name wins over another role's id or nickname, and a name that holds a number is not taken for a rank.
    spellings = [(key, name) for key, each in book.roles.items() for name in each.name.values()]
    spellings += [(key, key) for key in book.roles] + [(key, key.replace("_", " ")) for key in book.roles]
    spellings += [(key, word) for key, each in book.roles.items() for word in (*each.short.values(), *each.words)]
    without_rank = re.sub(r"[№#]?\d+(?=\W*$)|^\W*\d+", " ", typed)
    for words, number in ((_folded(typed), 0), (_folded(without_rank), int(rank[0]) if rank else 0)):
        if known := next((key for key, spelling in spellings if _folded(spelling) == words), None):
            return known, number
    raise Problem("setup.bad_role", typed=typed, names=role_names(book))


def role_names(book: Rulebook | None) -> dict[str, list[str]]:
    """Lists the book's roles in each language, for a message that says which to choose from."""
    roles = (book or loading.built_in()).roles.values()
    return {language: [in_language(each.name, language) for each in roles] for language in LANGUAGES}


def cause(typed: str) -> Cause:
    return _one_of(typed, "cause", CAUSES, None)


def side(typed: str) -> Side:
    return _one_of(typed, "act", SIDES, None)


def choice(typed: str, allowed: Iterable[Word], book: Rulebook | None = None) -> Word:
    """Parses one of the allowed words, such as a night action or a way to settle a notice."""
    return _one_of(typed, "act", allowed, book)


def _one_of(typed: str, prefix: str, words: Iterable[Word], book: Rulebook | None) -> Word:
    words = list(words)
    for word in words:
        translations = (Translator(language).using(book)(f"game.{prefix}_{word}") for language in LANGUAGES)
        names: list[str] = [word, *translations, *_SYNONYMS.get(word, ())]
        if _folded(typed) in map(_folded, names):
            return word
    raise Problem("setup.bad_word", typed=typed, prefix=prefix, words=words)


def _folded(words: str) -> list[str]:
    return re.findall(r"\w+", words.casefold().replace("ё", "е"))


def moment(typed: str, now: datetime, zone: str, *, future: bool) -> datetime:
    """Parses «28.12 20:00», «завтра 20.00» or ISO 8601. A bare time is the next one if `future`, else the last."""
    local, text = ZoneInfo(zone), " ".join(typed.casefold().split())
    today = now.astimezone(local).date()
    with suppress(ValueError):
        if re.match(r"2\d{3}-\d\d-\d\d[t ]\d\d:\d\d", text):
            exact = datetime.fromisoformat(text.upper())
            return exact.replace(tzinfo=exact.tzinfo or local)
        if parts := _MOMENT.fullmatch(text):
            clock = time(int(parts["hour"]), int(parts["minute"]))
            times = [datetime.combine(day, clock, local) for day in _days(parts, today)]
            if not parts["day"] and not parts["near"]:
                times = [each for each in times if (each > now) == future]
            return min(times, key=lambda each: abs(each - now))
    raise Problem("setup.bad_moment", typed=typed)


def _days(parts: re.Match[str], today: date) -> list[date]:
    """Returns every date that the typed text could mean."""
    if parts["near"]:
        return [today + timedelta(_NEAR_DAYS[parts["near"]])]
    if not parts["day"]:
        return [today + timedelta(offset) for offset in (-1, 0, 1)]
    years = [2000 + int(parts["year"][-2:])] if parts["year"] else [today.year - 1, today.year, today.year + 1]
    days = []
    for year in years:
        with suppress(ValueError):
            days.append(date(year, int(parts["month"]), int(parts["day"])))
    return days


def items(typed: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;\n]", typed) if item.strip()]


def pair(typed: str, default: str | None = None) -> tuple[str, str]:
    """Splits «NAME=VALUE» at the last equals sign, since a player's name may contain one."""
    name, sign, value = typed.rpartition("=")
    if sign and name.strip():
        return name.strip(), value.strip()
    if default is None:
        raise Problem("setup.bad_pair", typed=typed)
    return typed.strip(), default


def number(typed: str, least: int, most: int) -> int:
    digits = typed.strip().lstrip("№# ")
    if not (re.fullmatch(r"[0-9]{1,9}", digits) and least <= int(digits) <= most):
        raise Problem("setup.bad_number", typed=typed, least=least, most=most)
    return int(digits)


def mix(typed: str, book: Rulebook | None = None) -> dict[Role, int]:
    """Parses role counts like «мафия=3, жрица=0» or, as the closing post has them, «Шериф, Мафия × 2»."""
    pairs = (pair(item.replace("×", "="), "1") for item in items(typed))
    return {role(name, book)[0]: number(count, 0, 100) for name, count in pairs}
