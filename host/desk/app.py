"""Puts the desk together, and serves it."""

import logging
import re
import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import timedelta

from flask import Response, g, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFProtect
from werkzeug.exceptions import HTTPException, SecurityError

from config.phrases import Problem
from config.safe_names import without_direction_marks
from host.desk import access, display, hiding
from host.desk.context import Desk, workspace
from host.desk.handlers import PAGES, answer
from host.desk.pages.now import health  # Importing the package registers every page.
from host.memory import limit_heap
from host.service.workspace import Workspace

log = logging.getLogger(__name__)

TAG_OR_TEXT_AREA = re.compile(r"(<textarea[^<]*</textarea>|<[^>]*>)")
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


@contextmanager
def serving(workspace: Workspace, port: int | None = None, *, practice: bool = False) -> Iterator[str]:
    """Yields the address that logs the host in. Port 0 is any free one."""
    limit_heap()
    app = create_app(workspace, practice=practice)
    with closing(app.server) as server:
        server.open(server.port if port is None else port)
        yield access.login_address(app, server.own)


def create_app(workspace: Workspace, *, practice: bool = False) -> Desk:
    """Creates the Flask app. With `practice`, the pages say that the game is not a real one."""
    app = Desk(workspace)
    app.jinja_env.globals["practice"] = practice
    app.config.update(
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,  # A background refresh must not overwrite a newer cookie.
        PERMANENT_SESSION_LIFETIME=timedelta(days=60),
        WTF_CSRF_TIME_LIMIT=None,  # Writing a story may take all evening.
    )
    app.session_interface = access.Sessions()
    access.install_key(app)
    app.before_request(access.guard)
    hiding.install(app)
    CSRFProtect(app)
    app.after_request(_add_headers)
    app.after_request(_keep_direction)
    app.register_error_handler(Exception, _explain)
    display.install_helpers(app)
    app.add_url_rule("/login", "login", access.login, methods=["GET", "POST"])
    app.add_url_rule("/health", "health", health)
    for rule, show in PAGES.items():
        app.add_url_rule(rule, show.__name__, answer, methods=["GET", "POST"])
    return app


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
    return response


def _keep_direction(response: Response) -> Response:
    """A direction mark in a name would reverse the rest of its line. Values that a form sends back stay exact."""
    if response.mimetype == "text/html" and not response.direct_passthrough:
        pieces = TAG_OR_TEXT_AREA.split(response.get_data(as_text=True))
        pieces[::2] = map(without_direction_marks, pieces[::2])
        response.set_data("".join(pieces))
    return response


def _explain(error: Exception) -> ResponseReturnValue:
    match error:
        case SecurityError():
            return Response(workspace().say("desk.foreign_host"), 400, mimetype="text/plain")
        case Problem():
            problem, status = error, 404
        case HTTPException():
            problem, status = Problem("desk.no_page" if error.code == 404 else "desk.bad_form"), error.code or 400
        case _:
            # An exception's text may hold a secret, so only its place is told.
            place = traceback.extract_tb(error.__traceback__)[-1]
            problem = Problem("news.fault", fault=type(error).__name__, place=f"{place.name}:{place.lineno}")
            status = 500
            log.error("%s", workspace().say.tell(problem.phrase))
            g.pop("service", None)
    g.refusal = problem
    return render_template("refused.html"), status
