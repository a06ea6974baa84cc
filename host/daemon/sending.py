"""Sends a game's approved drafts one by one, each after a fresh read (promises 2 and 3)."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from adjudicator import chance
from adjudicator.decisions import Approve, Reject
from adjudicator.facts import OrderAccepted
from config.clock import Wait
from host.commands.state import ThreadState
from host.commands.table import Table
from host.daemon.mail import expects_mail, read_inbox, read_outbox
from host.daemon.shift import Shift
from host.daemon.thread import read_thread
from poster import publish
from poster.drafts import IN_DOUBT, PATIENCE, Draft
from scraper.errors import ForumError, Throttled

# A forum that asks for "no wait" still gets a moment's peace.
SHORTEST_WAIT = timedelta(seconds=2)
CLOSINGS = ("verdict", "blitz", "morning")
ANSWERS = ("stretcher", "answer", "reminder")


def send_approved(shift: Shift, table: Table) -> list[Draft]:
    """Returns the drafts that remain."""
    for source, at in last_looks(shift, table):
        if at <= shift.forum.now():
            _refresh(shift, table, source)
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
            _hold(shift, draft, shift.poll)


def queue(shift: Shift, drafts: list[Draft]) -> Iterator[tuple[Draft, datetime]]:
    """Each approved draft, and when it may go. While an announcement is in doubt, so is all that would follow it."""
    doubtful = (fact for draft in drafts if draft.status in IN_DOUBT for fact in draft.proposal.facts)
    if not all(isinstance(fact, OrderAccepted) for fact in doubtful):
        return
    state, now = shift.state, shift.forum.now()
    for draft in drafts:
        if draft.status == "approved":
            turn = now + shift.left(state.message_hold if draft.proposal.to else state.post_hold)
            yield draft, max(filter(None, (turn, draft.approval.not_before if draft.approval else None)))


def last_looks(shift: Shift, table: Table) -> Iterator[tuple[object, datetime]]:
    """Where to look once more for each thing in doubt, and when: just before the host is asked about it."""
    for entry in table.review().record.in_doubt.values():
        tried = shift.state.outbox_tried_at if entry.body.to else shift.journal.note(ThreadState, table.id).tried_at
        if tried and tried < entry.at + PATIENCE:
            yield "outbox" if entry.body.to else table.id, entry.at + PATIENCE


def _settled(shift: Shift, table: Table) -> list[Draft]:
    """The drafts, once what was read back is published and what the host lets out unasked is approved."""
    journal, now = shift.journal, shift.forum.now()
    with journal.transaction():
        journal.append(table.id, now, *publish.read_back(table.review().record))
        drafts = table.drafts(now)
        approvals = [_approval(table, draft, now) for draft in drafts if _is_automatic(table, draft)]
        journal.append(table.id, now, *approvals)
        return table.drafts(now) if approvals else drafts


def _is_automatic(table: Table, draft: Draft) -> bool:
    review = table.review()
    if draft.proposal.kind not in review.game.options.auto or draft.needs_a_look:
        return False
    # Once the host has taken a draft in hand, it is his.
    answers = (entry.body for entry in review.record.verdicts if entry.body.key == draft.key)
    his = any(isinstance(a, Reject) or (isinstance(a, Approve) and not a.automatic) for a in answers)
    return draft.status in ("waiting", "stale") and not his


def _approval(table: Table, draft: Draft, now: datetime) -> Approve:
    setup = table.review().game.setup
    delay = timedelta(minutes=setup.options.discreet_minutes) * (1 + 3 * chance.fraction(setup.seed, draft.key)) / 4
    not_before = now + delay if draft.proposal.discreet else None
    return Approve(draft.key, draft.revision, draft.editable, not_before, automatic=True)


def _unread(shift: Shift, table: Table, draft: Draft) -> object | None:
    """The first thing that could have changed the draft, and has not been read since our last sending."""
    needed: list[object] = [table.id]
    if draft.proposal.to:
        needed.append("outbox")
    # A closing post exists only once the inbox has been read past the deadline, or the host has waived that.
    kind = draft.proposal.kind
    if expects_mail(table.review().game) and (kind in ANSWERS or (kind in CLOSINGS and not shift.state.inbox_trouble)):
        needed.append("inbox")
    return next((source for source in needed if source not in shift.fresh), None)


def _refresh(shift: Shift, table: Table, source: object) -> bool:
    if source == "inbox":
        read_inbox(shift, anyway=True)
    elif source == "outbox":
        read_outbox(shift)
    else:
        read_thread(shift, table, anyway=True)
    return source in shift.fresh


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
        _hold(shift, None, forum.habits.flood_wait)
    _refresh(shift, table, "outbox" if intent.to else table.id)


def _is_by_hand(table: Table, draft: Draft) -> bool:
    entry = table.review().record.in_doubt.get(draft.key)
    return entry is not None and entry.body.by_hand


def _put_off(shift: Shift, table: Table, draft: Draft, error: ForumError) -> None:
    """A flood wait is the board's routine, and leaves us free to read."""
    state = shift.state
    if not isinstance(error, Throttled) or error.key == "forum.too_many_requests":
        state.sending_trouble = shift.failed(error, state.sending_trouble, table, phrase="watch.cannot_send")
    _hold(shift, draft, max(error.wait, SHORTEST_WAIT) if isinstance(error, Throttled) else shift.poll)


def _hold(shift: Shift, like: Draft | None, length: timedelta) -> None:
    """A limit on messages does not hold posts back, nor the other way round. With no draft, both wait."""
    state, now = shift.state, shift.forum.now()
    if like is None or like.proposal.to:
        state.message_hold = Wait.starting(now, max(length, shift.left(state.message_hold)))
    if like is None or not like.proposal.to:
        state.post_hold = Wait.starting(now, max(length, shift.left(state.post_hold)))
