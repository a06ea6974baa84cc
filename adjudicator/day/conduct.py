"""Checks who may post, when and how often (G3, P1–P3, P7, P8)."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from adjudicator.day.player_post import PlayerPost
from adjudicator.game.player import Player
from adjudicator.game.state import Game, Period
from adjudicator.reading.floor import asks_for_floor
from adjudicator.record.findings import Finding


@dataclass
class Conduct:
    in_play: list[tuple[Player, PlayerPost]] = field(default_factory=list)  # The running phase counts these.
    late: list[tuple[Player, PlayerPost]] = field(default_factory=list)  # Posts made during a pause are late too.
    posts: Counter[str] = field(default_factory=Counter)  # Only posts that count toward the limit are included.
    took_floor: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def has_spent_floor(self, game: Game, player: Player) -> bool:
        """Says whether the player has used up his requests for the floor, today's included (P2)."""
        return player.used["floor"] + self.took_floor.count(player.id) >= game.options.floor_requests


def judge_conduct(game: Game, posts: list[PlayerPost], closing: datetime | None) -> Conduct:
    conduct = Conduct()
    counted: dict[str, list[PlayerPost]] = defaultdict(list)  # A substitute's count starts afresh.
    running = game.period
    for posted in posts:
        conduct.findings += posted.findings
        if posted.period is None or (posted.period is not running and game.is_in_snapshot(posted.entry)):
            continue
        if posted.entry.body.oversized:
            conduct.findings.append(posted.finding("oversized_post"))
        not_counted = _why_not_counted(game, posted, posted.period, closing)
        if not_counted and _is_reported(game, not_counted):
            conduct.findings.append(not_counted)
        if not posted.player or posted.period is not running:
            continue
        if not_counted:
            if not_counted.kind == "late_post" and posted.by_present_holder:
                conduct.late.append((posted.player, posted))
            continue
        if posted.by_present_holder:
            conduct.in_play.append((posted.player, posted))
        if posted.period.phase.kind == "day" and _counts_toward_limit(game, posted):
            so_far = counted[posted.post.author.id or posted.post.author.name]  # a page may show no profile links
            if so_far and posted.by_present_holder and not so_far[-1].by_present_holder:
                so_far.clear()  # The mask has passed to a substitute.
            so_far.append(posted)
            _check_post_limit(game, posted.player, so_far, conduct)
    return conduct


def _is_reported(game: Game, finding: Finding) -> bool:
    if finding.kind == "night_talk":
        return game.options.night_silence
    return game.options.notice_outsiders or finding.kind not in ("outsider_post", "dead_post")


def _why_not_counted(game: Game, posted: PlayerPost, period: Period, closing: datetime | None) -> Finding | None:
    """Returns the finding that says why the post does not count, or None if it counts."""
    if posted.player is None:
        mask = game.seat_of(posted.post.author, posted.moment)
        return posted.finding("owner_post", player=mask.id, name=mask.name) if mask else posted.finding("outsider_post")
    if not posted.player.alive_at(posted.moment):
        return posted.finding("dead_post")
    if game.pause.on_at(posted.moment):
        return posted.finding("late_post", why="paused")
    if period.phase.kind == "night":
        return posted.finding("night_talk", unproven=posted.entry.body.merged)
    if posted.moment.at >= (closing if closing and period is game.period else period.deadline):
        return posted.finding("late_post")
    if period is not game.period and period.snapshot and posted.entry.seq > period.snapshot.last_entry:
        return posted.finding("late_post", why="surfaced")
    return None


def _counts_toward_limit(game: Game, posted: PlayerPost) -> bool:
    if not game.threads.is_single and game.threads.is_for_votes_only(*posted.place_in(game)):
        return False
    return game.counter.on_at(posted.moment) and (game.options.merged_posts_count or not posted.entry.body.merged)


def _check_post_limit(game: Game, player: Player, so_far: list[PlayerPost], conduct: Conduct) -> None:
    """Checks the latest of a member's posts today against the limit (P1, P2)."""
    posted, limit = so_far[-1], game.options.post_limit
    over = len(so_far) - limit if limit else 0
    if posted.by_present_holder:
        conduct.posts[player.id] = len(so_far)
    if over <= 0:
        return
    if over > 1:
        why = "beyond"
    elif not asks_for_floor(posted.post.spans):
        why = "no_request"
    elif conduct.has_spent_floor(game, player):
        why = "floor_spent"
    elif posted.finding("post_limit").key in game.warned_for:  # He added the request after the warning.
        why = "no_request"
    else:
        conduct.took_floor.append(player.id)
        return
    # An edit that only adds to a post looks just like a merged one.
    doubtful = posted.may_be_late or any(other.entry.body.merged for other in so_far)
    conduct.findings.append(posted.finding("post_limit", why=why, unproven=doubtful))
