"""Each post as the rules take it: whose it is, in which phase, and which of its texts counts (P4, P5, P7)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import filterfalse
from typing import Any, Literal

from adjudicator.findings import EXCERPT, Finding, Kind, Source
from adjudicator.game import Game, Period, Player
from adjudicator.record import Entry, Moment, Record
from scraper.changes import PostEdited, PostGone, PostRated, PostSeen
from scraper.model import Post


@dataclass
class Turn:
    """A post by anyone but the host."""

    post: Post  # in the text that counts
    moment: Moment
    period: Period | None
    player: Player | None
    entry: Entry[PostSeen]
    version: int = 0
    edited_unseen: bool = False  # a late edit came before our first read, so the original is unknown
    findings: list[Finding] = field(default_factory=list)

    @property
    def about(self) -> str:
        """Names this text of the post, so that a settlement does not outlive the words that it settled."""
        return f"{self.post.id}.{self.version}" if self.version else self.post.id

    @property
    def is_holders(self) -> bool:
        """By the player who holds the seat now, and not by one whom he replaced."""
        return self.player is not None and self.player.seated_since(self.moment)

    def finding(self, kind: Kind, **details: Any) -> Finding:
        known: dict[str, Any] = {
            "about": self.post.id,
            "at": self.moment.at,
            "name": self.player.name if self.player and self.is_holders else self.post.author.name,
            "player": self.player.id if self.player else None,
            "source": Source.of(self.entry.body.post),
            "text": self.post.text[:EXCERPT],
        }
        return Finding(kind=kind, **known | details)


def read_turns(game: Game, record: Record, closing: datetime | None) -> list[Turn]:
    """In the forum's order, each with the findings about its edits, its deletion and its ratings."""
    turns = {}
    for entry in record.all(PostSeen):
        post = entry.body.post
        if not game.is_host(post.author):
            moment = game.place(post.stamp.at, post.stamp.latest, entry.seq)
            turns[post.id] = Turn(post, moment, game.period_at(moment), game.seat_of(post.author, moment), entry)
    edits: dict[str, list[Entry[PostEdited]]] = {}
    for edit in record.all(PostEdited):
        edits.setdefault(edit.body.post.id, []).append(edit)
    for turn in turns.values():
        if turn.player and (turn.period or (game.taken_up and turn.moment < game.periods[0].opened)):
            deadline = closing if turn.period is game.period else turn.period.deadline if turn.period else None
            turn.findings += _follow_edits(game, record, turn, edits.get(turn.post.id, []), deadline)
    for gone in filterfalse(game.has_minuted, record.all(PostGone)):
        if (turn_gone := turns.get(gone.body.post_id)) and turn_gone.player and turn_gone.period and game.period:
            turn_gone.findings.append(turn_gone.finding("deleted_post", at=gone.at))
    for rating in filterfalse(game.has_minuted, record.all(PostRated)):
        if (rated := turns.get(rating.body.post_id)) and rated.player and rated.period and game.period:
            rated.findings += _rating(game, rated, rating)
    return sorted(turns.values(), key=lambda turn: turn.moment)


def _follow_edits(
    game: Game, record: Record, turn: Turn, edits: list[Entry[PostEdited]], deadline: datetime | None
) -> Iterator[Finding]:
    first = turn.post
    if first.edit and turn.period:
        unseen = Entry(turn.entry.seq, turn.entry.at, PostEdited(first, first.stamp.earliest, True, False))
        timing = _timing(game, turn, unseen)
        after_deadline = deadline is not None and first.stamp.at < deadline <= _interval(unseen)[1]
        if timing in ("late", "unclear") or after_deadline:
            turn.edited_unseen = True
            yield from _report(game, turn, unseen, timing, 0, "")
    shown = first
    for version, edit in enumerate(edits, 1):
        timing = _timing(game, turn, edit)
        earliest, latest = _interval(edit)
        if timing == "timely" and deadline and earliest < deadline <= latest:
            timing = "unclear"
        yield from _report(game, turn, edit, timing, version, shown.text)
        settled = record.settlements.get(f"unclear_edit:{first.id}.{version}")
        if (settled and settled.choice == "accept") or (timing == "timely" and (not deadline or latest < deadline)):
            turn.post, turn.version = edit.body.post, version
        shown = edit.body.post


def _interval(edit: Entry[PostEdited]) -> tuple[datetime, datetime]:
    """When an edit can have been made: between two reads, and within the edit line's rounding."""
    line = edit.body.post.edit
    if not (edit.body.marked and line):
        return edit.body.since, edit.at
    earliest, latest = max(edit.body.since, line.stamp.earliest), min(edit.at, line.stamp.latest)
    return (earliest, latest) if earliest <= latest else (line.stamp.earliest, line.stamp.latest)


Timing = Literal["timely", "late", "unclear", "unmarked", "moderator"]


def _timing(game: Game, turn: Turn, edit: Entry[PostEdited]) -> Timing:
    post = edit.body.post
    if edit.body.marked and post.edit and post.edit.by not in (None, post.author.name, turn.post.author.name):
        return "moderator"
    if not edit.body.marked and not edit.body.hideable:
        return "unmarked"
    earliest, latest = _interval(edit)
    written, hour = turn.entry.body.post.stamp, timedelta(minutes=game.options.edit_minutes)
    if latest <= written.earliest + hour:
        return "timely"
    return "late" if earliest > written.latest + hour else "unclear"


def _report(
    game: Game, turn: Turn, edit: Entry[PostEdited], timing: Timing, version: int, before: str
) -> Iterator[Finding]:
    earliest, latest = _interval(edit)
    moment = Moment(latest, edit.seq)
    in_play = turn.player and turn.player.alive_at(moment) and turn.is_holders
    if not in_play or not game.period_at(moment) or (turn.period is not game.period and game.has_minuted(edit)):
        return
    details = {
        "about": f"{turn.post.id}.{version}",
        "at": latest,
        "since": earliest,
        "before": before[:EXCERPT],
        "text": edit.body.post.text[:EXCERPT],
    }
    if timing == "late":
        yield turn.finding("late_edit", unproven=not edit.body.marked, **details)
    if version == 0:
        yield turn.finding("unclear_edit", why="unseen", **details)
    elif timing in ("unclear", "unmarked"):
        yield turn.finding("unclear_edit", why=timing, **details)


def _rating(game: Game, turn: Turn, rating: Entry[PostRated]) -> Iterator[Finding]:
    rater = rating.body.by
    seat = game.seat_of(rater, rating.moment)
    if not game.is_host(rater) and not (seat and seat.alive_at(Moment(rating.body.since, rating.seq))):
        about = f"{turn.post.id}.{rater.id or rating.seq}"
        yield turn.finding("outsider_rating", about=about, at=rating.at, name=rater.name, player=None)
