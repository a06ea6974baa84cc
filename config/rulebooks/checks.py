"""Finds what is contradictory in a rulebook whose values each have the right type."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches

from config.phrases import Phrase
from config.rulebooks.schema import INFORMING, KINDS, Ability, Role, Rulebook, Side

KeyPath = tuple[str, ...]
# Where two keys contradict each other both are given, since the file may have inherited one of them.
Place = KeyPath | list[KeyPath]
Mistakes = Iterator[tuple[Place, Phrase]]

# The program has its own meaning for these, as a choice of the host's, an answer or the result of a game.
RESERVED = {
    "abilities": {"pass", "town", "self", "extension", "unclear", "talk"}
    | {"vote", "abstain", "withdraw", "nobody", "execute", "accept", "dismiss"},
    "roles": {"yes", "no"},
    "sides": {"draw"},
}
_ID = re.compile(r"[a-z][a-z0-9_]{0,23}")
_NAME = re.compile(r"[^\[\]{}<>\n]{1,60}")
_NAME_KEYS = ("name", "title", "short", "member", "victory", "chat")


def _cause(key: str, /, **values: object) -> Phrase:
    return Phrase(f"rulebook.{key}", values)


def mistakes(book: Rulebook) -> Mistakes:
    """Each check relies on those before it, so only the first mistake may be asked for."""
    yield from _ids_and_names(book)
    yield from _references(book)
    yield from _sides(book)
    for key, role in book.roles.items():
        yield from _role(book, key, role)
    for key, ability in book.abilities.items():
        yield from _ability(book, key, ability)
    yield from _single_holders(book)


def _ids_and_names(book: Rulebook) -> Mistakes:
    yield from _names((), book)
    for kind in KINDS:
        for key, entry in getattr(book, kind).items():
            if not _ID.fullmatch(key):
                yield (kind, key), _cause("bad_id", name=key[:40])
            if key in RESERVED.get(kind, ()):
                yield (kind, key), _cause("reserved", name=key)
            yield from _names((kind, key), entry)
    seen: dict[tuple[str, str], str] = {}
    for key, role in book.roles.items():
        for language, name in role.name.items():
            if (other := seen.setdefault((language, name.casefold()), key)) != key:
                yield [("roles", key, "name"), ("roles", other, "name")], _cause("same_name", name=name)


def _names(path: KeyPath, entry: object) -> Mistakes:
    """Names go into posts as they are, so they may hold no markup."""
    for key in _NAME_KEYS:
        names = getattr(entry, key, {}).values()
        if not all(_NAME.fullmatch(name) and re.search(r"[^\W\d_]", name) for name in names):
            yield (*path, key), _cause("bad_name")
    if isinstance(entry, Rulebook | Role | Ability) and not entry.name:
        yield (*path, "name"), _cause("bad_name")
    if not all(re.search(r"[^\W\d_]", word) for word in getattr(entry, "words", ())):
        yield (*path, "words"), _cause("bad_word")


def _references(book: Rulebook) -> Mistakes:
    slots = [*book.slots, *book.abilities]
    for key, side in book.sides.items():
        yield from _known(("sides", key, "plain"), [side.plain], "roles", book.roles)
        yield from _known(("sides", key, "abilities"), side.abilities, "abilities", slots)
    for key, slot in book.slots.items():
        yield from _known(("slots", key, "abilities"), slot.abilities, "abilities", book.abilities)
    for key, ability in book.abilities.items():
        yield from _known(("abilities", key, "seeks"), ability.seeks, "roles", book.roles)
    for key, role in book.roles.items():
        yield from _known(("roles", key, "side"), [role.side], "sides", book.sides)
        yield from _known(("roles", key, "knows"), role.knows, "roles", book.roles)
        for name in ("abilities", "immune_to"):
            yield from _known(("roles", key, name), getattr(role, name), "abilities", slots)
        for name in ("told_as", "checks_as", "succeeds"):
            yield from _known(("roles", key, name), filter(None, [getattr(role, name)]), "roles", book.roles)


def _known(path: KeyPath, named: Iterable[str], table: str, known: Collection[str]) -> Mistakes:
    for name in named:
        if name not in known:
            yield path, _cause("undefined", table=table, name=name[:40], close=get_close_matches(name, known, n=1))


def _sides(book: Rulebook) -> Mistakes:
    kinds = Counter(side.kind for side in book.sides.values())
    if kinds["town"] != 1 or len(book.sides) < 2:
        yield ("sides",), _cause("one_town")
    for key, side in book.sides.items():
        if book.roles[side.plain].side != key:
            yield ("sides", key, "plain"), _cause("plain_of_another", name=side.plain)
        if side.abilities and side.kind != "family":
            yield ("sides", key, "abilities"), _cause("only_families_share")


def _role(book: Rulebook, key: str, role: Role) -> Mistakes:
    path = ("roles", key)
    acts = Counter(act for slot in book.slots_of(key) for act in book.all_slots[slot].abilities)
    if twice := next((act for act, times in acts.items() if times > 1), None):
        yield (*path, "abilities"), _cause("ability_twice", name=twice)
    if role.told_as and (book.slots_of(key) != book.slots_of(role.told_as) or role.chooses_side):
        yield (*path, "told_as"), _cause("told_as_differs")
    if role.told_as and book.family_of(key) != book.family_of(role.told_as):
        yield (*path, "told_as"), _cause("told_as_differs")
    if role.succeeds == key:
        yield (*path, "succeeds"), _cause("succeeds_itself")
    if role.chooses_side and (book.sides[role.side].kind != "loner" or not role.abilities):
        yield (*path, "chooses_side"), _cause("only_loners_choose")
    if role.immunity_told and book.has_effect("block"):
        yield (*path, "immunity_told"), _cause("at_once_with_blocks")
    answers = {side.plain for side in book.sides.values()} | {other.checks_as for other in book.roles.values()}
    if role.immunity_told and key in answers:
        yield (*path, "immunity_told"), _cause("immune_is_an_answer")


def _ability(book: Rulebook, key: str, ability: Ability) -> Mistakes:
    path = ("abilities", key)
    if ("search" in ability.effects) != bool(ability.seeks):
        yield (*path, "seeks"), _cause("search_seeks")
    if sum(effect in INFORMING for effect in ability.effects) > 1:
        yield (*path, "effects"), _cause("one_answer")
    if "rescue" in ability.effects and len(ability.effects) > 1:
        yield (*path, "effects"), _cause("rescue_alone")
    if ability.at_once and ability.effects not in (("check",), ("search",)):
        yield (*path, "at_once"), _cause("at_once_only_checks")
    if ability.at_once and book.has_effect("block", "cover"):
        spoiler = next(other for other in book.abilities if book.does(other, "block", "cover"))
        yield [(*path, "at_once"), ("abilities", spoiler, "effects")], _cause("at_once_spoilt", name=key)


def _single_holders(book: Rulebook) -> Mistakes:
    """A game keeps one list of the fallen and one chosen side, so only one player can have each."""
    rescuers = [key for key in book.roles if book.role_does(key, "rescue")]
    choosers = [key for key, role in book.roles.items() if role.chooses_side]
    for holders, cause in ((rescuers, _cause("one_rescuer")), (choosers, _cause("one_chooser"))):
        for key in holders:
            if key != holders[0] or book.roles[key].most != 1 or book.roles[key].count != 1:
                yield ("roles", key), cause
    holders_of_slots: list[Side | Role] = [*book.sides.values(), *book.roles.values()]
    for holder in holders_of_slots:
        for slot in filter(lambda held: book.slot_does(held, "rescue"), holder.abilities):
            if isinstance(holder, Side) or len(book.all_slots[slot].abilities) > 1:
                yield ("slots", slot), _cause("rescue_alone")
