"""Serves the page of the night's orders, all of which are secret."""

from flask import render_template

from adjudicator.choices import targeted
from adjudicator.night import slots
from adjudicator.record.decisions import EnterOrder, GiveDoctorTime, NightDead
from host import views
from host.desk import form
from host.desk.context import done, revealed, service, translator
from host.desk.handlers import form_handler, page
from host.service.actions import offered_orders


@page("/game/<int:game>/night")
def night() -> str:
    with service().journal.database.reading():
        game = service().review().game
        tonight = views.night(service(), translator()) if revealed() else None
    holders = {player.id: (slot, player) for slot, player in slots.holders(game)} if revealed() and game.period else {}
    offered = {seat: offered_orders(game, holder) for seat, (_, holder) in holders.items()}
    return render_template("night.html", game=game, night=tonight, holders=holders, offered=offered)


@form_handler
def enter_order() -> None:
    game = service().review().game
    order = form.one_of(form.text("order"), {act for p in game.players.values() for act in slots.acts_of(game, p)})
    target = form.text("target") if order in targeted(game) else ""
    service().perform(EnterOrder(form.player(), order, target or None))
    done()


@form_handler
def name_the_dead() -> None:
    service().perform(NightDead(form.players("dead")))
    done()


@form_handler
def give_doctor_time() -> None:
    service().perform(GiveDoctorTime())
    done()
