"""Reads a post that holds a name and nothing else, as a blitz asks for (V9, O2)."""

from adjudicator.reading.names.mentions import unnamed
from adjudicator.reading.names.players import Names
from adjudicator.reading.text.words import own_text, split, without
from adjudicator.reading.votes import vote_words as table
from adjudicator.reading.votes.marks import Mark, excerpt, mark_of
from scraper.model import Span

_LONGEST_BARE = 12  # words


def read_name_alone(spans: tuple[Span, ...], names: Names) -> Mark | None:
    """Return the vote in a post that holds a name alone (V9, O2), or None for any other post."""
    text = own_text(spans)
    words = split(text)
    if len(words) > _LONGEST_BARE:
        return None
    rest = without(words, table.ABSTAINING)
    if len(rest) < len(words) and all(word.plain in ("я", "i", "i'm") for word in rest):
        return Mark("abstention", excerpt(text))
    match = names.find(text)
    if match.named:
        rest = without(unnamed(words, names.mentions(words)), table.BESIDE_A_BARE_NAME)
        return None if rest else mark_of(text, match)
    rest = [word for word in without(words, table.BESIDE_A_BARE_NAME) if word.plain != "я"]
    return mark_of(text, match) if len(rest) == 1 else None
