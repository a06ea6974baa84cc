"""Asks for a vote count at the times of day that the host has set."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from adjudicator.decisions import AskCount
from adjudicator.review import Review
from host.commands.state import ThreadState
from host.commands.table import Table
from host.daemon.shift import Shift
from host.daemon.thread import read_thread


def count_times(review: Review, now: datetime) -> list[datetime]:
    """Those of the running vote, from yesterday to tomorrow."""
    game = review.game
    if not game.period or not game.phase.has_vote or game.pause.on or not review.closing or review.closing <= now:
        return []
    zone = ZoneInfo(game.options.zone)
    dates = [now.astimezone(zone).date() + timedelta(days=days) for days in (-1, 0, 1)]
    slots = (datetime.combine(date, time, zone) for date in dates for time in game.options.count_at)
    return [slot for slot in slots if game.period.opened.at < slot < review.closing]


def ask_for_count(shift: Shift, table: Table) -> None:
    """For the latest set time alone, however many we slept through."""
    review, now = table.review(), shift.forum.now()
    slot = max((slot for slot in count_times(review, now) if slot <= now), default=None)
    if slot is None or any(entry.body.slot == slot for entry in review.record.all(AskCount)):
        return
    if table.id not in shift.fresh and not shift.journal.note(ThreadState, table.id).trouble:
        read_thread(shift, table, anyway=True)
    if table.id in shift.fresh:
        shift.journal.append(table.id, shift.forum.now(), AskCount(slot))
