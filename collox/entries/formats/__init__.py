"""A dictionary as a file. Each format is a module with `write(dictionary, file)`."""

import io
from importlib import import_module
from pathlib import Path
from typing import IO, NamedTuple

from collox.errors import ColloxError
from collox.runtime.files import replacing
lazy from collox.entries.dictionary import Dictionary
lazy from collox.export.tables import from_frame, write_table


class Format(NamedTuple):
    label: str
    module: str
    use: str


FORMATS = {
    "html": Format("HTML", "page", "Typeset, for reading and printing."),
    "docx": Format("DOCX", "document", "For Word and LibreOffice."),
    "xlsx": Format("XLSX", "sheet", "A row for each collocation, under plain headings."),
    "json": Format("JSON", "tree", "For programs."),
    "xml": Format("TEI Lex-0", "tei", "For dictionary software."),
    "tbx": Format("TBX", "tbx", "For translators' term bases."),
}
_TABLES = ("csv", "tsv", "parquet")
EXTENSIONS = tuple(f".{key}" for key in (*FORMATS, "tei", *_TABLES))


def dictionary_bytes(dictionary: Dictionary, format: str) -> bytes:
    _write(dictionary, format, file := io.BytesIO())
    return file.getvalue()


def save_dictionary(dictionary: Dictionary, path: str | Path) -> None:
    if (extension := Path(path).suffix.lower()) not in EXTENSIONS:
        raise ColloxError(f"{path}: the name must end in {', '.join(EXTENSIONS)}.")
    with replacing(path) as file:
        _write(dictionary, extension[1:].replace("tei", "xml"), file)


def _write(dictionary: Dictionary, format: str, file: IO[bytes]) -> None:
    if format in _TABLES:
        write_table([from_frame(dictionary.frame())], format, file, dictionary.facts)
    else:
        import_module(f"{__name__}.{FORMATS[format].module}").write(dictionary, file)
