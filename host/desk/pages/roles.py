"""Serves the page on which the roles are dealt or entered by hand."""

from flask import render_template

from adjudicator.roles import Card, Role, has_rank
from config.phrases import Problem
from host import views
from host.desk import form
from host.desk.context import done, link, revealed, service, translator
from host.desk.handlers import form_handler, page
from host.desk.pages.roster import cautions_about
from host.parsing import typed
from host.service import setup


@page("/game/<int:game>/roles")
def roles() -> str:
    game = service().review().game
    return render_template(
        "roles.html",
        game=game,
        mix=setup.mix_for(service()),
        cautions=[] if game.periods else cautions_about([player.member for player in game.players.values()]),
        may_deal=not game.periods or game.is_in_phase_of_deal,
        unread=views.unread_roles(service()),
        cards=card_choices(),
        cast=shown_cast(),
    )


def shown_cast() -> dict[str, str]:
    players = service().review().game.players.values()
    return {player.id: views.role_name(player.card, translator()) for player in players if revealed()}


def card_choices() -> dict[str, str]:
    """Lists the roles to choose from, spelled as `typed.role` reads them."""
    ranks = range(1, len(service().review().game.players) // 2 + 1)
    book = service().rulebook
    cards = (Card(role, rank) for role in book.role_order for rank in (ranks if has_rank(book, role) else [0]))
    return {"": "—"} | {name: name for name in (views.role_name(card, translator()) for card in cards)}


def posted_cast() -> dict[str, Role]:
    seats = service().review().game.players
    given = {each: typed.role(card, service().rulebook) for each in seats if (card := form.text(f"role:{each}"))}
    return {each: role for each, (role, _) in sorted(given.items(), key=lambda item: item[1][1])}


def refuse_unseen_roles() -> None:
    """A form that was opened before the roles were saved holds blanks, which must not replace them."""
    if setup.entered_cast(service().review().game) and not revealed():
        raise Problem("desk_setup.roles_unseen")


@form_handler
def deal() -> str:
    setup.deal(service(), {role: form.number(role, setup.MOST_PLAYERS) for role in setup.mix_for(service())})
    done("desk_setup.dealt")
    return link("now")


@form_handler
def assign() -> str:
    refuse_unseen_roles()
    setup.assign(service(), posted_cast())
    done()
    return link("now")
