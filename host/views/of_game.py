"""Describes a game's phase, count, players, troubles and announcements."""

from dataclasses import asdict

from adjudicator.game.player import Player
from adjudicator.game.state import Game
from adjudicator.night import slots
from adjudicator.proposals import values
from adjudicator.record.decisions import Alias, Correct
from adjudicator.record.draft_kinds import DraftKind, role_key
from adjudicator.record.entries import Entry
from adjudicator.roles import EXTENSION
from adjudicator.validation import validation_error
from config.phrases import Translator
from host.service.game import GameService
from host.views.words import View, phase_name, role_name
from journal.notes import AccountState, Login, ThreadState


def status(service: GameService, say: Translator, *, secrets: bool = False, at_desk: bool = False) -> View:
    """The roles are shown once the game has ended, but at the desk only once the closing post has named them."""
    review = service.review()
    say = say.using(service.rulebook)  # A list of games has one translator for all of them.
    game, journal = review.game, service.journal
    all_roles = bool(game.winner) and (not at_desk or _closing_post_is_out(service))
    return values.votes(review) | {
        "game": service.name,
        "number": game.setup.number,
        "url": game.threads.talk.url,
        "phase": str(game.phase),
        "phase_name": say("views.ready") if game.setup.start and not game.periods else phase_name(game.phase, say),
        "now": service.now(),
        "deadline": review.closing,
        "paused": game.pause.on,
        "orders_in": review.all_orders_in and review.closing is not None and service.now() < review.closing,
        "counter": game.counter.on,
        "post_limit": game.options.post_limit,
        "winner": game.winner,
        "candidates": values.names(game.players[c] for c in game.period.candidates) if game.period else [],
        "silent": values.names(p for p in game.alive if game.phase.kind == "day" and p.id not in review.tally.present),
        "players": [_player(service, player, say, secrets, all_roles) for player in game.players.values()],
        "read_at": journal.note(ThreadState, service.id).read_at,
        "inbox_read_at": journal.note(AccountState, service.account_id).inbox_read_at,
        "troubles": troubles(service, say),
    }


def troubles(service: GameService, say: Translator) -> list[str]:
    """Lists the problems in reading and sending. A refused login is listed alone, since it causes the rest."""
    journal = service.journal
    if (login := journal.note(Login, service.account_id)).refused:
        return [say("setup.locked_out", why=say.retell(login.refused, login.translations))]
    thread, account = journal.note(ThreadState, service.id), journal.note(AccountState, service.account_id)
    noted = (
        thread.trouble,
        thread.page_trouble,
        account.inbox_trouble,
        account.outbox_trouble,
        account.sending_trouble,
    )
    texts = [say.retell(trouble.text, trouble.translations) for trouble in noted if trouble]
    if service.is_catching_up():
        texts.append(say("threads.catching_up"))
    review = service.review()
    overdue = review.closing if review.closing and review.closing < service.now() and not review.closed_at else None
    if overdue and thread.page_trouble and not (thread.swept_at and thread.swept_at >= overdue):
        texts.append(say("threads.close_waits"))
    return list(dict.fromkeys(texts))


def _closing_post_is_out(service: GameService) -> bool:
    """A corrected game may end twice, and only a post after its last ending counts."""
    review = service.review()
    published = review.record.published
    ending = published[review.game.ended_by or ""]
    return any(entry.body.intent.kind is DraftKind.END and entry.seq > ending.seq for entry in published.values())


def _player(service: GameService, player: Player, say: Translator, secrets: bool, all_roles: bool) -> View:
    review = service.review()
    game, death = review.game, player.death
    hidden = {(e.body.player, e.body.name) for e in review.record.all(Alias) if is_secret_alias(game, e)}
    known = secrets or all_roles or (death and game.options.revealed == "role")
    return {
        "id": player.id,
        "name": player.name,
        "owner": player.owner.name if player.owner and secrets else None,
        "aliases": [alias for alias in player.aliases if secrets or (player.id, alias) not in hidden],
        "alive": death is None,
        "death": death and death.cause,
        "role": player.role if known else None,
        "role_name": role_name(player.card, say) if known else "",
        "posts": review.posts.get(player.id, 0),
        "warnings": len(player.warnings),
        "missed_days": player.used["missed_day"],
        "floor_spent": player.used["floor"] > 0 or player.id in review.conduct.took_floor,
        "request_spent": bool(game.requests[slots.slot_for(game, player, EXTENSION)]) if secrets else None,
        "silenced": bool(game.period and player.id in game.period.silenced),
    }


def is_secret_alias(game: Game, entry: Entry[object]) -> bool:
    """An alias that was added at night most likely comes from an order, and so names its target."""
    period = game.period_at(entry.moment)
    return bool(period and period.phase.has_orders and not game.winner)


def unread_roles(service: GameService) -> list[str]:
    """Lists the players who have not opened their role message, or have not been sent it yet."""
    review = service.review()
    game, undelivered = review.game, service.journal.note(AccountState, service.account_id).undelivered
    if game.deal is None:
        return []

    def has_read(player: Player) -> bool:
        sent = review.record.published.get(role_key(game.deal, player.holder_key))
        return sent is not None and sent.body.source.id not in undelivered

    return values.names(player for player in game.alive if not has_read(player))


def correctable(service: GameService, say: Translator) -> list[View]:
    """Lists the announcements that can be corrected just now, the latest first."""
    review, now = service.review(), service.now()
    return [
        {
            "key": service.public_key(key),
            "kind": entry.body.intent.kind,
            "title": say(f"actions.kind_{entry.body.intent.kind}"),
        }
        | asdict(entry.body.source)
        for key, entry in reversed(review.record.published.items())
        if not entry.body.intent.to and not validation_error(review, Correct(key), now)
    ]
