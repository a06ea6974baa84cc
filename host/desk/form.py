"""Reads the posted form's fields as typed values."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from secrets import token_urlsafe
from typing import TypeVar
from zoneinfo import ZoneInfo

from flask import g, request

from adjudicator.record.decisions import SetVote, VoteChoice
from config.phrases import Problem
from host.desk.context import desk, service, translator
from scraper.engines import Credentials
from scraper.errors import LoginFailed

T = TypeVar("T", bound=str)

UNAIMED: tuple[VoteChoice, ...] = ("abstain", "withdraw", "nobody")


@contextmanager
def field(name: str, label: str = "") -> Iterator[None]:
    """Marks this field on the page if reading it fails. The `label` replaces a setting's name in the reason."""
    try:
        yield
    except Problem as problem:
        g.bad_field = name
        if label and problem.key == "input.bad_value":
            raise Problem(problem.key, **{**problem.phrase.values, "name": label}) from None
        raise


def text(name: str) -> str:
    return request.form.get(name, "").replace("\r\n", "\n").strip()


def seen(name: str) -> set[str]:
    """Returns the versions of a text that this page knows: the one typed, the one saved, and any on their way."""
    versions = (version for field in (name, "saved", "sent") for version in request.form.getlist(field))
    return {version.replace("\r\n", "\n").strip() for version in versions}


def refuse_to_replace(newer: str) -> None:
    """The page comes back with both texts. It then knows the newer one, so saving again replaces it."""
    if newer:
        g.newer_text = newer
        raise Problem("desk.changed_elsewhere")


def lines(name: str) -> list[str]:
    return [line.strip() for line in text(name).splitlines() if line.strip()]


def ticked(name: str) -> bool:
    return name in request.form


def one_of(typed: str, allowed: Collection[T]) -> T:
    for choice in allowed:
        if choice == typed:
            return choice
    raise Problem("desk.bad_form")


def player(name: str = "player") -> str:
    return one_of(request.form.get(name, ""), service().review().game.players)


def players(name: str) -> tuple[str, ...]:
    return tuple(one_of(seat, service().review().game.players) for seat in request.form.getlist(name))


def vote(voter: str, chosen: str) -> SetVote:
    """Reads the choice from a list of votes: «vote:SEAT», «abstain», «withdraw» or «nobody»."""
    choice, _, target = chosen.partition(":")
    return SetVote(voter, "vote" if target else one_of(choice, UNAIMED), target or None)


def number(name: str, most: int = 999_999_999) -> int:
    typed = text(name) or "0"
    if not typed.isdecimal() or len(typed) > 9 or int(typed) > most:
        g.bad_field = name
        raise Problem("desk.bad_number", typed=typed, most=most)
    return int(typed)


def moment(name: str) -> datetime | None:
    """Reads a date and time, which the host types in the desk's time zone."""
    if not text(name):
        return None
    try:
        typed = datetime.fromisoformat(text(name))
    except ValueError:
        typed = None
    if typed is None or not 2000 <= typed.year < 3000:
        g.bad_field = name
        raise Problem("desk.bad_moment")
    return typed.replace(tzinfo=typed.tzinfo or ZoneInfo(translator().zone)).astimezone(UTC)


def credentials() -> Credentials:
    """Reads the login. If its form comes back, the password stays in memory and need not be typed again."""
    password, cookie = request.form.get("password") or None, text("cookie") or None
    if not (password or cookie) and (earlier := desk().typed_login.get(text("typed_login"))):
        password, cookie = earlier.password, earlier.cookie
    # A board may tie its cookie to the browser that got it, which is most likely this one.
    agent = (text("agent") or request.user_agent.string) if cookie else None
    login = Credentials(text("username"), password, cookie, agent)
    if password or cookie:
        g.typed_login = token_urlsafe()
        desk().typed_login = {g.typed_login: login}
    return login


def forget_credentials() -> None:
    desk().typed_login = {}
    g.pop("typed_login", None)


@contextmanager
def forgetting_if_refused() -> Iterator[None]:
    """A password that the board has refused is not tried again (promise 8)."""
    try:
        yield
    except LoginFailed:
        forget_credentials()
        g.bad_field = "password"
        raise
