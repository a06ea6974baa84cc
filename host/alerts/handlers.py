"""Handles the bot's commands, taps and replies. A handler returns a screen and sends nothing itself."""

from dataclasses import dataclass, replace

from adjudicator.choices import targeted
from adjudicator.record import decisions
from config.phrases import Problem, Translator
from host import views
from host.alerts import reports, screens
from host.alerts.screens import Action, Screen
from host.service import deliveries
from host.service.actions import ACTIONS, offered_orders
from host.service.game import GameService
from host.service.workspace import Workspace
from poster.drafts import Draft

ANNOUNCING = {action.command: action for action in ACTIONS if action.command}
COMMANDS = ("status", "votes", "drafts", *ANNOUNCING, "postcount", "say", "warn", "order", "night")
READ_ONLY = ("status", "votes", "drafts")


def menu(say: Translator) -> dict[str, str]:
    """Describes each command."""
    return {
        verb: say(f"actions.command_{verb}" if verb in ANNOUNCING else f"alerts_bot.command_{verb}")
        for verb in COMMANDS
    }


def command(workspace: Workspace, typed: str) -> list[Action]:
    """Parses a command. With several games, a read-only command runs for each, and any other asks which game."""
    word, *rest = typed.split(maxsplit=1) or [""]
    verb = word.partition("@")[0].lower().removeprefix("/")
    if not word.startswith("/") or verb not in COMMANDS:
        return [Action("help")]
    services = reports.live_services(workspace) or workspace.services()[-1:]
    if len(services) > 1 and verb not in READ_ONLY:
        return [Action("which_game", choice=verb, text="".join(rest))]
    return [Action(verb, service.name, text="".join(rest)) for service in services] or [Action("no_games")]


def handle(workspace: Workspace, action: Action) -> Screen:
    say = workspace.say
    if action.verb in ("help", "no_games"):
        return Screen(say(f"alerts_bot.{action.verb}", commands=menu(say)))
    if action.verb == "which_game":
        chosen = (Action(action.choice, service.name, text=action.text) for service in reports.live_services(workspace))
        return Screen(say("alerts_bot.which_game"), screens.in_pairs([(each.game, each) for each in chosen]))
    service = workspace.service(action.game)
    screen = _ActionHandler(service, action, service.translator(say)).run()
    return replace(screen, text=reports.named(workspace, action.game, screen.text))


@dataclass(frozen=True)
class _ActionHandler:
    service: GameService
    action: Action
    say: Translator

    def run(self) -> Screen:
        service, say = self.service, self.say
        if asked := ANNOUNCING.get(self.action.verb):
            return self._request_draft(asked.decision(*(self.action.text.strip() for _ in asked.fields)))
        return {
            "status": lambda: Screen(reports.status(service, say)),
            "votes": lambda: Screen(reports.votes(service, say)),
            "drafts": lambda: screens.agenda(service, say),
            "postcount": lambda: self._publish(decisions.AskCount()),
            "say": self._say,
            "warn": self._warn,
            "order": self._order,
            "night": self._night,
            "undo": self._undo,
            "draft": self._about_draft,
            "story": self._story,
            "answer": self._about_draft,
            "notice": self._about_notice,
            "settle": self._about_notice,
            "reply": self._about_notice,
        }[self.action.verb]()

    # Drafts.

    def _about_draft(self) -> Screen:
        service, action, say = self.service, self.action, self.say
        if (draft := service.find_draft(action.subject)) is None:
            return Screen(say("alerts_bot.settled"))
        if action.stamp and action.stamp != screens.stamp(service, draft):
            revealed = action.revealed and action.verb == "draft"
            return screens.draft_card(service, draft, say, revealed=revealed).under(say("alerts_bot.outdated"))
        if action.verb == "draft":
            return screens.draft_card(service, draft, say, revealed=action.revealed, page=action.page)
        title = views.draft_title(draft, say, secrets=False)
        match action.choice:
            case "approve" | "as_written":
                service.perform(decisions.Approve(draft.key, draft.revision, confirmed=action.choice == "as_written"))
            case "reject":
                service.perform(decisions.Reject(draft.key, draft.revision))
            case "is_there" | "said":
                deliveries.mark_sent(service, draft.key)
            case _:
                outcome = deliveries.release(service, draft.key, send_again=action.choice == "resend")
                return Screen(f"{title}. {say(outcome)}")
        return Screen(say(f"alerts_bot.after_{action.choice}", title=title, holds_up=draft.traits.essential))

    def _story(self) -> Screen:
        service, action = self.service, self.action
        if (draft := service.find_draft(action.subject, or_successor=True)) is None:
            return Screen(self.say("alerts_bot.settled"))
        if draft.prose and draft.prose.text:
            raise Problem("alerts_bot.rewritten")
        story = action.text.strip()
        service.perform(decisions.Rewrite(draft.key, "" if story in ("-", "–", "—") else story, basis=action.basis))
        return screens.draft_card(service, service.draft(draft.key), self.say, revealed=action.revealed)

    def _say(self) -> Screen:
        if not self.action.text.strip():
            return Screen(self.say("alerts_bot.say_what"), reply=self.action)
        return self._publish(decisions.Say(self.action.text.strip()))

    def _publish(self, decision: decisions.Say | decisions.AskCount) -> Screen:
        return self._card(self.service.publish(decision))

    def _request_draft(self, decision: decisions.Announcement | decisions.AskCount) -> Screen:
        return self._card(self.service.request_draft(decision))

    def _card(self, draft: Draft | None) -> Screen:
        return screens.draft_card(self.service, draft, self.say) if draft else screens.agenda(self.service, self.say)

    def _warn(self) -> Screen:
        """Asks whom to warn, and then why."""
        action, say = self.action, self.say
        if action.subject and action.choice:
            return self._request_draft(decisions.Warn(action.subject, action.text.strip()))
        if not action.subject and not action.text:
            return Screen(say("alerts_bot.warn_whom"), screens.players(self.service, action))
        player = self.service.review().game.players[action.subject or self.service.player(action.text)]
        warn = replace(action, subject=player.id, choice="reason", text="")
        return Screen(say("alerts_bot.warn_why", name=player.name), [[(say("alerts_bot.no_reason"), warn)]], warn)

    # Rulings take effect at once, so each comes with an undo button.

    def _about_notice(self) -> Screen:
        service, action, say = self.service, self.action, self.say
        finding = next((f for f in service.review().unsettled.values() if service.handle(f) == action.subject), None)
        if finding is None:
            return Screen(say("alerts_bot.settled"))
        if action.verb == "notice":
            return screens.notice_card(service, finding, say, revealed=action.revealed)
        if action.verb == "reply":
            return self._request_draft(decisions.Say(action.text.strip(), finding=finding.key))
        if action.choice in targeted(service.review().game) and not action.target:
            return self._whom(Action("notice", action.game, action.subject, revealed=action.revealed))
        settle = decisions.Settle(finding.key, action.choice, action.target)
        summary = views.describe(finding, say, secrets=False)
        return self._rule(settle, summary if finding.is_secret else f"{summary}\n→ {self._choice()}")

    def _order(self) -> Screen:
        """Asks for the player, the order and the target. All players are listed, so as not to reveal any role."""
        service, action, say = self.service, self.action, self.say
        game = service.review().game
        period = str(game.period.entry if game.period else 0)
        start = Action("order", action.game, stamp=period)
        if action.stamp not in ("", period):
            return Screen(say("alerts_bot.other_phase"))
        if not action.subject:
            return Screen(say("alerts_bot.order_whose"), screens.players(service, start))
        if not action.choice:
            player = game.players[action.subject]
            acts = offered_orders(game, player)
            buttons = [(say("alerts_bot.choice", choice=act, name=""), replace(action, choice=act)) for act in acts]
            text = say("alerts_bot.order_which" if acts else "alerts_bot.no_orders", name=player.name)
            return Screen(text, [*screens.in_pairs(buttons), [(say("alerts_bot.back"), start)]])
        if action.choice in targeted(service.review().game) and not action.target:
            return self._whom(start)
        order = decisions.EnterOrder(action.subject, action.choice, action.target)
        return self._rule(order, say("alerts_bot.order_entered"))

    def _whom(self, back: Action) -> Screen:
        period = self.service.review().game.period
        among = period.candidates if period and self.action.choice == "vote" else ()
        rows = [*screens.players(self.service, self.action, among), [(self.say("alerts_bot.back"), back)]]
        return Screen(self.say("alerts_bot.whom", choice=self._choice()), rows)

    def _choice(self) -> str:
        name = self.service.review().game.players[self.action.target].name if self.action.target else ""
        return self.say("alerts_bot.choice", choice=self.action.choice, name=name)

    def _rule(self, ruling: decisions.Ruling, done: str) -> Screen:
        undo = Action("undo", self.action.game, str(self.service.perform(ruling)))
        return Screen(f"✓ {done}", [[(self.say("alerts_bot.undo"), undo)]])

    def _undo(self) -> Screen:
        self.service.perform(decisions.Void(int(self.action.subject)))
        return screens.agenda(self.service, self.say).under(self.say("alerts_bot.undone"))

    def _night(self) -> Screen:
        say, toggle = self.say, replace(self.action, revealed=not self.action.revealed)
        if (night := views.night(self.service, say)) is None:
            return Screen(say("alerts_bot.no_night"))
        if not self.action.revealed:
            return Screen(say("alerts_bot.hidden_night"), [[(say("alerts_bot.show"), toggle)]])
        return Screen(say("alerts_bot.night", **night), [[(say("alerts_bot.hide"), toggle)]])
