"""What the host enters in his own books. It takes effect at once, and nothing is announced."""

from functools import partial
from typing import Annotated, get_args

from typer import Argument, Option

from adjudicator import decisions
from adjudicator.decisions import Choice
from adjudicator.findings import Finding
from adjudicator.objections import choices
from adjudicator.roles import Act
from config.phrases import Problem
from host.cli import hints, output
from host.cli.asking import Interview, text_or_file
from host.cli.drafting import decide
from host.cli.parameters import File, Json, Maybe, Several, Yes
from host.cli.shell import Shell
from host.cli.usage import Misuse
from host.commands import history, pasting, typed, views


def settle_command(
    shell: Shell,
    handle: str,
    choice: Maybe = None,
    player: Maybe = None,
    remember: Annotated[bool, Option("--remember")] = False,
) -> None:
    table = shell.table
    finding = table.finding(handle)
    if choice is None:
        command = partial(hints.command, shell.workspace, table.name)
        view = views.notice(table, finding, shell.say, secrets=True)
        output.line(shell.say("cli.notice", **view, command=command))
        return
    meant, name = _choice(shell, finding, choice, player)
    target = table.player(name) if name else None
    settled: list[decisions.Decision] = [decisions.Settle(finding.key, meant, target)]
    if remember:
        if not target or finding.kind != "unclear_vote":
            raise Problem("cli.nothing_to_remember")
        settled.append(decisions.Alias(target, finding.text))
    decide(shell, *settled)


def _choice(shell: Shell, finding: Finding, word: str, player: str | None) -> tuple[Choice, str | None]:
    """A name alone settles a vote."""
    allowed: list[Choice] = ["dismiss", *choices(shell.table.review().game, finding)]
    try:
        return typed.choice(word, allowed), player
    except Problem:
        if player or "vote" not in allowed:
            raise
        return "vote", word


def vote_command(
    shell: Shell,
    voter: str,
    target: Maybe = None,
    abstain: Annotated[bool, Option("--abstain")] = False,
    clear: Annotated[bool, Option("--clear")] = False,
) -> None:
    if bool(target) + abstain + clear != 1:
        raise Misuse("cli.one_of", options="TARGET, --abstain, --clear")
    table = shell.table
    if target:
        decide(shell, decisions.SetVote(table.player(voter), "vote", table.player(target)))
    else:
        decide(shell, decisions.SetVote(table.player(voter), "abstain" if abstain else "withdraw"))


def alias_command(shell: Shell, player: Maybe = None, aliases: Several = None, as_json: Json = False) -> None:
    table = shell.table
    seat = table.player(player) if player else None
    if seat and aliases:
        decide(shell, *(decisions.Alias(seat, alias.strip()) for alias in aliases))
        return
    known = {p.name: p.aliases for p in table.review().game.players.values() if p.aliases and seat in (None, p.id)}
    if as_json:
        output.json_line(known)
    else:
        output.line(*[f"{name}: {', '.join(each)}" for name, each in known.items()] or [shell.say("cli.no_aliases")])


def order_command(shell: Shell, player: str, act: str, target: Maybe = None) -> None:
    table = shell.table
    meant: Act = typed.choice(act, get_args(Act))
    decide(shell, decisions.EnterOrder(table.player(player), meant, table.player(target) if target else None))


def dead_command(shell: Shell, players: Several = None, nobody: Annotated[bool, Option("--nobody")] = False) -> None:
    if bool(players) == nobody:
        raise Misuse("cli.one_of", options="PLAYERS, --nobody")
    names = typed.items(",".join(players or ()))
    decide(shell, decisions.NightDead(tuple(dict.fromkeys(map(shell.table.player, names)))))


def paste_command(
    shell: Shell,
    player: str,
    text: Maybe = None,
    file: File = None,
    private: Annotated[bool, Option("--private")] = False,
    at: Annotated[str | None, Option(metavar="TIME")] = None,
) -> None:
    words, table = text_or_file(text, file), shell.table
    seat, zone = table.player(player), table.review().game.options.zone
    written = typed.moment(at, table.now(), zone, future=False) if at else None
    pasting.paste(table, seat, words, private=private, at=written)
    name = table.review().game.players[seat].name
    output.line(shell.say("cli.pasted", name=name))
    if not private and (view := views.status(table, shell.say))["voting"]:
        output.line(shell.say("cli.votes", **view))
        if name in view["waiting"]:
            command = hints.command(shell.workspace, table.name, "vote", name)
            output.line(shell.say("cli.pasted_no_vote", command=command))
    output.line(*hints.awaiting(shell.workspace, table))


def close_command(shell: Shell, overrule: Annotated[bool, Option("--overrule")] = False) -> None:
    decide(shell, decisions.Close(overrule))


def doctor_time_command(shell: Shell) -> None:
    decide(shell, decisions.GiveDoctorTime())


def undo_command(shell: Shell, entry: Annotated[int | None, Argument()] = None, yes: Yes = False) -> None:
    table = shell.table
    chosen = next((each for each in table.undoable() if entry in (None, each.seq)), None)
    if chosen is None:
        raise Problem("cli.nothing_to_undo") if entry is None else Problem("objections.cannot_undo", entry=entry)
    told = history.summary(table, chosen, shell.say)
    if entry is None and not yes:
        output.line(told)
        if not Interview(shell.say).agrees("undo"):
            raise Problem("cli.declined")
    table.perform(decisions.Void(chosen.seq))
    output.line(shell.say("cli.undone", what=told))
