"""Refusing a post of 1.5 million tags on each engine, against merely parsing its page."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

from lxml import html

from benchmarks.figure import Figure, side_by_side
from scraper.document import Document
from scraper.engines import ENGINES, read_saved

SHARED = Path(__file__).resolve().parents[2] / "shared"
TAGS = 1_500_000
# A real page of each engine, and where the text of a post stands in it.
SAMPLES = {
    "phpbb": ("thread-ru-p1", "//div[@class='content']"),
    "invision": ("thread-edits-spoilers", "//*[@data-role='commentContent']"),
    "ipb3": ("thread-russian-edited", "//div[contains(@class, 'entry-content')]"),
    "xenforo": ("thread-p1of61-merged", "//*[contains(@class, 'message-body')]//*[@class='bbWrapper']"),
    "mybb": ("thread-p1", "//*[starts-with(@id, 'pid_')]"),
    "smf": ("thread-p1", "//*[@class='inner'][starts-with(@id, 'msg_')]"),
    "vbulletin": ("v4-green-in-signature", "//*[starts-with(@id, 'post_message_')]//blockquote"),
    "xenforo1": ("thread-p1of72-short-posts", "//*[contains(@class, 'messageText')]"),
    "punbb": ("punbb14-en-p1", "//*[@class='entry-content']"),
    "discourse": ("crawler-only", "//div[@class='post']"),
}


def measure() -> Iterator[Figure]:
    if not SHARED.exists():
        print("skipped: the oversized benchmark needs the real pages of ../shared")
        return
    for engine, (name, text) in SAMPLES.items():
        (path,) = SHARED.glob(f"pages*/{engine}/{name}.html")
        tree = html.fromstring(
            Document.decode(path.read_bytes()).text.encode(), parser=html.HTMLParser(encoding="utf-8")
        )
        tree.xpath(text)[0].text = "HUGE_POST"
        page = html.tostring(tree, encoding="utf-8").replace(b"HUGE_POST", b"x<br>" * TAGS)
        read = partial(read_saved, page, timezone=ZoneInfo("Europe/Moscow"), now=datetime.now(UTC))
        if len(read().oversized) != 1:
            raise AssertionError(f"the huge post was not refused on {engine}")
        ours, lxml = side_by_side(3, read, partial(html.fromstring, page))
        what = f"refusing a post of 1.5 million tags on {ENGINES[engine]}, against lxml"
        yield Figure(what, ours / lxml, "times as long", 3, detail=f"{ours:.2f} s")
