"""The installation: the way in from a phone, the language and backups."""

from dataclasses import replace
from typing import get_args

import segno
from flask import render_template

from config.grammar import Language
from config.settings import Settings
from host.desk import access, doors, form
from host.desk.visit import act, desk, done, link, page, revealed, workspace

LANGUAGES: tuple[Language, ...] = get_args(Language)


@page("/settings")
def settings() -> str:
    return render_template("settings.html", folder=workspace().folder)


@page("/phone")
def phone() -> str:
    admitted, code = desk().doors.phone, None
    if admitted and revealed():
        code = segno.make_qr(access.login_address(desk(), admitted)).svg_data_uri(scale=8, light="#fff")
    return render_template(
        "phone.html", admitted=admitted, port=desk().doors.port, code=code, addresses=doors.wifi_addresses()
    )


@act
def admit_phone() -> str:
    desk().doors.admit_phone(form.one_of(form.text("address"), doors.wifi_addresses()))
    return link("phone", reveal=1)


@act
def shut_phone_out() -> str:
    desk().doors.admit_phone(None)
    return link("phone")


@act
def switch_language() -> None:
    """Of all that the host reads, alerts too. A game's posts have a language of their own."""
    place, language = workspace(), form.one_of(form.text("language"), LANGUAGES)
    if place.folder:
        Settings.change(place.folder, {"language": language})
    place.settings.language, place.say = language, replace(place.say, language=language)


@act
def back_up() -> None:
    done("desk_setup.backed_up", file=workspace().journal.database.backup())
