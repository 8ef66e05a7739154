"""Filters, distributions, trends and figures over typed metadata."""

import random
import subprocess
import sys
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import pandas as pd
import pytest

import collox
from collox.charts.distribution import timelines
from collox.lookup.document_groups import group_documents
from collox.lookup.headwords import attributes
from collox.lookup.periods import CHART_BINNING, Binning
from collox.store.workspace import Workspace
from tests.corpora import EVERYTHING

CASES = Path(__file__).parents[1] / "fixtures" / "metadata"
OPTIONS = EVERYTHING | {"pairs": "surface", "expressions": (), "context": False, "name": "test"}


def build_case(name, **options):
    return collox.build(CASES / name, replace=True, **OPTIONS | options)


def build_columns(**columns):
    """Build a document for each row of `columns`, and return the data set and its corpus."""
    dataset = collox.build(pd.DataFrame({"text": "red tape"} | columns), **OPTIONS)
    return dataset, Workspace().corpus("test")


def get_trend_rates(dataset, key, **options):
    """Return the rate of "red tape" by period label."""
    rows = dataset.trends(key, **options)
    return rows[rows.form == "red tape"].iloc[0, 4:-4].to_dict()


@pytest.mark.parametrize(
    ("name", "where", "expected"),
    [
        ("ratings.csv", "rating=1..3", 1),
        ("ratings.csv", "rating=3.5..5", 2),
        ("year-floats.csv", "year=2020", 1),
    ],
)
def test_where_selects_numbers_in_searches_and_builds(name, where, expected):
    assert len(build_case(name).search("red tape", where=where)) == expected
    assert build_case(name, where=where).about.documents == expected


DATES = ["2019-03-04", "2020-07-15", "2021-01-30", "2022-04-02"]


@pytest.mark.parametrize(
    ("name", "key", "expected"),
    [
        ("decimal-comma.csv", "rating", ["1.5", "2.5", "3.5"]),
        ("dates-in-words.csv", "date", DATES),
        ("dates-tweets.csv", "created_at", DATES),
        ("dates-one-year.csv", "date", ["2021-01-14", "2021-04-15", "2021-07-23", "2021-11-30"]),
        ("dated-names", "date", DATES),
    ],
)
def test_trends_and_distributions_have_the_same_periods(name, key, expected):
    dataset = build_case(name)
    assert list(get_trend_rates(dataset, key)) == expected
    assert dataset.search("red tape", over=key).value.tolist() == expected


def test_spellings_of_a_value_are_one_group():
    dataset, corpus = build_columns(paper=["times", "Times", "Times", "Sun"])
    rows = dataset.search("red tape", over="paper")
    assert dict(zip(rows.value, rows.f, strict=True)) == {"Times": 3, "Sun": 1}
    assert attributes(corpus) == {"paper": ["Times", "Sun"]}


def test_ambiguous_dates_are_grouped_by_year(run):
    dataset, _ = build_columns(date=["03/04/1990", "05/06/1990", "01/02/1991", "01/02/1992"])
    assert list(get_trend_rates(dataset, "date")) == ["1990", "1991", "1992"]
    assert "Only years are used" in run("trends", "test", "--over", "date").stderr
    for command in ("trends", "test"), ("search", "test", "red"):
        result = run(*command, "--over", "date", "--where", "date=1990", fails=True)
        assert "'03/04/1990' for 'date' is ambiguous" in " ".join(result.output.split())


def test_stray_and_imprecise_values_keep_their_own_rows(run):
    dataset, _ = build_columns(date=["2020-03-01", "2020-01", "2020-02-09", "2020", "soon", "NA"])
    values = dataset.search("red tape", over="date").value.tolist()
    assert values == ["2020-01", "2020-02", "2020-03", "(not given)", "2020", "soon"]
    summary = " ".join(run("trends", "test", "--over", "date").stderr.split())
    assert "fits no period (2020, soon) or is missing: 3 documents" in summary


def test_periods_come_from_the_selected_documents():
    days = [date(1850, 1, 1) + timedelta(days=120 * index) for index in range(500)]
    _, corpus = build_columns(date=days, year=[day.year for day in days])

    def get_periods(key, *where):
        return group_documents(corpus, key, where, CHART_BINNING).periods

    assert get_periods("year")[0].label == get_periods("date")[0].label == "1850..1859"
    positions = [period.position for period in get_periods("year", "year=1939..1948")]
    assert positions == list(range(1939, 1949))
    first = get_periods("year", "year=1889..")[0]
    assert (first.label, first.position) == ("1889", 1889)
    labels = [period.label for period in get_periods("date", "year=1940")]
    assert labels == [str(day) for day in days if day.year == 1940]


@pytest.mark.parametrize(
    ("values", "binning", "expected_x"),
    [
        ([1939, 1940, 1947, 1948], None, [1939, 1940, None, 1947, 1948]),
        (["1980s", "1990s", "2010s"], None, [1980, 1990, None, 2010]),
        ([1, 2, 3, 4, 7, 8], Binning(4), [1.5, 3.5, None, 7.5]),
        (["2020-01", "2020-02", "2020-04"], None, ["2020-01-01", "2020-02-01", None, "2020-04-01"]),
        (
            ["2020-01-01", "2020-02-01", "2020-03-01"],
            None,
            ["2020-01-01", "2020-02-01", "2020-03-01"],
        ),
    ],
)
def test_lines_break_at_periods_without_documents(values, binning, expected_x):
    _, corpus = build_columns(key=values)
    periods = group_documents(corpus, "key", (), binning).periods
    rates = {"red tape": pd.Series([1.0] * len(periods))}
    (line,) = timelines(rates, key="key", periods=periods, title="", source="").data
    assert list(line["x"]) == expected_x
    assert list(line["y"]) == [None if x is None else 1 for x in expected_x]


def test_search_without_metadata_does_not_import_the_parsers():
    build_case("ratings.csv")
    script = (
        "import sys; from collox.cli import cli;"
        "cli(['search', 'test', 'red tape'], standalone_mode=False);"
        "print('collox.text.metadata.column' in sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout.split()[-1:] == ["False"], result.stderr


def generate_column(generator, row_count):
    """Return random values, their cells in a random notation, and the parser of period labels."""
    if generator.random() < 0.5:
        values = [generator.randint(-300, 300) / 4 for _ in range(row_count)]
        mark = generator.choice(".,")
        return values, [f"{value:.2f}".replace(".", mark) for value in values], float
    day_count = generator.choice([30, 400, 40_000])
    values = [
        date(1900, 1, 13) + timedelta(generator.randrange(day_count)) for _ in range(row_count)
    ]
    formats = ["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%B %d, %Y", "%a %b %d 23:00:00 -0800 %Y"]
    date_format = generator.choice(formats)
    return list(map(str, values)), [value.strftime(date_format) for value in values], str


def is_in_period(value, label, parse):
    first, _, last = label.partition("..")
    # The ISO label of a year or month is a prefix of its days.
    value = value[: len(first)] if parse is str else value
    return parse(first) <= value <= parse(last or first)


def test_filters_distributions_and_trends_agree_with_a_direct_count():
    generator = random.Random(0)
    row_count = 150
    hit_counts = [generator.randint(1, 5) for _ in range(row_count)]
    columns = {f"key{index}": generate_column(generator, row_count) for index in range(12)}
    for values, cells, _ in columns.values():
        for index in generator.sample(range(row_count), 5):
            values[index] = None
            cells[index] = generator.choice(["", "NA", "n.d."])
    dataset, _ = build_columns(
        text=["red tape " * count + "and so on" for count in hit_counts],
        **{key: cells for key, (_, cells, _) in columns.items()},
    )
    for key, (values, _, parse) in columns.items():
        documents = [pair for pair in zip(values, hit_counts, strict=True) if pair[0] is not None]
        ordered = sorted(value for value, _ in documents)
        low, high = ordered[generator.randrange(30)], ordered[-1 - generator.randrange(30)]
        selected = [(value, count) for value, count in documents if low <= value <= high]
        where = f"{key}={low}..{high}"
        assert len(dataset.search("red tape", where=where)) == sum(count for _, count in selected)
        rows = dataset.search("red tape", over=key, where=where)
        for rates in (
            dict(zip(rows.value, rows.per_million, strict=True)),
            get_trend_rates(dataset, key, where=where, periods=generator.randint(3, 40)),
        ):
            hits, tokens = Counter(), Counter()
            for value, count in selected:
                (label,) = (label for label in rates if is_in_period(value, label, parse))
                hits[label] += count
                tokens[label] += 2 * count + 3
            assert rates == pytest.approx(
                {label: 1e6 * hits[label] / tokens[label] for label in hits}
            )
            assert list(rates) == sorted(rates, key=lambda label: parse(label.partition("..")[0]))
            label = generator.choice(list(rates))
            assert len(dataset.search("red tape", where=f"{key}={label}")) >= hits[label]
