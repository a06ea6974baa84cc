"""Finds words elsewhere in a post that say that its green name is no vote (V1). Examples write it in capitals."""

from adjudicator.reading.text.common_words import NEGATIONS
from adjudicator.reading.text.words import Words, clauses, is_question, sentences, without
from adjudicator.reading.votes import vote_words as table
from adjudicator.reading.votes.vote_context import Context, matching


def is_disclaimed(context: Context) -> bool:
    """Whether another part of the post says that there is no vote yet, or takes this one back."""
    if table.DISCLAIMING.occur_in([*context.clause_before, *context.post_after]) or _says_no(context.post_after):
        return True
    doubts = []
    if table.RECANTING.occur_in(context.post_after) or table.VOTE.occur_in(context.post_after):
        said = [clause for one in sentences(context.post_after) if not is_question(one) for clause in clauses(one)]
        doubts += [clause for clause in said if _takes_back(clause) or _puts_off(clause)]
    if table.DISCLAIMING.occur_in(context.post_before) or table.VOTE.occur_in(context.post_before):
        decides = (
            context.speaks_of_voting
            or table.CONCLUDING.occur_in(context.clause_before)
            or table.BUT.open(context.clause_before)
        )
        said = [] if decides else clauses(context.post_before)
        doubts += [clause for clause in said if table.DISCLAIMING.occur_in(clause) or _puts_off(clause)]
    # A clause that names a player is about some other vote: «голос с Пети снимаю».
    return any(all(mention.doubtful for mention in context.names.mentions(clause)) for clause in doubts)


def _says_no(after: Words) -> bool:
    """Whether the name is followed by «нет» and more words, as in «КОЛЯ… нет, подожду»."""
    return len(after) > 1 and after[0].opens_clause and after[1].opens_clause and after[0] in table.NO


def _takes_back(clause: Words) -> bool:
    if any(word.plain in ("он", "она", "они", "ты", "вы") for word in clause):  # «он ответил шуткой»
        return False
    says_so = table.WITHDRAWING.occur_in(clause) or table.RECANTING.occur_in(without(clause, table.RHETORIC))
    return says_so and not any(word.is_likely("futr") for word in matching(clause, table.TAKING_BACK))


def _puts_off(clause: Words) -> bool:
    """Whether the author says that he will vote later or not at all: «голос будет вечером», «пока не голосую»."""
    votes = [word for word in matching(clause, table.VOTE) if not word.is_likely("past", "2per", "3per", "impr")]
    if not votes or any(word.is_likely("past", "2per") for word in clause) or table.AIMING.occur_in(clause):
        return False
    if table.CHANGING.occur_in(clause) or table.TAKING_BACK.occur_in(clause):
        return False
    refuses = NEGATIONS.occur_in(clause) and any(word.is_likely("1per") for word in clause)
    return refuses or table.LATER.occur_in(clause)
