"""The test driver on a board with phpBB's habits, where the daemon reads only when it would by itself."""

from datetime import timedelta

import httpx

from config.settings import Settings
from host.daemon.step import step
from host.daemon.worker import Worker
from host.practice.board import PHPBB
from host.practice.phpbb import create_app
from host.service.workspace import Workspace
from journal.notes import Alert
from scraper.errors import Unreachable
from tests.driver import TEN, Driver

PASSWORD = "пароль"
SHORT = {"day_hours": 0.25, "night_hours": 0.25}
DOWN = Unreachable("forum.server_error", status=502)
MOST_STEPS_AT_ONCE = 5


class Rig(Driver):
    def __init__(self, start="day 2", cast=TEN, *, quirks=PHPBB, **options):
        super().__init__(start, cast, quirks=quirks, settings=Settings.model_construct(), pointers=False, **options)
        self.wait(seconds=16)

    def step(self, **_):
        self.board.account(self.host.id).moderator = False  # or no flood wait and no lock would bind him
        self.due = step(self.workspace, self.account.id, self.forum)

    def wait(self, hours=0, minutes=0, seconds=0):
        """Every wait is also a test that the daemon does not spin."""
        end, at_once = self.now + timedelta(hours=hours, minutes=minutes, seconds=seconds), 0
        while self.due <= end:
            at_once = at_once + 1 if self.due <= self.now else 0
            assert at_once < MOST_STEPS_AT_ONCE, "the daemon spins"
            self.clock.sleep(self.due - self.now)
            self.step()
        self.clock.sleep(end - self.now)

    def sleep(self, **length):
        """The daemon is not running."""
        self.clock.sleep(timedelta(**length))

    def fail(self, method, error, *, after_acting=False):
        """Until `mend`. Returns the list of the calls."""
        real, calls = getattr(self.forum, method), []

        def failing(*arguments):
            calls.append(arguments)
            if after_acting:
                real(*arguments)
            raise error

        setattr(self.forum, method, failing)
        return calls

    def mend(self, method):
        delattr(self.forum, method)

    def alerts(self, kind):
        return [alert.text for _, alert in self.workspace.journal.alerts(Alert) if alert.kind == kind]

    def status(self, name):
        return self.draft(name).status


class WebRig(Rig):
    """Once the game has opened, the real worker and HTTP client take over."""

    def __init__(self, folder, start="day 2", **options):
        self.worker, self.requests, self.answer = None, [], None
        super().__init__(start, folder=folder, **options)
        self.board.join(self.host.name, password=PASSWORD)
        self.app = create_app(self.board)
        self.account.engine, self.account.root = "phpbb", "http://practice.invalid/"
        self.workspace.journal.save(self.account)
        self.workspace.secrets.set({"password_1": PASSWORD})
        self.restart()

    def restart(self):
        self.workspace.close()
        self.workspace = Workspace(
            self.workspace.folder, self.clock, self.workspace.settings, httpx.MockTransport(self._serve)
        )
        self.service, self.worker = self.workspace.service(), Worker(self.workspace, self.account.id)

    def _serve(self, request):
        self.requests.append(request)
        return self.answer or httpx.WSGITransport(self.app).handle_request(request)

    def step(self, **_):
        if self.worker is None:
            return super().step()
        self.worker.step_if_due()
        self.due = self.worker.wait.until
        return None

    @property
    def logins(self):
        return sum(request.method == "POST" and b"password=" in request.content for request in self.requests)
