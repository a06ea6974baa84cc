"""The memory of one process that runs the daemon, the desk and an Apprise channel through a simulated month.

The practice board lives in that process too, and counts against it.
"""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from datetime import timedelta
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from flask import Flask

from benchmarks.club import MINUTE, START, Club
from benchmarks.figure import Figure
from benchmarks.probe import resident_megabytes
from config.clock import ManualClock
from config.settings import Settings
from host import desk
from host.alerts import others
from host.commands import channels
from host.commands.workspace import Workspace
from host.daemon.step import step
from host.practice.board import Board
from host.practice.phpbb import create_app, serve

POLL = 10 * MINUTE  # a poll a minute would only take ten times as long to simulate


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as pool:
        Workspace(Path(folder)).close()  # as `init` would have, so that the daemon need not migrate
        daily, posts, delivered = pool.submit(_live, Path(folder)).result()
    if not delivered:
        raise AssertionError("no alert was delivered")
    detail = f"{posts} posts, {delivered} alerts delivered"
    yield Figure("memory over a month, with the desk and alerts", max(daily), "MB", 160, detail=detail)
    weekly = ", ".join(f"{size:.0f}" for size in daily[6::7])
    yield Figure("its growth in the last two weeks", daily[-1] - daily[-15], "MB", 5, detail=f"by week: {weekly}")


def _live(folder: Path) -> tuple[list[float], int, int]:
    clock = ManualClock(START)
    board, receiver, delivered = Board(clock), Flask(__name__), list[None]()
    receiver.add_url_rule("/", "alert", lambda: str(delivered.append(None)), methods=["POST"])
    settings = Settings(poll_seconds=POLL.total_seconds(), inbox_seconds=POLL.total_seconds(), sweep_minutes=30)
    with ExitStack() as stack:
        network = httpx.WSGITransport(create_app(board))
        workspace = stack.enter_context(closing(Workspace(folder, clock, settings, network)))
        club = Club(workspace, board, "http://127.0.0.1")
        address = stack.enter_context(serve(receiver)).replace("http", "json")
        channel = channels.add_url(workspace, address)
        browser = stack.enter_context(httpx.Client(follow_redirects=True, trust_env=False))
        main_page = browser.get(stack.enter_context(desk.serving(workspace, 0))).url
        forum, daily = stack.enter_context(club.connect()).forum, []
        for _ in range(30):
            for poll in range(timedelta(days=1) // POLL):
                clock.sleep(POLL)
                if poll % 5 == 0 and club.table.review().game.phase.kind == "day":
                    club.write()
                    browser.get(main_page).raise_for_status()
                step(workspace, club.account.id, forum)
                # The channel's own thread would take our racing clock for downtime.
                others.deliver(workspace, channel, address)
                club.approve_all()
            daily.append(resident_megabytes())
    return daily, len(board.posts(club.topic)), len(delivered)
