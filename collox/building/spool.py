"""Chunks that wait on disk, in the build's own scratch folder, until all have been read."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from collox.runtime.files import load, save
from collox.text.chunk import ChunkTask, Document, TokenChunk

Task = TokenChunk | ChunkTask | Callable[[], Iterable[TokenChunk | ChunkTask]]
"""A chunk, or the reading of one, or of a whole file."""


@dataclass(frozen=True)
class Spooled:
    """Where a chunk is, and the little of it that stays in memory."""

    path: Path
    tokens: int
    relations: list[str]
    documents: list[Document]
    notes: Counter[str]
    has_heads: bool

    def entries(self) -> tuple[pa.Array, np.ndarray]:
        """Its distinct entries, and how often each occurs."""
        return load(self.path.with_suffix(".entries"))

    def without_entries(self) -> TokenChunk:
        return load(self.path)


def spool(scratch: Path, numbered: tuple[int, Task]) -> list[Spooled]:
    number, task = numbered
    done = task() if callable(task) else task
    chunks = [done] if isinstance(done, TokenChunk) else done
    return [
        store(chunk() if callable(chunk) else chunk, scratch / f"chunk-{number}-{part}")
        for part, chunk in enumerate(chunks)
    ]


def store(chunk: TokenChunk, path: Path) -> Spooled:
    save(
        (chunk.entries, np.bincount(chunk.entry, minlength=len(chunk.entries))),
        path.with_suffix(".entries"),
    )
    head, relation = _narrowed(chunk.head), _narrowed(chunk.relation)
    save(replace(chunk, entries=None, head=head, relation=relation), path)
    return Spooled(
        path,
        len(chunk.entry),
        chunk.relations,
        chunk.documents,
        chunk.notes,
        bool(chunk.head.any()),
    )


def _narrowed(numbers: np.ndarray) -> np.ndarray:
    reach = max(int(numbers.max(initial=0)) + 1, -int(numbers.min(initial=0)))
    return numbers.astype(np.min_scalar_type(-reach), copy=False)
