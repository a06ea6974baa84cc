"""When and how far to read a game's thread (promises 4, 5 and 8)."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from adjudicator.decisions import SetUp
from adjudicator.game import Game
from adjudicator.record import ReadingGap, Renamed
from adjudicator.review import Review
from config.clock import WOBBLE
from host.commands.state import ThreadState
from host.commands.table import Table
from host.daemon.shift import Shift
from journal.sightings import Sightings
from poster import header
from scraper.changes import PostChange, PostEdited, PostSeen
from scraper.errors import ForumError, Unsupported
from scraper.model import Member
from scraper.watch import watch

MISSED_POLLS = 3
SHORTEST_GAP = timedelta(minutes=15)  # but for one that spans a deadline
WHOLE_SWEEP = timedelta(hours=23)
# A thread may be far older than its game.
LOOK_BACK = timedelta(days=30)
# Each post is read this long before and after its hour for edits ends.
EDGES = (-timedelta(seconds=10), timedelta(seconds=2))


def read_thread(shift: Shift, table: Table, *, anyway: bool = False, thoroughly: bool = False) -> None:
    state, review, now = shift.journal.note(ThreadState, table.id), table.review(), shift.forum.now()
    tried = state.tried_at or now
    deadline = review.awaited if review.awaited and review.awaited <= now else None
    edges = [written for edge, written in hour_edges(review, tried) if edge <= now]
    unswept = deadline is not None and not is_swept(state, review, now)
    closing = deadline and unswept and (tried < deadline or not state.trouble)
    due = anyway or thoroughly or edges or closing or shift.is_due(state.tried_at, shift.poll)
    if not due or shift.must_keep_quiet:
        return

    floor = min([review.record.all(SetUp)[0].at, *(p.opened.at for p in review.game.periods[:1])]) - LOOK_BACK
    sweep_every = timedelta(minutes=shift.workspace.settings.sweep_minutes)
    whole = thoroughly or shift.is_due(state.swept_all_at, WHOLE_SWEEP)
    sweep = whole or shift.is_due(state.swept_at, sweep_every) or unswept
    depths = [*edges, *([floor] if whole else [_day_began(review.game, now)] if sweep else [])]
    try:
        began = min(_read(shift, table, topic, min(depths, default=None), floor) for topic in _topics(review.game))
    except Unsupported:
        began = now  # the host reads this forum himself, and the gap says so
        shift.unreadable.add(table.id)
        if unswept:
            shift.journal.append(table.id, now, ReadingGap(review.game.periods[-1].opened.at))
    except ForumError as error:
        state.tried_at, state.trouble = shift.forum.now(), shift.failed(error, state.trouble, table)
        shift.journal.keep(state, table.id)
        return
    with shift.journal.transaction():
        if state.read_at and state.read_at <= shift.forum.now():
            began = max(began, state.read_at)  # our clock was set back, and the board's answer has corrected it
            spans_deadline = review.awaited and state.read_at < review.awaited <= began
            if began - state.read_at > max(MISSED_POLLS * shift.poll, timedelta() if spans_deadline else SHORTEST_GAP):
                shift.journal.append(table.id, began, ReadingGap(state.read_at))
        shift.recovered(state.trouble, table)
        state.tried_at, state.read_at, state.trouble = began, began, None
        state.swept_at = began if sweep else state.swept_at
        state.swept_all_at = began if whole else state.swept_all_at
        shift.journal.keep(state, table.id)
    shift.fresh.add(table.id)


def is_swept(state: ThreadState, review: Review, now: datetime) -> bool:
    """Whether the running phase's pages have all been read since the deadline that is awaited."""
    return bool(review.awaited and state.swept_at and review.awaited <= state.swept_at <= now + WOBBLE)


def hour_edges(review: Review, after: datetime) -> Iterator[tuple[datetime, datetime]]:
    """When to read, and how far back."""
    hour = timedelta(minutes=review.game.options.edit_minutes)
    for entry in review.record.all(PostSeen):
        post = entry.body.post
        edges = post.stamp.earliest + hour + EDGES[0], post.stamp.latest + hour + EDGES[1]
        if edges[1] > after and review.game.period and review.game.seat_of(post.author, entry.moment):
            yield from ((edge, post.stamp.at) for edge in edges if edge > after)


def renamings(game: Game, members: Iterable[Member]) -> list[Renamed]:
    known = {player.member.id: player.name for player in game.players.values()}
    latest = {member.id: member for member in members if member.id}
    return [Renamed(member) for member in latest.values() if known.get(member.id, member.name) != member.name]


def _topics(game: Game) -> list[str]:
    signup = None if game.periods else game.setup.signup_topic
    return [signup, game.setup.topic] if signup else [game.setup.topic]


def _day_began(game: Game, now: datetime) -> datetime:
    periods = game.periods[-2:] if game.phase.kind == "blitz" else game.periods[-1:]
    return periods[0].opened.at if periods else now


def _read(shift: Shift, table: Table, topic: str, back_to: datetime | None, floor: datetime) -> datetime:
    """Returns when the read began."""
    memory = Sightings(shift.journal.database, table.id, topic)
    reads = watch(shift.forum, topic, memory, back_to, floor)
    with shift.journal.transaction():
        for read in reads:
            posts = [change.post for change in read.changes if isinstance(change, PostSeen | PostEdited)]
            seen_at = max([read.answered, *(post.stamp.earliest for post in posts)])
            renamed = renamings(table.review().game, (post.author for post in posts)) if posts else []
            shift.journal.append(table.id, seen_at, *renamed, *filter(_is_news, read.changes))
            memory.remember(read.asked, read.changed, read.unchanged)
    return min(read.asked for read in reads)


def _is_news(change: PostChange) -> bool:
    """Our block, added to a first post that is still the last, looks like a post of the host's merged into it."""
    return not (isinstance(change, PostSeen) and change.merged and header.has_marks(change.post.text))
