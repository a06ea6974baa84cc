"""Private messages on engines that keep them like letters: in paged folders, and tied together only by a subject."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from scraper.model import Envelope, Inbox, Member, Message

MOST_PAGES = 10
ANSWER_MARKS = re.compile(r"^(?:(?:re|отв|ответ) ?: ?)+", re.IGNORECASE)
SUBJECT_KEPT = 60  # characters that survive any engine's limit, with «Re: » before them


class Listing:
    """A folder, newest first. It reads on only until a page holds nothing new."""

    def __init__(self, read_page: Callable[[int, int], tuple[Inbox, bool]]) -> None:
        """`read_page` gets the page's number and how many rows precede it, and tells whether more pages follow."""
        self._read_page = read_page
        self._known: dict[int, Envelope] = {}

    def read(self) -> Inbox:
        rows: dict[int, Envelope] = {}
        for number in range(1, MOST_PAGES + 1):
            page, more = self._read_page(number, len(rows))
            listed = {int(envelope.id): envelope for envelope in page.envelopes}
            rows |= listed
            if not more or not listed:
                break
            if listed.keys() <= self._known.keys():
                rows |= {key: envelope for key, envelope in self._known.items() if key < min(listed)}
                break
        self._known = rows
        # A board may list the messages of one second in any order.
        return replace(page, envelopes=tuple(rows[key] for key in sorted(rows, reverse=True)))

    def read_afresh(self) -> Inbox:
        self._known = {}
        return self.read()


def exchange_of(subject: str, people: Iterable[Member]) -> str:
    ids = sorted({person.id or "" for person in people})
    return f"{','.join(ids)}:{ANSWER_MARKS.sub('', subject)[:SUBJECT_KEPT].strip()}"


def continues(answering: Message, to: Sequence[Member]) -> bool:
    """Whether all of `to` have seen that message, so that its subject tells them nothing."""
    return {member.id for member in to} <= {member.id for member in (answering.author, *answering.recipients)}


def answer_subject(answering: Message) -> str:
    return f"Re: {ANSWER_MARKS.sub('', answering.subject)}"
