"""Storing an imported table of counts with its scores."""

from collections.abc import Iterator
from itertools import batched

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.candidates.candidate import Funnel
from collox.candidates.kinds import TABLE
from collox.errors import ColloxError
from collox.measures import score_counts
from collox.readers.counts import CountRow
from collox.readers.selection import Inputs
from collox.runtime.parallel import spans
from collox.runtime.progress import Progress
from collox.store.about import About
from collox.store.writer import CorpusWriter
from collox.text.chunk import Note

_ROWS_AT_ONCE = 200_000


def write_table(writer: CorpusWriter, about: About, inputs: Inputs, progress: Progress) -> None:
    rows, pieces = _rows(inputs, about), []
    for piece in batched(rows, _ROWS_AT_ONCE, strict=False):
        progress(0, "Reading counts")
        pieces.append(pa.table(list(zip(*piece, strict=True)), CountRow._fields))
    if not pieces:
        raise ColloxError("There are no rows of counts in these files.")
    # Sorted, so that nothing later depends on the order of the rows.
    table = pa.concat_tables(pieces).sort_by([(name, "ascending") for name in CountRow._fields])
    about.kinds[TABLE.name] = Funnel(pc.max(table["n"]).as_py(), len(table), len(table), len(table))

    def scored(span: tuple[int, int]) -> pa.Table:
        progress(span[0] / len(table), "Scoring")
        batch = table[slice(*span)]
        columns = dict(zip(batch.column_names, batch.columns, strict=True))
        for name, nothing in ("relation", ""), ("head", 0):
            columns[name] = pc.if_else(pc.equal(batch[name], nothing), None, batch[name])
        for side in "12":
            columns[f"lemma{side}"] = about.normaliser.many(batch[f"word{side}"].to_pylist())
        counts = {name: batch[name].to_numpy() for name in ("f", "f1", "f2", "n")}
        return pa.table(
            {"id": np.arange(*span), **columns, **score_counts(**counts, family_size=len(table))}
        )

    writer.write_candidates(TABLE, map(scored, spans(len(table), _ROWS_AT_ONCE)), has_context=False)
    writer.write_about(about)


def _rows(inputs: Inputs, about: About) -> Iterator[CountRow]:
    for source, format in inputs:
        for row in format.read(source, about.reading):
            if isinstance(row, Note):
                about.notes[row.what] += row.times
            else:
                yield row
