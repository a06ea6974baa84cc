"""Restores the thread's order among posts whose stamps do not tell it.

Such posts are ordered by their entries in the journal, which is right unless a page was recorded after the next one,
as happens when it fails to load for a while. A stamp such as "5 minutes ago" can swap two pages of one read, too.
"""

from collections.abc import Iterator, Sequence

from adjudicator.game.state import Game
from adjudicator.record.entries import Entry, Moment
from scraper.changes import PostSeen


def displaced(game: Game, entries: Sequence[Entry[PostSeen]]) -> dict[int, Moment]:
    """Returns, by its entry, the moment of each post that its own stamp and entry would put in the wrong place."""
    moments: dict[int, Moment] = {}
    for run in _disturbed_runs(sorted(entries, key=lambda entry: entry.body.post.stamp.at)):
        times = sorted(entry.body.post.stamp.at for entry in run)
        # The host's posts keep their moments, because the game is built on them. The others are fitted in between.
        after = Moment(times[0], min(entry.seq for entry in run) - 1)
        for place, (entry, time) in enumerate(zip(run, times, strict=True), 1):
            if game.is_host(entry.body.post.author):
                after = Moment(entry.body.post.stamp.at, entry.seq)
            else:
                moments[entry.seq] = Moment(max(time, after.at), after.order + place / (len(run) + 1))
    return moments


def _disturbed_runs(entries: list[Entry[PostSeen]]) -> Iterator[list[Entry[PostSeen]]]:
    """Sorts the posts in place, and yields each stretch in which some have moved."""
    stretches: list[tuple[int, int]] = []
    for end in range(1, len(entries)):
        start = end
        while start and _precedes(entries[end].body, entries[start - 1].body):
            start -= 1
        if start < end:
            entries.insert(start, entries.pop(end))
            while stretches and stretches[-1][1] >= start:
                start = min(start, stretches.pop()[0])
            stretches.append((start, end))
    return (entries[start : end + 1] for start, end in stretches)


def _precedes(one: PostSeen, other: PostSeen) -> bool:
    """Tells whether the board shows that `one` was written first, although it seems to be no earlier than `other`.

    A deletion between two reads lowers a post's number, and ids need not rise, so in one topic neither is trusted
    against the other. Between two topics, the ids of whole posts are all that there is to go by.
    """
    post, rival = one.post, other.post
    same_topic = one.topic == other.topic
    if (same_topic and post.number > rival.number) or post.stamp.earliest > rival.stamp.latest:
        return False
    if not (post.number and rival.number):  # The host has pasted one of them in.
        return False
    ours, theirs = _id_numbers(post.id), _id_numbers(rival.id)
    if not same_topic:
        return len(ours) == len(theirs) == 1 and ours < theirs
    return ours < theirs if ours and theirs else post.number < rival.number


def _id_numbers(post_id: str) -> list[int]:
    """Returns [7, 1] for the merged part `7+1`, and nothing for an id that is no number."""
    parts = post_id.split("+")
    return [int(part) for part in parts] if all(part.isdecimal() for part in parts) else []
