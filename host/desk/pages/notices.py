"""Settling what the product noticed."""

from typing import get_args

from flask import request

from adjudicator.decisions import Alias, Choice, Decision, Say, Settle, Warn
from host.desk import form
from host.desk.pages.drafts import decree
from host.desk.visit import act, done, table

CHOICES: list[Choice] = [choice for group in get_args(Choice) for choice in get_args(group)]


@act
def settle() -> None:
    """A button says `choice` or `choice:target`."""
    finding = table().finding(form.text("notice"))
    choice, _, target = form.text("as").partition(":")
    decided: list[Decision] = [Settle(finding.key, form.one_of(choice, CHOICES), target or None)]
    if target and form.ticked("remember"):
        decided.append(Alias(target, form.text("alias")))
    table().perform(*decided)
    done()


@act
def dismiss_all() -> None:
    table().perform(*(Settle(table().finding(handle).key) for handle in request.form.getlist("notice")))


@act
def warn_for() -> str | None:
    finding = table().finding(form.text("notice"))
    return decree(Warn(finding.player or "", form.text("reason"), finding.key))


@act
def reply() -> str | None:
    finding = table().finding(form.text("notice"))
    # With no player, `Say` would be a public post.
    return decree(Say(form.text("text"), form.one_of(finding.player or "", table().review().game.players), finding.key))
