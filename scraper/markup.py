"""Turns a post's HTML into spans of styled text, leaving out whatever may differ between two reads."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

import tinycss2
from tinycss2.color4 import parse_color

from scraper import limits
from scraper.document import Element, Selector, without_session
from scraper.model import Span
from scraper.tree import CUT_OUT

Role = Literal["quote", "code", "smiley", "skip"]

BOLD = frozenset({"b", "strong", "h1", "h2", "h3", "h4", "h5", "h6"})
STRUCK = frozenset({"s", "strike", "del"})
STYLING = frozenset({"b", "em", "i", "s", "strong", "u"})
UNSEEN = frozenset({"script", "style", "noscript", "template", "button", "select", "textarea", "svg"})
BLOCKS = frozenset(
    {"blockquote", "center", "dd", "details", "div", "dl", "dt", "figure", "hr", "li", "ol", "p", "pre", "section"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "summary", "table", "td", "th", "tr", "ul"}
)
MOST_CLASSES = 8
NO_WIDTH = re.compile("[\u200b\u2060\ufeff]")


class Rules:
    """What an engine's markup means, as CSS selectors.

    `skip` is all that the board adds: captions, dates, counters. `separator` is what it puts between merged posts.
    """

    def __init__(
        self, *, quote: str = "blockquote", code: str = "pre", smiley: str = "", skip: str = "", separator: str = ""
    ) -> None:
        self._separator = Selector(separator) if separator else None
        selectors: dict[Role, str] = {"quote": quote, "code": code, "smiley": smiley, "skip": skip}
        self._selectors = {role: Selector(css) for role, css in selectors.items() if css}

    def widened(self, more: Mapping[str, str]) -> "Rules":
        """Returns these rules with more selectors for some of the roles."""
        css: dict[str, str] = {role: selector.css for role, selector in self._selectors.items()}
        css |= {role: ", ".join(filter(None, [css.get(role), added])) for role, added in more.items()}
        return Rules(**css, separator=self._separator.css if self._separator else "")

    def roles(self, content: Element) -> dict[Element, Role]:
        return {element: role for role, selector in self._selectors.items() for element in selector.all(content)}

    def separators(self, content: Element) -> list[Element]:
        return self._separator.all(content) if self._separator else []


class Style(NamedTuple):
    """The fields of a `Span` after its text."""

    bold: bool = False
    colour: str | None = None
    struck: bool = False
    within: Literal["quote", "code"] | None = None
    link: str | None = None
    classes: tuple[str, ...] = ()


UNSTYLED = Style()


def read_spans(content: Element, rules: Rules) -> tuple[Span, ...]:
    """Reads the spans in `content`. A picture becomes a span with a link and no text. Raises `limits.Oversized`."""
    reader = _Reader(content, rules)
    reader.read_inside(content, UNSTYLED, 0)
    return reader.finish()


@lru_cache(maxsize=512)
def colour_of(css: str) -> str | None:
    """Returns a CSS colour as `#rrggbb`, or None for a value that a browser would ignore."""
    # tinycss2 converts no exotic colour space, and overflows on absurd numbers or brackets.
    with suppress(NotImplementedError, ArithmeticError, ValueError, RecursionError):
        colour = parse_color(css)
        if colour is not None and not isinstance(colour, str):
            channels = colour.to("srgb").coordinates
            return "#" + "".join(f"{round(min(max(channel or 0, 0), 1) * 255):02x}" for channel in channels)
    return None


@lru_cache(maxsize=512)
def _restyled(style: Style, css: str) -> Style:
    for declaration in tinycss2.parse_blocks_contents(css[:2000]):
        if declaration.type != "declaration" or any(token.type.endswith("block") for token in declaration.value):
            continue
        with suppress(RecursionError):
            style = _declared(style, declaration.lower_name, tinycss2.serialize(declaration.value).strip().lower())
    return style


def _declared(style: Style, name: str, value: str) -> Style:
    if name == "color":
        return style._replace(colour=colour_of(value) or style.colour)
    if name == "font-weight" and re.fullmatch(r"bold|bolder|[6-9]\d\d", value):
        return style._replace(bold=True)
    if name == "font-weight" and re.fullmatch(r"normal|lighter|[1-5]\d\d", value):
        return style._replace(bold=False)
    if name in ("text-decoration", "text-decoration-line") and "line-through" in value:
        return style._replace(struck=True)
    return style


def _style_of(element: Element, tag: str, style: Style) -> Style:
    if tag in BOLD:
        style = _restyled(style, "font-weight: bold")
    elif tag in STRUCK:
        style = _restyled(style, "text-decoration: line-through")
    elif tag == "a" and (href := element.get("href")):
        style = style._replace(link=without_session(href))
    elif tag == "font" and (colour := element.get("color")):
        style = style._replace(colour=colour_of(colour) or colour_of(f"#{colour}") or style.colour)
    elif tag == "span" and not style.within and (classes := element.get("class")):
        style = style._replace(classes=(*style.classes, *classes[:200].split())[-MOST_CLASSES:])
    css = element.get("style")
    return _restyled(style, css) if css else style


class _Reader:
    def __init__(self, content: Element, rules: Rules) -> None:
        self.content = content
        self.rules = rules
        self.roles: dict[Element, Role] | None = None  # looked up lazily, since most posts are only styled text
        self.runs: list[tuple[list[str], Style]] = []
        self.gap: list[tuple[str, Style]] = []  # white space that counts only if something follows it
        self.characters = 0
        self.elements = 0

    def read_inside(self, parent: Element, style: Style, depth: int) -> None:
        self.elements += len(parent)
        if depth > limits.NESTING or self.elements > limits.POST_ELEMENTS:
            raise limits.Oversized
        if text := parent.text:
            self.add_text(text, style)
        for child in parent:
            tag = child.tag
            if tag == "br":
                self.break_line(style)
            elif self.roles is None and (tag in STYLING or (tag == "span" and child.keys() == ["style"])):
                self.read_inside(child, _style_of(child, tag, style), depth + 1)
            elif isinstance(tag, str) and tag not in UNSEEN:
                self.read_element(child, tag, style, depth + 1)
            if text := child.tail:
                self.add_text(text, style)

    def read_element(self, element: Element, tag: str, outer: Style, depth: int) -> None:
        if tag == CUT_OUT:
            raise limits.Oversized
        if self.roles is None:
            self.roles = self.rules.roles(self.content)
        role = self.roles.get(element)
        if role == "skip":
            return
        if tag == "img" and role == "smiley":
            self.add_text(element.get("alt", ""), outer)
        elif tag == "img":
            # `alt` is left out because it is in the viewer's language. A lazy loader puts the address in `data-src`.
            self.add("", outer._replace(link=without_session(element.get("data-src") or element.get("src", ""))))
        else:
            style = _style_of(element, tag, outer)
            if (role == "quote" or role == "code") and not style.within:
                style = style._replace(within=role)
            if tag in BLOCKS:
                self.start_line(outer)
            self.read_inside(element, style, depth)
            if tag in BLOCKS:
                self.start_line(outer)

    def add_text(self, text: str, style: Style) -> None:
        self.characters += len(text)
        if self.characters > limits.POST_CHARACTERS:
            raise limits.Oversized
        if style.within == "code":
            self.add(text, style)
            return
        text = NO_WIDTH.sub("", text)
        if not self.gap and text[:1].isspace():
            self.gap.append((" ", style))
        if folded := " ".join(text.split()):
            self.add(folded, style)
            if text[-1].isspace():
                self.gap.append((" ", style))

    def break_line(self, style: Style) -> None:
        if self.gap and self.gap[-1][0] == " ":
            self.gap.pop()
        self.gap.append(("\n", style))

    def start_line(self, style: Style) -> None:
        if not self.gap or self.gap[-1][0] == " ":
            self.break_line(style)

    def add(self, text: str, style: Style) -> None:
        if self.gap:
            gap, self.gap = self.gap if self.runs else [], []
            for blank, its_style in gap:
                self.add(blank, its_style)
        if self.runs and self.runs[-1][1] == style:
            self.runs[-1][0].append(text)
        else:
            self.runs.append(([text], style))

    def finish(self) -> tuple[Span, ...]:
        return tuple([Span("".join(pieces), *style) for pieces, style in self.runs])
