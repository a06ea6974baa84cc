"""What the bot does for a command, a tap or a reply. It decides and returns a screen; it sends nothing."""

from dataclasses import dataclass, replace
from typing import cast

from adjudicator import decisions
from adjudicator.objections import TARGETED
from adjudicator.roles import POWERS, Act
from config.phrases import Problem, Voice
from host.alerts import reports, screens
from host.alerts.screens import Action, Screen
from host.commands import deliveries, views
from host.commands.table import Table
from host.commands.workspace import Workspace
from poster.drafts import Draft

COMMANDS = ("status", "votes", "drafts", "count", "warn", "extend", "order", "night")
ONLY_LOOKING = ("status", "votes", "drafts")


def command(workspace: Workspace, typed: str) -> list[Action]:
    """With several games, one that only looks is for each of them, and any other asks which."""
    word, *rest = typed.split(maxsplit=1) or [""]
    verb = word.partition("@")[0].lower().removeprefix("/")
    if not word.startswith("/") or verb not in COMMANDS:
        return [Action("help")]
    tables = reports.live_tables(workspace) or workspace.tables()[-1:]
    if len(tables) > 1 and verb not in ONLY_LOOKING:
        return [Action("which_game", choice=verb, text="".join(rest))]
    return [Action(verb, table.name, text="".join(rest)) for table in tables] or [Action("no_games")]


def act(workspace: Workspace, action: Action) -> Screen:
    say = workspace.say
    if action.verb in ("help", "no_games"):
        return Screen(say(f"alerts_bot.{action.verb}", commands=COMMANDS))
    if action.verb == "which_game":
        chosen = (Action(action.choice, table.name, text=action.text) for table in reports.live_tables(workspace))
        return Screen(say("alerts_bot.which_game"), screens.in_pairs([(each.game, each) for each in chosen]))
    screen = _Turn(workspace.table(action.game), action, say).take()
    return replace(screen, text=reports.named(workspace, action.game, screen.text))


@dataclass(frozen=True)
class _Turn:
    table: Table
    action: Action
    say: Voice

    def take(self) -> Screen:
        table, say = self.table, self.say
        return {
            "status": lambda: Screen(reports.status(table, say)),
            "votes": lambda: Screen(reports.votes(table, say)),
            "drafts": lambda: screens.agenda(table, say),
            "count": lambda: self._decree(decisions.AskCount()),
            "extend": lambda: self._decree(decisions.Extend()),
            "warn": self._warn,
            "order": self._order,
            "night": self._night,
            "undo": self._undo,
            "draft": self._about_draft,
            "story": self._about_draft,
            "answer": self._about_draft,
            "notice": self._about_notice,
            "settle": self._about_notice,
        }[self.action.verb]()

    # Drafts.

    def _about_draft(self) -> Screen:
        table, action, say = self.table, self.action, self.say
        if (draft := self._find_draft()) is None:
            return Screen(say("alerts_bot.settled"))
        if action.verb == "story":
            return self._story(draft)
        if action.stamp and action.stamp != screens.stamp(table, draft):
            revealed = action.revealed and action.verb == "draft"
            return screens.draft_card(table, draft, say, revealed=revealed).under(say("alerts_bot.outdated"))
        if action.verb == "draft":
            return screens.draft_card(table, draft, say, revealed=action.revealed, page=action.page)
        match action.choice:
            case "approve":
                table.perform(decisions.Approve(draft.key, draft.revision))
            case "reject":
                table.perform(decisions.Reject(draft.key, draft.revision))
            case "is_there" | "said":
                deliveries.mark_sent(table, draft.key)
            case _:
                deliveries.release(table, draft.key, send_again=action.choice == "resend")
        title = views.draft_title(draft, say, secrets=False)
        return Screen(say(f"alerts_bot.after_{action.choice}", title=title, holds_up=draft.proposal.essential))

    def _find_draft(self) -> Draft | None:
        return next((draft for draft in self.table.drafts() if self.table.handle(draft) == self.action.subject), None)

    def _story(self, draft: Draft) -> Screen:
        if draft.prose and draft.prose.text:
            raise Problem("alerts_bot.rewritten")
        story = self.action.text.strip()
        self.table.perform(decisions.Rewrite(draft.key, "" if story in ("-", "–", "—") else story))
        return screens.draft_card(self.table, self.table.draft(draft.key), self.say, revealed=self.action.revealed)

    def _decree(self, decree: decisions.Decree | decisions.AskCount) -> Screen:
        draft = self.table.decree(decree)
        return screens.draft_card(self.table, draft, self.say) if draft else screens.agenda(self.table, self.say)

    def _warn(self) -> Screen:
        """First whom, and then why."""
        action, say = self.action, self.say
        if action.subject and action.choice:
            return self._decree(decisions.Warn(action.subject, action.text.strip()))
        if not action.subject and not action.text:
            return Screen(say("alerts_bot.warn_whom"), screens.players(self.table, action))
        player = self.table.review().game.players[action.subject or self.table.player(action.text)]
        warn = replace(action, subject=player.id, choice="reason", text="")
        return Screen(say("alerts_bot.warn_why", name=player.name), [[(say("alerts_bot.no_reason"), warn)]], warn)

    # Rulings: they take effect at once, so each comes with a way back.

    def _about_notice(self) -> Screen:
        table, action, say = self.table, self.action, self.say
        finding = next((f for f in table.review().unsettled.values() if table.handle(f) == action.subject), None)
        if finding is None:
            return Screen(say("alerts_bot.settled"))
        if action.verb == "notice":
            return screens.notice_card(table, finding, say, revealed=action.revealed)
        if action.choice in TARGETED and not action.target:
            return self._whom(Action("notice", action.game, action.subject, revealed=action.revealed))
        settle = decisions.Settle(finding.key, cast(decisions.Choice, action.choice), action.target)
        summary = views.describe(finding, say, secrets=False)
        return self._rule(settle, summary if finding.is_secret else f"{summary}\n→ {self._choice()}")

    def _order(self) -> Screen:
        """Whose, which, and against whom. All players are offered, or the list would show who has a role."""
        table, action, say = self.table, self.action, self.say
        game = table.review().game
        period = str(game.period.entry if game.period else 0)
        start = Action("order", action.game, stamp=period)
        if action.stamp not in ("", period):
            return Screen(say("alerts_bot.other_phase"))
        if not action.subject:
            return Screen(say("alerts_bot.order_whose"), screens.players(table, start))
        if not action.choice:
            player = game.players[action.subject]
            acts = POWERS.get(player.power, ()) if player.power else ()
            buttons = [(say("alerts_bot.choice", choice=act, name=""), replace(action, choice=act)) for act in acts]
            text = say("alerts_bot.order_which" if acts else "alerts_bot.no_orders", name=player.name)
            return Screen(text, [*screens.in_pairs(buttons), [(say("alerts_bot.back"), start)]])
        if action.choice in TARGETED and not action.target:
            return self._whom(start)
        order = decisions.EnterOrder(action.subject, cast(Act, action.choice), action.target)
        return self._rule(order, say("alerts_bot.order_entered"))

    def _whom(self, back: Action) -> Screen:
        period = self.table.review().game.period
        among = period.candidates if period and self.action.choice == "vote" else ()
        rows = [*screens.players(self.table, self.action, among), [(self.say("alerts_bot.back"), back)]]
        return Screen(self.say("alerts_bot.whom", choice=self._choice()), rows)

    def _choice(self) -> str:
        name = self.table.review().game.players[self.action.target].name if self.action.target else ""
        return self.say("alerts_bot.choice", choice=self.action.choice, name=name)

    def _rule(self, ruling: decisions.Ruling, done: str) -> Screen:
        undo = Action("undo", self.action.game, str(self.table.perform(ruling)))
        return Screen(f"✓ {done}", [[(self.say("alerts_bot.undo"), undo)]])

    def _undo(self) -> Screen:
        self.table.perform(decisions.Void(int(self.action.subject)))
        return screens.agenda(self.table, self.say).under(self.say("alerts_bot.undone"))

    def _night(self) -> Screen:
        say, toggle = self.say, replace(self.action, revealed=not self.action.revealed)
        if (night := views.night(self.table, say)) is None:
            return Screen(say("alerts_bot.no_night"))
        if not self.action.revealed:
            return Screen(say("alerts_bot.hidden_night"), [[(say("alerts_bot.show"), toggle)]])
        return Screen(say("alerts_bot.night", **night), [[(say("alerts_bot.hide"), toggle)]])
