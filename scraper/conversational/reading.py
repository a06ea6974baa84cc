"""What the readers of these engines' pages share."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from scraper.document import Document, Element, folder, words
from scraper.errors import Unreadable
from scraper.limits import Oversized
from scraper.markup import Rules, read_spans
from scraper.model import Envelope, Member, Message, Page, Span

# What add-ons put between merged posts: the phrase, and then nothing but a time.
MERGE_PHRASE = re.compile(r"добавлено|сообщение автоматически объединено|post automatically merged", re.IGNORECASE)
MERGE_CAPTION = re.compile(
    rf"\W*(?:{MERGE_PHRASE.pattern})(?=.*\d)(?:[\W\d]|через|спустя|в\b|at\b|[ap]m\b|(?:мин|сек|час)\w*"
    r"|сегодня|вчера|today|yesterday|\w+(?=(?: \d+,)? \d{4}))++",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Folder:
    """One page of the list of conversations."""

    envelopes: tuple[Envelope, ...]  # their people are all whom the row shows, the viewer too
    next_page: str | None
    fullness: float | None = None


class Texts:
    """Reads the texts of one page, and notes those that are past a limit."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.oversized: tuple[str, ...] = ()

    def read(self, post_id: str, content: Element) -> tuple[Span, ...]:
        try:
            spans = read_spans(content, self.rules)
        except Oversized:
            self.oversized += (post_id,)
            return ()
        if any(MERGE_PHRASE.search(span.text) for span in spans):
            _blank_merge_captions(content)
            return read_spans(content, self.rules)
        return spans


def _blank_merge_captions(content: Element) -> None:
    for element in list(content.iterdescendants()):
        if len(caption := words(element)) < 80 and MERGE_CAPTION.fullmatch(caption):
            element.clear(keep_tail=True)
            element.tag = "div"  # the next part still starts a line


def as_conversation(page: Page, exchange: str, people: Iterable[Member]) -> Page:
    recipients = distinct(people)
    messages = (
        Message(**vars(post), subject=page.title, recipients=recipients, exchange=exchange) for post in page.posts
    )
    return replace(page, posts=tuple(messages))


def distinct(people: Iterable[Member]) -> tuple[Member, ...]:
    return tuple({person.id or person.name: person for person in people}.values())


def no_posts(complaints: list[str], *, login_form: bool) -> Unreadable:
    if complaints:
        return Unreadable("forum.board_says", text=" ".join(complaints))
    return Unreadable("forum.login_form" if login_form else "forum.no_posts")


def setting(document: Document, pattern: re.Pattern[str]) -> str | None:
    """A value from the board's own scripts. Those that hold JSON repeat what players wrote."""
    scripts = (script for script in document.root.iter("script") if "json" not in script.get("type", ""))
    return first_match(pattern, (script.text for script in scripts))


def first_match(pattern: re.Pattern[str], texts: Iterable[str | None]) -> str | None:
    """The group that matched in the first text that has a match."""
    return next((found[found.lastindex or 0] for text in texts if (found := pattern.search(text or ""))), None)


def numbers_in(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]{1,9}", re.sub(r"(?<=\d)[,\s](?=\d{3}\b)", "", text))]


def root_at(document: Document, base: str | None, route: re.Pattern[str]) -> str:
    """The folder that the board's script names or, failing that, the one above the page's route. On its own origin."""
    if base is None:
        return folder(route.split(document.address)[0])
    return document.absolute(urlsplit(document.absolute(base.replace("\\/", "/"))).path.rstrip("/") + "/")
