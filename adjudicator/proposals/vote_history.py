"""Traces how the votes moved through each day and blitz, for the chart. It uses only what is public."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import datetime

from adjudicator.game.state import Period
from adjudicator.proposals import values
from adjudicator.proposals.proposal import Values
from adjudicator.record.entries import Published
from adjudicator.record.facts import Ballot, Warned
from adjudicator.review import Review


def vote_history(review: Review, now: datetime) -> list[Values]:
    """Returns each phase in which a vote was cast, with the count after every change."""
    days = []
    for period in review.game.periods:
        history: Sequence[Ballot]
        standing: Iterable[Ballot]
        if period is review.game.period:
            history, standing, end = review.tally.history, review.tally.ballots.values(), now
        elif period.snapshot:
            history, standing, end = period.snapshot.history, period.snapshot.ballots, period.snapshot.taken_at
        else:
            continue
        if any(ballot.choice for ballot in history):
            # The host may enter a vote after the deadline.
            end = max(min(end, period.deadline), history[-1].at)
            steps = [*_steps(review, period, history, end), (end, Counter(ballot.choice for ballot in standing))]
            name = values.choice_names(review.game, review.game.end_of(period))
            counts = [{"at": at, "votes": {name[t]: n for t, n in votes.items() if t}} for at, votes in steps]
            variables = {"phase": asdict(period.phase), "opened": period.opened.at, "steps": counts}
            # The lines alone would mislead wherever a draw or a correction decided who was executed.
            outcome = {"executed": values.executed_in(review.game, period), "corrected": period.dead_corrected}
            days.append(variables | outcome)
    return days


def _steps(
    review: Review, period: Period, history: Sequence[Ballot], end: datetime
) -> Iterable[tuple[datetime, Counter[str | None]]]:
    """A vote lapses when its voter or its target leaves (V11), or its voter loses the vote (W1)."""
    game = review.game
    left = {p.id: p.death.moment.at for p in game.players.values() if p.death and p.death.cause != "executed"}
    barred = {
        fact.player: entry.body.source.at
        for entry in review.record.all(Published)
        for fact in entry.body.intent.facts
        if isinstance(fact, Warned)
        and fact.day == period.phase.number
        and game.has_lost_vote(game.players[fact.player], fact.day)
    }
    lapses = (at for at in (*left.values(), *barred.values()) if period.opened.at < at < end)
    for at in sorted({*lapses, *(ballot.at for ballot in history)}):
        gone = {player for player, since in left.items() if since <= at}
        voiceless = gone | {player for player, since in barred.items() if since <= at}
        last = {ballot.voter: ballot.choice for ballot in history if ballot.at <= at}
        yield at, Counter(target for voter, target in last.items() if voter not in voiceless and target not in gone)
