"""Handles the forms that save the host's own words for a post: a story, or a whole text."""

from dataclasses import replace

from flask import Response, g, request

from adjudicator.record.decisions import Rewrite
from config.phrases import Problem
from host.desk import form
from host.desk.context import done, here, service
from host.desk.handlers import form_handler
from host.service import prose


def keep_prose(*, autosaved: bool = False) -> bool:
    """Saves what he has typed, with the facts that he saw as he typed it. Returns whether there was anything new.

    It comes first in every handler, outside its transaction, so that a refusal never takes his words with it.
    """
    field = next((name for name in ("text", "story") if name in request.form), None)
    # An untouched field in an old tab must not overwrite what he has written elsewhere.
    if field is None or form.text(field) == form.text("saved"):
        g.prose_kept = True
        return False
    with service().journal.transaction():
        kept = prose.stored(service(), form.text("draft"), or_successor=True)
        form.refuse_to_replace(prose.unseen(kept, form.seen(field), whole=field == "text"))
        story, text = (kept.story, form.text("text")) if field == "text" else (form.text("story"), kept.text)
        service().perform(Rewrite(form.text("draft"), story, text, form.text("basis"), form.text("usual"), autosaved))
    g.prose_kept = True
    return True


@form_handler
def autosave() -> Response:
    """Answers autosave.js, which posts a story's form while the host types. A story written ahead has a `key`."""
    if "key" in request.form:
        _keep_story_ahead(autosaved=True)
    else:
        keep_prose(autosaved=True)
    return Response(status=204)


def _keep_story_ahead(*, autosaved: bool = False) -> None:
    """If the post has been drafted meanwhile, the story joins that draft, unless he has rewritten it whole."""
    if "saved" in request.form and form.text("story") == form.text("saved"):
        return
    with service().journal.transaction():
        kept = prose.stored(service(), form.text("key"))
        if kept.text and service().find_draft(form.text("key")):
            raise Problem("desk_game.already_drafted")
        form.refuse_to_replace(prose.unseen(kept, form.seen("story"), whole=False))
        service().perform(Rewrite(form.text("key"), form.text("story"), autosaved=autosaved))


@form_handler
def save_prose() -> str:
    keep_prose()
    done("desk.prose_saved")
    return here(whole=None)


@form_handler
def edit_whole() -> str:
    """Opens the whole text for editing, after saving the story that he has begun."""
    keep_prose()
    return here(whole=1)


@form_handler
def usual_text() -> str:
    """His own text stays on the page, from where `own_text` brings it back."""
    keep_prose()
    with service().journal.transaction():
        current = service().draft(form.text("draft"), or_successor=True)
        service().perform(replace(current.prose or Rewrite(current.key), key=current.key, text=""))
    done("desk.own_text_set_aside")
    return here(whole=None)


@form_handler
def own_text() -> str:
    with service().journal.transaction():
        current = service().draft(form.text("draft"))
        if earlier := prose.set_aside(service(), current):
            service().perform(replace(earlier, story=current.prose.story if current.prose else "", autosaved=False))
    return here(whole=None)


@form_handler
def write_ahead() -> None:
    _keep_story_ahead()
    done()
