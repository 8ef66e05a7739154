"""Which of the files belong in one corpus. Those that do not are named in the notes."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import PurePath

from collox.errors import ColloxError, InputError, UnknownNameError
from collox.readers.detection import format_of, unknown_format
from collox.readers.formats import Format
from collox.readers.metadata import with_metadata
from collox.readers.path_metadata import add_path_metadata
from collox.readers.settings import Reading
from collox.readers.sources import Source
from collox.readers.tables import WORKBOOKS, workbook_sheets
from collox.text.words import first_few

Inputs = list[tuple[Source, Format]]
_Skipped = dict[str, list[str]]

_ABOUT_THE_CORPUS = re.compile(
    r"(readme|licen[cs]e|copying|changelog|contributing)"
    r"([._-]([a-z]{2,3}|apache|first|data|[a-z]*\d[\d.]*))?(\.\w+)?",
    re.IGNORECASE,
)
_NOTES_SHEET = re.compile(
    r"(notes?|read ?me|info|about|settings|code ?book|legend|instructions|key)", re.IGNORECASE
)
_KINDS = {"tokens": "annotated text", "text": "plain text", "counts": "counts"}


def choose_formats(sources: list[Source], reading: Reading, notes: Counter[str]) -> Inputs:
    """Each file with its format."""
    chosen: Inputs = []
    skipped: _Skipped = {}
    for source in with_metadata(sources, reading, notes):
        if not source.was_named and _ABOUT_THE_CORPUS.fullmatch(PurePath(source.name).name):
            skipped.setdefault("files skipped, as they describe the corpus", []).append(source.name)
        elif found := _parts(source, reading, skipped):
            chosen += found
        elif source.was_named or len(sources) == 1:
            raise unknown_format(source)
        else:
            skipped.setdefault("files skipped, as their format is not known", []).append(
                source.name
            )
    if not chosen:
        raise unknown_format(sources[0])
    if reading.sheet and not any(source.suffix in WORKBOOKS for source in sources):
        raise ColloxError("--sheet chooses a sheet of a workbook, and none of these files is one.")
    chosen = _of_one_kind(chosen, skipped)
    for reason, names in skipped.items():
        notes[f"{reason} ({first_few(names)})"] = len(names)
    if any(format.yields == "counts" for _, format in chosen):
        return chosen
    described = add_path_metadata([source for source, _ in chosen], notes)
    return [(source, format) for source, (_, format) in zip(described, chosen, strict=True)]


def _parts(source: Source, reading: Reading, skipped: _Skipped) -> Inputs:
    """The file, or the sheets of a workbook that are to be read."""
    if source.suffix not in WORKBOOKS:
        format = format_of(source, reading)
        return [(source, format)] if format else []
    names = list(workbook_sheets(source))
    known = {name.strip().lower(): name for name in names}
    for name in reading.sheet:
        if name.strip().lower() not in known:
            raise UnknownNameError(f"sheet with data in {source.name} called", name, names)
    wanted = [known[name.strip().lower()] for name in reading.sheet]
    likely = wanted or [name for name in names if not _NOTES_SHEET.fullmatch(name.strip())] or names
    sheets = [
        replace(source, sheet=name if len(names) > 1 else None) for name in dict.fromkeys(likely)
    ]
    found = [(sheet, format) for sheet in sheets if (format := format_of(sheet, reading))]
    if len(found) > 1 and not wanted:
        choices = ", ".join(str(sheet.sheet) for sheet, _ in found)
        raise InputError(
            source.name, f"several sheets have data ({choices}). Name one or more with --sheet."
        )
    taken = {sheet.sheet for sheet, _ in found}
    if found and len(names) > 1 and (left := [name for name in names if name not in taken]):
        skipped.setdefault("sheets skipped", []).extend(left)
    return found


def _of_one_kind(chosen: Inputs, skipped: _Skipped) -> Inputs:
    """A treebank often comes with its own raw text, which is smaller."""
    sizes = Counter[str]()
    for source, format in chosen:
        sizes[format.yields] += source.size
    main = max((kind for kind in _KINDS if kind in sizes), key=sizes.__getitem__)
    for source, format in chosen:
        if format.yields != main and source.size:
            if source.was_named:
                raise ColloxError(
                    f"{source.name} is {_KINDS[format.yields]}, but the rest is {_KINDS[main]}, and "
                    "their words would not be comparable. Build each kind alone, or name one --format."
                )
            skipped.setdefault(f"files skipped, as the rest is {_KINDS[main]}", []).append(
                source.name
            )
    return [(source, format) for source, format in chosen if format.yields == main]
