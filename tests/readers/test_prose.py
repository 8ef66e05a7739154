"""Running text as people type and save it."""

import textwrap

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import collox
from collox.readers.prose.lines import running_text
from collox.readers.settings import Reading
from collox.store.workspace import Workspace
from collox.text import tokeniser
from tests.corpora import build_pairs, counts, pairs, report

APART = ["heavy rain", "rain fell", "strong tea", "we love", "love strong"]
SENTENCES = [
    "The committee met on a cold morning in the old town hall.",
    "Nobody had read the report, and few had opened it.",
    "Mr. Heron spoke at length about the price of strong tea.",
    "It rained.",
    "Then the members voted to put the whole matter off until spring.",
]


def text(folder, content, **options):
    return build_pairs(folder, content, **{"suffix": ".txt"} | options)


@pytest.mark.parametrize("suffix", [".txt", ".tsv"])
@pytest.mark.parametrize(
    "content",
    [
        "ANN:\tWe love strong tea\nBOB:\theavy rain fell\n",
        "ANN\tWe love strong tea\nBOB\theavy rain fell\nANN\tWe love strong tea",
        "ANN: We love strong tea\nBOB: heavy rain fell\n",
        "ANN:\t00:01\tWe love strong tea\nBOB:\t00:04\tHeavy rain fell\n",
        "1\tWe love strong tea\n2\theavy rain fell\n",
        "1 We love strong tea\n2 heavy rain fell\n",
        "We love strong tea\nheavy rain fell\n",
        "We love strong tea\nHeavy rain fell.\nWe love strong tea",
    ],
)
def test_lines_stay_apart_and_their_labels_are_no_words(tmp_path, content, suffix):
    assert pairs(text(tmp_path, content, suffix=suffix)) == sorted(APART)
    assert Workspace().corpus("test").about.word_types <= 8


def test_the_shape_that_was_taken_is_said_and_can_be_overruled(tmp_path):
    lines, wrapped = "strong tea\nheavy rain", "We drank strong\ntea at noon."
    assert "no sentence going on" in report(text(tmp_path, lines))
    assert "tea heavy" in pairs(text(tmp_path, lines, lines="wrapped"))
    found = text(tmp_path, wrapped)
    assert "read as wrapped" in report(found) and "strong tea" in pairs(found)
    assert "strong tea" not in pairs(text(tmp_path, wrapped, lines="sentences"))


@settings(max_examples=150)
@given(
    st.lists(st.lists(st.sampled_from(SENTENCES), min_size=2, max_size=6), min_size=2, max_size=5),
    st.integers(30, 110),
)
@example([SENTENCES[:1] * 2, SENTENCES[:2] * 2 + SENTENCES[:1]], 108)
def test_text_wrapped_at_any_width_is_joined_again(paragraphs, width):
    paragraphs = list(map(" ".join, paragraphs))
    content = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
    (joined,) = (item for item in running_text(content, Reading()) if isinstance(item, str))
    assert joined.replace(".\n\n", ".¶").replace(".\n", ". ").split("¶") == paragraphs


def test_a_heading_above_wrapped_text_stands_apart(tmp_path):
    found = text(tmp_path, "Weather report\n" + textwrap.fill(" ".join(SENTENCES * 2), 70))
    assert ("report", "the") not in counts(found)
    assert counts(found)["strong", "tea"] == counts(found)["town", "hall"] == 2


@pytest.mark.parametrize(
    ("content", "language", "expected"),
    [
        ("The govern-\nment acts.", None, ["government acts", "the government"]),
        ("The govern\u00ad\nment acts.", None, ["government acts", "the government"]),
        ("A well-\nknown fact.", None, ["a well-known", "well-known fact"]),
        ("Die Regie-\r\n  rung handelt.", "de", ["die regierung", "regierung handelt"]),
        ("Blorp-\nzing. Blorp-zing won.", None, ["blorp-zing won"]),
        (
            "very _strong_ tea, snake_case name",
            None,
            ["snake_case name", "strong tea", "very strong"],
        ),
        ("Mr. Heron left. No. Go home", "en", ["go home", "heron left", "mr. heron"]),
        ("It was May. Heron left", "en", ["heron left", "it was", "was may"]),
        ("M. Héron", "fr", ["m. héron"]),
        ("Lʼherbe verte", "fr", ["herbe verte", "l' herbe"]),
        ("צבא ארה״ב", "he", ["צבא ארה״ב"]),
    ],
)
def test_words_as_they_were_meant(tmp_path, content, language, expected):
    assert pairs(text(tmp_path, content, language=language, unit="form")) == expected


@pytest.mark.parametrize(
    ("content", "language", "expected"),
    [
        ("grans col·leccions", "ca", "gran col·lecció"),
        ("нові об'єкти", "uk", "новий об'єкт"),
        ("нові обʼєкти", "uk", "новий об'єкт"),
        ("Lʼherbe", "fr", "le herbe"),
        ("není možné", "cs", "nebýt možný"),
        ("nevar būt", "lv", "nevarēt būt"),
        ("nesl kámen", "cs", "nést kámen"),
        ("velike kuće", "hr", "velik kuća"),
        ("store biler", "no", "stor bil"),
        *(("owls hunted", name, "owl hunt") for name in ("eng", "en-GB", "English", "EN")),
    ],
)
def test_lemmas(tmp_path, content, language, expected):
    assert pairs(text(tmp_path, content, language=language)) == [expected]


def test_a_language_with_no_dictionary_gets_advice(tmp_path):
    assert "no dictionary for 'eu'" in report(text(tmp_path, "etxe handia", language="eu"))
    with pytest.raises(collox.ColloxError, match="not a language code"):
        text(tmp_path, "a b", language="klingonish")


@pytest.mark.parametrize(
    ("content", "sentences"),
    [
        ('He said "Go home. Eat well."', 2),
        ("He left (he was ill. We knew). Then it rained.", 3),
        ('"Go home!" he said.', 1),
        ("The U.S. Army is in the U.S. The navy is not.", 2),
        ("J. R. Heron paid 3.5 dollars, e.g. for tea.", 1),
    ],
)
def test_sentences(tmp_path, content, sentences):
    assert text(tmp_path, content, language="en").about.sentences == sentences


def test_gutenbergs_header_and_licence_are_left_out(tmp_path):
    book = (
        "The Project Gutenberg eBook of Tea\n\nThis eBook is for anyone.\n\n"
        "*** START OF THE PROJECT GUTENBERG EBOOK TEA ***\n\nProduced by Some Volunteers\n\n{}\n\n"
        "*** END OF THE PROJECT GUTENBERG EBOOK TEA ***\n\nThe full licence follows.\n\n"
    )
    found = text(tmp_path, book.format("Strong tea.") + book.format("Red tape."))
    assert pairs(found) == ["red tape", "strong tea"] and "Gutenberg" in report(found)


def test_chunks_may_end_anywhere(tmp_path, monkeypatch):
    contents = ["\n\n".join(SENTENCES[start:]) for start in range(6)]
    whole = build_pairs(tmp_path, *contents, suffix=".txt", language="en").rank(
        measures="all,range"
    )
    monkeypatch.setattr(tokeniser, "CHUNK_CHARACTERS", 10)
    monkeypatch.setattr("collox.readers.text.BLOCK_CHARACTERS", 70)
    assert (
        build_pairs(tmp_path, *contents, suffix=".txt", language="en")
        .rank(measures="all,range")
        .equals(whole)
    )
