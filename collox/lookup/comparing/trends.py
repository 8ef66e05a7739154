"""What rises and falls over years, dates or other numbers."""

import math
from dataclasses import dataclass

import numpy as np

from collox.errors import ColloxError
from collox.lists.listing import Listing
from collox.lookup.comparing.counted_list import CountedList, count_one_corpus
from collox.lookup.comparing.counts import in_groups
from collox.lookup.comparing.rows import Rows, listing_facts
from collox.lookup.concordance import Concordance
from collox.lookup.document_groups import (
    UNKNOWN,
    DocumentGrouping,
    group_documents,
    list_ordered_keys,
)
from collox.lookup.periods import FEWEST_PERIODS, Binning
from collox.runtime.compiled import compiled
from collox.runtime.parallel import in_order, spans
from collox.runtime.progress import Progress, silent
from collox.store.corpus import Corpus
from collox.text.metadata.column import ColumnType
from collox.text.words import counted, first_few

MOST_PERIODS = 40
MERGED_PERIODS = 10


@dataclass(frozen=True)
class Trends:
    counted_list: CountedList
    is_counted: np.ndarray
    """For each document, whether it lies in a period."""
    key: str
    periods: list[str]
    rows: Rows
    """Risers first. After f, slope and p, each period has a column with its rate per million."""
    summary: str
    facts: dict[str, str]

    def get_concordance(self, row: int) -> Concordance:
        """Return the `f` occurrences of a row of `counted_list`."""
        return self.counted_list.corpora[0].get_concordance(row).in_documents(self.is_counted)


def trends(
    listing: Listing,
    over: str,
    where: tuple[str, ...] = (),
    periods: int | None = None,
    progress: Progress = silent,
) -> Trends:
    """For the slope, many values are merged into a few `periods` of equal width: a median slope is 0
    for all that is absent from most of them. The test needs no such help, and keeps more apart."""
    dataset, corpus = listing.dataset, listing.dataset.corpus
    if periods is not None and not FEWEST_PERIODS <= periods <= MOST_PERIODS:
        raise ColloxError(f"There may be {FEWEST_PERIODS} to {MOST_PERIODS} periods.")
    fine = _group_periods(corpus, over, where, MOST_PERIODS)
    default_count = MERGED_PERIODS if fine.is_merged else MOST_PERIODS
    coarse = _group_periods(corpus, over, where, periods or default_count)
    labels = [period.label for period in coarse.periods]
    positions = np.array([period.position for period in coarse.periods])
    fine_tokens = _count_tokens(corpus, fine.period_indexes)
    counted_list = count_one_corpus(dataset, progress=progress)
    counts = counted_list.corpora[0].counts
    ids = counted_list.select_rows(listing)
    f = in_groups(counts, ids, coarse.period_indexes)
    ids, f = ids[f.any(1)], f[f.any(1)]
    rates = 1e6 * f / _count_tokens(corpus, coarse.period_indexes)

    def test_rows(span: tuple[int, int]) -> np.ndarray:
        fine_rates = in_groups(counts, ids[slice(*span)], fine.period_indexes) / fine_tokens
        return np.stack([_theil_sen(positions, rates[slice(*span)]), _mann_kendall(fine_rates)])

    slope, p = np.hstack([np.zeros((2, 0)), *in_order(test_rows, spans(len(ids), 1 << 13))])
    columns = {"f": f.sum(1), "slope": slope, "p": _false_discovery_rates(p)} | dict(
        zip(labels, rates.T, strict=True)
    )
    summary = _summarize_periods(coarse)
    return Trends(
        counted_list=counted_list,
        is_counted=coarse.period_indexes >= 0,
        key=coarse.key,
        periods=labels,
        rows=Rows.by("slope", counted_list.descriptions, ids, columns),
        summary=summary,
        facts={"Over": summary, "In": ", ".join(where) or "all documents"} | listing_facts(listing),
    )


def _group_periods(
    corpus: Corpus, key: str, where: tuple[str, ...], max_count: int
) -> DocumentGrouping:
    """Group the documents that meet `where` into `FEWEST_PERIODS` to `max_count` periods."""
    column = corpus.metadata.get_column(key)
    grouping = group_documents(corpus, key, where, Binning(max_count))
    if len(grouping.periods) >= FEWEST_PERIODS:
        return grouping
    if len(column.ambiguous_indexes):
        raise column.create_ambiguity_error()
    if column.type is ColumnType.TEXT or column.key not in corpus.metadata.keys:
        others = ", ".join(list_ordered_keys(corpus))
        advice = f"Choose from: {others}." if others else f"{corpus.name} has no such metadata."
        raise ColloxError(
            f"A trend needs years, dates or numbers, and '{column.key}' has other values. {advice}"
        )
    raise ColloxError(
        f"A trend needs {FEWEST_PERIODS} periods, and '{column.key}' gives "
        f"{len(grouping.periods)}. Compare two parts instead."
    )


def _count_tokens(corpus: Corpus, period_indexes: np.ndarray) -> np.ndarray:
    return np.bincount(period_indexes + 1, np.diff(corpus.text.document_bounds))[1:]


def _summarize_periods(grouping: DocumentGrouping) -> str:
    key = grouping.key
    labels = [period.label for period in grouping.periods]
    sentences = [f"{len(labels)} periods by {key}, from {labels[0]} to {labels[-1]}."]
    if excluded_count := int((grouping.codes >= len(labels)).sum()):
        documents = counted(excluded_count, "document")
        if other_values := [label for label in grouping.labels[len(labels) :] if label != UNKNOWN]:
            sentences.append(
                f"Left out, as their {key} fits no period ({first_few(other_values)}) "
                f"or is missing: {documents}."
            )
        else:
            sentences.append(f"Left out, having no {key}: {documents}.")
    if grouping.note:
        sentences.append(grouping.note)
    return " ".join(sentences)


@compiled
def _theil_sen(x: np.ndarray, rates: np.ndarray) -> np.ndarray:
    """For each row, the median of the slopes between any two points."""
    found, slopes = np.zeros(len(rates)), np.empty(len(x) * (len(x) - 1) // 2)
    for row, y in enumerate(rates):
        count, rising, falling = 0, 0, 0
        for later in range(len(x)):
            for earlier in range(later):
                slopes[count] = slope = (y[later] - y[earlier]) / (x[later] - x[earlier])
                count, rising, falling = count + 1, rising + (slope > 0), falling + (slope < 0)
        if 2 * max(rising, falling) >= count:
            found[row] = np.median(slopes)
    return found


@compiled
def _mann_kendall(rates: np.ndarray) -> np.ndarray:
    """For each row, the two-sided p by the normal approximation."""
    n, found = rates.shape[1], np.ones(len(rates))
    for row, y in enumerate(rates):
        balance, variance = 0, n * (n - 1) * (2 * n + 5)
        for later in range(n):
            higher, equal = 0, 0
            for earlier in range(later):
                higher, equal = higher + (y[later] > y[earlier]), equal + (y[later] == y[earlier])
            balance += 2 * higher + equal - later
            # What t(t - 1)(2t + 5) gains when a group of t ties grows by one.
            variance -= 6 * equal * (equal + 2)
        if variance:
            found[row] = math.erfc(abs(balance) / math.sqrt(variance / 9))
    return found


def _false_discovery_rates(p: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's. SciPy's takes longer to import than the whole list to make."""
    order, adjusted = np.argsort(-p), np.empty(len(p))
    adjusted[order] = np.minimum.accumulate(p[order] * len(p) / np.arange(len(p), 0, -1))
    return adjusted
