"""Registers pages and form handlers, and answers requests with them.

A page's forms are posted to the page itself, and name their handler in the field `act`. If the handler refuses, the
page is shown again with the reason and all that was typed. A form that asks for a `preview` performs nothing.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Response, flash, g, redirect, request, session
from flask.typing import ResponseReturnValue

from config.phrases import Problem
from host.desk.context import desk, here, service, translator

Page = Callable[[], ResponseReturnValue]
FormHandler = Callable[[], str | Response | None]  # A string is the next address, and None stays on the page.
F = TypeVar("F", bound=Callable[..., Any])

PAGES: dict[str, Page] = {}
FORM_HANDLERS: dict[str, FormHandler] = {}
ANSWERS_TO_DRAFTS = ("approve", "approve_later", "approve_all", "reject", "forgive_all")


class ShowAgain(Exception):
    """A handler raises this to show the page with all that was typed, though nothing is wrong with it."""


def page(rule: str) -> Callable[[F], F]:
    def register(show: F) -> F:
        PAGES[rule] = show
        return show

    return register


def form_handler(do: F) -> F:
    assert do.__name__ not in FORM_HANDLERS
    FORM_HANDLERS[do.__name__] = do
    return do


def answer(game: int | None = None) -> ResponseReturnValue:
    """Answers every request for a page: it shows the page, or runs the handler that the posted form names."""
    show = PAGES[str(request.url_rule)]
    if game is not None:
        session["game"] = service().id
    if request.method != "POST" or "preview" in request.form:
        return show()
    # A button's `act` field comes after its form's, and so overrides it.
    name = ["", *request.form.getlist("act")][-1]
    try:
        if name not in FORM_HANDLERS:
            raise Problem("desk.bad_form")
        result = FORM_HANDLERS[name]()
        if copies := request.form.getlist("kept_copy"):
            session["taken"] = copies  # The next page tells keep.js to drop its copies of these fields.
        return result if isinstance(result, Response) else redirect(result or here(), 303)
    except ShowAgain:
        g.again = True
        return show()
    except Problem as problem:
        # A refused answer to a draft is redirected, or a reload could repeat it once the draft has changed back.
        # Words that could not be saved must come back in the page, so then there is no redirect.
        if name in ANSWERS_TO_DRAFTS and (g.get("prose_kept") or "saved" not in request.form):
            flash(translator().tell(problem.phrase), "refusal")
            return redirect(here(), 303)
        g.refusal = problem
        return desk().make_response(show()).get_data(), 422
