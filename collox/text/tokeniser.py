"""Sentences, tokens and lemmas of running text, without a trained model.

The text is cut at white space. Each distinct piece is analysed once, and arrays do the rest.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.text.chunk import (
    NO_SPACE_AFTER,
    PARAGRAPH_START,
    SENTENCE_START,
    ChunkTask,
    Document,
    Note,
    Prose,
    TokenChunk,
    joined_entries,
)
from collox.text.languages import dictionary_of
from collox.text.lemmas import lemma_of
from collox.text.pieces import Ending, Pieces, ends_between

CHUNK_CHARACTERS = 6_000_000
# Readers take control characters out of the text, so these can stand for its breaks.
_PARAGRAPH, _LINE = "\x01", "\x02"
_WIDE_SPACES = "".join(filter(str.isspace, map(chr, range(0x80, 0x3001))))
_BREAKS = {_PARAGRAPH: PARAGRAPH_START | SENTENCE_START, _LINE: SENTENCE_START, "": 0}


def tokenise(
    items: Iterable[Prose], language: str | None, is_tokenised: bool
) -> Iterator[ChunkTask]:
    held: list[Prose] = []
    size = 0
    for item in items:
        held.append(item)
        if (size := size + (len(item) if isinstance(item, str) else 20)) >= CHUNK_CHARACTERS:
            yield partial(_chunk, held, language, is_tokenised)
            held, size = [], 0
    yield partial(_chunk, held, language, is_tokenised)


def _chunk(items: Sequence[Prose], language: str | None, is_tokenised: bool) -> TokenChunk:
    texts, documents, notes = [""], [], Counter[str]()
    for item in items:
        if isinstance(item, Document):
            documents.append(replace(item, start=len(texts)))
        elif isinstance(item, Note):
            notes[item.what] += item.times
        else:
            texts.append(_marked(item))
    split = pc.ascii_split_whitespace(pa.array(texts, pa.large_string()))
    encoded = split.flatten().dictionary_encode()
    number, pieces = (
        encoded.indices.to_numpy(),
        Pieces.of(encoded.dictionary, language, is_tokenised),
    )
    is_break = pc.is_in(pieces.texts, pa.array(list(_BREAKS)))
    nested = pc.split_pattern(pc.if_else(is_break, None, pieces.forms), " ")
    forms = nested.flatten().dictionary_encode()
    tokens = pa.ListArray.from_arrays(nested.offsets, forms.indices).take(number)
    offsets = tokens.offsets.to_numpy()
    # One more than there are tokens, for a break after the last.
    flags = np.full(offsets[-1] + 1, NO_SPACE_AFTER, np.uint8)
    flags[offsets[1:] - 1] = 0
    for mark in (_LINE, _PARAGRAPH):
        flags[offsets[:-1][number == pieces.texts.index(mark).as_py()]] |= _BREAKS[mark]
    words = np.flatnonzero(offsets[1:] != offsets[:-1])
    flags[offsets[words[_sentence_starts(number[words], pieces, language)]]] |= SENTENCE_START
    starts = offsets[split.offsets.to_numpy()]
    documents = [replace(document, start=int(starts[document.start])) for document in documents]
    chunk = TokenChunk.unparsed(
        _entries(forms.dictionary, language), tokens.flatten().to_numpy(), flags[:-1], documents
    )
    return replace(chunk, notes=notes)


def _entries(forms: pa.Array, language: str | None) -> pa.Array:
    if not (dictionary := dictionary_of(language)):
        return joined_entries({"form": forms})
    lemmas = [lemma_of(form, dictionary) for form in forms.to_pylist()]
    return joined_entries({"form": forms, "lemma": pa.array(lemmas, forms.type)})


def _marked(text: str) -> str:
    """With only ASCII spaces, and a mark for each break."""
    for space in "" if text.isascii() else _WIDE_SPACES:
        text = text.replace(space, " ")
    return f"\n\n{text}".replace("\n\n", f" {_PARAGRAPH} ").replace("\n", f" {_LINE} ")


def _sentence_starts(number: np.ndarray, pieces: Pieces, language: str | None) -> np.ndarray:
    """The places in the run of pieces `number` at which a stop starts a new sentence."""
    stop = np.flatnonzero(pieces.ending[number[:-1]])
    after = np.minimum(stop + 1 + pieces.is_closer[number[stop + 1]], len(number) - 1)
    kind = pieces.ending[number[stop]]
    ends = (kind == Ending.ALWAYS) | ~pieces.is_small[number[after]]
    unsure = np.flatnonzero(ends & (kind == Ending.DEPENDS))
    ones, twos = (
        pc.utf8_trim(pieces.texts.take(number[place[unsure]]), "([\"'“‘«)]”’»").to_pylist()
        for place in (stop, after)
    )
    ends[unsure] = [ends_between(*both, language) for both in zip(ones, twos, strict=True)]
    return after[ends & ~pieces.is_closer[number[after]]]
