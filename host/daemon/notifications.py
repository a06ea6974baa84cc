"""Raises alerts about the events of a game. No alert names a role, an order or a message's recipient."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from adjudicator.proposals import values
from adjudicator.proposals.in_order import propose
from adjudicator.reading.votes.ways import read_marks
from adjudicator.record.draft_kinds import DraftKind
from adjudicator.record.entries import Moment, Published, Record
from adjudicator.review import Review
from config.alerts import AlertKind
from host import views
from host.daemon.context import StepContext
from host.service.actions import awaits_host
from host.service.game import GameService
from journal.notes import Login, Note, ThreadState
from poster.drafts import Draft
from scraper.changes import PostSeen

UNCLEAR = ("unclear_vote", "near_vote", "private_vote", "unclear_order", "unclear_edit", "tie")
DEADLINE_NEAR = timedelta(hours=2)
REMIND_AFTER, REMIND_EVERY = timedelta(hours=1), timedelta(hours=4)


@dataclass
class LockedOut(Note, stored_as="LockedOut"):
    """Records for an account that the host was alerted to a refused login, and not yet to its recovery."""

    generation: int | None = None


def raise_game_alerts(context: StepContext, service: GameService, drafts: list[Draft], after: int) -> None:
    """`after` is the journal's last entry when the step began."""
    review, now = service.review(), context.forum.now()
    with context.journal.transaction():
        _login(context, service)
        _count(context, service, review)
        _notices(context, service, review)
        _published(context, service, review, after)
        _read_too_late(context, service, review, after)
        _left_unsent(context, service, review)
        _deadline(context, service, review, now)
        if review.all_orders_in:
            context.alert(service, "orders_in", review.game.periods[-1].entry, context.workspace.say("news.orders_in"))
        for draft in drafts:
            _draft(context, service, draft, now)


def answers_to(service: GameService, draft: Draft) -> int:
    """Returns how many times the draft has been approved, rejected or refused."""
    return len(service.review().record.responses(draft.key))


def is_deadline_near(review: Review, now: datetime) -> bool:
    game, deadline = review.game, review.closing
    if not game.period or not deadline or game.pause.on:
        return False
    return game.period.opened.at < deadline - DEADLINE_NEAR <= now < deadline


def _login(context: StepContext, service: GameService) -> None:
    journal = context.journal
    login, lost = journal.note(Login, context.account_id), journal.note(LockedOut, context.account_id).generation
    if login.refused and lost != login.generation:
        journal.keep(LockedOut(login.generation), context.account_id)
    elif not login.refused and lost is not None and service.id in context.fresh:
        context.alert(None, "trouble", f"login back {lost}", context.workspace.say("news.logged_in"))
        journal.keep(LockedOut(), context.account_id)


def _count(context: StepContext, service: GameService, review: Review) -> None:
    game, say, tally = review.game, context.workspace.say, review.tally
    if not game.period or not tally.history:
        return
    state = context.journal.note(ThreadState, service.id)
    leaders = [str(game.phase), *sorted(tally.leaders)]
    occasion = (game.period.entry, len(tally.history), [(b.voter, b.target) for b in tally.ballots.values()])
    if state.count == (count := repr(occasion)):
        return
    changed = leaders != state.leaders and bool(tally.leaders)
    text = say(
        "news.count",
        phase=views.phase_name(game.phase, say),
        leaders=values.names(game.players[leader] for leader in tally.leaders),
        piles=values.piles(game, tally.ballots.values()),
    )
    context.alert(service, "leader" if changed else "count", review.record.last_entry, text)
    state.leaders, state.count = leaders, count
    context.journal.keep(state, service.id)


def _notices(context: StepContext, service: GameService, review: Review) -> None:
    """A day may have hundreds of notices, and they change only when the journal grows."""
    state = context.journal.note(ThreadState, service.id)
    if state.noticed_entry == review.record.last_entry:
        return
    context.journal.keep(replace(state, noticed_entry=review.record.last_entry), service.id)
    for finding in review.unsettled.values():
        # A violation or a refused order is reported in the alert about its draft.
        if not finding.is_violation and finding.kind != "refused_order":
            text = views.describe(finding, service.translator(context.workspace.say), secrets=False)
            kind: AlertKind = "unclear" if finding.kind in UNCLEAR else "notice"
            context.alert(service, kind, finding.key, text, notice=service.handle(finding))


def _published(context: StepContext, service: GameService, review: Review, after: int) -> None:
    say = context.workspace.say
    for entry in review.record.all(Published, after):
        intent = entry.body.intent
        if not intent.to and not intent.kind.traits.edits_first_post:
            text = say("news.published", what=say(f"actions.kind_{intent.kind}"), url=entry.body.source.url)
            context.alert(service, "published", entry.seq, text)


def _read_too_late(context: StepContext, service: GameService, review: Review, after: int) -> None:
    """A day that was closed past an unread page may turn out to have had more votes than its verdict counted."""
    game = review.game
    for entry in review.record.all(PostSeen, after):
        post = entry.body.post
        written = Moment(post.stamp.at, entry.seq)
        period, author = game.period_at(written), game.seat_of(post.author, written)
        is_closed = period and period is not game.period and post.stamp.at < period.deadline
        if not (period and author and is_closed and period.phase.has_vote_under(game.options)):
            continue
        if any(mark.is_cast for mark in read_marks(post.spans, game.names, game.way_of_voting)):
            say = service.translator(context.workspace.say)
            text = say("news.read_too_late", name=author.name, phase=views.phase_name(period.phase, say), url=post.url)
            context.alert(service, "trouble", f"read too late {post.id}", text, urgent=True)


def _left_unsent(context: StepContext, service: GameService, review: Review) -> None:
    """The end of the game drops the roles and answers that were still to go, and the inbox is read no more."""
    game = review.game
    if not (game.ended and game.ended_by):
        return
    ending = review.record.published[game.ended_by]
    before = Review(Record([entry for entry in review.record.entries if entry is not ending]))
    # An answer that only acknowledges an order is no loss.
    dropped = sum(
        proposal.kind is DraftKind.ROLE or (proposal.kind is DraftKind.ANSWER and bool(proposal.values["answer"]))
        for proposal in propose(before, game.ended.at)
    )
    unread = game.options.read_messages and context.state.inbox_trouble is not None
    if dropped or unread:
        text = context.workspace.say("news.left_unsent", count=dropped, unread=unread)
        context.alert(service, "trouble", f"ended {ending.seq}", text)


def _deadline(context: StepContext, service: GameService, review: Review, now: datetime) -> None:
    game, say, deadline = review.game, service.translator(context.workspace.say), review.closing
    if is_deadline_near(review, now):
        silent = [player for player in game.alive if player.id not in review.tally.present]
        text = say(
            "news.deadline",
            phase=views.phase_name(game.phase, say),
            deadline=deadline,
            silent=values.names(silent) if game.phase.kind == "day" else [],
            waiting=values.votes(review)["waiting"],
        )
        context.alert(service, "deadline", deadline, text)


def _draft(context: StepContext, service: GameService, draft: Draft, now: datetime) -> None:
    if not awaits_host(draft):
        return
    say, proposal = context.workspace.say.using(service.rulebook), draft.proposal
    grounds = [finding for finding in proposal.grounds if finding.is_violation]
    title = views.draft_title(draft, say, secrets=False)
    holds_up = draft.traits.essential or draft.status == "lost"
    about = {"draft": service.handle(draft), "revision": draft.revision}
    if draft.status != "rejected":
        text = say(
            f"news.draft_{draft.status}",
            title=title,
            why=views.describe(grounds[-1], say, secrets=False) if grounds else "",
            trouble="" if proposal.to else draft.trouble,
        )
        # A new revision raises no alert: a count changes with every vote, and the host knows of his own edits.
        # But he may have last seen a covered draft on its way out, before we found a message of his that holds it back.
        reasons = [finding.key for finding in grounds] + ["said"] * bool(proposal.covered and draft.by_hand)
        occasion = (draft.key, draft.status, answers_to(service, draft), reasons)
        context.alert(service, "violation" if grounds else "draft", occasion, text, urgent=holds_up, **about)
    waited = now - proposal.since
    if holds_up and waited >= REMIND_AFTER and proposal.kind is not DraftKind.OPENING:
        text = say("news.holding_up", title=title, waited=waited)
        context.alert(
            service, "holding_up", (draft.key, (waited - REMIND_AFTER) // REMIND_EVERY), text, **about, urgent=False
        )
