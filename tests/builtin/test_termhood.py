"""Termhood, on a few made-up texts."""

import itertools
import random
import re
from pathlib import Path

import numpy as np
import pytest
import wordfreq

import collox
from collox.builtin import term_words, termhood
from collox.builtin.term_weights import WEIGHTS
from collox.runtime.progress import silent
from tests.corpora import build, treebank

FRAMES = [
    "The {} is new.",
    "They said that it was a good day for a {}.",
    "We looked at this {}, and then went home.",
    "Each {} has been tested by many people.",
    "Is there time to mend our {}?",
    "It takes a year to make one {} of that size.",
]
NUMBERS = itertools.count()
TERMS = ["turbine blade", "gearbox", "rotor hub"]
OTHERS = ["thing", "good day", "Kowalczyk", "x17b"]


def sentences(fillers=(*TERMS, *OTHERS)):
    return [frame.format(filler) for filler in fillers for frame in FRAMES]


def source_of(texts, **options):
    return collox.build(texts, f"corpus{next(NUMBERS)}", expressions="term", **options)._dataset


def by_words(source, reference=None):
    words = source.columns(["words"])["words"].to_pylist()
    return dict(zip(words, termhood.scores(source, silent, reference), strict=True))


def reasons_for(source, words, reference=None):
    id = source.columns(["words"])["words"].to_pylist().index(words)
    return termhood.reasons(source, id, reference)


def test_terms_come_before_everyday_words_names_and_junk():
    found = collox.build(sentences(), expressions="term", language="en")
    assert set(found.rank(top=3).words) == set(TERMS)
    scores = by_words(found._dataset)
    assert scores["turbine blade"] > 10 * scores["blade have be test"]
    assert termhood.lacks(found._dataset) == ""


def test_a_reference_stands_in_for_general_language():
    source = source_of(sentences(), language="en")
    gears = source_of(sentences(["gearbox", "gearbox", "thing"]) * 50, language="en")
    hubs = source_of(sentences(["rotor hub", "rotor hub", "thing"]) * 50, language="en")
    one, other = by_words(source, gears), by_words(source, hubs)
    assert one["gearbox"] < other["gearbox"] and one["rotor hub"] > other["rotor hub"]
    assert "gearbox is not found in the reference" in reasons_for(source, "gearbox", hubs).lifting
    assert termhood.lacks(source, hubs) == ""
    assert by_words(source, source)["gearbox"] < by_words(source)["gearbox"]


@pytest.mark.parametrize(
    ("texts", "language", "reference", "lack"),
    [
        (sentences(), "eu", None, "no general frequencies for the language 'eu'"),
        (["Zorp blick vunt. Blick vunt zorp."], None, None, "language of these texts is not known"),
        (["Ротор турбины. Лопасть ротора."], "ko", None, "'ko' have too few"),
        (sentences(), "en", ["Ротор турбины."], "reference has too few"),
    ],
)
def test_it_ranks_without_general_frequencies_and_says_so(texts, language, reference, lack):
    source, reference = source_of(texts, language=language), reference and source_of(reference)
    assert lack in termhood.lacks(source, reference)
    scores = by_words(source, reference)
    assert len(set(scores.values())) > 1
    if "gearbox" in scores:
        assert scores["gearbox"] > scores["thing"]
    for id in range(source.size):
        assert "commoner" not in str(termhood.reasons(source, id, reference))


def test_reasons_give_true_numbers():
    source = source_of(sentences(), language="en", unit="form")
    words = sum(len(re.findall(r"[\w.]*\w", sentence)) for sentence in sentences())
    ratio = len(FRAMES) / words / wordfreq.word_frequency("gearbox", "en")
    lifting, _ = reasons_for(source, "gearbox")
    times = re.fullmatch(
        r"gearbox is ([\d,]+) times commoner here than in general language", lifting[0]
    )
    assert float(times[1].replace(",", "")) == pytest.approx(ratio, rel=0.06)
    assert "occurs 6 times, among varied neighbours" in lifting
    assert reasons_for(source, "kowalczyk").lowering[0] == "kowalczyk looks like a name"
    assert reasons_for(source, "x17b").lowering[0] == "x17b is not all letters"


def test_reasons_weigh_what_the_score_does(monkeypatch):
    source = source_of(sentences() * 12, language="en")
    monkeypatch.setattr(termhood, "in_words", lambda found, weighed, **_: sum(weighed.values()))
    sums = np.array([termhood.reasons(source, id) for id in range(source.size)])
    assert termhood.scores(source, silent) == pytest.approx(100 / (1 + np.exp(-sums)))


def test_batches_and_slices_change_nothing(monkeypatch):
    whole = termhood.scores(source_of(sentences(), language="en"), silent)
    monkeypatch.setattr(termhood, "_BATCH_OCCURRENCES", 500)
    monkeypatch.setattr(term_words, "SLICE_TOKENS", 7)
    shares = []
    pieces = termhood.scores(
        source_of(sentences(), language="en"), lambda share, _: shares.append(share)
    )
    assert pieces == pytest.approx(whole)
    assert shares == sorted(shares) and shares[-1] == pytest.approx(1)


def test_capitals_mark_no_names_where_all_nouns_have_them():
    frames = [
        "Das {} ist in der Halle.",
        "Wir prüfen ein {} mit dem Gerät.",
        "Ohne {} geht es nicht.",
    ]
    texts = [frame.format(noun) for frame in frames for noun in ("Rotorblatt", "Getriebe", "Haus")]
    source = source_of(texts * 20, language="de", unit="form")
    assert "name" not in str(reasons_for(source, "rotorblatt"))
    assert by_words(source)["rotorblatt"] > by_words(source)["haus"]


@pytest.mark.parametrize(
    "texts",
    [
        ["the rotor"],
        ["1 2 3 ."],
        ["- a-- -b c- ."],
        ["风力 涡轮机 的 叶片 。 涡轮机 很 大 。"],
        ["पवन टरबाइन का ब्लेड। टरबाइन बड़ा है।"],
        ["شفرة التوربين كبيرة. التوربين جديد."],
    ],
)
@pytest.mark.parametrize("language", [None, "en"])
def test_any_text_gets_scores_and_reasons(texts, language):
    source = source_of(texts, language=language)
    scores = termhood.scores(source, silent)
    assert scores.dtype == np.float64 and len(scores) == source.size
    assert ((scores >= 0) & (scores <= 100)).all()
    is_guessed = "termhood guesses" in termhood.lacks(source)
    assert is_guessed == (source.language is None or not texts[0].isascii())
    for id in range(source.size):
        lifting, lowering = termhood.reasons(source, id)
        assert len(lifting) <= 3 and len(lowering) <= 2
        assert "not all letters" not in str(lowering) or "-" in texts[0]


@pytest.mark.parametrize("noun", ["NOUN", "xyz"])
def test_tags_need_not_be_universal(tmp_path, noun):
    draw = random.Random(0)
    link = "ADP" if noun == "NOUN" else "pq"
    documents = [
        [
            [(word, link if word in ("of", "in") else noun, 0, "_") for word in text.split()]
            for text in draw.choices(["rotor of turbine", "time in year", "rotor in time"], k=30)
        ]
    ]
    scores = by_words(build(tmp_path, treebank(documents), language="en").kind("term")._dataset)
    assert scores["rotor"] > scores["time"]


def test_tagged_candidates(tmp_path):
    rows = [
        [("crime", "NOUN", 0, "root"), ("organisé", "VERB", 1, "acl")],
        [("droit", "NOUN", 0, "root"), ("pénal", "ADJ", 1, "amod")],
        [("20", "ADJ", 2, "amod"), ("août", "NOUN", 0, "root")],
        *([("vote", tag, 0, "root")] for tag in ("NOUN", "VERB", "VERB")),
    ]
    words = set(build(tmp_path, treebank([rows]), min_freq=1).kind("term").rank().words)
    assert words == {"crime", "crime organisé", "droit", "droit pénal", "août", "vote"}


def test_the_docs_print_the_weights():
    page = (Path(__file__).parents[2] / "docs" / "termhood.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| ([a-z -]+) \| (−?\d\.\d\d) \|", page, re.MULTILINE)
    assert {name: float(weight.replace("−", "-")) for name, weight in rows} == WEIGHTS
    (found,) = termhood.evidence(source_of(["the rotor"]))
    assert list(found.signals()) == list(WEIGHTS)
