"""What a careful host does about a doubt that the program has listed. He finds out the truth, and enters it.

He never acts on what is not listed, so a game in which the program was silent still fails.
"""

import re

from adjudicator.record.decisions import Settle, SetVote, Warn
from adjudicator.record.facts import Warned
from config.phrases import Problem
from host.service import deliveries

LATE = ("too_late", "side_final", "request_late", "near_deadline")


def clear_up(world, service, draft):
    """Whether he did anything about the draft's doubts."""
    doubts = draft.proposal.doubts
    is_warned = draft.unconfirmed or any(doubt.kind == "host_post" for doubt in doubts)
    return (
        (is_warned and _explain_own_post(world, service))
        or any(_look_up_the_time(world, service, doubt) for doubt in doubts if doubt.why == "near_deadline")
        or (draft.traits.closes_phase and mend_hidden_vote(world, service, doubts))
    )


def forgotten_posts(world, service):
    """Returns each notice about an announcement that a restored journal lacks, with what was written."""
    posts = {writing.id: writing for writing in world.written if not writing.to}
    return [(notice, posts[notice.about]) for notice in service.review().unknown_announcements if notice.about in posts]


def _explain_own_post(world, service):
    """He takes them in order. A closing post is left until he comes to its draft, whose doubts go first."""
    for notice, writing in forgotten_posts(world, service)[:1]:
        intent = writing.intent
        if intent.kind.traits.closes_phase:
            return False
        if service.find_draft(intent.key):
            deliveries.mark_sent(service, intent.key, writing.id)
            return True
        if warned := next((fact for fact in intent.facts if isinstance(fact, Warned)), None):
            _warn_again(world, service, warned, writing.id)
            return True
        if not intent.facts:
            service.perform(Settle(notice.key))
            return True
    return False


def _warn_again(world, service, warned, post):
    """The violation may be drafted under another key by now. If it is not, the journal no longer shows it."""
    cited = {_post_of(key) for key in warned.findings}
    drafts = (d for d in service.drafts() if cited & {_post_of(ground.key) for ground in d.proposal.grounds})
    if (draft := next((d for d in drafts if d.proposal.kind == "warning"), None)) is None:
        draft = service.request_draft(Warn(warned.player, "См. в теме."))
        world.warned_again[draft.key] = warned.offence
        world.struck["(a lost warning entered again)"] += 1
    deliveries.mark_sent(service, draft.key, post)


def _post_of(key):
    return re.match(r"\w+:(\d*)", key)[1]


def _look_up_the_time(world, service, doubt):
    """Once it is an hour old, the forum shows the minute of a post or a message."""
    truth = world.truth
    truth.proposals()
    same = (f for f in truth.review.findings.values() if f.source and f.is_letter == doubt.is_letter)
    if any(f.source.id == doubt.source.id and (f.why in LATE or f.kind == "late_post") for f in same):
        service.perform(Settle(doubt.key))
    else:
        try:
            service.perform(Settle(doubt.key, doubt.act or _choice(truth, doubt), *doubt.candidates))
        except Problem:  # It counts for nothing in any case, as when its author has lost his vote.
            service.perform(Settle(doubt.key))
    world.struck["(a time looked up)"] += 1
    return True


def _choice(truth, doubt):
    histories = (truth.review.tally.history, *(snapshot.history for snapshot in truth.game.snapshots))
    ballot = next((b for history in histories for b in history if b.source and b.source.id == doubt.source.id), None)
    if ballot is None:
        return "dismiss"
    return "vote" if ballot.target else "withdraw" if ballot.withdrawn else "nobody" if ballot.for_nobody else "abstain"


def mend_hidden_vote(world, service, doubts):
    """Told that an edit is unclear, he finds out what its author's vote was.

    Where a majority ends the day, that vote may have ended it sooner or later, so he goes through all the others too.
    """
    truth, review = world.truth, service.review()
    is_running = truth.game.phase == review.game.phase
    true = truth.votes() if is_running else truth.tallies.get(review.game.phase, {})
    counted = {voter: ballot.target for voter, ballot in review.tally.ballots.items()}
    for doubt in (doubt for doubt in doubts if doubt.kind == "unclear_edit"):
        has_moved_the_close = review.game.options.majority and doubt.source.id in truth.edits
        for voter in (doubt.player, *(review.game.players if has_moved_the_close else ())):
            if true.get(voter) != counted.get(voter):
                ruling = SetVote(voter, "vote", true[voter]) if true.get(voter) else SetVote(voter, "withdraw")
                service.perform(ruling)
                world.mended.append(doubt.source.id)
                if is_running:
                    truth.decided(ruling)
                return True
    return False
