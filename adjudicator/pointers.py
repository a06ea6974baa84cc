"""Matters of judgement (P9): at most one notice of a kind for a player in a day."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache

from adjudicator.conduct import Conduct
from adjudicator.findings import Finding, Kind
from adjudicator.game import Game
from adjudicator.reading import pointers
from adjudicator.tally import Tally
from adjudicator.turn import Turn

_EMPTY_POSTS_ALLOWED = 2

# Every review reads the whole day again.
_remembered = lru_cache(maxsize=1024)
_claims_role = _remembered(pointers.claims_role)
_complains = _remembered(pointers.complains)
_gives_no_reason = _remembered(pointers.gives_no_reason)
_suspects_someone = _remembered(pointers.suspects_someone)


def point_out(game: Game, conduct: Conduct, tally: Tally, closed_at: datetime | None) -> Iterator[Finding]:
    period = game.period
    if not game.options.pointers or not period or period.phase.kind != "day":
        return
    vote_posts = {ballot.source.id for ballot in tally.history if ballot.source and ballot.target}
    for player in game.alive:
        turns = [turn for author, turn in conduct.in_play if author is player]
        if not turns or player.id in period.silenced:
            continue
        votes = [turn for turn in turns if turn.post.id in vote_posts]
        yield from _in_his_posts(game, turns, votes)
        owes_suspicion = closed_at and period.phase.has_vote and not votes
        if owes_suspicion and not any(_suspects_someone(turn.post.spans, game.names, player.id) for turn in turns):
            yield turns[-1].finding("no_suspicion", about=f"{period.phase.number}.{player.id}", at=closed_at)


def _in_his_posts(game: Game, turns: list[Turn], votes: list[Turn]) -> Iterator[Finding]:
    terse = all(_gives_no_reason(turn.post.spans, game.names) for turn in turns)
    empty = [turn for turn in turns if not game.counter.on_at(turn.moment) and pointers.is_flood(turn.post.spans)]
    noticed: dict[Kind, list[Turn]] = {
        "role_claim": [turn for turn in turns if _claims_role(turn.post.spans)],
        "complaint": [turn for turn in turns if _complains(turn.post.spans)],
        "no_reason": votes if terse else [],
        "flood": empty[_EMPTY_POSTS_ALLOWED:],
    }
    return (cases[0].finding(kind) for kind, cases in noticed.items() if cases)
