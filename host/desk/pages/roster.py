"""Serves the page on which the host invites the players and chooses who plays."""

from collections import Counter
from dataclasses import replace

from flask import g, render_template, request

from adjudicator.record.decisions import Invite
from host.desk import form
from host.desk.context import link, say, service, translator, workspace
from host.desk.game_forum import connected, members
from host.desk.handlers import ShowAgain, form_handler, page
from host.desk.pages.drafts import request_draft
from host.parsing import roster as rosters
from host.service import accounts, masks, setup
from scraper.errors import ForumError
from scraper.model import Member, Post


@page("/game/<int:game>/roster")
def roster() -> str:
    game, trouble = service().review().game, ""
    posts: list[Post] = []
    try:
        with connected() as board:
            posts = accounts.applicants(board, game.setup.signup_topic or game.threads.talk.topic, game.setup.host)
    except ForumError as error:
        trouble = translator().tell(error.phrase)
    seated = {seat.member.id: seat.member for seat in game.setup.seats}
    offered = {post.author.id: post.author for post in posts if not game.is_host(post.author)} | seated
    return render_template(
        "roster.html",
        game=game,
        offered=offered.values(),
        seated=seated,
        wrote={post.author.id: post.text for post in posts},
        cautions=cautions_about(list(offered.values())),
        trouble=trouble,
    )


def cautions_about(players: list[Member]) -> list[str]:
    return [translator().tell(caution) for caution in setup.cautions(workspace(), service().account_id, players)]


@form_handler
def seat() -> str:
    """A typed list is first shown as it was understood, and is used when he sends the same list again."""
    game, names = service().review().game, form.text("names")
    ticked = [Member(each, form.text(f"name:{each}")) for each in request.form.getlist("member")]
    known = [name for field, name in request.form.items() if field.startswith("name:")]
    listed = rosters.understand(names, say("desk_setup.roster"), game.rulebook, known) if names else None
    entrants = listed.entrants if listed else []
    found, owners = masks.look_up(entrants, members)
    ticked = masks.without_owners(ticked, owners)
    players = [*ticked, *(member for member in found if member.id not in request.form.getlist("member"))]
    if listed and form.text("understood") != names:
        g.understood = {"names": names, "listed": listed, "players": players}
        raise ShowAgain
    cast = rosters.cast(players, (replace(each, name=m.name) for each, m in zip(entrants, found, strict=True)))
    remasked = any(owners.get(held.id, held.owner) != held.owner for held in game.setup.seats)
    if cast or remasked or Counter(players) != Counter(held.member for held in game.setup.seats):
        setup.seat(service(), players, cast, owners)
    return link("options")


@form_handler
def invite() -> str | None:
    return request_draft(Invite())
