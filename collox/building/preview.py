"""The start of some files, as a build would understand them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from collox.building.settings import Settings
from collox.building.vocabulary import build_lexicon
from collox.readers.counts import CountRow
from collox.readers.folders import find_sources
from collox.readers.reading import read_all
from collox.readers.selection import Inputs, choose_formats
from collox.runtime.progress import silent
from collox.text.chunk import ChunkBuilder, Document, Item, Note, Paragraph, Token, TokenChunk

_SENTENCES = 100
_ROWS = 200
_FILES = 5


class Preview(NamedTuple):
    inputs: Inputs
    rows: pd.DataFrame
    metadata: dict[str, str]
    notes: Counter[str]


def preview(paths: Sequence[Path], settings: Settings) -> Preview:
    notes: Counter[str] = Counter()
    inputs = choose_formats(find_sources(paths), settings.reading, notes)
    source, format = inputs[0]
    if format.yields == "counts":
        rows = (row for row in format.read(source, settings.reading) if isinstance(row, CountRow))
        table = pd.DataFrame(islice(rows, _ROWS), columns=CountRow._fields)
        return Preview(inputs, table.loc[:, ~table.isin(["", 0]).all()], {}, notes)
    builder = ChunkBuilder()
    for item in islice(
        _unpacked(read_all(inputs[:_FILES], settings.reading, 0, silent)), _SENTENCES
    ):
        builder.add(item)
    chunk = builder.finish()
    notes += chunk.notes
    if not len(chunk.entry):
        return Preview(inputs, pd.DataFrame(), {}, notes)
    lexicon, place = build_lexicon(chunk.entries, np.bincount(chunk.entry), settings, Counter())
    entries = lexicon.entries.take(place[chunk.entry[:_ROWS]])
    words = lexicon.words.take(entries["word"])
    shown = [
        (number, token)
        for number, sentence in enumerate(chunk.sentences(), 1)
        for token in sentence
    ][:_ROWS]
    table = pa.table(
        {"Written": entries["form"], "Counted as": words["text"], "Tag": words["pos"]}
    ).to_pandas()
    table.insert(0, "Sentence", [number for number, _ in shown])
    table["Relation"] = [token.relation if token.head else "" for _, token in shown]
    metadata = next((document.metadata for document in chunk.documents if document.metadata), {})
    return Preview(inputs, table.loc[:, (table != "").any()], metadata, notes)


def _unpacked(items: Iterator[Item]) -> Iterator[Document | Paragraph | Note | Sequence[Token]]:
    for item in items:
        if isinstance(item, TokenChunk) or callable(item):
            chunk = item() if callable(item) else item
            yield from chunk.documents[:2]
            yield from (Note(*note) for note in chunk.notes.items())
            yield from chunk.sentences()
        else:
            yield item
