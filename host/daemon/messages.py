"""Opens a folder's new messages, and records each in the journal of the game that it belongs to.

The host reads this inbox too, so messages are tracked by id. Only a message from or to a player is opened.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Literal

from adjudicator.game.state import Game
from host.daemon.context import StepContext
from host.daemon.recording import renamings
from host.service.game import GameService
from host.service.subjects import game_numbers
from poster.drafts import PATIENCE
from scraper.changes import NEVER, MessageSeen, MessageWithdrawn
from scraper.model import Envelope, Member, Message, Stamp

ROUNDING = timedelta(minutes=1)


def record_new(
    context: StepContext, folder: Literal["in", "out"], envelopes: Sequence[Envelope], *, reopen: bool = False
) -> None:
    """`envelopes` are sorted newest first. With `reopen`, conversations that look unchanged are opened too."""
    is_first_look, known = folder not in context.state.markers, context.state.markers.get(folder, {})
    sent = folder == "out"
    starts = [start for service in context.services if (start := _start(service, sent=sent))]
    # What a player wrote before he was replaced still counts, and may not have been read yet.
    since = None if sent else (context.state.inbox_read_at or NEVER) - ROUNDING
    ids = {
        id_ for each in context.services if _start(each, sent=sent) for id_ in _member_ids(each, sent=sent, since=since)
    }
    relevant = [envelope for envelope in envelopes if not ids.isdisjoint([member.id for member in envelope.people])]
    markers = {envelope.id: "withdrawn" if envelope.withdrawn else envelope.marker for envelope in relevant}
    withdrawn: list[Envelope] = []
    messages: list[Message] = []
    # Messages are recorded oldest first, and so only once all are open. A rate limit may allow few at a time.
    opened = context.workspace.unrecorded_mail.setdefault((context.account_id, folder), {})
    for envelope in relevant:
        changed = known.get(envelope.id) != markers[envelope.id]
        if envelope.withdrawn:
            if changed and not is_first_look:
                withdrawn.append(envelope)
        elif changed or (reopen and envelope.marker):
            key = envelope.id, envelope.marker, reopen
            inside = opened[key] = opened.get(key) or context.forum.open(envelope)
            messages = [*inside, *messages]
            if not inside:
                del markers[envelope.id]  # The next listing shows whether it was withdrawn or must be opened again.
            elif inside[-1].stamp.latest < min(starts):
                break
    with context.journal.transaction():
        for envelope in withdrawn:
            for service in _games_of(context, envelope.people, sent=False, since=since):
                context.journal.append(service.id, context.forum.now(), MessageWithdrawn(envelope))
        # Conversations interleave, and sent messages may come from two folders.
        is_sorted = not sent and not any(envelope.marker and not envelope.withdrawn for envelope in relevant)
        for message in _in_order(messages) if is_sorted else messages:
            _record_message(context, message)
    context.state.markers[folder] = markers
    opened.clear()


def _in_order(messages: Sequence[Message]) -> Iterator[Message]:
    """Narrows the stamps of a folder's messages, oldest first, so that none can come before an older one.

    A stamp such as «5 минут назад» is counted back from the moment of opening, and we open the newest first.
    """
    earliest = NEVER
    for message in messages:
        stamp = message.stamp
        earliest = min(max(earliest, stamp.earliest), stamp.latest)
        yield replace(message, stamp=Stamp(max(stamp.at, earliest), earliest, stamp.latest))


def _start(service: GameService, *, sent: bool) -> datetime | None:
    """Returns the time from which a folder matters to the game, or None if it does not matter now.

    Before a game opens and after it ends, we only look for something that we sent. A restored journal may not know
    that it was sent, so the outbox matters for as long as the finished game has drafts.
    """
    game, in_doubt = service.review().game, service.review().record.in_doubt.values()
    starts = [entry.at - PATIENCE for entry in in_doubt if sent and entry.body.to]
    if game.periods and (game.period or in_doubt or sent):
        starts.append(game.periods[0].opened.at)
    return min(starts, default=None)


def _games_of(
    context: StepContext, people: Sequence[Member], *, sent: bool, since: datetime | None
) -> dict[GameService, datetime]:
    """Returns the games in which any of these people has a part, each with its `_start`."""
    ids = {member.id for member in people}
    games = (each for each in context.services if ids & _member_ids(each, sent=sent, since=since))
    starts = {each: _start(each, sent=sent) for each in games}
    return {service: start for service, start in starts.items() if start}


def _member_ids(service: GameService, *, sent: bool, since: datetime | None) -> set[str]:
    """Besides the present players, it lists those who were replaced after `since`."""
    review = service.review()
    members = [member for player in review.game.players.values() for member in player.accounts]
    members += _replaced_after(review.game, since) if since else []
    members += [member for entry in review.record.in_doubt.values() if sent for member in entry.body.to]
    return {member.id for member in members if member.id}


def _replaced_after(game: Game, time: datetime) -> list[Member]:
    former = (pair for p in game.players.values() for pair in zip(p.predecessors, p.former_owners, strict=True))
    return [account for (member, left), owner in former if left.at >= time for account in (member, owner) if account]


def _record_message(context: StepContext, message: Message) -> None:
    ours = any(service.review().game.setup.host.id == message.author.id for service in context.services)
    written_from = None if ours else (message.edit or message).stamp.earliest
    games = _games_of(context, message.recipients if ours else [message.author], sent=ours, since=written_from)
    services = [service for service, start in games.items() if message.stamp.latest >= start]
    if len(services) > 1 and (numbers := game_numbers(message.subject)):
        services = [service for service in services if service.review().game.setup.number in numbers] or services
    for service in services:
        earlier = context.journal.message(service.id, message.id)
        if earlier and (earlier.message.fingerprint == message.fingerprint or ours):
            continue
        if not ours and not service.review().game.options.read_messages:
            continue
        written = _written(message, None if ours else context.state.inbox_read_at, changed=earlier is not None)
        seen = MessageSeen(
            message, written, edited=not ours and bool(earlier or message.edit), shared=len(services) > 1
        )
        renamed = renamings(service.review().game, [message.author])
        context.journal.append(service.id, max(context.forum.now(), written), *renamed, seen)


def _written(message: Message, last_read: datetime | None, *, changed: bool) -> datetime:
    """Estimates when a text was written, from its imprecise timestamp and the last read that did not show it."""
    if changed and not message.edit and last_read:
        return last_read
    stamp = message.edit.stamp if message.edit else message.stamp
    return min(max(stamp.earliest, last_read or stamp.earliest), stamp.latest)
