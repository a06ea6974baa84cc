"""Proposes the posts that the host asks for, under the rules (W3, X1, P3) or beyond them, such as a pause."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any, assert_never

from adjudicator.phases import hours_after
from adjudicator.proposals import values
from adjudicator.proposals.corrections import correction
from adjudicator.proposals.proposal import Proposal
from adjudicator.proposals.stated_rules import ballot_values, stated_rules
from adjudicator.proposals.warnings import forgiveness, warning
from adjudicator.record import decisions, facts
from adjudicator.record.decisions import Announcement
from adjudicator.record.draft_kinds import DraftKey, DraftKind
from adjudicator.record.entries import Entry, Published, Record
from adjudicator.record.facts import DeadlineSet, Died, Fact, Won
from adjudicator.review import Review
from adjudicator.validation import validation_error

KINDS: dict[type[Any], DraftKind] = {
    decisions.Invite: DraftKind.INVITATION,
    decisions.Warn: DraftKind.WARNING,
    decisions.Forgive: DraftKind.FORGIVENESS,
    decisions.Extend: DraftKind.EXTENSION,
    decisions.MoveDeadline: DraftKind.DEADLINE,
    decisions.SwitchCounter: DraftKind.COUNTER,
    decisions.Pause: DraftKind.PAUSE,
    decisions.Replace: DraftKind.REPLACEMENT,
    decisions.Remove: DraftKind.REMOVAL,
    decisions.Finish: DraftKind.FINISH,
    decisions.Correct: DraftKind.CORRECTION,
    decisions.Say: DraftKind.WORDS,
}


def key_of(entry: Entry[Any]) -> DraftKey:
    return KINDS[type(entry.body)].key(entry.seq)


def requested(record: Record, key: str) -> Announcement | None:
    """Returns the host's request that the draft with this key announces, if it announces one."""
    return next((entry.body for kind in KINDS for entry in record.all(kind) if key_of(entry) == key), None)


def announcements(review: Review, now: datetime) -> Iterator[Proposal]:
    """Proposes each requested announcement that is not yet published, not replaced, and still allowed."""
    record = review.record
    twins: dict[object, list[Entry[Any]]] = {}
    for entry in sorted((entry for kind in KINDS for entry in record.all(kind)), key=lambda entry: entry.seq):
        twins.setdefault(_topic(entry.body), []).append(entry)
    for *earlier, entry in sorted(twins.values(), key=lambda entries: entries[-1].seq):
        if key_of(entry) in record.published or _is_outdated(record, entry):
            continue
        # If it may be on the forum already, as after a restore, the host must be able to say so however late it is.
        posted = (post.at for post in review.unknown_announcements if post.at > entry.at - timedelta(minutes=1))
        if validation_error(review, entry.body, min(posted, default=now)):
            continue
        replaced = (twin for twin in earlier if key_of(twin) in record.published or not _is_outdated(record, twin))
        yield replace(_announcement(review, entry, now), replaces=tuple(map(key_of, replaced)))


def _is_outdated(record: Record, entry: Entry[Announcement]) -> bool:
    since = (fact for later in record.all(Published, after=entry.seq) for fact in later.body.intent.facts)
    return any(_outdates(fact, entry.body) for fact in since)


def _topic(announcement: Announcement) -> object:
    """Of the requests on one topic only the latest is drafted, so that asking twice never announces twice."""
    match announcement:
        case decisions.Say() | decisions.Warn():
            return announcement  # Other words, or another reason, make another announcement.
        case decisions.Forgive(about) | decisions.Replace(about) | decisions.Remove(about) | decisions.Correct(about):
            return type(announcement), about
        case _:
            return type(announcement)


def _outdates(fact: Fact, announcement: Announcement) -> bool:
    """Says whether a later fact has made a waiting announcement pointless, so that it is dropped for good."""
    match fact:
        case facts.PhaseOpened():
            return isinstance(announcement, decisions.Extend | decisions.MoveDeadline)
        case facts.CounterSwitched():
            return isinstance(announcement, decisions.SwitchCounter)
        case facts.Paused():
            return isinstance(announcement, decisions.Pause)
        case facts.Warned():
            return announcement == decisions.Forgive(fact.player)
        case facts.Replaced() | Died():
            return isinstance(announcement, decisions.OnPlayer) and announcement.player == fact.player
        case _:
            return isinstance(fact, Won) and isinstance(announcement, decisions.Finish)


def _announcement(review: Review, entry: Entry[Announcement], now: datetime) -> Proposal:
    game, announcement, key = review.game, entry.body, key_of(entry)
    proposal = partial(Proposal, key=key, since=entry.at, entry=entry.seq)
    phase = {"phase": asdict(game.phase)}
    match announcement:
        case decisions.Invite():
            return proposal(values=ballot_values(game.rulebook) | {"rules": stated_rules(game, game.rulebook.roles)})
        case decisions.Warn():
            grounds = [review.findings[announcement.finding]] if announcement.finding in review.findings else []
            player = game.players[announcement.player]
            return replace(warning(review, player, key, entry.at, now, grounds, announcement.reason), entry=entry.seq)
        case decisions.Forgive():
            variables = forgiveness(game, game.players[announcement.player])
            return proposal(values=variables, facts=(facts.Forgiven(announcement.player),))
        case decisions.Extend():
            return replace(extension(review, key, entry.at, now, ()), entry=entry.seq)
        case decisions.MoveDeadline():
            return proposal(values=phase | {"deadline": announcement.to}, facts=(DeadlineSet(announcement.to),))
        case decisions.SwitchCounter():
            return proposal(values={"on": announcement.on}, facts=(facts.CounterSwitched(announcement.on),))
        case decisions.Pause(on=True):
            return proposal(values=phase | {"on": True}, facts=(facts.Paused(True),))
        case decisions.Pause():
            deadline = game.deadline_on_resuming(now)
            variables = phase | {"on": False, "deadline": deadline}
            return proposal(
                values=variables, facts=(facts.Paused(False), *([DeadlineSet(deadline)] if deadline else []))
            )
        case decisions.Replace():
            variables = {"name": game.players[announcement.player].name, "substitute": announcement.member.name}
            seated = facts.Replaced(announcement.player, announcement.member, announcement.owner)
            return proposal(values=variables, facts=(seated,))
        case decisions.Remove():
            established, variables = values.removal(review, Died(announcement.player, "removed"), now)
            return proposal(values=variables | {"reason": announcement.reason}, facts=established)
        case decisions.Finish():
            variables = {"winner": announcement.winner, "reason": announcement.reason}
            return proposal(values=variables, facts=(review.snapshot(now), Won(announcement.winner)))
        case decisions.Correct():
            established, variables = correction(review, announcement, now)
            return proposal(values=variables, facts=established)
        case decisions.Say():
            asked = review.findings.get(announcement.finding or "")
            return proposal(
                values={"text": announcement.text, "card": None, "in_chat": False},
                to=(announcement.to,) if announcement.to else (),
                answering=asked.source.id if asked and asked.source and asked.is_letter else None,
            )
        case _:
            assert_never(announcement)


def extension(review: Review, key: DraftKey, since: datetime, now: datetime, secrets: tuple[Fact, ...]) -> Proposal:
    """Proposes the host's extension (X1) or, with `secrets`, one that a player asked for (X2). Both read the same."""
    game = review.game
    deadline = hours_after(game.periods[-1].deadline, game.options.extension_hours)
    if deadline <= now:
        # The host slept through the whole extension, which must cost the players nothing (D3).
        deadline = hours_after(now, game.options.extension_hours)
    return Proposal(
        key=key,
        since=since,
        values={"phase": asdict(game.phase), "deadline": deadline},
        facts=(DeadlineSet(deadline, extension=True), *secrets),
        discreet=bool(secrets),
        extends=game.periods[-1].deadline,
    )
