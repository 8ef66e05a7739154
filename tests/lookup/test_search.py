"""Plain queries, limits, and the tables that a search returns."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

import collox
from collox.lookup.search import results
from collox.runtime.access import LIMITS, acting_as
from tests.corpora import build, conllu, line


@pytest.fixture
def texts(tmp_path):
    rows = [
        "year,party,text",
        "1990,red,We take care of it. They took hold of the well-known rope. Take that!",
        "1991,blue,I don't take part of it. Strong tea takes the place of weak tea.",
        "1991,red,She takes care of C++ and .* here. Take. Of course.",
    ]
    return build(tmp_path, "\n".join(rows), suffix=".csv", language="en", context=False)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("take * of", ["take care of", "took hold of", "take part of", "takes care of"]),
        ("TAKE   Care", ["take care", "takes care"]),
        ("takes", ["takes", "takes"]),
        ("*ope", ["rope"]),
        ("pla* of", ["place of"]),
        ("strong|weak tea", ["Strong tea", "weak tea"]),
        ("strong | weak tea", ["Strong tea", "weak tea"]),
        ('"weak tea"', ["weak tea"]),
        ("well-known", ["well-known"]),
        ("don’t", ["don't"]),
        ("that!", ["that!"]),
        ("take . of", []),
        ('"take"', ["take", "take"]),
        ("[lemma=“take”] “care”", ["take care", "takes care"]),
        ("'; DROP TABLE words; --", []),
    ],
)
def test_queries_as_people_type_them(texts, query, expected):
    lines = texts.search(query)
    assert list(lines) == ["document", "left", "match", "right"]
    assert lines.match.tolist() == expected


def test_tags_and_morphology(tmp_path):
    rows = [
        ("old", "ADJ", "Degree=Pos"),
        ("of", "ADP", "_"),
        ("days", "NOUN", "Case=Gen|Number=Plur"),
    ]
    found = build(
        tmp_path,
        "".join(
            line(id, word, upos=tag, feats=feats) for id, (word, tag, feats) in enumerate(rows, 1)
        ),
    )
    assert found.search("ADJ of NOUN").match.tolist() == ["old of days"]
    for query in '[feats="Number=Plur"]', '[feats=".*Plur.*"]', '[pos="NOUN"]':
        assert found.search(query).match.tolist() == ["days"]
    with pytest.raises(collox.ColloxError, match="no parse"):
        found.search('[deprel="obj"]')


@pytest.mark.parametrize(
    ("query", "place", "problem"),
    [
        ('[lemma="take"', 13, r"needs \]"),
        ("[lemma=take]", 7, "value in quotes"),
        ('[lema="take"]', 1, "no attribute"),
        ('[word="take]', 6, "not closed"),
        ('"a" [word="(b"]', 10, "regular expression"),
        ('"a" []{3,1}', 6, "second number"),
        ('"a" %x', 4, "flags are %c"),
    ],
)
def test_a_mistake_is_shown_at_its_place(texts, query, place, problem):
    with pytest.raises(collox.ColloxError, match=problem) as error:
        texts.search(query)
    assert f"\n{query}\n{' ' * place}^\nFor example" in str(error.value)


def test_costly_queries_are_answered_or_refused(tmp_path, monkeypatch):
    found = build(
        tmp_path, conllu("a" * 60 + " b", " ".join("x" * 3000)), pairs="surface", context=False
    )
    assert found.search('"(a+)+b"').empty
    assert found.search('([]* []*)+ []* "x" "b"').empty
    assert len(found.search("(?longest) []+ []* []*")) == 2
    assert len(found.search("(" * 200 + '"b"' + ")" * 200)) == 1
    for query, problem in {
        "[]* []* []*": "optional",
        "[]{999999999}": "64 tokens",
        "(([]{60}){60}){60}": "64 tokens",
        '"((a{99}){99}){99}"': "regular expression",
        "a " * 300: "500 characters",
        " ": "Type a word",
    }.items():
        with pytest.raises(collox.ColloxError, match=problem):
            found.search(query)
    monkeypatch.setattr(results, "_MOST_STEPS", 10**6)
    with pytest.raises(collox.ColloxError, match="too many and too long"):
        found.search("(?longest) []+")
    monkeypatch.setitem(LIMITS, "matches of a search", 100)
    with acting_as("guest"), pytest.raises(collox.ColloxError, match="at most 100"):
        found.search("x")


def test_what_matched_is_counted_whole_or_by_part(texts, run):
    def tally(query, **options):
        return dict(texts.search(query, **options).to_numpy().tolist())

    assert tally("take care", count_by="form") == {"take care": 1, "takes care": 1}
    assert tally("take care", count_by="lemma") == {"take care": 2}
    assert tally("take * of", part=2) == {"care": 2, "hold": 1, "part": 1}
    assert tally('[lemma="take"] []{1,2} "of"', part=2, where="party=blue") == {
        "part": 1,
        "the place": 1,
    }
    assert tally("nothing", count_by="form") == {}
    printed = run("search", "test", "take * of", "--count-by", "lemma", "--top", 1)
    assert printed.stdout == "match\tf\ntake care of\t2\n"
    assert "4 matches" in printed.stderr


def test_lines_are_sorted_by_either_side(texts):
    assert [left.split()[-1] for left in texts.search("of", order="left").left[1:]] == [
        "care",
        "care",
        "hold",
        "part",
        "place",
    ]
    assert texts.search("take * of", order="right").right.tolist()[-1] == "the well-known rope."
    assert Counter(texts.search("*", order="random").match) == Counter(texts.search("*").match)


def test_a_match_has_collocates_as_a_word_does(texts):
    own, words = (
        texts.search("tea", window="2:1", min_freq=1),
        texts.word("tea", window="2:1", min_freq=1),
    )
    assert own.equals(words[own.columns])
    beside = texts.search("take * of", window="0:1", min_freq=1)
    assert beside.set_index("collocate").f["it"] == 2
    assert texts.search("nothing", window="1:1").empty


def test_a_distribution_has_rates_and_exact_intervals(texts):
    rows = texts.search("take * of", over="YEAR")
    assert rows[["value", "f", "range"]].to_numpy().tolist() == [["1990", 2, 1], ["1991", 2, 2]]
    assert rows.tokens.sum() == texts.about.tokens
    assert np.allclose(rows.per_million, 2e6 / rows.tokens)
    assert np.allclose(stats.poisson.sf(1, rows.low * rows.tokens / 1e6), 0.025)
    assert np.allclose(stats.poisson.cdf(2, rows.high * rows.tokens / 1e6), 0.025)
    assert texts.search("take * of", over="year", where="party=red").f.tolist() == [2, 1]


def test_a_table_of_counts_cannot_be_searched(tmp_path):
    found = build(
        tmp_path, "red\ttape\t3\t10\t5\t100\n", suffix=".tsv", columns="word1,word2,f,f1,f2,n"
    )
    with pytest.raises(collox.ColloxError, match="no text"):
        found.search("red")
