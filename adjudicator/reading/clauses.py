"""A private message as clauses, and whether each is said in earnest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from adjudicator.reading import order_words as table
from adjudicator.reading.fits import Fit
from adjudicator.reading.names import Mention, Names, unnamed
from adjudicator.reading.words import Word, Words, is_question, without

_LONGEST_CLAUSE = 40  # words; junk has no punctuation
_REACH = 6  # clauses either way, within a sentence
_DASH = re.compile(r"[–—]|\s-")


@dataclass(frozen=True, slots=True)
class Clause:
    words: Words
    mentions: tuple[Mention, ...]
    sentence: int
    asked: bool  # it is in a question
    firm: bool = True  # neither a question, nor a musing, nor a condition
    hearsay: bool = False  # it retells or explains
    address: bool = False  # its name is only spoken to: «Петя, ты как?»

    @property
    def named(self) -> list[Mention]:
        return [mention for mention in self.mentions if not mention.doubtful]

    @property
    def unnamed(self) -> list[Word]:
        return unnamed(self.words, self.named)

    @property
    def is_empty(self) -> bool:
        return not self.named and not without(self.words, table.FILLERS)

    @property
    def retracts(self) -> bool:
        """«Хотя нет», «стоп», «я передумал»."""
        rest = without(self.words, table.RETRACTING, table.FILLERS, table.CORRECTING)
        return table.RETRACTING.occur_in(self.words) and not rest and not self.asked

    @property
    def changes_mind(self) -> bool:
        return self.retracts or table.CORRECTING.occur_in(self.words[:3]) or table.RETRACTING.occur_in(self.words[:2])


def clauses_of(words: Words, names: Names) -> list[Clause]:
    # A lone «Лиса» answers «Кого?», and so may be Лис.
    clauses = list(_parted(words, names.mentions(words, governed=len(words) == 1)))[::-1]
    judged = []
    for at, clause in enumerate(clauses):
        before = [other for other in clauses[max(0, at - _REACH) : at] if other.sentence == clause.sentence]
        after = [other for other in clauses[at + 1 : at + 1 + _REACH] if other.sentence == clause.sentence]
        firm, address = _is_firm(before, clause, after), _is_address(before, clause, after)
        judged.append(replace(clause, firm=firm, hearsay=_is_hearsay(before, clause), address=address))
    return judged


def _parted(words: Words, mentions: list[Mention]) -> Iterator[Clause]:
    """From the last clause to the first, since a sentence's end tells whether it asks."""
    inside = {at for mention in mentions for at in mention.place[1:]}
    end, sentence, asked = len(words), 0, False
    for start in reversed(range(len(words))):
        opens = words[start].opens_clause or table.CONTRASTS.length_at(words, start) or end - start >= _LONGEST_CLAUSE
        if start in inside or not opens:
            continue
        if end == len(words) or words[end].first:
            sentence, asked = sentence - 1, is_question(words[start:end])
        within = (mention for mention in mentions if start <= mention.start < end)
        shifted = tuple(replace(each, start=each.start - start, end=each.end - start) for each in within)
        yield Clause(words[start:end], shifted, sentence, asked)
        end = start


def _is_firm(before: list[Clause], clause: Clause, after: list[Clause]) -> bool:
    bearing = (*before, clause, *([] if _plans_ahead(after) else after))
    if any(table.CONDITIONS.occur_in(_earnest(other)) for other in bearing):
        return False
    if table.HEDGES.occur_in(_earnest(clause)) or _supposes(clause, after):
        return False
    if before and _is_a_hedge(before[-1]) and not _stands_apart(before[-1], clause):
        return False
    if clause.asked:
        return bool(after) and table.TAG_QUESTIONS.open(after[0].words)
    # In «Убиваю Васю, думаю, он шериф» the doubt is about the reason.
    return not (len(after) == 1 and _is_a_hedge(after[0]))


def _plans_ahead(after: list[Clause]) -> bool:
    """In «Проверяю Петю, если он мафия — завтра застрелю» the condition belongs to another night's act."""
    words = [word for clause in after for word in clause.words]
    later = next((place.stop for place in table.OTHER_NIGHTS.places(words)), len(words))
    return not any(clause.named for clause in after) and any(
        acts.occur_in(words[later:]) for acts in table.ACTS.values()
    )


def _supposes(clause: Clause, after: list[Clause]) -> bool:
    """A condition with no «если»: «Убьём Васю — подставим Петю», «Убьём Васю, и город всё поймёт»."""
    opening = (without(clause.words, table.FILLERS) or clause.words)[0]
    if not all(opening.can_be(tag) for tag in ("futr", "1per", "plur")) or opening in table.CHOOSING:
        return False
    dash = next((at for at, word in enumerate(clause.words) if at and _DASH.search(word.before)), len(clause.words))
    outcome = [word for word in clause.words[dash:] if word is not opening]
    if after and after[0].words[0].plain == "и":
        outcome += after[0].words
    return any(word.is_likely("futr") for word in outcome)


def _stands_apart(hedge: Clause, clause: Clause) -> bool:
    """«Не знаю, но убиваю Васю», «Думаю, сыграю за город»."""
    opines = not without(hedge.words, table.OPINING, table.FILLERS) and table.DECLARING.occur_in(clause.words)
    return opines or table.CONTRASTS.open(clause.words)


def _earnest(clause: Clause) -> list[Word]:
    return without(clause.unnamed, table.NO_HEDGES)


def _is_a_hedge(clause: Clause) -> bool:
    words = _earnest(clause)
    return not clause.named and table.HEDGES.occur_in(words) and not without(words, table.HEDGES, table.FILLERS)


def _is_hearsay(before: list[Clause], clause: Clause) -> bool:
    if table.HEARSAY.occur_in(_earnest(clause)):
        return True
    if not before:
        return False
    last = before[-1].words[-1]
    if table.SUBORDINATING.open(clause.unnamed) and not table.FOR_NOW.open(clause.words):
        return last not in table.CONCLUDING
    return last in table.HEARSAY and not table.CONTRASTS.open(clause.words)


def _is_address(before: list[Clause], clause: Clause, after: list[Clause]) -> bool:
    if not clause.mentions or any(mention.fit not in (Fit.WRITTEN, Fit.WORD) for mention in clause.mentions):
        return False
    if any(table.ADDRESSING.occur_in(other.words) for other in (*before[-1:], clause, *after[:1])):
        return True
    said = [word for other in after[:2] for word in other.unnamed]
    return bool(without(said, table.FILLERS)) and not table.EXPLAINING.occur_in(said[:3])
