"""The `read` and `replay` commands, which show how a saved page is parsed and how a transcript plays out."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

from adjudicator.reading.text.green import bold_green
from config.files import read_text
from config.phrases import Problem, Translator
from host.cli import output
from host.cli.context import CliContext
from host.cli.parameters import Json, Now, Zone
from host.tools import saved
from scraper.model import Post


def read_command(
    cli: CliContext, files: list[Path], as_json: Json = False, timezone: Zone = None, now: Now = None
) -> None:
    reader = saved.Reader.of(timezone, now, cli.folder)

    def show(file: Path) -> None:
        page = reader.read(file)
        posts = [_post(post) for post in page.posts]
        engine = "xenforo" if page.engine == "xenforo1" else page.engine  # The output names both versions alike.
        view = {"engine": engine, "title": page.title, "page": page.number, "pages": page.last, "posts": posts}
        if page.folded:
            output.warn(cli.say.tell(saved.in_file(file, Problem("forum.folded")).phrase))
        if as_json:
            output.json_line(view | {"hidden": page.hidden, "oversized": page.oversized, "folded": page.folded})
            return
        say = Translator(cli.say.language, timezone or cli.say.zone)
        output.line(say("cli.page", file=file.name, **view), *(say("cli.post", **post) for post in posts))

    _each(cli, files, show)


def _post(post: Post) -> dict[str, Any]:
    return {
        "id": post.id,
        "number": post.number,
        "author": post.author.name,
        "author_id": post.author.id,
        "posted_at": post.stamp.at,
        "edited": post.edit is not None,
        "edited_at": post.edit.stamp.at if post.edit and post.edit.stamp.is_known else None,
        "edited_by": post.edit and post.edit.by,
        "bold_green": bold_green(post.spans),
        "text": post.text,
        "raters": [member.name for member in post.raters],
        "url": post.url,
    }


def replay_command(
    cli: CliContext, files: list[Path], as_json: Json = False, messages: Annotated[bool, Option("--messages")] = False
) -> None:
    from host.practice.replay import replay_with_book

    def show(file: Path) -> None:
        report, book = replay_with_book(read_text(file), file.name, file.parent)
        if as_json:
            output.json_line(report)
            return
        deadline = report["deadline"] and datetime.fromisoformat(report["deadline"])
        told = [cli.say("cli.message", **message) for message in report["messages"] if messages]
        told.append(cli.say.using(book)("cli.report", **report | {"file": file.name, "deadline": deadline}))
        if report["outsiders"]:
            told.append(cli.say("replay.outsiders", names=report["outsiders"]))
        output.line(*told)

    _each(cli, files, show)


def _each(cli: CliContext, files: Sequence[Path], show: Callable[[Path], None]) -> None:
    """A bad file does not stop the others."""
    failed = False
    for file in files:
        try:
            show(file)
        except Problem as problem:
            output.warn(cli.say.tell(saved.in_file(file, problem).phrase))
            failed = True
    if failed:
        raise Exit(1)
