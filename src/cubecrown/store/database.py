"""One SQLite file that never stops play.

When the file cannot be written, work goes on in a copy in memory and `warning` says so. Every
later write tries the file again, with all the changes that it has missed.
"""

import logging
import sqlite3
import threading
import time
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock

from cubecrown.store.connections import Change, commit, connect, copy_in_memory, salvage
from cubecrown.store.schema import DamagedError, NewerFormatError, check

_BUSY_SECONDS = 5.0
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY": "it is read-only",
    "SQLITE_CANTOPEN": "its folder cannot be written to",
    "SQLITE_IOERR": "the disk is full or faulty",
    "SQLITE_BUSY": "another program has locked it",
}

log = logging.getLogger(__name__)


class Database:
    """Safe to share between threads, and to open from several processes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._file: sqlite3.Connection | None = None
        self._identity: int | None = None
        self._stand_in: sqlite3.Connection | None = None
        self._missed: dict[Hashable, Change] = {}
        self._gathered: dict[Hashable, Change] | None = None
        self._trouble: str | None = None
        self._set_aside: str | None = None
        self._catch_up()

    @property
    def warning(self) -> str | None:
        """What the player should know about the saving of games, if anything."""
        return " ".join(filter(None, (self._set_aside, self._trouble))) or None

    def read(self, query: str, values: Sequence[Any] = ()) -> list[sqlite3.Row]:
        with self._lock:
            if self._stand_in is None:
                try:
                    return self._opened().execute(query, values).fetchall()
                except (sqlite3.DatabaseError, OSError) as error:
                    self._recover(error)
            return (self._stand_in or self._opened()).execute(query, values).fetchall()

    def write(self, key: Hashable, change: Change) -> None:
        """Run `change` in a transaction. It supersedes a missed change with the same `key`."""
        with self._lock:
            if self._gathered is None:
                self._write({key: change})
            else:
                self._gathered[key] = change

    @contextmanager
    def together(self) -> Iterator[None]:
        """Hold back the block's writes until it ends, and make them all in one transaction."""
        with self._lock:
            changes: dict[Hashable, Change] = {}
            self._gathered = changes
            try:
                yield
            finally:
                self._gathered = None
            self._write(changes)

    def close(self) -> None:
        with self._lock:
            if self._missed:
                self._catch_up()
            self._close_file()
            self._close_stand_in()

    def _write(self, changes: dict[Hashable, Change]) -> None:
        self._forget(changes)
        self._missed |= changes
        try:
            if self._stand_in is not None:
                commit(self._stand_in, changes.values())
            self._catch_up()
        except Exception:
            self._forget(changes)  # a change itself is at fault, so retrying is no use
            raise

    def _forget(self, keys: Iterable[Hashable]) -> None:
        for key in keys:
            self._missed.pop(key, None)

    def _catch_up(self) -> None:
        try:
            self._write_missed()
        except (sqlite3.DatabaseError, OSError) as error:
            self._recover(error)

    def _write_missed(self) -> None:
        commit(self._opened(), self._missed.values())
        self._missed.clear()
        self._close_stand_in()
        self._trouble = None

    def _opened(self) -> sqlite3.Connection:
        """The connection to the file, made anew if the file was moved or removed meanwhile."""
        if self._file is not None and self._identity == _identity(self.path):
            return self._file
        self._close_file()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # After one failure, a locked file must not hold up every move.
        patience = 0 if self._stand_in else _BUSY_SECONDS
        with self._exclusive(patience):
            self._file = connection = connect(self.path)
            _wait_for_locks(connection, patience)
            self._identity = _identity(self.path)
            check(connection)
            # A commit then survives a killed process without waiting for the disk.
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = NORMAL")
            commit(connection, [])
        _wait_for_locks(connection, _BUSY_SECONDS)
        return connection

    def _recover(self, error: Exception) -> None:
        self._close_file()
        if isinstance(error, DamagedError) or _error_name(error) in _DAMAGE:
            try:
                self._move_aside()
                self._write_missed()
                return
            except (sqlite3.DatabaseError, OSError) as second:
                self._close_file()
                error = second
        if self._stand_in is None:
            self._stand_in = copy_in_memory(self.path)
            commit(self._stand_in, self._missed.values())
        if (trouble := _explain(error, self.path)) != self._trouble:
            log.warning(trouble)
            self._trouble = trouble

    def _move_aside(self) -> None:
        stem = f"{self.path.stem}-damaged-{time.strftime('%Y%m%d')}"
        with self._exclusive(_BUSY_SECONDS):
            if self._identity != _identity(self.path):
                return  # another server has just done it
            names = (self.path.with_stem(f"{stem}-{number}") for number in count(1))
            aside = next(name for name in names if not name.exists())
            for suffix in ("-wal", "-shm", ""):
                with suppress(FileNotFoundError):
                    Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
        self._missed = {aside: salvage(aside), **self._missed}
        self._set_aside = (
            f"The file of saved games was damaged, and is kept as {aside}. "
            "Any games that could still be read are in My games."
        )
        log.warning(self._set_aside)

    def _exclusive(self, patience: float) -> FileLock:
        return FileLock(self.path.with_suffix(".lock"), timeout=patience)

    def _close_file(self) -> None:
        if self._file is not None:
            self._file.close()
            self._file = None

    def _close_stand_in(self) -> None:
        if self._stand_in is not None:
            self._stand_in.close()
            self._stand_in = None


def _wait_for_locks(connection: sqlite3.Connection, seconds: float) -> None:
    connection.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")


def _identity(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None


def _error_name(error: Exception) -> str:
    """SQLite's name for the kind of error, without the detail: SQLITE_READONLY, for example."""
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


def _explain(error: Exception, path: Path) -> str:
    if isinstance(error, NewerFormatError):
        return (
            f"Your saved games in {path} are from a newer Cubecrown ({error}), and are left as "
            "they are. You can play, but nothing is saved until you upgrade."
        )
    cause = _CAUSES.get(_error_name(error)) or getattr(error, "strerror", None) or str(error)
    return (
        f"Games cannot be saved in {path}: {cause.lower()}. You can play on, "
        "and they will be saved if that is put right while Cubecrown is running."
    )
