"""Telling which format a file is in."""

from collections import Counter

from collox.errors import InputError, UnknownNameError
from collox.readers.formats import FORMATS, Format
from collox.readers.settings import Reading
from collox.readers.sources import Source
from collox.readers.tables import is_table, read_table
lazy from collox.readers import counts, tei, text_table, token_table

_PLAIN = ("", ".txt", ".text")
_TABBED = (".tsv", ".tab")
_XML = (".xml", ".tei")
_TOLD_BY_CONTENT = (
    *_PLAIN,
    *_TABBED,
    *_XML,
    ".conll",
    ".dat",
    ".pos",
    ".tag",
    ".tagged",
    ".tt",
    ".out",
)
_NO_TEXT = (".doc", ".tar", ".tgz", ".zip", ".7z", ".rar", ".duckdb", ".pptx", ".jpg", ".png")
_SAMPLE_CHARACTERS = 60_000


def format_of(source: Source, reading: Reading) -> Format | None:
    if reading.format and reading.format not in FORMATS:
        raise UnknownNameError("format", reading.format, FORMATS)
    key = reading.format or _told(source, reading)
    if key == "tei" and not tei.has_words(source):
        key = "tei_text"
    return FORMATS[key] if key else None


def unknown_format(source: Source) -> InputError:
    if is_table(source):
        return InputError(
            source.label,
            "a table of texts needs a column called text, or --text-column. A table of tokens needs "
            f"token and sentence_id, and {counts.NEEDS}",
        )
    return InputError(
        source.name,
        "the format is not known. Save it as plain text or .docx, or name it with --format.",
    )


def _told(source: Source, reading: Reading) -> str | None:
    suffix = source.suffix
    for format in FORMATS.values():
        if suffix in format.suffixes:
            return format.key
    if counts.is_count_header(list(reading.columns)):
        return "counts"
    if is_table(source) and suffix != ".tsv":
        return _kind_of_table(source, reading)
    if suffix not in _TOLD_BY_CONTENT and (suffix in _NO_TEXT or not source.was_named):
        return None
    lines = _first_lines(source, reading)
    is_tabbed = suffix in _TABBED or _has_columns(lines)
    may_be_a_table = is_tabbed and _may_have_a_header(lines, reading)
    if may_be_a_table and (key := _kind_of_table(source, reading)):
        return key
    sample = "".join(lines)
    for format in FORMATS.values():
        if any(mark in sample for mark in format.marks) and format.recognises(lines):
            return "conllx" if format.key == "conllu" and suffix == ".conll" else format.key
    if _has_columns(lines) and all(
        len(cell.split()) < 2 for line in lines for cell in line.split("\t")
    ):
        if suffix in _TABBED and not source.was_named:
            return None
        raise InputError(
            source.name,
            "this has a word in each cell, so it could be a vertical file, a list or a text. "
            f"Say which with --format.{f' Or else, {counts.NEEDS}' if suffix in _TABBED else ''}",
        )
    # With no header, tabbed lines are texts behind their numbers or speakers.
    return "text" if suffix in _PLAIN or (suffix in _TABBED and lines) else None


def _kind_of_table(source: Source, reading: Reading) -> str | None:
    if not reading.columns and read_table(source, reading, counts.names_pairs):
        return "counts"
    table = read_table(source, reading, token_table.is_token_header, prose=True)
    if table and token_table.is_token_header(table.header) and not reading.text_column:
        return "token_table"
    return "text_table" if text_table.has_texts(source, reading) else None


def _may_have_a_header(lines: list[str], reading: Reading) -> bool:
    """Annotated files are tabbed too, and in them "text" is just another word."""
    if reading.text_column or any(
        token_table.is_token_header(line.replace('"', "").split("\t")) for line in lines[:5]
    ):
        return True
    return bool(lines) and not any(
        FORMATS[key].recognises(lines) for key in ("conllu", "cupt", "vertical")
    )


def _has_columns(lines: list[str]) -> bool:
    tabs = Counter(line.count("\t") for line in lines if "\t" in line.strip())
    return len(lines) > 1 and 2 * max(tabs.values(), default=0) > len(lines)


def _first_lines(source: Source, reading: Reading) -> list[str]:
    # XML names its own encoding.
    named = "latin-1" if source.suffix in _XML and reading.encoding == "utf-8" else reading.encoding
    with source.open_text(named) as text:
        sample = text.read(_SAMPLE_CHARACTERS)
    lines = sample.removeprefix("\ufeff").split("\n")
    is_cut = len(sample) == _SAMPLE_CHARACTERS and lines[1:]
    return [line for line in (lines[:-1] if is_cut else lines) if line.strip()]
