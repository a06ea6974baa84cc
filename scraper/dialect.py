"""Our BBCode for a board that has no spoiler and counts sizes in its own way."""

import re
from collections.abc import Callable

# A code block comes first, so that the tags inside it stay as they are.
TAG = re.compile(
    r"\[code\].*?(?:\[/code\]|\Z)|(?P<spoiler>\[/?spoiler(?:=[^\]\n]*)?\])|\[size=(?P<percent>[0-9]{2,3})\]",
    re.IGNORECASE | re.DOTALL,
)


def translate(text: str, size: Callable[[float], str]) -> str:
    """`size` names a multiple of the usual size. A spoiler's text stands on lines of its own, without its caption."""

    def replacement(tag: re.Match[str]) -> str:
        if tag["percent"]:
            return f"[size={size(int(tag['percent']) / 100)}]"
        if tag["spoiler"]:
            neighbours = text[max(tag.start() - 1, 0) : tag.start()], text[tag.end() : tag.end() + 1]
            return "" if {"", "\n"} & set(neighbours) else "\n"
        return tag[0]

    return TAG.sub(replacement, text)
