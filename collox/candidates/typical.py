"""The commonest of each candidate's values, where it has one for each occurrence."""

import numpy as np

from collox.runtime.compiled import compiled, inlined


def mixed(rows: np.ndarray) -> np.ndarray:
    """One number for each column, equal where the columns are."""
    found = np.zeros(rows.shape[1], np.int64)
    for row in rows:
        found = found * 0x5851F42D4C957F2D + row + 1
    return found


def commonest(
    bounds: np.ndarray, values: np.ndarray, preference: np.ndarray | None = None
) -> np.ndarray:
    """For each candidate, an occurrence with its commonest value, among those of the highest
    preference. A tie goes to the value that is seen first."""
    preference = np.zeros(len(values)) if preference is None else preference
    return _commonest(bounds, values.astype(np.int64), preference.astype(np.int64))


@compiled
def _commonest(bounds: np.ndarray, values: np.ndarray, preference: np.ndarray) -> np.ndarray:
    chosen, seen = np.empty(len(bounds) - 1, np.int64), np.empty((len(values), 2), np.int64)
    for item in range(len(chosen)):
        chosen[item] = commonest_among(bounds[item], bounds[item + 1], values, preference, seen)
    return chosen


@inlined
def commonest_among(
    start: int, stop: int, values: np.ndarray, preference: np.ndarray, seen: np.ndarray
) -> int:
    """The same for one candidate's rows. `seen` is room for two numbers for each."""
    best, distinct, winner = preference[start], 0, 0
    for row in range(start, stop):
        if preference[row] > best:
            best, distinct = preference[row], 0
        if preference[row] == best:
            at = 0
            while at < distinct and values[seen[at, 0]] != values[row]:
                at += 1
            if at == distinct:
                seen[at, 0], seen[at, 1] = row, 0
                distinct += 1
            seen[at, 1] += 1
    for at in range(distinct):
        winner = at if seen[at, 1] > seen[winner, 1] else winner
    return seen[winner, 0]
