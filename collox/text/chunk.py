"""The token table that every corpus reader yields, a chunk of whole sentences at a time."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

SENTENCE_START = 1
NO_SPACE_AFTER = 2
FUSED = 4
"""A later word of a contraction: the first word carries the written form of the whole."""
PARAGRAPH_START = 8

ENTRY_FIELDS = ("form", "lemma", "tag", "fine_tag", "features", "written")
CHUNK_TOKENS = 1_000_000


class Token(NamedTuple):
    form: str
    lemma: str = "_"
    tag: str = "_"
    fine_tag: str = "_"
    features: str = "_"
    head: int = 0
    """The head's place in the sentence, from 1; 0 for none."""
    relation: str = "_"
    flags: int = 0
    written: str = ""


def contracted(words: Sequence[Token], written: str, spacing: int) -> list[Token]:
    """Words that are written as one, such as `de` and `le` in `du`."""
    return [
        word._replace(
            written="" if place else written,
            flags=(FUSED if place else 0)
            | (spacing if place == len(words) - 1 else NO_SPACE_AFTER),
        )
        for place, word in enumerate(words)
    ]


@dataclass(frozen=True)
class Document:
    name: str
    metadata: dict[str, str] = field(default_factory=dict)
    start: int = 0
    """The position of its first token."""


@dataclass
class TokenChunk:
    """Tokens as numbers. `entry` points into `entries`, whose strings are ENTRY_FIELDS
    joined by tabs; `head` is the distance to the head, 0 for none. Tokens before the first
    document belong to the last document of the chunk before."""

    entries: pa.Array
    relations: list[str]
    entry: np.ndarray
    head: np.ndarray
    relation: np.ndarray
    flags: np.ndarray
    documents: list[Document] = field(default_factory=list)
    notes: Counter[str] = field(default_factory=Counter)
    """What was skipped or substituted, and how often."""

    @classmethod
    def unparsed(
        cls,
        entries: pa.Array,
        entry: np.ndarray,
        flags: np.ndarray,
        documents: Iterable[Document] = (),
    ) -> TokenChunk:
        nothing = np.zeros(len(entry), np.int8)
        return cls(entries, ["_"], entry, nothing, nothing, flags, list(documents))

    def select(self, keep: np.ndarray) -> TokenChunk:
        """The chunk with only the tokens marked, which must be whole sentences."""
        used, entry = np.unique(self.entry[keep], return_inverse=True)
        kept_before = np.concatenate([[0], np.cumsum(keep)])
        return TokenChunk(
            self.entries.take(used),
            self.relations,
            entry.astype(np.int32),
            self.head[keep],
            self.relation[keep],
            self.flags[keep],
            [replace(item, start=int(kept_before[item.start])) for item in self.documents],
            self.notes,
        )

    def without_malformed(self, sentence: np.ndarray, malformed: np.ndarray) -> TokenChunk:
        """`sentence` has a number for each token, and `malformed` some of those numbers."""
        if not len(malformed):
            return self
        self.notes[MALFORMED] += len(np.unique(malformed))
        return self.select(~np.isin(sentence, malformed))

    def sentences(self) -> Iterator[list[Token]]:
        starts = np.flatnonzero(self.flags & SENTENCE_START).tolist()
        for start, stop in pairwise([*starts, len(self.entry)]):
            yield [self._token(position, start) for position in range(start, stop)]

    def _token(self, position: int, sentence_start: int) -> Token:
        form, lemma, tag, fine_tag, features, *written = (
            self.entries[self.entry[position]].as_py().split("\t")
        )
        offset = int(self.head[position])
        head = position + offset - sentence_start + 1 if offset else 0
        relation = self.relations[self.relation[position]]
        flags = int(self.flags[position]) & ~(SENTENCE_START | PARAGRAPH_START)
        return Token(form, lemma, tag, fine_tag, features, head, relation, flags, *written)


ChunkTask = Callable[[], TokenChunk]
"""Reading that can be done on any thread or machine."""


class Paragraph:
    """Says that the next sentence starts a paragraph."""


class ChunkBuilder:
    """Collects the sentences of a reader that works token by token."""

    def __init__(self) -> None:
        self.documents: list[Document] = []
        self.notes: Counter[str] = Counter()
        self._distinct: dict[Token, int] = {}
        self._tokens: list[int] = []
        self._starts: list[int] = []
        self._paragraphs: list[int] = []

    def __len__(self) -> int:
        return len(self._tokens)

    def add(self, item: Document | Paragraph | Sequence[Token] | Note) -> None:
        if isinstance(item, Document):
            self.documents.append(replace(item, start=len(self)))
        elif isinstance(item, Note):
            self.notes[item.what] += item.times
        elif isinstance(item, Paragraph):
            self._paragraphs.append(len(self))
        elif item:
            self._starts.append(len(self))
            distinct = self._distinct
            self._tokens += [distinct.setdefault(token, len(distinct)) for token in item]

    def finish(self) -> TokenChunk:
        entries: dict[str, int] = {}
        relations: dict[str, int] = {"_": 0}
        columns = np.array(
            [
                (
                    entries.setdefault(_entry_text(token), len(entries)),
                    token.head,
                    relations.setdefault(token.relation, len(relations)),
                    token.flags,
                )
                for token in self._distinct
            ],
            np.int32,
        ).reshape(-1, 4)
        entry, head, relation, flags = columns.T[:, np.array(self._tokens, np.int32)].copy()
        starts = np.array(self._starts, np.int64)
        flags[starts] |= SENTENCE_START
        flags[np.intersect1d(starts, np.array(self._paragraphs, np.int64))] |= PARAGRAPH_START
        place = np.arange(len(self)) - np.repeat(starts, np.diff(starts, append=len(self))) + 1
        return TokenChunk(
            pa.array(list(entries), pa.large_string()),
            list(relations),
            entry,
            np.where(head > 0, head - place, 0).astype(np.int32),
            relation,
            flags.astype(np.uint8),
            self.documents,
            self.notes,
        )


@dataclass(frozen=True)
class Note:
    """Something that a reader skipped or substituted."""

    what: str
    times: int = 1


MALFORMED = "sentences skipped as malformed"

Item = Document | Paragraph | Sequence[Token] | Note | TokenChunk | ChunkTask
"""What a reader yields: the start of a document or paragraph, a sentence, a note, or a whole chunk."""
Prose = Document | Note | str
"""What a reader of running text yields. In its text, a line break ends a sentence and a blank line a
paragraph. Nothing runs on from one string to the next."""


def chunked(items: Iterable[Item]) -> Iterator[TokenChunk | ChunkTask]:
    builder = ChunkBuilder()
    for item in items:
        whole = None
        if isinstance(item, TokenChunk) or callable(item):
            whole = item
        else:
            builder.add(item)
        if whole or len(builder) >= CHUNK_TOKENS:
            if len(builder) or builder.documents or builder.notes:
                yield builder.finish()
            builder = ChunkBuilder()
        if whole:
            yield whole
    yield builder.finish()


def _entry_text(token: Token) -> str:
    fields = (*token[:5], token.written) if token.written else token[:5]
    if (whole := "\t".join(fields)).count("\t") < len(fields) and "\n" not in whole:
        return whole
    return "\t".join(text.replace("\t", " ").replace("\n", " ") for text in fields)


def joined_entries(fields: Mapping[str, pa.Array]) -> pa.Array:
    """From columns under the names of ENTRY_FIELDS, which have no tabs."""
    tab, blank = (pa.scalar(text, pa.large_string()) for text in "\t_")
    return pc.binary_join_element_wise(
        *(fields.get(name, blank) for name in ENTRY_FIELDS[:-1]), tab
    )
