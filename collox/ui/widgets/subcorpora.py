"""Choosing parts of a corpus by their documents' metadata."""

import math
from typing import NamedTuple

import numpy as np

from collox.errors import ColloxError
from collox.lookup.document_groups import group_documents
from collox.lookup.headwords import attributes
from collox.store.corpus import Corpus
from collox.text.metadata.column import ColumnType
from collox.text.metadata.dates import DateUnit, convert_to_periods
from collox.text.metadata.numbers import format_number
from collox.ui import controls
from collox.ui.view import view

NO_METADATA = (
    "The documents of this corpus have no metadata that divides them. A table of texts, "
    "subfolders, dates in file names, a vertical file and TEI can carry some."
)
_MAX_LISTED_VALUES = 5
"""More numbers or years than this are chosen with a slider."""
_MAX_DECIMALS = 6
_DATE_HELP = "Choose a period, or type a date or a range such as 1990-03..1990-06."


class _SliderScale(NamedTuple):
    values: list[float]
    """The distinct numbers or years in ascending order, of the same type as `step`."""
    step: float


def choose_documents(corpus: Corpus) -> tuple[str, ...]:
    """Return the conditions of one subcorpus, or none for the whole corpus."""
    if not (choices := attributes(corpus)):
        return ()
    key = controls.select(
        "In", ["", *choices], "in", names=lambda name: name or "All documents", width=160
    )
    view().ties("values", (corpus.name, key))
    if not key:
        return ()
    if scale := _get_slider_scale(corpus, key):
        return (f"{key}={_choose_range('From and to', 'values', scale, scale.values)}",)
    years = _list_years(corpus, key)
    values = controls.select_many(
        "Is any of",
        list(dict.fromkeys([*map(str, years), *choices[key]])),
        "values",
        placeholder="Any",
        width=260,
        accept_new_options=bool(years),
        help=_DATE_HELP if years else None,
    )
    return tuple(f"{key}={value}" for value in values)


def choose_parts(corpus: Corpus, attribute: str) -> list[str]:
    """Return two different values or ranges of the metadata key `attribute`."""
    scale = _get_slider_scale(corpus, attribute)
    years = _list_years(corpus, attribute)
    defaults = _choose_default_parts(corpus, attribute)
    options = [*map(str, years), *attributes(corpus)[attribute], *defaults]
    parts = []
    for index, label in enumerate(("Compare", "With")):
        view().ties(key := f"part{index}", (corpus.name, attribute))
        if scale:
            part = _choose_range(label, key, scale, _split_in_halves(scale.values)[index])
        else:
            part = controls.select(
                label,
                list(dict.fromkeys(options)),
                key,
                defaults[index],
                width=230 if years else 180,
                accept_new_options=bool(years),
                help=_DATE_HELP if years else None,
            )
        parts.append(part)
    if parts[0] == parts[1]:
        raise ColloxError("Choose two different parts of the corpus.")
    return parts


def _choose_default_parts(corpus: Corpus, key: str) -> list[str]:
    """Return the earlier and later half of many periods, or else the two most frequent values."""
    grouping = group_documents(corpus, key)
    if len(grouping.periods) > _MAX_LISTED_VALUES:
        return [f"{half[0].label}..{half[-1].label}" for half in _split_in_halves(grouping.periods)]
    values = attributes(corpus)[key]
    document_counts = dict(zip(grouping.labels, np.bincount(grouping.codes), strict=True))
    most_frequent = sorted(values, key=document_counts.__getitem__, reverse=True)[:2]
    return sorted(most_frequent, key=values.index)


def _split_in_halves[Item](items: list[Item]) -> tuple[list[Item], list[Item]]:
    return items[: len(items) // 2], items[len(items) // 2 :]


def _list_years(corpus: Corpus, key: str) -> list[int]:
    """Return the distinct years of `key` in ascending order, or none if it is not a date."""
    column = corpus.metadata.get_column(key)
    if column.type is not ColumnType.DATE or column.bounds is None:
        return []
    days = column.bounds["low"].dropna().unique()
    return np.unique(convert_to_periods(days, DateUnit.YEAR).year).tolist()


def _get_slider_scale(corpus: Corpus, key: str) -> _SliderScale | None:
    column = corpus.metadata.get_column(key)
    if column.bounds is None:
        return None
    values: list[float] = [*_list_years(corpus, key)] or sorted(
        column.bounds["low"].dropna().unique().tolist()
    )
    if len(values) <= _MAX_LISTED_VALUES:
        return None
    decimals = max(len(format_number(value).partition(".")[2]) for value in values)
    if not decimals:
        return _SliderScale(list(map(int, values)), step=1)
    if decimals > _MAX_DECIMALS:
        # The limits are rounded outwards, so that the whole range includes every document.
        factor = 10**_MAX_DECIMALS
        inner = (round(value, _MAX_DECIMALS) for value in values[1:-1])
        values = [
            math.floor(values[0] * factor) / factor,
            *inner,
            math.ceil(values[-1] * factor) / factor,
        ]
    return _SliderScale(values, step=10 ** -min(decimals, _MAX_DECIMALS))


def _choose_range(label: str, key: str, scale: _SliderScale, default: list[float]) -> str:
    """Show a slider over `scale` that initially spans `default`, and return LOW..HIGH."""
    limits = controls.slider(
        label,
        key,
        default=(default[0], default[-1]),
        low=scale.values[0],
        high=scale.values[-1],
        step=scale.step,
        width=230,
        format="%d" if scale.step == 1 else "%g",
    )
    return "..".join(format_number(round(limit, _MAX_DECIMALS)) for limit in limits)
