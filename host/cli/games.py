"""The `games` and `discard` commands, which list the games and drop one that was set up by mistake."""

from config.phrases import Problem
from host import views
from host.cli import output
from host.cli.asking import Prompter
from host.cli.context import CliContext
from host.cli.parameters import Json, Yes
from host.service import setup


def games_command(cli: CliContext, as_json: Json = False) -> None:
    keys = ("game", "number", "phase", "phase_name", "deadline", "paused", "winner", "url")
    services = cli.workspace.services()
    games = [views.status(service, cli.say) for service in services]
    if as_json:
        output.json_line([{key: game[key] for key in keys} for game in games])
        return
    if not games:
        output.line(cli.say("setup.no_games"))
        return
    rows = (
        (game["game"], str(game["number"]), cli.say.using(service.rulebook)("cli.phase", **game), game["url"])
        for service, game in zip(services, games, strict=True)
    )
    output.table(cli.say("cli.games_heads"), rows)


def discard_command(cli: CliContext, yes: Yes = False) -> None:
    service = cli.service
    if setup.can_discard(service) and not yes:
        output.line(f"{service.name}: {service.review().game.threads.talk.url}")
        if not Prompter(cli.say).agrees("discard"):
            raise Problem("cli.declined")
    setup.discard(service)
    output.line(cli.say("setup.discarded", name=service.name))
