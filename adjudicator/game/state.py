"""The state of a game, which `fold` builds from published facts.

Only a publication changes this state. A deadline that passes does not end a phase; it only lets us draft the post
that will. So a phase goes through these stages, of which `Review` works out the middle two:

    stage      begins when                                    what counts
    open       the post that announces it appears             posts, votes and orders
    overdue    its deadline passes, or the host closes it     only what was stamped in time, as we come to read it
    closed     a complete read has followed the deadline      warnings and settlements, which redraft the closing post
    finished   the closing post appears, and opens the next   nothing: that post stores a snapshot of the phase

An extension or a new deadline makes an overdue or closed phase open again, and a pause keeps it from closing.
"""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property, lru_cache

from adjudicator import roles
from adjudicator.game.player import Player, same_member
from adjudicator.game.switch import Switch
from adjudicator.game.threads import Threads
from adjudicator.phases import OVER, SIGNUP, Phase, up_to_the_minute
from adjudicator.reading.aliases import all_forms
from adjudicator.reading.names.players import Names
from adjudicator.reading.votes.ways import WayOfVoting
from adjudicator.record.decisions import SetUp
from adjudicator.record.entries import Entry, Moment
from adjudicator.record.facts import (
    Aimed,
    Corrected,
    Learned,
    ListSent,
    Order,
    PhaseSnapshot,
    QuestionAsked,
)
from adjudicator.roles import Side, Winner
from config.options import Options
from config.rulebooks.schema import Rulebook
from scraper.model import Member


@dataclass
class Period:
    """One phase as it was played."""

    phase: Phase
    opened: Moment
    entry: int  # the journal's entry that opened it: the decisions after it are this phase's
    deadline: datetime
    deadline_entry: int  # the one that last set the deadline
    candidates: tuple[str, ...] = ()
    silenced: tuple[str, ...] = ()
    extended: bool = False
    former_deadlines: list[datetime] = field(default_factory=list)
    lists: list[tuple[Moment, ListSent]] = field(default_factory=list)
    questions: list[tuple[Moment, QuestionAsked]] = field(default_factory=list)
    accepted: dict[str, Order] = field(default_factory=dict)
    snapshot: PhaseSnapshot | None = None
    correction: Corrected | None = None  # It corrects the verdict or the morning that closed this phase.
    dead_corrected: bool = False  # That correction names other dead than the post did.


@dataclass
class Game:
    setup: SetUp
    players: dict[str, Player]
    maniac_side: Side
    threads: Threads = field(default_factory=Threads)
    periods: list[Period] = field(default_factory=list)
    publications: list[Moment] = field(default_factory=list)  # in the forum's order
    counter: Switch = field(default_factory=lambda: Switch(True))
    pause: Switch = field(default_factory=lambda: Switch(False))
    requests: Counter[str] = field(default_factory=Counter)  # granted requests for an extension
    warned_for: set[str] = field(default_factory=set)  # the keys of findings
    last_guest: str | None = None
    aimed_before: list[Aimed] = field(default_factory=list)
    learned: dict[str, Learned] = field(default_factory=dict)  # by the order's key
    deal: int | None = None  # None unless it is we who send the role messages
    taken_up: bool = False  # the host had run it by hand before
    winner: Winner | None = None
    ended: Moment | None = None
    ended_by: str | None = None  # the key of that publication

    @property
    def options(self) -> Options:
        return self.setup.options

    @property
    def rulebook(self) -> Rulebook:
        return self.setup.rulebook

    @property
    def period(self) -> Period | None:
        """The running phase, or None before the opening and after the end."""
        return self.periods[-1] if self.periods and not self.winner else None

    @property
    def phase(self) -> Phase:
        if self.winner:
            return OVER
        return self.periods[-1].phase if self.periods else SIGNUP

    @property
    def has_vote(self) -> bool:
        return self.phase.has_vote_under(self.options)

    @property
    def is_in_phase_of_deal(self) -> bool:
        """Tells whether the phase in which we sent the roles still runs, so that they may be dealt again."""
        return self.deal is not None and self.phase == self.periods[0].phase

    @property
    def deadline(self) -> datetime | None:
        """The deadline as it was announced, even if the host has closed the phase sooner."""
        return self.period.deadline if self.period else None

    def deadline_on_resuming(self, now: datetime) -> datetime | None:
        """After a pause the phase gets back the time that it had left, if it had any."""
        left = self.periods[-1].deadline - self.pause.since
        return up_to_the_minute(now + left) if left > timedelta(0) else None

    @property
    def period_of_deal(self) -> Period:
        """The phase in which the roles were last dealt or, if the game was taken up, the one in which that was done."""
        return [period for period in self.periods if period.phase == self.periods[0].phase][-1]

    @property
    def snapshots(self) -> list[PhaseSnapshot]:
        """The snapshots of the finished phases."""
        closed = self.periods if self.winner else self.periods[:-1]
        return [period.snapshot for period in closed if period.snapshot]

    @property
    def alive(self) -> list[Player]:
        return [player for player in self.players.values() if player.death is None]

    @property
    def has_roles(self) -> bool:
        return bool(self.players) and all(player.card for player in self.players.values())

    @property
    def has_masks(self) -> bool:
        return any(player.owner for player in self.players.values())

    @cached_property
    def horizon(self) -> datetime | None:
        """The time before which posts and messages need not be loaded, or None if all of them are needed.

        Finished phases are in their snapshots, so a review needs only what was recorded since the last snapshot. If
        day 2's verdict was drafted at 20.00 and published at 23.00, the horizon of night 2 is 19.55, which includes a
        margin for the clocks. The journal still loads an older post if it was edited or deleted after the horizon.
        """
        closed = [period.snapshot.taken_at for period in self.periods[:-1] if period.snapshot]
        return min(closed[-1], self.periods[-1].opened.at) - timedelta(minutes=5) if closed else None

    def is_in_snapshot(self, entry: Entry[object]) -> bool:
        """Tells whether this evidence was judged in the last snapshot, and so must not be judged again."""
        snapshot = self.periods[-2].snapshot if len(self.periods) > 1 else None
        return snapshot is not None and entry.seq <= snapshot.last_entry and entry.at <= self.periods[-1].opened.at

    @cached_property
    def names(self) -> Names:
        own_names = [player.name for player in self.players.values()]
        return _shared(Names({p.id: (p.name, *all_forms(p.aliases, own_names)) for p in self.players.values()}))

    @cached_property
    def host_names(self) -> Names:
        return _shared(Names({host.name: (host.name,) for host in (self.setup.host, *self.setup.cohosts)}))

    @cached_property
    def way_of_voting(self) -> WayOfVoting:
        return WayOfVoting.of(self.options)

    def period_at(self, moment: Moment) -> Period | None:
        if self.ended and moment >= self.ended:
            return None
        for period in reversed(self.periods):
            if period.opened <= moment:
                return period
        return None

    def is_host(self, member: Member) -> bool:
        return any(same_member(member, host) for host in (self.setup.host, *self.setup.cohosts))

    def seat_of(self, member: Member, moment: Moment) -> Player | None:
        """Finds the seat of a player's account, which may be a mask or its owner's own."""
        for player in self._seats_ever_held.get(member.id, ()):
            if player.is_played_by(member, moment):
                return player
        return None

    @cached_property
    def _seats_ever_held(self) -> dict[str | None, list[Player]]:
        """Lists the seats by the ids of their holders, because a review looks up the author of every post."""
        seats: dict[str | None, list[Player]] = {}
        for player in self.players.values():
            former = (*(member for member, _ in player.predecessors), *filter(None, player.former_owners))
            for holder in (*player.accounts, *former):
                seats.setdefault(holder.id, []).append(player)
        return seats

    def names_at(self, moment: Moment | None) -> dict[str, str]:
        """Names whoever held each seat at that moment or, with None, whoever holds it now."""
        return {p.id: p.holder_at(moment).name if moment else p.name for p in self.players.values()}

    def end_of(self, period: Period) -> Moment | None:
        """Returns the moment at which the next phase opened, or None for the last phase."""
        return next((later.opened for later in self.periods if later.entry > period.entry), None)

    def mafia(self, moment: Moment | None = None) -> list[Player]:
        """Lists the living members of all families by rank."""
        living = [player for player in self.players.values() if player.alive_at(moment)] if moment else self.alive
        return sorted((p for p in living if self.family_of(p)), key=lambda p: p.card.rank if p.card else 0)

    def family_of(self, player: Player) -> str | None:
        return self.rulebook.family_of(player.role)

    def family(self, player: Player, moment: Moment | None = None) -> list[Player]:
        """Lists the living members of his family by rank, so the senior comes first (N2)."""
        return [member for member in self.mafia(moment) if self.family_of(member) == self.family_of(player)]

    def holder(self, slot: str) -> Player | None:
        """Returns a living player whose role has this slot. Of a family it is the senior."""
        return next((p for p in (*self.mafia(), *self.alive) if slot in self.rulebook.slots_of(p.role)), None)

    def chooses_side(self, player: Player) -> bool:
        return player.role is not None and self.rulebook.roles[player.role].chooses_side

    def has_lost_vote(self, player: Player, day: int) -> bool:
        """The first warning never costs a vote (W1)."""
        limit = self.options.warnings_to_lose_vote
        return limit is not None and any(warning.day == day for warning in player.warnings[limit - 1 :])

    def leaves_if_absent_again(self, player: Player) -> bool:
        """Tells whether one more missed day or vote would take him out of the game (P6, K6)."""
        limit = self.options.misses_to_leave
        return limit is not None and player.used["missed_day"] + 1 >= limit

    def winner_without(self, leaving: set[str], side: Side | None = None) -> Winner | None:
        if not self.has_roles:
            return None
        staying = [player.role for player in self.alive if player.role and player.id not in leaving]
        return roles.winner(self.rulebook, staying, side or self.maniac_side)

    def place(self, earliest: datetime, latest: datetime, order: float) -> Moment:
        """Places a post or a message among our own publications, although its stamp is only an interval.

        Many forums show no seconds, so "20.00" means any time from `earliest`, 20.00.00, to `latest`, 20.00.59. Say
        that we published the morning at 20.00.30, and a vote is stamped 20.00. If the journal recorded the vote after
        the morning (`order` is its entry's number), it gets the time 20.00.30 and belongs to the day. Otherwise it gets
        20.00.00 and belongs to the night.
        """
        if not self.publications or self.publications[-1].at <= earliest:
            return Moment(earliest, order)
        start, end = (bisect_right(self.publications, time, key=lambda ours: ours.at) for time in (earliest, latest))
        passed = [ours.at for ours in self.publications[start:end] if ours.order < order]
        return Moment(passed[-1] if passed else earliest, order)


@lru_cache(maxsize=64)
def _shared(names: Names) -> Names:
    """Returns the first equal object, so that the caches of later reviews need not compare every name."""
    return names
