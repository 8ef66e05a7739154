"""Dividing numbers or dates into periods."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

import numpy as np
import pandas as pd

from collox.text.metadata.bounds import Bounds
from collox.text.metadata.column import ColumnType, MetadataColumn
from collox.text.metadata.dates import MAX_DAYS, DateUnit, convert_to_periods
from collox.text.metadata.numbers import ZERO_PADDED, format_number, parse_year_spans

FEWEST_PERIODS = 3
"""The minimum for a trend."""
_MAX_DISTINCT_DATES = 100
_MIN_CALENDAR_PERIODS = 6
"""More than `_MAX_DISTINCT_DATES` dates become years or months, if that gives this many periods."""
_GAP_FACTOR = 1.5
"""Consecutive values have a gap between them if they are this many steps apart."""


@dataclass(frozen=True)
class Binning:
    """How to merge more than `max_count` values into periods of equal width."""

    max_count: int
    is_round: bool = False
    """Whether to use round widths and limits, such as decades, for at most half as many periods.
    Otherwise the periods start at the first value."""


CHART_BINNING = Binning(60, is_round=True)


@dataclass(frozen=True)
class Period:
    label: str
    """Its value, or FIRST..LAST. As a condition, this selects the period's documents."""
    position: float
    """The midpoint of its first and last value. For dates it is in years."""
    coordinate: float | str
    """Where a chart draws it: the position, or an ISO date if the unit is shorter than a year."""
    is_merged: bool
    follows_gap: bool
    """Whether a period without documents lies between this one and the one before."""


@dataclass(frozen=True)
class _Scale:
    """Numbers, or dates in one unit."""

    values: pd.DataFrame
    """By the index of the column's value: `ordinal`, in which periods have equal width; `position`;
    and `low`, the number or first day."""
    format_label: Callable[[float], str]
    """Formats an ordinal."""
    unit: DateUnit | None = None

    @property
    def is_calendar(self) -> bool:
        return self.unit not in (None, DateUnit.YEAR)


def assign_periods(
    column: MetadataColumn, bounds: Bounds, binning: Binning | None
) -> tuple[pd.Series, list[Period]]:
    """Divide the values `bounds` of `column` into periods, none of which is empty.

    Return the period index of each value, and the periods. A date that is less precise than the
    periods gets no index.
    """
    if bounds.empty:
        return pd.Series([], pd.Index([], dtype=int), dtype=int), []
    is_date = column.type is ColumnType.DATE
    scale = _scale_dates(bounds) if is_date else _scale_numbers(column, bounds)
    ordinals, value_indexes = np.unique(scale.values["ordinal"], return_inverse=True)
    if (
        binning
        and len(ordinals) > binning.max_count
        and not (binning.is_round and scale.is_calendar)
    ):
        bins = (_bin_roundly if binning.is_round else _bin_from_start)(ordinals, binning.max_count)
        bins, bin_indexes = np.unique(bins, return_inverse=True)
        has_gap = np.diff(bins) > 1
        period_indexes = bin_indexes[value_indexes]
    else:
        has_gap = np.diff(ordinals) >= _GAP_FACTOR * _infer_step(ordinals, scale.unit)
        period_indexes = value_indexes
    groups = scale.values.groupby(period_indexes)
    limits = zip(
        groups.min().itertuples(), groups.max().itertuples(), [False, *has_gap], strict=True
    )
    periods = []
    for first, last, follows_gap in limits:
        labels = map(scale.format_label, dict.fromkeys((first.ordinal, last.ordinal)))
        position = (first.position + last.position) / 2
        middle = (first.low + last.low) / 2
        periods.append(
            Period(
                label="..".join(labels),
                position=position,
                coordinate=column.format_value(middle) if scale.is_calendar else position,
                is_merged=first.ordinal != last.ordinal,
                follows_gap=bool(follows_gap),
            )
        )
    return pd.Series(period_indexes, scale.values.index), periods


def _scale_numbers(column: MetadataColumn, bounds: Bounds) -> _Scale:
    numbers = bounds["low"]
    strings = column.normalized[numbers.index]
    keeps_spelling = strings.str.fullmatch(ZERO_PADDED) | parse_year_spans(strings).notna()
    indexes = numbers.index[keeps_spelling]
    spellings = dict(zip(numbers[indexes], column.spellings[indexes], strict=True))
    return _Scale(
        values=pd.DataFrame({"ordinal": numbers, "position": numbers, "low": numbers}),
        format_label=lambda number: spellings.get(number) or format_number(number),
    )


def _scale_dates(bounds: Bounds) -> _Scale:
    unit = _choose_unit(bounds)
    days = _get_first_days(bounds, unit)
    periods = convert_to_periods(days.to_numpy(), unit)
    if unit is DateUnit.DAY:
        fractions = (periods.day_of_year - 1) / (365 + periods.is_leap_year)
    else:
        fractions = (periods.asfreq("M", "start").month - 1) / 12
    # Ordinals of years count from 0, so that round limits are decades.
    offset = 1970 if unit is DateUnit.YEAR else 0
    values = {
        "ordinal": periods.asi8 + offset,
        "position": np.asarray(periods.year + fractions),
        "low": days,
    }
    return _Scale(
        values=pd.DataFrame(values),
        format_label=lambda ordinal: str(pd.Period(ordinal=int(ordinal) - offset, freq=unit.value)),
        unit=unit,
    )


def _get_first_days(bounds: Bounds, unit: DateUnit) -> pd.Series:
    """Return the first day of each date that is at least as precise as `unit`."""
    return bounds["low"][bounds["high"] - bounds["low"] < MAX_DAYS[unit]]


def _choose_unit(bounds: Bounds) -> DateUnit:
    """Choose the finest unit that all dates have, unless it gives too few or too many periods."""
    bounds = bounds.drop_duplicates()
    days = {unit: _get_first_days(bounds, unit).to_numpy() for unit in DateUnit}
    counts = {unit: convert_to_periods(days[unit], unit).nunique() for unit in DateUnit}
    units = list(DateUnit)
    common_unit = [unit for unit in units if len(days[unit]) == len(bounds)][-1]
    finer_units = [
        unit for unit in units[units.index(common_unit) + 1 :] if unit is not DateUnit.QUARTER
    ]
    chosen = next(
        (unit for unit in (common_unit, *finer_units) if counts[unit] >= FEWEST_PERIODS),
        common_unit,
    )
    if counts[chosen] > _MAX_DISTINCT_DATES:
        for unit in DateUnit.YEAR, DateUnit.MONTH:
            if counts[unit] >= _MIN_CALENDAR_PERIODS:
                return unit
    return chosen


def _infer_step(ordinals: np.ndarray, unit: DateUnit | None) -> float:
    """Return the spacing of the sorted distinct `ordinals`, such as 10 for decades."""
    if len(ordinals) < 2:
        return 1
    differences = np.diff(ordinals)
    # Monthly or yearly dates are not a constant number of days apart.
    if unit is DateUnit.DAY or (differences % 1).any() or differences.max() > 2**53:
        return differences.min()
    return np.gcd.reduce(differences.astype(np.int64))


def _bin_from_start(ordinals: np.ndarray, max_count: int) -> np.ndarray:
    step = np.diff(ordinals).min()
    width = math.ceil(round((ordinals[-1] - ordinals[0]) / step + 1) / max_count) * step
    return np.minimum((ordinals - ordinals[0] + step / 2) // width, max_count - 1)


def _bin_roundly(ordinals: np.ndarray, max_count: int) -> np.ndarray:
    min_width = (ordinals[-1] - ordinals[0]) / (max_count // 2)
    exponents = count(math.floor(math.log10(min_width)))
    widths = (digit * 10.0**exponent for exponent in exponents for digit in (1, 2, 5))
    width = next(width for width in widths if width > min_width)
    # Rounding keeps 0.3 / 0.1 from falling below 3.
    return np.floor(np.round(ordinals / width, 9))
