"""Serves the host's saved rulebooks, and the page of a game's own book."""

from io import BytesIO

from flask import g, render_template, request, send_file
from flask.typing import ResponseReturnValue

from config import files
from config.grammar import LANGUAGES
from config.phrases import Problem
from config.rulebooks import editing, loading
from config.rulebooks.schema import in_language
from host.desk import form
from host.desk.context import done, link, say, service, translator, workspace
from host.desk.handlers import form_handler, page
from host.desk.pages.book_forms import explained, report_saved, typed_texts
from host.service import books

TOML = "application/toml"


@page("/books")
def saved_books() -> str:
    return render_template("books.html", available=[each for each in books.available(workspace()) if each.is_own])


@page("/books/download")
def download_saved_book() -> ResponseReturnValue:
    file = books.file_of(workspace(), request.args.get("name", ""))
    return send_file(BytesIO(files.read_bytes(file)), TOML, as_attachment=True, download_name=file.name)


@form_handler
def upload_book() -> None:
    """A refused file comes back as text, so that its mistake can be mended on the spot."""
    file, source = request.files.get("file"), form.text("file_name") or say("book_form.pasted")
    text = request.form.get("source", "").replace("\r\n", "\n")
    if file and file.filename:
        source, content = file.filename, file.read(4 * loading.LONGEST + 1)
        if len(content) > 4 * loading.LONGEST:
            raise Problem("rulebook.too_long", file=source, limit=loading.LONGEST)
        text = files.decoded(content, source)
    if not text.strip():
        raise Problem("book_form.no_file")
    try:
        book = books.receive(workspace(), text, source)
    except Problem as problem:
        lines, number = text.split("\n"), problem.phrase.values.get("line")
        g.refused_book = {"name": source, "text": text, "line": number and lines[min(number, len(lines)) - 1]}
        raise
    done("book_form.received", name=in_language(book.name, translator().language))


@form_handler
def remove_book() -> None:
    books.remove(workspace(), form.text("name"))
    done()


@page("/game/<int:game>/book")
def book() -> str:
    game = service().review().game
    return render_template(
        "book.html",
        game=game,
        book=game.rulebook,
        available=list(books.available(workspace())),
        is_built_in=any(game.rulebook.name == loading.built_in(name).name for name in loading.BUILT_IN),
    )


@page("/game/<int:game>/book.toml")
def download_book() -> ResponseReturnValue:
    content, name = books.text_of(service()).encode(), books.file_name(service().rulebook)
    return send_file(BytesIO(content), TOML, as_attachment=True, download_name=name)


@form_handler
def save_book() -> None:
    texts = {key: dict.fromkeys(LANGUAGES, form.text(key)) if form.text(key) else {} for key in ("name", "about")}
    with explained():
        named = editing.with_names(service().rulebook, texts)
    books.save(workspace(), service(), named, replacing=form.ticked("replacing"))
    done("book_form.saved_as", name=form.text("name"))


@form_handler
def retitle() -> None:
    with explained():
        report_saved(books.change(service(), editing.with_names(service().rulebook, typed_texts(service().rulebook))))


@form_handler
def switch_book() -> str:
    report_saved(books.switch(workspace(), service(), form.text("rulebook")))
    return link("book")
