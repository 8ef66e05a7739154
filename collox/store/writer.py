"""The tables of a corpus file, and the writing of them."""

import json
import shutil
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import pyarrow as pa

from collox.candidates.kinds import STORED_MEASURES, Kind
from collox.measures import CONTEXT, COUNT_BASED
from collox.store.about import About
from collox.store.sql import literal
lazy from collox.store.tokens import packed_blocks
lazy from collox.text.chunk import Document
lazy from collox.text.tokens import Text


def _candidate_columns(kind: Kind, has_context: bool) -> str:
    types = {
        "id": "BIGINT",
        "key": "BIGINT",
        **dict.fromkeys([*kind.each("word"), *kind.each("pos")], "TEXT"),
        **dict.fromkeys(kind.each("features"), "TEXT DEFAULT ''"),
        "relation": "TEXT",
        "head": "TINYINT",
        **dict.fromkeys([*kind.each("form"), *kind.each("lemma")], "TEXT"),
        **dict.fromkeys(("f", "f1", "f2", "n", "range"), "BIGINT"),
        "dp": "DOUBLE",
        "mean_distance": "DOUBLE",
        "expression": "TEXT",
        "expression_share": "DOUBLE",
        "citation": "TEXT",
    }
    if kind.has_lengths:
        links = kind.each("link") if kind.needs_parse else []
        types |= dict.fromkeys(["length", *links], "TINYINT") | {"f_outside": "BIGINT"}
        types |= dict.fromkeys(("c_value", *STORED_MEASURES), "DOUBLE")
    else:
        types |= dict.fromkeys(COUNT_BASED + (CONTEXT if has_context else ()), "DOUBLE")
    return ", ".join(f"{name} {type}" for name, type in types.items())


class CorpusWriter:
    """Fills a new corpus file in `scratch`, a folder that is removed after the build."""

    def __init__(self, scratch: Path, memory: int | None) -> None:
        self.scratch = scratch
        self.path = self._file = scratch / "corpus.duckdb"
        # DuckDB reads a file whose path has a question mark, but cannot write one.
        self._elsewhere = TemporaryDirectory(prefix="collox-") if "?" in str(scratch) else None
        if self._elsewhere:
            self._file = Path(self._elsewhere.name) / self.path.name
        config = {"temp_directory": str(scratch / "spill")}
        # Scores hardly compress and tokens already are, so trying would only take a third of the build.
        config["force_compression"] = "uncompressed"
        # Nothing is ever deleted, and merging the last rows with those before would write them twice.
        config["max_vacuum_tasks"] = "0"
        if memory:
            config["memory_limit"] = f"{memory // 5}B"
        self._connection = duckdb.connect(config=config)  # type: ignore[arg-type]
        # An old storage version opens in older DuckDB, and a file that is published whole needs no log.
        options = "STORAGE_VERSION 'v1.0.0', RECOVERY_MODE 'no_wal_writes'"
        self._connection.execute(f"ATTACH {literal(str(self._file))} AS new ({options})")
        self._background = ThreadPoolExecutor(1)
        self._pending: deque[Future[None]] = deque()
        self._is_closing = False

    def write_text(self, text: Text, documents: list[Document]) -> None:
        """Start storing the tokens. Pairs can be counted meanwhile."""
        tables = {
            "documents": pa.table(
                {
                    "name": [document.name for document in documents],
                    "start": text.document_bounds[:-1],
                    "metadata": [
                        json.dumps(item.metadata, ensure_ascii=False) for item in documents
                    ],
                }
            ),
            "relations": pa.table({"name": text.relations}),
            "words": text.lexicon.words,
            "entries": text.lexicon.entries,
        }
        for name, table in tables.items():
            self._later(self._execute, f"CREATE TABLE new.{name} AS FROM rows", table)
        columns = ", ".join(f"{name} BLOB" for name in text.tokens._fields)
        self._later(self._execute, f"CREATE TABLE new.tokens (start BIGINT, {columns})")
        self._later(self._write_tokens, text)

    def _write_tokens(self, text: Text) -> None:
        for place, block in enumerate(packed_blocks(text.tokens)):
            if not self._is_closing:
                if place:
                    # A checkpoint holds all the blocks that came since the last one in memory.
                    self._execute("CHECKPOINT new")
                self._execute("INSERT INTO new.tokens FROM rows", block)

    def write_candidates(self, kind: Kind, batches: Iterable[pa.Table], has_context: bool) -> None:
        table = f"new.{kind.name}_candidates"
        self._later(
            self._execute, f"CREATE TABLE {table} ({_candidate_columns(kind, has_context)})"
        )
        for batch in batches:
            self._catch_up()
            self._later(self._execute, f"INSERT INTO {table} BY NAME FROM rows", batch)

    def write_about(self, about: About) -> None:
        """The last step: it waits for the others, and leaves everything in the one file."""
        self._catch_up()
        self._execute("CREATE TABLE new.about AS FROM rows", pa.table({"json": [about.to_json()]}))
        self._execute("CHECKPOINT new")

    def close(self) -> None:
        self._is_closing = True
        self._background.shutdown(cancel_futures=True)
        self._connection.close()
        if self._elsewhere:
            with self._elsewhere:
                shutil.move(self._file, self.path)

    def _later(self, step: Callable[..., None], *arguments: Any) -> None:
        self._pending.append(self._background.submit(step, *arguments))

    def _catch_up(self) -> None:
        while self._pending:
            self._pending.popleft().result()

    def _execute(self, statement: str, rows: pa.Table | None = None) -> None:
        with self._connection.cursor() as cursor:
            if rows is not None:
                cursor.register("rows", rows.combine_chunks())
            cursor.execute(statement)
