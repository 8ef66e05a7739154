"""The count-based measures against exact arithmetic and known values."""

from itertools import product

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from collox.errors import ColloxError, UnknownNameError
from collox.measures import COUNT_BASED, Contingency, score_counts, scoring
from tests.reference import count_scores

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)

cell = st.one_of(
    st.just(0),
    st.integers(0, 3),
    st.integers(0, 200),
    st.integers(0, 10**6),
    st.integers(10**8, 2_500_000_000),
)
factor = st.integers(1, 50_000)


def scores_of(a, b, c, d, m=1):
    scores = score_counts([a], [a + b], [a + c], a + b + c + d, family_size=m)
    return {key: column[0] for key, column in scores.items()}


def assert_exact(*table):
    assert scores_of(*table) == {
        key: pytest.approx(value, rel=1e-9, abs=1e-10)
        for key, value in count_scores(*table).items()
    }


@seeded
@given(cell.map(lambda a: max(a, 1)), cell, cell, cell, st.sampled_from([1, 5000, 10**7]))
@example(1, 5 * 10**9, 5 * 10**9 - 1, 0, 1)
@example(5 * 10**9, 0, 0, 5 * 10**9, 1)
@example(10**10 - 1, 0, 0, 1, 1)
@example(4 * 10**9, 10**9, 10**9, 4 * 10**9, 1)
@example(7, 10**6, 10**7, 10**13, 1)
@example(1000, 5000, 10**9, 9 * 10**9, 1)
@example(999, 10**9, 10**8, 10**9, 1)
def test_any_table(a, b, c, d, m):
    assert_exact(a, b, c, d, m)


@settings(seeded, max_examples=30)
@given(factor, factor, factor, factor, st.integers(0, 2))
def test_nearly_independent_tables(x, not_x, y, not_y, extra):
    assert_exact(x * y + extra, x * not_y, not_x * y, not_x * not_y)


def test_every_pattern_of_empty_cells():
    for table in product((1, 2), (0, 1, 40), (0, 1, 40), (0, 1, 40)):
        assert_exact(*table)


def test_lrc_on_both_sides_of_significance():
    for a, c in product(range(1, 45, 2), (0, 3, 300)):
        assert_exact(a, 1000 - a, c, 19_000 - c)


def test_extreme_tables_are_finite():
    sizes = [0, 1, 2, 99, 100, 10**5, 10**10, 10**14]
    a, b, c, d = np.array(list(product(sizes[1:], sizes, sizes, sizes))).T
    scores = score_counts(a, a + b, a + c, a + b + c + d)
    assert [key for key, column in scores.items() if not np.isfinite(column).all()] == []


def test_determinant_survives_cancellation():
    k = 10**12
    tables = Contingency([k + 1], [2 * k + 1], [2 * k + 1], 4 * k)
    assert tables.determinant[0] == -1


KNOWN_KEYS = (
    "pmi",
    "chi_squared",
    "fisher_exact",
    "poisson_significance",
    "log_likelihood",
    "odds_ratio",
    "unigram_subtuples",
)


@pytest.mark.parametrize("score", [scores_of, count_scores])
class TestKnownValues:
    @pytest.mark.parametrize(
        ("table", "values"),
        [
            (
                (15, 654, 38, 1330171),
                (9.137055, 8419.966, 84.64652, 5.836677, 165.0901, 802.8555, 5.676735),
            ),
            (
                (6, 0, 0, 999994),
                (17.34661, 1000000, 76.31380, 4.919922, 156.2850, 23999856, 10.76451),
            ),
            (
                (5, 9995, 19995, 970005),
                (-5.321928, -195.9647, -181.1994, -12.90549, -358.9192, 0.02426832, -5.190472),
            ),
        ],
    )
    def test_statistical(self, score, table, values):
        scores = score(*table)
        assert [scores[key] for key in KNOWN_KEYS] == pytest.approx(values, rel=1e-6)

    def test_extras(self, score):
        expected = {
            "log_dice": 11.678072,
            "mi3": 17.042600,
            "npmi": 0.617703,
            "delta_p_forward": 0.298298,
            "delta_p_backward": 0.149299,
            "log_ratio": 7.461841,
            "lrc": 6.414073,
            "local_mi": 216.864561,
            "simple_t": 5.440711,
            "simple_z": 66.634826,
            "symmetric_conditional_probability": 0.045,
        }
        scores = score(30, 70, 170, 99730)
        assert {key: scores[key] for key in expected} == pytest.approx(expected, abs=1e-6)

    def test_chi_squared_whose_products_overflow_integers(self, score):
        chi_squared = score(60000, 40000, 40000, 9860000)["chi_squared"]
        assert chi_squared == pytest.approx(3551678.40, abs=0.005)


def test_blocks_do_not_change_scores(monkeypatch):
    a, b, c = np.random.default_rng(1).zipf(1.5, (3, 1000)).clip(max=10**6)
    counts = a, a + b, a + c, 10**7
    whole = score_counts(*counts, family_size=1000)
    monkeypatch.setattr(scoring, "BLOCK", 96)
    for key, column in score_counts(*counts).items():
        np.testing.assert_allclose(column, whole[key], rtol=1e-12, err_msg=key)


def test_a_measure_alone_scores_as_among_the_others():
    counts = [30, 1], [100, 9000], [200, 9000], 100_000
    for key, column in score_counts(*counts).items():
        assert score_counts(*counts, keys=[key])[key].tolist() == column.tolist()


def test_no_pairs():
    scores = score_counts([], [], [], 0)
    assert tuple(scores) == COUNT_BASED
    assert all(column.shape == (0,) for column in scores.values())


def test_zero_has_no_sign():
    assert not np.signbit(scores_of(1, 9, 9, 9)["salience"])


@pytest.mark.parametrize("counts", [(0, 5, 5, 20), (6, 5, 9, 20), (6, 9, 5, 20), (1, 9, 9, 16)])
def test_impossible_counts_are_located(counts):
    with pytest.raises(ColloxError, match="Pair 2 has impossible counts"):
        score_counts(*zip((1, 2, 3, 20), counts, strict=True))


def test_only_count_based_measures_are_accepted():
    with pytest.raises(ColloxError, match="needs a corpus"):
        score_counts([1], [1], [1], 5, keys=["cosine_tf"])
    with pytest.raises(UnknownNameError):
        score_counts([1], [1], [1], 5, keys=["pim"])
