"""The changes that a host makes to a rulebook in the desk's forms. Each returns a new book, checked as a file is."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Any

from config.phrases import Problem
from config.rulebooks import loading
from config.rulebooks.inheritance import TEXT_KEYS, Table, inherit
from config.rulebooks.schema import KINDS, Kind, Rulebook

Holder = tuple[Kind, str]  # An ability is held by a role or a side.

OWN_SIDE = "+"  # As a role's side, this asks for a new side on which it plays alone.
# No order, card or fact of a running game depends on these keys.
ADJUSTABLE = (*TEXT_KEYS, "words", "count", "dealt_from", "most", "uses")


@dataclass(frozen=True)
class Powers:
    """A role's own abilities as the form shows them, which is without slots."""

    acts: tuple[str, ...] = ()
    one_a_night: bool = False
    duty: bool = False

    @classmethod
    def of(cls, book: Rulebook, held: Sequence[str]) -> "Powers":
        slots = [book.all_slots[slot] for slot in held]
        acts = tuple(act for slot in slots for act in slot.abilities)
        return cls(acts, len(acts) > len(slots), any(slot.duty for slot in slots))


def structure(book: Rulebook) -> Table:
    """Returns all that is locked once a game has opened."""
    tables = loading.tables_of(book)
    return {
        (kind + "." + key): {name: value for name, value in entry.items() if name not in ADJUSTABLE}
        for kind in KINDS
        for key, entry in tables.get(kind, {}).items()
    }


def new_id(book: Rulebook, stem: str, taken: Collection[str] = ()) -> str:
    """Ids are never shown, so they are simply numbered."""
    used = {*book.sides, *book.roles, *book.slots, *book.abilities, *taken}
    return next(key for number in count(1) if (key := f"{stem}{number}") not in used)


def holders(book: Rulebook, act: str) -> list[Holder]:
    everyone: list[Holder] = [*(("sides", key) for key in book.sides), *(("roles", key) for key in book.roles)]
    return [holder for holder in everyone if act in Powers.of(book, _held(book, holder)).acts]


def with_names(book: Rulebook, changes: Table) -> Rulebook:
    return loading.checked(loading.tables_of(book) | changes)


def with_role(book: Rulebook, key: str, changes: Table, powers: Powers | None = None) -> Rulebook:
    own: Table = {"roles": {key: dict(changes)}}
    if changes.get("side") == OWN_SIDE:
        side = own["roles"][key]["side"] = new_id(book, "side")
        own["sides"] = {side: {"kind": "loner", "plain": key}}
    if powers:
        _give(book, own, ("roles", key), powers)
    return _finished(_laid_over(book, own))


def with_side(book: Rulebook, key: str, changes: Table, acts: Sequence[str] | None = None) -> Rulebook:
    own: Table = {"sides": {key: dict(changes)}}
    if acts is not None:
        _give(book, own, ("sides", key), Powers(tuple(acts)))
    return _finished(_laid_over(book, own))


def with_family(book: Rulebook, key: str, changes: Table, acts: Sequence[str], member: Table) -> Rulebook:
    """Adds a family. `member` is the role of its ordinary members, since a side cannot be without one."""
    plain = new_id(book, "role")
    side = changes | {"kind": "family", "plain": plain, "abilities": list(acts)}
    return _finished(_laid_over(book, {"sides": {key: side}, "roles": {plain: member | {"side": key}}}))


def with_ability(book: Rulebook, key: str, changes: Table, holder: Holder | None = None) -> Rulebook:
    """With a `holder`, a new ability is given to it, and one that exists is changed for it alone."""
    if holder is None:
        return _finished(_laid_over(book, {"abilities": {key: changes}}))
    (kind, name), held = holder, _held(book, holder)
    if key not in book.abilities:
        powers = Powers.of(book, held)
        own: Table = {"abilities": {key: changes}, kind: {name: {}}}
        _give(book, own, holder, Powers((*powers.acts, key), powers.one_a_night, powers.duty))
        return _finished(_laid_over(book, own))
    copy, tables = new_id(book, "act"), loading.tables_of(book)
    immune = {role: {"immune_to": [*it.immune_to, copy]} for role, it in book.roles.items() if key in it.immune_to}
    own = {"abilities": {copy: tables["abilities"][key] | changes}, "roles": immune, "sides": {}, "slots": {}}
    for slot in held:
        if slot in book.slots and key in (acts := book.slots[slot].abilities):
            own["slots"][slot] = {"abilities": [copy if act == key else act for act in acts]}
        elif slot == key:
            own[kind].setdefault(name, {})["abilities"] = [copy if each == key else each for each in held]
    return _finished(_laid_over(book, own))


def without(book: Rulebook, kind: Kind, key: str) -> Rulebook:
    """Removes a role, an ability, or a side with its roles, and every mention of it."""
    if (kind, key) in (("sides", book.town), ("roles", book.plain_role)):
        raise Problem("book_form.town_stays")
    # Laying the entry over itself drops the letters that describe it.
    tables = _laid_over(book, {kind: {key: {"words": []}}}, only_changes=False)
    del tables[kind][key]
    tables["roles"] = {name: role for name, role in tables["roles"].items() if role["side"] in tables["sides"]}
    return _finished(tables)


def _held(book: Rulebook, holder: Holder) -> tuple[str, ...]:
    entry = getattr(book, holder[0]).get(holder[1])
    return entry.abilities if entry else ()


def _give(book: Rulebook, own: Table, holder: Holder, powers: Powers) -> None:
    """Puts the abilities into slots. A slot that the holder had is used again, since immunities name it."""
    (kind, name), held = holder, _held(book, holder)
    before = Powers.of(book, held)
    one_a_night = powers.one_a_night and len(powers.acts) > 1
    if (set(powers.acts), one_a_night, powers.duty) == (set(before.acts), before.one_a_night, before.duty):
        return
    spare, slots = [slot for slot in held if slot in book.slots], own.setdefault("slots", {})
    given: list[str] = []
    for group in [powers.acts] if one_a_night else [(act,) for act in powers.acts]:
        slot = next((s for s in spare if s not in given and set(group) & set(book.slots[s].abilities)), None)
        if slot or one_a_night or powers.duty:
            slot = slot or new_id(book, "slot", given)
            slots[slot] = {"abilities": list(group), "duty": powers.duty}
        given.append(slot or group[0])
    own[kind][name]["abilities"] = given


def _laid_over(book: Rulebook, own: Table, *, only_changes: bool = True) -> Table:
    """A built-in text that a change would make untrue is dropped. One that the host wrote is his to change."""
    before = loading.tables_of(book)
    if only_changes:
        own = {kind: {key: _changed(book, kind, key, own[kind][key]) for key in own[kind]} for kind in own}
    tables = before | inherit(before, own)
    for kind in KINDS:
        for key, entry in before.get(kind, {}).items():
            written = {
                name: entry[name] for name in TEXT_KEYS if name in entry and entry[name] not in _built_in_texts()
            }
            tables[kind][key] = written | tables[kind][key]
    return tables


def _changed(book: Rulebook, kind: str, key: str, given: Table) -> Table:
    if (entry := getattr(book, kind).get(key)) is None:
        return given
    return {name: value for name, value in given.items() if not _is_same(value, getattr(entry, name))}


def _is_same(given: object, held: Any) -> bool:
    """A form lists its ticks in an order of its own."""
    return set(given) == set(held) if isinstance(given, list) else bool(given == held)


@cache
def _built_in_texts() -> list[Any]:
    books = [loading.tables_of(loading.built_in(name)) for name in loading.BUILT_IN]
    entries = [entry for book in books for kind in KINDS for entry in book.get(kind, {}).values()]
    return [entry[name] for entry in entries for name in TEXT_KEYS if name in entry]


def _finished(tables: Table) -> Rulebook:
    _drop_mentions(tables)
    _fill_sides(tables)
    rescues = {key for key, ability in tables["abilities"].items() if "rescue" in ability.get("effects", ())}
    rescues |= {key for key, slot in tables["slots"].items() if rescues.intersection(slot["abilities"])}
    for role in tables["roles"].values():
        if role.get("chooses_side") or rescues.intersection(role.get("abilities", ())):
            role["most"] = 1
        elif role.get("count", 1) > (role.get("most") or 100):
            role["most"] = None
    return loading.checked(tables)


def _drop_mentions(tables: Table) -> None:
    """Drops every mention of what the book no longer has."""
    roles, abilities = tables["roles"], tables["abilities"]
    for key, ability in list(abilities.items()):
        if ability.get("seeks"):
            ability["seeks"] = [role for role in ability["seeks"] if role in roles]
            if not ability["seeks"]:  # It has nobody left to look for.
                del abilities[key]
    everyone = [*tables["sides"].values(), *roles.values()]
    held = {slot for holder in everyone for slot in holder.get("abilities", ())}
    for slot in tables["slots"].values():
        slot["abilities"] = [act for act in slot["abilities"] if act in abilities]
    slots = tables["slots"] = {key: slot for key, slot in tables["slots"].items() if slot["abilities"] and key in held}
    known = {"abilities": {*slots, *abilities}, "immune_to": {*slots, *abilities}, "knows": set(roles)}
    for holder in everyone:
        holder |= {name: [each for each in holder[name] if each in known[name]] for name in known if name in holder}
        for name in ("told_as", "checks_as", "succeeds"):
            if name in holder and holder[name] not in roles:
                del holder[name]


def _fill_sides(tables: Table) -> None:
    """A side that has lost its plain role takes another of its roles for that. A side with no roles is dropped."""
    for key, side in list(tables["sides"].items()):
        members = [name for name, role in tables["roles"].items() if role["side"] == key]
        if not members:
            del tables["sides"][key]
        elif side["plain"] not in members:
            side["plain"] = min(members, key=lambda name: tables["roles"][name].get("leader", False))
