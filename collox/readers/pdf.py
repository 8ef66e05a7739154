"""PDF: the lines of its pages, from which `pdf_layout` makes paragraphs again."""

import ctypes
import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from collox.errors import InputError, NoTextError
from collox.readers.pdf_layout import Line, paragraphs, without_margins
from collox.readers.prose.hyphens import without_line_end_hyphens
from collox.readers.settings import Reading
from collox.readers.sources import Source, whole_characters
from collox.text.chunk import Note, Prose

MOST_PAGES = 10_000
# PDFium gives a hyphen at the end of a line as one of these, with no line break after it.
_LINE = re.compile(r"[^\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")
_SPACE = re.compile(r"\s+(?=\S)")
_WIDEST_SPACE = 3
"""In ems."""
_NOTE_MARK = re.compile(r"(?<=[^\W\d]{2}|[^\W\d][.,;:)”’])\d{1,3}\b")
_UNREADABLE = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_one_at_a_time = threading.Lock()
"""PDFium is not safe on several threads, even with different files."""


def read(source: Source, reading: Reading) -> Iterator[Prose]:
    content = source.read_whole()
    try:
        with _one_at_a_time, closing(pdfium.PdfDocument(content)) as document:
            if len(document) > MOST_PAGES:
                raise InputError(
                    source.name, f"a PDF may have at most {MOST_PAGES:,} pages. Split it."
                )
            pages = [_lines(document, number) for number in range(len(document))]
    except pdfium.PdfiumError as error:
        problem = (
            "needs a password. Save a copy without one"
            if "password" in str(error).lower()
            else "is damaged, or no PDF"
        )
        raise InputError(source.name, f"this file {problem}.") from None
    body, dropped = without_margins(pages)
    text = paragraphs(body, reading.lines == "sentences")
    if not re.search(r"\w", text) or len(_UNREADABLE.findall(text)) > 0.2 * len(text):
        raise NoTextError(
            source.name,
            "this PDF has no text that can be read. If it is a scan, run OCR on it first, as OCRmyPDF does.",
        )
    if blank := sum(not page for page in pages):
        yield Note("PDF pages with no text, which may be scans", blank)
    if dropped:
        yield Note("running heads and page numbers left out", dropped)
    yield without_line_end_hyphens(text, reading.language)


def _lines(document: Any, number: int) -> list[Line]:
    with closing(document[number]) as page, closing(page.get_textpage()) as characters:
        codes = map(
            partial(raw.FPDFText_GetUnicode, characters.raw), range(characters.count_chars())
        )
        text = "".join([chr(code if code < 0x10FFFF else 0x10FFFF) for code in codes])
        return [
            _line(characters, number, text[start:stop], start)
            for found in _LINE.finditer(text)
            for start, stop in _cells(characters, found)
        ]


def _cells(characters: Any, line: re.Match[str]) -> Iterator[tuple[int, int]]:
    """The parts of a line that wide gaps divide, as in a table."""
    start, widest = line.start(), _WIDEST_SPACE * _size(characters, line.start())
    # This runs for every word, so it is spared pypdfium2's wrapper.
    left, right, unused = ctypes.c_double(), ctypes.c_double(), ctypes.c_double()
    box, handle = raw.FPDFText_GetCharBox, characters.raw
    for space in _SPACE.finditer(line.string, *line.span()):
        box(handle, space.start() - 1, unused, right, unused, unused)
        box(handle, space.end(), left, unused, unused, unused)
        if left.value - right.value > widest:
            yield start, space.start()
            start = space.end()
    yield start, line.end()


def _line(characters: Any, page: int, text: str, start: int) -> Line:
    text = text.rstrip()
    letters = [start + at for at, letter in enumerate(text) if not letter.isspace()]
    # A line may have a few small capitals or raised figures.
    probes = sorted((_size(characters, at), at) for at in letters[:: len(letters) // 7 + 1])
    size, middle = probes[2 * len(probes) // 3]
    x, baseline = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(characters, middle, x, baseline)

    def unless_raised(mark: re.Match[str]) -> str:
        return "" if _size(characters, start + mark.start()) < 0.8 * size else mark[0]

    text = _NOTE_MARK.sub(unless_raised, text).replace("\x02", "-").replace("\ufffe", "-")
    left = characters.get_charbox(letters[0], loose=True)[0]
    right = characters.get_charbox(letters[-1], loose=True)[2]
    text = whole_characters(text)
    return Line(text, page, min(left, right), max(left, right), baseline.value, size)


def _size(characters: Any, at: int) -> float:
    """Some programs set all text at one point, and scale it."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(characters, at, matrix)
    scale = math.hypot(matrix.c, matrix.d)
    return round(raw.FPDFText_GetFontSize(characters, at) * scale, 1) or 1.0
