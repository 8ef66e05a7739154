"""Paired, two-sided tests over the folds' average precisions."""

import numpy as np
from scipy.special import stdtr, stdtrit

ALPHA = 0.05


def _differences(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    # Rounding makes equal what differs only by the order of a sum.
    return np.round(first - second, 12)


def t_test(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The last axis holds the folds. Equal APs give 1."""
    differences = _differences(first, second)
    folds = differences.shape[-1]
    mean, error = differences.mean(-1), differences.std(-1, ddof=1) / np.sqrt(folds)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(mean == 0, 1.0, 2 * stdtr(folds - 1, -np.abs(mean / error)))


def wilcoxon(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The exact signed-rank test, ties included. Zero differences are dropped."""
    differences = _differences(first, second)
    shape, folds = differences.shape[:-1], differences.shape[-1]
    differences = differences.reshape(-1, folds)
    size, other = np.abs(differences)[:, :, None], np.abs(differences)[:, None, :]
    # Twice the mid-rank is a whole number. A rank of 0 leaves the distribution as it is.
    doubled = 2 * ((other < size) & (other > 0)).sum(-1) + (other == size).sum(-1) + 1
    doubled *= differences != 0
    smaller = np.minimum(
        (doubled * (differences > 0)).sum(-1), (doubled * (differences < 0)).sum(-1)
    )
    rank_sets, which = np.unique(np.sort(doubled), axis=0, return_inverse=True)
    at_most = np.zeros((len(rank_sets), folds * (folds + 1) + 1))
    for row, ranks in zip(at_most, rank_sets, strict=True):
        row[0] = 1
        for rank in ranks:
            row[:] = (row + np.roll(row, rank)) / 2
    return np.minimum(1, 2 * at_most.cumsum(-1)[which.ravel(), smaller]).reshape(shape)


TESTS = {"Paired t-test": t_test, "Wilcoxon signed-rank test": wilcoxon}


def holm(p_values: np.ndarray) -> np.ndarray:
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return adjusted.clip(max=1)


def margin(values: np.ndarray) -> np.ndarray:
    """Half the width of the 95 % confidence interval of the mean along the last axis."""
    folds = values.shape[-1]
    return stdtrit(folds - 1, 1 - ALPHA / 2) * values.std(-1, ddof=1) / np.sqrt(folds)
