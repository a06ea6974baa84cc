"""Finds the green text of a post (V1). It loads no dictionary, so that the `read` command starts fast."""

import re
from dataclasses import dataclass
from typing import Literal

from adjudicator.reading.text.colours import is_green
from scraper.model import Span

INVISIBLE_LETTERS = "\u00ad\u200b\u200c\u200e\u200f\u2060\ufeff"
INVISIBLE = re.compile(f"[{INVISIBLE_LETTERS}]")
_STROKES = "\u0335\u0336\u0337\u0338"  # combining characters that strike a letter through
_UNSEEN = re.compile(f"[{_STROKES}{INVISIBLE_LETTERS}]")
_LINE_OR_BREAK = re.compile(".+|\n")
_MOST_STRETCHES = 100  # of a post; the last are read, since the last vote counts
_REACH = 300  # letters on either side of the green that are read with it

Style = Literal["talk", "green", "bold green"]  # Bold in any other colour is ordinary talk.


@dataclass(slots=True)
class Stretch:
    """A stretch of green, parts of which may be bold, with the text between it and its green neighbours."""

    before: str
    text: str
    after: str
    bold: str  # the bold parts of `text`


def stretches(spans: tuple[Span, ...]) -> list[Stretch]:
    found: list[Stretch] = []
    talk = ""  # since the last green
    for text, style in runs(spans):
        if style == "talk":
            talk = text
            if found:
                found[-1].after = talk[:_REACH]
            continue
        if talk or not found:
            found.append(Stretch(talk[-_REACH:], "", "", ""))
        talk, last = "", found[-1]
        last.text += text
        if style == "bold green":
            last.bold = f"{last.bold} {text}" if last.bold else text
    return found[-_MOST_STRETCHES:]


def runs(spans: tuple[Span, ...]) -> list[tuple[str, Style]]:
    """Split the author's own text by style. A quote or a struck word is replaced by a line break."""
    found: list[tuple[str, Style]] = []
    style: Style = "talk"
    run = ""
    for span in spans:
        is_own = not (span.within or span.struck)
        text = as_seen(span.text) if is_own else "\n"
        own_style: Style = "talk"
        if is_own and span.colour and is_green(span.colour):
            own_style = "bold green" if span.bold else "green"
        if own_style == style:
            run += text
            continue
        for piece in _LINE_OR_BREAK.findall(text):
            if (next_style := _style_from(piece, own_style, style)) != style:
                found.append((run, style))
                run, style = "", next_style
            run += piece
    found.append((run, style))
    return found


def as_seen(text: str) -> str:
    """Drop invisible characters, and words that are struck through with combining strokes, as phones do it (V1)."""
    if not _UNSEEN.search(text):
        return text
    return re.sub(r"\S+", lambda word: word[0] if set(word[0]).isdisjoint(_STROKES) else "", INVISIBLE.sub("", text))


def bold_green(spans: tuple[Span, ...]) -> list[str]:
    return [" ".join(text.split()) for text, style in runs(spans) if style == "bold green"]


def _style_from(piece: str, own_style: Style, before: Style) -> Style:
    if piece == "\n":  # it separates two runs, unless it lies inside one
        return before if own_style == before else "talk"
    return before if piece.isspace() else own_style  # a space never ends a run
