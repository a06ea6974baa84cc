"""Shows a game's threads. The address of the mafia's thread is a secret."""

from adjudicator.game.state import Game
from adjudicator.game.threads import Thread
from config.phrases import Translator
from host.views.words import View


def threads(game: Game, say: Translator, *, secrets: bool = False) -> list[View]:
    """Lists the threads in use, then those of the next day, then those that the game has left."""
    order = {"current": 0, "next_day": 1, "earlier": 2}
    shown = (_thread(game, thread, say, secrets) for thread in game.threads.all)
    return sorted(shown, key=lambda view: order[view["state"]])


def _thread(game: Game, thread: Thread, say: Translator, secrets: bool) -> View:
    is_upcoming = thread is game.threads.upcoming.get(thread.purpose)
    state = "next_day" if is_upcoming else "earlier" if thread.until else "current"
    hidden = thread.is_secret and not secrets
    return {
        "purpose": thread.purpose,
        "state": state,
        "title": say("threads.title", purpose=thread.purpose, state=state),
        "url": None if hidden else thread.url,
        "hidden": hidden,
    }
