"""Lays a club's book over the built-in one that it names in `based_on`."""

from typing import Any

from config.rulebooks.schema import KINDS

TEXT_KEYS = ("name", "about", "title", "short", "letter", "member", "victory", "chat")

Table = dict[str, Any]


def inherit(base: Table, own: Table) -> Table:
    """Each key of the club's replaces the same key of the base. Texts that would still use an old name are dropped."""
    merged = {key: value for key, value in base.items() if key != "about"} | own
    if isinstance(own.get("options"), dict):
        merged["options"] = base.get("options", {}) | own["options"]
    for kind in KINDS:
        if isinstance(changes := own.get(kind, {}), dict):
            kept = {key: _kept(kind, key, base, own) for key in base.get(kind, {})}
            merged[kind] = kept | {key: _laid_over(kept.get(key, {}), entry) for key, entry in changes.items()}
    return merged


def _laid_over(inherited: Table, entry: object) -> object:
    return inherited | entry if isinstance(entry, dict) else entry


def _kept(kind: str, key: str, base: Table, own: Table) -> Table:
    """Returns what is inherited of one side, role, slot or ability."""
    entry: Table = base[kind][key]
    is_loner = kind == "sides" and entry["kind"] == "loner"
    if "name" in _changes(own, kind, key) or (is_loner and "name" in _changes(own, "roles", entry["plain"])):
        return {name: value for name, value in entry.items() if name not in TEXT_KEYS}
    if kind == "roles" and _letter_is_outdated(key, base, own):
        return {name: value for name, value in entry.items() if name != "letter"}
    return entry


def _letter_is_outdated(role: str, base: Table, own: Table) -> bool:
    """A role's letter describes its side and its abilities, so it cannot outlive a change to them."""
    side = base["roles"][role]["side"]
    slots = [*base["sides"][side].get("abilities", ()), *base["roles"][role].get("abilities", ())]
    abilities = [act for slot in slots for act in base.get("slots", {}).get(slot, {}).get("abilities", [slot])]
    return bool(
        {"side", "abilities"} & _changes(own, "roles", role).keys()
        or _changes(own, "sides", side)
        or any(_changes(own, "slots", slot) for slot in slots)
        or any(_changes(own, "abilities", ability) for ability in abilities)
    )


def _changes(own: Table, kind: str, key: str) -> Table:
    entry = own[kind].get(key) if isinstance(own.get(kind), dict) else None
    return entry if isinstance(entry, dict) else {}
