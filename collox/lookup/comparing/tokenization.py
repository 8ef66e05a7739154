"""Counting n-grams alike in two corpora that tokenise a word differently, as in long-term or don't.

Each word is expanded to the pieces that either corpus splits it into. An occurrence is an n-gram of
pieces that starts and ends at token boundaries.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from collox.candidates.finder import Scan
from collox.candidates.longer import run_scans
from collox.candidates.longer.levels import Span, sentence_slices
from collox.candidates.longer.runs import index_ngrams
from collox.candidates.occurrences import Occurrences
from collox.candidates.typical import mixed
from collox.lookup.comparing.vocabulary import Vocabulary
from collox.runtime.parallel import in_order
from collox.text.chunk import NO_SPACE_AFTER, SENTENCE_START
from collox.text.lexicon import folded
from collox.text.tokens import Text, runs

_MAX_TOKENS_PER_WORD = 7
_SLICE_TOKENS = 1 << 19
_HYPHEN = "^[-‐]$"
_CLITIC = r"(?i)^(n['’]t|['’]\pL+)$"


class Segmentation(NamedTuple):
    """Word id `i` consists of the word ids `pieces[offsets[i]:offsets[i + 1]]`."""

    offsets: np.ndarray
    pieces: np.ndarray
    is_mostly_split: np.ndarray
    """For each word id, whether some corpus has it more often as several tokens than as one."""

    def expand_members(self, members: np.ndarray) -> np.ndarray:
        """Replace each word by its pieces. Both arrays are `(position, candidate)`, padded with -1."""
        is_member = members.T >= 0
        word_ids = members.T[is_member]
        _, piece_indices = runs(self.offsets[word_ids], self.offsets[word_ids + 1])
        lengths = (np.diff(self.offsets)[members.T] * is_member).sum(axis=1)
        is_piece = np.arange(lengths.max(initial=1)) < lengths[:, None]
        expanded = np.full(is_piece.shape, -1, np.int32)
        expanded[is_piece] = self.pieces[piece_indices]
        return expanded.T


def find_segmentation(texts: Sequence[Text], vocabulary: Vocabulary) -> Segmentation:
    """Find the words of `vocabulary` that one of `texts` has as several tokens."""
    word_count = len(vocabulary.words)
    splits: dict[int, list[int]] = {}
    is_mostly_split = np.zeros(word_count, bool)
    for text, word_of in zip(texts, vocabulary.word_of, strict=True):
        frequencies = np.bincount(word_of, text.entry_frequencies, word_count)
        for word_id, pieces, split_count in _find_splits(text, word_of, vocabulary):
            splits.setdefault(word_id, pieces)
            is_mostly_split[word_id] |= split_count > frequencies[word_id]

    def expand_word(word_id: int, ancestors: frozenset[int]) -> list[int]:
        if word_id not in splits or word_id in ancestors:
            return [word_id]
        return [
            leaf for piece in splits[word_id] for leaf in expand_word(piece, ancestors | {word_id})
        ]

    expansions = {word_id: expand_word(word_id, frozenset()) for word_id in splits}
    lengths = np.ones(word_count, np.int64)
    lengths[list(expansions)] = list(map(len, expansions.values()))
    offsets = np.append(0, np.cumsum(lengths))
    all_pieces = np.repeat(np.arange(word_count, dtype=np.int32), lengths)
    for word_id, pieces in expansions.items():
        all_pieces[offsets[word_id] : offsets[word_id + 1]] = pieces
    return Segmentation(offsets, all_pieces, is_mostly_split)


def _find_splits(
    text: Text, word_of: np.ndarray, vocabulary: Vocabulary
) -> Iterator[tuple[int, list[int], int]]:
    """Yield `(word id, piece ids, frequency)` for the most frequent way that `text` splits each word.

    A word is recognised by the written form of the tokens, or by their concatenated lemmas.
    """
    words = vocabulary.words
    spans = _count_multi_token_words(text)
    starts = spans["start"].to_numpy()
    stops = spans["stop"].to_numpy()
    offsets, positions = runs(starts, stops)
    piece_ids = word_of[text.tokens.entry[positions]]
    lemmas = pc.binary_join(
        pa.LargeListArray.from_arrays(offsets, words.take(piece_ids)), pa.scalar("", words.type)
    )
    written = folded(pc.replace_substring(text.spell(starts, stops), " ", "").cast(words.type))
    # A lemmatiser may drop the hyphen: co-operation has the lemma cooperation.
    written_lemmas = words.take(
        pc.take(vocabulary.word_of_key, pc.index_in(written, vocabulary.keys))
    )
    drops_hyphen = pc.equal(written_lemmas, pc.replace_substring(written, "-", "")).fill_null(False)
    written = pc.if_else(drops_hyphen, written_lemmas, written)
    folded_words = folded(words)
    span_indices = pc.coalesce(
        *(pc.index_in(folded_words, keys) for keys in (written, folded(lemmas)))
    )
    span_of_word = span_indices.fill_null(-1).to_numpy()
    frequencies = spans["frequency"].to_numpy()
    for word_id in np.flatnonzero(span_of_word >= 0).tolist():
        index = span_of_word[word_id]
        pieces = piece_ids[offsets[index] : offsets[index + 1]].tolist()
        if word_id not in pieces:
            yield word_id, pieces, int(frequencies[index])


def _count_multi_token_words(text: Text) -> pd.DataFrame:
    """Count the distinct token sequences that are written as one word, without outer punctuation.

    The result has the `start` and `stop` of one example and the `frequency`, in descending order.
    Hyphens and clitics join their neighbours even in a file that does not record spaces.
    """
    lexicon = text.lexicon
    is_word = ~lexicon.is_punctuation[lexicon.word_of]
    is_hyphen = pc.match_substring_regex(lexicon.entries["form"], _HYPHEN).to_numpy()
    joins_left = is_hyphen | pc.match_substring_regex(lexicon.entries["form"], _CLITIC).to_numpy()

    def count_slice(span: Span) -> pd.DataFrame:
        entry = text.tokens.entry[slice(*span)]
        flags = text.tokens.flags[slice(*span)]
        is_joined = joins_left[entry]
        is_joined[1:] |= (flags[:-1] & NO_SPACE_AFTER > 0) | is_hyphen[entry[:-1]]
        is_joined &= flags & SENTENCE_START == 0
        word_positions = np.flatnonzero(is_word[entry])
        segment_ids = np.cumsum(~is_joined)[word_positions]
        first = word_positions[np.diff(segment_ids, prepend=-1) != 0]
        last = word_positions[np.diff(segment_ids, append=-1) != 0]
        is_split = (last > first) & (last - first < _MAX_TOKENS_PER_WORD)
        first = first[is_split]
        last = last[is_split]
        positions = first + np.arange(_MAX_TOKENS_PER_WORD)[:, None]
        hashes = mixed(np.where(positions <= last, entry[np.minimum(positions, last)], -1))
        distinct, indices, frequency = np.unique(hashes, return_index=True, return_counts=True)
        bounds = {"start": span[0] + first[indices], "stop": span[0] + last[indices] + 1}
        return pd.DataFrame({"hash": distinct, **bounds, "frequency": frequency})

    spans = pd.concat(in_order(count_slice, sentence_slices(text, _SLICE_TOKENS)))
    totals = spans.groupby("hash").agg({"start": "first", "stop": "first", "frequency": "sum"})
    return totals.sort_values(["frequency", "start"], ascending=[False, True])


def create_ngram_scans(
    texts: Sequence[Text], vocabulary: Vocabulary, segmentation: Segmentation, members: np.ndarray
) -> list[Scan]:
    """Create a scan of each text for the n-grams `members`, an array `(position, candidate)` of word ids."""
    piece_members = segmentation.expand_members(members)
    word_count = len(vocabulary.words)
    ngram_index, ngram_ids = index_ngrams(piece_members, word_count)
    hash_table = ngram_index.slots
    # The extra element is the value for id -1.
    is_requested = np.zeros(ngram_index.starts[-1] + 1, bool)
    is_requested[ngram_ids] = True
    identity = np.arange(word_count, dtype=np.int32)
    period_id = pc.index(vocabulary.words, ".").as_py()

    def create_scan(text: Text, word_of: np.ndarray) -> Scan:
        def find_ngrams(span: Span) -> tuple[np.ndarray, ...]:
            word_ids = word_of[text.tokens.entry[slice(*span)]]
            starts = segmentation.offsets[word_ids]
            lengths = segmentation.offsets[word_ids + 1] - starts
            # The other corpus has an abbreviation's full stop inside its token.
            lengths[1:][(word_ids[1:] == period_id) & vocabulary.is_abbreviation[word_ids[:-1]]] = 0
            pieces = segmentation.pieces[runs(starts, starts + lengths)[1]]
            token_of = np.repeat(np.arange(*span), lengths)
            is_boundary = np.diff(token_of, prepend=-1, append=-1) != 0
            flags = text.tokens.flags[token_of] * is_boundary[:-1]
            ids = run_scans.numbered(
                pieces, flags, identity, hash_table, word_count, len(piece_members)
            )
            level, start = np.nonzero(is_requested[ids])
            is_aligned = is_boundary[start] & is_boundary[start + level + 1]
            level = level[is_aligned]
            start = start[is_aligned]
            gap = token_of[start + level] - token_of[start]
            return ids[level, start].astype(np.int64), token_of[start], gap.astype(np.int32)

        slices = sentence_slices(text, _SLICE_TOKENS)
        return Scan(ngram_ids, find_ngrams, slices, Occurrences.as_pairs)

    return list(map(create_scan, texts, vocabulary.word_of, strict=True))
