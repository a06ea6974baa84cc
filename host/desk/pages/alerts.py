"""Serves the page that sets where alerts go, which ones are sent, and when."""

from flask import render_template, request

from config.phrases import Problem
from host.channels import channel_setup
from host.desk import form
from host.desk.context import done, workspace
from host.desk.handlers import form_handler, page


@page("/alerts")
def alerts() -> str:
    return render_template("alerts.html", alerts=channel_setup.view(workspace()))


@form_handler
def set_token() -> None:
    channel_setup.set_token(workspace(), form.text("token"))
    channel_setup.pairing_code(workspace())


@form_handler
def pair() -> None:
    channel_setup.pairing_code(workspace())


@form_handler
def forget_bot() -> None:
    channel_setup.forget_token(workspace())
    done()


@form_handler
def route_telegram() -> None:
    """The proxy may hold a password, so it is never shown, and an empty field keeps it."""
    changes = {"telegram_url": form.text("telegram_url") or None}
    if form.text("proxy") or form.ticked("direct"):
        changes["telegram_proxy"] = form.text("proxy") or None
    channel_setup.configure(workspace(), **changes)
    done()


@form_handler
def add_channel() -> None:
    channel_setup.add_url(workspace(), form.text("url"))
    done()


@form_handler
def remove_channel() -> None:
    channel_setup.remove_url(workspace(), form.text("name"))
    done()


@form_handler
def choose_alerts() -> None:
    off = [kind for kind in channel_setup.SWITCHES if kind not in request.form.getlist("kind")]
    channel_setup.configure(
        workspace(), off=off, quiet=form.text("quiet") or None, daily_at=form.text("daily_at") or None
    )
    done()


@form_handler
def send_test() -> None:
    if failed := [result for result in channel_setup.send_test(workspace()) if result["trouble"]]:
        raise Problem("desk_setup.test_failed", failed=failed)
    done("desk_setup.test_sent")
