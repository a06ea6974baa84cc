"""Makes room in the host's inbox by deleting the game's messages that the journal already holds."""

from collections.abc import Collection

from host.service.game import GameService
from journal.notes import AccountState
from scraper.forum import Forum
from scraper.model import Envelope, Inbox

NEARLY_FULL = 0.8


def is_nearly_full(service: GameService) -> bool:
    return (service.journal.note(AccountState, service.account_id).fullness or 0) >= NEARLY_FULL


def kept_in_journal(service: GameService, inbox: Inbox) -> list[Envelope]:
    return [envelope for envelope in inbox.envelopes if service.journal.message(service.id, envelope.id)]


def clear(service: GameService, forum: Forum, agreed: Collection[str]) -> int:
    """Deletes those of the agreed ids that the journal holds. Returns how many a fresh read shows to be gone."""
    chosen = [envelope for envelope in kept_in_journal(service, forum.inbox()) if envelope.id in agreed]
    if not chosen:
        return 0
    forum.delete_received(chosen)
    after = forum.inbox()
    with service.journal.transaction():
        state = service.journal.note(AccountState, service.account_id)
        state.fullness = after.fullness
        service.journal.keep(state, service.account_id)
    return len({envelope.id for envelope in chosen} - {envelope.id for envelope in after.envelopes})
