"""A seat in the game, with the members who have held it."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from adjudicator.phases import Phase
from adjudicator.record.entries import Moment
from adjudicator.record.facts import Cause, Warned
from adjudicator.roles import Card, Role
from scraper.model import Member


@dataclass(frozen=True)
class Death:
    cause: Cause
    moment: Moment
    phase: Phase
    period: int  # This is the `Period.entry`, since two blitzes of one day have the same phase.


@dataclass
class Player:
    """A seat in the game, and the member who holds it now."""

    id: str
    member: Member
    card: Card | None
    owner: Member | None = None  # If there is one, `member` is his mask, and only the closing post may name him.
    aliases: list[str] = field(default_factory=list)
    predecessors: list[tuple[Member, Moment]] = field(default_factory=list)  # each with the moment that he left
    former_owners: list[Member | None] = field(default_factory=list)  # one for each of the predecessors
    death: Death | None = None
    returned: Moment | None = None  # A correction last brought him back then.
    warnings: list[Warned] = field(default_factory=list)
    used: Counter[str] = field(default_factory=Counter)  # by `Tallied.what`

    @property
    def name(self) -> str:
        return self.member.name

    @property
    def role(self) -> Role | None:
        return self.card.role if self.card else None

    def holder_at(self, moment: Moment) -> Member:
        for member, left in self.predecessors:
            if moment < left:
                return member
        return self.member

    def owner_at(self, moment: Moment) -> Member | None:
        former = zip(self.former_owners, self.predecessors, strict=True)
        return next((owner for owner, (_, left) in former if moment < left), self.owner)

    def is_played_by(self, member: Member, moment: Moment) -> bool:
        if same_member(member, self.holder_at(moment)):
            return True
        owner = self.owner_at(moment)
        return owner is not None and same_member(member, owner)

    @property
    def accounts(self) -> tuple[Member, ...]:
        """The accounts from which the present holder may write to the host."""
        return (self.owner, self.member) if self.owner else (self.member,)

    @property
    def holder_key(self) -> str | None:
        """Tells the present holder from all others in a draft's key, without naming the owner of a mask."""
        if self.owner and self.predecessors:
            return f"{self.member.id}.{self.predecessors[-1][1].order}"
        return self.member.id

    def alive_at(self, moment: Moment) -> bool:
        return self.death is None or moment < self.death.moment

    def held_seat_at(self, moment: Moment) -> bool:
        """Tells whether the present holder already had the seat at that moment."""
        return not self.predecessors or self.predecessors[-1][1] <= moment

    def seated_before(self, time: datetime) -> bool:
        """Like `held_seat_at`, but a time in the minute of a substitution is taken for the predecessor's."""
        return not self.predecessors or self.predecessors[-1][1].at < time


def same_member(one: Member, other: Member) -> bool:
    """Compares ids, since names change. A guest has no id, and never equals a member of the same name."""
    return one.id == other.id and (one.id is not None or one.name == other.name)
