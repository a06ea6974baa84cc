"""Finds the green text of a post (V1). It loads no dictionary, so that the `read` command starts fast."""

import re
from typing import NamedTuple

from adjudicator.reading.text.colours import is_green
from scraper.model import Span

INVISIBLE_LETTERS = "\u00ad\u200b\u200c\u200e\u200f\u2060\ufeff"
INVISIBLE = re.compile(f"[{INVISIBLE_LETTERS}]")
_STROKES = "\u0335\u0336\u0337\u0338"  # combining characters that strike a letter through
_UNSEEN = re.compile(f"[{_STROKES}{INVISIBLE_LETTERS}]")
_LINE_OR_BREAK = re.compile(".+|\n")
_TALK = (False, False)  # a style: whether it is green, and whether bold
_MOST_STRETCHES = 100  # of a post; the last are read, since the last vote counts
_REACH = 300  # letters on either side of the green that are read with it


class Run(NamedTuple):
    """Adjoining text that the rules see as one style."""

    text: str
    green: bool
    bold: bool  # of green text only: bold in any other colour is ordinary talk

    @property
    def shown(self) -> str:
        return " ".join(self.text.split())


class Stretch(NamedTuple):
    """A stretch of green, parts of which may be bold, with the text between it and its green neighbours."""

    before: str
    text: str
    after: str
    bold: str  # the bold parts of `text`


def stretches(spans: tuple[Span, ...]) -> list[Stretch]:
    if not any(span.colour for span in spans):
        return []
    texts, bold = [""], []  # Talk and green take turns in `texts`, which begins and ends with talk.
    for text, is_green_run, is_bold in runs(spans):
        if is_green_run == len(texts) % 2:
            texts.append("")
            bold += [""] * is_green_run
        texts[-1] += text
        if is_bold:
            bold[-1] = f"{bold[-1]} {text}" if bold[-1] else text
    texts.append("")
    return [
        Stretch(texts[at - 1][-_REACH:], texts[at], texts[at + 1][:_REACH], bold[at // 2])
        for at in range(1, 2 * len(bold), 2)[-_MOST_STRETCHES:]
    ]


def runs(spans: tuple[Span, ...]) -> list[Run]:
    """Split the author's own text by style. A quote or a struck word is replaced by a line break."""
    style = _TALK
    pieces: list[str] = []
    groups = [(pieces, style)]
    for span in spans:
        if span.within or span.struck:
            text, own_style = "\n", _TALK
        else:
            text = as_seen(span.text)
            own_style = (True, span.bold) if span.colour and is_green(span.colour) else _TALK
        if own_style == style:
            pieces.append(text)
            continue
        for piece in _LINE_OR_BREAK.findall(text):
            if (next_style := _style_from(piece, own_style, style)) != style:
                pieces, style = [], next_style
                groups.append((pieces, style))
            pieces.append(piece)
    return [Run("".join(pieces), *style) for pieces, style in groups if pieces]


def as_seen(text: str) -> str:
    """Drop invisible characters, and words that are struck through with combining strokes, as phones do it (V1)."""
    if not _UNSEEN.search(text):
        return text
    return re.sub(r"\S+", lambda word: word[0] if set(word[0]).isdisjoint(_STROKES) else "", INVISIBLE.sub("", text))


def bold_green(spans: tuple[Span, ...]) -> list[str]:
    return [run.shown for run in runs(spans) if run.bold]


def _style_from(piece: str, own_style: tuple[bool, bool], before: tuple[bool, bool]) -> tuple[bool, bool]:
    if piece == "\n":  # it separates two runs, unless it lies inside one
        return before if own_style == before else _TALK
    return before if piece.isspace() else own_style  # a space never ends a run
