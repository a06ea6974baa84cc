"""Decides which side a message chooses for the Maniac (N4)."""

from typing import Literal

from adjudicator.reading.letters import order_words as table
from adjudicator.reading.letters import role_words
from adjudicator.reading.letters.certainty import is_left_open, unknown_around
from adjudicator.reading.letters.clauses import Clause, is_past
from adjudicator.reading.letters.sender import Vocabulary
from adjudicator.reading.text.common_words import NEGATIONS
from adjudicator.reading.text.words import Phrases, without
from adjudicator.roles import Side

_KNOWN = (
    *(table.FILLERS, table.PLAYING, table.CORRECTING, table.RETRACTING, table.IDIOMS, table.HEDGES),
    *(table.CONTRASTS, *role_words.SIDES.values()),
)


def read_side(clauses: list[Clause], known: Vocabulary) -> Side | Literal["unclear"] | None:
    chosen: list[tuple[Side, bool]] = []  # each with whether it was said firmly
    for at, clause in enumerate(clauses):
        places = {side: place for side, phrases in known.sides.items() for place in _longest(phrases, clause)}
        if places and clause.changes_mind:
            chosen = []
        for side, place in places.items():
            if _declares_a_side(clauses, at, place):
                is_firm = clause.firm and not is_left_open(clauses, at) and not _is_a_trip(clauses, at, known)
                chosen.append((side, is_firm))
    if not chosen:
        return None
    last, is_firm = chosen[-1]
    contradicted = any(firm and side != last for side, firm in chosen)
    return last if is_firm and not contradicted else "unclear"


def _longest(phrases: Phrases, clause: Clause) -> list[range]:
    return sorted(phrases.places(clause.words), key=len)[-1:]


def _declares_a_side(clauses: list[Clause], at: int, place: range) -> bool:
    """«Играю за город» does. The side is chosen once, so every word of the clause must be understood."""
    clause = clauses[at]
    words = clause.words
    is_denied = NEGATIONS.occur_in(without(words[: place.stop], table.IDIOMS))  # «Не за город»
    is_for_another_time = is_past(without(words, table.DECIDED)) or table.OTHER_NIGHTS.occur_in(words)
    if is_denied or is_for_another_time or table.NOT_A_SIDE.occur_in(words) or _is_of_others(clauses, at, place):
        return False
    if len(words) == 1 and words[0].is_likely("NOUN") and not all(c.is_empty for c in clauses if c is not clause):
        return False  # «Город, спи спокойно»
    if table.CHOOSING_A_SIDE.occur_in(words) and any(w.is_likely("VERB") and w.is_likely("1per") for w in words):
        return all(word.is_likely("ADVB", "PRCL", "CONJ") for word in unknown_around(words, place, *_KNOWN))
    return not unknown_around(words, place, *_KNOWN, to_the_end=True)  # «Город у нас маленький», «еду за город»


def _is_of_others(clauses: list[Clause], at: int, place: range) -> bool:
    """Whether the clause tells of someone else's side or advice."""
    clause = clauses[at]
    if clause.hearsay or any(mention.start not in place for mention in clause.named):  # «Вася играет за город»
        return True
    verbs = [word for word in clause.words if word.is_likely("VERB")]
    follows_hearsay = at > 0 and clauses[at - 1].hearsay and clauses[at - 1].sentence == clause.sentence
    if follows_hearsay and not verbs and clause.words[0].is_likely("NOUN"):  # «Брат советует за город, жена — за себя»
        return True
    return any(verb.is_likely("3per") and verb.is_likely("plur") for verb in verbs)  # «Все играют за город»


def _is_a_trip(clauses: list[Clause], at: int, known: Vocabulary) -> bool:
    """«За город» also means the countryside, so beside talk of travel it needs a word of playing."""
    travels = any(table.TRAVELLING.occur_in(without(clause.words, known.town_names)) for clause in clauses)
    return travels and not table.CHOOSING_A_SIDE.occur_in(clauses[at].words)
