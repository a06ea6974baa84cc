"""A page as a tree, and the lookups that every engine makes in it."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, Self, cast
from urllib.parse import parse_qsl, urljoin, urlsplit

from cssselect import HTMLTranslator, parse
from lxml import etree
from w3lib.encoding import html_to_unicode

from scraper import limits
from scraper.errors import Unreadable
from scraper.tree import parse_page

Element = etree._Element

SESSION_ID = re.compile(r"(?<=[?&;])(?:sid|s|PHPSESSID|csrfKey)=[0-9A-Za-z,-]{16,}[&;]?")
SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+) -->")
TAG_AND_CLASS = re.compile(r"(\w+)\.([\w-]+)")
END_OF_PAGE = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)


class Selector:
    """A CSS selector of descendants. It is compiled once, so keep it in a constant. An empty one matches nothing."""

    def __init__(self, css: str, *, otherwise: str = "") -> None:
        """The selector `otherwise` is tried only if `css` matches nothing. It serves other versions of the markup."""
        self.css, self.part = css, ""
        self._otherwise = Selector(otherwise) if otherwise else None
        self._tag_and_class = TAG_AND_CLASS.fullmatch(css)

    def __set_name__(self, owner: type, name: str) -> None:
        """A selector in a reader's table knows its name, so that an error can say which part of a page is missing."""
        self.part = name.lower()

    def preferring(self, css: str) -> "Selector":
        """Returns a selector that tries `css` first. Raises `cssselect.SelectorError` if it is malformed."""
        preferred = Selector(css)
        preferred.part, preferred._otherwise = self.part, self
        preferred.all(etree.Element("html"))
        return preferred

    @cached_property
    def _path(self) -> etree.XPath:
        return self._compile("")

    @cached_property
    def _first_path(self) -> etree.XPath:
        return self._compile("[1]")  # libxml2 then tests no element after a match

    def _compile(self, ending: str) -> etree.XPath:
        paths = (_Translator().selector_to_xpath(part, "descendant::") + ending for part in parse(self.css))
        return etree.XPath(" | ".join(paths), regexp=False)

    def all(self, parent: Element) -> list[Element]:
        found = cast("list[Element]", self._path(parent)) if self.css else []
        return self._otherwise.all(parent) if self._otherwise and not found else found

    def first(self, parent: Element) -> Element | None:
        if self._tag_and_class:  # XPath would first list every element with the tag
            tag, name = self._tag_and_class.groups()
            for element in parent.iterdescendants(tag):
                if name in (kinds := element.get("class", "")) and name in kinds.split():
                    return element
        elif self.css and (found := cast("list[Element]", self._first_path(parent))):
            return found[0]
        return self._otherwise.first(parent) if self._otherwise else None

    def one(self, parent: Element) -> Element:
        """Returns the first match or raises, so that a changed theme gives an error and not an empty thread."""
        if (found := self.first(parent)) is None:
            raise self.missing()
        return found

    def value(self, parent: Element, attribute: str, pattern: re.Pattern[str]) -> str:
        """Returns the pattern's group in an attribute of the first match, or raises."""
        if found := pattern.search(self.one(parent).get(attribute, "")):
            return found[1]
        raise self.missing()

    def missing(self) -> Unreadable:
        return Unreadable("forum.element_missing", selector=self.css, part=self.part)

    def text(self, parent: Element) -> str:
        """Returns the text of the first match, or an empty string."""
        found = self.first(parent)
        return "" if found is None else words(found)


class _Translator(HTMLTranslator):
    def xpath_class(self, class_selector: Any) -> Any:
        # A plain `contains` first spares most elements the exact test, which costs three times as much.
        path = self.xpath(class_selector.selector)
        name = class_selector.class_name
        return path.add_condition(
            f"contains(@class, '{name}') and contains(concat(' ', normalize-space(@class), ' '), ' {name} ')"
        )


OWN_ADDRESS = Selector("link[rel=canonical]")


@dataclass(frozen=True)
class Document:
    """A page that was fetched or saved. It is parsed when its tree is first wanted."""

    text: str = field(repr=False)
    charset: str = "utf-8"
    url: str = field(default="", repr=False)  # where it came from, after redirects; empty for a saved page
    status: int = 200
    served: datetime | None = None  # by the board's clock
    redirect: str | None = field(default=None, repr=False)  # where the response to a form redirects
    utf8: bytes = field(default=b"", repr=False)  # the original bytes if they are UTF-8, to save encoding again

    @classmethod
    def decode(cls, body: bytes, *, content_type: str | None = None) -> Self:
        if len(body) > limits.PAGE_BYTES:
            raise Unreadable("forum.page_oversized", megabytes=limits.PAGE_BYTES // 2**20)
        charset, text = html_to_unicode(content_type, body)
        return cls(text, charset, utf8=body if charset == "utf-8" and "\ufffd" not in text else b"")

    @cached_property
    def root(self) -> Element:
        return parse_page((self.utf8 or self.text.encode()).replace(b"\0", b""))

    @property
    def is_json(self) -> bool:
        return self.text[:100].lstrip().startswith("{")

    @property
    def complete(self) -> bool:
        """Whether the page has its closing tag, and so was not cut off. Counters and adverts may follow the tag."""
        if self.is_json:
            return self.text.rstrip().endswith("}")
        return "</html>" in self.text[-200:] or END_OF_PAGE.search(self.text) is not None

    @cached_property
    def address(self) -> str:
        """The page's address, or an empty string. A saved page may have it in a browser's note or a canonical link."""
        if self.url:
            return without_session(self.url)
        if noted := SAVED_FROM.search(self.text, 0, 2000):
            return without_session(noted[1])
        head = next(self.root.iterchildren("head"), None)
        link = None if head is None else OWN_ADDRESS.first(head)
        return "" if link is None else without_session(link.get("href", ""))

    @cached_property
    def _base(self) -> str:
        """The address that relative links start from. Boards with friendly addresses give it in `<base>`."""
        base = next(self.root.iter("base"), None)
        return self.address if base is None else urljoin(self.address, base.get("href", ""))

    def absolute(self, href: str) -> str:
        try:
            return urljoin(self._base if href else self.address, href)
        except ValueError:
            raise Unreadable("forum.bad_address") from None


def words(element: Element) -> str:
    """Returns all the text inside the element, with each run of white space as one space."""
    text = etree.tostring(element, method="text", encoding=str, with_tail=False) if len(element) else element.text
    return " ".join((text or "").split())


def classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def parameter(url: str, name: str) -> str | None:
    """Returns a query parameter of the address. Parameters may be joined by `&` or by `;`."""
    query = url.partition("#")[0].partition("?")[2]
    return dict(parse_qsl(query.replace(";", "&"))).get(name)


def without_session(url: str) -> str:
    bare, found = SESSION_ID.subn("", url)
    return re.sub(r"[?&;](?=#|$)", "", bare) if found else url


def folder(url: str) -> str:
    """`https://host/forum/` for `https://host/forum/viewtopic.php?t=1`."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}{parts.path.rpartition('/')[0]}/"
