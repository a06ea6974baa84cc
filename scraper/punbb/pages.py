"""A thread of the PunBB family. Each selector names three markups: FluxBB's, that of PunBB 1.4, and mybb.ru's."""

import re
from dataclasses import replace
from functools import cached_property

from scraper.dates import Viewer, read_unix
from scraper.document import Element, Selector, words
from scraper.edit_lines import split_edit_line
from scraper.lookups import first_match
from scraper.markup import Rules
from scraper.model import EditLine, Member, Stamp
from scraper.page_clock import learn_from_times, learn_order_from_thread
from scraper.reader import PageReader, own_text

TOPIC = re.compile(r"^([0-9]+)$|[?&]tid=([0-9]+)|viewtopic\.php\?id=([0-9]+)|/(?:topic|reply)[/-]?([0-9]+)")
GUEST = "1"  # the id that all guests share
SERVED = re.compile(r"\bvar RequestTime = ([0-9]+)")


class Reader(PageReader):
    ENGINE = "punbb"
    EDIT_LINE = Selector(".postedit, .post-edit, .lastedit")
    RULES = Rules(
        quote="blockquote, .hide-box",  # only some members see the text in a `.hide-box`
        code="pre, .codebox, .code-box",
        smiley="img[src*='/smilies/']",
        skip=f"{EDIT_LINE.css}, .postsignature, .sig-content, .post-sig, cite, .incqbox > h4, .code-box > .legend,"
        " .spoiler-box > div:first-child, .quotebox > div[onclick]",
    )
    MARK = Selector("div.pun[id^=pun], #punwrap, #brd-wrap, div.brd-page, #pun > .punbb, #brdmain .blockpost")
    HOSTED = Selector("#pun_wrap, #pun > .punbb")
    POST = Selector("div.blockpost, div.post")
    TITLE = Selector("h1.main-title a, #pun-main > h1, .crumbs li:last-child strong", otherwise="head > title")
    PAGER = Selector(".pagelink, .paging")
    THIS_PAGE = Selector("strong")
    TOPIC_MARK = Selector("[data-topic-id]")
    TOPIC_LINK = Selector(
        "link[rel=alternate][href*='tid='], .postlink a, .posting a, h1 a.permalink, .crumbs strong a"
    )
    ERROR = Selector(".main-message > p, #msg .inbox > p:first-child, .error-list li, #pun-main > .info .container")
    LOGIN_FORM = Selector("#brdmain [name=req_password], #brd-main [name=req_password], #pun-login form")
    LOGOUT = Selector("#navlogout")
    OWN_PROFILE = Selector("#navprofile a")
    OWN_NAME = Selector("#brdwelcome strong, #welcome strong, #pun-status strong")
    CONTENT = Selector(".postmsg, .entry-content, .post-content")
    SPOILER = Selector(".spoiler-box > blockquote")
    STRUCK = Selector("span.bbs")
    LATER_PARAGRAPH = Selector("p + p:not([class])")
    HEAD = Selector(".posthead")
    AUTHOR = Selector(".postleft dt, .post-byline, .pa-author")
    NAME = Selector("a, strong", otherwise="span:not(.acchide)")
    PROFILE = Selector(".post-links a[href*='profile.php']")
    DATE = Selector("h2 a[href*='#p'], .post-link a, h3 a.permalink")
    NUMBER = Selector("h2 .conr, .post-num, h3 > span > strong")
    POST_ID = re.compile(r"^p([0-9]+)$")
    MEMBER_ID = re.compile(r"^([0-9]+)$|profile\.php\?(?:.*&)?id=([0-9]+)|/user[/-]?([0-9]+)")
    BASE = re.compile(r'\bbase_url: "([^"]*)"')
    ROUTE = re.compile(r"(?<=/)(?:topic|post)/")
    POST_ADDRESS = "viewtopic.php?pid={0}#p{0}"

    def viewer_id(self) -> str | None:
        return first_match(self.MEMBER_ID, self.links(self.OWN_PROFILE))

    @cached_property
    def viewer(self) -> Viewer:
        """The page names no zone, but on mybb.ru each post has its exact time too."""
        served = self.setting(SERVED)
        viewer = replace(self.given, now=read_unix(served).at) if served else self.given
        dates = {block: self.DATE.text(block) for block in self.blocks.values()}
        shown = [(date, read_unix(exact)) for block, date in dates.items() if (exact := block.get("data-posted"))]
        return learn_from_times(viewer, shown) if shown else learn_order_from_thread(viewer, list(dates.values()), ())

    def topic(self) -> str | None:
        marks = (mark.get("data-topic-id") for mark in self.TOPIC_MARK.all(self.root))
        return first_match(TOPIC, [*marks, *self.links(self.TOPIC_LINK), self.document.address])

    def post_id(self, block: Element) -> str | None:
        return first_match(self.POST_ID, (part.get("id") for part in (block, *self.HEAD.all(block))))

    def content(self, block: Element) -> Element:
        content = self.CONTENT.one(block)
        for spoiler in self.SPOILER.all(content):
            spoiler.tag = "div"
        for struck in self.STRUCK.all(content):
            struck.tag = "s"
        for paragraph in self.LATER_PARAGRAPH.all(content):  # the board makes a paragraph of each blank line
            paragraph.addprevious(paragraph.makeelement("br"))
        return content

    def author(self, block: Element) -> Member:
        """Words such as «Автор:» may stand before the name, which is not always a link."""
        line = self.AUTHOR.one(block)
        name = next(filter(words, self.NAME.all(line)), None)
        ids = [block.get("data-user-id"), *(link.get("href") for link in (*line.iter("a"), *self.PROFILE.all(block)))]
        found = first_match(self.MEMBER_ID, ids)
        return Member(None if found == GUEST else found, own_text(line) if name is None else words(name))

    def stamp(self, post_id: str, block: Element) -> Stamp:
        exact = block.get("data-posted")
        return read_unix(exact) if exact else super().stamp(post_id, block)

    def edit(self, block: Element) -> EditLine | None:
        lines = [line for line in self.EDIT_LINE.all(block) if next(line.iterancestors("blockquote"), None) is None]
        if not lines:
            return None
        editor, date = split_edit_line(words(lines[-1]), self.author(block).name)
        return EditLine(self.edit_time(date, block), editor)
