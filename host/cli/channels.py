"""`alerts`: the channels that reach the host's phone. Tokens and URLs are asked for, so that no history keeps them."""

from typing import Annotated, Literal

from typer import Argument, Exit

from host.cli import hints, output
from host.cli.asking import Interview
from host.cli.parameters import Json, Several
from host.cli.shell import Shell
from host.cli.usage import Misuse
from host.commands import channels, typed

Action = Literal["show", "telegram", "add", "remove", "test", "set"]


def alerts_command(
    shell: Shell, action: Annotated[Action, Argument()] = "show", words: Several = None, as_json: Json = False
) -> None:
    workspace, say, words = shell.workspace, shell.say, words or []
    if bool(words) != (action in ("remove", "set")):
        raise Misuse("cli.too_many" if words else "cli.missing", command="alerts", what="WORDS")
    match action:
        case "telegram":
            if channels.bot(workspace) is None:
                channels.set_token(workspace, Interview(say).secret("token"))
            output.line(say("cli.pairing", **channels.pairing_code(workspace)), *hints.idle(workspace))
            return
        case "test":
            _test(shell, as_json)
            return
        case "add":
            channels.add_url(workspace, Interview(say).secret("apprise"))
        case "remove":
            for name in words:
                if name == channels.TELEGRAM:
                    channels.forget_token(workspace)
                else:
                    channels.remove_url(workspace, name)
        case "set":
            changes = {name: value or None for name, _, value in (word.partition("=") for word in words)}
            lists = {"off": typed.items(changes.pop("off") or "")} if "off" in changes else {}
            channels.configure(workspace, **changes, **lists)
    view = channels.view(workspace)
    if as_json:
        output.json_line(view)
    else:
        output.line(say("cli.channels", **view))


def _test(shell: Shell, as_json: bool) -> None:
    results = channels.send_test(shell.workspace)
    if as_json:
        output.json_line(results)
    else:
        output.line(*(f"{each['name']}: {each['trouble'] or shell.say('cli.test_sent')}" for each in results))
    if any(result["trouble"] for result in results):
        raise Exit(1)
