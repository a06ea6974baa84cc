"""What people type into settings, options and transcripts: checked, with one sentence for the first mistake."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields
from datetime import time
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import TypeAdapter, ValidationError

from config.options import Options
from config.phrases import Problem

LARGEST_FILE = 20_000_000
OPTION_NAMES = [option.name for option in fields(Options)]
_NOTHING = ("", "none", "off", "нет", "-")
_YES_NO = {"да": True, "нет": False}


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Problem("input.unreadable", file=str(path), cause=error.strerror) from None
    if len(content) > LARGEST_FILE:
        raise Problem("input.too_large", file=path.name, megabytes=LARGEST_FILE // 1_000_000)
    return content


def read_text(path: Path) -> str:
    try:
        text = read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Problem("input.not_utf8", file=path.name) from None
    if "\0" in text:
        raise Problem("input.not_utf8", file=path.name)
    return re.sub(r"\r\n?", "\n", text)


def explain(error: ValidationError, where: str, known: Iterable[str] = ()) -> Problem:
    """Never repeats the value, which may be a password."""
    first = error.errors()[0]
    if isinstance(cause := first.get("ctx", {}).get("error"), Problem):
        return cause
    steps = [str(step + 1) if isinstance(step, int) else step for step in first["loc"]]
    name = ".".join(steps)
    if first["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        close = get_close_matches(steps[-1], list(known), n=1)
        return Problem("input.unknown_key", where=where, name=name, close=close)
    if first["type"] == "missing":
        return Problem("input.missing_key", where=where, name=name)
    return Problem("input.bad_value", where=where, name=name, type=first["type"], limits=first.get("ctx", {}))


def zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise Problem("input.unknown_zone", zone=name) from None


def time_of_day(typed: object) -> time:
    """«22:00», «22.00» or «22»."""
    if isinstance(typed, time):
        return typed
    parts = re.fullmatch(r"([01]?\d|2[0-4])(?:[:.]([0-5]\d)(?::00)?)?", str(typed).strip())
    if not parts or (parts[1] == "24" and int(parts[2] or 0)):
        raise Problem("input.bad_time", typed=str(typed))
    return time(int(parts[1]) % 24, int(parts[2] or 0))


def amend(options: Options, changes: Mapping[str, Any], where: str = "") -> Options:
    """Values may be typed or as text, a list with commas."""
    values = asdict(options)
    for name, value in changes.items():
        name = name.strip().replace("-", "_")
        values[name] = _as_meant(name, value, values.get(name))
    try:
        amended = TypeAdapter(Options).validate_python(values)
    except ValidationError as error:
        raise explain(error, where, OPTION_NAMES) from None
    zone(amended.zone)
    return amended


def _as_meant(name: str, value: Any, current: object) -> Any:
    text = value.strip() if isinstance(value, str) else None
    nothing = value is None or (text is not None and text.lower() in _NOTHING)
    if isinstance(current, tuple):
        items = [] if nothing else re.split(r"[\s,;]+", text.strip(",;")) if text else value
        return [time_of_day(item) for item in items] if name == "count_at" and isinstance(items, list) else items
    if name == "day_ends_at":
        return None if nothing else time_of_day(value)
    if text is None:
        return value
    return _YES_NO.get(text.lower(), text) if isinstance(current, bool) else re.sub(r"^(\d+),(\d\d?)$", r"\1.\2", text)
