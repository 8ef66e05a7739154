"""Features as standardised numbers and category codes, by rules drawn from training rows alone."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

_WIDEST_SCORE = 5.0
_SAME_RANKING = 0.9995


@dataclass(frozen=True)
class Encoding:
    numeric: list[str]
    levels: dict[str, list[str]]
    """The values that are known of each categorical column."""
    mean: np.ndarray
    deviation: np.ndarray
    median: np.ndarray | None = None
    spread: np.ndarray | None = None

    @classmethod
    def plain(cls, frame: pd.DataFrame) -> Encoding:
        """As in the study: z-scores, and dummies for the commonest categories."""
        numbers = frame.select_dtypes("number")
        return cls(list(numbers), _levels(frame, 100), *_moments(numbers.to_numpy(np.float64)))

    @classmethod
    def tamed(cls, frame: pd.DataFrame) -> Encoding:
        """Long tails are drawn in first, and of features that rank alike only one is kept."""
        numbers = frame.select_dtypes("number")
        numbers = numbers.loc[:, _first_of_each_ranking(numbers.iloc[:: 1 + len(frame) // 4000])]
        values = numbers.to_numpy(np.float64)
        median = np.median(values, 0)
        spread = np.median(np.abs(values - median), 0)
        spread = np.where(spread > 0, spread, _moments(values)[1])
        mean, deviation = _moments(np.arcsinh((values - median) / spread))
        return cls(list(numbers), _levels(frame, 5000), mean, deviation, median, spread)

    def numbers(self, frame: pd.DataFrame) -> np.ndarray:
        values = frame[self.numeric].to_numpy(np.float64)
        if self.median is None:
            return (values - self.mean) / self.deviation
        values = np.arcsinh((values - self.median) / self.spread)
        return ((values - self.mean) / self.deviation).clip(-_WIDEST_SCORE, _WIDEST_SCORE)

    def dense(self, frame: pd.DataFrame) -> np.ndarray:
        """The numbers, then the dummies."""
        return np.hstack([self.numbers(frame), self.dummies(self.codes(frame)).toarray()])

    def codes(self, frame: pd.DataFrame) -> np.ndarray:
        """Each category's number among the levels of all columns. Each column's last is "other"."""
        codes, start = np.empty((len(frame), len(self.levels)), np.int64), 0
        for column, (name, levels) in enumerate(self.levels.items()):
            codes[:, column] = start + pd.Index(levels).get_indexer(frame[name]) % (len(levels) + 1)
            start += len(levels) + 1
        return codes

    @property
    def code_count(self) -> int:
        return sum(len(levels) + 1 for levels in self.levels.values())

    def dummies(self, codes: np.ndarray) -> sparse.csr_array:
        bounds = np.arange(len(codes) + 1) * codes.shape[1]
        return sparse.csr_array(
            (np.ones(codes.size), codes.ravel(), bounds), (len(codes), self.code_count)
        )


def _moments(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return values.mean(0), np.where(np.ptp(values, axis=0) > 0, values.std(0), 1)


def _levels(frame: pd.DataFrame, most: int) -> dict[str, list[str]]:
    categories = frame.select_dtypes(exclude="number")
    return {name: categories[name].value_counts().index[:most].tolist() for name in categories}


def _first_of_each_ranking(numbers: pd.DataFrame) -> np.ndarray:
    ranks = numbers.rank().to_numpy(np.float64)
    mean, deviation = _moments(ranks)
    units = (ranks - mean) / deviation
    return ~np.triu(np.abs(units.T @ units) > _SAME_RANKING * len(units), 1).any(0)
