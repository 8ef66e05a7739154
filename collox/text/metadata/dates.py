"""Parsing dates in metadata. A date is the calendar day as written, in its own time zone."""

import re
from datetime import date
from enum import Enum

import numpy as np
import pandas as pd

from collox.text.metadata.bounds import Bounds, Interpretations, Notation, create_bounds
from collox.text.metadata.calendars import NO_MONTH, look_up_months


class DateUnit(Enum):
    """The precision of a date, coarsest first. The values are pandas frequencies."""

    YEAR = "Y"
    QUARTER = "Q"
    MONTH = "M"
    DAY = "D"


MAX_DAYS = {DateUnit.YEAR: 366, DateUnit.QUARTER: 92, DateUnit.MONTH: 31, DateUnit.DAY: 1}
TIME_OF_DAY = (
    r"(?:(?:t|\b)[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?|\Bt[0-9]{6})(?: ?[ap]\.?m\b\.?)?"
    r"(?: ?(?:z|utc|gmt|uhr|[a-z]{1,3}[sd]t|[cew]et)\b)?(?: ?[-+][0-9]{2}(?::?[0-9]{2})?)?"
    r"(?: \([a-z ]+\))?"
)
_MIN_YEAR, _MAX_YEAR = 1000, 2199
_MAX_LENGTH = 50
_FIELD = re.compile(r"q[1-4]\b|[0-9]+|[^\s0-9.,/_\-–'’?()\[\]年月日년월일]+")
_FILLER_WORDS = {
    *("st", "nd", "rd", "th", "the", "of", "at", "c", "ca", "circa"),
    *("de", "del", "er", "à", "um", "den", "г", "года", "r", "roku"),
}
_IDENTIFIER = re.compile(r"[0-9]\.[0-9]+\.[0-9]{2}|[0-9]+\.[0-9]\.[0-9]{2}|[a-z]+[0-9]{4}")
"""1.2.10 and r1234 would otherwise parse as dates."""
_HYPHENATED_PAIRS = r"[0-9]{2}-[0-9]{2}-[0-9]{2}"

# Formats of the output of `_normalize_fields`, where m3 is the name of the third month.
_FORMATS = {
    **dict.fromkeys(("%Y %m %d", "%d m%m %Y", "m%m %d %Y", "%Y m%m %d"), DateUnit.DAY),
    **dict.fromkeys(("%d m%m %y", "m%m %d %y", "%G w %V %u"), DateUnit.DAY),
    **dict.fromkeys(("%Y %m", "%m %Y", "m%m %Y", "%Y m%m"), DateUnit.MONTH),
    **dict.fromkeys(("%Y q%m", "q%m %Y"), DateUnit.QUARTER),
    "%Y": DateUnit.YEAR,
}
_NOTATION_FORMATS = {
    Notation.DAY_FIRST: ("%d %m %Y", "%d %m %y"),
    Notation.MONTH_FIRST: ("%m %d %Y", "%m %d %y"),
}
_DATE_KEY = re.compile(r"(?i:(?<![a-z])dat(?:e|um))|Date")
_SPREADSHEET_DAY = r"[1-6][0-9]{4}(?:[.,][0-9]+)?"
_SPREADSHEET_EPOCH = 25569
"""The number that spreadsheets give 1970-01-01."""
_TIMESTAMP_KEY = re.compile(rf"{_DATE_KEY.pattern}|(?i:time|created|published|utc|_at$)")
_TIMESTAMP = r"[0-9]{9,10}(?:\.[0-9]+)?|[0-9]{12,13}"


def parse_dates(strings: pd.Series) -> Interpretations:
    """Parse lowercase `strings` in each order of day, month and year."""
    # Without their times, a million timestamps are a few thousand distinct strings.
    codes, distinct = strings.str.replace(TIME_OF_DAY, " ", regex=True).factorize()
    texts = pd.Series(distinct).str.strip()
    fields = _normalize_fields(texts)
    common = create_bounds(pd.Series(np.nan, texts.index))
    for date_format, unit in _FORMATS.items():
        common = _fill_bounds(common, fields, date_format, unit)
    interpretations = {}
    for notation, formats in _NOTATION_FORMATS.items():
        bounds = common
        for date_format in formats:
            bounds = _fill_bounds(bounds, fields, date_format, DateUnit.DAY)
        interpretations[notation] = bounds
    if (is_hyphenated := texts.str.fullmatch(_HYPHENATED_PAIRS)).any():
        interpretations[Notation.YEAR_FIRST] = _fill_bounds(
            common, fields[is_hyphenated], "%y %m %d", DateUnit.DAY
        )
    return {
        notation: bounds.take(codes).set_axis(strings.index)
        for notation, bounds in interpretations.items()
    }


def _normalize_fields(texts: pd.Series) -> pd.Series:
    """Reduce each of `texts` to its numbers and month, separated by single spaces."""
    split = {
        index: [field for field in _FIELD.findall(text) if field not in _FILLER_WORDS]
        for index, text in texts[texts.str.len() <= _MAX_LENGTH].items()
        if not _IDENTIFIER.fullmatch(text)
    }
    words = {
        field
        for fields in split.values()
        if len(fields) <= 5 and any(len(field) in (2, 4) and field.isdecimal() for field in fields)
        for field in fields
        if not field[-1].isdecimal()
    }
    replacements = {f"q{quarter}": f"q{3 * quarter}" for quarter in range(1, 5)}
    months = look_up_months(words)
    replacements |= {word: f"m{month}" for word, month in months.items() if month != NO_MONTH}
    joined = {}
    for index, fields in split.items():
        # Only a whole date has a weekday. Sun 2019 is a newspaper.
        if len(fields) > 3:
            fields = [field for field in fields if months.get(field) != NO_MONTH]
        joined[index] = " ".join(replacements.get(field, field) for field in fields)
    normalized = pd.Series(joined, dtype="str")
    normalized = normalized.str.replace(
        r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1 \2 \3", regex=True
    )
    # An ISO week counts as its Monday.
    normalized = normalized.str.replace(r"^([0-9]{4} w [0-9]{2})$", r"\1 1", regex=True)
    # Catalogues write an unknown month or day as zeros.
    return normalized.str.replace(r"^([0-9]{4}(?: [0-9]+)??)(?: 00?)+$", r"\1", regex=True)


def _fill_bounds(bounds: Bounds, fields: pd.Series, date_format: str, unit: DateUnit) -> Bounds:
    """Return `bounds`, with its missing rows filled from the `fields` that match `date_format`."""
    unparsed = fields[bounds["low"].isna().loc[fields.index]]
    unparsed = unparsed[unparsed.str.count(" ") == date_format.count(" ")]
    # pandas parses these two words in every format.
    unparsed = unparsed[~unparsed.isin(["now", "today"])]
    if unparsed.empty:
        return bounds
    dates = pd.to_datetime(unparsed, format=date_format, errors="coerce")
    if "%y" in date_format:
        dates = dates.mask(dates.dt.year > date.today().year, dates - pd.DateOffset(years=100))
    periods = dates[dates.dt.year.between(_MIN_YEAR, _MAX_YEAR)].dt.to_period(unit.value)
    first_day, last_day = (periods.dt.asfreq("D", end).astype("int64") for end in ("start", "end"))
    return bounds.fillna(create_bounds(first_day, last_day))


def parse_timestamps(key: str, strings: pd.Series) -> Bounds | None:
    """Parse spreadsheet day numbers, or Unix seconds or milliseconds in UTC, if `key` suggests them."""
    if _DATE_KEY.search(key) and strings.str.fullmatch(_SPREADSHEET_DAY).all():
        return create_bounds(strings.str[:5].astype(float) - _SPREADSHEET_EPOCH)
    if not (_TIMESTAMP_KEY.search(key) and strings.str.fullmatch(_TIMESTAMP).all()):
        return None
    values = strings.astype("float64[pyarrow]").astype(float)
    seconds = values.where(values < 1e11, values / 1000)
    return create_bounds(seconds // pd.Timedelta(days=1).total_seconds())


def convert_to_periods(days: np.ndarray, unit: DateUnit) -> pd.PeriodIndex:
    """Return the period of `unit` that contains each of `days`, counted from 1970-01-01."""
    return pd.PeriodIndex.from_ordinals(days.astype(np.int64), freq="D").asfreq(unit.value)
