"""Finds what keeps a green name from being a vote: its sentence, or the rest of the post, does something else (V1).

The checks are listed in their order at the end of the file. In the examples, the green name is written in capitals.
"""

import re
from itertools import pairwise

from adjudicator.reading.text.common_words import NEGATIONS
from adjudicator.reading.text.words import Phrases, Words, clauses, without
from adjudicator.reading.votes import vote_words as table
from adjudicator.reading.votes.vote_context import Context, after_pause, matching, unknown_words
from adjudicator.reading.votes.vote_disclaimers import is_disclaimed
from adjudicator.reading.votes.vote_remarks import is_a_remark

_IMAGINING = Phrases.joined(table.SUPPOSING, table.CONDITIONS, table.OTHERWISE, table.INTENDING)
_SCORE = re.compile(r" *[:=(–—-] *\d\d?[^%\d]?")  # the number after a name in a count


def objection(context: Context) -> str:
    """Return why the text around a green name keeps it from being a vote, or "" if nothing does."""
    in_clause = _IN_ITS_CLAUSE if context.clause else ()
    in_sentence = _IN_ITS_SENTENCE if context.clause or context.earlier or context.later else ()
    for why, holds in (("broken_quote", _is_quoted_by_hand), *in_clause, *in_sentence, *_ANYWHERE):
        if holds(context):
            return why
    return ""


def objection_to_abstaining(context: Context) -> str:
    """The same for a green «не голосую», which words about not voting only confirm."""
    return "not_cast" if _asks(context) or _supposes(context) or _retells(context) else ""


def changes_mind(between: Words) -> bool:
    """Whether the words between two green votes plainly replace the first with the second (V2)."""
    parts = clauses(between)
    says_no = any(len(clause) == 1 and clause[0] in table.NO for clause in parts)
    return says_no or table.CHANGING.occur_in(between) or any(map(table.CONCLUDING.occur_in, parts[-1:]))


def _is_quoted_by_hand(context: Context) -> bool:
    line_start = (context.earlier or context.lead or [context.name])[0].before.rpartition("\n")[2].strip()
    return line_start.startswith(">") and not line_start.startswith(">>>")


def _withdraws(context: Context) -> bool:
    """Whether the clause takes a vote back: «снимаю голос с КОЛИ», «КОЛЯ — отменяю»."""
    if table.FROM_HIM.close(context.lead):
        return True
    takes_back = matching(context.clause, table.TAKING_BACK)
    return bool(takes_back) and (table.CASTING.occur_in(context.clause) or any(w.can_be("1per") for w in takes_back))


def _is_denied(context: Context) -> bool:
    """Whether the clause rules the name out: «точно не КОЛЯ», «против КОЛИ голосовать не буду»."""
    lead = without(context.lead, table.RHETORIC)
    if table.DENYING.close(lead) and not lead[-1].after.strip(' «"'):
        return True
    said = [*context.next_to_name, *context.tail]
    negated = NEGATIONS.occur_in(said) and NEGATIONS.occur_in(without(said, table.RHETORIC))
    if negated and (
        context.speaks_of_voting or any(w.is_likely("INFN") for w in matching(context.tail, table.CASTING))
    ):
        return True
    return table.SPARING.occur_in(context.clause)


def _asks(context: Context) -> bool:
    return context.asked and not table.RHETORIC.occur_in([*context.lead, *context.later])


def _supposes(context: Context) -> bool:
    """Whether the vote is only imagined, intended, or made to depend on something that has yet to happen."""
    clause = context.clause
    if _IMAGINING.occur_in(clause):
        return True
    if table.LATER.occur_in(clause) and table.CASTING.occur_in(clause):
        return True
    earlier = without(context.earlier, table.RHETORIC)
    if earlier and table.SUPPOSING.occur_in(last := clauses(earlier)[-1]) and len(last) < 3:  # «Допустим, …»
        return True
    if context.says_i_vote or table.CONCLUDING.open(context.lead):
        return False
    # A vote in the future tense needs a sentence with nothing else to it: not «Ещё слово, и проголосую против КОЛИ».
    verbs = [*matching(context.lead, table.CASTING), *context.next_to_name]
    futures = [word for word in verbs if word.is_likely("futr") and not unknown_words([word])]
    premise = [*earlier, *context.lead[: -len(after_pause(context.lead)) or None]]
    if futures and not table.LET_IT_BE.occur_in(context.lead) and unknown_words(premise):
        return True
    if table.OTHERWISE.occur_in(earlier):
        return True
    if table.CONDITIONS.occur_in(earlier):  # «Если выбирать из двух, то КОЛЯ» sets no condition
        return any(word.is_likely("VERB") for word in earlier) or not any(word.is_likely("INFN") for word in earlier)
    return bool(clause) and table.CONDITIONS.open(without(context.later, table.RHETORIC))


def _retells(context: Context) -> bool:
    """Whether the clause tells of an earlier vote or of someone else's, or quotes one."""
    lead = context.lead
    if table.QUOTING.occur_in(lead):
        introducing = [*context.next_to_name, *without(lead, table.CASTING, table.THUS)[-1:]]
        if any(not word.can_be("1per") or word.is_likely("futr") for word in matching(introducing, table.QUOTING)):
            return True
    if lead and lead[0].is_likely("NOUN") and any("«" in word.after for word in lead) and unknown_words(lead[:1]):
        return True  # «Фраза Пети «голосую против КОЛИ»…»
    if context.says_i_vote:
        return False
    of_oneself = table.EARLIER.occur_in(lead) and any(word.plain in ("я", "мы") for word in lead)
    is_past = any(word.is_likely("past") for word in (*context.next_to_name, *context.tail))
    if is_past and (of_oneself or table.OTHER_GAMES.occur_in(lead)):
        return True
    if not context.speaks_of_voting:
        return False
    votes = matching(lead, table.CASTING)
    if any(word.is_likely("past", "2per", "3per") and word not in table.DECIDED for word in votes):
        return True
    was = any(word.is_likely("past") and "быть" in word.lemmas for word in context.clause)
    return was or table.EARLIER.occur_in(without(lead, table.RHETORIC))


def _is_an_old_vote(context: Context) -> bool:
    """Whether the name only explains the words before it: «Мой вчерашний выбор, КОЛЯ, был ошибкой»."""
    earlier, is_set_off = context.earlier, bool(context.later) and not context.clause
    return is_set_off and table.EARLIER.occur_in(earlier[-3:-1]) and earlier[-1] in table.CASTING


def _follows_a_voter(context: Context) -> bool:
    """Whether the clause is a line of a list of who votes for whom: «Петя — КОЛЯ»."""
    voter = context.lead[-1:]
    if not voter or context.name.before.strip() not in ("-", "–", "—", "→", "->", "=>"):
        return False
    opens_line = len(context.lead) == 1 or ":" in voter[0].before
    return opens_line and any(not mention.doubtful for mention in context.names.mentions(voter))


def _counts(context: Context) -> bool:
    """Whether the sentence retells a count: «КОЛЯ — 3», «у КОЛИ два голоса»."""
    if context.says_i_vote or table.THEREFORE.open(context.lead):
        return False
    scored = any(_SCORE.fullmatch(word.before + word.typed + word.after[:1]) for word in context.after[:1])
    scored = scored or (len(context.tail) == 1 and context.tail[0] in table.NUMBERS)
    numbered = any(one.plain.isdigit() and other in table.VOTE for one, other in pairwise(context.clause))
    return scored or numbered or table.COUNTING.occur_in(context.clause)


# The first check that holds gives the reason that the host is shown.
_IN_ITS_CLAUSE = (
    ("withdrawal", _withdraws),  # «Снимаю голос с КОЛИ»
    ("denied", _is_denied),  # «Точно не КОЛЯ»
    ("not_cast", _retells),  # «Вчера я голосовал против КОЛИ»
    ("not_cast", _follows_a_voter),  # «Петя — КОЛЯ»
)
_IN_ITS_SENTENCE = (
    ("not_cast", _is_an_old_vote),  # «Мой прошлый выбор, КОЛЯ, был ошибкой»
    ("not_cast", _supposes),  # «Если промолчит, то КОЛЯ»
    ("not_cast", _counts),  # «КОЛЯ — 3»
    ("not_cast", is_a_remark),  # «Верю КОЛЕ», «КОЛЯ, ответь», «Улик против КОЛИ хватает»
)
_ANYWHERE = (
    ("not_cast", _asks),  # «КОЛЯ?»
    ("not_cast", is_disclaimed),  # «КОЛЯ. Шучу»
)
