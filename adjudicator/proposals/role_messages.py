"""The variables with which a role message describes any role of the rulebook (S3)."""

import re

from adjudicator.game.player import Player
from adjudicator.game.state import Game
from adjudicator.proposals import values
from adjudicator.proposals.proposal import Values
from adjudicator.roles import Role
from config.rulebooks.schema import in_language


def description(game: Game, player: Player) -> Values:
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


def effects(game: Game, player: Player) -> list[str]:
    return [effect for act in game.rulebook.acts_of(player.role) for effect in game.rulebook.abilities[act].effects]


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
