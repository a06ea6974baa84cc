"""Every draw of a game, derived from its seed so simply that a player can repeat it with any SHA-256 tool."""

from collections.abc import Iterable
from hashlib import sha256


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def ticket(seed: str, occasion: str, name: str) -> str:
    return digest(f"{seed}:{occasion}:{name}")


def shuffled(names: Iterable[str], seed: str, occasion: str) -> list[str]:
    return sorted(names, key=lambda name: ticket(seed, occasion, name))


def fraction(seed: str, occasion: str) -> float:
    return int(ticket(seed, occasion, "")[:8], 16) / 16**8
