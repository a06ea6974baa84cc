"""Describes drafts, with their grounds, their consequences and any cautions."""

from dataclasses import asdict
from difflib import ndiff

from adjudicator.game.state import Game
from adjudicator.record import facts
from adjudicator.record.draft_kinds import DraftKind
from adjudicator.record.entries import Failed
from adjudicator.record.findings import Finding
from adjudicator.review import Review
from config.phrases import Translator
from config.wording import DEADLINE
from host.service.actions import draft_actions
from host.service.game import GameService
from host.views.of_notices import notice
from host.views.words import View, consequences, draft_title, role_name
from poster import routing
from poster.drafts import IN_DOUBT, Draft

URGENCY = ("lost", "by_hand", "failed", "stale", "waiting", "rejected", "sending", "approved")


def is_secret_at_desk(shown: Draft) -> bool:
    """The host's own extension is hidden too, or a hidden one would be known to come from a role."""
    return shown.is_secret or shown.proposal.kind is DraftKind.EXTENSION


def draft(
    service: GameService,
    shown: Draft,
    say: Translator,
    *,
    secrets: bool = False,
    at_desk: bool = False,
    most_findings: int | None = None,
) -> View:
    game, proposal = service.review().game, shown.proposal
    is_secret = is_secret_at_desk(shown) if at_desk else shown.is_secret
    hidden = is_secret and not secrets
    view: View = {
        "handle": service.handle(shown),
        "title": draft_title(shown, say, secrets=secrets),
        "status": shown.status,
        "status_name": say(f"views.status_{shown.status}"),
        "revision": shown.revision,
        "since": proposal.since,
        "private": bool(proposal.to),
        "holds_up": shown.traits.essential,
        "not_before": shown.approval.not_before if shown.approval and shown.status == "approved" else None,
        "secret": is_secret,
        "hidden": hidden,
    }
    if hidden:
        return view

    def described(findings: tuple[Finding, ...]) -> list[View]:
        return [notice(service, finding, say, secrets=secrets) for finding in findings[:most_findings]]

    return view | {
        "kind": proposal.kind,
        "actions": draft_actions(shown),
        "to": [game.players[player].name for player in proposal.to],
        "subject": shown.subject,
        "text": shown.text,
        "editable": shown.editable,
        "story": shown.prose.story if shown.prose else "",
        "rewritten": bool(shown.prose and shown.prose.text),
        "needs_confirmation": shown.needs_confirmation,
        "overtaken": proposal.overtaken,
        "discreet": proposal.discreet,
        "timed": any(isinstance(fact, facts.PhaseOpened | facts.DeadlineSet) for fact in proposal.facts),
        "picture": bool(proposal.values.get("draw") or proposal.values.get("chart")),
        "thread": "" if proposal.to else routing.public_thread(game, proposal).url,
        "follows": [*_destination(service.review(), shown, say), *consequences(game, proposal.facts, say)],
        "cautions": [*_who_asked(game, shown, say), *_cautions(service, shown, say)],
        "changes": _changes(shown, say),
        "grounds": described(proposal.grounds),
        "more_grounds": len(proposal.grounds) - len(proposal.grounds[:most_findings]),
        "doubts": described(proposal.doubts),
        "more_doubts": len(proposal.doubts) - len(proposal.doubts[:most_findings]),
        "beside": described(proposal.beside),
        "by_hand": [asdict(item.source) | {"text": item.post.text[:500]} for item in shown.by_hand],
    }


def drafts(service: GameService, say: Translator, *, secrets: bool = False) -> list[View]:
    """Describes all the drafts, the most urgent first."""
    ranked = sorted(service.drafts(), key=lambda each: URGENCY.index(each.status))
    return [draft(service, each, say, secrets=secrets) for each in ranked]


def _destination(review: Review, shown: Draft, say: Translator) -> list[str]:
    """Says where the draft goes, if the game has more than one thread."""
    threads, proposal = review.game.threads, shown.proposal
    if proposal.to:
        return [say("threads.goes_to_mafia")] if routing.mafia_thread(review, proposal) else []
    if sum(not (thread.until or thread.is_secret) for thread in threads.all) > 1:
        return [say("threads.goes_to", url=routing.public_thread(review.game, proposal).url)]
    return [say("threads.none_for_next_day")] if threads.talk.daily and routing.opens_day(proposal) else []


def _who_asked(game: Game, shown: Draft, say: Translator) -> list[str]:
    """Names the player behind an extension, whose text is the same as that of the host's own."""
    if shown.proposal.kind is not DraftKind.EXTENSION:
        return []
    askers = (game.players[fact.order.actor] for fact in shown.proposal.facts if isinstance(fact, facts.OrderAccepted))
    return [say("views.extension_asked", name=player.name, role=role_name(player.card, say)) for player in askers]


def _changes(shown: Draft, say: Translator) -> list[str]:
    """Lists the lines removed and added since the host wrote his prose, or else since he approved the draft."""
    if shown.prose_outdated and shown.prose and shown.prose.usual:
        before, after = shown.prose.usual, shown.usual
    elif shown.status == "stale" and shown.approval and shown.approval.text:
        before, after = shown.approval.text, shown.editable
    else:
        return []
    compared = ndiff(before.splitlines(), after.splitlines())
    return [line.replace(DEADLINE, say("views.some_deadline")) for line in compared if line.startswith(("+", "-"))]


def _cautions(service: GameService, shown: Draft, say: Translator) -> list[str]:
    needs_action = shown.status in ("lost", "by_hand", "rejected", "stale")
    may_lack_posts = (shown.traits.about_votes or shown.traits.closes_phase) and service.is_catching_up()
    cautions = {
        f"caution_{shown.status}": needs_action and not shown.obsolete,
        "caution_obsolete": shown.obsolete and shown.status != "sending",
        "caution_overtaken": shown.proposal.overtaken and shown.status not in IN_DOUBT and not may_lack_posts,
        "caution_unread": may_lack_posts and shown.status not in IN_DOUBT,
        "caution_repeat": shown.status == "waiting" and service.repeats(shown),
        "caution_header": shown.status == "by_hand" and shown.traits.edits_first_post,
        "caution_trouble": bool(shown.trouble),
        "caution_said": bool(shown.by_hand),
        "caution_unconfirmed": shown.unconfirmed,
        "caution_unsent_roles": shown.unsent_roles,
        "caution_prose": shown.prose_outdated,
        "caution_unnamed": bool(shown.unnamed),
        "caution_exposed": bool(shown.exposed),
        "caution_discreet": shown.proposal.discreet and shown.status == "waiting",
        "caution_unproven": any(finding.unproven for finding in shown.proposal.grounds),
    }
    failures = (entry.body for entry in service.review().record.all(Failed))
    translations = next((failure.translations for failure in failures if failure.reason == shown.trouble), {})
    details = {"trouble": say.retell(shown.trouble, translations), "names": shown.exposed, "dead": shown.unnamed}
    told = [say(f"views.{key}", waits=shown.traits.about_votes, **details) for key, due in cautions.items() if due]
    return [*told, say.tell(shown.broken_template)] if shown.broken_template else told
