"""Columns of strings. Python works only once on each distinct one that needs it."""

from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc


def map_distinct(values: pa.Array, function: Callable[[list[str]], list[str]]) -> pa.Array:
    encoded = values.dictionary_encode()
    return pa.array(function(encoded.dictionary.to_pylist()), values.type).take(encoded.indices)


def map_where(values: pa.Array, mask: pa.Array, function: Callable[[str], str]) -> pa.Array:
    mapped = map_distinct(values.filter(mask), lambda some: list(map(function, some)))
    return pc.replace_with_mask(values, mask, mapped)


def split_lines(text: str) -> pa.Array:
    return pc.split_pattern(pa.array([text], pa.large_string()), "\n").flatten()
