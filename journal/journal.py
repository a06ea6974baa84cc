"""The journal stores each game's append-only entries, and the working state beside them."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Integer, Row, bindparam, cast, func, union
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import Session, SQLModel, col, select

from adjudicator.record.entries import Body, Entry, Failed, Intended, Published, Record
from journal import codec
from journal.database import Database, StorageError, Version
from journal.notes import Archived, Note
from journal.tables import Account, AlertRow, EntryRow, GameRow, NoteRow
from scraper.changes import MessageSeen, PostEdited, PostGone, PostRated, PostSeen

T = TypeVar("T")
NoteT = TypeVar("NoteT", bound=Note)
RowT = TypeVar("RowT", bound=SQLModel)

_ENTRIES = SQLModel.metadata.tables["entry"].select().where(col(EntryRow.game_id) == bindparam("game"))
_NEWER = _ENTRIES.where(col(EntryRow.seq) > bindparam("after")).order_by("seq")
_NEWER_BUT_POSTS = _NEWER.where(col(EntryRow.kind) != codec.STORED_NAMES[PostSeen])
_RECENT = select(EntryRow.subject).where(EntryRow.game_id == bindparam("game"), EntryRow.at >= bindparam("horizon"))
_LATEST = select(func.max(EntryRow.seq)).where(EntryRow.game_id == bindparam("game")).group_by(col(EntryRow.subject))
_NEEDED = union(
    _ENTRIES.where(col(EntryRow.subject).is_(None)),
    _ENTRIES.where(col(EntryRow.subject).in_(_RECENT)),
    _ENTRIES.where(col(EntryRow.kind).in_((codec.STORED_NAMES[Published], codec.STORED_NAMES[Failed]))),
    # An intent with no recorded outcome is still in doubt, however old it is.
    _ENTRIES.where(col(EntryRow.kind) == codec.STORED_NAMES[Intended], col(EntryRow.seq).in_(_LATEST)),
).order_by("seq")
_ABOUT = _ENTRIES.where(col(EntryRow.subject) == bindparam("subject")).order_by("seq")
_LAST = select(func.max(EntryRow.seq))
_NOTE = select(NoteRow.body).where(NoteRow.kind == bindparam("kind"), NoteRow.scope == bindparam("scope"))
_ARCHIVED = select(NoteRow.scope).where(
    NoteRow.kind == Archived.stored_name,
    func.json_extract(NoteRow.body, "$.last_entry")
    == _LAST.where(EntryRow.game_id == cast(NoteRow.scope, Integer)).scalar_subquery(),
)
_KEEP = insert(NoteRow).prefix_with("OR REPLACE")
_APPEND = insert(EntryRow)
_RAISE = insert(AlertRow).on_conflict_do_nothing()


@dataclass
class _Loaded:
    horizon: datetime | None
    entries: list[Entry[Body]]
    last: int
    record: Record
    version: Version


class Journal:
    def __init__(self, path: Path | None = None) -> None:
        """Without a path, the journal is kept in memory."""
        self._loaded: dict[int, _Loaded] = {}
        self.database = Database(path, self._loaded.clear)

    def close(self) -> None:
        self.database.close()

    def transaction(self) -> AbstractContextManager[object]:
        return self.database.writing()

    # Accounts and games.

    def save(self, row: RowT) -> RowT:
        with self.database.writing() as connection, Session(connection) as session:
            saved = session.merge(row)
            session.flush()
            session.expunge(saved)
            return saved

    def accounts(self) -> Sequence[Account]:
        return self._rows(Account)

    def games(self) -> Sequence[GameRow]:
        return [row for row in self._rows(GameRow) if not row.discarded]

    def archived_games(self) -> set[int]:
        """Returns the ids of the games whose `Archived` note still holds."""
        with self.database.reading() as connection:
            return set(map(int, connection.scalars(_ARCHIVED)))

    def _rows(self, table: type[RowT]) -> Sequence[RowT]:
        with self.database.reading() as connection:
            return [table(**row._mapping) for row in connection.execute(select(table).order_by("id"))]

    # Entries.

    def append(self, game: int, at: datetime, *bodies: Body) -> None:
        rows = [
            {
                "game_id": game,
                "at": at.timestamp(),
                "kind": codec.stored_name(body),
                "subject": codec.subject(body),
                "body": codec.encode(body),
            }
            for body in bodies
        ]
        if rows:
            with self.database.writing() as connection:
                connection.execute(_APPEND, rows)

    def last_entry(self) -> int:
        """Returns the number of the last entry of any game, which shows whether another process has added one."""
        with self.database.reading() as connection:
            return connection.scalar(_LAST) or 0

    def record(self, game: int, horizon: datetime | None = None) -> Record:
        """Omits posts, messages and finished intents from before `horizon`. The result is cached until it grows."""
        with self.database.reading():
            loaded, version = self._loaded.get(game), self.database.version()
            if not (loaded and loaded.horizon == horizon and self._catch_up(game, loaded, version)):
                loaded = self._loaded[game] = self._load(game, horizon, loaded.entries if loaded else [], version)
            return loaded.record

    def _catch_up(self, game: int, loaded: _Loaded, version: Version) -> bool:
        """Adds new entries to `loaded`. Returns False if one of them needs older entries that were left out."""
        newer = self.entries(game, loaded.last) if loaded.version != version else []
        if loaded.horizon and any(_may_need_older_entries(entry.body) for entry in newer):
            return False
        if newer:
            loaded.entries, loaded.last = loaded.entries + newer, newer[-1].seq
            loaded.record = Record(loaded.entries)
        loaded.version = version
        return True

    def _load(self, game: int, horizon: datetime | None, decoded: list[Entry[Body]], version: Version) -> _Loaded:
        last, known = self.last_entry(), {entry.seq: entry for entry in decoded}
        with self.database.reading() as connection:
            if horizon:
                rows = connection.execute(_NEEDED, {"game": game, "horizon": horizon.timestamp()}).all()
            else:
                rows = connection.execute(_NEWER, {"game": game, "after": 0}).all()
        # Entries that another process has added since `last` are left for the next `_catch_up`.
        entries = [known.get(row.seq) or self._entry(row) for row in rows if row.seq <= last]
        return _Loaded(horizon, entries, last, Record(entries), version)

    def entries(self, game: int, after: int = 0, *, posts: bool = True) -> list[Entry[Body]]:
        """Includes voided entries. With `posts=False` it skips new posts, which are most of the entries."""
        query = _NEWER if posts else _NEWER_BUT_POSTS
        with self.database.reading() as connection:
            return [self._entry(row) for row in connection.execute(query, {"game": game, "after": after}).all()]

    def post(self, game: int, post_id: str) -> PostSeen | None:
        """Returns the post as it was first seen."""
        return next(iter(self._about(game, f"post {post_id}", PostSeen)), None)

    def message(self, game: int, message_id: str) -> MessageSeen | None:
        """Returns the message as it was last seen."""
        return next(reversed(self._about(game, f"message {message_id}", MessageSeen)), None)

    def message_entry(self, game: int, message_id: str) -> int | None:
        """Returns the number of the entry that first recorded the message."""
        with self.database.reading() as connection:
            row = connection.execute(_ABOUT, {"game": game, "subject": f"message {message_id}"}).first()
        return row.seq if row else None

    def _about(self, game: int, subject: str, kind: type[T]) -> list[T]:
        with self.database.reading() as connection:
            bodies = (self._entry(row).body for row in connection.execute(_ABOUT, {"game": game, "subject": subject}))
            return [body for body in bodies if isinstance(body, kind)]

    def _entry(self, row: Row[Any]) -> Entry[Body]:
        if row.kind not in codec.ENTRY_CLASSES:
            raise StorageError("journal.newer", file=str(self.database.path))
        try:
            return Entry(row.seq, datetime.fromtimestamp(row.at, UTC), codec.decode_entry(row.kind, row.body))
        except ValueError:
            raise self._damaged(f"entry {row.seq}") from None

    def _damaged(self, place: str) -> StorageError:
        return StorageError("journal.damaged", file=str(self.database.path), cause=place)

    # Notes: each kind has one value for each scope, such as a game's or an account's id.

    def note(self, kind: type[NoteT], scope: object = "") -> NoteT:
        """Returns the class's defaults if no such note has been stored yet."""
        with self.database.reading() as connection:
            body = connection.scalar(_NOTE, {"kind": kind.stored_name, "scope": str(scope)})
        try:
            return codec.decode(kind, body) if body else kind()
        except ValueError:
            raise self._damaged(kind.stored_name) from None

    def keep(self, note: Note, scope: object = "") -> None:
        with self.database.writing() as connection:
            connection.execute(_KEEP, {"kind": note.stored_name, "scope": str(scope), "body": codec.encode(note)})

    # Alerts: each key is raised once, and each channel keeps a note of the last id that it has dealt with.

    def raise_alert(self, key: str, alert: object) -> None:
        with self.database.writing() as connection:
            connection.execute(_RAISE, {"key": key, "body": codec.encode(alert)})

    def last_alert(self) -> int:
        with self.database.reading() as connection:
            return connection.execute(select(func.max(AlertRow.id))).scalar() or 0

    def alerts(self, kind: type[T], after: int = 0) -> list[tuple[int, T]]:
        with self.database.reading() as connection:
            rows = connection.execute(select(AlertRow.id, AlertRow.body).where(AlertRow.id > after).order_by("id"))
            return [(row.id, codec.decode(kind, row.body)) for row in rows]


def _may_need_older_entries(body: Body) -> bool:
    """Tells whether the entry may refer to a post or message from before the horizon."""
    return isinstance(body, PostEdited | PostRated | PostGone) or (isinstance(body, MessageSeen) and body.edited)
