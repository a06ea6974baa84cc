"""One account on an Invision Community board."""

import re
from collections.abc import Sequence
from datetime import timedelta
from html import unescape

from scraper.by_hand import ByHand
from scraper.conversations import Conversations
from scraper.document import Document, Selector, parameter
from scraper.errors import Refused, Unsupported
from scraper.forms import Form
from scraper.forum import Habits, Picture
from scraper.invision.editor import to_editor
from scraper.invision.pages import Reader
from scraper.ipb3.board import DIALECT
from scraper.model import Member

# Addresses in this form work whether or not the board has friendly ones, to which it then redirects.
THREAD = "index.php?app=forums&module=forums&controller=topic&id={topic}"
MESSENGER = "index.php?app=core&module=messaging&controller=messenger"

EDITOR = "form:has([data-ipseditor]):has(textarea[name^={}])"  # version 5 has another, whose HTML is unknown
EDIT_LINK = Selector("a[href*='do=editComment']")
BY_HAND = ByHand(
    reply_page=THREAD + "&do=getLastComment",
    message_page=MESSENGER + "&do=compose&to={id}",
    markup=DIALECT.translate,  # We assume that a board which still takes BBCode takes that of its predecessor.
)


class Board(Conversations):
    habits = Habits(
        flood_wait=timedelta(seconds=30),
        hides_edits_within=timedelta.max,
        merges_posts_within=timedelta(minutes=5),
    )
    reader = Reader
    login_page = "index.php?app=core&module=system&controller=login"
    login_form = "form:has([name=auth]):has([name=password])"
    login_fields = ("auth", "password", {"_processLogin": "usernamepassword"})  # the others are social networks
    thread_page, later_page, post_page = THREAD, "&page={number}", THREAD + "&do=findComment&comment={post}"
    folder_page, conversation_page = MESSENGER, MESSENGER + "&id={exchange}"
    post_link = re.compile(r"[cC]omment[-=]([0-9]+)")

    def suggest_members(self, name: str) -> list[Member]:
        self.fetch_as_member("index.php")  # an answer in JSON would not show a lost login
        url = self.address("index.php", app="core", module="system", controller="ajax", do="findMember", input=name)
        answer = self.browser.get(url, {"X-Requested-With": "XMLHttpRequest"})
        return self.suggested(answer, lambda found: Member(str(found["id"]), unescape(found["name"])))

    def to_source(self, text: str) -> str:
        return to_editor(text)

    def reply(self, topic: str, text: str, picture: Picture | None = None) -> str | None:
        if picture:
            raise Unsupported("forum.no_attachments", text="")
        self.me()
        return self._write(self.open_page(topic)[0], f"topic_comment_{topic}", to_editor(text))

    def read_source(self, post_id: str) -> str:
        return self._editor(self._edit_page(post_id), "comment_value")[0].get("comment_value") or ""

    def edit(self, post_id: str, source: str) -> None:
        self._write(self._edit_page(post_id), "comment_value", source)

    def start(self, to: Sequence[Member], subject: str, text: str) -> str | None:
        names = []
        for member in to:
            page = self.fetch_as_member(f"{MESSENGER}&do=compose&to={member.id}")
            names.append((self._editor(page, "messenger_content")[0].get("messenger_to") or "").strip())
            if not names[-1]:
                raise Refused("forum.no_recipient", name=member.name)
        fields = {"messenger_to": "\n".join(names), "messenger_title": subject}
        return self._write(page, "messenger_content", to_editor(text), **fields)

    def answer(self, conversation: Document, text: str) -> str | None:
        return self._write(conversation, "messenger_comment_", to_editor(text))

    def _edit_page(self, post_id: str) -> Document:
        """A post's address includes its topic, so this looks for the post in each topic that has been read."""
        self.me()
        for topic in self.last_pages:
            thread = self.fetch(self.post_page.format(topic=topic, post=post_id))
            for href in (link.get("href", "") for link in EDIT_LINK.all(thread.root)):
                if parameter(href, "comment") == post_id:
                    return self.fetch(f"{THREAD.format(topic=topic)}&do=editComment&comment={post_id}")
        raise Unsupported("engines.edit_by_hand")  # the link goes when the time for editing ends

    def _editor(self, page: Document, prefix: str) -> tuple[Form, str]:
        """Returns the form and its text field's name. The no-script field is dropped, as it would override the text."""
        form = self.form_on(page, EDITOR.format(prefix))
        name = next(name for name, _ in form.fields if name.startswith(prefix) and not name.endswith("_noscript"))
        return form.fill({f"{name}_noscript": None}), name

    def _write(self, page: Document, prefix: str, html: str, /, **fields: str) -> str | None:
        form, name = self._editor(page, prefix)
        return self.publish(page, form.fill({name: html, **fields}))
