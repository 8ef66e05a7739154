"""Boosted trees and a ridge logistic model, averaged as log-odds. Given a built-in ranker's score,
it starts from that, and moves away as far as the labels bear out."""

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold

from collox.rankers.encoding import Encoding
from collox.rankers.features import PRIOR, PRIOR_IS_WEAK
from collox.rankers.fitted import Fitted, Network, Prior, Trees
from collox.rankers.models.prior import correction, trust_in

_TREE_SHARE = 2 / 3
_NUMBER_WEIGHT = 0.4
"""Shrinks the many numbers harder than the dummies, in the linear part."""
_PRIOR_ROWS = 3


def fit(frame: pd.DataFrame, labels: np.ndarray, seed: int) -> Fitted:
    encoding = Encoding.tamed(frame)
    numbers, codes = encoding.numbers(frame), encoding.codes(frame)
    if PRIOR not in frame:
        return _from_labels(encoding, numbers, codes, labels, seed, 1)
    prior = frame[PRIOR].to_numpy()
    trust = trust_in(prior, labels, is_weak=frame[PRIOR_IS_WEAK].any())
    share = trust.labels
    own = _from_labels(encoding, numbers, codes, labels, seed, share)
    weights, bias = correction(numbers, encoding.dummies(codes), labels, prior, trust)
    network = Network(
        own.network.weights + (1 - share) * weights, own.network.bias + (1 - share) * bias
    )
    return Fitted(encoding, network, own.trees, Prior(np.array((1 - share) * trust.prior)))


def _from_labels(
    encoding: Encoding,
    numbers: np.ndarray,
    codes: np.ndarray,
    labels: np.ndarray,
    seed: int,
    weight: float,
) -> Fitted:
    inputs = numbers * _NUMBER_WEIGHT
    if codes.size:
        inputs = sparse.hstack([inputs, encoding.dummies(codes)], "csr")
    linear = Network.linear(LogisticRegression(alpha=1, max_iter=200).fit(inputs, labels))
    linear.weights[: numbers.shape[1]] *= _NUMBER_WEIGHT
    share = weight * (1 - _TREE_SHARE)
    network = Network(linear.weights * share, linear.bias * share)

    def rates(rows: np.ndarray | slice) -> np.ndarray:
        """Each category's share of positives, drawn toward the overall share."""
        flat, truth = codes[rows].ravel(), np.repeat(labels[rows], codes.shape[1])
        positives, sizes = (
            np.bincount(flat, weights, encoding.code_count) for weights in (truth, None)
        )
        return (positives + _PRIOR_ROWS * labels.mean()) / (sizes + _PRIOR_ROWS)

    # A row's own label must not be in the rate that the trees see for it.
    seen = np.empty(codes.shape)
    for others, rows in KFold(min(10, len(labels)), shuffle=True, random_state=seed).split(codes):
        seen[rows] = rates(others)[codes[rows]]
    booster = boosted_trees(len(labels), seed).fit(np.hstack([numbers, seen]), labels)
    return Fitted(encoding, network, as_trees(booster, rates(slice(None)), weight * _TREE_SHARE))


def boosted_trees(rows: int, seed: int) -> HistGradientBoostingClassifier:
    return HistGradientBoostingClassifier(
        learning_rate=0.055,
        max_iter=min(300, 40 + rows // 10),
        max_leaf_nodes=15,
        min_samples_leaf=10,
        max_features=0.25,
        l2_regularization=3,
        early_stopping=False,
        random_state=seed,
    )


def as_trees(booster: HistGradientBoostingClassifier, rates: np.ndarray, weight: float) -> Trees:
    """scikit-learn offers no way but pickle to save these, so its node arrays are read directly."""
    trees = [predictor.nodes for (predictor,) in booster._predictors]
    sizes = [len(tree) for tree in trees]
    nodes, roots = np.concatenate(trees), np.cumsum([0, *sizes[:-1]])
    children = np.column_stack([nodes["left"], nodes["right"]]) + np.repeat(roots, sizes)[:, None]
    children[nodes["is_leaf"] > 0] = np.flatnonzero(nodes["is_leaf"])[:, None]
    value = weight * (nodes["value"] + booster._baseline_prediction.item() / len(trees))
    return Trees(
        rates, roots, nodes["feature_idx"].copy(), nodes["num_threshold"].copy(), children, value
    )
