"""Reading chunks side by side, and joining them into one numbered text on disk."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, chain
from pathlib import Path

import numpy as np
import pyarrow as pa

from collox.building.settings import Settings
from collox.building.spool import Spooled, Task, spool, store
from collox.building.vocabulary import build_lexicon
from collox.errors import ColloxError
from collox.runtime.parallel import Workers, in_order
from collox.runtime.progress import Progress
from collox.store.about import in_words
from collox.text.chunk import Document
from collox.text.subcorpus import chosen_documents
from collox.text.tokens import Text, Tokens, write_columns

MOST_RELATIONS = 1000
_ENTRIES_AT_ONCE = 1_500_000


@dataclass(frozen=True)
class Assembled:
    text: Text
    documents: list[Document]
    notes: Counter[str]
    is_parsed: bool


def assemble(
    tasks: Iterable[Task], settings: Settings, scratch: Path, workers: Workers, progress: Progress
) -> Assembled:
    reading: Iterator[Spooled] = (
        item for items in workers.map(partial(spool, scratch), enumerate(tasks)) for item in items
    )
    if settings.reading.where:
        reading = _subcorpus(list(reading), settings.reading.where)
    spooled, entries, counts, numbers = _merged_entries(reading)
    notes = sum((item.notes for item in spooled), Counter[str]())
    if not counts.any():
        what = "documents" if settings.reading.where else "files"
        raise ColloxError(" ".join([f"There are no words in these {what}.", *in_words(notes)]))
    progress(0, "Numbering the words")
    lexicon, place = build_lexicon(entries, counts, settings, notes)
    relations = sorted({name for item in spooled for name in item.relations})
    if len(relations) > MOST_RELATIONS:
        raise ColloxError(
            f"There are over {MOST_RELATIONS:,} different relations. Are the columns in order?"
        )
    relation_number = {name: number for number, name in enumerate(relations)}

    def renumber(index: int) -> Tokens:
        chunk = spooled[index].without_entries()
        spooled[index].path.unlink()
        relation_map = np.array([relation_number[name] for name in chunk.relations], np.uint16)
        return Tokens(
            place[numbers[index]].take(chunk.entry),
            chunk.head.astype(np.int32),
            relation_map.take(chunk.relation),
            chunk.flags,
        )

    def renumbered() -> Iterator[Tokens]:
        for done, tokens in enumerate(in_order(renumber, range(len(spooled)))):
            progress(done / len(spooled), "Numbering the words")
            yield tokens

    write_columns(scratch, renumbered())
    *starts, length = accumulate((item.tokens for item in spooled), initial=0)
    documents = [
        replace(document, start=start + document.start)
        for item, start in zip(spooled, starts, strict=True)
        for document in item.documents
    ]
    stops = [*(document.start for document in documents[1:]), length]
    documents = [item for item, stop in zip(documents, stops, strict=True) if item.start < stop]
    bounds = np.array([*(document.start for document in documents), length])
    text = Text(Tokens.open(scratch), lexicon, relations, bounds)
    return Assembled(text, documents, notes, any(item.has_heads for item in spooled))


def _merged_entries(
    reading: Iterable[Spooled],
) -> tuple[list[Spooled], pa.Array, np.ndarray, list[np.ndarray]]:
    """The chunks, their distinct entries with counts, and each chunk's numbers among those.
    This goes on while later chunks are read."""
    spooled, known, numbers = [], pa.array([], pa.large_string()), []
    counts: np.ndarray = np.zeros(0)
    waiting: list[tuple[pa.Array, np.ndarray]] = []
    for item in chain(reading, [None]):
        if item:
            spooled.append(item)
            waiting.append(item.entries())
        sizes = [len(entries) for entries, _ in waiting]
        if waiting and (item is None or sum(sizes) > max(2 * len(known), _ENTRIES_AT_ONCE)):
            # Entries are numbered in order of appearance, so those seen before must stand first.
            encoded = pa.concat_arrays(
                [known, *(entries for entries, _ in waiting)]
            ).dictionary_encode()
            indexes = encoded.indices.to_numpy()
            counts = np.bincount(indexes, np.concatenate([counts, *(more for _, more in waiting)]))
            numbers += np.split(indexes[len(known) :].copy(), np.cumsum(sizes[:-1]))
            known, waiting = encoded.dictionary, []
    return spooled, known, counts, numbers


def _subcorpus(spooled: list[Spooled], conditions: Sequence[str]) -> Iterator[Spooled]:
    documents = [
        (document.name, document.metadata) for item in spooled for document in item.documents
    ]
    chosen, seen = np.array(chosen_documents(documents, conditions)), 0
    for item in spooled:
        starts = [document.start for document in item.documents]
        owner = seen - 1 + np.searchsorted(starts, np.arange(item.tokens), "right")
        chunk = replace(item.without_entries(), entries=item.entries()[0])
        yield store(chunk.select(chosen[owner]), item.path)
        seen += len(starts)
