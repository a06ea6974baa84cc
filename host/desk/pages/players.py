"""The players, and what the host can do about one of them."""

from flask import render_template, request

from adjudicator.decisions import Alias, Forgive, Remove, Replace, Say, SetVote, VoteChoice, Warn
from config.phrases import Problem
from host.commands import pasting, views
from host.desk import form
from host.desk.pages.drafts import decree
from host.desk.pages.forum import members
from host.desk.visit import act, done, page, revealed, table, voice

UNAIMED: tuple[VoteChoice, ...] = ("abstain", "withdraw")


@page("/game/<int:game>/players")
def players() -> str:
    status = views.status(table(), voice(), secrets=revealed())
    return render_template("players.html", game=table().review().game, status=status)


@page("/game/<int:game>/player")
def player() -> str:
    status, seat = views.status(table(), voice(), secrets=revealed()), request.args.get("id")
    if (shown := next((each for each in status["players"] if each["id"] == seat), None)) is None:
        raise Problem("desk.no_page")
    review = table().review()
    ballot = review.tally.ballots.get(shown["id"])
    return render_template("player.html", game=review.game, status=status, player=shown, ballot=ballot)


@act
def add_alias() -> None:
    table().perform(Alias(form.player(), form.text("alias")))
    done()


@act
def set_vote() -> None:
    choice, _, target = form.text("vote").partition(":")
    table().perform(SetVote(form.player(), "vote" if target else form.one_of(choice, UNAIMED), target or None))
    done()


@act
def warn() -> str | None:
    return decree(Warn(form.player(), form.text("reason")))


@act
def forgive() -> str | None:
    return decree(Forgive(form.player()))


@act
def write_to() -> str | None:
    return decree(Say(form.text("text"), form.player()))


@act
def paste() -> None:
    pasting.paste(table(), form.player(), form.text("text"), private=form.ticked("private"), at=form.moment("at"))
    done()


@act
def substitute() -> str | None:
    return decree(Replace(form.player(), *members([form.text("name")])))


@act
def remove() -> str | None:
    return decree(Remove(form.player(), form.text("reason")))
