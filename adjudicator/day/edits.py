"""Decides which edits replace a post's text, and which are late (P4, C4, C6, K3)."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from adjudicator.day.edit_excerpts import changed_passages
from adjudicator.day.player_post import PlayerPost
from adjudicator.game.state import Game
from adjudicator.reading.votes.ways import read_bare, read_marks
from adjudicator.record.entries import Entry, Moment, Record
from adjudicator.record.findings import EXCERPT, Finding
from scraper.changes import PostEdited
from scraper.model import Span

QUICK_MEND = timedelta(minutes=5)  # An edit this soon often precedes our first read, and is taken for part of the post.

Timing = Literal[
    "timely",
    "late",
    "unclear",
    "unmarked",
    "moderator",
    "harmless",  # It is allowed, but the earlier text still counts.
    "moves_vote",  # It is allowed, but the host must accept it, since it could make or undo a majority after the fact.
]


@dataclass(frozen=True)
class Edit:
    entry: Entry[PostEdited]
    version: int  # It is 0 if the edit was made before we first saw the post.
    before: tuple[Span, ...]
    earliest: datetime
    latest: datetime

    @classmethod
    def of(cls, entry: Entry[PostEdited], version: int, before: tuple[Span, ...]) -> "Edit":
        """Dates an edit between two reads, and more closely by the forum's "last edited" line if there is one."""
        earliest, latest = entry.body.since, entry.at
        line = entry.body.post.edit
        if entry.body.marked and line:
            earliest, latest = max(earliest, line.stamp.earliest), min(latest, line.stamp.latest)
            if earliest > latest:
                earliest, latest = line.stamp.earliest, line.stamp.latest
        return cls(entry, version, before, earliest, latest)


def follow_edits(
    game: Game, record: Record, posted: PlayerPost, edits: list[Entry[PostEdited]], deadline: datetime | None
) -> None:
    """Sets the text of the post that counts, and adds findings about its edits. `deadline` is that of its phase."""
    first = posted.post
    if first.edit and posted.period:
        change = PostEdited(first, since=first.stamp.earliest, marked=True, hideable=False)
        unseen = Edit.of(Entry(posted.entry.seq, posted.entry.at, change), version=0, before=())
        timing = _timing(game, posted, unseen)
        if timing in ("late", "unclear") or (deadline and first.stamp.at < deadline <= unseen.latest):
            posted.edited_unseen = True
            posted.findings += _edit_findings(game, posted, unseen, timing)

    shown = first
    for version, entry in enumerate(edits, 1):
        edit = Edit.of(entry, version, shown.spans)
        shown = entry.body.post
        timing = _timing(game, posted, edit)
        before_deadline = deadline is None or edit.latest < deadline
        if timing == "timely" and deadline and edit.earliest < deadline <= edit.latest:
            timing = "unclear"
        posted.findings += _edit_findings(game, posted, edit, timing)
        settled = record.settlements.get(f"unclear_edit:{first.id}.{version}")
        if (timing == "timely" and before_deadline) or (settled and settled.choice == "accept"):
            posted.post, posted.version = shown, version


def _timing(game: Game, posted: PlayerPost, edit: Edit) -> Timing:
    change, post = edit.entry.body, edit.entry.body.post
    if change.marked and post.edit and post.edit.by not in (None, post.author.name, posted.post.author.name):
        return "moderator"
    rule = game.options.edits
    if rule == "keep_vote" and _vote_in(game, posted, edit.before) == _vote_in(game, posted, post.spans):
        return "harmless"
    if not change.marked and not change.hideable:
        return "unmarked"
    if rule == "keep_vote" and not edit.version:
        return "unclear"  # We never saw how it read before.
    if rule in ("forbidden", "keep_vote"):
        return "late"
    timing = "timely" if rule == "free" else _by_the_clock(game, posted, edit)
    if timing != "timely" or not game.options.majority:
        return timing
    if not edit.version:  # The text that we never saw may have held another vote, which made or undid a majority.
        return "unclear" if _may_vote(game, posted) and edit.earliest > post.stamp.latest + QUICK_MEND else timing
    return timing if _vote_in(game, posted, posted.post.spans) == _vote_in(game, posted, post.spans) else "moves_vote"


def _may_vote(game: Game, posted: PlayerPost) -> bool:
    return bool(posted.period and posted.period.phase.has_vote_under(game.options))


def _vote_in(game: Game, posted: PlayerPost, spans: tuple[Span, ...]) -> tuple[str, str | None] | None:
    """Returns the choice that the post would cast with this text."""
    if not (posted.period and _may_vote(game, posted)):
        return None
    bare = read_bare(spans, game.names, game.way_of_voting) if posted.period.phase.kind == "blitz" else None
    marks = (bare,) if bare else read_marks(spans, game.names, game.way_of_voting)
    return next(((mark.kind, mark.player) for mark in reversed(marks) if mark.is_cast), None)


def _by_the_clock(game: Game, posted: PlayerPost, edit: Edit) -> Timing:
    """An edit is late only if even the earliest time at which it could have been made is late."""
    written, hour = posted.entry.body.post.stamp, timedelta(minutes=game.options.edit_minutes)
    if edit.latest <= written.earliest + hour:
        return "timely"
    return "late" if edit.earliest > written.latest + hour else "unclear"


def _edit_findings(game: Game, posted: PlayerPost, edit: Edit, timing: Timing) -> Iterator[Finding]:
    moment = Moment(edit.latest, edit.entry.seq)
    in_play = posted.player and posted.player.alive_at(moment) and posted.by_present_holder and game.period_at(moment)
    already_judged = posted.period is not game.period and game.is_in_snapshot(edit.entry)
    if not in_play or already_judged:
        return
    after = edit.entry.body.post
    before, text = changed_passages(edit.before, after.spans) if edit.version else ("", after.text[:EXCERPT])
    details = {
        "about": f"{posted.post.id}.{edit.version}",
        "at": edit.latest,
        "since": edit.earliest,
        "before": before,
        "text": text,
    }
    if timing == "late":
        yield posted.finding("late_edit", unproven=not edit.entry.body.marked, **details)
    if edit.version == 0:
        yield posted.finding("unclear_edit", why="unseen", **details)
    elif timing in ("unclear", "unmarked", "moves_vote"):
        yield posted.finding("unclear_edit", why=timing, **details)
