"""Logistic regression."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from collox.rankers.fitted import Network


def fit_network(inputs: np.ndarray, labels: np.ndarray, seed: int) -> Network:
    return Network.linear(
        LogisticRegression(alpha=1 / 30, solver="newton-cholesky").fit(inputs, labels)
    )
