"""Records in the journal what a pass over a thread has found.

Posts of the mafia's thread are recorded as private messages, so the rules and every view treat them as secret.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime

from adjudicator.game.state import Game
from adjudicator.game.threads import HIDDEN_POST
from adjudicator.record.entries import Body, Moment, Renamed
from host.service.game import GameService
from poster import header
from scraper.changes import MessageSeen, MessageWithdrawn, PostChange, PostEdited, PostGone, PostSeen
from scraper.model import Envelope, Member, Message, Post
from scraper.watch import PageRead


def record_read(service: GameService, read: PageRead, topic: str, posts_from: datetime | None, *, secret: bool) -> None:
    """A post from before `posts_from` was in the topic before the game came to it, and is left out."""
    if not read.changes:
        return
    game = service.review().game
    changes = [change for change in read.changes if not _predates(game, change, posts_from)]
    posts = [change.post for change in changes if isinstance(change, PostSeen | PostEdited)]
    seen_at = max([read.answered, *(post.stamp.earliest for post in posts)])
    if secret:
        bodies = [body for change in changes for body in _as_messages(service, game, change, topic, seen_at)]
    else:
        bodies = [*renamings(game, (post.author for post in posts)), *_as_posts(service, changes, topic)]
    service.journal.append(service.id, seen_at, *bodies)


def first_seen_after(read: PageRead, absent_at: datetime | None) -> PageRead:
    """Narrows each new post's stamp such as «5 минут назад» by the last time when we saw the thread without it."""

    def narrowed(change: PostChange) -> PostChange:
        if (
            isinstance(change, PostSeen)
            and absent_at
            and change.post.stamp.earliest < absent_at <= change.post.stamp.at
        ):
            return replace(change, post=replace(change.post, stamp=replace(change.post.stamp, earliest=absent_at)))
        return change

    return replace(read, changes=[narrowed(change) for change in read.changes])


def renamings(game: Game, members: Iterable[Member]) -> list[Renamed]:
    known = {player.member.id: player.name for player in game.players.values()}
    latest = {member.id: member for member in members if member.id}
    return [Renamed(member) for member in latest.values() if known.get(member.id, member.name) != member.name]


def _predates(game: Game, change: PostChange, posts_from: datetime | None) -> bool:
    if posts_from is None or not isinstance(change, PostSeen):
        return False
    return change.post.stamp.latest < posts_from and not game.is_host(change.post.author)


def _as_posts(service: GameService, changes: list[PostChange], topic: str) -> Iterator[Body]:
    new = {change.post.id for change in changes if isinstance(change, PostSeen)}
    for change in changes:
        if isinstance(change, PostSeen):
            # Our header looks like a merged post of the host's while the first post is also the last.
            if not (change.merged and header.is_only_block(change.post.text)):
                yield replace(change, topic=topic)
            continue
        post_id = change.post.id if isinstance(change, PostEdited) else change.post_id
        if post_id in new or service.journal.post(service.id, post_id):
            yield change


def _as_messages(service: GameService, game: Game, change: PostChange, topic: str, at: datetime) -> Iterator[Body]:
    """As in the inbox, nothing is stored that was written by someone outside the game."""
    match change:
        case PostSeen(post) if game.is_host(post.author) or game.seat_of(post.author, Moment(at, 0)):
            written = (post.edit.stamp if post.edit else post.stamp).earliest
            edited = post.edit is not None and not game.is_host(post.author)
            yield MessageSeen(_message(game, post), written, edited=edited, topic=topic)
        case PostEdited(post) if not game.is_host(post.author) and _stored(service, post.id):
            written = max(change.since, post.edit.stamp.earliest) if change.marked and post.edit else change.since
            yield MessageSeen(_message(game, post), written, edited=True, topic=topic)
        case PostGone(post_id) if seen := _stored(service, post_id):
            yield MessageWithdrawn(Envelope(seen.message.id, (seen.message.author,), "", withdrawn=True))


def _stored(service: GameService, post_id: str) -> MessageSeen | None:
    return service.journal.message(service.id, HIDDEN_POST + post_id)


def _message(game: Game, post: Post) -> Message:
    readers = (game.setup.host, *(player.member for player in game.mafia()))
    return replace(Message(**vars(post), recipients=readers), id=HIDDEN_POST + post.id)
