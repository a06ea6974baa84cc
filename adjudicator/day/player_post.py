"""Describes a post as the rules see it: whose it is, in which phase it falls, and which of its texts counts."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from adjudicator.game.player import Player
from adjudicator.game.state import Game, Period
from adjudicator.record.entries import Entry, Moment
from adjudicator.record.findings import EXCERPT, Finding, Kind, Source
from scraper.changes import PostSeen
from scraper.model import Post


@dataclass(slots=True)
class PlayerPost:
    """A post by anyone but the host, whether or not its author plays."""

    post: Post  # Of an edited post, only the version that counts is kept.
    moment: Moment
    period: Period | None
    player: Player | None
    entry: Entry[PostSeen]
    version: int = 0  # The original is version 0, and each edit adds one.
    edited_unseen: bool = False  # It was edited late before our first read, so the original is unknown.
    may_be_late: bool = False  # Its stamp fits both sides of the running phase's deadline.
    findings: list[Finding] = field(default_factory=list)
    by_present_holder: bool = field(init=False)  # The author holds the seat now, rather than having been replaced.

    def __post_init__(self) -> None:
        self.by_present_holder = self.player is not None and self.player.held_seat_at(self.moment)

    @property
    def about(self) -> str:
        """Identifies this version of the post, so that the host's ruling on it lapses when the post is edited."""
        return f"{self.post.id}.{self.version}" if self.version else self.post.id

    @property
    def source(self) -> Source:
        return Source.of(self.entry.body.post)

    def place_in(self, game: Game) -> tuple[str, datetime]:
        """Returns the post's topic and time, which together tell which of the game's threads it belongs to."""
        return self.entry.body.topic or game.setup.topic, self.entry.body.post.stamp.latest

    def finding(self, kind: Kind, **details: Any) -> Finding:
        known: dict[str, Any] = {
            "about": self.post.id,
            "at": self.moment.at,
            "name": self.player.name if self.player and self.by_present_holder else self.post.author.name,
            "player": self.player.id if self.player else None,
            "source": self.source,
            "text": self.post.text[:EXCERPT],
        }
        return Finding(kind=kind, **known | details)
