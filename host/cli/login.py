"""The `login` and `doctor` commands, and the prompts for credentials. No flag takes a password or a cookie."""

import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from config.options import Options
from config.phrases import Problem
from config.rulebooks import loading
from host.cli import output
from host.cli.asking import Prompter
from host.cli.context import CliContext
from host.cli.parameters import Json, RulebookName, Zone
from host.service import accounts
from host.tools.doctor import examine, examine_account
from scraper.engines import Credentials
from scraper.stand_in import OFFLINE

User = Annotated[str | None, Option("--user", metavar="NAME")]
PasswordStdin = Annotated[bool, Option("--password-stdin")]
Cookie = Annotated[bool, Option("--cookie")]
UserAgent = Annotated[str | None, Option("--user-agent", metavar="TEXT")]

MARKS = {True: "[ok]", False: "[!!]", None: "[--]"}


def credentials(prompter: Prompter, user: str, *, stdin: bool, cookie: bool, agent: str | None) -> Credentials:
    if cookie:
        pasted = os.environ.get("MAFIA_HOST_COOKIE") or prompter.secret("cookie")
        return Credentials(user, cookie=pasted, user_agent=prompter.ask("user_agent", str, agent))
    password = sys.stdin.readline().rstrip("\r\n") if stdin else os.environ.get("MAFIA_HOST_PASSWORD")
    return Credentials(user, password or prompter.secret("password"))


def login_command(
    cli: CliContext,
    user: User = None,
    password_stdin: PasswordStdin = False,
    cookie: Cookie = False,
    user_agent: UserAgent = None,
) -> None:
    workspace = cli.workspace
    in_use = {service.account_id for service in workspace.services()}
    account = workspace.account(in_use.pop() if len(in_use) == 1 else cli.service.account_id)
    if account.engine == OFFLINE:
        raise Problem("cli.offline_login")
    name = user or account.username
    given = credentials(Prompter(cli.say), name, stdin=password_stdin, cookie=cookie, agent=user_agent)
    accounts.log_in(workspace, account, given)
    output.line(cli.say("cli.logged_in", name=account.username))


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
    known = None if password_stdin or cookie else accounts.known(workspace, url, user)
    if known and accounts.kept_credentials(workspace, known):
        checks = examine_account(workspace, url, known, timezone, save, options)
    else:
        if user or password_stdin or cookie:
            prompter, saved = Prompter(cli.say), accounts.known(workspace, url, user)
            name = prompter.ask("user", str, user or (saved.username if saved else None))
            given = credentials(prompter, name, stdin=password_stdin, cookie=cookie, agent=user_agent)
        checks = examine(workspace, url, given, timezone or (known.zone if known else None), save, options)
    if as_json:
        output.json_line([asdict(check) for check in checks])
    else:
        output.line(*(f"{MARKS[check.ok]} {check.text}" for check in checks))
    if any(check.ok is False for check in checks):
        raise Exit(1)
