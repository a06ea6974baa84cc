"""Reads the texts of a page's posts, and finds the captions that a board puts between merged posts."""

import re
from copy import deepcopy
from dataclasses import replace
from datetime import timedelta
from secrets import token_hex

from scraper import limits
from scraper.document import Element, words
from scraper.markup import Rules, read_spans
from scraper.model import Joint, Page, Span

# A caption is one of these phrases, followed by nothing but a time.
# These are left out of the post's spans. Adding a phrase here would change the fingerprints of stored posts.
DROPPED_PHRASES = ("добавлено", "сообщение автоматически объединено", "post automatically merged")
# These stay in the post's spans, and are left out only of its parts. New phrases go here.
KEPT_PHRASES = ("добавлено", "отправлено спустя", "відправлено через", "added after", "added in")
UNITS = {
    timedelta(seconds=1): ("сек", "sec"),
    timedelta(minutes=1): ("мин", "хвил", "min"),
    timedelta(hours=1): ("час", "годин", "hour"),
    timedelta(days=1): ("дн", "день", "day"),
}

UNIT_OF = {word: unit for unit, each in UNITS.items() for word in each}
AMOUNT = re.compile(rf"\b([0-9]{{1,4}}) ({'|'.join(UNIT_OF)})\w*", re.IGNORECASE)
DROPPED_CAPTION = re.compile(
    rf"\W*(?:{'|'.join(DROPPED_PHRASES)})(?=.*\d)(?:[\W\d]|через|спустя|в\b|at\b|[ap]m\b|(?:мин|сек|час)\w*"
    r"|сегодня|вчера|today|yesterday|\w+(?=(?: \d+,)? \d{4}))++",
    re.IGNORECASE,
)
KEPT_CAPTION = re.compile(rf"(?:{'|'.join(KEPT_PHRASES)})(?: спустя| через)?(?: {AMOUNT.pattern})* ?:", re.IGNORECASE)
PHRASES = tuple({*DROPPED_PHRASES, *KEPT_PHRASES})
LONGEST_CAPTION = 79


class Texts:
    """Reads the texts of one page. It notes which posts are past a limit or merged, for `annotate` to add."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.oversized: tuple[str, ...] = ()
        self.joints: dict[str, tuple[Joint, ...]] = {}

    def read(self, post_id: str, content: Element) -> tuple[Span, ...]:
        try:
            spans = read_spans(content, self.rules)
            text = "".join([span.text for span in spans]).lower()
            if any(map(text.__contains__, PHRASES)) or self.rules.separators(content):
                return self._read_merged(post_id, deepcopy(content))
        except limits.Oversized:
            self.oversized += (post_id,)
            return ()
        return spans

    def annotate(self, page: Page) -> Page:
        return replace(page, oversized=self.oversized, joints=self.joints) if self.oversized or self.joints else page

    def _read_merged(self, post_id: str, content: Element) -> tuple[Span, ...]:
        captions = _captions(content, self.rules)
        for element, caption in captions.items():
            if DROPPED_CAPTION.fullmatch(caption):
                element.clear(keep_tail=True)
                element.tag = "div"  # the next part still starts a line
        spans = read_spans(content, self.rules)
        if spans and captions and (joints := _joints(content, captions, self.rules)):
            self.joints[post_id] = joints
        return spans


def _captions(content: Element, rules: Rules) -> dict[Element, str]:
    """Returns each element that separates merged posts with its words, in the order of the text."""
    separators, found = set(rules.separators(content)), {}
    for element in content.iterdescendants():
        caption = words(element)
        if len(caption) <= LONGEST_CAPTION and (DROPPED_CAPTION.fullmatch(caption) or KEPT_CAPTION.fullmatch(caption)):
            found[element] = caption
        elif element in separators:
            found[element] = ""
    return {element: caption for element, caption in found.items() if found.keys().isdisjoint(element.iterancestors())}


def _joints(content: Element, captions: dict[Element, str], rules: Rules) -> tuple[Joint, ...]:
    """Finds where the captions stand, by reading the text again with a numbered mark after each of them."""
    mark, listed = f"<{token_hex(6)}>", list(captions.items())
    for index, (element, _) in enumerate(listed):
        element.tail = f"{mark}{index}{mark}{element.tail or ''}"
    spans, joints, offset = read_spans(content, rules), [], 0
    for span in spans:
        pieces = span.text.split(mark)
        for before, number in zip(pieces[::2], pieces[1::2], strict=False):
            offset += _visible(before)
            element, caption = listed[int(number)]
            if not span.within:  # a quoted post may bring its caption with it
                start = offset - (_visible(words(element)) if caption else 0)
                joints.append(Joint(start, offset, _interval(caption)))
        offset += _visible(pieces[-1])
    # A caption with nothing before it or after it joins nothing. A picture has no text, but it is something.
    first, last = (-1 if not spans[0].text else 0), (offset + 1 if not spans[-1].text else offset)
    return tuple(joint for joint in joints if first < joint.start and joint.end < last)[: limits.MERGED_PARTS]


def _visible(text: str) -> int:
    return len("".join(text.split()))


def _interval(caption: str) -> timedelta | None:
    amounts = [int(count) * UNIT_OF[unit] for count, unit in AMOUNT.findall(caption.lower())]
    return sum(amounts, timedelta()) if amounts else None
