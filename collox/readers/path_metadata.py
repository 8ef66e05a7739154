"""Metadata from the paths of files: their directories, and dates in their names."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import PureWindowsPath
from unicodedata import normalize

lazy import pandas as pd

from collox.readers.sources import Source
lazy from collox.text.metadata.bounds import get_parsed_mask, select_notations
lazy from collox.text.metadata.column import normalize_strings
lazy from collox.text.metadata.dates import parse_dates

_DIRECTORY_KEY = "folder"
_WORD = r"[^\W\d_]{3,}"
_DATE_PATTERNS = (
    r"\d{4}[-_. ]\d\d?[-_. ]\d\d?",
    r"\d\d?[-_.]\d\d?[-_.]\d{4}",
    rf"\d\d?\.?[-_ ]?{_WORD}[-_ ]?\d{{4}}",
    rf"{_WORD}[-_ ]\d\d?,?[-_ ]\d{{4}}",
    r"(\d{8})(?:\d{4}|\d{6})?",
    r"\d{4}[-_.]\d\d",
)
"""These only locate a date in a name, the most precise first. `parse_dates` decides if it is one."""
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_DATED_DIRECTORIES = re.compile(r"(?<![^/])\d{4}/\d\d(?:/\d\d)?(?![^/])")
_YEARS = range(1400, 2100)
_MIN_VALID_SHARE = 0.9
"""If fewer of a pattern's matches are valid dates, the matches are serial numbers."""


def add_path_metadata(sources: Sequence[Source], notes: Counter[str]) -> list[Source]:
    """Return `sources` with `path_metadata`, and count in `notes` the files that get each key."""
    if len(sources) < 2:
        return list(sources)
    levels = zip(*(source.directories for source in sources), strict=False)
    shared_count = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    date_key, dates = _find_dates(sources)
    result = []
    for index, source in enumerate(sources):
        metadata = {
            _DIRECTORY_KEY if level == 1 else f"{_DIRECTORY_KEY}{level}": normalize("NFC", name)
            for level, name in enumerate(source.directories[shared_count:], 1)
        }
        if index in dates:
            metadata[date_key] = dates[index]
        notes.update(f"files whose path gives the metadata '{key}'" for key in metadata)
        result.append(replace(source, path_metadata=metadata))
    return result


def _find_dates(sources: Sequence[Source]) -> tuple[str, dict[int, str]]:
    """Return the key `date` or `year`, and its value by source index, if most sources have one."""
    names = [normalize("NFC", PureWindowsPath(source.name).name) for source in sources]
    dates: dict[int, str] = {}
    for pattern in _DATE_PATTERNS:
        matches = _search_names(re.compile(rf"(?<!\d){pattern}(?!\d)"), names, dates)
        dates |= _select_valid_dates(matches)
    paths = ["/".join(source.directories) for source in sources]
    dates |= _select_valid_dates(_search_names(_DATED_DIRECTORIES, paths, dates))
    key = "date" if dates else "year"
    matches = _search_names(_YEAR, names, dates)
    years = {index: year for index, year in matches.items() if int(year) in _YEARS}
    if len(years) >= _MIN_VALID_SHARE * len(matches):
        dates |= years
    return key, dates if 2 * len(dates) >= len(sources) else {}


def _search_names(
    pattern: re.Pattern[str], names: Sequence[str], known: dict[int, str]
) -> dict[int, str]:
    """Return by index the match of `pattern`, or its group, in each name that is not `known`."""
    return {
        index: match[match.lastindex or 0].replace("_", "-")
        for index, name in enumerate(names)
        if index not in known and (match := pattern.search(name))
    }


def _select_valid_dates(matches: dict[int, str]) -> dict[int, str]:
    if not matches:
        return {}
    strings = pd.Series(matches, dtype="str")
    is_valid = get_parsed_mask(select_notations(parse_dates(normalize_strings(strings))))
    return strings[is_valid].to_dict() if is_valid.mean() >= _MIN_VALID_SHARE else {}
