"""Lists the engines, and has the entry points: read a saved page, resolve a link, or connect to a board.

Each engine is a package here. Its `pages` module has a `PageReader` called `Reader`, and imports no HTTP code. Its
`board` module has a `Session` called `Board`, and a `ByHand` called `BY_HAND`.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from importlib import import_module
from typing import TYPE_CHECKING, cast
from zoneinfo import ZoneInfo

from scraper.by_hand import ByHand
from scraper.dates import Viewer
from scraper.document import Document, without_session
from scraper.errors import Unreachable, Unreadable, Unsupported
from scraper.forum import Forum, Habits
from scraper.model import Page
from scraper.reader import PageReader
from scraper.session import Credentials
from scraper.themes import NO_THEMES, STANDARD, Themes

if TYPE_CHECKING:
    from scraper.browser import Browser

__all__ = ["ENGINES", "Credentials", "ThreadAddress", "connect", "locate", "on_origin_of", "read_saved"]

ENGINES = {
    "phpbb": "phpBB 3",
    "invision": "Invision Community 4–5",
    "ipb3": "IP.Board 3",
    "xenforo": "XenForo 2",
    "mybb": "MyBB 1.8",
    "smf": "SMF 2.1",
    "vbulletin": "vBulletin 3–4",
    "xenforo1": "XenForo 1",
    "punbb": "PunBB / FluxBB / mybb.ru",
    "discourse": "Discourse",
}
ARCHIVE = re.compile(rb"From: |MIME-Version: ")  # MHTML, which is how a phone saves a page
MOST_BAD_BYTES = 100  # A board may cut a few letters in half. More means that the page names a wrong encoding.


@dataclass(frozen=True)
class ThreadAddress:
    engine: str
    root: str
    topic: str
    post: str | None = None


def read_saved(
    html: bytes, *, timezone: ZoneInfo | None = None, now: datetime | None = None, themes: Themes = NO_THEMES
) -> Page:
    return open_saved(html, timezone=timezone, now=now, themes=themes).read()


def open_saved(html: bytes, *, timezone: ZoneInfo | None, now: datetime | None, themes: Themes) -> PageReader:
    document = _unpack(html) if ARCHIVE.match(html) else _decode_saved(html)
    if not document.text or document.text.isspace():
        raise Unreadable("forum.empty_file")
    reader = _recognise(document, themes)
    if not document.complete:
        raise Unreadable("forum.saved_cut_off")
    if "\ufffd" in document.text and document.text.count("\ufffd") > MOST_BAD_BYTES:
        raise Unreadable("forum.wrong_encoding", charset=document.charset)
    return reader(document, Viewer(timezone, now))


def locate(
    url: str, browser: "Browser", credentials: Credentials | None = None, themes: Themes = NO_THEMES
) -> ThreadAddress:
    """Finds the thread that a link points to. The link may be to any of its pages or posts."""
    url = without_session(url.strip())
    has_scheme = "://" in url
    url = url if has_scheme else f"https://{url}"
    try:
        landing = browser.get(url)
    except Unreachable as error:
        if error.key == "forum.no_connection" and not has_scheme:
            # We do not try http ourselves, since a password would then travel in the clear without the host's choice.
            raise Unreachable("forum.no_https", **error.phrase.values) from None
        if error.key != "forum.challenge" or not (credentials and credentials.cookie):
            raise
        # The host has passed the check in his own browser, and given us its cookie.
        browser.keep_to(url, cookie=credentials.cookie, user_agent=credentials.user_agent)
        landing = browser.get(url)
    reader = _recognise(landing, themes)
    engine, root = reader.ENGINE, reader(landing).board_root()
    # We may have landed on a login page, so take the typed link's path, with the origin that we were redirected to.
    link = on_origin_of(root, url)
    return ThreadAddress(engine, root, *connect(engine, root, browser, credentials, None, themes).find_thread(link))


def on_origin_of(root: str, link: str) -> str:
    """Returns a typed link with the board's own scheme and host name, and without a session id."""
    origin = "/".join(root.split("/")[:3])
    return f"{origin}/{without_session(link.strip()).split('://', 1)[-1].partition('/')[2]}"


def connect(
    engine: str,
    root: str,
    browser: "Browser",
    credentials: Credentials | None = None,
    timezone: ZoneInfo | None = None,
    themes: Themes = NO_THEMES,
) -> Forum:
    """Makes no request yet, and ties the browser to this board. Without credentials the forum is read as a guest."""
    if engine not in ENGINES:
        raise Unsupported("forum.no_such_engine", engine=engine, engines=list(ENGINES))
    board = import_module(f"scraper.{engine}.board").Board
    return cast("Forum", board(root, browser, credentials, timezone, themes.get(engine, STANDARD)))


def reader_of(engine: str) -> type[PageReader]:
    return cast("type[PageReader]", import_module(f"scraper.{engine}.pages").Reader)


def by_hand(engine: str) -> ByHand:
    return cast("ByHand", import_module(f"scraper.{engine}.board").BY_HAND)


def habits_of(engine: str) -> Habits:
    return cast("Habits", import_module(f"scraper.{engine}.board").Board.habits)


def _decode_saved(html: bytes) -> Document:
    """Prefers UTF-8 to the page's own tag: real boards overrule the tag with a header, which a saved page has lost.

    Libraries that can do this guess at the encoding once a page has one bad byte, and then garble all of it.
    """
    document = Document.decode(html)
    with suppress(UnicodeDecodeError):
        return document if document.charset == "utf-8" else Document(html.decode())
    return document


def _unpack(archive: bytes) -> Document:
    from email import message_from_bytes

    for part in message_from_bytes(archive).walk():
        if part.get_content_type() == "text/html":
            return Document.decode(cast("bytes", part.get_payload(decode=True)), content_type=part["Content-Type"])
    raise Unreadable("forum.unknown_engine", engines=list(ENGINES.values()))


def _recognise(document: Document, themes: Themes) -> type[PageReader]:
    # JSON holds players' HTML, which must not be searched for the marks of other engines.
    for engine in ("discourse",) if document.is_json else ENGINES:
        reader = reader_of(engine).themed(themes.get(engine, STANDARD))
        if reader(document).recognises():
            return reader
    if document.status >= 400:
        raise Unreadable("forum.http_error", status=document.status)
    raise Unreadable("forum.unknown_engine", engines=list(ENGINES.values()))
