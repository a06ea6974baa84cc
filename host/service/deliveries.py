"""Records the host's word that a draft is on the forum, or that it is not."""

from dataclasses import replace
from datetime import datetime, timedelta

from adjudicator.record.entries import Failed, HostsItem, Intended, Published, Record
from adjudicator.record.facts import DeadlineSet, ListSent, PhaseOpened, PhaseSnapshot
from adjudicator.record.findings import Source
from config.phrases import Problem
from config.wording import DEADLINE, Wording
from host.service.game import GameService
from journal.notes import ThreadState
from poster.drafts import IN_DOUBT, PATIENCE, Draft
from poster.publish import intent_of
from poster.readback import holds
from scraper.changes import MessageSeen, PostSeen

MINUTE = timedelta(minutes=1)


def mark_sent(service: GameService, handle: str, post: str | None = None, deadline: datetime | None = None) -> None:
    """Records a draft as published in the given post (by id or number), in the one we asked about, or just now."""
    with service.journal.transaction():
        review, draft, now = service.review(), service.draft(handle), service.now()
        item = _named(service, draft, post) if post else next(iter(draft.by_hand), None)
        attempt = review.record.in_doubt.get(draft.key)
        intent = attempt.body if attempt else None
        if item:
            source = item.source
            if not (intent and holds(item.post, intent.text)):
                if intent:  # A restored backup may know only an earlier attempt, with another deadline.
                    service.journal.append(service.id, now, Failed(draft.key))
                intent = _as_posted(service, draft.key, item, intent)
        elif attempt and not attempt.body.by_hand:
            if _opens_a_phase(attempt.body) and not deadline and not _is_being_read(service, now):
                raise Problem("validation.read_first")
            # Our text has been on the forum since we sent it, and the players may have answered it.
            source = Source("", attempt.at)
        else:
            source = Source("", now)
        intent = intent or replace(intent_of(review, draft), by_hand=True)
        intent = _without_what_followed(intent, review.record, item) if item else intent
        service.journal.append(
            service.id, now, Published(_with_deadline(intent, deadline) if deadline else intent, source)
        )


def release(service: GameService, handle: str, *, send_again: bool) -> str:
    """Records that the host has looked for a draft in doubt and has not found it on the forum.

    Returns the phrase key that says what becomes of it, which may not be what he asked for.
    """
    with service.journal.transaction():
        draft = service.draft(handle)
        if draft.status not in IN_DOUBT:
            raise Problem("validation.not_in_doubt")
        service.journal.append(service.id, service.now(), Failed(draft.key, final=not send_again))
        after = service.find_draft(draft.key)
    if after is None:
        return "views.released_obsolete"
    return "views.released_resending" if after.status == "approved" else "views.released_waiting"


def _named(service: GameService, draft: Draft, post: str) -> HostsItem:
    """Finds the host's own post or message by its id, or else by its number."""
    own = [item for item in service.review().record.by_hand if bool(item.to) == bool(draft.proposal.to)]
    named = [item for item in own if post == item.post.id] or [item for item in own if post == str(item.post.number)]
    if not named:
        raise Problem("validation.no_such_post", post=post)
    return named[0]


def _as_posted(service: GameService, key: str, item: HostsItem, tried: Intended | None) -> Intended | None:
    """Rebuilds the intent for a post that he made himself, with the deadline that it names or one counted from it."""
    review = service.review()
    moments = [item.source.at - ago * MINUTE for ago in range(PATIENCE // MINUTE + 1)]
    moments.append(item.source.at + MINUTE)  # The stamp may lack its seconds, and deadlines are rounded up.
    versions = [draft for moment in moments for draft in service.drafts(moment) if draft.key == key]
    for draft in versions:
        deadline = draft.proposal.values.get("deadline")
        wording = Wording() if draft.broken_template else service.wording
        if deadline and holds(item.post, wording.fill(DEADLINE, deadline, review.game.options)):
            return replace(intent_of(review, draft), by_hand=True)
    if versions and not tried:
        return replace(intent_of(review, versions[0]), by_hand=True)
    return tried


def _without_what_followed(intent: Intended, record: Record, item: HostsItem) -> Intended:
    """Drops from a phase's snapshot the findings about what was written after the host's post had closed it.

    Until now we took all of that for the old phase. A time alone cannot tell what followed within the post's own
    minute, so the order of reading decides, as in `Game.place`.
    """
    if not _opens_a_phase(intent):
        return intent
    read = [(False, entry.body.post) for entry in record.all(PostSeen, after=item.seq)]
    read += [(True, entry.body.message) for entry in record.all(MessageSeen, after=item.seq)]
    later = {(is_letter, post.id) for is_letter, post in read if post.stamp.latest >= item.source.at}

    def trimmed(snapshot: PhaseSnapshot) -> PhaseSnapshot:
        kept = (each for each in snapshot.findings if not each.source or (each.is_letter, each.source.id) not in later)
        return replace(snapshot, findings=tuple(kept))

    return replace(intent, facts=tuple(trimmed(f) if isinstance(f, PhaseSnapshot) else f for f in intent.facts))


def _opens_a_phase(intent: Intended) -> bool:
    return any(isinstance(fact, PhaseOpened) for fact in intent.facts)


def _is_being_read(service: GameService, now: datetime) -> bool:
    thread = service.journal.note(ThreadState, service.id)
    return not thread.trouble and thread.read_at is not None and now - thread.read_at < 2 * PATIENCE


def _with_deadline(intent: Intended, deadline: datetime) -> Intended:
    timed = PhaseOpened | DeadlineSet | ListSent
    facts = (replace(fact, deadline=deadline) if isinstance(fact, timed) else fact for fact in intent.facts)
    return replace(intent, facts=tuple(facts))
