"""The database's tables. Its format version, `PRAGMA user_version`, counts the migrations run.

To change the format, append a migration. Never edit one that has been released.
"""

import sqlite3
from contextlib import closing

MIGRATIONS: list[tuple[str, ...]] = [
    (
        """CREATE TABLE games (
            id TEXT PRIMARY KEY,
            game TEXT NOT NULL,
            record TEXT NOT NULL,         -- as text, in the format of games.notation
            snapshot TEXT NOT NULL,       -- the table's own state, as JSON
            first_player TEXT NOT NULL,
            second_player TEXT NOT NULL,
            level TEXT,                   -- the computer's; null between two people
            side INTEGER,                 -- the person's, against the computer
            winner INTEGER,               -- null for a draw, and while the game goes on
            reason TEXT,                  -- null while the game goes on
            plies INTEGER NOT NULL,
            revision TEXT NOT NULL,       -- new with every save, to notice another server's
            updated REAL NOT NULL,        -- seconds since 1970
            deleted REAL
        )""",
        "CREATE INDEX games_by_age ON games (updated)",
        """CREATE TABLE shelves (
            shelf TEXT NOT NULL,
            key TEXT NOT NULL,
            value TEXT NOT NULL,          -- JSON
            PRIMARY KEY (shelf, key)
        )""",
    ),
]


class NewerFormatError(sqlite3.DatabaseError):
    """The database was written by a later release."""


class DamagedError(sqlite3.DatabaseError):
    """The database is broken, or is not ours."""


def version_of(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise NewerFormatError(f"format {version}; this one reads up to {len(MIGRATIONS)}")
    return version


def migrate(connection: sqlite3.Connection, target: int | None = None) -> None:
    """Bring the database up to date. The caller holds a transaction, so it is all or nothing."""
    for version in range(version_of(connection), len(MIGRATIONS) if target is None else target):
        for statement in MIGRATIONS[version]:
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {version + 1}")


def check(connection: sqlite3.Connection) -> None:
    """Raise unless the database is sound and has the tables of its version."""
    version = version_of(connection)
    with closing(sqlite3.connect(":memory:")) as model:
        migrate(model, version)
        expected, found = columns_of(model), columns_of(connection)
    is_ours = expected.items() <= found.items() if version > 0 else version == 0 and not found
    if not is_ours or connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise DamagedError("it is damaged")


def columns_of(connection: sqlite3.Connection) -> dict[str, list[str]]:
    """The names of each table's columns."""
    tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    query = "SELECT name FROM pragma_table_info(?)"
    return {table: [name for (name,) in connection.execute(query, (table,))] for (table,) in tables}
