"""Checks the host's forum login, and looks up his thread and his players."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass

from config import validation
from config.phrases import Problem
from host.parsing.roster import name_key
from host.service.workspace import Workspace
from journal.notes import Cookies, Login
from journal.tables import Account
from scraper import engines
from scraper.document import without_session
from scraper.engines import Credentials
from scraper.errors import LoginFailed, Refused, Unsupported
from scraper.forum import Forum
from scraper.model import Member, Post
from scraper.stand_in import OFFLINE


@dataclass(frozen=True)
class Link:
    """A link is a thread that we have reached, with the account that reached it."""

    account: Account
    host: Member
    topic: str
    url: str
    title: str = ""
    post: str | None = None  # The address pointed at this post.
    logged_in: bool = True


def link(workspace: Workspace, url: str, credentials: Credentials, zone: str | None = None) -> Link:
    """Opens the thread and then saves the account. With no password or cookie, it uses saved ones or is a guest."""
    earlier = known(workspace, url, credentials.username)
    fresh = credentials if credentials.password or credentials.cookie else None
    secret = fresh
    if earlier:
        secret, zone = fresh or kept_credentials(workspace, earlier), zone or earlier.zone
    timezone = validation.zone(zone) if zone else None
    with closing(workspace.browser()) as browser, _noting_refusal(workspace, None if fresh else earlier):
        address = engines.locate(url, browser, secret, workspace.themes)
        forum = engines.connect(address.engine, address.root, browser, secret, timezone, workspace.themes)
        me = forum.me() if secret else None
        page = forum.read_page(address.topic, 1)
        if page.locked:
            raise Refused("setup.locked")
        host = me or members(forum, address.topic, [credentials.username])[0]
    account = _keep(workspace, address.engine, address.root, host.name, zone)
    if fresh:
        _store(workspace, account, fresh)
    url = without_session(url.strip())
    return Link(account, host, address.topic, url, page.title, address.post, logged_in=secret is not None)


def known(workspace: Workspace, url: str, username: str | None = None) -> Account | None:
    """Finds a saved account for the board at this address."""
    address = url.strip().split("://", 1)[-1]
    for account in workspace.journal.accounts():
        same_board = account.engine != OFFLINE and address.startswith(account.root.split("://")[-1].rstrip("/") + "/")
        if same_board and (username or account.username).casefold() == account.username.casefold():
            return account
    return None


def kept_credentials(workspace: Workspace, account: Account) -> Credentials | None:
    """Returns the saved credentials unless the board has refused them, since a retry could lock the host out."""
    return None if workspace.journal.note(Login, account.id).refused else workspace.credentials(account)


def offline(workspace: Workspace, url: str, username: str) -> Link:
    """Links a forum that we cannot read at all, where the host enters the votes and copies the posts."""
    url = without_session(url)
    account = _keep(workspace, OFFLINE, url, username, None)
    return Link(account, Member(username.casefold(), username), url, url, logged_in=False)


def log_in(workspace: Workspace, account: Account, credentials: Credentials) -> None:
    """Saves new credentials if the board accepts them. A running daemon picks them up."""
    with closing(workspace.browser()) as browser:
        me = engines.connect(account.engine, account.root, browser, credentials, themes=workspace.themes).me()
    hosts = {
        service.review().game.setup.host.id for service in workspace.services() if service.account_id == account.id
    }
    if hosts - {me.id}:
        raise Problem("setup.another_member", name=me.name, host=account.username)
    account.username = me.name
    _store(workspace, workspace.journal.save(account), credentials)


@contextmanager
def connected(workspace: Workspace, account: Account) -> Iterator[Forum]:
    """Connects for reading only, since only the daemon sends."""
    forum, browser = workspace.connect(account)
    with closing(browser), _noting_refusal(workspace, account):
        yield forum


@contextmanager
def _noting_refusal(workspace: Workspace, account: Account | None) -> Iterator[None]:
    """Notes a refused login, so that the account's saved credentials are not tried again."""
    try:
        yield
    except LoginFailed as error:
        if account:
            note_refusal(workspace, account, error)
        raise


def note_refusal(workspace: Workspace, account: Account, error: LoginFailed) -> None:
    login = workspace.journal.note(Login, account.id)
    if not login.refused:
        say = workspace.say
        workspace.journal.keep(
            Login(login.generation, say.tell(error.phrase), say.translations(error.phrase)), account.id
        )


def topic_at(workspace: Workspace, account: Account, url: str) -> str:
    """Returns the id of the thread at this address, which must be on the account's board."""
    if account.engine == OFFLINE or known(workspace, url, account.username) is None:
        raise Problem("setup.another_board", root=account.root)
    # The account's own session saves a login, which would use up a strict board's requests for the minute.
    with connected(workspace, account) as forum:
        return forum.find_thread(engines.on_origin_of(account.root, url))[0]


def posts(forum: Forum, topic: str, most_pages: int = 30) -> Iterator[Post]:
    """Yields a thread's posts, the latest first, or nothing if we cannot read the forum."""
    try:
        page = forum.read_page(topic)
    except Unsupported:
        return
    yield from reversed(page.posts)
    for number in range(page.number - 1, max(page.number - most_pages, 0), -1):
        yield from reversed(forum.read_page(topic, number).posts)


def applicants(forum: Forum, topic: str, host: Member) -> list[Post]:
    """Returns each member's first post in the thread, in order."""
    firsts: dict[str | None, Post] = {}
    for post in reversed(list(posts(forum, topic))):
        if post.author.id not in (None, host.id):
            firsts.setdefault(post.author.id, post)
    return list(firsts.values())


def members(forum: Forum, topic: str, names: Sequence[str]) -> list[Member]:
    """Finds members among the thread's authors, which even a guest can see, or else in the board's member list."""
    found: dict[str, Member] = {}
    wanted, ids = set(map(name_key, names)), set()
    for post in posts(forum, topic, most_pages=10) if wanted else ():
        ids.add(post.author.id)
        if post.author.id and name_key(post.author.name) in wanted:
            found.setdefault(name_key(post.author.name), post.author)
        if found.keys() == wanted:
            break
    if ids == {None}:  # The member list may still give ids, but no post would then be taken for a player's.
        raise Problem("engines.no_profile_links")
    return [found.get(name_key(name)) or _look_up(forum, name.strip()) for name in names]


def _look_up(forum: Forum, name: str) -> Member:
    try:
        member = forum.find_member(name)
    except (Refused, Unsupported):
        raise Problem("setup.no_member_list", name=name) from None
    if member is None:
        raise Problem("setup.no_member", name=name)
    return member


def _keep(workspace: Workspace, engine: str, root: str, username: str, zone: str | None) -> Account:
    with workspace.journal.transaction():
        on_board = (
            account for account in workspace.journal.accounts() if (account.engine, account.root) == (engine, root)
        )
        same = (account for account in on_board if account.username.casefold() == username.casefold())
        account = next(same, Account(engine=engine, root=root, username=username))
        account.zone = zone or account.zone
        return workspace.journal.save(account)


def _store(workspace: Workspace, account: Account, credentials: Credentials) -> None:
    secrets = {"password": credentials.password, "cookie": credentials.cookie, "agent": credentials.user_agent}
    workspace.secrets.set({f"{name}_{account.id}": value for name, value in secrets.items()})
    journal = workspace.journal
    with journal.transaction():
        journal.keep(Cookies(), account.id)
        journal.keep(Login(journal.note(Login, account.id).generation + 1), account.id)
