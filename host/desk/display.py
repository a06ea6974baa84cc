"""Provides the functions and filters that the desk's templates call."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from difflib import SequenceMatcher
from typing import Any
from zoneinfo import ZoneInfo

from babel.dates import format_datetime, format_timedelta
from flask import g, request
from lxml import html
from markupsafe import Markup
from werkzeug.datastructures import MultiDict

from adjudicator import chance
from adjudicator.choices import targeted
from config import grammar
from config.grammar import Language, alphabetical
from config.phrases import phrases
from config.rulebooks.schema import Text, in_language
from host.desk.by_hand import cannot_read_inbox, cannot_read_thread, handover
from host.desk.context import Desk, here, link, revealed, say, service, translator
from scraper.bbcode import to_html


def install_helpers(app: Desk) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    functions = (say, phrases, translator, link, here, revealed, refused_form, autosave, targeted)
    for_work_by_hand = (handover, cannot_read_inbox, cannot_read_thread)
    filters = (by_name, worded, preview, web, when, stamp, local, span, ago, compared)
    app.jinja_env.globals |= {each.__name__: each for each in (*functions, *for_work_by_hand)}
    app.jinja_env.filters |= {each.__name__: each for each in filters}


def refused_form(name: str) -> MultiDict[str, str] | None:
    """Returns what was typed into the named form, if that form has just been refused or shown again."""
    if not ("refusal" in g or "again" in g) or request.form.get("form") != name:
        return None
    g.refilled = True
    return request.form


def autosave(*keys: str) -> dict[str, str]:
    """Returns the attributes with which autosave.js saves a story as it is typed. The first key is the draft's own.

    The browser's copy is stored under a code, which differs between games and tells nothing about the draft.
    """
    seed = service().review().game.setup.seed
    codes = " ".join(chance.ticket(seed, chance.HANDLE, key)[:12] for key in keys)
    return {"data-autosave": codes, "data-saved": say("desk.autosaved"), "data-unsaved": say("desk.kept_here")}


def preview(bbcode: str, style: str = "data-style") -> Markup:
    """Renders BBCode without the inline styles and remote pictures that the content policy forbids.

    Styles move to the attribute that `style` names.
    """
    post = html.fragment_fromstring(f'<div class="post">{to_html(bbcode)}</div>')
    for span in post.iterfind(".//span[@style]"):
        span.set(style, span.attrib.pop("style"))
    for picture in post.findall(".//img"):
        picture.tag, picture.text = "a", say("desk.picture")
        picture.set("href", web(picture.attrib.pop("src", "")))
    for anchor in post.iterfind(".//a"):
        anchor.attrib.update({"href": web(anchor.get("href", "")), "target": "_blank"})
    return Markup(html.tostring(post, encoding="unicode"))


def by_name(players: Iterable[Any]) -> list[Any]:
    return sorted(players, key=lambda player: alphabetical(player["name"] if isinstance(player, dict) else player.name))


def worded(text: Text, language: Language | None = None) -> str:
    """Shows a text of a rulebook, by default in the desk's language."""
    return in_language(text, language or translator().language)


def web(url: str) -> str:
    """Returns the address if it is safe to link to, and otherwise nothing."""
    return url if url.lower().startswith(("http://", "https://")) and url.isprintable() else ""


def when(moment: datetime) -> str:
    return translator().when(moment)


def stamp(moment: datetime) -> str:
    day = format_datetime(moment, "d MMM", ZoneInfo(translator().zone), translator().language)
    return f"{day}, {translator().time(moment)}"


def local(moment: datetime | None) -> str:
    """Formats a moment as the value of a `datetime-local` input."""
    return f"{moment.astimezone(ZoneInfo(translator().zone)):%Y-%m-%dT%H:%M}" if moment else ""


def span(length: timedelta) -> str:
    """Drops the seconds, since a deadline is rounded up and a new day would otherwise have «24 ч 1 мин» left."""
    minutes = max(length // timedelta(minutes=1), 1)
    return grammar.duration(timedelta(minutes=minutes), language=translator().language)


def ago(length: timedelta) -> str:
    if length < timedelta(minutes=1):
        return say("desk.just_now")
    return format_timedelta(-length, add_direction=True, locale=translator().language)


def compared(before: str, after: str) -> Iterator[tuple[str, str, str]]:
    """Compares two texts word by word, and yields runs as (kept, removed, added)."""
    old, new = (re.findall(r"\s+|\S+", text) for text in (before, after))
    for verdict, i, j, m, n in SequenceMatcher(None, old, new).get_opcodes():
        was, now = "".join(old[i:j]), "".join(new[m:n])
        yield (was, "", "") if verdict == "equal" else ("", was, now)
