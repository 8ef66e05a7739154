"""The evaluation of several rankers on the same folds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from collox.evaluation import precision, significance
from collox.evaluation.precision import Interval
from collox.runtime.parallel import in_order

RECALLS = np.arange(1, 101) / 100
SMALL_FOLD = 50
"""With fewer positives than this in a fold, a random order is reported beside the baseline."""


class HitRanks(NamedTuple):
    """The ranks that one ranker gives to the true collocations."""

    by_fold: list[np.ndarray]
    pooled: np.ndarray


@dataclass(frozen=True)
class Evaluation:
    hits: Mapping[str, HitRanks]
    folds: Sequence[int]
    """The evaluation folds, numbered from 1."""
    rows: np.ndarray
    positives: np.ndarray
    recall: Interval
    seed: int

    @classmethod
    def of(
        cls,
        scores: Iterable[tuple[str, np.ndarray]],
        labels: np.ndarray,
        fold: np.ndarray,
        folds: Sequence[int],
        ties: np.ndarray,
        recall: Interval,
        seed: int,
    ) -> Evaluation:
        """Judge each named column of scores on the rows whose `fold` is one of `folds`."""
        ties, fold = ties[np.isin(fold[ties], folds)], fold.astype(np.uint8)

        def rank_hits(named: tuple[str, np.ndarray]) -> tuple[str, HitRanks]:
            order = precision.ranking(named[1], ties)
            ranked, ranked_fold = labels[order], fold[order]
            by_fold = [precision.hit_ranks(ranked[ranked_fold == number]) for number in folds]
            return named[0], HitRanks(by_fold, precision.hit_ranks(ranked))

        rows, positives = (
            np.array([np.sum(counted & (fold == number)) for number in folds])
            for counted in (True, labels)
        )
        return cls(dict(in_order(rank_hits, scores)), folds, rows, positives, recall, seed)

    def of_only(self, names: Iterable[str]) -> Evaluation:
        return replace(self, hits={name: self.hits[name] for name in names})

    @cached_property
    def ap(self) -> pd.DataFrame:
        """A row for each ranker, best first, and a column for each fold."""
        values = [
            [precision.average_precision(hits, self.recall) for hits in found.by_fold]
            for found in self.hits.values()
        ]
        table = pd.DataFrame(np.array(values), list(self.hits), list(self.folds))
        return table.iloc[np.argsort(-table.mean(axis=1).round(12).to_numpy(), kind="stable")]

    @cached_property
    def map(self) -> pd.Series:
        return self.ap.mean(axis=1)

    @property
    def best(self) -> str:
        return self.ap.index[0]

    @property
    def baseline(self) -> float:
        return float(self.positives.sum() / self.rows.sum())

    @cached_property
    def random_ap(self) -> np.ndarray | None:
        """Each fold's AP under a random order, where folds are small enough for it to matter."""
        if self.positives.min() >= SMALL_FOLD:
            return None
        sizes = zip(self.rows, self.positives, strict=True)
        return np.array(
            [precision.random_average_precision(*size, self.recall, self.seed) for size in sizes]
        )

    @property
    def is_testable(self) -> bool:
        return len(self.folds) > 1

    @property
    def margins(self) -> pd.Series:
        return pd.Series(
            significance.margin(self.ap.to_numpy()) if self.is_testable else np.nan, self.ap.index
        )

    def curves(self, name: str, recalls: np.ndarray = RECALLS) -> np.ndarray:
        """Precision at fixed recalls, a row for each fold. Their mean is the averaged curve."""
        return np.array(
            [precision.precision_at_recall(hits, recalls) for hits in self.hits[name].by_fold]
        )

    def p_values(self, test: str) -> pd.DataFrame:
        """The uncorrected p-value of each two rankers, under one of `significance.TESTS`."""
        ap = self.ap.to_numpy()
        return pd.DataFrame(
            significance.TESTS[test](ap[:, None], ap[None]), self.ap.index, self.ap.index
        )

    def like_the_best(self, holm: bool = False) -> list[str]:
        """The other rankers that the t-test cannot tell from the best."""
        ap = self.ap.to_numpy()
        p_values = significance.t_test(ap[0], ap[1:])
        p_values = significance.holm(p_values) if holm else p_values
        return self.ap.index[1:][p_values >= significance.ALPHA].tolist()

    @cached_property
    def table(self) -> pd.DataFrame:
        """Figures in per cent, best first, with p-values against the best ranker."""
        ap = self.ap.to_numpy()
        recalls = np.array([0.2, 0.5, 0.8])
        figures = pd.concat([self.map.rename("map"), self.ap.add_prefix("ap_")], axis=1)
        figures[["ci_low", "ci_high"]] = np.column_stack(
            [self.map - self.margins, self.map + self.margins]
        ).clip(0, 1)
        at_recall = ["precision_20", "precision_50", "precision_80"]
        figures[at_recall] = [self.curves(name, recalls).mean(0) for name in self.ap.index]
        for name, values in ("baseline", self.positives / self.rows), ("random", self.random_ap):
            if values is not None:
                figures.loc[name, figures.columns[: len(values) + 1]] = [values.mean(), *values]
        figures.loc["baseline", ["map", *at_recall]] = self.baseline
        figures *= 100
        for name, test in ("p_t_test", significance.t_test), ("p_wilcoxon", significance.wilcoxon):
            figures[name] = pd.Series(
                test(ap[0], ap) if self.is_testable else np.nan, self.ap.index
            )
        order = np.argsort(-figures["map"].round(10).to_numpy(), kind="stable")
        return figures.iloc[order].rename_axis("name").reset_index()
