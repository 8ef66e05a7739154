"""A corpus file's tokens are packed in blocks. They are unpacked once, beside it, and mapped from there."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa

from collox.runtime.parallel import in_order, spans
from collox.store.columns import cached_columns
from collox.store.corpus import Corpus
from collox.text.chunk import SENTENCE_START
from collox.text.lexicon import Lexicon
from collox.text.tokens import COLUMN_TYPES, Text, Tokens

BLOCK_TOKENS = 1 << 22
"""Part of the file format."""
_CODEC = pa.Codec("zstd", 1)


def load_text(corpus: Corpus) -> Text:
    words, entries = corpus.table("FROM corpus.words"), corpus.table("FROM corpus.entries")
    counts_forms = corpus.about.counting.unit == "form"
    lexicon = Lexicon(words, entries, corpus.about.reading.language, counts_forms)
    relations = [name for (name,) in corpus.rows("FROM corpus.relations")]
    starts = corpus.table("SELECT start FROM corpus.documents")["start"].to_numpy()
    bounds = np.append(starts, corpus.about.tokens)
    if not (
        _within(lexicon.word_of, len(lexicon.words)) and bounds[0] == 0 and all(np.diff(bounds) > 0)
    ):
        raise corpus.damaged()
    unpack = partial(_unpacked, corpus, len(lexicon.entries), len(relations))
    tokens = Tokens(*cached_columns(corpus.cache / "tokens", COLUMN_TYPES, unpack))
    return Text(tokens, lexicon, relations, bounds)


def packed_blocks(tokens: Tokens) -> Iterator[pa.Table]:
    """A row for each block of tokens, with each column as Zstandard-compressed raw numbers.
    That is far quicker to write than a row for each token, and smaller."""
    for start, stop in spans(len(tokens.entry), BLOCK_TOKENS):
        columns = {
            name: [_CODEC.compress(column[start:stop].data, asbytes=True)]
            for name, column in tokens._asdict().items()
        }
        yield pa.table({"start": [start], **columns})


def _unpacked(corpus: Corpus, entries: int, relations: int) -> Iterator[Tokens]:
    """Compiled loops trust these numbers as indexes, so each is checked on the way."""

    def unpacked(span: tuple[int, int]) -> Tokens:
        try:
            (blobs,) = corpus.rows(
                f"SELECT {', '.join(COLUMN_TYPES)} FROM corpus.tokens WHERE start = {span[0]}"
            )
            tokens = Tokens(
                *(
                    np.frombuffer(
                        _CODEC.decompress(blob, (span[1] - span[0]) * np.dtype(kind).itemsize), kind
                    )
                    for blob, kind in zip(blobs, COLUMN_TYPES.values(), strict=True)
                )
            )
        except OSError, ValueError, TypeError:
            raise corpus.damaged() from None
        if not (
            _within(tokens.entry, entries)
            and _within(tokens.relation, relations)
            and _within(tokens.head + np.arange(*span), corpus.about.tokens)
            and (span[0] or tokens.flags[0] & SENTENCE_START)
        ):
            raise corpus.damaged()
        return tokens

    return in_order(unpacked, spans(corpus.about.tokens, BLOCK_TOKENS))


def _within(numbers: np.ndarray, limit: int) -> bool:
    return not len(numbers) or bool(numbers.min() >= 0 and numbers.max() < limit)
