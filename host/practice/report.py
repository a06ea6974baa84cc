"""The report that `replay` prints: the state of a game, with players identified by name."""

from collections.abc import Iterable
from typing import Any

from adjudicator.proposals import values
from adjudicator.proposals.replies import result_key
from adjudicator.record.entries import Published
from adjudicator.record.facts import Learned, Order
from adjudicator.record.findings import NAMED_IN_RULES
from adjudicator.review import Review


def report(review: Review, outsiders: Iterable[str] = ()) -> dict[str, Any]:
    game, period = review.game, review.game.period
    living = {player.id for player in game.alive}
    name = {player.id: player.name for player in game.players.values()}
    lists = [sent for played in game.periods for _, sent in played.lists]
    findings = [{"kind": finding.kind, "player": finding.name} for finding in review.findings.values()]
    told = [learned for learned in game.learned.values() if result_key(learned) in review.record.published]
    answered: list[Order | Learned] = [*review.all_orders, *told]
    checks = [(each.target, each.answer) for each in answered if game.rulebook.does(each.act, "check")]
    intents = (entry.body.intent for entry in review.record.all(Published))
    return {
        "phase": str(game.phase),
        "deadline": review.doctor_closing and review.doctor_closing.isoformat(),
        "winner": game.winner,
        "dead": {player.name: player.death.cause for player in game.players.values() if player.death},
        "votes": values.votes_by_name(review),
        "posts": {name[player]: count for player, count in review.posts.items() if count},
        "warnings": {player.name: len(player.warnings) for player in game.players.values() if player.warnings},
        "candidates": [name[p] for p in period.candidates if p in living] if period else [],
        "silenced": [name[p] for p in period.silenced if p in living] if period else [],
        "checks": {name[target]: answer for target, answer in checks if target and answer},
        "results": [
            {
                "player": name[each.player],
                "night": each.night,
                "act": each.act,
                "target": name[each.target],
                "answer": sorted(name[seat] for seat in each.answer) if isinstance(each.answer, tuple) else each.answer,
            }
            for each in told
        ],
        "stretcher": {name[player]: savable for player, savable in lists[-1].savable.items()} if lists else None,
        "findings": [finding for finding in findings if finding["kind"] in NAMED_IN_RULES],
        "other_notices": [finding for finding in findings if finding["kind"] not in NAMED_IN_RULES],
        "outsiders": list(outsiders),
        "messages": [
            {"to": [member.name for member in intent.to] or "thread", "subject": intent.subject, "text": intent.text}
            for intent in intents
            if intent.text and not intent.kind.traits.edits_first_post
        ],
    }
