"""A rulebook's names as phrases, so that `say("game.role_don")` follows the book wherever it is used."""

from functools import lru_cache

from config.grammar import Language
from config.phrases import Translator
from config.rulebooks.loading import built_in
from config.rulebooks.schema import THRESHOLDS, Role, Rulebook, Text, in_language


@lru_cache(maxsize=64)
def names_of(book: Rulebook, language: Language) -> dict[str, str]:
    """Returns the phrases that the book adds to the area `game`."""
    say = Translator(language)

    def first(*texts: Text) -> str:
        return next((in_language(text, language) for text in texts if text), "")

    names = {"title": first(book.title) or say("game.usual_title")}
    names |= {f"act_{key}": first(ability.name) for key, ability in book.abilities.items()}
    for key, ability in book.abilities.items():
        names[f"sought_{key}"] = say("game.either", names=[first(book.roles[role].name) for role in ability.seeks])
    for key, side in book.sides.items():
        name = names[f"side_{key}"] = first(side.name, book.roles[side.plain].name)
        names[f"member_{key}"] = first(side.member) or name
        names[f"winner_{key}"] = first(side.victory) or say("game.usual_victory", side=name)
        names[f"chat_{key}"] = first(side.chat) or say("game.usual_chat", side=name)
    # A refusal speaks of the mafia only where the one family has its usual name.
    families = [names[f"side_{family}"] for family in book.families]
    names["family"] = families[0] if len(families) == 1 else ""
    # Inside a sentence the usual name of the town has a small letter, and a themed one stays as it was written.
    town = names["town_first"] = names[f"side_{book.town}"]
    names["town"] = town.lower() if town == say("game.usual_town") else town
    for key, role in book.roles.items():
        names[f"role_{key}"] = first(role.name)
        # An answer is stored as a role: the one that the target checks as, or the one that is immune.
        names[f"answer_{key}"] = say("game.immune") if role.immunity_told else names[f"member_{role.side}"]
    for key, slot in book.all_slots.items():
        holders = [names[f"side_{side}"] for side in book.sides if key in book.sides[side].abilities]
        holders += [_short_name(role, language) for role in book.roles.values() if key in role.abilities]
        names[f"power_{key}"] = holders[0] if len(holders) == 1 else names[f"act_{slot.abilities[0]}"].capitalize()
    return names | _holders(book, language)


def _holders(book: Rulebook, language: Language) -> dict[str, str]:
    """Names the roles that the host's labels speak of. A label for a role that the book lacks keeps the usual name."""
    roles, ballot = book.roles, book.ballot
    holders: dict[str, str | None] = {
        "rescuer": next((role for role in roles if book.role_does(role, "rescue")), None),
        "linker": next((role for role in roles if book.role_does(role, "link")), None),
        "chooser": next((role for role in roles if roles[role].chooses_side), None),
        "silencer": book.silencer,
        **{f"dealt_by_{option}": ballot.get(option) for option in THRESHOLDS},
    }
    usual = {} if all(holders.values()) else _holders(built_in(), language)
    return {key: _short_name(roles[role], language) if role else usual[key] for key, role in holders.items()}


def _short_name(role: Role, language: Language) -> str:
    return role.short.get(language) or in_language(role.name, language)
