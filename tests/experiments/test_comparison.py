import io

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import average_precision_score

import collox
from collox.evaluation.protocol import Protocol
from collox.experiments.verdicts import readable_reduced
from collox.labels.sample import Sample
from collox.rankers.trial import Trial

MEASURES = "pmi,t_test,log_dice,chi_squared,odds_ratio,context_entropy"


def test_each_model_under_each_step_of_features_is_that_run_alone(stocked, run):
    options = "--gold", "bound", "--models", "lda,logistic", "--folds", 4, "--by-features"
    printed = run("combine", "planted/dependency", *options).stdout
    table = pd.read_csv(io.StringIO(printed), sep="\t", index_col="name")
    assert list(table) == ["measures", "measures+pos", "measures+pos+relation"]
    assert list(table.index) == ["lda", "logistic", "best_measure", "baseline"]
    for step in table:
        alone = collox.open("planted/dependency").combine(
            "bound", "lda,logistic", step.split("+"), folds=4
        )
        maps = table[step].dropna()
        assert maps.tolist() == pytest.approx(
            alone.table.set_index("name")["map"][maps.index].tolist()
        )
    chosen = collox.open("planted/surface").by_features("bound", "lda", "usage,relation,measures")
    assert list(chosen) == ["name", "measures", "measures+usage"]


def test_the_reduced_models_measures_stand_in_the_order_of_their_removal(stocked):
    found = collox.open("planted/distance")
    result = found.reduce("bound", measures=MEASURES)
    result = type(result)(result.correlations, result.table, 1, result.whole)
    alone = 100 * found.evaluate("bound").map
    for row in result.kept.itertuples():
        having = result.table[[row.name in step.split(",") for step in result.table.measures]]
        assert (row.size, row.map) == tuple(having.iloc[-1][["size", "map"]])
        assert row.own_map == pytest.approx(alone[row.name])
    assert result.kept["size"].tolist() == [5, 4, 3, 2, 1]
    maps = 100 * result.models.evaluation.map
    assert [maps["lda"], maps["lda@5"]] == pytest.approx(result.table["map"][:2].tolist())


def test_each_set_has_the_figures_that_it_has_alone(stocked):
    others = [
        "planted/dependency",
        {"min_freq": 5},
        "planted/distance pattern=ADJ:N,N:VERB no-names=yes",
    ]
    result = collox.open("planted/surface").across_sets(
        "bound", others, "lda", measures=MEASURES, folds=3
    )
    filters = {}, {}, {"min_freq": 5}, {"pattern": "ADJ:N,N:VERB"}
    for name, own in zip(result.measures, filters, strict=True):
        found = collox.open(name[3:].removesuffix(", filtered"))
        alone = 100 * found.evaluate("bound", MEASURES, folds=3, **own).map
        assert result.measures[name].to_dict() == pytest.approx(alone.to_dict())
        model = found.combine("bound", "lda", measures=MEASURES, folds=3, **own).evaluation
        assert result.models[name]["lda"] == pytest.approx(100 * model.map["lda"])


@pytest.mark.parametrize(("folds", "test"), [(7, "p_wilcoxon"), (4, "p_t_test")])
def test_a_reduced_model_is_never_scored_on_the_pairs_that_chose_its_measures(stocked, folds, test):
    first, options = collox.open("planted/surface"), {"folds": folds, "recall": (0, 1)}
    table = first.across_sets(
        "bound", "planted/distance", "lda", measures=MEASURES, **options
    ).reduced
    kept = first.reduce("bound", measures=MEASURES, **options).recommended
    held_out = first.rank(gold="bound", fold=folds, **options)
    chose = set(map(frozenset, zip(held_out.word1, held_out.word2, strict=True)))

    dataset = stocked.dataset("planted/distance")
    sample = Sample.of(stocked, dataset, "bound", protocol=Protocol(**options))
    split, words = sample.split, dataset.columns(["word1", "word2"]).to_pylist()
    is_new = np.array([frozenset(pair.values()) not in chose for pair in words])
    assert not is_new[split.fold < folds].all()
    whole, reduced = (
        [
            average_precision_score(split.labels[rows], scores[rows])
            for rows in (is_new & (split.fold == fold) for fold in range(1, folds))
        ]
        for measures in (MEASURES.split(","), kept)
        for scores in Trial.of(sample, "lda", ["measures", "pos"], measures).scores()
    )
    row = table.query("features == 'measures+pos'").iloc[1]
    assert [row.whole, row.reduced] == pytest.approx(100 * np.mean([whole, reduced], 1), abs=0.05)
    assert row.p_t_test == pytest.approx(stats.ttest_rel(whole, reduced).pvalue, abs=0.01)
    assert row.p_wilcoxon == pytest.approx(stats.wilcoxon(whole, reduced).pvalue)
    assert table.significant.equals(table[test] < 0.05)
    assert table.whole[0] == pytest.approx(
        100 * first.combine("bound", "lda", measures=MEASURES, **options).evaluation.map["lda"]
    )
    starred = readable_reduced(table.assign(significant=table.index == row.name))
    assert starred["B reduced"].tolist()[1:] == [f"*{row.reduced:.2f}", "", ""]
    assert not starred["A reduced"].str.contains("*", regex=False).any()


@pytest.mark.slow
def test_a_set_without_the_kept_measures_has_no_reduced_model(stocked, planted_folder):
    collox.build(planted_folder / "planted.conllu", "bare", pairs="surface", context=False)
    table = (
        collox.open("planted/surface").across_sets("bound", "bare", "lda").reduced.set_index("set")
    )
    kept = collox.open("planted/surface").reduce("bound").recommended
    assert set(kept) - set(stocked.dataset("bare").measures)
    assert table.reduced["B: bare/surface"].isna().all() and table.whole.notna().all()


@pytest.mark.parametrize(
    ("others", "message"),
    [
        ("planted minfreq=3", "no setting of a set called 'minfreq'"),
        ("planted no_names=maybe", "True or False"),
        ("planted gold=none", "'none'"),
        (["planted"] * 4, "At most 4 sets"),
    ],
)
def test_a_wrong_set_is_named(stocked, others, message):
    with pytest.raises(collox.ColloxError, match=message):
        collox.open("planted").across_sets("bound", others)
