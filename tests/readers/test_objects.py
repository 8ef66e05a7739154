"""Building from what a notebook holds."""

import gc
from pathlib import Path

import pandas as pd
import pytest
import spacy
from spacy.tokens import Doc

import collox
from tests.corpora import EVERYTHING, counts, pairs, report

TEXTS = ["Red tape", "Hot dog."]


@pytest.mark.parametrize(
    "given",
    [
        TEXTS,
        iter(TEXTS),
        pd.Series([*TEXTS, None]),
        dict(zip("ab", TEXTS, strict=True)),
        pd.DataFrame({"text": [*TEXTS, None], "year": [1990, 1991, None]}),
        [["Red", "tape"], ["Hot", "dog", "."]],
        [[["Red", "tape"], ["Hot", "dog"]]],
        [[("Red", "JJ"), ("tapes", "NNS", "tape")], [("Hot", "JJ"), ("dog", "NN")]],
        list(spacy.blank("en").pipe(["Red  tape", "Hot dog"])),
    ],
    ids=lambda given: type(given).__name__,
)
def test_texts_tokens_and_docs(given):
    assert pairs(collox.build(given, **EVERYTHING)) == ["hot dog", "red tape"]


def test_a_frames_other_columns_are_metadata_and_a_doc_keeps_its_parse():
    frame = pd.DataFrame({"Answer": TEXTS, "day": pd.to_datetime(["1990-05-01", "1991-01-01"])})
    found = collox.build(frame, text_column="Answer", where="day=1990-05-01", **EVERYTHING)
    assert pairs(found) == ["red tape"] and found.concordance("red tape").day[0] == "1990-05-01"
    doc = Doc(
        spacy.blank("en").vocab,
        ["Red", "tapes"],
        lemmas=["red", "tape"],
        pos=["ADJ", "NOUN"],
        heads=[1, 1],
        deps=["amod", "ROOT"],
    )
    found = collox.build(doc, min_freq=1)
    assert counts(found, relation="amod") == counts(found.kind("surface")) == {("red", "tape"): 1}
    assert "no text: 1" in report(collox.build([*TEXTS, float("nan")]))


@pytest.mark.parametrize(
    "given",
    [
        "my texts",
        "Red tape is here.",
        ["corpus.txt"],
        ["my corpus.txt", "b.txt"],
        ["data/my texts"],
        ["esays"],
        ["my txets here"],
        [Path("a b")],
    ],
)
def test_a_mistyped_path_is_never_a_text(tmp_path, monkeypatch, given):
    monkeypatch.chdir(tmp_path)
    Path("my texts here").mkdir()
    with pytest.raises(collox.ColloxError, match="no such file"):
        collox.build(given)


def test_strings_that_name_files_are_paths(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a b").write_text("cold rain")
    assert pairs(collox.build(["a b"], **EVERYTHING)) == ["cold rain"]
    assert pairs(collox.build(pd.Series(["a b"]), **EVERYTHING)) == ["cold rain"]


@pytest.mark.parametrize(
    "given", [[], 7, b"red tape", [1, 2], ["red tape", ["hot"]], [[1]], pd.DataFrame({"a": [1]})]
)
def test_what_is_no_text_is_refused(given):
    with pytest.raises(collox.ColloxError):
        collox.build(given)


def test_a_corpus_with_no_name_lasts_as_long_as_its_result():
    first, second = (collox.build([text], min_freq=1) for text in TEXTS)
    other_kind, folder = first.kind("surface"), first._dataset.corpus.path.parent
    del first
    gc.collect()
    assert (pairs(other_kind), pairs(second)) == (
        ["red tape"],
        ["hot dog"],
    ) and collox.datasets().empty
    del other_kind
    gc.collect()
    assert not folder.exists()


def test_results_show_in_a_notebook_and_have_figures(stocked):
    found = collox.build([["<b>", "x&y"], ["red", "tape"]], min_freq=1)
    assert "&lt;b&gt; x&amp;y" in found._repr_html_() and "<b> x" not in found._repr_html_()
    planted = collox.open("planted")
    result = planted.evaluate("bound", "pmi,log_dice")
    assert result.figure("pmi").data[0].y == pytest.approx(
        100 * result.curves("pmi").mean(0), abs=0.01
    )
    others = (
        planted.combine("bound", "lda"),
        planted.reduce("bound", clusters=3),
        planted.learning_curve("bound", "lda"),
    )
    assert all(one.figure().data and "<table" in one._repr_html_() for one in (result, *others))
    row = planted.rank(top=1).iloc[0]
    assert len(planted.concordance(f"{row.word1} {row.word2}")) == row.f


def test_a_frames_documents_are_chosen_by_a_dict_and_a_mask_is_explained():
    reviews = pd.DataFrame({"text": ["good food", "good tea", "bad tea"], "rating": [5, 4, 1]})
    found = collox.build(reviews, min_freq=1)
    by_range = found.compare("rating=4..")
    assert (
        found.compare({"rating": [4, 5]}).equals(by_range) and by_range.form.iloc[-1] == "bad tea"
    )
    for where in "rating>=4", reviews.rating >= 4:
        with pytest.raises(collox.ColloxError, match=r"year=1990\.\. for 1990 and later"):
            found.compare(where)
