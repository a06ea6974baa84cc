"""Clause by clause: the acts that a message speaks of, at whom they aim, and whether they are meant."""

from dataclasses import dataclass
from typing import Literal

from adjudicator.reading import order_words as table
from adjudicator.reading.common_words import JOINING, NEGATIONS, is_ordinary
from adjudicator.reading.fits import Fit
from adjudicator.reading.names import Mention, Names
from adjudicator.reading.order_words import Act
from adjudicator.reading.words import Phrases, Word, Words, is_question

_CONTRASTS = Phrases("а, но, однако, зато, поэтому, так что, потому что, так как, but, so, because")
_LONGEST_CLAUSE = 40  # words; junk has no punctuation


@dataclass(frozen=True, slots=True)
class Clause:
    words: Words
    mentions: tuple[Mention, ...]
    asked: bool  # it is in a question
    sentence: int

    @property
    def unnamed(self) -> list[Word]:
        """Its words but for the players' names."""
        named = {at for mention in self.mentions if not mention.doubtful for at in range(mention.start, mention.end)}
        return [word for at, word in enumerate(self.words) if at not in named]

    @property
    def is_empty(self) -> bool:
        return not self.mentions and not table.FILLERS.struck_from(self.words)


@dataclass(frozen=True, slots=True)
class Cue:
    """Words that speak of an act. With no act of their own they leave it to the sender's role."""

    place: range
    act: Act | None
    weak: bool  # they mean nothing without a name
    mood: Literal["meant", "told"]  # told: in the past, or of someone else
    negated: bool


def clauses_of(words: Words, names: Names) -> list[Clause]:
    mentions = {mention.start: mention for mention in names.mentions(words, governed=len(words) == 1)}
    inside = {at for mention in mentions.values() for at in range(mention.start + 1, mention.end)}
    starts = [
        at
        for at, word in enumerate(words)
        if at not in inside
        and (word.opens_clause or _CONTRASTS.length_at(words, at) or at % _LONGEST_CLAUSE == 0 < _run_on(words, at))
    ]
    found: list[Clause] = []
    asked, sentence = False, len(starts)
    for start, end in reversed(list(zip(starts, [*starts[1:], len(words)], strict=False))):
        if end == len(words) or words[end].first:
            asked, sentence = is_question(words[start:end]), sentence - 1
        within = (mentions[at] for at in range(start, end) if at in mentions)
        shifted = tuple(Mention(m.start - start, m.end - start, m.players, m.fit, m.doubtful) for m in within)
        found.append(Clause(words[start:end], shifted, asked, sentence))
    return found[::-1]


def cues_of(clause: Clause, usual: Act | None) -> list[Cue]:
    words = clause.words
    # Only the Sheriff has no usual act, and only he checks.
    own = usual or "check"
    found = [
        *((place, act, False, False) for act, phrases in table.ACTS.items() for place in phrases.places(words)),
        *((place, own, True, False) for place in table.OWN_ACTS[own].places(words)),
        *((place, None, True, False) for place in table.CHOOSING.places(words)),
    ]
    if own in table.FATES:
        found += [(place, own, True, True) for place in table.FATES[own].places(words)]
    named = {
        at for mention in clause.mentions if _hides_a_cue(clause, mention) for at in range(mention.start, mention.end)
    }
    fated = {at for place, _, _, fate in found if fate for at in place}
    return [
        Cue(place, act, weak, "meant" if fate else _mood(words, place), _is_negated(words, place, named | fated))
        for place, act, weak, fate in sorted(found, key=lambda cue: cue[0].start)
        if named.isdisjoint(place) and (fate or fated.isdisjoint(place))
    ]


def targets_of(clause: Clause, cues: list[Cue]) -> tuple[list[Mention], list[Mention]]:
    """The mentions at which the cues aim, and those that they spare: «стреляю не в Васю»."""
    spoken = {at for cue in cues for at in cue.place}
    mentions = [mention for mention in clause.mentions if spoken.isdisjoint(range(mention.start, mention.end))]
    first = min(spoken)
    after = [m for m in mentions if m.start > first and _reaches(clause, max(a for a in spoken if a < m.start), m)]
    before = [m for m in mentions if m.start < first and _reaches(clause, first, m)]
    if any(not mention.doubtful for mention in (*after, *before)):
        after, before = ([m for m in side if not m.doubtful or m.fit <= Fit.DECLINED] for side in (after, before))
    aimed = after[:1] or before[-1:]
    if aimed:
        aimed += [other for other in mentions if other not in aimed and _is_listed(clause, aimed[0], other)]
    spared = [mention for mention in aimed if is_spared(clause, mention)]
    return [mention for mention in aimed if mention not in spared], spared


def bare_names(clause: Clause) -> list[Mention]:
    """Its mentions, if the clause holds nothing else to speak of: «ну тогда в Петю», «а не Лену»."""
    mentions = [m for m in clause.mentions if not (m.doubtful and clause.words[m.start] in table.FILLERS)]
    named = {at for mention in mentions for at in range(mention.start, mention.end)}
    rest: Words = [word for at, word in enumerate(clause.words) if at not in named]
    for phrases in (table.FILLERS, table.CORRECTING, table.RETRACTING, table.BRIDGES, NEGATIONS, JOINING):
        rest = phrases.struck_from(rest)
    return [] if rest else mentions


def is_spared(clause: Clause, mention: Mention) -> bool:
    before = [word for word in clause.words[: mention.start] if not word.is_likely("PREP") and word.plain != "игрока"]
    return bool(before) and before[-1] in NEGATIONS


def _run_on(words: Words, at: int) -> int:
    return not any(word.opens_clause for word in words[max(0, at - _LONGEST_CLAUSE // 2) : at])


def _hides_a_cue(clause: Clause, mention: Mention) -> bool:
    """«Валю» is Валя, unless someone else is named to be felled."""
    verb_like = mention.end - mention.start == 1 and clause.words[mention.start].can_be("1per")
    return not mention.doubtful and not (verb_like and any(other.start > mention.start for other in clause.mentions))


def _mood(words: Words, place: range) -> Literal["meant", "told"]:
    verbs = [word for word in words[place.start : place.stop] if word.is_likely("VERB", "PRTS", "PRTF", "GRND")]
    if not verbs:  # a noun or an infinitive: the clause's own verb tells
        verbs = [word for word in words if word.is_likely("VERB") and not word.can_be("Name")][:1]
        if verbs and verbs[0] in table.BRIDGES and not verbs[0].is_likely("past"):
            return "meant"
    if not verbs or verbs[0].can_be("1per", "impr"):
        return "meant"
    verb, earlier = verbs[0], words[: place.start]
    if verb.can_be("past"):
        decided = not verb.lemmas.isdisjoint({"выбрать", "решить", "пасть", "выпасть"})
        wished = "хотеть" in verb.lemmas and any(word.plain == "бы" for word in words)
        return "meant" if decided or wished else "told"
    impersonal = not verb.lemmas.isdisjoint({"быть", "хотеться", "прийтись", "приходиться"})
    return "meant" if impersonal or verb.can_be("2per") or table.ROLES.occur_in(earlier) else "told"


def _is_negated(words: Words, place: range, skipped: set[int]) -> bool:
    """«не стреляю», «не буду в него стрелять», «стрелять не буду», «выстрела не будет»; not «стреляю не в Васю»."""
    free = [(at, word) for at, word in enumerate(words) if at not in skipped]
    before = table.NO_HEDGES.struck_from([word for at, word in free if place.start - 5 <= at < place.start])
    after = [word for at, word in free if at >= place.stop]
    if NEGATIONS.occur_in(before) or (before and before[-1].plain in ("без", "нет", "no")):
        return True
    if words[place.start].is_likely("VERB"):
        return False
    denials = (at for at, word in enumerate(after[:5]) if word in NEGATIONS)
    return any(word.is_likely("VERB", "PRED") for at in denials for word in after[at + 1 : at + 2]) or (
        bool(after) and after[0].plain in ("нет", "отменяется", "отменяю", "отменяем")
    )


def _reaches(clause: Clause, cue: int, mention: Mention) -> bool:
    """Whether nothing between the cue's word and the name gives the name another part to play."""
    words = clause.words
    lead = words[max(0, mention.start - 2) : mention.start]
    if any(place.stop == len(lead) for place in table.ASIDES.places(lead)) and cue != mention.start - 1:
        return table.TARGET_AFTER_OT.occur_in(words) and lead[-1].plain == "от"
    between = words[cue + 1 : mention.start] if cue < mention.start else words[mention.end : cue]
    for phrases in (table.FILLERS, table.BRIDGES, table.HEDGES, table.CORRECTING, table.CHOOSING, NEGATIONS):
        between = phrases.struck_from(between)
    strange = [word for word in between if not word.is_likely("ADJF", "ADVB", "PRCL", "INTJ", "PRED", "COMP")]
    # «этого гада Васю» is Вася, but «соседа Васи» is not.
    is_object = words[mention.start].plain.endswith(("у", "ю")) or any(word.is_likely("Apro") for word in lead)
    return not strange or (
        is_object and all(word.is_likely("NOUN", "PREP") or not is_ordinary(word.plain) for word in strange)
    )


def _is_listed(clause: Clause, one: Mention, other: Mention) -> bool:
    """«Васю и Петю», «Васю/Петю»; not «Васю и Петя мне не нужен»."""
    first, second = sorted((one, other), key=lambda mention: mention.start)
    between = clause.words[first.end : second.start]
    if other.doubtful and not JOINING.occur_in(between):
        return False
    return other.players != one.players and not table.BRIDGES.struck_from(
        table.FILLERS.struck_from(JOINING.struck_from(between))
    )
