"""Follows the statements of a message through its changes of mind, to the one that stands at the end."""

from dataclasses import replace

from adjudicator.reading.letters.clauses import Clause
from adjudicator.reading.letters.sender import Sender
from adjudicator.reading.letters.statements import Statement
from adjudicator.reading.names.mentions import unique


def final_statement(statements: list[Statement], clauses: list[Clause], sender: Sender) -> Statement | None:
    """Go through the statements in order, and return the one that is in force at the end."""
    standing: Statement | None = None
    for statement in statements:
        if standing is None and statement.kind == "name" and addresses_an_ally(clauses[statement.at], sender):
            continue
        if standing is None and statement.kind == "name":
            standing = replace(statement, act=sender.usual, firm=statement.firm and sender.bare_name)
        elif standing is None:
            standing = statement
        else:
            since = clauses[standing.at + 1 : statement.at + 1]
            if statement.kind == "name":
                standing = _after_a_name(standing, statement, since, sender)
            else:
                standing = _after_an_act(standing, statement, changed=any(clause.changes_mind for clause in since))
    return standing


def _after_an_act(standing: Statement, new: Statement, *, changed: bool) -> Statement:
    """Combine the statement in force with a later act. `changed` says that «нет, стоп» came between."""
    if new.kind == "spare":  # «Убиваю Васю. Нет, Васю не трогаю»
        undone = standing.act == new.act and not set(new.players).isdisjoint(standing.players)
        return replace(standing, firm=False) if undone and standing.kind != "spare" else standing
    if standing.kind == "spare":  # «Лену не трогаю, убиваю Васю»
        return new
    if changed and new.firm:  # «Убиваем Лену. Нет, стоп, не стреляем»
        return new
    if new.kind == "pass":
        return _after_a_pass(standing, new)
    if not new.players:
        if changed:
            return replace(new, firm=False)
        # «Не стреляю, а проверяю» gives up one act for another, whose target may follow.
        passes = standing.kind == "pass" and standing.firm and not (new.firm and standing.act not in (None, new.act))
        return standing if standing.players or passes else new
    if new.act is None and standing.kind == "order" and not standing.players:  # «Стреляю. Цель — Вася»
        return replace(new, act=standing.act, firm=new.firm and standing.firm)
    if new.firm and (standing.kind != "order" or standing.act is None or not standing.firm or not standing.players):
        return new
    if new.players == standing.players and not changed and (new.act in (standing.act, None) or not new.firm):
        return standing  # «Проверяю Васю. Если он мафия, убью его»
    return _in_doubt(standing, new)


def _after_a_pass(standing: Statement, new: Statement) -> Statement:
    if standing.kind == "order" and standing.firm and not standing.players:  # «Стреляю, без проверок»
        return standing
    if standing.kind == "pass" or not (standing.firm and standing.players):
        return new if new.firm or not standing.firm else standing
    # «Проверяю Настю, стрелять не буду» and «Убиваю Васю, больше никого» are orders still.
    return replace(standing, firm=False) if new.firm and new.act == standing.act else standing


def _after_a_name(standing: Statement, name: Statement, since: list[Clause], sender: Sender) -> Statement:
    """Combine the statement in force with a later clause that holds only a name."""
    changed = any(clause.changes_mind for clause in since)
    adjoins = all(clause.is_empty for clause in since[:-1])
    act = standing.act or sender.usual
    if standing.kind == "order" and not standing.players and adjoins:  # «Проверяю, пожалуй, Петю»
        return Statement(name.at, "order", act, name.players, name.firm and standing.firm)
    if standing.kind == "spare" or changed:  # «Не в Лену, а в Васю», «Лену… нет, Васю»
        continues = standing.kind == "order" or (standing.kind == "spare" and adjoins and not since[-1].words[0].first)
        return Statement(name.at, "order", act, name.players, name.firm and (continues or sender.bare_name))
    if name.players == standing.players or (since[-1].address and standing.firm):
        return standing
    if not standing.firm and not adjoins:  # «Не знаю, кого убить. Ладно, была не была. Васю»
        return replace(name, act=act, firm=name.firm and sender.bare_name and act == sender.usual)
    return _in_doubt(standing, name)


def _in_doubt(one: Statement, other: Statement) -> Statement:
    players = unique(one.players + other.players)
    return Statement(other.at, "order", other.act or one.act, players, firm=False)


def addresses_an_ally(clause: Clause, sender: Sender) -> bool:
    """Only a family has other players in its conversation to speak to."""
    return clause.address and sender.vocabulary.has_allies
