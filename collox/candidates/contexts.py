"""Context vectors: the open-class words in the sentences around a word or a pair."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from collox.candidates.occurrences import (
    Occurrences,
    balanced_spans,
    word_occurrences,
)
from collox.measures.context import Vectors, Vocabulary
from collox.runtime.compiled import compiled
from collox.runtime.parallel import in_order
from collox.text.tokens import Text

LONGEST_PIECE = 250
"""A longer sentence counts as several, so that unpunctuated text stays affordable."""
PIECE_OCCURRENCES = 1 << 16
_STRETCH = 5
UNLIMITED_UP_TO_TOKENS = 20_000_000
CONTEXT_WORDS_BEYOND = 20_000


class _Layout(NamedTuple):
    bag: np.ndarray
    """The context word of each open-class token, in corpus order."""
    bag_span: np.ndarray
    """For each sentence, where its window starts and stops in `bag`."""
    window_stop: np.ndarray
    """For each sentence, the position after its window."""
    bounds: np.ndarray
    nearby: np.ndarray
    """For each stretch of 2**_STRETCH positions, the sentence in which it starts."""
    entry: np.ndarray
    context_of_entry: np.ndarray


@dataclass(frozen=True)
class Windows:
    """Every sentence's window: itself and its neighbours in the same document."""

    layout: _Layout
    context_of: np.ndarray
    """For each word, its number among open-class words by falling frequency, or -1."""
    vocabulary: Vocabulary

    @classmethod
    def of(cls, text: Text, context_words: int | None) -> Windows:
        """`context_words` limits vectors to that many of the most frequent open-class words."""
        lexicon = text.lexicon
        open_words = np.flatnonzero(lexicon.is_open)
        by_frequency = open_words[np.argsort(-lexicon.frequency[open_words], kind="stable")]
        context_of = np.full(len(lexicon.words), -1, np.int32)
        context_of[by_frequency] = np.arange(len(by_frequency))
        context_of_entry = context_of[lexicon.word_of]

        bounds = _piece_bounds(text.sentence_bounds)
        pieces = np.arange(len(bounds) - 1)
        is_document_edge = np.isin(bounds, text.document_bounds)
        low, high = pieces - ~is_document_edge[:-1], pieces + 1 + ~is_document_edge[1:]
        bag = np.empty(lexicon.frequency[open_words].sum(), np.int32)
        bag_bounds, neighbours, containing = _fill_bag(
            bag,
            text.tokens.entry,
            context_of_entry,
            bounds,
            bounds[high] - bounds[low],
            len(open_words),
        )
        nearby = np.searchsorted(bounds, np.arange(0, len(text), 1 << _STRETCH), "right") - 1
        bag_span = np.column_stack([bag_bounds[low], bag_bounds[high]])
        layout = _Layout(
            bag, bag_span, bounds[high], bounds, nearby, text.tokens.entry, context_of_entry
        )
        idf = np.log2(len(pieces) / containing[:context_words])
        return cls(layout, context_of, Vocabulary(neighbours[:context_words], idf))

    def vectors(
        self, found: Occurrences, items: np.ndarray, probe_bounds: np.ndarray, probes: np.ndarray
    ) -> tuple[Vectors, np.ndarray]:
        """The contexts of `items`, and how often each has its own run of the words `probes`.
        Those counts ignore any limit on the vocabulary."""
        sizes = int(self.context_of.max()) + 1, len(self.vocabulary.idf)
        *vectors, counts = _gather(
            *self.layout, *found, items, probe_bounds, self.context_of[probes], *sizes
        )
        return Vectors(*vectors), counts

    def counts(self, found: Occurrences) -> np.ndarray:
        """For each word of the lexicon, its count in the context of the one item of `found`."""
        vector, _ = self.vectors(found, np.arange(1), np.zeros(2, np.int64), np.zeros(0, np.int64))
        # The last place is that of the words that are not open-class, numbered -1.
        counts = np.zeros(self.context_of.max() + 2, np.int64)
        counts[vector.words] = vector.counts
        return counts[self.context_of]

    def span(self, text: Text, position: int) -> tuple[int, int]:
        """Where the window of a token starts and stops."""
        sentence = int(np.searchsorted(self.layout.bounds, position, "right")) - 1
        document = text.document_bounds[text.documents_at(np.array(position))]
        start = max(self.layout.bounds[max(sentence - 1, 0)], document)
        return int(start), int(self.layout.window_stop[sentence])

    def word_vectors(
        self,
        text: Text,
        words: np.ndarray,
        probe_bounds: np.ndarray,
        probes: np.ndarray,
        batch: int,
    ) -> Iterator[tuple[Vectors, np.ndarray]]:
        """As `vectors`, for single words, a run of them at a time."""
        frequency = text.lexicon.frequency[words]
        for rows, found in word_occurrences(text, words, batch):

            def gather(
                span: tuple[int, int], rows: slice = rows, found: Occurrences = found
            ) -> tuple:
                bounds = probe_bounds[rows.start + span[0] : rows.start + span[1] + 1]
                own = probes[bounds[0] : bounds[-1]]
                return self.vectors(found, np.arange(*span), bounds - bounds[0], own)

            yield from in_order(gather, balanced_spans(frequency[rows], PIECE_OCCURRENCES))


def _piece_bounds(sentence_bounds: np.ndarray) -> np.ndarray:
    long = np.flatnonzero(np.diff(sentence_bounds) > LONGEST_PIECE)
    cuts = [
        np.arange(sentence_bounds[index] + LONGEST_PIECE, sentence_bounds[index + 1], LONGEST_PIECE)
        for index in long
    ]
    return np.sort(np.concatenate([sentence_bounds, *cuts]))


@compiled
def _fill_bag(
    bag: np.ndarray,
    entry: np.ndarray,
    context_of_entry: np.ndarray,
    bounds: np.ndarray,
    window_sizes: np.ndarray,
    words: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Also count, for each word, the tokens in its windows and the sentences that have it."""
    bag_bounds = np.zeros(len(bounds), np.int64)
    neighbours, containing, last_seen = np.zeros(words), np.zeros(words), np.full(words, -1)
    filled = 0
    for sentence in range(len(bounds) - 1):
        for position in range(bounds[sentence], bounds[sentence + 1]):
            word = context_of_entry[entry[position]]
            if word >= 0:
                bag[filled] = word
                filled += 1
                neighbours[word] += window_sizes[sentence] - 1
                containing[word] += last_seen[word] != sentence
                last_seen[word] = sentence
        bag_bounds[sentence + 1] = filled
    return bag_bounds, neighbours, containing


@compiled
def _gather(
    bag: np.ndarray,
    bag_span: np.ndarray,
    window_stop: np.ndarray,
    sentence_bounds: np.ndarray,
    nearby: np.ndarray,
    entry: np.ndarray,
    context_of_entry: np.ndarray,
    bounds: np.ndarray,
    first: np.ndarray,
    gap: np.ndarray,
    items: np.ndarray,
    probe_bounds: np.ndarray,
    probes: np.ndarray,
    open_words: int,
    kept_words: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    room = 0
    for item in items:
        room += min(kept_words, (bounds[item + 1] - bounds[item]) * 3 * LONGEST_PIECE)
    words, counts = np.empty(room, np.int32), np.empty(room, np.uint32)
    vector_bounds, probed = np.zeros(len(items) + 1, np.int64), np.zeros(len(probes))
    # The last place takes the tokens that are not open-class, numbered -1.
    dense, own = np.zeros(open_words + 1, np.uint32), np.zeros(open_words + 1, np.uint32)
    touched = np.empty(open_words + 1, np.int32)
    filled = 0
    for index, item in enumerate(items):
        distinct = 0
        for row in range(bounds[item], bounds[item + 1]):
            position = first[row]
            sentence = nearby[position >> _STRETCH]
            while sentence_bounds[sentence + 1] <= position:
                sentence += 1
            for word in bag[bag_span[sentence, 0] : bag_span[sentence, 1]]:
                touched[distinct] = word
                distinct += dense[word] == 0
                dense[word] += 1
            own[context_of_entry[entry[position]]] += 1
            if 0 < gap[row] < window_stop[sentence] - position:
                own[context_of_entry[entry[position + gap[row]]]] += 1
        for at in range(probe_bounds[index], probe_bounds[index + 1]):
            if probes[at] >= 0:
                probed[at] = dense[probes[at]] - own[probes[at]]
        for word in touched[:distinct]:
            if word < kept_words and dense[word] > own[word]:
                words[filled], counts[filled] = word, dense[word] - own[word]
                filled += 1
            dense[word] = own[word] = 0
        vector_bounds[index + 1] = filled
    return vector_bounds, words[:filled], counts[:filled], probed


def default_context_words(tokens: int) -> int | None:
    return None if tokens <= UNLIMITED_UP_TO_TOKENS else CONTEXT_WORDS_BEYOND
