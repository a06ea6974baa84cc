"""Deals a rulebook's roles (S1, S2), and tells who has won (G5)."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from adjudicator.chance import DEAL, shuffled
from config.options import Options
from config.rulebooks.schema import Rulebook

# These are ids from the game's rulebook.
Role = str
Winner = str  # a side, or `DRAW`
Act = str  # an ability, `PASS`, `EXTENSION` or one of `SIDES`
# This is the choice of a role that may play for the town or for itself (N4).
Side = Literal["town", "self"]

DRAW, PASS, EXTENSION = "draw", "pass", "extension"
SIDES: tuple[Side, ...] = get_args(Side)


@dataclass(frozen=True)
class Card:
    role: Role
    rank: int = 0  # Where a family's senior speaks for it, all but its leader are ranked from 1. Others have 0.

    def as_told(self, book: Rulebook) -> "Card":
        """Returns the card that its holder is told he has (S3)."""
        return Card(book.roles[self.role].told_as or self.role, self.rank)


def usual_mix(book: Rulebook, players: int, options: Options) -> dict[Role, int]:
    """Returns how many of each role are dealt. The remaining players get the town's plain role."""
    mix = {}
    for key, role in book.roles.items():
        fewest = getattr(options, role.dealt_from) if isinstance(role.dealt_from, str) else role.dealt_from
        mix[key] = role.count if fewest is not None and players >= fewest else 0
    in_families = max(options.fewest_mafia, int(players * options.mafia_share + 0.5))
    for family in book.families:
        dealt = sum(count for key, count in mix.items() if book.roles[key].side == family)
        mix[book.sides[family].plain] += max(0, max(1, in_families // len(book.families)) - dealt)
    del mix[book.plain_role]
    return mix


def has_rank(book: Rulebook, role: Role) -> bool:
    family = book.family_of(role)
    return family is not None and book.sides[family].speaker == "senior" and not book.roles[role].leader


def ranked(book: Rulebook, roles: Sequence[Role]) -> list[Card]:
    """Makes a card for each role, numbering each family in the order given."""
    numbered: Counter[str] = Counter()
    cards = []
    for role in roles:
        side, counts = book.roles[role].side, has_rank(book, role)
        numbered[side] += counts
        cards.append(Card(role, numbered[side] if counts else 0))
    return cards


def deal(book: Rulebook, names: Collection[str], mix: Mapping[Role, int], seed: str, number: int) -> dict[str, Card]:
    roles = [role for role in book.role_order for _ in range(mix.get(role, 0))]
    roles += [book.plain_role] * (len(names) - len(roles))
    return dict(zip(shuffled(names, seed, DEAL.format(number)), ranked(book, roles), strict=True))


def _side_of(book: Rulebook, role: Role, chosen: Side) -> str:
    """Returns the side that a role wins with. `chosen` is the choice of the role that has one."""
    return book.town if book.roles[role].chooses_side and chosen == "town" else book.roles[role].side


def winner(book: Rulebook, alive: Sequence[Role], chosen: Side) -> Winner | None:
    """Nobody wins while two of the town's enemies are both alive."""
    if not alive:
        return DRAW
    enemies = Counter(side for role in alive if (side := _side_of(book, role, chosen)) != book.town)
    if len(enemies) != 1:
        return None if enemies else book.town
    [(side, members)] = enemies.items()
    if book.sides[side].kind == "loner":
        return side if members == 1 and len(alive) <= 2 else None
    return side if 2 * members >= len(alive) else None


def winners(book: Rulebook) -> tuple[Winner, ...]:
    """Lists every result that a game may have."""
    return (*book.sides, DRAW)
