"""Reads votes that are names in bold (K2).

Most bold text is only emphasis. This picks the bold that stands where a vote would, and hands it to the reader of green
votes, which finds the name and checks that the sentence does not deny, suppose or retell it.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from adjudicator.reading.names.mentions import players_of, unnamed
from adjudicator.reading.names.players import Names
from adjudicator.reading.text.colours import GREEN
from adjudicator.reading.text.common_words import JOINING, NEGATIONS, is_ordinary
from adjudicator.reading.text.words import Words, is_question, own_text, sentences, split, split_around, without
from adjudicator.reading.votes import vote_words as table
from adjudicator.reading.votes.club_words import ClubWords
from adjudicator.reading.votes.coloured_votes import read_marks
from adjudicator.reading.votes.marks import Mark, as_typed, excerpt
from adjudicator.reading.votes.vote_context import context_of, is_understood, unknown_words
from scraper.model import Span

_MOST_LINES = 200  # of a post; the last are read, since the last vote counts
_MOST_STRETCHES = 20  # of bold in a line
_REACH = 300  # letters on either side of the bold that are read with it
_LONGEST_NEAR_VOTE = 12  # words

Standing = Literal["vote", "doubtful", "talk"]


def read_bold(spans: tuple[Span, ...], names: Names, club: ClubWords) -> tuple[Mark, ...]:
    painted: list[Span] = []
    doubts: list[Mark] = []
    for line in _lines(spans)[-_MOST_LINES:]:
        for at, span in enumerate(line):
            standing: Standing = "talk"
            if span.bold and at >= len(line) - 2 * _MOST_STRETCHES:
                before, after = ("".join(each.text for each in part) for part in (line[:at], line[at + 1 :]))
                standing = _standing(*split_around(before[-_REACH:], span.text, after[:_REACH]), names, club)
            if standing == "doubtful":
                found = names.find(span.text).candidates
                doubts.append(Mark("near", excerpt(span.text), candidates=found, why="not_cast"))
            painted.append(Span(span.text, True, GREEN) if standing == "vote" else Span(span.text))
        painted.append(Span("\n"))
    return read_marks(tuple(painted), names, club) or tuple(doubts or _unstyled(spans, names, club))[-1:]


def _lines(spans: tuple[Span, ...]) -> list[list[Span]]:
    """Splits the author's own words into lines, each of bold and plain stretches. A space never ends a stretch."""
    lines: list[list[Span]] = [[]]
    for span in spans:
        for number, text in enumerate(("\n" if span.within else " " if span.struck else span.text).split("\n")):
            if number:
                lines.append([])
            if text:
                line = lines[-1]
                line.append(Span(text, bool(line and line[-1].bold) if text.isspace() else span.bold))
    grouped = (groupby(line, key=lambda span: span.bold) for line in lines)
    return [[Span("".join(span.text for span in same), bold) for bold, same in line] for line in grouped]


def _standing(line: Words, place: range, names: Names, club: ClubWords) -> Standing:
    """Says whether the bold words at this place of a line stand where a vote would."""
    line = club.as_usual(line) if club.vote else line
    bold = line[place.start : place.stop]
    if not bold:
        return "talk"
    is_whole_line, is_clubs = len(bold) == len(line), club.meaning(bold) is not None
    mentions = [] if is_clubs else names.mentions(bold)
    if is_whole_line and (is_clubs or table.WITHDRAWING.occur_in(bold) or _is_name_alone(bold, names)):
        return "vote"
    if mentions:
        name = range(place.start + mentions[-1].start, place.start + mentions[-1].end)
    else:
        rest = without(bold, table.CASTING, table.FILLERS)
        if not is_clubs and not _may_be_a_name(rest, names):
            return "talk"
        name = place if is_clubs else range(place.stop - len(rest), place.stop)
    context = context_of(line, name, names)
    if table.VOTING_IN_BOLD.occur_in(context.clause_before) or table.AGAINST.occur_in(context.clause_before[-2:]):
        return "vote"
    if table.VOTING_IN_BOLD.occur_in(
        context.sentence_before
    ):  # «Голосую, увы, за КОЛЮ», but «Голос при мне, а КОЛЯ молчит»
        return "doubtful" if unknown_words(context.rest_of_clause) else "vote"
    casts_afterwards = is_whole_line and table.VOTING_IN_BOLD.occur_in(bold)  # «КОЛЮ КАЗНИТЬ»
    return "doubtful" if is_clubs or casts_afterwards else "talk"


def _is_name_alone(words: Words, names: Names) -> bool:
    """Several names, or a denied one, are included, so that the host is asked about them."""
    mentions = names.mentions(words)
    if not mentions:
        return _may_be_a_name(words, names)
    return not without(unnamed(words, mentions), JOINING, NEGATIONS)


def _may_be_a_name(words: Words, names: Names) -> bool:
    """Tells a name that fits no player from a heading such as «Итоги»."""
    if not 0 < len(words) < 3:
        return False
    return bool(names.near(words)) or any(word.plain.isalpha() and not is_ordinary(word.plain) for word in words)


def _unstyled(spans: tuple[Span, ...], names: Names, club: ClubWords) -> Iterator[Mark]:
    """Yields the sentences that would be votes if they were bold."""
    for line in own_text(spans).split("\n")[-_MOST_LINES:]:
        words = club.as_usual(split(line[: 4 * _REACH]))
        for sentence in sentences(words):
            if len(sentence) > _LONGEST_NEAR_VOTE or is_question(sentence):
                continue
            if club.meaning(sentence):
                yield Mark("near", excerpt(as_typed(sentence)), why="withdrawal")
            elif len(sentence) == len(words) < 4 or table.VOTING_IN_BOLD.occur_in(sentence):
                yield from _unstyled_vote(sentence, names, is_whole_line=len(sentence) == len(words))


def _unstyled_vote(sentence: Words, names: Names, *, is_whole_line: bool) -> Iterator[Mark]:
    mentions = [mention for mention in names.mentions(sentence) if not mention.doubtful]
    if not mentions:
        return
    is_alone = is_whole_line and not unnamed(sentence, mentions) and not sentence[-1].after.strip(" .!")
    lead = sentence[: mentions[0].start]
    casts = table.VOTING_IN_BOLD.occur_in(lead) or table.AGAINST.occur_in(lead)
    if is_alone or (casts and is_understood(sentence, mentions, names)):
        yield Mark("near", excerpt(as_typed(sentence)), candidates=players_of(mentions), why="not_bold")
