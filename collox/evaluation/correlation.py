"""How alike measures are."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform


@dataclass(frozen=True)
class Correlations:
    keys: list[str]
    matrix: np.ndarray

    @classmethod
    def of(cls, keys: list[str], scores: np.ndarray, method: str = "Spearman") -> Correlations:
        """`scores` has a column for each key. A constant one correlates with no other."""
        values = pd.DataFrame(scores).rank().to_numpy() if method == "Spearman" else scores
        centred = (values - values.mean(0)) * (np.ptp(values, axis=0) > 0)
        lengths = np.linalg.norm(centred, axis=0)
        units = centred / np.where(lengths > 0, lengths, 1)
        matrix = (units.T @ units).clip(-1, 1)
        np.fill_diagonal(matrix, 1)
        return cls(keys, matrix)

    @property
    def tree(self) -> np.ndarray:
        """Average linkage, where measures that agree or mirror each other are close."""
        distances = squareform(1 - np.abs(self.matrix), checks=False)
        return hierarchy.linkage(distances, "average", optimal_ordering=True)

    def clusters(self, count: int) -> np.ndarray:
        return hierarchy.cut_tree(self.tree, min(count, len(self.keys))).ravel()

    @property
    def explained_variance(self) -> np.ndarray:
        """The share of each principal component of the standardised scores, largest first."""
        return np.linalg.eigvalsh(self.matrix)[::-1].clip(0) / len(self.keys)
