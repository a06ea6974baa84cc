"""Reads the votes in a post's green text (V1, V3, V5, V6). In the examples, the green is written in capitals."""

import re
from dataclasses import replace
from functools import lru_cache

from adjudicator.reading.names.mentions import Mention, is_governed
from adjudicator.reading.names.players import Match, Names
from adjudicator.reading.text.green import Stretch, stretches
from adjudicator.reading.text.words import Words, respelt, split, split_around, without
from adjudicator.reading.votes import vote_words as table
from adjudicator.reading.votes.club_words import NO_CLUB_WORDS, ClubWords, Meaning
from adjudicator.reading.votes.marks import Mark, as_typed, doubted, excerpt, mark_of
from adjudicator.reading.votes.near_votes import affirms, read_near
from adjudicator.reading.votes.several_votes import combined
from adjudicator.reading.votes.vote_context import context_of, is_understood
from adjudicator.reading.votes.vote_objections import objection, objection_to_abstaining
from scraper.model import Span

# What is left of a quote that the forum did not recognise, or that was pasted as text.
# Each branch starts with a plain letter, which makes the search several times faster.
_BROKEN_QUOTE = re.compile(r"quote(?:[]=]| name=)|QUOTE(?:[]=]| name=)|\[/?(?:quote|QUOTE)|писал\(а\):")


def read_marks(spans: tuple[Span, ...], names: Names, club: ClubWords = NO_CLUB_WORDS) -> tuple[Mark, ...]:
    """Return the votes of an ordinary post of the day, of which the last counts, and what the host should look at."""
    marks: list[Mark] = []
    last = None
    for stretch in stretches(spans):
        if mark := _read_green(stretch, names, club):
            marks, last = combined(marks, mark, stretch) if marks else [mark], mark
    if last is None:
        return read_near(spans, names)
    if _BROKEN_QUOTE.search("\n".join([span.text for span in spans if not span.within])):
        return (doubted(last, "broken_quote"),)
    # `combined` needed to know whose name is withdrawn, but the host must not be offered it as a vote.
    return tuple([replace(mark, candidates=()) if mark.why == "withdrawal" else mark for mark in marks])


def _read_green(stretch: Stretch, names: Names, club: ClubWords) -> Mark | None:
    """Read one stretch as a club's own phrase, an abstention, a vote, or something less."""
    text, bold = stretch.text, stretch.bold
    typed, place = split_around(stretch.before, text, stretch.after)  # `place` is where the green lies among the words
    if (meaning := club.meaning(typed[place.start : place.stop])) and not names.is_written(text):
        return _read_no_vote(meaning, text, typed, place, names)
    words = _in_usual_words(typed, place, club)
    green, governed = words[place.start : place.stop], is_governed(words, place.start)
    match = _find(names, text, governed)
    if not match.named:  # a name that is also an ordinary word is found only alone: «ВИКИНГА НА ВИСЕЛИЦУ»
        match = _find(names, as_typed(without(green, table.CASTING, table.FILLERS)), governed=True)
    if found := table.ABSTAINING.first_place(green):
        if match.named or table.AIMING.occur_in(without(green, table.AT_NOBODY)):  # «НЕ ГОЛОСУЮ ПРОТИВ КОЛИ»
            return Mark("unclear", excerpt(text), candidates=match.candidates, why="denied")
        return _read_no_vote("abstention", text, words, place[found.start : found.stop], names)
    in_bold = _find(names, bold, governed) if bold and bold != text else match
    if bold and in_bold.player and not match.denied:
        return _read_vote(mark_of(text, in_bold), words, place, names)
    return _less_than_a_vote(stretch, green, match, name_is_bold=bool(bold) and in_bold.named)


def _in_usual_words(words: Words, place: range, club: ClubWords) -> Words:
    """Read the club's words of voting, and misspellings in the green, as the words that the tables know."""
    words = club.as_usual(words) if club.vote else words
    green = respelt(words[place.start : place.stop], table.OFTEN_MISSPELT)
    return [*words[: place.start], *green, *words[place.stop :]]


def _read_no_vote(kind: Meaning, text: str, words: Words, phrase: range, names: Names) -> Mark:
    why = objection_to_abstaining(context_of(words, phrase, names))
    return Mark("unclear" if why else kind, excerpt(text), why=why)


def _read_vote(vote: Mark, words: Words, place: range, names: Names) -> Mark:
    """A bold green text that names one player is a vote, unless the words around the name object to it."""
    green = words[place.start : place.stop]
    if not green:  # the name has no letters
        return vote
    mentions = _mentions(names, as_typed(green), vote.player)
    name = place[mentions[-1].start : mentions[-1].end] if mentions else place
    context = context_of(words, name, names)
    why = objection(context)
    if why in ("withdrawal", "denied"):  # The host is shown the words that did it, and not the name alone.
        shown = excerpt(as_typed(words[name.start - len(context.clause_before) : place.stop]))
        return doubted(replace(vote, text=shown), why, "near" if why == "withdrawal" else "unclear")
    if not why and len(name) < len(green) and not is_understood(green, mentions, names):  # «КОЛЯ МОЛЧИТ»
        why = "not_cast"
    return doubted(vote, why) if why else vote


def _less_than_a_vote(stretch: Stretch, green: Words, match: Match, *, name_is_bold: bool) -> Mark | None:
    """Say what the host should know of green that has no one name in bold."""
    text = excerpt(stretch.text)
    if affirms(table.WITHDRAWING, green) or (table.ALMOST_ABSTAINING.occur_in(green) and not stretch.bold):
        return Mark("near", text, candidates=match.candidates if match.named else (), why="withdrawal")
    if match.named and not name_is_bold:
        return Mark("near", text, candidates=match.candidates, why="not_bold")
    if match.named or split(stretch.bold):
        return mark_of(stretch.text, match)
    return Mark("near", text, why="not_bold") if table.VOTING.occur_in(green) else None


@lru_cache(maxsize=512)
def _mentions(names: Names, text: str, player: str | None) -> list[Mention]:
    return [mention for mention in names.mentions(split(text)) if player in mention.players]


@lru_cache(maxsize=512)
def _find(names: Names, text: str, governed: bool) -> Match:
    """Cached, because a day's votes name the same few players in the same few ways."""
    return names.find(text, governed=governed)
