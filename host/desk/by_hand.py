"""Prepares what the host does by hand: a draft to copy to the board, and the ways to bring in what we cannot read."""

from dataclasses import dataclass

from host.desk import game_forum
from host.desk.context import service, workspace
from host.service.accounts import kept_credentials
from journal.notes import AccountState, ThreadState
from poster.publish import intent_of
from scraper.engines import ENGINES, by_hand
from scraper.stand_in import OFFLINE


@dataclass(frozen=True)
class Handover:
    text: str  # in the board's markup
    url: str  # of the page to paste it into
    to: list[str]  # There may be fewer accounts to write to than the draft has players.


def handover(handle: str) -> Handover:
    review, draft = service().review(), service().draft(handle)
    attempt, account = review.record.in_doubt.get(draft.key), game_forum.account()
    intent = attempt.body if attempt else intent_of(review, draft)
    to = () if intent.topic else intent.to
    names = [member.name for member in to]
    url = next((thread.url for thread in review.game.threads.at_address(intent.topic)), "")
    if account.engine not in ENGINES:
        return Handover(intent.text, url, names)
    board = by_hand(account.engine)
    if to:
        url = board.message_address(account.root, to)
    elif not draft.traits.edits_first_post:
        url = board.reply_address(account.root, intent.topic)
    return Handover(board.markup(intent.text), url, names)


def cannot_read_thread() -> bool:
    offline = game_forum.account().engine == OFFLINE
    return offline or bool(service().journal.note(ThreadState, service().id).trouble)


def cannot_read_inbox() -> bool:
    account = game_forum.account()
    if account.engine not in ENGINES:
        return account.engine == OFFLINE
    has_trouble = service().journal.note(AccountState, account.id).inbox_trouble
    return bool(has_trouble) or not (by_hand(account.engine).reads_inbox and kept_credentials(workspace(), account))
