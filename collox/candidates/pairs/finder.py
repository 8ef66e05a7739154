"""Counting one kind of pair, and finding its occurrences."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from collox.candidates.candidate import Funnel
from collox.candidates.description import describe, spellings
from collox.candidates.finder import Build, Scan, Wanted
from collox.candidates.occurrences import (
    BATCH_OCCURRENCES,
    Hits,
    Occurrences,
    each_one,
    group_by_key,
    occurrence_batches,
)
from collox.candidates.pairs.context_scores import ContextScorer
from collox.candidates.pairs.counting import PairCounts, count_slice, merge_counts
from collox.candidates.pairs.pairing import KeySpace, Pairing, PairTokens, PairTypes, pattern_matrix
from collox.candidates.settings import Counting
from collox.measures import score_counts
from collox.runtime.files import load, save
from collox.runtime.parallel import in_order, spans
from collox.runtime.progress import Progress, part
from collox.text.tokens import SLICE_TOKENS, Text, Tokens, runs

_ROWS_AT_ONCE = 122_880
"""One of DuckDB's row groups."""


@dataclass(frozen=True)
class PairFinder:
    """The Finder of every kind of pair."""

    text: Text
    pairing: Pairing

    def count(self, build: Build) -> tuple[Funnel, Iterator[pa.Table]]:
        progress, contexts = build.progress, None
        found = self._counted(build, part(progress, 0, 0.2))
        if build.windows and len(found.f):
            contexts = ContextScorer(
                self.text, build.windows, found, build.folder, build.batch, part(progress, 0.2, 0.4)
            )
        funnel = Funnel(found.n, found.pair_types, found.frequent_types, len(found.f))
        return funnel, candidate_rows(self, found, contexts, build.batch, part(progress, 0.4, 1))

    def hits(self, key: int) -> Hits:
        word_id = int(self.pairing.anchor_words(self.pairing.space.decode(np.array([key])))[0])
        return self._find_hits(self.pairing, key, self.text.positions_of(word_id, word_id))

    def find_hits_with_any_tags(self, key: int) -> Hits:
        lexicon = self.text.lexicon
        spelling_of = lexicon.spelling_of
        space = KeySpace.of(self.text, Counting(), self.pairing.space.links)
        space = space._replace(word_of=spelling_of[lexicon.word_of])
        word1, word2, link = space.decode(np.array([key]))
        types = PairTypes(spelling_of[word1], spelling_of[word2], link)
        spelling = self.pairing.anchor_words(types)[0]
        first_word, stop_word = np.searchsorted(spelling_of, [spelling, spelling + 1]).tolist()
        anchors = self.text.positions_of(first_word, stop_word - 1)
        pairing = replace(self.pairing, space=space)
        return self._find_hits(pairing, int(space.encode(types)[0]), anchors)

    def _find_hits(self, pairing: Pairing, key: int, anchors: np.ndarray) -> Hits:
        def find(span: tuple[int, int]) -> np.ndarray:
            pairs = pairing.pair_tokens(self.text.tokens, anchors[slice(*span)])
            first = pairs.first[wanted := pairs.key == key]
            return np.stack([first, first + pairs.gap[wanted]])

        return Hits(np.concatenate(list(in_order(find, spans(len(anchors), 1 << 18))), axis=1))

    def occurrences(
        self, keys: np.ndarray, f: np.ndarray, batch: int = BATCH_OCCURRENCES
    ) -> Iterator[tuple[slice, Occurrences]]:
        return occurrence_batches(self._pair_tokens, self._slices(SLICE_TOKENS), keys, f, batch)

    def members(self, keys: np.ndarray, f: np.ndarray) -> Iterator[np.ndarray]:
        return each_one(self.occurrences(keys, f), Occurrences.as_pairs)

    def scan(self, wanted: Wanted) -> Scan:
        link, links = self.pairing.links_of(self.text, wanted.columns)
        space = self.pairing.space._replace(
            words=wanted.vocabulary, links=links, word_of=wanted.word_of
        )
        shared = replace(self, pairing=replace(self.pairing, space=space))
        keys = space.encode(PairTypes(wanted.words[0], wanted.words[1], link))
        return Scan(keys, shared._pair_tokens, self._slices(SLICE_TOKENS), Occurrences.as_pairs)

    def around(self, positions: np.ndarray, min_freq: int) -> pa.Table:
        text, pairing = self.text, self.pairing
        starts, stops = map(np.unique, text.sentences_around(positions))
        pairs = pairing.pair_tokens(text.tokens, runs(starts, stops)[1])
        is_own = np.isin(pairs.first, positions) | np.isin(pairs.first + pairs.gap, positions)
        pairs = PairTokens(*(column[is_own] for column in pairs))
        keys, f = np.unique(pairs.key, return_counts=True)
        keys, f = keys[f >= min_freq], f[f >= min_freq]
        if not len(keys):
            return pa.table({})
        types, found = pairing.space.decode(keys), group_by_key(keys, f, lambda _: pairs, [None])
        columns = _member_columns(text, types) | pairing.link_columns(text, types)
        return pa.table(columns | spellings(text, found) | {"f": f})

    def words(self, keys: np.ndarray) -> np.ndarray:
        return np.stack(self.pairing.space.decode(keys)[:2])

    def reordered_frequencies(self, keys: np.ndarray) -> np.ndarray:
        space = self.pairing.space
        reordered = space.encode(self.pairing.reordered(space.decode(keys)))
        distinct, which = np.unique(reordered, return_inverse=True)

        def count(span: tuple[int, int]) -> np.ndarray:
            found = np.sort(self._pair_tokens(span).key)
            return np.searchsorted(found, distinct, "right") - np.searchsorted(found, distinct)

        frequencies = np.asarray(sum(in_order(count, self._slices(SLICE_TOKENS))))[which]
        return np.where(reordered == keys, 0, frequencies)

    def _pair_tokens(self, span: tuple[int, int]) -> PairTokens:
        return self.pairing.pair_tokens(self.text.tokens, np.arange(*span))

    def _slices(self, pair_tokens: int) -> list[tuple[int, int]]:
        return spans(len(self.text), pair_tokens // self.pairing.pairs_per_token)

    def _counted(self, build: Build, progress: Progress) -> PairCounts:
        lexicon, slices, parts = self.text.lexicon, self._slices(2 * SLICE_TOKENS), []
        wanted = pattern_matrix(build.patterns, lexicon.tags)
        save(self.pairing, build.folder / "pairing")
        for path in build.workers.map(partial(_count, build.folder), slices):
            parts.append(path)
            progress(0.6 * len(parts) / len(slices), "Counting pairs")

        def keep(types: PairTypes) -> np.ndarray:
            return wanted[lexicon.tag_of[types.word1], lexicon.tag_of[types.word2]]

        found = merge_counts(self.pairing, parts, build.min_freq, keep)
        for path in parts:
            path.unlink()
        return found


def _count(folder: Path, span: tuple[int, int]) -> Path:
    return count_slice(
        load(folder / "pairing"), Tokens.open(folder.parent), span, folder / f"counts-{span[0]}"
    )


def candidate_rows(
    finder: PairFinder,
    candidates: PairCounts,
    contexts: ContextScorer | None,
    batch: int,
    progress: Progress,
) -> Iterator[pa.Table]:
    """The candidates with all that is stored about them, a few at a time."""
    text, total, f = finder.text, len(candidates.f), candidates.f
    for rows, found in finder.occurrences(candidates.key, f, batch):
        step = part(progress, rows.start / total, rows.stop / total)
        scores = contexts.score(rows, found, part(step, 0, 0.9)) if contexts else {}
        for start, stop in spans(rows.stop - rows.start, _ROWS_AT_ONCE):
            part(step, 0.9 if contexts else 0, 1)(start / (rows.stop - rows.start), "Scoring")
            own = slice(rows.start + start, rows.start + stop)
            pieces = found._replace(bounds=found.bounds[start : stop + 1]).pieces()
            described = pa.concat_tables(
                in_order(lambda piece: pa.table(describe(text, piece, piece.as_pairs())), pieces)
            )
            counts = {"f": f[own], "f1": candidates.f1[own], "f2": candidates.f2[own]}
            counts["n"] = np.full(stop - start, candidates.n)
            types = PairTypes(*(column[own] for column in candidates.types))
            yield pa.table(
                {"id": np.arange(own.start, own.stop), "key": candidates.key[own]}
                | _member_columns(text, types)
                | finder.pairing.link_columns(text, types)
                | dict(zip(described.column_names, described.columns, strict=True))
                | counts
                | score_counts(**counts, family_size=total)
                | {key: values[start:stop] for key, values in scores.items()}
            )


def _member_columns(text: Text, types: PairTypes) -> dict[str, pa.Array]:
    columns = {}
    for side, words in (1, types.word1), (2, types.word2):
        member = text.lexicon.words.take(words)
        for name, source in ("word", "text"), ("pos", "pos"), ("features", "features"):
            columns[f"{name}{side}"] = member[source]
    return columns
