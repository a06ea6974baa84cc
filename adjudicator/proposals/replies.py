"""Proposes the replies to players' orders and requests, and what their orders earned (N1, N3, N6, N11, X2, C14)."""

from collections.abc import Iterator
from datetime import datetime

from adjudicator.game.player import Player
from adjudicator.game.state import Game
from adjudicator.night import slots
from adjudicator.phases import Phase
from adjudicator.proposals import values
from adjudicator.proposals.announcements import extension
from adjudicator.proposals.proposal import Proposal
from adjudicator.record.draft_kinds import DraftKey, DraftKind, request_key, subject_of
from adjudicator.record.entries import Moment
from adjudicator.record.facts import Learned, OrderAccepted, RequestGranted
from adjudicator.record.findings import Finding
from adjudicator.review import Review
from adjudicator.roles import EXTENSION, SIDES


def requests(review: Review, now: datetime) -> Iterator[Proposal]:
    """Proposes an extension for the first request that waits. It reads like the host's own extension."""
    game, record = review.game, review.record
    if not game.period or not review.book or game.period.extended or game.pause.on:
        return
    for order in review.book.requests:
        key = request_key(order.key)
        if not record.is_rejected(key) and key not in record.published and not game.players[order.actor].death:
            yield extension(review, key, order.at, now, (RequestGranted(order.power), OrderAccepted(order)))
            return


def replies(review: Review) -> list[Proposal]:
    """Lists the acknowledgements and the refusals, in the order of the messages that they answer."""
    return sorted([*_answers(review), *_refusals(review)], key=lambda p: _written(review, subject_of(p.key), p.since))


def _written(review: Review, key: str, at: datetime) -> Moment:
    """Two messages often share a stamp, so a time alone would not tell which came first."""
    letters = review.dialogue.letters if review.dialogue else ()
    return next(
        (letter.moment for letter in letters if letter.key == key.partition("~")[0]),
        Moment(at, review.record.last_entry),
    )


def _answers(review: Review) -> Iterator[Proposal]:
    game = review.game
    if not game.period or not review.book:
        return
    # The answer to an order is owed even after its night has ended, however slow the host is (D3).
    owed = {order.key: order for order in review.all_orders if order.answer}
    fresh = {order.key: order for order in review.book.standing.values()}
    granted = {order.key: order for order in review.book.requests if order.key in game.period.accepted}
    for order in sorted((owed | fresh | granted).values(), key=lambda order: order.at):
        actor = game.players[order.actor]
        is_shot = game.rulebook.does(order.act, "kill")
        futile = is_shot and order.answer is not None
        in_chat = order.in_chat or (futile and slots.is_shared(game, actor, order.power))  # All of them are told (N6).
        about = {
            "in_chat": in_chat,
            "futile": futile,
            "team_shot": is_shot and game.rulebook.sides[game.rulebook.roles[actor.role or ""].side].kind != "loner",
            "one_of_several": len(game.rulebook.slots_of(actor.role)) > 1 and order.act not in (*SIDES, EXTENSION),
            "slot_acts": list(game.rulebook.all_slots[order.power].abilities),
        }
        # A reply would reach whoever is in that exchange, such as a player who has since been replaced.
        same_readers = in_chat == order.in_chat and actor.seated_before(order.at)
        if to := _readers(game, actor, in_chat=in_chat):
            yield Proposal(
                key=DraftKind.ANSWER.key(order.key),
                since=order.at,
                to=to,
                values=values.subject(game, actor) | values.order(game, order) | about,
                facts=(OrderAccepted(order),) if order in review.book.accepted else (),
                doubts=tuple(f for f in review.open_orders if f.why == "against_entered" and f.player == order.actor),
                answering=order.message if same_readers else None,
                covered=order.key in granted,
            )


def results(review: Review) -> Iterator[Proposal]:
    """What the night's orders earned goes out with the morning post, even the last, and only to the living (C14)."""
    game = review.game
    for learned in game.learned.values():
        player, key = game.players[learned.player], result_key(learned)
        if player.death or key in review.record.published:
            continue
        night = next(period for period in game.periods if period.phase == Phase("night", learned.night))
        about = {"night": learned.night, "act": learned.act, "target": game.players[learned.target].name}
        about |= values.result(learned, game.names_at(None)) | {"tracked": game.rulebook.does(learned.act, "track")}
        since = game.end_of(night) or night.opened
        yield Proposal(
            key=key, since=since.at, to=(player.id,), values=values.subject(game, player) | about, covered=True
        )


def result_key(learned: Learned) -> DraftKey:
    return DraftKind.RESULT.key(learned.night, learned.player, learned.act)


def _refusals(review: Review) -> Iterator[Proposal]:
    game = review.game
    for finding in review.unsettled.values():
        if not (finding.kind == "refused_order" and finding.player and finding.source):
            continue
        actor = game.players[finding.player]
        target = game.players[finding.candidates[0]].name if finding.candidates else None
        if not actor.death and actor.seated_before(finding.at) and not _is_overtaken(review, finding):
            yield Proposal(
                key=DraftKind.REFUSAL.key(finding.about),
                # The list that a Doctor is told to wait for may be one that the host has sent by hand.
                since=min(finding.at, game.periods[-1].opened.at)
                if game.rulebook.does(finding.act, "rescue")
                else finding.at,
                to=_readers(game, actor, in_chat=finding.in_chat),
                values=values.subject(game, actor)
                | {"why": finding.why, "act": finding.act, "target": target, "in_chat": finding.in_chat},
                grounds=(finding,),
                doubts=review.unheeded([finding]),
                answering=finding.source.id,
            )


def _is_overtaken(review: Review, refused: Finding) -> bool:
    """Once his later order has been acknowledged, a refusal would read as if it took that order back."""
    written = _written(review, refused.about, refused.at)
    return any(
        order.actor == refused.player
        and (order.act == EXTENSION) == (refused.act == EXTENSION)
        and slots.slot_for(review.game, review.game.players[order.actor], refused.act) in ("", order.power)
        and _written(review, order.key, order.at) > written
        for order in review.game.periods[-1].accepted.values()
    )


def _readers(game: Game, actor: Player, *, in_chat: bool) -> tuple[str, ...]:
    if in_chat:
        return tuple(player.id for player in game.family(actor))
    return () if actor.death else (actor.id,)
