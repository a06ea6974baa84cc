"""Registers pages and form handlers, and gives them access to the current request.

A page's forms are posted to the page itself, and name their handler in the field `act`. If the handler refuses, the
page is shown again with the reason and all that was typed. A form that asks for a `preview` performs nothing.
"""

import mimetypes
from collections.abc import Callable
from typing import Any, TypeVar, cast

from flask import Flask, Response, current_app, flash, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from config.phrases import Problem, Translator
from host.desk.count_sources import CountSources
from host.desk.server import Server
from host.service.game import GameService
from host.service.workspace import Workspace
from scraper.engines import Credentials

Page = Callable[[], ResponseReturnValue]
FormHandler = Callable[[], str | Response | None]  # A string is the next address, and None stays on the page.
F = TypeVar("F", bound=Callable[..., Any])

PAGES: dict[str, Page] = {}
FORM_HANDLERS: dict[str, FormHandler] = {}
ANSWERS_TO_DRAFTS = ("approve", "approve_later", "approve_all", "reject", "forgive_all")


class ShowAgain(Exception):
    """A handler raises this to show the page with all that was typed, though nothing is wrong with it."""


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


def page(rule: str) -> Callable[[F], F]:
    def register(show: F) -> F:
        PAGES[rule] = show
        return show

    return register


def form_handler(do: F) -> F:
    assert do.__name__ not in FORM_HANDLERS
    FORM_HANDLERS[do.__name__] = do
    return do


def answer(game: int | None = None) -> ResponseReturnValue:
    """Answers every request for a page: it shows the page, or runs the handler that the posted form names."""
    show = PAGES[str(request.url_rule)]
    if game is not None:
        session["game"] = service().id
    if request.method != "POST" or "preview" in request.form:
        return show()
    # A button's `act` field comes after its form's, and so overrides it.
    name = ["", *request.form.getlist("act")][-1]
    try:
        if name not in FORM_HANDLERS:
            raise Problem("desk.bad_form")
        result = FORM_HANDLERS[name]()
        if copies := request.form.getlist("kept_copy"):
            session["taken"] = copies  # The next page tells keep.js to drop its copies of these fields.
        return result if isinstance(result, Response) else redirect(result or here(), 303)
    except ShowAgain:
        g.again = True
        return show()
    except Problem as problem:
        # A refused answer to a draft is redirected, or a reload could repeat it once the draft has changed back.
        # Words that could not be saved must come back in the page, so then there is no redirect.
        if name in ANSWERS_TO_DRAFTS and (g.get("prose_kept") or "saved" not in request.form):
            flash(translator().tell(problem.phrase), "refusal")
            return redirect(here(), 303)
        g.refusal = problem
        return desk().make_response(show()).get_data(), 422
