"""Finds a vote, an abstention or a withdrawal that is written without green (V3, V6, V9)."""

import re
from itertools import pairwise

from adjudicator.reading.names.mentions import players_of
from adjudicator.reading.names.players import Names
from adjudicator.reading.names.word_match import Quality
from adjudicator.reading.text.colours import is_nearly_green
from adjudicator.reading.text.common_words import NEGATIONS
from adjudicator.reading.text.words import Phrases, Words, clauses, is_question, own_text, sentences, split, without
from adjudicator.reading.votes import vote_words as table
from adjudicator.reading.votes.marks import Mark, as_typed, excerpt
from adjudicator.reading.votes.vote_context import is_understood
from scraper.model import Span

_MOST_WORDS = 100  # of a sentence or a post that is searched for names
_LONGEST_LAST_SENTENCE = 80  # letters
_ACTS = Phrases.joined(table.VOTING, table.WITHDRAWING, table.ABSTAINING, table.ALMOST_ABSTAINING)
_BROKEN_COLOUR = re.compile(r"(?:green|color=[#\w]+)\]([^\[\n]{1,80})")


def read_near(spans: tuple[Span, ...], names: Names) -> tuple[Mark, ...]:
    text = own_text(spans)
    words = split(text) if table.SPEAKS_OF_VOTING.search(text.casefold()) else ()
    if _ACTS.occur_in(words):
        pairs = pairwise([*sentences(words), ()])
        said = (_read_sentence(one, following, names) for one, following in pairs if not is_question(one))
        if marks := tuple(filter(None, said)):
            return marks
    styled = [span.text for span in spans if span.bold and is_nearly_green(span.colour) and span.text in text]
    styled += _BROKEN_COLOUR.findall(text) if "]" in text else []
    styled += _bold_last_sentence(spans, text, names)
    return tuple(filter(None, (_naming(split(piece), names, "not_green") for piece in styled[-1:])))


def read_argument(spans: tuple[Span, ...], names: Names) -> Mark | None:
    """Return a near vote for whoever is named in a post that should have held a name alone (V9, O2)."""
    return _naming(split(own_text(spans)), names, "not_alone")


def affirms(phrases: Phrases, clause: Words) -> bool:
    return any(not NEGATIONS.occur_in(clause[max(0, at.start - 1) : at.stop]) for at in phrases.places(clause))


def _naming(words: Words, names: Names, why: str) -> Mark | None:
    candidates = _named(words, names)
    return Mark("near", excerpt(as_typed(words)), candidates=candidates, why=why) if candidates else None


def _named(words: Words, names: Names) -> tuple[str, ...]:
    mentions = names.mentions(words[:_MOST_WORDS])
    return players_of(mention for mention in mentions if not mention.doubtful or mention.fit <= Quality.SHORTENED)


def _bold_last_sentence(spans: tuple[Span, ...], text: str, names: Names) -> list[str]:
    """Return the post's last sentence if it would be a vote, were its bold text green."""
    bold = next(
        (span.text.strip() for span in reversed(spans) if span.bold and not span.within and span.text.strip()), ""
    )
    if not bold or bold not in text[-_LONGEST_LAST_SENTENCE:]:
        return []
    before, _, after = text[-2 * _LONGEST_LAST_SENTENCE :].rpartition(bold)
    if split(after) or "?" in bold + after:
        return []
    words = split(before + bold)
    start = len(words) - len(split(bold))
    sentence = words[max((at for at, word in enumerate(words[: start + 1]) if word.first), default=0) :]
    mentions = names.mentions(sentence)
    return [as_typed(sentence)] if mentions and is_understood(sentence, mentions, names) else []


def _read_sentence(sentence: Words, following: Words, names: Names) -> Mark | None:
    said = [clause for clause in clauses(sentence) if not table.UNREAL.occur_in(clause)]
    if any(affirms(table.VOTING, clause) and not table.WITHDRAWING.occur_in(clause) for clause in said):
        name_below = len(following) <= 3 and "\n" in sentence[-1].after
        candidates = _named([*sentence, *(following if name_below else ())], names)
        if candidates or table.VOTING_OUTRIGHT.occur_in(sentence):
            return Mark("near", excerpt(as_typed(sentence)), candidates=candidates, why="not_green")
    if any(affirms(table.WITHDRAWING, clause) or _abstains(clause) for clause in said):
        return Mark("near", excerpt(as_typed(sentence)), why="withdrawal")
    return None


def _abstains(clause: Words) -> bool:
    """Whether the clause is «не голосую» or the like and nothing else. With «пока» it only puts the vote off."""
    rest = without(clause, table.ABSTAINING, table.ALMOST_ABSTAINING)
    return len(rest) < len(clause) and not without(rest, table.FILLERS) and all(word.plain != "пока" for word in rest)
