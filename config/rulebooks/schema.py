"""What a rulebook holds. A book chooses among mechanics that are written in Python, and has no expressions.

A whole book is stored with each game, so a field may be added here only with a default, and none may be renamed.
Ids are stored and names are only shown, so a themed game can rename anything.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, get_args

from annotated_types import Ge, Le, MaxLen, MinLen

from config.grammar import Language

# A text in each language that the book's author wrote it in.
Text = dict[Language, Annotated[str, MaxLen(2000)]]
Words = Annotated[tuple[Annotated[str, MaxLen(60)], ...], MaxLen(100)]
Amount = Annotated[int, Ge(1), Le(100)]

Effect = Literal[
    "kill",
    "protect",  # The target survives all of tonight's shots.
    "guard",  # The author takes the shots that are aimed at the target.
    "link",  # If the author falls, so does the target.
    "rescue",  # The author is sent the list of the fallen, and saves one of them.
    "block",  # The target's acts fail.
    "check",  # The author learns the target's side.
    "search",  # The author learns whether the target has one of the roles in `Ability.seeks`.
    "cover",  # Tonight the target checks as one of the town.
    "track",  # The author learns whom the target visited.
    "watch",  # The author learns who else visited the target.
    "silence",  # Tomorrow the target may only vote.
    "by_host",  # The order is only collected, and the host says what follows.
]
Kind = Literal["sides", "roles", "slots", "abilities"]  # A book has a table of each.
KINDS: tuple[Kind, ...] = get_args(Kind)
Threshold = Literal["priestess_from", "child_from"]
THRESHOLDS: tuple[Threshold, ...] = get_args(Threshold)
INFORMING: tuple[Effect, ...] = ("check", "search", "track", "watch")


def in_language(text: Text, language: Language) -> str:
    """Returns the text in that language or, failing that, in any other."""
    return text.get(language) or next(iter(text.values()), "")


class _Table:
    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012


@dataclass(frozen=True, kw_only=True)
class Ability(_Table):
    """Something that can be done to one player at night."""

    name: Text
    effects: Annotated[tuple[Effect, ...], MinLen(1)]
    about: Text = field(default_factory=dict)  # It replaces the usual description in a role message.
    words: Words = ()  # Players may order it by these words, its name, or the usual words for its effects.
    oneself: Literal["never", "once", "always"] = "never"
    allies: bool = True  # It may be aimed at a member of one's own family.
    repeat: bool = True  # It may be aimed at the same player two nights running.
    uses: Amount | None = None  # It may be used on at most this many nights.
    seeks: tuple[str, ...] = ()
    at_once: bool = False  # Its answer does not wait for the morning, and the order is then final.


@dataclass(frozen=True, kw_only=True)
class Slot(_Table):
    """One decision a night, among some abilities. An ability that a role lists directly is a slot of its own."""

    abilities: Annotated[tuple[str, ...], MinLen(1)]
    duty: bool = False  # Its holder is asked for an order, and may not pass.
    bare_name: bool = True  # A name alone is an order, if its holder has no other ability.
    extends_day: bool = False  # Its holder may ask for a longer day.
    silences: bool = False  # Under the option `maniac_silences`, a target who survives its shot is silenced.


@dataclass(frozen=True, kw_only=True)
class Side(_Table):
    """Those who win together. The members of a family know each other, confer, and share some abilities."""

    kind: Literal["town", "family", "loner"]
    plain: str  # An ordinary member has this role, which fills the side up in the usual deal.
    name: Text = field(default_factory=dict)  # By default it is the name of the plain role.
    member: Text = field(default_factory=dict)  # A check answers with this word.
    victory: Text = field(default_factory=dict)
    chat: Text = field(default_factory=dict)  # A family's conversation has this subject.
    words: Words = ()
    abilities: tuple[str, ...] = ()
    speaker: Literal["senior", "any"] = "senior"


@dataclass(frozen=True, kw_only=True)
class Role(_Table):
    name: Text
    side: str
    short: Text = field(default_factory=dict)  # The chronicle of the nights uses this name.
    letter: Text = field(default_factory=dict)  # It replaces the usual description in the role message.
    words: Words = ()  # People also call the role by these names.
    abilities: tuple[str, ...] = ()  # Each is the id of a slot or of an ability.
    # The usual deal has `count` of the role from this number of players, which an option may hold.
    dealt_from: Annotated[int, Ge(0), Le(100)] | Threshold | None = None
    count: Amount = 1
    most: Amount | None = None
    leader: bool = False  # He is senior to the rest of his family.
    knows: tuple[str, ...] = ()  # He is told who holds these roles.
    told_as: str | None = None  # He believes that he has this role.
    checks_as: str | None = None  # By default a family checks as its plain role, and all others as the town's.
    succeeds: str | None = None  # His abilities work only once no holder of this role is alive.
    immune_to: tuple[str, ...] = ()  # The shots of these slots or abilities do him no harm.
    immunity_told: bool = False  # The shooter hears of it at once, and has no other shot that night.
    chooses_side: bool = False  # In night 0 he chooses between the town and his own side.


@dataclass(frozen=True, kw_only=True)
class Rulebook(_Table):
    id: str
    name: Text
    about: Text = field(default_factory=dict)  # The host reads this one sentence when he chooses a book.
    title: Text = field(default_factory=dict)  # Posts and subjects call the game so.
    options: dict[str, Any] = field(default_factory=dict)  # A new game starts with these `Options`.
    sides: Annotated[dict[str, Side], MaxLen(20)]
    roles: Annotated[dict[str, Role], MaxLen(100)]
    slots: Annotated[dict[str, Slot], MaxLen(100)] = field(default_factory=dict)
    abilities: Annotated[dict[str, Ability], MaxLen(100)] = field(default_factory=dict)

    def __hash__(self) -> int:
        """A book is a key of several caches. Books with the same id are told apart by comparing them."""
        return hash(self.id)

    @cached_property
    def town(self) -> str:
        return next(key for key, side in self.sides.items() if side.kind == "town")

    @property
    def plain_role(self) -> str:
        """The role of everyone who is dealt no other."""
        return self.sides[self.town].plain

    @cached_property
    def families(self) -> tuple[str, ...]:
        return tuple(key for key, side in self.sides.items() if side.kind == "family")

    @cached_property
    def role_order(self) -> tuple[str, ...]:
        """Roles are dealt and listed in this order. Players verify finished games with it."""
        return (*(role for role in self.roles if role != self.plain_role), self.plain_role)

    @cached_property
    def all_slots(self) -> dict[str, Slot]:
        """The slots that some side or role holds, in the order in which the chronicle lists them."""
        holders: list[Side | Role] = [*self.sides.values(), *self.roles.values()]
        held = {key for holder in holders for key in holder.abilities}
        single = {key: Slot(abilities=(key,)) for key in self.abilities if key not in self.slots}
        return {key: slot for key, slot in (self.slots | single).items() if key in held}

    @property
    def silencer(self) -> str | None:
        """The first role whose shot silences under the option `maniac_silences`."""
        return next((r for r in self.roles if any(self.all_slots[slot].silences for slot in self.slots_of(r))), None)

    @property
    def ballot(self) -> dict[str, str | None]:
        """The options on which the players vote as they sign up (S4), in order, each with the role that it is about.

        A book has a ballot only if the dealing of some role is left to it.
        """
        by_option = {role.dealt_from: key for key, role in self.roles.items()}
        about: dict[str, str | None] = {option: by_option[option] for option in THRESHOLDS if option in by_option}
        if not about:
            return {}
        about["hidden_roles"] = None
        if self.silencer:
            about["maniac_silences"] = self.silencer
        return about | {"night_every_second_day": None, "day_ends_at": None}

    @property
    def idle_options(self) -> set[str]:
        """The options that would change nothing, because the book lacks the role that they are about."""
        slots = self.all_slots.values()
        in_use: dict[str, bool] = {
            **{option: option in self.ballot for option in THRESHOLDS},
            **dict.fromkeys(("healings", "doctor_hours"), self.has_effect("rescue")),
            **dict.fromkeys(("extension_requests", "request_notice_hours"), any(slot.extends_day for slot in slots)),
            "maniac_silences": any(slot.silences for slot in slots),
        }
        return {option for option, is_used in in_use.items() if not is_used}

    def family_of(self, role: str | None) -> str | None:
        side = self.roles[role].side if role else None
        return side if side in self.families else None

    def slots_of(self, role: str | None) -> tuple[str, ...]:
        """The slots that a role shares with its side, and then its own."""
        if role is None:
            return ()
        return (*self.sides[self.roles[role].side].abilities, *self.roles[role].abilities)

    def acts_of(self, role: str | None) -> dict[str, str]:
        """Each ability of a role, with the slot that it belongs to."""
        return {act: slot for slot in self.slots_of(role) for act in self.all_slots[slot].abilities}

    def harmless_to(self, role: str) -> list[str]:
        """The slots that someone holds, and to whose shots the role is immune."""
        named = set(self.roles[role].immune_to)
        return [key for key, slot in self.all_slots.items() if not named.isdisjoint((key, *slot.abilities))]

    def does(self, act: str | None, *effects: Effect) -> bool:
        """Whether the act is an ability with any of these effects."""
        return act in self.abilities and not set(effects).isdisjoint(self.abilities[act].effects)

    def slot_does(self, slot: str, *effects: Effect) -> bool:
        return slot in self.all_slots and any(self.does(act, *effects) for act in self.all_slots[slot].abilities)

    def role_does(self, role: str | None, *effects: Effect) -> bool:
        return any(self.does(act, *effects) for act in self.acts_of(role))

    def has_effect(self, *effects: Effect) -> bool:
        return any(self.slot_does(slot, *effects) for slot in self.all_slots)
