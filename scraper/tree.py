"""Parses HTML into a tree, as a browser would, and cuts out what is too large or too deep to be worth reading."""

import re
from bisect import bisect_right
from itertools import islice
from typing import Any, cast

from lxml import etree

from scraper import limits

Element = etree._Element

CUT_OUT = "oversized-part"  # the tag that takes the place of what was cut out
DEEPEST = 2 * limits.NESTING  # deep enough that a pruned post still exceeds its limit; libxml2 stops at 256
HEAD_TAGS = ("title", "base", "link", "meta")
# Scripts and comments are matched only to be passed over, since they may hold text that looks like a tag.
OUTER_TAG = re.compile(
    rb"<(?:script\b.*?(?:</script|\Z)|!--.*?(?:-->|\Z)|(?P<name>html|body)(?P<rest>(?:\s[^<>]*)?>))",
    re.DOTALL | re.IGNORECASE,
)
# libxml2 stops walking the tree at a position that is written as a number.
IS_TOO_LARGE = etree.XPath(f"boolean(descendant::*[{limits.POST_ELEMENTS + 1}])")
IDS = etree.XPath("descendant::*/@id")


def parse_page(source: bytes) -> Element:
    """Parses UTF-8. Raises `limits.Oversized` for a page that is both too deep and too large to be pruned quickly."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, collect_ids=False)
    root: Element | None = etree.fromstring(source, parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        if source.count(b"<") > 4 * limits.POST_ELEMENTS:
            raise limits.Oversized
        root = etree.fromstring(source, etree.HTMLParser(encoding="utf-8", target=cast("Any", _Pruner())))
    if root is None:
        return etree.Element("html")
    if len(source) > len("<p>") * limits.POST_ELEMENTS:
        _cut_out_large_parts(root)
    _restore_outer_tags(root, source)
    return root


def _cut_out_large_parts(root: Element) -> None:
    """Removes each run of siblings that has more tags than a post may, so that no selector has to search through it.

    Every engine gives its posts ids, so a run with no id in it lies within one post, and removing it loses no other.
    """
    position = limits.POST_ELEMENTS
    while found := cast("list[Element]", root.xpath(f"descendant::*[{position}]")):
        large = next(filter(IS_TOO_LARGE, found[0].iterancestors()), root)
        start, end = _run_without_ids(large, found[0])
        inside = (element for child in islice(large, start, end) for element in child.iter())
        if next(islice(inside, limits.POST_ELEMENTS, None), None) is None:
            position += limits.POST_ELEMENTS
        else:
            del large[start:end]
            large.insert(start, etree.Element(CUT_OUT))


def _run_without_ids(parent: Element, near: Element) -> tuple[int, int | None]:
    """Returns the range of the parent's children that lies between the ids on either side of a descendant."""

    def place(inner: Element) -> int:
        return parent.index(next(each for each in (inner, *inner.iterancestors()) if each.getparent() is parent))

    with_ids = [found.getparent() for found in cast("list[Any]", IDS(parent))]
    at = bisect_right(with_ids, place(near), key=place)
    return place(with_ids[at - 1]) + 1 if at else 0, place(with_ids[at]) if at < len(with_ids) else None


def _restore_outer_tags(root: Element, source: bytes) -> None:
    """Undoes the harm of an element that a browser's add-on or a counter has put before `<body>` or `<html>`.

    libxml2 opens the body at that element. It then drops the attributes of the real tags, by which we recognise the
    engine, and puts the rest of the head into the body.
    """
    body = next(root.iterchildren("body"), None)
    if body is None or body.attrib:
        return
    for tag in OUTER_TAG.finditer(source):
        name = (tag["name"] or b"").lower().decode()
        # The older libxml2 that lxml has on Windows would make an attribute of a quote that is never closed.
        if name and b"=" in tag[0] and tag[0].count(b'"') % 2 == 0:
            # The `<p>` gives the parser a tree to return, even if the tag is broken.
            for written in etree.fromstring(b"<p><br" + tag["rest"], etree.HTMLParser(encoding="utf-8")).iter("br"):
                (body if name == "body" else root).attrib.update(_plain_attributes(dict(written.items())))
        if name == "body":
            break
    if root.find("head/title") is None and body.find("title") is not None:
        if (head := root.find("head")) is None:
            head = etree.SubElement(root, "head")
        head.extend(list(body.iterchildren(*HEAD_TAGS)))


class _Pruner:
    """Builds the tree without its deepest elements. Otherwise libxml2 would drop the rest of a too deep page."""

    def __init__(self) -> None:
        self.builder = etree.TreeBuilder(parser=etree.HTMLParser())
        self.kept: list[bool] = []
        self.depth = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.kept.append(self.depth < DEEPEST and tag.isalnum())
        if self.kept[-1]:
            self.depth += 1
            self.builder.start(tag, cast("Any", _plain_attributes(attributes)))

    def end(self, tag: str) -> None:
        if self.kept.pop():
            self.depth -= 1
            self.builder.end(tag)

    def data(self, text: str) -> None:
        self.builder.data(_printable(text))

    def close(self) -> Element:
        return self.builder.close()


def _plain_attributes(attributes: dict[str, str]) -> dict[str, str]:
    """Leaves out the names and characters that lxml parses but refuses to set."""
    return {name: _printable(value) for name, value in attributes.items() if re.fullmatch(r"[\w-]+", name)}


def _printable(text: str) -> str:
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "", text)
