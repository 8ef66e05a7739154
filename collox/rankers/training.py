"""The one way to train a ranker for use, from any page, command or call."""

from dataclasses import replace

import numpy as np
import pandas as pd
lazy from sklearn.linear_model import LogisticRegression

from collox.errors import ColloxError
from collox.labels.populations import Population
from collox.labels.sample import FEWEST_POSITIVES
from collox.rankers.explanation import shuffling_losses
from collox.rankers.features.words import embedding_of
from collox.rankers.ranker import Card, Ranker
from collox.rankers.saved import check_ranker_name
from collox.rankers.trial import Trial
from collox.rankers.validation import FEWEST_OF_A_CLASS, MOST_TRAINING_ROWS, can_learn
from collox.runtime.access import bound
from collox.runtime.progress import Progress, part, silent
from collox.store.rankers import write_ranker
from collox.store.workspace import Workspace


def train_and_save(
    workspace: Workspace, trial: Trial, name: str, may_replace: bool, progress: Progress = silent
) -> Card:
    """The name is checked before the work starts, and again when it is done."""
    check_ranker_name(workspace, name, may_replace)
    ranker = train_ranker(trial, progress)
    progress(1, "Saving the ranker")
    check_ranker_name(workspace, name, may_replace)
    write_ranker(workspace, name, ranker.to_bytes())
    return ranker.card


def on_all_labels(trial: Trial) -> Trial:
    """The trial on every label that passes its filters, however its pair was chosen, in as many
    folds as there are collocations for."""
    sample = trial.sample
    protocol = replace(sample.protocol, held_out=0, only_folds=(), all_labels=True)
    truth = replace(sample, protocol=protocol).split.labels
    bound("labelled pairs in an experiment", len(truth))
    folds = max(2, min(protocol.folds, int(truth.sum()) // FEWEST_POSITIVES))
    sample = replace(sample, protocol=replace(protocol, folds=folds))
    fold = sample.split.fold
    if not can_learn(truth) or min(len(set(fold[truth])), len(set(fold[~truth]))) < 2:
        raise ColloxError(
            f"A ranker needs {FEWEST_OF_A_CLASS} different pairs that are collocations and as many "
            f"that are not. '{sample.gold.name}' has {truth.sum():,} and {(~truth).sum():,} here."
        )
    return replace(trial, sample=sample)


def train_ranker(trial: Trial, progress: Progress = silent) -> Ranker:
    """Beside the model of all labels, one for each fold gives honest scores to the labelled."""
    trial = on_all_labels(trial)
    sample, data = trial.sample, trial.unchecked_data(part(progress, 0, 0.1))
    ids, is_fair, captions = sample.split.ids, sample.split.is_fair, trial.rows().captions()
    scores, losses = np.zeros(len(ids)), []
    models = data.models(trial.model, [(fold, MOST_TRAINING_ROWS) for fold in (*data.folds, None)])
    for fold in data.folds:
        progress(0.1 + 0.9 * (fold - 1) / len(data.folds), "Training the ranker")
        fitted, rows = next(models), data.fold == fold
        scores[rows] = fitted.score(data.frame[rows])
        losses.append(
            shuffling_losses(fitted, data.frame[rows], data.labels[rows], captions, data.seed)
        )
    (final,) = models
    card = Card(
        *(trial.model, list(trial.features.sets), list(trial.features.measures), list(data.frame)),
        *(sample.dataset.name, sample.dataset.version, sample.gold.name, sample.gold.revision),
        labels=len(ids),
        population=Population.of(sample.dataset, sample.filters, sample.by).to_json(),
        calibration=_calibration(scores[is_fair], data.labels[is_fair]),
        drivers=pd.DataFrame(losses).mean().sort_values(ascending=False).to_dict(),
    )
    embedding = embedding_of(sample.dataset) if "words" in card.sets else None
    return Ranker(card, final, ids, scores, embedding)


def _calibration(scores: np.ndarray, labels: np.ndarray) -> list[float]:
    """Platt's scaling, which keeps the order. A ranker that is no better than chance gets none."""
    if min(labels.sum(), (~labels).sum()) < FEWEST_POSITIVES:
        return []
    fitted = LogisticRegression(alpha=0.01).fit(scores[:, None], labels)
    return [fitted.coef_.item(), fitted.intercept_.item()] if fitted.coef_.item() > 0 else []
