"""The one reader of forum pages. An engine fills in its table, and overrides a method only where it really differs."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile
from typing import Self
from urllib.parse import urljoin, urlsplit

from scraper.dates import AGO, CLOCK, JUST_NOW, YEAR_LAST, Viewer, in_known_words, read_date, read_edit_time, read_iso
from scraper.document import Document, Element, Selector, classes, folder, words
from scraper.errors import Unreadable, Unsupported
from scraper.lookups import first_match, numbers_in
from scraper.mailbox import Folder, exchange_of
from scraper.markup import Rules
from scraper.model import EditLine, Envelope, Member, Message, Page, Post, Stamp
from scraper.pager import Pager
from scraper.texts import Texts
from scraper.themes import STANDARD, Theme

Blocks = dict[str, Element]  # the element that holds each post, by the post's id

NOTHING = Selector("")
NEVER = re.compile("(?!)")
UNKNOWN_VIEWER = Viewer()


class PageReader:
    """Reads one page, fetched or saved. It makes no requests, and raises an error where it would have to guess."""

    ENGINE: str
    RULES: Rules  # what the markup in a post's text means
    # Looked for in the whole page.
    MARK = NOTHING  # shows that this engine made the page; nothing that a player can write may match
    POST = NOTHING
    TITLE = NOTHING
    LOCK = NOTHING
    PAGER = NOTHING
    THIS_PAGE = NOTHING  # inside the pager
    ERROR = NOTHING
    LOGIN_FORM = NOTHING
    LOGOUT = NOTHING
    OWN_NAME = NOTHING
    NEXT_PAGE = NOTHING
    # Looked for in each post.
    CONTENT = NOTHING
    AUTHOR = NOTHING
    DATE = NOTHING
    EDIT_LINE = NOTHING
    NUMBER = NOTHING
    RATER = NOTHING
    # A post with one of these classes is seen only by its author and moderators, or is what is left of a deleted one.
    HIDDEN_CLASSES: tuple[str, ...] = ()
    STUB_CLASS = ""
    # The last group of each pattern is the value.
    POST_ID = NEVER  # in a post's `id`
    MEMBER_ID = NEVER  # in a link to a profile
    VIEWER_ID = NEVER  # in the board's scripts
    BASE = NEVER  # the board's root, in its scripts
    ROUTE = NEVER  # what follows the board's root in an address
    POST_ADDRESS = ""  # from the board's root, with `{0}` for the post's id
    THEME = STANDARD

    @classmethod
    def themed(cls, theme: Theme) -> type[Self]:
        """Returns this reader with the host's own selectors put before those of its table."""
        if theme is STANDARD:
            return cls
        table = {part.upper(): getattr(cls, part.upper()).preferring(css) for part, css in theme.selectors.items()}
        return type(cls.__name__, (cls,), {**table, "RULES": cls.RULES.widened(theme.in_text), "THEME": theme})

    def __init__(self, document: Document, viewer: Viewer = UNKNOWN_VIEWER) -> None:
        self.document, self.root, theme = document, document.root, self.THEME
        declared = (self.root.get("lang") or self.root.get("xml:lang") or "").replace("_", "-").partition("-")[0]
        day_first = viewer.day_first if theme.day_first is None else theme.day_first
        self.given = Viewer(viewer.zone, viewer.now, day_first, theme.language or declared.lower())
        self.texts = Texts(self.RULES)
        self.stamps: dict[Element, Stamp] = {}  # of the posts read so far

    def read(self) -> Page:
        """Reads a thread or private messages. For any other page it raises an error that says what the page is."""
        if not self.blocks:
            if said := self.notice():
                raise Unreadable("forum.board_says", text=said)
            if self.asks_for_login():
                raise Unreadable("forum.login_form")
            raise (
                self.POST.missing()
                if self.POST.css and self.has(self.CONTENT) and self.topic()
                else Unreadable("forum.no_posts")
            )
        number, last = self.paging()
        before, blocks = self.own_blocks(number)
        posts = self.read_posts(blocks, before)
        hidden = tuple(post.id for post in posts if self.is_hidden(blocks[post.id]))
        title, locked, stubs = self.title(), self.is_locked(), len(blocks) - len(posts)
        return self.texts.annotate(Page(self.ENGINE, number, last, posts, title, locked, hidden=hidden, stubs=stubs))

    def read_posts(self, blocks: Blocks, before: int) -> tuple[Post, ...]:
        places = {post_id: place for place, post_id in enumerate(blocks, before + 1)}
        if self.STUB_CLASS:
            blocks = {post_id: block for post_id, block in blocks.items() if self.STUB_CLASS not in classes(block)}
        # Reading one field of all posts at a time was measured to be faster than reading post by post.
        authors = list(map(self.author, blocks.values()))
        spans = list(map(self.texts.read, blocks, list(map(self.content, blocks.values()))))
        for post_id, block in blocks.items():
            self.stamps[block] = self.stamp(post_id, block)
        return tuple(
            Post(
                id=post_id,
                author=author,
                stamp=self.stamps[block],
                spans=text,
                edit=self.edit(block),
                raters=self.raters(block),
                number=self.number(block) or places[post_id],
                url=self.post_address(post_id),
            )
            for (post_id, block), author, text in zip(blocks.items(), authors, spans, strict=True)
        )

    def page_of_letters(self, letters: Iterable[tuple[Post, str, Iterable[Member]]], exchange: str = "") -> Page:
        """Makes a page of separate private messages, each given with its subject and its recipients."""
        messages = []
        for post, subject, people in letters:
            to = tuple(people)
            among = exchange or exchange_of(subject, (post.author, *to))
            messages.append(Message(**vars(post), subject=subject, recipients=to, exchange=among))
        return self.texts.annotate(Page(self.ENGINE, 1, 1, tuple(messages), messages[0].subject))

    # What any page of the board tells.

    def recognises(self) -> bool:
        return self.has(self.MARK)

    def board_root(self) -> str:
        """The path that the page gives for the board, on the page's own origin, or else the address up to `ROUTE`."""
        base, address = self.base(), self.document.address
        if base is None:
            return folder(self.ROUTE.split(address)[0])
        path = urlsplit(self.document.absolute(base.replace("\\/", "/"))).path.strip("/")
        return urljoin(address, f"/{path}/" if path else "/")

    def base(self) -> str | None:
        return self.setting(self.BASE)

    def shown_to_guest(self) -> bool:
        return all(map(self.is_typed, self.LOGOUT.all(self.root))) if self.LOGOUT.css else self.viewer_id() is None

    def viewer_id(self) -> str | None:
        """The id of the member who sees the page, or None for a guest."""
        found = self.setting(self.VIEWER_ID) or first_match(self.MEMBER_ID, self.links(self.OWN_NAME))
        return None if found == "0" else found

    def errors(self) -> list[str]:
        """The errors that the board shows, outside players' texts."""
        return [said for box in self.ERROR.all(self.root) if not self.is_typed(box) and (said := words(box))]

    def is_typed(self, element: Element) -> bool:
        """Whether it may be a player's text, or a note for browsers without scripts."""
        return next(element.iterancestors("article", "noscript"), None) is not None

    def notice(self) -> str:
        return " ".join(self.errors())

    def asks_for_login(self) -> bool:
        return self.has(self.LOGIN_FORM)

    def read_folder(self) -> Folder:
        raise Unsupported("forum.form_missing")

    # What a page of a thread tells.

    @cached_property
    def viewer(self) -> Viewer:
        """What we were told of the zone and the date format, with whatever the page adds."""
        return self.given

    @cached_property
    def blocks(self) -> Blocks:
        return {post_id: block for block in self.POST.all(self.root) if (post_id := self.post_id(block))}

    @cached_property
    def pager(self) -> Pager:
        return Pager.read(self.PAGER.first(self.root), self.THIS_PAGE)

    def paging(self) -> tuple[int, int]:
        """The numbers of this page and of the last."""
        return self.pager.number, self.pager.last

    def page_size(self) -> int | None:
        return None

    def own_blocks(self, number: int) -> tuple[int, Blocks]:
        """Returns how many posts precede the page, and its posts without a first post that is pinned above them."""
        return (number - 1) * (self.page_size() or len(self.blocks)), self.blocks

    def topic(self) -> str | None:
        return None

    def title(self) -> str:
        return self.TITLE.text(self.root)

    def is_locked(self) -> bool:
        return self.has(self.LOCK)

    # What each post tells.

    def post_id(self, block: Element) -> str | None:
        return first_match(self.POST_ID, [block.get("id")])

    def content(self, block: Element) -> Element:
        return self.CONTENT.one(block)

    def author(self, block: Element) -> Member:
        return self.member(self.AUTHOR.one(block))

    def stamp(self, post_id: str, block: Element) -> Stamp:
        return self.time(self.DATE.one(block), self.viewer)

    def time(self, element: Element, viewer: Viewer) -> Stamp:
        exact = element.get("datetime")
        return read_date(words(element), viewer) if exact is None else read_iso(exact)

    def edit(self, block: Element) -> EditLine | None:
        line = self.EDIT_LINE.first(block)
        return None if line is None else EditLine(self.edit_time(line, block))

    def edit_time(self, date: Element | str, block: Element, viewer: Viewer | None = None) -> Stamp:
        def read(viewer: Viewer) -> Stamp:
            return read_date(date, viewer) if isinstance(date, str) else self.time(date, viewer)

        return read_edit_time(read, viewer or self.viewer, self.stamps[block])

    def raters(self, block: Element) -> tuple[Member, ...]:
        return tuple(map(self.member, self.RATER.all(block)))

    def number(self, block: Element) -> int | None:
        """The post's place in the thread, if the page prints it."""
        return next(iter(numbers_in(label)), None) if (label := self.NUMBER.text(block)) else None

    def is_hidden(self, block: Element) -> bool:
        return any(kind in self.HIDDEN_CLASSES for kind in classes(block))

    def post_address(self, post_id: str) -> str:
        return self.home + self.POST_ADDRESS.format(post_id)

    @cached_property
    def home(self) -> str:
        """The board's root, or an empty string for a saved page that does not give its address."""
        return self.board_root() if self.document.address else ""

    # Lookups for the methods above.

    def member(self, name: Element) -> Member:
        """Reads a member from a link to his profile, or a guest from the element that holds his name."""
        ids = [name.get("data-user-id") or name.get("hovercard-id"), name.get("href")]
        return Member(first_match(self.MEMBER_ID, ids), words(name))

    def dated_line(self, block: Element) -> str:
        """Returns the words of the post's date. A theme may leave them bare, as the only time before the text."""
        lines = [text for line in self.DATE.all(block)[:1] if self._has_time(text := own_text(line))]
        if not lines:
            content = self.CONTENT.one(block)
            before = takewhile(lambda element: element is not content, block.iter())
            texts = (own_text(it) for it in before if it.tag not in ("script", "style") and "time" not in classes(it))
            lines = list({text for text in texts if self._has_time(text)})
        if not lines and (day := YEAR_LAST.search(self.DATE.text(block))):  # the board prints no time of day
            raise Unreadable("forum.date_unknown", text=day[0])
        if len(lines) != 1:
            raise self.DATE.missing()
        return lines[0]

    def _has_time(self, text: str) -> bool:
        line = in_known_words(text, self.given)
        return any(pattern.search(line) for pattern in (CLOCK, AGO, JUST_NOW))

    def has(self, selector: Selector) -> bool:
        return selector.first(self.root) is not None

    def links(self, selector: Selector) -> list[str]:
        return [link.get("href", "") for link in selector.all(self.root)]

    def setting(self, pattern: re.Pattern[str]) -> str | None:
        """Finds a value in the board's scripts. JSON scripts are skipped, since they repeat what players wrote."""
        scripts = (script for script in self.root.iter("script") if "json" not in script.get("type", ""))
        return first_match(pattern, (script.text for script in scripts))

    def folder_of(self, rows: Iterable[Envelope], fullness: float | None = None) -> Folder:
        return Folder(tuple(rows), next(map(self.document.absolute, self.links(self.NEXT_PAGE)), None), fullness)


def own_text(element: Element) -> str:
    """Returns the element's text without that of its children, except those that hold a part of a date."""
    parts = [element.text or ""]
    for child in element:
        parts += [words(child) if {"date", "time"}.intersection(classes(child)) else "", child.tail or ""]
    return " ".join(" ".join(parts).split())
