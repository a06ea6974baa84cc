"""Measures requests to the forum and the delay of alerts, over HTTP with a simulated clock and default settings."""

from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import datetime, timedelta
from random import Random

import httpx

from benchmarks.club import MINUTE, START, Club, Connection
from benchmarks.figure import Figure
from config.clock import ManualClock
from host.daemon.step import step
from host.practice.board import Board
from host.practice.phpbb import create_app
from host.service.workspace import Workspace
from journal.notes import Alert

DAY = timedelta(hours=72)
Event = tuple[datetime, Callable[[], object]]


def measure() -> Iterator[Figure]:
    idle = {posts: _idle_poll(posts) for posts in (20, 1000)}
    yield Figure("an idle poll", max(idle.values()), "requests", 2, detail=f"by the thread's length: {idle}")
    yield from _whole_day()


def _club() -> Club:
    clock = ManualClock(START)
    board = Board(clock)
    workspace = Workspace(None, clock, transport=httpx.WSGITransport(create_app(board)))
    return Club(workspace, board, "http://127.0.0.1")


def _idle_poll(posts: int) -> int:
    """Measures the most expensive poll between two full re-reads of the thread."""
    club, costs = _club(), []
    with closing(club.workspace), club.connect() as line:
        for _ in range(posts):
            club.board.post(club.topic, club.host, "Глава рассказа", patient=True)
        step(club.workspace, club.account.id, line.forum, thoroughly=True)  # Otherwise the first read is paced.
        for _ in range(8):
            club.board.clock.sleep(MINUTE)
            before = line.browser.requests
            step(club.workspace, club.account.id, line.forum)
            costs.append(line.browser.requests - before)
    return max(costs)


def _whole_day() -> Iterator[Figure]:
    club, dice = _club(), Random(1)
    board, clock = club.board, club.board.clock
    with closing(club.workspace), club.connect() as line:
        old = [club.write() for _ in range(30)]
        for _ in ("the day", "its night"):
            clock.sleep(club.service.review().game.periods[-1].deadline - clock.now())
            club.settle(line.forum)
        start, before = clock.now(), line.browser.requests
        waits: dict[str, list[timedelta]] = {"vote": [], "today": [], "older": []}
        written: list[str] = []
        expected: list[tuple[str, str | None, datetime]] = []

        def vote() -> None:
            written.append(club.write(voting=True))
            expected.append(("vote", None, clock.now()))

        def edit(kind: str, posts: list[str], index: int) -> None:
            post = board.get(posts[index])
            board.edit(post.id, post.author, f"{post.text} Исправлено.")
            expected.append((kind, f"late_edit:{post.id}.1", clock.now()))

        def some_time(first: float, last: float) -> datetime:
            return (start + DAY * dice.uniform(first, last)).replace(microsecond=0)

        events: list[Event] = [(some_time(0, 0.99), vote) for _ in range(90)]
        events += [(some_time(0.3, 0.9), lambda index=index: edit("today", written, index)) for index in range(8)]
        events += [(some_time(0, 0.6), lambda index=index: edit("older", old, index)) for index in range(8, 15)]
        for alert in _play(club, line, sorted(events, key=lambda event: event[0]), start + DAY - MINUTE):
            for kind, draft, at in list(expected):
                if alert.draft == draft if draft else alert.kind in ("count", "leader"):
                    expected.remove((kind, draft, at))
                    waits[kind].append(alert.at - at)
        requests = line.browser.requests - before
    if expected:
        raise AssertionError(f"never alerted: {expected}")
    yield Figure("a 72-hour day of 90 posts", requests / (DAY / MINUTE), "requests a minute", 3)
    for kind, what, unit, target in (
        ("vote", "a vote", "polls", 1),
        ("today", "a late edit in the running day", "minutes", 10),
        ("older", "a late edit in an older day", "hours", 24),
    ):
        worst = max(waits[kind]) / (60 * MINUTE if unit == "hours" else MINUTE)
        yield Figure(f"{what} to its alert", worst, unit, target, detail=f"the worst of {len(waits[kind])}")


def _play(club: Club, line: Connection, events: list[Event], end: datetime) -> Iterator[Alert]:
    clock, journal = club.board.clock, club.workspace.journal
    told = journal.last_alert()
    while clock.now() < end:
        wake = step(club.workspace, club.account.id, line.forum)
        for number, alert in journal.alerts(Alert, told):
            told = number
            yield alert
        while events and events[0][0] < wake:
            at, act = events.pop(0)
            clock.sleep(at - clock.now())
            act()
        clock.sleep(wake - clock.now())
