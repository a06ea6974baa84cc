"""Reads what a post says about its author's vote (V1-V3, V5, V6, V9)."""

import re
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from adjudicator.reading.names.mentions import Mention, is_governed, unique
from adjudicator.reading.names.players import Match, Names
from adjudicator.reading.text.green import runs
from adjudicator.reading.text.words import SENTENCE_END, Words, respelt, split, split_around, without
from adjudicator.reading.votes import vote_words as table
from adjudicator.reading.votes.club_words import NO_CLUB_WORDS, ClubWords
from adjudicator.reading.votes.marks import Mark, as_typed, doubted, excerpt, mark_of
from adjudicator.reading.votes.near_votes import affirms, read_near
from adjudicator.reading.votes.vote_context import context_of, is_understood
from adjudicator.reading.votes.vote_objections import changes_mind, objection, objection_to_abstaining
from scraper.model import Span

_MOST_STRETCHES = 100  # of green in a post; the last are read, since the last vote counts
_REACH = 300  # letters on either side of the green that are read with it
_IN_A_LIST = re.compile(r"(?:[\d ,;:()/–—-]|\b(?:и|или|либо|ни|у|голос\w*)\b)*")  # between two names of a list
# What is left of a quote that the forum did not recognise, or that was pasted as text.
# Each branch starts with a plain letter, which makes the search several times faster.
_BROKEN_QUOTE = re.compile(r"quote(?:[]=]| name=)|QUOTE(?:[]=]| name=)|\[/?(?:quote|QUOTE)|писал\(а\):")


class Stretch(NamedTuple):
    """A stretch of green, parts of which may be bold, with the text between it and its green neighbours."""

    before: str
    text: str
    after: str
    bold: str  # the bold parts of `text`


def read_marks(spans: tuple[Span, ...], names: Names, club: ClubWords = NO_CLUB_WORDS) -> tuple[Mark, ...]:
    """Return the votes of an ordinary post of the day, of which the last counts, and what the host should look at."""
    read = [(stretch, mark) for stretch in _stretches(spans) if (mark := _read_green(stretch, names, club))]
    if not read:
        return read_near(spans, names)
    if _BROKEN_QUOTE.search("\n".join([span.text for span in spans if not span.within])):
        return (doubted(read[-1][1], "broken_quote"),)
    marks = [read[0][1]]
    for stretch, mark in read[1:]:
        marks = _combined(marks, mark, stretch)
    # A withdrawn name is not offered to the host as a vote.
    return tuple([replace(mark, candidates=()) if mark.why == "withdrawal" else mark for mark in marks])


def _stretches(spans: tuple[Span, ...]) -> list[Stretch]:
    if not any(map(attrgetter("colour"), spans)):
        return []
    texts, bold = [""], []  # Talk and green take turns in `texts`, which begins and ends with talk.
    for text, is_green, is_bold in runs(spans):
        if is_green == len(texts) % 2:
            texts.append("")
            bold += [""] * is_green
        texts[-1] += text
        if is_bold:
            bold[-1] = f"{bold[-1]} {text}" if bold[-1] else text
    texts.append("")
    return [
        Stretch(texts[at - 1][-_REACH:], texts[at], texts[at + 1][:_REACH], bold[at // 2])
        for at in range(1, 2 * len(bold), 2)[-_MOST_STRETCHES:]
    ]


def _combined(marks: list[Mark], new: Mark, stretch: Stretch) -> list[Mark]:
    """Add a later mark of the same post to those before it (V2)."""
    cast = next((mark for mark in reversed(marks) if mark.kind == "vote" or mark.why == "two_votes"), None)
    is_a_rival = new.kind == "vote" or new.why in ("nobody", "several", "not_cast")
    if cast and is_a_rival and new.candidates != cast.candidates:
        if changes_mind(split(stretch.before + stretch.text)):
            return [cast, new] if cast.kind == new.kind == "vote" else [new]
        if new.kind == "vote":
            return [_two_votes(cast, new)]
    if not cast and marks[-1].candidates and new.kind == "vote":
        if _IN_A_LIST.fullmatch(stretch.before):
            return [*marks, doubted(new, "not_cast")]  # «Верю КОЛЕ и ПЕТЕ»
        if marks[-1].why == "not_cast" and new.candidates != marks[-1].candidates and _only_goes_on(stretch):
            return [_two_votes(marks[-1], new)]
    if new.is_cast:
        return [new]
    if cast and new.why in ("withdrawal", "denied") and set(new.candidates) <= set(cast.candidates):
        return [new]
    is_settled = any(mark.is_cast for mark in marks)
    return marks if is_settled and new.why == "not_bold" else [*marks, new]


def _two_votes(one: Mark, other: Mark) -> Mark:
    both = unique(one.candidates + other.candidates)
    return Mark("unclear", excerpt(f"{one.text}, {other.text}"), candidates=both, why="two_votes")


def _only_goes_on(stretch: Stretch) -> bool:
    """Whether the green continues a sentence with no word of choosing: «Одни кричат КОЛЯ, другие ПЕТЯ»."""
    words = split(stretch.before + stretch.text)
    is_one_sentence = not SENTENCE_END.search(stretch.before)
    return is_one_sentence and not (changes_mind(words) or table.CASTING.occur_in(words) or table.BUT.occur_in(words))


def _read_green(stretch: Stretch, names: Names, club: ClubWords) -> Mark | None:
    text = stretch.text
    words, place = split_around(stretch.before, text, stretch.after)
    if (meaning := club.meaning(words[place.start : place.stop])) and not names.is_written(text):
        why = objection_to_abstaining(context_of(words, place, names))
        return Mark("unclear" if why else meaning, excerpt(text), why=why)
    start, words = place.start, club.as_usual(words) if club.vote else words
    green = respelt(words[start : place.stop], table.OFTEN_MISSPELT)
    words = [*words[:start], *green, *words[place.stop :]]
    match = _find(names, text, is_governed(words, start))
    if not match.named:  # a name that is also an ordinary word is found only alone: «викинга на виселицу»
        match = _find(names, as_typed(without(green, table.CASTING, table.FILLERS)), governed=True)
    if abstaining := table.ABSTAINING.first_place(green):
        if match.named or table.AIMING.occur_in(without(green, table.AT_NOBODY)):
            return Mark("unclear", excerpt(text), candidates=match.candidates, why="denied")
        why = objection_to_abstaining(
            context_of(words, range(start + abstaining.start, start + abstaining.stop), names)
        )
        return Mark("unclear" if why else "abstention", excerpt(text), why=why)

    bold = stretch.bold
    in_bold = _find(names, bold, is_governed(words, start)) if bold and bold != text else match
    if bold and in_bold.player and not match.denied:
        return _read_vote(mark_of(text, in_bold), words, place, names)
    if affirms(table.WITHDRAWING, green) or (table.ALMOST_ABSTAINING.occur_in(green) and not bold):
        return Mark("near", excerpt(text), candidates=match.candidates if match.named else (), why="withdrawal")
    if match.named and not (bold and in_bold.named):
        return Mark("near", excerpt(text), candidates=match.candidates, why="not_bold")
    if match.named or split(bold):
        return mark_of(text, match)
    return Mark("near", excerpt(text), why="not_bold") if table.VOTING.occur_in(green) else None


def _read_vote(vote: Mark, words: Words, place: range, names: Names) -> Mark:
    """Check that a bold green text which names one player casts a vote. `place` is where it lies in `words`."""
    green = words[place.start : place.stop]
    if not green:  # the name has no letters
        return vote
    mentions = _mentions(names, as_typed(green), vote.player)
    name = range(place.start + mentions[-1].start, place.start + mentions[-1].end) if mentions else place
    context = context_of(words, name, names)
    why = objection(context)
    if not why and len(name) < len(green) and not is_understood(green, mentions, names):
        why = "not_cast"
    if why in ("withdrawal", "denied"):
        vote = replace(vote, text=excerpt(as_typed(words[name.start - len(context.lead) : place.stop])))
    return doubted(vote, why) if why else vote


@lru_cache(maxsize=512)
def _mentions(names: Names, text: str, player: str | None) -> list[Mention]:
    return [mention for mention in names.mentions(split(text)) if player in mention.players]


@lru_cache(maxsize=512)
def _find(names: Names, text: str, governed: bool) -> Match:
    """Cached, because a day's votes name the same few players in the same few ways."""
    return names.find(text, governed=governed)
