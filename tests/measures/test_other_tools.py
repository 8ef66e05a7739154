"""Agreement with scores that the UCS toolkit and Text::NSP have published."""

import csv
import gzip
import io

import numpy as np
import pandas as pd
import pytest

from collox.measures import score_counts

LOG10_2 = np.log10(2)
# UCS column: our measure, and the factor between them. UCS takes logarithms to base 10.
UCS = {
    "am.MI": ("pmi", LOG10_2),
    "am.MI3": ("mi3", LOG10_2),
    "am.local.MI": ("local_mi", LOG10_2),
    "am.Dice": ("normalized_expectation", 1),
    "am.Jaccard": ("jaccard", 1),
    "am.MS": ("braun_blanquet", 1),
    "am.gmean": ("driver_kroeber", 1),
    "am.chi.squared": ("chi_squared", 1),
    "am.log.likelihood": ("log_likelihood", 1),
    "am.t.score": ("simple_t", 1),
    "am.z.score": ("simple_z", 1),
}


def read_ucs(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        text = "".join(line for line in lines if not line.startswith("#"))
    table = pd.read_csv(io.StringIO(text), sep="\t", quoting=csv.QUOTE_NONE)
    return table, score_counts(table.f, table.f1, table.f2, table.N)


@pytest.mark.parametrize(
    ("name", "shared"), [("ucs/ucs-gold.ds.gz", 11), ("krenn/krenn_pp_verb.ds", 6)]
)
def test_ucs(reference_data, name, shared):
    table, scores = read_ucs(reference_data / name)
    columns = [column for column in UCS if column in table]
    assert len(columns) == shared
    for column in columns:
        key, factor = UCS[column]
        np.testing.assert_allclose(scores[key] * factor, table[column], 1e-9, 1e-8, err_msg=key)


def test_ucs_ratios_where_no_cell_is_empty(reference_data):
    table, scores = read_ucs(reference_data / "ucs/ucs-gold.ds.gz")
    full = (table.f < table.f1) & (table.f < table.f2)
    odds = np.log10(scores["odds_ratio"])
    np.testing.assert_allclose(odds[full], table["am.odds.ratio"][full], atol=1e-10)
    # UCS compares the columns of the table, and the log ratio its rows.
    risk = score_counts(table.f, table.f2, table.f1, table.N)["log_ratio"] * LOG10_2
    np.testing.assert_allclose(risk[full], table["am.relative.risk"][full], atol=1e-10)


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("dice", "normalized_expectation"),
        ("ll", "log_likelihood"),
        ("pmi", "pmi"),
        ("tscore", "simple_t"),
        ("x2", "chi_squared"),
    ],
)
def test_nsp(reference_data, name, key):
    n, *lines = (reference_data / f"nsp/{name}.expected").read_text().splitlines()
    _, expected, f, f1, f2 = np.loadtxt([line.split("<>")[2] for line in lines]).T
    scores = score_counts(f, f1, f2, int(n), [key])[key]
    unsigned = name in ("ll", "x2")
    np.testing.assert_allclose(abs(scores) if unsigned else scores, expected, atol=5.1e-5)
