"""The structures of a vertical file. Any name may be one, as in CWB."""

import html
import re
from enum import IntEnum
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.text.chunk import Document, Paragraph

MARKUP = re.compile(r"<(/?)([A-Za-z_][\w:.-]*)(\s[^\t]*?)?(/?)>\s*|<[?!][^\t]*>\s*")
_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);")
_SENTENCES = ("s", "sentence")
_DOCUMENTS = ("doc", "text")
_PARAGRAPHS = ("p", "paragraph", "u", "head", "title", "l", "item")
_BLOCKS = (*_PARAGRAPHS, "sp", "speech", "turn", "div", "story")
_INLINE = re.compile(
    "hi|b|i|em|emph|strong|span|a|ref|link|q|quote|foreign|lb|pb|page|line|g|name|ne|entity|persName"
    "|placeName|orgName|date|num|term|mwe|mw|phr|chunk|np|nc|vc|pc|err|corr",
    re.IGNORECASE,
)
_PLAIN_OPENING = r"^<(s|sentence)( [^\t]*[^\t/])?>$"
_ONLY_NUMBERING = {"id", "n", "xml:id", "num", "nr"}

Start = tuple[int, Document | Paragraph]
"""What starts at a line."""


def unescaped(text: str) -> str:
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text)


class Line(IntEnum):
    TOKEN = 0
    STOP = 1
    """A token that ends its sentence."""
    PLACEHOLDER = 2
    MALFORMED = 3
    BLANK = 4
    GLUE = 5
    INLINE = 6
    OPENING = 7
    """Of a sentence, as the next is."""
    CLOSING = 8
    STRUCTURE = 9


class Structure:
    """Within a sentence, other elements only mark words. Outside one, they end it, and one with
    attributes starts a document that has them all, so that speakers can be told apart."""

    def __init__(self, name: str, sample: list[str]) -> None:
        self._name = name
        self._closed = {found[2] for found in map(MARKUP.fullmatch, sample) if found and found[1]}
        self._open: dict[str, dict[str, str]] = {}
        self.has_sentences = any(re.match(r"</?(s|sentence)[\s>]", line) for line in sample)
        self._is_in_sentence = False
        self._first = {found[2] for found in map(MARKUP.fullmatch, sample[:1]) if found}

    def sorts(self, lines: pa.Array) -> np.ndarray:
        """What sort of Line each is. All that are neither blank nor markup are taken for tokens."""
        sorts = np.full(len(lines), Line.TOKEN, np.int8)
        sorts[np.asarray(pc.equal(pc.utf8_trim_whitespace(lines), ""))] = Line.BLANK
        tags = np.flatnonzero(pc.starts_with(lines, "<"))
        # Numbered sentences would each take a turn in Python.
        is_opening = np.asarray(pc.match_substring_regex(lines.take(tags), _PLAIN_OPENING))
        sorts[tags[is_opening]], others = Line.OPENING, tags[~is_opening]
        sorts[others] = list(map(self._sort, lines.take(others).to_pylist()))
        return sorts

    def _sort(self, line: str) -> Line:
        if not (markup := MARKUP.fullmatch(line)):
            return Line.TOKEN
        closes, name, attributes, is_empty = markup.groups()
        if name in _SENTENCES:
            return Line.CLOSING if closes or is_empty else Line.OPENING
        if not name or _INLINE.fullmatch(name):
            return Line.GLUE if name == "g" else Line.INLINE
        is_known = name in (*_DOCUMENTS, *_BLOCKS, "corpus", "body", *self._closed, *self._first)
        # A tag that nothing closes stands for something in the text, as <enclosure> does.
        is_structure = closes or is_known or (attributes and not is_empty)
        return Line.STRUCTURE if is_structure else Line.PLACEHOLDER

    def follow(self, lines: pa.Array, sort: np.ndarray) -> tuple[np.ndarray, list[Start]]:
        """Whether a sentence ends with each of the next lines, and what starts at which."""
        is_edge = (sort == Line.OPENING) | (sort == Line.CLOSING)
        edges, structures = np.flatnonzero(is_edge), np.flatnonzero(sort == Line.STRUCTURE)
        was_in_sentence, seen = self._is_in_sentence, 0
        opens: list[bool] = (sort[edges] == Line.OPENING).tolist()
        items: list[Start] = []
        for at, passed, line in zip(
            structures.tolist(),
            np.searchsorted(edges, structures).tolist(),
            lines.take(structures).to_pylist(),
            strict=True,
        ):
            if passed > seen:
                self._is_in_sentence, seen = opens[passed - 1], passed
            items += ((at, item) for item in self._after(MARKUP.fullmatch(line)))
        is_edge[[at for at, _ in items]] = True
        edges, blanks = np.flatnonzero(is_edge), np.flatnonzero(sort == Line.BLANK)
        is_inside = np.append(was_in_sentence, sort[edges] == Line.OPENING)
        self._is_in_sentence = bool(is_inside[-1])
        is_edge[blanks] = ~is_inside[np.searchsorted(edges, blanks)]
        return is_edge | (sort == Line.STOP), items

    def _after(self, markup: Any) -> list[Document | Paragraph]:
        """What starts after this tag. Nothing does if the sentence goes on."""
        closes, name, attributes, _ = markup.groups()
        if self._is_in_sentence and name not in (*_DOCUMENTS, *_BLOCKS, *self._open):
            return []
        self._is_in_sentence = False
        own = {
            key: unescaped("".join(values)) for key, *values in _ATTRIBUTE.findall(attributes or "")
        }
        was_open = self._open.pop(name, None) is not None
        is_document = (
            name in _DOCUMENTS or own.keys() - _ONLY_NUMBERING or (own and name not in _PARAGRAPHS)
        )
        if starts := not closes and is_document:
            self._open[name] = own
        if not (starts or was_open):
            return [Paragraph()]
        metadata = {key: value for values in self._open.values() for key, value in values.items()}
        return [
            Document(metadata.get("id") or metadata.get("title") or self._name, metadata),
            Paragraph(),
        ]
