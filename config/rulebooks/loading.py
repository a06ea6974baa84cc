"""Reads a rulebook from its file, and refuses a mistaken one with its line and the cause."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from config import files, validation
from config.grammar import LANGUAGES
from config.options import Options
from config.phrases import Phrase, Problem
from config.rulebooks.checks import KeyPath, Place, mistakes
from config.rulebooks.inheritance import TEXT_KEYS, inherit
from config.rulebooks.schema import Ability, Role, Rulebook, Side, Slot

BUILT_IN = ("lk", "classic", "city")
DEFAULT = "lk"
LONGEST = 200_000  # letters
SAVED_IN, SUFFIX = "rulebooks", ".toml"  # A club's own books are files in this part of the data folder.

_KEYS = ["based_on", *(key.name for table in (Rulebook, Side, Role, Slot, Ability) for key in fields(table))]
_KEY_OF_LINE = re.compile(r"""\s*(?:\[(?P<table>[^\[\],=]+)\]\s*(?:#.*)?$|(?P<key>[\w."' -]+)=)""")


@cache
def built_in(name: str = DEFAULT) -> Rulebook:
    file = _built_in_file(name)
    return parse(files.read_text(file), file.name)


def find(name_or_file: str | None, folder: Path = Path(), *, data: Path | None = None) -> Rulebook:
    """Finds a book that is built in or saved in the `data` folder, or reads a file whose path starts from `folder`."""
    typed = (name_or_file or DEFAULT).strip()
    if typed.casefold() in BUILT_IN:
        return built_in(typed.casefold())
    saved = {file_stem(file.stem): file for file in saved_files(data)}
    if not typed.endswith(SUFFIX) and file_stem(typed) in saved:
        file = saved[file_stem(typed)]
    elif re.search(r"[./\\]", typed):
        file = folder / Path(typed).expanduser()
    else:
        raise Problem("rulebook.unknown", name=typed, names=[*BUILT_IN, *saved])
    return parse(files.read_text(file), file.name)


def saved_files(data: Path | None) -> list[Path]:
    return sorted((data / SAVED_IN).glob(f"*{SUFFIX}")) if data else []


def file_stem(name: str) -> str:
    """Turns a book's name into its file's: «Тихий омут» is saved as `тихий-омут.toml`."""
    return "-".join(re.findall(r"\w+", name.casefold()))


def parse(text: str, file: str) -> Rulebook:
    """Returns the whole book: all that it takes from the one that it is based on is copied into it."""
    if len(text) > LONGEST:
        raise Problem("rulebook.too_long", file=file, limit=LONGEST)
    try:
        return _checked(_resolved(_tables(text, file), Path(file).stem))
    except _Mistake as mistake:
        raise Problem("rulebook.mistake", file=file, line=_line_of(mistake.paths, text), cause=mistake.cause) from None


def tables_of(book: Rulebook) -> dict[str, Any]:
    """Returns the tables of a file that would hold the whole book."""
    tables: dict[str, Any] = _adapter().dump_python(book, mode="json", exclude_defaults=True)
    return tables


def checked(tables: Mapping[str, Any]) -> Rulebook:
    """Makes a book of tables that came from no file, so a mistake is told without a line."""
    try:
        return _checked(tables)
    except _Mistake as mistake:
        raise Problem(mistake.cause.key, **mistake.cause.values) from None


def starting_options(book: Rulebook, usual: Options) -> Options:
    """Returns the options of a new game: the book's own, and `usual` for those that it does not name."""
    return validation.amend(usual, book.options) if book.options else usual


class _Mistake(Exception):
    def __init__(self, place: Place, cause: Phrase) -> None:
        self.paths, self.cause = place if isinstance(place, list) else [place], cause


def _built_in_file(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.toml")


def _tables(text: str, file: str) -> dict[str, Any]:
    try:
        tables = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else len(text.splitlines())
        repeated = re.search("twice|overwrite|Duplicate", str(error))
        cause = Phrase("rulebook.repeated" if repeated else "rulebook.syntax")
        raise Problem("rulebook.mistake", file=file, line=line, cause=cause) from None
    entries = [entry for name in ("sides", "roles", "abilities") for entry in _entries(tables.get(name))]
    for table in (tables, *entries):
        # A text that is given once serves for every language.
        table |= {key: dict.fromkeys(LANGUAGES, table[key]) for key in TEXT_KEYS if isinstance(table.get(key), str)}
    return tables


def _entries(table: object) -> list[dict[str, Any]]:
    return [entry for entry in table.values() if isinstance(entry, dict)] if isinstance(table, dict) else []


def _resolved(tables: dict[str, Any], stem: str) -> dict[str, Any]:
    own = {"id": stem, "name": dict.fromkeys(LANGUAGES, stem)} | tables
    base = own.pop("based_on", None)
    if base is None:
        return own
    if base not in BUILT_IN:
        raise _Mistake(("based_on",), Phrase("rulebook.unknown", {"name": str(base), "names": BUILT_IN}))
    return inherit(_tables(files.read_text(_built_in_file(base)), base), own)


@cache
def _adapter() -> TypeAdapter[Rulebook]:
    return TypeAdapter(Rulebook)


def _checked(tables: Mapping[str, Any]) -> Rulebook:
    try:
        book = _adapter().validate_python(tables)
    except ValidationError as error:
        path = tuple(str(step) for step in error.errors()[0]["loc"])
        if error.errors()[0]["type"] == "missing":
            raise _Mistake(path, Phrase("rulebook.missing", {"name": ".".join(path)})) from None
        raise _Mistake(path, validation.explain(error, "", _KEYS).phrase) from None
    for name, value in book.options.items():
        try:
            validation.with_changes(Options(), {name: value})
        except Problem as problem:
            raise _Mistake(("options", name), problem.phrase) from None
    try:
        starting_options(book, Options())
    except Problem as problem:
        raise _Mistake(("options",), problem.phrase) from None
    if mistake := next(mistakes(book), None):
        raise _Mistake(*mistake)
    return book


def _line_of(paths: list[KeyPath], text: str) -> int:
    """Returns the line of one of these keys or, if the file lacks them, of the nearest table that would hold one."""
    table: KeyPath = ()
    best, depth = 1, 0
    for number, line in enumerate(text.split("\n"), 1):
        if not (found := _KEY_OF_LINE.match(line)):
            continue
        steps = tuple(step.strip(" \"'") for step in (found["table"] or found["key"]).split("."))
        table = steps if found["table"] else table
        here = steps if found["table"] else (*table, *steps)
        for path in paths:
            shared = min(len(here), len(path))
            if here[:shared] == path[:shared] and shared > depth:
                best, depth = number, shared
    return best
