"""The contract that every engine keeps. Texts to publish are in phpBB's BBCode, which an engine may translate."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Protocol

from scraper.model import Envelope, Inbox, Member, Message, Page, Post


@dataclass(frozen=True)
class Habits:
    """An engine's defaults, as far as the rest of the product must mind them."""

    flood_wait: timedelta = timedelta()  # between two posts or messages
    most_recipients: int = 5
    hides_edits_of_last_post: bool = False
    hides_edits_within: timedelta = timedelta()  # of the writing; `timedelta.max` where marking is up to the author
    merges_posts_within: timedelta = timedelta()  # a member's consecutive posts become one


@dataclass(frozen=True)
class Picture:
    name: str
    png: bytes


class Forum(Protocol):
    """One account on one board. It logs in when it must, and every failure is a `scraper.errors.ForumError`.

    A read may be retried inside; a write never is, unless the board plainly took nothing.
    """

    habits: Habits

    def now(self) -> datetime:
        """The board's clock, as its last `Date` header set ours. It makes no request, and never runs ahead."""

    def me(self) -> Member:
        """Who we are logged in as."""

    def find_member(self, name: str) -> Member | None:
        """The member of exactly this name, in any letter case."""

    def read_page(self, topic: str, number: int | None = None) -> Page:
        """A page of a thread, oldest post first. None, or a number past the end, is the last page: one request."""

    def find_post(self, topic: str, post_id: str) -> Post | None:
        """The post wherever it now stands; None only if the board plainly no longer has it in this topic."""

    def reply(self, topic: str, text: str, picture: Picture | None = None) -> str | None:
        """Posts the text, with the picture below it. Returns the post's id where the board tells it."""

    def read_source(self, post_id: str) -> str:
        """A post's markup, as its edit form holds it."""

    def edit(self, post_id: str, source: str) -> None:
        """Replaces that markup, and keeps the subject, the attachments and a poll."""

    def to_source(self, text: str) -> str:
        """Our BBCode in the markup of `read_source` and `edit`."""

    def inbox(self) -> Inbox:
        """The list of what was sent to us, opening nothing. One request when nothing is new."""

    def outbox(self) -> tuple[Envelope, ...]:
        """What we sent lately, delivered or not, the newest first."""

    def open(self, envelope: Envelope) -> tuple[Message, ...]:
        """The message or the conversation, oldest first; nothing if it was withdrawn."""

    def send(self, to: Sequence[Member], subject: str, text: str, answering: Message | None = None) -> str | None:
        """Reaches exactly `to`: in the exchange of `answering` if that lets nobody else read it, else in a new one.

        Returns the message's id where the board tells it.
        """
