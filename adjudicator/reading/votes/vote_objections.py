"""Finds what keeps a green name from being a vote (V1). In the examples, the green name is written in capitals."""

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
    """Return why the text around a green name keeps it from being a vote, or "" if nothing does.

    The checks run from top to bottom, and the first that holds decides. A new kind of talk gets a line here, and
    one in `objection_to_abstaining` if it can surround a green «не голосую» too.
    """
    if _is_quoted_by_hand(context):  # «> КОЛЯ»
        return "broken_quote"
    if context.rest_of_clause and (why := _objection_in_clause(context)):
        return why
    is_talk = (
        _asks(context)  # «Кто за КОЛЮ?»
        or _is_an_old_vote(context)  # «Мой прошлый выбор, КОЛЯ, был ошибкой»
        or _follows_a_supposition(context)  # «Допустим, КОЛЯ»
        or _sets_a_condition(context)  # «Если промолчит, то КОЛЯ»
        or _counts(context)  # «КОЛЯ — 3»
        or is_a_remark(context)  # «Верю КОЛЕ», «КОЛЯ, ответь»
        or is_disclaimed(context)  # «КОЛЯ. Шучу»
    )
    return "not_cast" if is_talk else ""


def _objection_in_clause(context: Context) -> str:
    """These checks need other words in the name's own clause."""
    if _withdraws(context):  # «Снимаю голос с КОЛИ»
        return "withdrawal"
    if _is_denied(context):  # «Точно не КОЛЯ»
        return "denied"
    is_talk = (
        _quotes(context)  # «Петя написал: против КОЛИ»
        or _retells(context)  # «Вчера я голосовал против КОЛИ»
        or _supposes(context)  # «Склоняюсь к КОЛЕ»
        or _follows_a_voter(context)  # «Петя — КОЛЯ»
    )
    return "not_cast" if is_talk else ""


def objection_to_abstaining(context: Context) -> str:
    """The same for a green «не голосую», which words about not voting only confirm."""
    in_clause = (_quotes, _retells, _supposes) if context.rest_of_clause else ()
    checks = (_asks, _follows_a_supposition, _sets_a_condition, *in_clause)
    return "not_cast" if any(holds(context) for holds in checks) else ""


def _is_quoted_by_hand(context: Context) -> bool:
    first_word = (context.sentence_before or context.clause_before or [context.name])[0]
    line_start = first_word.before.rpartition("\n")[2].strip()
    return line_start.startswith(">") and not line_start.startswith(">>>")


def _withdraws(context: Context) -> bool:
    clause = context.rest_of_clause
    if table.FROM_HIM.close(context.clause_before):  # «голос с КОЛИ»
        return True
    takes_back = matching(clause, table.TAKING_BACK)  # «КОЛЯ — отменяю»
    return bool(takes_back) and (table.CASTING.occur_in(clause) or any(word.can_be("1per") for word in takes_back))


def _is_denied(context: Context) -> bool:
    lead = context.clause_before
    if table.DENYING.occur_in(lead) and _ends_in_a_denial(without(lead, table.RHETORIC)):  # «не КОЛЯ»
        return True
    said = [*context.just_before, *context.clause_after]
    if NEGATIONS.occur_in(said) and NEGATIONS.occur_in(without(said, table.RHETORIC)):  # «КОЛЮ вешать не буду»
        acts = matching(context.clause_after, table.CASTING)
        if context.speaks_of_voting or any(word.is_likely("INFN") for word in acts):
            return True
    return table.SPARING.occur_in(context.rest_of_clause)  # «КОЛЯ не виноват»


def _ends_in_a_denial(words: Words) -> bool:
    return table.DENYING.close(words) and not words[-1].after.strip(' «"')


def _asks(context: Context) -> bool:
    return context.asked and not table.RHETORIC.occur_in([*context.clause_before, *context.sentence_after])


def _quotes(context: Context) -> bool:
    lead = context.clause_before
    if not lead:
        return False
    if table.QUOTING.occur_in(lead):
        introducing = [*context.just_before, *without(lead, table.CASTING, table.THUS)[-1:]]
        if any(not word.can_be("1per") or word.is_likely("futr") for word in matching(introducing, table.QUOTING)):
            return True
    # «Фраза Пети «голосую против КОЛИ»…»
    return any("«" in word.after for word in lead) and lead[0].is_likely("NOUN") and bool(unknown_words(lead[:1]))


def _retells(context: Context) -> bool:
    """Whether the clause tells of an earlier vote, or of someone else's."""
    lead = context.clause_before
    if context.says_i_vote:
        return False
    of_my_past = table.EARLIER.occur_in(lead) and any(word.plain in ("я", "мы") for word in lead)
    of_the_past = of_my_past or table.OTHER_GAMES.occur_in(lead)
    if of_the_past and any(word.is_likely("past") for word in (*context.just_before, *context.clause_after)):
        return True  # «Вчера мы КОЛЮ чуть не повесили»
    if not context.speaks_of_voting:
        return False
    votes = matching(lead, table.CASTING)  # «Петя голосует против КОЛИ»
    if any(word.is_likely("past", "2per", "3per") and word not in table.DECIDED for word in votes):
        return True
    was = any("быть" in word.lemmas and word.is_likely("past") for word in context.rest_of_clause)
    return was or table.EARLIER.occur_in(without(lead, table.RHETORIC))  # «Голос был против КОЛИ»


def _is_an_old_vote(context: Context) -> bool:
    before, is_set_off = context.sentence_before, bool(context.sentence_after) and not context.rest_of_clause
    return is_set_off and table.EARLIER.occur_in(before[-3:-1]) and before[-1] in table.CASTING


def _supposes(context: Context) -> bool:
    """Whether the vote is only imagined or intended."""
    clause = context.rest_of_clause
    if _IMAGINING.occur_in(clause):
        return True
    return table.LATER.occur_in(clause) and table.CASTING.occur_in(clause)  # «Вечером проголосую против КОЛИ»


def _follows_a_supposition(context: Context) -> bool:
    if not table.SUPPOSING.occur_in(context.sentence_before):
        return False
    previous = clauses(without(context.sentence_before, table.RHETORIC))[-1:]
    return any(len(one) < 3 and table.SUPPOSING.occur_in(one) for one in previous)


def _sets_a_condition(context: Context) -> bool:
    """Whether the vote depends on something that has yet to happen."""
    if not (context.sentence_before or context.rest_of_clause):
        return False
    if context.says_i_vote or table.CONCLUDING.open(context.clause_before):  # «…, так что КОЛЯ»
        return False
    before = without(context.sentence_before, table.RHETORIC)
    if (context.clause_before and _threatens(context, before)) or table.OTHERWISE.occur_in(before):
        return True
    if table.CONDITIONS.occur_in(before):  # «Если выбирать из двух, то КОЛЯ» sets none
        return any(word.is_likely("VERB") for word in before) or not any(word.is_likely("INFN") for word in before)
    return bool(context.rest_of_clause) and table.CONDITIONS.open(without(context.sentence_after, table.RHETORIC))


def _threatens(context: Context, before: Words) -> bool:
    """Whether a vote in the future tense follows words of another kind: «Ещё слово, и проголосую против КОЛИ»."""
    lead = context.clause_before
    verbs = [*matching(lead, table.CASTING), *context.just_before]
    if not any(word.is_likely("futr") and not unknown_words([word]) for word in verbs):
        return False
    premise = [*before, *lead[: -len(after_pause(lead)) or None]]
    return not table.LET_IT_BE.occur_in(lead) and bool(unknown_words(premise))


def _follows_a_voter(context: Context) -> bool:
    """Whether the clause is a line of a list of who votes for whom."""
    voter = context.clause_before[-1:]
    if not voter or context.name.before.strip() not in ("-", "–", "—", "→", "->", "=>"):
        return False
    opens_line = len(context.clause_before) == 1 or ":" in voter[0].before
    return opens_line and any(not mention.doubtful for mention in context.names.mentions(voter))


def _counts(context: Context) -> bool:
    if context.says_i_vote or table.THEREFORE.open(context.clause_before):
        return False
    clause, following = context.rest_of_clause, context.clause_after or context.sentence_after
    if following and _SCORE.fullmatch(following[0].before + following[0].typed + following[0].after[:1]):
        return True
    if len(context.clause_after) == 1 and following[0] in table.NUMBERS:  # «у КОЛИ два»
        return True
    numbered = any(one.plain.isdigit() and other in table.VOTE for one, other in pairwise(clause))  # «3 голоса»
    return numbered or table.COUNTING.occur_in(clause)
