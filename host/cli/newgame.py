"""The `init` command, which adds a forum account and a game. With no address given, it asks for everything."""

from typing import Annotated

from typer import Option

from config import validation
from config.rulebooks import loading
from host.cli import output, suggestions
from host.cli.asking import Prompter
from host.cli.context import CliContext
from host.cli.login import Cookie, PasswordStdin, User, UserAgent
from host.cli.parameters import Maybe, Mix, RulebookName, Set, Zone
from host.cli.setup_wizard import LoginMethod, SetupWizard, StartingPoint
from host.cli.usage import Misuse
from host.parsing import typed

Names = Annotated[str | None, Option(metavar="LIST")]
Pairs = Annotated[list[str] | None, Option(metavar="NAME=VALUE")]
Text = str | None


def init_command(
    cli: CliContext,
    url: Maybe = None,
    user: User = None,
    password_stdin: PasswordStdin = False,
    cookie: Cookie = False,
    user_agent: UserAgent = None,
    by_hand: Annotated[bool, Option("--by-hand")] = False,
    offline: Annotated[bool, Option("--offline")] = False,
    timezone: Zone = None,
    number: Text = None,
    name: str = "",
    signup: Annotated[str | None, Option(metavar="URL")] = None,
    rulebook: RulebookName = None,
    votes_thread: Annotated[str | None, Option(metavar="URL")] = None,
    mafia_thread: Annotated[str | None, Option(metavar="URL")] = None,
    settings: Set = None,
    players: Names = None,
    deal: Annotated[bool, Option("--deal")] = False,
    mix: Mix = None,
    role: Pairs = None,
    start: Annotated[str | None, Option(metavar="PHASE")] = None,
    phase: Text = None,
    opening: Annotated[str | None, Option(metavar="POST")] = None,
    deadline: Annotated[str | None, Option(metavar="TIME")] = None,
    candidates: Names = None,
    dead: Pairs = None,
    warnings: Pairs = None,
    missed: Pairs = None,
    floor_spent: Names = None,
    healed: Names = None,
    requests_spent: Names = None,
    last_guest: Annotated[str | None, Option(metavar="NAME")] = None,
    maniac_side: Annotated[str | None, Option(metavar="town|self")] = None,
    last_night: Pairs = None,
    self_spent: Names = None,
    uses_spent: Pairs = None,
) -> None:
    so_far = {
        "phase": phase,
        "opening": opening,
        "deadline": deadline,
        "candidates": candidates,
        "dead": _joined(dead),
        "warnings": _joined(warnings),
        "missed": _joined(missed),
        "floor_spent": floor_spent,
        "healed": healed,
        "requests_spent": requests_spent,
        "last_guest": last_guest,
        "maniac_side": maniac_side,
        "last_night": _joined(last_night),
        "self_spent": self_spent,
        "uses_spent": _joined(uses_spent),
    }
    account = {"url": url, "user": user, "user_agent": user_agent, "timezone": timezone}
    game = {"number": number, "name": name, "signup": signup, "votes": votes_thread, "mafia": mafia_thread}
    cast = {"players": players, "mix": mix, "role": _joined(role), "start": start}
    flags, running = account | game | cast | so_far, any(so_far.values())

    methods: dict[LoginMethod, bool] = {
        "password": password_stdin,
        "cookie": cookie,
        "by_hand": by_hand,
        "offline": offline,
    }
    starting_points: dict[StartingPoint, object] = {
        "running": running,
        "deal": deal or mix,
        "assign": (role or start) and not running,
    }
    if sum(methods.values()) > 1:
        raise Misuse("cli.one_of", options="--password-stdin, --cookie, --by-hand, --offline")
    if sum(map(bool, starting_points.values())) > 1 or (start and running):
        raise Misuse("cli.one_of", options="--deal, --role/--start, --phase")
    workspace = cli.workspace
    book = loading.find(rulebook, data=cli.folder)
    options = validation.amend(workspace.settings.options(book), dict(map(typed.pair, settings or ())))
    wizard = SetupWizard(workspace, Prompter(cli.say.using(book), interactive=url is None), flags, options, book)

    link = wizard.connect(next((method for method, chosen in methods.items() if chosen), None), password_stdin)
    output.line(cli.say("cli.linked", link=link))
    service = wizard.create_game(
        link, next((starting_point for starting_point, chosen in starting_points.items() if chosen), None)
    )
    if seated := service.review().game.players.values():
        output.line(cli.say("cli.seated", names=[player.name for player in seated]))
    output.line(*suggestions.next_steps(workspace, service))


def _joined(repeated: list[str] | None) -> str | None:
    """Joins the values of a repeated flag into one answer to the question of the same name."""
    return ",".join(repeated) if repeated else None
