"""Writing tables as CSV, TSV, XLSX or Parquet, a batch at a time. Text always stays text."""

import codecs
import io
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc
lazy import pyarrow.parquet as pq

from collox.errors import ColloxError
from collox.readers.tables import FORMULA_START
from collox.runtime.access import bound
from collox.runtime.files import replacing
from collox.runtime.parallel import in_order
lazy from collox.export.workbook import write_workbook

XLSX_ROWS = 1_048_575
Facts = Mapping[str, str]


def write_table(
    batches: Iterable[pa.Table], format: str, file: IO[bytes], facts: Facts | None = None
) -> None:
    """`facts` are the settings behind the table, which XLSX and Parquet record."""

    def fitting() -> Iterator[pa.Table]:
        rows = 0
        for batch in batches:
            check_fits(rows := rows + len(batch), format)
            yield batch

    checked = fitting()
    first = next(checked)
    _WRITERS[format](first.schema, chain([first], checked), file, facts or {})


def table_bytes(batches: Iterable[pa.Table], format: str, facts: Facts | None = None) -> bytes:
    file = io.BytesIO()
    write_table(batches, format, file, facts)
    return file.getvalue()


def save_table(batches: Iterable[pa.Table], path: str | Path, facts: Facts | None = None) -> None:
    """Write to a file in the format that its extension names."""
    format = Path(path).suffix.lower().removeprefix(".")
    if format not in FORMATS:
        raise ColloxError(f"{path}: the name must end in .{', .'.join(FORMATS)}.")
    with replacing(path) as file:
        write_table(batches, format, file, facts)


def from_frame(frame: Any) -> pa.Table:
    """A pandas frame as a table in which what is missing is empty."""
    return pa.Table.from_pandas(frame, preserve_index=False).replace_schema_metadata()


def check_fits(rows: int, format: str) -> None:
    bound("rows in a download", rows)
    if format == "xlsx" and rows > XLSX_ROWS:
        raise ColloxError(
            f"A sheet holds at most {XLSX_ROWS:,} rows. Filter the list, or choose CSV."
        )


def _is_text(column: pa.ChunkedArray) -> bool:
    return pa.types.is_string(column.type) or pa.types.is_large_string(column.type)


def _write_delimited(
    schema: pa.Schema,
    batches: Iterable[pa.Table],
    file: IO[bytes],
    delimiter: str,
    escape: Callable,
) -> None:
    def lines(batch: pa.Table) -> pa.Buffer:
        cells = [
            pc.fill_null((escape(column) if _is_text(column) else column).cast(pa.string()), "")
            for column in batch.columns
        ]
        rows = pc.binary_join_element_wise(*cells, delimiter).combine_chunks()
        return pc.binary_join(pa.ListArray.from_arrays([0, len(rows)], rows), "\n")[0].as_buffer()

    header = pa.table({name: [name] for name in schema.names})
    for text in in_order(lines, filter(len, chain([header], batches))):
        file.write(text)
        file.write(b"\n")


def _write_tsv(
    schema: pa.Schema, batches: Iterable[pa.Table], file: IO[bytes], facts: Facts
) -> None:
    _write_delimited(
        schema,
        batches,
        file,
        "\t",
        lambda column: pc.replace_substring_regex(column, r"[\t\r\n]", " "),
    )


def _write_csv(
    schema: pa.Schema, batches: Iterable[pa.Table], file: IO[bytes], facts: Facts
) -> None:
    def escape(column: pa.ChunkedArray) -> pa.ChunkedArray:
        guarded = pc.replace_substring_regex(column.cast(pa.string()), "^" + FORMULA_START, r"'\0")
        quoted = pc.binary_join_element_wise('"', pc.replace_substring(guarded, '"', '""'), '"', "")
        return pc.if_else(pc.match_substring_regex(guarded, r'[",;\t\r\n]'), quoted, guarded)

    file.write(codecs.BOM_UTF8)  # Without it, Excel does not take the file for UTF-8.
    _write_delimited(schema, batches, file, ",", escape)


def _write_parquet(
    schema: pa.Schema, batches: Iterable[pa.Table], file: IO[bytes], facts: Facts
) -> None:
    with pq.ParquetWriter(
        file, schema.with_metadata({"collox": json.dumps(dict(facts))})
    ) as writer:
        for batch in batches:
            writer.write_table(batch)


def _write_xlsx(
    schema: pa.Schema, batches: Iterable[pa.Table], file: IO[bytes], facts: Facts
) -> None:
    write_workbook(schema, batches, file, facts)


_WRITERS = {"csv": _write_csv, "tsv": _write_tsv, "xlsx": _write_xlsx, "parquet": _write_parquet}
FORMATS = tuple(_WRITERS)
