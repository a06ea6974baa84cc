"""Chooses the reader for a club's way of voting. Every reader returns the same marks, of which the last counts."""

from dataclasses import dataclass, replace
from typing import Self

from adjudicator.reading.names.players import Names
from adjudicator.reading.text.colours import GREEN, is_called
from adjudicator.reading.text.words import own_text, split
from adjudicator.reading.votes import coloured_votes
from adjudicator.reading.votes.bare_votes import read_name_alone
from adjudicator.reading.votes.bold_votes import read_bold
from adjudicator.reading.votes.club_words import ClubWords
from adjudicator.reading.votes.keyword_votes import read_keywords
from adjudicator.reading.votes.marks import Mark, excerpt
from config.options import Options, VoteColour, VoteStyle
from scraper.model import Span, without_classes

# The reader of colours gives reasons that speak of green. Other clubs are told the same in other words.
_WITHOUT_GREEN = {"not_cast": "not_plain", "two_votes": "several_votes", "withdrawal": "not_as_agreed"}


@dataclass(frozen=True)
class WayOfVoting:
    style: VoteStyle
    colour: VoteColour
    words: ClubWords
    vote_classes: frozenset[str]
    bold_classes: frozenset[str]

    @classmethod
    def of(cls, options: Options) -> Self:
        words = ClubWords(options.vote_words, options.pass_words, options.withdrawal_words, options.nobody_words)
        classes = frozenset(options.vote_classes), frozenset(options.bold_classes)
        return cls(options.vote_style, options.vote_colour, words, *classes)


def read_marks(spans: tuple[Span, ...], names: Names, way: WayOfVoting) -> tuple[Mark, ...]:
    """Returns the votes of an ordinary post of the day, and what the host should look at."""
    if way.bold_classes:
        spans = tuple(replace(s, bold=True) if way.bold_classes.intersection(s.classes) else s for s in spans)
    if way.style in ("keyword", "tag"):
        return read_keywords(spans, names, way.words, way.vote_classes, only_tags=way.style == "tag")
    spans = without_classes(spans)
    if way.style == "bold":
        return _reworded(read_bold(spans, names, way.words), "not_bold")
    if way.colour != "green":
        spans = tuple(replace(span, colour=GREEN if is_called(span.colour, way.colour) else None) for span in spans)
    if way.style == "colour_alone":
        as_if_bold = tuple(replace(span, bold=True) if span.colour else span for span in spans)
        return _reworded(coloured_votes.read_marks(as_if_bold, names, way.words), "no_colour")
    marks = coloured_votes.read_marks(spans, names, way.words)
    return marks if way.colour == "green" else _reworded(marks, "not_coloured")


def read_bare(spans: tuple[Span, ...], names: Names, way: WayOfVoting) -> Mark | None:
    """Returns the vote in a post that holds a name alone, or one of the club's phrases alone (V9, O2)."""
    text = own_text(spans)
    if (meaning := way.words.meaning(split(text))) and not names.is_written(text):
        return Mark(meaning, excerpt(text))
    return read_name_alone(spans, names)


def _reworded(marks: tuple[Mark, ...], unstyled: str) -> tuple[Mark, ...]:
    reasons = _WITHOUT_GREEN | {"not_green": unstyled}
    return tuple(replace(mark, why=reasons.get(mark.why, mark.why)) for mark in marks)
