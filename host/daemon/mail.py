"""Reads the account's private messages, and files each with the game that it belongs to.

The host reads this inbox too, so messages are tracked by id. One that no player is party to is never opened.
"""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from adjudicator.game import Game
from adjudicator.phases import FIRST_NIGHT
from adjudicator.record import Published
from host.commands.table import Table
from host.daemon.shift import Shift
from host.daemon.thread import renamings
from poster.drafts import Draft
from scraper.changes import MessageSeen, MessageWithdrawn
from scraper.errors import ForumError, Refused, Unsupported
from scraper.model import Envelope, Member, Message

NEARLY_FULL = 0.8
GAME_NUMBER = re.compile(r"(?:партия|game)\s*(?:№|no\.?|#)?\s*(\d{1,9})", re.IGNORECASE)


def expects_mail(game: Game) -> bool:
    return game.period is not None and game.options.read_messages


def inbox_interval(shift: Shift) -> timedelta | None:
    """None while no game needs it read."""
    needed = any(expects_mail(table.review().game) for table in shift.tables)
    return timedelta(seconds=shift.workspace.settings.inbox_seconds) if needed else None


def read_inbox(shift: Shift, *, anyway: bool = False, closing: bool = False) -> None:
    """`closing`: a phase waits for this read."""
    state, now, interval = shift.state, shift.forum.now(), inbox_interval(shift)
    if not interval or shift.must_keep_quiet:
        return
    if not (anyway or (closing and not state.inbox_trouble) or shift.is_due(state.inbox_tried_at, interval)):
        return
    try:
        inbox = shift.forum.inbox()
        now = min(now, shift.forum.now())
        state.fullness = inbox.fullness
        # An edit inside a conversation does not show in the list.
        _open_new(shift, "in", inbox.envelopes, reopen=closing)
        if inbox.holding_back:
            raise Refused("watch.holding_back")
    except Unsupported:
        shift.unreadable.add("inbox")  # the host pastes the orders in
    except ForumError as error:
        state.inbox_tried_at, state.inbox_trouble = shift.forum.now(), shift.failed(error, state.inbox_trouble)
        return
    shift.recovered(state.inbox_trouble)
    state.inbox_tried_at, state.inbox_read_at, state.inbox_trouble = now, now, None
    if (state.fullness or 0) >= NEARLY_FULL:
        text = shift.workspace.say("news.nearly_full", percent=round(100 * (state.fullness or 0)))
        shift.alert(None, "trouble", f"full {now.date()}", text)
    shift.fresh.add("inbox")


def look_for_messages_in_doubt(shift: Shift) -> None:
    in_doubt = any(entry.body.to for table in shift.tables for entry in table.review().record.in_doubt.values())
    if in_doubt and shift.is_due(
        shift.state.outbox_tried_at, timedelta(seconds=shift.workspace.settings.inbox_seconds)
    ):
        read_outbox(shift)


def watch_outbox(shift: Shift, table: Table, drafts: list[Draft]) -> None:
    """Now and then, while the host may answer a player by hand, or a player has not come for his role."""
    review, interval = table.review(), timedelta(minutes=shift.workspace.settings.sweep_minutes)
    roles = (entry.body.source.id for entry in review.record.all(Published) if entry.body.intent.kind == "role")
    unread = review.game.phase == FIRST_NIGHT and not set(shift.state.undelivered).isdisjoint(roles)
    watched = unread or shift.state.outbox_trouble or any(draft.proposal.to for draft in drafts)
    if watched and shift.is_due(shift.state.outbox_tried_at, interval):
        read_outbox(shift)


def read_outbox(shift: Shift) -> None:
    state = shift.state
    if shift.must_keep_quiet:
        return
    try:
        envelopes = shift.forum.outbox()
        _open_new(shift, "out", envelopes)
        state.undelivered = [envelope.id for envelope in envelopes if not envelope.delivered]
    except Unsupported:
        pass
    except ForumError as error:
        state.outbox_tried_at, state.outbox_trouble = shift.forum.now(), shift.failed(error, state.outbox_trouble)
        return
    shift.recovered(state.outbox_trouble)
    state.outbox_tried_at, state.outbox_trouble = shift.forum.now(), None
    shift.fresh.add("outbox")


def _open_new(shift: Shift, folder: str, envelopes: Sequence[Envelope], *, reopen: bool = False) -> None:
    known = shift.state.markers.get(folder)
    markers: dict[str, str] = {}
    withdrawals: list[tuple[Table, MessageWithdrawn]] = []
    messages: list[Message] = []
    before_the_games = False
    for envelope in envelopes:
        tables = _games_of(shift, envelope.people)
        if not tables:
            continue
        markers[envelope.id] = "withdrawn" if envelope.withdrawn else envelope.marker
        seen_before = (known or {}).get(envelope.id) == markers[envelope.id]
        if before_the_games or (seen_before and not (reopen and envelope.marker)):
            continue
        if envelope.withdrawn:
            withdrawals += [
                (table, MessageWithdrawn(envelope)) for table in tables if known is not None and not seen_before
            ]
            continue
        inside = shift.forum.open(envelope)
        messages[:0] = inside
        if not inside:
            del markers[envelope.id]  # the next list shows whether it was withdrawn, or must be opened again
        started = min(_start(table) for table in shift.tables if table.review().game.periods)
        before_the_games = bool(inside) and inside[-1].stamp.latest < started
    with shift.journal.transaction():
        for table, withdrawn in withdrawals:
            shift.journal.append(table.id, shift.forum.now(), withdrawn)
        for message in messages:
            _file(shift, message)
    shift.state.markers[folder] = markers


def _start(table: Table) -> datetime:
    return table.review().game.periods[0].opened.at


def _games_of(shift: Shift, people: Sequence[Member]) -> list[Table]:
    ids = {member.id for member in people if member.id}
    games = ((table, table.review()) for table in shift.tables)
    return [
        table
        for table, review in games
        if (review.game.period or review.record.in_doubt)
        and review.game.periods
        and any(player.member.id in ids for player in review.game.players.values())
    ]


def _file(shift: Shift, message: Message) -> None:
    ours = any(table.review().game.setup.host.id == message.author.id for table in shift.tables)
    tables = _games_of(shift, message.recipients if ours else [message.author])
    tables = [table for table in tables if message.stamp.latest >= _start(table)]
    if len(tables) > 1 and (numbered := GAME_NUMBER.search(message.subject)):
        tables = [table for table in tables if table.review().game.setup.number == int(numbered[1])] or tables
    for table in tables:
        earlier = shift.journal.message(table.id, message.id)
        if earlier and (earlier.message.fingerprint == message.fingerprint or ours):
            continue
        if not ours and not table.review().game.options.read_messages:
            continue
        written = _written(message, None if ours else shift.state.inbox_read_at, changed=earlier is not None)
        seen = MessageSeen(message, written, edited=not ours and bool(earlier or message.edit), shared=len(tables) > 1)
        renamed = renamings(table.review().game, [message.author])
        shift.journal.append(table.id, max(shift.forum.now(), written), *renamed, seen)


def _written(message: Message, last_read: datetime | None, *, changed: bool) -> datetime:
    """Stamps of messages are rough, but this text was not there at our last read."""
    if changed and not message.edit and last_read:
        return last_read
    stamp = message.edit.stamp if message.edit else message.stamp
    return min(max(stamp.earliest, last_read or stamp.earliest), stamp.latest)
