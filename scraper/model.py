"""What a forum shows, as plain values that are the same for every engine. The journal stores them as JSON."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Literal, Self


@dataclass(frozen=True, slots=True)
class Member:
    id: str | None  # None for a guest or a deleted account
    name: str


@dataclass(frozen=True, slots=True)
class Stamp:
    """A time as a page gives it (`at`), and the bounds of the true one, since pages round."""

    at: datetime
    earliest: datetime
    latest: datetime

    @classmethod
    def exact(cls, at: datetime) -> Self:
        return cls(at, at, at)

    @classmethod
    def to_the_minute(cls, at: datetime) -> Self:
        return cls(at, at, at + timedelta(seconds=59))

    @classmethod
    def ago(cls, now: datetime, count: int, unit: timedelta) -> Self:
        """«5 минут назад» is shown for anything from five minutes to six."""
        at = now - count * unit
        return cls(at, at - unit, at)


@dataclass(frozen=True, slots=True)
class Span:
    """A run of text in one style. A line break is a newline in the text, and a smiley is its code."""

    text: str
    bold: bool = False
    colour: str | None = None  # the innermost, as #rrggbb
    struck: bool = False
    within: Literal["quote", "code"] | None = None  # None for the author's own words
    link: str | None = None  # where a link leads, or the address of a picture


@dataclass(frozen=True, slots=True)
class EditLine:
    stamp: Stamp
    by: str | None = None  # the editor's name; None where the page does not say
    count: int | None = None


@dataclass(frozen=True, kw_only=True)
class Post:
    id: str
    author: Member
    stamp: Stamp
    spans: tuple[Span, ...]  # without the signature, the edit line and the captions of quotes
    edit: EditLine | None = None
    raters: tuple[Member, ...] = ()
    number: int = 0  # its place in the thread when it was read, from 1
    url: str = ""

    @property
    def text(self) -> str:
        return own_words(self.spans)

    @property
    def fingerprint(self) -> str:
        """Changes only when what the author wrote does. Spacing is left out, since a theme may move it."""
        written = [
            (words, span.bold, span.colour, span.struck, span.within, span.link)
            for span in self.spans
            if (words := span.text.split())
        ]
        return sha256(repr(written).encode()).hexdigest()[:16]


@dataclass(frozen=True, kw_only=True)
class Message(Post):
    """A private message."""

    subject: str = ""
    recipients: tuple[Member, ...] = ()  # all whom the page shows, the viewer included
    exchange: str = ""  # the same for all messages of one conversation


@dataclass(frozen=True)
class Page:
    """One page of a thread, or of a private conversation."""

    engine: str
    number: int
    last: int
    posts: tuple[Post, ...]
    title: str = ""
    locked: bool = False
    oversized: tuple[str, ...] = ()  # ids of posts past a limit, which stand in `posts` with no spans
    hidden: tuple[str, ...] = ()  # ids of deleted or queued posts that this viewer sees: only a saved page lists them
    stubs: int = 0  # how many such posts take a place on the page and are not in `posts`, which may leave none
    folded: bool = False  # the theme keeps some replies behind a button, so they are missing

    def find(self, post_id: str) -> Post | None:
        return next((post for post in self.posts if post.id == post_id), None)

    def as_members_see(self) -> Self:
        posts = tuple(post for post in self.posts if post.id not in self.hidden)
        return replace(self, posts=posts, hidden=(), stubs=self.stubs + len(self.hidden))


@dataclass(frozen=True)
class Envelope:
    """A row of a message folder: one message or, where the engine has them, one conversation."""

    id: str
    people: tuple[Member, ...]  # the other side: who sent it or, in the sent folder, who got it
    subject: str
    marker: str = ""  # changes when there is something new inside
    withdrawn: bool = False
    delivered: bool = True  # False while no recipient of a sent message has come for it


@dataclass(frozen=True)
class Inbox:
    envelopes: tuple[Envelope, ...]  # the newest first
    holding_back: bool = False  # the box is full, and the board keeps new messages from us
    fullness: float | None = None  # from 0 to 1


def own_words(spans: tuple[Span, ...]) -> str:
    """The text with a line break in the place of each quote and code block."""
    return "".join("\n" if span.within else span.text for span in spans).strip()
