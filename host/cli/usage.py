"""Help and usage errors in the host's language, where typer has only English.

`cli_help.toml` describes a command as `NAME`, and its parameter as `NAME_PARAMETER` or, if shared, `_PARAMETER`.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import typer
from typer._click import Context, HelpFormatter, Parameter, exceptions
from typer.core import TyperArgument, TyperCommand, TyperOption

from config.phrases import Problem, Voice, phrases
from host.cli.shell import Shell


class Misuse(Problem):
    """The command was typed wrongly."""


class Command(TyperCommand):
    def format_help(self, ctx: Context, formatter: HelpFormatter) -> None:
        say, name = ctx.obj.say, str(self.name)
        arguments = [p for p in self.params if isinstance(p, TyperArgument)]
        pattern = " ".join(_label(p) if p.required else f"[{_label(p)}]" for p in arguments)
        formatter.write_usage(f"mafia-host {name}", f"{pattern} [...]".strip(), prefix=say("cli_help.usage"))
        for paragraph in (name, f"{name}_more"):
            if paragraph in phrases("cli_help"):
                formatter.write_paragraph()
                formatter.write_text(say(f"cli_help.{paragraph}"))
        if self.params:
            with formatter.section(say("cli_help.parameters")):
                formatter.write_dl([(_label(p), _describe(name, p, say)) for p in self.params])


def overview(panels: Mapping[str, Sequence[str]], options: Sequence[str], say: Voice) -> str:
    formatter = HelpFormatter(max_width=110)
    formatter.write_usage("mafia-host", say("cli_help.pattern"), prefix=say("cli_help.usage"))
    formatter.write_paragraph()
    formatter.write_text(say("cli_help.about"))
    rows = {title: [(name, say(f"cli_help.{name}")) for name in names] for title, names in panels.items()}
    rows["global"] = [(option, say(f"cli_help._{option.removeprefix('--')}")) for option in options]
    for title, panel in rows.items():
        with formatter.section(say(f"cli_help.panel_{title}")):
            formatter.write_dl([(name.ljust(11), text) for name, text in panel])
    return formatter.getvalue().rstrip()


def invoke(app: typer.Typer, name: str, arguments: list[str], shell: Shell) -> int:
    command = typer.main.get_command(app)
    try:
        with command.make_context(name, list(arguments), obj=shell) as context:
            command.invoke(context)
    except typer.Exit as finished:
        return finished.exit_code
    except exceptions.UsageError as error:
        key, values = _explain(error)
        raise Misuse(f"cli.{key}", command=name, **values) from None
    return 0


def _explain(error: exceptions.UsageError) -> tuple[str, dict[str, Any]]:
    """Repeats no value, since a password may have been typed by mistake."""
    match error:
        case exceptions.NoSuchOption():
            return "no_option", {"option": error.option_name, "close": error.possibilities}
        case exceptions.BadOptionUsage():
            return "no_value" if "does not take" in error.message else "needs_value", {"option": error.option_name}
        case exceptions.MissingParameter(param=Parameter() as parameter):
            return "missing", {"what": _label(parameter)}
        case exceptions.BadParameter(param=Parameter() as parameter):
            return "bad_value", {"what": _label(parameter)}
    return "too_many", {}


def _label(parameter: Parameter) -> str:
    value = parameter.metavar or str(parameter.name).upper()
    if not isinstance(parameter, TyperOption):
        return value + ("..." if parameter.nargs == -1 else "")
    names = ", ".join([*parameter.opts, *parameter.secondary_opts])
    return names if parameter.is_flag else f"{names} {value}"


def _describe(command: str, parameter: Parameter, say: Voice) -> str:
    own = f"{command}_{parameter.name}"
    return say(f"cli_help.{own}" if own in phrases("cli_help") else f"cli_help._{parameter.name}")
