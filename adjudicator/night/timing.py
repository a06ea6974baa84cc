"""Places a private message, whose stamp is only an interval, against the start of its phase and its deadlines."""

from adjudicator.game.deadlines import READING_TIME
from adjudicator.game.state import Game
from adjudicator.night.letter import Letter
from adjudicator.night.orders import OrderBook
from adjudicator.record.entries import Entry, Intended, Moment, Published, Record
from adjudicator.record.facts import Order
from scraper.changes import MessageSeen


def moment_of(game: Game, record: Record, entry: Entry[MessageSeen]) -> Moment:
    """A message that we read after sending the phase's opening post is placed as if we had seen that post first.

    The thread may have been unreadable for a while, and an order given in the post's own minute would then be refused.
    """
    message, written, order = entry.body.message, entry.body.written, float(entry.seq)
    if game.periods and entry.seq < (seen := game.periods[-1].opened.order):
        key = record.all(Published, after=game.periods[-1].entry - 1)[0].body.intent.key
        sent = [each.seq for each in record.all(Intended) if each.body.key == key and not each.body.by_hand]
        if sent and sent[-1] < entry.seq:
            order = seen + entry.seq / seen
    return game.place(written, max((message.edit or message).stamp.latest, written), order)


def refusal_if_late(book: OrderBook, letter: Letter, order: Order) -> str:
    """Returns why the order would be refused if it was written as late as its stamp allows. Only the host can tell."""
    latest = Moment(letter.written_by - READING_TIME, letter.moment.order)
    if latest <= letter.moment or order.key in book.period.accepted:
        return ""
    why = book.fault(order, latest)
    return why if why in ("too_late", "side_final", "request_late") else ""
