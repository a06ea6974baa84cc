"""Serves the count of any thread, which needs no game. The host's choices are kept in the page's address."""

from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from flask import g, render_template, request, url_for

from adjudicator.record.decisions import Settle
from config import validation
from config.options import Options
from config.phrases import Problem
from config.rulebooks import loading
from host.desk import form, uploads
from host.desk.context import desk, say, translator, workspace
from host.desk.count_sources import CountSource, likely_openings
from host.desk.handlers import form_handler, page
from host.parsing import roster
from host.service import books
from host.tools.count import Count, Request, count
from scraper import engines

RECENT_PAGES = 5  # The day's first post is looked for on this many pages at a time.
UNAIMED = ("abstain", "withdraw", "dismiss")
DOUBTS = ("unclear_vote", "near_vote")
# The command's wording of these names its flags.
REWORDED = {
    "count.backwards": "desk_count.backwards",
    "count.missing": "desk_count.missing",
    "count.who_posted": "desk_count.who_posted",
    "count.starter": "desk_count.starter",
    "count.no_host": "desk_count.no_host",
    "forum.date_needs_zone": "desk_count.needs_zone",
}


@page("/count")
def counting() -> str:
    source, shown = desk().count_sources.get(request.args.get("of", "")), dict[str, Any]()
    try:
        if source is None and "of" in request.args and request.method == "GET":
            raise Problem("desk_count.forgotten")
        if source and (first := request.args.get("opening") or request.args.get("first")):
            pages, asked = source.to_count(workspace(), _request(first))
            shown = _described(count(pages, asked, workspace().clock.now()), pages[0].engine)
    except Problem as problem:
        g.refusal = _reworded(problem)
    if source and not shown:
        try:
            shown = _openings(source)
        except Problem as problem:
            g.refusal, source = _reworded(problem), None
    readable = {each.key: each.book for each in books.available(workspace()) if each.book}
    return render_template("counting.html", source=source, books=readable, **shown)


def _reworded(problem: Problem) -> Problem:
    return Problem(REWORDED.get(problem.key, problem.key), **problem.phrase.values)


def _openings(source: CountSource) -> dict[str, Any]:
    depth = max(request.args.get("depth", RECENT_PAGES, int), 1)
    pages = source.latest(workspace(), depth)
    further = depth + 2 * RECENT_PAGES if source.address and len(pages) < pages[0].last else None
    return {"title": pages[0].title, "openings": likely_openings(pages), "further": further}


def _request(first: str) -> Request:
    given = request.args
    book = books.find(workspace(), given.get("book", loading.DEFAULT))
    options = loading.starting_options(book, Options())
    players = given.get("players", "").strip()
    return Request(
        first=first,
        last=given.get("last") or None,
        host=given.get("host", "").strip() or None,
        players=[entrant.name for entrant in roster.read(players, book)] if players else (),
        options=replace(options, language=translator().language, zone=translator().zone),
        rulebook=book,
        settled=_answers(),
    )


def _answers() -> list[Settle]:
    """Reads the host's answers to doubts. Each is named «as.» and its finding's key, and is `choice[:target]`."""
    given = {name[3:]: value.partition(":") for name, value in request.args.items() if name.startswith("as.")}
    return [
        Settle(key, "vote" if target else form.one_of(choice, UNAIMED), target or None)
        for key, (choice, _, target) in given.items()
    ]


def _described(counted: Count, engine: str) -> dict[str, Any]:
    review, answers = counted.review, counted.review.record.settlements
    doubts = [found for found in review.findings.values() if found.kind in DOUBTS]
    other = next((note for note in counted.notes if note.key == "count.other_book"), None)
    return {
        "view": counted.view(translator()),
        "players": review.game.players,
        "doubts": [found for found in doubts if found.key in review.unsettled],
        "settled": [(found, answers[found.key]) for found in doubts if found.key in answers],
        "notes": [say(REWORDED.get(note.key, note.key), **note.values) for note in counted.notes if note is not other],
        "other_book": other and other.values,
        "text": counted.bbcode(),
        "markup": engines.by_hand(engine).markup(counted.bbcode()),
    }


def _show(source: CountSource, **choices: Any) -> str:
    return url_for("counting", of=desk().count_sources.add(source), **choices)


@form_handler
def count_thread() -> str:
    if not form.text("thread"):
        raise Problem("desk_count.needs_address")
    zone = validation.zone(form.text("zone")) if form.text("zone") else None
    with closing(workspace().browser()) as browser, form.field("thread"):
        try:
            address = engines.locate(form.text("thread"), browser, None, workspace().themes)
            source = CountSource(address=address, zone=zone)
            source.latest(workspace(), 0)
        except Problem as problem:
            raise (Problem("desk_count.guarded") if problem.key == "forum.challenge" else _reworded(problem)) from None
    return _show(source, linked=address.post and f"p{address.post}")


@form_handler
def count_saved() -> str:
    zone, saved_at = validation.zone(form.text("zone")), form.moment("saved_at")
    read = partial(engines.read_saved, timezone=zone, now=saved_at, themes=workspace().themes)
    return _show(CountSource(uploads.read_files(read)))


@form_handler
def count_afresh() -> str:
    """Reads the thread again, and keeps the host's choices."""
    source = desk().count_sources.get(request.args.get("of", ""))
    if source is None or source.address is None:
        raise Problem("desk_count.forgotten")
    return _show(replace(source, pages=[]), **{name: value for name, value in request.args.items() if name != "of"})
