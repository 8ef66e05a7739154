"""Each sentence is written as form/TAG/head/relation."""

import os
import pty
import subprocess
import sys

import pytest

import collox
from tests.corpora import build, line, planted, treebank

SENTENCES = [
    "We/PRON/2/nsubj make/VERB/0/root progress/NOUN/2/obj ./PUNCT/2/punct",
    "Progress/NOUN/3/nsubj:pass is/AUX/3/aux:pass make/VERB/0/root ./PUNCT/3/punct",
    "Oh/INTJ/0/root ,/PUNCT/1/punct red/ADJ/4/amod tape/NOUN/1/dep",
    "Oh/INTJ/0/root ,/PUNCT/1/punct give/VERB/1/dep up/ADP/3/compound:prt",
    "Oh/INTJ/0/root ,/PUNCT/1/punct of/ADP/4/case course/NOUN/1/dep",
    "Oh/INTJ/0/root ,/PUNCT/1/punct Vera/PROPN/1/dep Cruz/PROPN/3/flat",
    "Oh/INTJ/0/root ,/PUNCT/1/punct 12/NUM/4/nummod miles/NOUN/1/dep",
    "Oh/INTJ/0/root ,/PUNCT/1/punct per/ADP/4/case cent/NOUN/1/dep",
    "Oh/INTJ/0/root ,/PUNCT/1/punct per/NOUN/4/compound cent/NOUN/1/dep",
    "Oh/INTJ/0/root ,/PUNCT/1/punct rule/NOUN/1/dep of/ADP/5/case law/NOUN/3/nmod",
]


@pytest.fixture
def tagged(tmp_path):
    def rows(sentence):
        tokens = enumerate((token.split("/") for token in sentence.split()), 1)
        return "".join(line(at, form, form.lower(), *rest) for at, (form, *rest) in tokens) + "\n"

    return build(tmp_path, "".join(map(rows, SENTENCES * 3)), language="en")


@pytest.fixture
def untagged():
    texts = ["Oh, Vera Cruz. Oh, red tape. Oh, 12 miles. Oh, of course. Oh, it is."] * 3
    return collox.build(texts, language="en", unit="form")


def shown(found, show):
    return sorted(found.rank(show=show, measures="citation").citation)


@pytest.mark.parametrize(
    ("kind", "show", "expected"),
    [
        ("phrase", "compounds", ["red tape"]),
        ("dependency", "compounds", ["per cent", "red tape", "rule of law"]),
        ("dependency", "verb-noun", ["make progress"]),
        ("phrase", "phrasal", ["give up"]),
        ("dependency", "phrasal", ["give up"]),
        ("phrase", "fixed", ["of course", "per cent", "rule of law"]),
        ("phrase", "names", ["Vera Cruz"]),
    ],
)
def test_a_selection_has_just_its_sort(tagged, kind, show, expected):
    assert shown(tagged.kind(kind), show) == expected


def test_the_mix_has_no_names_numbers_fragments_or_repeats(tagged):
    everything, mix = (shown(tagged.kind("surface"), show) for show in ("all", "mix"))
    assert everything.count("per cent") == 2 and {"Vera Cruz", "12 miles", "of law"} <= {
        *everything
    }
    assert mix.count("per cent") == 1 and {"red tape", "give up", "of course"} <= {*mix}
    assert not {"Vera Cruz", "12 miles", "of law"} & {*mix}


def test_untagged_text_knows_names_by_their_capitals(untagged):
    assert shown(untagged, "names") == ["Vera Cruz"]
    assert shown(untagged, "mix") == ["of course", "red tape"]
    assert "Vera Cruz" in {*untagged.rank().form} - {*untagged.rank(no_names=True).form}


def test_a_german_noun_is_no_name():
    found = collox.build(["Ja, guter Rat. Ja, Angela Merkel."] * 3, language="de")
    assert (shown(found, "mix"), shown(found, "names")) == (["guter Rat"], ["Angela Merkel"])


@pytest.mark.parametrize(
    ("show", "message"),
    [("compounds", "parts of speech"), ("terms", "the kind term"), ("mixx", "mix")],
)
def test_a_selection_that_cannot_be_made_says_why(untagged, show, message):
    with pytest.raises(collox.ColloxError, match=message):
        untagged.rank(show=show)


def test_after_a_corpus_name_a_selection_picks_its_kind(tagged, run):
    header, *rows = run("rank", "test", "--show", "fixed").stdout.splitlines()
    assert header.endswith("citation\tf\tauto") and len(rows) == 3


def test_on_a_terminal_a_build_ends_with_its_top_ten(planted_folder):
    reader, terminal = pty.openpty()
    command = [sys.executable, "-m", "collox", "build", planted_folder / "planted.conllu"]
    subprocess.run([*command, "--name", "new"], stdout=terminal, check=True)
    os.close(terminal)
    with os.fdopen(reader, "rb", 0) as screen:
        _, *rows = screen.read(4096).decode().splitlines()
    expected = collox.open("new/phrase").rank(show="mix", top=10).citation
    assert len(rows) == 10 and all(one in row for one, row in zip(expected, rows, strict=True))


def test_a_selection_that_needs_another_kind_names_it(tmp_path):
    found = build(tmp_path, treebank(planted(sentences=200)[0]), context=False)
    with pytest.raises(collox.ColloxError, match=r"Use test/term, .* \.kind\('term'\)"):
        found.rank(show="terms")
