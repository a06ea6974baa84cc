"""Rulebooks and casts for random games."""

import json
from contextlib import suppress
from typing import get_args

from adjudicator import roles
from config.options import CHOICES
from config.phrases import Problem
from config.rulebooks.loading import BUILT_IN, built_in, parse
from config.rulebooks.schema import Effect
from tests.driver import TWELVE

KINDS = (*BUILT_IN, "composed")
OWN_ROLES = {"witch": "Ведьма", "sniper": "Снайпер", "bully": "Громила"}
OWN_ABILITIES = {"charm": "приворот", "raid": "облава", "trick": "фокус"}
RULES_OF_THE_DAY = {name: CHOICES[name] for name in ("vote_style", "vote_colour", "reveal", "edits")} | {
    **dict.fromkeys(("first_night", "first_day_vote", "majority", "plurality"), (True, False)),
    **dict.fromkeys(("night_silence", "blitz_name_only", "must_vote"), (True, False)),
    "vote_changes": ("none", 0, 2),
    "missed_votes_to_leave": ("none", 2),
    "post_limit": ("none", 4),
    "warnings_to_lose_vote": ("none", 2),
    "warnings_to_remove": ("none", 3),
}


def book_of(kind, chance):
    """A composed book is written as a club would write it, again and again until its checks pass."""
    while kind not in BUILT_IN:
        with suppress(Problem):
            return parse("\n".join(_lines(chance)), "composed.toml")
    return built_in(kind)


def _lines(chance):
    base = built_in(chance.choice(BUILT_IN))
    yield f'based_on = "{base.id}"'
    sides = [base.town, base.town, *base.sides]
    if chance.random() < 0.5:
        sides.append("yakuza")
        speaker = chance.choice(("senior", "any"))
        yield from _table("sides.yakuza", kind="family", plain="yakuza", abilities=["shoot"], speaker=speaker)
        yield from _table("roles.yakuza", name="Якудза", side="yakuza")
    for key, name in OWN_ABILITIES.items():
        effects = chance.sample([effect for effect in get_args(Effect) if effect != "rescue"], chance.choice((1, 1, 2)))
        limits = {"oneself": chance.choice(("never", "once", "always")), "repeat": chance.random() < 0.7}
        limits |= {"uses": 1} if chance.random() < 0.3 else {}
        seeks = [chance.choice(list(base.roles))] if "search" in effects else []
        yield from _table(f"abilities.{key}", name=name, effects=effects, seeks=seeks, **limits)
    for key, name in OWN_ROLES.items():
        traits = [{"immune_to": ["shoot"]}, {"checks_as": "mafia"}, {"knows": [key]}, {"succeeds": "doctor"}, {}, {}]
        abilities = chance.sample(list(OWN_ABILITIES), chance.randint(1, 2))
        yield from _table(
            f"roles.{key}", name=name, side=chance.choice(sides), abilities=abilities, **chance.choice(traits)
        )
    rules = {name: chance.choice(values) for name, values in RULES_OF_THE_DAY.items() if chance.random() < 0.5}
    ties = chance.sample(CHOICES["ties"], chance.randint(1, 2))
    yield from _table("options", ties=ties, vote_words=["голос", "vote"], language="ru", **rules)


def _table(path, **values):
    return (f"{path}.{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items())


def any_cast(book, size, chance):
    """Each family is in it, a role may be dealt several times, and the game is not yet decided."""
    own = [role for role in OWN_ROLES if role in book.roles]
    while True:
        families = (*book.families, *book.families[: size >= 7])  # One execution should seldom end a long game.
        dealt = [chance.choice([r for r in book.roles if book.family_of(r) == family]) for family in families]
        dealt += chance.choices([*book.roles, book.plain_role, *own, *own], k=size - len(dealt))
        within_limits = all(dealt.count(role) <= (book.roles[role].most or size) for role in dealt)
        if within_limits and not roles.winner(book, dealt, "town"):
            return dict(zip(TWELVE, chance.sample(dealt, size), strict=False))
