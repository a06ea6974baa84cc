"""Reaches the forum of the game that the current request is about."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

from host.desk.context import service, workspace
from host.service import accounts
from journal.tables import Account
from scraper.forum import Forum
from scraper.model import Member


def account() -> Account:
    return workspace().account(service().account_id)


def connected() -> AbstractContextManager[Forum]:
    return accounts.connected(workspace(), account())


def members(names: Sequence[str]) -> list[Member]:
    with connected() as board:
        return accounts.members(board, service().review().game.threads.talk.topic, names)
