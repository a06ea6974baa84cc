"""Serves the installation's settings: access from a phone, the language and backups."""

from dataclasses import replace
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import abort, g, render_template, request, send_file
from flask.typing import ResponseReturnValue

from config.grammar import LANGUAGES
from config.settings import Settings
from host.daemon.backups import KEPT
from host.desk import access, form, server
from host.desk.context import desk, done, link, revealed, workspace
from host.desk.handlers import ShowAgain, form_handler, page


@page("/settings")
def settings() -> str:
    address = access.login_address(desk(), desk().server.own) if revealed() else None
    return render_template("settings.html", folder=workspace().folder, address=address, kept=KEPT)


@page("/backup")
def download_backup() -> ResponseReturnValue:
    if not workspace().folder:
        abort(404)
    with TemporaryDirectory() as folder:
        copy = workspace().journal.database.backup(Path(folder))
        return send_file(BytesIO(copy.read_bytes()), "application/vnd.sqlite3", True, copy.name)


@page("/phone")
def phone() -> str:
    admitted, code = desk().server.phone, None
    if admitted and revealed():
        import segno

        code = segno.make_qr(access.login_address(desk(), admitted)).svg_data_uri(scale=8, light="#fff")
    addresses = {address: address for address in server.wifi_addresses()}
    return render_template("phone.html", admitted=admitted, port=desk().server.port, code=code, addresses=addresses)


@form_handler
def admit_phone() -> str:
    desk().server.admit_phone(form.one_of(form.text("address"), server.wifi_addresses()))
    return link("phone", reveal=1)


@form_handler
def shut_phone_out() -> str:
    desk().server.admit_phone(None)
    return link("phone")


@form_handler
def switch_language() -> None:
    """Switches the language of the desk and the alerts. A game's posts have a language of their own."""
    place, language = workspace(), form.one_of(["", *request.form.getlist("language")][-1], LANGUAGES)
    if place.folder:
        Settings.change(place.folder, {"language": language})
    place.settings.language, place.say = language, replace(place.say, language=language)
    if form.text("form") not in ("", "switch_language"):  # The switch came with a form that he is filling in.
        if "password" in request.form:
            form.credentials()
        g.pop("translator", None)
        raise ShowAgain


@form_handler
def back_up() -> None:
    done("desk_setup.backed_up", file=workspace().journal.database.backup())
