"""The `word` filter and `concordance` find a candidate by any attested forms of its members."""

import pytest

import collox
from collox.candidates.kinds import EXPRESSIONS, KINDS, PAIRS
from tests.corpora import build, treebank

TAKE_STEPS = [("take", "take", "VERB", 0, "root"), ("steps", "step", "NOUN", 1, "obj")]
TAKE_BOLD_STEPS = [
    ("take", "take", "VERB", 0, "root"),
    ("bold", "bold", "ADJ", 3, "amod"),
    ("steps", "step", "NOUN", 1, "obj"),
]
TOOK_A_BOLDER_STEP = [
    ("Took", "take", "VERB", 0, "root"),
    ("a", "a", "DET", 4, "det"),
    ("bolder", "bold", "ADJ", 4, "amod"),
    ("step", "step", "NOUN", 1, "obj"),
]
STEPPED_IN = [("stepped", "step", "VERB", 0, "root"), ("in", "in", "ADP", 1, "compound:prt")]


@pytest.fixture(scope="module")
def tagged_home(tmp_path_factory):
    directory = tmp_path_factory.mktemp("forms")
    sentences = [TAKE_STEPS] * 3 + [TAKE_BOLD_STEPS] * 3 + [TOOK_A_BOLDER_STEP, STEPPED_IN]
    options = {"pairs": PAIRS, "expressions": EXPRESSIONS, "language": "en", "context": False}
    build(directory, treebank([sentences]), home=directory / "home", **options)
    return directory / "home"


def list_words(collocations, typed):
    rows = collocations.rank("f", word=typed, fragments=True)
    return set(rows.words if "words" in rows else rows.word1 + " " + rows.word2)


@pytest.mark.parametrize("kind", KINDS)
def test_rare_forms_find_the_candidate(tagged_home, kind):
    collocations = collox.open(f"test/{kind}", tagged_home)
    if kind == "subtree":
        typed, words = "took bolder steps", "take bold step"
    else:
        typed, words = "Bolder steps", "bold step"
    assert words in list_words(collocations, typed)
    assert words in list_words(collocations, "bolder")
    assert len(collocations.concordance(typed)) == 4


@pytest.mark.parametrize("kind", PAIRS)
def test_function_words_may_separate_a_pair(tagged_home, kind):
    collocations = collox.open(f"test/{kind}", tagged_home)
    for typed in "took a step", "take the steps", "step in the took":
        assert list_words(collocations, typed) == {"take step"}, typed
    for typed in "took bold steps", "took stepped", "taking steps":
        assert list_words(collocations, typed) == set(), typed
    assert collocations.concordance("took a step").equals(collocations.concordance("take step"))


def test_article_is_optional_in_a_subtree_but_not_in_a_phrase(tagged_home):
    subtrees = collox.open("test/subtree", tagged_home)
    assert len(subtrees.concordance("took the bolder steps")) == 4
    phrases = collox.open("test/phrase", tagged_home)
    assert list_words(phrases, "take a bold steps") == {"take a bold step"}
    assert list_words(phrases, "steps bolder") == set()


@pytest.mark.parametrize(
    ("language", "text", "typed", "expected"),
    [
        (
            "en",
            "They make decisions. We make decisions. He made it.",
            "made a decision",
            "make decision",
        ),
        ("fr", "Ils prennent air. Il prend l'eau.", "prend l'air", "prendre air"),
    ],
)
def test_untagged_text(tmp_path, language, text, typed, expected):
    pairs = build(tmp_path, text, suffix=".txt", language=language, pairs="surface", context=False)
    assert list_words(pairs, typed) == {expected}


def test_table_of_counts(tmp_path):
    row = "make\tdecision\t3\t10\t5\t100\n"
    table = build(tmp_path, row, suffix=".tsv", columns="word1,word2,f,f1,f2,n")
    assert list_words(table, "make a decision") == {"make decision"}


def test_demo_finds_forms_of_its_forms_tab(demo_home):
    dependency = collox.open("sotu/dependency", demo_home)
    for typed, words in ("make a decision", "make decision"), ("took steps", "take step"):
        assert words in list_words(dependency, typed)
        assert dependency.concordance(typed).equals(dependency.concordance(words))
