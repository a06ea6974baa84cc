"""The posts that the host calls for himself (W3, X1, P3), and those of what real games need beyond the rulebook."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import datetime
from functools import partial
from typing import Any, assert_never

from adjudicator import decisions, facts
from adjudicator.decisions import AskCount, Decree
from adjudicator.facts import Corrected, DeadlineSet, Died, Fact, Won
from adjudicator.fold import CLOSINGS, fold
from adjudicator.game import Game
from adjudicator.objections import objection
from adjudicator.phases import hours_after
from adjudicator.proposals import values
from adjudicator.proposals.proposal import Proposal, Values
from adjudicator.proposals.warnings import warning
from adjudicator.record import Entry, Published, Record
from adjudicator.review import Review
from scraper.changes import PostChange, PostSeen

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
        if key_of(entry) not in record.published:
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
            return warning(review, player, key, entry.at, now, grounds, decree.reason, entry.seq)
        case decisions.Forgive():
            player = game.players[decree.player]
            after = replace(player, warnings=player.warnings[:-1])
            lost = [game.has_lost_vote(state, game.phase.number) for state in (player, after)]
            restored = game.phase.has_vote and lost == [True, False]
            told = {"name": player.name, "count": len(after.warnings), "vote_restored": restored}
            return proposal(values=told, facts=(facts.Forgiven(player.id),))
        case decisions.Extend():
            return replace(extension(review, key, entry.at, now, ()), entry=entry.seq)
        case decisions.MoveDeadline():
            return proposal(values=phase | {"deadline": decree.to}, facts=(DeadlineSet(decree.to),))
        case decisions.SwitchCounter():
            return proposal(values={"on": decree.on}, facts=(facts.CounterSwitched(decree.on),))
        case decisions.Pause(on=True):
            return proposal(values=phase | {"on": True}, facts=(facts.Paused(True),))
        case decisions.Pause():
            deadline = _after_pause(game, now)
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
            established, told = _correction(review, decree, now)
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


def _after_pause(game: Game, now: datetime) -> datetime | None:
    """The phase gets back the time that it had left, if it had any."""
    paused_at, deadline = game.pause.changes[-1][0].at, game.periods[-1].deadline
    return hours_after(now + (deadline - paused_at), 0) if deadline > paused_at else None


def _deadline(game: Game) -> datetime | None:
    return game.period.deadline if game.period else None


def _correction(review: Review, decree: decisions.Correct, now: datetime) -> tuple[tuple[Fact, ...], Values]:
    before, corrected = review.game, Corrected(decree.key, decree.dead)
    after = fold(review.record, corrected)
    wrong = review.record.published[decree.key].body
    # A closing post that wrongly ended the game opened nothing, so the correction does.
    stuck = before.winner and wrong.intent.kind in CLOSINGS
    established, told = values.outcome(after, [], now, after.phase.following(after.options) if stuck else None)
    if told["winner"] and before.period:
        established = (review.minutes(now), *established)
    if before.winner and not told["winner"]:
        resumed = None if stuck else _after_pause(after, now)
        established = (facts.Paused(False), *established, *([DeadlineSet(resumed)] if resumed else []))
        told = {"deadline": resumed} | told
    elif wrong.intent.kind in ("extension", "deadline") and _deadline(after) != _deadline(before):
        told["deadline"] = _deadline(after)
    pairs = [(before.players[player.id], player) for player in values.by_name(after.players.values())]
    return (corrected, *established), {"deadline": None} | told | {
        "post": asdict(wrong.source),
        "reason": decree.reason,
        "phase": asdict(after.phase),
        "blitz_off": wrong.intent.kind == "blitz",
        "resumed": bool(before.winner and not told["winner"]),
        "revived": [p.name for was, p in pairs if was.death and not p.death],
        "dead": [values.departed(after, p, p.death.cause) for was, p in pairs if p.death and not was.death],
        "recounted": [
            {"name": p.name, "count": len(p.warnings)} for was, p in pairs if len(p.warnings) != len(was.warnings)
        ],
    }


def count(review: Review) -> Iterator[Proposal]:
    """The latest count that was asked for, of the thread as it was then: later posts never make it stale."""
    period = review.game.period
    asked = period and review.record.last(AskCount, after=period.entry)
    if not period or not asked or period.phase.kind == "night" or f"count:{asked.seq}" in review.record.published:
        return
    kept = [entry for entry in review.record.entries if entry.seq < asked.seq or not isinstance(entry.body, PostChange)]
    then = Review(Record(kept))
    last = max(then.record.all(PostSeen), key=lambda seen: (seen.body.post.stamp.at, seen.seq), default=None)
    yield Proposal(
        key=f"count:{asked.seq}",
        kind="count",
        since=asked.body.slot or asked.at,
        values=count_values(then) | {"at": asked.at, "last_post": last.body.post.number if last else None},
        entry=asked.seq,
    )


def count_values(review: Review) -> Values:
    return values.votes(review) | {"posts": values.posts_used(review), "deadline": _deadline(review.game)}
