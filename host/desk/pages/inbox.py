"""Serves the page that offers to clear the game's messages from the host's inbox."""

from flask import render_template, request

from config.phrases import Problem
from host.desk.context import done, service, translator
from host.desk.game_forum import connected
from host.desk.handlers import form_handler, page
from host.service.inbox import clear, kept_in_journal
from scraper.errors import ForumError


@page("/game/<int:game>/inbox")
def inbox() -> str:
    """It names no sender, since a message at night would show who has a role."""
    try:
        with connected() as board:
            listed, can_delete = board.inbox(), board.habits.deletes_messages
    except ForumError as error:
        return render_template("inbox.html", trouble=translator().tell(error.phrase))
    return render_template("inbox.html", listed=listed, kept=kept_in_journal(service(), listed), can_delete=can_delete)


@form_handler
def clear_inbox() -> None:
    with connected() as board:
        count = clear(service(), board, request.form.getlist("message"))
    if not count:
        raise Problem("desk_setup.inbox_unchanged")
    done("desk_setup.inbox_cleared", count=count)
