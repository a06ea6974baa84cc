"""Finds what may have changed the running phase without our knowledge: gaps in reading, and the host's own posts."""

import re
from collections.abc import Iterator
from datetime import datetime

from adjudicator.game.state import Period
from adjudicator.record.entries import ReadingGap, Record
from adjudicator.record.findings import EXCERPT, Finding

# A host's post with such words probably changed the game outside the program, or after a backup that he restored.
ANNOUNCEMENT = re.compile(
    r"\b(до|until) \d{1,2}[.:]\d\d"
    r"|\b(предупреждение|поправка|замена|покидает партию|сч[её]тчик сообщений|партия (окончена|приостановлена)"
    r"|warning|correction|substitution|leaves the game|post counter|game is (over|paused))\b",
    re.IGNORECASE,
)


def unseen_changes(record: Record, period: Period, end: datetime) -> Iterator[Finding]:
    for gap in record.all(ReadingGap):
        # The read that ends a gap may be the one that finds the phase's opening post, which is then recorded later.
        if (gap.seq > period.entry or gap.at > period.opened.at) and gap.body.since < end:
            yield Finding(kind="reading_gap", about=f"{gap.body.since:%m%d%H%M%S}", at=gap.at, since=gap.body.since)
    for item in record.by_hand:
        if not item.to and item.source.at > period.opened.at and ANNOUNCEMENT.search(item.post.text):
            text = item.post.text[:EXCERPT]
            yield Finding(kind="host_post", about=item.post.id, at=item.source.at, source=item.source, text=text)
