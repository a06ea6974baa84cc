"""Proposes the closing post, which reveals every role and tells the course of the game (G6, O1)."""

from collections.abc import Iterator
from dataclasses import asdict

from adjudicator.game.player import Death, Player
from adjudicator.game.state import Game, Period
from adjudicator.proposals import values
from adjudicator.proposals.proposal import Proposal, Values
from adjudicator.proposals.vote_history import vote_history
from adjudicator.record.decisions import NightDead
from adjudicator.record.draft_kinds import DraftKind
from adjudicator.record.entries import Moment, Published
from adjudicator.review import Review
from config.safe_names import escaped


def end(review: Review) -> Iterator[Proposal]:
    game, setup = review.game, review.game.setup
    if not game.ended:
        return
    everyone = values.by_name(game.players.values())
    cast = sorted(
        everyone, key=lambda p: (game.rulebook.role_order.index(p.card.role), p.card.rank) if p.card else (0, 0)
    )
    proof = {"seed": setup.seed, "deal": game.deal, "players": sorted(escaped(s.member.name) for s in setup.seats)}
    # A corrected game may end twice.
    ended_by = review.record.published[game.ended_by or ""]
    earlier = sum(e.body.intent.kind is DraftKind.END and e.seq < ended_by.seq for e in review.record.all(Published))
    yield Proposal(
        key=DraftKind.END.key(earlier + 1) if earlier else DraftKind.END.key(),
        since=game.ended.at,
        values={
            "winner": game.winner,
            "cast": [
                {
                    "name": player.name,
                    "card": values.card(player.card),
                    "chose_side": game.chooses_side(player),
                    "owner": player.owner and player.owner.name,
                    "replaced": list(_predecessors(player)),
                    "death": player.death and {"cause": player.death.cause, "phase": _died_in(game, player.death)},
                }
                for player in cast
            ],
            "maniac_side": game.maniac_side,
            "chronicle": [chapter(review, period) for period in game.periods if period.phase.number],
            "chart": vote_history(review, game.ended.at) if game.options.closing_chart else [],
            "proof": proof | {"mix": values.mix(game, [player.card for player in cast])}
            if game.options.provable
            else None,
        },
    )


def _predecessors(player: Player) -> Iterator[str]:
    for (member, _), owner in zip(player.predecessors, player.former_owners, strict=True):
        if owner is None:
            yield member.name
        else:
            yield owner.name if member.id == player.member.id else f"{member.name} / {owner.name}"


def _died_in(game: Game, death: Death) -> Values | None:
    """Returns the phase of a death, or None if the player died before the game was taken up."""
    return asdict(death.phase) if death.moment > game.periods[0].opened else None


def _went_by_lot(game: Game, period: Period, piles: list[Values]) -> bool:
    """A verdict does not store how a tie was broken, so the lot is named only if nothing else could have broken it."""
    if period.correction or set(game.options.ties) & {"first", "host", "lot"} != {"lot"}:
        return False
    tied = [pile["name"] for pile in piles if len(pile["voters"]) == len(piles[0]["voters"])]
    # In a blitz with no votes, only the lot executes anyone, unless a rule executes them all.
    is_tie = len(tied) > 1 or not piles
    return is_tie and len(values.executed_in(game, period)) == 1


def chapter(review: Review, period: Period) -> Values:
    game, snapshot, end = review.game, period.snapshot, review.game.end_of(period)
    named_dead = (entry for entry in review.record.all(NightDead, after=period.entry) if not end or entry.moment < end)
    orders = sorted(
        snapshot.orders if snapshot else (), key=lambda order: list(game.rulebook.all_slots).index(order.power)
    )
    piles = values.piles(game, snapshot.ballots if snapshot else (), at=end)
    return {
        "phase": asdict(period.phase),
        "piles": piles,
        "by_lot": _went_by_lot(game, period, piles),
        "orders": [values.order(game, order, Moment(order.at, 0)) for order in orders],
        "overruled": any(named_dead),
        "dead_corrected": period.dead_corrected,
        "votes_corrected": bool(period.correction and period.correction.votes),
        "dead": values.deaths_in(game, period),
    }
