"""Divides the text around a green name, and checks that the words inside the green cast a vote (V1)."""

from dataclasses import dataclass
from itertools import pairwise

from adjudicator.reading.names.mentions import Mention
from adjudicator.reading.names.players import Names
from adjudicator.reading.text.common_words import NEGATIONS
from adjudicator.reading.text.words import PAUSE, Phrases, Word, Words, is_question, without
from adjudicator.reading.votes import vote_words as table

# With one of these, the words after «против Коли» still speak of that vote.
_GOING_ON = Phrases.joined(
    table.VOTE,
    table.TAKING_BACK,
    table.BEING_AGAINST,
    table.COUNTING,
    table.INTENDING,
    table.SUPPOSING,
    table.EARLIER,
    table.RECANTING,
)


@dataclass(slots=True)
class Context:
    """The words around a green name, from the nearest to the farthest.

    The examples are from «Утро. Он врёт, так что я против КОЛИ сегодня, увы. Всё.»
    """

    names: Names
    name: Word  # its first word
    clause_before: Words  # «так что я против»
    clause_after: Words  # «сегодня»
    rest_of_clause: Words  # those two together, without turns of phrase like «почему бы и не»
    just_before: Words  # `clause_before` from its last colon or dash on
    sentence_before: Words  # «Он врёт»
    sentence_after: Words  # «увы»
    post_before: Words  # all before the name, as far as its `Stretch` goes
    post_after: Words  # all after it, likewise
    asked: bool  # the sentence is a question
    says_i_vote: bool  # the clause has «голосую», «ставлю», or any such verb before «голос», as in «кидаю голос»
    speaks_of_voting: bool  # a word of voting goes with the name, whoever votes and whenever


def context_of(words: Words, name: range, names: Names) -> Context:
    first, last = name.start, name.stop
    while first and not words[first].first:
        first -= 1
    while last < len(words) and not words[last].first:
        last += 1
    sentence, start, stop = words[first:last], name.start - first, name.stop - first
    idioms = table.RHETORIC.places(sentence)
    opening, closing = _clause_around(sentence, start, stop, idioms)
    lead, tail = sentence[opening:start], sentence[stop:closing]
    if tail:
        tail = tail[: _reason_at(lead, tail)]
        closing = stop + len(tail)
    clause = [*lead, *tail]
    if idioms:
        left_out = set(range(start, stop)).union(*idioms)
        clause = [sentence[at] for at in range(opening, closing) if at not in left_out]
    return Context(
        names=names,
        name=sentence[start],
        clause_before=lead,
        clause_after=tail,
        rest_of_clause=clause,
        just_before=after_pause(sentence[opening : start + 1])[:-1],
        sentence_before=sentence[:opening],
        sentence_after=sentence[closing:],
        post_before=words[: name.start],
        post_after=words[name.stop :],
        asked=is_question(sentence),
        says_i_vote=bool(clause) and _says_i_vote(clause),
        speaks_of_voting=bool(clause) and _speaks_of_voting(lead, tail),
    )


def _clause_around(sentence: Words, start: int, stop: int, idioms: list[range]) -> tuple[int, int]:
    """Return where the clause of the name from `start` to `stop` begins and ends. Brackets round it part nothing."""
    breaks = {at for at, word in enumerate(sentence) if word.opens_clause}
    for place in table.NEW_CLAUSE.places(sentence):
        breaks.add(place.start)
    for idiom in idioms:
        breaks.difference_update(idiom[1:])
    if sentence[start].before.strip() == "(":
        breaks -= {start, stop}
    while start and start not in breaks:
        start -= 1
    while stop < len(sentence) and stop not in breaks:
        stop += 1
    return start, stop


def _reason_at(lead: Words, tail: Words) -> int:
    """Find a reason that no comma sets off: «против КОЛИ много врёт», «голосую за КОЛЮ: его версия не сходится»."""
    if PAUSE.search(tail[0].before) and _says_i_vote(lead) and not _GOING_ON.occur_in(tail):
        return 0
    if not table.AGAINST.occur_in(lead[-1:]):
        return len(tail)
    if purpose := table.STATING_A_PURPOSE.first_place(tail):
        return purpose.start
    if any(word.is_likely("NOUN", "INFN") for word in (*lead, tail[0])) or any(map(_is_a_voter_or_a_number, tail)):
        return len(tail)  # «Улик против КОЛИ хватает», «против КОЛИ уже трое»
    denies = NEGATIONS.occur_in(tail[:2]) or table.NO.open(tail[-1:])
    return len(tail) if denies or _GOING_ON.occur_in(tail) or not unknown_words(tail) else 0


def _is_a_voter_or_a_number(word: Word) -> bool:
    return word.capital or word.plain.isdigit() or word.is_likely("NUMR") or word.plain in ("все", "многие", "кто")


def _says_i_vote(clause: Words) -> bool:
    verbs = matching(clause, table.CASTING) + [verb for verb, noun in pairwise(clause) if noun.plain == "голос"]
    return any(word.is_likely("1per") and word.is_likely("pres") for word in verbs)


def _speaks_of_voting(lead: Words, tail: Words) -> bool:
    if table.CASTING.occur_in(after_pause(lead)):
        return True
    return any(not word.is_likely("3per", "past") for word in matching(tail[:3], table.VOTE))


def is_understood(green: Words, mentions: list[Mention], names: Names) -> bool:
    """Whether the words beside the name, inside the green, are all known to cast a vote.

    Further clauses are free once the vote is plain («Голосую против Коли, он врёт»). After a name alone they must be
    known too, or give a reason, since «Коля, ответь на вопрос» only addresses him.
    """
    context = context_of(green, range(mentions[-1].start, mentions[-1].end), names)
    named = [green[at] for mention in mentions for at in mention.place]
    # We have no English dictionary, so capitalised Latin words after a name are taken for the rest of it.
    named += [word for word in context.clause_after if word.typed.isascii() and word.typed.istitle()]
    if unknown_words(
        [word for word in (*context.clause_before, *without_reason(context.clause_after)) if word not in named]
    ):
        return False
    if _acts_himself(context):
        return False
    if table.CASTING.occur_in(context.clause_before) or table.ACCUSING.occur_in(context.rest_of_clause):
        return True
    rest = [word for word in (*context.post_before, *without_reason(context.post_after)) if word not in named]
    casts = table.CASTING.occur_in(rest) or table.ACCUSING.occur_in(rest)
    return not unknown_words(rest) and (casts or not table.AMBIGUOUS.occur_in(rest))


def _acts_himself(context: Context) -> bool:
    """Whether the named player is the one who votes or decides: «Коля за», «Коля выбрал», «Коля, голосуй»."""
    if table.CASTING.occur_in(context.clause_before):
        return False
    verbs = matching(context.post_after, table.DECIDING)
    return any(verb.is_likely("past", "2per", "3per", "impr") for verb in verbs) or any(
        word.plain in ("за", "против") for word in context.clause_after[-1:]
    )


def without_reason(words: Words) -> Words:
    """Cut the words after a name where its reason begins: «потому что врёт», «он юлит»."""
    starts = (place.start for place in table.EXPLAINING.places(words) if place.stop < len(words))
    return words[: next(starts, None)] if unknown_words(words) else words


def unknown_words(words: Words) -> list[Word]:
    rest = without(words, table.CASTING, table.ACCUSING, table.FILLERS)
    return [word for word in rest if len(word.plain) > 1 and not word.plain.isdigit() and not word.is_likely("INTJ")]


def after_pause(words: Words) -> Words:
    """Return the words after the last colon or dash."""
    for at in range(len(words) - 1, 0, -1):
        if words[at].before != " " and PAUSE.search(words[at].before):
            return words[at:]
    return words


def matching(words: Words, phrases: Phrases) -> list[Word]:
    """Return the first word of each phrase of the table that the words hold."""
    return [words[place.start] for place in phrases.places(words)]
