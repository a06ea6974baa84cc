"""`init`: a forum account and a game, by flags or, when no address is given, by asking."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from typer import Option

from adjudicator.findings import Source
from adjudicator.phases import FIRST_NIGHT, Phase
from adjudicator.roles import Role
from config import validation
from config.options import Options
from config.phrases import Problem
from host.cli import hints, output
from host.cli.asking import Interview
from host.cli.login import Cookie, PasswordStdin, User, UserAgent, credentials
from host.cli.parameters import Maybe, Mix, Set, Zone
from host.cli.shell import Shell
from host.cli.usage import Misuse
from host.commands import accounts, roster, setup, typed
from host.commands.accounts import Link
from host.commands.table import Table
from host.commands.threads import Thread
from host.commands.workspace import Workspace
from scraper.engines import Credentials
from scraper.errors import ForumError, LoginFailed
from scraper.forum import Forum
from scraper.model import Member
from scraper.stand_in import OFFLINE

Way = Literal["password", "cookie", "by_hand", "offline"]
Stage = Literal["signup", "seat", "deal", "assign", "running"]
Names = Annotated[str | None, Option(metavar="LIST")]
Pairs = Annotated[list[str] | None, Option(metavar="NAME=VALUE")]
Text = str | None
Flags = Mapping[str, str | None]

STAGES: tuple[Stage, ...] = ("signup", "deal", "assign", "running")
MOST_WARNINGS = 100


def init_command(
    shell: Shell,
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
) -> None:
    lists = {"role": role, "dead": dead, "warnings": warnings, "missed": missed}
    flags = {key: ",".join(items) if items else None for key, items in lists.items()}
    flags |= {"phase": phase, "opening": opening, "deadline": deadline, "candidates": candidates, "healed": healed}
    flags |= {"floor_spent": floor_spent, "requests_spent": requests_spent}
    flags |= {"last_guest": last_guest, "maniac_side": maniac_side}
    running = any(value for key, value in flags.items() if key != "role")
    flags |= {"url": url, "user": user, "user_agent": user_agent, "timezone": timezone, "number": number}
    flags |= {"name": name, "signup": signup, "players": players, "mix": mix, "start": start}

    ways: dict[Way, bool] = {"password": password_stdin, "cookie": cookie, "by_hand": by_hand, "offline": offline}
    stages: dict[Stage, object] = {"running": running, "deal": deal or mix, "assign": (role or start) and not running}
    if sum(ways.values()) > 1:
        raise Misuse("cli.one_of", options="--password-stdin, --cookie, --by-hand, --offline")
    if sum(map(bool, stages.values())) > 1 or (start and running):
        raise Misuse("cli.one_of", options="--deal, --role/--start, --phase")
    workspace = shell.workspace
    options = validation.amend(workspace.settings.options(), dict(map(typed.pair, settings or ())))
    founding = _Founding(workspace, Interview(shell.say, thorough=url is None), flags, options)

    link = founding.connect(next((way for way, chosen in ways.items() if chosen), None), password_stdin)
    output.line(shell.say("cli.linked", link=link))
    table = founding.found(link, next((stage for stage, chosen in stages.items() if chosen), None))
    output.line(*hints.next_steps(workspace, table))


@dataclass
class _Plan:
    number: int
    stage: Stage
    signup_topic: str | None = None
    players: Sequence[Member] = ()
    cast: Mapping[str, Role] = field(default_factory=dict)
    so_far: setup.SoFar | None = None


@dataclass(frozen=True)
class _Founding:
    workspace: Workspace
    interview: Interview
    flags: Flags
    options: Options

    def connect(self, way: Way | None, stdin: bool) -> Link:
        ask, flags = self.interview.ask, self.flags
        url, user, zone = flags["url"], flags["user"], flags["timezone"]
        while True:
            url = ask("url", str, url)
            known = accounts.known(self.workspace, url, user)
            user = ask("user", str, user, known.username if known else None)
            try:
                return self._link(url, user, zone, way, stdin)
            except ForumError as error:
                if not self.interview.thorough:
                    raise
                output.warn(self.workspace.say.tell(error.phrase))
                if error.key == "forum.date_needs_zone":
                    zone = ask("timezone", lambda answer: validation.zone(answer).key)
                else:
                    url, user, way = url if isinstance(error, LoginFailed) else None, None, None

    def _link(self, url: str, user: str, zone: str | None, way: Way | None, stdin: bool) -> Link:
        known = accounts.known(self.workspace, url, user)
        if way is None and known and accounts.kept_credentials(self.workspace, known):
            return accounts.link(self.workspace, url, Credentials(user), zone)
        way = way or self.interview.choose("way", "password", "cookie", "by_hand", "offline")
        if way == "offline":
            return accounts.offline(self.workspace, url, user)
        given = Credentials(user)
        if way != "by_hand":
            agent = self.flags["user_agent"]
            given = credentials(self.interview, user, stdin=stdin, cookie=way == "cookie", agent=agent)
        return accounts.link(self.workspace, url, given, zone)

    def found(self, link: Link, stage: Stage | None) -> Table:
        """The network first, then one transaction."""
        while True:
            with accounts.visiting(self.workspace, link.account) as forum:
                plan = self._plan(link, forum, stage)
            try:
                return self._record(link, plan)
            except Problem as problem:
                if not self.interview.thorough:
                    raise
                output.warn(self.workspace.say.tell(problem.phrase))

    def _plan(self, link: Link, forum: Forum, stage: Stage | None) -> _Plan:
        ask, flags = self.interview.ask, self.flags
        taken = [table.review().game.setup.number for table in self.workspace.tables()]
        number = ask("number", lambda n: typed.number(n, 0, 99999), flags["number"], str(max(taken, default=0) + 1))
        stage = stage or ("seat" if flags["players"] else self.interview.choose("stage", *STAGES))
        plan = _Plan(number, stage)
        if flags["signup"]:
            plan.signup_topic = accounts.topic_at(self.workspace, link.account, flags["signup"])
        if stage == "signup":
            return plan

        def look_up(answer: str) -> tuple[list[roster.Entrant], list[Member]]:
            entrants = roster.read(answer)
            names = [entrant.name for entrant in entrants]
            return entrants, accounts.members(forum, plan.signup_topic or link.topic, names)

        entrants, plan.players = ask("players", look_up, flags["players"])
        plan.cast = roster.cast(plan.players, entrants)
        if plan.cast and stage == "deal":
            raise Problem("cli.roles_and_deal")
        if stage in ("assign", "running") and (flags["role"] or not plan.cast):
            entered = ask("role", lambda answer: roster.cast(plan.players, roster.roles(answer)), flags["role"], "")
            plan.cast = {**plan.cast, **entered}
        if stage == "running":
            plan.so_far = self._so_far(link, forum, plan)
        return plan

    def _so_far(self, link: Link, forum: Forum, plan: _Plan) -> setup.SoFar:
        ask, flags, zone = self.interview.ask, self.flags, self.options.zone
        offline, roles = link.account.engine == OFFLINE, set(plan.cast.values())

        def seats(answer: str) -> tuple[str, ...]:
            return tuple(roster.seat_id(plan.players, name) for name in typed.items(answer))

        def pairs(answer: str, default: str) -> dict[str, str]:
            named = (typed.pair(item, default) for item in typed.items(answer))
            return {roster.seat_id(plan.players, name): value for name, value in named}

        def counts(answer: str) -> dict[str, int]:
            return {seat: typed.number(count, 0, MOST_WARNINGS) for seat, count in pairs(answer, "1").items()}

        def opening(answer: str) -> Source:
            if offline:
                return Source("", typed.moment(answer, forum.now(), zone, future=False))
            return Source.of(Thread(forum, link.topic).find(answer))

        def about(role: Role, flag: str) -> str | None:
            """There is no need to ask about a role that is not in play."""
            return flags[flag] or (None if role in roles else "")

        phase = ask("phase", typed.phase, flags["phase"])
        return setup.SoFar(
            phase=phase,
            opening=ask("opening", opening, flags["opening"], link.post and f"p{link.post}", offline=offline),
            deadline=ask(
                "deadline",
                lambda t: typed.moment(t, forum.now(), zone, future=True) if t else None,
                flags["deadline"],
                "",
            ),
            candidates=ask("candidates", seats, flags["candidates"] or (None if phase.kind == "blitz" else "")),
            dead=ask("dead", lambda t: {s: typed.cause(c) for s, c in pairs(t, "shot").items()}, flags["dead"], ""),
            warnings=ask("warnings", counts, flags["warnings"], ""),
            missed_days=ask("missed", counts, flags["missed"], ""),
            floor_spent=ask("floor_spent", seats, flags["floor_spent"], ""),
            healed=ask("healed", seats, about("doctor", "healed"), ""),
            requests_spent=ask("requests_spent", lambda t: tuple(typed.mix(t)), about("don", "requests_spent"), ""),
            last_guest=ask("last_guest", lambda t: next(iter(seats(t)), None), about("priestess", "last_guest"), ""),
            maniac_side=ask("maniac_side", lambda t: typed.side(t or "town"), about("maniac", "maniac_side"), ""),
        )

    def _record(self, link: Link, plan: _Plan) -> Table:
        workspace, flags = self.workspace, self.flags
        start: Phase = typed.phase(flags["start"]) if flags["start"] else FIRST_NIGHT
        cautions = list(setup.cautions(workspace, link.account.id, plan.players))
        with workspace.journal.transaction():
            name, signup = flags["name"] or "", plan.signup_topic
            table = setup.create_game(workspace, link, plan.number, self.options, name=name, signup_topic=signup)
            if plan.players:
                setup.seat(table, plan.players)
            if plan.so_far:
                setup.assign(table, plan.cast, None)
                setup.take_up(table, plan.so_far)
            elif plan.stage == "deal":
                setup.deal(table, typed.mix(flags["mix"] or ""))
            elif plan.cast or plan.stage == "assign":
                setup.assign(table, plan.cast, start)
        output.line(*map(workspace.say.tell, cautions))
        return table
