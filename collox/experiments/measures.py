"""Single measures: how well each ranks, and how they relate to each other."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from collox.errors import ColloxError
from collox.evaluation.correlation import Correlations
from collox.evaluation.result import Evaluation
from collox.labels.sample import Sample
from collox.lists.filters import Filters
from collox.lists.listing import Listing
from collox.store.corpus import kept
from collox.store.dataset import Dataset

FREQUENCY = "frequency"
MOST_POINTS = 25_000
"""Scatterplots and correlations of more candidates than this use a seeded sample."""


def evaluate(sample: Sample, measures: Sequence[str] = ()) -> Evaluation:
    """The named measures, or all, and always raw frequency."""
    keys = measure_keys(sample.dataset, measures or ["all"])
    return _evaluate(sample, tuple(key for key in keys if key != "f"))


def with_built_in(sample: Sample, result: Evaluation) -> Evaluation:
    """The same, with the ranker that needs no labels beside the others."""
    key = sample.dataset.kind.built_in
    return replace(result, hits={**result.hits, key: evaluate(sample, [key]).hits[key]})


def measure_keys(dataset: Dataset, measures: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(map(dataset.column_key, dataset.expand(measures))))


@kept(16)
def _evaluate(sample: Sample, keys: tuple[str, ...]) -> Evaluation:
    scores = sample.scores([*keys, "f"])
    return sample.evaluate((FREQUENCY if key == "f" else key, values) for key, values in scores)


@kept(4)
def plotted(dataset: Dataset, filters: Filters) -> tuple[pd.DataFrame, int]:
    """The filtered candidates with all their scores, or a sample, and how many there are in all."""
    ids = Listing(dataset, filters=filters).ids()
    if len(ids) < 3:
        raise ColloxError("Fewer than three pairs pass these filters. Loosen them.")
    chosen = np.random.default_rng(0).choice(ids, min(len(ids), MOST_POINTS), replace=False)
    columns = ["id", "wording", "words", "pattern", "relation", "f", *dataset.measures]
    return dataset.columns(columns, chosen).to_pandas(), len(ids)


@kept(8)
def correlations(
    dataset: Dataset, filters: Filters, keys: tuple[str, ...], method: str
) -> Correlations:
    scores = dataset.columns(keys, plotted(dataset, filters)[0]["id"].to_numpy())
    return Correlations.of(list(keys), scores.to_pandas().to_numpy(), method)


def disagreements(rows: pd.DataFrame, favoured: str, other: str, count: int = 8) -> pd.DataFrame:
    """The pairs that one measure ranks farthest above where the other does, with both ranks."""
    ranks = (
        rows[[favoured, other]]
        .rank(ascending=False, method="average")
        .round()
        .astype(int)
        .to_numpy()
    )
    order = np.argsort(ranks[:, 0] - ranks[:, 1], kind="stable")[:count]
    order = order[ranks[order, 0] < ranks[order, 1]]
    return rows.iloc[order].assign(high=ranks[order, 0], low=ranks[order, 1])
