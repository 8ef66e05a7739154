import numpy as np
import pytest

import collox
from collox.building.settings import Settings
from collox.candidates.kinds import PAIRS
from collox.lookup.concordance import concordance
from collox.measures import MEASURES, score_counts
from collox.store.workspace import Workspace
from tests.corpora import build, conllu, counts, line, treebank


def test_a_repeated_word_has_sound_cells_and_finite_scores(tmp_path):
    rows = build(tmp_path, conllu("ha oh ha ha")).rank(measures="all")
    pair = rows.query("word1 == 'ha' and word2 == 'ha'").iloc[0]
    assert (pair.f, pair.f1, pair.f2, pair.n) == (1, 2, 2, 3)
    assert np.isfinite(rows[list(MEASURES)].to_numpy()).all()


def test_pairs_do_not_cross_sentences(tmp_path):
    found = build(tmp_path, conllu("owls hunt", "mice hide"), pairs="distance", max_distance=9)
    rows = found.rank("log_likelihood")
    assert rows.n.tolist() == [2, 2]
    assert rows.log_likelihood.tolist() == pytest.approx([2.7726] * 2, abs=1e-4)


def test_distance_counts_every_pair_in_reach(tmp_path):
    found = build(tmp_path, conllu("go go go on"), pairs="distance", max_distance=2)
    assert counts(found) == {("go", "go"): 3, ("go", "on"): 2}
    assert set(found.rank().n) == {5}


def test_pairs_do_not_cross_files(tmp_path):
    found = build(tmp_path, conllu("cold rain").rstrip(), conllu("coat hook"))
    assert counts(found) == {("cold", "rain"): 1, ("coat", "hook"): 1}


def test_punctuation_keeps_its_place(tmp_path):
    found = build(tmp_path, conllu("salt , pepper pot"), pairs="surface,distance", max_distance=2)
    assert counts(found) == {("pepper", "pot"): 1}
    assert counts(collox.open("test/distance")) == {("salt", "pepper"): 1, ("pepper", "pot"): 1}


def test_stop_words_change_no_count(tmp_path):
    found = build(tmp_path, conllu("cup of tea", "hot tea"))
    assert counts(found, stop_words=["OF"]) == {("hot", "tea"): 1}
    assert found.rank(stop_words=["of"]).n.tolist() == [3]


def test_empty_and_one_word_files(tmp_path):
    assert counts(build(tmp_path, "", conllu("hi"), conllu("warm bread"))) == {("warm", "bread"): 1}
    with pytest.raises(collox.ColloxError, match="no pairs"):
        build(tmp_path, "", conllu("hi"))
    with pytest.raises(collox.ColloxError, match="no words"):
        build(tmp_path, "")


def test_the_minimum_is_inclusive_and_leaves_n_alone(tmp_path):
    found = build(tmp_path, conllu(*["dry wit"] * 3, *["wet dog"] * 2), min_freq=3)
    for key in MEASURES:
        assert found.rank(key)[["word1", "word2", "f", "n"]].to_numpy().tolist() == [
            ["dry", "wit", 3, 5]
        ]
    with pytest.warns(UserWarning, match="minimum frequency of 3"):
        found.rank(min_freq=2)


def test_a_build_with_no_frequent_pair_says_why(tmp_path):
    with pytest.warns(UserWarning, match="minimum frequency of 3"):
        assert build(tmp_path, conllu("dry wit"), min_freq=3).rank(measures="all").empty


def test_patterns_choose_candidates_but_count_only_changes_margins(tmp_path):
    text = conllu("the cat", "fat cat")
    chosen = build(tmp_path, text, patterns="N:N").rank()
    counted = build(tmp_path, text, count_only="N:N").rank()
    assert chosen[["word1", "f2", "n"]].to_numpy().tolist() == [["fat", 2, 2]]
    assert counted[["word1", "f2", "n"]].to_numpy().tolist() == [["fat", 1, 1]]


@pytest.mark.slow
def test_one_sentence_of_200_000_tokens(tmp_path):
    words = np.random.default_rng(0).integers(0, 50, 200_000)
    found = build(tmp_path, conllu(" ".join(f"w{word}" for word in words)))
    rows = found.rank(measures="all")
    assert rows.f.sum() == 199_999
    assert np.isfinite(rows[list(MEASURES)].to_numpy()).all()


@pytest.mark.parametrize("kind", PAIRS)
def test_concordances_have_f_lines_and_scores_follow_from_counts(stocked, kind):
    dataset = stocked.dataset(f"planted/{kind}")
    rows = dataset.columns(["key", "form", "f", "f1", "f2", "n", "pmi"]).to_pandas()
    assert rows.pmi.to_numpy() == pytest.approx(
        score_counts(rows.f, rows.f1, rows.f2, rows.n)["pmi"]
    )
    for pair in rows.sample(40, random_state=0).itertuples():
        lines = concordance(dataset, pair.key)
        assert len(lines) == pair.f == len(lines.table(np.arange(pair.f)))
        assert lines.forms()[0][0] == pair.form


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        ("lemma", {("secure", "door"): 3}),
        ("form", {("secure", "door"): 1, ("secure", "doors"): 1, ("insecure", "door"): 1}),
    ],
)
def test_units(tmp_path, unit, expected):
    assert counts(build(tmp_path, secure_doors(), unit=unit)) == expected


@pytest.mark.parametrize("prague", [False, True])
def test_base_forms_keep_negation_apart(tmp_path, prague):
    rows = build(tmp_path, secure_doors(prague), unit="base").rank("f")
    assert rows[["form", "f"]].to_numpy().tolist() == [["secure doors", 2], ["insecure door", 1]]


def secure_doors(prague=False):
    def sentence(adjective, noun, negated):
        tag = {"xpos": f"AAIS1----1{'AN'[negated]}----"}
        features = {"feats": f"Case=Nom|Polarity={['Pos', 'Neg'][negated]}"}
        return (
            line(1, adjective, "secure", "ADJ", **tag if prague else features)
            + line(2, noun, "door")
            + "\n"
        )

    return (
        sentence("secure", "door", 0)
        + sentence("secure", "doors", 0)
        + sentence("insecure", "door", 1)
    )


def test_range_and_dp(tmp_path):
    pair, other = (
        [("red", "ADJ", 2, "amod"), ("tape", "NOUN", 0, "root")],
        [("x", "X", 0, "root")] * 2,
    )
    found = build(
        tmp_path, treebank([[pair, pair, pair], [pair, other], [other] * 5]), pairs="surface"
    )
    row = found.rank(measures="range,dp", word="red").iloc[0]
    assert row["range"] == 2
    assert row.dp == pytest.approx((abs(0.75 - 0.3) + abs(0.25 - 0.2) + 0.5) / 2)
    assert counts(found, max_dp=0.45) == {("x", "x"): 6}


def test_longer_expressions(tmp_path):
    sentences = (
        ["the weapons of mass destruction"] * 3 + ["mass destruction"] + ["the red tape"] * 4
    )
    rows = (
        build(tmp_path, conllu(*sentences))
        .rank(measures="expression,expression_share")
        .set_index("form")
    )
    assert rows.expression["mass destruction"] == "weapons of mass destruction"
    assert rows.expression_share["mass destruction"] == 0.75
    assert rows.loc["red tape", ["expression", "expression_share"]].isna().all()


def test_counts_do_not_depend_on_chunks_or_batches(planted_folder, stocked, monkeypatch):
    from collox.building import assembly, pipeline, resources
    from collox.candidates.pairs import finder
    from collox.readers import conllu

    monkeypatch.setattr(conllu, "BLOCK_BYTES", 50_000)
    monkeypatch.setattr(finder, "SLICE_TOKENS", 1000)
    monkeypatch.setattr(finder, "_ROWS_AT_ONCE", 100)
    monkeypatch.setattr(assembly, "_ENTRIES_AT_ONCE", 500)
    monkeypatch.setattr("collox.candidates.slices._MERGE_ROWS", 1024)
    monkeypatch.setattr(resources.Resources, "batch_occurrences", 9000)
    about = stocked.corpus("planted").about
    settings = Settings(about.reading, about.counting)
    pipeline.build(Workspace(), [planted_folder / "planted.conllu"], "pieces", settings)
    for kind in PAIRS:
        whole, pieces = (
            collox.open(f"{name}/{kind}").rank(measures="all,range,dp,expression")
            for name in ("planted", "pieces")
        )
        assert whole.equals(pieces)
