"""From the evidence to the players' posts, each with what later befell it: edits, deletion (P5) and ratings (P7)."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from adjudicator.edits import follow_edits
from adjudicator.findings import Finding
from adjudicator.game import Game
from adjudicator.record import Entry, Moment, Record
from adjudicator.turn import Turn
from scraper.changes import PostEdited, PostGone, PostRated, PostSeen


def read_turns(game: Game, record: Record, closing: datetime | None) -> list[Turn]:
    """In the forum's order."""
    turns = {}
    for entry in record.all(PostSeen):
        post = entry.body.post
        if not game.is_host(post.author):
            moment = game.place(post.stamp.at, post.stamp.latest, entry.seq)
            turns[post.id] = Turn(post, moment, game.period_at(moment), game.seat_of(post.author, moment), entry)

    edits: dict[str, list[Entry[PostEdited]]] = defaultdict(list)
    for edit in record.all(PostEdited):
        edits[edit.body.post.id].append(edit)
    for turn in turns.values():
        if turn.player and turn.period:
            deadline = closing if turn.period is game.period else turn.period.deadline
            follow_edits(game, record, turn, edits[turn.post.id], deadline)
        elif turn.player and game.taken_up and turn.moment < game.periods[0].opened:
            follow_edits(game, record, turn, edits[turn.post.id], deadline=None)

    in_game = {post_id: turn for post_id, turn in turns.items() if turn.player and turn.period and game.period}
    for gone in record.all(PostGone):
        if gone.body.post_id in in_game and not game.has_minuted(gone):
            deleted = in_game[gone.body.post_id]
            deleted.findings.append(deleted.finding("deleted_post", at=gone.at))
    for rating in record.all(PostRated):
        if rating.body.post_id in in_game and not game.has_minuted(rating):
            rated = in_game[rating.body.post_id]
            rated.findings += _rating(game, rated, rating)
    return sorted(turns.values(), key=lambda turn: turn.moment)


def _rating(game: Game, turn: Turn, rating: Entry[PostRated]) -> Iterator[Finding]:
    rater = rating.body.by
    seat = game.seat_of(rater, rating.moment)
    if not game.is_host(rater) and not (seat and seat.alive_at(Moment(rating.body.since, rating.seq))):
        about = f"{turn.post.id}.{rater.id or rating.seq}"
        yield turn.finding("outsider_rating", about=about, at=rating.at, name=rater.name, player=None)
