"""The interface that every engine implements. Texts to publish are in phpBB's BBCode; an engine may translate it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Protocol

from scraper.errors import Unsupported
from scraper.model import Envelope, Inbox, Member, Message, Page, Post


@dataclass(frozen=True)
class Habits:
    """The default settings of an engine that the rest of the product has to allow for."""

    flood_wait: timedelta = timedelta()  # between two posts or messages
    most_recipients: int = 5
    hides_edits_of_last_post: bool = False
    hides_edits_within: timedelta = timedelta()  # after posting; `timedelta.max` if the author can hide any edit
    deletes_messages: bool = False  # we can delete single messages from its inbox
    merges_posts_within: timedelta = timedelta()  # a member's consecutive posts become one


@dataclass(frozen=True)
class Picture:
    name: str
    png: bytes


class Forum(Protocol):
    """One account on one board. It logs in when it must, and every failure is a `scraper.errors.ForumError`.

    A read may be retried. A write is retried only if the board has clearly stored nothing.
    """

    habits: Habits

    def now(self) -> datetime:
        """The board's time, estimated from its last `Date` header. It makes no request, and is never ahead."""

    def me(self) -> Member:
        """Who we are logged in as."""

    def find_member(self, name: str) -> Member | None:
        """The member of exactly this name, in any letter case."""

    def read_page(self, topic: str, number: int | None = None) -> Page:
        """Reads a page, oldest post first. None or a number past the end gives the last page, in one request."""

    def find_post(self, topic: str, post_id: str) -> Post | None:
        """Finds the post on any page. Returns None only if the board clearly no longer has it in this topic."""

    def find_thread(self, url: str) -> tuple[str, str | None]:
        """Returns the ids of the topic and of the post, if any, that a link on this board now leads to."""

    def is_public(self, topic: str) -> bool:
        """Tells whether a guest can read the topic. It returns False only if the board plainly refuses him."""

    def reply(self, topic: str, text: str, picture: Picture | None = None) -> str | None:
        """Posts the text, with the picture below it. Returns the post's id where the board tells it."""

    def read_source(self, post_id: str) -> str:
        """A post's markup, as its edit form holds it."""

    def edit(self, post_id: str, source: str) -> None:
        """Replaces that markup, and keeps the subject, the attachments and a poll."""

    def to_source(self, text: str) -> str:
        """Translates our BBCode into the markup that `read_source` and `edit` use."""

    def inbox(self) -> Inbox:
        """Lists the messages sent to us without opening them. It takes one request when nothing is new."""

    def outbox(self) -> tuple[Envelope, ...]:
        """Lists the messages that we sent lately, delivered or not, the newest first."""

    def open(self, envelope: Envelope) -> tuple[Message, ...]:
        """Reads the message or the conversation, oldest first. Returns nothing if it was withdrawn."""

    def delete_received(self, envelopes: Sequence[Envelope]) -> None:
        """Deletes exactly these from the inbox. Only an engine whose habits say `deletes_messages` can."""
        raise Unsupported("forum.cannot_delete")

    def send(self, to: Sequence[Member], subject: str, text: str, answering: Message | None = None) -> str | None:
        """Sends to exactly `to`. It continues the conversation of `answering` only if nobody else would see it.

        Returns the message's id where the board tells it.
        """
