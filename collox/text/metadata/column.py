"""One key of the documents' metadata, typed once as text, number or date."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from collox.errors import ColloxError
from collox.text.metadata.bounds import (
    Bounds,
    Interpretations,
    Notation,
    create_bounds,
    get_parsed_mask,
    select_notations,
)
from collox.text.metadata.dates import DateUnit, convert_to_periods, parse_dates, parse_timestamps
from collox.text.metadata.numbers import ZERO_PADDED, format_number, parse_numbers, parse_year_spans

MISSING_MARKERS = (
    *("", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "none", "null", "nil", "\\n"),
    *("unknown", "missing", "undated", "n.d.", "n.d", "nd", "s.d.", "0000-00-00"),
    *("#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"),
    *("?", "??", "???", "-", "--", "–", "—", ".", "_"),
)
"""These are missing values among numbers or dates. Among text, NA may be North America."""
MIN_PARSED_SHARE = 0.75
"""A column is typed if this share of its distinct values, or of its documents, parses."""
_SAMPLE_SIZE = 500


class ColumnType(Enum):
    TEXT = "text"
    NUMBER = "number"
    DATE = "date"


class AmbiguousValueError(ColloxError):
    """A result depends on the notation of a date or number, and no value decides the notation."""

    def __init__(self, column: MetadataColumn, value: str, alternatives: Sequence[str]) -> None:
        if column.type is ColumnType.DATE:
            hint = "Write dates as YYYY-MM-DD"
        else:
            hint = "Write numbers with a decimal point and no thousands separator"
        super().__init__(
            f"The {column.type.value} '{value}' for '{column.key}' is ambiguous: it may be "
            f"{' or '.join(alternatives)}. {hint}, and build the corpus again if the value is in "
            "its metadata."
        )


@dataclass(frozen=True, eq=False)
class MetadataColumn:
    """The values of one metadata key. Strings that differ only in case or spacing are one value."""

    key: str
    codes: np.ndarray
    """For each document, the index of its value in the other fields."""
    spellings: pd.Series
    """The most frequent spelling of each value. It is empty for documents that lack the key."""
    normalized: pd.Series
    """Each value after `normalize_strings`."""
    type: ColumnType = ColumnType.TEXT
    interpretations: Interpretations = field(default_factory=dict)
    """The values in each notation that fits the column. Text has none."""

    @cached_property
    def is_missing(self) -> np.ndarray:
        """For each value, whether it stands for no value."""
        markers = [""] if self.type is ColumnType.TEXT else MISSING_MARKERS
        return self.normalized.isin(markers).to_numpy()

    @cached_property
    def ambiguous_indexes(self) -> np.ndarray:
        """The indexes of the values that differ between the notations."""
        return _find_differences([bounds["low"] for bounds in self.interpretations.values()])

    @cached_property
    def bounds(self) -> Bounds | None:
        """The values as far as all notations agree, or None if they cannot be ordered.

        If the order of day and month is ambiguous, each date is widened to its year.
        """
        alternatives = list(self.interpretations.values())
        if len(self.ambiguous_indexes) and self.type is ColumnType.DATE:
            alternatives = list(map(_widen_to_years, alternatives))
        if not alternatives or len(_find_differences([bounds["low"] for bounds in alternatives])):
            return None
        return alternatives[0]

    @cached_property
    def value_count(self) -> int:
        """The number of distinct numbers or dates, or else of distinct strings."""
        if self.bounds is None:
            return int((~self.is_missing).sum())
        return self.bounds["low"].nunique()

    def format_value(self, value: float) -> str:
        """Format a number, or a day counted from 1970-01-01."""
        if self.type is ColumnType.DATE:
            return str(np.datetime64(int(value), "D"))
        return format_number(value)

    def create_ambiguity_error(self, index: int | None = None) -> AmbiguousValueError:
        """Describe the ambiguous value at `index`, by default the first."""
        index = int(self.ambiguous_indexes[0]) if index is None else index
        values = dict.fromkeys(bounds["low"][index] for bounds in self.interpretations.values())
        return AmbiguousValueError(
            self, self.spellings[index], list(map(self.format_value, values))
        )


def normalize_strings(strings: pd.Series) -> pd.Series:
    """Return `strings` in lowercase and NFKC, with each run of white space as one space."""
    # With \s in a pattern, and in `normalize`, pandas loops in Python instead of using Arrow.
    composed = pd.Series(pc.utf8_normalize(pa.array(strings), "NFKC"), strings.index, dtype="str")
    spaced = composed.str.replace("[ \t\r\n]+", " ", regex=True).str.strip()
    return spaced.str.lower().str.replace("ς", "σ")


def parse_column(key: str, cells: Sequence[str]) -> MetadataColumn:
    """Infer the type of the column `key` from `cells`, one for each document and empty if missing."""
    spelling_codes, spellings = pd.Series(cells, dtype="str").factorize()
    value_codes, normalized = normalize_strings(pd.Series(spellings)).factorize()
    by_frequency = np.argsort(-np.bincount(spelling_codes), kind="stable")
    _, first_indexes = np.unique(value_codes[by_frequency], return_index=True)
    codes = value_codes[spelling_codes]
    strings = pd.Series(normalized)
    column_type, interpretations = _infer_type(key, strings, np.bincount(codes))
    return MetadataColumn(
        key=key,
        codes=codes,
        spellings=pd.Series(spellings[by_frequency[first_indexes]]).str.strip(),
        normalized=strings,
        type=column_type,
        interpretations={
            notation: bounds.reindex(strings.index) for notation, bounds in interpretations.items()
        },
    )


def _infer_type(
    key: str, strings: pd.Series, document_counts: np.ndarray
) -> tuple[ColumnType, Interpretations]:
    """Return the type that parses the most of the distinct `strings`, and their values."""
    strings = strings[~strings.isin(MISSING_MARKERS)]
    if not strings.str.contains("[0-9]").any():
        return ColumnType.TEXT, {}
    if (days := parse_timestamps(key, strings)) is not None:
        return ColumnType.DATE, {Notation.YEAR_FIRST: days}
    parsers = {ColumnType.NUMBER: _parse_number_column, ColumnType.DATE: _parse_date_column}
    sample = strings.sample(min(len(strings), _SAMPLE_SIZE), random_state=0)
    # The first type wins a tie. 20190304 is a date, but 2019 and 2019.5 are numbers.
    if sample.str.fullmatch("[0-9]{8}").any():
        parsers = dict(reversed(parsers.items()))
    best: tuple[ColumnType, Interpretations] = ColumnType.TEXT, {}
    best_count = 0
    for column_type, parse in parsers.items():
        # A sample rejects a large column of names or identifiers quickly.
        if len(sample) < len(strings) and get_parsed_mask(parse(sample)).mean() < 0.5:
            continue
        interpretations = parse(strings)
        is_parsed = get_parsed_mask(interpretations)
        share = is_parsed.mean()
        if share >= 0.5:
            share = max(share, np.average(is_parsed, weights=document_counts[strings.index]))
        if share >= MIN_PARSED_SHARE and is_parsed.sum() > best_count:
            best = column_type, interpretations
            best_count = is_parsed.sum()
        if best_count == len(strings):
            break
    return best


def _parse_date_column(strings: pd.Series) -> Interpretations:
    return select_notations(parse_dates(strings))


def _parse_number_column(strings: pd.Series) -> Interpretations:
    """Parse numbers and year spans, but never give 007 and 7, or 1990s and 1990, one value."""
    interpretations = select_notations(parse_numbers(strings))
    numbers = next(iter(interpretations.values()))["low"]
    is_padded = strings.str.fullmatch(ZERO_PADDED)
    if is_padded.any() and numbers.duplicated(keep=False)[is_padded].any():
        return {Notation.DECIMAL_POINT: create_bounds(pd.Series(np.nan, strings.index))}
    years = parse_year_spans(strings[numbers.isna()]).dropna().drop_duplicates(keep=False)
    if years.empty:
        return interpretations
    spans = create_bounds(years[~years.isin(numbers)])
    return {notation: bounds.fillna(spans) for notation, bounds in interpretations.items()}


def _find_differences(alternatives: Sequence[pd.Series]) -> np.ndarray:
    """Return the indexes at which the equally long `alternatives` are not all equal or all NaN."""
    if not alternatives:
        return np.zeros(0, int)
    return np.flatnonzero(np.ptp(np.array(alternatives), axis=0) > 0)


def _widen_to_years(bounds: Bounds) -> Bounds:
    days = bounds["low"].dropna()
    years = convert_to_periods(days.to_numpy(), DateUnit.YEAR)
    first_day, last_day = (
        pd.Series(years.asfreq("D", end).asi8, days.index) for end in ("start", "end")
    )
    return create_bounds(first_day, last_day).reindex(bounds.index)
