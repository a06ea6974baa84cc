"""The data that the parts of one step share: an account, its forum, its games and its stored state."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from config.alerts import AlertKind
from config.clock import WOBBLE, Wait
from host.service.game import GameService
from host.service.workspace import Workspace
from journal.journal import Journal
from journal.notes import AccountState, Alert, Login, Trouble
from scraper.errors import ForumError, LoginFailed, Throttled, Unreachable
from scraper.forum import Forum

# The host is alerted only once the forum has been failing for this long.
ALERT_AFTER = timedelta(minutes=5)

# A feed is something that the daemon reads: a game's public threads, named by its id, its hidden thread, the thread
# for its next day, or a folder.
Feed = int | tuple[int, Literal["mafia", "next_day"]] | Literal["inbox", "outbox"]


@dataclass
class StepContext:
    workspace: Workspace
    account_id: int
    forum: Forum
    services: list[GameService]
    state: AccountState
    login: Login  # The login is as it stood when the step began.
    fresh: set[Feed] = field(default_factory=set)  # A feed is fresh if it was read since we last sent anything.
    unreadable: set[Feed] = field(default_factory=set)  # The board's adapter cannot read these.

    @property
    def journal(self) -> Journal:
        return self.workspace.journal

    @property
    def poll(self) -> timedelta:
        return timedelta(seconds=self.workspace.settings.poll_seconds)

    @property
    def mail_poll(self) -> timedelta:
        return timedelta(seconds=self.workspace.settings.inbox_seconds)

    @property
    def sweep(self) -> timedelta:
        return timedelta(minutes=self.workspace.settings.sweep_minutes)

    @property
    def is_rate_limited(self) -> bool:
        return bool(self.left(self.state.quiet))

    def left(self, wait: Wait | None) -> timedelta:
        return wait.left(self.forum.now()) if wait else timedelta()

    def is_due(self, last: datetime | None, interval: timedelta) -> bool:
        """Work that was last done in the future is due too, because that means that a clock has jumped."""
        return last is None or not -WOBBLE < self.forum.now() - last < interval

    def failed(
        self,
        error: ForumError,
        earlier: Trouble | None,
        service: GameService | None = None,
        *,
        phrase: str = "news.trouble",
    ) -> Trouble:
        say, now = self.workspace.say, self.forum.now()
        since = min(earlier.since, now) if earlier else now
        trouble = Trouble(say.tell(error.phrase), since, bool(earlier and earlier.told), say.translations(error.phrase))
        if isinstance(error, Throttled):
            self.state.quiet = Wait.starting(now, error.wait)
        if isinstance(error, LoginFailed):
            self.lock_out(error)
        elif now - trouble.since >= ALERT_AFTER:
            trouble.told = True
            # A trouble that would pass by itself may turn into one that only the host can end.
            occasion = f"{phrase} {since}" + ("" if isinstance(error, Unreachable | Throttled) else f" {error.key}")
            self.alert(service, "trouble", occasion, say(phrase, text=trouble.text), urgent=True)
        return trouble

    def recovered(self, earlier: Trouble | None, service: GameService | None = None) -> None:
        if earlier and earlier.told:
            self.alert(service, "trouble", f"over {earlier.since}", self.workspace.say("news.recovered"))

    def lock_out(self, error: LoginFailed) -> None:
        with self.journal.transaction():
            login = self.journal.note(Login, self.account_id)
            # The host may have given new credentials while the old ones were being refused.
            if login == self.login and not login.refused:
                login.refused = self.workspace.say.tell(error.phrase)
                login.translations = self.workspace.say.translations(error.phrase)
                self.journal.keep(login, self.account_id)
                text = self.workspace.say("setup.locked_out", why=login.refused)
                self.alert(None, "trouble", f"login {login.generation}", text, urgent=True)

    def alert(
        self,
        service: GameService | None,
        kind: AlertKind,
        occasion: object,
        text: str,
        *,
        urgent: bool = False,
        draft: str | None = None,
        revision: str | None = None,
        notice: str | None = None,
    ) -> None:
        """Raises an alert, unless one of this kind has already been raised for the same occasion."""
        game, now = service.name if service else "", self.forum.now()
        alert = Alert(
            kind=kind, game=game, at=now, text=text, urgent=urgent, draft=draft, revision=revision, notice=notice
        )
        self.journal.raise_alert(f"{self.account_id}/{service.id if service else ''}/{kind}/{occasion}", alert)
