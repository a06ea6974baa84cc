"""Gives the rules their view of the journal: evidence, decisions and deliveries, in the order of recording."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, Generic, NamedTuple, Self, TypeVar

from adjudicator.record.decisions import Approve, Decision, Reject, Settle, SetUp, Void
from adjudicator.record.draft_kinds import DraftKey, DraftKind
from adjudicator.record.facts import Fact
from adjudicator.record.findings import Source
from scraper.changes import Change, MessageSeen, PostSeen
from scraper.model import Member, Post


@dataclass(frozen=True)
class ReadComplete:
    """Records a full read of the phase's pages and the inbox, which began at this time by the board's clock."""

    began: datetime


@dataclass(frozen=True)
class ReadingGap:
    since: datetime


@dataclass(frozen=True)
class ThreadMoved:
    """A moderator has merged a topic into another, or its address now redirects there."""

    topic: str
    to: str
    url: str
    read_until: datetime | None = None  # An unknown post in the new topic from before this time is not the game's.


@dataclass(frozen=True)
class Renamed:
    member: Member


class _ByKind:
    """Makes the decoder pick a fact's class by its tag. Pydantic is imported late, as the rules do not need it."""

    @staticmethod
    def __get_pydantic_core_schema__(union: Any, handler: Any) -> Any:
        from pydantic import Discriminator

        return handler.generate_schema(Annotated[union, Discriminator("kind")])


@dataclass(frozen=True, kw_only=True)
class Intended:
    """This is recorded before anything is sent, so that after a crash we look for the post and do not repeat it."""

    key: DraftKey
    kind: DraftKind
    revision: str
    text: str
    subject: str = ""
    to: tuple[Member, ...] = ()
    facts: tuple[Annotated[Fact, _ByKind], ...] = ()
    complete: bool = True  # It is False if the board's limit on recipients left some for another message.
    by_hand: bool = False  # We cannot send it, and wait for the host to do so.
    topic: str = ""  # It is posted in this topic. With `to` as well, that is the thread of the mafia.


@dataclass(frozen=True)
class Published:
    intent: Intended
    source: Source  # Its id is empty if the host only says that he sent it.


@dataclass(frozen=True)
class Failed:
    """Records that the board certainly took nothing, or that the host says so. Only this allows sending again."""

    key: str
    reason: str = ""
    final: bool = False  # Trying again would not help, so the draft goes back to the host.
    translations: Mapping[str, str] = field(default_factory=dict)  # The reason is kept in each language.


@dataclass(frozen=True)
class ApprovalExpired:
    """Records that an approved draft changed or went away, so that its approval is not used if it comes back."""

    key: str


Evidence = Change | ReadComplete | ReadingGap | Renamed | ThreadMoved
Delivery = Intended | Published | Failed
Body = Evidence | Decision | Delivery | ApprovalExpired
Response = Approve | Reject | Failed | ApprovalExpired  # A draft can get any of these responses.

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Moment(NamedTuple):
    """Sorts events in the forum's order: by their time, and then by which of them we saw first."""

    at: datetime
    order: float  # It is the number of an entry, or a fraction for a post that belongs between two entries.


@dataclass(frozen=True)
class Entry(Generic[T_co]):
    seq: int
    at: datetime
    body: T_co

    @property
    def moment(self) -> Moment:
        return Moment(self.at, self.seq)


@dataclass(frozen=True)
class HostsItem:
    """This is a post or a private message written by the host or a co-host."""

    seq: int
    post: Post
    source: Source
    to: frozenset[str | None]  # It is empty for a post.

    @classmethod
    def of(cls, seq: int, seen: PostSeen | MessageSeen) -> Self:
        if isinstance(seen, PostSeen):
            return cls(seq, seen.post, Source.of(seen.post), frozenset())
        message = seen.message
        recipients = frozenset(member.id for member in message.recipients)
        return cls(seq, message, Source(message.id, seen.written, url=message.url), recipients)


def _with_last_take_up(entries: list[Entry[Body]]) -> list[Entry[Body]]:
    """A take-up that the host has mended stands in the place of the first, so all that followed still follows it."""
    take_ups = [e for e in entries if isinstance(e.body, Published) and e.body.intent.kind is DraftKind.TAKE_UP]
    if len(take_ups) < 2:
        return entries
    first, later = take_ups[0], {entry.seq for entry in take_ups[1:]}
    return [Entry(e.seq, e.at, take_ups[-1].body) if e is first else e for e in entries if e.seq not in later]


@dataclass
class Record:
    """Holds a game's entries, except those that were undone. Evidence from before `Game.horizon` may be left out."""

    entries: list[Entry[Body]]
    _by_type: dict[type, list[Entry[Any]]] = field(init=False, default_factory=lambda: defaultdict(list))

    def __post_init__(self) -> None:
        self.last_entry = self.entries[-1].seq if self.entries else 0
        void = {entry.body.entry for entry in self.entries if isinstance(entry.body, Void)}
        self.entries = _with_last_take_up([entry for entry in self.entries if entry.seq not in void])
        for entry in self.entries:
            self._by_type[type(entry.body)].append(entry)

    @classmethod
    def of(cls, bodies: Iterable[Body], at: datetime) -> "Record":
        return cls([Entry(seq, at, body) for seq, body in enumerate(bodies, 1)])

    def all(self, kind: type[T], after: int = 0) -> list[Entry[T]]:
        entries = self._by_type.get(kind, [])
        return entries[bisect_right(entries, after, key=lambda entry: entry.seq) :]

    def last(self, kind: type[T], after: int = 0) -> Entry[T] | None:
        entries = self._by_type.get(kind)
        return entries[-1] if entries and entries[-1].seq > after else None

    @property
    def setup(self) -> SetUp:
        return self.all(SetUp)[-1].body

    @cached_property
    def published(self) -> dict[str, Entry[Published]]:
        return {entry.body.intent.key: entry for entry in self.all(Published) if entry.body.intent.complete}

    @cached_property
    def settlements(self) -> dict[str, Settle]:
        return {entry.body.finding: entry.body for entry in self.all(Settle)}

    def responses(self, key: str) -> Sequence[Response]:
        """Returns the draft's approvals, rejections, failures and expiries, in order."""
        return self._responses.get(key, ())

    def is_rejected(self, key: str) -> bool:
        responses = self.responses(key)
        return bool(responses) and isinstance(responses[-1], Reject)

    @cached_property
    def open_approvals(self) -> set[str]:
        """Returns the keys of the drafts that are approved and have yet to be sent."""
        unsent = self._responses.keys() - self.published.keys() - self.in_doubt.keys()
        return {key for key in unsent if isinstance(self.last_word(key), Approve)}

    def last_word(self, key: str) -> Response | None:
        """Returns the latest response, passing over the failures after which we simply try again."""
        return next((r for r in reversed(self.responses(key)) if not isinstance(r, Failed) or r.final), None)

    @cached_property
    def _responses(self) -> dict[str, list[Response]]:
        entries: list[Entry[Response]] = [*self.all(Approve), *self.all(Reject), *self.all(Failed)]
        entries += self.all(ApprovalExpired)
        by_key = defaultdict(list)
        for entry in sorted(entries, key=lambda entry: entry.seq):
            by_key[entry.body.key].append(entry.body)
        return by_key

    @cached_property
    def in_doubt(self) -> dict[str, Entry[Intended]]:
        """Returns what we sent, or gave the host to send, and have not yet seen on the forum."""
        intents = self.all(Intended)
        if not intents:
            return {}
        first = intents[0].seq
        deliveries: list[Entry[Delivery]] = [*intents, *self.all(Published, first), *self.all(Failed, first)]
        pending: dict[str, Entry[Intended]] = {}
        for entry in sorted(deliveries, key=lambda entry: entry.seq):
            step = entry.body.intent if isinstance(entry.body, Published) else entry.body
            if isinstance(step, Intended) and step.kind.traits.edits_first_post:
                # A new header outdates those that the host never copied.
                pending = {key: older for key, older in pending.items() if older.body.kind is not step.kind}
            if isinstance(entry.body, Intended):
                pending[step.key] = Entry(entry.seq, entry.at, entry.body)
            else:
                pending.pop(step.key, None)
        return pending

    @cached_property
    def hosts_items(self) -> list[HostsItem]:
        hosts = {member.id for member in (self.setup.host, *self.setup.cohosts)}
        posts = [entry for entry in self.all(PostSeen) if entry.body.post.author.id in hosts]
        messages = [e for e in self.all(MessageSeen) if e.body.message.author.id in hosts and not e.body.edited]
        items = [HostsItem.of(e.seq, e.body) for e in posts] + [HostsItem.of(e.seq, e.body) for e in messages]
        return sorted(items, key=lambda item: item.seq)

    @cached_property
    def by_hand(self) -> list[HostsItem]:
        """Returns the host's posts and messages that match no publication of ours."""
        ours = {(bool(entry.body.intent.to), entry.body.source.id) for entry in self.all(Published)}
        return [item for item in self.hosts_items if (bool(item.to), item.post.id) not in ours]

    @cached_property
    def read_until(self) -> datetime | None:
        """Returns the time up to which everything on the forum has been read."""
        return max((entry.body.began for entry in self.all(ReadComplete)), default=None)
