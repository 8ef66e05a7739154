"""Parsed metadata values, and the choice between notations that read them differently."""

from collections.abc import Mapping
from enum import Enum
from functools import reduce

import pandas as pd

type Bounds = pd.DataFrame
"""The inclusive float columns `low` and `high`, with NaN for a string that does not parse.

They are equal for a number. For a date they are its first and last day, counted from 1970-01-01.
"""


class Notation(Enum):
    """A convention that decides the value of a string such as 03/04/1990 or 1,234."""

    DAY_FIRST = "day first"
    MONTH_FIRST = "month first"
    YEAR_FIRST = "year first"
    DECIMAL_POINT = "decimal point"
    DECIMAL_COMMA = "decimal comma"


type Interpretations = dict[Notation, Bounds]
"""The bounds of the same strings in each of several notations."""


def create_bounds(low: pd.Series, high: pd.Series | None = None) -> Bounds:
    return pd.DataFrame({"low": low, "high": low if high is None else high}, dtype=float)


def select_notations(candidates: Mapping[Notation, Bounds]) -> Interpretations:
    """Drop each notation that parses a strict subset of the strings that another parses.

    If the strings mix notations, several remain. Each then takes the values that it cannot parse
    from the others, so the results differ only for ambiguous strings.
    """
    parsed = {notation: bounds["low"].notna() for notation, bounds in candidates.items()}
    remaining = {
        notation: candidates[notation]
        for notation, mask in parsed.items()
        if not any((other >= mask).all() and (other > mask).any() for other in parsed.values())
    }
    return {
        notation: reduce(pd.DataFrame.fillna, remaining.values(), bounds)
        for notation, bounds in remaining.items()
    }


def get_parsed_mask(interpretations: Interpretations) -> pd.Series:
    """Return which strings have a value. `select_notations` makes this equal in all notations."""
    return next(iter(interpretations.values()))["low"].notna()
