"""One account on a PunBB or FluxBB board. They have no private messages of their own, and mybb.ru is only read."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from urllib.parse import quote

from scraper.answers import redirect_target
from scraper.by_hand import ByHand
from scraper.dates import Viewer, read_iso
from scraper.dialect import Dialect
from scraper.document import Document, Selector
from scraper.errors import LoginFailed, Unreadable, Unsupported
from scraper.form_board import FormBoard
from scraper.forms import Form
from scraper.forum import Habits, Picture
from scraper.model import Member, Page
from scraper.page_clock import learn_from_times
from scraper.punbb.pages import Reader

EDITOR = "form:has(textarea[name=req_message])"
LISTED_MEMBER = Selector("td a[href*='profile.php'], td a[href*='/user']")
FEED_ENTRY = re.compile(r"<entry>.*?<link [^>]*#p([0-9]+).*?<updated>([^<]*)</updated>", re.DOTALL)
ZONE_HOLDS_FOR = timedelta(hours=1)  # members and administrators switch summer time by hand
DIALECT = Dialect(quote='[quote="{}"]', spoiler=None, item="[*]{}[/*]", lacks=("size", "font", "s"))
BY_HAND = ByHand(
    reply_page="post.php?tid={topic}",
    message_page="profile.php?id={id}",  # Each extension for messages has its own form, and links to it from there.
    hosted_message_pages=dict.fromkeys((".mybb.ru", ".rusff.me", ".rolka.me"), "messages.php?action=new&uid={id}"),
    markup=DIALECT.translate,
    reads_inbox=False,
)


class Board(FormBoard):
    habits = Habits(flood_wait=timedelta(seconds=60), most_recipients=100)
    reader = Reader
    dialect = DIALECT
    login_page, login_form = "login.php", "form:has([name=req_password])"
    login_fields = ("req_username", "req_password", {"save_pass": "1"})
    thread_page, later_page, post_page = "viewtopic.php?id={topic}", "&p={number}", "viewtopic.php?pid={post}"
    post_link = re.compile(r"(?:[?&]pid=|#p)([0-9]+)")

    def set_up(self) -> None:
        super().set_up()
        self._learned = Viewer(self.timezone)
        self._learned_at: datetime | None = None

    def log_in(self, username: str, password: str) -> None:
        if self._is_hosted(self.browser.get(self.address("index.php"))):
            raise LoginFailed("engines.cookie_only")
        super().log_in(username, password)

    def viewer(self, document: Document) -> Viewer:
        return replace(self._learned, now=document.served)

    def read(self, document: Document) -> Page:
        is_due = self._learned_at is None or self.now() - self._learned_at > ZONE_HOLDS_FOR
        if is_due and not self._is_hosted(document) and (topic := self.reader(document).topic()):
            self._learn_zone(topic)
            self._learned_at = self.now()
        return super().read(document)

    def _learn_zone(self, topic: str) -> None:
        """No page names its zone, so this compares a post's printed time with the exact one in the topic's feed."""
        feed = self.browser.get(self.address("extern.php", action="feed", tid=topic, type="atom"))
        if newest := FEED_ENTRY.search(feed.text):
            with suppress(Unreadable, KeyError):
                page = self.reader(self.fetch(self.post_page.format(post=newest[1])))
                shown = (page.DATE.text(page.blocks[newest[1]]), read_iso(newest[2]))
                self._learned = learn_from_times(self._learned, [shown])

    def suggest_members(self, name: str) -> list[Member]:
        """With SQLite the board's search minds the case of Russian letters, so the usual spellings are tried too."""
        charset = self.fetch("index.php").charset  # It is windows-1251 on mybb.ru.
        for spelling in dict.fromkeys([name, name.title()]):
            typed = quote(spelling, encoding=charset, errors="xmlcharrefreplace")
            page = self.reader(self.fetch(f"userlist.php?username={typed}"))
            if found := list(map(page.member, LISTED_MEMBER.all(page.root))):
                return found
        return []

    def reply(self, topic: str, text: str, picture: Picture | None = None) -> str | None:
        if picture:
            raise Unsupported("forum.no_attachments", text="")
        page, form = self._editor("post.php", tid=topic)
        return self.publish(page, form.fill({"req_message": self.to_source(text), "hide_smilies": "1"}))

    def read_source(self, post_id: str) -> str:
        return self._editor("edit.php", id=post_id)[1].get("req_message") or ""

    def edit(self, post_id: str, source: str) -> None:
        page, form = self._editor("edit.php", id=post_id)
        self.publish(page, form.fill({"req_message": source}))

    def led_to(self, answer: Document) -> str | None:
        """By default the board confirms with a page that redirects a second later."""
        return redirect_target(answer)

    def _editor(self, script: str, **query: str) -> tuple[Document, Form]:
        page = self.fetch_as_member(script, **query)
        if self._is_hosted(page):
            raise Unsupported("engines.reads_only")
        return page, self.form_on(self.checked(page), EDITOR)

    def _is_hosted(self, document: Document) -> bool:
        return self.reader(document).has(self.reader.HOSTED)
