"""Keeps in memory the threads that the host counts with no game, so that a tap makes no request to the forum."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from secrets import token_urlsafe
from zoneinfo import ZoneInfo

from host.parsing.post_references import LiveThread
from host.service.workspace import Workspace
from host.tools.count import Request
from host.tools.thread_pages import BETWEEN_PAGES, download
from scraper import engines
from scraper.engines import ThreadAddress
from scraper.model import Page, Post

MOST_KEPT = 5


@dataclass
class CountSource:
    """A live thread with the pages read so far or, if it has no address, uploaded pages."""

    pages: list[Page] = field(default_factory=list)
    address: ThreadAddress | None = None
    zone: ZoneInfo | None = None

    def latest(self, workspace: Workspace, count: int) -> list[Page]:
        """Returns the first page and this many of the last ones, or all that were uploaded."""
        if self.address is None:
            return sorted(self.pages, key=lambda page: page.number)
        with self._thread(workspace, self.address) as thread:
            last = thread.page(1).last
            return [thread.page(1), *map(thread.page, range(max(last - count + 1, 2), last + 1))]

    def to_count(self, workspace: Workspace, request: Request) -> tuple[list[Page], Request]:
        if self.address is None:
            return self.pages, request
        with self._thread(workspace, self.address) as thread:
            return download(thread, request)

    @contextmanager
    def _thread(self, workspace: Workspace, address: ThreadAddress) -> Iterator[LiveThread]:
        with closing(workspace.browser()) as browser:
            forum = engines.connect(address.engine, address.root, browser, None, self.zone, workspace.themes)
            thread = LiveThread(forum, address.topic, self.pages, lambda: workspace.clock.sleep(BETWEEN_PAGES))
            try:
                yield thread
            finally:
                self.pages = list(thread.pages.values())


class CountSources:
    def __init__(self) -> None:
        self._kept: dict[str, CountSource] = {}

    def add(self, source: CountSource) -> str:
        name = token_urlsafe(6)
        self._kept = dict([*self._kept.items(), (name, source)][-MOST_KEPT:])
        return name

    def get(self, name: str) -> CountSource | None:
        return self._kept.get(name)


def likely_openings(pages: list[Page]) -> list[Post]:
    """Lists the posts that may open a day, the latest first: those of the thread's starter, if he is known."""
    posts = list({post.id: post for page in pages for post in page.posts}.values())
    return [post for post in reversed(posts) if pages[0].number > 1 or post.author == posts[0].author]
