"""Entries, their examples and their files."""

import json
from itertools import combinations

import docx
import openpyxl
import pandas as pd
import pytest
from lxml import etree, html

import collox
from collox.entries.entry import entries
from collox.entries.votes import tick, vote
from collox.entries.wording import FORM, SENTENCES
from collox.labels.judging import Judging
from collox.lookup.headwords import find_headword
from collox.store.workspace import Workspace
from tests.corpora import build, converted, treebank


def parsed(text):
    """Tokens as form/lemma/tag/head/relation, where the lemma may be left out."""
    return [tuple(token.split("/")) for token in text.split()]


ACTIVE = "We/PRON/2/nsubj made/make/VERB/0/root an/a/DET/4/det effort/NOUN/2/obj {}/ADV/2/advmod ./PUNCT/2/punct"
PASSIVE = (
    "Efforts/effort/NOUN/3/nsubj:pass were/be/AUX/3/aux:pass made/make/VERB/0/root ./PUNCT/3/punct"
)
RELATIVE = "The/DET/2/det efforts/effort/NOUN/0/root we/PRON/4/nsubj made/make/VERB/2/acl:relcl"
INFINITIVE = "An/a/DET/2/det effort/NOUN/0/root to/PART/4/mark make/VERB/2/acl it/PRON/4/obj"
AT_RISK = "They/PRON/2/nsubj put/VERB/0/root at/ADP/4/case risk/NOUN/2/obl ./PUNCT/2/punct"
CITY = "We/PRON/2/nsubj love/VERB/0/root Los/PROPN/2/obj Angeles/PROPN/3/flat ./PUNCT/2/punct"
LATIN = "Taxes/tax/NOUN/0/root ad/X/1/nmod valorem/X/2/fixed"
SENTENCES_OF_EFFORTS = [
    *(ACTIVE.format(word) for word in ("today", "yesterday", "again")),
    *[PASSIVE] * 2,
    RELATIVE,
    *[INFINITIVE, AT_RISK, CITY, LATIN] * 3,
]


def build_efforts(folder, sentences=SENTENCES_OF_EFFORTS, **options):
    documents = [[parsed(sentence)] for sentence in sentences]
    return build(folder, treebank(documents), language="en", **options)


@pytest.fixture
def efforts(tmp_path):
    return build_efforts(tmp_path)


def draft(word):
    home = Workspace()
    headword = find_headword(home.corpus("test"), word)
    return {one.key: one for one in entries(home.labels, [headword], min_freq=1).collocations}


def test_active_passive_and_relative_uses_are_one_collocation(efforts):
    for rows in efforts.entry("effort"), efforts.dictionary(word="effort"):
        (row,) = rows[rows.collocate == "make"].itertuples()
        assert (row.heading, row.relation, row.citation, row.f) == (
            "verb + effort",
            "object of",
            "make an effort",
            6,
        )
        assert row.example_1.startswith("We made an effort")
        assert not {"a", "the", "to"} & set(rows.collocate)
    assert efforts.entry("make").set_index("citation").f["make an effort"] == 6
    assert efforts.entry("risk").set_index("citation").heading.to_dict() == {
        "at risk": "preposition + risk",
        "put at risk": "verb + preposition + risk",
    }


def test_names_and_fixed_phrases_are_entries_of_their_own(efforts):
    headwords = set(efforts.dictionary().headword)
    assert {"Los Angeles", "ad valorem"} <= headwords and not {"angeles", "valorem"} & headwords
    assert set(efforts.entry("angeles").headword) == {"Angeles"}


def test_plain_text_and_words_with_nothing_get_entries(tmp_path, run):
    text = (
        "We make an effort. They make an effort, tea is hot. I make an effort. A big effort. " * 3
    )
    found = build(tmp_path, text + "Alone.", suffix=".txt", language="en")
    pairs = found.entry("effort").query("heading != 'phrases'")
    assert pairs[["heading", "citation", "f"]].sort_values("f").to_numpy().tolist() == [
        ["word + effort", "big effort", 3],
        ["word + effort", "make an effort", 9],
    ]
    assert "alone, with no collocation" in run("entry", "test", "alone", "effort").stderr
    assert (
        "must have one"
        in run("entry", "test", "alone", "-o", tmp_path / "e.tbx", fails=True).output
    )
    assert "no context measures" in run("entry", "test", "effort", "--by", "70", fails=True).output


def test_examples_are_whole_typical_and_distinct(tmp_path):
    documents = [
        "NATURAL RESOURCES\n\nOur Natural Resources And Their Use",
        "and natural resources too",
        "We must guard the natural resources of this land for our children.\n\n"
        "A state has natural resources to use well.",
        "We must guard the natural resources of this land for our grandchildren.",
        "But these natural resources will not last for many years to come.",
        "NATURAL RESOURCES The land has natural resources for all of us to use.",
    ]
    row = build(tmp_path, *documents, suffix=".txt").dictionary(word="natural resources").iloc[0]
    examples = [
        row[f"example_{number}"] for number in (1, 2, 3) if pd.notna(row[f"example_{number}"])
    ]
    assert examples[0].startswith("We must guard") and examples[-1].startswith("But these")
    assert sum("guard" in one for one in examples) == 1 and not any(
        "NATURAL" in one for one in examples
    )
    assert row.filter(like="source").dropna().is_unique


def test_ticks_are_votes_and_choices_outlive_a_rebuild(efforts, tmp_path):
    home, one = Workspace(), draft("effort")["make effort"]
    corpus = home.corpus("test")
    tick(home.labels, "ours", "Ann", corpus, one, True)
    vote(home.labels, "ours", "Ann", corpus, draft("risk")["at risk"], "0")
    home.labels.edit("test", one.key, FORM, "make every effort")
    home.labels.edit("test", one.key, SENTENCES, [("Efforts were made .", "d4"), ("Gone.", "d0")])
    found = build_efforts(tmp_path, [CITY, *SENTENCES_OF_EFFORTS[::-1], PASSIVE], min_freq=2)
    assert found.rank(gold="ours", label="yes")[
        ["word1", "word2", "relation"]
    ].to_numpy().tolist() == [["make", "effort", "obj"]]
    for rows in found.entry("make", gold="ours"), found.dictionary(gold="ours", label="yes"):
        assert rows[["citation", "f", "example_1"]].to_numpy().tolist() == [
            ["make every effort", 7, "Efforts were made ."]
        ]
        assert rows.example_2.isna().all()
    assert found.entry("risk", gold="ours").citation.tolist() == ["put at risk"]
    tick(home.labels, "ours", "ann", home.corpus("test"), draft("effort")["make effort"], False)
    assert found.rank(gold="ours", label="yes").empty and len(found.entry("make", gold="ours")) == 1


def test_a_dispute_is_shown_and_the_sheet_is_plain(efforts, tmp_path):
    home = Workspace()
    dataset = home.dataset("test")
    for judge, label in ("Ann", "3"), ("Bob", "5"):
        Judging(home.labels, "ours", judge, dataset).record(
            [dataset.named("make_VERB* effort_NOUN obj").id], label, "table"
        )
    assert efforts.entry("effort", gold="ours").dispute.tolist() == [
        "Ann: support verb; Bob: idiom"
    ]
    efforts.dictionary(gold="ours", label="yes", output=tmp_path / "d.xlsx")
    row = dict(zip(*openpyxl.load_workbook(tmp_path / "d.xlsx")["List"].values, strict=True))
    assert list(row)[:5] == ["Headword", "Word class", "Group", "Collocation", "Frequency"]
    assert "Label" not in row and row["Judges differ"] == "Ann: support verb; Bob: idiom"
    assert row["logDice"] == round(row["logDice"], 2)


def test_users_text_stays_text_in_every_format(efforts, tmp_path, run):
    odd = '=1+1 <script>&"x"]]>'
    Workspace().labels.edit("test", "make effort", FORM, odd + "\x01")
    paths = {
        format: tmp_path / f"e.{format}"
        for format in ("html", "docx", "xlsx", "json", "xml", "tbx", "csv")
    }
    for path in paths.values():
        run("entry", "test", "effort", "risk", "-o", path)
    page = html.parse(paths["html"])
    assert not page.xpath("//script") and page.xpath("//strong")[0].text.startswith(odd)
    assert page.xpath("//h3/text()")[0] == "verb + effort" and page.xpath("//q/b/text()")[:2] == [
        "made",
        "effort",
    ]
    paragraphs = docx.Document(paths["docx"]).paragraphs
    assert [one.style.name for one in paragraphs[:4]] == [
        "Title",
        "Heading 1",
        "Heading 2",
        "Collocation",
    ]
    assert odd in converted(tmp_path, [paths["docx"]], "txt")[0].read_text("utf-8")
    cell = openpyxl.load_workbook(paths["xlsx"])["List"]["D2"]
    assert cell.value.startswith(odd) and cell.data_type != "f"
    assert json.loads(paths["json"].read_text())["headwords"][0]["relations"]["object of"][0][
        "citation"
    ].startswith(odd)
    assert pd.read_csv(paths["csv"]).citation[0].startswith("'" + odd)

    spaces = {"t": "http://www.tei-c.org/ns/1.0", "x": "urn:iso:std:iso:30042:ed-2"}
    tei, tbx = (
        etree.XPathEvaluator(etree.parse(paths[key]), namespaces=spaces) for key in ("xml", "tbx")
    )
    assert tei(
        "/t:TEI[@type='lex-0']/t:text/t:body/t:entry/t:form[@type='lemma']/t:orth/text()"
    ) == ["effort", "risk"]
    assert tei("//t:entry[@type='relatedEntry']/t:form/t:orth/text()")[0].startswith(odd)
    assert not tei("//t:entry[not(@xml:id and @xml:lang='en')] | //t:sense[not(@xml:id)]")
    assert len(ids := tei("//@xml:id")) == len(set(ids)) and tei(
        "//t:sense/t:cit[@type='example']/t:quote"
    )
    terms = tbx(
        "/x:tbx[@type='TBX-Basic']/x:text/x:body/x:conceptEntry[@id]/x:langSec[@xml:lang='en']/x:termSec/*[1]/text()"
    )
    assert terms[0].startswith(odd) and terms[-2:] == ["at risk", "put at risk"]
    assert terms == sorted(terms, key=str.casefold)
    assert tbx("//x:descripGrp[x:descrip/@type='context']/x:admin[@type='source']")


@pytest.mark.parametrize("word", ["effort", "decision", "risk", "heavy", "pay"])
def test_on_the_demo_each_count_has_that_many_lines(demo_home, word):
    home = Workspace(demo_home)
    headword = find_headword(home.corpus("sotu"), word)
    rows, text = entries(home.labels, [headword]).collocations, headword.corpus.text
    assert len({one.citation for one in rows}) == len(rows) > 10
    for one in rows:
        assert len(set(map(tuple, one.positions.T))) == one.f and word in one.key.split()
        assert len(set(text.sentences_around(one.positions[:, 0])[0])) == 1
        assert all(first.source != second.source for first, second in combinations(one.examples, 2))


def test_on_the_demo_similar_words_are_kin(demo_home):
    sotu = collox.open("sotu", demo_home)
    for word, kin in {
        "strong": "powerful",
        "increase": "reduce",
        "nation": "country",
        "duty": "obligation",
    }.items():
        assert kin in sotu.similar(word, top=3).word.tolist()


@pytest.mark.parametrize("is_parsed", [True, False])
def test_similar_words_share_collocates(tmp_path, run, is_parsed):
    pairs = {
        "drink": "tea coffee",
        "brew": "tea coffee",
        "pour": "tea coffee rain",
        "drive": "car bus",
        "park": "car bus",
    }
    sentences = [(verb, noun) for verb, nouns in pairs.items() for noun in nouns.split()] * 2
    if is_parsed:
        build(
            tmp_path,
            treebank(
                [[parsed(f"{verb}/VERB/0/root {noun}/NOUN/1/obj") for verb, noun in sentences]]
            ),
        )
    else:
        build(
            tmp_path,
            "\n".join(map(" ".join, sentences)),
            suffix=".txt",
            tokenised=True,
            language="en",
        )
    rows = collox.open("test").similar("tea")
    assert rows.word.tolist() == ["coffee", "rain"] and rows.similarity[0] == pytest.approx(1)
    assert (
        set(rows.shared[0].split(", ")) == {"drink ~", "brew ~", "pour ~"}
        and rows.shared[1] == "pour ~"
    )
    assert run("similar", "test", "car").stdout.startswith(
        "word\tpos\tsimilarity\tf\tshared\nbus\t"
    )
