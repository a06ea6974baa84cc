"""Serves the count of the players' ballot, for the host to confirm."""

from flask import render_template

from host.desk import form
from host.desk.context import done, link, service, translator
from host.desk.game_forum import connected
from host.desk.handlers import form_handler, page
from host.service import accounts, setup
from host.service.ballot import as_options, count
from scraper.errors import ForumError


@page("/game/<int:game>/ballot")
def ballot() -> str:
    game, posts, trouble = service().review().game, [], ""
    try:
        with connected() as board:
            posts = list(accounts.posts(board, game.setup.signup_topic or game.threads.talk.topic))
    except ForumError as error:
        trouble = translator().tell(error.phrase)
    return render_template("ballot.html", game=game, count=count(game, reversed(posts)), trouble=trouble)


@form_handler
def confirm_ballot() -> str:
    if chosen := {name: form.text(name) for name in service().rulebook.ballot if form.text(name)}:
        setup.set_options(service(), as_options(chosen, service().review().game.options))
        done("ballot.confirmed")
    return link("options")
