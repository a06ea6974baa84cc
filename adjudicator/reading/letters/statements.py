"""Turns each clause of a message into a statement about the night order."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from adjudicator.reading.letters import order_words as table
from adjudicator.reading.letters import role_words
from adjudicator.reading.letters.certainty import is_plain_name, is_plain_order, is_plain_pass
from adjudicator.reading.letters.clauses import Clause, is_past
from adjudicator.reading.letters.keywords import Keyword, bare_names, is_spared, keywords_of, places_of, targets_of
from adjudicator.reading.letters.sender import Sender
from adjudicator.reading.names.mentions import players_of
from adjudicator.reading.text.common_words import NEGATIONS, is_ordinary
from adjudicator.reading.text.words import Word, without
from adjudicator.roles import Act

_REACH = 4  # clauses between an act and a name that stands apart from it


@dataclass(frozen=True, slots=True)
class Statement:
    """An order («убиваю Васю»), a pass, a player spared («Васю не убиваю»), or a name alone."""

    at: int  # the clause
    kind: Literal["order", "pass", "spare", "name"]
    act: Act | None = None
    players: tuple[str, ...] = ()
    firm: bool = True


def statements_of(clauses: list[Clause], sender: Sender) -> Iterator[Statement]:
    for at, clause in enumerate(clauses):
        if clause.hearsay or table.OTHER_NIGHTS.occur_in(without(clause.unnamed, table.LOOKING_BACK)):
            continue
        if _passes(clause):
            yield _pass(clauses, at, _given_up(clause, sender))
        elif (keywords := keywords_of(clause, sender)) and (statement := _read_act(clauses, at, keywords, sender)):
            yield statement
        elif players := _bare_players(clause, sender):
            yield Statement(
                at, "name", None, players, clause.firm and not clause.address and is_plain_name(clauses, at)
            )


def is_like_a_name(word: Word) -> bool:
    return len(word.plain) > 2 and (
        word.can_be("Name") or not is_ordinary(word.plain) or (word.capital and not word.first)
    )


def _read_act(clauses: list[Clause], at: int, keywords: list[Keyword], sender: Sender) -> Statement | None:
    """Read a clause that names an act."""
    clause = clauses[at]
    affirmed = [keyword for keyword in keywords if not keyword.negated]
    keywords = affirmed or keywords
    strong = [keyword for keyword in keywords if not keyword.weak]
    acts = _acts(strong or keywords, sender)
    act = acts[0] if acts else sender.usual
    aimed = targets_of(clause, keywords)
    players = players_of(mention for mention in aimed if not is_spared(clause, mention))
    players = players or _implied(clauses, at, keywords, sender)
    nobody = table.NOBODY.occur_in(clause.unnamed) and not players
    if not affirmed or nobody or (aimed and not players):
        if spared := players or players_of(clause.mentions):
            return Statement(at, "spare", act, spared, clause.firm)
        if not (strong or nobody):
            return None
        if not nobody and _is_qualified(clause, keywords):
            return Statement(at, "pass", act, firm=False)
        return _pass(clauses, at, act)
    # «Проверь Петю на нарушения» is a report.
    reports = sender.vocabulary.book.does(act, "check", "search") and table.TOPICS["report"].occur_in(clause.words)
    firm = clause.firm and len(acts) < 2 and is_plain_order(clauses, at, keywords, aimed) and not reports
    order = Statement(at, "order", act, players, firm)
    return order if players else _without_a_name(clauses, order, keywords, sender)


def _without_a_name(
    clauses: list[Clause], order: Statement, keywords: list[Keyword], sender: Sender
) -> Statement | None:
    """Read an act whose clause names no player, looking for him in the clauses next to it."""
    strong = [keyword for keyword in keywords if not keyword.weak]
    at, clause = order.at, clauses[order.at]
    following = next((other for other in clauses[at + 1 : at + 1 + _REACH] if not other.is_empty), None)
    if following and _bare_players(following, sender):
        # «Твой выбор, Петя» speaks to him.
        spoken_to = not strong and "," in following.words[0].before and not sender.bare_name
        return replace(order, firm=order.firm and not spoken_to)
    if any(word.capital and is_like_a_name(word) for word in clause.unnamed[1:]):
        return replace(order, firm=order.firm and bool(strong))
    pointing = keywords if table.IS_THE_ONE.occur_in(clause.words) else strong  # «Цель — он»
    if pointing and (player := _only_player_before(clauses, at, pointing, sender)):
        return replace(order, players=player)
    if all(clause.words[keyword.place.start].is_likely("NOUN") for keyword in strong):  # «спасибо за проверку»
        return None
    return replace(order, players=_name_before(clauses, at, sender))


def _acts(keywords: list[Keyword], sender: Sender) -> list[Act]:
    acts = list(dict.fromkeys(keyword.act for keyword in keywords if keyword.act))
    # «Забираю Лену в операционную» is a healing, though «забираю» alone would take a guest.
    others = [act for act in acts if act != sender.usual and not sender.vocabulary.book.does(act, "link")]
    return [sender.usual] if sender.usual and sender.usual in acts and not others else acts


def _implied(clauses: list[Clause], at: int, keywords: list[Keyword], sender: Sender) -> tuple[str, ...]:
    """Return the player meant by a pronoun: the sender for «себя», or whoever was just named for «его»."""
    words = clauses[at].words
    if table.ONESELF.occur_in(without(words, table.NOT_ONESELF)):
        return (sender.id,)
    spoken = places_of(keywords)
    rest = without(
        [word for place, word in enumerate(words) if place not in spoken],
        table.FILLERS,
        table.LINKING,
        role_words.ANY_ROLE,
    )
    # «Забираю его соседа» is not about him, but «забираю его до рассвета» is.
    objects = [word for word in takewhile(lambda word: not word.is_likely("PREP"), words) if word in rest]
    if table.THAT_PLAYER.occur_in([*rest, *words[:2]]) and not any(word.is_likely("NOUN") for word in objects):
        earlier = clauses[max(0, at - _REACH) : at]
        # A pronoun shows that a capitalised word before it was a name, however ordinary: «Лаки везёт, лечу его».
        capitalised = (m for clause in earlier for m in clause.mentions if clause.words[m.start].capital)
        return players_of(mention for clause in earlier for mention in clause.named) or players_of(capitalised)
    return ()


def _name_before(clauses: list[Clause], at: int, sender: Sender) -> tuple[str, ...]:
    """Return a name that stands alone before the act: «Васю, пожалуй, проверю»."""
    earlier = [clause for clause in clauses[max(0, at - _REACH) : at] if not clause.is_empty][-1:]
    if not earlier or not earlier[0].firm or earlier[0].address or clauses[at].mentions:
        return ()
    return _bare_players(earlier[0], sender)


def _only_player_before(clauses: list[Clause], at: int, keywords: list[Keyword], sender: Sender) -> tuple[str, ...]:
    """Return the message's only player if the bare act follows what is said of him: «Вася точно маф. Стреляю.»"""
    spoken = places_of(keywords)
    rest = [word for place, word in enumerate(clauses[at].words) if place not in spoken]
    earlier = [clause for clause in clauses[max(0, at - _REACH) : at] if not clause.is_empty]
    if without(rest, table.FILLERS, table.THAT_PLAYER, table.IS_THE_ONE, table.ENTERING) or sender.in_chat:
        return ()
    players = players_of(mention for clause in clauses for mention in clause.named)
    of_him = [clause for clause in earlier if clause.named]
    is_plain = all(clause.firm and not (clause.hearsay or is_past(clause.words)) for clause in earlier)
    is_denied = any(clause.address or NEGATIONS.occur_in(clause.words) for clause in of_him)
    return players if of_him and len(players) == 1 and is_plain and not is_denied else ()


def _bare_players(clause: Clause, sender: Sender) -> tuple[str, ...]:
    if mentions := bare_names(clause):
        return players_of(mention for mention in mentions if not is_spared(clause, mention))
    rest = without(clause.words, table.FILLERS, table.CORRECTING)
    return (sender.id,) if rest and not without(rest, table.ONESELF) else ()


def _passes(clause: Clause) -> bool:
    words = clause.words
    if clause.named:
        return False
    if table.NOBODY.occur_in(words) and not without(words, table.NOBODY, table.FILLERS, table.LINKING):
        return True
    affirmed = [place for place in table.PASSING.places(words) if not NEGATIONS.occur_in(words[: place.start][-1:])]
    if not affirmed:  # There is no word of passing, or only «не пропускаю».
        return False
    rest = without(words, table.PASSING, table.BESIDE_A_PASS, table.FILLERS, table.LINKING, table.CHOOSING)
    rest = without(rest, role_words.ANY_ACT, role_words.ANY_ROLE, table.RESOLVING)
    return not without(rest, table.HEDGES, table.FOR_NOW, table.CORRECTING, table.RETRACTING)


def _given_up(clause: Clause, sender: Sender) -> Act | None:
    """Return the act that a pass names, where the sender has another to keep: «без выстрела»."""
    named = [act for act in sender.vocabulary.slots if sender.vocabulary.acts[act].occur_in(clause.words)]
    return named[0] if sender.has_several_slots and len(named) == 1 else None


def _is_qualified(clause: Clause, keywords: list[Keyword]) -> bool:
    """«В шерифа не стреляем» and «не стреляем вслепую» turn down some shots only."""
    spoken = places_of(keywords)
    rest = [word for at, word in enumerate(clause.words) if at not in spoken]
    rest = without(rest, table.FILLERS, table.PASSING, table.BESIDE_A_REFUSAL, role_words.ANY_ACT)
    subjects = [word for word in rest if word.is_likely("nomn") and word in role_words.ANY_ROLE]
    return any(word.is_likely("NOUN", "ADJF", "ADVB") for word in rest if word not in subjects)


def _pass(clauses: list[Clause], at: int, act: Act | None) -> Statement:
    """«Пока не стреляем», «стрелять рано» and «не стреляю, напишу позже» put the answer off."""
    words = clauses[at].words
    put_off = table.FOR_NOW.occur_in(words) or table.REJECTING.occur_in(words)
    deferred = act is not None and any(table.DEFERRING.occur_in(later.words) for later in clauses[at : at + 1 + _REACH])
    return Statement(at, "pass", act, (), clauses[at].firm and is_plain_pass(clauses, at) and not (put_off or deferred))
