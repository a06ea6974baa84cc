"""Reads as much of a thread as is needed, and tells what is new, edited, rated or gone (promise 5)."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Protocol

from scraper import merges
from scraper.changes import PostChange, PostEdited, PostGone, PostRated, PostSeen, Sighting
from scraper.errors import Unreadable
from scraper.forum import Forum, Habits
from scraper.model import EditLine, Page, Post

Recalled = dict[str, tuple[Sighting, datetime]]  # by id, with when each was last seen


class Memory(Protocol):
    def recall(self, ids: Collection[str]) -> Recalled: ...

    def written_since(self, moment: datetime) -> Recalled: ...


@dataclass
class PageRead:
    """What one request showed. A post had its old text at some time after `asked`, or its new one by `answered`."""

    asked: datetime
    answered: datetime
    changes: list[PostChange] = field(default_factory=list)
    changed: list[Sighting] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)


def watch(forum: Forum, topic: str, memory: Memory, back_to: datetime | None, floor: datetime) -> list[PageRead]:
    """Oldest page first. It reads backwards, since a deletion in mid-read then moves posts toward us, not past us.

    It stops at a page that starts with a known post in its known place, written before `back_to`, or else at `floor`.
    """
    reads: list[PageRead] = []
    top: Page | None = None
    met: set[str] = set()
    number: int | None = None
    while True:
        asked = forum.now()
        page = forum.read_page(topic, number)
        only_stubs = not page.posts and page.stubs > 0 and page.number > 1
        if not (page.posts or only_stubs) or (number is not None and page.number > number):
            raise Unreadable("watch.wrong_page")
        if only_stubs:
            number = page.number - 1
            continue
        top = top or page
        known = memory.recall([post.id for post in page.posts])
        # If our own clock had jumped ahead, the answer has just set it right.
        read = PageRead(min(asked, forum.now()), forum.now())
        for post in page.posts:
            if post.id not in met:
                met.add(post.id)
                _compare(post, page, known.get(post.id), forum.habits, read)
        reads.insert(0, read)
        first = page.posts[0]
        in_place = first.id in known and known[first.id][0].number == first.number
        if page.number == 1 or first.stamp.at < floor or (in_place and (not back_to or first.stamp.at < back_to)):
            break
        number = page.number - 1
    # A queued post that surfaces in mid-read does move the others past us, and the last page then starts earlier.
    may_have_surfaced = any(isinstance(change, PostSeen) for read in reads[:-1] for change in read.changes)
    if may_have_surfaced and forum.read_page(topic, top.number).posts[0].id not in met:
        raise Unreadable("watch.wrong_page")
    missing = [sighting for sighting, _ in memory.written_since(first.stamp.at).values() if sighting.id not in met]
    return reads + list(_look_for(forum, topic, missing, first))


def _look_for(forum: Forum, topic: str, missing: list[Sighting], first: Post) -> Iterator[PageRead]:
    """A post that is missing from its page may only have moved to another."""
    for sighting in missing:
        if not sighting.gone and sighting.number >= first.number:
            asked = forum.now()
            if forum.find_post(topic, sighting.id) is None:
                yield PageRead(asked, forum.now(), [PostGone(sighting.id)], [replace(sighting, gone=True)])


def _compare(post: Post, page: Page, known: tuple[Sighting, datetime] | None, habits: Habits, read: PageRead) -> None:
    old, since = known or (None, post.stamp.earliest)
    marked = old is not None and _is_new(post.edit, old.edit)
    now = Sighting(
        id=post.id,
        number=post.number,
        written=old.written if old else post.stamp,
        fingerprint=post.fingerprint,
        # A board may drop the edit line, or show it in words that drift.
        edit=post.edit if marked or old is None else old.edit,
        raters=tuple(dict.fromkeys((*(old.raters if old else ()), *post.raters))),
        last=page.number == page.last and post is page.posts[-1],
        text=merges.whole_text(post) if habits.merges_posts_within else "",
        seams=old.seams if old else (),
    )
    if old is None:
        read.changes.append(PostSeen(post, oversized=post.id in page.oversized))
    elif merges.was_appended(old, now, since, habits):
        now = replace(now, seams=(*old.seams, len(old.text)))
        read.changes.append(PostSeen(merges.last_part(post, now.seams, since, read.answered, marked), merged=True))
    elif marked or now.fingerprint != old.fingerprint:
        now, parts = merges.edited_parts(post, old, now)
        read.changes += [PostEdited(part, since, marked, _is_hideable(old, since, habits)) for part in parts]
    read.changes += [PostRated(post.id, rater, since) for rater in now.raters[len(old.raters) if old else 0 :]]
    if now == old:
        read.unchanged.append(post.id)
    else:
        read.changed.append(now)


def _is_hideable(old: Sighting, since: datetime, habits: Habits) -> bool:
    """Whether the engine would leave unmarked an edit that the author made right after `since`."""
    grace = habits.hides_edits_within
    return (bool(grace) and since - old.written.earliest <= grace) or (habits.hides_edits_of_last_post and old.last)


def _is_new(line: EditLine | None, old: EditLine | None) -> bool:
    if line is None or old is None:
        return line is not None
    if line.count is not None and old.count is not None:
        return line.count != old.count
    return line.stamp.earliest > old.stamp.latest
