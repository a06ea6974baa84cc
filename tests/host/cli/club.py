"""A host at his terminal, beside the practice board as it is served over HTTP."""

import io
import json
import sys
from contextlib import closing, redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from unittest.mock import patch

import httpx

from config.clock import ManualClock
from host.cli import main
from host.cli.shell import Shell
from host.commands.workspace import Workspace
from host.daemon.step import step
from host.practice.board import PHPBB, Board
from host.practice.phpbb import create_app

START = datetime.fromisoformat("2025-03-03T20:00:00+03:00")
ROOT = "http://forum.test"
HOST, PASSWORD = "Ведущий", "пароль & <пробел>"
CAST = {
    "Коля": "don",
    "Петя": "mafia",
    "Марина": "sheriff",
    "Борис": "doctor",
    "Глеб": "maniac",
    "Вася": "civilian",
    "Лена": "civilian",
    "Дима": "civilian",
}
PLAYERS = ",".join(CAST)
ROLES = ",".join(f"{name}={role}" for name, role in CAST.items())


def green(text):
    return f"[b][color=green]{text}[/color][/b]"


@dataclass(frozen=True)
class Result:
    code: int
    out: str
    err: str


class Club:
    def __init__(self, folder):
        self.folder = folder
        self.clock = ManualClock(START)
        self.board = Board(self.clock, replace(PHPBB, flood_wait=timedelta()))
        self.host = self.board.join(HOST, password=PASSWORD)
        self.members = {name: self.board.join(name) for name in CAST}
        self.topic = self.board.start_topic(self.host, "Мафия № 1", "Шапка")
        self.url = f"{ROOT}/viewtopic.php?t={self.topic}"
        self.requests = []
        self.app = create_app(self.board)
        self._site = httpx.WSGITransport(self.app)
        self.transport = httpx.MockTransport(self._answer)

    def _answer(self, request):
        self.requests.append(request)
        return self._site.handle_request(request)

    def run(self, *arguments, typed="", encoding="utf-8"):
        out, err = (io.TextIOWrapper(io.BytesIO(), encoding) for _ in range(2))
        shell = Shell(self.clock, self.transport, {"data": str(self.folder)})
        with redirect_stdout(out), redirect_stderr(err), patch.object(sys, "stdin", io.StringIO(typed)):
            code = main(list(map(str, arguments)), shell)
            err.flush()
        printed = out.buffer.getvalue().decode("utf-8" if "--json" in arguments else encoding)
        return Result(code, printed, err.buffer.getvalue().decode(encoding))

    def do(self, *arguments, **how):
        result = self.run(*arguments, **how)
        assert result.code == 0, result.err
        return result.out

    def json(self, *arguments):
        return json.loads(self.do(*arguments, "--json"))

    def refused(self, *arguments, code=1, **how):
        """The one line that says why."""
        result = self.run(*arguments, **how)
        assert (result.code, len(result.err.strip().splitlines())) == (code, 1), result
        return result.err

    def init(self, *flags, url=None):
        return self.do("init", url or self.url, "--user", HOST, "--password-stdin", *flags, typed=PASSWORD + "\n")

    def take_up(self, phase, *flags):
        opening = self.board.post(self.topic, self.host, phase)
        running = ("--phase", phase, "--opening", f"p{opening}", "--set", "header=off")
        self.init("--players", PLAYERS, "--role", ROLES, *running, *flags)

    def post(self, name, text):
        self.wait(minutes=1)
        return self.board.post(self.topic, self.board.join(name), text)

    def wait(self, **length):
        self.clock.sleep(timedelta(**length))

    def workspace(self):
        return closing(Workspace(self.folder, self.clock, transport=self.transport))

    def work(self, steps=1):
        """What the daemon would do meanwhile."""
        with self.workspace() as workspace:
            for account in workspace.journal.accounts():
                forum, browser = workspace.connect(account)
                with closing(browser):
                    for _ in range(steps):
                        self.wait(seconds=20)
                        step(workspace, account.id, forum, thoroughly=True)

    def publish(self, *handle):
        self.do("approve", *handle, "--yes")
        self.work()

    def said(self):
        """The host's posts after the header."""
        return [post.text for post in self.board.posts(self.topic)[1:] if post.author == self.host]

    def saved_pages(self, folder):
        with httpx.Client(transport=self._site) as client:
            starts = range(0, len(self.board.posts(self.topic)), 10)
            pages = [client.get(f"{self.url}&start={start}").content for start in starts]
        folder.mkdir(exist_ok=True)
        files = [folder / f"{number}.html" for number in range(1, len(pages) + 1)]
        for file, page in zip(files, pages, strict=True):
            file.write_bytes(page)
        return files
