"""Splits a private message into clauses, and tells which of them are questions, conditions or hearsay."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from adjudicator.reading.letters import order_words as table
from adjudicator.reading.letters import role_words
from adjudicator.reading.names.mentions import Mention, unnamed
from adjudicator.reading.names.players import Names
from adjudicator.reading.names.word_match import Quality
from adjudicator.reading.text.common_words import NEGATIONS
from adjudicator.reading.text.words import Word, Words, is_question, sentences, without

_LONGEST_CLAUSE = 40  # words; junk has no punctuation
_REACH = 6  # how many neighbouring clauses can affect a clause
_DASH = re.compile(r"[–—]|\s-")


@dataclass(frozen=True, slots=True)
class Clause:
    words: Words
    mentions: tuple[Mention, ...]
    sentence: int  # the number of the sentence that it belongs to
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
    def is_nominative(self) -> bool:
        """Whether it has names and none is visibly declined, as the object of an act would be."""
        return bool(self.mentions) and not any(_is_declined(self.words, mention) for mention in self.mentions)

    @property
    def is_empty(self) -> bool:
        return not self.named and not without(self.words, table.FILLERS)

    @property
    def retracts(self) -> bool:
        """Whether the clause only takes back what came before: «хотя нет», «я передумал»."""
        rest = without(self.words, table.RETRACTING, table.FILLERS, table.CORRECTING, table.ABOUT_THAT)
        if [word.plain for word in rest] == ["не"]:  # «а не, …»
            return not self.asked
        return table.RETRACTING.occur_in(self.words) and not rest and not self.asked

    @property
    def changes_mind(self) -> bool:
        return self.retracts or table.CORRECTING.occur_in(self.words[:3]) or table.RETRACTING.occur_in(self.words[:2])


def clauses_of(words: Words, names: Names) -> list[Clause]:
    # A lone «Лиса» answers «Кого?», and so may be Лис.
    mentions = names.mentions(words, governed=len(words) == 1)
    clauses = _split_clauses(words, [mention for mention in mentions if not _is_everyday_word(words, mention)])
    judged = []
    for at, clause in enumerate(clauses):
        before = [other for other in clauses[max(0, at - _REACH) : at] if other.sentence == clause.sentence]
        after = [other for other in clauses[at + 1 : at + 1 + _REACH] if other.sentence == clause.sentence]
        next_sentence = [other for other in clauses[at + 1 : at + 1 + _REACH] if other.sentence == clause.sentence + 1]
        firm = _is_firm(before, clause, after) and not _is_an_afterthought(next_sentence)
        hearsay, address = _is_hearsay(before, clause), _is_address(before, clause, after)
        judged.append(replace(clause, firm=firm, hearsay=hearsay, address=address))
    return judged


def is_past(words: Words) -> bool:
    """Whether the words tell of the past. «Решил» and its like state a present decision."""
    return any(word.is_likely("past") and word not in table.RESOLVING for word in words)


def at_the_dash(words: Words) -> tuple[Words, Words]:
    """Return the words before a clause's first dash, and those after it."""
    dash = next((at for at in range(1, len(words)) if _DASH.search(words[at].before)), len(words))
    return words[:dash], words[dash:]


def _is_everyday_word(words: Words, mention: Mention) -> bool:
    """Players may be called «Нет» or «Ночь». Such a word is a name only if it is capitalised in mid-sentence."""
    word = words[mention.start]
    is_everyday = any(word in phrases for phrases in (table.FILLERS, table.RETRACTING, table.PASSING, table.NOBODY))
    return is_everyday and len(mention.place) == 1 and (word.first or not word.typed.istitle())


def _is_declined(words: Words, mention: Mention) -> bool:
    if mention.fit in (Quality.WRITTEN, Quality.WORD):
        return False
    word = words[mention.end - 1]
    return mention.fit is Quality.DECLINED or word.plain.endswith(("у", "ю")) or word.is_likely("accs", "gent")


def _split_clauses(words: Words, mentions: list[Mention]) -> list[Clause]:
    """Split at punctuation and at words like «но», but never inside a name such as «Mark D. Stone»."""
    inside = {at for mention in mentions for at in mention.place[1:]}
    words = [replace(word, first=False) if at in inside else word for at, word in enumerate(words)]
    for at in range(1, len(words) - 1):  # Nor does «пожалуйста» part a verb from its object.
        if words[at].plain == "пожалуйста" and words[at - 1].is_likely("impr"):
            inside |= {at, at + 1}
    clauses, offset = [], 0
    for number, sentence in enumerate(sentences(words)):
        cuts = [offset]
        for at in range(offset + 1, offset + len(sentence)):
            opens = words[at].opens_clause or table.CONTRASTS.length_at(words, at) or at - cuts[-1] >= _LONGEST_CLAUSE
            ends_a_purpose = ":" in words[at].before and table.PURPOSE.length_at(words, cuts[-1])
            if (opens or ends_a_purpose) and at not in inside:
                cuts.append(at)
        offset += len(sentence)
        for start, end in pairwise([*cuts, offset]):
            within = (mention for mention in mentions if start <= mention.start < end)
            shifted = tuple(replace(each, start=each.start - start, end=each.end - start) for each in within)
            clauses.append(Clause(words[start:end], shifted, number, is_question(sentence)))
    return clauses


def _is_firm(before: list[Clause], clause: Clause, after: list[Clause]) -> bool:
    if _is_conditional(before, clause, after) or table.HEDGES.occur_in(_literal(clause)):
        return False
    if before and _is_a_hedge(before[-1]) and not _stands_apart(before[-1], clause):
        return False
    if clause.asked:
        return bool(after) and table.TAG_QUESTIONS.open(after[0].words)
    # In «Убиваю Васю, думаю, он шериф» the doubt is about the reason.
    return not (len(after) == 1 and _is_a_hedge(after[0]))


def _is_an_afterthought(sentence: list[Clause]) -> bool:
    """Whether the sentence only casts doubt on the one before: «Наверное.», «Если Петя не против.»"""
    if len(sentence) != 1 or sentence[0].asked or at_the_dash(sentence[0].words)[1]:
        return False
    words = without(_literal(sentence[0]), table.FILLERS)
    only_doubts = bool(words) and not without(words, table.DOUBTS)
    return only_doubts or (table.AFTERTHOUGHTS.open(words) and not _has_an_act(words))


def _is_conditional(before: list[Clause], clause: Clause, after: list[Clause]) -> bool:
    bearing = [*before, clause] if _plans_ahead(after) else [*before, clause, *after]
    if any(table.CONDITIONS.occur_in(_literal(other)) for other in bearing):
        return True
    if any(table.OTHERWISE.occur_in(other.unnamed) for other in (*before[-1:], clause)):
        return True
    return _is_a_premise(clause, after) or _follows_a_premise(before, clause)


def _plans_ahead(after: list[Clause]) -> bool:
    """In «Проверяю Петю, если он мафия — завтра застрелю» the condition belongs to another night's act."""
    words = [word for clause in after for word in clause.words]
    if table.IF_HE_IS.open(words) and any(word.is_likely("1per") and word.is_likely("VERB") for word in words):
        return not any(clause.named for clause in after)  # «…, если мирный, буду ему верить»
    later = next((place.stop for place in table.OTHER_NIGHTS.places(words)), len(words))
    return _has_an_act(words[later:]) and not any(clause.named for clause in after)


def _is_a_premise(clause: Clause, after: list[Clause]) -> bool:
    """Whether the clause is a condition with no «если»: «Убьём Васю — подставим Петю»."""
    opening = (without(clause.words, table.FILLERS) or clause.words)[0]
    of_anyone = opening.can_be("2per") or (opening.can_be("1per") and opening.can_be("plur"))
    if not (of_anyone and opening.can_be("futr")) or opening in table.CHOOSING:
        return False
    outcome = [word for word in at_the_dash(clause.words)[1] if word is not opening]
    if after and table.CONSEQUENCES.open(after[0].words):
        outcome += after[0].words
    return any(word.is_likely("futr") for word in outcome)


def _follows_a_premise(before: list[Clause], clause: Clause) -> bool:
    """Whether the clause depends on a condition with no «если»: «Петя согласится — валим Васю»."""
    head, tail = at_the_dash(clause.words)
    if _has_an_act(tail) and not _has_an_act(head) and any(map(is_yet_to_happen, head)):
        return True
    if not before or table.CONTRASTS.open(clause.words):
        return False
    # Before a comma it is more often a reason: «Город скажет спасибо, убью Васю», «Будет знать, убиваю Васю».
    premise = without(before[-1].words, NEGATIONS, table.SUBORDINATING, table.CONTRASTS)
    if not premise or not is_yet_to_happen(premise[0]) or premise[0].can_be("1per"):
        return False
    return table.SUBORDINATING.open(before[-1].words) or any(word.is_likely("futr") for word in clause.words)


def is_yet_to_happen(word: Word) -> bool:
    """Whether it is a verb in the future, other than the sender's own decision («рискну»)."""
    resolves = word.can_be("1per") and not without([word], table.RESOLVING, table.LINKING, table.FILLERS)
    return word.is_likely("VERB") and word.can_be("futr") and not (resolves or word in table.FUTURE_IN_FORM)


def _has_an_act(words: Words) -> bool:
    return role_words.ANY_ACT.occur_in(words)


def _stands_apart(hedge: Clause, clause: Clause) -> bool:
    """Whether the doubt leaves the next clause firm: «Не знаю, но убиваю Васю»."""
    opines = not without(hedge.words, table.OPINING, table.FILLERS) and table.DECLARING.occur_in(clause.words)
    return opines or table.CONTRASTS.open(clause.words)


def _literal(clause: Clause) -> list[Word]:
    return without(clause.unnamed, table.IDIOMS)


def _is_a_hedge(clause: Clause) -> bool:
    words = _literal(clause)
    return not clause.named and table.HEDGES.occur_in(words) and not without(words, table.HEDGES, table.FILLERS)


def _is_hearsay(before: list[Clause], clause: Clause) -> bool:
    if table.HEARSAY.occur_in(_literal(clause)):
        return True
    if not before:
        return False
    last = before[-1].words[-1]
    if table.SUBORDINATING.open(clause.unnamed) and not table.FOR_NOW.open(clause.words):
        return last not in table.CONCLUDING
    return last in table.HEARSAY and not table.CONTRASTS.open(clause.words)


def _is_address(before: list[Clause], clause: Clause, after: list[Clause]) -> bool:
    if not clause.is_nominative:
        return False
    if any(table.ADDRESSING.occur_in(other.words) for other in (*before[-1:], clause, *after[:1])):
        return True
    said = [word for other in after[:2] for word in other.unnamed]
    return bool(without(said, table.FILLERS)) and not table.EXPLAINING.occur_in(said[:3])
