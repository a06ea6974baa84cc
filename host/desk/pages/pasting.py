"""Serves the pages on which the host brings in what we cannot read: a copied letter, and saved pages of the thread."""

from zoneinfo import ZoneInfo

from flask import g, render_template, request, session

from config import validation
from config.phrases import Problem
from host.daemon.saved_pages import record_saved
from host.desk import form, uploads
from host.desk.context import done, link, service, translator, workspace
from host.desk.game_forum import account
from host.desk.handlers import ShowAgain, form_handler, page
from host.service import pasting
from scraper import engines
from scraper.model import Page


def _usual_zone() -> str:
    """His own profile may show times in another zone than the one in which we read the board."""
    return session.get("shown_zone") or account().zone or translator().zone


def _zone() -> ZoneInfo:
    with form.field("zone"):
        zone = validation.zone(form.text("zone"))
    session["shown_zone"] = zone.key
    return zone


@page("/game/<int:game>/letter")
def letter() -> str:
    return render_template("letter.html", game=service().review().game, zone=_usual_zone(), found=g.get("letter"))


@form_handler
def paste_letter() -> None:
    found = pasting.understand(service(), form.text("text"), _zone())
    if found.is_clear:
        _file(found)
    else:
        g.letter = found
        raise ShowAgain


@form_handler
def file_letter() -> None:
    if not (form.text("author") and form.text("at")):
        raise Problem("by_hand.needs_author")
    _file(pasting.PastedLetter(form.text("author"), form.moment("at"), form.text("words")))


def _file(found: pasting.PastedLetter) -> None:
    player = pasting.file_letter(service(), found)
    done("by_hand.filed", name=player.name, at=found.at)


@page("/game/<int:game>/pages")
def saved_pages() -> str:
    return render_template("upload.html", game=service().review().game, zone=_usual_zone())


@form_handler
def upload_pages() -> str:
    saved_at = form.moment("saved_at")
    if saved_at and saved_at > service().now():
        raise Problem("desk.bad_moment")
    zone = _zone()

    def read(html: bytes) -> tuple[str | None, Page]:
        reader = engines.open_saved(html, timezone=zone, now=saved_at, themes=workspace().themes)
        return reader.topic(), reader.read()

    result = record_saved(service(), account(), uploads.read_files(read), vouched="vouched" in request.form)
    done("by_hand.uploaded", **vars(result))
    return link("now")
