"""Who may post, when and how much (G3, P1–P3, P7, P8), and the pointers of P9."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

from adjudicator.findings import Finding, Kind
from adjudicator.game import Game, Player
from adjudicator.posts import Turn
from adjudicator.reading import pointers
from adjudicator.reading.floor import asks_for_floor

# Every review reads the whole day again.
_remembered = lru_cache(maxsize=1024)
_claims_role, _complains = _remembered(pointers.claims_role), _remembered(pointers.complains)
_gives_no_reason, _suspects = _remembered(pointers.gives_no_reason), _remembered(pointers.suspects_someone)


@dataclass
class Conduct:
    in_play: list[tuple[Player, Turn]] = field(default_factory=list)  # the posts that the running day or blitz counts
    late: list[tuple[Player, Turn]] = field(default_factory=list)
    posts: Counter[str] = field(default_factory=Counter)  # those of them that count toward the limit
    took_floor: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def judge_conduct(game: Game, turns: list[Turn], closing: datetime | None) -> Conduct:
    conduct = Conduct()
    counted: dict[str | None, list[Turn]] = defaultdict(list)  # by member, since a substitute starts afresh
    for turn in turns:
        conduct.findings += turn.findings
        if turn.period is None or (turn.period is not game.period and game.has_minuted(turn.entry)):
            continue
        if turn.entry.body.oversized:
            conduct.findings.append(turn.finding("oversized_post"))
        if out_of_turn := _out_of_turn(game, turn, closing):
            conduct.findings.append(out_of_turn)
            if turn.player and turn.is_holders and turn.period is game.period and out_of_turn.kind == "late_post":
                conduct.late.append((turn.player, turn))
        elif turn.player and turn.period is game.period:
            conduct.in_play += [(turn.player, turn)] if turn.is_holders else []
            if turn.period.phase.kind == "day" and _counts(game, turn):
                counted[turn.post.author.id].append(turn)
                _count(game, turn.player, counted[turn.post.author.id], conduct)
    return conduct


def _out_of_turn(game: Game, turn: Turn, closing: datetime | None) -> Finding | None:
    period = turn.period
    assert period
    if turn.player is None:
        return turn.finding("outsider_post")
    if not turn.player.alive_at(turn.moment):
        return turn.finding("dead_post")
    if game.pause.on_at(turn.moment):
        return turn.finding("late_post", why="paused")
    if period.phase.kind == "night":
        return turn.finding("night_talk", unproven=turn.entry.body.merged)
    if turn.moment.at >= (closing if closing and period is game.period else period.deadline):
        return turn.finding("late_post")
    if period is not game.period and period.minutes and turn.entry.seq > period.minutes.last_entry:
        return turn.finding("late_post", why="surfaced")
    return None


def _counts(game: Game, turn: Turn) -> bool:
    return game.counter.on_at(turn.moment) and (game.options.merged_posts_count or not turn.entry.body.merged)


def _count(game: Game, player: Player, so_far: list[Turn], conduct: Conduct) -> None:
    """Judges the last of a member's posts today."""
    turn, over = so_far[-1], len(so_far) - game.options.post_limit
    if turn.is_holders:
        conduct.posts[player.id] = len(so_far)
    asks = over == 1 and asks_for_floor(turn.post.spans)
    if asks and player.used["floor"] + conduct.took_floor.count(player.id) < game.options.floor_requests:
        conduct.took_floor.append(player.id)
    elif over > 0:
        # An edit that only adds to a post looks just like a merged one.
        doubtful = any(other.entry.body.merged for other in so_far)
        why = "floor_spent" if asks else "no_request" if over == 1 else "beyond"
        conduct.findings.append(turn.finding("post_limit", why=why, unproven=doubtful))


def point_out(game: Game, conduct: Conduct, vote_posts: set[str], closed_at: datetime | None) -> Iterator[Finding]:
    """Matters of judgement: at most one pointer of a kind for a player in a day."""
    period = game.period
    if not game.options.pointers or not period or period.phase.kind != "day":
        return
    for player in game.alive:
        turns = [turn for author, turn in conduct.in_play if author is player]
        spans = [turn.post.spans for turn in turns]
        terse = all(_gives_no_reason(text, game.names) for text in spans)
        noticed: dict[Kind, list[Turn]] = {
            "role_claim": [turn for turn in turns if _claims_role(turn.post.spans)],
            "complaint": [turn for turn in turns if _complains(turn.post.spans)],
            "no_reason": [turn for turn in turns if terse and turn.post.id in vote_posts],
            # One empty post is no flood yet.
            "flood": [t for t in turns if not game.counter.on_at(t.moment) and pointers.is_flood(t.post.spans)][2:],
        }
        for kind, cases in noticed.items():
            if cases and player.id not in period.silenced:
                yield cases[0].finding(kind)
        owes_suspicion = closed_at and turns and period.phase.has_vote and player.id not in period.silenced
        voted = any(turn.post.id in vote_posts for turn in turns)
        if owes_suspicion and not voted and not any(_suspects(s, game.names, player.id) for s in spans):
            yield turns[-1].finding("no_suspicion", about=f"{period.phase.number}.{player.id}", at=closed_at)
