"""How often each row of a comparison occurs in each document."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from collox.candidates.finder import Scan
from collox.candidates.key_table import key_table, places_of
from collox.runtime.compiled import compiled
from collox.runtime.parallel import in_order
from collox.runtime.progress import Progress
from collox.text.tallies import merged, tally
from collox.text.tokens import Text


class DocumentCounts(NamedTuple):
    """Row `i` owns the elements from `bounds[i]` to `bounds[i + 1]`."""

    bounds: np.ndarray
    document: np.ndarray
    f: np.ndarray

    @classmethod
    def of(cls, rows: pd.DataFrame, candidates: int) -> DocumentCounts:
        id, document, f = (np.array(rows[name]) for name in ("id", "document", "f"))
        return cls(np.searchsorted(id, np.arange(candidates + 1, dtype=id.dtype)), document, f)

    def sum_by_row(self) -> np.ndarray:
        return np.diff(np.append(0, np.cumsum(self.f, dtype=np.int64))[self.bounds])


def count_by_document(text: Text, scan: Scan, progress: Progress) -> pd.DataFrame:
    """Count the distinct `scan.numbers` in one pass. Return `id`, `document` and `f`, sorted in that order."""
    hash_table = key_table(scan.numbers.astype(np.int64))
    document_count = len(text.document_bounds) - 1

    def count_slice(span: tuple[int, int]) -> np.ndarray:
        numbers, first, _ = scan.find(span)
        rows = places_of(hash_table, numbers)
        is_requested = rows >= 0
        return tally(rows[is_requested] * document_count + text.documents_at(first[is_requested]))

    def count_slices() -> Iterator[np.ndarray]:
        for index, counts in enumerate(in_order(count_slice, scan.slices), 1):
            progress(index / len(scan.slices), "Counting in each document")
            yield counts

    keys, frequencies = merged(count_slices())
    rows, documents = np.divmod(keys, document_count)
    return pd.DataFrame({"id": rows, "document": documents, "f": frequencies}, dtype=np.int32)


@compiled
def in_documents(counts: DocumentCounts, ids: np.ndarray, is_chosen: np.ndarray) -> np.ndarray:
    """Three rows: each candidate's frequency there, its range, and the most that one document has."""
    found = np.zeros((3, len(ids)), np.int64)
    for column, id in enumerate(ids):
        for row in range(counts.bounds[id], counts.bounds[id + 1]):
            f = counts.f[row] * is_chosen[counts.document[row]]
            found[0, column] += f
            found[1, column] += f > 0
            found[2, column] = max(found[2, column], f)
    return found


@compiled
def in_groups(counts: DocumentCounts, ids: np.ndarray, group_of: np.ndarray) -> np.ndarray:
    """A row for each candidate and a column for each group. A document's group may be -1, for none."""
    found = np.zeros((len(ids), group_of.max() + 2), np.int64)
    for place, id in enumerate(ids):
        for row in range(counts.bounds[id], counts.bounds[id + 1]):
            found[place, group_of[counts.document[row]]] += counts.f[row]
    return found[:, :-1]
