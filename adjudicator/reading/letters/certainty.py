"""Decides whether a message states an act plainly enough to take it without asking (N11)."""

from collections.abc import Collection
from itertools import chain

from adjudicator.reading.letters import order_words as table
from adjudicator.reading.letters import role_words
from adjudicator.reading.letters.clauses import Clause, is_yet_to_happen
from adjudicator.reading.letters.keywords import Keyword, is_spared, places_of
from adjudicator.reading.names.mentions import Mention
from adjudicator.reading.text.common_words import NEGATIONS
from adjudicator.reading.text.words import PAUSE, Phrases, Word, Words, without

_HARMLESS = (
    *(table.FILLERS, table.LINKING, table.CORRECTING, table.RETRACTING, table.IDIOMS, table.RESOLVING, table.MANNER),
    *(table.CONTRASTS, table.THAT_PLAYER, table.IS_THE_ONE, table.ONESELF, table.NOBODY, table.LOOKING_BACK),
    *(NEGATIONS, role_words.ANY_ROLE),
)


def unknown_around(words: Words, carrying: Collection[int], *known: Phrases, to_the_end: bool = False) -> Words:
    """Return the words that are not understood in the phrase that carries an act.

    `carrying` holds the positions of the act and its target. Their phrase ends at a dash, a colon, «и» or a reason,
    so in «Достаю револьвер и стреляю в Васю на поражение» it begins after «и». What comes after the act and opens
    with a preposition only says where or how. It is left out, unless the words are to be read to the end.
    """
    cuts = [at for at, word in enumerate(words) if PAUSE.search(word.before) or table.NEW_PHRASE.length_at(words, at)]
    start = max((at for at in cuts if at <= min(carrying)), default=0)
    ends = (at for at in range(max(carrying) + 1, len(words)) if at in cuts or words[at].is_likely("PREP"))
    end = len(words) if to_the_end else next(ends, len(words))
    return without([words[at] for at in range(start, end) if at not in carrying], *known)


def is_plain_order(clauses: list[Clause], at: int, keywords: list[Keyword], targets: list[Mention]) -> bool:
    """Whether the words around an act leave no doubt that it is ordered now."""
    clause = clauses[at]
    words = clause.words
    opens_with_speaker = any(m.start == 0 and m not in targets and ":" in words[m.end - 1].after for m in clause.named)
    if opens_with_speaker or table.NOT_AN_ORDER.occur_in(words):  # «Петя: убиваем Васю», «убиваю Васю во сне»
        return False
    names = [*targets, *(mention for mention in clause.mentions if is_spared(clause, mention))]
    carrying = places_of(keywords) | {place for mention in names for place in mention.place}
    # A hint is as good as a plain verb beside other words for the act: «заманиваю к себе».
    openings = [words[k.place.start] for k in keywords if not k.weak or words[k.place.start].is_likely("1per")]
    verb = next(filter(_is_verb, openings), None)
    if verb and not all(keyword.weak for keyword in keywords):
        return _is_plain_with_a_verb(words, carrying, keywords) and not _tells_a_story(clauses, at, verb)
    verbs = [words[keyword.place.start] for keyword in keywords if words[keyword.place.start].is_likely("VERB")]
    is_a_story = any(_tells_a_story(clauses, at, verb) for verb in verbs)
    return _is_plain_without_a_verb(words, carrying, keywords) and not is_a_story


def _is_plain_with_a_verb(words: Words, carrying: set[int], keywords: list[Keyword]) -> bool:
    """«Убиваю Васю» stays plain beside words that only describe: «убиваю этого гада Васю ножом»."""
    unknown = unknown_around(words, carrying, *_HARMLESS, table.SUBORDINATING)
    if all(keyword.act in ("shoot", "visit", None) for keyword in keywords):  # these orders can still be changed
        unknown = [word for word in unknown if not word.is_likely("ADVB")]
    return all(_describes(word, words) for word in unknown)


def _is_plain_without_a_verb(words: Words, carrying: set[int], keywords: list[Keyword]) -> bool:
    """«Жертва — Вася» and «стрелять в Васю» may be only the subject of a remark, so less may stand beside them."""
    is_vague = all(keyword.weak and not words[keyword.place.start].can_be("1per") for keyword in keywords)
    is_judged = words[-1].is_likely("PRED", "ADVB")  # «Стрелять в Васю без проверки страшно»
    goes_on = any(PAUSE.search(word.before) for word in words[max(carrying) + 1 :])  # «Убить Васю — идея плохая»
    unknown = unknown_around(words, carrying, *_HARMLESS, to_the_end=is_vague or is_judged or goes_on)
    if any(not keyword.weak and words[keyword.place.start].is_likely("PREP", "ADVB") for keyword in keywords):
        # The outcome names the act, so the verb may be any: «тащу Васю с того света», «жалю насмерть».
        unknown = [word for word in unknown if not (word.is_likely("pres") and word.is_likely("1per"))]
    return not table.THANKS.occur_in(words) and all(word.is_likely("ablt", "NUMR", "PREP", "Apro") for word in unknown)


def is_plain_name(clauses: list[Clause], at: int) -> bool:
    """Whether a name that is alone in its clause answers the host, unlike «Ну ты даёшь, Вася» or «Жалко, Васю»."""
    clause = clauses[at]
    if any(word.is_likely("3per", "past") for word in without(clause.unnamed, table.DECIDED, table.BECOMING)):
        return False  # «Вася спит»
    if table.ANSWERING.occur_in(without(clause.words, table.THAT_IS)):
        return True
    sentence = [other for other in clauses[:at] if other.sentence == clause.sentence]
    if any(not (other.changes_mind or _only_decides(other)) for other in sentence):
        return False
    trails_off = any(dots in clause.words[-1].after for dots in ("..", "…"))
    sighs = any(table.SIGHING.occur_in(other.words) for other in (*sentence, clause))
    return not (clause.is_nominative and (trails_off or sighs))


def is_plain_pass(clauses: list[Clause], at: int) -> bool:
    """«Никого» and «отдыхаю» pass only in a sentence that says nothing else, unlike «Никого, кроме Васи, не знаю»."""
    words = clauses[at].words
    if table.NOT_AN_ORDER.occur_in(words) or any(map(_tells_several_what_to_do, words)):
        return False
    if table.IDLING.occur_in(words) or not without(words, table.NOBODY, *_HARMLESS):
        return all(not other.named and _only_decides(other) for other in chain(*_rest_of_sentence(clauses, at)))
    return True


def is_left_open(clauses: list[Clause], at: int) -> bool:
    """Whether the rest of the message takes back the act of clause `at`, or says that the answer is still to come."""
    if any(table.PROVISIONAL.occur_in(clause.words) for clause in clauses):
        return True
    return any(clause.retracts for clause in clauses[at + 1 :]) or any(map(_puts_off, clauses[at + 1 :]))


def _puts_off(clause: Clause) -> bool:
    """Whether the clause says «ещё подумаю», «точно скажу вечером» or «что думаете?»."""
    words = without(clause.words, table.IDIOMS)
    wavers = table.WAVERING.occur_in(words) and not without(words, table.WAVERING, table.FILLERS)
    is_undecided = any(not words[place.start].is_likely("3per") for place in table.UNDECIDED.places(words))
    if wavers or is_undecided or (clause.asked and table.CONSULTING.occur_in(words)):
        return True
    is_to_come = table.LATER.occur_in(words) or table.THE_ANSWER.occur_in(words)
    return is_to_come and table.WILL_ANSWER.occur_in(words) and not table.TOPICS["wish"].occur_in(words)


def _rest_of_sentence(clauses: list[Clause], at: int) -> tuple[list[Clause], list[Clause]]:
    """Return the nearest clauses of the same sentence, before and after."""
    before, after = clauses[max(0, at - 2) : at], clauses[at + 1 : at + 3]
    sentence = clauses[at].sentence
    return [one for one in before if one.sentence == sentence], [one for one in after if one.sentence == sentence]


def _tells_a_story(clauses: list[Clause], at: int, verb: Word) -> bool:
    """Whether the act is a step in reasoning: «Выживу, проверю Петю», «Убиваем Васю — и нас вычислят»."""
    before, after = _rest_of_sentence(clauses, at)
    words = [word for clause in (clauses[at], *after) for word in clause.words]
    rest = without(words[words.index(verb) + 1 :], table.IDIOMS)
    goes_on = table.OUTCOMES.occur_in(rest) or any(PAUSE.search(w.before) and w.is_likely("1per") for w in rest)
    if goes_on and not table.OTHER_NIGHTS.occur_in(rest):
        return True
    if verb.can_be("pres") or not verb.can_be("futr"):
        return False
    # «Спасу Васю, он ещё пригодится» gives a reason, but the mafia's «убьём» is too often the start of a plan.
    outcomes = [
        clause for clause in after if verb.can_be("plur") or table.AND_THEN.open(without(clause.words, table.IDIOMS))
    ]
    stands_apart = table.CONTRASTS.open(clauses[at].words) or table.TONIGHT.open(clauses[at].words)
    premises = [] if stands_apart else before
    return any(map(_foretells, (*premises, *outcomes)))


def _foretells(clause: Clause) -> bool:
    """Whether the clause tells what will happen."""
    words = without(clause.words, table.IDIOMS, table.DEFERRING)
    if table.OTHER_NIGHTS.occur_in(clause.words) or table.WISHING.open(without(words, table.CONTRASTS)):
        return False
    declines = NEGATIONS.occur_in(words) and role_words.ANY_ACT.occur_in(words)
    return not declines and not clause.changes_mind and any(map(is_yet_to_happen, words))


def _tells_several_what_to_do(word: Word) -> bool:
    """«Никого не заказывайте» is said to allies, and not to the host."""
    return word in role_words.ANY_ACT and word.is_likely("excl") and word.is_likely("plur")


def _only_decides(clause: Clause) -> bool:
    return not without(clause.unnamed, *_HARMLESS, table.CHOOSING, table.DECIDED, table.PASSING, role_words.ANY_ACT)


def _is_verb(word: Word) -> bool:
    """Whether it is a finite verb. The slang that the dictionary lacks is mostly verbs: «чекаю»."""
    return word.can_be("VERB") or not word.can_be("NOUN", "INFN", "PREP")


def _describes(word: Word, words: Words) -> bool:
    """Whether an unknown word only describes the target or the manner: «валим этого гада Васю тупым ножом»."""
    if word.is_likely("ADJF", "PREP", "NUMR", "ablt", "INTJ") or word.plain.isdigit():
        return True
    before = words[: words.index(word)][-2:]
    is_governed = any(other.is_likely("PREP") for other in before) or any(w.is_likely("ablt") for w in before[-1:])
    return word.is_likely("NOUN") and (is_governed or (word.is_likely("anim") and not word.is_likely("nomn")))
