"""Comparisons and trends, against counts from separate builds and against SciPy."""

import random
from collections import Counter

import numpy as np
import pytest
from scipy import stats

import collox
from collox.candidates.kinds import KINDS
from collox.lists.filters import Filters
from collox.lists.listing import Listing
from collox.lookup.comparing.keyness import compare
from tests.corpora import build, conllu, planted, treebank

ALL = {
    "pairs": "dependency,surface,distance",
    "expressions": "phrase,subtree,term",
    "context": False,
}


def frequencies(found, kind):
    """By citation-free name, from the list that the build itself counted."""
    rows = found.kind(kind).rank("f", "range", fragments=KINDS[kind].has_lengths)
    words = rows.words if KINDS[kind].has_lengths else rows.word1 + " " + rows.word2
    return dict(zip(words, zip(rows.f, rows["range"], strict=True), strict=True))


@pytest.fixture(scope="module")
def halves(tmp_path_factory):
    folder = tmp_path_factory.mktemp("halves")
    documents = planted(sentences=600)[0]
    parts = {"whole": documents, "a": documents[::2], "b": documents[1::2]}
    return {
        name + suffix: build(
            folder, treebank(own), name=name + suffix, min_freq=least, home=folder, **ALL
        )
        for name, own in parts.items()
        for suffix, least in (("", 3), ("_all", 1))
    }


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("is_one_corpus", [True, False])
def test_each_side_has_its_real_counts_and_their_sentences(halves, kind, is_one_corpus):
    dataset = halves["whole" if is_one_corpus else "a"].kind(kind)._dataset
    listing = Listing(dataset, filters=Filters(fragments=True))
    if is_one_corpus:
        found, listed = (
            compare(listing, ("half=a",), ("half=b",)),
            set(frequencies(halves["whole"], kind)),
        )
    else:
        found = compare(listing, reference=halves["b"]._dataset.corpus)
        listed = {*frequencies(halves["a"], kind), *frequencies(halves["b"], kind)}
    rows = found.rows.table(np.arange(len(found.rows))).to_pandas()
    one, two = (frequencies(halves[name], kind) for name in ("a_all", "b_all"))
    expected = Counter((*one.get(words, (0, 0)), *two.get(words, (0, 0))) for words in listed)
    counted = Counter(map(tuple, rows[["f", "range", "f_against", "range_against"]].to_numpy()))
    assert counted == expected
    assert rows.name.is_unique and rows.f_against.between(1, 2).any() and not found.notes
    for place in range(0, len(rows), len(rows) // 8):
        lines = [
            len(side.concordance(found.rows.ids[place])) if f else 0
            for side, f in zip(found.sides, rows.loc[place, ["f", "f_against"]], strict=True)
        ]
        assert lines == [rows.f[place], rows.f_against[place]]


def test_keyness_agrees_with_scipy(halves):
    rows = halves["whole"].compare([f"document=d{number}" for number in range(7)])
    assert list(rows)[:7] == [
        "form",
        "f",
        "f_against",
        "per_million",
        "per_million_against",
        "log_ratio",
        "log_likelihood",
    ]
    sizes = np.array([7, 13]) * halves["whole"].about.tokens // 20
    assert (
        rows.log_likelihood.is_monotonic_decreasing
        and (rows.f == 0).any()
        and (rows.f_against == 0).any()
    )
    for row in rows.itertuples():
        f = np.array([row.f, row.f_against])
        g2 = stats.chi2_contingency(
            [f, sizes - f], correction=False, lambda_="log-likelihood"
        ).statistic
        assert row.log_likelihood == pytest.approx(g2 * np.sign(np.subtract(*f / sizes)), abs=1e-8)
        assert [row.per_million, row.per_million_against] == pytest.approx(1e6 * f / sizes)
        assert row.log_ratio == pytest.approx(np.log2(np.divide(*np.where(f, f, 0.5) / sizes)))


def table(folder, rows, name="test", **options):
    content = "year,side,text\n" + "".join(f"{year},{side},{text}\n" for year, side, text in rows)
    return build(
        folder,
        content,
        name=name,
        suffix=".csv",
        **{"pairs": "surface", "context": False} | options,
    )


def test_what_one_document_repeats_is_marked(tmp_path):
    rows = [
        (1, "a", "Red tape. " * 9),
        *[(1, "a", "Strong tea.")] * 4,
        *[(1, "b", "Heavy rain.")] * 5,
    ]
    found = table(tmp_path, rows).compare("side=a", "side=b")
    assert found[["form", "range", "mostly_one_document"]].to_numpy().tolist() == [
        ["Red tape", 1, True], ["Strong tea", 4, False], ["Heavy rain", 0, False]
    ]  # fmt: skip


@pytest.mark.parametrize("options", [{}, {"unit": "form"}, {"keep_case": True}, {"language": "en"}])
@pytest.mark.parametrize("kind", ["surface", "phrase"])
@pytest.mark.slow
def test_the_same_text_built_otherwise_shows_no_difference(tmp_path, options, kind):
    rows = [
        [
            ("Old", "old", "ADJ", 2, "amod"),
            ("men", "man", "NOUN", 3, "nsubj"),
            ("left", "leave", "VERB", 0, "root"),
        ],
        [
            ("old", "old", "ADJ", 2, "amod"),
            ("man", "man", "NOUN", 3, "nsubj"),
            ("leaves", "leave", "VERB", 0, "root"),
        ],
        [("left", "left", "ADJ", 2, "amod"), ("leaves", "leaf", "NOUN", 0, "root")],
    ]
    kinds = {"pairs": "surface", "expressions": "phrase", "context": False}
    tagged = build(tmp_path, treebank([rows * 2]), name="tagged", **kinds).kind(kind)
    text = "Old men left\nold man leaves\nleft leaves\n" * 2
    plain = build(
        tmp_path, text, name="plain", suffix=".txt", lines="sentences", **kinds | options
    ).kind(kind)
    for one, two in (tagged, plain), (plain, "tagged"):
        with pytest.warns(UserWarning, match="both are counted by written form"):
            found = one.compare(reference=two, fragments=kind == "phrase")
        assert found.f.equals(found.f_against) and np.allclose(found.log_likelihood, 0)
        assert found[found.form.str.fullmatch("(?i)old m.n")].f.tolist() == [4]


def test_what_cannot_be_compared_is_refused_with_the_reason(tmp_path, halves, run):
    plain = table(tmp_path, [(1, "a", "Red tape."), (2, "b", "Red tape.")])
    prague = build(
        tmp_path, treebank([[[("a", "ADJ", 2, "Atr"), ("b", "NOUN", 0, "Pred")]]]), name="prague"
    )
    counts = build(
        tmp_path,
        "red\ttape\t3\t10\t5\t100\n",
        name="counts",
        suffix=".tsv",
        columns="word1,word2,f,f1,f2,n",
    )
    for found, options, reason in [
        (halves["a"], {"reference": plain}, "needs a parse"),
        (halves["a"], {"reference": prague}, "different schemes"),
        (plain, {"reference": counts}, "table of counts"),
        (counts, {"reference": plain}, "table of counts"),
        (plain, {"reference": "test"}, "its own reference"),
        (plain, {"where": "side=a", "against": "year=1"}, "same documents"),
        (plain, {"where": "year=1..2"}, "none are left"),
        (plain, {}, "Choose what to compare"),
    ]:
        with pytest.raises(collox.ColloxError, match=reason):
            found.compare(**options)
    assert "needs years" in run("trends", "test", "--over", "side", fails=True).output
    assert "needs 3 periods" in run("trends", "test", "--over", "year", fails=True).output
    assert (
        "share 1 document"
        in run("compare", "test", "--where", "side=a", "--against", "year=1..2").stderr
    )
    assert run("compare", "test", "--where", "side=a", "--word", "none").stdout.count("\n") == 1


def test_a_reference_needs_only_its_text(tmp_path):
    ours = build(tmp_path, conllu("a b c", "a b c"), expressions="phrase")
    build(tmp_path, conllu("a b c", "x y"), name="other", pairs="surface")
    with pytest.warns(UserWarning, match="Only the candidates of test"):
        assert ours.compare(reference="other")[["form", "f", "f_against"]].to_numpy().tolist() == [
            ["a b c", 2, 1]
        ]


@pytest.mark.parametrize("years", [[1990, 1991, 1995, 1996, 2003, 2010, 2011], range(1900, 1980)])
def test_trends_agree_with_scipy(tmp_path, years):
    draw = random.Random(0)
    weights = {
        year: [1, 1, 1, 0.2, 4 * place / len(years), 2 - 2 * place / len(years)]
        for place, year in enumerate(years)
    }
    texts = {year: draw.choices("abcdef", weights[year], k=draw.randint(10, 40)) for year in years}
    found = table(
        tmp_path,
        [("n.d.", "a", "a b"), *((year, "a", " ".join(words)) for year, words in texts.items())],
    )
    rows = found.trends("year")
    assert list(rows)[:4] == ["form", "f", "slope", "p"] and rows.slope.is_monotonic_decreasing

    def series(form, periods):
        periods = np.array_split(np.array(years), min(periods, len(years)))
        f = [
            sum(
                list(map(" ".join, zip(texts[year], texts[year][1:], strict=False))).count(form)
                for year in own
            )
            for own in periods
        ]
        return [own.mean() for own in periods], [
            1e6 * count / sum(len(texts[year]) for year in own)
            for count, own in zip(f, periods, strict=True)
        ]

    slopes = [stats.theilslopes(*series(form, 10)[::-1]).slope for form in rows.form]
    p = [stats.kendalltau(*series(form, 40), method="asymptotic").pvalue for form in rows.form]
    assert rows.slope.tolist() == pytest.approx(slopes)
    assert rows.p.tolist() == pytest.approx(stats.false_discovery_control(p))
    assert rows.iloc[0, 4:-4].tolist() == pytest.approx(series(rows.form[0], 10)[1])
    assert "e" in rows.form.iloc[0] and "f" in rows.form.iloc[-1]


@pytest.mark.parametrize(
    ("dates", "per_year"),
    [
        (["2020-1", "2020-02", "2020-03"], 12),
        (["1/2/1990", "3/4/1991", "5/1/1992"], 1),
        (["14/1/1990", "14/1/1991", "14/1/1992"], 1),
        (["1980s", "1990s", "2000s"], 0.1),
    ],
)
def test_a_slope_over_dates_is_for_each_year(tmp_path, dates, per_year):
    found = table(
        tmp_path,
        [(date, "a", "x y " * count + "z z " * (5 - count)) for count, date in enumerate(dates, 1)],
    )
    assert found.trends("year", word="x y").set_index("form").slope["x y"] == pytest.approx(
        1e5 * per_year, rel=1e-3
    )


def test_on_the_demo_health_care_rises_and_public_lands_fall(demo_home):
    rows = collox.open("sotu/surface", demo_home).trends("year", show="compounds")
    sure = rows[rows.p < 0.05].form.tolist()
    assert "health care" in sure[:3] and "public lands" in sure[-3:]
