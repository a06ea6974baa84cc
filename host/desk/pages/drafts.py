"""Serves a draft's page, where the host approves or rejects it, and resolves a doubtful sending."""

from datetime import timedelta
from io import BytesIO
from random import SystemRandom

from flask import abort, render_template, request, send_file
from flask.typing import ResponseReturnValue

from adjudicator.record.decisions import Approve, AskCount, Decision, Extend, Reject, Say, Separate
from adjudicator.record.draft_kinds import DraftKind
from config.phrases import Problem
from host import views
from host.desk import form
from host.desk.context import done, here, link, revealed, service, translator
from host.desk.handlers import form_handler, page
from host.desk.pages.stories import keep_prose
from host.service import deliveries, prose
from host.service.actions import awaits_host
from poster.drafts import Draft
from poster.publish import picture_of


@page("/game/<int:game>/draft")
def draft() -> str:
    with service().journal.database.reading():
        found = service().draft(request.args.get("id", ""), or_successor=True)
        shown = views.draft(service(), found, translator(), secrets=revealed(), at_desk=True)
        game, set_aside = service().review().game, prose.set_aside(service(), found)
        approved = (each for each in service().drafts() if each.status in ("approved", "sending"))
        being_warned = {service().handle(ground) for each in approved for ground in each.proposal.grounds}
    return render_template(
        "draft.html", draft=shown, source=found, game=game, set_aside=set_aside, being_warned=being_warned
    )


@page("/game/<int:game>/draft/picture.png")
def picture() -> ResponseReturnValue:
    shown = service().draft(request.args.get("id", ""))
    found = picture_of(service().review().game, shown) if revealed() or not shown.is_secret else None
    return send_file(BytesIO(found.png), "image/png", download_name=found.name) if found else abort(404)


def request_draft(decision: Decision) -> str | None:
    """Performs the decision, and returns the address of the draft that it produces, unless that is sent at once."""
    if form.ticked("at_once") and isinstance(decision, Say | AskCount):
        drafted = service().publish(decision)
    else:
        drafted = service().request_draft(decision)
    if drafted is None:
        done()
        return None
    if drafted.status == "approved":
        done("desk.approved")
        return _back_to_now(drafted)
    # His own extension holds no secret, and is hidden elsewhere only so as to look like a role's.
    reveal = 1 if isinstance(decision, Extend) else request.args.get("reveal")
    return link("draft", id=service().handle(drafted), reveal=reveal)


def _back_to_now(answered: Draft) -> str:
    """Secrets stay revealed while the host works through private cards, and are hidden again after the last one."""
    working_through = revealed() and (request.endpoint == "now" or answered.proposal.to)
    more = working_through and (
        any(views.is_secret_at_desk(each) and awaits_host(each) for each in service().drafts())
        or any(finding.is_secret for finding in service().review().unsettled.values())
    )
    return link("now", reveal=1 if more else None)


def _as_seen() -> Draft:
    """Returns the posted draft if its facts are still those that the host saw. His own prose may have changed."""
    seen = service().draft(form.text("draft"), or_successor=True)
    # A story that the browser has restored brings the `basis` on which it was typed, which may be older than the page.
    if seen.revision != form.text("revision") and seen.basis not in (form.text("basis"), form.text("page_basis")):
        raise Problem("validation.outdated")
    return seen


@form_handler
def approve(delay: timedelta | None = None) -> str:
    typed = keep_prose()
    with service().journal.transaction():
        seen = _as_seen()
        # He approves only a text that he has seen in the preview.
        if typed or (seen.prose and seen.revision != form.text("revision")):
            done("desk.prose_saved")
            return here(whole=None)
        not_before = service().now() + delay if delay else None
        service().perform(Approve(seen.key, form.text("revision"), "", not_before, confirmed=form.ticked("as_written")))
    done("desk.approved")
    return _back_to_now(seen)


@form_handler
def approve_later() -> str:
    minutes = service().review().game.options.discreet_minutes
    return approve(timedelta(minutes=minutes * SystemRandom().uniform(0.25, 1)))


@form_handler
def reject() -> str:
    keep_prose()
    with service().journal.transaction():
        seen = _as_seen()
        service().perform(Reject(seen.key, seen.revision))
    done("desk.rejected", forgives=seen.proposal.kind is DraftKind.WARNING, holds_up=seen.traits.essential)
    return _back_to_now(seen)


def _answer_all(answer: type[Approve | Reject]) -> str:
    """Answers all the posted drafts or, if any has changed, none."""
    posted = list(zip(request.form.getlist("draft"), request.form.getlist("revision"), strict=False))
    first = service().draft(form.text("draft"))
    service().perform(*(answer(handle, revision) for handle, revision in posted))
    done("desk.approved_all" if answer is Approve else "desk.rejected", count=len(posted), forgives=True)
    return _back_to_now(first)


@form_handler
def approve_all() -> str:
    return _answer_all(Approve)


@form_handler
def forgive_all() -> str:
    return _answer_all(Reject)


@form_handler
def separate() -> str:
    with service().journal.transaction():
        service().perform(Separate(tuple(finding.key for finding in _as_seen().proposal.grounds)))
    return link("now")


@form_handler
def mark_sent() -> str:
    with service().journal.transaction():
        seen = _as_seen()
        deliveries.mark_sent(service(), seen.key, form.text("post") or None, form.moment("deadline"))
    done("desk.marked_sent")
    return _back_to_now(seen)


@form_handler
def release() -> str:
    seen = service().draft(form.text("draft"))
    done(deliveries.release(service(), seen.key, send_again=form.ticked("again")))
    return _back_to_now(seen)
