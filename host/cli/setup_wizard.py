"""The questions of `init`, in order. A flag that was given answers the question of the same name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Literal

from adjudicator.phases import FIRST_NIGHT
from adjudicator.record.decisions import UseThread
from adjudicator.record.facts import Cause
from adjudicator.record.findings import Source
from adjudicator.roles import Role
from config import validation
from config.options import Options
from config.phrases import Problem
from config.rulebooks.schema import Rulebook
from host.cli import output
from host.cli.asking import Prompter
from host.cli.login import credentials
from host.parsing import roster, typed
from host.parsing.post_references import LiveThread
from host.service import accounts, masks, setup, taking_up, threads
from host.service.accounts import Link
from host.service.game import GameService
from host.service.workspace import Workspace
from scraper.engines import Credentials
from scraper.errors import ForumError, LoginFailed
from scraper.forum import Forum
from scraper.model import Member
from scraper.stand_in import OFFLINE

LoginMethod = Literal["password", "cookie", "by_hand", "offline"]
StartingPoint = Literal["signup", "seat", "deal", "assign", "running"]

STARTING_POINTS: tuple[StartingPoint, ...] = ("signup", "deal", "assign", "running")
MOST_WARNINGS = 100


@dataclass
class _Plan:
    number: int
    starting_point: StartingPoint
    signup_topic: str | None = None
    threads: Sequence[UseThread] = ()
    players: Sequence[Member] = ()
    owners: masks.Owners = field(default_factory=dict)
    cast: Mapping[str, Role] = field(default_factory=dict)
    so_far: taking_up.SoFar | None = None


@dataclass(frozen=True)
class SetupWizard:
    workspace: Workspace
    prompter: Prompter
    flags: Mapping[str, str | None]
    options: Options
    rulebook: Rulebook

    def connect(self, method: LoginMethod | None, stdin: bool) -> Link:
        """Logs in to the forum. In interactive mode it asks again after a failure, offering the previous user name."""
        ask, flags = self.prompter.ask, self.flags
        url, user, zone = flags["url"], flags["user"], flags["timezone"]
        last_user = None
        while True:
            url = ask("url", str, url)
            known = accounts.known(self.workspace, url, user)
            user = last_user = ask("user", str, user, known.username if known else last_user)
            try:
                return self._link(url, user, zone, method, stdin)
            except ForumError as error:
                if not self.prompter.interactive:
                    raise
                output.warn(self.workspace.say.tell(error.phrase))
                if error.key == "forum.date_needs_zone":
                    zone = ask("timezone", lambda answer: validation.zone(answer).key)
                    continue
                user, method = None, None
                if not isinstance(error, LoginFailed):
                    url = None

    def _link(self, url: str, user: str, zone: str | None, method: LoginMethod | None, stdin: bool) -> Link:
        known = accounts.known(self.workspace, url, user)
        if method is None and known and accounts.kept_credentials(self.workspace, known):
            return accounts.link(self.workspace, url, Credentials(user), zone)
        method = method or self.prompter.choose("way", "password", "cookie", "by_hand", "offline")
        if method == "offline":
            return accounts.offline(self.workspace, url, user)
        given = Credentials(user)
        if method != "by_hand":
            agent = self.flags["user_agent"]
            given = credentials(self.prompter, user, stdin=stdin, cookie=method == "cookie", agent=agent)
        return accounts.link(self.workspace, url, given, zone)

    def create_game(self, link: Link, starting_point: StartingPoint | None) -> GameService:
        """Creates the game. All forum requests come first, so that everything is stored in one short transaction."""
        while True:
            with accounts.connected(self.workspace, link.account) as forum:
                plan = self._plan(link, forum, starting_point)
            try:
                return self._record(link, plan)
            except Problem as problem:
                # Only the question about the number is sure to wait for the host, so without it this could spin.
                if not self.prompter.interactive or self.flags["number"]:
                    raise
                output.warn(self.workspace.say.tell(problem.phrase))

    def _plan(self, link: Link, forum: Forum, starting_point: StartingPoint | None) -> _Plan:
        ask, flags = self.prompter.ask, self.flags
        likely = str(setup.likely_number(self.workspace, link))
        number = ask("number", lambda answer: typed.number(answer, 0, setup.HIGHEST_NUMBER), flags["number"], likely)
        starting_point = starting_point or (
            "seat" if flags["players"] else self.prompter.choose("stage", *STARTING_POINTS)
        )
        plan = _Plan(number, starting_point)
        if flags["signup"]:
            plan.signup_topic = accounts.topic_at(self.workspace, link.account, flags["signup"])
        plan.threads = threads.checked_extras(self.workspace, link.account, flags["votes"], flags["mafia"])
        if starting_point == "signup":
            return plan

        def look_up(answer: str) -> tuple[list[roster.Entrant], list[Member], masks.Owners]:
            entrants = roster.read(answer, self.rulebook)
            return entrants, *masks.look_up(entrants, partial(accounts.members, forum, plan.signup_topic or link.topic))

        entrants, plan.players, plan.owners = ask("players", look_up, flags["players"])
        plan.cast = roster.cast(plan.players, entrants)
        if plan.cast and starting_point == "deal":
            raise Problem("cli.roles_and_deal")
        if starting_point in ("assign", "running") and (flags["role"] or not plan.cast):
            entered = ask(
                "role", lambda answer: roster.cast(plan.players, roster.roles(answer, self.rulebook)), flags["role"], ""
            )
            plan.cast = {**plan.cast, **entered}
        if starting_point == "running":
            plan.so_far = self._so_far(link, forum, plan)
        return plan

    def _so_far(self, link: Link, forum: Forum, plan: _Plan) -> taking_up.SoFar:
        ask, flags, zone = self.prompter.ask, self.flags, self.options.zone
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
            return Source.of(LiveThread(forum, link.topic).find(answer))

        def deadline(answer: str) -> datetime | None:
            return typed.moment(answer, forum.now(), zone, future=True) if answer else None

        def deaths(answer: str) -> dict[str, Cause]:
            return {seat: typed.cause(cause) for seat, cause in pairs(answer, "shot").items()}

        def asked_if(matters: bool, flag: str) -> str | None:
            """Returns an empty answer, which skips the question, if no role in play makes it matter."""
            return flags[flag] or (None if matters else "")

        def limited(flag: str) -> str | None:
            return asked_if(any(flag in taking_up.limited_acts(book, role) for role in roles), flag)

        def targets(answer: str) -> dict[str, str]:
            return {seat: roster.seat_id(plan.players, name) for seat, name in pairs(answer, "").items()}

        book = self.rulebook
        rescues = any(book.role_does(role, "rescue") for role in roles)
        hosts = any(book.role_does(role, "link") for role in roles)
        extends = any(book.all_slots[slot].extends_day for role in roles for slot in book.slots_of(role))
        chooses = any(book.roles[role].chooses_side for role in roles)
        phase = ask("phase", typed.phase, flags["phase"])
        return taking_up.SoFar(
            phase=phase,
            opening=ask("opening", opening, flags["opening"], link.post and f"p{link.post}", offline=offline),
            deadline=ask("deadline", deadline, flags["deadline"], ""),
            candidates=ask("candidates", seats, flags["candidates"] or (None if phase.kind == "blitz" else "")),
            dead=ask("dead", deaths, flags["dead"], ""),
            warnings=ask("warnings", counts, flags["warnings"], ""),
            missed_days=ask("missed", counts, flags["missed"], ""),
            floor_spent=ask("floor_spent", seats, flags["floor_spent"], ""),
            healed=ask("healed", seats, asked_if(rescues, "healed"), ""),
            requests_spent=ask(
                "requests_spent", lambda t: tuple(typed.mix(t, self.rulebook)), asked_if(extends, "requests_spent"), ""
            ),
            last_guest=ask("last_guest", lambda t: next(iter(seats(t)), None), asked_if(hosts, "last_guest"), ""),
            maniac_side=ask("maniac_side", lambda t: typed.side(t or "town"), asked_if(chooses, "maniac_side"), ""),
            last_night=ask("last_night", targets, limited("last_night"), ""),
            self_spent=ask("self_spent", seats, limited("self_spent"), ""),
            uses_spent=ask("uses_spent", counts, limited("uses_spent"), ""),
        )

    def _record(self, link: Link, plan: _Plan) -> GameService:
        workspace, flags = self.workspace, self.flags
        start = typed.phase(flags["start"]) if flags["start"] else FIRST_NIGHT
        cautions = list(setup.cautions(workspace, link.account.id, plan.players))
        with workspace.journal.transaction():
            name, signup = flags["name"] or "", plan.signup_topic
            service = setup.create_game(
                workspace, link, plan.number, self.options, name=name, signup_topic=signup, rulebook=self.rulebook
            )
            threads.use(workspace, service, *plan.threads)
            if plan.players:
                setup.seat(service, plan.players, owners=plan.owners)
            if plan.so_far:
                setup.assign(service, plan.cast, None)
                taking_up.take_up(service, plan.so_far)
            elif plan.starting_point == "deal":
                setup.deal(service, typed.mix(flags["mix"] or "", self.rulebook))
            elif plan.cast or plan.starting_point == "assign":
                setup.assign(service, plan.cast, start)
        output.line(*map(workspace.say.tell, cautions))
        return service
