"""Grouping a corpus's documents by one metadata key, for distributions, trends and menus."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from collox.lookup.periods import Binning, Period, assign_periods
from collox.store.corpus import Corpus, kept
from collox.text.metadata.column import ColumnType
from collox.text.metadata.table import DOCUMENT_KEY
from collox.text.subcorpus import select_documents

UNKNOWN = "(not given)"


@dataclass(frozen=True)
class DocumentGrouping:
    key: str
    codes: np.ndarray
    """For each document, the index of its group in `labels`, or -1 if it is not selected."""
    labels: list[str]
    """The labels of the `periods`, then any other values, then UNKNOWN if a document has none."""
    periods: list[Period]
    """The groups of numbers or dates, in ascending order."""
    note: str = ""
    """For ambiguous dates, why they are grouped by year alone."""

    @cached_property
    def period_indexes(self) -> np.ndarray:
        """For each document, the index of its period, or -1."""
        return np.where(self.codes < len(self.periods), self.codes, -1)

    @property
    def is_merged(self) -> bool:
        return any(period.is_merged for period in self.periods)


@kept(32)
def group_documents(
    corpus: Corpus, key: str, where: tuple[str, ...] = (), binning: Binning | None = None
) -> DocumentGrouping:
    """Group the documents that meet `where` by `key`. Only they determine the periods."""
    column = corpus.metadata.get_column(key)
    is_selected = select_documents(corpus.metadata, where)
    is_present = np.bincount(column.codes[is_selected], minlength=len(column.spellings)) > 0
    group_indexes = np.full(len(column.spellings), -1)
    periods: list[Period] = []
    note = ""
    # The documents' names stay names, even if they are numbers.
    if column.bounds is not None and column.key in corpus.metadata.keys:
        period_indexes, periods = assign_periods(
            column, column.bounds[is_present].dropna(), binning
        )
        group_indexes[period_indexes.index] = period_indexes
        if len(column.ambiguous_indexes):
            note = f"Only years are used. {column.create_ambiguity_error()}"
    is_other = is_present & (group_indexes < 0) & ~column.is_missing
    group_indexes[is_other] = len(periods) + np.arange(is_other.sum())
    labels = [period.label for period in periods] + column.spellings[is_other].tolist()
    if (is_missing := is_present & column.is_missing).any():
        group_indexes[is_missing] = len(labels)
        labels.append(UNKNOWN)
    codes = np.where(is_selected, group_indexes[column.codes], -1)
    return DocumentGrouping(key=column.key, codes=codes, labels=labels, periods=periods, note=note)


def list_grouping_keys(corpus: Corpus) -> list[str]:
    """Return the keys that divide `corpus`: numbers and dates, then text, then the documents."""
    columns = [corpus.metadata.get_column(key) for key in corpus.metadata.keys]
    dividing = [column for column in columns if len(column.spellings) > 1]
    dividing.sort(key=lambda column: column.bounds is None or column.value_count < 2)
    return list(dict.fromkeys([*(column.key for column in dividing), DOCUMENT_KEY]))


def list_ordered_keys(corpus: Corpus) -> list[str]:
    """Return the keys with several numbers or dates. Those with ambiguous values come last."""
    columns = [corpus.metadata.get_column(key) for key in corpus.metadata.keys]
    typed = [column for column in columns if column.type is not ColumnType.TEXT]
    ordered = [column for column in typed if column.bounds is not None and column.value_count > 1]
    ambiguous = [column for column in typed if len(column.ambiguous_indexes)]
    return list(dict.fromkeys(column.key for column in (*ordered, *ambiguous)))


def list_values(corpus: Corpus, key: str, max_count: int) -> list[str]:
    """Return the periods of `key` in order, then its other values by descending frequency.

    The list is empty if `key` has more than `max_count` numbers or strings.
    """
    column = corpus.metadata.get_column(key)
    has_dates = column.type is ColumnType.DATE and column.bounds is not None
    if column.value_count > max_count and not has_dates:
        return []
    grouping = group_documents(corpus, key)
    period_count = len(grouping.periods)
    others = period_count + np.argsort(-np.bincount(grouping.codes)[period_count:], kind="stable")
    labels = [grouping.labels[index] for index in (*range(period_count), *others[:max_count])]
    return [label for label in labels if label != UNKNOWN]
