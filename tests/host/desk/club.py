"""A practice board on which ten have signed up, and an empty data folder beside it."""

from datetime import timedelta

import httpx

from config.clock import ManualClock
from host.commands.workspace import Workspace
from host.daemon.step import step
from host.practice.board import IDEAL, Board
from host.practice.phpbb import create_app
from tests.driver import START, TEN

THREAD, HOST, PASSWORD = "http://practice.invalid/viewtopic.php?t=1", "Ведущий", "пароль"


class Club:
    def __init__(self, folder):
        self.clock = ManualClock(START)
        self.board = Board(self.clock, IDEAL)
        self.host = self.board.join(HOST, password=PASSWORD)
        self.topic = self.board.start_topic(self.host, "Мафия", "Шапка")
        for name in TEN:
            self.post(name, "Играю!")
        self.workspace = Workspace(folder, self.clock, transport=httpx.WSGITransport(create_app(self.board)))

    def post(self, name, text):
        return self.board.post(self.topic, self.board.join(name), text)

    def pm(self, name, text):
        self.board.send(self.board.join(name), [self.host], "Мафия", text)

    def step(self, minutes=3):
        """The daemon reads, and sends all that is approved."""
        self.clock.sleep(timedelta(minutes=minutes))
        account = self.workspace.journal.accounts()[0]
        forum, browser = self.workspace.connect(account)
        step(self.workspace, account.id, forum, thoroughly=True)
        for _ in range(30):
            if all(draft.status != "approved" for draft in self.workspace.table().drafts()):
                break
            self.clock.sleep(forum.habits.flood_wait + timedelta(seconds=1))
            step(self.workspace, account.id, forum)
        browser.close()

    def to_deadline(self):
        self.step((self.review.closing - self.clock.now()) / timedelta(minutes=1) + 1)

    @property
    def review(self):
        return self.workspace.table().review()

    @property
    def last_post(self):
        return self.board.posts(self.topic)[-1].text
