"""Proposes the role messages, which can describe any role of the rulebook (S3)."""

import re
from collections.abc import Iterator

from adjudicator import chance
from adjudicator.game.player import Player
from adjudicator.game.state import Game
from adjudicator.night import slots
from adjudicator.proposals import values
from adjudicator.proposals.proposal import Proposal, Values
from adjudicator.record.draft_kinds import role_key
from adjudicator.review import Review
from adjudicator.roles import EXTENSION, SIDES, Role
from config.rulebooks.schema import in_language


def role_messages(review: Review) -> Iterator[Proposal]:
    """The messages are shuffled, so that the order of sending reveals no role."""
    game, book = review.game, review.book
    if not book or not game.has_roles:
        return
    for seat in chance.shuffled(game.players, game.setup.seed, chance.ROLE_MESSAGES.format(game.deal)):
        player = game.players[seat]
        key = role_key(game.deal, player.holder_key)
        told_by_hand = game.deal is None and not player.predecessors
        if player.death or told_by_hand or key in review.record.published:
            continue
        yield Proposal(
            key=key,
            since=player.predecessors[-1][1].at if player.predecessors else game.period_of_deal.opened.at,
            to=(seat,),
            values=values.subject(game, player)
            | _description(game, player)
            | {
                "side": book.side if game.chooses_side(player) and not book.side_is_open else None,
                "history": _history(review, player) if player.predecessors else None,
            },
            covered=True,
        )


def _history(review: Review, player: Player) -> Values:
    """Returns the orders and the spent rights that a substitute inherits with the seat."""
    game = review.game
    turns = {slots.turn_of(game, player, slot) for slot in game.rulebook.slots_of(player.role)}
    own = [order for order in review.all_orders if slots.turn_taken(game, order) in turns and order.act not in SIDES]
    return {
        "orders": [values.order(game, order) for order in own],
        "floor_spent": game.options.floor_requests > 0 and review.conduct.has_spent_floor(game, player),
        "request_spent": 0 < game.options.extension_requests <= game.requests[slots.slot_for(game, player, EXTENSION)],
    }


def _description(game: Game, player: Player) -> Values:
    """Describes the role that the player is told he has, so that nothing gives his true one away."""
    assert player.card
    book, told = game.rulebook, player.card.as_told(game.rulebook).role
    role = book.roles[told]
    family = [ally for ally in game.family(player) if ally is not player]
    known = [other for other in values.by_name(game.alive) if other.role in role.knows and other is not player]
    letter = in_language(role.letter, game.options.language)
    return {
        "allies": [{"name": a.name, "card": values.card(a.card)} for a in {a.id: a for a in family + known}.values()],
        # Every second part is the name of a placeholder, which the template fills.
        "letter": re.split(r"\{(chat|side)\}", letter) if letter else [],
        "plays_for": book.sides[role.side].kind,
        "senior_speaks": book.sides[role.side].speaker == "senior",
        "abilities": abilities(game, told),
        "succeeds": role.succeeds,
        "immune_to": book.harmless_to(told),
        "chooses_side": role.chooses_side,
    }


def abilities(game: Game, role: Role) -> list[Values]:
    return [_ability(game, role, act, slot) for act, slot in game.rulebook.acts_of(role).items()]


def _ability(game: Game, role: Role, act: str, slot: str) -> Values:
    ability, held_in = game.rulebook.abilities[act], game.rulebook.all_slots[slot]
    return {
        "act": act,
        "about": in_language(ability.about, game.options.language),
        "effects": list(ability.effects),
        "seeks": list(ability.seeks),
        "shared": slot not in game.rulebook.roles[role].abilities,
        "instead_of": list(held_in.abilities[: held_in.abilities.index(act)]),
        "duty": held_in.duty,
        "oneself": ability.oneself,
        "allies": ability.allies or not game.rulebook.family_of(role),
        "repeat": ability.repeat,
        "uses": ability.uses,
    }
