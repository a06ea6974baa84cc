"""The variables with which the invitation and the opening post state a game's rules."""

from collections.abc import Collection

from adjudicator.game.state import Game
from adjudicator.proposals.proposal import Values
from adjudicator.proposals.role_messages import abilities
from adjudicator.roles import Role
from config.rulebooks.schema import THRESHOLDS, Rulebook


def stated_rules(game: Game, described: Collection[Role]) -> Values | None:
    """`described` are the roles to describe, which must tell nothing of the deal that the post does not (K7)."""
    if not game.options.state_rules:
        return None
    book = game.rulebook
    roles = [role for role in book.role_order if role in described]
    sides = [key for key in book.sides if any(book.roles[role].side == key for role in roles)]
    return {"masks": game.has_masks, "sides": [_side(game, key, roles) for key in sides]}


def _side(game: Game, key: str, roles: list[Role]) -> Values:
    book, side = game.rulebook, game.rulebook.sides[key]
    return {
        "side": key,
        "kind": side.kind,
        "senior_speaks": side.speaker == "senior",
        "abilities": [ability for ability in abilities(game, side.plain) if ability["shared"]],
        "roles": [_role(game, role, roles) for role in roles if book.roles[role].side == key],
    }


def _role(game: Game, key: Role, listed: list[Role]) -> Values:
    book, role = game.rulebook, game.rulebook.roles[key]
    passes_for_town = book.sides[role.side].kind == "loner" and book.has_effect("check")
    return {
        "role": key,
        "abilities": [ability for ability in abilities(game, key) if not ability["shared"]],
        "knows": [known for known in role.knows if known in listed],
        "checks_as": role.checks_as or (book.plain_role if passes_for_town else None),
        **{name: getattr(role, name) for name in ("leader", "told_as", "succeeds", "chooses_side")},
        "immune_to": book.harmless_to(key),
    }


def ballot_values(book: Rulebook) -> Values:
    """Returns the questions that the invitation puts to the players (S4)."""
    return {
        "ballot": [{"option": option, "role": role} for option, role in book.ballot.items()],
        "extra_roles": [book.ballot[option] for option in THRESHOLDS if option in book.ballot],
        "silencer": book.ballot.get("maniac_silences") or book.plain_role,
    }
