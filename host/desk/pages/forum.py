"""Serves the page that checks a game's forum, renews the login and changes the threads."""

from typing import get_args

from flask import render_template, request

from adjudicator.record.decisions import Purpose, UseThread
from config.phrases import Problem
from host import views
from host.desk import form
from host.desk.context import done, link, revealed, service, translator, workspace
from host.desk.game_forum import account
from host.desk.handlers import form_handler, page
from host.service import accounts, threads
from host.tools import doctor
from host.views import of_threads
from scraper.engines import Credentials
from scraper.stand_in import OFFLINE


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
    if not url:
        service().perform(UseThread(purpose, "", next_day=next_day))
    elif title := threads.give_address(workspace(), service(), purpose, url, next_day=next_day):
        done("threads.named", title=title)
    done()
    return link("forum")


@form_handler
def log_in_again() -> str:
    credentials = form.credentials()
    if not (credentials.password or credentials.cookie):
        raise Problem("desk_setup.needs_password")
    with form.forgetting_if_refused():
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
