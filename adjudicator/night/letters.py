"""Sorts the players' private messages into orders, questions for the host and the mafia's talk (N2, N11, N14)."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from adjudicator.day.asking import letter_only_wants_count, private_vote
from adjudicator.game.player import Player
from adjudicator.game.state import Game
from adjudicator.night import slots
from adjudicator.night.dialogue import Dialogue, Reading
from adjudicator.night.letter import Letter
from adjudicator.night.orders import OrderBook
from adjudicator.night.timing import moment_of, refusal_if_late
from adjudicator.phases import FIRST_NIGHT, Phase
from adjudicator.post_cache import per_post
from adjudicator.reading.letters.orders import Matter, Request, read_message
from adjudicator.reading.letters.sender import Sender, vocabulary_of
from adjudicator.record.decisions import EnterOrder, Settle
from adjudicator.record.draft_kinds import ENTERED, DraftKind, entered_order_key, request_key, role_key
from adjudicator.record.entries import Entry, Moment, Record
from adjudicator.record.facts import Order
from adjudicator.record.findings import Finding, Kind
from adjudicator.roles import EXTENSION, PASS, SIDES, Act
from config.grammar import LANGUAGES
from config.rulebooks.names import names_of
from config.rulebooks.schema import Rulebook
from scraper.changes import MessageSeen, MessageWithdrawn
from scraper.model import Message

_read = per_post(read_message)


def read_letters(game: Game, record: Record, book: OrderBook) -> tuple[Dialogue, list[Finding]]:
    """Enters the orders in `book`. Returns our questions about the unclear ones, and what the host should see."""
    letters = list(_letters(game, record))
    dialogue = Dialogue(book, record, letters)
    findings = [*_withdrawn(game, record), *_chat_faults(game, letters)]
    events: list[Letter | Entry[EnterOrder]] = [*letters, *record.all(EnterOrder, after=book.period.entry)]
    for event in sorted(events, key=lambda event: event.moment):
        if isinstance(event, Letter):
            findings += _judge(game, record, dialogue, event)
        else:
            order = entered(game, event)
            if book.fault(order, event.moment, overrule=True):
                continue
            replaced = book.disagreeing(order)
            book.take(order, *slots.other_passes(game, order, event.moment))
            # A letter may be written before the host's entry and yet be read after it, so that he never saw it.
            for letter in letters:
                if replaced and letter.key == replaced.key.partition("~")[0] and letter.entry.seq > event.seq:
                    findings += _contest(record, book, replace(letter, key=replaced.key, moment=event.moment), replaced)
    return dialogue, findings


def entered(game: Game, entry: Entry[EnterOrder]) -> Order:
    """Returns the order that the host entered in a player's name."""
    decision = entry.body
    power = slots.slot_for(game, game.players[decision.player], decision.act)
    key = entered_order_key(entry.seq)
    return Order(key=key, actor=decision.player, power=power, act=decision.act, target=decision.target, at=entry.at)


def _letters(game: Game, record: Record) -> Iterator[Letter]:
    versions: dict[str, int] = {}
    for entry in record.all(MessageSeen):
        message = entry.body.message
        version = versions[message.id] = versions.get(message.id, -1) + 1
        moment = moment_of(game, record, entry)
        period, sender = game.period_at(moment), game.seat_of(message.author, moment)
        if not period or not sender or not game.threads.has(entry.body.topic):
            continue
        # The messages of a closed phase are not judged again, because its snapshot holds the result.
        if period is game.period or not period.snapshot or entry.seq > period.snapshot.last_entry:
            key = f"{message.id}.{version}" if version else message.id
            # The hidden thread belongs to the first family.
            chat = (
                next(iter(game.rulebook.families), None)
                if entry.body.topic
                else _chat_of(game, message, sender, moment)
            )
            yield Letter(key, entry, sender, moment, chat, in_chat=chat is not None and chat == game.family_of(sender))


def _chat_of(game: Game, message: Message, sender: Player, moment: Moment) -> str | None:
    """Returns the family in whose conversation the message is, judging by its recipients or else its subject."""
    own, seats = game.family_of(sender), (game.seat_of(member, moment) for member in message.recipients)
    if own and any(seat and seat is not sender and game.family_of(seat) == own for seat in seats):
        return own
    named = [family for family in game.rulebook.families if _names_chat(game.rulebook, family, message.subject)]
    return (own or named[0]) if named and game.has_roles else None


def _names_chat(book: Rulebook, family: str, subject: str) -> bool:
    names = (names_of(book, language)[f"chat_{family}"] for language in LANGUAGES)
    return any(name.casefold() in subject.casefold() for name in names)


def _judge(game: Game, record: Record, dialogue: Dialogue, letter: Letter) -> Iterator[Finding]:
    sender, moment = letter.sender, letter.moment
    if not sender.alive_at(moment):
        if not letter.in_chat:
            yield letter.finding("player_message", why="last_words")
        return
    if letter.in_chat and not slots.usable_slots(game, sender, moment):
        return
    if letter.entry.body.edited:
        yield letter.finding("edited_message")

    words = Sender(sender.id, vocabulary_of(game.rulebook, sender.role), letter.in_chat)
    first = _read(letter.message, game.names, words, _expected_matter(game.phase))
    # What it says of each further slot is judged as a letter of its own. The unclear come last, to be asked about.
    parts = [
        (letter, first),
        *((replace(letter, key=f"{letter.key}~{n}"), more) for n, more in enumerate(first.others, 2)),
    ]
    for part, request in sorted(parts, key=lambda pair: pair[1].kind == "unclear"):
        yield from _judge_request(game, record, dialogue, part, request)


def _judge_request(
    game: Game, record: Record, dialogue: Dialogue, letter: Letter, request: Request
) -> Iterator[Finding]:
    book, moment = dialogue.book, letter.moment
    order, notices = dialogue.follow(letter, *_read_letter(game, record, book, letter, request))
    yield from notices
    order = order or _as_settled(game, record, letter)
    if answered := book.period.accepted.get(letter.key):
        order = letter.order(game, answered.act, answered.target, answered.power)
    if order is None:
        return
    why = _refusal(record, book, order, moment)
    if not why and (if_late := refusal_if_late(book, letter, order)):
        question = replace(_about(letter, order, "unclear_order", "near_deadline"), about=f"{letter.key}.time")
        yield question
        if (settled := record.settlements.get(question.key)) is None:
            return
        if meant := _order_of(game, letter, settled):
            order, why = meant, _refusal(record, book, meant, moment)
        else:
            why = if_late
    earlier = book.disagreeing(order)
    if earlier and earlier.key.startswith(ENTERED) and DraftKind.REFUSAL.key(order.key) not in record.published:
        if why:
            yield from _contest(record, book, letter, order)
            return
        yield _about(letter, order, "unclear_order", "replaces_entered")
    if why:
        yield _about(letter, order, "refused_order", why)
    elif request.kind == PASS and request.act:
        book.take(order)
    else:
        book.take(order, *slots.other_passes(game, order, moment))


def _contest(record: Record, book: OrderBook, letter: Letter, order: Order) -> Iterator[Finding]:
    """The host may have entered the wrong order, so only he decides between it and the player's own letter (N11)."""
    yield _about(letter, order, "unclear_order", "against_entered")
    if meant := _as_settled(book.game, record, letter):
        if why := book.fault(meant, letter.moment, overrule=True):
            yield _about(letter, meant, "refused_order", why)
        else:
            book.take(meant, *slots.other_passes(book.game, meant, letter.moment))


def _about(letter: Letter, order: Order, kind: Kind, why: str) -> Finding:
    named = (order.target,) if order.target else ()
    return letter.finding(kind, why=why, act=order.act, candidates=named, in_chat=letter.in_chat)


def _read_letter(game: Game, record: Record, book: OrderBook, letter: Letter, request: Request) -> Reading:
    """By day a letter may be a request for the count or a vote, and then it is no order for the night."""
    if letter_only_wants_count(game, letter):
        return None, []
    order, notices = _read_order(game, book, letter, request)
    vote = private_vote(game, letter, order)
    is_dealt_with = letter.key in book.period.accepted or DraftKind.REFUSAL.key(letter.key) in record.published
    if order and order.act == EXTENSION:
        return order, [*notices, *filter(None, [vote])]
    if not vote or is_dealt_with or any(notice.key in record.settlements for notice in notices):
        return order, notices
    return None, [vote, *(notice for notice in notices if notice.kind == "player_message" and notice.why)]


def _read_order(game: Game, book: OrderBook, letter: Letter, request: Request) -> Reading:
    """Returns the order if the message is a clear one, and the notices that the host should see."""
    passed_on = letter.finding("player_message", why=request.topic or "")
    on_a_topic = [passed_on] if request.topic else []
    if request.courtesy:
        return None, []
    if not game.has_roles:
        return None, [passed_on]

    if request.kind == "unclear" or request.kind == "talk" or _is_only_talk(game, book, letter, request.kind):
        if doubt := _doubt(game, book, letter, request):
            return None, [doubt, *on_a_topic]
        return None, on_a_topic if letter.in_chat else [passed_on]
    if letter.entry.body.shared:
        candidates = (request.target,) if request.target else ()
        return None, [letter.finding("unclear_order", why="two_games", candidates=candidates, act=request.kind)]
    given_up = slots.slot_for(game, letter.sender, request.act) if request.kind == PASS else ""
    return letter.order(game, request.kind, request.target, given_up), on_a_topic


def _expected_matter(phase: Phase) -> Matter:
    if phase == FIRST_NIGHT:
        return "side"
    return "order" if phase.kind == "night" else "extension"


def _is_only_talk(game: Game, book: OrderBook, letter: Letter, act: Act) -> bool:
    """Naming a side is mere talk unless the sender is choosing his. So is a family's mention of another's act."""
    if act in SIDES:
        return not game.chooses_side(letter.sender) or (act == book.side and not book.side_is_open)
    return letter.in_chat and not _may_order(game, letter, act)


def _may_order(game: Game, letter: Letter, act: Act | None) -> bool:
    return slots.slot_for(game, letter.sender, act) in slots.usable_slots(game, letter.sender, letter.moment)


def _doubt(game: Game, book: OrderBook, letter: Letter, request: Request) -> Finding | None:
    """Returns a notice if a message that is no clear order may still be one (N11)."""
    doubt = letter.finding("unclear_order", candidates=request.candidates, act=request.act)
    owes = book.awaits(letter.sender, letter.moment)
    if not letter.in_chat:
        if request.kind == "unclear":
            return replace(doubt, why="two_games") if letter.entry.body.shared else doubt
        return replace(doubt, why="owes_order") if owes else None
    if request.act == EXTENSION:
        return doubt if "?" not in letter.message.text else None
    if not game.phase.has_orders:
        return None
    is_his_act = _may_order(game, letter, request.act)
    if request.in_earnest and is_his_act:
        return doubt
    # Until he has ordered, any word of an act or name of a possible victim may be his order.
    names_a_victim = any(game.family_of(game.players[player]) != letter.chat for player in request.candidates)
    may_change_it = request.kind == "unclear" and is_his_act and "?" not in letter.message.text
    may_be_it = owes and (names_a_victim or request.act is not None)
    return replace(doubt, why="musing") if may_be_it or may_change_it else None


def _refusal(record: Record, book: OrderBook, order: Order, moment: Moment) -> str:
    if moment < book.period.opened:
        return "too_late"
    if fault := book.fault(order, moment):
        return fault
    if order.act == EXTENSION and order.key not in book.period.accepted:
        asked_for = request_key(order.key)
        # If the extension was published and yet is not in force, a correction has taken it back.
        if record.is_rejected(asked_for) or asked_for in record.published:
            return "declined"
    # The player has been refused, so the order stays refused even if the deadline has moved since.
    return "too_late" if DraftKind.REFUSAL.key(order.key) in record.published else ""


def _as_settled(game: Game, record: Record, letter: Letter) -> Order | None:
    """Returns the order that the host made of the message, under whichever of its notices he did so."""
    notices = (letter.finding("unclear_order"), letter.finding("player_message"))
    settled = next(filter(None, (record.settlements.get(notice.key) for notice in notices)), None)
    return _order_of(game, letter, settled) if settled else None


def _order_of(game: Game, letter: Letter, settled: Settle) -> Order | None:
    if settled.choice in ("dismiss", "accept", "vote", "abstain", "withdraw", "nobody", "execute"):
        return None
    return letter.order(game, settled.choice, settled.target)


def _withdrawn(game: Game, record: Record) -> Iterator[Finding]:
    for entry in record.all(MessageWithdrawn):
        if game.is_in_snapshot(entry):
            continue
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
        if not letter.chat:
            continue
        # A hidden thread does not show its readers, so only the author is known to be one.
        threads = game.threads.at_address(letter.entry.body.topic)
        readers = (letter.message.author, *(() if threads else letter.message.recipients))
        members = [member for member in readers if not game.is_host(member)]
        seats = {member.name: game.seat_of(member, letter.moment) for member in members}
        faults = [("stranger", name) for name, seat in seats.items() if not seat or game.family_of(seat) != letter.chat]
        faults += [("holds_dead", name) for name, seat in seats.items() if seat and not seat.alive_at(letter.moment)]
        if not threads:
            family = (ally for ally in game.mafia(letter.moment) if game.family_of(ally) == letter.chat)
            faults += [("lacks", ally.name) for ally in family if ally not in seats.values()]
        for why, name in faults:
            about = f"{why}.{name}.{threads[-1].entry}" if threads else f"{why}.{name}"
            yield Finding(kind="mafia_chat", about=about, at=letter.moment.at, why=why, text=name)


def unopened_chats(game: Game, record: Record, at: datetime) -> Iterator[Finding]:
    """Reports each family of several members that has no conversation, once they have been sent their roles (N2)."""
    opened = {letter.chat for letter in _letters(game, record)}
    opened |= set(game.rulebook.families[:1] if game.threads.current("mafia") else ())
    for number, family in enumerate(game.rulebook.families):
        members = [player for player in game.alive if game.family_of(player) == family]
        were_told = game.deal is None or all(role_key(game.deal, p.holder_key) in record.published for p in members)
        if family not in opened and len(members) > 1 and were_told:
            name = names_of(game.rulebook, game.options.language)[f"side_{family}"]
            about, text = f"none.{family}" if number else "none", name if game.rulebook.families[1:] else ""
            yield Finding(kind="mafia_chat", about=about, at=at, why="none", text=text)
