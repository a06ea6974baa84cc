"""Follows the ballots in the thread's order, applying the limit on changes (K3) and stopping at a majority (C4)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from operator import itemgetter
from typing import NamedTuple

from adjudicator.day.player_post import PlayerPost
from adjudicator.game.state import Game
from adjudicator.record.entries import Moment
from adjudicator.record.facts import Ballot
from adjudicator.record.findings import Finding, Source


class Cast(NamedTuple):
    moment: Moment
    ballot: Ballot
    posted: PlayerPost | None = None  # It is None if the host entered the ballot.


@dataclass(frozen=True)
class Majority:
    target: str | None  # It is None if the majority is for no execution.
    cut: Moment  # Stamps share minutes, so this is a place in the thread and not only a time.
    at: datetime  # The deciding post was surely written by then, so a read that begins later has seen all before it.
    source: Source | None  # It is None if a ruling or a player's leaving decided.


@dataclass
class RunningCount:
    game: Game
    voters: set[str]  # Whoever is not here has lost today's vote.
    history: list[Cast] = field(default_factory=list)
    last: dict[str, Ballot] = field(default_factory=dict)  # by voter, the oldest first
    refused: list[tuple[Moment, Finding]] = field(default_factory=list)
    majority: Majority | None = None
    _chosen: dict[str, Ballot] = field(default_factory=dict)  # A withdrawal does not replace a voter's ballot here.
    _changes: Counter[str] = field(default_factory=Counter)

    def follow(self, casts: Sequence[Cast]) -> None:
        """A player who leaves lowers the majority, so his leaving is a step too."""
        game = self.game
        ends_early = game.options.majority and game.phase.kind == "day"
        deaths = (player.death.moment for player in game.players.values() if player.death)
        steps: list[tuple[Moment, Cast | None]] = [(cast.moment, cast) for cast in casts]
        steps += [(moment, None) for moment in deaths if ends_early and game.periods[-1].opened < moment]
        rulings = [cast for cast in casts if not cast.posted]
        for moment, cast in sorted(steps, key=itemgetter(0)):
            if cast:
                self._take(cast)
            if ends_early and self._choice_of_majority(moment):
                # The day stays open to the host's rulings until its verdict (D1), and they may undo the majority.
                for ruling in (later for later in rulings if later.moment > moment):
                    self._take(Cast(moment, ruling.ballot))
                if ballot := self._choice_of_majority(moment):
                    self.majority = _majority(ballot, moment, cast.posted if cast else None)
                    return

    def _take(self, cast: Cast) -> None:
        ballot, voter = cast.ballot, cast.ballot.voter
        limit = self.game.options.vote_changes
        if limit is not None and cast.posted and self._is_a_change(cast):
            if self._changes[voter] >= limit:
                self.refused.append((cast.moment, cast.posted.finding("refused_vote", why="no_changes_left")))
                return
            # A withdrawal and the vote that follows it are one change.
            self._changes[voter] += not ballot.withdrawn
        if not ballot.withdrawn:
            self._chosen[voter] = ballot
        self.history.append(cast)
        self.last.pop(voter, None)  # Adding him again puts him last in the order.
        self.last[voter] = ballot

    def _is_a_change(self, cast: Cast) -> bool:
        """It is no change to replace a vote that lapsed because its target left the game (V11)."""
        before = self._chosen.get(cast.ballot.voter)
        if before is None or (before.target and not self.game.players[before.target].alive_at(cast.moment)):
            return False
        return cast.ballot.withdrawn or cast.ballot.choice != before.choice

    def _choice_of_majority(self, moment: Moment) -> Ballot | None:
        """Returns one of the ballots for the choice that more than half of the living hold at that moment."""
        living = {player.id for player in self.game.players.values() if player.alive_at(moment)}
        standing = [
            ballot
            for voter, ballot in self.last.items()
            if voter in living and voter in self.voters and (ballot.for_nobody or ballot.target in living)
        ]
        votes = Counter(ballot.choice for ballot in standing)
        return next((ballot for ballot in standing if votes[ballot.choice] >= votes_for_majority(len(living))), None)


def votes_for_majority(living: int) -> int:
    return living // 2 + 1


def _majority(ballot: Ballot, cut: Moment, posted: PlayerPost | None) -> Majority:
    if posted is None:
        return Majority(ballot.target, cut, cut.at, None)
    written_by = min(posted.entry.body.post.stamp.latest, posted.entry.at)
    return Majority(ballot.target, cut, max(cut.at, written_by), posted.source)
