"""Who may post, when and how much (G3, P1–P3, P7, P8), and the pointers of P9."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from adjudicator.findings import Finding, Kind
from adjudicator.game import Game, Player
from adjudicator.posts import Turn
from adjudicator.reading import pointers
from adjudicator.reading.floor import asks_for_floor


@dataclass
class Conduct:
    in_play: list[tuple[Player, Turn]] = field(default_factory=list)  # the posts that the running day or blitz counts
    late: list[tuple[Player, Turn]] = field(default_factory=list)
    posts: Counter[str] = field(default_factory=Counter)  # those of them that count toward the limit
    took_floor: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def judge_conduct(game: Game, turns: list[Turn], closing: datetime | None) -> Conduct:
    conduct = Conduct()
    for turn in turns:
        conduct.findings += turn.findings
        if turn.period is None:
            continue
        if turn.entry.body.oversized:
            conduct.findings.append(turn.finding("oversized_post"))
        if out_of_turn := _out_of_turn(game, turn, closing):
            conduct.findings.append(out_of_turn)
            if turn.player and turn.period is game.period and out_of_turn.kind == "late_post":
                conduct.late.append((turn.player, turn))
        elif turn.player and turn.period is game.period:
            conduct.in_play.append((turn.player, turn))
            if turn.period.phase.kind == "day":
                _count(game, turn.player, turn, conduct)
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


def _count(game: Game, player: Player, turn: Turn, conduct: Conduct) -> None:
    options = game.options
    if not game.counter.on_at(turn.moment) or not player.seated_since(turn.moment):
        return
    if turn.entry.body.merged and not options.merged_posts_count:
        return
    conduct.posts[player.id] += 1
    over = conduct.posts[player.id] - options.post_limit
    if over <= 0:
        return
    asks = over == 1 and asks_for_floor(turn.post.spans)
    if asks and player.used["floor"] < options.floor_requests:
        conduct.took_floor.append(player.id)
        return
    # An edit that only adds to a post looks just like a merged one.
    doubtful = any(other.entry.body.merged for author, other in conduct.in_play if author is player)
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
        terse = all(pointers.gives_no_reason(text, game.names) for text in spans)
        noticed: dict[Kind, list[Turn]] = {
            "role_claim": [turn for turn in turns if pointers.claims_role(turn.post.spans)],
            "complaint": [turn for turn in turns if pointers.complains(turn.post.spans)],
            "no_reason": [turn for turn in turns if terse and turn.post.id in vote_posts],
            # One empty post is no flood yet.
            "flood": [t for t in turns if not game.counter.on_at(t.moment) and pointers.is_flood(t.post.spans)][2:],
        }
        for kind, cases in noticed.items():
            if cases and player.id not in period.silenced:
                yield cases[0].finding(kind)
        owes_suspicion = closed_at and turns and period.phase.has_vote and player.id not in period.silenced
        voted = any(turn.post.id in vote_posts for turn in turns)
        if owes_suspicion and not voted and not any(pointers.suspects_someone(s, game.names, player.id) for s in spans):
            yield turns[-1].finding("no_suspicion", about=f"{period.phase.number}.{player.id}", at=closed_at)
