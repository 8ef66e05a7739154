"""An open corpus file. It is only ever read."""

import hashlib
import json
import tempfile
import threading
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache, wraps
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from collox.errors import ColloxError
from collox.runtime.progress import Progress, silent
from collox.store.about import About
from collox.store.sql import identifier, literal
from collox.text.metadata.table import MetadataTable
lazy from collox.store.tokens import load_text
lazy from collox.text.tokens import Text

_BATCH_ROWS = 1 << 16
_QUERY_MEMORY = "2GB"
_CLOSING_SECONDS = 3
_IN_USE = "another program has it open for writing. Close it there, or open it there read-only."
_NOT_DAMAGE = {
    "Could not set lock": _IN_USE,
    "being used by another process": _IN_USE,
    "Permission denied": "you may not read this file.",
}


def kept[**Arguments, Result](
    size: int,
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Like `lru_cache`, but the results go when any of their corpora is closed. One of the positional
    arguments must be a corpus, or have one as its `corpus`."""

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @wraps(function)
        def remembered(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
            owners = (getattr(argument, "corpus", argument) for argument in arguments)
            corpus, *others = (owner for owner in owners if isinstance(owner, Corpus))
            corpus.require_open()
            if not (cached := corpus.kept.get(function)):
                cached = corpus.kept.setdefault(function, lru_cache(size)(function))
            for other in others:
                other.kept_elsewhere.add(cached)
            return cached(*arguments, **named)

        return remembered

    return decorate


class Prepared[Result]:
    """Like `kept`, for long work. Its `progress` is no part of the key, and a page can ask if it is done."""

    def __init__(self, make: Callable[..., Result], size: int) -> None:
        self._make = make
        self._place: Callable[..., list[Result]] = kept(size)(lambda *arguments: [])

    def __call__(self, *arguments: object, progress: Progress = silent) -> Result:
        if not (place := self._place(*arguments)):
            place.append(self._make(*arguments, progress))
        return place[0]

    def is_done(self, *arguments: object) -> bool:
        return bool(self._place(*arguments))


class Corpus:
    """It owns all that is derived from it, and `close` lets go of all of it."""

    def __init__(self, path: Path, cache_root: Path) -> None:
        self.path, self.name = path, path.stem
        self.kept: dict[Any, Any] = {}
        """What is held in memory for as long as the corpus is open."""
        self.kept_elsewhere = weakref.WeakSet[Any]()
        """Other corpora's caches that have something of this one."""
        self._idle, self._queries, self._is_closed = threading.Condition(), 0, False
        self._loading = threading.Lock()
        self._spill = tempfile.TemporaryDirectory(prefix="collox-", ignore_cleanup_errors=True)
        # A database of its own for each file: DuckDB would otherwise go on showing a replaced one.
        self._connection = duckdb.connect(
            config={
                "temp_directory": self._spill.name,
                "memory_limit": _QUERY_MEMORY,
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
            }
        )
        try:
            self.about = self._attach()
        except BaseException:
            self.close()
            raise
        self.version = hashlib.sha256(str(self.about.build_id).encode()).hexdigest()[:16]
        self.cache = cache_root / self.version
        """A folder for whatever is derived from this build."""

    def close(self) -> None:
        """Queries that are under way get a moment to end. The last of them closes the file."""
        with self._idle:
            self._is_closed = True
            self.kept.clear()
            for cache in list(self.kept_elsewhere):
                cache.cache_clear()
            if self._idle.wait_for(lambda: not self._queries, _CLOSING_SECONDS):
                self._release()

    def _release(self) -> None:
        self._connection.close()
        self._spill.cleanup()

    def _attach(self) -> About:
        try:
            self._connection.execute(
                f"ATTACH {literal(str(self.path))} AS corpus (READ_ONLY, TYPE duckdb)"
            )
            # The file may be someone else's, and a view in it could name any file on this machine.
            self._connection.execute(
                "SET enable_external_access = false; SET lock_configuration = true"
            )
            if self.rows("FROM duckdb_views() WHERE database_name = 'corpus' AND NOT internal"):
                raise self.damaged()
            return About.from_json(self.rows("SELECT json FROM corpus.about")[0][0])
        except ColloxError as error:
            raise error if self.path.name in str(error) else self._unusable(str(error)) from None
        except (duckdb.Error, ValueError, LookupError, TypeError, AttributeError) as error:
            for sign, reason in _NOT_DAMAGE.items():
                if sign in str(error):
                    raise self._unusable(reason) from None
            raise self.damaged() from None

    def require_open(self) -> None:
        if self._is_closed:
            raise ColloxError(
                f"The corpus '{self.name}' has been replaced or deleted. Open it again."
            )

    def _unusable(self, reason: str) -> ColloxError:
        return ColloxError(f"{self.path.name} cannot be opened: {reason}")

    def damaged(self) -> ColloxError:
        return self._unusable(
            "it is damaged, or not a collox corpus. Build it again or get a new copy."
        )

    @contextmanager
    def _cursor(self, tables: Mapping[str, pa.Table] | None) -> Iterator[duckdb.DuckDBPyConnection]:
        """One cursor a query, since threads that share one get each other's results."""
        with self._idle:
            self.require_open()
            self._queries += 1
        try:
            with self._connection.cursor() as cursor:
                for name, table in (tables or {}).items():
                    cursor.register(name, table)
                yield cursor
        except (
            duckdb.IOException,
            duckdb.CatalogException,
            duckdb.BinderException,
            duckdb.SerializationException,
        ) as error:
            raise self.damaged() from error
        finally:
            with self._idle:
                self._queries -= 1
                if self._is_closed and not self._queries:
                    self._release()
                    self._idle.notify_all()

    def rows(
        self,
        query: str,
        parameters: Sequence[Any] = (),
        tables: Mapping[str, pa.Table] | None = None,
    ) -> list[tuple[Any, ...]]:
        with self._cursor(tables) as cursor:
            return cursor.execute(query, parameters).fetchall()

    def batches(
        self,
        query: str,
        parameters: Sequence[Any] = (),
        tables: Mapping[str, pa.Table] | None = None,
    ) -> Iterator[pa.Table]:
        """The result in pieces, of which there is always at least one."""
        with self._cursor(tables) as cursor:
            reader = cursor.sql(query, params=parameters).to_arrow_reader(_BATCH_ROWS)
            yield pa.Table.from_batches([], reader.schema)
            yield from (pa.Table.from_batches([batch]) for batch in reader)

    def table(
        self,
        query: str,
        parameters: Sequence[Any] = (),
        tables: Mapping[str, pa.Table] | None = None,
    ) -> pa.Table:
        return pa.concat_tables(self.batches(query, parameters, tables)).combine_chunks()

    @kept(16)
    def columns_of(self, table: str) -> set[str]:
        return set(self.table(f"FROM corpus.{identifier(table)} LIMIT 0").column_names)

    @cached_property
    def documents(self) -> list[tuple[str, dict[str, str]]]:
        """The name and the metadata of each document."""
        self.require_text()
        found = self.rows("SELECT name, metadata FROM corpus.documents")
        return [(name, json.loads(metadata)) for name, metadata in found]

    @cached_property
    def metadata(self) -> MetadataTable:
        """The documents' metadata as typed columns."""
        return MetadataTable(self.documents)

    @cached_property
    def metadata_keys(self) -> list[str]:
        return list(dict.fromkeys(key for _, metadata in self.documents for key in metadata))

    def require_text(self) -> None:
        if not self.about.tokens:
            raise ColloxError(
                f"'{self.name}' is a table of counts, so it has no text. "
                "Build a corpus from the texts themselves to get this."
            )

    @property
    def text(self) -> Text:
        """The tokens, for concordances and whatever else is counted on request."""
        self.require_text()
        with self._loading:
            return self._loaded_text()

    @kept(1)
    def _loaded_text(self) -> Text:
        return load_text(self)
