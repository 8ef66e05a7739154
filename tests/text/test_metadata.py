"""Typing metadata columns, and selecting documents by them."""

import pytest

from collox.errors import ColloxError
from collox.text.metadata.column import AmbiguousValueError, ColumnType, parse_column
from collox.text.subcorpus import chosen_documents


def parse_values(cells, key="key"):
    """Return the type, and the number or first day of each cell."""
    column = parse_column(key, cells)
    values = column.bounds["low"][column.codes]
    return column.type, [column.format_value(value) if value == value else None for value in values]


def select_cells(cells, condition):
    mask = chosen_documents([("", {"key": cell}) for cell in cells], [f"key={condition}"])
    return [cell for cell, is_selected in zip(cells, mask, strict=True) if is_selected]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["2020.0", "2020", " 2019 "], ["2020", "2020", "2019"]),
        (["-3", "−2.5", "+4", ".5", "1e-05", "-0.0"], ["-3", "-2.5", "4", "0.5", "0.00001", "0"]),
        (["1,5", "2,125", "3"], ["1.5", "2.125", "3"]),
        (["1,234", "1,234,567", "12"], ["1234", "1234567", "12"]),
        (["1.234", "1.234,5"], ["1234", "1234.5"]),
        (["1\u00a0234", "1'234.5", "1,23,456"], ["1234", "1234.5", "123456"]),
        (["3.142", "2.718"], ["3.142", "2.718"]),
        (["1.5", "2,5"], ["1.5", "2.5"]),
        (["(4.5)", "4.25-", "１２", "#DIV/0!"], ["-4.5", "-4.25", "12", None]),
        (["45 %", "$5"], ["45", "5"]),
        (["1", "NA", "", "#N/A", "n.d.", "?"], ["1", None, None, None, None, None]),
        (["1", "2", "3", "unrated"], ["1", "2", "3", None]),
        (["1800s", "1900s"], ["1800", "1900"]),
        (["1710-1780", "1990/91"], ["1710", "1990"]),
        (["20190304", "20199999"], ["20190304", "20199999"]),
    ],
)
def test_parse_numbers(cells, expected):
    assert parse_values(cells) == (ColumnType.NUMBER, expected)


@pytest.mark.parametrize(
    "cell",
    [
        *("2019-03-14", "2019/3/14", "20190314", "14.03.2019", "14. 3. 2019", "3/14/2019"),
        *("3/14/19", "14-Mar-19", "March 14, 2019", "Thursday, 14th of March 2019", "14MAR2019"),
        *("2019-03-14T23:30:00.123-08:00", "2019-03-14 00:30:00+0900", "3/14/2019 11:30 PM"),
        *("Thu Mar 14 10:00:00 +0000 2019", "Thu, 14 Mar 2019 10:00:00 GMT", "2019年3月14日"),
    ],
)
def test_parse_date_formats(cell):
    assert parse_values([cell, "1605-11-05"]) == (ColumnType.DATE, ["2019-03-14", "1605-11-05"])


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["03/04/1990", "14/04/1990"], ["1990-04-03", "1990-04-14"]),
        (["03/04/1990", "04/14/1990"], ["1990-03-04", "1990-04-14"]),
        (
            ["1990", "Sept 1990", "1990-00-00", "c. 1850"],
            ["1990-01-01", "1990-09-01", "1990-01-01", "1850-01-01"],
        ),
        (["2020-Q2", "Q4 2020"], ["2020-04-01", "2020-10-01"]),
        (["2020-W05", "20190304T101500Z"], ["2020-01-27", "2019-03-04"]),
        (["2010-11", "2010-12"], ["2010-11-01", "2010-12-01"]),
        (["14/3/65", "14/3/99"], ["1965-03-14", "1999-03-14"]),
    ],
)
def test_parse_date_columns(cells, expected):
    assert parse_values(cells) == (ColumnType.DATE, expected)


@pytest.mark.parametrize(
    "cell",
    [
        *("Donnerstag, 14. März 2019", "14 mars 2019", "14 de marzo de 2019", "14. března 2019"),
        *("14 марта 2019 г.", "2019. március 14.", "14 Μαρτίου 2019", "14 mrt. 2019"),
    ],
)
def test_parse_month_names_in_other_languages(cell):
    assert parse_values([cell]) == (ColumnType.DATE, ["2019-03-14"])


def test_the_other_months_decide_the_language_of_a_month_name():
    assert parse_values(["listopad 2019", "leden 2020"])[1][0] == "2019-11-01"
    assert parse_values(["listopad 2019", "siječanj 2020"])[1][0] == "2019-10-01"
    assert parse_column("key", ["listopad 2019"]).type is ColumnType.TEXT


def test_timestamps_are_dates_only_under_a_key_that_names_a_time():
    cells = ["1552557600", "1552644000000"]
    assert parse_values(cells, "created_utc") == (ColumnType.DATE, ["2019-03-14", "2019-03-15"])
    assert parse_values(cells, "id") == (ColumnType.NUMBER, cells)
    assert parse_values(["43538"], "pub_date") == (ColumnType.DATE, ["2019-03-14"])
    assert parse_values(["43538"], "candidate") == (ColumnType.NUMBER, ["43538"])


@pytest.mark.parametrize(
    "cells",
    [
        ["007", "7", "8"],
        ["1106123456789012345", "1106123456789012346"],
        ["1984", "Emma"],
        ["r1234", "r2000"],
        ["Sun 2019", "Sun 2020"],
        ["1.2.10", "1.3.11"],
        ["May", "June"],
        ["10:30", "11:45"],
        ["18-24", "25-34"],
        ["", "NA"],
    ],
)
def test_identifiers_and_labels_are_text(cells):
    assert parse_column("key", cells).type is ColumnType.TEXT


@pytest.mark.parametrize(
    ("cells", "condition", "expected"),
    [
        (["-5", "-1", "0", "2"], "-3..0", ["-1", "0"]),
        (["1,5", "2,5", "3,5"], "2.5..", ["2,5", "3,5"]),
        (["1,5", "2,5", "3,5"], "..2,5", ["1,5", "2,5"]),
        (["007", "7"], "007", ["007"]),
        (["001", "002", "010"], "2..10", ["002", "010"]),
        (["1800s", "1900s", "2000s"], "1900s", ["1900s"]),
        (["1800s", "1900s", "2000s"], "1800s..1900", ["1800s", "1900s"]),
        (["1990", "1991", "1992", "1990s"], "1990s", ["1990s"]),
        (["1990", "n.d."], "N.D.", ["n.d."]),
        (["1990", "1990-03", "1990-03-04", "1991"], "1990", ["1990", "1990-03", "1990-03-04"]),
        (["1990", "1990-03", "1991-12-31"], "1990-03..1991", ["1990-03", "1991-12-31"]),
        (["03/04/1990", "14/05/1990"], "03/04/1990..April 1990", ["03/04/1990"]),
        (["2020-01-01 10:00", "2020-01-01 11:00"], "2020-01-01 10:00", ["2020-01-01 10:00"]),
        (["03/04/1990", "05/06/1991"], "1990", ["03/04/1990"]),
        (["03/04/1990", "05/06/1990"], "1990-01..1990-04", ["03/04/1990"]),
        (["03/04/1990", "04/03/1990"], "03/04/1990", ["03/04/1990"]),
        (["Times", "times ", "Sun"], "TIMES", ["Times", "times "]),
        (["Čas", "C\u030cas", "Cas"], "čas", ["Čas", "C\u030cas"]),
        (["a..b", "c"], "a..b", ["a..b"]),
    ],
)
def test_select_documents(cells, condition, expected):
    assert select_cells(cells, condition) == expected


@pytest.mark.parametrize(
    ("cells", "condition", "message"),
    [
        (
            ["03/04/1990", "05/06/1990"],
            "1990-03",
            "'03/04/1990' for 'key'.*1990-04-03 or 1990-03-04.*YYYY-MM-DD",
        ),
        (["14/01/1990", "01/15/1990", "03/04/1990"], "..1990-03", "'03/04/1990'"),
        (["19-03-04", "20-07-15"], "2019", "'19-03-04'"),
        (["1990-03-20", "1990-05-01"], "03/04/1990..", "'03/04/1990'"),
        (["1,234", "987"], "1000..", "'1,234' for 'key'.*1234 or 1.234.*decimal point"),
        (["1.234", "987"], "1000..", "'1.234'"),
    ],
)
def test_ambiguous_selection_names_column_value_and_fix(cells, condition, message):
    with pytest.raises(AmbiguousValueError, match=message):
        select_cells(cells, condition)


@pytest.mark.parametrize(
    ("cells", "condition", "message"),
    [
        (["1984", "Emma"], "1..2000", "text such as 'Emma'"),
        (["1", "2"], "1..x", "takes numbers.*got 'x'"),
        (["1990", "1991"], "1990s", "no document whose key is '1990s'"),
        (["2020-01-01 10:00"], "2020-01-01 09:00..", "Remove the time"),
        (["1", ""], "", "no document whose"),
        (["1", "2"], "..", "no document whose"),
    ],
)
def test_invalid_condition_is_explained(cells, condition, message):
    with pytest.raises(ColloxError, match=message):
        select_cells(cells, condition)


def test_keys_ignore_case():
    documents = [("a", {"Year": "1990"}), ("b", {"year": "1991"}), ("c", {})]
    assert chosen_documents(documents, ["YEAR=1990..1991"]) == [True, True, False]
