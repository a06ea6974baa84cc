"""Finds what may have changed the running phase without our knowledge: gaps in reading, and the host's own posts."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from adjudicator.game.state import Game, Period
from adjudicator.record.decisions import SetUp
from adjudicator.record.draft_kinds import DraftKind
from adjudicator.record.entries import Published, ReadingGap, Record
from adjudicator.record.findings import EXCERPT, Finding
from adjudicator.record.vouched import posts_vouched_for

# A host's post with such words probably changed the game outside the program, or after a backup that he restored.
ANNOUNCEMENT = re.compile(
    r"\b(до|until) \d{1,2}[.:]\d\d"
    r"|\b(предупреждение|поправка|замена|покидает партию|сч[её]тчик сообщений|партия (окончена|приостановлена)"
    r"|warning|correction|substitution|leaves the game|post counter|game is (over|paused))\b",
    re.IGNORECASE,
)
TIME_TO_CONFIRM = timedelta(minutes=10)  # A host who posts our text by hand says so within this time.


def unseen_changes(game: Game, record: Record, period: Period, end: datetime) -> Iterator[Finding]:
    for gap in record.all(ReadingGap):
        # The read that ends a gap may be the one that finds the phase's opening post, which is then recorded later.
        if (gap.seq > period.entry or gap.at > period.opened.at) and gap.body.since < end:
            yield Finding(kind="reading_gap", about=f"{gap.body.since:%m%d%H%M%S}", at=gap.at, since=gap.body.since)
    after = _announcements_matter_after(game, record, period)
    explained = {item.seq for item in posts_vouched_for(record).values()}
    for item in (item for item in record.by_hand if not item.to and item.seq not in explained):
        is_new = item.source.at > period.opened.at
        is_earlier_opening = item.seq > period.entry and after < item.source.at < period.opened.at - TIME_TO_CONFIRM
        if (is_new or is_earlier_opening) and ANNOUNCEMENT.search(item.post.text):
            at, text = max(item.source.at, period.opened.at), item.post.text[:EXCERPT]
            yield Finding(kind="host_post", about=item.post.id, at=at, source=item.source, text=text)


def _announcements_matter_after(game: Game, record: Record, period: Period) -> datetime:
    """A phase that the host opened by his word alone may really have begun at any time since the one before it."""
    opening = record.all(Published, after=period.entry - 1)[0].body
    if opening.source.id or opening.intent.kind is DraftKind.TAKE_UP:
        return period.opened.at
    return game.periods[-2].opened.at if game.periods[1:] else record.all(SetUp)[0].at
