"""What phpBB's pages have in common: members' names, the pager, the viewer's zone, edit lines and notices."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from scraper.dates import Viewer, read_date
from scraper.document import Document, Element, Selector, words
from scraper.lookups import linked_member
from scraper.markup import Rules
from scraper.model import EditLine, Member
from scraper.pager import Pager

RULES = Rules(
    code="div.codebox, dl.codebox",
    smiley="img.smilies, img[src*='/smilies/']",
    skip="cite, div.codebox > p, dl.codebox > dt, div.inline-attachment dd, .spoiler-header, .spoiltitle",
)

# In 3.0 only a coloured name has a class.
NAME = Selector(
    "a[class*=username], span[class*=username]", otherwise="strong > a, a[href*='mode=viewprofile'], a[href*='/member']"
)
MEMBER_ID = re.compile(r"(?:[?&]u=|/member|-u)([0-9]+)(?=$|[&#?/]|\.html)")
PAGER = Selector("div.pagination")
THIS_PAGE = Selector("li.active", otherwise="li > span, span > strong")
BOLD_NAME = Selector("strong")
MESSAGE = Selector("div#message p")
LOGIN_FORM = Selector("form#login")
ZONE = re.compile(r'title="([^"<>]{1,60})">(?:UTC|GMT)(?:([+-])(\d\d):(\d\d))?</(?:span|abbr)>')
FIXED_ZONE = re.compile(r" UTC(?: ([+-]) (\d\d?)(?::(\d\d))? \w+)?( \[ <abbr)?")  # 3.0, with summer time in brackets
FORM_TIME = re.compile(r'name="creation_time" value="(\d{9,10})"')


def member(name: Element) -> Member:
    return linked_member(name, MEMBER_ID)


def author_of(line: Element) -> Member:
    """In 3.0 a guest's name is only bold."""
    name = NAME.first(line)
    return member(BOLD_NAME.one(line) if name is None else name)


def read_pager(document: Document) -> Pager:
    return Pager.read(PAGER.first(document.root), THIS_PAGE)


def read_edit_line(notices: list[Element], viewer: Viewer) -> EditLine | None:
    for notice in notices:
        # The notice of a bumped topic has its name as plain text, and an add-on's thanks have theirs in a list.
        editor = NAME.first(notice)
        if editor is not None and notice.find(".//dl") is None:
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
    footer_at = document.text.rfind('id="page-footer"')
    footer = ZONE.search(document.text, max(footer_at, 0))
    if footer is None:
        fixed = FIXED_ZONE.search(document.text, footer_at) if footer_at > 0 else None
        zone = timezone(_offset(*fixed.groups("0")[:3]) + timedelta(hours=bool(fixed[4]))) if fixed else told.zone
        return replace(told, zone=zone, now=now)
    name, offset = footer[1], _offset(*footer.groups("0")[1:])
    # The offset is today's, and only a whole zone knows what it was before the clocks changed.
    for zone in (_zone_named(name), told.zone):
        if zone and (now is None or now.astimezone(zone).utcoffset() == offset):
            return replace(told, zone=zone, now=now)
    return replace(told, zone=timezone(offset), now=now)


def _offset(sign: str, hours: str, minutes: str) -> timedelta:
    return timedelta(hours=min(int(hours), 14), minutes=int(minutes) % 60) * (-1 if sign == "-" else 1)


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
