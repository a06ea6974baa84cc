"""The `run` command, which runs the daemon, the alerts and the desk in one process and prints alerts as they come."""

import signal
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import timedelta
from threading import Thread
from typing import Annotated

from typer import Option

from config.phrases import Problem
from host.alerts import notifying
from host.cli import output, suggestions
from host.cli.context import CliContext
from host.daemon.run import running
from host.service.workspace import Workspace
from journal.notes import Alert

ALERT_POLL = timedelta(seconds=0.5)


def run_command(
    cli: CliContext,
    port: Annotated[int | None, Option(min=0, max=65535)] = None,
    no_browser: Annotated[bool, Option("--no-browser")] = False,
    no_desk: Annotated[bool, Option("--no-desk")] = False,
) -> None:
    with until_stopped():
        workspace = cli.workspace
        seen = workspace.journal.last_alert()
        at_desk = nullcontext() if no_desk else desk(workspace, port, open_browser=not no_browser)
        with running(workspace), notifying(workspace), at_desk:
            output.line(cli.say("cli.running", folder=workspace.folder, games=[s.name for s in workspace.services()]))
            for service in workspace.services():
                output.line(*suggestions.awaiting(workspace, service))
            while True:
                with suppress(Problem):  # The daemon itself reports a journal that cannot be read.
                    seen = follow(workspace, seen)
                cli.clock.sleep(ALERT_POLL)
    output.line(cli.say("cli.stopped"))


@contextmanager
def until_stopped() -> Iterator[None]:
    """Ctrl-C and SIGTERM end the block as if it had finished."""
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        signal.signal(signal.SIGTERM, usual)


@contextmanager
def desk(workspace: Workspace, port: int | None, *, open_browser: bool, practice: bool = False) -> Iterator[str]:
    from host.desk import serving

    with serving(workspace, port, practice=practice) as address:
        output.line(workspace.say("cli.desk", address=address))
        if open_browser:
            # A text-mode browser would block until it is closed.
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        yield address


def follow(workspace: Workspace, after: int) -> int:
    """Prints the alerts that are newer than `after`, and returns the last one's number."""
    alerts = workspace.journal.alerts(Alert, after)
    for _, alert in alerts:
        game = alert.game if len(workspace.services()) > 1 else ""
        output.line(workspace.say("cli.alert", at=alert.at, game=game, text=alert.text.strip()))
        if alert.draft or alert.notice:
            words = ("approve", alert.draft) if alert.draft else ("settle", alert.notice or "")
            output.line(f"      {suggestions.command(workspace, alert.game, *words)}")
    return alerts[-1][0] if alerts else after
