"""Compares the time of whole commands with that of `import typer`, the least that any Typer program takes."""

import os
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from benchmarks.club import MINUTE, START, Club
from benchmarks.figure import Figure, side_by_side
from config.clock import ManualClock
from host.practice.board import Board
from host.practice.phpbb import create_app
from host.service.workspace import Workspace


def measure() -> Iterator[Figure]:
    command = Path(sysconfig.get_path("scripts"), "mafia-host")
    with TemporaryDirectory() as folder:
        lines = ([sys.executable, "-c", "import typer"], [command, "--help"], [command, "count", *_save(Path(folder))])
        # An installed program is compiled once, so both sides keep their bytecode even where the shell forbids it.
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(Path(folder, "bytecode"))}
        runs = (partial(subprocess.run, line, capture_output=True, check=True, env=env) for line in lines)
        typer, helped, counted = side_by_side(15, *runs)
    for what, taken, target in (("--help", helped, 3), ("count on 20 saved pages", counted, 10)):
        detail = f"{1000 * taken:.0f} ms against {1000 * typer:.0f}"
        yield Figure(what, taken / typer, "times `import typer`", target, detail=detail)


def _save(folder: Path) -> list[Path]:
    clock = ManualClock(START)
    board = Board(clock)
    app = create_app(board)
    with closing(Workspace(None, clock, transport=httpx.WSGITransport(app))) as workspace:
        club = Club(workspace, board, "http://127.0.0.1")
    for _ in range(198):
        clock.sleep(MINUTE)
        club.write(voting=True)
    paths = [folder / f"{page}.html" for page in range(20)]
    for page, path in enumerate(paths):
        path.write_bytes(app.test_client().get(f"/viewtopic.php?t={club.topic}&start={10 * page}").data)
    return paths
