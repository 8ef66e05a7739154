"""What a kind of candidate must be able to do with a text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
import pyarrow as pa

from collox.candidates.candidate import Funnel
from collox.candidates.contexts import Windows
from collox.candidates.occurrences import (
    BATCH_OCCURRENCES,
    Hits,
    Matches,
    Occurrences,
    occurrence_batches,
)
from collox.runtime.parallel import Workers
from collox.runtime.progress import Progress


@dataclass(frozen=True)
class Build:
    """What a build gives a kind to count with."""

    min_freq: int
    patterns: tuple[str, ...]
    folder: Path
    """An empty one, inside the folder that holds the tokens."""
    workers: Workers
    batch: int
    """How many occurrences may be held at once."""
    windows: Windows | None
    """None if no context measures are wanted."""
    progress: Progress


class Wanted(NamedTuple):
    """Candidates that may come from another text, in numbers that both texts share."""

    words: np.ndarray
    """A row for each member, with -1 past the last."""
    columns: pa.Table
    """Their relation, head and links, as stored."""
    word_of: np.ndarray
    """The number of each entry of the text that is searched."""
    vocabulary: int


class Scan(NamedTuple):
    """A way through a text that meets the wanted candidates, and others."""

    numbers: np.ndarray
    """One for each that is wanted. Those that are the same candidate have the same."""
    find: Callable[[tuple[int, int]], tuple[np.ndarray, ...]]
    """The number, `first` and `gap` of each occurrence in a slice."""
    slices: Sequence[tuple[int, int]]
    members: Callable[[Occurrences], Matches]

    def batches(
        self, f: np.ndarray, size: int, scratch: Path | None = None
    ) -> Iterator[tuple[slice, Occurrences]]:
        return occurrence_batches(self.find, self.slices, self.numbers, f, size, scratch)


class Finder(Protocol):
    """One kind in one text. A candidate's `key` is a number that only its kind can read."""

    def count(self, build: Build) -> tuple[Funnel, Iterator[pa.Table]]:
        """The candidates in batches, under the columns of `store/writer.py`."""

    def hits(self, key: int) -> Hits:
        """Every occurrence of one candidate."""

    def occurrences(
        self, keys: np.ndarray, f: np.ndarray, batch: int = BATCH_OCCURRENCES
    ) -> Iterator[tuple[slice, Occurrences]]:
        """Those of many, whose frequencies are `f`, about `batch` at a time."""

    def members(self, keys: np.ndarray, f: np.ndarray) -> Iterator[np.ndarray]:
        """For each of many, the positions that its `hits` have."""

    def scan(self, wanted: Wanted) -> Scan:
        """For counting another corpus's candidates here, however rare they are."""

    def words(self, keys: np.ndarray) -> np.ndarray:
        """A row for each member, with its word's number in the lexicon, or -1 past the last."""

    def reordered_frequencies(self, keys: np.ndarray) -> np.ndarray:
        """How often the same members, linked alike, stand in another order."""


class PairFinding(Finder, Protocol):
    """A kind that heeds the build's patterns."""

    def around(self, positions: np.ndarray, min_freq: int) -> pa.Table:
        """All that has a member at these positions so often, whatever its pattern: its words,
        tags, forms, relation and f."""

    def find_hits_with_any_tags(self, key: int) -> Hits:
        """Find the occurrences of a candidate's words and relation, however they are tagged."""
