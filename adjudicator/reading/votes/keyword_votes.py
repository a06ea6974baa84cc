"""Reads votes that begin with a keyword: VOTE: name in bold, in a board's vote tag, or after two hashes (C2, C3)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import Literal

from adjudicator.reading.names.mentions import Mention, unnamed
from adjudicator.reading.names.players import Names
from adjudicator.reading.names.short_names import letters_of
from adjudicator.reading.text.common_words import JOINING
from adjudicator.reading.text.green import as_seen
from adjudicator.reading.text.words import Words, clauses, split, without
from adjudicator.reading.votes import vote_words as table
from adjudicator.reading.votes.club_words import ClubWords
from adjudicator.reading.votes.marks import Mark, as_typed, doubted, excerpt, mark_of
from scraper.model import Span

Style = Literal["tag", "bold", "plain"]

_MOST_KEYWORDS = 50  # of a post; the last are read, since the last vote counts
_REACH = 100  # letters on either side of a keyword that are read with it
_AFTER_KEYWORD = re.compile(r"[ \t]*[:;][ \t:;]*|[ \t]+[-–—][ \t]+|[ \t]*")
_BROKEN_TAG = re.compile(r"[\[{][/\\].*|\]/.*")  # what is left of a mistyped closing tag, and the talk after it
_TAG_AS_TEXT = re.compile(r"\[(?:vote|v)\]([^\[\n]{1,60})\[", re.IGNORECASE)
_HASHES = re.compile(r"\s*## ?")


@dataclass(frozen=True, slots=True)
class _Command:
    """A keyword, with the words of the same style and line on either side of it."""

    style: Style
    withdraws: bool
    lead: str
    has_colon: bool
    target: str
    following: str  # the next words in another style, if the keyword's own style ends with it
    opens_line: bool
    text: str


def read_keywords(
    spans: tuple[Span, ...], names: Names, club: ClubWords, vote_classes: frozenset[str], *, only_tags: bool
) -> tuple[Mark, ...]:
    stretches = _stretches(spans, vote_classes)
    marks: list[Mark] = []
    for command in list(_commands(stretches, club))[-_MOST_KEYWORDS:]:
        if mark := _read(command, names, club, only_tags):
            if mark.kind == "unclear":  # The last vote stands, so an earlier one of this post is no longer his choice.
                marks = [earlier for earlier in marks if earlier.kind == "withdrawal"]
            marks.append(mark)
    if any(mark.is_cast for mark in marks):
        marks = [mark for mark in marks if mark.kind != "near"]
    return tuple(marks) or _tags_as_text(stretches, names)


def _stretches(spans: tuple[Span, ...], vote_classes: frozenset[str]) -> list[tuple[Style, str]]:
    """Splits the author's own words by style. A quote or a struck word is replaced by a line break."""
    pieces: list[tuple[Style, str]] = []
    for span in spans:
        style: Style = "tag" if vote_classes.intersection(span.classes) else "bold" if span.bold else "plain"
        if span.within or span.struck:
            pieces.append(("plain", "\n"))
        elif pieces and pieces[-1][0] == "bold" and not span.text.strip(" "):
            pieces.append(("bold", span.text))
        else:
            pieces.append((style, as_seen(span.text)))
    return [(style, "".join(text for _, text in same)) for style, same in groupby(pieces, key=lambda piece: piece[0])]


@lru_cache(maxsize=16)
def _keywords(club: ClubWords) -> re.Pattern[str]:
    def any_of(phrases: tuple[str, ...]) -> str:
        longest_first = sorted(filter(str.split, phrases), key=len, reverse=True)
        return "|".join(r"[ -]?".join(map(re.escape, phrase.split())) for phrase in longest_first) or "(?!)"

    return re.compile(rf"(?<!\w)(?:(?P<withdraws>{any_of(club.withdrawal)})|{any_of(club.vote)})(?![^\W_]|['’])", re.I)


def _commands(stretches: list[tuple[Style, str]], club: ClubWords) -> Iterator[_Command]:
    for at, (style, text) in enumerate(stretches):
        found = list(_keywords(club).finditer(text))
        if style == "tag" and text.strip() and not (found and not text[: found[0].start()].strip()):
            target = text.strip().partition("\n")[0][:_REACH]  # This board's tag shows the name alone.
            yield _Command(style, False, "", True, target, "", True, target)
        for number, keyword in enumerate(found):
            start = found[number - 1].end() if number else 0
            end = found[number + 1].start() if number + 1 < len(found) else len(text)
            _, newline, lead = text[start : keyword.start()].rpartition("\n")
            rest = text[keyword.end() : end]
            gap = _AFTER_KEYWORD.match(rest)
            assert gap
            target = rest[gap.end() :].partition("\n")[0][:_REACH]
            following = rest[gap.end() :] + "".join(later for _, later in stretches[at + 1 : at + 3])
            is_repeated = end < len(text) and not rest[gap.end() :].strip()  # «VOTE: vote: Ann»
            if is_repeated and not keyword["withdraws"]:
                continue
            after_withdrawal = bool(number and found[number - 1]["withdraws"] and not newline)
            yield _Command(
                style,
                withdraws=bool(keyword["withdraws"]),
                lead="" if after_withdrawal and style != "plain" else lead[-_REACH:],
                has_colon=bool(gap[0].strip()),
                target=target,
                following="" if target.strip() else following.strip(" \n").partition("\n")[0][:_REACH],
                opens_line=bool(newline) or (not number and (not at or stretches[at - 1][1].rstrip(" ")[-1:] == "\n")),
                text=f"{keyword[0]}{gap[0]}{target}",
            )


def _read(command: _Command, names: Names, club: ClubWords, only_tags: bool) -> Mark | None:
    has_hashes = command.opens_line and bool(_HASHES.fullmatch(command.lead))
    if command.style == "plain" and not has_hashes:
        return _unstyled(command, names, club)
    if command.style == "tag":
        # The tag's first line is the vote. Anything further is talk that a mistyped closing tag has swallowed.
        return None if split(command.lead) else _choice(command, names, club)
    mark = _in_bold(command, names, club)
    return doubted(mark, "not_tagged", "near") if mark and only_tags else mark


def _in_bold(command: _Command, names: Names, club: ClubWords) -> Mark | None:
    """Tells a vote from bold text that only speaks of votes (C3)."""
    lead = split(command.lead)
    own_clause = clauses(lead)[-1] if lead and not re.search(r"[.!,;]\W*$", command.lead) else ()
    leads_up = not without(own_clause, table.BEFORE_A_KEYWORD)
    target = split(command.target)
    if command.withdraws:
        if leads_up and "?" not in command.target:
            return _choice(command, names, club)
        return None if target else Mark("near", excerpt(command.lead + command.text), why="not_plain")
    if not command.has_colon and (table.ABOUT_VOTES.open(target) and not names.is_written(command.target)):
        return None
    mark = _choice(command, names, club)
    if leads_up and (command.has_colon or (mark.is_cast and target and "?" not in command.target)):
        is_conditional = mark.is_cast and table.CONDITIONS.occur_in(clauses(target)[0][1:] if target else ())
        return doubted(mark, "not_plain") if is_conditional else mark
    if command.has_colon or (leads_up and (mark.is_cast or 0 < len(target) < 4)):
        return doubted(mark, "not_plain") if mark.is_cast else mark
    return None


def _unstyled(command: _Command, names: Names, club: ClubWords) -> Mark | None:
    """A line of the form `Vote: name` with no bold is a near vote (C3), and so is an unvote on a line of its own."""
    if not command.opens_line or split(command.lead):
        return None
    mark = _choice(command, names, club)
    is_all_of_line = not command.target.strip(" .") if command.withdraws else names.is_written(command.target)
    if is_all_of_line or (command.has_colon and command.target.strip()):
        return doubted(mark, "not_bold", "near")
    return None


def _choice(command: _Command, names: Names, club: ClubWords) -> Mark:
    if command.withdraws:
        return Mark("withdrawal", excerpt(command.text))
    target = _BROKEN_TAG.sub("", command.target.strip() or command.following).strip()
    return _named(target, names, club) if target else Mark("unclear", excerpt(command.text), why="nobody")


def _named(target: str, names: Names, club: ClubWords) -> Mark:
    """The name must come first. A reason may follow it, and may name other players if it is a clause of its own."""
    words = split(target)
    if names.is_written(target) or not words:
        return mark_of(target, names.find(target))
    first_clause = clauses(words)[0]
    if meaning := club.meaning(first_clause):
        return Mark(meaning, excerpt(target))
    mentions = names.mentions(words)
    if (letters := letters_of(target)) and (mark := _by_initials(letters, target, names, club)):
        return mark
    is_latin_word = len(words) == 1 and words[0].plain.isascii() and words[0].plain.isalpha()
    if is_latin_word and not mentions and (short := names.by_short_form(words[0].plain)).named:
        return mark_of(target, short)
    if not mentions or without(words[: mentions[0].start], table.BEFORE_A_TARGET):
        return Mark("unclear", excerpt(target), candidates=names.find(target).candidates, why="nobody")
    ends = (at for at in range(mentions[0].end, len(words)) if _begins_a_reason(words, at, mentions))
    named = as_typed(words[: next(ends, None)])
    return replace(mark_of(named, names.find(named, governed=True)), text=excerpt(named.rstrip(" ,;.(")))


def _by_initials(letters: str, target: str, names: Names, club: ClubWords) -> Mark | None:
    """Returns None if the letters are better read as a name or its beginning, or are nobody's initials."""
    usual, match = names.find(target), names.by_initials(letters)
    if letters in ("".join(word[0] for word in phrase.split()) for phrase in club.nobody):  # NL
        rivals = usual.candidates if usual.named else match.candidates
        return (
            Mark("unclear", excerpt(target), candidates=rivals, why="several")
            if rivals
            else Mark("nobody", excerpt(target))
        )
    return mark_of(target, match) if match.named and not usual.named else None


def _begins_a_reason(words: Words, at: int, mentions: list[Mention]) -> bool:
    """«VOTE: Ann, Bob» names two players, while «VOTE: Ann, Bob is town» gives a reason."""
    is_a_list = not without(unnamed(words, mentions), JOINING)
    return not is_a_list and (words[at].opens_clause or table.GIVING_A_REASON.open(words[at:]))


def _tags_as_text(stretches: list[tuple[Style, str]], names: Names) -> tuple[Mark, ...]:
    """A board that has no vote tag shows it as it was typed."""
    typed = [name for _, text in stretches for name in _TAG_AS_TEXT.findall(text)][-1:]
    return tuple(Mark("near", excerpt(name), candidates=names.find(name).candidates, why="not_bold") for name in typed)
