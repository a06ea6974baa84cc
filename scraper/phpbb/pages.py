"""phpBB's pages: a thread, a private message, and what the board says in place of them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from functools import cached_property
from itertools import pairwise
from urllib.parse import urljoin

from lxml import etree

from scraper.dates import CLOCK_SLACK, YEAR_LAST, Viewer, read_date, read_iso
from scraper.document import Element, Selector, classes, folder, words
from scraper.errors import Unreadable
from scraper.lookups import first_match
from scraper.markup import Rules
from scraper.model import EditLine, Joint, Member, Page, Post, Stamp
from scraper.page_clock import learn_order, learn_order_from_times
from scraper.pager import NUMBER, Pager
from scraper.phpbb.zone import viewer_of
from scraper.reader import Blocks, PageReader

WITH_POST_ID = etree.XPath("descendant::div/@id[starts-with(., 'p')]/..")  # a third of the cost of `div[id^=p]`
CHOSEN = etree.XPath("option[@selected]/@value", regexp=False, smart_strings=False)
NOT_THREADS = {"section-posting", "section-search", "section-ucp", "section-mcp"}  # they show posts too
USUAL_DISPLAY = {"st": "0", "sk": "t", "sd": "a"}  # all the posts, by time, ascending
# Add-ons for friendly addresses write `topic7-20.html`, `title-t7-20.html`, `title-t7-s20.html` or `…-t7/page20.html`.
TOPIC = re.compile(r"[?&]t=([0-9]+)|(?:\btopic|-t)([0-9]+)(?:(?:-s?|s|/page)[0-9]+)?(?:\.html|/)?(?=$|[?#])")
OFFSET = re.compile(r"(?:[?&]start=|(?:\btopic|-t)[0-9]+(?:-s?|s|/page))([0-9]{1,9})(?=(?:\.html|/)?(?:$|[?&#]))")
EDITED = re.compile(r"edited|редактирова", re.IGNORECASE)
TIMES_EDITED = re.compile(r"\s([0-9]{1,9})\s[^\d:]*$")


class Reader(PageReader):
    ENGINE = "phpbb"
    RULES = Rules(
        code="div.codebox, dl.codebox",
        smiley="img.smilies, img[src*='/smilies/']",
        skip="cite, div.codebox > p, dl.codebox > dt, div.inline-attachment dd, .spoiler-header, .spoiltitle",
    )
    MARK = Selector("link[href*='styles/'][href*='/theme/']")
    HOME = Selector("a[data-navbar-reference=index]", otherwise="li.icon-home > a")
    TITLE = Selector("h2.topic-title", otherwise="#page-body > h2:has(> a)")
    PAGER = Selector("div.pagination", otherwise="li.pagination")
    THIS_PAGE = Selector("li.active", otherwise="li > span, span > strong")
    ERROR = Selector("div#message p")
    LOGIN_FORM = Selector("form#login")
    # A link that a player typed has the class `postlink`.
    LOGOUT = Selector("a[href*='mode=logout']:not([class^=postlink])")
    REPLY_LINK = Selector("a[href*='mode=reply']:not([class^=postlink])")
    CONTENT = Selector("div.content")
    # The date's line usually names the author too.
    DATE = Selector("p.author", otherwise=".author, .post-author, .postauthor, .post-date, .postdate")
    PLAIN_NAME = Selector("strong > a:not([href*='#']), a[href*='mode=viewprofile'], a[href*='/member']")
    GUEST_NAME = Selector("strong")
    PROFILE = Selector(".postprofile")  # the column beside a post
    PROFILE_NAME = Selector("a[class*=username], span[class*=username], dt a[href], dt strong")
    LINK_TO_POST = Selector("a[href*='#p']")
    QUEUED = Selector("p.post-notice.unapproved")
    POST_ID = re.compile(r"^(?:p|post_?|post_content|profile)([0-9]+)$")
    MEMBER_ID = re.compile(r"(?:[?&]u=|/member|-u)([0-9]+)(?=$|[&#?/]|\.html)")
    LETTER = Selector("div.post[id^=post-]")
    SUBJECT = Selector("h3")
    PERSON = Selector("a[class*=username], span[class*=username], a[href*='mode=viewprofile'], a[href*='mode=group']")
    HISTORY = Selector("#topicreview div.postbody[id^=pr]")

    def recognises(self) -> bool:
        body = next(self.root.iterchildren("body"), None)
        if body is None:
            return False
        return body.get("id") == "phpbb" or ("section-" in body.get("class", "") and self.has(self.MARK))

    def base(self) -> str:
        return folder(self._index())

    def notice(self) -> str:
        """Returns the text of a page that holds only a notice, without the links that follow it."""
        message = self.ERROR.first(self.root)
        return "" if message is None else " ".join((message.text or "").split()) or words(message)

    def read(self) -> Page:
        if not self.blocks and self.has(self.LETTER):
            return self._read_letter(self.LETTER.one(self.root))
        page = super().read()
        self._check_order(page.posts)
        return page

    @cached_property
    def viewer(self) -> Viewer:
        viewer, lines = viewer_of(self.document, self.given), list(self._lines.values())
        if lines and next(lines[-1].iter("time"), None) is None:  # before 3.3 a date is only text
            return learn_order(viewer, (), list(map(_shown_date, lines)))
        return viewer

    @cached_property
    def blocks(self) -> Blocks:
        """Other elements also have ids that start with `p`, so the class is checked."""
        blocks = {block.get("id", "")[1:]: block for block in WITH_POST_ID(self.root)}
        blocks = {key: block for key, block in blocks.items() if key.isdecimal() and "post" in classes(block)}
        if blocks and len(blocks) >= self.document.text.count('class="content"'):
            return blocks
        if any(NOT_THREADS.intersection(classes(body)) for body in self.root.iterchildren("body")):
            return blocks
        # Some text is in none of those blocks. It may be a poll or an advertisement, or a post in a changed theme.
        found = {block: post_id for post_id, block in blocks.items()}
        for content in self.CONTENT.all(self.root):
            around = list(content.iterancestors())
            block = next((outer for outer in around if "post" in classes(outer)), None)
            if block is not None and found.keys().isdisjoint(around) and (post_id := self._moved_id(block, content)):
                found[block] = post_id
        if len(found) == len(blocks):
            return blocks
        return {found[block]: block for block in self.root.iter() if block in found}

    @cached_property
    def pager(self) -> Pager:
        return Pager.read(self._bar, self.THIS_PAGE)

    def page_size(self) -> int | None:
        return self.pager.page_size(OFFSET)

    def own_blocks(self, number: int) -> tuple[int, Blocks]:
        shown, bar = len(self.blocks), self._bar
        total = 0 if bar is None else int(first_match(NUMBER, map(str, bar.itertext())) or 0)  # the bar's first number
        if offset := first_match(OFFSET, [self._heading[1]]):
            room = min(total - int(offset), self.page_size() or total)
            return int(offset), dict(list(self.blocks.items())[1:]) if 0 < room == shown - 1 else self.blocks
        if total and 1 < number == self.pager.last:  # the last page may be short
            return max(total - shown, 0), self.blocks
        return (number - 1) * shown, self.blocks

    def topic(self) -> str | None:
        """With friendly addresses the id may appear only in forms and reply links."""
        fields = (f"?t={field.get('value')}" for field in self.root.iterfind(".//input[@name='t']"))
        return first_match(TOPIC, [*fields, *self.links(self.REPLY_LINK), self._heading[1]])

    def title(self) -> str:
        return self._heading[0]

    def is_locked(self) -> bool:
        """The reply button has a lock icon. Before 3.2 the lock is a class of the button or its parent."""
        button = None if self._bar is None else self.REPLY_LINK.first(next(self._bar.iterancestors()))
        if button is None:  # it usually stands beside the pager
            button = self.REPLY_LINK.first(self.root)
        parts = () if button is None else (button, *button, next(button.iterancestors()))
        return any(kind in ("fa-lock", "locked-icon") for part in parts for kind in classes(part))

    def content(self, block: Element) -> Element:
        """In the standard style the text follows the author's line, which saves a slow search."""
        after = self._lines[block].getnext()
        return after if after is not None and after.get("class") == "content" else self.CONTENT.one(block)

    def author(self, block: Element) -> Member:
        return self.named_in(self._lines[block], block)

    def named_in(self, line: Element, block: Element | None = None) -> Member:
        """A theme may show the name, or link it, only in the `block`'s profile column."""
        name = self._name_in(line)
        author = None if name is None else self.member(name)
        if author and author.id:
            return author
        column = None if block is None else self.PROFILE.first(block)
        beside = [] if column is None else [self.member(each) for each in self.PROFILE_NAME.all(column) if words(each)]
        author = author or next(iter(beside), None) or self.member(self.GUEST_NAME.one(line))
        if not author.name:
            raise self.PROFILE_NAME.missing()
        return next((each for each in beside if each.id and each.name == author.name), author)

    def stamp(self, post_id: str, block: Element) -> Stamp:
        line = self._lines[block]
        time = next(line.iter("time"), None)
        stamp = read_date(_shown_date(line), self.viewer) if time is None else read_iso(time.get("datetime", ""))
        joints = self.texts.joints.get(post_id)
        return _before_merging(stamp, joints, _shown_date(line), self.viewer) if joints else stamp

    def edit(self, block: Element) -> EditLine | None:
        # Other notices look alike: a bumped topic's has a plain name, and a "thanks" add-on's has a list of names.
        for notice in self.content(block).itersiblings("div"):
            kinds = classes(notice)
            if "notice" not in kinds or "post_deleted_msg" in kinds or next(notice.iter("dl"), None) is not None:
                continue
            editor = self._name_in(notice)
            line = (notice.text if editor is None else editor.tail) or ""
            if editor is not None or EDITED.search(line):  # 3.0 shows guests the editor's name as plain text too
                posted = [(_shown_date(self._lines[block]), self.stamps[block])] if YEAR_LAST.search(line) else []
                viewer = learn_order_from_times(self.viewer, posted)
                count = TIMES_EDITED.search(line)
                name = None if editor is None else words(editor)
                return EditLine(self.edit_time(line, block, viewer), name, int(count[1]) if count else None)
        return None

    def is_hidden(self, block: Element) -> bool:
        return "deleted" in classes(block) or (self._any_queued and self.QUEUED.first(block) is not None)

    def post_address(self, post_id: str) -> str:
        return f"{self.home}?p={post_id}#p{post_id}"

    @cached_property
    def home(self) -> str:
        """The address of `viewtopic.php`. A friendly one may lie in a folder that does not exist."""
        own = self.document.address.partition("?")[0]
        return own if own.endswith("/viewtopic.php") else urljoin(self._index(), "viewtopic.php")

    @cached_property
    def _lines(self) -> dict[Element, Element]:
        return {block: self.DATE.one(block) for block in self.blocks.values()}

    @cached_property
    def _bar(self) -> Element | None:
        return self.PAGER.first(self.root)

    @cached_property
    def _any_queued(self) -> bool:
        return "unapproved" in self.document.text

    @cached_property
    def _heading(self) -> tuple[str, str]:
        """The topic's name, and the address of this very page."""
        heading = self.TITLE.first(self.root)
        link = None if heading is None else next(heading.iterchildren("a"), None)
        return ("", "") if link is None else (words(link), link.get("href", ""))

    def _index(self) -> str:
        link = self.HOME.first(self.root)
        return self.document.absolute("" if link is None else link.get("href", ""))

    def _name_in(self, line: Element) -> Element | None:
        for element in line.iter("a", "span"):
            if "username" in element.get("class", ""):
                return element
        return self.PLAIN_NAME.first(line)  # in 3.0 only a coloured name has a class

    def _moved_id(self, block: Element, content: Element) -> str | None:
        """A theme may move a post's id to another element that is named after the post, or to the link to it."""
        typed, before = set(content.iter()), block.getprevious()
        anchor = [] if before is None or len(before) else [before]
        names = (each.get("id") or each.get("name") for each in (*block.iter(), *anchor) if each not in typed)
        links = (link for link in self.LINK_TO_POST.all(block) if link not in typed and "postlink" not in classes(link))
        return first_match(self.POST_ID, [*names, *(link.get("href", "").partition("#")[2] for link in links)])

    def _check_order(self, posts: tuple[Post, ...]) -> None:
        """Refuses a page that the display options have sorted or shortened. Not every theme shows the options."""
        below = next(reversed(self.blocks.values())).itersiblings()  # where the options usually stand
        menus = _display_menus(below) or _display_menus([self.root])
        chosen = {(menu.get("name"), value) for menu in menus for value in CHOSEN(menu)}
        backwards = any(later.stamp.latest < earlier.stamp.earliest for earlier, later in pairwise(posts))
        if backwards or not chosen <= USUAL_DISPLAY.items():
            raise Unreadable("forum.not_in_order")

    def _read_letter(self, block: Element) -> Page:
        letter_id, header = block.get("id", "").removeprefix("post-"), self.DATE.one(block)
        date = next((caption.tail or "" for caption in header.iterchildren("strong")), "")
        self.viewer, self._lines[block] = learn_order(self.viewer, (), [date]), header
        self.stamps[block] = read_date(date, self.viewer)
        post = Post(
            id=letter_id,
            author=self.named_in(header),
            stamp=self.stamps[block],
            spans=self.texts.read(letter_id, self.content(block)),
            edit=self.edit(block),
            number=1,
            url=self.document.absolute(f"ucp.php?i=pm&mode=view&p={letter_id}"),
        )
        history = [letter_id, *(entry.get("id", "").removeprefix("pr") for entry in self.HISTORY.all(self.root))]
        first = min(history, key=lambda number: (len(number), number))
        return self.page_of_letters([(post, self.SUBJECT.text(block), self.people_in(header)[1:])], first)

    def people_in(self, parent: Element) -> tuple[Member, ...]:
        """A group counts as one member with no id."""
        return tuple(map(self.member, self.PERSON.all(parent)))


def _display_menus(parents: Iterable[Element]) -> list[Element]:
    return [menu for parent in parents for menu in parent.iter("select") if menu.get("name") in USUAL_DISPLAY]


def _before_merging(stamp: Stamp, joints: tuple[Joint, ...], shown: str, viewer: Viewer) -> Stamp:
    """Returns the time of a merged post's first part.

    The merging extension prints that time, but leaves the last part's in `<time datetime>`. The captions give the
    difference to the second. They are believed only if the printed time agrees, since a player can type one.
    """
    if stamp.earliest == stamp.latest:
        first = Stamp.exact(stamp.at - sum((joint.interval or timedelta() for joint in joints), timedelta()))
        with suppress(Unreadable):
            printed = read_date(shown, learn_order_from_times(viewer, [(shown, first)]))
            if printed.earliest <= first.at <= printed.latest + CLOCK_SLACK:
                return first
            if printed.latest + CLOCK_SLACK < stamp.at:  # the author has deleted a caption
                return printed
    return stamp


def _shown_date(line: Element) -> str:
    return words(line).rpartition("»")[2]
