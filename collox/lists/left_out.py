"""The pairs that a search would find, had the build kept every pattern. They are counted on request."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import permutations
from typing import Any, NamedTuple, cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.candidates.finder import PairFinding
from collox.candidates.patterns import expand_patterns
from collox.lists.filters import Filters
from collox.lists.word_search import resolve_word_search
from collox.store.corpus import kept
from collox.store.dataset import Dataset
from collox.store.query import MemberOptions
from collox.text.lexicon import Lexicon

MOST_OCCURRENCES = 200_000
"""Of a commoner word only so many are looked at, so that a search stays quick."""


class LeftOut(NamedTuple):
    pairs: list[tuple[str, str, int]]
    """Wording, pattern and frequency, the commonest first."""
    is_exact: bool


def left_out_by_patterns(dataset: Dataset, filters: Filters, built: Filters) -> LeftOut:
    """Those that pass the filters on words, frequency and grammar. They have no scores to test."""
    normalise, each = dataset.about.normaliser, dataset.kind.each
    rows, is_exact = _matching(dataset, normalise(" ".join((filters.word or "").split())))
    tags = dataset.corpus.text.lexicon.tags
    wanted = expand_patterns(filters.pattern or ["all"], tags)
    wanted -= expand_patterns(built.pattern, tags)
    listed, stopped = (
        {normalise(word.strip()) for word in words} for words in (filters.words, filters.stop_words)
    )
    found = Counter[tuple[str, str]]()
    for row in rows:
        words, pattern, forms = (
            tuple(row[key] for key in each(name)) for name in ("word", "pos", "form")
        )
        if (
            pattern in wanted
            and (filters.min_freq or 0) <= row["f"]
            and (filters.max_freq is None or row["f"] <= filters.max_freq)
            and (not filters.relation or row.get("relation") in filters.relation)
            and not (filters.no_names and "PROPN" in pattern)
            and (not listed or listed.intersection(words))
            and stopped.isdisjoint(words)
        ):
            found[" ".join(forms), ":".join(pattern)] += row["f"]
    return LeftOut([(*pair, f) for pair, f in found.most_common()], is_exact)


@kept(16)
def _matching(dataset: Dataset, typed: str) -> tuple[list[dict[str, Any]], bool]:
    """Pairs of any pattern that the search matches as `Query.spelled` does, and if that is all."""
    text = dataset.corpus.text
    readings = resolve_word_search(dataset, typed).readings

    def find_rarest_member(reading: Sequence[MemberOptions]) -> np.ndarray:
        word_ids = (_find_option_word_ids(text.lexicon, options) for options in reading)
        return min(word_ids, key=lambda ids: text.lexicon.frequency[ids].sum())

    # A pair has every member of a reading, so the rarest member leads to all its pairs.
    words = reduce(np.union1d, map(find_rarest_member, readings))
    if not len(words):
        return [], True
    # One word's parts of speech have neighbouring numbers, and take one pass over the text.
    ranges = np.split(words, np.flatnonzero(np.diff(words) > 1) + 1)
    found = [text.positions_of(own[0], own[-1], MOST_OCCURRENCES + 1) for own in ranges]
    positions = np.sort(np.concatenate(found))
    rows = cast(PairFinding, dataset.finder()).around(
        positions[:MOST_OCCURRENCES], dataset.about.counting.min_freq
    )

    def is_match(row: dict[str, Any]) -> bool:
        members = [(row["word1"], row["pos1"]), (row["word2"], row["pos2"])]
        return any(
            all(
                (word, None) in options or (word, tag) in options
                for (word, tag), options in zip(ordered, reading, strict=True)
            )
            for reading in readings
            for ordered in permutations(members, len(reading))
        )

    return list(filter(is_match, rows.to_pylist())), len(positions) <= MOST_OCCURRENCES


def _find_option_word_ids(lexicon: Lexicon, options: MemberOptions) -> np.ndarray:
    words = pa.array([word for word, _ in options], lexicon.words["text"].type)
    return np.flatnonzero(pc.is_in(lexicon.words["text"], words))
