"""The rulebooks that a host can choose from, and changes to a game's own book.

His club's books are files in the data folder. A game holds a copy of its book, so neither changes the other.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from config import files, validation
from config.grammar import LANGUAGES
from config.phrases import Problem
from config.rulebooks import editing, loading, writing
from config.rulebooks.schema import Rulebook, in_language
from host.service import setup
from host.service.game import GameService
from host.service.workspace import Workspace


@dataclass(frozen=True)
class Available:
    key: str  # The key is a built-in book's name, or a file's.
    book: Rulebook | None
    trouble: Problem | None = None  # It says why a file that was edited by hand cannot be read.

    @property
    def is_own(self) -> bool:
        return self.key not in loading.BUILT_IN


def available(workspace: Workspace) -> Iterator[Available]:
    for name in loading.BUILT_IN:
        yield Available(name, loading.built_in(name))
    for file in loading.saved_files(workspace.folder):
        try:
            yield Available(file.name, loading.find(str(file)))
        except Problem as problem:
            yield Available(file.name, None, problem)


def find(workspace: Workspace, key: str) -> Rulebook:
    return loading.built_in(key) if key in loading.BUILT_IN else loading.find(str(file_of(workspace, key)))


def file_of(workspace: Workspace, key: str) -> Path:
    if (file := next((each for each in loading.saved_files(workspace.folder) if each.name == key), None)) is None:
        raise Problem("book_form.gone")
    return file


def file_name(book: Rulebook) -> str:
    return loading.file_stem(in_language(book.name, LANGUAGES[0])) + loading.SUFFIX


def text_of(service: GameService) -> str:
    return writing.as_toml(service.rulebook, service.review().game.options)


def save(workspace: Workspace, service: GameService, named: Rulebook, *, replacing: bool) -> None:
    """Saves the game's rules as a club's book. `named` is the game's book under the name that the host gave it."""
    names = {name.casefold() for each in loading.BUILT_IN for name in loading.built_in(each).name.values()}
    if any(name.casefold() in names for name in named.name.values()):
        raise Problem("book_form.own_name")
    file = _folder(workspace) / file_name(named)
    if file.exists() and not replacing:
        raise Problem("book_form.exists")
    with service.journal.transaction():
        change(service, named)
        files.write_private(file, text_of(service))


def receive(workspace: Workspace, text: str, source: str) -> Rulebook:
    """Keeps a book that another host passed on. It never replaces one that is already here."""
    book = loading.parse(text, source)
    first = _folder(workspace) / file_name(book)
    numbered = (first.with_stem(f"{first.stem}-{number}") if number > 1 else first for number in count(1))
    file = next(each for each in numbered if not each.exists() or _holds(each, text))
    files.write_private(file, text)
    return book


def _holds(file: Path, text: str) -> bool:
    return files.read_bytes(file).split() == text.encode().split()


def remove(workspace: Workspace, key: str) -> None:
    """The file is only renamed, so that a slip of the finger loses nothing."""
    file = file_of(workspace, key)
    try:
        file.replace(file.with_suffix(".removed"))
    except OSError as error:
        raise Problem("journal.unwritable", file=str(file), cause=error.strerror) from None


def change(service: GameService, book: Rulebook) -> bool:
    """Gives the game a changed book. Returns whether that has undone its deal, which was made for the old roles."""
    with service.journal.transaction():
        game = service.review().game
        if game.periods or editing.structure(book) == editing.structure(game.rulebook):
            service.perform(replace(game.setup, rulebook=book))
            return False
        cast, seats = setup.entered_cast(game), tuple(replace(seat, card=None) for seat in game.setup.seats)
        service.perform(replace(game.setup, rulebook=book, seats=seats, start=None, deal=0))
        if cast and book.roles.keys() >= set(cast.values()):
            setup.seat(service, [seat.member for seat in seats], cast)
            return False
        return game.setup.start is not None or game.has_roles


def switch(workspace: Workspace, service: GameService, key: str) -> bool:
    """Starts the game's rules afresh from another book. The host's own routine stays as it is."""
    book = find(workspace, key)
    with service.journal.transaction():
        game = service.review().game
        if game.periods:
            raise Problem("validation.structure_locked")
        options = validation.amend(game.options, writing.rules_among(workspace.settings.options(book)))
        service.perform(replace(game.setup, options=options))
        return change(service, book)


def _folder(workspace: Workspace) -> Path:
    assert workspace.folder
    return workspace.folder / loading.SAVED_IN
