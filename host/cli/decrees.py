"""What the host wants announced. Each becomes a draft, and takes effect when that is published."""

from typing import Annotated, Literal

from typer import Argument, Option

from adjudicator import decisions
from adjudicator.roles import Winner
from config.phrases import Problem
from host.cli import hints, output
from host.cli.asking import text_or_file
from host.cli.drafting import decide
from host.cli.parameters import File, Json, Maybe, Notice
from host.cli.shell import Shell
from host.commands import accounts, typed, views

Reason = Annotated[str, Argument()]


def tally_command(shell: Shell) -> None:
    decide(shell, decisions.AskCount())


def warn_command(shell: Shell, player: str, reason: Reason = "", notice: Notice = None) -> None:
    table = shell.table
    seat, finding = table.player(player), table.finding(notice) if notice else None
    if finding and finding.player != seat:
        raise Problem("cli.anothers_notice")
    decide(shell, decisions.Warn(seat, reason, finding.key if finding else None))


def forgive_command(shell: Shell, player: str) -> None:
    decide(shell, decisions.Forgive(shell.table.player(player)))


def extend_command(shell: Shell) -> None:
    decide(shell, decisions.Extend())


def counter_command(shell: Shell, state: Annotated[Literal["on", "off"], Argument(metavar="on|off")]) -> None:
    decide(shell, decisions.SwitchCounter(state == "on"))


def pause_command(shell: Shell) -> None:
    decide(shell, decisions.Pause(True))


def resume_command(shell: Shell) -> None:
    decide(shell, decisions.Pause(False))


def deadline_command(shell: Shell, time: list[str]) -> None:
    table = shell.table
    zone = table.review().game.options.zone
    decide(shell, decisions.MoveDeadline(typed.moment(" ".join(time), table.now(), zone, future=True)))


def replace_command(shell: Shell, player: str, substitute: str) -> None:
    table = shell.table
    seat = table.player(player)
    with accounts.visiting(shell.workspace, shell.workspace.account(table.account_id)) as forum:
        (member,) = accounts.members(forum, table.review().game.setup.topic, [substitute])
    decide(shell, decisions.Replace(seat, member))


def remove_command(shell: Shell, player: str, reason: Reason = "") -> None:
    decide(shell, decisions.Remove(shell.table.player(player), reason))


def finish_command(shell: Shell, winner: Winner, reason: Reason = "") -> None:
    decide(shell, decisions.Finish(winner, reason))


def say_command(
    shell: Shell,
    text: Maybe = None,
    file: File = None,
    to: Annotated[str | None, Option(metavar="PLAYER")] = None,
    notice: Notice = None,
) -> None:
    words, table = text_or_file(text, file), shell.table
    finding = table.finding(notice) if notice else None
    reader = table.player(to) if to else None
    if finding and finding.is_secret:  # the answer to a private message must never fall into the thread
        reader = reader or finding.player
        if reader is None or reader != finding.player:
            raise Problem("cli.anothers_notice")
    decide(shell, decisions.Say(words, reader, finding.key if finding else None))


def correct_command(
    shell: Shell,
    key: Maybe = None,
    reason: Reason = "",
    dead: Annotated[list[str] | None, Option(metavar="PLAYER")] = None,
    as_json: Json = False,
) -> None:
    table, say = shell.table, shell.say
    if key:
        truly_dead = tuple(map(table.player, typed.items(",".join(dead or ()))))
        decide(shell, decisions.Correct(key, truly_dead, reason))
        return
    published = views.correctable(table, say)
    if as_json:
        output.json_line(published)
        return
    if not published:
        output.line(say("cli.nothing_to_correct"))
        return
    output.table(say("cli.announcements_heads"), ((post["key"], post["title"], post["url"]) for post in published))
    output.line(hints.command(shell.workspace, table.name, "correct", published[0]["key"]))
