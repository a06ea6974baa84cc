"""Decides whether a message asks for a longer day (X2)."""

from typing import Literal

from adjudicator.reading.letters import order_words as table
from adjudicator.reading.letters import role_words
from adjudicator.reading.letters.certainty import is_left_open, unknown_around
from adjudicator.reading.letters.clauses import Clause, is_past
from adjudicator.reading.text.common_words import NEGATIONS
from adjudicator.reading.text.words import Words, without

_KNOWN = (
    *(table.ASKING, table.EXTENDING, table.BESIDE_AN_EXTENSION, table.FILLERS, table.LINKING, table.RESOLVING),
    *(table.IDIOMS, table.POLITE_QUESTIONS, table.MAY_I, table.CONTRASTS, table.CORRECTING, role_words.ANY_ROLE),
)


def read_extension(clauses: list[Clause]) -> Literal["extension", "unclear"] | None:
    found: Literal["extension", "unclear"] | None = None
    for at, clause in enumerate(clauses):
        place = table.EXTENDING.first_place(clause.words)
        if place is None:
            continue
        if _declines(clause.words, place):
            found = "unclear" if found else None  # If he also asked for one, he contradicts himself.
        elif found != "extension" and not _only_mentions(clause, place):
            found = "extension" if _asks_plainly(clauses, at, place) and not is_left_open(clauses, at) else "unclear"
    return found


def _declines(words: Words, place: range) -> bool:
    """Whether it turns an extension down: «Не продлевай день», but not «Не успеваем — продлите день»."""
    before = words[: place.start]
    return NEGATIONS.occur_in(before[-1:]) or table.DECLINING.occur_in([*before[-2:], *words[place.stop :][:4]])


def _only_mentions(clause: Clause, place: range) -> bool:
    """Whether it only speaks of an extension: «Спасибо за продление», «Зачем продлили день?»"""
    words = clause.words
    return table.THANKS.occur_in(words[: place.start]) or is_past([words[place.start]])


def _asks_plainly(clauses: list[Clause], at: int, place: range) -> bool:
    """The right is spent once a game, so every word of the request must be understood."""
    clause = clauses[at]
    words = clause.words
    everything = [word for other in clauses for word in other.words]
    retold = clause.hearsay and not role_words.ANY_ROLE.occur_in(words)  # but «Мафия просит продлить» is his own
    if retold or clause.named or table.OTHER_NIGHTS.occur_in(words[: place.start]):
        return False
    if table.MORE_TIME.open(words[place.start :]) and not table.BESIDE_AN_EXTENSION.occur_in(everything):
        return False  # «Мне нужно больше времени»
    says_please = table.PLEASE.occur_in(everything)
    asks = words[place.start].can_be("VERB", "INFN") or table.ASKING.occur_in(words) or says_please
    if not asks or not _is_understood(words, place):
        return False
    # «Не могли бы вы продлить день?» and «Можно продлить день? Очень прошу» are questions in form alone.
    pleads = clause.asked and says_please and not table.ENQUIRING.occur_in(without(everything, table.MAY_I))
    return clause.firm or pleads or table.POLITE_QUESTIONS.occur_in(words[: place.start])


def _is_understood(words: Words, place: range) -> bool:
    """Any unknown word but the likes of «этот» leaves the request unclear, as in «Просьбу о продлении отзываю».

    What comes before «прошу» only gives a reason, and may be anything: «В связи с отъездом прошу продлить день».
    """
    requests = [asking.start for asking in table.ASKING.places(words[: place.start])]
    start = max((at for at in requests if words[at].can_be("1per")), default=0)
    unknown = unknown_around(words[start:], [at - start for at in place], *_KNOWN)
    return all(word.is_likely("Apro") for word in unknown)
