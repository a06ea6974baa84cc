"""One step of the daemon for one account: read what is due, keep the deadlines, publish, tell the host."""

from collections.abc import Iterator
from copy import deepcopy
from datetime import datetime, timedelta

from adjudicator.record import ReadComplete, ReadingGap
from config.clock import WOBBLE
from host.commands.state import AccountState, Login, ThreadState
from host.commands.table import Table
from host.commands.workspace import Workspace
from host.daemon.counts import ask_for_count, count_times
from host.daemon.mail import expects_mail, is_inbox_needed, look_for_messages_in_doubt, read_inbox, watch_outbox
from host.daemon.news import tell_news
from host.daemon.sending import last_looks, queue, send_approved
from host.daemon.shift import Shift
from host.daemon.thread import hour_edges, is_swept, read_thread
from scraper.forum import Forum


def step(workspace: Workspace, account_id: int, forum: Forum, *, thoroughly: bool = False) -> datetime:
    """Returns when the next step is due by the board's clock. One that comes sooner makes no needless request."""
    journal = workspace.journal
    tables = [table for table in workspace.tables() if table.account_id == account_id and is_live(table)]
    state, login = journal.note(AccountState, account_id), journal.note(Login, account_id)
    shift = Shift(workspace, account_id, forum, tables, state, login)
    noted, last_entry = deepcopy(state), journal.last_entry()
    try:
        _read(shift, thoroughly)
        wakes, turns = [forum.now() + shift.poll], []
        for table in tables:
            ask_for_count(shift, table)
            drafts = send_approved(shift, table)
            tell_news(shift, table, drafts, last_entry)
            watch_outbox(shift, table, drafts)
            wakes += _appointments(shift, table)
            turns += [at for _, at in queue(shift, drafts)]
        if not turns:
            state.sending_trouble = None
    finally:
        _set_clock(shift)
        if state != noted:
            journal.keep(state, account_id)
    return max(min(wakes + turns), forum.now() + shift.left(state.quiet))


def is_live(table: Table) -> bool:
    return not table.review().game.winner or bool(table.drafts())


def _read(shift: Shift, thoroughly: bool) -> None:
    """A phase closes on a read of the inbox that follows the sweep of its thread (promise 4)."""
    for table in shift.tables:
        read_thread(shift, table, thoroughly=thoroughly)
    _set_clock(shift)
    states = {table: shift.journal.note(ThreadState, table.id) for table in shift.tables}
    swept = [table for table, state in states.items() if is_swept(state, table.review(), shift.forum.now())]
    read_inbox(shift, anyway=thoroughly, closing=bool(swept))
    for table in swept:
        game, began = table.review().game, states[table].swept_at
        if began and ("inbox" in shift.fresh or not expects_mail(game)):
            # Where the host pastes the orders in, a night with none may only mean that he has not yet.
            unread = "inbox" in shift.unreadable and table.id not in shift.unreadable and game.phase.has_orders
            gaps = [ReadingGap(game.periods[-1].opened.at)] if unread else []
            shift.journal.append(table.id, shift.forum.now(), *gaps, ReadComplete(began))
    look_for_messages_in_doubt(shift)


def _set_clock(shift: Shift) -> None:
    """For the commands, which have no forum to ask. Any answer of the board may show that our clock has jumped."""
    offset = shift.forum.now() - shift.workspace.clock.now()
    if abs(offset - timedelta(seconds=shift.state.clock_offset)) > WOBBLE:
        shift.state.clock_offset = offset.total_seconds()
        shift.journal.keep(shift.state, shift.account_id)


def _appointments(shift: Shift, table: Table) -> Iterator[datetime]:
    """Each is either ahead, or is past and will make the next step read: else the daemon would spin."""
    review, now, account = table.review(), shift.forum.now(), shift.state
    thread = shift.journal.note(ThreadState, table.id)
    tried = thread.tried_at or now
    yield tried + shift.poll
    if is_inbox_needed(shift):
        yield (account.inbox_tried_at or now) + shift.mail_poll
    yield from (slot for slot in count_times(review, now) if slot > now)
    yield from (edge for edge, _ in hour_edges(review, tried))
    yield from (at for _, at in last_looks(shift, table))
    held_up = thread.trouble or (account.inbox_trouble and expects_mail(review.game))
    if review.awaited and (review.awaited > tried or not held_up):
        yield review.awaited
