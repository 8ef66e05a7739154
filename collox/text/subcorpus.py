"""Choosing documents by their metadata."""

import re
from collections.abc import Iterable, Mapping, Sequence

lazy import numpy as np

from collox.errors import ColloxError
from collox.runtime.arguments import as_tuple
from collox.text.metadata.table import MetadataTable
lazy from collox.text.metadata.conditions import match_documents

_HOW = "Write KEY=VALUE, as in year=1990, year=1990..1999, or year=1990.. for 1990 and later."


def as_conditions(value: str | Iterable[str] | None) -> tuple[str, ...]:
    """A list, a dict of values by key, or text in which a comma or semicolon starts a condition
    only before `KEY=`."""
    if isinstance(value, str):
        value = re.split(r"[,;](?=[^,;=]+=)", value)
    elif isinstance(value, Mapping):
        value = [
            f"{key}={one}"
            for key, values in value.items()
            for one in ([values] if isinstance(values, str) else as_tuple(values))
        ]
    parts = list(() if value is None else value)
    if not all(isinstance(part, str) for part in parts):
        raise ColloxError(f"Documents are chosen by their metadata, and not by a mask. {_HOW}")
    return tuple(filter(None, map(str.strip, parts)))


def chosen_documents(
    documents: Sequence[tuple[str, Mapping[str, str]]], conditions: Sequence[str]
) -> list[bool]:
    """Apply `select_documents` to the names and metadata of `documents` that are not yet stored."""
    return select_documents(MetadataTable(documents), conditions).tolist()


def select_documents(table: MetadataTable, conditions: Sequence[str]) -> np.ndarray:
    """Return the mask of the documents that meet `conditions`, each KEY=VALUE or KEY=LOW..HIGH.

    Conditions on one key are alternatives, and every key must be met. An ambiguous date or number
    is an error only if the mask depends on its notation.
    """
    values_by_key: dict[str, list[str]] = {}
    for condition in conditions:
        key, separator, value = (part.strip() for part in condition.partition("="))
        is_comparison = key.endswith(("<", ">", "!")) and key not in table.keys
        if not separator or is_comparison:
            raise ColloxError(f"'{condition}' is not a condition. {_HOW}")
        values_by_key.setdefault(key.lower(), []).append(value)
    masks = {
        key: match_documents(table.get_column(key), values) for key, values in values_by_key.items()
    }
    is_selected = np.ones(len(table), bool)
    for mask in masks.values():
        is_selected &= mask.any(axis=0)
    for key, mask in masks.items():
        if (is_uncertain := is_selected & ~mask.all(axis=0)).any():
            column = table.get_column(key)
            index = int(column.codes[is_uncertain.argmax()])
            raise column.create_ambiguity_error(
                index if index in column.ambiguous_indexes else None
            )
    if not is_selected.any():
        raise ColloxError(f"No document meets all of: {', '.join(conditions)}.")
    return is_selected
