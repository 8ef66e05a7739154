import pytest

import collox
from collox.building import demo
from collox.lookup.headwords import headwords
from collox.runtime.progress import silent
from collox.store.workspace import Workspace

pytestmark = pytest.mark.filterwarnings("ignore:The patterns that")


@pytest.fixture
def surface(demo_home):
    return collox.open("sotu/surface", demo_home)


def test_the_annotation_fits_the_text(surface):
    assert (surface.about.documents, surface.about.tokens) == (249, 2_234_394)
    assert surface.rank("log_likelihood", top=1).form[0] == "United States"
    assert surface.rank(word="taxis").empty
    assert "income tax" in set(surface.rank(word="tax").form)


def test_wordnet_is_a_hard_but_fair_target(surface):
    result = surface.evaluate("wordnet")
    assert result.baseline == pytest.approx(0.08, abs=0.005)
    assert result.map.iloc[0] == pytest.approx(0.28, abs=0.02)


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [("taxes", "tax"), ("men", "man"), ("jobs", "job"), ("children", "child"), ("as", "as")],
)
def test_the_commonest_reading_of_a_word_comes_first(demo_home, typed, lemma):
    assert headwords(Workspace(demo_home).corpus("sotu"), typed)[0].word == lemma


@pytest.mark.parametrize("typed", ["take steps", "Taken Steps", "take step"])
def test_a_search_finds_lemmas_and_written_forms(demo_home, typed):
    assert "taken steps" in collox.open("sotu/surface", demo_home).rank(word=typed).form.tolist()


def test_prepositions_and_marks_have_their_tags(demo_home):
    dependency = collox.open("sotu/dependency", demo_home)
    with pytest.warns(UserWarning, match=r"upon depends \(ADP:VERB, 25 times\)"):
        rows = dependency.rank(word="depend upon")
    assert rows[["pos2", "relation", "f"]].to_numpy().tolist() == [["ADP", "prep", 110]]
    for kind in "dependency", "surface", "distance":
        rows = collox.open(f"sotu/{kind}", demo_home).rank()
        words = {*rows.word1, *rows.word2}
        assert {word for word in words if not word.strip("-•%[].") or "--" in word} == set()


def test_the_demo_has_whole_expressions(demo_home):
    phrases, subtrees = (collox.open(f"sotu/{kind}", demo_home) for kind in ("phrase", "subtree"))
    for found, expression in (
        *(
            (phrases, one)
            for one in ("on the other hand", "at the same time", "weapons of mass destruction")
        ),
        *((subtrees, one) for one in ("take into account", "bear in mind")),
    ):
        (f,) = found.rank(word=expression).query("citation == @expression").f
        assert len(found.concordance(expression)) == f
    assert phrases.rank(word="on the other hand", length=4).f.tolist() == [76]
    for is_shown in False, True:
        assert (
            "of mass destruction" in set(phrases.rank(word="mass", fragments=is_shown).words)
        ) == is_shown
    assert "rule of law" in set(phrases.rank(gold="wordnet", label="yes").words)


def test_the_start_of_the_demo_has_the_first_list_of_the_whole(demo_home, home):
    def first_list(folder):
        return collox.open("sotu/dependency", folder).rank(show="mix", top=200)

    demo.set_up(workspace := Workspace(), silent)
    assert demo.lacks_kinds(workspace)
    assert first_list(home).equals(first_list(demo_home))
    collox.demo()
    assert not demo.lacks_kinds(workspace)
    for kind in "surface", "term":
        finished, whole = (collox.open(f"sotu/{kind}", folder) for folder in (home, demo_home))
        assert finished.rank(measures="all", top=50).equals(whole.rank(measures="all", top=50))
