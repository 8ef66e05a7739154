"""Counting equal numbers by sorting them."""

from collections.abc import Iterable

import numpy as np

_HELD = 1 << 22


def tally(keys: np.ndarray) -> np.ndarray:
    """Two rows: the distinct keys in order, and how often each occurs. This sorts `keys` in place."""
    keys.sort()
    starts = _run_starts(keys)
    return np.stack([keys[starts], np.diff(starts, append=len(keys))])


def summed(keys: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Two rows: the distinct keys in order, and the sum of the counts of each."""
    least, bits = (
        int(keys.min(initial=np.iinfo(np.int64).max)),
        int(counts.max(initial=0)).bit_length(),
    )
    if len(keys) and (int(keys.max()) - least) << bits < 1 << 62:
        # Sorting numbers is several times as quick as finding their order.
        both = (keys.astype(np.int64) - least) << bits | counts
        both.sort()
        keys, counts = (both >> bits) + least, both & (1 << bits) - 1
    else:
        order = np.argsort(keys)
        keys, counts = keys[order], counts[order]
    starts = _run_starts(keys)
    return np.stack([keys[starts], np.add.reduceat(counts, starts)])


def merged(tallies: Iterable[np.ndarray]) -> np.ndarray:
    """The sum of many, of which few are held at once."""
    held = [np.zeros((2, 0), np.int64)]
    for one in tallies:
        held.append(one)
        if sum(one.size for one in held[1:]) > max(held[0].size, _HELD):
            held = [summed(*np.concatenate(held, axis=1))]
    return summed(*np.concatenate(held, axis=1))


def _run_starts(keys: np.ndarray) -> np.ndarray:
    is_new = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=is_new[1:])
    return np.flatnonzero(is_new)
