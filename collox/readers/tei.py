"""TEI and BNC XML whose words are marked with <w>."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from collox.readers.prose.markup import JOIN, Role
from collox.readers.settings import Reading
from collox.readers.sources import Source
from collox.readers.tei_markup import (
    BLOCKS,
    DECIDED_FROM_OUTSIDE,
    DOCUMENTS,
    ID,
    TEXTS,
    header_metadata,
    is_choice,
    role_of,
    text_metadata,
)
from collox.readers.tei_words import WORDS, PlainSentences, attributes_of, word_token
from collox.readers.xml import elements, is_inside, local_name
from collox.text.chunk import NO_SPACE_AFTER, Document, Item, Note, Paragraph, Token, contracted

_HYPHENS = ("-", "‐", "¬", "\u00ad")
_LOOSE = "unmarked"
_LOOSE_TOKEN = re.compile(r"\w+|\S")
_SEARCHED_FOR_WORDS = 16 << 20
_DEFERRING = frozenset(("s", "teiHeader", *DECIDED_FROM_OUTSIDE))


def recognises(lines: list[str]) -> bool:
    start = "\n".join(lines[:50])
    return lines[0].lstrip("ï»¿ ").startswith("<") and bool(
        re.search(r"<(\w+:)?(TEI|teiCorpus|bncDoc)\b", start)
    )


def has_words(source: Source) -> bool:
    with source.open() as stream:
        start = stream.read(_SEARCHED_FOR_WORDS).replace(b"\0", b"")
    return bool(re.search(rb"<(\w+:)?w[\s>]", start))


def declared_encoding(source: Source, reading: Reading) -> str | None:
    """XML names its own encoding, unless the user knows better."""
    return (
        None if reading.encoding == "utf-8" else source.encoding(reading.encoding).replace("_", "-")
    )


def read(source: Source, reading: Reading) -> Iterator[Item]:
    name, metadata, plain = source.name, dict[str, str](), PlainSentences()
    emptied: Any = None
    with source.open() as stream:
        names = (*DOCUMENTS, "teiHeader", *TEXTS, *BLOCKS)
        encoding = declared_encoding(source, reading)
        for event, element in elements(source, stream, names, ("start", "end"), encoding):
            tag = local_name(element)
            if event == "start":
                if tag in DOCUMENTS:
                    name, metadata = element.get(ID) or source.name, {}
                elif tag in TEXTS:
                    yield Document(name, metadata | text_metadata(element))
                elif tag in BLOCKS[1:] and not is_inside(element, _DEFERRING):
                    yield Paragraph()
            elif tag == "teiHeader":
                metadata = header_metadata(element)
            elif tag not in DOCUMENTS and not is_inside(element, _DEFERRING):
                tokens = plain.tokens(element)
                yield from [tokens] if tokens else _Block(element).items()
                element.clear(keep_tail=True)
                # Of emptied blocks in a row, one is enough to part the text around them.
                if (
                    emptied is not None
                    and emptied.getnext() is element
                    and not (emptied.tail or "").strip()
                ):
                    element.getparent().remove(emptied)
                emptied = element if tag in BLOCKS else None


class _Block:
    """The words that are still in an element. Those of the blocks inside it are gone by now."""

    def __init__(self, element: Any) -> None:
        self._element, self._is_sentence = element, local_name(element) == "s"
        self._sentences: list[list[Token]] = [[]]
        self._places: dict[str, int] = {}
        self._notes: list[Note] = []
        self._links = list(element.iter("{*}link"))
        self._is_word_open = self._has_loose = False

    def items(self) -> Iterator[Item]:
        self._walk(self._element)
        tokens = self._sentences[0]
        for link in self._links if len(self._sentences) == 1 else ():
            head, _, dependent = link.get("target", "").partition(" ")
            if (place := self._places.get(dependent)) and place != self._places.get(head):
                relation = link.get("ana", "_").rpartition(":")[2].lstrip("#").replace("_", ":")
                tokens[place - 1] = tokens[place - 1]._replace(
                    head=self._places.get(head, 0), relation=relation
                )
        yield from self._notes
        for sentence in self._sentences:
            if not self._has_loose:
                yield sentence
            elif any(token.fine_tag != _LOOSE for token in sentence):
                yield [
                    token._replace(fine_tag="_") if token.fine_tag == _LOOSE else token
                    for token in sentence
                ]
            elif any(token.tag != "PUNCT" for token in sentence):
                yield Note("passages skipped, as their words are not marked with <w>")

    def _walk(self, element: Any) -> None:
        self._add_loose(element.text)
        takes_all = not is_choice(element)
        for child in element:
            name = _word_name(child.tag)
            if name and (takes_all or role_of(child) is Role.INLINE):
                self._add_word(child, name != "w")
            elif isinstance(role := role_of(child), Note):
                self._notes.append(role)
            elif role == JOIN:
                self._is_word_open = True
            elif isinstance(role, str):
                self._add_loose(role)
            elif role is not Role.NOTHING:
                is_apart = role is Role.BLOCK and not self._is_sentence
                self._sentences += [[]] if is_apart else []
                self._walk(child)
                self._sentences += [[]] if is_apart else []
            if tail := child.tail:
                self._add_loose(tail)

    def _add_loose(self, text: str | None) -> None:
        """Text between the marked words, which is mostly punctuation."""
        for found in _LOOSE_TOKEN.finditer(text) if text and not text.isspace() else ():
            if not found.start():
                self._close_up()
            form, self._has_loose = found[0], True
            tag = "X" if form[0].isalnum() else "PUNCT"
            self._sentences[-1].append(Token(form, form, tag, _LOOSE))

    def _close_up(self) -> None:
        if tokens := self._sentences[-1]:
            tokens[-1] = tokens[-1]._replace(flags=tokens[-1].flags | NO_SPACE_AFTER)

    def _add_word(self, word: Any, is_mark: bool) -> None:
        tokens, has_children, attributes = self._sentences[-1], len(word), attributes_of(word)
        name = word.get(ID) if self._links else None
        token, joins_left, is_part = word_token(
            _written(word) if has_children else word.text or "", is_mark, *attributes
        )
        if not token.form:
            return
        if tokens and (is_part or self._is_word_open):
            self._finish_word(token, is_mark, attributes)
        else:
            if joins_left:
                self._close_up()
            if has_children and (parts := word.findall("{*}w")):
                self._add_contraction(parts, _written(word).strip(), token.flags)
                name = None
            else:
                tokens.append(token)
        self._is_word_open = False
        if name:
            self._places[f"#{name}"] = len(tokens)

    def _add_contraction(self, parts: list[Any], written: str, spacing: int) -> None:
        words = [
            word_token(part.get("norm") or part.text or "", False, *part.items())[0]
            for part in parts
        ]
        for part, token in zip(parts, contracted(words, written, spacing), strict=True):
            self._sentences[-1].append(token)
            self._places[f"#{part.get(ID)}"] = len(self._sentences[-1])

    def _finish_word(self, later: Token, is_mark: bool, attributes: list[tuple[str, str]]) -> None:
        """A later part of a word that a line's end has cut, perhaps with a hyphen."""
        tokens = self._sentences[-1]
        if len(tokens) > 1 and tokens[-1].form in _HYPHENS:
            tokens.pop()
        first = tokens[-1]
        form = first.form.rstrip("".join(_HYPHENS)) + later.form
        whole = word_token(form, is_mark, *attributes)[0]
        tokens[-1] = (
            first._replace(form=whole.form) if first.lemma != "_" else whole._replace(flags=0)
        )


@lru_cache
def _word_name(tag: str) -> str | None:
    return name if (name := tag.rpartition("}")[2]) in WORDS else None


def _written(word: Any) -> str:
    """A word may hold a line break, a correction or a deletion."""
    if not len(word):
        return word.text or ""
    pieces = [word.text or ""]
    for child in word:
        role = role_of(child)
        pieces += (
            _written(child) if role is Role.INLINE else JOIN if role == JOIN else "",
            child.tail or "",
        )
    return re.sub(rf"[-‐¬\u00ad]?\s*{JOIN}\s*", "", "".join(pieces))
