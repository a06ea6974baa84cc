"""Serves the "Now" page, the list of games and the health check."""

from datetime import timedelta

from flask import Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from host import views
from host.channels import outages
from host.daemon import stalls
from host.desk.agenda import Agenda
from host.desk.context import link, revealed, service, translator, workspace
from host.desk.handlers import page
from host.service.game import GameService
from host.service.inbox import is_nearly_full
from journal.notes import ThreadState
from scraper.stand_in import OFFLINE

# A few polls may fail before that is worth anyone's attention.
LATELY = timedelta(minutes=10)


@page("/")
def home() -> ResponseReturnValue:
    services = workspace().services()
    if not services:
        return redirect(link("new_game"))
    live = [each for each in services if not each.review().game.winner] or services[-1:]
    return redirect(link("now", game=live[0].id) if len(live) == 1 else link("games"))


@page("/games")
def games() -> str:
    rows = [
        views.status(each, translator()) | {"id": each.id, "waiting": Agenda(each, translator(), secrets=False).waiting}
        for each in reversed(workspace().services())
    ]
    return render_template("games.html", games=rows)


@page("/game/<int:game>")
def now() -> str:
    # One lock covers all the reads, so that the page shows a single moment of the game.
    with service().journal.database.reading():
        game, secrets = service().review().game, revealed()
        shown = {
            "game": game,
            "stalls": [stalls.describe(workspace(), task) for task in workspace().watchdog.stalled()],
            "outages": outages.current(workspace()),
            "inbox_nearly_full": is_nearly_full(service()),
            "status": views.status(service(), translator(), secrets=secrets, at_desk=True),
            "agenda": Agenda(service(), translator(), secrets=secrets, everything="all" in request.args),
            "unread_roles": views.unread_roles(service()) if game.period and game.is_in_phase_of_deal else [],
        }
        return render_template("now.html", offline=_is_offline(service()), fresh=_is_fresh(service()), **shown)


def _is_offline(game: GameService) -> bool:
    return workspace().account(game.account_id).engine == OFFLINE


def _is_fresh(game: GameService) -> bool:
    """Tells whether the game's forum was read lately, or does not need reading."""
    if game.review().game.winner or _is_offline(game):
        return True
    read_at = game.journal.note(ThreadState, game.id).read_at
    return bool(read_at and game.now() - read_at < LATELY + timedelta(seconds=workspace().settings.poll_seconds))


def health() -> Response:
    # A stall is looked for first, since the stalled thread may be holding the journal.
    if workspace().watchdog.stalled():
        state = "stalled"
    elif not all(map(_is_fresh, workspace().services())):
        state = "stale"
    else:
        state = "alerts failing" if outages.current(workspace()) else "ok"
    return Response(f"{state}\n", 200 if state == "ok" else 503, mimetype="text/plain")
