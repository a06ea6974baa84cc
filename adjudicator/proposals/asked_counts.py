"""Proposes a vote count for a player who asks for one: in the thread if he asked there, and otherwise to him alone.

A public count is never the answer to a private message, whose sender its timing would give away.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from adjudicator.game.player import Player
from adjudicator.proposals.counts import count_as_of
from adjudicator.proposals.proposal import Proposal
from adjudicator.proposals.values import PLAIN_SUBJECT
from adjudicator.record.decisions import AskCount, Reject
from adjudicator.record.draft_kinds import DraftKey, DraftKind, kind_of
from adjudicator.record.entries import Published, Record
from adjudicator.review import Review


@dataclass(frozen=True)
class _Request:
    key: DraftKey
    entry: int
    at: datetime
    reader: Player | None = None  # None for the thread
    message: str | None = None  # the one to reply to


def asked_counts(review: Review, now: datetime) -> Iterator[Proposal]:
    """One count answers all the requests that wait for it. One that comes too soon after the last waits its turn."""
    game = review.game
    if not review.closing or now >= review.closing or game.pause.on:
        return
    by_reader: dict[str | None, list[_Request]] = {}
    for request in _requests(review):
        by_reader.setdefault(request.reader.id if request.reader else None, []).append(request)
    for *earlier, request in by_reader.values():
        due = _due(review, request)
        if due and due <= now:
            yield _count(review, request, due, tuple(each.key for each in earlier))


def _requests(review: Review) -> Iterator[_Request]:
    posts, letters = review.count_requests
    for posted in posts:
        yield _Request(DraftKind.COUNT.key(f"p{posted.post.id}"), posted.entry.seq, posted.moment.at)
    for letter in letters:
        sender = letter.sender
        if not sender.death and sender.held_seat_at(letter.moment):
            key = DraftKind.COUNT.key(f"m{letter.key}")
            yield _Request(key, letter.entry.seq, letter.moment.at, sender, letter.message.id)


def _due(review: Review, request: _Request) -> datetime | None:
    """Returns when the count may be drafted, or None if another has answered the request or is about to."""
    record, period = review.record, review.game.periods[-1]
    audience = (request.reader.member.id,) if request.reader else ()
    sent = [
        entry
        for entry in record.all(Published, after=period.entry)
        if entry.body.intent.kind is DraftKind.COUNT and tuple(m.id for m in entry.body.intent.to) == audience
    ]
    if sent and sent[-1].seq > request.entry:
        return None
    if not request.reader and (_another_waits(record, request, period.entry) or _was_declined(record, request)):
        return None
    gap = timedelta(minutes=review.game.options.count_gap_minutes)
    return max(request.at, sent[-1].body.source.at + gap) if sent else request.at


def _another_waits(record: Record, request: _Request, opened: int) -> bool:
    """Tells whether the host's own count waits, or one has been sent and is not yet seen in the thread."""
    intents = (entry.body for key, entry in record.in_doubt.items() if key != request.key)
    if any(intent.kind is DraftKind.COUNT and not intent.to for intent in intents):
        return True
    asked = record.last(AskCount, after=opened)
    key = DraftKind.COUNT.key(asked.seq) if asked else None
    return key is not None and key not in record.published and not record.is_rejected(key)


def _was_declined(record: Record, request: _Request) -> bool:
    """Rejecting a count for the thread declines the requests that it would have answered."""
    rejected = (entry.body.key for entry in record.all(Reject, after=request.entry))
    private = DraftKind.COUNT.key("m")
    return any(kind_of(key) is DraftKind.COUNT and not key.startswith(private) for key in rejected)


def _count(review: Review, request: _Request, due: datetime, replaces: tuple[DraftKey, ...]) -> Proposal:
    """Counts the thread as it stood when the request fell due, so that later posts never make the draft stale."""
    counted = count_as_of(review, request.key, due, lambda entry: entry.seq <= request.entry or entry.at < due)
    return replace(
        counted,
        since=request.at,
        to=(request.reader.id,) if request.reader else (),
        values={**counted.values, **PLAIN_SUBJECT},
        answering=request.message,
        replaces=replaces,
    )
