"""Rows of text from a table as people save it: CSV, TSV, a workbook, Parquet or JSON."""

import csv
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, time
from itertools import chain, islice
from typing import Any

lazy import pyarrow as pa
lazy import pyarrow.parquet as pq
lazy from python_calamine import CalamineError, CalamineWorkbook

from collox.errors import InputError
from collox.readers.records import JSON_SUFFIXES, json_rows
from collox.readers.settings import Reading
from collox.readers.sources import LONGEST_LINE, Source, whole_characters

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
TABLES = (*WORKBOOKS, ".csv", ".tsv", ".parquet", *JSON_SUFFIXES)
FORMULA_START = r"'*[=+\-@\t\r]"
"""A CSV cell that starts so is exported behind an apostrophe, which import takes off."""

Row = tuple[int, list[str]]
"""A line number and the cells on it."""

_GUARDED = re.compile("'" + FORMULA_START)
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_QUOTED_CELL = re.compile(r'(?<![^\n;,|])"(?:[^"]|"")*+(?:"|\Z)')
_OPEN_CELL = re.compile(r'(?:^|\t)"(?:[^"]|"")*+\Z')
_TABBED_CELL = re.compile(r'(?:^|\t)("(?:[^"]|"")*+"(?=\t|\Z)|[^\t]*)')
_SAMPLE_LINES = 200


@dataclass
class Table:
    header: list[str]
    rows: Iterator[Row]
    """The rows under the header, each as wide as it."""
    above: int = 0
    """How many rows, such as a title, stand above the header."""


def is_table(source: Source) -> bool:
    return source.suffix in TABLES or hasattr(source.content, "columns")


def column_key(name: str) -> str:
    """A column's name without the case, spaces and punctuation that people vary."""
    return re.sub(r"[\s_.\-]+", "", name).lower()


def read_table(
    source: Source, reading: Reading, is_header: Callable[[list[str]], bool], prose: bool = False
) -> Table | None:
    """The table under the first row that `is_header` accepts, or None if there is no such row.
    Names given in `reading.columns` stand in for a header."""
    rows = read_rows(source, reading, prose)
    if reading.columns:
        header = list(reading.columns)
        return Table(header, _fitted(source, header, rows))
    for above, (_, cells) in enumerate(islice(rows, _SAMPLE_LINES)):
        if is_header(cells):
            return Table(cells, _fitted(source, cells, rows), above)
    return None


def _fitted(source: Source, header: list[str], rows: Iterator[Row]) -> Iterator[Row]:
    width, keys = len(header), [column_key(name) for name in header]
    for line, cells in rows:
        if any(cells[width:]):
            problem = f"this row has {len(cells)} cells, but there are {width} columns."
            raise InputError(source.name, problem, line)
        if len(cells) != width:
            cells = (cells + [""] * width)[:width]
        # Tables that were pasted together repeat their header.
        if cells[0].lower() != header[0].lower() or list(map(column_key, cells)) != keys:
            yield line, cells


def read_rows(source: Source, reading: Reading, prose: bool = False) -> Iterator[Row]:
    """Every row that has something in it. Cells of `prose` may span lines."""
    if source.content is not None:
        rows = _frame_rows(source.content)
    elif source.suffix in WORKBOOKS:
        rows = _workbook_rows(source)
    elif source.suffix in JSON_SUFFIXES:
        rows = ((line, list(map(_cell_text, cells))) for line, cells in json_rows(source, reading))
    elif source.suffix == ".parquet":
        rows = _parquet_rows(source)
    else:
        rows = _text_rows(source, reading, prose)
    return _filled(rows)


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    for line, cells in rows:
        cells = list(map(str.strip, cells))
        if any(cells):
            yield line, cells


def _text_rows(source: Source, reading: Reading, prose: bool) -> Iterator[Row]:
    lines = source.lines(reading.encoding)
    sample = list(islice(lines, _SAMPLE_LINES))
    if sample and re.fullmatch(r'"?sep=."?', sample[0][1]):
        sample[0] = (1, "")
    delimiter = _delimiter([line for _, line in sample if line.strip()], source.suffix, prose)
    lines = chain(sample, lines)
    if delimiter is None:
        is_spaced = len(reading.columns) > 1
        if source.suffix == ".csv" and not is_spaced:
            return _csv_rows(source, lines, ",")
        return ((number, line.split() if is_spaced else [line]) for number, line in lines)
    if delimiter == "\t":
        tabs = Counter(line.count("\t") for _, line in sample if "\t" in line)
        usual = max(tabs, key=lambda count: (tabs[count], count))
        return _tabbed_prose(lines, usual) if prose else _tabbed_rows(lines)
    return _csv_rows(source, lines, delimiter)


def _delimiter(lines: list[str], suffix: str, prose: bool) -> str | None:
    """The separator that cuts the most rows into the same number of cells."""
    unquoted = _QUOTED_CELL.sub("", "\n".join(lines)).split("\n")
    best, best_rows = None, 0.0
    for delimiter in "\t;,|":
        rows = lines if delimiter == "\t" else unquoted
        widths = Counter(row.count(delimiter) for row in rows if delimiter in row)
        # Outside a table file, a few commas are part of the words.
        needed = 0 if suffix in TABLES or delimiter == "\t" else 0.8 * len(rows)
        if prose and delimiter in ";|":
            # A single column of texts has a semicolon here and there.
            needed = max(needed, len(rows) / 2)
        agreeing = max(widths.values(), default=0)
        if agreeing > max(1.2 * best_rows, needed):
            best, best_rows = delimiter, agreeing
    return best


def _tabbed_rows(lines: Iterator[tuple[int, str]]) -> Iterator[Row]:
    """Quotation marks are words here, unless a spreadsheet or R clearly added them."""
    quotes_all = None
    for number, line in lines:
        cells = line.split("\t")
        if quotes_all is None and len(cells) > 1 and all(cells[-2:]):
            quotes_all = bool(_QUOTED.fullmatch(cells[0]) and _QUOTED.fullmatch(cells[1]))
        if '"' in line:
            for index, cell in enumerate(cells):
                quoted = _QUOTED.fullmatch(cell)
                if quoted and (quotes_all or re.search('[",;]', quoted[1])):
                    cells[index] = quoted[1].replace('""', '"')
        yield number, cells


def _tabbed_prose(lines: Iterator[tuple[int, str]], tabs: int) -> Iterator[Row]:
    """A quotation mark may just start a text. It protects line breaks and tabs only where that
    gives a row with the usual number of `tabs`."""
    waiting: deque[tuple[int, str]] = deque()

    def next_line() -> tuple[int, str] | None:
        return waiting.popleft() if waiting else next(lines, None)

    while first := next_line():
        number, line = first
        if _OPEN_CELL.search(line):
            taken, found = [], line.count("\t")
            while found <= tabs and (more := next_line()):
                taken.append(more)
                found += more[1].count("\t")
                if found == tabs and more[1].count('"') % 2:
                    joined = "\n".join([line, *(text for _, text in taken)])
                    if not _OPEN_CELL.search(joined):
                        line, taken = joined, []
                        break
            waiting.extendleft(reversed(taken))
        cells = _TABBED_CELL.findall(line) if line.count("\t") > tabs else line.split("\t")
        yield number, list(map(_unquoted, cells))


def _unquoted(cell: str) -> str:
    return quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(cell)) else cell


def _csv_rows(source: Source, lines: Iterator[tuple[int, str]], delimiter: str) -> Iterator[Row]:
    csv.field_size_limit(LONGEST_LINE)
    texts = (line + "\n" for _, line in lines)
    reader = csv.reader(texts, delimiter=delimiter, strict=True, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if "'" in "".join(cells):
                cells = [cell[1:] if _GUARDED.match(cell) else cell for cell in cells]
            yield start, cells
            start = reader.line_num + 1
    except csv.Error:
        problem = 'a quotation mark opens a cell but does not close it. Write a lone " as """".'
        raise InputError(source.name, problem, start) from None


def workbook_sheets(source: Source) -> dict[str, Iterator[Row]]:
    """The rows of each sheet that has any."""
    if "sheets" not in source.kept:
        try:
            workbook = CalamineWorkbook.from_filelike(source.read_package())
            source.kept["sheets"] = [
                workbook.get_sheet_by_name(name, load_merged_cells=False)
                for name in workbook.sheet_names
            ]
        except CalamineError as error:
            raise InputError(source.name, f"this workbook cannot be read ({error}).") from None
    sheets = source.kept["sheets"]
    return {sheet.name: _filled(_sheet_rows(sheet)) for sheet in sheets if sheet.height}


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    for line, values in enumerate(sheet.to_python(skip_empty_area=False), 1):
        yield line, [_cell_text(value) for value in values]


def _workbook_rows(source: Source) -> Iterator[Row]:
    sheets = workbook_sheets(source)
    if source.sheet:
        return sheets[source.sheet]
    # collox's own exports keep their settings on a second sheet.
    sheets.pop("Settings", None)
    if len(sheets) > 1:
        names = ", ".join(sheets)
        problem = f"several sheets have data ({names}). Save the one you want as a file of its own."
        raise InputError(source.name, problem)
    return chain(*sheets.values())


def _parquet_rows(source: Source) -> Iterator[Row]:
    try:
        file = pq.ParquetFile(source.read_package())
        source.check_unpacked(8 * file.metadata.num_rows * file.metadata.num_columns)
        table = file.read()
    except pa.ArrowException as error:
        raise InputError(source.name, f"this Parquet file cannot be read ({error}).") from None
    yield 1, table.column_names
    columns = (column.to_pylist() for column in table.columns)
    for line, values in enumerate(zip(*columns, strict=True), 2):
        yield line, [_cell_text(value) for value in values]


def _frame_rows(frame: Any) -> Iterator[Row]:
    yield 0, list(map(str, frame.columns))
    values = frame.astype(object).where(frame.notna(), None)
    for line, row in enumerate(values.itertuples(index=False), 1):
        yield line, list(map(_cell_text, row))


def _cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value if value.isascii() else whole_characters(value)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, list | tuple) or getattr(value, "shape", None):
        # A list holds the tokens of a text, or else its paragraphs.
        items = list(map(_cell_text, value))
        return ("\n\n" if any(" " in item.strip() for item in items) else " ").join(items)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return "" if value is None else str(value)
