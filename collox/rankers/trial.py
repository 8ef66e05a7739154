"""One model with its features on one sample, and its cached out-of-fold scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from collox.errors import ColloxError
from collox.labels.sample import Sample, fold_groups
from collox.rankers.features import FEATURES_VERSION
from collox.rankers.features.table import Features, Rows
from collox.rankers.models import MODELS, find_model
from collox.rankers.validation import MOST_TRAINING_ROWS, Folded
from collox.runtime.progress import Progress, part, silent
from collox.store.cache import cached_frame, is_cached
from collox.store.corpus import kept


@dataclass(frozen=True)
class Trial:
    sample: Sample
    model: str
    features: Features

    @classmethod
    def of(
        cls, sample: Sample, model: str, features: Sequence[str] = (), measures: Sequence[str] = ()
    ) -> Trial:
        is_study = find_model(model).is_study
        return cls(sample, model, Features.of(sample.dataset, features, measures, is_study))

    @property
    def key(self) -> tuple[object, ...]:
        """All that its results depend on, but for the data set."""
        sample = self.sample
        protocol = replace(sample.protocol, only_folds=(), recall=(0, 1))
        return (
            sample.gold,
            sample.filters,
            sample.by,
            protocol,
            self.model,
            self.features,
            FEATURES_VERSION,
        )

    @property
    def is_ready(self) -> bool:
        return is_cached(self.sample.dataset, (self.key, (MOST_TRAINING_ROWS,)))

    def rows(self, progress: Progress = silent) -> Rows:
        return Rows(self.sample.dataset, self.sample.split.ids, self.features, progress=progress)

    def data(self, progress: Progress = silent) -> Folded:
        _check_trainable(self.sample)
        return self.unchecked_data(progress)

    def unchecked_data(self, progress: Progress = silent) -> Folded:
        """The same where no figure is wanted, for which far fewer labels do."""
        return _create_folds(self.sample, self.rows(progress).table())

    def scores(
        self, progress: Progress = silent, sizes: tuple[int, ...] = (MOST_TRAINING_ROWS,)
    ) -> np.ndarray:
        """Out-of-fold scores, a row for each training size."""

        def train() -> pd.DataFrame:
            scores = self.data(part(progress, 0, 0.1)).out_of_fold(
                self.model, sizes, part(progress, 0.1, 1)
            )
            return pd.DataFrame(scores.T).rename(columns=str)

        return cached_frame(self.sample.dataset, (self.key, sizes), train).to_numpy().T

    @property
    def on_unseen_words(self) -> Trial | None:
        """The same with folds that share no word on the side that has fewer, if that can be."""
        sample = _without_shared_words(self.sample)
        return replace(self, sample=sample) if sample else None

    def map(self, progress: Progress = silent) -> float:
        return float(self.sample.evaluate([(self.model, self.scores(progress)[0])]).map.iloc[0])


def train(trials: Sequence[Trial], progress: Progress) -> None:
    """Fill the cache with the trials' scores."""
    for index, trial in enumerate(trials):
        name = MODELS[trial.model].name + (
            ", on unseen words" if trial.sample.protocol.group_by != "pair" else ""
        )
        trial.scores(part(progress, index / len(trials), (index + 1) / len(trials), name))


def _create_folds(sample: Sample, features: pd.DataFrame) -> Folded:
    split = sample.split
    return Folded(
        features,
        labels=split.labels,
        fold=split.fold,
        folds=sample.protocol.evaluation_folds,
        seed=sample.protocol.seed,
        twins=fold_groups(sample.dataset, split.ids, "pair"),
    )


@kept(8)
def _check_trainable(sample: Sample) -> None:
    """Raise `ColloxError` unless the training rows of each evaluation fold have both classes."""
    split = sample.checked_split()
    if len(sample.protocol.evaluation_folds) < 2:
        raise ColloxError(
            "A model is trained on some folds and scored on another, so it needs two evaluation folds."
        )
    folds = _create_folds(sample, pd.DataFrame())
    for test_fold in folds.folds:
        training_labels = split.labels[folds.training_rows(test_fold, len(split.ids))]
        if training_labels.all():
            raise ColloxError("A model needs more pairs that are not collocations to learn from.")
        if not training_labels.any():
            raise ColloxError(
                f"Every collocation shares its words with fold {test_fold}, so none is left to "
                "train on. Label more pairs."
            )


@kept(8)
def _without_shared_words(sample: Sample) -> Sample | None:
    if sample.protocol.group_by != "pair":
        return None
    side = min(
        sample.dataset.kind.each("word")[:2],
        key=lambda side: fold_groups(sample.dataset, sample.checked_split().ids, side).max(),
    )
    regrouped = replace(sample, protocol=replace(sample.protocol, group_by=side))
    try:
        _check_trainable(regrouped)
    except ColloxError:
        return None
    return regrouped
