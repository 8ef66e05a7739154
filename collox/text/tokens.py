"""A corpus as columns of numbers, one row a token, with what is needed to read them."""

import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.runtime.parallel import in_order, spans
from collox.text.chunk import FUSED, NO_SPACE_AFTER, SENTENCE_START
from collox.text.lexicon import Lexicon

COLUMN_TYPES = {"entry": np.int32, "head": np.int32, "relation": np.uint16, "flags": np.uint8}
SLICE_TOKENS = 1 << 20


class Tokens(NamedTuple):
    """The columns of a TokenChunk, for a whole corpus. They stay on disk, mapped into memory."""

    entry: np.ndarray
    head: np.ndarray
    relation: np.ndarray
    flags: np.ndarray

    @classmethod
    def open(cls, folder: Path) -> Tokens:
        return cls(*(map_array(folder / name, dtype) for name, dtype in COLUMN_TYPES.items()))


def write_columns(
    folder: Path, pieces: Iterable[Sequence[np.ndarray]], names: Iterable[str] = COLUMN_TYPES
) -> None:
    with ExitStack() as stack:
        files = [stack.enter_context((folder / name).open("wb")) for name in names]
        for columns in pieces:
            for file, column in zip(files, columns, strict=True):
                file.write(column.data)


def map_array(path: Path, dtype: type) -> np.ndarray:
    """A file of raw numbers as a read-only array."""
    if path.stat().st_size == 0:
        return np.frombuffer(b"", dtype)
    return np.asarray(np.memmap(path, dtype, "r"))


def parked(array: np.ndarray, path: Path) -> np.ndarray:
    """The array as a mapped file, which the system can drop from memory."""
    array.tofile(path)
    return map_array(path, array.dtype.type).reshape(array.shape)


def runs(starts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """List every position of some ranges. For 2:4 and 7:8 this gives the offsets [0, 2, 3], at
    which each range starts in that list, and the list [2, 3, 7]."""
    offsets = np.concatenate([[0], np.cumsum(stops - starts)])
    return offsets, np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], stops - starts)


@dataclass(frozen=True)
class Text:
    tokens: Tokens
    lexicon: Lexicon
    relations: list[str]
    document_bounds: np.ndarray
    """Where each document starts, and then where the last one ends."""
    _derived: dict[Any, Any] = field(default_factory=dict, compare=False)
    _deriving: threading.RLock = field(default_factory=threading.RLock, compare=False)

    def __len__(self) -> int:
        return len(self.tokens.entry)

    def derived[Result](self, make: Callable[[Text], Result]) -> Result:
        """What `make` gives for this text, made once and kept as long as the text is."""
        with self._deriving:
            if make not in self._derived:
                self._derived[make] = make(self)
            return self._derived[make]

    @cached_property
    def sentence_bounds(self) -> np.ndarray:
        """Where each sentence starts, and then where the last one ends."""

        def starts(span: tuple[int, int]) -> np.ndarray:
            return span[0] + np.flatnonzero(
                (self.tokens.flags[slice(*span)] & SENTENCE_START).view(bool)
            )

        return np.concatenate([*in_order(starts, spans(len(self), SLICE_TOKENS)), [len(self)]])

    @cached_property
    def entry_frequencies(self) -> np.ndarray:
        counts = np.zeros(len(self.lexicon.entries), np.int64)
        for span in spans(len(self), SLICE_TOKENS):
            counts += np.bincount(self.tokens.entry[slice(*span)], minlength=len(counts))
        return counts

    def words_at(self, positions: np.ndarray) -> np.ndarray:
        return self.lexicon.word_of[self.tokens.entry[positions]]

    def sentences_around(self, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        after = np.searchsorted(self.sentence_bounds, positions, "right")
        return self.sentence_bounds[after - 1], self.sentence_bounds[after]

    def documents_at(self, positions: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.document_bounds, positions, "right") - 1

    def entries_of(self, first_word: int, last_word: int) -> tuple[int, int]:
        """The range of entry numbers that belong to the words `first_word` to `last_word`."""
        bounds = np.array([first_word, last_word + 1], np.int32)
        low, high = np.searchsorted(self.lexicon.word_of, bounds).tolist()
        return low, high

    def positions_of(self, first_word: int, last_word: int, most: int | None = None) -> np.ndarray:
        """The positions of the words numbered `first_word` to `last_word`, or the first `most`. Entries
        are sorted by word, so each token needs only a test of its number against two limits."""
        low, high = self.entries_of(first_word, last_word)

        def scan(span: tuple[int, int]) -> np.ndarray:
            entry = self.tokens.entry[span[0] : span[1]]
            return span[0] + np.flatnonzero((entry >= low) & (entry < high))

        pieces, found = [], 0
        for piece in in_order(scan, spans(len(self), SLICE_TOKENS), ahead=64):
            pieces.append(piece)
            if (found := found + len(piece)) >= (most or len(self)):
                break
        return np.concatenate(pieces)[:most]

    def written_runs(self, first: np.ndarray, last: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The start and stop of these runs, widened to the tokens that are written as one with them."""
        flags, start, stop = self.tokens.flags, first.copy(), last + 1
        while (fused := flags[start] & FUSED > 0).any():
            start -= fused
        while (fused := flags[stop % len(self)] & FUSED > 0).any():
            stop += fused
        return start, stop

    def spell(self, starts: np.ndarray, stops: np.ndarray) -> pa.Array:
        """The text of each run of tokens as it was written, with any space that follows."""
        offsets, positions = runs(starts, stops)
        flags = self.tokens.flags[positions]
        entries = self.lexicon.entries.select(["written", "form"]).take(
            self.tokens.entry[positions]
        )
        shown = pc.coalesce(*entries.columns).combine_chunks().cast(pa.large_string())
        nothing, space = (pa.scalar(text, pa.large_string()) for text in ("", " "))
        spelled = pc.binary_join_element_wise(
            pc.if_else(flags & FUSED > 0, nothing, shown),
            pc.if_else(flags & NO_SPACE_AFTER > 0, nothing, space),
            nothing,
        )
        return pc.binary_join(pa.LargeListArray.from_arrays(offsets, spelled), nothing)
