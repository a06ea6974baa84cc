"""What in a game is worth telling the host. No text here names a role, an order or who was written to."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from adjudicator.proposals import values
from adjudicator.record import Published
from adjudicator.review import Review
from host.commands import views
from host.commands.state import Login, ThreadState
from host.commands.table import Table
from host.daemon.shift import Shift
from poster.drafts import Draft

DEADLINE_NEAR = timedelta(hours=2)
NAG_AFTER, NAG_EVERY = timedelta(hours=1), timedelta(hours=4)
ASKS_THE_HOST = ("waiting", "stale", "failed", "lost", "by_hand")


@dataclass
class LockedOut:
    """For each account: the host has heard that the login is lost, and not yet that it is back."""

    generation: int | None = None


def tell_news(shift: Shift, table: Table, drafts: list[Draft], after: int) -> None:
    """`after` is the journal's last entry when the step began."""
    review, now = table.review(), shift.forum.now()
    with shift.journal.transaction():
        _login(shift, table)
        _count(shift, table, review)
        _notices(shift, table, review)
        _published(shift, table, review, after)
        _deadline(shift, table, review, now)
        for draft in drafts:
            _draft(shift, table, draft, now)


def awaits_host(draft: Draft) -> bool:
    """A rejected draft stays in the list only if the game cannot go on without it."""
    return draft.status in ASKS_THE_HOST or draft.status == "rejected"


def answers_to(table: Table, draft: Draft) -> int:
    """How often it has been approved, rejected or refused."""
    return len(table.review().record.responses(draft.key))


def is_deadline_near(review: Review, now: datetime) -> bool:
    game, deadline = review.game, review.closing
    if not game.period or not deadline or game.pause.on:
        return False
    return game.period.opened.at < deadline - DEADLINE_NEAR <= now < deadline


def _login(shift: Shift, table: Table) -> None:
    journal = shift.journal
    login, lost = journal.note(Login, shift.account_id), journal.note(LockedOut, shift.account_id).generation
    if login.refused and lost != login.generation:
        journal.keep(LockedOut(login.generation), shift.account_id)
    elif not login.refused and lost is not None and table.id in shift.fresh:
        shift.alert(None, "trouble", f"login back {lost}", shift.workspace.say("news.logged_in"))
        journal.keep(LockedOut(), shift.account_id)


def _count(shift: Shift, table: Table, review: Review) -> None:
    game, say, tally = review.game, shift.workspace.say, review.tally
    if not game.period or not tally.history:
        return
    state = shift.journal.note(ThreadState, table.id)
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
    shift.alert(table, "leader" if changed else "count", review.record.last_entry, text)
    state.leaders, state.count = leaders, count
    shift.journal.keep(state, table.id)


def _notices(shift: Shift, table: Table, review: Review) -> None:
    for finding in review.unsettled.values():
        # A violation and a refusal are told with their drafts.
        if not finding.is_violation and finding.kind != "refused_order":
            unclear = finding.kind in ("unclear_vote", "near_vote", "unclear_order", "unclear_edit")
            text = views.describe(finding, shift.workspace.say, secrets=False)
            shift.alert(table, "unclear" if unclear else "notice", finding.key, text, notice=table.handle(finding))


def _published(shift: Shift, table: Table, review: Review, after: int) -> None:
    say = shift.workspace.say
    for entry in review.record.all(Published, after):
        intent = entry.body.intent
        if not intent.to and intent.kind != "header":
            text = say("news.published", what=say(f"game.kind_{intent.kind}"), url=entry.body.source.url)
            shift.alert(table, "published", entry.seq, text)


def _deadline(shift: Shift, table: Table, review: Review, now: datetime) -> None:
    game, say, deadline = review.game, shift.workspace.say, review.closing
    if is_deadline_near(review, now):
        silent = [player for player in game.alive if player.id not in review.tally.present]
        text = say(
            "news.deadline",
            phase=views.phase_name(game.phase, say),
            deadline=deadline,
            silent=values.names(silent) if game.phase.kind == "day" else [],
            waiting=values.votes(review)["waiting"],
        )
        shift.alert(table, "deadline", deadline, text)


def _draft(shift: Shift, table: Table, draft: Draft, now: datetime) -> None:
    if not awaits_host(draft):
        return
    say, proposal = shift.workspace.say, draft.proposal
    grounds = [finding for finding in proposal.grounds if finding.is_violation]
    title = views.draft_title(draft, say, secrets=False)
    holds_up = proposal.essential or draft.status == "lost"
    about = {"draft": table.handle(draft), "revision": draft.revision}
    if draft.status in ASKS_THE_HOST:
        text = say(
            f"news.draft_{draft.status}",
            title=title,
            why=views.describe(grounds[-1], say, secrets=False) if grounds else "",
            trouble="" if proposal.to else draft.trouble,
        )
        # Not for each revision: a waiting count changes with every vote, and he knows of his own story.
        occasion = (draft.key, draft.status, answers_to(table, draft), [finding.key for finding in grounds])
        shift.alert(table, "violation" if grounds else "draft", occasion, text, urgent=holds_up, **about)
    waited = now - proposal.since
    if holds_up and waited >= NAG_AFTER and proposal.kind != "opening":
        text = say("news.holding_up", title=title, waited=waited)
        shift.alert(table, "holding_up", (draft.key, (waited - NAG_AFTER) // NAG_EVERY), text, **about, urgent=False)
