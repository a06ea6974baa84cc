"""Serves the pages that connect a new game to its forum, and that check or renew the login later."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import get_args

from flask import g, render_template, request

from adjudicator.record.decisions import Purpose, UseThread
from config import validation
from config.options import NIGHT_ROUTINE
from config.phrases import Problem
from config.rulebooks import loading
from host import views
from host.desk import form
from host.desk.context import done, form_handler, link, page, revealed, service, translator, workspace
from host.service import accounts, books, setup, threads
from host.service.accounts import Link
from host.tools import doctor
from host.views import of_threads
from journal.tables import Account
from scraper.engines import Credentials
from scraper.errors import LoginFailed
from scraper.model import Member
from scraper.stand_in import OFFLINE


def account() -> Account:
    return workspace().account(service().account_id)


def members(names: Sequence[str]) -> list[Member]:
    with accounts.connected(workspace(), account()) as board:
        return accounts.members(board, service().review().game.threads.talk.topic, names)


@page("/new")
def new_game() -> str:
    setups = [each.review().game.setup for each in workspace().services()]
    last, shelf = setups[-1] if setups else None, list(books.available(workspace()))
    as_before = (each.key for each in shelf if last and each.book and each.book.name == last.rulebook.name)
    chosen = request.args.get("rulebook") or next(as_before, loading.DEFAULT)
    return render_template("new_game.html", last=last, shelf=shelf, chosen=chosen)


def _thread() -> str:
    if not (form.text("url") and form.text("username")):
        raise Problem("desk_setup.needs_thread")
    return form.text("url")


def _create(reached: Link, signup_topic: str | None = None) -> str:
    settings, book = workspace().settings, books.find(workspace(), form.text("rulebook") or loading.DEFAULT)
    # What his settings say of new games comes before our own suggestions.
    options = validation.amend(settings.options(book), {"auto": settings.new_games.get("auto", NIGHT_ROUTINE)})
    given = form.text("number")
    number = form.number("number", setup.HIGHEST_NUMBER) if given else setup.likely_number(workspace(), reached)
    extras = threads.checked_extras(workspace(), reached.account, form.text("votes"), form.text("mafia"))
    with workspace().journal.transaction():
        game = setup.create_game(workspace(), reached, number, options, signup_topic=signup_topic, rulebook=book)
        threads.use(workspace(), game, *extras)
    form.forget_credentials()
    if reached.account.engine == OFFLINE:
        return link("roster", game=game.id)
    return link("forum", game=game.id, check=1)


@contextmanager
def _forgetting_if_refused() -> Iterator[None]:
    """A password that the board has refused is not tried again (promise 8)."""
    try:
        yield
    except LoginFailed:
        form.forget_credentials()
        g.bad_field = "password"
        raise


def _connect(credentials: Credentials, *, as_guest: bool = False) -> str:
    url, signup = _thread(), form.text("signup")
    try:
        with _forgetting_if_refused():
            reached = accounts.link(workspace(), url, credentials, form.text("zone") or None)
        if not (reached.logged_in or as_guest):
            g.bad_field = "password"
            raise Problem("desk_setup.needs_password")
    except Problem:
        g.forum_failed = True  # The page then offers the alternatives.
        raise
    with form.field("signup"):
        signup_topic = accounts.topic_at(workspace(), reached.account, signup) if signup else None
    return _create(reached, signup_topic)


@form_handler
def connect() -> str:
    return _connect(form.credentials())


@form_handler
def connect_as_guest() -> str:
    return _connect(Credentials(form.text("username")), as_guest=True)


@form_handler
def stay_offline() -> str:
    return _create(accounts.offline(workspace(), _thread(), form.text("username")))


@page("/game/<int:game>/forum")
def forum() -> str:
    known, game, checks = account(), service().review().game, []
    if known.engine != OFFLINE and "check" in request.args and request.method == "GET":
        checks = doctor.examine(workspace(), game.threads.talk.url, game.options, known)
    return render_template(
        "forum.html",
        game=game,
        account=known,
        offline=known.engine == OFFLINE,
        guest=accounts.kept_credentials(workspace(), known) is None,
        checks=checks,
        threads=of_threads.threads(game, translator(), secrets=revealed()),
        troubles=views.troubles(service(), translator()),
    )


@form_handler
def use_thread() -> str:
    purpose: Purpose = form.one_of(form.text("purpose"), get_args(Purpose))
    url, next_day = form.text("url"), form.ticked("next_day")
    if url:
        threads.give_address(workspace(), service(), purpose, url, next_day=next_day)
    else:
        service().perform(UseThread(purpose, "", next_day=next_day))
    done()
    return link("forum")


@form_handler
def log_in_again() -> str:
    credentials = form.credentials()
    if not (credentials.password or credentials.cookie):
        raise Problem("desk_setup.needs_password")
    with _forgetting_if_refused():
        accounts.log_in(workspace(), account(), credentials)
    form.forget_credentials()
    done("desk_setup.logged_in")
    return link("forum")


@form_handler
def set_zone() -> str:
    accounts.link(
        workspace(), service().review().game.threads.talk.url, Credentials(account().username), form.text("zone")
    )
    return link("forum", check=1)
