"""Tells a green name that casts a vote from one that is only a part of a remark (V1).

Players weave their votes into stories («У склада видели КОЛЮ»), so words that we do not know make no remark, unless
they stand round words of voting. In the examples, the green name is written in capitals.
"""

from adjudicator.reading.text.common_words import NEGATIONS
from adjudicator.reading.text.words import Word, Words, clauses, without
from adjudicator.reading.votes import vote_words as table
from adjudicator.reading.votes.vote_context import Context, unknown_words, without_reason


def is_a_remark(context: Context) -> bool:
    if context.speaks_of_voting:
        return _discusses_a_vote(context)
    if not context.rest_of_clause:
        return _addresses_him(context)
    return _is_friendly(context) or table.REMARKING.occur_in(
        [*context.just_before, *without_reason(context.clause_after)]
    )


def _discusses_a_vote(context: Context) -> bool:
    """Whether words of voting lead up to the name among others that are unknown: «Улик против КОЛИ нет»."""
    lead = context.just_before
    if table.OPPOSING.occur_in(context.clause_before):
        return True
    if context.says_i_vote or not table.CASTING.occur_in(lead[-2:]) or table.VOTING.occur_in(lead):
        return False
    unknown = unknown_words([*lead, *without_reason(context.clause_after)])
    return any(not word.is_likely("ADVB", "PRCL", "INTJ", "CONJ", "GRND") for word in unknown)


def _addresses_him(context: Context) -> bool:
    """Whether a name that is a clause by itself stands beside a command or a kind word: «КОЛЯ, ответь»."""
    if context.sentence_after and _is_a_command(context.sentence_after[0]):
        return True
    beside = (*clauses(context.sentence_before)[-1:], *clauses(context.sentence_after)[:1])
    return _are_kind(
        [word for part in beside if not (_is_about_others(part) or table.BECAUSE.open(part)) for word in part]
    )


def _is_friendly(context: Context) -> bool:
    """Whether the clause trusts, thanks or greets the player, or tells someone what to do.

    Only the few words nearest to the name are searched, since those further off are seldom about him.
    """
    lead, tail = context.just_before, context.clause_after
    agrees = table.AGREEING.occur_in(lead[-3:])  # «Согласен с КОЛЕЙ»
    if agrees or (_is_an_object(context.name) and any(map(_is_a_command, lead[-3:]))):  # «Послушайте КОЛЮ»
        return not NEGATIONS.occur_in(lead)
    if any(map(_is_a_command, tail[:2])):  # «КОЛЯ ответь»
        return True
    tail = tail[:3] if any(word.is_likely("VERB") for word in tail) else tail
    return _are_kind([*(lead[-4:] or context.clause_before[-1:]), *without(tail, table.RHETORIC)])  # «Верю КОЛЕ»


def _is_an_object(name: Word) -> bool:
    return name.plain[-1] in "уюеаяиы" and not name.is_likely("nomn")


def _are_kind(words: Words) -> bool:
    return table.FRIENDLY.occur_in(words) and not NEGATIONS.occur_in(words) and not table.ACCUSING.occur_in(words)


def _is_a_command(word: Word) -> bool:
    return word.is_likely("impr") and not word.can_be("past") and bool(unknown_words([word]))


def _is_about_others(clause: Words) -> bool:
    """Whether it is said to everyone or names someone else: «Всем привет», «Согласен с Петей»."""
    return any(word.plain in ("всем", "всех") or (word.capital and not word.first) for word in clause)
