"""phpBB's thread pages, and telling what any other of its pages is."""

import re
from contextlib import suppress
from dataclasses import replace

from scraper.dates import Viewer, read_date, read_iso
from scraper.document import Document, Element, Selector, classes, folder, parameter, words
from scraper.errors import Unreadable
from scraper.limits import Oversized
from scraper.markup import read_spans
from scraper.model import Page, Post, Stamp
from scraper.phpbb import messages
from scraper.phpbb.parts import (
    LOGIN_FORM,
    NAME,
    PAGER,
    RULES,
    member,
    notice_of,
    read_edit_line,
    read_pager,
    viewer_of,
)

POST = Selector("div.post[id^=p]")
TITLE = Selector("h2.topic-title > a")
LOCK = Selector("a[href*='mode=reply'] > i.fa-lock")
HOME = Selector("a[data-navbar-reference=index]")
LOGOUT = Selector("a[href*='mode=logout']:not([class^=postlink])")  # and not one that a player has typed
AUTHOR_LINE = Selector("p.author")
CONTENT = Selector("div.content")
QUEUED = Selector("p.post-notice.unapproved")
STYLE_MARK = Selector("link[href*='styles/'][href*='/theme/']")


def recognises(document: Document) -> bool:
    body = document.root.find("body")
    if body is None:
        return False
    return body.get("id") == "phpbb" or ("section-" in body.get("class", "") and bool(STYLE_MARK.all(document.root)))


def shown_to_guest(document: Document) -> bool:
    if not recognises(document):
        raise Unreadable("forum.not_the_board", status=document.status)
    return not LOGOUT.all(document.root)


def root_of(document: Document) -> str:
    home = HOME.first(document.root)
    return folder(document.absolute("" if home is None else home.get("href", "")))


def read(document: Document, viewer: Viewer) -> Page:
    blocks = [block for block in POST.all(document.root) if block.get("id", "")[1:].isdecimal()]
    if blocks:
        return _read_thread(document, blocks, viewer_of(document, viewer))
    if messages.OPENED.all(document.root):
        message, oversized = messages.read_message(document, viewer)
        return Page("phpbb", 1, 1, (message,), message.subject, oversized=(message.id,) if oversized else ())
    if said := notice_of(document):
        raise Unreadable("forum.board_says", text=said)
    raise Unreadable("forum.login_form" if LOGIN_FORM.all(document.root) else "forum.no_posts")


def topic_of(document: Document) -> str | None:
    """The id of the topic that a thread page shows."""
    links = [TITLE.first(document.root), *document.root.iterfind(".//input[@name='t']")]
    ids = (parameter(link.get("href", ""), "t") or link.get("value") for link in links if link is not None)
    return next(filter(None, ids), None)


def page_size(document: Document) -> int | None:
    """Posts a page, if the pager has a link that tells."""
    _, links = read_pager(PAGER.first(document.root))
    return next((_start(href) // (number - 1) for number, href in links.items() if number > 1 and _start(href)), None)


def _start(href: str) -> int:
    start = parameter(href, "start") or ""
    return int(start) if re.fullmatch(r"[0-9]{1,9}", start) else 0


def _read_thread(document: Document, blocks: list[Element], viewer: Viewer) -> Page:
    pager = PAGER.first(document.root)
    number, links = read_pager(pager)
    last = max([number, *links])
    title = TITLE.first(document.root)
    before = _start("" if title is None else title.get("href", ""))
    if not before and pager is not None and number > 1:
        total = re.search(r"[0-9]{1,9}", words(pager))
        before = int(total[0]) - len(blocks) if total and number == last else (number - 1) * len(blocks)
    address = document.absolute("viewtopic.php")
    any_queued = "unapproved" in document.text
    posts, oversized, hidden = [], [], []
    for place, block in enumerate(blocks, before + 1):
        post_id = block.get("id", "")[1:]
        line = AUTHOR_LINE.one(block)
        content = CONTENT.one(block)
        try:
            spans = read_spans(content, RULES)
        except Oversized:
            spans = ()
            oversized.append(post_id)
        if "deleted" in classes(block) or (any_queued and QUEUED.all(block)):
            hidden.append(post_id)
        stamp = _read_stamp(line, viewer)
        notices = [notice for notice in content.itersiblings("div") if notice.get("class") == "notice"]
        posts.append(
            Post(
                id=post_id,
                author=member(NAME.one(line)),
                stamp=stamp,
                spans=spans,
                edit=read_edit_line(notices, _with_order(viewer, line, stamp)) if notices else None,
                number=place,
                url=f"{address}?p={post_id}#p{post_id}",
            )
        )
    name = "" if title is None else words(title)
    locked = "fa-lock" in document.text and LOCK.first(document.root) is not None
    return Page("phpbb", number, last, tuple(posts), name, locked, (*oversized,), (*hidden,))


def _read_stamp(line: Element, viewer: Viewer) -> Stamp:
    if (time := next(line.iter("time"), None)) is not None:
        return read_iso(time.get("datetime", ""))
    return read_date(words(line).rpartition("»")[2], viewer)  # older styles have only the text


def _with_order(viewer: Viewer, line: Element, stamp: Stamp) -> Viewer:
    """A post's own date, being both text and exact, shows whether the viewer's format puts the day first."""
    shown = words(line).rpartition("»")[2]
    if not re.search(r"\d[-./]\d", shown):
        return viewer
    orders = []
    for order in (True, False):
        with suppress(Unreadable):
            reading = read_date(shown, replace(viewer, day_first=order))
            orders += [order] if reading.earliest <= stamp.at <= reading.latest else []
    return replace(viewer, day_first=orders[0] if len(orders) == 1 else None)
