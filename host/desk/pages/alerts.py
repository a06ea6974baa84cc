"""Where alerts go, which ones, and when."""

from flask import render_template, request

from config.phrases import Problem
from host.commands import channels
from host.desk import form
from host.desk.visit import act, done, page, workspace


@page("/alerts")
def alerts() -> str:
    return render_template("alerts.html", alerts=channels.view(workspace()))


@act
def set_token() -> None:
    channels.set_token(workspace(), form.text("token"))
    channels.pairing_code(workspace())


@act
def pair() -> None:
    channels.pairing_code(workspace())


@act
def forget_bot() -> None:
    channels.forget_token(workspace())
    done()


@act
def route_telegram() -> None:
    """The proxy may hold a password, so it is never shown, and an empty field keeps it."""
    changes = {"telegram_url": form.text("telegram_url") or None}
    if form.text("proxy") or form.ticked("direct"):
        changes["telegram_proxy"] = form.text("proxy") or None
    channels.configure(workspace(), **changes)
    done()


@act
def add_channel() -> None:
    channels.add_url(workspace(), form.text("url"))
    done()


@act
def remove_channel() -> None:
    channels.remove_url(workspace(), form.text("name"))
    done()


@act
def choose_alerts() -> None:
    off = [kind for kind in channels.SWITCHES if kind not in request.form.getlist("kind")]
    channels.configure(workspace(), off=off, quiet=form.text("quiet") or None, daily_at=form.text("daily_at") or None)
    done()


@act
def send_test() -> None:
    if failed := [result for result in channels.send_test(workspace()) if result["trouble"]]:
        raise Problem("desk_setup.test_failed", failed=failed)
    done("desk_setup.test_sent")
