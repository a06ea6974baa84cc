"""Builds the players' posts from the evidence, with their edits, deletions (P5) and ratings (P7)."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from operator import attrgetter

from adjudicator.day.edits import follow_edits
from adjudicator.day.player_post import PlayerPost
from adjudicator.day.thread_order import displaced
from adjudicator.game.deadlines import READING_TIME
from adjudicator.game.player import Player, same_member
from adjudicator.game.state import Game
from adjudicator.record.entries import Entry, Moment, Record
from adjudicator.record.findings import Finding
from scraper.changes import PostEdited, PostGone, PostRated, PostSeen
from scraper.model import Post


def read_posts(game: Game, record: Record, closing: datetime | None) -> list[PlayerPost]:
    """Returns every post that is not the host's, in the forum's order."""
    posts = {}
    is_host, is_ours = cache(game.is_host), cache(game.threads.has)
    seen = record.all(PostSeen)
    moved = displaced(game, seen)
    for entry in seen:
        post = entry.body.post
        if not is_host(post.author) and is_ours(entry.body.topic):
            at, order = moved.get(entry.seq) or (post.stamp.at, entry.seq)
            moment = game.place(at, post.stamp.latest, order)
            posts[post.id] = PlayerPost(post, moment, game.period_at(moment), _poster(game, post, moment), entry)
            if closing and post.stamp.earliest < closing <= post.stamp.latest:
                _place_at_deadline(game, posts[post.id], closing)

    edits: dict[str, list[Entry[PostEdited]]] = defaultdict(list)
    for edit in record.all(PostEdited):
        edits[edit.body.post.id].append(edit)
    for posted in (each for each in posts.values() if each.post.edit or each.post.id in edits):
        if posted.player and posted.period:
            deadline = closing if posted.period is game.period else posted.period.deadline
            follow_edits(game, record, posted, edits[posted.post.id], deadline)
        elif posted.player and game.taken_up and posted.moment < game.periods[0].opened:
            follow_edits(game, record, posted, edits[posted.post.id], deadline=None)

    def in_game(change: Entry[PostGone] | Entry[PostRated]) -> PlayerPost | None:
        posted = posts.get(change.body.post_id) if game.period and not game.is_in_snapshot(change) else None
        return posted if posted and posted.player and posted.period else None

    for gone in record.all(PostGone):
        if deleted := in_game(gone):
            deleted.findings.append(deleted.finding("deleted_post", at=gone.at))
    for rating in record.all(PostRated) if game.options.notice_outsiders else ():
        if rated := in_game(rating):
            rated.findings += _rating(game, rated, rating)
    return sorted(posts.values(), key=attrgetter("moment"))


def _place_at_deadline(game: Game, posted: PlayerPost, closing: datetime) -> None:
    """A post whose stamp spans the deadline is taken as in time, and is marked unless we saw it soon enough."""
    stamp = posted.post.stamp
    follows_late_publication = stamp.earliest == stamp.at and posted.moment.at >= closing
    if posted.period is not game.period or follows_late_publication:
        return
    posted.moment = Moment(min(posted.moment.at, closing - timedelta.resolution), posted.moment.order)
    posted.may_be_late = min(stamp.latest, posted.entry.at) > closing + READING_TIME


def _poster(game: Game, post: Post, moment: Moment) -> Player | None:
    """In the thread only the mask plays. Counting a post of its owner's would tell everyone whose mask it is."""
    seat = game.seat_of(post.author, moment)
    return seat if seat and same_member(post.author, seat.holder_at(moment)) else None


def _rating(game: Game, posted: PlayerPost, rating: Entry[PostRated]) -> Iterator[Finding]:
    rater = rating.body.by
    seat = game.seat_of(rater, rating.moment)
    if not game.is_host(rater) and not (seat and seat.alive_at(Moment(rating.body.since, rating.seq))):
        about = f"{posted.post.id}.{rater.id or rating.seq}"
        yield posted.finding("outsider_rating", about=about, at=rating.at, name=rater.name, player=None)
