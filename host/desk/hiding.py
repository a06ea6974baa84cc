"""Makes «Hide» hold in every tab, even without scripts: an address that showed secrets shows none afterwards.

An address asks for secrets with `reveal=N`, where N is one more than the number of times that the host has hidden
them. The number is kept by the server, since a page that refreshes in the background could overwrite a cookie.
"""

from typing import Any

from flask import Flask, current_app, redirect, request
from flask.typing import ResponseReturnValue

from host.desk.context import here
from host.desk.handlers import form_handler

CURRENT = "REVEAL"


def install(app: Flask) -> None:
    app.config[CURRENT] = 1
    app.url_defaults(_number_the_link)
    app.before_request(_drop_old_number)


def _number_the_link(endpoint: str, values: dict[str, Any]) -> None:
    """A page asks with `reveal=1`. A number copied from the request is a string, and must not be renewed."""
    if values.get("reveal") == 1:
        values["reveal"] = current_app.config[CURRENT]


def _drop_old_number() -> ResponseReturnValue | None:
    current = current_app.config[CURRENT]
    if request.method == "GET" and current > 1 and request.args.get("reveal", str(current)) != str(current):
        return redirect(here(reveal=None))
    return None


@form_handler
def hide_secrets() -> str:
    current_app.config[CURRENT] += 1
    return here(reveal=None)
