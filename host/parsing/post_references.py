"""Finds the post that the host refers to, on a live board or in saved pages."""

import re
from collections.abc import Callable, Iterable

from config.phrases import Problem
from scraper.forum import Forum
from scraper.model import Page, Post

_ID_IN_LINK = re.compile(
    r"(?:[?&;](?:p|pid|comment|msg)=|#(?:p|pid_?|post-?|entry|(?:find)?comment-|msg)|/post-|/posts/|/post|/p/)(\d+)",
    re.IGNORECASE,
)
_TYPED = re.compile(r"(?:(?P<number>[№#n])|(?P<id>p|id))? ?([0-9]{1,12})", re.IGNORECASE)


def find_post(reference: str, by_id: Callable[[str], Post | None], by_number: Callable[[int], Post | None]) -> Post:
    """Resolves a link, an id like «p123», a number like «№12», or bare digits if they can mean only one post."""
    if typed := _TYPED.fullmatch(reference.strip()):
        found = [None if typed["number"] else by_id(typed[3]), None if typed["id"] else by_number(int(typed[3]))]
    else:
        found = [by_id(post_id) for post_id in _ID_IN_LINK.findall(reference)[-1:]]
    posts = {post.id: post for post in found if post}
    if len(posts) != 1:
        raise Problem("setup.which_post" if posts else "setup.no_post", post=reference.strip())
    return posts.popitem()[1]


def find_among(posts: Iterable[Post], reference: str) -> Post:
    by_id = {post.id: post for post in posts}
    return find_post(reference, by_id.get, {post.number: post for post in by_id.values()}.get)


class LiveThread:
    """A thread on a live board, whose pages are cached once read."""

    def __init__(
        self, forum: Forum, topic: str, known: Iterable[Page] = (), pause: Callable[[], None] = lambda: None
    ) -> None:
        """`pause` is called between two pages, to spare the board."""
        self._forum, self._topic, self._pause = forum, topic, pause
        self.pages = {page.number: page for page in known}

    def page(self, number: int) -> Page:
        if number not in self.pages:
            if self.pages:
                self._pause()
            self.pages[number] = self._forum.read_page(self._topic, number)
        return self.pages[number]

    def find(self, reference: str) -> Post:
        if "://" in reference and not _ID_IN_LINK.search(reference):  # Discourse's links name a post by its number.
            topic, post_id = self._forum.find_thread(reference.strip())
            if topic == self._topic and post_id and (post := self._with_id(post_id)):
                return post
        return find_post(reference, self._with_id, self._numbered)

    def page_of(self, number: int) -> int:
        """Returns the number of the page that holds the post with this number."""
        first = self.page(1)
        size = max([len(first.posts) + first.stubs, *(post.number for post in first.posts)])
        page = min((max(number, 1) - 1) // size + 1, first.last)
        # On boards that do not number deleted posts, a page may hold fewer numbers than its size.
        while first.stubs and page < first.last and all(post.number < number for post in self.page(page).posts):
            page += 1
        return page

    def _with_id(self, post_id: str) -> Post | None:
        cached = (post for page in self.pages.values() if (post := page.find(post_id)))
        return next(cached, None) or self._forum.find_post(self._topic, post_id)

    def _numbered(self, number: int) -> Post | None:
        return next((post for post in self.page(self.page_of(number)).posts if post.number == number), None)
