"""Where candidates occur, gathered for as many at a time as fit in memory."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from collox.candidates.key_table import key_table, slot_of
from collox.errors import ColloxError
from collox.runtime.compiled import compiled
from collox.runtime.parallel import in_order, spans
from collox.text.tokens import SLICE_TOKENS, Text, runs

BATCH_OCCURRENCES = 100_000_000
_MOST_PASSES = 2
_SPILLED = np.dtype([("key", np.int32), ("first", np.int64), ("gap", np.int32)])


@dataclass(frozen=True)
class Hits:
    """Where one thing occurs: a candidate, or a row of a word's profile."""

    positions: np.ndarray
    """A row for each member, in the order of the text, and a column for each hit."""
    ends: np.ndarray | None = None
    """Where each member ends, if one can have several tokens, as a search's match has."""

    def __len__(self) -> int:
        return self.positions.shape[1]

    @property
    def first(self) -> np.ndarray:
        return self.positions[0]

    @property
    def last(self) -> np.ndarray:
        return self.last_tokens[-1]

    @property
    def last_tokens(self) -> np.ndarray:
        return self.positions if self.ends is None else self.ends


class Matches(NamedTuple):
    """Where every member of many candidates of one length stands. Candidate `i` owns the columns
    of `positions` from `bounds[i]` to `bounds[i + 1]`, and these start at 0."""

    bounds: np.ndarray
    positions: np.ndarray
    """A row for each member."""

    def sample(self, most: int) -> Matches:
        """At most so many of each, evenly spread."""
        bounds, columns = _evenly(self.bounds, most)
        return Matches(bounds, self.positions[:, columns])


def _evenly(bounds: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    f = np.diff(bounds)
    sizes = np.minimum(f, most)
    kept, step = runs(np.zeros_like(sizes), sizes)
    return kept, np.repeat(bounds[:-1], sizes) + step * np.repeat(f, sizes) // np.repeat(
        sizes, sizes
    )


class Occurrences(NamedTuple):
    """Where many candidates occur: the position of the first member, and the distance to the
    last. Candidate `i` owns the rows from `bounds[i]` to `bounds[i + 1]`, in corpus order."""

    bounds: np.ndarray
    first: np.ndarray
    gap: np.ndarray

    def reduced(self, combine: np.ufunc, values: np.ndarray) -> np.ndarray:
        """For each candidate, its run of `values` combined. They start at the first one's rows."""
        return combine.reduceat(values, self.bounds[:-1] - self.bounds[0])

    def mean(self, values: np.ndarray) -> np.ndarray:
        return self.reduced(np.add, values.astype(np.float64)) / np.diff(self.bounds)

    def sample(self, most: int) -> Occurrences:
        """At most so many of each, evenly spread."""
        bounds, rows = _evenly(self.bounds, most)
        return Occurrences(bounds, self.first[rows], self.gap[rows])

    @property
    def distances(self) -> np.ndarray:
        return self.gap[self.bounds[0] : self.bounds[-1]]

    def as_pairs(self) -> Matches:
        first = self.first[self.bounds[0] : self.bounds[-1]]
        return Matches(self.bounds - self.bounds[0], np.stack([first, first + self.distances]))

    @property
    def mean_distances(self) -> np.ndarray:
        return self.mean(self.distances)

    def pieces(self, size: int = 1 << 17) -> Iterator[Occurrences]:
        """Runs of candidates with about `size` occurrences, to share among threads."""
        for start, stop in balanced_spans(np.diff(self.bounds), size):
            yield Occurrences(self.bounds[start : stop + 1], self.first, self.gap)


def each_one(
    batches: Iterable[tuple[slice, Occurrences]], unpack: Callable[[Occurrences], Matches]
) -> Iterator[np.ndarray]:
    """Each candidate's members, in the order of the text."""
    for _, found in batches:
        for place in range(len(found.bounds) - 1):
            yield np.sort(
                unpack(found._replace(bounds=found.bounds[place : place + 2])).positions, axis=0
            )


def balanced_spans(weights: np.ndarray, size: float) -> list[tuple[int, int]]:
    """Cut items into runs that each weigh about `size`."""
    bins = (np.cumsum(weights) - weights) // size
    cuts = [*np.flatnonzero(np.diff(bins, prepend=-1)).tolist(), len(weights)]
    return list(pairwise(cuts))


def occurrence_batches[Item](
    find: Callable[[Item], tuple[np.ndarray, ...]],
    items: Sequence[Item],
    keys: np.ndarray,
    f: np.ndarray,
    size: int,
    scratch: Path | None = None,
) -> Iterator[tuple[slice, Occurrences]]:
    """As `group_by_key`, with about `size` occurrences at a time. Each batch takes a pass over the
    items. Given a `scratch` folder, and keys that are small numbers, many batches share one pass."""
    # A candidate's own row of scores takes about as much memory as twenty occurrences.
    batches = [slice(*span) for span in balanced_spans(f + 20, size)]
    if scratch is None or len(batches) <= _MOST_PASSES:
        for rows in batches:
            yield rows, group_by_key(keys[rows], f[rows], find, items)
        return
    paths = [scratch / f"occurrences-{number}" for number in range(len(batches))]
    _spill(find, items, [keys[rows] for rows in batches], paths)
    for rows, path in zip(batches, paths, strict=True):
        pieces = spans(path.stat().st_size // _SPILLED.itemsize, SLICE_TOKENS)
        yield rows, group_by_key(keys[rows], f[rows], partial(_unspilled, path), pieces)
        path.unlink()


def _spill[Item](
    find: Callable[[Item], tuple[np.ndarray, ...]],
    items: Sequence[Item],
    keys: Sequence[np.ndarray],
    paths: Sequence[Path],
) -> None:
    """Write the occurrences of each batch of keys to its file, in the order of the items."""
    # The last place is for any other key. Small numbers are also the quickest to sort.
    size = max(int(own.max()) for own in keys) + 2
    batch_of = np.full(size, len(paths), np.min_scalar_type(len(paths)))
    for number, own in enumerate(keys):
        batch_of[own] = number

    def parted(item: Item) -> list[np.ndarray]:
        found = np.rec.fromarrays(find(item), _SPILLED)
        batch = batch_of[found["key"].clip(-1, size - 1)]
        ends = np.bincount(batch, minlength=len(paths)).cumsum()[: len(paths)]
        return np.split(found.take(batch.argsort(kind="stable")), ends)[:-1]

    for parts in in_order(parted, items):
        for path, part in zip(paths, parts, strict=True):
            with path.open("ab") as file:
                file.write(part.data)


def _unspilled(path: Path, span: tuple[int, int]) -> tuple[np.ndarray, ...]:
    found = np.fromfile(path, _SPILLED, span[1] - span[0], offset=span[0] * _SPILLED.itemsize)
    return found["key"].astype(np.int64), found["first"].copy(), found["gap"].copy()


def word_occurrences(
    text: Text, words: np.ndarray, size: int
) -> Iterator[tuple[slice, Occurrences]]:
    """The same for single words, which occur with a gap of 0."""

    def find(span: tuple[int, int]) -> tuple[np.ndarray, ...]:
        at = np.arange(*span)
        return text.words_at(at).astype(np.int64), at, np.zeros(len(at), np.int32)

    slices = spans(len(text), SLICE_TOKENS)
    return occurrence_batches(find, slices, words, text.lexicon.frequency[words], size)


def group_by_key[Item](
    keys: np.ndarray,
    f: np.ndarray,
    find: Callable[[Item], tuple[np.ndarray, ...]],
    items: Iterable[Item],
) -> Occurrences:
    """`find` gives the key, first position and gap of the pair tokens of each item."""
    slots = key_table(keys.astype(np.int64))
    bounds = np.concatenate([[0], np.cumsum(f)])
    found = Occurrences(bounds, np.empty(bounds[-1], np.int64), np.empty(bounds[-1], np.int32))
    cursors = bounds[:-1].copy()
    for matches in in_order(lambda item: _matching(slots, *find(item)), items):
        _store_matches(*matches, cursors, found.first, found.gap)
    if not np.array_equal(cursors, bounds[1:]):
        raise ColloxError(
            "This corpus is damaged: its counts do not match its text. Build it again."
        )
    return found


@compiled
def _matching(
    slots: np.ndarray, keys: np.ndarray, first: np.ndarray, gap: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Keep, in place, the pair tokens of indexed keys, each with its candidate's number."""
    kept = 0
    for row in range(len(keys)):
        keys[kept], first[kept], gap[kept] = (
            slots[slot_of(slots, keys[row]), 1],
            first[row],
            gap[row],
        )
        kept += keys[kept] >= 0
    return keys[:kept], first[:kept], gap[:kept]


@compiled
def _store_matches(
    candidates: np.ndarray,
    first: np.ndarray,
    gap: np.ndarray,
    cursors: np.ndarray,
    all_first: np.ndarray,
    all_gaps: np.ndarray,
) -> None:
    for row in range(len(candidates)):
        # A damaged file's frequencies may be too low, and nothing else checks the bounds.
        at = min(cursors[candidates[row]], len(all_first) - 1)
        all_first[at], all_gaps[at] = first[row], gap[row]
        cursors[candidates[row]] = at + 1
