"""The `export` and `backup` commands, which copy one game's journal or all of them."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from config.phrases import Problem
from host.cli import output
from host.cli.context import CliContext
from host.service import exports

Target = Annotated[Path | None, Argument(metavar="FILE")]


def export_command(cli: CliContext, target: Target = None) -> None:
    text = "\n".join(exports.export(cli.service))
    if target is None:
        output.utf8(text)
        return
    try:
        target.touch(mode=0o600, exist_ok=False)
        target.write_text(text + "\n", encoding="utf-8", newline="\n")
    except FileExistsError:
        raise Problem("journal.backup_exists", file=str(target)) from None
    except OSError as error:
        raise Problem("input.unreadable", file=str(target), cause=error.strerror) from None
    output.line(cli.say("cli.exported", file=str(target)))


def backup_command(cli: CliContext, target: Target = None) -> None:
    if not cli.workspace.services():  # The folder is probably wrong, and an empty backup would mislead.
        raise Problem("setup.no_games")
    output.line(cli.say("cli.backed_up", file=str(cli.workspace.journal.database.backup(target))))
