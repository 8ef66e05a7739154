import io
import random

import numpy as np
import pandas as pd
import pytest

import collox
from collox.labels.sample import fold_groups
from collox.rankers.models import MODELS
from collox.rankers.validation import Folded
from collox.store.workspace import Workspace
from tests.corpora import build, conllu, line

FOLDS = {"folds": 3, "held_out": 0}


def figures(result):
    return pd.read_csv(io.StringIO(result.stdout), sep="\t")


def test_every_model_beats_chance(stocked, run):
    table = figures(
        run("combine", "planted", "--gold", "bound", "--models", "all", "--folds", 4)
    ).set_index("name")
    assert set(table.index) == {*MODELS, "best_measure", "baseline", "random"}
    assert (
        table.loc[list(MODELS), ["map", "map_unseen_words"]] > 2 * table["map"]["baseline"]
    ).all(axis=None)
    assert table.gain["lda"] == pytest.approx(
        100 * (table["map"]["lda"] / table["map"]["best_measure"] - 1)
    )


@pytest.mark.slow
def test_with_shuffled_labels_every_model_falls_to_the_baseline(stocked, tmp_path):
    found = collox.open("planted/distance")
    rows = found.rank(gold="bound").drop_duplicates(["word1", "word2"])
    labels = random.Random(0).sample(range(len(rows)), len(rows) // 4)
    rows.assign(label=np.isin(np.arange(len(rows)), labels))[["word1", "word2", "label"]].to_csv(
        tmp_path / "s.csv"
    )
    collox.add_gold(tmp_path / "s.csv", "shuffled")
    result = found.combine(
        "shuffled", "all", "measures,pos,usage,words", group_by="word2", **FOLDS
    ).evaluation
    assert result.map[list(MODELS)].tolist() == pytest.approx(
        [result.baseline] * len(MODELS), abs=0.03
    )


def test_a_changed_label_never_shows_a_cached_result(stocked, planted_folder, tmp_path):
    found = collox.open("planted")
    before = found.combine("bound", "lda").table
    assert before.equals(found.combine("bound", "lda").table)
    (tmp_path / "fewer.txt").write_text((planted_folder / "bound.txt").read_text()[200:])
    collox.add_gold(tmp_path / "fewer.txt", "bound", replace=True)
    assert (
        found.combine("bound", "lda").table.set_index("name")["map"]["lda"]
        != before.set_index("name")["map"]["lda"]
    )


def test_reduction_and_the_learning_curve(stocked, run):
    path = figures(run("reduce", "planted", "--gold", "bound", "--clusters", 20))
    assert path["size"].tolist() == list(range(20, 0, -1))
    chosen = path[path.note.fillna("").str.contains("recommended")].iloc[0]
    found = collox.open("planted")
    again = found.combine("bound", "lda", measures=chosen.measures).evaluation.map["lda"]
    assert 100 * again == pytest.approx(chosen["map"])
    curve = found.learning_curve("bound", "logistic", measures="study13")
    assert curve.table["map"].iloc[0] < curve.table["map"].iloc[-1]
    assert curve.needed[90] <= curve.needed[99] <= curve.table["labels"].iloc[-1]


def test_krenn_reaches_the_published_figure(reference_data):
    file = reference_data / "krenn/krenn_pp_verb.ds"
    collox.add_gold(file, "tp", "b.TP")
    result = collox.build(file, "krenn").combine(
        "tp", "best", "measures", folds=7, held_out=0, recall=(0, 1)
    )
    assert result.evaluation.map["best"] > 0.6059
    assert result.unseen_words["best"] < result.evaluation.map["best"]


def test_folds_by_word_share_none_and_no_twin_is_trained_on(tmp_path, stocked):
    rows = collox.open("planted/distance").rank(gold="bound", group_by="word2")
    assert rows.groupby("word2").fold.nunique().max() == 1
    data = Folded(
        pd.DataFrame(), np.ones(4, bool), np.array([1, 2, 2, 2]), (1, 2), 0, np.array([7, 7, 8, 9])
    )
    assert data.training_rows(1).tolist() == [2, 3]


def test_candidates_that_one_entry_reaches_share_a_group(tmp_path):
    lemmas = [("armed", "force"), ("armed", "forces")]
    text = "".join(line(1, "Armed", one) + line(2, "forces", two) + "\n" for one, two in lemmas)
    build(tmp_path, text + conllu("force armed", "red tape"))
    assert fold_groups(Workspace().dataset("test"), np.arange(4), "pair").tolist() == [0, 0, 0, 1]
