"""Plain text. A blank line ends a paragraph, and its shape tells what a single line break means."""

import re
from collections.abc import Iterator

from collox.readers import sources
from collox.readers.prose.lines import Layout
from collox.readers.settings import Reading
from collox.readers.sources import Source
from collox.text.chunk import Prose

BLOCK_CHARACTERS = 2_000_000
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_SENTENCE_END = re.compile(r"(?<=[^\W\d_A-Z]{5})[.!?।。]\s")


def read(source: Source, reading: Reading) -> Iterator[Prose]:
    layout = None
    for block in _blocks(source, reading):
        if not layout:
            layout = Layout.of(block, reading)
            yield from layout.notes()
        yield from layout.unwrapped(block)


def _blocks(source: Source, reading: Reading) -> Iterator[str]:
    """The text in pieces that end with a paragraph or, failing that, with a sentence or a line."""
    held, lines = "", 1
    with source.open_text(reading.encoding) as file:
        while piece := file.read(BLOCK_CHARACTERS):
            if "\0" in piece:
                raise source.wrong_encoding(reading.encoding)
            cut = _BLANK_LINE.search(piece) or _SENTENCE_END.search(piece)
            if not cut and len(held) > 5 * BLOCK_CHARACTERS:
                cut = re.search("\n", piece)
            if cut and held:
                yield held + piece[: cut.end()]
                lines += held.count("\n") + piece.count("\n", 0, cut.end())
                held, piece = "", piece[cut.end() :]
            held += piece
            if len(held) - held.rfind("\n") > sources.LONGEST_LINE:
                raise source.too_long(lines + held.count("\n"))
    yield held
