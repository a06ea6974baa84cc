"""One step of the daemon for one account: read what is due, keep the deadlines, publish, tell the host."""

from copy import deepcopy
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from adjudicator.decisions import AskCount
from adjudicator.phases import FIRST_NIGHT
from adjudicator.record import ReadComplete
from adjudicator.review import Review
from host.commands.state import AccountState, ThreadState
from host.commands.table import Table
from host.commands.workspace import Workspace
from host.daemon.mail import expects_mail, read_inbox, read_outbox
from host.daemon.news import tell_news
from host.daemon.sending import queue, send_approved
from host.daemon.shift import Shift
from host.daemon.thread import hour_edges, read_thread
from scraper.forum import Forum


def step(workspace: Workspace, account_id: int, forum: Forum, *, thoroughly: bool = False) -> datetime:
    """Returns when the next step is due by the board's clock. One that comes sooner makes no needless request."""
    journal = workspace.journal
    tables = [table for table in workspace.tables() if table.account_id == account_id and _is_live(table)]
    shift = Shift(workspace, account_id, forum, tables, journal.note(AccountState, account_id))
    noted, last_entry = deepcopy(shift.state), journal.last_entry()
    try:
        for table in tables:
            read_thread(shift, table, thoroughly=thoroughly)
        if shift.fresh:
            _set_clock(shift)
        if read_inbox(shift, anyway=thoroughly) and any(map(_watches_outbox, tables)):
            read_outbox(shift)
        wakes = [forum.now() + shift.poll]
        for table in tables:
            _note_complete_read(shift, table)
            _ask_for_count(shift, table)
            drafts = send_approved(shift, table)
            tell_news(shift, table, drafts, last_entry)
            wakes += [*_appointments(shift, table), *(at for _, at in queue(shift, drafts))]
    finally:
        if shift.state != noted:
            journal.keep(shift.state, account_id)
    return max(filter(None, (min(wakes), shift.state.quiet_until)))


def _is_live(table: Table) -> bool:
    return not table.review().game.winner or bool(table.drafts())


def _watches_outbox(table: Table) -> bool:
    return table.review().game.phase == FIRST_NIGHT or any(draft.proposal.to for draft in table.drafts())


def _set_clock(shift: Shift) -> None:
    """For the commands, which have no forum to ask."""
    offset = (shift.forum.now() - shift.workspace.clock.now()).total_seconds()
    if abs(offset - shift.state.clock_offset) > 2:
        shift.state.clock_offset = offset
        shift.journal.keep(shift.state, shift.account_id)


def _note_complete_read(shift: Shift, table: Table) -> None:
    review, now = table.review(), shift.forum.now()
    reads = [shift.journal.note(ThreadState, table.id).swept_at]
    reads += [shift.state.inbox_read_at] if expects_mail(review.game) else []
    if review.awaited and all(read and review.awaited <= read <= now + timedelta(seconds=2) for read in reads):
        shift.journal.append(table.id, now, ReadComplete(min(filter(None, reads))))


def _count_times(review: Review, now: datetime) -> list[datetime]:
    game = review.game
    if not game.period or not game.phase.has_vote or not review.closing or game.pause.on:
        return []
    zone = ZoneInfo(game.options.zone)
    dates = [now.astimezone(zone).date() + timedelta(days=shift) for shift in (-1, 0, 1)]
    slots = (datetime.combine(date, time, zone) for date in dates for time in game.options.count_at)
    return [slot for slot in slots if game.period.opened.at < slot < review.closing and now < review.closing]


def _ask_for_count(shift: Shift, table: Table) -> None:
    """For the latest set time alone, however many we slept through."""
    review, now = table.review(), shift.forum.now()
    slot = max((slot for slot in _count_times(review, now) if slot <= now), default=None)
    if slot and all(entry.body.slot != slot for entry in review.record.all(AskCount)):
        if table.id not in shift.fresh and not shift.journal.note(ThreadState, table.id).trouble:
            read_thread(shift, table, anyway=True)
        if table.id in shift.fresh:
            shift.journal.append(table.id, shift.forum.now(), AskCount(slot))


def _appointments(shift: Shift, table: Table) -> list[datetime]:
    review, now = table.review(), shift.forum.now()
    tried = shift.journal.note(ThreadState, table.id).tried_at or now
    times = [review.awaited, *_count_times(review, now), *(edge for edge, _ in hour_edges(review))]
    return [tried + shift.poll, *(time for time in times if time and time > tried)]
