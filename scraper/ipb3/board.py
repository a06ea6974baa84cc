"""One account on an IP.Board 3. How it edits and uploads is not known, so the host does those by hand."""

import re
from collections.abc import Sequence
from datetime import timedelta
from urllib.parse import quote

from scraper.by_hand import ByHand
from scraper.conversations import Conversations
from scraper.dialect import Dialect
from scraper.document import Document
from scraper.errors import Refused, Unsupported
from scraper.forms import Form
from scraper.forum import Habits, Picture
from scraper.ipb3.pages import Reader
from scraper.model import Member, Page

DIALECT = Dialect(quote='[quote name="{}"]', spoiler="[spoiler]")
MESSENGER = "index.php?app=members&module=messaging"
BY_HAND = ByHand(
    reply_page="index.php?showtopic={topic}&view=getlastpost",
    message_page=MESSENGER + "&section=send&do=form&fromMemberID={id}",
    markup=DIALECT.translate,
)


class Board(Conversations):
    habits = Habits(
        flood_wait=timedelta(seconds=30),
        most_recipients=1,
        hides_edits_within=timedelta.max,
        merges_posts_within=timedelta(minutes=5),
    )
    reader, dialect = Reader, DIALECT
    login_page = "index.php?app=core&module=global&section=login"
    login_form = "form:has([name=ips_password])"
    login_fields = ("ips_username", "ips_password", {"rememberMe": "1"})
    thread_page, later_page = "index.php?showtopic={topic}", "&page={number}"
    post_page = Reader.POST_ADDRESS.format("{post}")
    folder_page = f"{MESSENGER}&section=view&do=showFolder&folderID=myconvo"
    post_link = re.compile(r"(?:#entry|#msg|[?&]p(?:id)?=|_p(?:id)?__)([0-9]+)")

    _offset_step: int | None = None

    def read(self, document: Document) -> Page:
        self._offset_step = self.reader(document).offset_step() or self._offset_step
        return super().read(document)

    def thread_address(self, topic: str, number: int) -> str:
        if number > 1 and self._offset_step:
            return f"index.php?showtopic={topic}&st={(number - 1) * self._offset_step}"
        return super().thread_address(topic, number)

    def conversation_address(self, exchange: str, number: int) -> str:
        first = f"{MESSENGER}&section=view&do=showConversation&topicID={exchange}"
        if number == 1:
            return first
        # How a conversation's pages are addressed is not known, so its own links are followed.
        before = self.fetch(self.conversation_address(exchange, number - 1))
        return before.absolute(self.reader.NEXT_PAGE.one(before.root).get("href", ""))

    def suggest_members(self, name: str) -> list[Member]:
        typed = quote(name, encoding=self.fetch_as_member("index.php").charset, errors="xmlcharrefreplace")
        page = self.reader(self.fetch(f"index.php?app=members&module=list&name_box=begins&name={typed}"))
        return list(page.members_in(page.root))

    def reply(self, topic: str, text: str, picture: Picture | None = None) -> str | None:
        if picture:
            raise Unsupported("forum.no_attachments", text="")
        forum = self.reader(self.open_page(topic)[0]).thread_field("f") or ""
        page = self.fetch_as_member(
            "index.php", app="forums", module="post", section="post", do="reply_post", f=forum, t=topic
        )
        form = self.form_on(page, "form:has([name=attach_post_key]):has(textarea[name=Post])")
        return self._write(page, form.press("dosubmit"), "Post", text)

    def read_source(self, post_id: str) -> str:
        raise Unsupported("engines.edit_by_hand")

    def edit(self, post_id: str, source: str) -> None:
        raise Unsupported("engines.edit_by_hand")

    def start(self, to: Sequence[Member], subject: str, text: str) -> str | None:
        if len(to) != 1:
            raise Unsupported("engines.one_recipient")
        page = self.fetch_as_member(f"{MESSENGER}&section=send&do=form&fromMemberID={to[0].id}")
        form = self.form_on(page, "form:has([name=entered_name]):has(textarea[name=Post])")
        if not form.get("entered_name"):
            raise Refused("forum.no_recipient", name=to[0].name)
        return self._write(page, form.fill({"msg_title": subject}).press("dosubmit"), "Post", text)

    def answer(self, conversation: Document, text: str) -> str | None:
        return self._write(conversation, self.form_on(conversation, "form:has([name=msgContent])"), "msgContent", text)

    def _write(self, page: Document, form: Form, field: str, text: str) -> str | None:
        # With `isRte` the board would take the text for the visual editor's HTML.
        return self.publish(page, form.fill({field: self.to_source(text), "isRte": None}))
