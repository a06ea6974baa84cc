"""Keeps stepping: one thread for each account, so that a board that hangs delays no other."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from threading import Event, Thread

from filelock import FileLock, Timeout

from config.phrases import Problem
from host.commands.state import Alert, Login
from host.commands.workspace import Workspace
from host.daemon.step import step
from journal.tables import Account

log = logging.getLogger(__name__)

# How long a stop waits for a request that is under way. Its intent is in the journal either way.
GRACE_SECONDS = 10


@contextmanager
def running(workspace: Workspace, tick: float = 0.5) -> Iterator[None]:
    """Only the lock's holder sends. Every `tick` seconds it looks for new accounts and for the host's decisions."""
    assert workspace.folder
    lock = FileLock(workspace.folder / "daemon.lock", mode=0o600, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise Problem("news.already_running", folder=str(workspace.folder)) from None
    stop, workers = Event(), dict[int, Thread]()

    def hire() -> None:
        while True:
            with _surviving(workspace):
                for account in workspace.journal.accounts():
                    if account.id not in workers:
                        workers[account.id] = Thread(target=_serve, args=(workspace, account, stop, tick), daemon=True)
                        workers[account.id].start()
            if stop.wait(2 * tick):
                return

    foreman = Thread(target=hire, daemon=True)
    try:
        workspace.journal.database.check()
        foreman.start()
        yield
    finally:
        stop.set()
        for thread in (foreman, *list(workers.values())):
            if thread.is_alive():
                thread.join(GRACE_SECONDS)
        lock.release()


def _serve(workspace: Workspace, account: Account, stop: Event, tick: float) -> None:
    while not stop.is_set():
        with _surviving(workspace):
            _serve_one_login(workspace, workspace.account(account.id), stop, tick)
            continue
        stop.wait(min(workspace.settings.poll_seconds, 20 * tick))


def _serve_one_login(workspace: Workspace, account: Account, stop: Event, tick: float) -> None:
    """Until the login is refused, or the host gives new credentials."""
    journal = workspace.journal
    login = journal.note(Login, account.id)
    with ExitStack() as stack:
        forum, browser = workspace.connect(account)
        stack.callback(browser.close)
        while not stop.is_set() and journal.note(Login, account.id) == login:
            started, last_entry = forum.now(), journal.last_entry()
            wake = step(workspace, account.id, forum)
            while not stop.wait(tick):
                # After a sleep or a jump of the clock, `started` may be in the future.
                asleep = started - timedelta(seconds=5) <= forum.now() < wake
                if not asleep or journal.last_entry() != last_entry or journal.note(Login, account.id) != login:
                    break


@contextmanager
def _surviving(workspace: Workspace) -> Iterator[None]:
    """A game goes on whatever happens. An exception's text may hold a secret, so only its place is logged."""
    try:
        yield
        return
    except Problem as problem:
        text = workspace.say.tell(problem.phrase)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        text = workspace.say("news.fault", fault=type(error).__name__, place=f"{place.name}:{place.lineno}")
    log.error("%s", text)
    now = workspace.clock.now()
    try:
        workspace.journal.raise_alert(f"{now.date()}/{text}", Alert(kind="trouble", game="", at=now, text=text))
    except Problem:
        return  # the disk is the trouble, and the log has said so
