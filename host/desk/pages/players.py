"""Serves the list of players, and each player's page with the actions on him."""

from flask import render_template, request

from adjudicator.record.decisions import Alias
from config.phrases import Problem
from host import views
from host.desk import form
from host.desk.context import done, revealed, service, translator
from host.desk.handlers import form_handler, page
from host.service import pasting
from host.service.actions import offered
from host.service.aliases import recorded_aliases, remove_aliases


@page("/game/<int:game>/players")
def players() -> str:
    status = views.status(service(), translator(), secrets=revealed(), at_desk=True)
    return render_template("players.html", game=service().review().game, status=status)


@page("/game/<int:game>/player")
def player() -> str:
    status, seat = views.status(service(), translator(), secrets=revealed(), at_desk=True), request.args.get("id")
    if (shown := next((each for each in status["players"] if each["id"] == seat), None)) is None:
        raise Problem("desk.no_page")
    review = service().review()
    ballot = review.tally.ballots.get(shown["id"])
    actions = offered(review, service().now(), seat)
    recorded = {entry.body.name for entry in recorded_aliases(review, shown["id"])}
    shown = shown | {"removable": [alias for alias in dict.fromkeys(shown["aliases"]) if alias in recorded]}
    return render_template("player.html", game=review.game, status=status, player=shown, ballot=ballot, offered=actions)


@form_handler
def add_alias() -> None:
    service().perform(Alias(form.player(), form.text("alias")))
    done()


@form_handler
def remove_alias() -> None:
    remove_aliases(service(), form.player(), [form.text("alias")])
    done()


@form_handler
def set_vote() -> None:
    if not form.text("vote"):
        raise Problem("desk_game.choose_vote")
    service().perform(form.vote(form.player(), form.text("vote")))
    done()


@form_handler
def paste() -> None:
    pasting.paste(service(), form.player(), form.text("text"), private=form.ticked("private"), at=form.moment("at"))
    done()
