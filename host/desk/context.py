"""Gives pages and form handlers access to the desk, the game and the address of the current request."""

import mimetypes
from typing import Any, cast

from flask import Flask, current_app, flash, g, request, url_for

from config.phrases import Problem, Translator
from host.desk.count_sources import CountSources
from host.desk.server import Server
from host.service.game import GameService
from host.service.workspace import Workspace
from scraper.engines import Credentials


class Desk(Flask):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("host.desk")
        # On Windows these come from the registry, where other programs spoil them. A browser then refuses the file.
        for suffix, kind in {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}.items():
            mimetypes.add_type(kind, suffix)
        self.workspace = workspace
        self.server = Server(self, workspace.settings.desk)
        # The login typed into a form that came back, by the form's token. It is never written into a page.
        self.typed_login: dict[str, Credentials] = {}
        self.count_sources = CountSources()


def desk() -> Desk:
    return cast(Desk, current_app)


def workspace() -> Workspace:
    return desk().workspace


def translator() -> Translator:
    """Within a game, it calls roles and sides by the names in the game's rulebook."""
    if "service" not in g:
        return workspace().say
    if "translator" not in g:
        g.translator = service().translator(workspace().say)
    return cast(Translator, g.translator)


def say(key: str, /, **values: Any) -> str:
    return translator()(key, **values)


def service() -> GameService:
    if "service" not in g:
        wanted = (request.view_args or {}).get("game")
        if (found := next((each for each in workspace().services() if each.id == wanted), None)) is None:
            raise Problem("desk.no_game")
        g.service = found
    return cast(GameService, g.service)


def revealed() -> bool:
    """Secrets are revealed page by page, so the next page hides them again."""
    return "reveal" in request.args


def link(page_name: str, /, **query: Any) -> str:
    """Builds a page's address within the current game, unless another game is named."""
    if "game" not in query and any("game" in rule.arguments for rule in desk().url_map.iter_rules(page_name)):
        query["game"] = service().id
    return url_for(page_name, **query)


def here(**changes: Any) -> str:
    query: dict[str, Any] = {name: value for name, value in request.args.items() if not name.startswith("_")}
    return url_for(request.endpoint or "home", **(query | changes | (request.view_args or {})))


def done(key: str = "desk.done", /, **values: Any) -> None:
    flash(say(key, **values))
