"""The `threads` command, which shows the threads of a game or gives one a new address."""

from typing import Annotated

from typer import Option

from adjudicator.record.decisions import Purpose, UseThread
from host.cli import output
from host.cli.context import CliContext
from host.cli.parameters import Json, Secrets
from host.service.threads import give_address
from host.views.of_threads import threads

Address = Annotated[str | None, Option(metavar="URL|off")]


def threads_command(
    cli: CliContext,
    talk: Address = None,
    votes: Address = None,
    mafia: Address = None,
    next_day: Annotated[bool, Option("--next-day")] = False,
    secrets: Secrets = False,
    as_json: Json = False,
) -> None:
    service = cli.service
    given: dict[Purpose, str | None] = {"talk": talk, "votes": votes, "mafia": mafia}
    for purpose, url in given.items():
        if url == "off":
            service.perform(UseThread(purpose, "", next_day=next_day))
        elif url is not None:
            title = give_address(cli.workspace, service, purpose, url, next_day=next_day)
            if title and not as_json:
                output.line(cli.say("threads.named", title=title))
    shown = threads(service.review().game, cli.say, secrets=secrets)
    if as_json:
        output.json_line(shown)
    else:
        output.line(*(cli.say("threads.line", **thread) for thread in shown))
