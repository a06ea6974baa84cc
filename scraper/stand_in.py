"""A substitute `Forum` for a board that we cannot write to, or cannot even read. The host then works by hand."""

from datetime import datetime
from typing import NoReturn

from config.clock import Clock
from scraper.errors import ForumError, Unsupported
from scraper.forum import Forum, Habits
from scraper.model import Member, Page, Post

OFFLINE = "offline"  # in the place of an engine's name


class StandIn:
    """Reads through `guest`, if there is one. `locked_out` is the error of a login that has failed."""

    def __init__(self, clock: Clock, guest: Forum | None = None, locked_out: ForumError | None = None) -> None:
        self._clock = clock
        self._guest = guest
        self._locked_out = locked_out
        self.habits = guest.habits if guest else Habits(most_recipients=100)

    def _cannot(self, *_: object, **__: object) -> NoReturn:
        raise Unsupported("watch.guest" if self._guest else "watch.offline")

    def _cannot_read(self, *_: object, **__: object) -> NoReturn:
        """After a failed login there may be unread messages, so report that failure and not a missing feature."""
        if self._locked_out:
            raise self._locked_out.with_traceback(None)
        self._cannot()

    me = reply = read_source = edit = outbox = delete_received = send = _cannot
    inbox = open = _cannot_read

    def now(self) -> datetime:
        return self._guest.now() if self._guest else self._clock.now()

    def find_member(self, name: str) -> Member | None:
        return self._guest.find_member(name) if self._guest else Member(name.casefold(), name)

    def read_page(self, topic: str, number: int | None = None) -> Page:
        page = self._guest.read_page(topic, number) if self._guest else self._cannot()
        # Some boards show guests no links to profiles. Votes read that way would be recorded as outsiders' for good.
        if self._locked_out and page.posts and not any(post.author.id for post in page.posts):
            self._cannot_read()
        return page

    def find_post(self, topic: str, post_id: str) -> Post | None:
        return self._guest.find_post(topic, post_id) if self._guest else self._cannot()

    def find_thread(self, url: str) -> tuple[str, str | None]:
        return self._guest.find_thread(url) if self._guest else self._cannot()

    def is_public(self, topic: str) -> bool:
        return self._guest.is_public(topic) if self._guest else self._cannot()

    def to_source(self, text: str) -> str:
        return text
