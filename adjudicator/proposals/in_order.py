"""Gathers all that the rules would publish now."""

from datetime import datetime

from adjudicator.proposals import (
    announcements,
    asked_counts,
    closings,
    counts,
    ending,
    header,
    opening,
    prompts,
    replies,
    role_messages,
    warnings,
)
from adjudicator.proposals.proposal import Proposal
from adjudicator.review import Review


def propose(review: Review, now: datetime) -> list[Proposal]:
    """Returns the proposals in the order of sending. Whatever can change a verdict comes before the verdict."""
    record = review.record
    requests = list(replies.requests(review, now))
    proposals = [
        *opening.opening(review, now),
        *role_messages.role_messages(review),
        *replies.replies(review),
        *replies.results(review),
        *prompts.questions(review, now),
        *warnings.for_violations(review, now),
        *requests,
        *announcements.announcements(review, now),
        *prompts.calls_for_orders(review, now),
        *prompts.stretcher(review, now),
        *prompts.reminders(review, now),
        *prompts.reminders_of_silence(review),
        *counts.count(review),
        *asked_counts.asked_counts(review, now),
        *closings.closings(review, now, held=bool(requests)),
        *ending.end(review),
        *header.header(review),
    ]
    unpublished = (proposal for proposal in proposals if proposal.key not in record.published)
    return [p for p in unpublished if p.kind.traits.essential or not record.is_rejected(p.key)]
