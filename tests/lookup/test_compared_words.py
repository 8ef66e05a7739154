"""A count in a comparison covers the words that stand beside it, however a corpus tags or splits them."""

import re
import shlex
from pathlib import Path

import pytest

import collox
from collox.lists.listing import Listing
from collox.lookup.comparing.keyness import compare
from collox.text.words import find_hidden_words
from tests.corpora import build, line, treebank

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def format_tagged(*sentences):
    """Return CoNLL-U for tokens `form/lemma/TAG`. A `+` joins two tokens that have no space between."""
    lines = []
    for sentence in sentences:
        for number, (token, separator) in enumerate(re.findall(r"([^ +]+)([ +]?)", sentence), 1):
            spacing = "SpaceAfter=No" if separator == "+" else "_"
            lines.append(line(number, *token.split("/"), misc=spacing))
        lines.append("\n")
    return "".join(lines)


def get_counts(rows, citation):
    return rows[rows.citation == citation][["f", "f_against"]].to_numpy().tolist()


@pytest.fixture
def differently_tokenised(tmp_path):
    """The same text, untagged and as a tagger cuts it."""
    kinds = {"pairs": "surface,distance", "expressions": "phrase,term", "context": False}
    text = "Mr Smith cannot pay (long-term) loans\nwe don't take long-term loans\n" * 2
    tagged = format_tagged(
        "Mr./Mr./PROPN Smith/Smith/PROPN can/can/AUX+not/not/PART pay/pay/VERB (/(/PUNCT+"
        "long/long/ADJ+-/-/PUNCT+term/term/NOUN+)/)/PUNCT loans/loan/NOUN",
        "we/we/PRON do/do/AUX+n't/not/PART take/take/VERB long/long/ADJ+-/-/PUNCT+term/term/NOUN "
        "loans/loan/NOUN",
    )
    return (
        build(tmp_path, text, name="plain", suffix=".txt", lines="sentences", **kinds),
        build(tmp_path, tagged * 2, name="tagged", **kinds),
    )


@pytest.mark.parametrize(
    ("kind", "words", "expected"),
    [
        ("term", "long-term", 4),
        ("term", "mr", 2),
        ("surface", "long-term loan", 2),
        ("surface", "mr smith", 2),
        ("phrase", "smith can not pay|smith cannot pay", 2),
        ("phrase", "we do not take|we don't take", 2),
    ],
)
def test_a_word_is_counted_however_each_corpus_splits_it(
    differently_tokenised, kind, words, expected
):
    for corpus, reference in differently_tokenised, differently_tokenised[::-1]:
        rows = corpus.kind(kind).compare(reference=reference, fragments=True)
        rows = rows[rows.words.str.fullmatch(words)]
        assert rows[["f", "f_against"]].to_numpy().tolist() == [[expected, expected]]


def test_the_concordance_of_a_split_word_marks_all_its_tokens(differently_tokenised):
    plain, tagged = (corpus.kind("term")._dataset for corpus in differently_tokenised)
    result = compare(Listing(plain), reference=tagged.corpus)
    row = result.counted_list.descriptions["words"].to_pylist().index("long-term")
    for side in result.sides:
        lines = side.concordance(row)
        assert lines.bare_table(lines.order("Text order"))["node"].to_pylist() == ["long-term"] * 4


def test_a_distance_pair_with_a_split_word_is_left_out_and_named(differently_tokenised):
    plain, tagged = differently_tokenised
    with pytest.warns(UserWarning, match="Left out: .* several tokens"):
        rows = plain.kind("distance").compare(reference=tagged)
    assert not rows.words.str.contains("long-term").any()
    assert rows[rows.words == "mr smith"].f.tolist() == [2]


def test_a_split_word_is_found_under_a_lemma_without_its_hyphen(tmp_path):
    plain = collox.build(["They fund anti-corruption work."], language="en").kind("term")
    content = format_tagged("anti/anti/X+-/-/PUNCT+corruption/corruption/NOUN laws/law/NOUN")
    rows = plain.compare(reference=build(tmp_path, content), fragments=True)
    assert rows.set_index("words").f_against["anticorruption"] == 1


def test_a_row_that_counts_a_lemma_is_not_named_by_a_rare_form(tmp_path):
    kinds = {"expressions": "term"}
    text = "being\n" + "operating system\n" * 3
    plain = build(tmp_path, text, name="plain", suffix=".txt", lines="sentences", **kinds)
    sentences = ["is/be/AUX"] * 5 + ["being/be/AUX", "operating/operate/VERB tables/table/NOUN"]
    tagged = build(
        tmp_path,
        format_tagged(*sentences, "human/human/ADJ being/being/NOUN", "being/be/AUX"),
        name="tagged",
        **kinds,
    )
    rows = plain.compare(reference=tagged, fragments=True)
    assert get_counts(rows, "be") == [[1, 8]]
    assert "being" not in {*rows.form, *rows.citation}
    assert rows.set_index("citation").words["operating system"] == "operate system"


def test_all_taggings_of_a_pair_are_one_row(tmp_path):
    def create_sentence(tag):
        return [("revenue", "NOUN", 2, "compound"), ("sharing", tag, 0, "root")]

    documents = [
        [create_sentence("NOUN")] * 4,
        [create_sentence("VERB")] * 2 + [create_sentence("X")],
    ]
    corpus = build(tmp_path, treebank(documents), min_freq=2, patterns="default")
    for kind in "surface", "dependency", "phrase":
        rows = corpus.kind(kind).compare("half=a", "half=b", show="compounds")
        assert get_counts(rows, "revenue sharing") == [[4, 3]]


@pytest.mark.parametrize(
    ("words", "citation", "expected"),
    [
        ("be one of the", "is one of the", ["be"]),
        ("play role", "play a role", []),
        ("public land", "public lands", ["land"]),
        ("united states", "United States", []),
        ("long-term loan", "long-term loan", []),
    ],
)
def test_lemmas_that_a_citation_inflects_are_found(words, citation, expected):
    assert find_hidden_words(words.split(), citation) == expected


def test_the_documented_recipe_for_lexical_bundles_counts_written_forms(tmp_path, run, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("texts").mkdir()
    for number in range(5):
        Path(f"texts/{number}.txt").write_text(
            "It is one of the best. She was one of the first. " * 2
        )
    manual = (Path(collox.__file__).parent.parent / "docs/method.md").read_text("utf-8")
    recipe = manual.partition("**Lexical bundles**")[2].partition("\n- ")[0]
    for command in re.findall(r"`collox ([^`]+)`", recipe)[:2]:
        output = run(*shlex.split(command)).stdout
    header, *rows = (row.split("\t") for row in output.splitlines())
    counts = {row[header.index("citation")]: row[header.index("f")] for row in rows}
    assert counts["is one of the"] == counts["was one of the"] == "10"


def test_a_corpus_of_forms_cites_the_forms_that_it_counts(tmp_path):
    sentence = [("took", "take", "VERB", 0, "root"), ("place", "place", "NOUN", 1, "obj")]
    corpus = build(tmp_path, treebank([[sentence] * 3]), unit="form")
    assert corpus.rank(measures="citation").citation.tolist() == ["took place"]
    assert corpus.word("place").citation.tolist() == ["took place"]


def test_on_the_demo_a_pair_has_the_count_of_its_phrase(demo_home):
    pairs, phrases = (
        collox.open(f"sotu/{kind}", demo_home).compare(
            "party=Democratic", "party=Republican", show="compounds"
        )
        for kind in ("surface", "phrase")
    )
    assert get_counts(pairs, "revenue sharing")[0][0] == 10
    assert get_counts(pairs, "interstate commerce") == get_counts(phrases, "interstate commerce")


def test_untagged_texts_against_the_demo_agree_with_search(reference_data, demo_home):
    demo = collox.open("sotu/term", demo_home)
    wind, corruption = (
        collox.build(
            reference_data / f"acter/en-{name}/texts.zip", expressions="term", language="en"
        )
        for name in ("wind", "corp")
    )
    rows = wind.compare(reference=demo).set_index("words")
    assert rows.f_against["long-term"] == len(demo.search("long-term")) == 88
    rows = corruption.compare(reference=demo).set_index("words")
    assert rows.citation["be"] == rows.form["be"] == "be"
    assert rows.citation["great"] == "great"
    letters = collox.build(
        ["Dear Mr Smith, we thank Mr Jones for his co-operation."], language="en"
    )
    rows = letters.kind("term").compare(reference=demo, fragments=True).set_index("words")
    assert rows.f_against["mr"] == len(demo.search("Mr|Mr."))
    assert rows.f_against["co-operation"] == len(demo.search("co-operation"))
