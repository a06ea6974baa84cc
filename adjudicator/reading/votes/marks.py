"""The result of reading a vote."""

from dataclasses import dataclass, replace
from typing import Literal

from adjudicator.reading.names.players import Match
from adjudicator.reading.text.words import Words

_LONGEST_TEXT = 100


@dataclass(frozen=True, slots=True)
class Mark:
    """A player's choice, or something that looks like one and needs the host.

    The kind "nobody" is a vote for no execution. An "unclear" mark has the form of a vote, and a "near" one has not.
    """

    kind: Literal["vote", "abstention", "withdrawal", "nobody", "unclear", "near"]
    text: str
    player: str | None = None
    candidates: tuple[str, ...] = ()
    why: str = ""  # of an unclear or near one; `why_…` in config/phrases/en/findings.toml explains each value

    @property
    def is_cast(self) -> bool:
        return self.kind not in ("unclear", "near")


def mark_of(text: str, match: Match) -> Mark:
    """Return a vote if the text names exactly one player, and otherwise say what is unclear."""
    if match.player is not None:
        return Mark("vote", excerpt(text), match.player, match.candidates)
    if not match.named:
        why = "nobody"
    elif match.denied and len(match.candidates) == 1:
        why = "denied"
    else:
        why = "several"
    return Mark("unclear", excerpt(text), candidates=match.candidates, why=why)


def doubted(mark: Mark, why: str, kind: Literal["unclear", "near"] = "unclear") -> Mark:
    return replace(mark, kind=kind, player=None, why=why)


def as_typed(words: Words) -> str:
    return "".join([word.typed + word.after for word in words])


def excerpt(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…"
