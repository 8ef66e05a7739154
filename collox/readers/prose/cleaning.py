"""What is taken out of running text in any format: stray characters, boilerplate, and passages
that cannot be cut into words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

import regex

from collox.errors import InputError
from collox.readers.settings import Reading
from collox.readers.sources import Source
from collox.text.chunk import Document, Note, Prose
from collox.text.words import first_few, unusual

_GATHERED_CHARACTERS = 200_000
_LONGEST_HEADER = 20_000
_REPLACED = {
    **dict.fromkeys("\u00ad\ufeff\u2060\u200e\u200f", ""),
    **{chr(code): " " for code in (*range(9), *range(14, 32), 0x7F, 0x200B)},
    **{chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
}
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_STRAY = re.compile(f"[{''.join(_REPLACED)}\ud800-\udfff]")
_EMPHASIS = re.compile(r"_(?:(?<!\w_)(?=[^\W_])|(?<=[^\s_]_)(?!\w))")
_START = re.compile(
    r"\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*{3}"
    r"(?:\s*(?:Produced|E-?text prepared) by(?:.|\n(?!\n)){0,400})?"
)
_END = re.compile(r"\*{3} ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:the )?Project Gutenberg")
_UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]+"
)
_MAY_BE_UNSPACED = re.compile(
    "[\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"
)


def cleaned(items: Iterable[Prose], source: Source, reading: Reading) -> Iterator[Prose]:
    """The items of one file."""
    tidied = (
        _tidied(item, reading) if isinstance(item, str) else item for item in _gathered(items)
    )
    found = _without_boilerplate(tidied)
    return found if reading.parser or reading.tokenised else _only_segmented(found, source)


def _gathered(items: Iterable[Prose]) -> Iterator[Prose]:
    """Long strings are quicker to work on, and hold a book's header whole."""
    held: list[str] = []
    size = 0
    for item in items:
        if isinstance(item, str):
            held.append(item)
            size += len(item)
        if held and (isinstance(item, Document) or size > _GATHERED_CHARACTERS):
            yield "\n\n".join(held)
            held, size = [], 0
        if not isinstance(item, str):
            yield item
    if held:
        yield "\n\n".join(held)


def _tidied(text: str, reading: Reading) -> str:
    if _STRAY.search(unusual(text)):
        text = _COLOUR_CODE.sub("", text)
        text = _STRAY.sub(lambda found: _REPLACED.get(found[0], "\ufffd"), text)
    text = unicodedata.normalize("NFC", text)
    return text if reading.tokenised or "_" not in text else _EMPHASIS.sub("", text)


def _without_boilerplate(items: Iterable[Prose]) -> Iterator[Prose]:
    """Project Gutenberg's header and licence, also where several books are in one file."""
    is_inside = is_first = True
    for item in items:
        if not isinstance(item, str):
            if isinstance(item, Document):
                is_inside = is_first = True
            yield item
            continue
        parts = _START.split(item) if "PROJECT GUTENBERG" in item else [item]
        if is_first and len(parts) > 1 and len(parts[0]) < _LONGEST_HEADER:
            is_inside = False
        for number, part in enumerate(parts):
            if number:
                is_inside = True
                yield Note("Project Gutenberg books read without their header and licence")
            may_end = "Gutenberg" in part or "GUTENBERG" in part
            if is_inside and may_end and (end := _END.search(part)):
                yield part[: end.start()]
                is_inside = False
                yield Note("Project Gutenberg licences left out")
            elif is_inside:
                yield part
        is_first = False


def _only_segmented(items: Iterable[Prose], source: Source) -> Iterator[Prose]:
    """In a script that is written without spaces, whole sentences would count as words. Such a
    passage is left out and named, and a file that is mostly such passages is refused."""
    places: list[str] = []
    place, example, kept, lost, is_segmented = source.label, "", 0, 0, False
    for item in items:
        if isinstance(item, Document):
            place = item.name
        elif isinstance(item, str):
            if not is_segmented and not item.isascii() and _MAY_BE_UNSPACED.search(unusual(item)):
                lines = item.split("\n")
                for number, line in enumerate(lines):
                    spacing = _has_spaces(line)
                    if is_segmented := is_segmented or spacing is True:
                        break
                    if spacing is False:
                        lines[number], example, lost = "", example or line, lost + len(line)
                        places.append(place)
                item = "\n".join(lines)
            kept += len(item.strip())
        if lost > max(kept, 10_000):
            break
        yield item
    if lost > kept:
        raise InputError(
            source.name,
            f"'{example.strip()[:20]}' has no spaces between its words. Segment the text first, or use a "
            "model that does, such as --spacy zh_core_web_sm. If it is segmented, say --tokenised.",
        )
    if places:
        where = first_few(list(dict.fromkeys(places)))
        yield Note(
            f"passages skipped, as they have no spaces between their words ({where})", len(places)
        )


def _has_spaces(line: str) -> bool | None:
    """Whether a script that is written without spaces has been given them, if the line shows that."""
    runs = _UNSPACED.findall(line)
    characters = sum(map(len, runs))
    if not runs or characters < 0.3 * len(line):
        return None
    if len(runs) > 1 and len(line.split()) > 0.7 * len(runs) and characters < 8 * len(runs):
        return True
    # A title may be a single word.
    return None if characters == len(line) < 5 else False
