"""Handles the forms that settle notices."""

from flask import request

from adjudicator.record.decisions import Alias, Decision, Say, Settle, Warn
from host.desk import form
from host.desk.context import done, service
from host.desk.handlers import form_handler
from host.desk.pages.drafts import request_draft


@form_handler
def settle() -> None:
    """Settles a notice. The button's value is `choice` or `choice:target`."""
    finding = service().finding(form.text("notice"))
    choice, _, target = form.text("as").partition(":")
    decided: list[Decision] = [Settle(finding.key, choice, target or None)]
    if target and form.ticked("remember"):
        decided.append(Alias(target, form.text("alias")))
    service().perform(*decided)
    done()


@form_handler
def dismiss_all() -> None:
    service().perform(*(Settle(service().finding(handle).key) for handle in request.form.getlist("notice")))


@form_handler
def warn_for() -> str | None:
    finding = service().finding(form.text("notice"))
    return request_draft(Warn(finding.player or "", form.text("reason"), finding.key))


@form_handler
def reply() -> str | None:
    finding = service().finding(form.text("notice"))
    return request_draft(Say(form.text("text"), finding.player if finding.is_secret else None, finding.key))
