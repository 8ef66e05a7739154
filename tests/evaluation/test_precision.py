import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from collox.evaluation import precision
from collox.evaluation.folds import assign_folds
from collox.evaluation.result import RECALLS, Evaluation

seeds = st.integers(0, 10**6)


def labelled(seed, rows=300):
    draw = np.random.default_rng(seed)
    labels = draw.random(rows) < 0.3
    return labels, draw.normal(size=rows) + labels, np.arange(rows) % 3 + 1


def test_check_values():
    hits = np.array([1, 2, 3, 4, 6, 7, 9, 11])
    assert precision.average_precision(hits, (0, 1)) == pytest.approx(0.899441, abs=1e-6)
    assert precision.average_precision(hits, (0.1, 0.9)) == pytest.approx(0.924036, abs=1e-6)


def test_the_interval_includes_its_ends():
    assert precision.within(10, (0.1 + 0.2, 0.7)).sum() == 5


@given(seeds)
def test_ap_and_curves_agree_with_scikit_learn(seed):
    labels, scores, fold = labelled(seed)
    result = Evaluation.of([("m", scores)], labels, fold, (1, 2), np.arange(300), (0, 1), 0)
    for number, curve in zip((1, 2), result.curves("m"), strict=True):
        truth, values = labels[fold == number], scores[fold == number]
        assert result.ap.loc["m", number] == pytest.approx(
            metrics.average_precision_score(truth, values)
        )
        precisions, recalls, _ = metrics.precision_recall_curve(truth, values)
        assert curve == pytest.approx(
            [precisions[recalls >= recall - 1e-12][-1] for recall in RECALLS]
        )
    assert result.baseline == labels[fold < 3].mean()
    best = labels[fold < 3][np.argsort(-scores[fold < 3])]
    assert precision.precision_in_best(result.hits["m"].pooled, np.array([25])) == best[:25].mean()


@given(seeds)
def test_confusion_agrees_with_scikit_learn(seed):
    labels, scores, _ = labelled(seed)
    outcome = precision.Confusion.at(scores[0], scores, labels)
    assert (
        list(outcome)
        == metrics.confusion_matrix(scores >= scores[0], labels, labels=[1, 0]).ravel().tolist()
    )
    assert outcome.precision == metrics.precision_score(labels, scores >= scores[0])
    assert outcome.recall == metrics.recall_score(labels, scores >= scores[0])


def test_a_random_order_beats_the_baseline_in_small_folds():
    assert precision.random_average_precision(50, 5, (0, 1), 0) == pytest.approx(0.164, abs=0.015)


@given(seeds)
def test_folds_are_stratified_and_keep_groups_together(seed):
    labels = labelled(seed, 700)[0]
    groups = np.arange(700) % 600
    fold = assign_folds(labels, groups, 7, seed)
    assert (fold[:100] == fold[600:]).all()
    assert np.ptp(np.bincount(fold, labels)) <= 1
    assert np.ptp(np.bincount(fold)) <= 1
    assert (fold == assign_folds(labels, groups, 7, seed)).all()
    assert (fold != assign_folds(labels, groups, 7, seed + 1)).any()
