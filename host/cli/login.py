"""The `login` command, and the prompts for credentials. No flag takes a password or a cookie."""

import os
import sys
from typing import Annotated

from typer import Option

from config.phrases import Problem
from host.cli import output
from host.cli.asking import Prompter
from host.cli.context import CliContext
from host.service import accounts
from scraper.engines import Credentials
from scraper.stand_in import OFFLINE

User = Annotated[str | None, Option("--user", metavar="NAME")]
PasswordStdin = Annotated[bool, Option("--password-stdin")]
Cookie = Annotated[bool, Option("--cookie")]
UserAgent = Annotated[str | None, Option("--user-agent", metavar="TEXT")]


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
