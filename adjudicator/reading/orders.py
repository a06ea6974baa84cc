"""What a private message asks of the host (N3, N4, N9, N11, N14, X2). Whether it may is for the rules to say."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from adjudicator.reading import order_words as table
from adjudicator.reading.clauses import Clause, clauses_of
from adjudicator.reading.common_words import NEGATIONS
from adjudicator.reading.cues import Sender, cues_of
from adjudicator.reading.fits import Fit
from adjudicator.reading.names import Names, players_of
from adjudicator.reading.order_words import Act, Side, Topic
from adjudicator.reading.sayings import Saying, is_like_a_name, sayings_of
from adjudicator.reading.words import Words, own_text, split, without
from scraper.model import Span

__all__ = ["Act", "Request", "read_message"]

_MOST_WORDS = 600  # a longer message is left to the host
_QUOTED_LINE = re.compile(r"^[ \t]*>.*$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Request:
    kind: Literal["shoot", "check", "visit", "heal", "pass", "side", "extension", "unclear", "talk"]
    target: str | None = None
    side: Side | None = None
    candidates: tuple[str, ...] = ()  # of an unclear one
    act: Act | None = None  # of an unclear one, the probable
    topic: Topic | None = None


def read_message(spans: tuple[Span, ...], names: Names, *, sender: str, usual: Act | None, bare_name: bool) -> Request:
    """`usual` is what the sender's role means by «выбираю Васю», and `bare_name` whether a name alone orders it."""
    words = split(_QUOTED_LINE.sub("", own_text(spans)))[: _MOST_WORDS + 1]
    topic = next((topic for topic, phrases in table.TOPICS.items() if phrases.occur_in(words)), None)
    if topic == "last_words":  # whatever they say, they order nothing
        words = words[: next(table.TOPICS[topic].places(words)).start]
    if len(words) > _MOST_WORDS:
        return Request("unclear", topic=topic)
    request = _request(clauses_of(words, names), names, Sender(sender, usual, bare_name))
    if request.kind == "unclear" and topic and not any(acts.occur_in(words) for acts in table.ACTS.values()):
        return Request("talk", topic=topic)
    return replace(request, topic=topic)


def _request(clauses: list[Clause], names: Names, sender: Sender) -> Request:
    found = [request for request in (_order(clauses, names, sender), _side(clauses), _extension(clauses)) if request]
    # «Никого не убиваю, продли день»: the clear before the unclear, and a pass is the least of them.
    found.sort(key=lambda request: (request.kind == "unclear", request.kind == "pass"))
    return found[0] if found else _leftover(clauses, names, sender)


def _order(clauses: list[Clause], names: Names, sender: Sender) -> Request | None:
    standing: Saying | None = None
    for saying in sayings_of(clauses, sender):
        since = clauses[standing.at + 1 : saying.at + 1] if standing else []
        if saying.kind == "name":
            standing = _after_a_name(standing, saying, since, sender)
        else:
            standing = _after(standing, saying, since) if standing else saying
    if standing is None:
        return None
    firm = standing.firm and not any(clause.retracts for clause in clauses[standing.at + 1 :])
    firm = firm and not any(table.PROVISIONAL.occur_in(clause.words) for clause in clauses[standing.at :])
    if firm and standing.kind == "pass":
        return Request("pass")
    if firm and standing.kind != "spare" and standing.act and len(standing.players) == 1:
        return Request(standing.act, standing.players[0])
    named = standing.players or players_of(mention for clause in clauses for mention in clause.mentions)
    near = named or names.near([word for clause in clauses for word in clause.words if is_like_a_name(word)])
    return Request("unclear", candidates=near, act=standing.act or sender.usual)


def _after(standing: Saying, new: Saying, since: list[Clause]) -> Saying:
    """What stands once a further clause speaks of an act."""
    changed = any(clause.changes_mind for clause in since)
    if new.kind == "spare":
        undone = standing.act == new.act and not set(new.players).isdisjoint(standing.players)
        return replace(standing, firm=False) if undone and standing.kind != "spare" else standing
    if standing.kind == "spare" or (changed and new.firm):
        return new
    if new.kind == "pass":
        if standing.kind == "pass" or not (standing.firm and standing.players):
            return new if new.firm or not standing.firm else standing
        # «Проверяю Настю, стрелять не буду» and «Убиваю Васю, больше никого» are orders still.
        return standing if new.act != standing.act or not new.firm else replace(standing, firm=False)
    if not new.players:
        is_bare = standing.kind == "name" or not (standing.firm and (standing.players or standing.kind == "pass"))
        return (
            replace(new, firm=new.firm and not changed) if changed or (is_bare and not standing.players) else standing
        )
    if new.firm and (standing.kind != "order" or not standing.firm or not standing.players):
        return new
    if new.players == standing.players and not changed and (new.act == standing.act or not new.firm):
        return standing  # «Проверяю Васю. Если он мафия, убью его»
    return _in_doubt(standing, new)


def _after_a_name(standing: Saying | None, name: Saying, since: list[Clause], sender: Sender) -> Saying:
    """What stands once a further clause holds a name alone."""
    if standing is None:
        return replace(name, act=sender.usual, firm=name.firm and sender.bare_name)
    changed = any(clause.changes_mind for clause in since)
    adjoins = all(clause.is_empty for clause in since[:-1])
    act = standing.act or sender.usual
    if standing.kind == "order" and not standing.players and adjoins:  # «Проверяю, пожалуй, Петю»
        return Saying(name.at, "order", act, name.players, name.firm and standing.firm)
    if standing.kind == "spare" or changed:  # «Не в Лену, а в Васю», «Лену… нет, Васю»
        continues = standing.kind == "order" or (standing.kind == "spare" and adjoins and not since[-1].words[0].first)
        return Saying(name.at, "order", act, name.players, name.firm and (continues or sender.bare_name))
    signed = name.players == (sender.id,) and "\n" in since[-1].words[0].before
    if name.players == standing.players or signed or (since[-1].address and standing.firm):
        return standing
    if not standing.firm and not adjoins:  # «Не знаю, кого убить. Ладно, была не была. Васю»
        return replace(name, act=act, firm=name.firm and sender.bare_name and act == sender.usual)
    return _in_doubt(standing, name)


def _in_doubt(one: Saying, other: Saying) -> Saying:
    return Saying(other.at, "order", other.act or one.act, tuple(dict.fromkeys(one.players + other.players)), False)


def _side(clauses: list[Clause]) -> Request | None:
    chosen: list[tuple[Side, bool]] = []
    for clause in clauses:
        sides = [side for side, phrases in table.SIDES.items() if phrases.occur_in(clause.unnamed)]
        if clause.changes_mind:
            chosen = [] if sides else [(side, firm and not clause.retracts) for side, firm in chosen]
        if sides and _declares_a_side(clause, alone=all(other.is_empty for other in clauses if other is not clause)):
            chosen += [(side, clause.firm) for side in sides]
    if not chosen:
        return None
    firm = {side for side, firm in chosen if firm}
    return Request("side", side=chosen[-1][0]) if len(firm) == 1 and chosen[-1][1] else Request("unclear")


def _declares_a_side(clause: Clause, *, alone: bool) -> bool:
    """Not «уезжаю за город», nor «Город, спи спокойно»."""
    rest = without(clause.words, *table.SIDES.values(), table.FILLERS, table.PLAYING, table.CORRECTING)
    rest = without(rest, table.RETRACTING, table.NO_HEDGES, table.HEDGES, table.RESOLVING, table.CONTRASTS)
    rest = without(rest, table.SUBORDINATING)
    if clause.named or clause.hearsay or NEGATIONS.occur_in(rest):
        return False
    if table.DECLARING.occur_in(clause.words):
        return True
    return not rest and (alone or len(clause.words) > 1)


def _extension(clauses: list[Clause]) -> Request | None:
    asked: bool | None = None
    for clause in clauses:
        place = next(table.EXTENDING.places(clause.words), None)
        if asked and clause.retracts:
            asked = False
        if place is None:
            continue
        sentence = [word for other in clauses if other.sentence == clause.sentence for word in other.words]
        lead, words = clause.words[: place.start], clause.words
        pleads = clause.asked and table.PLEASE.occur_in(sentence) and not table.ENQUIRING.occur_in(sentence)
        retold = clause.hearsay and not any(role.open(words) for role in table.ROLES.values())
        if pleads or table.POLITE_QUESTIONS.occur_in(lead):
            asked = True
        elif NEGATIONS.occur_in(lead[-3:]) or table.DECLINING.occur_in(words[place.stop : place.stop + 4]):
            asked = None if asked is None else False
        elif not (retold or table.THANKS.occur_in(lead) or _is_past(words[: place.stop])):
            rest = without(words, table.EXTENDING, table.BESIDE_AN_EXTENSION, table.FILLERS, table.BRIDGES)
            plain = table.ASKING.occur_in(words) or not without(rest, *table.ROLES.values(), table.RESOLVING)
            vague = table.MORE_TIME.open(words[place.start :]) and not table.BESIDE_AN_EXTENSION.occur_in(sentence)
            asked = asked or (clause.firm and plain and not vague and not table.OTHER_NIGHTS.occur_in(lead))
    return None if asked is None else Request("extension" if asked else "unclear")


def _leftover(clauses: list[Clause], names: Names, sender: Sender) -> Request:
    """With no order in words that we know, a message may still be one, unless it is plainly talk."""
    for clause in clauses:
        acts = [] if clause.hearsay else [cue.act for cue in cues_of(clause, sender) if not cue.weak]
        if clause.named and (acts or _may_order(clause)):
            return Request("unclear", candidates=players_of(clause.named), act=next(iter(acts), sender.usual))
    if any(not clause.hearsay and _may_stand_down(clause, sender) for clause in clauses):
        return Request("unclear", act=sender.usual)
    said = [word for clause in clauses for word in without(clause.words, table.FILLERS)]
    if len(said) == 1 and is_like_a_name(said[0]) and (said[0].can_be("Name") or names.near(said)):
        return Request("unclear", candidates=names.near(said), act=sender.usual)
    return Request("talk")


def _may_stand_down(clause: Clause, sender: Sender) -> bool:
    """Whether it may cancel an order or pass: with no name, the sender says what he does tonight."""
    words = clause.words
    if table.CANCELLING.occur_in(words):
        return True
    if clause.named or clause.asked or _is_past(words) or table.PRESENCE.occur_in(words):
        return False
    role = table.ROLES.get((sender.usual, sender.bare_name))
    of_oneself = any(word.is_likely("1per") and word.is_likely("VERB") for word in words) or (
        role is not None and role.occur_in(words)
    )
    idles = any(words[place.start].can_be("1per") for place in table.PASSING.places(words))
    return idles or (of_oneself and table.OF_THE_NIGHT.occur_in(words))


def _may_order(clause: Clause) -> bool:
    """Whether something may be about to be done to the player whom the clause names."""
    words = clause.unnamed
    if table.ORDERLIKE.occur_in(words):
        return True
    if clause.hearsay or _is_past(words):
        return False
    verbs = [word for word in words if word.is_likely("VERB")]
    announced = any(":" in clause.words[mention.start].before for mention in clause.named)
    if announced or any(verb.is_likely("1per", "futr") for verb in verbs):
        return True
    is_object = any(mention.fit is not Fit.WRITTEN for mention in clause.named) or not words
    return (is_object or clause.asked) and not any(verb.is_likely("3per") for verb in verbs)


def _is_past(words: Words) -> bool:
    return any(word.is_likely("past") and word not in table.RESOLVING for word in words)
