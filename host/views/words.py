"""Gives short names to phases, roles, findings, drafts and facts."""

from collections.abc import Iterable
from typing import Any

from adjudicator.game.state import Game
from adjudicator.phases import Phase
from adjudicator.record import facts
from adjudicator.record.draft_kinds import DraftKind
from adjudicator.record.entries import Moment
from adjudicator.record.findings import Finding
from adjudicator.roles import Card
from config.phrases import Translator
from poster.drafts import Draft

View = dict[str, Any]

QUOTED_IN_SUMMARY = ("unclear_vote", "near_vote", "mafia_chat", "host_order", "block_circle")


def phase_name(phase: Phase, say: Translator) -> str:
    return say(f"game.phase_{phase.kind}", number=phase.number)


def role_name(card: Card | None, say: Translator) -> str:
    if card is None:
        return ""
    name = say(f"game.role_{card.role}")
    return f"{name} ({card.rank})" if card.rank else name


def describe(finding: Finding, say: Translator, *, secrets: bool) -> str:
    if finding.is_secret and not secrets:
        return say("findings.secret")
    quoted = finding.text if finding.kind in QUOTED_IN_SUMMARY else ""
    return say(
        "views.finding",
        what=say(f"findings.{finding.kind}"),
        name=finding.name,
        number=finding.source.number if finding.source else 0,
        quoted=quoted,
        why=say(f"findings.why_{finding.why}") if finding.why else "",
        gap=(finding.since, finding.at) if finding.kind == "reading_gap" else None,
    )


def shown_kind(kind: DraftKind, established: Iterable[facts.Fact]) -> str:
    """The end of a pause is stored under the same kind as its start, and needs a name of its own."""
    return "resume" if kind is DraftKind.PAUSE and facts.Paused(False) in established else kind


def draft_title(draft: Draft, say: Translator, *, secrets: bool) -> str:
    proposal = draft.proposal
    kind = "private" if proposal.to and not secrets else shown_kind(proposal.kind, proposal.facts)
    title = say(f"actions.kind_{kind}")
    return f"{title}: {proposal.values['name']}" if "name" in proposal.values and not proposal.to else title


def consequences(game: Game, established: Iterable[facts.Fact], say: Translator, at: Moment | None = None) -> list[str]:
    """Describes the main effects of publishing these facts, one to a line. Players are named as of `at`."""
    lines = (_consequence(game, fact, say, at) for fact in established)
    return [line for line in lines if line]


def _consequence(game: Game, fact: facts.Fact, say: Translator, at: Moment | None) -> str:
    name = game.names_at(at)[fact.player] if hasattr(fact, "player") else ""
    match fact:
        case facts.PhaseOpened():
            return say("views.opens", phase=phase_name(fact.phase, say), deadline=fact.deadline)
        case facts.DeadlineSet():
            return say("views.deadline", deadline=fact.deadline)
        case facts.Died():
            return say("views.dies", name=name, cause=say(f"game.cause_{fact.cause}"))
        case facts.Won():
            return say(f"game.winner_{fact.winner}")
        case facts.Dealt() | facts.Warned() | facts.Forgiven() | facts.Replaced() | facts.Corrected():
            return say(f"views.{fact.kind}", name=name, count=len(game.players))
        case _:
            return ""
