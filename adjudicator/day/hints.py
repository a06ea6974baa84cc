"""Finds what the host must judge himself (P9). A player gets at most one hint of each kind in a day."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from adjudicator.day.conduct import Conduct
from adjudicator.day.player_post import PlayerPost
from adjudicator.day.tally import Tally
from adjudicator.game.state import Game
from adjudicator.post_cache import per_post
from adjudicator.reading import hints
from adjudicator.record.findings import Finding, Kind
from config.rulebooks.schema import Rulebook
from scraper.model import Span

_EMPTY_POSTS_ALLOWED = 2

_gives_no_reason = per_post(hints.gives_no_reason)
_suspects_someone = per_post(hints.suspects_someone)


def find_hints(game: Game, conduct: Conduct, tally: Tally, closed_at: datetime | None) -> Iterator[Finding]:
    period = game.period
    if not game.options.pointers or not period or period.phase.kind != "day":
        return
    vote_posts = {ballot.source.id for ballot in tally.history if ballot.source and ballot.target}
    by_player = defaultdict(list)
    for author, posted in conduct.in_play:
        by_player[author.id].append(posted)
    for player in game.alive:
        posts = by_player[player.id]
        if not posts or player.id in period.silenced:
            continue
        votes = [posted for posted in posts if posted.post.id in vote_posts]
        yield from _hints_in_posts(game, posts, votes)
        owes_suspicion = closed_at and game.has_vote and not votes
        if owes_suspicion and not any(_suspects_someone(posted.post, game.names, player.id) for posted in posts):
            yield posts[-1].finding("no_suspicion", about=f"{period.phase.number}.{player.id}", at=closed_at)


def _hints_in_posts(game: Game, posts: list[PlayerPost], votes: list[PlayerPost]) -> Iterator[Finding]:
    terse = all(_gives_no_reason(posted.post, game.names) for posted in posts)
    book = game.rulebook
    remarkable = [(posted, kinds) for posted in posts if (kinds := _remarks(posted.post, book))]
    voting = {posted.post.id for posted in votes}
    empty = [posted for posted, kinds in remarkable if "flood" in kinds and posted.post.id not in voting]
    empty = [posted for posted in empty if not game.counter.on_at(posted.moment)]
    noticed: dict[Kind, list[PlayerPost]] = {
        "role_claim": [posted for posted, kinds in remarkable if "role_claim" in kinds],
        "complaint": [posted for posted, kinds in remarkable if "complaint" in kinds],
        "no_reason": votes if terse else [],
        "flood": empty[_EMPTY_POSTS_ALLOWED:],
    }
    return (cases[0].finding(kind) for kind, cases in noticed.items() if cases)


@per_post
def _remarks(spans: tuple[Span, ...], book: Rulebook) -> tuple[Kind, ...]:
    """Lists the hints that a post's text gives by itself. They are cached together, since a day has many posts."""
    found: dict[Kind, bool] = {
        "role_claim": hints.claims_role(spans, book) is not None,
        "complaint": hints.complains(spans),
        "flood": hints.is_flood(spans),
    }
    return tuple(kind for kind, holds in found.items() if holds)
