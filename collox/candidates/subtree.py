"""Subtrees: three or four words joined by dependency links, in any order. Articles are no members."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.candidates.candidate import Funnel
from collox.candidates.finder import Build, Scan, Wanted
from collox.candidates.key_table import places_of
from collox.candidates.longer import tree_scans
from collox.candidates.longer.levels import Parts, Span, count_levels, sentence_slices
from collox.candidates.longer.rows import Level, candidate_rows, nested_scores, weakest_cut
from collox.candidates.occurrences import (
    BATCH_OCCURRENCES,
    Hits,
    Matches,
    Occurrences,
    each_one,
)
from collox.candidates.settings import Counting
from collox.runtime.progress import part
from collox.text.chunk import SENTENCE_START
from collox.text.tokens import Text, runs

_SIZES = 3, 4
_OFFSETS = 3 * tree_scans.OFFSET_BITS
_SCANNED_TOKENS = 1 << 19


def finder(text: Text, counting: Counting) -> TreeFinder:
    return TreeFinder(text)


class _Trees(NamedTuple):
    """A row for each member and a column for each tree."""

    word: np.ndarray
    """-1 where there is no member."""
    parent: np.ndarray
    """The row of its head. The root has its own."""

    def keys(self, parts: Parts, size: int) -> tuple[np.ndarray, np.ndarray]:
        """Of each subtree with this size: its key, and the column that it is in."""
        rows, columns = self.word.shape
        head = (self.parent - np.arange(rows)[:, None]).T.ravel().astype(np.int32)
        flags = np.tile(np.arange(rows) == 0, columns).astype(np.uint8) * np.uint8(SENTENCE_START)
        word = self.word.T.ravel().astype(np.int32)
        keys, roots, _ = tree_scans.trees(word, head, flags, parts.slots, parts.words, size)
        return keys, roots // rows

    def numbers(self, parts: Parts) -> np.ndarray:
        """Of each whole tree, or -1 if its members are not joined."""
        sizes = (self.word >= 0).sum(0)
        numbers = np.where(sizes == 1, self.word.max(0), -1).astype(np.int64)
        for size in np.unique(sizes[sizes > 1]).tolist():
            keys, column = self.keys(parts, size)
            is_whole = sizes[column] == size
            numbers[column[is_whole]] = parts.words + places_of(parts.slots, keys[is_whole])
        return numbers

    def parts(self, vocabulary: int) -> Parts:
        """All that these trees are made of."""
        parts = Parts.of_words(np.zeros(vocabulary))
        for size in range(2, max(_SIZES) + 1):
            keys = np.unique(self.keys(parts, size)[0])
            parts = parts.with_level(keys, np.zeros(len(keys)))
        return parts

    def only(self, is_kept: np.ndarray) -> _Trees:
        return self._replace(word=np.where(is_kept, self.word, -1))

    def below(self, member: int) -> np.ndarray:
        """Which members are this one or hang under it."""
        at = np.broadcast_to(np.arange(len(self.word))[:, None], self.word.shape)
        found = at == member
        for _ in self.word:
            at = np.take_along_axis(self.parent, at, 0)
            found |= at == member
        return found


@dataclass(frozen=True)
class TreeFinder:
    """A candidate's key is the position of one occurrence's root, and the offsets of the others."""

    text: Text

    @cached_property
    def _word_of(self) -> np.ndarray:
        lexicon = self.text.lexicon
        is_left_out = lexicon.is_punctuation | lexicon.is_article
        return np.where(is_left_out, -1, lexicon.spelling_of)[lexicon.word_of].astype(np.int32)

    @property
    def _vocabulary(self) -> int:
        return int(self.text.lexicon.spelling_of[-1]) + 1

    def count(self, build: Build) -> tuple[Funnel, Iterator[pa.Table]]:
        counting = part(build.progress, 0, 0.5)
        counted = count_levels(
            self.text, self._word_of, tree_scans.tree_keys, max(_SIZES), build, counting
        )
        parts, levels, nested = counted.parts, list[Level](), []
        inside = np.zeros(len(parts.f), np.int64)
        for size in reversed(_SIZES):
            numbers = parts.of_size(size)
            trees, f = _decoded(parts, numbers, size), parts.f[numbers]
            cuts = [
                (
                    parts.f[trees.only(~below).numbers(parts)],
                    parts.f[trees.only(below).numbers(parts)],
                )
                for below in map(trees.below, range(1, size))
            ]
            levels.insert(
                0,
                Level(
                    size, numbers, f, *weakest_cut(f, cuts, counted.tokens[0]), f - inside[numbers]
                ),
            )
            if size > min(_SIZES):
                kept = (
                    np.isin(np.arange(size), members)[:, None]
                    for members in combinations(range(size), size - 1)
                )
                nested.append(
                    (f, inner := [trees.only(members).numbers(parts) for members in kept])
                )
                for held in inner:
                    np.maximum.at(inside, held[held >= 0], (f * (f > 1))[held >= 0])
        kept_count = sum(len(level.f) for level in levels)
        funnel = Funnel(
            sum(counted.tokens[2:]), sum(counted.types[2:]), kept_count, kept_count, build.min_freq
        )
        scan_for, unnested = (
            partial(self._scan_for, parts, word_of=self._word_of),
            nested_scores(parts, nested),
        )
        return funnel, candidate_rows(
            self.text,
            levels,
            unnested,
            scan_for,
            self._own_columns,
            build,
            part(build.progress, 0.6, 1),
        )

    def hits(self, key: int) -> Hits:
        text, trees = self.text, self._trees(np.array([key]))
        parts, size = trees.parts(self._vocabulary), int((trees.word >= 0).sum())
        ranges = np.searchsorted(
            text.lexicon.spelling_of, [trees.word[:size, 0], trees.word[:size, 0] + 1]
        ).T
        low, high = min(ranges, key=lambda words: text.lexicon.frequency[slice(*words)].sum())
        at = runs(*map(np.unique, text.sentences_around(text.positions_of(low, high - 1))))[1]
        numbers, roots, packed = self._found(parts, at, size, self._word_of)
        is_own = numbers == trees.numbers(parts)[0]
        return Hits(np.sort(tree_scans.members_at(roots[is_own], packed[is_own], size), axis=0))

    def occurrences(
        self, keys: np.ndarray, f: np.ndarray, batch: int = BATCH_OCCURRENCES
    ) -> Iterator[tuple[slice, Occurrences]]:
        for rows, found in self._packed_occurrences(keys, f, batch):
            positions, _ = _positions(found.first, found.gap)
            first = positions.min(0)
            yield (
                rows,
                Occurrences(found.bounds, first, (positions.max(0) - first).astype(np.int32)),
            )

    def members(self, keys: np.ndarray, f: np.ndarray) -> Iterator[np.ndarray]:
        return each_one(self._packed_occurrences(keys, f, BATCH_OCCURRENCES), _unpacked)

    def scan(self, wanted: Wanted) -> Scan:
        rows = np.arange(len(wanted.words))[:, None]
        link = np.array(
            [wanted.columns[f"link{row + 1}"].fill_null(0) for row in rows.flat], np.int64
        )
        trees = _Trees(wanted.words, np.where(link > 0, link - 1, rows))
        parts = trees.parts(wanted.vocabulary)
        word_of = np.where(self._word_of < 0, self._word_of, wanted.word_of)
        return self._scan_for(parts, trees.numbers(parts), word_of)

    def words(self, keys: np.ndarray) -> np.ndarray:
        positions, is_member = _positions(keys >> _OFFSETS, keys)
        # In the order of the text, with any absent member last.
        positions = np.sort(np.where(is_member, positions, positions.max(0)), axis=0)
        return np.where(is_member, self.text.words_at(positions), -1)

    def reordered_frequencies(self, keys: np.ndarray) -> np.ndarray:
        return np.zeros(len(keys), np.int64)

    def _trees(self, keys: np.ndarray) -> _Trees:
        positions, is_member = _positions(keys >> _OFFSETS, keys)
        parent = (positions + self.text.tokens.head[positions] == positions[:, None]).argmax(0)
        parent[0] = 0
        return _Trees(
            np.where(is_member, self._word_of[self.text.tokens.entry[positions]], -1), parent
        )

    def _found(
        self, parts: Parts, at: np.ndarray, size: int, word_of: np.ndarray
    ) -> tuple[np.ndarray, ...]:
        """The number, root and offsets of each known tree in the whole sentences `at`."""
        tokens = self.text.tokens
        word = word_of[tokens.entry[at]]
        keys, roots, packed = tree_scans.trees(
            word, tokens.head[at], tokens.flags[at], parts.slots, parts.words, size
        )
        places = places_of(parts.slots, keys)
        return parts.words + places[places >= 0], at[roots[places >= 0]], packed[places >= 0]

    def _packed_occurrences(
        self, keys: np.ndarray, f: np.ndarray, batch: int
    ) -> Iterator[tuple[slice, Occurrences]]:
        """Here `first` is the root, and `gap` holds the offsets of the others."""
        trees = self._trees(keys)
        parts = trees.parts(self._vocabulary)
        return self._scan_for(parts, trees.numbers(parts), self._word_of).batches(f, batch)

    def _scan_for(self, parts: Parts, numbers: np.ndarray, word_of: np.ndarray) -> Scan:
        _ = parts.slots  # Made here, and not by each thread.

        def find(span: Span) -> tuple[np.ndarray, ...]:
            found = [self._found(parts, np.arange(*span), size, word_of) for size in _SIZES]
            return tuple(map(np.concatenate, zip(*found, strict=True)))

        return Scan(numbers, find, sentence_slices(self.text, _SCANNED_TOKENS), _unpacked)

    def _own_columns(self, typical: np.ndarray) -> dict[str, Any]:
        tokens, size = self.text.tokens, len(typical)
        is_head = typical + tokens.head[typical] == typical[:, None]
        is_head[np.arange(size), np.arange(size)] = False
        link = (is_head.argmax(0) + 1) * is_head.any(0)
        root = link.argmin(0)
        others = typical.T[np.arange(size) != root[:, None]].reshape(-1, size - 1).T
        position = typical[root, np.arange(len(root))]
        relations = (pa.array(self.text.relations).take(tokens.relation[row]) for row in others)
        return {
            "key": position << _OFFSETS | tree_scans.packed_offsets(position, others),
            "head": root + 1,
            "relation": pc.binary_join_element_wise(*relations, " "),
            **{f"link{number}": row for number, row in enumerate(link, 1)},
        }


def _positions(root: np.ndarray, packed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Four rows, the root's first, and which are members. The root stands in for an absent one."""
    is_member = np.arange(max(_SIZES))[:, None] < tree_scans.size_of(packed)
    return np.where(is_member, tree_scans.members_at(root, packed, max(_SIZES)), root), is_member


def _unpacked(found: Occurrences) -> Matches:
    root, packed = found.first[found.bounds[0] : found.bounds[-1]], found.distances
    size = int(tree_scans.size_of(packed[:1])[0])
    return Matches(found.bounds - found.bounds[0], tree_scans.members_at(root, packed, size))


def _decoded(parts: Parts, numbers: np.ndarray, size: int) -> _Trees:
    """The trees of one size that have these numbers."""
    trees = _Trees(*np.zeros((2, size, len(numbers)), np.int64))
    if size == 1:
        return trees._replace(word=numbers[None])
    trunks, branches = parts.halves(numbers)
    for upper in range(1, size):
        own = (trunks >= parts.starts[upper - 1]) & (trunks < parts.starts[upper])
        trunk, branch = (
            _decoded(parts, trunks[own], upper),
            _decoded(parts, branches[own], size - upper),
        )
        trees.word[:, own] = np.vstack([trunk.word, branch.word])
        trees.parent[:, own] = np.vstack([trunk.parent, branch.parent + upper])
        trees.parent[upper, own] = 0
    return trees
