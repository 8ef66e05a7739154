"""Phrases and terms: runs of adjacent words. A run is its words, whatever their tags."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pyarrow as pa

from collox.candidates.candidate import Funnel
from collox.candidates.finder import Build, Scan, Wanted
from collox.candidates.key_table import places_of
from collox.candidates.longer import run_scans
from collox.candidates.longer.levels import Parts, Span, count_levels, sentence_slices
from collox.candidates.longer.rows import Level, candidate_rows, nested_scores, weakest_cut
from collox.candidates.occurrences import (
    BATCH_OCCURRENCES,
    Hits,
    Matches,
    Occurrences,
    each_one,
)
from collox.runtime.parallel import in_order
from collox.runtime.progress import part
from collox.text.tokens import Text

_SCANNED_TOKENS = 1 << 19
_LENGTH_BITS = 3


RunTest = Callable[[Span], np.ndarray]
"""At [k, i], whether k + 1 words from a slice's token i are of the kind. A run is a candidate if at
least half of its occurrences are."""


@dataclass(frozen=True)
class RunFinder:
    """A candidate's key is the position of one of its occurrences, and its length."""

    text: Text
    shortest: int
    longest: int
    test: RunTest | None = None

    @cached_property
    def _word_of(self) -> np.ndarray:
        lexicon = self.text.lexicon
        return np.where(lexicon.is_punctuation, -1, lexicon.spelling_of)[lexicon.word_of].astype(
            np.int32
        )

    def count(self, build: Build) -> tuple[Funnel, Iterator[pa.Table]]:
        # One more level shows which of the longest are pieces of something longer still.
        counting = part(build.progress, 0, 0.4)
        counted = count_levels(
            self.text, self._word_of, run_scans.run_keys, self.longest + 1, build, counting
        )
        parts, sizes = counted.parts, range(self.shortest, self.longest + 1)
        right, left, totals, is_wanted = self._survey(parts)
        build.progress(0.5, "Comparing expressions")
        is_wanted &= parts.f >= build.min_freq
        is_wanted[: parts.starts[self.shortest - 1]] = False
        outside = self._outside(parts, is_wanted)
        levels, nested = [], []
        for size in sizes:
            numbers = (own := parts.of_size(size))[is_wanted[own]]
            inner, f = self._inner_runs(parts, numbers, size), parts.f[numbers]
            cuts = [
                (right[inner[0, cut], size - cut], left[inner[cut, size], cut])
                for cut in range(1, size)
            ]
            nested.append((f, [run for span, run in inner.items() if span != (0, size)]))
            levels.append(
                Level(size, numbers, f, *weakest_cut(f, cuts, totals[size]), outside[numbers])
            )
        del right, left
        unnested = nested_scores(parts, nested)
        frequent = sum(
            int((parts.f[parts.of_size(size)] >= build.min_freq).sum()) for size in sizes
        )
        types = sum(counted.types[self.shortest - 1 : self.longest])
        funnel = Funnel(
            int(totals[sizes.start : sizes.stop].sum()),
            int(types),
            frequent,
            sum(len(level.f) for level in levels),
            build.min_freq,
        )
        scan_for = partial(self._scan_for, parts, word_of=self._word_of)
        return funnel, candidate_rows(
            self.text, levels, unnested, scan_for, _own_columns, build, part(build.progress, 0.6, 1)
        )

    def hits(self, key: int) -> Hits:
        text, (words,) = self.text, self._members(np.array([key])).T
        words = words[words >= 0]
        spelling, frequency = text.lexicon.spelling_of, text.lexicon.frequency
        ranges = np.searchsorted(spelling, [words, words + 1]).T
        rarest = int(np.argmin([frequency[low:high].sum() for low, high in ranges]))
        first = text.positions_of(ranges[rarest, 0], ranges[rarest, 1] - 1) - rarest
        first = first[
            (first >= 0) & (first + len(words) <= text.sentences_around(first.clip(0))[1])
        ]
        positions = first + np.arange(len(words))[:, None]
        return Hits(
            positions[:, (self._word_of[text.tokens.entry[positions]] == words[:, None]).all(0)]
        )

    def occurrences(
        self, keys: np.ndarray, f: np.ndarray, batch: int = BATCH_OCCURRENCES
    ) -> Iterator[tuple[slice, Occurrences]]:
        parts, numbers = index_ngrams(
            self._members(keys), int(self.text.lexicon.spelling_of[-1]) + 1
        )
        return self._scan_for(parts, numbers, self._word_of).batches(f, batch)

    def members(self, keys: np.ndarray, f: np.ndarray) -> Iterator[np.ndarray]:
        return each_one(self.occurrences(keys, f), _as_runs)

    def scan(self, wanted: Wanted) -> Scan:
        word_of = np.where(self._word_of < 0, self._word_of, wanted.word_of)
        return self._scan_for(*index_ngrams(wanted.words, wanted.vocabulary), word_of)

    def words(self, keys: np.ndarray) -> np.ndarray:
        positions, is_member = self._positions(keys)
        return np.where(is_member, self.text.words_at(positions), -1)

    def reordered_frequencies(self, keys: np.ndarray) -> np.ndarray:
        return np.zeros(len(keys), np.int64)

    def _positions(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        steps = np.arange(self.longest)[:, None]
        is_member = steps < keys & (1 << _LENGTH_BITS) - 1
        return (keys >> _LENGTH_BITS) + steps * is_member, is_member

    def _members(self, keys: np.ndarray) -> np.ndarray:
        positions, is_member = self._positions(keys)
        return np.where(is_member, self._word_of[self.text.tokens.entry[positions]], -1)

    def _numbered(self, parts: Parts, longest: int, span: Span, word_of: np.ndarray) -> np.ndarray:
        entry, flags = self.text.tokens.entry[slice(*span)], self.text.tokens.flags[slice(*span)]
        return run_scans.numbered(entry, flags, word_of, parts.slots, parts.words, longest)

    def _each_slice(
        self, parts: Parts, longest: int, work: Callable[[np.ndarray, Span], object]
    ) -> Iterator:
        _ = parts.slots  # Made here, and not by each thread.
        slices = sentence_slices(self.text, _SCANNED_TOKENS)
        return in_order(
            lambda span: work(self._numbered(parts, longest, span, self._word_of), span), slices
        )

    def _survey(self, parts: Parts) -> tuple[np.ndarray, ...]:
        """At [run, k], how often k more words follow it, and precede it. Then how many runs of each
        length there are, and which runs are of this kind."""
        right, left = np.zeros((2, parts.starts[self.longest - 1], self.longest), np.uint32)
        lengths, votes = np.zeros(self.longest + 1, np.int64), np.zeros(len(parts.f), np.int64)

        def look(runs: np.ndarray, span: Span) -> tuple[np.ndarray, Span, np.ndarray]:
            chosen = runs[:, :-1][self.test(span)] if self.test else runs[0, :0]
            return runs, span, chosen[chosen >= 0]

        for runs, span, chosen in self._each_slice(parts, self.longest, look):
            run_scans.add_room(
                runs, runs[0, :-1] >= 0, self.text.tokens.flags[slice(*span)], right, left, lengths
            )
            np.add.at(votes, chosen, 1)
        for counts in right, left, lengths:
            for room in reversed(range(counts.shape[-1] - 1)):
                counts[..., room] += counts[..., room + 1]
        return right, left, lengths, (2 * votes >= parts.f) | (self.test is None)

    def _outside(self, parts: Parts, is_wanted: np.ndarray) -> np.ndarray:
        weights = np.minimum(parts.f * is_wanted, 2**31 - 1).astype(np.int32)
        is_article, outside = self.text.lexicon.is_article, np.zeros(len(parts.f), np.int64)

        def free(runs: np.ndarray, span: Span) -> np.ndarray:
            return run_scans.free_occurrences(
                runs, weights, is_article[self.text.words_at(np.arange(*span))], self.longest
            )

        for numbers in self._each_slice(parts, self.longest + 1, free):
            np.add.at(outside, numbers, 1)
        return outside

    def _inner_runs(self, parts: Parts, numbers: np.ndarray, size: int) -> dict[Span, np.ndarray]:
        """The numbers of what the runs of this size hold, from each word to each other."""
        words: list[np.ndarray] = []
        for _ in range(size - 1):
            numbers, last = parts.halves(numbers)
            words.insert(0, last)
        words.insert(0, numbers)
        inner = {(start, start + 1): word for start, word in enumerate(words)}
        for start in range(size):
            for stop in range(start + 2, size + 1):
                inner[start, stop] = parts.words + places_of(
                    parts.slots, inner[start, stop - 1] << 32 | words[stop - 1]
                )
        return inner

    def _scan_for(self, parts: Parts, numbers: np.ndarray, word_of: np.ndarray) -> Scan:
        is_wanted = np.zeros(parts.starts[-1] + 1, bool)
        is_wanted[numbers] = True
        _ = parts.slots

        def find(span: Span) -> tuple[np.ndarray, ...]:
            runs = self._numbered(parts, self.longest, span, word_of)
            level, at = np.nonzero(is_wanted[runs])
            return runs[level, at].astype(np.int64), at + span[0], level.astype(np.int32)

        return Scan(numbers, find, sentence_slices(self.text, _SCANNED_TOKENS), _as_runs)


def index_ngrams(members: np.ndarray, vocabulary: int) -> tuple[Parts, np.ndarray]:
    """Index the n-grams `members` and all their sub-n-grams. Return the index and each n-gram's id.

    `members` is an array `(position, n-gram)` of word ids below `vocabulary`, padded with -1.
    """
    parts = Parts.of_words(np.zeros(vocabulary))
    # At [i, c], the number of the run of the current size from candidate c's word i.
    runs = members.astype(np.int64)
    numbers = runs[0].copy()
    for level in range(1, len(members)):
        goes_on = members[level:] >= 0
        asked = (runs[:-1] << 32 | members[level:])[goes_on]
        distinct, place = np.unique(asked, return_inverse=True)
        runs = np.full(goes_on.shape, -1, np.int64)
        runs[goes_on] = parts.starts[-1] + place
        numbers[goes_on[0]] = runs[0, goes_on[0]]
        parts = parts.with_level(distinct, np.zeros(len(distinct)))
    return parts, numbers


def _as_runs(found: Occurrences) -> Matches:
    first = found.first[found.bounds[0] : found.bounds[-1]]
    return Matches(
        found.bounds - found.bounds[0], first + np.arange(found.distances[0] + 1)[:, None]
    )


def _own_columns(typical: np.ndarray) -> dict[str, np.ndarray]:
    return {"key": typical[0] << _LENGTH_BITS | len(typical)}
