"""Parses a list of players as people type or export it: one name on each line, with or without a role.

A masked player is written «mask / owner», or has a column for each.
"""

import csv
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from adjudicator.roles import Role
from config.files import read_text
from config.phrases import Problem
from config.rulebooks.schema import Rulebook
from host.parsing import typed
from scraper.model import Member

MOST_LINES = 1000
LONGEST_LINE = 1000

NAME_HEADS = {"имя", "имя игрока", "игрок", "игроки", "ник", "участник", "участники", "список игроков"}
NAME_HEADS |= {"name", "names", "nick", "nickname", "player", "player name", "players", "username"}
# Each of these could also be a player's name.
NAMELIKE_HEADS = {"имя", "игрок", "участник", "name", "nickname", "player", "username"}
ROLE_HEADS = {"роль", "роли", "role", "roles"}
MASK_HEADS = {"маска", "маски", "mask", "masks"}
OWNER_HEADS = {"владелец", "хозяин", "owner"}
MASKED = " / "  # A name may hold a slash, but hardly with a space on each side.

NOISE = re.compile(r"\[/?(?:b|i|u|\*|list|color|size)(?:=[^\]]*)?\]|[\u00ad\u200b\u200e\u200f\u2060\ufeff]", re.I)
COMMENT = re.compile(r"# +\D|sep=.$")  # Excel may name its delimiter on the first line
# These words make a title of a list's first line: «Состав», «Список участников», «Мафия №14».
TITLE = re.compile(
    r"\b(?:список|состав|игроки|игроков|участники|players|roster)\b|\b(?:партия|игра|мафия|game|mafia)\b.*\d", re.I
)
BULLET = re.compile(r"[-*+•·–—] +|[•·]|[№#]? ?\d{1,3}(?:[.)] +|\)|\.(?=[^\W\d]))")
NUMBER = re.compile(r"[№#]? ?(\d{1,3})(?:\.?[\t;,]| *[-–—:] | +)\s*")
# Names may contain dashes and brackets, so these split a line only when one side is a role.
JOINT = re.compile(r"\s*[-–—:=(]\s*")
PLAIN_JOINT = re.compile(r" [-–—] |: |=")


@dataclass(frozen=True)
class Entrant:
    name: str
    role: Role | None = None
    rank: int = 0
    owner: str = ""  # If there is one, `name` is his mask.

    @property
    def precedence(self) -> int:
        """The sort key. Players with no rank come after the others, in the order in which they were listed."""
        return self.rank or MOST_LINES


@dataclass(frozen=True)
class Roster:
    entrants: list[Entrant]
    skipped: list[str]  # These lines were taken for titles, headings or comments.


def name_key(name: str) -> str:
    """Normalizes a name, so that names which a forum treats as the same are equal."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def mask_and_owner(typed_name: str) -> tuple[str, str]:
    """The owner is empty if the player has no mask."""
    name, _, owner = " ".join(typed_name.split()).partition(MASKED)
    return name, owner


def read(given: str, book: Rulebook | None = None, known: Iterable[str] = ()) -> list[Entrant]:
    """Reads either comma-separated names or the file that `given` names."""
    file = Path(given.strip().strip('"'))
    if len(given) < 250 and "," not in given and (file.is_file() or file.suffix.lower() in (".txt", ".csv", ".tsv")):
        return read_file(file, book, known)
    names = typed.items(given)
    # Such a list has no heading or title.
    namelike = [name for name in names if name_key(name) in NAMELIKE_HEADS or _reads_as_title(name, book)]
    return parse("\n".join(names), given[:40] or "—", book, [*known, *namelike])


def read_file(file: Path, book: Rulebook | None = None, known: Iterable[str] = ()) -> list[Entrant]:
    return parse(read_text(file), file.name, book, known)


def parse(text: str, where: str, book: Rulebook | None = None, known: Iterable[str] = ()) -> list[Entrant]:
    return understand(text, where, book, known).entrants


def understand(text: str, where: str, book: Rulebook | None = None, known: Iterable[str] = ()) -> Roster:
    """Parses a list. A name in `known` is a forum member's, so it is never taken for a heading or split.

    Errors name the list by `where` and give a line number, which is why rows are keyed by that number.
    """
    written, members = _lines(text), set(map(name_key, known))
    headings = [n for n in written if _is_heading(written, n, book, members)]
    top = headings[0] if headings else 0
    header = written.get(top, "")
    heads = _heads(header, book) if top else []
    lines = {n: line for n, line in written.items() if n > top and n not in headings and not _is_aside(line, members)}
    if not top:
        titles = _titles(lines, book)
        lines = {n: line for n, line in lines.items() if n not in titles or name_key(line) in members}
    if len(heads) > 1:
        rows = {n: _under(heads, _cells(line, header)) for n, line in lines.items()}
    else:
        rows = {n: [cell for cell in _cells(line) if cell] for n, line in _unnumbered(lines).items()}
    rows = {n: cells for n, cells in rows.items() if cells}
    if not rows:
        raise Problem("setup.empty_roster", where=where)
    entrants = [_unmasked(entrant, members) for entrant in _entrants(rows, where, book, members)]
    return Roster(entrants, [line for n, line in written.items() if n not in rows])


def _unmasked(entrant: Entrant, members: Collection[str]) -> Entrant:
    name, owner = mask_and_owner(entrant.name)
    return replace(entrant, name=name, owner=owner) if owner and name_key(entrant.name) not in members else entrant


def _lines(text: str) -> dict[int, str]:
    """Returns the lines by number, without markup and blank lines."""
    text = NOISE.sub("", unicodedata.normalize("NFC", text)).replace("\xa0", " ")
    lines = {n: line.strip(" ") for n, line in enumerate(text.splitlines(), 1) if re.search(r"\w", line)}
    if len(lines) > MOST_LINES or any(len(line) > LONGEST_LINE for line in lines.values()):
        raise Problem("setup.too_many", limit=MOST_LINES)
    return lines


def _is_aside(line: str, members: Collection[str]) -> bool:
    """Tells whether the line is a comment, or a title that ends in a colon."""
    return name_key(line) not in members and (line.endswith(":") or bool(COMMENT.match(line)))


def _titles(lines: Mapping[int, str], book: Rulebook | None) -> list[int]:
    """Finds the lines above a list that have no colon, and differ from its names by their place or their words."""
    if len(lines) < 3:
        return []
    first, *rest = lines
    listed = [n for n in lines if BULLET.match(lines[n])]
    above = [n for n in lines if n not in listed]
    if above and len(listed) > len(above) and above[-1] < listed[0] and not re.match(r"\W*0*[2-9]", lines[listed[0]]):
        return [n for n in above if not _with_role(_cells(lines[n]), book)]  # Only the names are numbered.
    stands_apart = rest[0] > first + 1 and rest[-1] - rest[0] == len(rest) - 1 and " " in lines[first]
    is_row = first in listed or _with_role(_cells(lines[first]), book)
    return [first] if (stands_apart and not is_row) or _reads_as_title(lines[first], book) else []


def _reads_as_title(line: str, book: Rulebook | None) -> bool:
    return bool(TITLE.search(line)) and not (BULLET.match(line) or NUMBER.match(line) or _with_role(_cells(line), book))


def _is_heading(lines: Mapping[int, str], n: int, book: Rulebook | None, members: Collection[str]) -> bool:
    heads = [head for head in _heads(lines[n], book) if head]
    if not heads or any(head.isdecimal() for head in heads):  # «3; Игрок» is a numbered player.
        return False
    if lines[n].endswith(":") or not ROLE_HEADS.isdisjoint(heads):
        return True
    is_last = n == max(lines)
    if len(heads) > 1:
        return not is_last  # With no rows below it, it is a list of names on one line.
    if heads[0] in members:
        return False
    # A word that could be a name heads a list only at its top, where nothing but a title stands above it.
    above = [k for k in lines if k < n and not _is_aside(lines[k], members)]
    is_on_top = not above or (n - 1 not in above and all(" " in lines[k] for k in above))
    return heads[0] not in NAMELIKE_HEADS or (is_on_top and not is_last)


def _cells(line: str, header: str = "") -> list[str]:
    if line.count("|") > 2:  # a row of a Markdown table
        line = re.sub(r"^\s*\||\|\s*$", "", line)
    delimiter = next((sign for sign in ("\t", ";", " | ", ",") if sign in (header or line)), ",").strip(" ")
    return [" ".join(cell.split()) for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]


def _heads(line: str, book: Rulebook | None) -> list[str]:
    """Returns the column names if the line is a header row, and otherwise an empty list."""
    cells = [cell.casefold().strip(" :#*") for part in _cells(line) for cell in PLAIN_JOINT.split(part)]
    filled = [cell for cell in cells if cell]
    # A player may be called «Ник».
    is_a_player = filled in (["ник"], ["nick"]) or any(_role(cell, book) for cell in cells)
    if not MASK_HEADS.isdisjoint(cells):
        cells = ["player" if cell in OWNER_HEADS else cell for cell in cells]
    return [] if is_a_player or NAME_HEADS.isdisjoint(cells) else cells


def _under(heads: Sequence[str], cells: Sequence[str]) -> list[str]:
    if len(cells) == 1:
        return [_after(BULLET, cells[0])]
    row = dict(zip(heads, cells, strict=False))
    # If there are columns for both a real name and a nickname, the nickname is the one used on the forum.
    name_head = min((head for head in heads if head in NAME_HEADS), key=lambda head: head in ("имя", "name"))
    name, role = row.get(name_head), next((row[head] for head in row if head in ROLE_HEADS), "")
    mask = next((row[head] for head in row if head in MASK_HEADS), "")
    if not (name := MASKED.join(filter(None, (mask, name)))):
        return []
    return [name, role] if role else [name]


def _unnumbered(lines: Mapping[int, str]) -> dict[int, str]:
    """Strips bullets and numbering. A name may begin with digits, so a bare number goes only if all lines have one."""
    lines = {n: line.lstrip("\t;, ") for n, line in lines.items()}
    numbers = [NUMBER.match(line) for line in lines.values()]
    counted = all(numbers) and len({found[1] for found in numbers if found}) == len(lines) > 1
    return {n: _after(NUMBER if counted else BULLET, line) for n, line in lines.items()}


def _after(marker: re.Pattern[str], line: str) -> str:
    found = marker.match(line)
    return line[found.end() :] if found else line


def _entrants(
    rows: Mapping[int, list[str]], where: str, book: Rulebook | None, members: Collection[str]
) -> list[Entrant]:
    first = next(iter(rows.values()))
    if len(rows) == 1 and not any(_role(cell, book) for cell in first):  # all the names on one line
        return list(_cast_of(dict(enumerate([cell] for cell in first)), book, members).values())
    found = _cast_of(rows, book, members)
    has_roles = any(entrant.role for entrant in found.values())
    for n, cells in rows.items():
        has_two_parts = len(cells) > 1 or (has_roles and PLAIN_JOINT.search(cells[0]))
        if has_two_parts and not found[n].role and not (len(cells) == 1 and name_key(cells[0]) in members):
            raise Problem("setup.roster_line", where=where, line=n, text="; ".join(cells), names=typed.role_names(book))
    return list(found.values())


def _cast_of(rows: Mapping[int, list[str]], book: Rulebook | None, members: Collection[str]) -> dict[int, Entrant]:
    """Brackets are common in names, as in «Злой (док)». A single pair holds a role only after a member's name."""
    whole = {n: Entrant(cells[0]) for n, cells in rows.items()}
    split = {
        n: entrant
        for n, cells in rows.items()
        if (len(cells) > 1 or name_key(cells[0]) not in members) and (entrant := _with_role(cells, book))
    }
    bracketed = [n for n in split if re.match(rf"{re.escape(split[n].name)} ?\(", rows[n][0])]
    if len(bracketed) == 1 and name_key(split[bracketed[0]].name) not in members:
        del split[bracketed[0]]
    return whole | split


def _with_role(cells: Sequence[str], book: Rulebook | None) -> Entrant | None:
    if len(cells) > 1:
        splits = [(cells[0], cells[1]), (cells[1], cells[0])]
    else:
        line = cells[0]
        joints = [joint for joint in JOINT.finditer(line) if joint[0] != "-"]  # «Супер-док» is a name
        splits = [(line[: joint.start()], line[joint.end() :]) for joint in joints]
        splits += [(line[joint.end() :], line[: joint.start()]) for joint in PLAIN_JOINT.finditer(line)]
    return next((Entrant(name, *card) for name, word in splits if name and (card := _role(word, book))), None)


def _role(word: str, book: Rulebook | None) -> tuple[Role, int] | None:
    try:
        return typed.role(word, book)
    except Problem:
        return None


def roles(given: str, book: Rulebook | None = None) -> list[Entrant]:
    """Parses a list like «Вася=дон, Петя=мафия»."""
    return [Entrant(name, *typed.role(word, book)) for name, word in map(typed.pair, typed.items(given))]


def seat_id(players: Sequence[Member], name: str) -> str:
    for player in players:
        if name_key(player.name) == name_key(name):
            return player.id or player.name
    raise Problem("setup.not_seated", name=name)


def cast(players: Sequence[Member], entrants: Iterable[Entrant]) -> dict[str, Role]:
    """Maps player ids to roles, in the form that `setup.assign` takes."""
    ranked = sorted(entrants, key=lambda entrant: entrant.precedence)
    return {seat_id(players, entrant.name): entrant.role for entrant in ranked if entrant.role}
