"""A thread of vBulletin 3, which is made of tables, or of vBulletin 4."""

import re
from dataclasses import replace
from datetime import timedelta, timezone
from functools import cached_property
from itertools import chain, pairwise

from scraper.dates import Viewer, read_date
from scraper.document import Element, Selector, words
from scraper.edit_lines import split_edit_line
from scraper.errors import Unreadable
from scraper.lookups import first_match, numbers_in
from scraper.markup import Rules
from scraper.model import EditLine, Member, Page, Stamp
from scraper.page_clock import learn_order_from_thread
from scraper.reader import Blocks, PageReader, own_text

TOPIC = re.compile(r"^([0-9]+)$|(?:show|print)thread\.php(?:\?(?:[^#]*&)?t=|[?/])([0-9]+)|/threads/([0-9]+)")
OFFSET = re.compile(r"\b(?:GMT|UTC|WEZ)(?: ?([-+]) ?([0-9]{1,2}(?:\.[0-9]{1,2})?)(?::([0-5][0-9]))?|(?=\.))")
PAGE_OF = re.compile(r"(?:Page|Страница|Seite|Strona|Página|Pagina) [0-9]+ \w{1,4} [0-9]+")
IN_POST = re.compile(r"(?:post|edit)_?[0-9]+")


class Reader(PageReader):
    ENGINE = "vbulletin"
    # A `blockquote` is the whole text in version 4, and an indent in both versions.
    RULES = Rules(
        quote=".bbcode_quote, td.alt2, div.alt2, div[class*=quote], td[class*=quote], fieldset, [data-quote]",
        code="pre, code, .bbcode_code",
        smiley="img.inlineimg, img[src*='smilies/']",
        skip=".bbcode_postedby, .bbcode_description, div[style*=margin] > div.smallfont:first-child,"
        " div:has(> strong):has(> a[href*='#post'] > [class*=inlineimg]), ins.adsbygoogle,"
        " div[style*=margin] > div:first-child > label:only-child",
    )
    MARK = Selector(
        "meta[name=generator][content^=vBulletin], script[src*=vbulletin], link[href*=vbulletin_],"
        " style#vbulletin_css, [id^=td_post_] [id^=post_message_], .postcontainer [id^=post_message_]"
    )
    POST = Selector("table[id^=post], li[id^=post_], div[id^=post], div[id^=edit]")
    TITLE = Selector(".threadtitle, td.navbar > strong", otherwise="h1, head > title")
    LOCK = Selector("a[href*=newreply] > img[src*=threadclosed]")
    PAGER = Selector(
        ".pagenav .vbmenu_control, .pagination a.popupctrl, [id^=pagination_] a.popupctrl:not([href*=thread])",
        otherwise=".pagenav, .pagination, [class*=pagenav], [class*=pagination] form",
    )
    NEXT_PAGE = Selector("link[rel=next], a[rel=next]:not(.disabled)")
    TREE = Selector("#posttree")
    TOPIC_FIELD = Selector("input[name=t], input[name=searchthreadid]")
    TOPIC_LINK = Selector("a[href*='printthread.php']")
    CLOCK = Selector("#footer_time, div:has(> span.time), span:has(> span.time), td:has(> span.time)")
    ERROR = Selector(".standard_error .blockrow, td.panelsurround > .panel > div > div[style*=margin]")
    LOGIN_FORM = Selector("td.panelsurround input[name=vb_login_username], .standard_error [name=vb_login_username]")
    LOGOUT = Selector("a[href*='do=logout']")
    OWN_NAME = Selector(".welcomelink a, td.alt2[nowrap] > .smallfont > strong > a")
    CONTENT = Selector("[id^=post_message_]")
    QUOTE_LINK = Selector("a[href*='#post'] > img[src*=viewpost], a[href*='#post'] > [class*=viewpost]")
    AUTHOR = Selector(".bigusername, .username", otherwise="[id^=postmenu_], .username_container")
    PROFILE = Selector("[id^=postmenu_] a[href], .username_container a[href], a.postuseravatar")
    DATE = Selector(".postdate .date, .postdate", otherwise="td:has(> a[name^=post]), div:has(> a[name^=post])")
    EDIT_LINE = Selector(".lastedited, div.smallfont > hr + em, div.smallfont > em:has(> span.time)")
    NUMBER = Selector("a[id^=postcount][name]")
    POST_ID = re.compile(r"^post_message_([0-9]+)$")
    MEMBER_ID = re.compile(
        r"[?&]u(?:serid)?=([0-9]+)|member\.php[?/]([0-9]+)|\bmembers?/([0-9]+)-|-u?([0-9]+)(?:/|\.html)"
        r"|^https?://[^/]+/([0-9]+)-[^/]+\.html"
    )
    ROUTE = re.compile(r"(?:showthread|login|index)\.php|(?<=/)threads/")
    POST_ADDRESS = "showthread.php?p={0}#post{0}"

    def recognises(self) -> bool:
        return self.root.get("id") == "vbulletin_html" or super().recognises()

    def base(self) -> str | None:
        return next((base.get("href") for base in self.root.iter("base")), None)

    def is_typed(self, element: Element) -> bool:
        return any(IN_POST.fullmatch(outer.get("id", "")) for outer in element.iterancestors())

    def read(self) -> Page:
        page = super().read()
        if self.has(self.TREE) or any(later.number < earlier.number for earlier, later in pairwise(page.posts)):
            raise Unreadable("engines.not_linear")
        if page.number == 1 and page.posts[0].number > 1:  # the theme has a pager that we did not find
            raise self.PAGER.missing()
        return page

    @cached_property
    def viewer(self) -> Viewer:
        """The footer names today's offset, which the board applies to dates of any season."""
        clocks = [own_text(line) for line in self.CLOCK.all(self.root) if not self.is_typed(line)]
        viewer, found = self.given, next(filter(None, map(OFFSET.search, reversed(clocks))), None)
        if found and (size := timedelta(hours=float(found[2] or 0), minutes=int(found[3] or 0))).days == 0:
            viewer = replace(viewer, zone=timezone(-size if found[1] == "-" else size))
        edits = [words(line) for block in self.blocks.values() for line in self._edit_lines(block)]
        others = [*clocks, *(split_edit_line(line, "")[1] for line in edits)]
        return learn_order_from_thread(viewer, list(self._dates.values()), others)

    @cached_property
    def blocks(self) -> Blocks:
        """Finds each post from its text outwards, since advertisements are dressed as posts."""
        wrappers, blocks = set(self.POST.all(self.root)), Blocks()
        for content in self.CONTENT.all(self.root):
            if post_id := self.post_id(content):
                around = [outer for outer in content.iterancestors() if outer in wrappers]
                own = [outer for outer in around if outer.get("id", "").endswith(post_id)]
                block = own[-1] if own else next(iter(around), None)
                if post_id in blocks and not _has_words(content):  # an advertisement that borrows the id of a post
                    continue
                if block is None or block in blocks.values():
                    raise self.POST.missing()
                blocks[post_id] = block
        return blocks

    def paging(self) -> tuple[int, int]:
        """The bar begins with «Страница 1 из 2»."""
        bars = (bar for bar in self.PAGER.all(self.root) if numbers_in(words(bar)))
        bare_words = (it for it in self.root.iter() if PAGE_OF.fullmatch(own_text(it)))  # all that some themes keep
        bar = next((bar for bar in chain(bars, bare_words) if not self.is_typed(bar)), None)
        if bar is None and not self.has(self.NEXT_PAGE):
            return 1, 1
        label = None if bar is None else re.match(r"\D+\d[\d,. ]*[^\d\s]{1,5} \d[\d,.]*", " ".join(_pieces(bar)))
        numbers = numbers_in(label[0].replace(".", "")) if label else []
        if len(numbers) != 2 or not 0 < numbers[0] <= numbers[1]:
            raise self.PAGER.missing()
        return numbers[0], numbers[1]

    def topic(self) -> str | None:
        fields = (field.get("value") for field in self.TOPIC_FIELD.all(self.root))
        links = (link.get("href") for link in self.TOPIC_LINK.all(self.root) if not self.is_typed(link))
        return first_match(TOPIC, [*fields, *links, self.document.address])

    def content(self, block: Element) -> Element:
        """A quote of version 3 has no class. In a theme that we do not know, its link to the source gives it away."""
        content = self.CONTENT.one(block)
        for arrow in self.QUOTE_LINK.all(content):
            inside = list(arrow.iterancestors())
            if len(inside := inside[: inside.index(content)]) > 2 and "postcontent" not in inside[2].get("class", ""):
                inside[2].set("data-quote", "")  # around the link and its caption
        return content

    def author(self, block: Element) -> Member:
        name = next(filter(words, self.AUTHOR.all(block)), None)
        if name is None:
            raise self.AUTHOR.missing()
        links = (link.get("href") for link in (name, *self.PROFILE.all(block)[:3]))
        return Member(first_match(self.MEMBER_ID, links), words(name))

    def stamp(self, post_id: str, block: Element) -> Stamp:
        return read_date(self._dates[block], self.viewer)

    def edit(self, block: Element) -> EditLine | None:
        for line in self._edit_lines(block):
            editor, date = split_edit_line(words(line), self.author(block).name)
            return EditLine(self.edit_time(date, block), editor)
        return None

    def number(self, block: Element) -> int | None:
        return next((number for link in self.NUMBER.all(block) for number in numbers_in(link.get("name", ""))), None)

    @cached_property
    def _dates(self) -> dict[Element, str]:
        return {block: self.dated_line(block) for block in self.blocks.values()}

    def _edit_lines(self, block: Element) -> list[Element]:
        content = self.CONTENT.one(block)
        return [line for line in self.EDIT_LINE.all(block) if content not in line.iterancestors()]


def _has_words(element: Element) -> bool:
    return bool(element.xpath(".//text()[normalize-space() and not(parent::script)]"))


def _pieces(element: Element) -> list[str]:
    """Returns the element's words. Those of neighbouring cells are kept apart by a bar."""
    return " | ".join(filter(str.strip, map(str, element.itertext()))).split()
