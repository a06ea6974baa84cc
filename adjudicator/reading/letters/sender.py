"""What the words of a private message mean from its sender, given his role in the game's rulebook.

The Sheriff has one slot, that is, one order a night. It holds two abilities, `check` and `shoot`. The effect of `shoot`
is "kill", for which `VERBS` gives the family of words `role_words.ACTS["shoot"]`. So «валю» from him means `shoot`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from adjudicator.reading.letters import role_words
from adjudicator.reading.letters.role_words import Verb
from adjudicator.reading.text.words import Phrases, Words, phrases_of, split, without
from adjudicator.roles import Side
from config.rulebooks.schema import Ability, Effect, Rulebook

# The usual words for each effect. The first verb names the effect, and the others do so only from its holder.
VERBS: Mapping[Effect, tuple[Verb, ...]] = {
    "kill": ("shoot",),
    "protect": ("heal",),
    "guard": ("guard", "heal"),
    "link": ("visit",),
    "rescue": ("heal",),
    "block": ("block", "visit"),
    "check": ("check",),
    "search": ("search", "check"),
    "cover": ("cover",),
    "track": ("track",),
    "watch": ("watch",),
    "silence": ("silence",),
    "by_host": (),
}


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The words of one role. Each table is keyed by the id of the ability that its words name."""

    acts: Mapping[str, Phrases]  # The words for an act name an ability of the book, his own or not.
    hints: Mapping[str, Phrases]  # A hint means an ability of his only beside a name.
    fates: Mapping[str, Phrases]  # A fate tells what will befall an ability's target.
    slots: Mapping[str, str]  # Each ability that he has maps to its slot.
    own_names: Phrases  # He may call himself so.
    role_names: Phrases  # Every role that acts at night is included.
    town_names: Phrases  # A themed game calls the town so.
    sides: Mapping[Side, Phrases]  # These choose a side, and are keyed by it.
    bare_name: bool  # A name alone is his order, as the Doctor's is. See `bare_name` in config/rulebooks/schema.py.
    has_allies: bool  # He is one of a family, and so may be writing to them and not to the host.
    may_extend: bool  # He may ask for a longer day.
    book: Rulebook


@dataclass(frozen=True, slots=True)
class Sender:
    id: str
    vocabulary: Vocabulary
    in_chat: bool = False

    @property
    def usual(self) -> str | None:
        """The act that he means by «выбираю Васю». Whoever has several must say which he means."""
        return next(iter(self.vocabulary.slots)) if len(self.vocabulary.slots) == 1 else None

    @property
    def bare_name(self) -> bool:
        """Whether a name alone is his order. In a family's conversation it never is (N11)."""
        return self.vocabulary.bare_name and not self.in_chat

    @property
    def has_several_slots(self) -> bool:
        return len(set(self.vocabulary.slots.values())) > 1

    def is_named_in(self, words: Words) -> bool:
        """Whether the words call him by his role: «мафия стреляет»."""
        return self.vocabulary.own_names.occur_in(words)

    def marked(self, words: Words) -> Words:
        """Marks the book's own words for acts and roles, so that the tables that are not about him find them too."""
        tables = [(role_words.ACT_MARK, acts) for acts in self.vocabulary.acts.values()]
        marked = list(words)
        for mark, phrases in (*tables, (role_words.ROLE_MARK, self.vocabulary.role_names)):
            for at in (at for place in phrases.places(words) for at in place):
                marked[at] = replace(marked[at], lemmas=marked[at].lemmas | {mark})
        return marked


@lru_cache(maxsize=256)
def vocabulary_of(book: Rulebook, role: str | None) -> Vocabulary:
    slots = book.acts_of(role)
    held = [book.all_slots[slot] for slot in book.slots_of(role)]
    # Of the abilities in one slot only the first has hints. A player with none is taken to hint at a check.
    hinted = [slot.abilities[0] for slot in held] or [act for act in book.abilities if book.does(act, "check")][:1]
    acting = [other for other in book.roles if book.slots_of(other)]
    town = [name for name in book.sides[book.town].name.values() if without(split(name), role_words.SIDES["town"])]
    for_town = phrases_of(f"{lead} {name}" for lead in role_words.BEFORE_A_SIDE for name in town)
    return Vocabulary(
        acts=_acts(book, slots),
        hints={act: _joined(role_words.OWN_ACTS, _verbs(book.abilities[act])) for act in hinted},
        fates={act: _joined(role_words.FATES, _verbs(book.abilities[act])[:1]) for act in hinted},
        slots=slots,
        own_names=phrases_of(_names(book, role) if role and held else ()),
        role_names=phrases_of(name for other in acting for name in _names(book, other)),
        town_names=phrases_of(town),
        sides=role_words.SIDES | {"town": Phrases.joined(role_words.SIDES["town"], for_town)},
        bare_name=len(slots) == 1 and held[0].bare_name,
        has_allies=book.family_of(role) is not None,
        may_extend=any(slot.extends_day for slot in held),
        book=book,
    )


def _verbs(ability: Ability) -> list[Verb]:
    effects = ability.effects
    if "link" in effects:  # Taking a guest protects him, but it is no healing.
        effects = tuple(effect for effect in effects if effect != "protect")
    verbs: list[Verb] = ["jail"] if {"block", "protect"} <= set(effects) else []
    verbs += [VERBS[effect][0] for effect in effects if VERBS[effect]]
    return list(dict.fromkeys([*verbs, *(verb for effect in effects for verb in VERBS[effect])]))


def _acts(book: Rulebook, own: Mapping[str, str]) -> dict[str, Phrases]:
    """A verb means his own ability where it can, and otherwise the first ability of the book that it names."""
    verbs = {act: _verbs(ability) for act, ability in book.abilities.items()}
    meanings = [(verbs[act][0], act) for act in own if verbs[act]]
    meanings += [(verb, act) for act in own for verb in verbs[act]]
    meanings += [(verbs[act][0], act) for act in book.abilities if verbs[act]]
    meant: dict[Verb, str] = {}
    for verb, act in meanings:
        meant.setdefault(verb, act)
    return {
        act: Phrases.joined(
            phrases_of([*ability.name.values(), *ability.words]),
            _joined(role_words.ACTS, [verb for verb in meant if meant[verb] == act]),
        )
        for act, ability in book.abilities.items()
    }


def _joined(table: Mapping[Verb, Phrases], verbs: Iterable[Verb]) -> Phrases:
    wanted = set(verbs)
    return Phrases.joined(*(phrases for verb, phrases in table.items() if verb in wanted))


def _names(book: Rulebook, key: str) -> list[str]:
    role = book.roles[key]
    names = [*role.name.values(), *role.short.values(), *role.words]
    if family := book.family_of(key):
        names += [*book.sides[family].name.values(), *book.sides[family].words]
    return names
