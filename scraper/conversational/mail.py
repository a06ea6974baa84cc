"""Private conversations. One list holds them all, whoever began them, and everyone in one reads all of it."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import ClassVar, cast

from scraper.conversational.threads import Threads
from scraper.document import Document
from scraper.errors import Refused, Throttled, Unreadable
from scraper.lookups import distinct
from scraper.model import Envelope, Inbox, Member, Message, Page

RECENT = 50  # conversations; the list is read no further


class Conversations(Threads):
    folder_page: ClassVar[str]

    _listed: tuple[Envelope, ...] = ()

    @abstractmethod
    def conversation_address(self, exchange: str, number: int) -> str: ...

    @abstractmethod
    def start(self, to: Sequence[Member], subject: str, text: str) -> str | None:
        """A new conversation. Forms take names, which must be those that these members bear today."""

    @abstractmethod
    def answer(self, conversation: Document, text: str) -> str | None: ...

    @cached_property
    def _participants(self) -> dict[str, tuple[Member, ...]]:
        """Of each conversation that was opened."""
        return {}

    def inbox(self) -> Inbox:
        known = {(row.id, row.marker) for row in self._listed}
        folder = first = self.pages.read_folder(self.fetch_as_member(self.folder_page))
        rows = list(folder.envelopes)
        while folder.next_page and folder.envelopes and len(rows) < RECENT:
            if (rows[-1].id, rows[-1].marker) in known:
                rows += self._listed
                break
            folder = self.pages.read_folder(self.fetch_as_member(folder.next_page))
            rows += folder.envelopes
        newest: dict[str, Envelope] = {}
        for row in rows:
            newest.setdefault(row.id, row)
        inbox = first.as_inbox(replace(row, people=self._other_side(row)) for row in newest.values())
        self._listed = tuple(newest.values())
        return inbox

    def outbox(self) -> tuple[Envelope, ...]:
        return self.inbox().envelopes

    def open(self, envelope: Envelope) -> tuple[Message, ...]:
        _, page = self._turn(envelope.id, 1)
        posts = list(page.posts)
        while page.number < page.last:
            _, page = self._turn(envelope.id, page.number + 1)
            posts += page.posts
        return cast("tuple[Message, ...]", tuple({post.id: post for post in posts}.values()))

    def send(self, to: Sequence[Member], subject: str, text: str, answering: Message | None = None) -> str | None:
        recipients = [Member(self.id_of(member), member.name) for member in to]
        if answering and (conversation := self._held_by_exactly(answering.exchange, recipients)):
            return self.answer(conversation, text)
        return self.start(recipients, subject, text)

    def _held_by_exactly(self, exchange: str, people: Iterable[Member]) -> Document | None:
        """Read afresh, since anyone may have been invited after the message that we answer."""
        try:
            document, page = self._turn(exchange, 1)
        except Throttled:
            raise
        except Refused:
            return None
        inside = {member.id for member in self._others(self._participants[exchange])}
        return document if inside == {member.id for member in people} and not page.locked else None

    def _other_side(self, row: Envelope) -> tuple[Member, ...]:
        """A row that shows nobody but us has to be opened, once, or an order that we answered by hand would be lost."""
        if not self._others(row.people) and row.id not in self._participants:
            self._turn(row.id, 1)
        return self._others(distinct([*self._participants.get(row.id, ()), *row.people]))

    def _turn(self, exchange: str, number: int) -> tuple[Document, Page]:
        document, page = self.turn_to(partial(self.conversation_address, exchange), number, number)
        message = next(iter(page.posts), None)
        if not isinstance(message, Message) or message.exchange != exchange:
            raise Unreadable("conversational.wrong_page", number=number)
        self._participants[exchange] = message.recipients
        return document, page

    def _others(self, people: Iterable[Member]) -> tuple[Member, ...]:
        return tuple(person for person in people if person.id != self.me().id)
