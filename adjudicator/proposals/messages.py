"""Private messages to the players, and the extension that one may ask for (S3, N1, N3, N6, N7, N11, X2)."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from adjudicator import chance
from adjudicator.decisions import GiveDoctorTime
from adjudicator.facts import ListSent, Order, OrderAccepted, RequestGranted
from adjudicator.game import Game, Period, Player
from adjudicator.letters import request_key
from adjudicator.phases import hours_after
from adjudicator.proposals import values
from adjudicator.proposals.decrees import extension
from adjudicator.proposals.proposal import Proposal, Values
from adjudicator.record import Moment
from adjudicator.review import Review
from adjudicator.roles import MAFIA


def addressed(player: Player) -> Values:
    """What the subject line needs."""
    return {"card": values.card(player.card.as_told if player.card else None), "in_chat": False}


def role_messages(review: Review) -> Iterator[Proposal]:
    """In shuffled order: who is written to first must not tell who is who."""
    game, book = review.game, review.book
    if not book or not game.has_roles:
        return
    dealt_at = next((p.opened.at for p in reversed(game.periods) if p.phase.number == 0), game.periods[0].opened.at)
    for seat in chance.shuffled(game.players, game.setup.seed, f"letters {game.deal}"):
        player = game.players[seat]
        if player.death or (game.deal is None and not player.predecessors):
            continue
        allies = game.mafia() if player.role in MAFIA else []
        yield Proposal(
            key=f"role:{game.deal or 0}.{player.member.id}",
            kind="role",
            since=player.predecessors[-1][1].at if player.predecessors else dealt_at,
            to=(seat,),
            values=addressed(player)
            | {
                "allies": [{"name": a.name, "card": values.card(a.card)} for a in allies if a is not player],
                "side": book.side if player.role == "maniac" and not book.side_is_open else None,
                "history": _history(review, player) if player.predecessors else None,
            },
            covered=True,
            essential=True,
        )


def _history(review: Review, player: Player) -> Values:
    """What a substitute inherits with the seat."""
    game = review.game
    own = [order for order in review.all_orders if order.power == player.power and order.act not in ("town", "self")]
    return {
        "orders": [_order(game, order) for order in own],
        "floor_spent": player.used["floor"] + review.conduct.took_floor.count(player.id) >= game.options.floor_requests,
        "request_spent": bool(player.power and game.requests[player.power]),
    }


def _order(game: Game, order: Order) -> Values:
    target = game.players[order.target].name if order.target else None
    return {"act": order.act, "power": order.power, "target": target, "answer": order.answer}


def requests(review: Review, now: datetime) -> Iterator[Proposal]:
    """The first request that waits. Its notice reads like the host's own extension."""
    game, record = review.game, review.record
    if not game.period or not review.book or game.period.extended or game.pause.on:
        return
    for order in review.book.requests:
        key = request_key(order)
        if key not in record.rejected and key not in record.published and not game.players[order.actor].death:
            yield extension(review, key, order.at, now, (RequestGranted(order.power), OrderAccepted(order)))
            return


def answers(review: Review) -> Iterator[Proposal]:
    game = review.game
    if not game.period or not review.book:
        return
    # What an order teaches is owed even after its night, however slow the host (D3).
    owed = {order.key: order for order in review.all_orders if order.answer}
    fresh = {order.key: order for order in review.book.standing.values() if order.message}
    granted = {order.key: order for order in review.book.requests if order.key in game.period.accepted}
    for order in sorted((owed | fresh | granted).values(), key=lambda order: order.at):
        actor, in_chat = game.players[order.actor], order.in_chat or order.answer == "child"
        # A reply would reach whoever is in that exchange, such as a player who has since been replaced.
        same_readers = in_chat == order.in_chat and actor.seated_since(Moment(order.at, 0))
        if to := _readers(game, actor, in_chat=in_chat):
            yield Proposal(
                key=f"answer:{order.key}",
                kind="answer",
                since=order.at,
                to=to,
                values=addressed(actor) | _order(game, order) | {"in_chat": in_chat},
                facts=(OrderAccepted(order),) if order in review.book.accepted else (),
                answering=order.message if same_readers else None,
                covered=order.key in granted,
            )
    for finding in review.unsettled.values():
        if finding.kind == "refused_order" and finding.player and finding.source:
            actor = game.players[finding.player]
            if not actor.death and actor.seated_since(Moment(finding.at, 0)):
                yield Proposal(
                    key=f"refusal:{finding.about}",
                    kind="refusal",
                    # The list that a Doctor is told to wait for may be one that the host has sent by hand.
                    since=min(finding.at, game.period.opened.at) if finding.act == "heal" else finding.at,
                    to=_readers(game, actor, in_chat=finding.in_chat),
                    values=addressed(actor) | {"why": finding.why, "in_chat": finding.in_chat},
                    grounds=(finding,),
                    doubts=review.unheeded([finding]),
                    answering=finding.source.id,
                )


def _readers(game: Game, actor: Player, *, in_chat: bool) -> tuple[str, ...]:
    readers = game.mafia() if in_chat else [] if actor.death else [actor]
    return tuple(player.id for player in readers)


def night_messages(review: Review, now: datetime) -> Iterator[Proposal]:
    game, period, night = review.game, review.game.period, review.night
    if not (period and night and review.closing and game.options.read_messages) or game.pause.on:
        return
    number = period.phase.number
    if now < review.closing and not night.sent:
        for player in night.owing:
            if player.role in ("maniac", "priestess"):
                yield Proposal(
                    key=f"ask:{number}.{player.member.id}",
                    kind="ask",
                    since=period.opened.at,
                    to=(player.id,),
                    values=addressed(player) | {"deadline": period.deadline},
                    covered=len(game.periods) > 1 or not game.taken_up,  # by the post that opened the night
                )
    if night.doctor and night.needs_list and review.overruled_dead is None:
        late = now >= review.closing
        if review.closed_at if late else not night.owing:
            hours = hours_after(now, game.options.doctor_hours) if late and any(night.stretcher.values()) else None
            fallen = values.by_name(game.players[player] for player in night.stretcher)
            yield Proposal(
                key=f"stretcher:{number}" + (f".{len(period.lists)}" if period.lists else ""),
                kind="stretcher",
                since=max([period.opened.at, *(order.at for order in night.orders.values())]),
                to=(night.doctor.id,),
                values=addressed(night.doctor)
                | {
                    "fallen": [{"name": p.name, "savable": night.stretcher[p.id]} for p in fallen],
                    "deadline": hours or review.closing,
                },
                facts=(ListSent(night.stretcher, hours),),
                doubts=review.open_orders,
                essential=True,
            )


def reminders(review: Review, now: datetime) -> Iterator[Proposal]:
    game, period, night = review.game, review.game.period, review.night
    if not period or not review.closing or game.pause.on or not game.options.read_messages:
        return
    due: list[tuple[Player, datetime | None]] = [
        (player, review.closing) for player in _about_to_vanish(review, period)
    ]
    granted = review.record.last(GiveDoctorTime, after=period.entry)
    if night and not night.sent:
        due += [(player, review.closing) for player in night.owing]
    elif night and night.doctor and night.waits_for_doctor and not night.needs_list:
        due.append((night.doctor, review.doctor_closing))
    lead = timedelta(hours=game.options.reminder_hours)
    for player, deadline in due:
        asked_at = period.lists[-1][0].at if period.lists else period.opened.at
        # A Doctor who is given more time hears of it at once.
        since = deadline and (granted.at if granted else deadline - lead)
        if deadline and since and asked_at <= since <= now < deadline:
            yield Proposal(
                key=f"reminder:{period.phase.kind}{period.phase.number}.{player.member.id}.{deadline:%d%H%M}",
                kind="reminder",
                since=since,
                to=(player.id,),
                values=(addressed(player) if night else {"card": None, "in_chat": False})
                | {"deadline": deadline, "at_night": bool(night)},
            )


def _about_to_vanish(review: Review, period: Period) -> list[Player]:
    if period.phase.kind != "day" or not period.phase.has_vote:
        return []
    game = review.game
    last_chance = (p for p in game.alive if p.used["missed_day"] + 1 >= game.options.missed_days_to_die)
    return [player for player in last_chance if player.id not in review.tally.present]
