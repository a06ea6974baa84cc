"""Files: reading what people saved, and writing what only its owner may read."""

import os
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp
from threading import RLock
from typing import Any

from config.phrases import Problem

LARGEST_FILE = 20_000_000

# Windows cannot replace a file that another thread is reading, so reads and writes take this lock.
# It is also held from reading a file until the changed file has been written back.
file_lock = RLock()


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Problem("input.unreadable", file=str(path), cause=error.strerror) from None
    if len(content) > LARGEST_FILE:
        raise Problem("input.too_large", file=path.name, megabytes=LARGEST_FILE // 1_000_000)
    return content


def read_text(path: Path) -> str:
    return decoded(read_bytes(path), path.name)


def decoded(content: bytes, file: str) -> str:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Problem("input.not_utf8", file=file) from None
    if "\0" in text:
        raise Problem("input.not_utf8", file=file)
    return re.sub(r"\r\n?", "\n", text)


def read_toml(path: Path) -> dict[str, Any]:
    """Reads a TOML file, treating a missing file as empty."""
    try:
        with file_lock:
            return tomllib.loads(read_text(path)) if path.exists() else {}
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Problem("input.bad_toml", file=path.name, cause=str(error)) from None


def write_private(path: Path, text: str) -> None:
    """Writes atomically: after a crash or on a full disk, the file is either the old one or the complete new one."""
    try:
        make_folder(path.parent)
        handle, name = mkstemp(dir=path.parent, suffix=".new")
        fresh = Path(name)
        try:
            with os.fdopen(handle, "w", encoding="utf-8", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(handle)
            with file_lock:
                fresh.replace(path)
        finally:
            fresh.unlink(missing_ok=True)
    except OSError as error:
        raise Problem("journal.unwritable", file=str(path), cause=error.strerror) from None


def make_folder(folder: Path) -> None:
    """Creates a folder that only its owner can open. Unlike with `mkdir`, new parent folders are private too."""
    for missing in reversed([step for step in (folder, *folder.parents) if not step.exists()]):
        missing.mkdir(mode=0o700, exist_ok=True)


def make_private(path: Path) -> None:
    """Makes the path private to its owner, and writable, which a copy from a read-only medium is not."""
    with suppress(OSError):  # it may be absent, and some file systems have no modes
        path.chmod(path.stat().st_mode & 0o700 | 0o600)
