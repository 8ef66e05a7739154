import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from collox.evaluation import significance
from collox.evaluation.correlation import Correlations


@given(st.integers(0, 10**6), st.integers(2, 20))
def test_both_tests_and_the_interval_agree_with_scipy(seed, folds):
    first, second = np.random.default_rng(seed).random((2, folds))
    assert significance.t_test(first, second) == pytest.approx(
        stats.ttest_rel(first, second).pvalue
    )
    assert significance.wilcoxon(first, second) == pytest.approx(
        stats.wilcoxon(first, second, method="exact").pvalue
    )
    high = stats.ttest_1samp(first, 0).confidence_interval().high
    assert first.mean() + significance.margin(first) == pytest.approx(high)


@settings(max_examples=30)
@given(
    st.lists(st.integers(-3, 3), min_size=2, max_size=7).filter(
        lambda values: np.count_nonzero(values) > 1
    )
)
def test_wilcoxon_is_exact_with_ties_and_zeros(differences):
    differences = np.array(differences, float)
    expected = stats.wilcoxon(
        differences[differences != 0], method=stats.PermutationMethod()
    ).pvalue
    assert significance.wilcoxon(differences, 0 * differences) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("test", "smallest"), [(significance.t_test, 0), (significance.wilcoxon, 2 / 64)]
)
def test_equal_and_evenly_shifted_aps(test, smallest):
    ap = np.linspace(0.1, 0.6, 6)
    assert test(ap, ap) == 1
    assert test(ap, ap + 0.1) == pytest.approx(smallest, abs=1e-30)


def test_holm():
    assert significance.holm(np.array([0.04, 0.01, 0.03, 0.6])) == pytest.approx(
        [0.09, 0.04, 0.09, 0.6]
    )


def test_correlations_and_components():
    scores = np.random.default_rng(0).integers(0, 9, (200, 4)).cumsum(1) ** 2.0
    assert Correlations.of(list("abcd"), scores).matrix == pytest.approx(
        stats.spearmanr(scores).statistic
    )
    pearson = Correlations.of(list("abcd"), scores, "Pearson")
    assert pearson.matrix == pytest.approx(np.corrcoef(scores.T))
    assert pearson.explained_variance == pytest.approx(
        PCA().fit(scale(scores)).explained_variance_ratio_
    )


def test_a_constant_measure_correlates_with_nothing():
    scores = np.column_stack([np.arange(7), -np.arange(7), np.full(7, 0.1)])
    found = Correlations.of(list("abc"), scores, "Pearson")
    assert found.matrix[2].tolist() == [0, 0, 1]
    assert found.clusters(2).tolist() == [0, 0, 1]
