"""Opens the SQLite file safely, and provides its transactions and backups."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import RLock

from sqlalchemy import Connection, StaticPool, create_engine, inspect
from sqlalchemy.exc import DatabaseError, IntegrityError, OperationalError, ProgrammingError
from sqlmodel import SQLModel

from config import files
from config.phrases import Problem
from journal import codec
from journal.notes import Cookies

# A release that stores anything new adds a format, so that older releases refuse its journals.
FORMATS = ("1", "2")
FORMAT_TABLE = "alembic_version"  # Every release looks for the format here.
BACKUP_MARK = 1  # A backup has this `user_version` until it is opened as the journal.
LOCK_SECONDS = 30  # A writer waits this long for another process.

Version = tuple[int, int]


class StorageError(Problem):
    pass


class Database:
    """Threads share one connection under a lock. Nothing may wait for the network while holding it."""

    def __init__(self, path: Path | None, on_rollback: Callable[[], None]) -> None:
        self.path = path
        self._on_rollback = on_rollback
        self._lock = RLock()
        self._depth = 0
        with _explained(path):
            if path:
                _make_ready(path)
            self._sqlite = sqlite3.connect(
                path or ":memory:", timeout=LOCK_SECONDS, check_same_thread=False, isolation_level=None
            )
        try:
            with _explained(path):
                self._engine = create_engine("sqlite://", creator=lambda: self._sqlite, poolclass=StaticPool)
                self._connection = self._engine.connect()
                self._prepare()
        except BaseException:
            self._sqlite.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()
            self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._lock, _explained(self.path):
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Takes the write lock at once, so that what was read inside still holds at the commit.

        It may nest, and an error undoes what was written in each block that it leaves.
        """
        with self.reading() as connection:
            outermost = self._depth == 0
            if outermost:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                self._sqlite.execute("SAVEPOINT nested")
            self._depth += 1
            try:
                yield connection
                if outermost:
                    connection.commit()
                else:
                    self._sqlite.execute("RELEASE nested")
            except BaseException:
                if outermost:
                    self._sqlite.rollback()
                    connection.rollback()
                elif self._sqlite.in_transaction:  # After some errors SQLite has already undone all of it.
                    self._sqlite.execute("ROLLBACK TO nested")
                    self._sqlite.execute("RELEASE nested")
                self._on_rollback()
                raise
            finally:
                self._depth -= 1

    def version(self) -> Version:
        """Returns a value that changes whenever any process writes. It is far cheaper than a query."""
        with self.reading():
            return self._sqlite.execute("PRAGMA data_version").fetchone()[0], self._sqlite.total_changes

    def check(self) -> None:
        """Reads every page of the file."""
        with self.reading():
            verdict = self._sqlite.execute("PRAGMA quick_check(1)").fetchone()[0]
        if verdict != "ok":
            raise StorageError("journal.damaged", file=str(self.path), cause=verdict.splitlines()[-1])

    def backup(self, target: Path | None = None) -> Path:
        """Makes a consistent copy, even while a daemon writes. If `target` is a folder, the time names the file."""
        assert self.path
        if target is None or target.is_dir():
            folder = target or self.path.with_name("backups")
            target = folder / f"journal-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.sqlite"
        if target.exists():
            raise StorageError("journal.backup_exists", file=str(target))
        self.check()
        self._check_rows()
        unfinished = target.with_name(f"{target.name}.part")
        with self._lock, _explained(target):
            files.make_folder(target.parent)
            unfinished.unlink(missing_ok=True)
            unfinished.touch(mode=0o600)
            try:
                with closing(sqlite3.connect(unfinished)) as copy:
                    self._sqlite.backup(copy)
                    copy.execute("PRAGMA journal_mode = DELETE")
                    # The cookies would log anyone in as the host. VACUUM drops the free pages that still hold them.
                    copy.execute("DELETE FROM note WHERE kind = ?", (Cookies.stored_name,))
                    copy.executescript(f"VACUUM; PRAGMA user_version = {BACKUP_MARK}")
                return unfinished.replace(target)
            finally:
                unfinished.unlink(missing_ok=True)

    def _check_rows(self) -> None:
        """SQLite's own check does not look inside a text, so every entry is decoded and every other body parsed."""
        with self.reading():
            for table in inspect(self._connection).get_table_names():
                rows = self._sqlite.cursor()
                rows.row_factory = sqlite3.Row
                for number, row in enumerate(rows.execute(f'SELECT * FROM "{table}"'), 1):
                    try:
                        if table == "entry":
                            codec.decode_entry(row["kind"], row["body"])
                        elif body := dict(row).get("body"):
                            json.loads(body)
                    except (KeyError, ValueError):
                        raise StorageError("journal.damaged", file=str(self.path), cause=f"{table} {number}") from None

    def _prepare(self) -> None:
        found = self._format()
        if found and found not in FORMATS:
            raise StorageError("journal.newer", file=str(self.path))
        if found and found != FORMATS[-1]:
            self.backup()
        if _is_backup(self._sqlite):
            self.check()
            self._sqlite.execute("PRAGMA user_version = 0")
        self._sqlite.execute("PRAGMA journal_mode = WAL")
        # An intent must survive a power cut, or its post could be sent again.
        self._sqlite.execute("PRAGMA synchronous = FULL")
        if found != FORMATS[-1]:
            self._bring_up_to_date()
        self._sqlite.execute("PRAGMA foreign_keys = ON")

    def _format(self) -> str | None:
        """Returns the stored format, or None for a new journal."""
        tables = inspect(self._connection).get_table_names()
        if not tables:
            return None
        is_ours = {FORMAT_TABLE, "entry"} <= set(tables)
        query = f"SELECT version_num FROM {FORMAT_TABLE}"
        found: str | None = self._connection.exec_driver_sql(query).scalar() if is_ours else None
        if not found:
            raise StorageError("journal.damaged", file=str(self.path), cause="no format version")
        return found

    def _bring_up_to_date(self) -> None:
        """Adds the missing tables and notes today's format. Old entries are upgraded as `codec` decodes them."""
        with self.writing() as connection:
            SQLModel.metadata.create_all(connection)
            connection.exec_driver_sql(f"CREATE TABLE IF NOT EXISTS {FORMAT_TABLE} (version_num TEXT PRIMARY KEY)")
            connection.exec_driver_sql(f"DELETE FROM {FORMAT_TABLE}")
            connection.exec_driver_sql(f"INSERT INTO {FORMAT_TABLE} VALUES (?)", (FORMATS[-1],))


def _make_ready(path: Path) -> None:
    if not path.exists():
        _make_file(path)
    elif path.is_file() and path.stat().st_size <= 1:
        # A failed copy leaves such a file. SQLite would take it for a new journal, and delete the log beside it.
        raise StorageError("journal.empty", file=str(path))
    files.make_private(path)  # SQLite gives the files beside it the same mode.
    if _log_of(path).exists():
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as bare:
            restored = _is_backup(bare)
        if restored:
            _set_log_aside(path)


def _make_file(path: Path) -> None:
    """Creates the file atomically, so that it is never seen empty, by another process or after a crash."""
    from filelock import FileLock

    lock = path.with_suffix(".lock")
    with FileLock(lock, mode=0o600):
        if not path.exists():
            fresh = path.with_suffix(".new")
            fresh.unlink(missing_ok=True)
            fresh.touch(mode=0o600)
            with closing(sqlite3.connect(fresh)) as connection:
                connection.execute("PRAGMA journal_mode = WAL")
            _set_log_aside(path)
            fresh.replace(path)
    with suppress(OSError):  # The lock is not needed once the journal exists.
        lock.unlink()


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _set_log_aside(path: Path) -> None:
    """Renames the write-ahead log left by a crash, which would corrupt a file that has replaced the journal."""
    with suppress(FileNotFoundError):
        _log_of(path).replace(f"{_log_of(path)}.old")


def _is_backup(connection: sqlite3.Connection) -> bool:
    try:
        return bool(connection.execute("PRAGMA user_version").fetchone()[0] == BACKUP_MARK)
    except sqlite3.DatabaseError:
        return False  # Without its log, a journal that crashed during a checkpoint reads as damaged.


@contextmanager
def _explained(path: Path | None) -> Iterator[None]:
    try:
        yield
    except (IntegrityError, sqlite3.IntegrityError, ProgrammingError, sqlite3.ProgrammingError):
        raise  # Such an error is a bug in our code, and not a fault of the file.
    except (OperationalError, sqlite3.OperationalError, OSError) as error:
        original = getattr(error, "orig", error)
        if isinstance(original, sqlite3.Error) and not hasattr(original, "sqlite_errorcode"):
            # Python, not SQLite, failed to decode a stored text. Its message quotes that text, secrets and all.
            raise StorageError("journal.damaged", file=str(path), cause="not UTF-8") from None
        raise StorageError("journal.unwritable", file=str(path), cause=_cause(error)) from error
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise StorageError("journal.damaged", file=str(path), cause=_cause(error)) from error


def _cause(error: Exception) -> str:
    """Avoids SQLAlchemy's own message, which quotes the statement and any secrets in it."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return str(getattr(error, "orig", error))
