"""What phpBB's pages have in common: members' names, the pager, the viewer's zone, edit lines and notices."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from scraper.dates import Viewer, read_date
from scraper.document import Document, Element, Selector, words
from scraper.markup import Rules
from scraper.model import EditLine, Member

RULES = Rules(
    code="div.codebox",
    smiley="img.smilies",
    skip="cite, div.codebox > p, div.inline-attachment dd, .spoiler-header, .spoiltitle",
)

NAME = Selector("a[class^=username], span[class^=username]")
MEMBER_ID = re.compile(r"(?:[?&]u=|member|-u)(\d+)")
PAGER = Selector("div.pagination")
MESSAGE = Selector("div#message p")
LOGIN_FORM = Selector("form#login")
ZONE = re.compile(r'<span title="([^"<>]{1,60})">(?:UTC|GMT)(?:([+-])(\d\d):(\d\d))?</span>')
FORM_TIME = re.compile(r'name="creation_time" value="(\d{9,10})"')


def member(name: Element) -> Member:
    found = MEMBER_ID.search(name.get("href", ""))
    return Member(found[1] if found else None, words(name))


def read_pager(pager: Element | None) -> tuple[int, dict[int, str]]:
    """This page's number, and the links to other pages by their numbers."""
    items = [] if pager is None else [item[0] for item in pager.iter("li") if len(item)]
    numbered = {int(label): item.get("href") for item in items if re.fullmatch(r"[0-9]{1,9}", label := item.text or "")}
    current = next((number for number, href in numbered.items() if href is None), 1)
    return current, {number: href for number, href in numbered.items() if href}


def read_edit_line(notices: list[Element], viewer: Viewer) -> EditLine | None:
    for notice in notices:
        # The notice of a bumped topic looks the same, but for its name, which is plain text.
        if (editor := NAME.first(notice)) is not None:
            line = editor.tail or ""
            count = re.search(r"\s([0-9]{1,9})\s[^\d:]*$", line)
            return EditLine(read_date(line, viewer), words(editor), int(count[1]) if count else None)
    return None


def notice_of(document: Document) -> str:
    """What the board says on a page that holds only a message, without the links back that follow it."""
    message = MESSAGE.first(document.root)
    return "" if message is None else " ".join((message.text or "").split()) or words(message)


def viewer_of(document: Document, told: Viewer) -> Viewer:
    """Completes what we were told. The footer knows better: a guest, for one, gets the board's zone and not his own."""
    now = told.now
    if now is None and (form_time := FORM_TIME.search(document.text)):
        now = datetime.fromtimestamp(int(form_time[1]), UTC)
    footer = ZONE.search(document.text, max(document.text.rfind('id="page-footer"'), 0))
    if footer is None:
        return replace(told, now=now)
    name, sign, hours, minutes = footer.groups("0")
    offset = timedelta(hours=int(hours) % 24, minutes=int(minutes) % 60) * (-1 if sign == "-" else 1)
    # The offset is today's, and only a whole zone knows what it was before the clocks changed.
    for zone in (_zone_named(name), told.zone):
        if zone and (now is None or now.astimezone(zone).utcoffset() == offset):
            return replace(told, zone=zone, now=now)
    return replace(told, zone=timezone(offset), now=now)


@lru_cache(maxsize=32)
def _zone_named(name: str) -> tzinfo | None:
    """The zone of «Европа/Москва» or "America/New York"."""
    if not name.isascii():
        from babel import Locale

        city = name.rpartition("/")[2]
        name = next((key for key, names in Locale("ru").time_zones.items() if names.get("city") == city), "")
    try:
        return ZoneInfo(name.replace(" ", "_"))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None
