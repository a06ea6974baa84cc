"""Declares every kind of draft, its traits, and the keys that tell drafts apart.

A kind's value names its template. Values and keys are stored in the journal, so neither may change.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NewType, Self

from adjudicator.record.facts import Cause
from adjudicator.record.findings import VIOLATIONS

# A key is a kind and what the draft is about, such as "verdict:2". It stays the same until the draft is published.
DraftKey = NewType("DraftKey", str)
ENTERED = "h"  # The key of an order that the host entered begins with this.


@dataclass(frozen=True, kw_only=True)
class Traits:
    private: bool = False  # It is always a private message.
    essential: bool = False  # The game cannot go on without it, so a rejection only sets it aside.
    closes_phase: bool = False  # It ends a phase, and its key holds the day's number.
    deaths: Cause | None = None  # It announces deaths of this cause, and a correction may name other players.
    correctable: bool = False  # A correction can take it back.
    reveals_roles: bool = False  # It is hidden at the desk even when it names no dead player.
    follows_inbox: bool = False  # The inbox is read again just before it is sent.
    story_ahead: bool = False  # The host can write its story before it is drafted.
    about_votes: bool = False  # It rests on all the day's votes. A public one goes to the thread for votes, if any.
    edits_first_post: bool = False  # It is no new post. Making the edit twice is harmless, so it needs no intent.


_CLOSING = Traits(essential=True, closes_phase=True, follows_inbox=True, story_ahead=True)


class DraftKind(StrEnum):
    INVITATION = "invitation"
    OPENING = "opening", Traits(essential=True, story_ahead=True)
    TAKE_UP = "take_up"  # It stands for the opening of a game that the host began by hand, and has no text.
    BLITZ = "blitz", _CLOSING
    VERDICT = "verdict", replace(_CLOSING, deaths="executed", correctable=True)
    MORNING = "morning", replace(_CLOSING, deaths="shot", correctable=True, reveals_roles=True)
    END = "end", Traits(reveals_roles=True, story_ahead=True)
    HEADER = "header", Traits(edits_first_post=True)
    COUNT = "count", Traits(about_votes=True)
    STOP = "stop", Traits(about_votes=True)

    WARNING = "warning", Traits(correctable=True)
    FORGIVENESS = "forgiveness", Traits(correctable=True)
    EXTENSION = "extension", Traits(correctable=True)
    DEADLINE = "deadline", Traits(correctable=True)
    COUNTER = "counter", Traits(correctable=True)
    REPLACEMENT = "replacement", Traits(correctable=True)
    REMOVAL = "removal", Traits(correctable=True)
    PAUSE = "pause"
    FINISH = "finish"
    CORRECTION = "correction"
    WORDS = "words"

    ROLE = "role", Traits(private=True, essential=True)
    ASK = "ask", Traits(private=True)
    ANSWER = "answer", Traits(private=True, follows_inbox=True)
    RESULT = "result", Traits(private=True)
    REFUSAL = "refusal", Traits(private=True)
    QUESTION = "question", Traits(private=True, follows_inbox=True)
    STRETCHER = "stretcher", Traits(private=True, essential=True, follows_inbox=True)
    REMINDER = "reminder", Traits(private=True, follows_inbox=True)

    traits: Traits

    def __new__(cls, value: str, traits: Traits | None = None) -> Self:
        kind = str.__new__(cls, value)
        kind._value_, kind.traits = value, traits or Traits()
        return kind

    def key(self, *about: object) -> DraftKey:
        """For example, `DraftKind.ROLE.key(1, 17)` is "role:1.17", and `DraftKind.END.key()` is "end"."""
        return DraftKey(f"{self}:{'.'.join(map(str, about))}" if about else self.value)


def kind_of(key: str) -> DraftKind:
    """Raises ValueError for a text that is no key. A warning for a violation is drafted under the violation's key."""
    prefix = key.partition(":")[0]
    return DraftKind.WARNING if prefix in VIOLATIONS else DraftKind(prefix)


def subject_of(key: str) -> str:
    """Returns what the draft is about: "2" for "verdict:2"."""
    return key.partition(":")[2]


def entered_order_key(entry: int) -> str:
    """An order is keyed by its message's id or, if the host entered it, by his entry in the journal."""
    return f"{ENTERED}{entry}"


def request_key(order_key: str) -> DraftKey:
    """Returns the key of the extension that a player's request calls for."""
    return DraftKind.EXTENSION.key(f"m{order_key}")


def role_key(deal: int | None, member_id: str | None) -> DraftKey:
    return DraftKind.ROLE.key(deal or 0, member_id)
