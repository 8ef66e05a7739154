"""Counting level by level: only what is made of frequent parts can be frequent itself."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from collox.candidates.finder import Build
from collox.candidates.key_table import key_table
from collox.candidates.slices import SliceTallies
from collox.runtime.files import load, save
from collox.runtime.parallel import in_order
from collox.runtime.progress import Progress
from collox.text.tallies import tally
from collox.text.tokens import SLICE_TOKENS, Text, Tokens, map_array, parked

Span = tuple[int, int]
KeysOfSlice = Callable[[Tokens, np.ndarray, np.ndarray, int, int, Span], np.ndarray]
"""From the tokens, each entry's word, a hash table, the number of words, a size and a slice, the
key of each occurrence of that size whose parts are in the table."""


@dataclass(frozen=True)
class Parts:
    """Frequent runs or trees, numbered. The words come first. Each later number has a key that is
    made of the numbers of two smaller ones, in its upper and lower 32 bits."""

    keys: np.ndarray
    f: np.ndarray
    """For each number, the words' too."""
    starts: tuple[int, ...]
    """The first number of each size from 1, and then the next free one."""

    @classmethod
    def of_words(cls, f: np.ndarray) -> Parts:
        return cls(np.zeros(0, np.int64), f, (0, len(f)))

    @property
    def words(self) -> int:
        return self.starts[1]

    @cached_property
    def slots(self) -> np.ndarray:
        return key_table(self.keys)

    def parked(self, folder: Path) -> Parts:
        parts = Parts(parked(self.keys, folder / "keys"), parked(self.f, folder / "f"), self.starts)
        vars(parts)["slots"] = parked(key_table(self.keys), folder / "slots")
        return parts

    def of_size(self, size: int) -> np.ndarray:
        return np.arange(self.starts[size - 1], self.starts[size])

    def halves(self, numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        keys = self.keys[numbers - self.words]
        return keys >> 32, keys & 0xFFFFFFFF

    def with_level(self, keys: np.ndarray, f: np.ndarray) -> Parts:
        starts = (*self.starts, self.starts[-1] + len(keys))
        return Parts(np.concatenate([self.keys, keys]), np.concatenate([self.f, f]), starts)


@dataclass(frozen=True)
class Counted:
    parts: Parts
    tokens: list[int]
    """For each size from 1, how many occurrences had frequent parts."""
    types: list[int]


def sentence_slices(text: Text, tokens: int = 0) -> list[Span]:
    bounds = text.sentence_bounds
    wanted = np.arange(0, len(text), tokens or SLICE_TOKENS)
    cuts = np.unique(np.append(bounds[np.searchsorted(bounds, wanted)], len(text))).tolist()
    return list(pairwise(cuts))


def count_levels(
    text: Text,
    word_of: np.ndarray,
    keys_of: KeysOfSlice,
    largest: int,
    build: Build,
    progress: Progress,
) -> Counted:
    """`word_of` gives each entry's word, or -1 for one that is never a member."""
    lexicon, slices = text.lexicon, sentence_slices(text)
    is_member = np.zeros(len(lexicon.words), bool)
    is_member[lexicon.word_of[word_of >= 0]] = True
    f = np.bincount(lexicon.spelling_of, lexicon.frequency * is_member).astype(np.int64)
    parts, tokens, types = Parts.of_words(f), [int(f.sum())], [int((f > 0).sum())]
    save(
        np.where(f[word_of] >= build.min_freq, word_of, -1).astype(np.int32), build.folder / "words"
    )
    for size in range(2, largest + 1):
        (table := build.folder / f"table-{size}").write_bytes(parts.slots.data)
        paths = []
        for path in build.workers.map(partial(_count, table, keys_of, parts.words, size), slices):
            paths.append(path)
            progress((size - 2 + len(paths) / len(slices)) / (largest - 1), "Counting expressions")
        keys, counts, total, distinct = _frequent(paths, build.min_freq)
        parts = parts.with_level(keys, counts)
        tokens.append(total)
        types.append(distinct)
        for path in (table, *paths):
            path.unlink()
    return Counted(parts.parked(build.folder), tokens, types)


def _count(table: Path, keys_of: KeysOfSlice, words: int, size: int, span: Span) -> Path:
    folder, slots = table.parent, map_array(table, np.int64).reshape(-1, 2)
    keys = keys_of(Tokens.open(folder.parent), load(folder / "words"), slots, words, size, span)
    (path := folder / f"counts-{span[0]}").write_bytes(tally(keys).data)
    return path


def _frequent(paths: list[Path], min_freq: int) -> tuple[np.ndarray, np.ndarray, int, int]:
    tallies = SliceTallies(paths)

    def merge(bounds: np.ndarray) -> tuple[np.ndarray, int, int]:
        merged = tallies.merged(bounds)
        return merged[:, merged[1] >= min_freq], int(merged[1].sum()), merged.shape[1]

    kept, totals, distinct = zip(*in_order(merge, tallies.key_ranges()), strict=True)
    keys, counts = np.concatenate(kept, axis=1)
    return keys, counts, sum(totals), sum(distinct)
