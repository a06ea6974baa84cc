"""phpBB's thread pages, and telling what any other of its pages is."""

import re
from urllib.parse import urljoin

from lxml import etree

from scraper.dates import Viewer, read_date, read_iso
from scraper.document import Document, Element, Selector, classes, folder, words
from scraper.errors import Unreadable
from scraper.lookups import first_match, no_posts, root_at
from scraper.model import Page, Post, Stamp
from scraper.page_clock import with_order, with_order_of
from scraper.pager import Pager
from scraper.phpbb import messages
from scraper.phpbb.parts import (
    LOGIN_FORM,
    PAGER,
    RULES,
    THIS_PAGE,
    author_of,
    notice_of,
    read_edit_line,
    read_pager,
    viewer_of,
)
from scraper.texts import Texts

POST = etree.XPath("descendant::div/@id[starts-with(., 'p')]/..")  # a third of the cost of `div[id^=p]`
TITLE = Selector("h2.topic-title > a", otherwise="#page-body > h2 > a")
HOME = Selector("a[data-navbar-reference=index]", otherwise="li.icon-home > a")
REPLY_LINK = Selector("a[href*='mode=reply']:not([class^=postlink])")
LOGOUT = Selector("a[href*='mode=logout']:not([class^=postlink])")  # and not one that a player has typed
AUTHOR_LINE = Selector("p.author")
CONTENT = Selector("div.content")
QUEUED = Selector("p.post-notice.unapproved")
STYLE_MARK = Selector("link[href*='styles/'][href*='/theme/']")

LOCKS = frozenset({"fa-lock", "locked-icon"})
# Add-ons for friendly addresses write `topic7-20.html`, `title-t7-20.html`, `title-t7-s20.html` or `…-t7/page20.html`.
TOPIC = re.compile(r"[?&]t=([0-9]+)|(?:\btopic|-t)([0-9]+)(?:(?:-s?|s|/page)[0-9]+)?(?:\.html|/)?(?=$|[?#])")
OFFSET = re.compile(r"(?:[?&]start=|(?:\btopic|-t)[0-9]+(?:-s?|s|/page))([0-9]{1,9})(?=(?:\.html|/)?(?:$|[?&#]))")


def recognises(document: Document) -> bool:
    body = document.root.find("body")
    if body is None:
        return False
    return body.get("id") == "phpbb" or ("section-" in body.get("class", "") and bool(STYLE_MARK.all(document.root)))


def shown_to_guest(document: Document) -> bool:
    if not recognises(document):
        raise Unreadable("forum.not_the_board", status=document.status)
    return not LOGOUT.all(document.root)


def root_of(document: Document) -> str:
    return root_at(document, folder(_home(document)))


def read(document: Document, viewer: Viewer) -> Page:
    blocks = [
        block for block in POST(document.root) if block.get("id", "")[1:].isdecimal() and "post" in classes(block)
    ]
    if blocks:
        return _read_thread(document, blocks, viewer_of(document, viewer))
    if messages.OPENED.all(document.root):
        return messages.read_message(document, viewer)
    said = notice_of(document)
    raise no_posts([said] if said else [], login_form=bool(LOGIN_FORM.all(document.root)))


def topic_of(document: Document) -> str | None:
    """The id of the topic that a thread page shows. Friendly addresses may leave it only in the forms' own."""
    fields = (f"?t={field.get('value')}" for field in document.root.iterfind(".//input[@name='t']"))
    links = (link.get("href") for link in REPLY_LINK.all(document.root))
    return first_match(TOPIC, [*fields, *links, _title(document)[1]])


def page_size(document: Document) -> int | None:
    return read_pager(document).page_size(OFFSET)


def _home(document: Document) -> str:
    link = HOME.first(document.root)
    return document.absolute("" if link is None else link.get("href", ""))


def _title(document: Document) -> tuple[str, str]:
    """The topic's name, and the address of this very page."""
    link = TITLE.first(document.root)
    return ("", "") if link is None else (words(link), link.get("href", ""))


def _read_thread(document: Document, blocks: list[Element], viewer: Viewer) -> Page:
    bar = PAGER.first(document.root)
    pager = Pager.read(bar, THIS_PAGE)
    title, own_link = _title(document)
    before = int(first_match(OFFSET, [own_link]) or _posts_before(bar, pager, len(blocks)))
    script = document.address.partition("?")[0]
    if not script.endswith("/viewtopic.php"):  # a friendly address, perhaps in a folder that does not exist
        script = urljoin(_home(document), "viewtopic.php")
    lines = [AUTHOR_LINE.one(block) for block in blocks]
    if next(lines[0].iter("time"), None) is None:  # before 3.3 a date is only text
        viewer = with_order(viewer, (), [_shown_date(line) for line in lines])
    any_queued = "unapproved" in document.text
    posts, texts, hidden = [], Texts(RULES), []
    for place, (block, line) in enumerate(zip(blocks, lines, strict=True), before + 1):
        post_id = block.get("id", "")[1:]
        content = _content(block, line)
        if "deleted" in classes(block) or (any_queued and QUEUED.all(block)):
            hidden.append(post_id)
        stamp = _read_stamp(line, viewer)
        notices = [notice for notice in content.itersiblings("div") if _is_edit_notice(notice)]
        edit = read_edit_line(notices, with_order_of(viewer, [(_shown_date(line), stamp)])) if notices else None
        posts.append(
            Post(
                id=post_id,
                author=author_of(line),
                stamp=stamp,
                spans=texts.read(post_id, content),
                edit=edit,
                number=place,
                url=f"{script}?p={post_id}#p{post_id}",
            )
        )
    locked = _is_locked(document)
    return Page("phpbb", pager.number, pager.last, tuple(posts), title, locked, texts.oversized, tuple(hidden))


def _posts_before(bar: Element | None, pager: Pager, shown: int) -> int:
    """The last page may be short, and the bar begins with the number of all the posts."""
    if bar is not None and 1 < pager.number == pager.last and (total := re.search(r"[0-9]{1,9}", words(bar))):
        return max(int(total[0]) - shown, 0)
    return (pager.number - 1) * shown


def _content(block: Element, line: Element) -> Element:
    """It follows the author's line in the standard style, which is much quicker to see than to search for."""
    after = line.getnext()
    return after if after is not None and after.get("class") == "content" else CONTENT.one(block)


def _is_locked(document: Document) -> bool:
    """The reply button then bears a lock: inside it, or before 3.2 as a class of its own or of its box."""
    if not any(lock in document.text for lock in LOCKS):
        return False
    button = REPLY_LINK.first(document.root)
    parts = () if button is None else (button, *button, next(button.iterancestors()))
    return any(LOCKS.intersection(classes(part)) for part in parts)


def _is_edit_notice(element: Element) -> bool:
    return "notice" in classes(element) and "post_deleted_msg" not in classes(element)


def _read_stamp(line: Element, viewer: Viewer) -> Stamp:
    time = next(line.iter("time"), None)
    return read_date(_shown_date(line), viewer) if time is None else read_iso(time.get("datetime", ""))


def _shown_date(line: Element) -> str:
    return words(line).rpartition("»")[2]
