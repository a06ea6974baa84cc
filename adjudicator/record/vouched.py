"""Finds the posts that the host had marked as sent before we could read them."""

import re
from functools import lru_cache

from adjudicator.record.entries import HostsItem, Published, Record


def posts_vouched_for(record: Record) -> dict[int, HostsItem]:
    """Returns each such post by the entry of its publication."""
    vouched = [entry for entry in record.all(Published) if not (entry.body.source.id or entry.body.intent.to)]
    found: dict[int, HostsItem] = {}
    for item in (item for item in record.by_hand if not item.to) if vouched else ():
        earlier = (entry for entry in vouched if entry.seq < item.seq and entry.seq not in found)
        if entry := next((e for e in earlier if _words(e.body.intent.text) == _words(item.post.text)), None):
            found[entry.seq] = item
    return found


@lru_cache(maxsize=256)
def _words(text: str) -> str:
    """Leaves out tags, spacing and punctuation, which differ between a text and the post that shows it."""
    return re.sub(r"\[[^]]*]|\W", "", text)
