"""The reference that the context measures are tested against must itself be right."""

import math

import pytest

from collox.measures import CONTEXT, find_measure
from tests.reference import context_scores

TAGS = {"the": "DET", "a": "DET", ",": "PUNCT"}


def word(lemma):
    return lemma, TAGS.get(lemma, "NOUN")


def document(text):
    return [[(*word(w), 0, "root") for w in sentence.split()] for sentence in text.split("/")]


def pair(x, y, relation=None, head=None):
    return word(x), word(y), relation, head


def test_known_values():
    documents = [
        document("the black market grew / a black cat saw the market / black market prices rose"),
        document("the market fell"),
    ]
    scores = context_scores(documents, "surface")[pair("black", "market")]
    assert tuple(scores) == ("f", "f1", "f2", "n", *CONTEXT)
    assert [scores[key] for key in ("f", "f1", "f2", "n")] == [2, 3, 4, 13]
    expected = {
        56: 2.73216,
        57: 1,
        59: 0.511813,
        61: 2.79644,
        63: 0.933333,
        67: 0.194333,
        70: -0.00795716,
        73: 0.163783,
        75: 1,
        76: 2.5,
        77: 0.967707,
        82: 0.952622,
    }
    found = {number: scores[find_measure(number).key] for number in expected}
    assert found == pytest.approx(expected, rel=5e-6)


def test_punctuation_keeps_its_place_but_joins_no_pair():
    documents = [document("salt , pepper")]
    assert context_scores(documents, "surface") == {}
    assert list(context_scores(documents, "distance", 2)) == [pair("salt", "pepper")]


def test_dependency_margins_count_words_in_their_roles():
    sentences = [
        [(*word("x"), 2, "amod"), (*word("y"), 0, "root")],
        [(*word("x"), 2, "nmod"), (*word("y"), 0, "root")],
        [(*word("x"), 0, "root"), (*word("y"), 1, "amod")],
    ]
    scores = context_scores([sentences], "dependency")
    assert {key: (s["f1"], s["f2"]) for key, s in scores.items()} == {
        pair("x", "y", "amod", 2): (1, 2),
        pair("x", "y", "nmod", 2): (1, 2),
        pair("x", "y", "amod", 1): (1, 1),
    }


def test_a_long_sentence_is_cut_for_windows():
    sentence = [(*word(f"w{i}"), 0, "root") for i in range(600)]
    sentence[0] = (*word("w0"), 600, "dep")
    scores = context_scores([[sentence]], "dependency")[pair("w0", "w599", "dep", 2)]
    assert scores["context_entropy"] == pytest.approx(math.log2(499))


def test_empty_contexts_score_zero():
    scores = context_scores([document("the a")], "surface")[pair("the", "a")]
    assert {key: scores[key] for key in CONTEXT if scores[key]} == {"word_association": -1}
