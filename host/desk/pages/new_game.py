"""Serves the page that connects a new game to its forum."""

from flask import g, render_template, request

from config import validation
from config.options import NIGHT_ROUTINE
from config.phrases import Problem
from config.rulebooks import loading
from host.desk import form
from host.desk.context import link, workspace
from host.desk.handlers import form_handler, page
from host.service import accounts, books, setup, threads
from host.service.accounts import Link
from scraper.engines import Credentials
from scraper.stand_in import OFFLINE


@page("/new")
def new_game() -> str:
    setups = [each.review().game.setup for each in workspace().services()]
    last, available = setups[-1] if setups else None, list(books.available(workspace()))
    as_before = (each.key for each in available if last and each.book and each.book.name == last.rulebook.name)
    chosen = request.args.get("rulebook") or next(as_before, loading.DEFAULT)
    return render_template("new_game.html", last=last, available=available, chosen=chosen)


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


def _connect(credentials: Credentials, *, as_guest: bool = False) -> str:
    url, signup = _thread(), form.text("signup")
    try:
        with form.forgetting_if_refused():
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
