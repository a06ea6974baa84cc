"""Twenty games on five boards, in real time: 300 ms a request, one board hung and one in a flood wait."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from time import monotonic, sleep

import httpx

from adjudicator.record.decisions import Say
from benchmarks.club import Club
from benchmarks.figure import Figure
from config.clock import Clock
from host.daemon.run import running
from host.practice.board import Board
from host.practice.phpbb import create_app
from host.practice.records import Quirks
from host.service.workspace import Workspace

HUNG, FLOODED, BOARDS = 1, 2, range(1, 6)  # ports of addresses that no request ever reaches
GAMES, POLLS = 20, 3


class Network(httpx.BaseTransport):
    def __init__(self, boards: dict[int, Board]) -> None:
        self.servers = {port: httpx.WSGITransport(create_app(board)) for port, board in boards.items()}
        self.slow, self.over = Event(), Event()
        self.reads: dict[tuple[int, str], list[float]] = defaultdict(list)

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        port = request.url.port or 0
        if self.slow.is_set():
            if port == HUNG:
                self.over.wait()
            if request.url.path == "/viewtopic.php" and port not in (HUNG, FLOODED):
                self.reads[port, request.url.params["t"]].append(monotonic())
            sleep(0.3)
        return self.servers[port].handle_request(request)


def measure() -> Iterator[Figure]:
    clock = Clock()
    boards = {port: Board(clock, Quirks(flood_wait=timedelta(hours=port == FLOODED))) for port in BOARDS}
    network = Network(boards)
    with TemporaryDirectory() as folder, closing(Workspace(Path(folder), clock, transport=network)) as workspace:
        for number in range(GAMES):
            port = BOARDS[number % len(BOARDS)]
            club = Club(workspace, boards[port], f"http://127.0.0.1:{port}", number + 1)
            for _ in range(30):
                club.write(voting=True)
            if port == FLOODED:
                club.service.perform(Say("Напоминаю о сроке."))
                club.approve_all()
        poll = workspace.settings.poll_seconds
        network.slow.set()
        with running(workspace):
            sleep(POLLS * poll + 15)
            end = monotonic()
            network.over.set()
    if len(network.reads) != GAMES - 2 * GAMES // len(BOARDS):
        raise AssertionError("a game on a healthy board was never polled")
    gaps = [later - earlier for reads in network.reads.values() for earlier, later in pairwise([*reads, end])]
    detail = f"the worst of {len(network.reads)} games over {POLLS} polls"
    yield Figure(
        "20 games, one board hung and one flooded: the others' polls", max(gaps) - poll, "s late", 10, detail=detail
    )
