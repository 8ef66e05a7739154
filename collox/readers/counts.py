"""Count tables: pairs whose frequencies another tool has counted."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

from collox.errors import InputError
from collox.readers.settings import Reading
from collox.readers.sources import Source
from collox.readers.tables import column_key, read_table
from collox.text.chunk import Note

LARGEST_COUNT = 10**15
_LONGEST_NAME = 20
NEEDS = (
    "a count table needs the columns word1, word2 and either f, f1, f2, N or O11, O12, O21, O22. "
    "If it has no header, name its columns in order with --columns."
)

WORD_COLUMNS = {
    "word1": ("word1", "l1", "w1", "lemma1", "node"),
    "word2": ("word2", "l2", "w2", "lemma2", "collocate"),
    "pos1": ("pos1", "tag1"),
    "pos2": ("pos2", "tag2"),
}
_SIGNATURE = {
    "f": ("f", "f12", "freq", "frequency", "o11"),
    "f1": ("f1", "r1"),
    "f2": ("f2", "c1"),
    "n": ("n",),
}
_CELLS = {"a": ("o11", "a"), "b": ("o12", "b"), "c": ("o21", "c"), "d": ("o22", "d")}
_DETAILS = {"relation": ("relation",), "head": ("head",)}


class CountRow(NamedTuple):
    word1: str
    word2: str
    pos1: str
    pos2: str
    relation: str
    head: int
    f: int
    f1: int
    f2: int
    n: int


def find_columns(header: list[str], names: Mapping[str, tuple[str, ...]]) -> dict[str, int]:
    """Where each column is, under the first of its names that the header has."""
    keys = [column_key(name) for name in header]
    return {
        column: keys.index(known[0])
        for column, aliases in names.items()
        if (known := [alias for alias in aliases if alias in keys])
    }


def is_count_header(header: list[str]) -> bool:
    return 4 in (len(find_columns(header, _SIGNATURE)), len(find_columns(header, _CELLS)))


def names_pairs(header: list[str]) -> bool:
    """Stricter, for telling the format: prose and quizzes have a, b, c and d too."""
    return (
        is_count_header(header) and {"word1", "word2"} <= find_columns(header, WORD_COLUMNS).keys()
    )


def recognises(lines: list[str]) -> bool:
    # A header ends no sentence and has no long cells, and there may be thousands of files to look at.
    rows = (
        re.split(r'[\t;,"]', line) for line in lines[:50] if line[-1] != "." and len(line) < 2000
    )
    return any(
        names_pairs(short)
        for cells in rows
        if (short := [cell for cell in cells if len(cell.strip()) < _LONGEST_NAME])[1:]
    )


def read(source: Source, reading: Reading) -> Iterator[CountRow | Note]:
    table = read_table(source, reading, is_count_header)
    if not (table and names_pairs(table.header)):
        raise InputError(source.name, NEEDS)
    where = find_columns(table.header, WORD_COLUMNS | _DETAILS)
    signature = find_columns(table.header, _SIGNATURE)
    counted = signature if len(signature) == 4 else find_columns(table.header, _CELLS)
    texts = [where.get(name, -1) for name in CountRow._fields[:6]]
    for line, cells in table.rows:
        try:
            numbers = [_count(cells[index], table.header[index]) for index in counted.values()]
        except ValueError as error:
            raise InputError(source.name, str(error), line) from None
        if counted is not signature:
            a, b, c, d = numbers
            numbers = [a, a + b, a + c, a + b + c + d]
        cells.append("")
        *words, head = (cells[index] for index in texts)
        row = CountRow._make([*words, int(head) if head in ("1", "2") else 0, *numbers])
        yield checked(row, source, line)


def checked(row: CountRow, source: Source, line: int) -> CountRow | Note:
    """The row, if it is a possible table of a pair that occurs."""
    if not (row.word1 and row.word2):
        raise InputError(source.name, "a word is missing.", line)
    if row.f > min(row.f1, row.f2):
        problem = f"f = {row.f} cannot be more than f1 = {row.f1} or f2 = {row.f2}."
    elif row.f1 + row.f2 - row.f > row.n:
        problem = f"f1 + f2 − f = {row.f1 + row.f2 - row.f} cannot be more than N = {row.n}."
    elif row.n > LARGEST_COUNT:
        problem = f"N may be at most {LARGEST_COUNT:,}."
    else:
        return row if row.f else Note("rows skipped because the pair never occurs (f = 0)")
    raise InputError(
        source.name, f"the counts of '{row.word1} {row.word2}' are impossible: {problem}", line
    )


def _count(text: str, column: str) -> int:
    if text.isdecimal():
        return int(text)
    if re.fullmatch(r"[1-9]\d{0,2}[.,]000", text):
        raise ValueError(
            f"{column} is '{text}', which could be {text[:-4]} or {text[:-4]}000. "
            "Save the counts with no decimals and no thousands separators."
        )
    if whole := re.fullmatch(r"(\d+)[.,]0+", text):
        return int(whole[1])
    if grouped := re.fullmatch(r"(\d{1,3}([\s.,'’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,]0+)?", text):
        return int(re.sub(r"\D", "", grouped[1]))
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+?\d\d?", text):
        value = Decimal(text.replace(",", "."))
        # R writes 1e+05 exactly; a spreadsheet writes 5.08E+06 for whatever does not fit.
        if "E" in text and int(value.as_tuple().exponent) > 0:
            raise ValueError(
                f"{column} is '{text}', which a spreadsheet has rounded. "
                "Format the column as plain numbers and save again."
            )
        if value == int(value):
            return int(value)
    raise ValueError(f"{column} must be a whole number, 0 or more, but it is '{text[:30]}'.")
