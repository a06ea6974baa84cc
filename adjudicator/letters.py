"""The players' private messages: each is an order, a question for the host, or the mafia's talk (N2, N11, N14)."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import filterfalse
from typing import Any

from adjudicator.decisions import EnterOrder
from adjudicator.facts import Order
from adjudicator.findings import Finding, Kind, Source
from adjudicator.game import Game, Player
from adjudicator.orders import SIDES, OrderBook
from adjudicator.posts import EXCERPT
from adjudicator.reading import orders as wording
from adjudicator.record import Entry, Moment, Record
from adjudicator.roles import MAFIA, Act, Role
from scraper.changes import MessageSeen, MessageWithdrawn
from scraper.model import Message

_read = lru_cache(maxsize=256)(wording.read_message)

USUAL_ACT: Mapping[Role | None, wording.Act] = {
    "don": "shoot",
    "maniac": "shoot",
    "priestess": "visit",
    "doctor": "heal",
}
CHAT_SUBJECT = re.compile(r"чат мафии|mafia chat", re.IGNORECASE)


@dataclass(frozen=True)
class Letter:
    key: str
    entry: Entry[MessageSeen]
    sender: Player
    moment: Moment
    in_chat: bool

    @property
    def message(self) -> Message:
        return self.entry.body.message

    def order(self, act: Act, target: str | None) -> Order:
        return Order(
            key=self.key,
            actor=self.sender.id,
            power=self.sender.power or "civilian",
            act=act,
            target=target,
            at=self.moment.at,
            message=self.message.id,
            in_chat=self.in_chat and self.sender.role in MAFIA,
        )

    def finding(self, kind: Kind, **details: Any) -> Finding:
        return Finding(
            kind=kind,
            about=self.key,
            at=self.moment.at,
            name=self.sender.name,
            player=self.sender.id,
            source=Source(self.message.id, self.moment.at, url=self.message.url),
            text=self.message.text[:EXCERPT],
            **details,
        )


def read_letters(game: Game, record: Record, book: OrderBook) -> list[Finding]:
    """Fills the book, and returns what the host should see."""
    letters = list(_letters(game, record))
    findings = [*_withdrawn(game, record), *_chat_faults(game, letters)]
    events: list[Letter | Entry[EnterOrder]] = [*letters, *record.all(EnterOrder, after=book.period.entry)]
    for event in sorted(events, key=lambda event: event.moment):
        if isinstance(event, Letter):
            findings += _judge(game, record, book, event)
        elif not book.fault(order := entered(game, event), event.moment, overrule=True):
            book.take(order)
    return findings


def entered(game: Game, entry: Entry[EnterOrder]) -> Order:
    decision = entry.body
    power = game.players[decision.player].power or "civilian"
    return Order(
        key=f"h{entry.seq}", actor=decision.player, power=power, act=decision.act, target=decision.target, at=entry.at
    )


def _letters(game: Game, record: Record) -> Iterator[Letter]:
    versions: dict[str, int] = {}
    for entry in record.all(MessageSeen):
        message = entry.body.message
        version = versions[message.id] = versions.get(message.id, -1) + 1
        stamp = message.edit.stamp if message.edit else message.stamp
        moment = game.place(entry.body.written, max(stamp.latest, entry.body.written), entry.seq)
        period, sender = game.period_at(moment), game.seat_of(message.author, moment)
        if not period or not sender:
            continue
        readers = (game.seat_of(member, moment) for member in message.recipients)
        to_allies = sender.role in MAFIA and any(r and r is not sender and r.role in MAFIA for r in readers)
        in_chat = to_allies or (game.has_roles and bool(CHAT_SUBJECT.search(message.subject)))
        # The minutes of a closed phase already hold what its letters came to.
        if period is game.period or not period.minutes or entry.seq > period.minutes.last_entry:
            yield Letter(f"{message.id}.{version}" if version else message.id, entry, sender, moment, in_chat)


def request_key(order: Order) -> str:
    """Of the extension that it asks for."""
    return f"extension:m{order.key}"


def _judge(game: Game, record: Record, book: OrderBook, letter: Letter) -> Iterator[Finding]:
    sender, moment = letter.sender, letter.moment
    in_chat = letter.in_chat and sender.role in MAFIA
    if not sender.alive_at(moment):
        yield from [] if in_chat else [letter.finding("player_message", why="last_words")]
        return
    if in_chat and game.mafia(moment)[0] is not sender:
        return
    if letter.entry.body.edited:
        yield letter.finding("edited_message")
    act, target, notice = _understand(game, book, letter, in_chat=in_chat)
    if notice:
        yield notice
        act, target = (act, target) if act else _settled(record, notice)
    if pinned := book.period.accepted.get(letter.key):
        act, target = pinned.act, pinned.target
    if act:
        order = letter.order(act, target)
        if why := _refusal(record, book, order, moment):
            yield letter.finding("refused_order", why=why, act=act, in_chat=in_chat)
        else:
            book.take(order)


def _understand(
    game: Game, book: OrderBook, letter: Letter, *, in_chat: bool
) -> tuple[Act | None, str | None, Finding | None]:
    """The act and the target of a clear order, and what the host should see."""
    sender = letter.sender
    request = _read(
        letter.message.spans,
        game.names,
        sender=sender.id,
        usual=USUAL_ACT.get(sender.power),
        bare_name=sender.role in ("maniac", "priestess", "doctor"),
    )
    passed_on = letter.finding("player_message", why=request.topic or "")
    if not game.has_roles:
        return None, None, passed_on
    act: Act | None = request.side if request.kind == "side" else None
    if request.kind not in ("side", "talk", "unclear"):
        act = request.kind
    if act in SIDES and (sender.role != "maniac" or (act == book.side and not book.side_is_open)):
        act = None
    if in_chat and act not in ("shoot", "pass", "extension"):
        act = None

    candidates = (request.target,) if request.target else request.candidates
    doubt = partial(letter.finding, candidates=candidates, act=act or request.act)
    if letter.entry.body.shared and (act or (request.kind == "unclear" and not in_chat)):
        return None, None, doubt("unclear_order", why="two_games")
    if request.kind == "unclear":
        # Among the mafia a musing is talk, but what may have been meant for its shot must not be lost.
        aims = request.act == "shoot" and game.phase.has_orders
        if not in_chat or (aims and len(candidates) > 1):
            return None, None, doubt("unclear_order")
        if aims and candidates and "?" not in letter.message.text:
            return None, None, doubt("player_message", why="musing")
    return act, request.target, passed_on if request.topic or not (act or in_chat) else None


def _refusal(record: Record, book: OrderBook, order: Order, moment: Moment) -> str:
    if moment < book.period.opened:
        return "too_late"
    if fault := book.fault(order, moment):
        return fault
    if order.act == "extension" and order.key not in book.period.accepted:
        asked_for = request_key(order)
        # A notice that was published and yet granted nothing has been corrected.
        if asked_for in record.rejected or asked_for in record.published:
            return "declined"
    # He was told no, so a deadline that has moved since must not make an order of it.
    return "too_late" if f"refusal:{order.key}" in record.published else ""


def _settled(record: Record, finding: Finding) -> tuple[Act | None, str | None]:
    settled = record.settlements.get(finding.key)
    if settled is None or settled.choice in ("dismiss", "accept", "vote", "abstain", "withdraw"):
        return None, None
    return settled.choice, settled.target


def _withdrawn(game: Game, record: Record) -> Iterator[Finding]:
    for entry in filterfalse(game.has_minuted, record.all(MessageWithdrawn)):
        envelope = entry.body.envelope
        for sender in filter(None, (game.seat_of(member, entry.moment) for member in envelope.people)):
            yield Finding(
                kind="withdrawn_message",
                about=envelope.id,
                at=entry.at,
                name=sender.name,
                player=sender.id,
                text=envelope.subject,
            )


def _chat_faults(game: Game, letters: list[Letter]) -> Iterator[Finding]:
    for letter in letters:
        if not letter.in_chat:
            continue
        members = [member for member in (letter.message.author, *letter.message.recipients) if not game.is_host(member)]
        seats = {member.name: game.seat_of(member, letter.moment) for member in members}
        faults = [("stranger", name) for name, seat in seats.items() if not seat or seat.role not in MAFIA]
        faults += [("holds_dead", name) for name, seat in seats.items() if seat and not seat.alive_at(letter.moment)]
        faults += [("lacks", ally.name) for ally in game.mafia(letter.moment) if ally not in seats.values()]
        for why, name in faults:
            yield Finding(kind="mafia_chat", about=f"{why}.{name}", at=letter.moment.at, why=why, text=name)


def chat_was_opened(game: Game, record: Record) -> bool:
    return any(letter.in_chat for letter in _letters(game, record))
