"""A trained model as plain arrays, so that it can be saved and loaded without running code."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

from collox.builtin.trees import summed_leaves
from collox.rankers.encoding import Encoding
from collox.rankers.features import PRIOR


class Network(NamedTuple):
    """One layer over numbers and dummies. With several units, `output` weighs their sigmoids."""

    weights: np.ndarray
    bias: np.ndarray
    output: np.ndarray | None = None

    @classmethod
    def linear(cls, estimator: Any) -> Network:
        """From one of scikit-learn's linear classifiers."""
        return cls(estimator.coef_.T, estimator.intercept_)

    def blind_to(self, column: int) -> Network:
        """The same for inputs that have one more column, which it ignores."""
        return self._replace(weights=np.insert(self.weights, column, 0, axis=0))

    def score(self, numbers: np.ndarray, codes: np.ndarray) -> np.ndarray:
        split = numbers.shape[1]
        units = numbers @ self.weights[:split] + self.weights[split:][codes].sum(1) + self.bias
        return units[:, 0] if self.output is None else expit(units) @ self.output


class Trees(NamedTuple):
    """Boosted trees over the numbers and each category's rate of positives."""

    rates: np.ndarray
    roots: np.ndarray
    feature: np.ndarray
    threshold: np.ndarray
    children: np.ndarray
    value: np.ndarray

    def score(self, numbers: np.ndarray, codes: np.ndarray) -> np.ndarray:
        return summed_leaves(np.hstack([numbers, self.rates[codes]]), *self[1:])


class Prior(NamedTuple):
    """The share of a built-in ranker's log-odds that a model starts from."""

    weight: np.ndarray


@dataclass(frozen=True)
class Fitted:
    encoding: Encoding
    network: Network
    trees: Trees | None = None
    prior: Prior | None = None

    def score(self, frame: pd.DataFrame) -> np.ndarray:
        inputs = self.encoding.numbers(frame), self.encoding.codes(frame)
        scores = self.network.score(*inputs) + (self.trees.score(*inputs) if self.trees else 0)
        return scores + (self.prior.weight * frame[PRIOR].to_numpy() if self.prior else 0)
