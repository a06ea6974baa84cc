"""Writes a game's rules as the file of a rulebook, which `loading.parse` reads back whole."""

from dataclasses import asdict
from datetime import time
from typing import Any

from config.grammar import LANGUAGES
from config.options import Options
from config.rulebooks import loading
from config.rulebooks.inheritance import TEXT_KEYS, Table
from config.rulebooks.schema import KINDS, Rulebook

# These options are a host's own way of working, so they do not travel with his club's rules.
HOSTS_ROUTINE = (
    *("auto", "count_at", "stop_post", "header", "closing_chart", "ask_players", "hear_questions"),
    *("count_gap_minutes", "reminder_hours", "discreet_minutes", "read_messages"),
)


def rules_among(options: Options) -> dict[str, Any]:
    """Returns the options that belong in a book, as a file spells them."""
    return {name: _spelt(value) for name, value in asdict(options).items() if name not in HOSTS_ROUTINE}


def as_toml(book: Rulebook, options: Options) -> str:
    """The file names no other book, so it means the same in every release."""
    import tomlkit

    def short(table: Table) -> Table:
        """Puts a text on one line, and gives it once if it is the same in every language."""
        texts = {}
        for key in table.keys() & TEXT_KEYS:
            once = next(iter(table[key].values()))
            texts[key] = tomlkit.inline_table()
            texts[key].update(table[key])
            if table[key] == dict.fromkeys(LANGUAGES, once):
                texts[key] = once
        return table | texts

    tables = loading.tables_of(book)
    head = short({key: tables[key] for key in TEXT_KEYS if key in tables})
    parts = {kind: {key: short(entry) for key, entry in tables[kind].items()} for kind in KINDS if kind in tables}
    return tomlkit.dumps(head | {"options": rules_among(options)} | parts)


def _spelt(value: object) -> object:
    match value:
        case None:
            return "none"
        case time():
            return f"{value:%H:%M}"
        case tuple():
            return list(value)
        case float() if value.is_integer():
            return int(value)
    return value
