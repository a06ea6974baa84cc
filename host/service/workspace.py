"""A workspace is one installation, with its data folder, settings, journal, games and forum connections."""

from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from config import files, validation
from config.clock import Clock, Wait
from config.phrases import Problem, Translator
from config.secrets import Secrets
from config.settings import Settings
from config.wording import Wording
from host.service.game import GameService
from host.service.themes import load_themes
from host.service.watchdog import Watchdog
from journal.database import StorageError
from journal.journal import Journal
from journal.notes import AccountState, Backoff, Cookies, Login
from journal.tables import Account
from scraper import engines
from scraper.errors import LoginFailed
from scraper.forum import Forum
from scraper.model import Message
from scraper.stand_in import OFFLINE, StandIn
from scraper.themes import Themes

if TYPE_CHECKING:
    import httpx

    from scraper.browser import Browser


class Workspace:
    def __init__(
        self,
        folder: Path | None,
        clock: Clock | None = None,
        settings: Settings | None = None,
        transport: "httpx.BaseTransport | None" = None,
    ) -> None:
        """With no folder, everything is kept in memory. A `transport` replaces the network."""
        if folder:
            _make_ready(folder)
        self.folder = folder
        self.clock = clock or Clock()
        self.settings = settings or (Settings.load(folder) if folder else Settings.model_construct())
        self.say = Translator(self.settings.language, self.settings.zone)
        self.secrets = Secrets(folder)
        self.wording = Wording(folder / "templates" if folder else None)
        self.journal = Journal(folder / "journal.sqlite" if folder else None)
        self.watchdog = Watchdog()
        # By account and folder, the messages that were opened by a read that failed before it could record them.
        self.unrecorded_mail: dict[tuple[int, str], dict[object, tuple[Message, ...]]] = {}
        self._transport = transport
        self._backoffs = _Backoffs(self.journal)
        self._services: dict[int, GameService] = {}

    @property
    def themes(self) -> Themes:
        """The host's own selectors. The file is read for each new connection."""
        return load_themes(self.folder)

    def close(self) -> None:
        self.journal.close()

    def services(self) -> list[GameService]:
        with self.journal.database.reading():
            rows = self.journal.games()
            for row in rows:
                if row.id not in self._services or self._services[row.id].name != row.name:
                    self._services[row.id] = GameService(self.journal, row, self.wording, self.clock)
            return [self._services[row.id] for row in rows]

    def service(self, name: str | None = None) -> GameService:
        """Finds a game by name. The default is the only unfinished game, or the latest one if all are over."""
        services = self.services()
        if not services:
            raise Problem("setup.no_games")
        if name is None:
            archived = self.journal.archived_games()
            found = [
                each for each in services if each.id not in archived and not each.review().game.winner
            ] or services[-1:]
        else:
            found = [service for service in services if service.name == name]
        if len(found) != 1:
            raise Problem("setup.which_game", names=[service.name for service in services])
        return found[0]

    def account(self, account_id: int) -> Account:
        return next(account for account in self.journal.accounts() if account.id == account_id)

    def credentials(self, account: Account) -> engines.Credentials | None:
        password, cookie, agent = (self.secrets.get(f"{name}_{account.id}") for name in ("password", "cookie", "agent"))
        return engines.Credentials(account.username, password, cookie, agent) if password or cookie else None

    def browser(self, account: Account | None = None) -> "Browser":
        """Opens an HTTP client. If an account is given, its session is kept in the journal."""
        from scraper.browser import Browser

        jar = _CookieJar(self.journal, account.id) if account else None
        offset = timedelta(seconds=self.journal.note(AccountState, account.id).clock_offset if account else 0)
        return Browser(
            self.clock,
            cookies=jar,
            backoffs=self._backoffs,
            proxy=self.settings.proxy,
            transport=self._transport,
            offset=offset,
        )

    def connect(self, account: Account) -> tuple[Forum, "Browser"]:
        """Connects without retrying a login that was refused. The caller closes the browser."""
        credentials, refused = self.credentials(account), self.journal.note(Login, account.id).refused
        logs_in = credentials is not None and not refused
        browser = self.browser(account if logs_in else None)
        if account.engine == OFFLINE:
            return StandIn(self.clock), browser
        zone = validation.zone(account.zone) if account.zone else None
        forum = engines.connect(
            account.engine, account.root, browser, credentials if logs_in else None, zone, self.themes
        )
        if logs_in:
            return forum, browser
        return StandIn(self.clock, forum, LoginFailed("setup.locked_out", why=refused) if refused else None), browser


def _make_ready(folder: Path) -> None:
    """Creates the folder and makes our files private each time, since copying a folder resets its permissions."""
    try:
        files.make_folder(folder)
        if not any(folder.iterdir()):  # A folder that holds other files keeps its permissions.
            files.make_private(folder)
    except OSError as error:
        raise Problem("journal.unwritable", file=str(folder), cause=error.strerror) from None
    for name in ("secrets.toml", "settings.toml", "backups", "templates"):
        files.make_private(folder / name)


@dataclass(frozen=True)
class _CookieJar:
    journal: Journal
    account: int

    def load(self) -> str | None:
        return self.journal.note(Cookies, self.account).jar

    def save(self, state: str) -> None:
        self.journal.keep(Cookies(state), self.account)


@dataclass(frozen=True)
class _Backoffs:
    """A wait that cannot be stored, as on a full disk, still binds the daemon and the desk, which share a process."""

    journal: Journal
    unsaved: dict[str, Wait] = field(default_factory=dict)

    def load(self, board: str) -> Wait | None:
        waits = filter(None, (self.journal.note(Backoff, board).wait, self.unsaved.get(board)))
        return max(waits, key=lambda wait: wait.since, default=None)

    def save(self, board: str, wait: Wait) -> None:
        try:
            self.journal.keep(Backoff(wait), board)
            self.unsaved.pop(board, None)
        except StorageError:
            self.unsaved[board] = wait
