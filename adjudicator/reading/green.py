"""The runs of green in a post (V1). It loads no dictionary, so `read` starts fast."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from adjudicator.reading.colours import is_green
from scraper.model import Span

INVISIBLE = re.compile("[\u00ad\u200b\u200c\u200e\u200f\u2060\ufeff]")


@dataclass(frozen=True, slots=True)
class Run:
    """Adjoining text that the rules see as one style."""

    text: str
    green: bool
    bold: bool  # of green text only: bold in any other colour is ordinary talk

    @property
    def shown(self) -> str:
        return " ".join(self.text.split())


def runs(spans: tuple[Span, ...]) -> Iterator[Run]:
    """The author's own unstruck text. A quote or a struck word leaves a line break behind."""
    for (green, bold), pieces in groupby(_pieces(spans), key=itemgetter(1, 2)):
        yield Run("".join(text for text, _, _ in pieces), green, bold)


def bold_green(spans: tuple[Span, ...]) -> list[str]:
    return [run.shown for run in runs(spans) if run.bold]


def _pieces(spans: tuple[Span, ...]) -> Iterator[tuple[str, bool, bool]]:
    green = bold = False
    for span in spans:
        text = "\n" if span.within or span.struck else INVISIBLE.sub("", span.text)
        for piece in re.split("(\n)", text):
            if piece == "\n":  # it parts two runs, unless it lies inside one
                inside = not (span.within or span.struck) and is_green(span.colour) and span.bold == bold
                green, bold = green and inside, bold and inside
            elif piece.strip():  # spaces take the style before them, and so join what they part
                green = is_green(span.colour)
                bold = green and span.bold
            yield piece, green, bold
