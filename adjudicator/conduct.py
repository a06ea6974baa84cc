"""Who may post, when and how much (G3, P1–P3, P7, P8)."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from adjudicator.findings import Finding
from adjudicator.game import Game, Period, Player
from adjudicator.reading.floor import asks_for_floor
from adjudicator.turn import Turn


@dataclass
class Conduct:
    in_play: list[tuple[Player, Turn]] = field(default_factory=list)  # the posts that the running day or blitz counts
    late: list[tuple[Player, Turn]] = field(default_factory=list)  # those after its deadline, or during a pause
    posts: Counter[str] = field(default_factory=Counter)  # toward the limit
    took_floor: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def has_spent_floor(self, game: Game, player: Player) -> bool:
        """P2: on an earlier day or today."""
        return player.used["floor"] + self.took_floor.count(player.id) >= game.options.floor_requests


def judge_conduct(game: Game, turns: list[Turn], closing: datetime | None) -> Conduct:
    conduct = Conduct()
    counted: dict[str | None, list[Turn]] = defaultdict(list)  # by member, since a substitute starts afresh
    for turn in turns:
        conduct.findings += turn.findings
        if turn.period is None or (turn.period is not game.period and game.has_minuted(turn.entry)):
            continue
        if turn.entry.body.oversized:
            conduct.findings.append(turn.finding("oversized_post"))
        out_of_turn = _out_of_turn(game, turn, turn.period, closing)
        if out_of_turn:
            conduct.findings.append(out_of_turn)
        if not turn.player or turn.period is not game.period:
            continue
        if out_of_turn:
            if out_of_turn.kind == "late_post" and turn.is_holders:
                conduct.late.append((turn.player, turn))
            continue
        if turn.is_holders:
            conduct.in_play.append((turn.player, turn))
        if turn.period.phase.kind == "day" and _is_counted(game, turn):
            counted[turn.post.author.id].append(turn)
            _hold_to_the_limit(game, turn.player, counted[turn.post.author.id], conduct)
    return conduct


def _out_of_turn(game: Game, turn: Turn, period: Period, closing: datetime | None) -> Finding | None:
    """Why the post counts for nothing, if it does."""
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


def _is_counted(game: Game, turn: Turn) -> bool:
    return game.counter.on_at(turn.moment) and (game.options.merged_posts_count or not turn.entry.body.merged)


def _hold_to_the_limit(game: Game, player: Player, so_far: list[Turn], conduct: Conduct) -> None:
    """Judges the last of a member's posts today (P1, P2)."""
    turn, over = so_far[-1], len(so_far) - game.options.post_limit
    if turn.is_holders:
        conduct.posts[player.id] = len(so_far)
    if over <= 0:
        return
    if over > 1:
        why = "beyond"
    elif not asks_for_floor(turn.post.spans):
        why = "no_request"
    elif conduct.has_spent_floor(game, player):
        why = "floor_spent"
    elif turn.finding("post_limit").key in game.warned_for:  # he added the request after the warning
        why = "no_request"
    else:
        conduct.took_floor.append(player.id)
        return
    # An edit that only adds to a post looks just like a merged one.
    doubtful = any(other.entry.body.merged for other in so_far)
    conduct.findings.append(turn.finding("post_limit", why=why, unproven=doubtful))
