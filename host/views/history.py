"""Describes the journal in words. Each kind of entry has a phrase under its stored name."""

from collections.abc import Iterable

from adjudicator.game.fold import fold
from adjudicator.game.state import Game
from adjudicator.proposals.announcements import requested
from adjudicator.proposals.corrections import changes
from adjudicator.record import decisions
from adjudicator.record.decisions import Approve, Correct, Reject, Rewrite, Settle, SetUp, Void
from adjudicator.record.draft_kinds import DraftKind, kind_of, subject_of
from adjudicator.record.entries import (
    ApprovalExpired,
    Body,
    Entry,
    Failed,
    Intended,
    Moment,
    Published,
    ReadingGap,
    Record,
    ThreadMoved,
)
from adjudicator.record.findings import SECRET, VIOLATIONS
from adjudicator.review import Review
from config.phrases import Translator
from host.service.game import GameService
from host.views.of_game import is_secret_alias
from host.views.words import View, consequences, phase_name, shown_kind
from journal.codec import stored_name
from scraper.changes import MessageSeen, PostEdited, PostGone, PostSeen

# The host's own extension is hidden too, or one without such an entry would be known to come from a role.
SECRET_DECISIONS = (
    decisions.Extend,
    decisions.EnterOrder,
    decisions.NightDead,
    decisions.GiveDoctorTime,
    decisions.Say,
)


def history(service: GameService, say: Translator, *, secrets: bool = False, posts: bool = True) -> list[View]:
    """Lists the entries, the oldest first. Without `secrets` it leaves out all that concerns private messages."""
    review, private = service.review(), _private_keys(service)
    entries = service.journal.entries(service.id, posts=posts)
    undoable = {entry.seq for entry in service.undoable()}
    void = {entry.body.entry for entry in entries if isinstance(entry.body, Void)}
    lines: dict[int, View] = {}
    set_up = None
    last_prose = {entry.body.key: entry.seq for entry in entries if isinstance(entry.body, Rewrite)}
    lapsed = _lapsed_approvals(entries)
    for entry in entries:
        line: View | None
        match entry.body:
            case _ if not secrets and _is_secret(review.game, entry, private):
                line = None
            case Rewrite(key, autosaved=True) if entry.seq != last_prose[key]:
                line = None  # Otherwise every pause in his typing would have a line.
            case Approve() if entry.seq in lapsed - void:
                line = {"summary": say("history.lapsed", what=describe_decision(review, entry.body, say))}
            case SetUp() as changed:
                line, set_up = _set_up_line(set_up, changed, say), changed
            case Void(undone):
                line = {"summary": say("history.Void", what=lines[undone]["summary"])} if undone in lines else None
            case PostGone() as gone:
                seen = service.journal.post(service.id, gone.post_id)
                line = {"summary": say("history.PostGone", post=seen and seen.post)}
            case _:
                line = _line(review, entry, say)
        if line:
            lines[entry.seq] = {
                "entry": entry.seq,
                "at": entry.at,
                "kind": stored_name(entry.body),
                "text": "",
                "url": "",
                "undoable": entry.seq in undoable,
                "void": entry.seq in void,
            } | line
    return list(lines.values())


def _lapsed_approvals(entries: Iterable[Entry[Body]]) -> set[int]:
    """Finds the approvals that expired before their drafts were sent."""
    waiting: dict[str, int] = {}
    lapsed = set()
    for entry in entries:
        match entry.body:
            case Approve(key):
                waiting[key] = entry.seq
            case Intended(key=key) | Published(intent=Intended(key=key)):
                waiting.pop(key, None)
            case ApprovalExpired(key) if key in waiting:
                lapsed.add(waiting.pop(key))
    return lapsed


def summary(service: GameService, entry: Entry[Body], say: Translator) -> str:
    """Describes a decision without revealing a secret."""
    if _is_secret(service.review().game, entry, _private_keys(service)):
        return say("history.secret", entry=entry.seq, at=entry.at)
    return describe_decision(service.review(), entry.body, say, entry.moment)


def describe_decision(review: Review, body: Body, say: Translator, at: Moment | None = None) -> str:
    # A player who was dropped during sign-up is in no later setup.
    names = {seat.id: seat.member.name for entry in review.record.all(SetUp) for seat in entry.body.seats}
    names |= review.game.names_at(at)
    match body:
        case Approve(key) | Reject(key) | Rewrite(key) | Failed(key) | Correct(key):
            about = _draft_name(review, key, say)
        case Settle(key):
            about = _finding_name(review, key, say)
        case decisions.Close():
            begun = [period for period in review.game.periods if at is None or period.opened <= at]
            about = phase_name(begun[-1].phase, say) if begun else ""
        case _:
            about = ""
    return say(f"actions.{stored_name(body)}", it=body, names=names, about=about).strip()


def _draft_name(review: Review, key: str, say: Translator) -> str:
    kind = kind_of(key)
    if key.partition(":")[0] in VIOLATIONS:
        return say("history.warning", violation=_finding_name(review, key, say))
    if kind.traits.closes_phase:
        return say(f"history.{kind}", day=subject_of(key).partition(".")[0])
    if kind is DraftKind.PAUSE and requested(review.record, key) == decisions.Pause(False):
        return say("actions.kind_resume")
    return say(f"actions.kind_{kind}")


def _finding_name(review: Review, key: str, say: Translator) -> str:
    """Names a finding, and its player if the finding's phase is still under review."""
    what, finding = say(f"findings.{key.partition(':')[0]}"), review.findings.get(key)
    return f"{what}: {finding.name}" if finding and finding.name else what


def _line(review: Review, entry: Entry[Body], say: Translator) -> View | None:
    game, body = review.game, entry.body
    match body:
        case PostSeen() | PostEdited() if not game.is_host(body.post.author):
            post = body.post
            summary = say(f"history.{stored_name(body)}", name=post.author.name, number=post.number)
            return {"summary": summary, "text": post.text, "url": post.url}
        case MessageSeen() if not game.is_host(body.message.author):
            summary = say("history.MessageSeen", name=body.message.author.name)
            return {"summary": summary, "text": body.message.text, "url": body.message.url}
        case Published() if not body.intent.kind.traits.edits_first_post:
            return _published_line(review, entry, body, say)
        case _ if isinstance(body, decisions.Decision | Failed | ReadingGap | ThreadMoved):
            return {"summary": describe_decision(review, body, say, entry.moment)}
    return None


def _published_line(review: Review, entry: Entry[Body], published: Published, say: Translator) -> View:
    intent = published.intent
    what = say("history.Published", kind=shown_kind(intent.kind, intent.facts), to=[m.name for m in intent.to])
    effects = consequences(review.game, intent.facts, say, entry.moment)
    if intent.kind is DraftKind.CORRECTION:
        effects += _corrected(review.record, entry.seq, say)
    return {"summary": ". ".join([what, *effects]), "text": intent.text, "url": published.source.url}


def _corrected(record: Record, seq: int, say: Translator) -> list[str]:
    """Compares the game just before a correction with the game just after it."""

    def before(end: int) -> Game:
        return fold(Record([entry for entry in record.entries if entry.seq < end]))

    return say("history.changes", **changes(before(seq), before(seq + 1))).splitlines()


def _set_up_line(old: SetUp | None, new: SetUp, say: Translator) -> View | None:
    """Describes what the entry changed, since each entry holds the whole set-up."""
    if old is None:
        change = "created"
    elif [(s.member, s.owner) for s in new.seats] != [(s.member, s.owner) for s in old.seats]:
        change = "seated"
    elif new.rulebook != old.rulebook:
        change = "rulebook"
    elif new.seats != old.seats:
        change = "dealt"
    elif new.options != old.options:
        change = "options"
    elif new.cohosts != old.cohosts:
        change = "cohosts"
    else:
        return None
    return {"summary": say(f"history.{change}", it=new)}


def _private_keys(service: GameService) -> set[str]:
    sent = {entry.body.intent.key for entry in service.review().record.all(Published) if entry.body.intent.to}
    return sent | {draft.key for draft in service.drafts() if draft.proposal.to}


def _is_secret(game: Game, entry: Entry[Body], private: set[str]) -> bool:
    match body := entry.body:
        case decisions.Alias():
            return is_secret_alias(game, entry)
        case decisions.UseThread(purpose):
            return purpose == "mafia"
        case Published():
            return bool(body.intent.to)
        case Approve(key) | Reject(key) | Rewrite(key) | Failed(key):
            return key in private or kind_of(key).traits.private or kind_of(key) is DraftKind.EXTENSION
        case Settle(key):
            return key.partition(":")[0] in SECRET
        case _:
            return isinstance(body, (MessageSeen, *SECRET_DECISIONS))
