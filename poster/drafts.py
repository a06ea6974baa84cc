"""A draft is a proposal put into words, together with the host's prose and his decision on it.

Drafts are never stored. `compose` derives them from the journal each time, and works out each one's status from the
entries that carry its key. An approval names a revision, which is a hash of all that the host was shown, so it stops
counting as soon as any of that changes, and an `ApprovalExpired` entry keeps it from counting again. Before a draft
is sent, an `Intended` entry freezes its text. From then on the draft is "in doubt": it may be on the forum already,
so only the forum or the host can move it on.

    status    event                                               next status
    --------  --------------------------------------------------  ------------------------------------------
    waiting   the host or `poster.automatic` approves it          approved
    waiting   the host rejects it                                 rejected if the game needs it, or else gone
    rejected  the host approves it after all                      approved
    rejected  its revision changes                                waiting
    approved  its revision changes, or it goes and comes back     stale, which is answered like waiting
    approved  the daemon records the intent and sends it          sending
    sending   it is read back from the forum                      published
    sending   the forum refuses it for now                        approved
    sending   the forum refuses it for good                       failed, which is answered like waiting
    sending   we cannot send on this forum                        by_hand, for the host to copy
    sending   `PATIENCE` passes and it has not been read back     lost
    lost      it is read back, or the host says that it is there  published
    lost      the host asks to send it again                      approved
    lost      the host gives it up                                failed

A `by_hand` draft moves on as a `lost` one does. A published draft is no longer proposed, and its facts join the game.
A draft that another approval covers, such as a role message after the opening, begins as approved.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal

from adjudicator import chance
from adjudicator.game.state import Game
from adjudicator.proposals.in_order import propose
from adjudicator.proposals.proposal import Proposal
from adjudicator.record.canonical import canonical_json
from adjudicator.record.decisions import Approve, Reject, Rewrite
from adjudicator.record.draft_kinds import DraftKey, DraftKind, Traits
from adjudicator.record.entries import ApprovalExpired, Entry, Failed, HostsItem, Intended, Record
from adjudicator.record.facts import DeadlineSet, ListSent, PhaseOpened, PhaseSnapshot
from adjudicator.review import Review
from config.phrases import Phrase, Problem
from config.wording import DEADLINE, Wording
from poster.prose import exposed, prose_for, unnamed_dead

# A text that is not found on the forum this long after it was sent counts as lost.
PATIENCE = timedelta(minutes=10)

Status = Literal[
    "waiting",
    "stale",
    "failed",
    "rejected",
    "approved",
    "sending",
    "lost",
    "by_hand",
]
IN_DOUBT: tuple[Status, ...] = ("sending", "lost", "by_hand")


@dataclass(frozen=True, kw_only=True)
class Draft:
    proposal: Proposal
    status: Status
    text: str  # The text is exactly what would be sent now.
    editable: str  # The host edits the text with `config.wording.DEADLINE` in place of the deadline.
    subject: str = ""
    revision: str  # The revision is a hash of the facts, the prose and the doubts that the host was shown.
    basis: str = ""  # The basis is a hash of the facts alone.
    usual: str = ""  # The usual text is the editable one without the host's prose.
    prose: Rewrite | None = None
    approval: Approve | None = None
    by_hand: tuple[HostsItem, ...] = ()  # The host has since written these himself, and they may say the same.
    exposed: tuple[str, ...] = ()  # His prose names the roles of these living players.
    unnamed: tuple[str, ...] = ()  # These players die in it, and his own text does not name them.
    unconfirmed: bool = False  # It is a message, and a post of the host's may have changed the game unknown to us.
    unsent_roles: bool = False  # It closes a phase that some players have spent without their role messages.
    obsolete: bool = False  # It is in doubt, and the rules would no longer propose it.
    trouble: str = ""  # The last attempt to send it failed for this reason.
    broken_template: Phrase | None = None  # If the host's template fails, this says why, and the default is used.

    @property
    def key(self) -> DraftKey:
        return self.proposal.key

    @property
    def traits(self) -> Traits:
        return self.proposal.kind.traits

    @property
    def prose_outdated(self) -> bool:
        return bool(self.prose and self.prose.basis and self.prose.basis != self.basis)

    @property
    def needs_confirmation(self) -> bool:
        """The host's own text hides our statement of the facts, so he must vouch for one that may not fit them."""
        return bool(self.unnamed or (self.prose and self.prose.text and self.prose_outdated))

    @property
    def needs_a_look(self) -> bool:
        """A draft that needs a look is never approved automatically."""
        unsure_prose = self.exposed or self.unnamed or self.prose_outdated or (self.prose and self.prose.autosaved)
        return bool(self.proposal.doubts or self.by_hand or unsure_prose or self.unconfirmed or self.unsent_roles)

    @property
    def is_secret(self) -> bool:
        """A draft is secret if it reveals a role or an order that the players do not know yet."""
        proposal = self.proposal
        if proposal.kind.traits.edits_first_post:  # The header only repeats what was announced.
            return False
        reveals_roles = proposal.kind.traits.reveals_roles or proposal.values.get("dead")
        # What it said before may name the role of a player who now stays alive.
        shows_earlier_text = self.traits.closes_phase and (self.prose_outdated or self.status == "stale")
        return bool(proposal.to or proposal.discreet or reveals_roles or shows_earlier_text)


def compose(review: Review, now: datetime, wording: Wording) -> list[Draft]:
    """Returns the drafts in doubt as they were sent, and then the others in the order of sending."""
    record = review.record
    proposals: dict[str, Proposal] = {proposal.key: proposal for proposal in propose(review, now)}
    doubtful = [_in_doubt(review, entry, proposals.get(key), now) for key, entry in record.in_doubt.items()]
    unsent = [proposal for key, proposal in proposals.items() if key not in record.in_doubt]
    unconfirmed = any(proposal.to for proposal in unsent) and _may_be_announced(review, unsent)
    owes_roles = any(p.kind is DraftKind.ROLE and not record.is_rejected(p.key) for p in proposals.values())
    drafts = (
        _draft(
            review,
            proposal,
            wording,
            # A role does not depend on the course of the game, and the host's own words are his to judge.
            unconfirmed=unconfirmed and bool(proposal.to) and proposal.kind not in (DraftKind.ROLE, DraftKind.WORDS),
            unsent_roles=owes_roles and proposal.kind.traits.closes_phase,
        )
        for proposal in unsent
    )
    return [*doubtful, *drafts]


def _may_be_announced(review: Review, proposals: list[Proposal]) -> bool:
    """Tells whether the forum may hold an announcement that the journal lacks, as it does after a restore."""
    closings = (proposal for proposal in proposals if proposal.kind.traits.closes_phase)
    written = (item for proposal in closings for item in _written_by_hand(review.game, review.record, proposal))
    return bool(review.unknown_announcements) or any(written)


def _draft(review: Review, proposal: Proposal, wording: Wording, *, unconfirmed: bool, unsent_roles: bool) -> Draft:
    game, record = review.game, review.record
    prose = prose_for(record, proposal)
    broken = None
    try:
        plain, with_story, subject = _words(game, proposal, prose, wording)
    except Problem as problem:
        wording, broken = Wording(), problem.phrase
        plain, with_story, subject = _words(game, proposal, prose, wording)
    editable = prose.text if prose and prose.text else with_story
    by_hand = tuple(_written_by_hand(game, record, proposal))
    basis = chance.digest(canonical_json((plain, list(_hashed_facts(proposal)), proposal.to)))[:12]
    doubts = [finding.key for finding in proposal.doubts] + ["unconfirmed"] * unconfirmed
    asked = doubts, [item.post.id for item in by_hand]
    draft = Draft(
        proposal=proposal,
        status="waiting",
        text=wording.fill(editable, proposal.values.get("deadline"), game.options),
        editable=editable,
        subject=subject,
        # The hash is salted, or whoever saw it could try the few texts that it might stand for.
        revision=chance.ticket(game.setup.seed, basis, canonical_json((editable, asked)))[:12],
        basis=basis,
        usual=plain,
        prose=prose,
        by_hand=by_hand,
        exposed=exposed(game, proposal, prose),
        unnamed=unnamed_dead(game, proposal, prose),
        unconfirmed=unconfirmed,
        unsent_roles=unsent_roles,
        broken_template=broken,
    )
    return _decided(draft, record)


def _words(game: Game, proposal: Proposal, prose: Rewrite | None, wording: Wording) -> tuple[str, str, str]:
    """Returns the text without the story, the text with it, and the subject."""
    values = {**proposal.values, "number": game.setup.number, "story": "", "answering": bool(proposal.answering)}
    plain = with_story = wording.render(proposal.kind.value, values, game.options, game.rulebook)
    # Filling it in now raises if the deadline's template is broken.
    wording.fill(DEADLINE, proposal.values.get("deadline"), game.options)
    if prose and prose.story:
        with_story = wording.render(proposal.kind.value, values | {"story": prose.story}, game.options, game.rulebook)
        with_story = f"{prose.story}\n\n{plain}" if with_story == plain else with_story
    return plain, with_story, wording.render("_subject", values, game.options, game.rulebook) if proposal.to else ""


def _hashed_facts(proposal: Proposal) -> Iterator[object]:
    """Leaves out deadlines, which are set at sending, and phase snapshots, which only restate the evidence."""
    if proposal.extends:
        yield proposal.extends
    for fact in proposal.facts:
        if isinstance(fact, PhaseOpened | DeadlineSet | ListSent):
            yield {name: value for name, value in vars(fact).items() if name != "deadline"}
        elif not isinstance(fact, PhaseSnapshot):
            yield fact


def _written_by_hand(game: Game, record: Record, proposal: Proposal) -> Iterator[HostsItem]:
    if proposal.kind.traits.edits_first_post:
        return
    readers = {member.id for player in proposal.to for member in game.players[player].accounts}
    for item in record.by_hand:
        same_audience = item.to & readers if readers else not item.to
        is_header = not item.to and item.post.number == 1 and "+" not in item.post.id  # A merged part is a post.
        if same_audience and not is_header and item.post.stamp.latest >= proposal.since:
            yield item


def _decided(draft: Draft, record: Record) -> Draft:
    trouble, expired = "", False
    for step in reversed(record.responses(draft.key)):
        match step:
            case Failed(final=True):
                return replace(draft, status="failed", trouble=step.reason)
            case Failed():
                trouble = trouble or step.reason
            case ApprovalExpired():
                expired = True
            case Approve():
                status: Status = "approved" if step.revision == draft.revision and not expired else "stale"
                return replace(draft, status=status, approval=step, trouble=trouble)
            case Reject() if step.revision == draft.revision:
                return replace(draft, status="rejected")
            case Reject():
                return draft
    covered = draft.proposal.covered and not draft.needs_a_look
    return replace(draft, status="approved" if covered else "waiting", trouble=trouble)


def _in_doubt(review: Review, entry: Entry[Intended], proposal: Proposal | None, now: datetime) -> Draft:
    intent = entry.body
    seats = (review.game.seat_of(member, entry.moment) for member in intent.to)
    as_sent = Proposal(key=intent.key, since=entry.at, to=tuple(seat.id for seat in seats if seat))
    as_sent = replace(proposal or as_sent, since=entry.at, facts=intent.facts, doubts=())
    return Draft(
        proposal=as_sent,
        status="by_hand" if intent.by_hand else "lost" if now - entry.at >= PATIENCE else "sending",
        text=intent.text,
        editable=intent.text,
        subject=intent.subject,
        revision=intent.revision,
        obsolete=proposal is None,
        by_hand=tuple(_written_by_hand(review.game, review.record, as_sent)),
    )
