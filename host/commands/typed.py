"""Phases and roles as a host types them, in either language."""

import re
from collections.abc import Mapping

from adjudicator.phases import Phase
from adjudicator.roles import ROLES, Role
from config.phrases import Problem, phrases

_PHASES: Mapping[str, Phase] = {
    **dict.fromkeys(("day", "день"), Phase("day")),
    **dict.fromkeys(("night", "ночь"), Phase("night")),
    **dict.fromkeys(("blitz", "блиц"), Phase("blitz")),
}
_SHORT_ROLES: Mapping[str, Role] = {
    "дон": "don",
    "мафиози": "mafia",
    "комиссар": "sheriff",
    "врач": "doctor",
    "жрица": "priestess",
    "дитя": "child",
    "мирный": "civilian",
    "мирная": "civilian",
}


def phase(typed: str) -> Phase:
    """«day 2», «ночь 0»."""
    parts = re.fullmatch(r"([^\W\d_]+)[\s_-]*(\d{1,4})", typed.strip().casefold())
    if not parts or parts[1] not in _PHASES:
        raise Problem("setup.bad_phase", typed=typed)
    kind, number = _PHASES[parts[1]].kind, int(parts[2])
    if number < {"day": 1, "blitz": 2}.get(kind, 0):
        raise Problem("setup.bad_phase", typed=typed)
    return Phase(kind, number)


def role(typed: str) -> tuple[Role, int]:
    """With the rank of «Мафия (2)», or 0."""
    rank = re.search(r"\d{1,3}", typed)
    word = " ".join(re.sub(r"[\d()]", " ", typed).casefold().split())
    for known in ROLES:
        names = {known, *(name.casefold() for name in phrases("game")[f"role_{known}"].values())}
        if word in names or _SHORT_ROLES.get(word) == known:
            return known, int(rank[0]) if rank else 0
    raise Problem("setup.bad_role", typed=typed)
