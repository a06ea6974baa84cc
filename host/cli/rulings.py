"""Commands that record the host's rulings. They take effect at once, and nothing is announced."""

from functools import partial
from typing import Annotated

from typer import Argument, Option

from adjudicator.choices import choices, targeted
from adjudicator.record import decisions
from adjudicator.record.decisions import Choice
from adjudicator.record.findings import Finding
from adjudicator.roles import EXTENSION, PASS, SIDES
from config.phrases import Problem
from host import views
from host.cli import output, suggestions
from host.cli.asking import Prompter, text_or_file
from host.cli.context import CliContext
from host.cli.drafting import decide
from host.cli.parameters import File, Json, Maybe, Several, Yes
from host.cli.usage import Misuse
from host.parsing import typed
from host.service import pasting
from host.service.aliases import remove_aliases, suggested_alias
from host.views import history


def settle_command(
    cli: CliContext,
    handle: str,
    choice: Maybe = None,
    player: Maybe = None,
    remember: Annotated[bool, Option("--remember")] = False,
) -> None:
    service = cli.service
    finding = service.finding(handle)
    if choice is None:
        command = partial(suggestions.command, cli.workspace, service.name)
        view = views.notice(service, finding, cli.say, secrets=True)
        output.line(cli.say("cli.notice", **view, command=command, targeted=targeted(service.review().game)))
        return
    meant, name = _choice(cli, finding, choice, player)
    target = service.player(name) if name else None
    settled: list[decisions.Decision] = [decisions.Settle(finding.key, meant, target)]
    if remember:
        if not target or not (alias := suggested_alias(service.review().game, finding)):
            raise Problem("cli.nothing_to_remember")
        settled.append(decisions.Alias(target, alias))
    decide(cli, *settled)


def _choice(cli: CliContext, finding: Finding, word: str, player: str | None) -> tuple[Choice, str | None]:
    """Returns the choice and its player. A name alone means a vote against him or, in a tie, his execution."""
    allowed: list[Choice] = ["dismiss", *choices(cli.service.review().game, finding)]
    try:
        return typed.choice(word, allowed, cli.service.rulebook), player
    except Problem:
        if player or not {"vote", "execute"}.intersection(allowed):
            raise
        return ("vote" if "vote" in allowed else "execute"), word


def vote_command(
    cli: CliContext,
    voter: str,
    target: Maybe = None,
    abstain: Annotated[bool, Option("--abstain")] = False,
    clear: Annotated[bool, Option("--clear")] = False,
    nobody: Annotated[bool, Option("--nobody")] = False,
) -> None:
    if bool(target) + abstain + clear + nobody != 1:
        raise Misuse("cli.one_of", options="TARGET, --abstain, --clear, --nobody")
    service = cli.service
    if target:
        decide(cli, decisions.SetVote(service.player(voter), "vote", service.player(target)))
    else:
        decide(
            cli, decisions.SetVote(service.player(voter), "abstain" if abstain else "nobody" if nobody else "withdraw")
        )


def alias_command(
    cli: CliContext,
    player: Maybe = None,
    aliases: Several = None,
    remove: Annotated[bool, Option("--remove")] = False,
    as_json: Json = False,
) -> None:
    service = cli.service
    seat = service.player(player) if player else None
    if remove:
        if not (seat and aliases):
            raise Misuse("cli.which_alias")
        remove_aliases(service, seat, aliases)
        output.line(*(cli.say("cli.alias_removed", alias=alias) for alias in aliases))
        return
    if seat and aliases:
        decide(cli, *(decisions.Alias(seat, alias.strip()) for alias in aliases))
        return
    known = {p.name: p.aliases for p in service.review().game.players.values() if p.aliases and seat in (None, p.id)}
    if as_json:
        output.json_line(known)
    else:
        output.line(*[f"{name}: {', '.join(each)}" for name, each in known.items()] or [cli.say("cli.no_aliases")])


def order_command(cli: CliContext, player: str, act: str, target: Maybe = None) -> None:
    service = cli.service
    meant = typed.choice(act, (*service.rulebook.abilities, PASS, *SIDES, EXTENSION), service.rulebook)
    decide(cli, decisions.EnterOrder(service.player(player), meant, service.player(target) if target else None))


def dead_command(cli: CliContext, players: Several = None, nobody: Annotated[bool, Option("--nobody")] = False) -> None:
    if bool(players) == nobody:
        raise Misuse("cli.one_of", options="PLAYERS, --nobody")
    names = typed.items(",".join(players or ()))
    decide(cli, decisions.NightDead(tuple(dict.fromkeys(map(cli.service.player, names)))))


def paste_command(
    cli: CliContext,
    player: str,
    text: Maybe = None,
    file: File = None,
    private: Annotated[bool, Option("--private")] = False,
    at: Annotated[str | None, Option(metavar="TIME")] = None,
) -> None:
    words, service = text_or_file(text, file), cli.service
    seat, zone = service.player(player), service.review().game.options.zone
    written = typed.moment(at, service.now(), zone, future=False) if at else None
    pasting.paste(service, seat, words, private=private, at=written)
    name = service.review().game.players[seat].name
    output.line(cli.say("cli.pasted", name=name))
    if not private and (view := views.status(service, cli.say))["voting"]:
        output.line(cli.say("cli.votes", **view))
        if name in view["waiting"]:
            command = suggestions.command(cli.workspace, service.name, "vote", name)
            output.line(cli.say("cli.pasted_no_vote", command=command))
    output.line(*suggestions.awaiting(cli.workspace, service))


def close_command(cli: CliContext, overrule: Annotated[bool, Option("--overrule")] = False) -> None:
    decide(cli, decisions.Close(overrule))
    if views.waits_for_doctors_list(cli.service):
        output.line(cli.say("views.doctor_still_owed"))


def doctor_time_command(cli: CliContext) -> None:
    decide(cli, decisions.GiveDoctorTime())


def undo_command(cli: CliContext, entry: Annotated[int | None, Argument()] = None, yes: Yes = False) -> None:
    service = cli.service
    chosen = next((each for each in service.undoable() if entry in (None, each.seq)), None)
    if chosen is None:
        raise Problem("cli.nothing_to_undo") if entry is None else Problem("validation.cannot_undo", entry=entry)
    told = history.summary(service, chosen, cli.say)
    if entry is None and not yes:
        output.line(told)
        if not Prompter(cli.say).agrees("undo"):
            raise Problem("cli.declined")
    service.perform(decisions.Void(chosen.seq))
    output.line(cli.say("cli.undone", what=told))
