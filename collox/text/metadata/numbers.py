"""Parsing and formatting numbers in metadata."""

import numpy as np
import pandas as pd

from collox.text.metadata.bounds import Interpretations, Notation, create_bounds

_MARKS = {Notation.DECIMAL_POINT: (".", ","), Notation.DECIMAL_COMMA: (",", ".")}
"""The decimal mark and the thousands separator of each notation."""
_MAX_DIGITS = 15
"""A float cannot distinguish longer integers, which are identifiers."""
_UNIT = r"^[$€£] ?| ?[%$€£]$"
_ACCOUNTING_NEGATIVE = r"^\(([0-9]+[.,][0-9.,]+)\)$|^([0-9]+[.,][0-9.,]+)-$"
"""(4.5) and 4.5-. Without a separator, (1990) and 1990- are more probably years."""
_THOUSANDS_OR_DECIMALS = r"[-+]?[1-9][0-9]{0,2}\.[0-9]{3}"
_YEAR_SPAN = r"[12][0-9]{2}0['’]?s|[12][0-9]{3} ?[-–/] ?(?:[12][0-9])?[0-9]{2}"
ZERO_PADDED = r"0[0-9]+"


def parse_numbers(strings: pd.Series) -> Interpretations:
    """Parse lowercase `strings` with a decimal point, and with a decimal comma."""
    strings = strings.str.replace("−", "-").str.replace(_UNIT, "", regex=True)
    strings = strings.str.replace(_ACCOUNTING_NEGATIVE, r"-\1\2", regex=True)
    values = {notation: _parse_notation(strings, *marks) for notation, marks in _MARKS.items()}
    # Three decimals in every value are a program's fixed format, not thousands.
    if strings[values[Notation.DECIMAL_COMMA].notna()].str.fullmatch(_THOUSANDS_OR_DECIMALS).all():
        values[Notation.DECIMAL_COMMA] = pd.Series(np.nan, strings.index)
    return {notation: create_bounds(numbers) for notation, numbers in values.items()}


def _parse_notation(strings: pd.Series, decimal_mark: str, separator: str) -> pd.Series:
    separators = f"[{separator} '’]"
    grouped = f"[1-9][0-9]{{0,2}}(?:(?:,[0-9]{{2}})*{separators}[0-9]{{3}}){{1,4}}"
    integer = f"(?:0|[1-9][0-9]{{0,{_MAX_DIGITS - 1}}}|{grouped})"
    number = f"(?:{integer}?[{decimal_mark}][0-9]+|{integer})(?:e[-+][0-9]{{1,2}})?"
    is_number = strings.str.fullmatch(f"[-+]?{number}|0[0-9]{{1,{_MAX_DIGITS - 1}}}")
    plain = strings.where(is_number).str.replace(separators, "", regex=True)
    plain = plain.str.replace(decimal_mark, ".")
    plain = plain.where(plain.str.count(r"\.") <= 1)
    return plain.astype("float64[pyarrow]").astype(float)


def parse_year_spans(strings: pd.Series) -> pd.Series:
    """Return the first year of each string such as 1990s, 1710-1780 or 1990/91, and else NaN."""
    spans = strings[strings.str.fullmatch(_YEAR_SPAN)]
    first_year = spans.str[:4].astype(int)
    is_next_year = spans.str[-2:] == ((first_year + 1) % 100).astype("str").str.zfill(2)
    # Any other two digits are a month, as in 1990-03.
    is_span = spans.str.contains("s$|.[0-9]{4}$") | is_next_year
    return first_year[is_span].reindex(strings.index).astype(float)


def format_number(value: float) -> str:
    """Format `value` with a decimal point, no exponent and no trailing zeros."""
    return np.format_float_positional(value + 0.0, trim="-")
