"""Private messages on engines that keep them like letters: in paged folders, and tied together only by a subject."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from scraper.model import Envelope, Inbox, Member, Message

MOST_PAGES = 10
ANSWER_MARKS = re.compile(r"^(?:(?:re|отв|ответ) ?: ?)+", re.IGNORECASE)
SUBJECT_KEPT = 60  # characters that survive any engine's limit, with «Re: » before them


class Listing:
    """A folder, newest first. It reads on only until it meets what it has listed before."""

    def __init__(self, read_page: Callable[[int, int], tuple[Inbox, bool]]) -> None:
        """`read_page` gets the page's number and how many rows precede it, and tells whether more pages follow."""
        self._read_page = read_page
        self._known: tuple[Envelope, ...] = ()

    def read(self) -> Inbox:
        places = {envelope.id: place for place, envelope in enumerate(self._known)}
        rows: list[Envelope] = []
        for number in range(1, MOST_PAGES + 1):
            page, more = self._read_page(number, len(rows))
            rows += page.envelopes
            if not more or not page.envelopes:
                break
            if rows[-1].id in places:
                rows += self._known[places[rows[-1].id] + 1 :]
                break
        self._known = tuple({envelope.id: envelope for envelope in rows}.values())  # a new arrival repeats a row
        return replace(page, envelopes=self._known)

    def read_afresh(self) -> Inbox:
        self._known = ()
        return self.read()


def exchange_of(subject: str, people: Iterable[Member]) -> str:
    ids = sorted({person.id or "" for person in people})
    return f"{','.join(ids)}:{ANSWER_MARKS.sub('', subject)[:SUBJECT_KEPT].strip()}"


def continues(answering: Message, to: Sequence[Member]) -> bool:
    """Whether all of `to` have seen that message, so that its subject tells them nothing."""
    return {member.id for member in to} <= {member.id for member in (answering.author, *answering.recipients)}


def answer_subject(answering: Message) -> str:
    return f"Re: {ANSWER_MARKS.sub('', answering.subject)}"
