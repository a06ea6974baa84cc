"""Maintains our block in the thread's first post, and leaves the host's text around it unchanged."""

import re
from collections.abc import Callable

from config.grammar import LANGUAGES, Language
from config.phrases import Translator
from scraper.errors import Refused


def marked(block: str, language: Language) -> str:
    say = Translator(language)
    return f"{say('game.header_opens')}\n{block}\n{say('game.header_closes')}"


def with_block(source: str, block: str, to_source: Callable[[str], str], language: Language) -> str:
    """Puts the block between the two marks, wherever the host has moved them, or at the end if there are none."""
    opens, closes = _find(source, "game.header_opens"), _find(source, "game.header_closes")
    # If a mark is repeated, the text between two marks may be the host's own.
    if len(opens) == len(closes) == 1 and opens[0].end() <= closes[0].start():
        return source[: opens[0].end()] + to_source(f"\n{block}\n") + source[closes[0].start() :]
    if opens or closes:
        raise Refused("watch.header_marks")
    return source + to_source(f"\n\n{marked(block, language)}")


def has_marks(text: str) -> bool:
    return bool(_find(text, "game.header_opens"))


def is_only_block(text: str) -> bool:
    """Tells whether the text is our block, with nothing of the host's before or after it."""
    opens, closes = _find(text, "game.header_opens"), _find(text, "game.header_closes")
    return bool(opens) and not (text[: opens[0].start()] + (text[closes[-1].end() :] if closes else "")).strip()


def _find(source: str, mark: str) -> list[re.Match[str]]:
    return list(re.finditer("|".join(re.escape(Translator(language)(mark)) for language in LANGUAGES), source))
