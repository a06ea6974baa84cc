"""Tells who may order what, by the slots that the rulebook gives to each role and family (N2, X2)."""

from dataclasses import replace
from typing import NamedTuple

from adjudicator.game.player import Player
from adjudicator.game.state import Game
from adjudicator.record.entries import Moment
from adjudicator.record.facts import Order
from adjudicator.roles import EXTENSION, PASS, SIDES, Act


class Turn(NamedTuple):
    """One decision of the night. It belongs to a family if its members share the slot, and otherwise to a seat."""

    slot: str
    family: str | None
    seat: str | None


def is_shared(game: Game, player: Player, slot: str) -> bool:
    family = game.rulebook.family_of(player.role)
    return family is not None and slot in game.rulebook.sides[family].abilities


def turn_of(game: Game, player: Player, slot: str) -> Turn:
    if is_shared(game, player, slot):
        return Turn(slot, game.rulebook.family_of(player.role), None)
    return Turn(slot, None, player.id)


def turn_taken(game: Game, order: Order) -> Turn:
    return turn_of(game, game.players[order.actor], order.power)


def acts_of(game: Game, player: Player) -> tuple[Act, ...]:
    """Lists all that his role could ask of the host, in any phase."""
    book = game.rulebook
    slots = [book.all_slots[slot] for slot in book.slots_of(player.role)]
    return (
        *book.acts_of(player.role),
        *([PASS] if not all(slot.duty for slot in slots) else []),
        *(SIDES if game.chooses_side(player) else ()),
        *([EXTENSION] if any(slot.extends_day for slot in slots) else []),
    )


def slot_for(game: Game, player: Player, act: Act | None) -> str:
    """Returns the slot to which such an order of his belongs, or "" if he has none."""
    book = game.rulebook
    slots = book.slots_of(player.role)
    if act == EXTENSION:
        return next((slot for slot in slots if book.all_slots[slot].extends_day), "")
    if act == PASS:
        return next(iter([*_may_pass(game, player), *slots]), "")
    if act in SIDES and game.chooses_side(player):
        return next(iter(slots), "")
    return book.acts_of(player.role).get(act or "", "")


def holder_fault(game: Game, player: Player, slot: str, moment: Moment | None = None) -> str:
    """Returns why he cannot use a slot of his role just now, or ""."""
    book = game.rulebook
    role = book.roles[player.role or book.plain_role]
    if is_shared(game, player, slot):
        is_junior = book.sides[role.side].speaker == "senior" and game.family(player, moment)[:1] != [player]
        return "not_don" if is_junior else ""
    predecessors = (other for other in game.players.values() if role.succeeds and other.role == role.succeeds)
    has_to_wait = any(not game.periods or other.alive_at(game.periods[-1].opened) for other in predecessors)
    return "not_yet" if has_to_wait else ""


def usable_slots(game: Game, player: Player, moment: Moment | None = None) -> list[str]:
    return [slot for slot in game.rulebook.slots_of(player.role) if not holder_fault(game, player, slot, moment)]


def holders(game: Game) -> list[tuple[str, Player]]:
    """Lists each slot with each living player who may use it now, in the rulebook's order."""
    usable = {player.id: usable_slots(game, player) for player in game.alive}
    return [(slot, player) for slot in game.rulebook.all_slots for player in game.alive if slot in usable[player.id]]


def other_passes(game: Game, order: Order, moment: Moment) -> list[Order]:
    """A pass that names no act withdraws every order that its sender could give (C10). Each needs a key of its own."""
    free = _may_pass(game, game.players[order.actor], moment) if order.act == PASS else []
    return [replace(order, key=f"{order.key}~{slot}", power=slot) for slot in free if slot != order.power]


def _may_pass(game: Game, player: Player, moment: Moment | None = None) -> list[str]:
    return [slot for slot in usable_slots(game, player, moment) if not game.rulebook.all_slots[slot].duty]
