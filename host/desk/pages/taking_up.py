"""Serves the page on which the host describes a game that is already running, or mends that description."""

from flask import render_template, request

from adjudicator.record.findings import Source
from config.phrases import Problem
from host.desk import form
from host.desk.context import done, link, service
from host.desk.display import local
from host.desk.game_forum import account, connected
from host.desk.handlers import form_handler, page
from host.desk.pages.roles import card_choices, posted_cast, refuse_unseen_roles, shown_cast
from host.parsing import typed
from host.parsing.post_references import LiveThread
from host.parsing.typed import CAUSES, SIDES
from host.service import setup, taking_up
from scraper.stand_in import OFFLINE


@page("/game/<int:game>/take-up")
def running_game() -> str:
    return render_template(
        "take_up.html",
        game=service().review().game,
        told=taking_up.described(service()),
        cards=card_choices(),
        cast=shown_cast(),
        causes=CAUSES,
        askers=_askers(),
        limits={
            limit for role in service().rulebook.roles for limit in taking_up.limited_acts(service().rulebook, role)
        },
        offline=account().engine == OFFLINE,
    )


@form_handler
def take_up() -> str:
    seats, told = service().review().game.players, taking_up.described(service())
    with form.field("phase"):
        phase = typed.phase(form.text("phase"))
    opening, deadline = _opening(told.opening if told else None), form.moment("deadline")
    if told and not deadline and (phase, opening) == (told.phase, told.opening):
        deadline = told.deadline
    so_far = taking_up.SoFar(
        phase=phase,
        opening=opening,
        deadline=deadline,
        candidates=form.players("candidate"),
        dead={each: form.one_of(cause, CAUSES) for each in seats if (cause := form.text(f"dead:{each}"))},
        warnings={each: form.number(f"warnings:{each}", 99) for each in seats},
        missed_days={each: form.number(f"missed:{each}", 99) for each in seats},
        floor_spent=form.players("floor"),
        healed=form.players("healed"),
        requests_spent=tuple(form.one_of(power, _askers()) for power in request.form.getlist("request")),
        last_guest=form.player("guest") if form.text("guest") else None,
        maniac_side=form.one_of(form.text("side") or "town", SIDES),
        last_night={each: form.player(f"last_night:{each}") for each in seats if form.text(f"last_night:{each}")},
        self_spent=form.players("self_spent"),
        uses_spent={each: form.number(f"uses_spent:{each}", 99) for each in seats if form.text(f"uses_spent:{each}")},
    )
    with service().journal.transaction():
        if any(f"role:{each}" in request.form for each in seats):  # The form leaves out roles that are hidden.
            refuse_unseen_roles()
            setup.assign(service(), posted_cast(), None)
        taking_up.take_up(service(), so_far)
    done()
    return link("now")


def _askers() -> list[str]:
    return [key for key, slot in service().rulebook.all_slots.items() if slot.extends_day]


def _opening(earlier: Source | None) -> Source:
    if earlier and not form.text("opening") and form.text("opened_at") in ("", local(earlier.at)):
        return earlier
    if opened_at := form.moment("opened_at"):
        return Source("", opened_at)
    if not form.text("opening"):
        raise Problem("desk.bad_form")
    with form.field("opening"), connected() as board:
        return Source.of(LiveThread(board, service().review().game.threads.talk.topic).find(form.text("opening")))
