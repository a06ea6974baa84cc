"""When to read the account's inbox and outbox (promises 4 and 8)."""

from adjudicator.game import Game
from adjudicator.phases import FIRST_NIGHT
from adjudicator.record import Published
from host.commands.table import Table
from host.daemon.filing import file_new
from host.daemon.shift import Shift
from poster.drafts import Draft
from scraper.errors import ForumError, Refused, Unsupported

NEARLY_FULL = 0.8


def expects_mail(game: Game) -> bool:
    return game.period is not None and game.options.read_messages


def is_inbox_needed(shift: Shift) -> bool:
    return any(expects_mail(table.review().game) for table in shift.tables)


def read_inbox(shift: Shift, *, anyway: bool = False, closing: bool = False) -> None:
    """`closing`: a phase waits for this read."""
    state, now = shift.state, shift.forum.now()
    if not is_inbox_needed(shift) or shift.must_keep_quiet:
        return
    if not (anyway or (closing and not state.inbox_trouble) or shift.is_due(state.inbox_tried_at, shift.mail_poll)):
        return
    try:
        inbox = shift.forum.inbox()
        now = min(now, shift.forum.now())
        state.fullness = inbox.fullness
        # An edit inside a conversation does not show in the list.
        file_new(shift, "in", inbox.envelopes, reopen=closing)
        if inbox.holding_back:
            raise Refused("watch.holding_back")
    except Unsupported:
        shift.unreadable.add("inbox")  # the host pastes the orders in
    except ForumError as error:
        state.inbox_tried_at, state.inbox_trouble = shift.forum.now(), shift.failed(error, state.inbox_trouble)
        return
    shift.recovered(state.inbox_trouble)
    state.inbox_tried_at, state.inbox_read_at, state.inbox_trouble = now, now, None
    if state.fullness and state.fullness >= NEARLY_FULL:
        text = shift.workspace.say("news.nearly_full", percent=round(100 * state.fullness))
        shift.alert(None, "trouble", f"full {now.date()}", text)
    shift.fresh.add("inbox")


def look_for_messages_in_doubt(shift: Shift) -> None:
    in_doubt = any(entry.body.to for table in shift.tables for entry in table.review().record.in_doubt.values())
    if in_doubt and shift.is_due(shift.state.outbox_tried_at, shift.mail_poll):
        read_outbox(shift)


def watch_outbox(shift: Shift, table: Table, drafts: list[Draft]) -> None:
    """Now and then, while the host may answer a player by hand, or a player has not come for his role."""
    review = table.review()
    roles = (entry.body.source.id for entry in review.record.all(Published) if entry.body.intent.kind == "role")
    unread = review.game.phase == FIRST_NIGHT and not set(shift.state.undelivered).isdisjoint(roles)
    watched = unread or shift.state.outbox_trouble or any(draft.proposal.to for draft in drafts)
    if watched and shift.is_due(shift.state.outbox_tried_at, shift.sweep):
        read_outbox(shift)


def read_outbox(shift: Shift) -> None:
    state = shift.state
    if shift.must_keep_quiet:
        return
    try:
        envelopes = shift.forum.outbox()
        file_new(shift, "out", envelopes)
        state.undelivered = [envelope.id for envelope in envelopes if not envelope.delivered]
    except Unsupported:
        pass
    except ForumError as error:
        state.outbox_tried_at, state.outbox_trouble = shift.forum.now(), shift.failed(error, state.outbox_trouble)
        return
    shift.recovered(state.outbox_trouble)
    state.outbox_tried_at, state.outbox_trouble = shift.forum.now(), None
    shift.fresh.add("outbox")
