"""Learned rankers, cross-validated on the same folds as the single measures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd
lazy import plotly.graph_objects as go

from collox.evaluation.result import Evaluation
from collox.experiments.display import PlottedEvaluation, ShownAsTable
from collox.experiments.measures import FREQUENCY, evaluate
from collox.labels.sample import Sample
from collox.rankers.models import DEFAULT_MODEL, MODELS, STUDY_MODELS
from collox.rankers.trial import Trial, train
from collox.runtime.progress import Progress, silent

BEST_MEASURE = "best_measure"


@dataclass(frozen=True)
class Combination(ShownAsTable):
    evaluation: Evaluation
    """The models, the best single measure and raw frequency."""
    best_measure: str
    unseen_words: dict[str, float]

    def figure(self) -> go.Figure:
        """The precision-recall curves."""
        return PlottedEvaluation.around(self.evaluation).figure(list(self.evaluation.map.index))

    @cached_property
    def table(self) -> pd.DataFrame:
        """As an evaluation's, with the gain over the best measure in per cent of its MAP."""
        table = self.evaluation.table.query(f"name != '{FREQUENCY}'").reset_index(drop=True)
        is_model = ~table["name"].isin([self.best_measure, "baseline", "random"])
        return table.assign(
            gain=(table["map"] / self.evaluation.map[self.best_measure] - 100).where(is_model),
            map_unseen_words=100 * table["name"].map(self.unseen_words).astype(float),
            name=table["name"].replace(self.best_measure, BEST_MEASURE),
        )


def model_names(names: Sequence[str]) -> list[str]:
    groups = {"all": tuple(MODELS), "study": STUDY_MODELS}
    return list(
        dict.fromkeys(
            model for name in names or [DEFAULT_MODEL] for model in groups.get(name, [name])
        )
    )


def compare(sample: Sample, trials: dict[str, Trial], unseen: dict[str, Trial]) -> Combination:
    """Named trials beside the measure that is best on the same folds."""
    singles = evaluate(sample)
    best = next(name for name in singles.map.index if name != FREQUENCY)
    learned = sample.evaluate((name, trial.scores()[0]) for name, trial in trials.items())
    hits = {**learned.hits, **singles.of_only([best, FREQUENCY]).hits}
    return Combination(
        replace(learned, hits=hits), best, {name: trial.map() for name, trial in unseen.items()}
    )


def combine(
    sample: Sample,
    models: Sequence[str] = (),
    features: Sequence[str] = (),
    measures: Sequence[str] = (),
    progress: Progress = silent,
) -> Combination:
    trials = {model: Trial.of(sample, model, features, measures) for model in model_names(models)}
    unseen = {model: found for model, trial in trials.items() if (found := trial.on_unseen_words)}
    train([*trials.values(), *unseen.values()], progress)
    return compare(sample, trials, unseen)
