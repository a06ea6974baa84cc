"""A player's private message to the host, as the rules take it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from adjudicator.game.player import Player
from adjudicator.game.state import Game
from adjudicator.night import slots
from adjudicator.record.entries import Entry, Moment
from adjudicator.record.facts import Order
from adjudicator.record.findings import EXCERPT, Finding, Kind, Source
from adjudicator.roles import Act
from scraper.changes import MessageSeen
from scraper.model import Message


@dataclass(frozen=True)
class Letter:
    key: str
    entry: Entry[MessageSeen]
    sender: Player
    moment: Moment
    chat: str | None  # It went to this family's conversation, whoever wrote it.
    in_chat: bool  # A member of that family wrote it.

    @property
    def message(self) -> Message:
        return self.entry.body.message

    @property
    def written_by(self) -> datetime:
        """Returns the latest time at which this text can have been written."""
        if self.entry.body.edited and not self.message.edit:
            return self.entry.at
        return min((self.message.edit or self.message).stamp.latest, self.entry.at)

    def order(self, game: Game, act: Act, target: str | None, slot: str = "") -> Order:
        return Order(
            key=self.key,
            actor=self.sender.id,
            power=slot or slots.slot_for(game, self.sender, act),
            act=act,
            target=target,
            at=self.moment.at,
            message=self.message.id,
            in_chat=self.in_chat,
        )

    def finding(self, kind: Kind, **details: Any) -> Finding:
        return Finding(
            kind=kind,
            about=self.key,
            at=self.moment.at,
            name=self.sender.name,
            player=self.sender.id,
            source=Source(self.message.id, self.moment.at, url=self.message.url),
            text=self.message.text[:EXCERPT],
            **details,
        )
