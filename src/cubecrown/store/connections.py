"""Opening SQLite databases, writing to them, and getting at what is in a troubled one."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeAlias

from cubecrown.store.schema import check, columns_of, migrate

Change: TypeAlias = Callable[[sqlite3.Connection], object]


def connect(target: Path | str) -> sqlite3.Connection:
    """`target` is a file, or else an SQLite URI. The connection does not wait for locks."""
    connection = sqlite3.connect(
        target,
        timeout=0,
        isolation_level=None,
        check_same_thread=False,
        uri=isinstance(target, str),
    )
    connection.row_factory = sqlite3.Row
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def commit(connection: sqlite3.Connection, changes: Iterable[Change]) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        migrate(connection)  # every time, as a later release may have upgraded the file meanwhile
        for change in changes:
            change(connection)


def copy_in_memory(path: Path) -> sqlite3.Connection:
    """A copy of a database that cannot be written; an empty one if it cannot be read either."""
    copy = connect(":memory:")
    # In a read-only folder SQLite cannot make its side files, and reads only if told not to try.
    for immutable in (False, True):
        with suppress(sqlite3.DatabaseError), closing(_read_only(path, immutable)) as source:
            source.execute("BEGIN")
            check(source)  # fails at once on a locked file, where a backup would wait
            source.backup(copy)
            break
    commit(copy, [])
    return copy


def salvage(damaged: Path) -> Change:
    """A change that copies in whatever rows can still be read from a damaged database."""

    def change(db: sqlite3.Connection) -> None:
        for table, columns in columns_of(db).items():
            insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(columns))})"
            db.executemany(insert, _readable_rows(damaged, table, columns))

    return change


def _readable_rows(path: Path, table: str, columns: list[str]) -> Iterator[sqlite3.Row]:
    """The rows from each end of the table, as far as the damage."""
    for order in ("ASC", "DESC"):
        with suppress(sqlite3.DatabaseError), closing(_read_only(path, False)) as source:
            source.execute("PRAGMA writable_schema = ON")  # lets a file that was cut short be read
            yield from source.execute(
                f"SELECT {', '.join(columns)} FROM {table} ORDER BY rowid {order}"
            )


def _read_only(path: Path, immutable: bool) -> sqlite3.Connection:
    return connect(f"{path.absolute().as_uri()}?mode=ro&immutable={immutable:d}")
