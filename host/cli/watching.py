"""Commands that show a game's state."""

from functools import partial
from typing import Annotated

from typer import Option

from host import views
from host.cli import output, suggestions
from host.cli.context import CliContext
from host.cli.parameters import Json, Secrets
from host.views import history
from scraper.stand_in import OFFLINE


def status_command(cli: CliContext, secrets: Secrets = False, as_json: Json = False) -> None:
    service, say, workspace = cli.service, cli.say, cli.workspace
    view, idle = views.status(service, say, secrets=secrets), suggestions.idle(workspace)
    if as_json:
        output.json_line(view | {"daemon": not idle})
        return
    offline = workspace.account(service.account_id).engine == OFFLINE
    output.line(say("cli.status", **view, offline=offline), *view["troubles"], "")
    if view["voting"]:
        output.line(say("cli.votes", **view), *(say("cli.uncounted", **vote) for vote in view["uncounted"]), "")
    counted = view["counter"] and view["phase"].startswith(("day", "blitz"))
    rows = (
        (
            player["name"],
            player["role_name"],
            output.out_of(player["posts"], view["post_limit"]) if counted and player["alive"] else "",
            player["warnings"],
            say("cli.player_note", **player, barred=player["name"] in view["barred"]).strip("; "),
        )
        for player in sorted(view["players"], key=lambda player: not player["alive"])
    )
    output.table(say("cli.players_heads"), rows)
    output.line("", *suggestions.awaiting(workspace, service), *idle)


def notices_command(cli: CliContext, secrets: Secrets = False, as_json: Json = False) -> None:
    notices = views.notices(cli.service, cli.say, secrets=secrets)
    if as_json:
        output.json_line(notices)
        return
    command = partial(suggestions.command, cli.workspace, cli.service.name)
    lines = [f"{notice['summary']}\n    {command('settle', notice['handle'])}" for notice in notices]
    output.line(*lines or [cli.say("cli.no_notices")])


def night_command(cli: CliContext, as_json: Json = False) -> None:
    view = views.night(cli.service, cli.say)
    if as_json:
        output.json_line(view)
    else:
        output.line(cli.say("cli.night", night=view) if view else cli.say("cli.not_night"))


def history_command(
    cli: CliContext,
    last: Annotated[int | None, Option(min=1, metavar="N")] = None,
    secrets: Secrets = False,
    as_json: Json = False,
) -> None:
    lines = history.history(cli.service, cli.say, secrets=secrets)
    if last:
        lines = lines[-last:]
    if as_json:
        output.json_line(lines)
    else:
        output.line(*(cli.say("cli.history", **line) for line in lines))
