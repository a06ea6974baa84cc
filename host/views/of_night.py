"""Describes the night's orders and what they would do. All of it is secret."""

from adjudicator.game.player import Player
from adjudicator.game.state import Game
from adjudicator.night.resolution import Night
from adjudicator.proposals import values
from adjudicator.record.facts import Order
from config.phrases import Translator
from host.service.actions import awaits_host
from host.service.game import GameService
from host.views.words import View, role_name


def night(service: GameService, say: Translator) -> View | None:
    """Shows who has sent an order and what would happen if the night closed now."""
    review = service.review()
    game, tonight = review.game, review.night
    if not review.book or game.phase.kind != "night":
        return None
    name = {player.id: player.name for player in game.players.values()}
    has_list = game.rulebook.has_effect("rescue")
    owing = list(tonight.owing) if tonight else []
    if tonight and tonight.doctor and tonight.waits_for_doctor:
        owing.append(tonight.doctor)
    return {
        "phase": str(game.phase),
        "deadline": review.doctor_closing,
        "paused": game.pause.on,
        "chooser": next((role_name(p.card, say) for p in game.players.values() if game.chooses_side(p)), None),
        "maniac_side": review.book.side,
        "orders": [
            {
                "player": name[order.actor],
                "role_name": role_name(game.players[order.actor].card, say),
                "act": order.act,
                "target": order.target and name[order.target],
                "answer": order.answer,
                "final": order.answer is not None,
                "outcome": _outcome(game, tonight, order, say),
                "at": order.at,
            }
            for order in review.book.standing.values()
        ],
        "owing": [
            {"player": player.name, "role_name": role_name(player.card, say), "state": _why_no_order(service, player)}
            for player in owing
        ],
        "stretcher": {name[player]: savable for player, savable in tonight.stretcher.items()}
        if tonight and has_list
        else {},
        "list_sent": bool(tonight and tonight.sent),
        "dead": [name[player] for player in tonight.dead] if tonight else [],
        "silenced": [name[player] for player in tonight.silenced] if tonight else [],
        "overruled": review.overruled_dead is not None,
        "winner": game.winner_without(set(tonight.dead)) if tonight else None,
    }


def _outcome(game: Game, tonight: Night | None, order: Order, say: Translator) -> str:
    """Says what an order has earned or would earn, or why it would not simply do what it says."""
    if order.answer:
        return say(f"game.answer_{order.answer}")
    if tonight and order.key in tonight.reasons:
        return say(f"views.reason_{tonight.reasons[order.key]}")
    learned = next((each for each in tonight.learned if each.order == order.key), None) if tonight else None
    return say("game.learned", order=values.result(learned, game.names_at(None)))


def _why_no_order(service: GameService, player: Player) -> str:
    """Says whose move it is, since the player may be waiting for the host rather than the host for him."""
    review = service.review()
    opened, tonight = review.game.periods[-1].opened, review.night
    if any(f.player == player.id and f.is_letter and f.source and f.at >= opened.at for f in review.unsettled.values()):
        return "unanswered"
    if any(player.id in draft.proposal.to and awaits_host(draft) for draft in service.drafts()):
        return "unsent"
    return "no_list" if tonight and player is tonight.doctor and tonight.needs_list else "awaited"


def waits_for_doctors_list(service: GameService) -> bool:
    """Closing such a night drafts no morning, which the host must be told."""
    review = service.review()
    return bool(review.night and review.night.waits_for_doctor and review.owes_doctor_a_list)
