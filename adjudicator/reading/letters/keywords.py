"""Finds the words of a clause that name an act, and the player at whom the act is aimed."""

from dataclasses import dataclass, replace
from itertools import pairwise

from adjudicator.reading.letters import order_words as table
from adjudicator.reading.letters import role_words
from adjudicator.reading.letters.clauses import Clause
from adjudicator.reading.letters.sender import Sender, Vocabulary
from adjudicator.reading.names.mentions import Mention, unnamed
from adjudicator.reading.names.word_match import Quality
from adjudicator.reading.text.common_words import JOINING, NEGATIONS, is_ordinary
from adjudicator.reading.text.words import Words, without
from adjudicator.roles import Act

_LINKS = (table.FILLERS, table.LINKING, table.CORRECTING)


@dataclass(frozen=True, slots=True)
class Keyword:
    """Words that name an act. If `act` is None, the sender's role decides which act it is."""

    place: range
    act: Act | None
    weak: bool  # they mean nothing without a name
    negated: bool = False


def keywords_of(clause: Clause, sender: Sender) -> list[Keyword]:
    """Find the acts that the clause names, except past ones and other people's."""
    words, known = clause.words, sender.vocabulary
    fates = {place: act for act, phrases in known.fates.items() for place in phrases.places(words)}
    names = [mention.place for mention in clause.named if not _may_be_a_verb(clause, mention)]
    taken = {at for place in (*names, *fates) for at in place}
    meant = [
        keyword
        for keyword in _listed_in(words, known)
        if taken.isdisjoint(keyword.place) and _is_meant(clause, keyword.place, sender)
        if not _is_an_aside(words, keyword)
    ]
    meant += [Keyword(place, act, weak=True) for place, act in fates.items()]
    return [replace(keyword, negated=_is_negated(words, keyword.place, taken)) for keyword in meant]


def _listed_in(words: Words, known: Vocabulary) -> list[Keyword]:
    """Find every word for an act, whatever the clause does with it."""
    found = [
        *(Keyword(place, act, weak=False) for act, phrases in known.acts.items() for place in phrases.places(words)),
        *(Keyword(place, act, weak=True) for act, phrases in known.hints.items() for place in phrases.places(words)),
        *(Keyword(place, None, weak=True) for place in table.CHOOSING.places(words)),
    ]
    # Words that may name an act of his own do so: «спасаю» from one who takes a guest is no healing.
    own = {each.place: each.act for each in found if each.act in known.slots or (each.weak and each.act)}
    return [each if each.act in known.slots else replace(each, act=own.get(each.place, each.act)) for each in found]


def places_of(keywords: list[Keyword]) -> set[int]:
    return {at for keyword in keywords for at in keyword.place}


def targets_of(clause: Clause, keywords: list[Keyword]) -> list[Mention]:
    """Find the name at which the act is aimed, and any names listed with it."""
    spoken = places_of(keywords)
    mentions = [mention for mention in clause.mentions if spoken.isdisjoint(mention.place)]
    first = min(spoken)
    after = [m for m in mentions if m.start > first and _is_object(clause, max(at for at in spoken if at < m.start), m)]
    before = [m for m in reversed(mentions) if m.start < first and _is_object(clause, first, m)]
    aimed = sorted([*after, *before], key=lambda mention: mention.doubtful)[:1]
    return [*aimed, *(other for one in aimed for other in mentions if _are_listed(clause, one, other))]


def bare_names(clause: Clause) -> list[Mention]:
    """Return its names if the clause holds nothing else of weight: «ну тогда в Петю», «а не Лену»."""
    words = clause.words
    has_a_side = len(words) > 1 and any(phrases.occur_in(words) for phrases in role_words.SIDES.values())
    mentions = [m for m in clause.mentions if not (m.doubtful and (has_a_side or words[m.start] in table.FILLERS))]
    if mentions and table.RETRACTING.occur_in(words[mentions[-1].end :]):  # «Про Васю забудь»
        return []
    return [] if without(unnamed(words, mentions), *_LINKS, table.RETRACTING, NEGATIONS, JOINING) else mentions


def is_spared(clause: Clause, mention: Mention) -> bool:
    """Whether the name is ruled out: «не Лену», «не в игрока Лена», «вместо Лены»."""
    before = [
        word for word in clause.words[: mention.start] if not word.is_likely("PREP") and "игрок" not in word.lemmas
    ]
    return NEGATIONS.occur_in(before[-1:]) or table.INSTEAD.occur_in(clause.words[: mention.start][-1:])


def _may_be_a_verb(clause: Clause, mention: Mention) -> bool:
    """Whether the name may be a verb: «Валю» is Валя, unless another name follows it."""
    is_verb = len(mention.place) == 1 and clause.words[mention.start].can_be("1per")
    return is_verb and any(other.start == mention.end for other in clause.mentions)


def _is_an_aside(words: Words, keyword: Keyword) -> bool:
    """Whether a noun for an act only qualifies other words: «прячу от пуль», «Вася в ударе»."""
    at = keyword.place.start
    if at == 0 or not words[at].is_likely("NOUN"):
        return False
    return words[at - 1] in table.SHIELDING or (keyword.weak and words[at].is_likely("loct"))


def _is_meant(clause: Clause, place: range, sender: Sender) -> bool:
    """Whether the words there are the sender's own act of tonight."""
    words = clause.words
    named = {at for mention in clause.named for at in mention.place} - set(place)
    verbs = [at for at, word in enumerate(words) if word.is_likely("VERB", "PRTS", "GRND") and at not in named]
    # A noun or an infinitive takes its person and tense from the verb before it or, failing that, after it.
    ruling = [at for at in verbs if at < place.stop][-1:] or verbs[:1]
    if not ruling:
        return True
    verb = words[ruling[0]]
    if verb.can_be("1per", "2per", "impr"):
        return True
    if verb.can_be("past"):
        of_another = any(mention.fit is Quality.WRITTEN and mention.end == ruling[0] for mention in clause.named)
        return (verb in table.DECIDED and not of_another) or any(word.plain in ("бы", "б") for word in words)
    linking = ruling[0] not in place and not verb.is_likely("plur") and not without([verb], *_LINKS, table.IMPERSONAL)
    return linking or sender.is_named_in(words[: ruling[0]])


def _is_negated(words: Words, place: range, skipped: set[int]) -> bool:
    """Whether the act is negated: «не стреляю», «выстрела не будет», but not «стреляю не в Васю»."""
    free = [(at, word) for at, word in enumerate(words) if at not in skipped]
    if words[place.start].is_likely("VERB") or words[place.start].can_be("1per"):
        return any(word in NEGATIONS for at, word in free if at == place.start - 1)
    before = without([word for at, word in free if place.start - 5 <= at < place.start], table.IDIOMS)
    after = [word for at, word in free if place.stop <= at < place.stop + 6]
    if NEGATIONS.occur_in(before) or table.REJECTING.occur_in([*before, *after]):
        return True
    if (before and before[-1].plain == "без") or (after and after[0].plain == "нет"):
        return True
    if table.INSTEAD.occur_in(words[: place.start][-1:]):
        return True
    return any(word in NEGATIONS and denied.is_likely("VERB", "PRED", "ADJS") for word, denied in pairwise(after))


def _is_object(clause: Clause, keyword: int, mention: Mention) -> bool:
    """Whether the name is the object of the act, judging by the words between the two."""
    words = clause.words
    lead = words[max(0, mention.start - 2) : mention.start]
    if keyword != mention.start - 1 and table.ASIDES.close(lead):
        return lead[0] in table.GOVERNING_AN_ASIDE
    between = words[keyword + 1 : mention.start] if keyword < mention.start else words[mention.end : keyword]
    between = without(between, *_LINKS, role_words.ANY_ROLE, table.HEDGES, table.CHOOSING, table.RESOLVING, NEGATIONS)
    strange = [word for word in between if not word.is_likely("ADJF", "ADVB", "PRCL", "INTJ", "PRED", "COMP")]
    # «этого гада Глеба» is Глеб, but «соседа Глеба» is not.
    is_object = words[mention.start].plain.endswith(("у", "ю")) or any(word.is_likely("Apro") for word in lead)
    return all(is_object and (word.is_likely("NOUN", "PREP") or not is_ordinary(word.plain)) for word in strange)


def _are_listed(clause: Clause, one: Mention, other: Mention) -> bool:
    """Whether the two names form a list: «Васю и Петю», «Васю/Петю»."""
    between = clause.words[min(one.end, other.end) : max(one.start, other.start)]
    if other.players == one.players or (other.doubtful and not JOINING.occur_in(between)):
        return False
    return not without(between, JOINING, *_LINKS)
