"""Which edits replace a post's text, and which are late (P4)."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from adjudicator.findings import EXCERPT, Finding
from adjudicator.game import Game
from adjudicator.record import Entry, Moment, Record
from adjudicator.turn import Turn
from scraper.changes import PostEdited

Timing = Literal["timely", "late", "unclear", "unmarked", "moderator"]


@dataclass(frozen=True)
class Edit:
    entry: Entry[PostEdited]
    version: int  # 0 for one that was made before we first saw the post
    before: str
    earliest: datetime
    latest: datetime

    @classmethod
    def of(cls, entry: Entry[PostEdited], version: int, before: str) -> "Edit":
        """It was made between two reads and, if it left an edit line, within that line's rounding."""
        earliest, latest = entry.body.since, entry.at
        line = entry.body.post.edit
        if entry.body.marked and line:
            earliest, latest = max(earliest, line.stamp.earliest), min(latest, line.stamp.latest)
            if earliest > latest:
                earliest, latest = line.stamp.earliest, line.stamp.latest
        return cls(entry, version, before, earliest, latest)


def follow_edits(
    game: Game, record: Record, turn: Turn, edits: list[Entry[PostEdited]], deadline: datetime | None
) -> None:
    """Gives the turn the text that counts, and the findings about its edits. `deadline` is that of its phase."""
    first = turn.post
    if first.edit and turn.period:
        change = PostEdited(first, since=first.stamp.earliest, marked=True, hideable=False)
        unseen = Edit.of(Entry(turn.entry.seq, turn.entry.at, change), version=0, before="")
        timing = _timing(game, turn, unseen)
        if timing in ("late", "unclear") or (deadline and first.stamp.at < deadline <= unseen.latest):
            turn.edited_unseen = True
            turn.findings += _report(game, turn, unseen, timing)

    shown = first
    for version, entry in enumerate(edits, 1):
        edit = Edit.of(entry, version, shown.text)
        shown = entry.body.post
        timing = _timing(game, turn, edit)
        before_deadline = deadline is None or edit.latest < deadline
        if timing == "timely" and deadline and edit.earliest < deadline <= edit.latest:
            timing = "unclear"
        turn.findings += _report(game, turn, edit, timing)
        settled = record.settlements.get(f"unclear_edit:{first.id}.{version}")
        if (timing == "timely" and before_deadline) or (settled and settled.choice == "accept"):
            turn.post, turn.version = shown, version


def _timing(game: Game, turn: Turn, edit: Edit) -> Timing:
    """Late only if all of the time in which it can have been made is late."""
    change, post = edit.entry.body, edit.entry.body.post
    if change.marked and post.edit and post.edit.by not in (None, post.author.name, turn.post.author.name):
        return "moderator"
    if not change.marked and not change.hideable:
        return "unmarked"
    written, hour = turn.entry.body.post.stamp, timedelta(minutes=game.options.edit_minutes)
    if edit.latest <= written.earliest + hour:
        return "timely"
    return "late" if edit.earliest > written.latest + hour else "unclear"


def _report(game: Game, turn: Turn, edit: Edit, timing: Timing) -> Iterator[Finding]:
    moment = Moment(edit.latest, edit.entry.seq)
    in_play = turn.player and turn.player.alive_at(moment) and turn.is_holders and game.period_at(moment)
    already_judged = turn.period is not game.period and game.has_minuted(edit.entry)
    if not in_play or already_judged:
        return
    details = {
        "about": f"{turn.post.id}.{edit.version}",
        "at": edit.latest,
        "since": edit.earliest,
        "before": edit.before[:EXCERPT],
        "text": edit.entry.body.post.text[:EXCERPT],
    }
    if timing == "late":
        yield turn.finding("late_edit", unproven=not edit.entry.body.marked, **details)
    if edit.version == 0:
        yield turn.finding("unclear_edit", why="unseen", **details)
    elif timing in ("unclear", "unmarked"):
        yield turn.finding("unclear_edit", why=timing, **details)
