"""Serves the editor for the templates of posts and messages, in the current game's language."""

from flask import g, render_template, request

from config.options import Options
from config.phrases import Problem
from host.desk import form
from host.desk.context import done, say, service, translator, workspace
from host.desk.handlers import form_handler, page
from host.service import templates


def _options() -> Options:
    return service().review().game.options


def _name(kind: str) -> str:
    return say(f"desk_game.part{kind}" if kind.startswith("_") else f"actions.kind_{kind}")


@page("/game/<int:game>/wording")
def wording() -> str:
    own = {kind: templates.is_own(workspace(), kind, _options()) for kind in templates.kinds()}
    return render_template("wording.html", own=own, names={kind: _name(kind) for kind in own})


@page("/game/<int:game>/template")
def template() -> str:
    kind = request.args.get("kind", "")
    stored = templates.source(workspace(), kind, _options())
    source = form.text("source") if "source" in request.form else stored
    try:
        trial = templates.preview(workspace(), kind, source, _options())
    except Problem as problem:
        g.refusal, trial = problem, templates.Trial("", [])
    return render_template(
        "template.html",
        name=_name(kind),
        source=source,
        saved=stored if "newer_text" in g else request.form.get("saved", stored),
        sample=trial.sample,
        cautions=map(translator().tell, trial.cautions),
        own=templates.is_own(workspace(), kind, _options()),
        set_aside=templates.set_aside(workspace(), kind, _options()),
    )


@form_handler
def save_template() -> None:
    kind = request.args.get("kind", "")
    stored = templates.source(workspace(), kind, _options()).strip()
    if "saved" in request.form and templates.is_own(workspace(), kind, _options()):
        form.refuse_to_replace("" if stored in form.seen("source") else stored)
    templates.save(workspace(), kind, form.text("source"), _options())
    done()


@form_handler
def reset_template() -> None:
    templates.reset(workspace(), request.args.get("kind", ""), _options())
    done()


@form_handler
def bring_template_back() -> None:
    kind = request.args.get("kind", "")
    templates.save(workspace(), kind, templates.set_aside(workspace(), kind, _options()), _options())
    done()
