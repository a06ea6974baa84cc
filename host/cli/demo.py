"""The `demo` command, which plays a practice game in the terminal. The user answers there or at the desk."""

import os
import sys
from contextlib import suppress
from datetime import timedelta
from itertools import count
from queue import Empty, Queue
from threading import Thread
from typing import Annotated

from rich.console import Console
from rich.panel import Panel
from rich.text import Text
from typer import Option

from adjudicator.record.decisions import Decision, Reject, Settle
from adjudicator.record.findings import Finding
from config.clock import Clock
from config.phrases import Problem
from config.rulebooks import loading
from host import views
from host.cli import asking, output, running
from host.cli.context import CliContext
from host.cli.parameters import RulebookName
from host.cli.usage import Misuse
from host.practice.demo.game import DemoGame, demo_game, usual_answer
from host.practice.records import StoredMessage, Writing
from journal.notes import Alert
from poster.drafts import Draft
from scraper.bbcode import to_spans
from scraper.model import Span

Prompt = tuple[str, dict[str, Decision]]  # a question, and what each answer to it decides

# These pauses are in seconds, at speed 1.
AFTER_NEWS, AFTER_SILENCE = 1.5, 0.2
WAIT_FOR_THE_DESK = 30
KEY_POLL = 0.25

STAY_OPEN = timedelta(minutes=15)
EARLY_SPEEDUP = 3
SLOWEST = 0.01


def demo_command(
    cli: CliContext,
    unattended: Annotated[bool, Option("--unattended")] = False,
    port: Annotated[int, Option(min=0, max=65535)] = 0,
    no_browser: Annotated[bool, Option("--no-browser")] = False,
    speed: Annotated[float, Option("--speed")] = 1,
    rulebook: RulebookName = None,
) -> None:
    if not speed >= SLOWEST:  # unlike `<`, this refuses "nan" too
        raise Misuse("cli.bad_value", what="--speed", command="demo")
    language, book = cli.say.language, loading.find(rulebook, data=cli.folder)
    # Secrets in the environment would override the demo's own, and they belong to the host's real forum.
    for name in [name for name in os.environ if name.upper().startswith("MAFIA_HOST_")]:
        del os.environ[name]
    with running.until_stopped(), demo_game(language, cli.clock.now(), book) as demo:
        output.line(demo.workspace.say("demo.welcome", url=demo.service.review().game.setup.url))
        with running.desk(demo.workspace, port, open_browser=not (no_browser or unattended), practice=True) as desk:
            Terminal(demo, desk, cli.clock, speed, None if unattended else Keyboard()).play()


class Keyboard:
    """Reads the keyboard in a separate thread, so that the host can answer at the desk instead."""

    def __init__(self) -> None:
        self.attended = bool(sys.stdin and sys.stdin.isatty())
        self._lines: Queue[str] = Queue(maxsize=100)
        Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        # Unbuffered: a thread that waits inside `sys.stdin` holds a lock that Python needs in order to exit.
        with suppress(OSError, AttributeError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keys:
            for line in keys:
                self._lines.put(line.decode(sys.stdin.encoding, "replace").strip().lower())
        self.attended = False

    def line(self, seconds: float) -> str | None:
        with suppress(Empty):
            return self._lines.get(timeout=seconds)
        return None

    def forget(self) -> None:
        """Discards what was typed before the question appeared."""
        while self.attended and self.line(0) is not None:
            continue


class Terminal:
    def __init__(self, demo: DemoGame, desk: str, clock: Clock, speed: float, keyboard: Keyboard | None) -> None:
        self.demo, self.desk, self.clock, self.speed, self.keyboard = demo, desk, clock, speed, keyboard
        self.say = demo.service.translator(demo.workspace.say)
        self.console = Console(highlight=False)
        self._last_alert = 0
        self._drafts_shown: tuple[str, ...] = ()

    def play(self) -> None:
        demo, keyboard = self.demo, self.keyboard
        if keyboard:
            output.line(self.say("demo.prologue"))
        output.line("")
        while not demo.is_over:
            demo.run_daemon()
            told = self._tell_news()
            if (question := demo.question()) is None:
                if keyboard:
                    speed = self.speed * (EARLY_SPEEDUP if demo.before_first_vote else 1)
                    self.clock.sleep(timedelta(seconds=(AFTER_NEWS if told else AFTER_SILENCE) / speed))
                demo.advance()
            elif keyboard and not demo.before_first_vote:
                self._ask(keyboard, question)
            else:
                demo.agree()
        self._finish()

    def _finish(self) -> None:
        """Prints the result. Unless the demo is unattended, the forum and the desk stay open for a while."""
        keyboard, result = self.keyboard, self.say("demo.result", winner=self.demo.service.review().game.winner)
        if keyboard is None:
            output.line("", result)
        elif keyboard.attended:
            output.line("", result, self.say("demo.linger"))
            keyboard.forget()
            while keyboard.attended and keyboard.line(KEY_POLL) is None:
                continue
        else:
            output.line("", f"{result} {self.say('cli.demo_stays', length=STAY_OPEN / self.speed)}")
            self.clock.sleep(STAY_OPEN / self.speed)

    def _tell_news(self) -> bool:
        writings, alerts = self.demo.news(), self.demo.workspace.journal.alerts(Alert, self._last_alert)
        for writing in writings:
            self._tell(writing)
        for number, alert in alerts:
            self._last_alert = number
            if alert.kind != "draft" and not (alert.kind == "deadline" and self.demo.before_first_vote):
                self._print(Text(f"      » {output.plain(alert.text)}", "cyan"))
        return bool(writings)

    def _tell(self, writing: Writing) -> None:
        to = [member.name for member in writing.to] if isinstance(writing, StoredMessage) else []
        at = writing.edit.at if writing.edit else writing.at
        author = self.say("demo.author", at=at, name=writing.author.name, to=to, edited=bool(writing.edit))
        if to or not self.demo.service.review().game.is_host(writing.author):
            gist = writing.text.split("\n\n")[0].replace("\n", " / ")
            self._print(Text.assemble((f"{author}: ", "bold"), _styled(gist), style="dim" if to else ""))
        elif not writing.text.startswith(self._drafts_shown):
            self._frame(writing.text, author)

    def _print(self, line: Text) -> None:
        self.console.print(line, soft_wrap=not self.console.is_terminal)

    def _frame(self, text: str, title: str) -> None:
        self.console.print(Panel(_styled(text), title=Text(title), title_align="left"))

    def _ask(self, keyboard: Keyboard, question: Draft | Finding) -> None:
        prompt, answers = self._draft_prompt(question) if isinstance(question, Draft) else self._vote_prompt(question)
        answers[""] = usual_answer(question)
        keyboard.forget()
        while (typed := self._read_answer(keyboard, prompt)) is not None:
            if typed in answers:
                try:
                    self.demo.service.perform(answers[typed])
                except Problem as problem:
                    output.warn(self.say.tell(problem.phrase))
                return

    def _draft_prompt(self, draft: Draft) -> Prompt:
        answers: dict[str, Decision] = dict.fromkeys(asking.YES, usual_answer(draft))
        if draft.status == "rejected":
            return self.say("demo.ask_again"), answers
        self._frame(draft.text, self.say("demo.draft", title=views.draft_title(draft, self.say, secrets=True)))
        self._drafts_shown += (draft.text,)
        return self.say("demo.ask_draft"), answers | dict.fromkeys(asking.NO, Reject(draft.key, draft.revision))

    def _vote_prompt(self, vote: Finding) -> Prompt:
        players = self.demo.service.review().game.players
        prompt = self.say("demo.ask_vote", names=[players[seat].name for seat in vote.candidates])
        return prompt, {
            typed: Settle(vote.key, "vote", seat)
            for number, seat in enumerate(vote.candidates, 1)
            for typed in (str(number), players[seat].name.lower())
        }

    def _read_answer(self, keyboard: Keyboard, prompt: str) -> str | None:
        """Returns the typed answer, or None if the host has decided something at the desk instead."""
        journal, timeout = self.demo.workspace.journal, WAIT_FOR_THE_DESK / self.speed
        asked_at = journal.last_entry()
        self._print(Text(self.say("demo.at_the_desk", address=self.desk), "dim"))
        self._print(Text(prompt, "bold yellow"))
        if not keyboard.attended:
            output.line(self.say("demo.no_keyboard", seconds=round(timeout)))
        for polls in count(1):
            if (typed := keyboard.line(min(KEY_POLL, timeout))) is not None:
                return typed
            if journal.last_entry() != asked_at:
                return None
            if not keyboard.attended and polls * KEY_POLL >= timeout:
                break
        return ""


def _styled(text: str) -> Text:
    return Text.assemble(*((output.plain(span.text), _style(span)) for span in to_spans(text)))


def _style(span: Span) -> str:
    return " ".join(filter(None, ("bold" if span.bold else "", span.colour)))
