"""Reads what a private message asks of the host (N3, N4, N9, N11, N14, X2), allowed or not."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from adjudicator import roles
from adjudicator.reading.letters import order_words as table
from adjudicator.reading.letters import role_words
from adjudicator.reading.letters.certainty import is_left_open
from adjudicator.reading.letters.clauses import Clause, clauses_of, is_past
from adjudicator.reading.letters.extensions import read_extension
from adjudicator.reading.letters.final_statement import addresses_an_ally, final_statement
from adjudicator.reading.letters.keywords import keywords_of
from adjudicator.reading.letters.order_words import Topic
from adjudicator.reading.letters.sender import Sender
from adjudicator.reading.letters.sides import read_side
from adjudicator.reading.letters.statements import Statement, is_like_a_name, statements_of
from adjudicator.reading.names.mentions import players_of
from adjudicator.reading.names.players import Names
from adjudicator.reading.names.word_match import Quality
from adjudicator.reading.text.common_words import HOST, JOINING
from adjudicator.reading.text.words import Phrases, Word, Words, own_text, respelt, split, without
from scraper.model import Span

Matter = Literal["order", "side", "extension"]

_MOST_WORDS = 600  # a longer message is left to the host
_QUOTED_LINE = re.compile(r"^[ \t]*>.*$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Request:
    kind: roles.Act  # or "unclear", or "talk"
    target: str | None = None
    topic: Topic | None = None
    courtesy: bool = False  # the talk is only «ок» or «спасибо», and needs no answer
    candidates: tuple[str, ...] = ()  # whom an unclear request or mere talk names
    act: roles.Act | None = None  # the act that is probably meant, that talk has a word for, or that a pass gives up
    in_earnest: bool = False  # it is plainly an order, and only the name is in doubt
    others: tuple["Request", ...] = ()  # what the same message asks for the sender's other slots


def read_message(spans: tuple[Span, ...], names: Names, sender: Sender, timely: Matter) -> Request:
    """If the message speaks of several matters, the one that is `timely` in this phase is taken."""
    words = respelt(split(_QUOTED_LINE.sub("", own_text(spans)))[: _MOST_WORDS + 1], role_words.OFTEN_MISSPELT)
    topic = next((topic for topic, phrases in table.TOPICS.items() if phrases.occur_in(words)), None)
    if topic == "last_words":  # whatever they say, they order nothing
        words = words[: table.TOPICS[topic].places(words)[0].start]
    if len(words) > _MOST_WORDS:
        return Request("unclear", topic=topic)
    if _is_courtesy(words, spans, names):
        return Request("talk", courtesy=True)
    words = _parted(sender.marked(words), sender)
    clauses = _without_signature(clauses_of(_without_quoted_acts(words), names), sender)
    request = _request(clauses, names, sender, timely)
    if request.kind == "unclear" and topic and not role_words.ANY_ACT.occur_in(words):
        return Request("talk", topic=topic)
    return replace(request, topic=topic)


def _is_courtesy(words: Words, spans: tuple[Span, ...], names: Names) -> bool:
    """After a quote, «ок» may agree to an order that the quote holds."""
    if not words or "?" in words[-1].after or any(span.within for span in spans):
        return False
    is_polite = table.ACKNOWLEDGING.occur_in(words) and not without(words, table.ACKNOWLEDGING, table.BESIDE_A_COURTESY)
    return is_polite and all(mention.doubtful for mention in names.mentions(words))


def _without_quoted_acts(words: Words) -> Words:
    """Drop each passage in quotation marks that holds an act, since it repeats someone's words."""
    kept: list[Word] = []
    quoted: list[Word] = []
    for word in words:
        (quoted if quoted or word.before.endswith(("«", '"', "“", "„")) else kept).append(word)
        if quoted and any(mark in word.after for mark in '»"”“'):
            is_own = bool(kept) and ":" in kept[-1].after and table.THE_ANSWER.occur_in(kept[-2:])  # «Мой ход: «…»»
            is_retold = len(quoted) < len(words) and role_words.ANY_ACT.occur_in(quoted) and not is_own
            kept += [] if is_retold else quoted
            quoted = []
    return kept + quoted


def _without_signature(clauses: list[Clause], sender: Sender) -> list[Clause]:
    """Drop the sender's own name from the end of a message that says something else."""
    if len(clauses) < 2 or players_of(clauses[-1].mentions) != (sender.id,) or not clauses[-1].is_nominative:
        return clauses
    is_set_apart = "\n" in clauses[-1].words[0].before or any(table.SIGNING.open(one.words) for one in clauses[-2:])
    follows_a_colon = ":" in clauses[-1].words[0].before
    is_signature = is_set_apart and not follows_a_colon and not without(clauses[-1].unnamed, table.SIGNING)
    return clauses[:-1] if is_signature else clauses


def _request(clauses: list[Clause], names: Names, sender: Sender, timely: Matter) -> Request:
    found: dict[Matter, Request] = {}
    if orders := _orders(clauses, names, sender):
        found["order"] = replace(orders[0], others=tuple(orders[1:]))
    if side := read_side(clauses, sender.vocabulary):
        found["side"] = Request(side)
    if extension := read_extension(clauses):
        found["extension"] = Request(extension, act="extension" if extension == "unclear" else None)
    if not found and timely == "extension" and _may_ask_for_time(clauses, sender):
        return Request("unclear")
    if not found:
        return _without_keywords(clauses, names, sender)
    # The timely matter wins, and otherwise a clear request wins over an unclear one.
    return found[min(found, key=lambda matter: (matter != timely, found[matter].kind == "unclear"))]


def _parted(words: Words, sender: Sender) -> Words:
    """Start a clause at «и» before an act, since «убиваю Васю и проверяю Петю» may give two orders."""
    if not sender.has_several_slots:
        return words
    acts = [at for at, word in enumerate(words) if role_words.ACT_MARK in word.lemmas]
    joints = {at for at, word in enumerate(words) if word in JOINING and acts and acts[0] < at < acts[-1]}
    return [replace(word, opens_clause=True) if at in joints else word for at, word in enumerate(words)]


def _orders(clauses: list[Clause], names: Names, sender: Sender) -> list[Request]:
    """Read the statements about each of the sender's slots apart from those about the others."""
    statements = list(statements_of(clauses, sender))
    slots = [sender.vocabulary.slots.get(statement.act or "") for statement in statements]
    by_slot: dict[str | None, list[Statement]] = {}
    slot = next(filter(None, slots), None)
    for statement, own in zip(statements, slots, strict=True):
        slot = own or slot  # A statement that names no act of his continues the one before it.
        by_slot.setdefault(slot, []).append(statement)
    finals = (final_statement(said, clauses, sender) for said in by_slot.values())
    return [_order(final, clauses, names, sender) for final in finals if final]


def _order(standing: Statement, clauses: list[Clause], names: Names, sender: Sender) -> Request:
    """Take the statement if it is firm and names one player, and otherwise ask.

    It is not firm if its clause is a question or a condition (`clauses`), if it has unknown words (`certainty`), if
    another statement contradicts it (`final_statement`), or if the rest of the message leaves it open.
    """
    firm = standing.firm and standing.kind != "spare" and not is_left_open(clauses, standing.at)
    if firm and standing.kind == "pass" and not _may_prefer_another_act(clauses[standing.at :], sender):
        return Request("pass", act=standing.act if sender.has_several_slots else None)
    if firm and standing.act and len(standing.players) == 1:
        return Request(standing.act, standing.players[0])
    named = standing.players or players_of(mention for clause in clauses for mention in clause.mentions)
    like_names = [word for clause in clauses for word in clause.words if is_like_a_name(word)]
    return Request(
        "unclear",
        candidates=named or names.near(like_names),
        act=standing.act or sender.usual,
        in_earnest=firm and bool(standing.players or like_names),
    )


def _may_prefer_another_act(clauses: list[Clause], sender: Sender) -> bool:
    """Whether he gives up one of two acts that share a slot, and goes on to a player: «Без стрельбы, кто там Вася?»"""
    has_a_choice = len(sender.vocabulary.slots) > 1 and not sender.has_several_slots
    return has_a_choice and role_words.ANY_ACT.occur_in(clauses[0].words) and any(later.named for later in clauses[1:])


def _without_keywords(clauses: list[Clause], names: Names, sender: Sender) -> Request:
    """Decide whether a message with no known order words may still be an order."""
    for clause in clauses:
        acts = [] if clause.hearsay else [keyword.act for keyword in keywords_of(clause, sender) if not keyword.weak]
        if clause.named and (acts or _may_order(clause)) and not addresses_an_ally(clause, sender):
            return Request("unclear", candidates=players_of(clause.named), act=next(iter(acts), sender.usual))
    if any(not clause.hearsay and _may_stand_down(clause, sender) for clause in clauses):
        return Request("unclear", act=sender.usual)
    said = [word for clause in clauses for word in without(clause.words, table.FILLERS)]
    if len(said) == 1 and is_like_a_name(said[0]) and (said[0].can_be("Name") or names.near(said)):
        return Request("unclear", candidates=names.near(said), act=sender.usual)
    named = players_of(mention for clause in clauses for mention in clause.mentions)
    has_act_word = any(phrases.occur_in(clause.words) for clause in clauses for phrases in _act_words(sender))
    is_a_noun = len(said) == 1 and not said[0].is_likely("VERB", "ADVB", "PRCL", "INTJ", "PRED")  # perhaps a nickname
    return Request("talk", candidates=named, act=sender.usual if has_act_word or is_a_noun else None)


def _act_words(sender: Sender) -> tuple[Phrases, ...]:
    own = [
        phrases for act, hints in sender.vocabulary.hints.items() for phrases in (sender.vocabulary.acts[act], hints)
    ]
    return *own, table.CHOOSING, table.PASSING, table.ORDERLIKE, table.NOBODY, HOST


def _may_ask_for_time(clauses: list[Clause], sender: Sender) -> bool:
    return sender.vocabulary.may_extend and any(table.OF_TIME.occur_in(clause.words) for clause in clauses)


def _may_stand_down(clause: Clause, sender: Sender) -> bool:
    """Whether it may cancel an order or pass: with no name, the sender says what he does tonight."""
    words = clause.words
    if table.CANCELLING.occur_in(words):
        return True
    if clause.named or clause.asked or is_past(words) or table.PRESENCE.occur_in(words):
        return False
    of_oneself = sender.is_named_in(words) or any(word.is_likely("1per") and word.is_likely("VERB") for word in words)
    idles = any(words[place.start].can_be("1per") for place in table.PASSING.places(words))
    return idles or (of_oneself and table.OF_THE_NIGHT.occur_in(words))


def _may_order(clause: Clause) -> bool:
    """Whether something may be about to be done to the player whom the clause names."""
    words = clause.unnamed
    if table.ORDERLIKE.occur_in(words):
        return True
    if clause.hearsay or is_past(words):
        return False
    verbs = [word for word in words if word.is_likely("VERB")]
    announced = any(":" in clause.words[mention.start].before for mention in clause.named)
    if announced or any(verb.is_likely("1per", "futr") for verb in verbs):
        return True
    is_object = any(mention.fit is not Quality.WRITTEN for mention in clause.named) or not words
    return (is_object or clause.asked) and not any(verb.is_likely("3per") for verb in verbs)
