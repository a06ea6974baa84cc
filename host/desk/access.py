"""Admits to the desk only those who have shown its key."""

from hashlib import sha256
from hmac import compare_digest
from secrets import token_urlsafe

from flask import Flask, redirect, render_template, request, session, url_for
from flask.sessions import SecureCookieSessionInterface
from flask.typing import ResponseReturnValue

from config.phrases import Problem
from host.desk.context import Desk, desk, done, workspace
from host.desk.handlers import form_handler

SECRET = "desk_key"
OPEN_TO_ALL = ("login", "health", "static")


class Sessions(SecureCookieSessionInterface):
    def get_cookie_name(self, app: Flask) -> str:
        """Browsers share cookies among ports, and a demo may run beside a real game."""
        return f"desk_{desk().server.port}"

    def get_cookie_secure(self, app: Flask) -> bool:
        public = workspace().settings.desk.public_url
        name = request.headers.get("Host", "").partition(":")[0]  # `request.host` raises for an untrusted host.
        return bool(public and public.scheme == "https" and name == public.host)


def install_key(app: Desk) -> None:
    """Signs sessions with the desk's key, so that a new key ends them all."""
    if not app.workspace.secrets.get(SECRET):
        app.workspace.secrets.set({SECRET: token_urlsafe(24)})
    app.secret_key = sha256(f"session {key(app)}".encode()).digest()


def key(app: Desk) -> str:
    return app.workspace.secrets.get(SECRET) or ""


def login_address(app: Desk, address: str) -> str:
    return f"http://{address}:{app.server.port}" + app.url_map.bind("").build("login", {"key": key(app)})


def guard() -> ResponseReturnValue | None:
    if request.routing_exception:
        raise request.routing_exception  # An untrusted Host header is a routing error too.
    if request.endpoint in OPEN_TO_ALL or session.get("admitted"):
        return None
    return render_template("login.html"), 401


def login() -> ResponseReturnValue:
    """Redirects at once, which takes the key out of the address bar."""
    shown = request.values.get("key", "").strip().rpartition("key=")[2]
    if shown and compare_digest(shown.encode(), key(desk()).encode()):
        session["admitted"] = session.permanent = True
        return redirect(url_for("home"), 303)
    return render_template("login.html", wrong=bool(shown)), 401


@form_handler
def log_out() -> str:
    session.clear()
    return url_for("login")


@form_handler
def change_key() -> str:
    old = key(desk())
    workspace().secrets.set({SECRET: token_urlsafe(24)})
    if key(desk()) == old:
        raise Problem("desk.key_is_fixed")
    install_key(desk())
    done("desk.key_changed")
    return url_for("settings", reveal=1)
