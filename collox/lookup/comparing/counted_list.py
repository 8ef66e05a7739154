"""The rows of a comparison or a trend, counted in each document of one corpus or of two.

A row is words, with their relation if the kind has one. All taggings of the words are one row and
are counted, also those that are no candidate.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import cast

import numpy as np
import pandas as pd
import pyarrow as pa

from collox.candidates.finder import PairFinding, Scan, Wanted
from collox.candidates.occurrences import Hits, group_by_key
from collox.lists.listing import Listing
from collox.lookup.comparing.counts import DocumentCounts, count_by_document
from collox.lookup.comparing.descriptions import (
    NO_ROW,
    describe_candidates,
    describe_shared_rows,
    find_main_candidates,
)
from collox.lookup.comparing.tokenization import create_ngram_scans, find_segmentation
from collox.lookup.comparing.vocabulary import Vocabulary, check_comparable, create_vocabulary
from collox.lookup.concordance import Concordance
from collox.runtime.progress import Progress, part
from collox.store.cache import cached_frame
from collox.store.corpus import Corpus, Prepared, kept
from collox.store.dataset import Dataset
from collox.text.words import counted


@dataclass(frozen=True)
class CorpusCounts:
    """The rows of a `CountedList` in one corpus."""

    corpus: Corpus
    counts: DocumentCounts
    find_hits: Callable[[int], Hits]

    def get_concordance(self, row: int) -> Concordance:
        return Concordance(self.corpus, self.find_hits(row))


@dataclass(frozen=True)
class CountedList:
    row_of: dict[Dataset, np.ndarray]
    """Each candidate's row, or -1, for each corpus that was built with the kind."""
    descriptions: pa.Table
    corpora: list[CorpusCounts]
    notes: list[str]

    def select_rows(self, listing: Listing) -> np.ndarray:
        """Return the rows that have a candidate in `listing`, in ascending order."""
        rows = np.unique(self.row_of[listing.dataset][listing.ids()])
        return rows[rows != NO_ROW]


def _count_one_corpus(dataset: Dataset, progress: Progress) -> CountedList:
    """The pass over the text is cached on disk."""
    dataset.corpus.require_text()

    @cache
    def create_scan() -> Scan:
        vocabulary = create_vocabulary([dataset.corpus], dataset.kind)
        return _create_scans(
            [dataset], [dataset.corpus], vocabulary, vocabulary.encode_members(dataset)
        )[0]

    def assign_rows() -> pd.DataFrame:
        return pd.DataFrame({"row": pd.factorize(create_scan().numbers)[0]})

    def count_rows() -> pd.DataFrame:
        return count_by_document(dataset.text, _select(create_scan(), main_ids), progress)

    keys, frequencies = (column.to_numpy() for column in dataset.columns(["key", "f"]).columns)
    row_of = cached_frame(dataset, "row of each candidate", assign_rows)["row"].to_numpy()
    main_ids = find_main_candidates(row_of, frequencies)
    counts = DocumentCounts.of(cached_frame(dataset, "rows by document", count_rows), len(main_ids))

    def find_hits(row: int) -> Hits:
        return _find_hits_with_any_tags(dataset, int(keys[main_ids[row]]))

    return CountedList(
        row_of={dataset: row_of},
        descriptions=describe_candidates(dataset).take(main_ids),
        corpora=[CorpusCounts(dataset.corpus, counts, find_hits)],
        notes=[],
    )


def _count_two_corpora(dataset: Dataset, reference: Corpus, progress: Progress) -> CountedList:
    check_comparable(dataset, reference)
    progress(0, "Matching the words")
    kind = dataset.kind
    corpora = [dataset.corpus, reference]
    sources = [Dataset(corpus, kind.name) for corpus in corpora if kind.name in corpus.about.kinds]
    texts = [corpus.text for corpus in corpora]
    vocabulary = create_vocabulary(corpora, kind)
    segmentation = find_segmentation(texts, vocabulary)
    members = np.hstack([vocabulary.encode_members(source) for source in sources])
    if kind.is_contiguous:
        scans = create_ngram_scans(texts, vocabulary, segmentation, members)
        is_countable = np.ones(members.shape[1], bool)
    else:
        scans = _create_scans(sources, corpora, vocabulary, members)
        is_countable = ~(segmentation.is_mostly_split[members] & (members >= 0)).any(axis=0)
    row_of = np.full(len(is_countable), NO_ROW)
    row_of[is_countable] = pd.factorize(scans[0].numbers[is_countable])[0]

    frequencies = np.concatenate([source.columns(["f"])[0].to_numpy() for source in sources])
    main_ids = find_main_candidates(row_of, frequencies)
    corpus_counts = [
        _count_corpus(
            corpus, _select(scan, main_ids), kind.is_contiguous, part(progress, start, start + 0.45)
        )
        for corpus, scan, start in zip(corpora, scans, (0.1, 0.55), strict=True)
    ]
    descriptions = describe_shared_rows(
        sources,
        row_of=row_of,
        frequencies=frequencies,
        counted_words=vocabulary.decode_members(members),
        row_totals=np.sum([side.counts.sum_by_row() for side in corpus_counts], axis=0),
    )
    notes = [vocabulary.note] if vocabulary.note else []
    if not is_countable.all():
        excluded = members[:, ~is_countable][:, 0]
        example = vocabulary.words[excluded[segmentation.is_mostly_split[excluded].argmax()]]
        notes.append(
            f"Left out: {counted(int((~is_countable).sum()), 'candidate')} with a word that one "
            f"corpus has as several tokens, such as '{example}'. The kinds surface, phrase and "
            "term count those."
        )
    row_of_source = dict(zip(sources, np.split(row_of, [dataset.size]), strict=False))
    return CountedList(row_of_source, descriptions, corpus_counts, notes)


count_one_corpus = Prepared(_count_one_corpus, 3)
count_two_corpora = Prepared(_count_two_corpora, 3)


def _create_scans(
    sources: Sequence[Dataset],
    corpora: Sequence[Corpus],
    vocabulary: Vocabulary,
    members: np.ndarray,
) -> list[Scan]:
    """Create the kind's own scan of each corpus, by the first source's settings and with any tags."""
    kind = sources[0].kind
    links = pa.concat_tables(
        (source.columns(["relation", "head", *kind.each("link")]) for source in sources),
        promote_options="permissive",
    )
    counting = replace(sources[0].about.counting, count_only=())
    return [
        kind.finder(corpus.text, counting).scan(
            Wanted(members, links, word_of, len(vocabulary.words))
        )
        for corpus, word_of in zip(corpora, vocabulary.word_of, strict=True)
    ]


def _select(scan: Scan, candidate_ids: np.ndarray) -> Scan:
    return scan._replace(numbers=scan.numbers[candidate_ids])


@kept(8)
def _find_hits_with_any_tags(dataset: Dataset, key: int) -> Hits:
    if dataset.kind.has_lengths:
        return dataset.finder().hits(key)
    return cast("PairFinding", dataset.finder()).find_hits_with_any_tags(key)


def _count_corpus(
    corpus: Corpus, scan: Scan, is_contiguous: bool, progress: Progress
) -> CorpusCounts:
    counts = DocumentCounts.of(count_by_document(corpus.text, scan, progress), len(scan.numbers))
    return CorpusCounts(corpus, counts, partial(_scan_for_hits, scan, counts, is_contiguous))


def _scan_for_hits(scan: Scan, counts: DocumentCounts, is_contiguous: bool, row: int) -> Hits:
    frequency = counts.f[counts.bounds[row] : counts.bounds[row + 1]].sum(keepdims=True)
    occurrences = group_by_key(scan.numbers[row : row + 1], frequency, scan.find, scan.slices)
    if is_contiguous:
        return Hits(occurrences.first[None], (occurrences.first + occurrences.gap)[None])
    return Hits(np.sort(scan.members(occurrences).positions, axis=0))
