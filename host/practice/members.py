"""A board's members and the limits on what they write, which apply to both posts and private messages."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from itertools import count
from threading import RLock
from typing import Concatenate, ParamSpec, TypeVar

from config.clock import Clock
from host.practice.records import Account, Quirks
from scraper.errors import Refused, Throttled
from scraper.model import Member

Part = TypeVar("Part", bound="Members")
P = ParamSpec("P")
R = TypeVar("R")


def atomic(act: Callable[Concatenate[Part, P], R]) -> Callable[Concatenate[Part, P], R]:
    @wraps(act)
    def locked(board: Part, /, *args: P.args, **kwargs: P.kwargs) -> R:
        with board.mutex:
            return act(board, *args, **kwargs)

    return locked


class Members:
    def __init__(self, clock: Clock, quirks: Quirks) -> None:
        self.clock = clock
        self.quirks = quirks
        self.mutex = RLock()
        self._accounts: dict[str | None, Account] = {}
        self._order = count(1)

    @atomic
    def join(
        self, name: str, *, password: str | None = None, moderator: bool = False, premoderated: bool = False
    ) -> Member:
        """Registers a member. For a name that exists it returns the same member, who keeps his password and rights."""
        member = self.find_member(name) or Member(str(len(self._accounts) + 2), name)  # phpBB's guest is number 1
        account = self._accounts.setdefault(member.id, Account(member))
        account.password = password or account.password
        account.moderator |= moderator
        account.premoderated |= premoderated
        return member

    @atomic
    def find_member(self, name: str) -> Member | None:
        members = (account.member for account in self._accounts.values())
        return next((member for member in members if member.name.casefold() == name.casefold()), None)

    def account(self, member_id: str | None) -> Account:
        if member_id not in self._accounts:
            raise Refused("practice.no_member")
        return self._accounts[member_id]

    def refuse_messages(self, member: Member) -> None:
        self.account(member.id).takes_messages = False

    def _current(self, member: Member) -> Member:
        return self.account(member.id).member

    def _take_turn(self, author: Member, patient: bool) -> None:
        account, now = self.account(author.id), self.clock.now()
        wait = account.last_wrote + self.quirks.flood_wait - now if account.last_wrote else timedelta()
        if self.quirks.flood_wait and wait > timedelta() and not (patient or account.moderator):
            raise Throttled("practice.flood", wait=wait)
        account.last_wrote = now

    def _check_length(self, text: str) -> None:
        if not text.strip():
            raise Refused("practice.empty")
        if len(text) > self.quirks.longest_text:
            raise Refused("practice.too_long", most=self.quirks.longest_text)
