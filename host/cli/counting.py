"""The `count` command, which counts the votes of any public thread with no account, settings or database."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from config import validation
from config.options import Options
from config.phrases import Problem, Translator
from config.rulebooks import loading
from host.cli import output
from host.cli.context import CliContext
from host.cli.parameters import Json, Now, RulebookName, Set, Zone
from host.parsing import roster, typed
from host.parsing.post_references import LiveThread
from host.tools import saved
from host.tools.count import LISTED, Request, count
from host.tools.thread_pages import BETWEEN_PAGES, download
from scraper import engines
from scraper.model import Page

LONG_THREAD = 3  # pages
ADDRESS = re.compile(r"https?://|[\w-]+(\.[\w-]+)+(:\d+)?/", re.IGNORECASE)


def count_command(
    cli: CliContext,
    sources: list[str],
    first: Annotated[str | None, Option("--from", metavar="POST")] = None,
    last: Annotated[str | None, Option("--to", metavar="POST")] = None,
    players: Annotated[str | None, Option(metavar="LIST")] = None,
    host: Annotated[str | None, Option("--host", metavar="NAME")] = None,
    alias: Annotated[list[str] | None, Option(metavar="ALIAS=PLAYER")] = None,
    rulebook: RulebookName = None,
    settings: Set = None,
    bbcode: Annotated[bool, Option("--bbcode")] = False,
    as_json: Json = False,
    timezone: Zone = None,
    now: Now = None,
) -> None:
    reader = saved.Reader.of(timezone, now, cli.folder)
    book = loading.find(rulebook, data=cli.folder)
    options = replace(
        loading.starting_options(book, Options()), language=cli.say.language, zone=timezone or cli.say.zone
    )
    request = Request(
        first=first,
        last=last,
        host=host,
        players=[entrant.name for entrant in roster.read(players, book)] if players else (),
        aliases=[typed.pair(each) for each in alias or ()],
        options=validation.amend(options, dict(map(typed.pair, settings))) if settings else options,
        rulebook=book,
    )
    if not any(map(_is_address, sources)):
        pages = [_read(reader, file) for source in sources for file in _files(Path(source))]
    elif len(sources) == 1:
        pages, request = _fetch(cli, sources[0], reader, request)
    else:
        raise Problem("count.one_source")

    counted, say = count(pages, request, cli.clock.now()), Translator(options.language, request.options.zone)
    if as_json:
        output.json_line(counted.view(say))
        return
    if bbcode:
        output.line(counted.bbcode())
    else:
        _show(counted.view(say), say)
    for note in counted.notes:
        output.warn(say.tell(note))


def _is_address(source: str) -> bool:
    return bool(ADDRESS.match(source)) and not Path(source[:250]).exists()  # A longer file name would raise OSError.


def _files(source: Path) -> Sequence[Path]:
    files = sorted([*source.glob("*.htm*"), *source.glob("*.mht*")]) if source.is_dir() else [source]
    if not files:
        raise Problem("count.no_pages", folder=str(source))
    return files


def _read(reader: saved.Reader, file: Path) -> Page:
    try:
        return reader.read(file)
    except Problem as problem:
        raise saved.in_file(file, problem) from None


def _fetch(cli: CliContext, url: str, reader: saved.Reader, request: Request) -> tuple[list[Page], Request]:
    from scraper.browser import Browser

    with closing(Browser(cli.clock, proxy=cli.option("proxy"), transport=cli.transport)) as browser:
        address = engines.locate(url, browser, None, reader.themes)
        forum = engines.connect(address.engine, address.root, browser, None, reader.zone, reader.themes)
        thread = LiveThread(forum, address.topic, pause=lambda: cli.clock.sleep(BETWEEN_PAGES))
        request = replace(request, first=request.first or (address.post and f"p{address.post}"))
        return download(thread, request, lambda numbers: _with_progress(numbers, cli.say))


def _with_progress(numbers: range, say: Translator) -> Iterator[int]:
    from rich.console import Console
    from rich.progress import track

    hidden = len(numbers) < LONG_THREAD or not sys.stderr.isatty()
    yield from track(numbers, say("count.reading"), console=Console(stderr=True), transient=True, disable=hidden)


def _show(view: dict[str, Any], say: Translator) -> None:
    output.line(say("count.title", **view), "", say("cli.votes", **view), "")
    votes = {voter["name"]: pile["name"] for pile in view["piles"] for voter in pile["voters"]}
    votes |= dict.fromkeys(view["abstained"], say("game.act_abstain"))
    rows = ((name, votes.get(name), output.out_of(posts, view["post_limit"])) for name, posts in view["posts"].items())
    output.table(say("count.heads"), rows)
    for key in LISTED:
        if view[key]:
            output.line("", say(f"count.{key}"), *(say("count.finding", **found) for found in view[key]))
