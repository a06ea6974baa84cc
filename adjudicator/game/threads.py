"""The threads in which a game is played: what each is for, when it was in use, and where moderators have moved it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from adjudicator.phases import Phase
from adjudicator.record.decisions import Purpose, UseThread
from adjudicator.record.entries import Entry, Record, ThreadMoved

# A post of the mafia's thread is stored as a private message, with this prefix before its id.
HIDDEN_POST = "t"


class Opening(NamedTuple):
    phase: Phase
    at: datetime
    entry: int


class Address(NamedTuple):
    topic: str
    posts_from: datetime | None = None  # What was written in the topic before this is no part of the game.


@dataclass
class Thread:
    purpose: Purpose
    addresses: list[Address]  # A merge into another topic appends one.
    url: str
    entry: int = 0  # The host named the thread in this entry of the journal.
    since: datetime | None = None  # None means that it has been in use since the game began.
    until: datetime | None = None
    daily: bool = False  # It takes over, or took over, at the opening of a day.

    @property
    def topic(self) -> str:
        return self.addresses[-1].topic

    @property
    def was_moved(self) -> bool:
        return len(self.addresses) > 1

    @property
    def is_secret(self) -> bool:
        return self.purpose == "mafia"

    def holds(self, topic: str, at: datetime) -> bool:
        """Tells whether a post that was written at this time, and seen in this topic, belongs to the thread."""
        return any(own == topic and (start is None or at >= start) for own, start in self.addresses)

    def in_use_at(self, at: datetime) -> bool:
        return (self.since is None or self.since <= at) and (self.until is None or at < self.until)


@dataclass
class Threads:
    used: list[Thread] = field(default_factory=list)  # The game's first thread comes first.
    # An upcoming thread takes over when the next day opens.
    upcoming: dict[Purpose, Thread] = field(default_factory=dict)

    @property
    def all(self) -> list[Thread]:
        return [*self.used, *self.upcoming.values()]

    @property
    def talk(self) -> Thread:
        return self.current("talk") or self.used[0]

    @property
    def is_single(self) -> bool:
        return len(self.used) == 1

    def current(self, purpose: Purpose) -> Thread | None:
        return next((thread for thread in self.used if thread.purpose == purpose and thread.until is None), None)

    def at_address(self, topic: str) -> list[Thread]:
        """Returns the threads that are in this topic, or were before a merge."""
        return [thread for thread in self.all if any(address.topic == topic for address in thread.addresses)]

    def has(self, topic: str) -> bool:
        """Posts are recorded without a topic by format 1, and keep their topic if the host takes its address back."""
        return not topic or bool(self.at_address(topic))

    def takes_votes(self, topic: str, at: datetime) -> bool:
        """While the game has a thread for votes, a vote counts only there."""
        in_use = any(thread.purpose == "votes" and thread.in_use_at(at) for thread in self.used)
        return not in_use or self._serves("votes", topic, at)

    def is_for_votes_only(self, topic: str, at: datetime) -> bool:
        return self._serves("votes", topic, at) and not self._serves("talk", topic, at)

    def _serves(self, purpose: Purpose, topic: str, at: datetime) -> bool:
        return any(thread.purpose == purpose and thread.holds(topic, at) for thread in self.all)


def fold_threads(record: Record, openings: Sequence[Opening]) -> Threads:
    threads = Threads([Thread("talk", [Address(record.setup.topic)], record.setup.url)])
    events: list[Entry[UseThread | ThreadMoved | Opening]] = [*record.all(UseThread), *record.all(ThreadMoved)]
    events += [Entry(opening.entry, opening.at, opening) for opening in openings]
    phase_began = None
    for event in sorted(events, key=lambda event: event.seq):
        match event.body:
            case Opening(phase):
                phase_began = event.at
                while phase.kind == "day" and threads.upcoming:
                    purpose, thread = threads.upcoming.popitem()
                    _switch(threads, purpose, thread, event.at)
            case UseThread(purpose, topic, url, next_day):
                named = Thread(purpose, [Address(topic, phase_began)], url, event.seq, daily=next_day)
                if not next_day:
                    _switch(threads, purpose, named if topic else None, event.at, from_start=phase_began is None)
                elif topic:
                    threads.upcoming[purpose] = named
                else:
                    threads.upcoming.pop(purpose, None)
            case ThreadMoved() as moved:
                for thread in threads.all:
                    if thread.topic == moved.topic:
                        thread.addresses.append(Address(moved.to, moved.read_until or thread.addresses[-1].posts_from))
                        thread.url = moved.url
    return threads


def _switch(threads: Threads, purpose: Purpose, new: Thread | None, at: datetime, *, from_start: bool = False) -> None:
    if old := threads.current(purpose):
        # A thread that is given up before the game is taken up or opened was never in use.
        old.since, old.until = at if from_start else old.since, at
    if new:
        threads.used.append(replace(new, since=None if from_start else at))
