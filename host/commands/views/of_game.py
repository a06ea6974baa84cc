"""A game as it stands: its phase, count and players, its night, and what it has announced."""

from dataclasses import asdict

from adjudicator.game import Player
from adjudicator.proposals import values
from adjudicator.record import Published
from config.phrases import Voice
from host.commands.state import AccountState, Login, ThreadState
from host.commands.table import Table
from host.commands.views.words import View, phase_name, role_name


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


def announcements(table: Table, say: Voice) -> list[View]:
    """What has been published in the thread, the latest first: the things that a correction can name."""
    entries = [entry.body for entry in reversed(table.review().record.all(Published))]
    return [
        {"key": done.intent.key, "kind": done.intent.kind, "title": say(f"game.kind_{done.intent.kind}")}
        | asdict(done.source)
        for done in entries
        if not done.intent.to and done.intent.kind != "header"
    ]
