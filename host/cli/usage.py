"""Typer's group and command classes, extended to load commands lazily and to speak the host's language.

The command `NAME` is the function `NAME_command` in the module that `PANELS` gives for it. `cli_help.toml` describes
the command under `NAME`, and each parameter under `NAME_PARAMETER` or, if commands share it, under `_PARAMETER`.
"""

import gc
import inspect
from difflib import get_close_matches
from functools import partial, update_wrapper
from importlib import import_module
from types import ModuleType

import typer
from typer._click import Command, Context, HelpFormatter, Parameter
from typer.core import TyperCommand, TyperGroup, TyperOption

from config.phrases import Problem, phrases

# The sections of `--help`, each with its modules and their commands.
PANELS = {
    "start": {
        "running": "run",
        "demo": "demo",
        "newgame": "init",
        "threads": "threads",
        "login": "login",
        "doctor": "doctor",
        "channels": "alerts",
        "games": "games discard",
    },
    "signup": {"signup": "invite roster set deal roles cohost"},
    "watch": {"watching": "status notices night history"},
    "drafts": {"drafting": "drafts show approve edit reject sent resend separate"},
    "rulings": {"rulings": "settle vote alias order dead paste close doctor-time undo"},
    "announcements": {
        "announcements": "tally warn forgive extend deadline counter pause resume replace remove say correct finish"
    },
    "data": {"copies": "export backup"},
    "tools": {"counting": "count", "proof": "verify", "files": "read replay"},
}
MODULES = {name: module for panel in PANELS.values() for module, names in panel.items() for name in names.split()}
GLOBAL_OPTIONS = ("--data", "--game", "--language")


class Misuse(Problem):
    """The command was typed wrongly. No mistyped value is repeated in the message, since it may be a password."""


class LazyGroup(TyperGroup):
    """Imports a command's module only when that command is called, which keeps `--help` fast."""

    ignore_unknown_options = True  # so that `get_command` reports them

    def get_command(self, ctx: Context, cmd_name: str) -> Command:
        if cmd_name not in MODULES:
            raise Misuse("cli.no_command", name=cmd_name.partition("=")[0], close=get_close_matches(cmd_name, MODULES))
        function = getattr(_load(f"host.cli.{MODULES[cmd_name]}"), cmd_name.replace("-", "_") + "_command")
        bound = partial(function, ctx.obj)
        vars(bound)["__signature__"] = inspect.signature(bound)  # hides the first parameter from Typer
        app = typer.Typer(add_completion=False)
        app.command(cmd_name, cls=TranslatedCommand)(update_wrapper(bound, function))
        return typer.main.get_command(app)

    def format_help(self, ctx: Context, formatter: HelpFormatter) -> None:
        say = ctx.obj.say
        formatter.write_usage(ctx.command_path, say("cli_help.pattern"), say("cli_help.usage"))
        formatter.write_paragraph()
        formatter.write_text(say("cli_help.about"))
        panels = {title: " ".join(modules.values()).split() for title, modules in PANELS.items()}
        for title, names in (panels | {"global": GLOBAL_OPTIONS}).items():
            with formatter.section(say(f"cli_help.panel_{title}")):
                formatter.write_dl([(f"{name:11}", say(f"cli_help.{name.replace('--', '_')}")) for name in names])


class TranslatedCommand(TyperCommand):
    def format_help(self, ctx: Context, formatter: HelpFormatter) -> None:
        say, known = ctx.obj.say, phrases("cli_help")
        pattern = [_label(p) if p.required else f"[{_label(p)}]" for p in self.params if not isinstance(p, TyperOption)]
        formatter.write_usage(ctx.command_path, " ".join([*pattern, "[...]"]), say("cli_help.usage"))
        for key in filter(known.get, (self.name or "", f"{self.name}_more")):
            formatter.write_paragraph()
            formatter.write_text(say(f"cli_help.{key}"))
        keys = {_label(p): own if (own := f"{self.name}_{p.name}") in known else f"_{p.name}" for p in self.params}
        if keys:
            with formatter.section(say("cli_help.parameters")):
                formatter.write_dl([(label, say(f"cli_help.{key}")) for label, key in keys.items()])

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        misuse = partial(Misuse, command=self.name)
        try:
            return super().parse_args(ctx, args)
        except typer.BadParameter as error:  # its message is empty when the parameter was left out
            raise misuse("cli.bad_value" if error.message else "cli.missing", what=_label(error.param)) from None
        except typer.TyperException as error:
            typed = getattr(error, "option_name", None)
        if typed is None:
            raise misuse("cli.too_many")
        flags = {name: p.is_flag for p in self.get_params(ctx) if isinstance(p, TyperOption) for name in p.opts}
        if typed not in flags:
            raise misuse("cli.no_option", option=typed, close=get_close_matches(typed, flags))
        raise misuse("cli.no_value" if flags[typed] else "cli.needs_value", option=typed)


def _label(parameter: Parameter | None) -> str:
    assert parameter
    value = parameter.metavar or str(parameter.name).upper()
    if isinstance(parameter, TyperOption):
        return ", ".join(parameter.opts) + ("" if parameter.is_flag else f" {value}")
    return value + ("..." if parameter.nargs == -1 else "")


def _load(module: str) -> ModuleType:
    """Imports with the garbage collector off, since an import leaves little garbage and much to search through."""
    gc.disable()
    try:
        return import_module(module)
    finally:
        gc.enable()
