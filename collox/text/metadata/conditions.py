"""Evaluating VALUE and LOW..HIGH on a typed column."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from collox.errors import ColloxError, UnknownNameError
from collox.text.metadata.bounds import Notation, get_parsed_mask, select_notations
from collox.text.metadata.column import (
    AmbiguousValueError,
    ColumnType,
    MetadataColumn,
    normalize_strings,
)
from collox.text.metadata.dates import TIME_OF_DAY, parse_dates
from collox.text.metadata.numbers import parse_numbers

type _Interval = tuple[float, float]
_MAX_SUGGESTED_VALUES = 10_000


def match_documents(column: MetadataColumn, conditions: Sequence[str]) -> np.ndarray:
    """Return which documents meet any of `conditions`, each a VALUE or a range LOW..HIGH.

    The result has a row for each notation of `column`, or one row for text.
    """
    is_match = np.zeros((len(column.interpretations) or 1, len(column.spellings)), bool)
    for condition in conditions:
        mask = _match_values(column, condition)
        if not mask.any():
            known = column.spellings[column.spellings != ""][:_MAX_SUGGESTED_VALUES]
            raise UnknownNameError(f"document whose {column.key} is", condition, sorted(known))
        is_match |= mask
    return is_match[:, column.codes]


def _match_values(column: MetadataColumn, condition: str) -> np.ndarray:
    """Return the mask of the column's values that meet `condition`, for each notation or for all."""
    text = normalize_strings(pd.Series([condition], dtype="str"))[0]
    is_literal = ((column.normalized == text) & (text != "")).to_numpy()
    low_text, separator, high_text = (part.strip() for part in text.partition(".."))
    is_range = bool(separator and (low_text or high_text)) and not is_literal.any()
    if column.type is ColumnType.TEXT:
        if is_range:
            raise _create_text_range_error(column, condition)
        return is_literal
    if not is_range:
        is_stray = (
            is_literal.any() and not get_parsed_mask(column.interpretations)[is_literal].any()
        )
        if is_stray or re.search(TIME_OF_DAY, text) or not _parse_limit(column, text):
            return is_literal
        low_text = high_text = text
    lows = _parse_range_limit(column, low_text)
    highs = _parse_range_limit(column, high_text)
    masks = np.array(
        [
            (bounds["low"] >= lows[notation][0]) & (bounds["high"] <= highs[notation][1])
            for notation, bounds in column.interpretations.items()
        ]
    )
    if not len(column.ambiguous_indexes) and (masks != masks[0]).any():
        limit, intervals = (low_text, lows) if len(set(lows.values())) > 1 else (high_text, highs)
        alternatives = dict.fromkeys(column.format_value(low) for low, _ in intervals.values())
        raise AmbiguousValueError(column, limit, list(alternatives))
    return masks


def _parse_range_limit(column: MetadataColumn, text: str) -> dict[Notation, _Interval]:
    if not text:
        return dict.fromkeys(column.interpretations, (-np.inf, np.inf))
    if column.type is ColumnType.DATE and re.search(TIME_OF_DAY, text):
        raise ColloxError(f"A range of '{column.key}' takes days. Remove the time from '{text}'.")
    if not (intervals := _parse_limit(column, text)):
        example = "1990, 1990-03 or 1990-03-04" if column.type is ColumnType.DATE else "3 or -3.5"
        raise ColloxError(
            f"A range of '{column.key}' takes {column.type.value}s such as {example}, got '{text}'."
        )
    return intervals


def _parse_limit(column: MetadataColumn, text: str) -> dict[Notation, _Interval]:
    """Return the bounds of `text` in each notation of `column`, or nothing if it does not parse."""
    indexes = np.flatnonzero(column.normalized == text)
    if len(indexes) and get_parsed_mask(column.interpretations)[indexes[0]]:
        candidates = {key: bounds.iloc[indexes] for key, bounds in column.interpretations.items()}
    else:
        parse = parse_dates if column.type is ColumnType.DATE else parse_numbers
        candidates = select_notations(parse(pd.Series([text], dtype="str")))
        if not get_parsed_mask(candidates).all():
            return {}
    default = next(iter(candidates.values()))
    return {
        notation: tuple(candidates.get(notation, default).iloc[0])
        for notation in column.interpretations
    }


def _create_text_range_error(column: MetadataColumn, condition: str) -> ColloxError:
    strings = column.normalized[~column.is_missing][:_MAX_SUGGESTED_VALUES]
    is_typed = get_parsed_mask(select_notations(parse_numbers(strings)))
    is_typed |= get_parsed_mask(select_notations(parse_dates(strings)))
    example = column.spellings[is_typed.idxmin()]
    return ColloxError(
        f"The range '{condition}' needs numbers or dates, and '{column.key}' has text such as "
        f"'{example}'. Give each value as a condition of its own."
    )
