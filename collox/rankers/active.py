"""Active learning: a ranker that is trained again in the background as labels come in."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from collox.errors import ColloxError
from collox.evaluation.result import Evaluation
from collox.labels.judging import Judging
from collox.labels.populations import fairness, passing
from collox.labels.queues import Suggestions
from collox.labels.sample import FEWEST_POSITIVES, Sample
from collox.lists.filters import Filters
from collox.lists.listing import Listing
from collox.rankers.features.table import Features, Rows
from collox.rankers.models import DEFAULT_MODEL
from collox.rankers.training import on_all_labels
from collox.rankers.trial import Trial
from collox.runtime import jobs
from collox.runtime.progress import Progress
from collox.store.corpus import kept
from collox.store.dataset import Dataset

RETRAIN_AFTER = 5
"""How many new labels it takes to train again."""
POOL = 50_000
"""Of more candidates than this, the model looks at those that the built-in ranker puts first."""


@dataclass
class _Learner:
    suggestions: Suggestions | None = None
    job: jobs.Job[Suggestions] | None = None
    verdicts: np.ndarray | None = None
    error: ColloxError | None = None


@kept(8)
def _learner(dataset: Dataset, filters: Filters, list_id: str) -> _Learner:
    return _Learner()


def latest_suggestions(judging: Judging) -> Suggestions | None:
    """What has been learned so far. This never waits, but starts training when it is due."""
    labels = judging.labels
    state, verdicts = _learner(judging.dataset, judging.filters, labels.gold.id), labels.verdicts
    if (job := state.job) and job.wait(0):
        state.job = None
        try:
            state.suggestions = job.result()
            state.error = None
        except ColloxError as error:
            state.error = error
    is_due = state.verdicts is None or (state.verdicts != verdicts).sum() >= RETRAIN_AFTER
    if is_due and not state.job and (verdicts == 1).any() and (verdicts == 0).any():
        trial = Trial.of(Sample(judging.dataset, judging.store, labels.gold), DEFAULT_MODEL)
        state.verdicts, state.job = verdicts, jobs.Job(partial(suggest, trial, judging.filters))
    return state.suggestions


def get_training_error(session: Judging) -> ColloxError | None:
    """Return the error of the last training that `latest_suggestions` saw end, if it failed."""
    return _learner(session.dataset, session.filters, session.labels.gold.id).error


def suggest(trial: Trial, filters: Filters, progress: Progress) -> Suggestions:
    """What the ranker that would be saved now makes of the candidates that pass the filters."""
    pool, table = _pool(trial.sample.dataset, filters, trial.features)
    # No figure is wanted, so one label of each answer will do.
    protocol = replace(trial.sample.protocol, held_out=0, only_folds=(), all_labels=True)
    everything = replace(trial, sample=replace(trial.sample, protocol=protocol))
    log_odds = everything.unchecked_data(progress).scores_of(trial.model, table)
    return Suggestions(pool[most_useful(log_odds)], pool[np.argsort(-log_odds, kind="stable")])


def most_useful(log_odds: np.ndarray) -> np.ndarray:
    """Rows in order of how unsure the model is of them."""
    return np.argsort(np.abs(log_odds), kind="stable")


def improvement(trial: Trial, filters: Filters, progress: Progress) -> pd.DataFrame | None:
    """AP by number of labels, beside the built-in ranker's. It is cross-validated, and measured only on a fair
    sample of the candidates that pass the filters; None if that holds too few collocations."""
    trial = on_all_labels(trial)
    sample, split = trial.sample, trial.sample.split
    population = np.flatnonzero(passing(sample.dataset, filters))
    is_fair = fairness(sample.labels, population).is_fair[split.ids]
    if min((split.labels & is_fair).sum(), (~split.labels & is_fair).sum()) < FEWEST_POSITIVES:
        return None
    data = trial.unchecked_data()
    most = len(split.ids) * (len(data.folds) - 1) // len(data.folds)
    sizes = sorted({max(4, most // divisor) for divisor in (8, 4, 2, 1)})
    names = list(map(str, sizes))
    scores = [*zip(names, data.out_of_fold(trial.model, sizes, progress), strict=True)]
    scores += sample.scores([built_in := sample.dataset.kind.built_in])
    ap = 100 * Evaluation.of(scores, split.labels, is_fair, [1], split.ties, (0, 1), 0).map
    return pd.DataFrame({"labels": sizes, "map": ap[names].to_numpy(), built_in: ap[built_in]})


@kept(2)
def _pool(
    dataset: Dataset, filters: Filters, features: Features
) -> tuple[np.ndarray, pd.DataFrame]:
    pool = np.sort(Listing(dataset, dataset.kind.built_in, filters=filters).best_ids(POOL))
    return pool, Rows(dataset, pool, features).table()
