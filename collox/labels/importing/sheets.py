"""The rows of a gold file, with an account of every line that is not one of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import PurePath

from collox.errors import InputError
from collox.labels.importing.choices import GoldChoices, QuestionError
from collox.labels.importing.columns import Column, split_expression
from collox.labels.importing.header import find_header
from collox.labels.importing.spellings import is_negation, looks_like_label
from collox.readers.settings import Reading
from collox.readers.sources import Source
from collox.readers.tables import WORKBOOKS, Row, column_key, read_rows, workbook_sheets

_NOTES = re.compile(r"(note|readme|instruction|guideline|about|info|legend|key|setting)s?")
_MISREAD_MARK = "ï»¿"
_BULLET = re.compile(r"[•·◦▪‣]\s*|[-*+–—]\s+")
_NUMBER = re.compile(r"\(?(\d+[.)]+|[a-z]\))\s*(?=\D)")
_BARE = re.compile(r"(\d+)\s+(?=\S+[\s_-]\S)")
_PUNCTUATION = re.compile("[,;|:=]")
_LABELLED = re.compile(r"(.*?\S)\s*([,;|:=]|\s[-–—]?)\s*([^\s,;|:=]+)")

Ignored = dict[str, list[int]]
"""Line numbers, by what the lines are."""


@dataclass(frozen=True)
class Sheet:
    name: str
    """The file's, and the sheet's where a workbook has several."""
    stem: str
    """The file's without its extension."""
    tab: str
    """Its own among the sheets of a workbook, if there are several."""
    header: list[str]
    """With an empty name for each column that has none."""
    rows: list[Row]
    """Each as wide as the header."""
    ignored: Ignored = field(default_factory=dict)
    question: QuestionError | None = None

    @cached_property
    def columns(self) -> list[Column]:
        return Column.all_of(self.header, self.rows)


def read_sheets(source: Source, reading: Reading, choices: GoldChoices) -> list[Sheet]:
    """A text file is one sheet, and a workbook has each one that is filled."""
    stem = PurePath(source.name).name.partition(".")[0]
    if source.suffix not in WORKBOOKS:
        return [_sheet(source.name, stem, read_rows(source, reading), reading, choices)]
    if not (sheets := workbook_sheets(source)):
        raise InputError(source.name, "this workbook is empty.")
    if len(sheets) == 1:
        return [_sheet(source.name, stem, chain(*sheets.values()), reading, choices)]
    return [
        _sheet(f"{source.name}, sheet {name}", stem, rows, reading, choices, name)
        for name, rows in sheets.items()
    ]


def is_notes(sheet: Sheet) -> bool:
    """Whether a sheet of a workbook is about the list, rather than part of it."""
    if any(column.named_role == "word2" for column in sheet.columns):
        return False
    if _NOTES.fullmatch(column_key(sheet.tab)):
        return True
    sizes = [sum(len(split_expression(cell)) for cell in cells[:2]) for _, cells in sheet.rows]
    return not any(sheet.header) and 2 * sum(2 <= size <= 3 for size in sizes) < max(len(sizes), 1)


def _sheet(
    name: str,
    stem: str,
    lines: Iterable[Row],
    reading: Reading,
    choices: GoldChoices,
    tab: str = "",
) -> Sheet:
    ignored: Ignored = defaultdict(list)
    rows = []
    for row in _unless_garbled(name, list(lines)):
        line, cells = row
        if cells[0].startswith("# ") and not any(cells[1:]):
            ignored["comments"].append(line)
        else:
            rows.append(row)
    if not any(any(cells[1:]) for _, cells in rows):
        rows = _plain_list(rows, ignored)
    width = max(_width(rows), len(reading.columns))
    for _, cells in rows:
        if len(cells) != width:
            cells[:] = (cells + [""] * width)[:width]
    # Names that the user gives say that there is no header, unless there plainly is one.
    place, is_certain = find_header(
        rows, replace(choices, label_columns=(), word_columns=()) if reading.columns else choices
    )
    if reading.columns and not is_certain:
        place, is_certain = None, True
    header, question = [""] * width, None
    if place is not None:
        line, header = rows[place]
        ignored["lines above the header"] = [line for line, _ in rows[:place]]
        keys, below, rows = list(map(column_key, header)), rows[place + 1 :], []
        first = header[0].lower()
        for row in below:
            if row[1][0].lower() == first and list(map(column_key, row[1])) == keys:
                ignored["repeated headers"].append(row[0])
            else:
                rows.append(row)
        if not is_certain:
            question = QuestionError(
                f"{name}: line {line} ({', '.join(header)}) may be a header, or an entry.",
                "Say which with --header or --no-header.",
            )
    if reading.columns:
        header = [*reading.columns, *[""] * (width - len(reading.columns))]
    return Sheet(name, stem, tab, header, rows, {k: v for k, v in ignored.items() if v}, question)


def _unless_garbled(name: str, rows: list[Row]) -> list[Row]:
    """A spreadsheet that opens UTF-8 as Western text keeps its byte-order mark as three letters."""
    if rows and rows[0][1][0].startswith(_MISREAD_MARK):
        rows[0][1][0] = rows[0][1][0].removeprefix(_MISREAD_MARK)
        for line, cells in rows:
            if not "".join(cells).isascii():
                problem = "a spreadsheet has garbled its letters. Open the original as UTF-8, and save it again."
                raise InputError(name, problem, line)
    return rows


def _width(rows: Sequence[Row]) -> int:
    """Up to the last column that has anything in it."""
    width = 1
    for _, cells in rows:
        if len(cells) > width and any(cells[width:]):
            width = max(index + 1 for index, cell in enumerate(cells) if cell)
    return width


def _plain_list(rows: list[Row], ignored: Ignored) -> list[Row]:
    """The lines of a plain list, without bullets or numbers. A number may also be a word, as in
    the German "1. Mai", so it is taken off only where most lines have one."""
    texts = [cells[0] for _, cells in rows]
    marks, numbers, bare = (list(map(mark.match, texts)) for mark in (_BULLET, _NUMBER, _BARE))
    counted = [int(found[1]) for found in bare if found]
    if 2 * len(counted) > len(texts) and counted == list(range(1, len(counted) + 1)):
        numbers = bare
    if 2 * sum(bool(one or other) for one, other in zip(marks, numbers, strict=True)) > len(texts):
        marks = [one or other for one, other in zip(marks, numbers, strict=True)]
        first = next(place for place, mark in enumerate(marks) if mark)
    else:
        first = 0
    kept, heading = [], ""
    for place, ((line, _), text, mark) in enumerate(zip(rows, texts, marks, strict=True)):
        if mark and text[mark.end() :]:
            kept.append((line, [text[mark.end() :], heading]))
        elif place < first or text.endswith(":"):
            heading = text.rstrip(":")
            ignored["headings"].append(line)
        else:
            kept.append((line, [text, heading]))
    # Under "Not collocations:", the headings are labels.
    if any(map(is_negation, {heading for _, (_, heading) in kept})):
        del ignored["headings"]
        return [(0, ["Expression", "Category"]), *kept]
    return _with_labels_apart([(line, cells[:1]) for line, cells in kept])


def _with_labels_apart(rows: list[Row]) -> list[Row]:
    """Lines such as "red tape: yes" as two cells, where the list is typed so."""
    parts = {}
    for line, (text,) in rows:
        found = (text.count(" ") > 1 or _PUNCTUATION.search(text)) and _LABELLED.fullmatch(text)
        if found and looks_like_label(found[3].lower()) and len(split_expression(found[1])) > 1:
            parts[line] = found
    is_punctuated = any(found[2].strip() and not found[3].isdecimal() for found in parts.values())
    if not is_punctuated and 3 * len(parts) <= len(rows):
        return rows
    return [
        (line, [parts[line][1], parts[line][3]] if line in parts else cells) for line, cells in rows
    ]
