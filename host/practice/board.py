"""A forum in memory: its state, its rules and its bad habits. Each method is a member's act or a plain view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import wraps
from itertools import count
from sys import maxsize
from threading import RLock
from typing import Concatenate, ParamSpec, TypeVar

from config.clock import Clock
from host.practice.records import Account, StoredMessage, StoredPost, Topic
from scraper.errors import Refused, Throttled, Uncertain
from scraper.forum import Picture
from scraper.model import Member


@dataclass(frozen=True)
class Quirks:
    """How a board behaves. The defaults are phpBB's."""

    posts_per_page: int = 10
    longest_text: int = 60_000
    flood_wait: timedelta = timedelta(seconds=15)  # shared by posts and messages
    most_recipients: int = 5
    inbox_capacity: int = 50
    hides_edits_of_last_post: bool = True
    hides_moderators_edits: bool = True
    rounds_to_the_minute: bool = True  # edit lines and the stamps of messages
    merges_posts_within: timedelta = timedelta()  # a member's next post is appended to his last, with no edit line


PHPBB = Quirks()
IDEAL = Quirks(
    posts_per_page=1000,
    longest_text=maxsize,
    flood_wait=timedelta(),
    most_recipients=maxsize,
    inbox_capacity=maxsize,
    hides_edits_of_last_post=False,
    hides_moderators_edits=False,
    rounds_to_the_minute=False,
)


P = ParamSpec("P")
R = TypeVar("R")


def atomic(act: Callable[Concatenate["Board", P], R]) -> Callable[Concatenate["Board", P], R]:
    @wraps(act)
    def alone(board: "Board", /, *args: P.args, **kwargs: P.kwargs) -> R:
        with board.mutex:
            return act(board, *args, **kwargs)

    return alone


class Board:
    def __init__(self, clock: Clock, quirks: Quirks = PHPBB) -> None:
        self.clock = clock
        self.quirks = quirks
        self.mutex = RLock()
        self.topics: dict[str, Topic] = {}
        self._accounts: dict[str | None, Account] = {}
        self._topic_of: dict[str, str] = {}
        self._queue: dict[str, StoredPost] = {}
        self._messages: dict[str, StoredMessage] = {}
        self._order = count(1)

    # Members

    @atomic
    def join(
        self, name: str, *, password: str | None = None, moderator: bool = False, premoderated: bool = False
    ) -> Member:
        """Joining again gives the same member, and takes nothing from him."""
        member = self.find_member(name) or Member(str(len(self._accounts) + 2), name)  # phpBB's guest is number 1
        account = self._accounts.setdefault(member.id, Account(member))
        account.password = password or account.password
        account.moderator |= moderator
        account.premoderated |= premoderated
        return member

    @atomic
    def find_member(self, name: str) -> Member | None:
        members = (account.member for account in self._accounts.values())
        return next((member for member in members if member.name.casefold() == name.casefold()), None)

    def account(self, member_id: str | None) -> Account:
        if member_id not in self._accounts:
            raise Refused("practice.no_member")
        return self._accounts[member_id]

    @atomic
    def rename(self, member: Member, name: str) -> Member:
        """The new name shows on all that he has written or received."""
        renamed = self.account(member.id).member = Member(member.id, name)
        for topic in self.topics.values():
            for post in topic.posts:
                if post.author.id == member.id:
                    self._put(replace(post, author=renamed))
        for message in self.messages:
            to = tuple(map(self._current, message.to))
            self._messages[message.id] = replace(message, author=self._current(message.author), to=to)
        return renamed

    def refuse_messages(self, member: Member) -> None:
        self.account(member.id).takes_messages = False

    # Topics

    def topic(self, topic: str) -> Topic:
        if topic not in self.topics:
            raise Refused("practice.no_topic")
        return self.topics[topic]

    def open_topic(self, topic: str, member: Member) -> Topic:
        """The topic, if he may write in it."""
        if self.topic(topic).locked and not self.account(member.id).moderator:
            raise Refused("practice.locked")
        return self.topic(topic)

    def posts(self, topic: str) -> tuple[StoredPost, ...]:
        return self.topic(topic).posts

    def topic_of(self, post_id: str) -> Topic:
        """Where the post stands, or stood before it was deleted."""
        if post_id not in self._topic_of:
            raise Refused("practice.no_post")
        return self.topics[self._topic_of[post_id]]

    def get(self, post_id: str) -> StoredPost:
        for post in self.topic_of(post_id).posts:
            if post.id == post_id:
                return post
        raise Refused("practice.no_post")

    @atomic
    def start_topic(self, author: Member, title: str, text: str) -> str:
        topic = str(len(self.topics) + 1)
        self._check_length(text)
        self.topics[topic] = Topic(topic, title)
        self._put(self._write(topic, author, text))
        return topic

    @atomic
    def post(
        self, topic: str, author: Member, text: str, picture: Picture | None = None, *, patient: bool = False
    ) -> str:
        """Returns the id of the post that now holds the text. A `patient` author never meets the flood wait."""
        self.open_topic(topic, author)
        self._check_length(text)
        self._take_turn(author, patient)
        if self.account(author.id).premoderated:
            self.queue(topic, author, text, picture)
            raise Uncertain("practice.queued")
        for last in self.posts(topic)[-1:]:
            if last.author.id == author.id and self.clock.now() - last.at < self.quirks.merges_posts_within:
                return self._put(replace(last, text=f"{last.text}\n\n{text}", picture=picture or last.picture))
        return self._put(self._write(topic, author, text, picture))

    @atomic
    def queue(self, topic: str, author: Member, text: str, picture: Picture | None = None) -> str:
        """A post that nobody sees until `approve`, which puts it where its time says."""
        post = self._write(topic, author, text, picture)
        self._queue[post.id] = post
        return post.id

    @atomic
    def approve(self, post_id: str) -> None:
        self._put(self._queue.pop(post_id))

    def editable(self, post_id: str, editor: Member) -> StoredPost:
        post = self.get(post_id)
        if post.author.id != editor.id and not self.account(editor.id).moderator:
            raise Refused("practice.not_yours")
        self.open_topic(post.topic, editor)
        return post

    @atomic
    def edit(self, post_id: str, editor: Member, text: str, *, silently: bool = False) -> None:
        post = self.editable(post_id, editor)
        self._check_length(text)
        silently |= self.quirks.hides_edits_of_last_post and post is self.posts(post.topic)[-1]
        silently |= self.quirks.hides_moderators_edits and self.account(editor.id).moderator
        edit = post.edit if silently else post.next_edit(self._current(editor), self.clock.now())
        self._put(replace(post, text=text, edit=edit))

    @atomic
    def attach(self, post_id: str, picture: Picture | None) -> None:
        self._put(replace(self.get(post_id), picture=picture))

    @atomic
    def rate(self, post_id: str, by: Member) -> None:
        post = self.get(post_id)
        self._put(replace(post, raters=tuple(dict.fromkeys((*post.raters, self._current(by))))))

    @atomic
    def delete(self, post_id: str) -> None:
        topic = self.topic_of(post_id)
        self.topics[topic.id] = replace(topic, posts=tuple(post for post in topic.posts if post.id != post_id))

    @atomic
    def retitle(self, topic: str, title: str) -> None:
        self.topics[topic] = replace(self.topic(topic), title=title)

    @atomic
    def lock(self, topic: str, locked: bool = True) -> None:
        self.topics[topic] = replace(self.topic(topic), locked=locked)

    # Private messages

    @property
    def messages(self) -> tuple[StoredMessage, ...]:
        with self.mutex:
            return tuple(self._messages.values())

    def message(self, message_id: str) -> StoredMessage:
        if message_id not in self._messages:
            raise Refused("practice.no_post")
        return self._messages[message_id]

    def received(self, member: Member) -> tuple[StoredMessage, ...]:
        """All that was sent to him, whether or not he has come for it."""
        return tuple(message for message in self.messages if any(to.id == member.id for to in message.to))

    def sent(self, member: Member) -> tuple[StoredMessage, ...]:
        return tuple(message for message in self.messages if message.author.id == member.id and not message.withdrawn)

    @atomic
    def send(
        self,
        author: Member,
        to: Sequence[Member],
        subject: str,
        text: str,
        answering: str | None = None,
        *,
        patient: bool = False,
    ) -> str:
        recipients = tuple(dict.fromkeys(map(self._current, to)))
        self._check_recipients(recipients)
        self._check_length(text)
        if not subject.strip():
            raise Refused("practice.no_subject")
        message_id = str(len(self._messages) + 1)
        exchange = self.message(answering).exchange if answering else message_id
        self._take_turn(author, patient)
        self._messages[message_id] = StoredMessage(
            id=message_id,
            order=next(self._order),
            author=self._current(author),
            text=text,
            at=self.clock.now(),
            to=recipients,
            subject=subject,
            exchange=exchange,
        )
        for recipient in recipients:
            self.account(recipient.id).arriving.append(message_id)
        return message_id

    @atomic
    def edit_message(self, message_id: str, text: str) -> None:
        message = self._undelivered(message_id)
        edit = message.next_edit(message.author, self.clock.now())
        self._messages[message_id] = replace(message, text=text, edit=edit)

    @atomic
    def withdraw_message(self, message_id: str) -> None:
        self._messages[message_id] = replace(self._undelivered(message_id), withdrawn=True)

    @atomic
    def collect(self, member: Member, *, release: bool = False) -> tuple[StoredMessage, ...]:
        """He lists his inbox, oldest first. A batch that does not fit is held whole, until he asks to `release` it."""
        account = self.account(member.id)
        batch, account.arriving = account.arriving, []
        for message_id in batch:
            self._messages[message_id] = replace(self._messages[message_id], delivered=True)
        if release:
            batch, account.held = account.held + batch, []
        fits = not account.inbox or len(account.inbox) + len(batch) <= self.quirks.inbox_capacity
        (account.inbox if fits else account.held).extend(batch)
        return tuple(self._messages[message_id] for message_id in sorted(account.inbox, key=int))

    @atomic
    def open_message(self, member: Member, message_id: str) -> StoredMessage:
        message, account = self.message(message_id), self.account(member.id)
        if message_id not in account.inbox and message.author.id != member.id:
            raise Refused("practice.no_post")
        account.opened.add(message_id)
        return message

    @atomic
    def discard_message(self, member: Member, message_id: str) -> None:
        self.account(member.id).inbox.remove(message_id)

    def _current(self, member: Member) -> Member:
        return self.account(member.id).member

    def _write(self, topic: str, author: Member, text: str, picture: Picture | None = None) -> StoredPost:
        post = StoredPost(
            id=str(len(self._topic_of) + 1),
            order=next(self._order),
            author=self._current(author),
            text=text,
            at=self.clock.now(),
            topic=self.topic(topic).id,
            picture=picture,
        )
        self._topic_of[post.id] = topic
        return post

    def _put(self, post: StoredPost) -> str:
        topic = self.topics[post.topic]
        before = (other for other in topic.posts if other.order < post.order)
        after = (other for other in topic.posts if other.order > post.order)
        self.topics[topic.id] = replace(topic, posts=(*before, post, *after))
        return post.id

    def _undelivered(self, message_id: str) -> StoredMessage:
        message = self.message(message_id)
        if message.delivered:
            raise Refused("practice.delivered")
        return message

    def _take_turn(self, author: Member, patient: bool) -> None:
        account, now = self.account(author.id), self.clock.now()
        wait = account.last_wrote + self.quirks.flood_wait - now if account.last_wrote else timedelta()
        if self.quirks.flood_wait and wait > timedelta() and not (patient or account.moderator):
            raise Throttled("practice.flood", wait=wait)
        account.last_wrote = now

    def _check_length(self, text: str) -> None:
        if not text.strip():
            raise Refused("practice.empty")
        if len(text) > self.quirks.longest_text:
            raise Refused("practice.too_long", most=self.quirks.longest_text)

    def _check_recipients(self, recipients: Sequence[Member]) -> None:
        if not recipients:
            raise Refused("practice.no_recipient")
        if len(recipients) > self.quirks.most_recipients:
            raise Refused("practice.too_many_recipients", most=self.quirks.most_recipients)
        for recipient in recipients:
            if not self.account(recipient.id).takes_messages:
                raise Refused("practice.takes_no_messages", name=recipient.name)
