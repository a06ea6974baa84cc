"""Private conversations that are laid out as threads, as on Invision Community, IP.Board and XenForo.

One list holds them all, whoever began them, and everyone in a conversation reads all of it.
"""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar, cast

from scraper.document import Document
from scraper.errors import Refused, Throttled, Unreadable
from scraper.form_board import FormBoard
from scraper.lookups import distinct
from scraper.model import Envelope, Inbox, Member, Message, Page

RECENT = 50  # conversations; the list is read no further


class Conversations(FormBoard):
    folder_page: ClassVar[str]
    conversation_page: ClassVar[str]  # with `{exchange}`

    def set_up(self) -> None:
        super().set_up()
        self._listed: tuple[Envelope, ...] = ()
        self._participants: dict[str, tuple[Member, ...]] = {}  # of each conversation that has been opened

    def conversation_address(self, exchange: str, number: int) -> str:
        return (self.conversation_page + self.later_page * (number > 1)).format(exchange=exchange, number=number)

    @abstractmethod
    def start(self, to: Sequence[Member], subject: str, text: str) -> str | None:
        """Starts a conversation. Forms take names and not ids, so use the names that these members have now."""

    @abstractmethod
    def answer(self, conversation: Document, text: str) -> str | None: ...

    def inbox(self) -> Inbox:
        known = {(row.id, row.marker) for row in self._listed}
        folder = first = self.reader(self.fetch_as_member(self.folder_page)).read_folder()
        rows = list(folder.envelopes)
        while folder.next_page and folder.envelopes and len(rows) < RECENT:
            if (rows[-1].id, rows[-1].marker) in known:
                rows += self._listed
                break
            folder = self.reader(self.fetch_as_member(folder.next_page)).read_folder()
            rows += folder.envelopes
        newest: dict[str, Envelope] = {}
        for row in rows:
            newest.setdefault(row.id, row)
        inbox = first.as_inbox(replace(row, people=self._correspondents(row)) for row in newest.values())
        self._listed = tuple(newest.values())
        return inbox

    def outbox(self) -> tuple[Envelope, ...]:
        return self.inbox().envelopes

    def open(self, envelope: Envelope) -> tuple[Message, ...]:
        _, page = self._read_conversation(envelope.id, 1)
        posts = list(page.posts)
        while page.number < page.last:
            _, page = self._read_conversation(envelope.id, page.number + 1)
            posts += page.posts
        return cast("tuple[Message, ...]", tuple({post.id: post for post in posts}.values()))

    def send(self, to: Sequence[Member], subject: str, text: str, answering: Message | None = None) -> str | None:
        recipients = [Member(self.id_of(member), member.name) for member in to]
        if answering and (conversation := self._conversation_with(answering.exchange, recipients)):
            return self.answer(conversation, text)
        return self.start(recipients, subject, text)

    def _conversation_with(self, exchange: str, people: Iterable[Member]) -> Document | None:
        """Returns the conversation if exactly these people are in it. It is reread, as someone may have joined."""
        try:
            document, page = self._read_conversation(exchange, 1)
        except Throttled:
            raise
        except Refused:
            return None
        inside = {member.id for member in self._others(self._participants[exchange])}
        return document if inside == {member.id for member in people} and not page.locked else None

    def _correspondents(self, row: Envelope) -> tuple[Member, ...]:
        """Returns the other participants. A row that shows only us is opened once, or its order would be missed."""
        if not self._others(row.people) and row.id not in self._participants:
            self._read_conversation(row.id, 1)
        return self._others(distinct([*self._participants.get(row.id, ()), *row.people]))

    def _read_conversation(self, exchange: str, number: int) -> tuple[Document, Page]:
        document, page = self.fetch_page(partial(self.conversation_address, exchange), number, number)
        message = next(iter(page.posts), None)
        if not isinstance(message, Message) or message.exchange != exchange:
            raise Unreadable("engines.wrong_page", number=number)
        self._participants[exchange] = message.recipients
        return document, page

    def _others(self, people: Iterable[Member]) -> tuple[Member, ...]:
        return tuple(person for person in people if person.id != self.me().id)
