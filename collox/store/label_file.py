"""The file that holds the labels: its tables, its transactions and its older format."""

import os
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from collox.errors import ColloxError
from collox.runtime.access import require_writable
from collox.runtime.changes import committing
from collox.store.votes import VOTE_COLUMNS

FORMAT_VERSION = 2
_TABLES = {
    "lists": """id TEXT PRIMARY KEY, name TEXT NOT NULL, is_lexicon INTEGER, positive TEXT,
        rule TEXT, title TEXT, is_annotated INTEGER, first_definition TEXT, removed TEXT""",
    "votes": "id INTEGER PRIMARY KEY AUTOINCREMENT, list TEXT NOT NULL, "
    + ", ".join(f"{name} TEXT NOT NULL" for name in VOTE_COLUMNS),
}
EDITS = "edits (id INTEGER PRIMARY KEY, corpus TEXT, collocation TEXT, field TEXT, value TEXT, time TEXT)"
"""An editor's corrections. The table is made by the first of them."""
_INDEXES = (
    "CREATE UNIQUE INDEX list_names ON lists (name) WHERE removed IS NULL",
    "CREATE INDEX votes_of_list ON votes (list)",
    "CREATE INDEX votes_of_act ON votes (act) WHERE act != ''",
)


def _both(name: str) -> str:
    return (
        f"CASE WHEN {name}1 || {name}2 = '' THEN '' ELSE "
        f"replace({name}1, char(9), ' ') || char(9) || replace({name}2, char(9), ' ') END"
    )


# Format 1 kept the votes of a replaced list, but not its name, its positive labels or its rule.
_FROM_FORMAT_1 = {
    "lists": """SELECT id, name, is_lexicon, positive, rule, title, is_annotated,
            positive || rule AS first_definition, NULL AS removed FROM main.lists
        UNION ALL SELECT list, 'replaced', max(judge) = '',
            CASE WHEN max(judge) = '' THEN json_group_array(DISTINCT label) ELSE '["yes"]' END,
            CASE WHEN max(judge) = '' THEN 'any' ELSE 'all' END, '', 0, '', ''
        FROM main.votes WHERE list NOT IN (SELECT id FROM main.lists) GROUP BY list""",
    "votes": f"""SELECT id, list, {_both("word")} AS words, {_both("pos")} AS pos,
        {_both("features")} AS features, '' AS relation, '' AS head, unit, '' AS word_order,
        judge, label, queue, filters, time, '' AS act FROM main.votes""",
}


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One consistent view, in today's format. Reading never changes the file."""
    exists = path.exists()
    with _errors_explained(path), _connect(path if exists else ":memory:") as database:
        database.execute("BEGIN")
        if not exists:
            _create(database)
        elif _version(database, path) == 1:
            for table, query in _FROM_FORMAT_1.items():
                database.execute(f"CREATE TEMP VIEW {table} AS {query}")
        yield database


@contextmanager
def writing(path: Path, change: str) -> Iterator[sqlite3.Connection]:
    """All that the block writes is on disk when it ends, or none of it. Writers wait their turn."""
    require_writable()
    with _errors_explained(path):
        if not path.exists():
            _make_file(path)
        with _connect(path) as database:
            database.execute("PRAGMA synchronous = FULL")
            database.execute("BEGIN IMMEDIATE")
            if _version(database, path) == 1:
                _migrate(database)
            yield database
            with committing(change):
                database.execute("COMMIT")


def _connect(file: Path | str) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(file, timeout=60, isolation_level=None))


@contextmanager
def _errors_explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, OSError) as error:
        raise ColloxError(
            f"{path.name} cannot be used ({error}). Nothing was changed. {_get_hint(error)}"
        ) from None


def _get_hint(error: Exception) -> str:
    """Advise restoring a copy, which loses newer labels, only if the file is damaged."""
    # The lowest byte of SQLite's extended result code is the primary code.
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return "The file is damaged. Keep it, and restore it from a copy."
    return "Check that its disk has free space and can be written to, and try again."


def _version(database: sqlite3.Connection, path: Path) -> int:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > FORMAT_VERSION:
        raise ColloxError(f"{path.name} was made by a newer collox. Upgrade collox to open it.")
    if not version:
        raise ColloxError(
            f"{path} is empty, or is not collox's. If it held labels, restore it from a copy. "
            "To start with no labels, delete it."
        )
    return version


def _create(database: sqlite3.Connection) -> None:
    for table, columns in _TABLES.items():
        database.execute(f"CREATE TABLE {table} ({columns})")
    _finish(database)


def _migrate(database: sqlite3.Connection) -> None:
    for table, columns in _TABLES.items():
        database.execute(f"CREATE TABLE new_{table} ({columns})")
        database.execute(f"INSERT INTO new_{table} {_FROM_FORMAT_1[table]}")
    for table in _TABLES:
        database.execute(f"DROP TABLE {table}")
        database.execute(f"ALTER TABLE new_{table} RENAME TO {table}")
    _finish(database)


def _finish(database: sqlite3.Connection) -> None:
    for statement in (*_INDEXES, f"PRAGMA user_version = {FORMAT_VERSION}"):
        database.execute(statement)


def _make_file(path: Path) -> None:
    """The file appears with its tables, so that an empty one is always a sign of damage."""
    path.parent.mkdir(parents=True, exist_ok=True)
    new = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.partial")
    try:
        with _connect(new) as database:
            database.execute("BEGIN")
            _create(database)
            database.execute("COMMIT")
        # A link never overwrites what another process has just made, but some disks have none.
        with suppress(OSError):
            os.link(new, path)
        if not path.exists():
            new.rename(path)
    finally:
        new.unlink(missing_ok=True)
