"""Builds the variables that several templates share."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime

from adjudicator.day.running_count import votes_for_majority
from adjudicator.day.tally import may_vote
from adjudicator.game.player import Player
from adjudicator.game.state import Game, Period
from adjudicator.night import slots
from adjudicator.phases import Phase
from adjudicator.proposals.proposal import Values
from adjudicator.record.entries import Moment
from adjudicator.record.facts import NO_EXECUTION, Ballot, Died, Fact, Learned, Order, PhaseOpened, Won
from adjudicator.record.findings import Finding
from adjudicator.review import Review
from adjudicator.roles import Card, Side
from config.grammar import alphabetical
from config.phrases import Translator

# These variables give a private message a subject line that names no role.
PLAIN_SUBJECT: Values = {"card": None, "family": None, "in_chat": False}


def by_name(players: Iterable[Player]) -> list[Player]:
    """Sorts by name so that the order reveals nothing: a roster may have been typed with the Don first."""
    return sorted(players, key=lambda player: alphabetical(player.name))


def names(players: Iterable[Player]) -> list[str]:
    return [player.name for player in by_name(players)]


def card(held: Card | None) -> Values | None:
    return asdict(held) if held else None


def subject(game: Game, player: Player) -> Values:
    """Returns the variables of the subject line of a private message, which names the role that he was told."""
    told = player.card.as_told(game.rulebook) if player.card else None
    return PLAIN_SUBJECT | {"card": card(told), "family": game.family_of(player)}


def mix(game: Game, cards: Iterable[Card | None]) -> list[Values]:
    dealt = Counter(card.role for card in cards if card)
    return [{"role": role, "count": dealt[role]} for role in game.rulebook.role_order if dealt[role]]


def departed(game: Game, player: Player, cause: str) -> Values:
    revealed = game.options.revealed
    variables = {"name": player.name, "cause": cause, "card": card(player.card) if revealed == "role" else None}
    if revealed == "side" and player.role:
        return variables | {"side": game.rulebook.roles[player.role].side}
    return variables


def deaths_in(game: Game, period: Period) -> list[Values]:
    """Lists who left during the phase or at its close, but not those who were gone when the game was taken up."""
    return [
        {"name": player.name, "cause": player.death.cause}
        for player in by_name(game.players.values())
        if player.death and player.death.period == period.entry and player.death.moment != period.opened
    ]


def executed_in(game: Game, period: Period) -> list[str]:
    return [death["name"] for death in deaths_in(game, period) if death["cause"] == "executed"]


def choice_names(game: Game, at: Moment | None = None) -> dict[str, str]:
    """Names everything that a vote can be for: the players as of `at`, and no execution."""
    return game.names_at(at) | {NO_EXECUTION: Translator(game.options.language)("game.no_execution")}


def order(game: Game, given: Order, at: Moment | None = None) -> Values:
    """Describes an order, which must stay secret until the game is over. Players are named as of `at`."""
    book, name, actor = game.rulebook, game.names_at(at), game.players[given.actor]
    # The slot's name is enough where the book allows only one player to hold it at a time.
    is_unique = book.roles[actor.role or book.plain_role].most == 1 or slots.is_shared(game, actor, given.power)
    return {
        "power": given.power,
        "by": None if given.power in book.slots and is_unique else {"name": name[actor.id], "card": card(actor.card)},
        "act": given.act,
        "target": given.target and name[given.target],
        **result(game.learned.get(given.key), name),
        **({"answer": given.answer} if given.answer else {}),
    }


def result(learned: Learned | None, name: Mapping[str, str]) -> Values:
    """Describes what an order earns at dawn."""
    answer = learned.answer if learned else None
    return {
        "answer": answer if isinstance(answer, str) else None,
        "visits": sorted((name[seat] for seat in answer), key=alphabetical) if isinstance(answer, tuple) else None,
        "no_result": learned is not None and answer is None,
    }


def piles(
    game: Game, ballots: Iterable[Ballot], history: Sequence[Ballot] = (), at: Moment | None = None
) -> list[Values]:
    """Groups the votes by target. For a past day, `at` keeps a later substitute from being named in it."""
    name = choice_names(game, at)
    against: dict[str, list[Values]] = {}
    for ballot in ballots:
        if ballot.choice:
            earlier = [b.target for b in history if b.voter == ballot.voter and b.target and b.target != ballot.target]
            against.setdefault(ballot.choice, []).append(
                {
                    "name": name[ballot.voter],
                    "url": ballot.source.url if ballot.source else "",
                    "earlier": name[earlier[-1]] if earlier else None,
                    "remark": ballot.remark,
                }
            )
    ranking = sorted(against.items(), key=lambda pile: -len(pile[1]))
    return [{"name": name[target], "voters": voters} for target, voters in ranking]


def votes(review: Review) -> Values:
    game, tally = review.game, review.tally
    voters = may_vote(game) if game.has_vote else []
    return {
        "phase": asdict(game.phase),
        "voting": game.has_vote,
        "needed": votes_for_majority(len(game.alive)) if game.options.majority and game.phase.kind == "day" else None,
        "majority": majority(review),
        "piles": piles(game, tally.ballots.values(), tally.history),
        "abstained": [game.players[voter].name for voter, ballot in tally.ballots.items() if not ballot.choice],
        "waiting": names(player for player in voters if player.id not in tally.ballots),
        "barred": names(player for player in game.alive if game.has_vote and player not in voters),
        "uncounted": [
            {"name": found.name, "why": found.why or found.kind, "text": _typed(found), "post": asdict(found.source)}
            for found in tally.uncounted
            if found.source
        ],
    }


def votes_by_name(review: Review) -> dict[str, str | None]:
    """Gives each voter's choice for a program to read: a name, "nobody", or None for an abstention."""
    name = review.game.names_at(None) | {NO_EXECUTION: "nobody"}
    return {name[voter]: ballot.choice and name[ballot.choice] for voter, ballot in review.tally.ballots.items()}


def majority(review: Review) -> Values | None:
    """Describes the majority that has ended the day. Its name is None if it is for no execution."""
    found = review.majority
    if found is None:
        return None
    return {
        "name": found.target and review.game.players[found.target].name,
        "post": found.source and asdict(found.source),
    }


def _typed(uncounted: Finding) -> str:
    """Returns the words of an unclear vote. That of a late or refused one is the whole post, which is too long."""
    return "" if uncounted.kind in ("late_post", "refused_vote") else uncounted.text


def posts_used(review: Review) -> list[Values]:
    game = review.game
    if game.phase.kind != "day" or not game.counter.on:
        return []
    ranking = sorted(game.alive, key=lambda player: (-review.posts.get(player.id, 0), alphabetical(player.name)))
    return [{"name": player.name, "posts": review.posts.get(player.id, 0)} for player in ranking]


def standing(game: Game, leaving: Iterable[str] = ()) -> Values:
    gone = set(leaving)
    alive = by_name(player for player in game.alive if player.id not in gone)
    return {
        "alive": names(alive),
        "warnings": [{"name": player.name, "count": len(player.warnings)} for player in alive if player.warnings],
        "counter": game.counter.on,
    }


def opening(game: Game, opened: PhaseOpened, leaving: Iterable[str] = ()) -> Values:
    gone = set(leaving)
    barred = (p for p in game.alive if p.id not in gone and game.has_lost_vote(p, opened.phase.number))
    votes = game.threads.upcoming.get("votes") or game.threads.current("votes")
    return standing(game, gone) | {
        "next": asdict(opened.phase),
        "deadline": opened.deadline,
        "silenced": names(game.players[player] for player in opened.silenced),
        "without_vote": names(barred) if opened.phase.has_vote_under(game.options) else [],
        "votes_thread": {"url": votes.url}
        if votes and votes.topic and opened.phase.has_vote_under(game.options)
        else None,
    }


def outcome(
    game: Game,
    deaths: Sequence[Died],
    now: datetime,
    following: Phase | None,
    silenced: Sequence[str] = (),
    side: Side | None = None,
) -> tuple[tuple[Fact, ...], Values]:
    """Returns the facts and variables for these deaths and what follows: a win (G5), the next phase, or neither."""
    leaving = {death.player for death in deaths}
    winner = game.winner_without(leaving, side)
    dead = [departed(game, game.players[death.player], death.cause) for death in deaths]
    values = {"dead": dead, "winner": winner, "next": None}
    if winner:
        return (*deaths, Won(winner)), values
    if following is None:
        return tuple(deaths), values
    opened = PhaseOpened(following, following.deadline(now, game.options), silenced=tuple(silenced))
    return (*deaths, opened), values | opening(game, opened, leaving)


def removal(review: Review, death: Died, now: datetime) -> tuple[tuple[Fact, ...], Values]:
    """Removes a player in the middle of a phase. If that ends the game, a snapshot of the phase is recorded."""
    established, values = outcome(review.game, [death], now, None, side=review.book.side if review.book else None)
    return ((review.snapshot(now), *established) if values["winner"] else established), values
