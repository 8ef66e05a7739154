"""Rich Text Format: the body, its tables and its notes."""

import re
from collections import Counter
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from collox.errors import InputError
from collox.readers.prose.lines import running_text
from collox.readers.prose.markup import NOTE_MARKS
from collox.readers.settings import Reading
from collox.readers.sources import Source, whole_characters
from collox.readers.xml import DEEPEST, too_deep
from collox.text.chunk import Note, Prose

LARGEST_FILE = 100 << 20
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_SET_APART = re.compile(
    r"\{\s*(?:(?:\\\*)?\\(?P<note>footnote)\b|(?:\\\*)?\\(?P<unseen>fldinst|listtext|pntext)\b"
    r"|(?:\\[a-z]+-?\d*\s*){0,30}?\\(?:(?P<hidden>v)|(?P<deleted>deleted))\b"
    r"|(?:\\[a-z]+-?\d*\s*){0,30}?\\(?P<mark>super)\s*(?:\\[a-z]+-?\d*+\s*){0,30}\d[\d, ]*\})"
)
# WordPad switches hiding on and off where Word would open a group.
_SWITCHED_OFF = re.compile(r"(?<!\\)\\v\b((?:(?!\\v\b)[^{}])*?)\\v0\b ?")
# striprtf would give a paragraph one line break, and a cell a bar.
_PARAGRAPH_END = re.compile(r"\\\\|\\(?:par|cell|nestcell|row)\b|\\\r?\n")


def recognises(lines: list[str]) -> bool:
    return lines[0].startswith("{\\rtf")


def read(source: Source, reading: Reading) -> Iterator[Prose]:
    markup = source.read_whole(LARGEST_FILE).decode("latin-1")
    if "{\\rtf" not in markup[:20]:
        raise InputError(source.name, "this is not RTF. Save it again, or as plain text.")
    # Bytes outside ASCII belong to the file's own code page, which striprtf applies to escapes.
    markup = re.sub(
        "[\x80-\xff]", lambda found: f"\\'{ord(found[0]):x}", markup[markup.index("{") :]
    )
    markup, counts = _rearranged(source, _SWITCHED_OFF.sub(r"{\\v\1}", markup))
    markup = _PARAGRAPH_END.sub(
        lambda found: found[0] if found[0] == "\\\\" else "{\\par\\par}", markup
    )
    try:
        text = rtf_to_text(markup, errors="replace")
    except ValueError, LookupError, TypeError:
        raise InputError(
            source.name, "this RTF is damaged. Save it again, or as plain text."
        ) from None
    if counts["hidden"]:
        yield Note("pieces of hidden text left out", counts["hidden"])
    if counts["deleted"]:
        yield Note("deleted passages left out", counts["deleted"])
    if counts["mark"]:
        yield Note(NOTE_MARKS.what, counts["mark"])
    yield from running_text(whole_characters(text), reading)


def _rearranged(source: Source, markup: str) -> tuple[str, Counter[str]]:
    """Footnotes go to the end, where striprtf would drop them. What is not seen is taken out."""
    kept, notes, counts = [], [], Counter[str]()
    done, depth, inside = 0, 0, None
    for brace in _BRACE.finditer(markup):
        if brace[0] == "{":
            if (depth := depth + 1) > DEEPEST:
                raise too_deep(source)
            if not inside and depth > 1 and (found := _SET_APART.match(markup, brace.start())):
                inside = found, depth
        elif brace[0] == "}":
            if inside and inside[1] == depth:
                found, inside = inside[0], None
                kept.append(markup[done : found.start()])
                counts[str(found.lastgroup)] += 1
                notes += ["\\par{" + markup[found.end() : brace.end()]] if found["note"] else []
                done = brace.end()
            if not (depth := depth - 1):
                return "".join([*kept, markup[done : brace.start()], *notes, "}"]), counts
    raise InputError(source.name, "this RTF is cut short. Get the whole file.")
