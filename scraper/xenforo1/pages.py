"""A thread of XenForo 1."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone
from functools import cached_property

from scraper.dates import Viewer, read_date, read_unix
from scraper.document import Element, Selector, words
from scraper.errors import Unreadable
from scraper.lookups import first_match, numbers_in
from scraper.markup import Rules
from scraper.model import Member, Stamp
from scraper.page_clock import DAY, learn_order_from_thread
from scraper.reader import PageReader

TOPIC = re.compile(r"threads/(?:[^/]*\.)?([0-9]+)/|\.([0-9]+)/(?:page-[0-9]+)?(?:#|$)")
SERVED = re.compile(r"serverTimeInfo:\s*\{\s*now: ([0-9]{9,10})")
MIDNIGHT = re.compile(r"serverTimeInfo:[^}]*\btoday: ([0-9]{9,10})")


class Reader(PageReader):
    ENGINE = "xenforo1"
    RULES = Rules(
        quote=".bbCodeQuote",
        code="pre, .bbCodeCode, .bbCodePHP, .bbCodeHtml",
        smiley="img.mceSmilie, img.mceSmilieSprite",
        skip=".attribution, .quoteExpand, .bbCodeBlock > .type, .messageTextEndMarker, .doublePost > *,"
        " ins.adsbygoogle",
        separator=".doublePost",
    )
    POST = Selector("li.message[id^=post-]", otherwise="[id^=post-][data-author]")
    TITLE = Selector(".titleBar h1", otherwise="h1")
    LOCK = Selector(".threadAlerts .lockedAlert")
    PAGER = Selector(".PageNav[data-page][data-last]")
    NEXT_PAGE = Selector("link[rel=next]")
    ERROR = Selector(".errorOverlay .baseHtml, .errorPanel")
    LOGIN_FORM = Selector("form#pageLogin")
    OWN_NAME = Selector(".accountUsername, .visitorText .username")
    CONTENT = Selector(".messageText")
    AUTHOR = Selector(".messageUserInfo a.username, .messageUserInfo a.avatar, a.username.author")
    DATE = Selector(".datePermalink .DateTime", otherwise=".messageMeta .DateTime, .messageDetails .DateTime")
    EDIT_LINE = Selector(".editDate .DateTime")
    NUMBER = Selector("a.postNumber")
    RATER = Selector(".likesSummary a.username")
    HIDDEN_CLASSES = ("moderated",)
    STUB_CLASS = "deleted"
    POST_ID = re.compile(r"^post-([0-9]+)$")
    MEMBER_ID = re.compile(r"[./]([1-9][0-9]*)/?$")
    VIEWER_ID = re.compile(r"\bvisitor: \{ ?user_id: ([0-9]+)")
    ROUTE = re.compile(r"index\.php|(?<=/)(?:threads|posts|login)/")
    POST_ADDRESS = "index.php?posts/{0}/"

    def recognises(self) -> bool:
        return self.root.get("id") == "XenForo"

    def base(self) -> str | None:
        return next((base.get("href") for base in self.root.iter("base")), None)

    @cached_property
    def viewer(self) -> Viewer:
        """A script has the viewer's last midnight, which gives today's offset. A named zone that agrees is better."""
        viewer, served, midnight = self.given, self.setting(SERVED), self.setting(MIDNIGHT)
        if served and midnight:
            now, ahead = datetime.fromtimestamp(int(served), UTC), timedelta(seconds=-int(midnight)) % DAY
            moments = (now, datetime.fromtimestamp(int(midnight), UTC))  # summer time may have begun between them
            offsets = [moment.astimezone(viewer.zone).utcoffset() or timedelta() for moment in moments]
            if not (viewer.zone and ahead in [offset % DAY for offset in offsets]):
                viewer = replace(viewer, zone=timezone(ahead if ahead <= timedelta(hours=13) else ahead - DAY))
            viewer = replace(viewer, now=now)
        dates = [date.get("title") or words(date) for date in self.DATE.all(self.root)]
        return learn_order_from_thread(viewer, dates or list(map(self.dated_line, self.blocks.values())), ())

    def paging(self) -> tuple[int, int]:
        bar = self.PAGER.first(self.root)
        if bar is None and not self.has(self.NEXT_PAGE):
            return 1, 1
        numbers = [] if bar is None else numbers_in(f"{bar.get('data-page')};{bar.get('data-last')}")
        if len(numbers) != 2:
            raise self.PAGER.missing()
        return numbers[0], numbers[1]

    def topic(self) -> str | None:
        return first_match(TOPIC, [*self.links(self.NUMBER), self.document.address])

    def author(self, block: Element) -> Member:
        name = block.get("data-author") or words(self.AUTHOR.one(block))
        return Member(first_match(self.MEMBER_ID, (link.get("href") for link in self.AUTHOR.all(block))), name)

    def stamp(self, post_id: str, block: Element) -> Stamp:
        date = self.DATE.first(block)
        if date is not None and date.get("data-time"):
            return self.time(date, self.viewer)
        shown = self.dated_line(block) if date is None else date.get("title") or words(date)
        stamp, now = read_date(shown, self.viewer), self.viewer.now
        # Summer time may have begun or ended since. A live thread is not stopped for that, as its new posts are exact.
        if self.given.zone is None and self.document.served is None and now and now - stamp.at > DAY:
            raise Unreadable("forum.date_needs_zone", text=shown)
        return stamp

    def time(self, element: Element, viewer: Viewer) -> Stamp:
        """A recent date is exact. The text of an older one is the day alone, and its tooltip adds the time."""
        exact = element.get("data-time")
        return read_unix(exact) if exact else read_date(element.get("title") or words(element), viewer)
