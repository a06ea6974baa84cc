"""Commands that prepare a game: the roster, the options, the roles and the co-hosts."""

import sys
from collections import Counter
from contextlib import redirect_stdout
from dataclasses import asdict
from datetime import time
from functools import partial
from typing import Annotated

from typer import Option

from adjudicator.phases import FIRST_NIGHT
from adjudicator.record.decisions import Invite
from adjudicator.record.draft_kinds import DraftKind
from config.phrases import Problem
from host import views
from host.cli import output, suggestions
from host.cli.asking import Prompter
from host.cli.context import CliContext
from host.cli.drafting import decide
from host.cli.parameters import File, Json, Mix, Several, Yes
from host.parsing import roster, typed
from host.parsing.roster import Entrant
from host.service import accounts, masks, setup
from host.service.game import GameService
from scraper.model import Member

EXCERPT = 70


def invite_command(cli: CliContext) -> None:
    decide(cli, Invite())


def roster_command(
    cli: CliContext,
    names: Several = None,
    file: File = None,
    from_thread: Annotated[bool, Option("--from-thread")] = False,
    add: Annotated[list[str] | None, Option(metavar="NAME")] = None,
    drop: Annotated[list[str] | None, Option(metavar="NAME")] = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    service, workspace = cli.service, cli.workspace
    entrants = _entrants(names, file, service)
    changing = bool(entrants or from_thread or add or drop)
    if changing:
        if service.review().game.periods:
            raise Problem("validation.begun")
        with redirect_stdout(sys.stderr if as_json else sys.stdout):  # It prints the applicants.
            players, owners = _gather(cli, entrants, from_thread, add or [], drop or [])
        if from_thread and not (yes or Prompter(cli.say).agrees("seat")):
            raise Problem("cli.declined")
        with service.journal.transaction():
            setup.seat(service, players, owners=owners)
            if cast := roster.cast(players, (each for each in entrants if each.name not in (drop or ()))):
                setup.assign(service, cast)
    seated = [player.member for player in service.review().game.players.values()]
    cautions = [cli.say.tell(caution) for caution in setup.cautions(workspace, service.account_id, seated)]
    if as_json:
        output.json_line({"players": [asdict(player) for player in seated], "cautions": cautions})
        return
    output.line(*(f"{number}. {player.name}" for number, player in enumerate(seated, 1)), *cautions)
    if changing or not seated:
        output.line(*suggestions.next_steps(workspace, service))


def _entrants(names: list[str] | None, file: File, service: GameService) -> list[Entrant]:
    book, seated = service.rulebook, [player.name for player in service.review().game.players.values()]
    listed = roster.read_file(file, book, seated) if file else []
    return listed + [entrant for name in names or () for entrant in roster.read(name, book, seated)]


def _gather(
    cli: CliContext, entrants: list[Entrant], from_thread: bool, add: list[str], drop: list[str]
) -> tuple[list[Member], masks.Owners]:
    game = cli.service.review().game
    topic = game.setup.signup_topic or game.threads.talk.topic
    with accounts.connected(cli.workspace, cli.workspace.account(cli.service.account_id)) as forum:
        posts = accounts.applicants(forum, topic, game.setup.host) if from_thread else []
        added = [Entrant(name, owner=owner) for name, owner in map(roster.mask_and_owner, add)]
        named, owners = masks.look_up([*entrants, *added], partial(accounts.members, forum, topic))
    applied = [post.author for post in posts if not game.is_host(post.author) and post.author not in named]
    if from_thread and not applied + named:
        raise Problem("cli.no_applicants")
    kept = [] if entrants or from_thread else [player.member for player in game.players.values()]
    players = [*masks.without_owners([*kept, *applied], owners), *named]
    dropped = {roster.seat_id(players, name) for name in drop}
    rows = ((p.author.name, " ".join(p.text.split())[:EXCERPT]) for p in posts if p.author.id not in dropped)
    output.table(cli.say("cli.applicants_heads"), rows)
    return [player for player in players if player.id not in dropped], owners


def set_command(cli: CliContext, changes: Several = None, as_json: Json = False) -> None:
    service, before = cli.service, asdict(cli.service.review().game.options)
    if changes:
        setup.set_options(service, dict(map(typed.pair, changes)))
    options = asdict(service.review().game.options)
    if as_json:
        output.json_line(options)
        return
    shown = {name: value for name, value in options.items() if not changes or value != before[name]}
    rows = [(f"{name}={_as_typed(value)}", cli.say(f"options.{name}")) for name, value in shown.items()]
    if rows:
        output.table(cli.say("cli.options_heads"), rows)
    else:
        output.line(cli.say("cli.same"))


def _as_typed(value: object) -> str:
    match value:
        case None | False | ():
            return "off"
        case True:
            return "on"
        case tuple():
            return ",".join(map(_as_typed, value))
        case time():
            return f"{value:%H:%M}"
    return f"{value:g}" if isinstance(value, float) else str(value)


def deal_command(cli: CliContext, mix: Mix = None) -> None:
    service = cli.service
    book = service.rulebook
    setup.deal(service, typed.mix(mix or "", book))
    dealt = Counter(seat.card.role for seat in service.review().game.setup.seats if seat.card)
    output.line(cli.say("cli.dealt", mix={role: dealt[role] for role in book.role_order if dealt[role]}))
    _offer_opening(cli)


def _offer_opening(cli: CliContext) -> None:
    for draft in cli.service.drafts():
        if draft.proposal.kind is DraftKind.OPENING:
            command = suggestions.command(cli.workspace, cli.service.name, "approve", draft.key)
            output.line(cli.say("cli.opening_waits", command=command), *suggestions.idle(cli.workspace))


def roles_command(
    cli: CliContext,
    cast: Several = None,
    file: File = None,
    start: Annotated[str | None, Option(metavar="PHASE")] = None,
    as_json: Json = False,
) -> None:
    service, say = cli.service, cli.say
    book = service.rulebook
    entrants = _entrants(None, file, service) + roster.roles(",".join(cast or ()), book)
    if entrants or start:
        _assign(service, entrants, start)
    unread = views.unread_roles(service)
    players = [
        {key: player[key] for key in ("name", "role", "role_name", "alive")} | {"unread": player["name"] in unread}
        for player in views.status(service, say, secrets=True)["players"]
    ]
    if as_json:
        output.json_line(players)
        return
    output.table(say("cli.roles_heads"), ((p["name"], p["role_name"], say("cli.role_note", **p)) for p in players))
    if not any(player["role"] for player in players):
        output.line(say("cli.no_roles"))
    _offer_opening(cli)


def _assign(service: GameService, entrants: list[Entrant], start: str | None) -> None:
    """Players who are not mentioned keep their roles, so that a single role can be corrected."""
    game = service.review().game
    if start and game.periods:
        raise Problem("validation.begun")
    held = {p.id: Entrant(p.name, p.card.role, p.card.rank) for p in game.players.values() if p.card}
    named = {service.player(entrant.name): entrant for entrant in entrants}
    ranked = sorted((held | named).items(), key=lambda item: item[1].precedence)
    cast = {seat: entrant.role for seat, entrant in ranked if entrant.role}
    setup.assign(service, cast, typed.phase(start) if start else game.setup.start or FIRST_NIGHT)


def cohost_command(
    cli: CliContext,
    names: Several = None,
    drop: Annotated[list[str] | None, Option(metavar="NAME")] = None,
    as_json: Json = False,
) -> None:
    service = cli.service
    current = service.review().game.setup
    cohosts = list(current.cohosts)
    if names:
        with accounts.connected(cli.workspace, cli.workspace.account(service.account_id)) as forum:
            cohosts += accounts.members(forum, service.review().game.threads.talk.topic, names)
    dropped = {roster.seat_id(cohosts, name) for name in drop or ()}
    cohosts = [member for member in dict.fromkeys(cohosts) if member.id not in (*dropped, current.host.id)]
    if names or drop:
        setup.set_cohosts(service, cohosts)
    if as_json:
        output.json_line([asdict(member) for member in cohosts])
    else:
        output.line(cli.say("cli.cohosts", names=[member.name for member in cohosts]))
