"""Gives every interface access to one game. All decisions pass through `GameService.perform`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import groupby
from typing import NamedTuple, get_args

from adjudicator import chance
from adjudicator.proposals.announcements import requested
from adjudicator.record import decisions
from adjudicator.record.decisions import Approve, AskCount, Decision, Reject, Rewrite, Say, Separate, SetUp, Void
from adjudicator.record.draft_kinds import ENTERED, DraftKind, request_key, subject_of
from adjudicator.record.entries import ApprovalExpired, Body, Entry
from adjudicator.record.findings import Finding
from adjudicator.review import Review
from adjudicator.validation import validation_error
from config.clock import Clock
from config.phrases import Problem, Translator
from config.rulebooks.editing import structure
from config.rulebooks.schema import Rulebook
from config.wording import Wording
from host.service.actions import draft_actions
from host.service.shared_letters import has_shared_letters, reconcile
from host.service.undoing import undoable
from journal.journal import Journal
from journal.notes import AccountState, ThreadState
from journal.tables import GameRow
from poster.drafts import IN_DOUBT, Draft, compose
from scraper.bbcode import to_spans
from scraper.changes import PostEdited, PostSeen

LONGEST_PROSE = 20_000
REPEAT_WITHIN = timedelta(minutes=10)
# This matches the keys of the posts whose story can be written before they are drafted.
FUTURE_POST = re.compile(
    "|".join(k.key(r"\d+") if k.traits.closes_phase else k for k in DraftKind if k.traits.story_ahead)
)
NO_EVIDENCE = datetime(9000, 1, 1, tzinfo=UTC)  # With this horizon, only facts and decisions are loaded.


class _Composed(NamedTuple):
    review: Review
    at: datetime
    drafts: list[Draft]


class GameService:
    def __init__(self, journal: Journal, row: GameRow, wording: Wording, clock: Clock) -> None:
        self.journal = journal
        self.id, self.name, self.account_id = row.id, row.name, row.account_id
        self.wording = wording
        self._clock = clock
        self._horizon: datetime | None = NO_EVIDENCE
        self._review: Review | None = None
        self._composed: _Composed | None = None

    def now(self) -> datetime:
        """Returns the time by the board's clock."""
        offset = self.journal.note(AccountState, self.account_id).clock_offset
        return self._clock.now() + timedelta(seconds=offset)

    def review(self) -> Review:
        """Loads only the evidence that the running phase needs, so a long game costs no more than a short one."""
        with self.journal.database.reading():
            while True:
                record = self.journal.record(self.id, self._horizon)
                if self._review is None or self._review.record is not record:
                    self._review = Review(record)
                if self._review.game.horizon == self._horizon:
                    return self._review
                self._horizon = self._review.game.horizon

    @property
    def rulebook(self) -> Rulebook:
        return self.review().game.rulebook

    def translator(self, say: Translator) -> Translator:
        """Adapts the host's translator to this game: to its rulebook's names, and to the zone of its posts."""
        return say.using(self.rulebook).beside(self.review().game.options.zone)

    def drafts(self, now: datetime | None = None) -> list[Draft]:
        review, now = self.review(), now or self.now()
        composed = self._composed  # It is read once, since another thread may replace it.
        if composed is None or composed.review is not review or composed.at != now:
            composed = self._composed = _Composed(review, now, compose(review, now, self.wording))
        return composed.drafts

    # Finding things by what the host sees or types.

    def handle(self, thing: Draft | Finding) -> str:
        """Returns its key, or an opaque code if the key would reveal who has a night role."""
        secret = thing.is_secret if isinstance(thing, Finding) else bool(thing.proposal.to)
        code = chance.ticket(self.review().game.setup.seed, chance.HANDLE, thing.key)[:6]
        return f"pm:{code}" if secret else self.public_key(thing.key)

    def public_key(self, key: str) -> str:
        """Disguises the key of an extension that a role asked for, and returns any other key as it is.

        The host's own extension is numbered by the entry of his request, so a role's is numbered by the entry of its
        letter or of the order that he entered. The history hides all three.
        """
        if not key.startswith(request_key("")):
            return key
        order = key.removeprefix(request_key(""))
        # The key of an edited letter has its version after a dot.
        entries = (self.journal.message_entry(self.id, message) for message in (order, order.rpartition(".")[0]))
        return DraftKind.EXTENSION.key(next(filter(None, entries), order.removeprefix(ENTERED)))

    def published_key(self, shown: str) -> str:
        """Returns the stored key of a published announcement, given its public key or the stored one."""
        return next((key for key in self.review().record.published if self.public_key(key) == shown), shown)

    def draft(self, handle: str, *, or_successor: bool = False) -> Draft:
        if draft := self.find_draft(handle, or_successor=or_successor):
            return draft
        raise Problem("validation.no_draft", key=handle)

    def find_draft(self, handle: str, *, or_successor: bool = False, now: datetime | None = None) -> Draft | None:
        """With `or_successor`, an unsent draft that is gone gives way to the one that has taken its place."""
        drafts = self.drafts(now)
        found = next((draft for draft in drafts if handle in (draft.key, self.handle(draft))), None)
        if found or not or_successor or handle in self.review().record.published:
            return found
        return next((draft for draft in drafts if handle in draft.proposal.replaces), None)

    def finding(self, handle: str) -> Finding:
        for finding in self.review().unsettled.values():
            if handle in (finding.key, self.handle(finding)):
                return finding
        raise Problem("validation.no_finding", key=handle)

    def player(self, typed: str) -> str:
        """Finds a seat's id from a name, spelled as a player might type it."""
        game = self.review().game
        exact = [player.id for player in game.players.values() if player.name.casefold() == typed.strip().casefold()]
        if exact:
            return exact[0]
        match = game.names.find(typed)
        if match.player:
            return match.player
        if len(match.candidates) > 1:
            candidates = [game.players[candidate].name for candidate in match.candidates]
            raise Problem("validation.which_player", name=typed, candidates=candidates)
        raise Problem("validation.unknown_player", name=typed)

    # Deciding.

    def perform(self, *decided: Decision) -> int:
        """Validates the decisions and records all of them or none. Returns the number of the last one's entry."""
        with self.journal.transaction():
            now = self.now()
            # Answers to drafts are checked together, against the drafts as the host saw them side by side.
            for are_answers, run in groupby(decided, lambda decision: isinstance(decision, Approve | Reject)):
                for batch in [list(run)] if are_answers else ([decision] for decision in run):
                    self.journal.append(self.id, now, *(self._checked(decision, now) for decision in batch))
            entry = self.journal.last_entry()
            self.expire_approvals(now)
            if any(isinstance(each, decisions.Settle | Void) for each in decided) and has_shared_letters(self.review()):
                self._tell_other_games(now)
            return entry

    def is_catching_up(self) -> bool:
        """Tells whether the running phase may have posts that we have never seen."""
        period, unread_until = self.review().game.period, self.journal.note(ThreadState, self.id).unread_until
        return bool(period and unread_until and unread_until >= period.opened.at)

    def _tell_other_games(self, now: datetime) -> None:
        rows = (row for row in self.journal.games() if row.account_id == self.account_id)
        reviews = {row.id: GameService(self.journal, row, self.wording, self._clock).review() for row in rows}
        reconcile(self.journal, reviews, now)

    def expire_approvals(self, now: datetime) -> None:
        """Ends for good the approvals of drafts that have changed or gone. Call it inside a transaction."""
        if approved := self.review().record.open_approvals:
            expired = approved - {draft.key for draft in self.drafts(now) if draft.status == "approved"}
            self.journal.append(self.id, now, *map(ApprovalExpired, sorted(expired)))

    def request_draft(self, decision: Decision) -> Draft | None:
        """Performs the decision, and returns the draft that it produces, if any."""
        entry = self.perform(decision)
        return next((draft for draft in self.drafts() if draft.proposal.entry == entry), None)

    def publish(self, decision: Say | AskCount) -> Draft | None:
        """Drafts and approves in one step. A draft that needs a look, or repeats one just sent, is left waiting."""
        with self.journal.transaction():
            draft = self.request_draft(decision)
            if draft is None or draft.needs_a_look or draft.prose or draft.broken_template or self.repeats(draft):
                return draft
            self.perform(Approve(draft.key, draft.revision))
            return self.draft(draft.key)

    def repeats(self, draft: Draft) -> bool:
        """Tells whether the same request was sent a moment ago, as happens after Back and a second tap."""
        record = self.review().record
        sendings = {key: record.published.get(key) or record.in_doubt.get(key) for key in draft.proposal.replaces}
        recent = {sent.seq: key for key, sent in sendings.items() if sent and self.now() - sent.at < REPEAT_WITHIN}
        if not (draft.proposal.entry and recent):
            return False
        if draft.proposal.kind is DraftKind.COUNT:
            return not self._has_news(after=int(subject_of(recent[max(recent)])))
        return requested(record, recent[max(recent)]) == requested(record, draft.key)

    def _has_news(self, after: int) -> bool:
        """Tells whether a player's post or a ruling has been recorded since that entry."""
        review = self.review()
        posts = [entry.body.post for entry in review.record.all(PostSeen, after)]
        posts += [entry.body.post for entry in review.record.all(PostEdited, after)]
        rulings = (review.record.all(kind, after) for kind in get_args(decisions.Ruling))
        return any(not review.game.is_host(post.author) for post in posts) or any(rulings)

    def _checked(self, decision: Decision, now: datetime) -> Decision:
        review = self.review()
        match decision:
            case Approve() | Reject():
                return self._answer(decision, now)
            case Rewrite():
                return self._prose(decision)
            case SetUp():
                _check_set_up(review, decision)
            case Void() if decision.entry not in {entry.seq for entry in self.undoable()}:
                raise Problem("validation.cannot_undo", entry=decision.entry)
            case Void() | Separate():
                pass
            case _:
                if refusal := validation_error(review, decision, now):
                    raise Problem(refusal.key, **refusal.values)
                _check_markup(*(getattr(decision, name, "") for name in ("text", "reason")))
        return decision

    def _answer(self, decision: Approve | Reject, now: datetime) -> Approve | Reject:
        if (draft := self.find_draft(decision.key, now=now)) is None:
            raise Problem("validation.no_draft", key=decision.key)
        if draft.status in IN_DOUBT:
            raise _in_doubt(draft)
        if decision.revision != draft.revision:
            raise Problem("validation.outdated")
        if isinstance(decision, Reject):
            return Reject(draft.key, draft.revision, tuple(finding.key for finding in draft.proposal.grounds))
        if "approve" not in draft_actions(draft):
            raise Problem("validation.approved")
        if draft.needs_confirmation and not decision.confirmed:
            raise Problem("validation.unconfirmed")
        return replace(decision, key=draft.key, text=draft.editable)

    def _prose(self, prose: Rewrite) -> Rewrite:
        """A `basis` says which facts the host saw as he wrote. Without one, he saw the present facts."""
        story, text = (words.replace("\r\n", "\n").strip() for words in (prose.story, prose.text))
        _check_markup(story, text)
        prose = replace(prose, story=story, text=text)
        draft = self.find_draft(prose.key, or_successor=bool(prose.basis))
        if draft is None:
            # A closing post may be withdrawn for a while, and what he wrote on it then waits for its return.
            if (text and not prose.basis) or prose.key in self.review().record.published:
                raise Problem("validation.no_draft", key=prose.key)
            if not FUTURE_POST.fullmatch(prose.key):
                raise Problem("validation.no_draft" if prose.basis else "validation.no_story_here", key=prose.key)
            return prose
        if draft.status in IN_DOUBT:
            raise _in_doubt(draft)
        seen: Rewrite | Draft = prose if prose.basis else draft
        if text and text != draft.usual and draft.prose and draft.prose.text and draft.prose_outdated:
            seen = draft.prose  # Mending a typo does not make an outdated text true.
        return replace(prose, key=draft.key, basis=seen.basis, usual=seen.usual)

    def undoable(self) -> list[Entry[Body]]:
        return undoable(self.review())


def _in_doubt(draft: Draft) -> Problem:
    return Problem("validation.being_sent" if draft.status == "sending" else "validation.in_doubt")


def _check_markup(*texts: str) -> None:
    for text in texts:
        if len(text) > LONGEST_PROSE:
            raise Problem("validation.too_long", limit=LONGEST_PROSE)
        to_spans(text)  # Parsing raises if the markup is nested too deeply to be read back.


def _check_set_up(review: Review, new: SetUp) -> None:
    game, old = review.game, review.game.setup
    if not game.periods and DraftKind.OPENING.key() not in review.record.in_doubt:
        return
    if _members(new.seats) != _members(old.seats) or (new.start, new.seed) != (old.start, old.seed):
        raise Problem("validation.begun")
    if new.rulebook != old.rulebook and structure(new.rulebook) != structure(old.rulebook):
        raise Problem("validation.structure_locked")
    if new.seats != old.seats and game.deal is not None and not game.is_in_phase_of_deal:
        raise Problem("validation.redeal_too_late")


def _members(seats: Sequence[decisions.Seat]) -> set[str]:
    return {seat.id for seat in seats}
