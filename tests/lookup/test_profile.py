import json
from collections import Counter

import numpy as np
import openpyxl
import pytest

import collox
from collox.lookup.headwords import find_headword
from collox.lookup.profiling import window_profile, word_profile
from collox.lookup.several import side_by_side
from collox.store.workspace import Workspace
from tests.corpora import build, conllu, planted, treebank


def parsed(text):
    """Sentences of form/lemma/TAG/head/relation, between bars."""
    return [
        [(*row[:3], int(row[3]), row[4]) for row in (word.split("/") for word in sentence.split())]
        for sentence in text.split("|")
    ]


def rows(table, *columns):
    return {tuple(row) for row in table[["relation", "collocate", *columns]].to_numpy().tolist()}


def test_both_word_orders_are_one_row_with_new_margins(tmp_path):
    text = """take/take/VERB/0/root steps/step/NOUN/1/obj | take/take/VERB/0/root steps/step/NOUN/1/obj
        | steps/step/NOUN/2/nsubj:pass taken/take/VERB/0/root | take/take/VERB/0/root care/care/NOUN/1/obj
        | count/count/VERB/0/root steps/step/NOUN/1/obj | steps/step/NOUN/2/nsubj count/count/VERB/0/root"""
    found = build(tmp_path, treebank([parsed(text)]))
    counts = "form", "f", "f1", "f2", "n"
    assert rows(found.word("taken", min_freq=2), *counts) == {
        ("objects", "step", "take steps", 3, 4, 4, 5)
    }
    assert rows(found.word("step", min_freq=2), *counts) == {
        ("object of", "take", "take steps", 3, 4, 4, 5)
    }


@pytest.mark.parametrize(
    "text",
    [
        "depends/depend/VERB/0/root on/on/ADP/3/case luck/luck/NOUN/1/obl",
        "depends/depend/VERB/0/ROOT on/on/ADP/1/prep luck/luck/NOUN/2/pobj",
    ],
)
def test_prepositions_are_collapsed_in_both_schemes(tmp_path, text):
    found = build(tmp_path, treebank([parsed(text)]))
    assert ("~ on …", "luck", "depends on luck") in rows(found.word("depend", min_freq=1), "form")
    assert ("… on ~", "depend", "depends on luck") in rows(found.word("luck", min_freq=1), "form")


def test_without_a_parse_collocates_are_grouped_by_tag_and_side(tmp_path):
    found = build(tmp_path, conllu("the cup of tea"))
    assert rows(found.word("cup", min_freq=1)) == {
        ("determiners before", "the"),
        ("prepositions after", "of"),
        ("nouns after", "tea"),
    }
    with pytest.raises(collox.ColloxError, match="Did you mean: cup"):
        found.word("cupp")


@pytest.mark.parametrize(("left", "right", "where"), [(2, 0, ()), (1, 3, ()), (4, 4, ["half=b"])])
def test_windows_agree_with_counting_by_hand(stocked, left, right, where):
    documents = planted()[0][1::2] if where else planted()[0]
    pairs = Counter(
        (node[1], other[1])
        for sentences in documents
        for tokens in sentences
        for place, node in enumerate(tokens[:-1])
        for other in tokens[max(0, place - left) : place]
        + tokens[:-1][place + 1 : place + right + 1]
    )
    table = collox.open("planted").word("bation", window=(left, right), where=where, min_freq=1)
    assert dict(zip(table.collocate, table.f, strict=True)) == {
        two: f for (one, two), f in pairs.items() if one == "bation"
    }
    for row in table[:5].itertuples():
        f2 = sum(f for (_, two), f in pairs.items() if two == row.collocate)
        assert (row.f1, row.f2, row.n) == (table.f.sum(), f2, pairs.total())


def test_every_count_has_that_many_lines(stocked):
    headword = find_headword(stocked.corpus("planted"), "bation")
    for profile in word_profile(headword), window_profile(headword, 2, 3):
        for row in profile.rows.itertuples():
            assert len(profile.concordance(row.key)) == row.f
    assert profile.histograms(profile.rows, 2, 3).sum(1).tolist() == profile.rows.f.tolist()


def test_two_words_side_by_side(stocked):
    one, two = (
        word_profile(find_headword(stocked.corpus("planted"), word)) for word in ("baish", "beish")
    )
    both = side_by_side(one, two, "log_dice", 1)
    assert (both.f_1.sum(), both.f_2.sum()) == (one.rows.f.sum(), two.rows.f.sum())
    assert (both.score_2.isna() == (both.f_2 == 0)).all()


@pytest.fixture
def teas(tmp_path):
    text = (
        "and strong tea zoo\n\nSo we all like to drink strong tea when it is cold.\n\n"
        "Buy strong tea (see p. 4 § 12) if you all like to drink it.\n\n"
        "So we all like to drink strong tea when it is cold."
    )
    return build(tmp_path, text, suffix=".txt")


def test_concordances_sort_and_mark_the_best_example(teas):
    profile = window_profile(find_headword(Workspace().corpus("test"), "strong"), 0, 1)
    lines = profile.concordance(profile.rows.key[0])
    assert lines.order("Left context").tolist() == [0, 2, 1, 3]
    assert lines.order("Right context").tolist() == [2, 1, 3, 0]
    assert lines.order("Best examples")[0] == 1
    assert lines.table(np.arange(4))["good_example"].to_pylist() == [0, 1, 0, 0]


def test_the_dictionary_as_xlsx_and_json(teas, run, tmp_path):
    for name in "d.json", "d.xlsx":
        run("rank", "test", "--word", "strong tea", "--dictionary", "-o", tmp_path / name)
    first, entry = json.loads((tmp_path / "d.json").read_text())["headwords"]
    assert first["headword"] == "strong"
    (collocation,) = entry["relations"]["words before"]
    assert (entry["headword"], collocation["form"], collocation["f"]) == ("tea", "strong tea", 4)
    assert collocation["examples"][0] == {
        "text": "So we all like to drink strong tea when it is cold.",
        "source": "test0.txt",
    }
    header, _, row = openpyxl.load_workbook(tmp_path / "d.xlsx")["List"].values
    assert row[header.index("Example 1")] == collocation["examples"][0]["text"]


def test_dictionary_entries_stand_under_the_noun(stocked):
    entries = collox.open("planted/dependency").dictionary(top=60, min_freq=10)
    assert set(entries.pos) == {"NOUN"} and "modifiers" in set(entries.relation)
    assert all(
        row.collocate in row.example_1 and row.headword in row.example_1
        for row in entries.itertuples()
    )


def test_headwords_sort_by_letter_and_long_examples_are_cut(tmp_path):
    found = build(tmp_path, "slovo, " * 40 + "čistý zisk, 2 dny" + ", slovo" * 40, suffix=".txt")
    entries = found.dictionary()
    assert entries.headword.tolist() == ["čistý", "dny", "zisk"]
    assert entries.example_1.str.fullmatch("… .{50,150} …").all()
    with pytest.raises(collox.ColloxError, match="Did you mean: čistý"):
        found.word("cisty")


def test_profiles_that_a_build_prepares_are_those_counted_on_request(tmp_path, monkeypatch):
    text, words = treebank(planted(sentences=400)[0]), ("bation", "bafy", "baish")
    plain = build(tmp_path, text, name="plain", pairs="dependency")
    expected = [plain.word(word, min_freq=1) for word in words]
    monkeypatch.setattr("collox.building.pipeline.PREPARED_TOKENS", 1000)
    monkeypatch.setattr("collox.lookup.profiling.STORED_OCCURRENCES", 20)
    prepared = build(tmp_path, text, pairs="dependency")
    monkeypatch.delattr("collox.lookup.profiling._links_of")
    for word, rows in zip(words, expected, strict=True):
        assert len(rows) and prepared.word(word, min_freq=1).equals(rows)
