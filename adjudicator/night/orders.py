"""Decides which orders stand tonight, and why the others are refused (N2–N7, N9, N11, X2, D2)."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from adjudicator.game.player import Player
from adjudicator.game.state import Game, Period
from adjudicator.night import slots
from adjudicator.night.effects import is_immune, verdict_on
from adjudicator.night.slots import Turn
from adjudicator.night.targets import target_fault
from adjudicator.phases import FIRST_NIGHT
from adjudicator.record.entries import Moment
from adjudicator.record.facts import Answer, ListSent, Order
from adjudicator.roles import EXTENSION, PASS, SIDES, Side


@dataclass
class OrderBook:
    """Takes the running phase's orders one by one, in the forum's order."""

    game: Game
    period: Period
    closing: datetime
    doctor_closing: datetime
    accepted: list[Order] = field(default_factory=list)  # An order stays here even after it is replaced.
    requests: list[Order] = field(default_factory=list)  # A request asks for an extension of the day.
    _latest: dict[Turn, Order] = field(default_factory=dict)  # In night 0 an order is a choice of side.

    @property
    def standing(self) -> dict[Turn, Order]:
        """The order of a player who was removed lapses, unless it has already earned him an answer."""
        players = self.game.players
        return {turn: order for turn, order in self._latest.items() if order.answer or not players[order.actor].death}

    @property
    def side_is_open(self) -> bool:
        return self.period.phase == FIRST_NIGHT and not self._latest

    @property
    def side(self) -> Side:
        chosen = {order.act for order in self._latest.values()}
        return next((side for side in SIDES if side in chosen), self.game.maniac_side)

    @property
    def last_request_time(self) -> datetime:
        """A request for an extension that is written at this very time is still timely (X2)."""
        return self.period.deadline - timedelta(hours=self.game.options.request_notice_hours)

    def awaits(self, player: Player, moment: Moment) -> bool:
        """Says whether the player owes an order at this moment, or his choice of side."""
        game = self.game
        if moment < self.period.opened:
            return False
        if self.period.phase == FIRST_NIGHT:
            return game.chooses_side(player) and self.side_is_open and not self._is_past(self.closing, moment)
        usable = slots.usable_slots(game, player, moment) if self.period.phase.has_orders else []
        return any(
            self._is_open(slot, moment) for slot in usable if slots.turn_of(game, player, slot) not in self.standing
        )

    def _is_open(self, slot: str, moment: Moment) -> bool:
        sent = self._list_at(moment)
        if self.game.rulebook.slot_does(slot, "rescue"):
            return bool(sent and any(sent.savable.values())) and not self._is_past(self.doctor_closing, moment)
        return not sent and not self._is_past(self.closing, moment)

    def fault(self, order: Order, moment: Moment, *, overrule: bool = False) -> str:
        """Returns why the order is refused, or "". With `overrule`, deadlines and earlier answers are ignored."""
        why = self._power_fault(order, self.game.players[order.actor], moment)
        if order.act == EXTENSION:
            return why or self._request_fault(order, moment, overrule=overrule)
        if order.act in SIDES:
            return why or ("" if overrule else self._side_fault(moment))
        why = why or self._wrong_phase() or ("" if overrule else self._too_late(order, moment))
        return why or self._forbidden(order, moment)

    def disagreeing(self, order: Order) -> Order | None:
        """Returns the same player's standing order for this turn, if it says something else."""
        if not order.power or order.act == EXTENSION:
            return None
        earlier = self._latest.get(slots.turn_taken(self.game, order))
        is_his = earlier and earlier.actor == order.actor
        return earlier if earlier and is_his and (earlier.act, earlier.target) != (order.act, order.target) else None

    def take(self, *orders: Order) -> None:
        for order in orders:
            if order.act == EXTENSION:
                self.requests.append(order)
            elif order.act not in SIDES or self.period.phase == FIRST_NIGHT:  # `fold` applies a side entered later.
                self.accepted.append(replace(order, answer=self._answer(order)))
                self._latest[slots.turn_taken(self.game, order)] = self.accepted[-1]

    def _list_at(self, moment: Moment) -> ListSent | None:
        return next((sent for since, sent in reversed(self.period.lists) if since <= moment), None)

    def _power_fault(self, order: Order, actor: Player, moment: Moment) -> str:
        if not order.power:
            return "no_right" if order.act == EXTENSION else "no_power"
        if order.act == PASS and self.game.rulebook.all_slots[order.power].duty:
            return "no_pass"
        return slots.holder_fault(self.game, actor, order.power, moment)

    def _request_fault(self, order: Order, moment: Moment, *, overrule: bool) -> str:
        if self.period.phase.kind != "day":
            return "not_day"
        if order.key in self.period.accepted:  # This very request extended the day.
            return ""
        if self.game.requests[order.power] >= self.game.options.extension_requests:
            return "request_spent"
        if self.period.extended:
            return "extended"
        late = self._is_past(self.last_request_time + timedelta.resolution, moment)
        return "request_late" if late and not overrule else ""

    def _side_fault(self, moment: Moment) -> str:
        return "" if self.side_is_open and not self._is_past(self.closing, moment) else "side_final"

    def _wrong_phase(self) -> str:
        if self.period.phase == FIRST_NIGHT:
            return "first_night"
        return "" if self.period.phase.has_orders else "not_night"

    def _too_late(self, order: Order, moment: Moment) -> str:
        earlier = self._latest.get(slots.turn_taken(self.game, order))
        rescues = self.game.rulebook.slot_does(order.power, "rescue")
        if earlier and (earlier.answer or rescues):
            return "final"
        if not rescues:
            return "too_late" if self._is_past(self.closing, moment) or self._list_at(moment) else ""
        if not self._list_at(moment):
            return "no_list"
        return "too_late" if self._is_past(self.doctor_closing, moment) else ""

    def _is_past(self, deadline: datetime, moment: Moment) -> bool:
        """A deadline does not pass while the game is paused."""
        pause = self.game.pause
        return moment.at >= deadline and not (pause.on and pause.since < deadline)

    def _forbidden(self, order: Order, moment: Moment) -> str:
        if order.target is None:
            return ""
        target = self.game.players[order.target]
        if not target.alive_at(moment):
            return "dead_target"
        if self.game.rulebook.does(order.act, "rescue"):
            sent = self._list_at(moment)
            if sent and target.id not in sent.savable:
                return "not_listed"
            if target.used["healing"] >= self.game.options.healings:
                return "healed_before"
        return target_fault(self.game, order)

    def _answer(self, order: Order) -> Answer | None:
        """Returns the answer that the order earns at once, which makes it final (N3, N6)."""
        book, role = self.game.rulebook, order.target and self.game.players[order.target].role
        if not role:
            return None
        if book.abilities[order.act].at_once:
            return verdict_on(self.game, order)
        is_futile = book.does(order.act, "kill") and is_immune(self.game, order.target, order)
        return role if is_futile and book.roles[role].immunity_told else None
