"""Checks what works on a board. It opens the forms, but submits only the login form."""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from adjudicator.reading.names.players import Names
from config import validation
from config.options import Options
from config.phrases import Problem, Translator
from host.service import accounts
from host.service.workspace import Workspace
from host.tools.other_books import better_book
from journal.tables import Account
from scraper import engines
from scraper.document import Document
from scraper.engines import Credentials
from scraper.errors import LoginFailed
from scraper.forum import Forum
from scraper.model import Page

if TYPE_CHECKING:
    from scraper.browser import Browser
    from scraper.forms import Form

CLOCKS_AGREE = timedelta(minutes=2)
AHEAD_AT_MOST = timedelta(minutes=5)
SECRETS = re.compile(
    r"""(?<=\bvalue=")[^"]{8,}|(?<=\bvalue=')[^']{8,}"""
    r"|(?:(?<=hash=)|(?<=token=)|(?<=key=))[\w%,-]+"
    r"|(?<![0-9a-f])[0-9a-f]{16,}"
    r"|(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.]+",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool | None  # None marks a line that is information, not a check.
    text: str


class _WouldPublish(Exception):
    pass


class _ReadOnlyBrowser:
    """A browser that remembers the last page, and stops at the moment of publishing."""

    def __init__(self, browser: "Browser") -> None:
        self._browser = browser
        self.page: Document | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._browser, name)

    def get(self, url: str, headers: Mapping[str, str] | None = None) -> Document:
        self.page = None
        self.page = self._browser.get(url, headers)
        return self.page

    def submit(self, form: "Form", *, publishes: bool = True, **others: Any) -> Document:
        if publishes:
            raise _WouldPublish
        self.page = self._browser.submit(form, publishes=False, **others)
        return self.page


def examine(
    workspace: Workspace,
    url: str,
    options: Options,
    account: Account | None,
    *,
    credentials: Credentials | None = None,
    zone: str | None = None,
    save: Path | None = None,
    in_terminal: bool = False,
) -> list[Check]:
    """Runs the checks with these credentials, or else in the account's saved session, or else as a guest.

    Pages that fail a check go to the folder `save`. A saved login that the board refuses is never tried again.
    """
    kept = accounts.kept_credentials(workspace, account) if account and not credentials else None
    zone = zone or (account.zone if account else None)
    with closing(workspace.browser(account if kept else None)) as browser:
        check = _BoardCheck(workspace, _ReadOnlyBrowser(browser), credentials or kept, zone, save, in_terminal)
        check.run(url, options)
    if account and kept and check.refusal:
        accounts.note_refusal(workspace, account, check.refusal)
    return check.checks


class _BoardCheck:
    """Each check is worded by the phrase `doctor.NAME`, or `doctor.NAME_failed`."""

    def __init__(
        self,
        workspace: Workspace,
        browser: _ReadOnlyBrowser,
        secret: Credentials | None,
        zone: str | None,
        save: Path | None,
        in_terminal: bool,
    ) -> None:
        self.clock, self.browser, self.secret, self.save = workspace.clock, browser, secret, save
        self.themes = workspace.themes
        self.zone = validation.zone(zone) if zone else None
        self.say = Translator(workspace.say.language, zone or workspace.say.zone, in_terminal=in_terminal)
        self.checks: list[Check] = []
        self.refusal: LoginFailed | None = None

    def run(self, url: str, options: Options) -> None:
        browser, step = cast("Browser", self.browser), "engine"
        try:
            address = engines.locate(url, browser, self.secret, self.themes)
            self.tell("engine", True, engine=engines.ENGINES[address.engine], root=address.root)
            forum = engines.connect(address.engine, address.root, browser, self.secret, self.zone, self.themes)
            step = "login"
            me = forum.me() if self.secret else None
            self.tell("login", True if me else None, me=me)
            step = "thread"
            last = forum.read_page(address.topic)
            while not last.posts and last.number > 1:  # The last page may hold only the stubs of deleted posts.
                last = forum.read_page(address.topic, last.number - 1)
            first = last if last.number == 1 else forum.read_page(address.topic, 1)
            if not first.posts:
                raise Problem("forum.no_posts")
        except Problem as problem:
            self.fail("login" if isinstance(problem, LoginFailed) else step, problem)
            return
        self.reading(forum, last)
        self.votes(first, last, options)
        if me:
            # Some boards offer no form for a message to oneself.
            other = next((post.author for post in last.posts if post.author.id not in (None, me.id)), me)
            self.attempt("reply", lambda: forum.reply(address.topic, "…"))
            self.attempt("header", lambda: forum.edit(first.posts[0].id, forum.read_source(first.posts[0].id)))
            self.attempt("message", lambda: forum.send([other], "…", "…"))
            self.attempt("inbox", lambda: _check_inbox(forum))
            if self.checks[-1].ok:
                self.open_message(forum)
        self.tell("limits", None, habits=forum.habits)

    def reading(self, forum: Forum, page: Page) -> None:
        latest, hidden = page.posts[-1], forum.habits.hides_edits_within
        offset = forum.now() - self.clock.now()
        self.tell("thread", not page.locked, page=page)
        sane = latest.stamp.earliest <= forum.now() + AHEAD_AT_MOST
        self.tell("dates", sane, post=latest, zone=self.say.zone)
        self.tell("clock", True if abs(offset) <= CLOCKS_AGREE else None, offset=abs(offset), ahead=offset.days >= 0)
        self.tell(
            "edits",
            None if hidden or forum.habits.hides_edits_of_last_post else True,
            habits=forum.habits,
            optional=hidden == timedelta.max,
            seen=sum(post.edit is not None for post in page.posts),
        )

    def votes(self, first: Page, last: Page, options: Options) -> None:
        """All who posted on these pages are taken for players, except the thread's starter."""
        posts = {post.id: post for post in (*first.posts, *last.posts) if post.author != first.posts[0].author}
        names = Names({post.author.name: [post.author.name] for post in posts.values()})
        if better := better_book(list(posts.values()), names, options):
            self.tell("votes", None, **better.values)

    def open_message(self, forum: Forum) -> None:
        """Opens the oldest message, which the host has most likely read already, and whose date is not relative."""
        try:
            envelopes = [row for row in forum.inbox().envelopes if not row.withdrawn] or forum.outbox()
            messages = forum.open(envelopes[-1]) if envelopes else ()
        except Problem as problem:
            self.fail("opened", problem)
        else:
            self.tell("opened", True if messages else None, message=messages[0] if messages else None)

    def attempt(self, name: str, act: Callable[[], object]) -> None:
        try:
            with suppress(_WouldPublish):
                act()
        except Problem as problem:
            self.fail(name, problem)
        else:
            self.tell(name, True)

    def tell(self, name: str, ok: bool | None, **values: Any) -> None:
        self.checks.append(Check(name, ok, self.say(f"doctor.{name}", ok=ok, **values)))

    def fail(self, name: str, problem: Problem) -> None:
        if isinstance(problem, LoginFailed):
            self.refusal = problem
        parts = [self.say(f"doctor.{name}_failed", why=self.say.tell(problem.phrase)), *self._keep_page(name)]
        self.checks.append(Check(name, False, " ".join(parts)))

    def _keep_page(self, name: str) -> Iterator[str]:
        page = self.browser.page
        if not (self.save and page):
            return
        file = self.save / f"{name}.html"
        try:
            self.save.mkdir(mode=0o700, parents=True, exist_ok=True)
            file.touch(mode=0o600)
            file.write_bytes(without_secrets(page.text, self.secret).encode(page.charset, errors="xmlcharrefreplace"))
        except OSError as error:
            yield self.say("input.unreadable", file=str(file), cause=error.strerror)
        else:
            yield self.say("doctor.saved", file=str(file))


def _check_inbox(forum: Forum) -> None:
    if forum.inbox().holding_back:
        raise Problem("doctor.holding_back")


def without_secrets(page: str, credentials: Credentials | None) -> str:
    """Removes the password, cookies, session ids, form tokens and email addresses from a page."""
    if credentials:
        cookies = re.findall(r"=([^;\s]{8,})", credentials.cookie or "")
        for known in filter(None, (credentials.password, *cookies)):
            page = page.replace(known, "REMOVED").replace(html.escape(known), "REMOVED")
    return SECRETS.sub("REMOVED", page)
