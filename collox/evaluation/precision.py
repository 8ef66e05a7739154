"""Precision, recall and average precision. All follow from the ranks of the true collocations."""

from typing import NamedTuple

import numpy as np

Interval = tuple[float, float]
_SLACK = 1e-12
"""Keeps a recall such as 3/10 inside an interval that ends at 0.3."""


def ranking(scores: np.ndarray, ties: np.ndarray) -> np.ndarray:
    """The rows `ties`, best score first. Equal scores keep their order in `ties`."""
    return ties[np.argsort(-scores[ties], kind="stable")]


def hit_ranks(ranked_labels: np.ndarray) -> np.ndarray:
    return np.flatnonzero(ranked_labels) + 1


def precisions(hits: np.ndarray) -> np.ndarray:
    """The precision at each hit. The last axis of `hits` holds ascending ranks."""
    return np.arange(1, hits.shape[-1] + 1) / hits


def within(positives: int, recall: Interval) -> np.ndarray:
    """Which hits have their recall in the interval, ends included."""
    reached = np.arange(1, positives + 1) / positives
    return (reached >= recall[0] - _SLACK) & (reached <= recall[1] + _SLACK)


def average_precision(hits: np.ndarray, recall: Interval) -> np.ndarray:
    return precisions(hits)[..., within(hits.shape[-1], recall)].mean(axis=-1)


def precision_at_recall(hits: np.ndarray, recalls: np.ndarray) -> np.ndarray:
    """The precision of the shortest list that reaches each recall."""
    needed = np.ceil(recalls * hits.shape[-1] - 1e-9).astype(np.int64).clip(1)
    return needed / hits[..., needed - 1]


def precision_in_best(hits: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    return np.searchsorted(hits, sizes, "right") / sizes


def random_average_precision(rows: int, positives: int, recall: Interval, seed: int) -> float:
    """What a shuffled list scores, as the mean of many. In a small fold it beats the baseline."""
    draw = np.random.default_rng([seed, 2])
    hits = np.sort([draw.choice(rows, positives, replace=False) for _ in range(500)]) + 1
    return float(average_precision(hits, recall).mean())


class Confusion(NamedTuple):
    """The outcome of accepting the pairs at or above a threshold."""

    true_accepted: int
    false_accepted: int
    true_rejected: int
    false_rejected: int

    @classmethod
    def at(cls, threshold: float, scores: np.ndarray, labels: np.ndarray) -> Confusion:
        cells = 2 * (scores < threshold) + ~labels
        return cls(*np.bincount(cells, minlength=4).tolist())

    @property
    def precision(self) -> float:
        return self.true_accepted / max(self.true_accepted + self.false_accepted, 1)

    @property
    def recall(self) -> float:
        return self.true_accepted / max(self.true_accepted + self.true_rejected, 1)
