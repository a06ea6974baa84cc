"""A club's own words for a vote, a pass, a withdrawal, and a vote for no execution."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from adjudicator.reading.text.words import Phrases, Words, split, without
from adjudicator.reading.votes import vote_words as table

Meaning = Literal["abstention", "withdrawal", "nobody"]


@dataclass(frozen=True)
class ClubWords:
    vote: tuple[str, ...] = ()
    abstention: tuple[str, ...] = ()
    withdrawal: tuple[str, ...] = ()
    nobody: tuple[str, ...] = ()

    @cached_property
    def voting(self) -> Phrases:
        return _phrases(self.vote)

    @cached_property
    def _meanings(self) -> dict[Meaning, Phrases]:
        typed: dict[Meaning, tuple[str, ...]] = {
            "withdrawal": self.withdrawal,
            "nobody": self.nobody,
            "abstention": self.abstention,
        }
        return {meaning: _phrases(phrases) for meaning, phrases in typed.items() if phrases}

    def meaning(self, words: Words) -> Meaning | None:
        """Returns what the words say if they are one of the club's phrases, with nothing of weight beside it."""
        for meaning, phrases in self._meanings.items():
            if not phrases.occur_in(words):
                continue
            rest = without(words, phrases)
            if not without(rest, table.FILLERS, table.VOTE, table.BESIDE_A_BARE_NAME, self.voting):
                return meaning
            # A withdrawal may say whom the vote was against, but «снимаю голос, казнить Петю» says more.
            if meaning == "withdrawal" and phrases.open(words) and not any(word.opens_clause for word in rest):
                return None if table.CASTING.occur_in(rest) else meaning
        return None

    def as_usual(self, words: Words) -> Words:
        """Reads each of the club's words of voting as «против», which the usual tables understand."""
        own = {
            at for place in self.voting.places(words) for at in place if not table.CASTING.length_at(words, place.start)
        }
        usual = frozenset({"против"})
        return [replace(word, plain="против", lemmas=usual) if at in own else word for at, word in enumerate(words)]


def _phrases(typed: tuple[str, ...]) -> Phrases:
    return Phrases(*(" ".join(word.plain for word in split(phrase)) for phrase in typed))


NO_CLUB_WORDS = ClubWords()
