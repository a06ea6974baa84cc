"""What the host is shown, as plain data: the commands print it as JSON, and the desk and the alerts word it.

Roles, orders and who is written to appear only with `secrets`, since people look over shoulders.
"""

from dataclasses import asdict
from difflib import ndiff
from typing import Any

from adjudicator import facts
from adjudicator.findings import Finding
from adjudicator.game import Game, Player
from adjudicator.objections import choices
from adjudicator.phases import Phase
from adjudicator.proposals import values
from adjudicator.record import Published
from adjudicator.roles import Card
from config.phrases import Voice, phrases
from host.commands.state import AccountState, Login, ThreadState
from host.commands.table import Table
from poster.drafts import Draft

View = dict[str, Any]

RULES = {
    "post_limit": "P1",
    "late_edit": "P4",
    "night_talk": "P8",
    "blitz_argument": "V9",
    "silenced_talk": "O2",
    "unclear_vote": "V5",
    "near_vote": "V6",
    "no_vote": "V12",
    "unclear_edit": "P4",
    "deleted_post": "P5",
    "late_post": "G3",
    "refused_order": "N11",
    "unclear_order": "N11",
    "missed_duty": "N12",
    "mafia_chat": "N2",
    **dict.fromkeys(("dead_post", "outsider_post", "outsider_rating"), "P7"),
    **dict.fromkeys(("no_reason", "no_suspicion", "role_claim", "complaint", "flood"), "P9"),
}
URGENCY = ("lost", "by_hand", "failed", "stale", "waiting", "rejected", "sending", "approved")


def phase_name(phase: Phase, say: Voice) -> str:
    return say(f"game.phase_{phase.kind}", number=phase.number)


def role_name(card: Card | None, say: Voice) -> str:
    return say(f"game.role_{card.role}") + (f" ({card.rank})" if card.rank else "") if card else ""


def status(table: Table, say: Voice, *, secrets: bool = False) -> View:
    review = table.review()
    game, journal = review.game, table.journal
    thread, account = journal.note(ThreadState, table.id), journal.note(AccountState, table.account_id)
    noted = (thread.trouble, account.inbox_trouble, account.outbox_trouble, account.sending_trouble)
    troubles = [trouble.text for trouble in noted if trouble]
    if refused := journal.note(Login, table.account_id).refused:
        troubles = [say("setup.locked_out", why=refused)]
    return values.votes(review) | {
        "game": table.name,
        "number": game.setup.number,
        "url": game.setup.url,
        "phase": str(game.phase),
        "phase_name": phase_name(game.phase, say),
        "now": table.now(),
        "deadline": review.closing,
        "paused": game.pause.on,
        "counter": game.counter.on,
        "post_limit": game.options.post_limit,
        "winner": game.winner,
        "candidates": values.names(game.players[c] for c in game.period.candidates) if game.period else [],
        "silent": values.names(p for p in game.alive if game.phase.kind == "day" and p.id not in review.tally.present),
        "players": [_player(table, player, say, secrets) for player in game.players.values()],
        "read_at": thread.read_at,
        "inbox_read_at": account.inbox_read_at,
        "troubles": list(dict.fromkeys(troubles)),
    }


def _player(table: Table, player: Player, say: Voice, secrets: bool) -> View:
    review = table.review()
    game, death = review.game, player.death
    known = secrets or game.winner or (death and not game.options.hidden_roles)
    return {
        "id": player.id,
        "name": player.name,
        "aliases": player.aliases,
        "alive": death is None,
        "death": death and death.cause,
        "role": player.role if known else None,
        "role_name": role_name(player.card, say) if known else "",
        "posts": review.posts.get(player.id, 0),
        "warnings": len(player.warnings),
        "missed_days": player.used["missed_day"],
        "floor_spent": player.used["floor"] > 0 or player.id in review.conduct.took_floor,
        "request_spent": bool(player.power and game.requests[player.power]) if secrets else None,
        "silenced": bool(game.period and player.id in game.period.silenced),
    }


def unread_roles(table: Table) -> list[str]:
    """Who has not come for his role message, or has not been sent it yet."""
    review = table.review()
    game, undelivered = review.game, table.journal.note(AccountState, table.account_id).undelivered
    if game.deal is None:
        return []
    sent = {player.id: review.record.published.get(f"role:{game.deal}.{player.member.id}") for player in game.alive}
    return values.names(p for p in game.alive if not (entry := sent[p.id]) or entry.body.source.id in undelivered)


def night(table: Table, say: Voice) -> View | None:
    """All secret: who has answered, and what would happen if the night closed now."""
    review = table.review()
    game, tonight = review.game, review.night
    if not review.book or game.phase.kind != "night":
        return None
    name = {player.id: player.name for player in game.players.values()}
    owing = (
        [*tonight.owing, *([tonight.doctor] if tonight.doctor and tonight.waits_for_doctor else [])] if tonight else []
    )
    return {
        "phase": str(game.phase),
        "deadline": review.doctor_closing,
        "maniac_side": review.book.side,
        "orders": [
            {
                "player": name[order.actor],
                "role_name": role_name(game.players[order.actor].card, say),
                "act": order.act,
                "target": order.target and name[order.target],
                "answer": order.answer,
                "at": order.at,
            }
            for order in review.book.standing.values()
        ],
        "owing": [{"player": player.name, "role_name": role_name(player.card, say)} for player in owing],
        "stretcher": {name[player]: savable for player, savable in tonight.stretcher.items()} if tonight else {},
        "list_sent": bool(tonight and tonight.sent),
        "dead": [name[player] for player in tonight.dead] if tonight else [],
        "silenced": [name[player] for player in tonight.silenced] if tonight else [],
        "overruled": review.overruled_dead is not None,
        "winner": game.winner_without(set(tonight.dead)) if tonight else None,
    }


def describe(finding: Finding, say: Voice, *, secrets: bool) -> str:
    """In one line."""
    if finding.is_secret and not secrets:
        return say("findings.secret")
    quoted = finding.text if finding.kind in ("unclear_vote", "near_vote", "mafia_chat") else ""
    return say(
        "views.finding",
        what=say(f"findings.{finding.kind}"),
        name=finding.name,
        number=finding.source.number if finding.source else 0,
        quoted=quoted,
        why=say(f"findings.why_{finding.why}") if finding.why else "",
        gap=(finding.since, finding.at) if finding.kind == "reading_gap" else None,
    )


def notice(table: Table, finding: Finding, say: Voice, *, secrets: bool = False) -> View:
    game, hidden = table.review().game, finding.is_secret and not secrets
    shown = {"handle": table.handle(finding), "at": finding.at, "secret": finding.is_secret, "hidden": hidden}
    shown["summary"] = describe(finding, say, secrets=secrets)
    if hidden:
        return shown
    return shown | {
        "kind": finding.kind,
        "rule": RULES.get(finding.kind),
        "rule_text": say(f"views.rule_{finding.kind}", options=game.options) if finding.is_violation else "",
        "violation": finding.is_violation,
        "name": finding.name,
        "player": finding.player,
        "post": finding.source and asdict(finding.source),
        "text": finding.text,
        "before": finding.before,
        "choices": list(choices(game, finding)),
        "act": finding.act,
        "candidates": [{"id": player, "name": game.players[player].name} for player in finding.candidates],
    }


def notices(table: Table, say: Voice, *, secrets: bool = False) -> list[View]:
    """Those that could change a count come first. A violation or a refusal is shown with its draft instead."""
    found = [f for f in table.review().unsettled.values() if not f.is_violation and f.kind != "refused_order"]
    found.sort(key=lambda finding: not finding.kind.startswith(("unclear", "near")))
    return [notice(table, finding, say, secrets=secrets) for finding in found]


def key_name(key: str, say: Voice) -> str:
    """What a draft's or a finding's key is about, in words."""
    kind, _, number = key.partition(":")
    if f"kind_{kind}" in phrases("game"):
        return say(f"game.kind_{kind}") + (f" {number}" if kind in ("verdict", "blitz", "morning") else "")
    return say(f"findings.{kind}") if kind in phrases("findings") else key


def draft_title(draft: Draft, say: Voice, *, secrets: bool) -> str:
    proposal = draft.proposal
    title = say("game.kind_private" if proposal.to and not secrets else f"game.kind_{proposal.kind}")
    return f"{title}: {proposal.values['name']}" if "name" in proposal.values and not proposal.to else title


def draft(table: Table, shown: Draft, say: Voice, *, secrets: bool = False) -> View:
    game, proposal, hidden = table.review().game, shown.proposal, shown.is_secret and not secrets
    view: View = {
        "handle": table.handle(shown),
        "title": draft_title(shown, say, secrets=secrets),
        "status": shown.status,
        "status_name": say(f"views.status_{shown.status}"),
        "revision": shown.revision,
        "since": proposal.since,
        "private": bool(proposal.to),
        "holds_up": proposal.essential,
        "not_before": shown.approval.not_before if shown.approval and shown.status == "approved" else None,
        "secret": shown.is_secret,
        "hidden": hidden,
    }
    if hidden:
        return view
    was = shown.approval.text if shown.status == "stale" and shown.approval else None
    return view | {
        "kind": proposal.kind,
        "to": [game.players[player].name for player in proposal.to],
        "subject": shown.subject,
        "text": shown.text,
        "editable": shown.editable,
        "story": shown.prose.story if shown.prose else "",
        "rewritten": bool(shown.prose and shown.prose.text),
        "discreet": proposal.discreet,
        "timed": any(isinstance(fact, facts.PhaseOpened | facts.DeadlineSet) for fact in proposal.facts),
        "picture": bool(proposal.values.get("draw") or proposal.values.get("chart")),
        "follows": [line for fact in proposal.facts if (line := consequence(game, fact, say))],
        "cautions": _cautions(shown, say),
        "changes": [line for line in ndiff(was.splitlines(), shown.editable.splitlines()) if line[0] in "+-"]
        if was
        else [],
        "grounds": [notice(table, finding, say, secrets=secrets) for finding in proposal.grounds],
        "doubts": [notice(table, finding, say, secrets=secrets) for finding in proposal.doubts],
        "beside": [notice(table, finding, say, secrets=secrets) for finding in proposal.beside],
        "by_hand": [asdict(item.source) | {"text": item.post.text[:500]} for item in shown.by_hand],
    }


def drafts(table: Table, say: Voice, *, secrets: bool = False) -> list[View]:
    """The most urgent first."""
    ranked = sorted(table.drafts(), key=lambda each: URGENCY.index(each.status))
    return [draft(table, each, say, secrets=secrets) for each in ranked]


def _cautions(shown: Draft, say: Voice) -> list[str]:
    in_hand = shown.status in ("lost", "by_hand", "rejected", "stale")
    cautions = {
        f"caution_{shown.status}": in_hand,
        "caution_header": shown.status == "by_hand" and shown.proposal.kind == "header",
        "caution_trouble": bool(shown.trouble),
        "caution_said": bool(shown.by_hand),
        "caution_prose": shown.prose_outdated,
        "caution_exposed": bool(shown.exposed),
        "caution_discreet": shown.proposal.discreet and shown.status == "waiting",
        "caution_unproven": any(finding.unproven for finding in shown.proposal.grounds),
    }
    told = [say(f"views.{key}", trouble=shown.trouble, names=shown.exposed) for key, due in cautions.items() if due]
    return [*told, say.tell(shown.broken_template)] if shown.broken_template else told


def consequence(game: Game, fact: facts.Fact, say: Voice) -> str:
    """What publishing a fact does, where that is worth a line."""
    name = game.players[fact.player].name if hasattr(fact, "player") else ""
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


def announcements(table: Table, say: Voice) -> list[View]:
    """What has been published in the thread, the latest first: the things that a correction can name."""
    entries = [entry.body for entry in reversed(table.review().record.all(Published))]
    return [
        {"key": done.intent.key, "kind": done.intent.kind, "title": say(f"game.kind_{done.intent.kind}")}
        | asdict(done.source)
        for done in entries
        if not done.intent.to and done.intent.kind != "header"
    ]
