"""Decides what a post means when it has several stretches of green (V2)."""

import re

from adjudicator.reading.names.mentions import unique
from adjudicator.reading.text.green import Stretch
from adjudicator.reading.text.words import SENTENCE_END, Words, clauses, split
from adjudicator.reading.votes import vote_words as table
from adjudicator.reading.votes.marks import Mark, doubted, excerpt

_IN_A_LIST = re.compile(r"(?:[\d ,;:()/–—-]|\b(?:и|или|либо|ни|у|голос\w*)\b)*")  # between two names of a list


def combined(marks: list[Mark], new: Mark, stretch: Stretch) -> list[Mark]:
    """Add the mark of a later stretch to those before it."""
    vote = next((mark for mark in reversed(marks) if mark.kind == "vote" or mark.why == "two_votes"), None)
    is_a_rival = new.kind == "vote" or new.why in ("nobody", "several", "not_cast")
    if vote and is_a_rival and new.candidates != vote.candidates:
        if _changes_mind(split(stretch.before + stretch.text)):  # «КОЛЯ… нет, ПЕТЯ»
            return [vote, new] if vote.kind == new.kind == "vote" else [new]
        if new.kind == "vote":  # «КОЛЯ. ПЕТЯ»
            return [_two_votes(vote, new)]
    if not vote and marks[-1].candidates and new.kind == "vote":
        if _IN_A_LIST.fullmatch(stretch.before):  # «Верю КОЛЕ и ПЕТЕ»
            return [*marks, doubted(new, "not_cast")]
        if marks[-1].why == "not_cast" and new.candidates != marks[-1].candidates and _only_goes_on(stretch):
            return [_two_votes(marks[-1], new)]
    if new.is_cast:
        return [new]
    if vote and new.why in ("withdrawal", "denied") and set(new.candidates) <= set(vote.candidates):
        return [new]  # «КОЛЯ. Снимаю голос с КОЛИ»
    is_settled = any(mark.is_cast for mark in marks)
    return marks if is_settled and new.why == "not_bold" else [*marks, new]


def _changes_mind(between: Words) -> bool:
    parts = clauses(between)
    says_no = any(len(clause) == 1 and clause[0] in table.NO for clause in parts)
    return says_no or table.CHANGING.occur_in(between) or any(map(table.CONCLUDING.occur_in, parts[-1:]))


def _two_votes(one: Mark, other: Mark) -> Mark:
    both = unique(one.candidates + other.candidates)
    return Mark("unclear", excerpt(f"{one.text}, {other.text}"), candidates=both, why="two_votes")


def _only_goes_on(stretch: Stretch) -> bool:
    """Whether the green continues a sentence with no word of choosing: «Одни кричат КОЛЯ, другие ПЕТЯ»."""
    words = split(stretch.before + stretch.text)
    is_one_sentence = not SENTENCE_END.search(stretch.before)
    return is_one_sentence and not (_changes_mind(words) or table.CASTING.occur_in(words) or table.BUT.occur_in(words))
