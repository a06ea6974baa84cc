"""Serves the page of actions on the game as a whole."""

from functools import partial

from flask import render_template, session

from adjudicator import roles
from adjudicator.phases import first_phase
from adjudicator.record import decisions
from adjudicator.record.decisions import Rewrite
from adjudicator.record.draft_kinds import DraftKind
from adjudicator.review import Review
from adjudicator.validation.corrections import announced_dead
from config.phrases import Problem
from host import views
from host.desk import form
from host.desk.context import done, link, say, service, translator
from host.desk.game_forum import members
from host.desk.handlers import FORM_HANDLERS, form_handler, page
from host.desk.pages.drafts import request_draft
from host.service import masks, setup
from host.service.actions import ACTIONS, Field, HostAction, offered


@page("/game/<int:game>/acts")
def acts() -> str:
    review = service().review()
    published = views.correctable(service(), translator())
    winners = {winner: say(f"game.winner_{winner}") for winner in roles.winners(service().rulebook)}
    stories = {entry.body.key: entry.body.story for entry in review.record.all(Rewrite)}
    return render_template(
        "acts.html",
        game=review.game,
        offered=offered(review, service().now()),
        published=published,
        dead={
            post["key"]: announced_dead(review.game, review.record.published[post["key"]])
            for post in published
            if post["kind"].traits.deaths
        },
        coming=_coming(review),
        stories=stories,
        winners=winners,
        can_discard=setup.can_discard(service()),
    )


def _coming(review: Review) -> dict[str, str]:
    """Returns the titles, by key, of the next announcements that can take a story."""
    game, titles = review.game, {}
    if not game.periods:
        titles[DraftKind.OPENING.key()] = say("actions.kind_opening")
    phase = game.phase if game.periods else first_phase(game.options)
    for _ in range(0 if game.winner else 2):
        following = phase.following(game.options)
        kind, day = (
            (DraftKind.MORNING, following.number) if phase.kind == "night" else (DraftKind.VERDICT, phase.number)
        )
        titles[kind.key(day)] = f"{say(f'actions.kind_{kind}')} · {say('game.phase_day', number=day)}"
        if phase.kind == "day" and phase.has_vote_under(game.options) and "runoff" in game.options.ties:
            titles[DraftKind.BLITZ.key(day)] = say("game.phase_blitz", number=day)
        phase = following
    titles[DraftKind.END.key()] = say("actions.kind_end")
    # One that is already drafted has its own page, where he sees the facts.
    taken = {*review.record.published, *(draft.key for draft in service().drafts())}
    return {key: title for key, title in titles.items() if key not in taken}


def _submit(action: HostAction) -> str | None:
    if action.decision is decisions.Replace:  # The name that he types may stand for a mask, its owner or both.
        return request_draft(masks.substitution(service().review().game, form.player(), form.text("name"), members))
    return request_draft(action.decision(*map(_posted, action.fields)))


FORM_HANDLERS.update({action.name: partial(_submit, action) for action in ACTIONS})


def _posted(field: Field) -> object:
    match field:
        case "player":
            return form.player()
        case "on":
            return form.text(field) == "True"
        case "winner":
            return form.one_of(form.text(field), roles.winners(service().rulebook))
        case "to":
            if (moment := form.moment(field)) is None:
                raise Problem("desk.bad_moment")
            return moment
    return form.text(field)


@form_handler
def close_phase() -> str:
    service().perform(decisions.Close(form.ticked("overrule")))
    done("views.doctor_still_owed" if views.waits_for_doctors_list(service()) else "desk_game.closed")
    return link("now")


@form_handler
def correct() -> str | None:
    mended = {seat: form.text(f"vote_{seat}") for seat in service().review().game.players}
    votes = tuple(form.vote(seat, chosen) for seat, chosen in mended.items() if chosen)
    healed = form.player("healed") if form.text("healed") else None
    key = service().published_key(form.text("key"))
    return request_draft(decisions.Correct(key, form.players("dead"), form.text("reason"), votes, healed))


@form_handler
def set_cohosts() -> None:
    setup.set_cohosts(service(), members(form.lines("names")))
    done()


@form_handler
def discard() -> str:
    setup.discard(service())
    done("setup.discarded", name=service().name)
    del session["game"]
    return link("home")
