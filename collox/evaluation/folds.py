"""Seeded, stratified folds that keep groups together."""

import heapq

import numpy as np


def assign_folds(labels: np.ndarray, groups: np.ndarray, folds: int, seed: int) -> np.ndarray:
    """Each row's fold, from 0. Rows with the same group number share a fold."""
    positives, sizes = np.bincount(groups, labels).astype(np.int64), np.bincount(groups)
    shuffled = np.random.default_rng([seed, 0]).permutation(len(sizes))
    # Large groups go first, so that small ones can even out what they leave.
    order = shuffled[np.lexsort((-sizes[shuffled], -positives[shuffled]))]
    fold_of = np.empty(len(sizes), np.int64)
    loads = [(0, 0, fold) for fold in range(folds)]
    with_positives = positives[order] > 0
    for stratum in order[with_positives], order[~with_positives]:
        for group, more, size in zip(
            *(column.tolist() for column in (stratum, positives[stratum], sizes[stratum])),
            strict=True,
        ):
            held, rows, fold_of[group] = loads[0]
            heapq.heapreplace(loads, (held + more, rows + size, loads[0][2]))
        loads = sorted((0, rows, fold) for _, rows, fold in loads)
    return fold_of[groups]


def tie_order(rows: int, seed: int) -> np.ndarray:
    """The order in which equal scores are taken. It knows nothing of labels."""
    return np.random.default_rng([seed, 1]).permutation(rows)
