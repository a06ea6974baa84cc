"""The posts that the host calls for himself (W3, X1, P3), and those of what real games need beyond the rulebook."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import datetime
from functools import partial
from typing import Any, assert_never

from adjudicator import decisions, facts
from adjudicator.decisions import Decree
from adjudicator.facts import DeadlineSet, Died, Fact, Won
from adjudicator.objections import objection
from adjudicator.phases import hours_after
from adjudicator.proposals import values
from adjudicator.proposals.corrections import correction
from adjudicator.proposals.proposal import Proposal
from adjudicator.proposals.warnings import forgiveness, warning
from adjudicator.record import Entry, Published
from adjudicator.review import Review

KINDS: dict[type[Any], str] = {
    decisions.Invite: "invitation",
    decisions.Warn: "warning",
    decisions.Forgive: "forgiveness",
    decisions.Extend: "extension",
    decisions.MoveDeadline: "deadline",
    decisions.SwitchCounter: "counter",
    decisions.Pause: "pause",
    decisions.Replace: "replacement",
    decisions.Remove: "removal",
    decisions.Finish: "finish",
    decisions.Correct: "correction",
    decisions.Say: "words",
}


def key_of(entry: Entry[Decree]) -> str:
    return f"{KINDS[type(entry.body)]}:{entry.seq}"


def decrees(review: Review, now: datetime) -> Iterator[Proposal]:
    """Those not yet published that the rules still allow."""
    record = review.record
    decreed = [entry for kind in KINDS for entry in record.all(kind)]
    for entry in sorted(decreed, key=lambda entry: entry.seq):
        if key_of(entry) in record.published:
            continue
        since = (fact for later in record.all(Published, after=entry.seq) for fact in later.body.intent.facts)
        if not any(_overtakes(fact, entry.body) for fact in since) and not objection(review, entry.body, now):
            yield _decree(review, entry, now)


def _overtakes(fact: Fact, decree: Decree) -> bool:
    """Whether a decree that still waits has lost its meaning, and must not come back to life later."""
    match fact:
        case facts.PhaseOpened():
            return isinstance(decree, decisions.Extend | decisions.MoveDeadline)
        case facts.CounterSwitched():
            return isinstance(decree, decisions.SwitchCounter)
        case facts.Paused():
            return isinstance(decree, decisions.Pause)
        case facts.Warned():
            return decree == decisions.Forgive(fact.player)
        case facts.Replaced() | Died():
            return isinstance(decree, decisions.OnPlayer) and decree.player == fact.player
        case _:
            return isinstance(fact, Won) and isinstance(decree, decisions.Finish)


def _decree(review: Review, entry: Entry[Decree], now: datetime) -> Proposal:
    game, decree, key = review.game, entry.body, key_of(entry)
    proposal = partial(Proposal, key=key, kind=KINDS[type(decree)], since=entry.at, entry=entry.seq)
    phase = {"phase": asdict(game.phase)}
    match decree:
        case decisions.Invite():
            return proposal()
        case decisions.Warn():
            grounds = [review.findings[decree.finding]] if decree.finding in review.findings else []
            player = game.players[decree.player]
            return replace(warning(review, player, key, entry.at, now, grounds, decree.reason), entry=entry.seq)
        case decisions.Forgive():
            told = forgiveness(game, game.players[decree.player])
            return proposal(values=told, facts=(facts.Forgiven(decree.player),))
        case decisions.Extend():
            return replace(extension(review, key, entry.at, now, ()), entry=entry.seq)
        case decisions.MoveDeadline():
            return proposal(values=phase | {"deadline": decree.to}, facts=(DeadlineSet(decree.to),))
        case decisions.SwitchCounter():
            return proposal(values={"on": decree.on}, facts=(facts.CounterSwitched(decree.on),))
        case decisions.Pause(on=True):
            return proposal(values=phase | {"on": True}, facts=(facts.Paused(True),))
        case decisions.Pause():
            deadline = game.deadline_on_resuming(now)
            told = phase | {"on": False, "deadline": deadline}
            return proposal(values=told, facts=(facts.Paused(False), *([DeadlineSet(deadline)] if deadline else [])))
        case decisions.Replace():
            told = {"name": game.players[decree.player].name, "substitute": decree.member.name}
            return proposal(values=told, facts=(facts.Replaced(decree.player, decree.member),))
        case decisions.Remove():
            established, told = values.removal(review, Died(decree.player, "removed"), now)
            return proposal(values=told | {"reason": decree.reason}, facts=established)
        case decisions.Finish():
            told = {"winner": decree.winner, "reason": decree.reason}
            return proposal(values=told, facts=(review.minutes(now), Won(decree.winner)))
        case decisions.Correct():
            established, told = correction(review, decree, now)
            return proposal(values=told, facts=established)
        case decisions.Say():
            asked = review.findings.get(decree.finding or "")
            return proposal(
                values={"text": decree.text, "card": None, "in_chat": False},
                to=(decree.to,) if decree.to else (),
                answering=asked.source.id if asked and asked.source and asked.is_secret else None,
            )
        case _:
            assert_never(decree)


def extension(review: Review, key: str, since: datetime, now: datetime, secrets: tuple[Fact, ...]) -> Proposal:
    """The host's own (X1) or, with `secrets`, one that a player asked for (X2). Both read the same."""
    game = review.game
    deadline = hours_after(game.periods[-1].deadline, game.options.extension_hours)
    if deadline <= now:
        # The host slept through the whole extension, which must cost the players nothing (D3).
        deadline = hours_after(now, game.options.extension_hours)
    return Proposal(
        key=key,
        kind="extension",
        since=since,
        values={"phase": asdict(game.phase), "deadline": deadline},
        facts=(DeadlineSet(deadline, extension=True), *secrets),
        discreet=bool(secrets),
    )
