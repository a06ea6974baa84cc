"""Sends a game's approved drafts one by one, each after a fresh read (promises 2 and 3)."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from adjudicator.facts import OrderAccepted
from adjudicator.record import Intended
from config.clock import Wait
from host.commands.state import ThreadState
from host.commands.table import Table
from host.daemon.mail import expects_mail, read_inbox, read_outbox
from host.daemon.shift import Feed, Shift
from host.daemon.thread import read_thread
from poster import automatic, publish
from poster.drafts import IN_DOUBT, PATIENCE, Draft
from poster.readback import read_back
from scraper.errors import ForumError, Throttled

# A forum that asks for "no wait" still gets a moment's peace.
SHORTEST_WAIT = timedelta(seconds=2)
CLOSINGS = ("verdict", "blitz", "morning")
ANSWERS = ("stretcher", "answer", "reminder")


def send_approved(shift: Shift, table: Table) -> list[Draft]:
    """Returns the drafts that remain."""
    for feed, at in last_looks(shift, table):
        if at <= shift.forum.now():
            _refresh(shift, table, feed)
    while True:
        drafts = _settled(shift, table)
        ready = (draft for draft, at in queue(shift, drafts) if at <= shift.forum.now())
        if (draft := next(ready, None)) is None or shift.must_keep_quiet:
            return drafts
        if (unread := _unread(shift, table, draft)) is None:
            _send(shift, table, draft)
        elif _refresh(shift, table, unread):
            continue
        elif shift.login.refused:
            _send(shift, table, draft)  # only as far as the host's hands, and he sees what a guest cannot
        else:
            _hold(shift, shift.poll, private=bool(draft.proposal.to))


def queue(shift: Shift, drafts: list[Draft]) -> Iterator[tuple[Draft, datetime]]:
    """Each approved draft, and when it may go. While an announcement is in doubt, so is all that would follow it."""
    if any(draft.status in IN_DOUBT and _changes_the_game(draft) for draft in drafts):
        return
    state, now = shift.state, shift.forum.now()
    for draft in drafts:
        if draft.status == "approved":
            turn = now + shift.left(state.message_hold if draft.proposal.to else state.post_hold)
            not_before = draft.approval.not_before if draft.approval else None
            yield draft, max(turn, not_before or turn)


def _changes_the_game(draft: Draft) -> bool:
    return any(not isinstance(fact, OrderAccepted) for fact in draft.proposal.facts)


def last_looks(shift: Shift, table: Table) -> Iterator[tuple[Feed, datetime]]:
    """Where to look once more for each thing in doubt, and when: just before the host is asked about it."""
    for entry in table.review().record.in_doubt.values():
        feed = _shows(table, entry.body)
        tried = shift.state.outbox_tried_at if feed == "outbox" else shift.journal.note(ThreadState, table.id).tried_at
        if tried and tried < entry.at + PATIENCE:
            yield feed, entry.at + PATIENCE


def _shows(table: Table, intent: Intended) -> Feed:
    return "outbox" if intent.to else table.id


def _settled(shift: Shift, table: Table) -> list[Draft]:
    """The drafts, once what was read back is published and what the host lets out unasked is approved."""
    journal, now = shift.journal, shift.forum.now()
    with journal.transaction():
        journal.append(table.id, now, *read_back(table.review().record))
        drafts = table.drafts(now)
        if drafts and all(row.id != table.id for row in journal.games()):
            return []  # it was discarded in mid-step
        approvals = automatic.approvals(table.review(), drafts, now)
        journal.append(table.id, now, *approvals)
        return table.drafts(now) if approvals else drafts


def _unread(shift: Shift, table: Table, draft: Draft) -> Feed | None:
    """The first thing that could have changed the draft, and has not been read since our last sending."""
    needed: list[Feed] = [table.id]
    if draft.proposal.to:
        needed.append("outbox")
    # A closing post exists only once the inbox has been read past the deadline, or the host has waived that.
    closes = draft.proposal.kind in CLOSINGS and not shift.state.inbox_trouble
    if expects_mail(table.review().game) and (closes or draft.proposal.kind in ANSWERS):
        needed.append("inbox")
    return next((feed for feed in needed if feed not in shift.fresh), None)


def _refresh(shift: Shift, table: Table, feed: Feed) -> bool:
    if feed == "inbox":
        read_inbox(shift, anyway=True)
    elif feed == "outbox":
        read_outbox(shift)
    else:
        read_thread(shift, table, anyway=True)
    return feed in shift.fresh


def _send(shift: Shift, table: Table, seen: Draft) -> None:
    journal, forum, say = shift.journal, shift.forum, shift.workspace.say
    with journal.transaction():
        # The host may have changed his mind a moment ago, from another process.
        draft = next((d for d in table.drafts(forum.now()) if (d.key, d.revision) == (seen.key, seen.revision)), None)
        if draft is None or draft.status != "approved":
            return
        review = table.review()
        intent = publish.intent_of(review, draft, forum.habits.most_recipients)
        if intent.kind != "header":
            journal.append(table.id, forum.now(), intent)
    try:
        if intent.kind == "header":
            publish.edit_header(journal, table.id, forum, review.game, intent, say)
        else:
            shift.fresh.clear()
            publish.send(journal, table.id, forum, review.game, draft, intent, say)
    except ForumError as error:
        _put_off(shift, table, draft, error)
        return
    shift.state.sending_trouble = None
    if intent.kind == "header" or _is_by_hand(table, draft):
        return
    if forum.habits.flood_wait:
        _hold(shift, forum.habits.flood_wait, private=True)
        _hold(shift, forum.habits.flood_wait, private=False)
    _refresh(shift, table, _shows(table, intent))


def _is_by_hand(table: Table, draft: Draft) -> bool:
    entry = table.review().record.in_doubt.get(draft.key)
    return entry is not None and entry.body.by_hand


def _put_off(shift: Shift, table: Table, draft: Draft, error: ForumError) -> None:
    """A flood wait is the board's routine, and leaves us free to read."""
    state = shift.state
    if not isinstance(error, Throttled) or error.key == "forum.too_many_requests":
        state.sending_trouble = shift.failed(error, state.sending_trouble, table, phrase="watch.cannot_send")
    length = max(error.wait, SHORTEST_WAIT) if isinstance(error, Throttled) else shift.poll
    _hold(shift, length, private=bool(draft.proposal.to))


def _hold(shift: Shift, length: timedelta, *, private: bool) -> None:
    """A limit on messages does not hold posts back, nor the other way round."""
    state, now = shift.state, shift.forum.now()
    if private:
        state.message_hold = Wait.starting(now, max(length, shift.left(state.message_hold)))
    else:
        state.post_hold = Wait.starting(now, max(length, shift.left(state.post_hold)))
