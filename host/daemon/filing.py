"""Opens a folder's new messages, and files each with the game that it belongs to.

The host reads this inbox too, so messages are tracked by id. One that no player is party to is never opened.
"""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from host.commands.table import Table
from host.daemon.shift import Shift
from host.daemon.thread import renamings
from scraper.changes import MessageSeen, MessageWithdrawn
from scraper.model import Envelope, Member, Message

GAME_NUMBER = re.compile(r"(?:партия|game)\s*(?:№|no\.?|#)?\s*(\d{1,9})", re.IGNORECASE)


def file_new(
    shift: Shift, folder: Literal["in", "out"], envelopes: Sequence[Envelope], *, reopen: bool = False
) -> None:
    """`envelopes` run from the newest. With `reopen`, conversations that look unchanged are opened too."""
    is_first_look, known = folder not in shift.state.markers, shift.state.markers.get(folder, {})
    relevant = [envelope for envelope in envelopes if _games_of(shift, envelope.people)]
    markers = {envelope.id: "withdrawn" if envelope.withdrawn else envelope.marker for envelope in relevant}
    withdrawn: list[Envelope] = []
    messages: list[Message] = []
    for envelope in relevant:
        changed = known.get(envelope.id) != markers[envelope.id]
        if envelope.withdrawn:
            if changed and not is_first_look:
                withdrawn.append(envelope)
        elif changed or (reopen and envelope.marker):
            inside = shift.forum.open(envelope)
            messages = [*inside, *messages]
            if not inside:
                del markers[envelope.id]  # the next list shows whether it was withdrawn, or must be opened again
            elif inside[-1].stamp.latest < _first_start(shift):
                break
    with shift.journal.transaction():
        for envelope in withdrawn:
            for table in _games_of(shift, envelope.people):
                shift.journal.append(table.id, shift.forum.now(), MessageWithdrawn(envelope))
        for message in messages:
            _file(shift, message)
    shift.state.markers[folder] = markers


def _first_start(shift: Shift) -> datetime:
    return min(_start(table) for table in shift.tables if table.review().game.periods)


def _start(table: Table) -> datetime:
    return table.review().game.periods[0].opened.at


def _games_of(shift: Shift, people: Sequence[Member]) -> list[Table]:
    ids = {member.id for member in people if member.id}
    return [
        table
        for table in shift.tables
        if _takes_mail(table) and any(player.member.id in ids for player in table.review().game.players.values())
    ]


def _takes_mail(table: Table) -> bool:
    """A game that is over still does, while we look for something that we sent."""
    review = table.review()
    return bool(review.game.periods and (review.game.period or review.record.in_doubt))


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
