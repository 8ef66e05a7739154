"""Tagged running text, word_TAG or word/TAG, with a sentence on each line."""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.errors import InputError
from collox.readers.settings import Reading
from collox.readers.sources import Source
from collox.text.chunk import SENTENCE_START, ChunkTask, TokenChunk, joined_entries
from collox.text.strings import split_lines

BLOCK_CHARACTERS = 12_000_000
_TAGGED = re.compile(r"(?P<form>.+)[_/](?P<tag>[^_/]+)")
_SENTENCE_TAGS = (".", "SENT", "$.")


def recognises(lines: list[str]) -> bool:
    sample = " ".join(lines[:200])
    # Splitting no further than the marks could reach is quicker, where there are many files.
    words = sample.split(maxsplit=2 * (sample.count("_") + sample.count("/")))
    marked = (word for word in words if "_" in word or "/" in word)
    tags = [found[2] for found in map(_TAGGED.fullmatch, marked) if found]
    return len(tags) > 0.9 * len(words) and (
        sum(not tag.islower() for tag in tags) > 0.9 * len(tags) or len(tags) > 100
    )


def read(source: Source, reading: Reading) -> Iterator[ChunkTask]:
    for first, block in source.blocks(reading.encoding, BLOCK_CHARACTERS):
        yield partial(_chunk, source.name, first, block, reading.skip_bad_sentences)


def _chunk(name: str, first: int, block: str, skips_bad: bool) -> TokenChunk:
    lines = pc.utf8_split_whitespace(split_lines(block))
    words = lines.flatten()
    is_word = pc.not_equal(words, "")
    line, encoded = (
        pc.list_parent_indices(lines).filter(is_word).to_numpy(),
        words.filter(is_word).dictionary_encode(),
    )
    entry = encoded.indices.to_numpy()
    form, tag = pc.extract_regex(encoded.dictionary, f"^{_TAGGED.pattern}$").flatten()
    is_bad = np.asarray(form.is_null())[entry]
    if is_bad.any() and not skips_bad:
        word = encoded[at := int(is_bad.argmax())].as_py()
        problem = (
            f"'{word[:30]}' has no tag. Mend it, or leave out such lines with --skip-bad-sentences."
        )
        raise InputError(name, problem, first + int(line[at]))
    starts = np.diff(line, prepend=-1) > 0
    # A line may be a whole paragraph.
    starts[1:] |= np.asarray(pc.is_in(tag, pa.array(_SENTENCE_TAGS)))[entry[:-1]]
    flags = starts * np.uint8(SENTENCE_START)
    chunk = TokenChunk.unparsed(joined_entries({"form": form, "tag": tag}), entry, flags)
    return chunk.without_malformed(line, line[is_bad])
