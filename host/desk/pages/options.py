"""Serves the page of a game's options."""

from dataclasses import asdict

from flask import render_template, request

from config import validation
from config.options import AUTOMATIC, CHOICES, NIGHT_ROUTINE
from host.desk import form
from host.desk.context import done, link, say, service
from host.desk.handlers import form_handler, page
from host.service import setup
from host.service.ballot import has_ballot


@page("/game/<int:game>/options")
def options() -> str:
    game = service().review().game
    return render_template(
        "options.html",
        optional=validation.OPTIONAL,
        choices={
            name: {value: say(f"day_rules.{name}_{value}") for value in values} for name, values in CHOICES.items()
        },
        game=game,
        options=asdict(game.options),
        kinds=AUTOMATIC,
        recommended=NIGHT_ROUTINE,
        has_ballot=has_ballot(game),
    )


@form_handler
def set_options() -> str | None:
    game = service().review().game
    changes: dict[str, object] = {
        name: form.ticked(name) if isinstance(value, bool) else request.form.get(name, value)
        for name, value in asdict(game.options).items()
    }
    if "ties.0" in request.form:
        changes["ties"] = [rule for name, rule in request.form.items() if name.startswith("ties.") and rule]
    for name, value in changes.items():
        with form.field(name, say(f"options.{name}")):
            validation.with_changes(game.options, {name: value})
    setup.set_options(service(), changes | {"auto": request.form.getlist("auto")})
    came_from_book = "back" in request.args
    if not (game.periods or came_from_book):
        return link("roles")
    done()
    return link("book") if came_from_book else None
