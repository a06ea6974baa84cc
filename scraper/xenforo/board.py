"""One account on a XenForo board. Forms are answered in JSON, which tells a refusal more plainly than a page does."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from scraper.answers import refusal
from scraper.by_hand import ByHand
from scraper.conversations import Conversations
from scraper.dialect import Dialect
from scraper.document import Document, Selector, words
from scraper.errors import Refused, Uncertain, Unreadable, Unsupported
from scraper.form_board import FLOOD
from scraper.forms import Form
from scraper.forum import Habits, Picture
from scraper.model import Member
from scraper.xenforo.pages import Reader

DIALECT = Dialect(quote='[quote="{}"]', spoiler='[spoiler="{}"]')
IN_JSON = {"_xfResponseType": "json"}

REPLY_FORM = "form[action*=add-reply]:has(textarea[name=message])"
EDIT_FORM = "form[action*='/edit']:has(textarea[name=message])"
NEW_CONVERSATION_FORM = "form:has([name=recipients]):has(textarea[name=message])"
PROFILE_NAME = Selector(".memberHeader-name .username")
SUGGESTED_ID = re.compile(r'data-user-id="([0-9]+)"')
BY_HAND = ByHand(
    reply_page="index.php?threads/{topic}/reply",
    message_page="index.php?conversations/add&to={names}",
    markup=DIALECT.translate,
)


class Board(Conversations):
    habits = Habits(flood_wait=timedelta(seconds=30), hides_edits_within=timedelta(minutes=5))
    reader, dialect = Reader, DIALECT
    # Addresses in this form work whether or not the board has friendly or renamed ones, to which it then redirects.
    login_page = "index.php?login/"
    login_form = "form[action*='login/login']:has([name=login])"
    login_fields = ("login", "password", {"remember": "1"})
    thread_page, later_page, post_page = "index.php?threads/{topic}/", "page-{number}", "index.php?posts/{post}/"
    conversation_page = "index.php?conversations/{exchange}/"
    folder_page = "index.php?conversations/"
    post_link = re.compile(r"\b(?:posts/|post-|messages/|convMessage-)([0-9]+)(?=/?(?:[#&?]|$))")

    def suggest_members(self, name: str) -> list[Member]:
        token = self.fetch_as_member("index.php").root.get("data-csrf", "")
        query = urlencode({"q": name, "_xfToken": token, **IN_JSON})
        answer = self.browser.get(self.address(f"index.php?members/find&{query}"))
        try:
            suggested = [(SUGGESTED_ID.search(row["iconHtml"]), row["id"]) for row in _json(answer)["results"]]
        except (KeyError, TypeError):
            raise Unreadable("forum.not_the_board", status=answer.status) from None
        return [Member(found[1], shown) for found, shown in suggested if found]

    def reply(self, topic: str, text: str, picture: Picture | None = None) -> str | None:
        self.me()
        form = self.form_on(self.open_page(topic)[0], REPLY_FORM)
        if picture:
            self._attach(form, topic, picture)
        return self._write(form, self.to_source(text))

    def read_source(self, post_id: str) -> str:
        source = self._edit_form(post_id).get("message")
        if not source:  # only the visual editor has it, as HTML
            raise Unsupported("engines.edit_by_hand")
        return source

    def edit(self, post_id: str, source: str) -> None:
        self._write(self._edit_form(post_id), source)

    def start(self, to: Sequence[Member], subject: str, text: str) -> str | None:
        names = ", ".join(map(self._present_name, to))
        form = self.form_on(self.fetch_as_member("index.php?conversations/add"), NEW_CONVERSATION_FORM)
        return self._write(
            form.fill({"recipients": names, "title": subject, "open_invite": None}), self.to_source(text)
        )

    def answer(self, conversation: Document, text: str) -> str | None:
        return self._write(self.form_on(conversation, REPLY_FORM), self.to_source(text))

    def _present_name(self, member: Member) -> str:
        """Looks up the member's current name by his id, since a name that he gave up may now be someone else's."""
        known = (found.name for found in self.suggest_members(member.name) if found.id == member.id)
        name = next(known, "") or PROFILE_NAME.text(self.fetch_as_member(f"index.php?members/{member.id}/").root)
        if not name or "," in name:
            raise Refused("forum.no_recipient", name=member.name)
        return name

    def _edit_form(self, post_id: str) -> Form:
        return self.form_on(self.fetch_as_member(f"index.php?posts/{post_id}/edit"), EDIT_FORM)

    def _attach(self, form: Form, topic: str, picture: Picture) -> None:
        """The board shows below the post whatever was uploaded under its form's hash."""
        key = form.get("attachment_hash")
        if not key:
            raise Unsupported("forum.no_attachments", text="")
        query = urlencode({"type": "post", "context[thread_id]": topic, "hash": key})
        upload = Form(self.address(f"index.php?attachments/upload&{query}"), form.page, form.charset, ())
        upload = upload.fill({"_xfToken": form.get("_xfToken"), **IN_JSON})
        answer = _json(self.browser.submit(upload, publishes=False, files={"upload": picture}))
        if "link" not in answer:
            raise Unsupported("forum.no_attachments", text=_errors(answer))

    def _write(self, form: Form, source: str) -> str | None:
        # The visual editor's field, even empty, would be read in place of the BBCode.
        document = self.browser.submit(form.fill({"message": source, "message_html": None, **IN_JSON}))
        answer = _json(document)
        if said := _errors(answer):
            raise refusal(said, FLOOD)
        if answer.get("status") != "ok" and not document.redirect:
            raise Uncertain("forum.uncertain")
        return self.stored_at(document.redirect or str(answer.get("redirect", "")))


def _json(document: Document) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(answer := json.loads(document.text), dict):
            return answer
    return {}


def _errors(answer: dict[str, Any]) -> str:
    """Returns the errors as plain text. The board sends them in HTML, as a list or by field."""
    errors = answer.get("errors") or []
    if isinstance(errors, dict):
        errors = list(errors.values())
    listed = errors if isinstance(errors, list) else [errors]
    return words(Document(" ".join(map(str, listed))).root)
