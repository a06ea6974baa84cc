"""Finds the command that was asked for, and turns whatever goes wrong into one sentence and an exit code.

A command is a function whose module is imported only when it is called, so `--help` waits for nothing.
"""

import inspect
import os
import re
import sys
from collections.abc import Sequence
from contextlib import closing
from difflib import get_close_matches
from functools import partial, update_wrapper
from importlib import import_module
from pathlib import Path

import typer

from config.phrases import Problem
from host.cli import output, usage
from host.cli.shell import Shell
from host.cli.usage import Misuse

# Each panel of `--help`, and in it each module's commands.
PANELS = {
    "start": {
        "service": "run",
        "demo": "demo",
        "newgame": "init",
        "login": "login doctor",
        "channels": "alerts",
        "signup": "games",
    },
    "signup": {"signup": "invite roster set deal roles cohost"},
    "watch": {"watching": "status notices night history"},
    "drafts": {"drafting": "drafts show approve edit reject sent resend separate"},
    "rulings": {"rulings": "settle vote alias order dead paste close doctor-time undo"},
    "decrees": {"decrees": "tally warn forgive extend deadline counter pause resume replace remove say correct finish"},
    "data": {"watching": "export backup"},
    "tools": {"counting": "count", "proof": "verify", "files": "read replay"},
}
MODULES = {name: module for panel in PANELS.values() for module, names in panel.items() for name in names.split()}
GLOBAL_OPTIONS = ("--data", "--game", "--language")
UNDECODED = re.compile("[\udc80-\udcff]")  # bytes that are no text in the console's encoding
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None, shell: Shell | None = None) -> int:
    output.prepare()
    shell = shell or Shell()
    try:
        with closing(shell):
            code = _run(shell, _take_global_options(shell, sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except Problem as problem:
        output.warn(shell.say.tell(problem.phrase))
        return 2 if isinstance(problem, Misuse) else 1
    except UnicodeDecodeError:  # from standard input, since files explain their own
        output.warn(shell.say("cli.bad_encoding"))
        return 1
    except (KeyboardInterrupt, typer.Abort):
        output.warn(shell.say("cli.interrupted"))
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        return 1
    return code


def _take_global_options(shell: Shell, arguments: Sequence[str]) -> list[str]:
    """They may stand anywhere, and the language must be known before anything else can go wrong."""
    others, words = [], iter(arguments)
    for word in words:
        option, joined, value = word.partition("=")
        if UNDECODED.search(word) and not Path(word[:250]).exists():
            raise Misuse("cli.bad_encoding")
        if word == "--":
            others += [word, *words]
        elif option not in GLOBAL_OPTIONS:
            others.append(word)
        elif value := value if joined else next(words, ""):
            shell.chosen[option.removeprefix("--")] = value
        else:
            raise Misuse("cli.needs_value", option=option, command="")
    if shell.chosen.get("language", "ru") not in ("ru", "en"):
        raise Misuse("cli.bad_language")
    return others


def _run(shell: Shell, arguments: list[str]) -> int:
    name, *rest = arguments or ["--help"]
    if name == "help" and rest:
        name, rest = rest[0], ["--help"]
    if name in ("help", "--help", "-h"):
        panels = {title: " ".join(modules.values()).split() for title, modules in PANELS.items()}
        output.line(usage.overview(panels, GLOBAL_OPTIONS, shell.say))
        return 0
    if name == "--version":
        from importlib.metadata import version

        output.line(version("mafia-host"))
        return 0
    if name not in MODULES:
        raise Misuse("cli.no_command", name=name, close=get_close_matches(name, MODULES, n=1))
    return usage.invoke(_load(name, shell), name, rest, shell)


def _load(name: str, shell: Shell) -> typer.Typer:
    function = getattr(import_module(f"host.cli.{MODULES[name]}"), name.replace("-", "_") + "_command")
    command = update_wrapper(partial(function, shell), function)
    signature = inspect.signature(function)
    command.__dict__["__signature__"] = signature.replace(parameters=list(signature.parameters.values())[1:])
    app = typer.Typer(add_completion=False)
    app.command(name, cls=usage.Command, context_settings={"help_option_names": ["--help", "-h"]})(command)
    return app
