"""Decides what a post means when it has several stretches of green (V2)."""

import re

from adjudicator.reading.names.mentions import unique
from adjudicator.reading.text.green import Stretch
from adjudicator.reading.text.words import SENTENCE_END, Words, clauses, split
from adjudicator.reading.votes import vote_words as table
from adjudicator.reading.votes.marks import Mark, doubted, excerpt

_IN_A_LIST = re.compile(r"(?:[\d ,;:()/–—-]|\b(?:и|или|либо|ни|у|голос\w*)\b)*")  # between two names of a list


def combined(marks: list[Mark], new: Mark, stretch: Stretch) -> list[Mark]:
    """Add the mark of a later stretch to those before it.

    Each stretch was first read alone. So in «КОЛЯ, хотя нет, ПЕТЯ» the first name is already no vote, since
    `vote_disclaimers` found it taken back, and the second simply stands.
    """
    vote = next((mark for mark in reversed(marks) if mark.kind == "vote" or mark.why == "two_votes"), None)
    if special := _after_a_vote(vote, new, stretch) if vote else _after_a_mention(marks, new, stretch):
        return special
    if new.is_cast:
        return [new]
    is_settled = any(mark.is_cast for mark in marks)
    return marks if is_settled and new.why == "not_bold" else [*marks, new]


def _after_a_vote(vote: Mark, new: Mark, stretch: Stretch) -> list[Mark] | None:
    if new.why in ("withdrawal", "denied") and set(new.candidates) <= set(vote.candidates):
        return [new]  # «КОЛЯ. Снимаю голос с КОЛИ»
    may_be_a_vote = new.kind == "vote" or new.why in ("nobody", "several", "not_cast")
    if not may_be_a_vote or new.candidates == vote.candidates:
        return None
    if _changes_mind(split(stretch.before + stretch.text)):  # «КОЛЯ. Вернее, ПЕТЯ»
        return [vote, new] if vote.kind == new.kind == "vote" else [new]
    return [_two_votes(vote, new)] if new.kind == "vote" else None  # «КОЛЯ. ПЕТЯ»


def _after_a_mention(marks: list[Mark], new: Mark, stretch: Stretch) -> list[Mark] | None:
    """A name that only continues what was said of an earlier one is no vote either."""
    mention = marks[-1]
    if not mention.candidates or new.kind != "vote":
        return None
    if _IN_A_LIST.fullmatch(stretch.before):  # «Верю КОЛЕ и ПЕТЕ»
        return [*marks, doubted(new, "not_cast")]
    if mention.why == "not_cast" and new.candidates != mention.candidates and _only_goes_on(stretch):
        return [_two_votes(mention, new)]
    return None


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
