"""Decides whom a closed vote executes, trying each of the game's rules for a tie in turn (V7–V11, C4, C5, K4, K5)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from adjudicator import chance
from adjudicator.day.tally import Tally
from adjudicator.game.state import Game
from adjudicator.record.entries import Record
from adjudicator.record.findings import Finding
from config.options import Tie


@dataclass(frozen=True)
class Result:
    executed: tuple[str, ...] = ()
    tied: tuple[str, ...] = ()
    rule: Tie | None = None  # A rule is given only if the vote was tied.
    question: Finding | None = None  # The verdict waits until the host has answered it.


def decide(game: Game, record: Record, tally: Tally, closed_at: datetime) -> Result:
    if tally.majority:
        return Result(tuple(player.id for player in game.alive if player.id == tally.majority.target))
    if not game.options.plurality and game.phase.kind == "day":
        return Result()
    tied = _at_the_top(game, tally)
    if len(tied) < 2:
        return Result(tied)
    results = (_try(rule, tied, game, record, tally, closed_at) for rule in rules_left(game))
    return next(filter(None, results), Result(tied=tied, rule="nobody"))


def rules_left(game: Game) -> Sequence[Tie]:
    """Returns the rules after the runoff that is running or, by day, all of them."""
    rules = game.options.ties
    for _ in (period for period in game.periods if period.phase == game.phase and period.phase.kind == "blitz"):
        if "runoff" in rules:
            rules = rules[rules.index("runoff") + 1 :]
    return rules


def tickets(game: Game, tied: Sequence[str]) -> dict[str, str]:
    """Returns the tickets of the draw by name, the loser's first (V10)."""
    return chance.tie_tickets([game.players[player].name for player in tied], game.setup.seed, game.phase.number)


def _at_the_top(game: Game, tally: Tally) -> tuple[str, ...]:
    if tally.against or tally.for_nobody or game.phase.kind != "blitz":
        return tuple(tally.leaders)
    # In a blitz with no votes all tie, but a lone candidate is spared.
    standing = tuple(candidate for candidate in game.periods[-1].candidates if not game.players[candidate].death)
    return standing if len(standing) > 1 else ()


def _try(
    rule: Tie, tied: tuple[str, ...], game: Game, record: Record, tally: Tally, closed_at: datetime
) -> Result | None:
    """Returns None if the rule does not settle this tie."""
    match rule:
        case "nobody" | "runoff":
            return Result((), tied, rule)
        case "all":
            return Result(tied, tied, rule)
        case "first":
            first = min(tied, key=lambda player: max(_held_since(tally, player))) if tally.against else None
            return Result((first,), tied, rule) if first else None
        case "lot":
            loser = next(iter(tickets(game, tied)))
            return Result(tuple(player for player in tied if game.players[player].name == loser), tied, rule)
        case "host":
            # The key names the tied, so that he is asked again if a ruling changes who they are.
            about = ".".join([str(game.periods[-1].entry), *sorted(tied)])
            question = Finding(kind="tie", about=about, at=closed_at, candidates=tied)
            settled = record.settlements.get(question.key)
            if settled is None:
                return Result((), tied, rule, question)
            return Result((settled.target,), tied, rule) if settled.target else None


def _held_since(tally: Tally, target: str) -> Iterator[int]:
    """Yields the place in the history from which each of his votes has stood without a break."""
    for standing in tally.against[target]:
        own = [(place, ballot) for place, ballot in enumerate(tally.history) if ballot.voter == standing.voter]
        left = max((place for place, ballot in own if ballot.target != target), default=-1)
        yield next(place for place, _ in own if place > left)
