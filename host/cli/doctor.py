"""The `doctor` command, which checks what works on a board and publishes nothing."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from config.options import Options
from config.rulebooks import loading
from host.cli import output
from host.cli.asking import Prompter
from host.cli.context import CliContext
from host.cli.login import Cookie, PasswordStdin, User, UserAgent, credentials
from host.cli.parameters import Json, RulebookName, Zone
from host.service import accounts
from host.tools.doctor import examine

MARKS = {True: "[ok]", False: "[!!]", None: "[--]"}


def doctor_command(
    cli: CliContext,
    url: str,
    user: User = None,
    password_stdin: PasswordStdin = False,
    cookie: Cookie = False,
    user_agent: UserAgent = None,
    timezone: Zone = None,
    save: Annotated[Path | None, Option(metavar="DIR")] = None,
    rulebook: RulebookName = None,
    as_json: Json = False,
) -> None:
    workspace, given = cli.workspace, None
    options = loading.starting_options(loading.find(rulebook, data=cli.folder), Options())
    known = accounts.known(workspace, url, user)
    if password_stdin or cookie or (user and not (known and accounts.kept_credentials(workspace, known))):
        prompter = Prompter(cli.say)
        name = prompter.ask("user", str, user or (known.username if known else None))
        given = credentials(prompter, name, stdin=password_stdin, cookie=cookie, agent=user_agent)
    checks = examine(workspace, url, options, known, credentials=given, zone=timezone, save=save, in_terminal=True)
    if as_json:
        output.json_line([asdict(check) for check in checks])
    else:
        output.line(*(f"{MARKS[check.ok]} {check.text}" for check in checks))
    if any(check.ok is False for check in checks):
        raise Exit(1)
