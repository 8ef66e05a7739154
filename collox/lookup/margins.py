"""How often each word takes part in each kind of link, or stands in a window, in a whole corpus."""

import numpy as np
import pandas as pd

from collox.lookup.headwords import sentences_in
from collox.lookup.links import Links, grammar_of
from collox.runtime.compiled import compiled
from collox.runtime.parallel import in_order, spans
from collox.store.cache import cached_frame
from collox.store.corpus import Corpus, kept
from collox.store.dataset import Dataset
from collox.text.tallies import merged, tally
from collox.text.tokens import Text

SENTENCES_AT_ONCE = 40_000


def slot_keys(text: Text, links: Links, is_symmetric: np.ndarray, of_head: bool) -> np.ndarray:
    """For each link, one number for its relation and the word at its head, or at its dependant.
    Counting these gives the margins, such as how often "step" is an object."""
    words = text.words_at(links.head if of_head else links.dependant)
    role = of_head & ~is_symmetric[np.minimum(links.code, len(is_symmetric) - 1)]
    return (2 * links.code + role) * len(text.lexicon.words) + words


def symmetric_codes(corpus: Corpus) -> np.ndarray:
    """Which relations have one name from both ends, as "and, or" has. The last value is that of
    every link through a preposition."""
    return np.array(
        [
            *(
                relation.from_head == relation.from_dependant
                for relation in grammar_of(corpus).relations
            ),
            False,
        ]
    )


@kept(4)
def link_margins(corpus: Corpus, where: tuple[str, ...]) -> tuple[np.ndarray, np.ndarray]:
    """All slot keys in order, and a running total of their counts that starts at 0."""

    def count_all() -> pd.DataFrame:
        text, grammar, sentences = corpus.text, grammar_of(corpus), sentences_in(corpus, where)
        is_symmetric = symmetric_codes(corpus)

        def count(span: tuple[int, int]) -> np.ndarray:
            links = grammar.links(sentences[slice(*span)], (0, len(text.lexicon.entries)))
            return tally(
                np.concatenate([slot_keys(text, links, is_symmetric, end) for end in (False, True)])
            )

        parts = in_order(count, spans(len(sentences), SENTENCES_AT_ONCE))
        return pd.DataFrame(merged(parts).T, columns=["key", "count"])

    found = cached_frame(Dataset(corpus), ("link margins", where), count_all)
    return found["key"].to_numpy(), np.concatenate([[0], found["count"].cumsum()])


@kept(8)
def window_margins(corpus: Corpus, where: tuple[str, ...], left: int, right: int) -> np.ndarray:
    """For each word, how many windows of any word it stands in."""
    text, sentences = corpus.text, sentences_in(corpus, where)
    lexicon, bounds = text.lexicon, text.sentence_bounds
    is_word = ~lexicon.is_punctuation[lexicon.word_of]

    def count(span: tuple[int, int]) -> np.ndarray:
        chosen = sentences[slice(*span)]
        return _in_windows(
            bounds[chosen], bounds[chosen + 1], text.tokens.entry, is_word, left, right
        )

    by_entry = np.asarray(sum(in_order(count, spans(len(sentences), 1 + len(sentences) // 8))))
    return np.bincount(lexicon.word_of, by_entry).astype(np.int64)


@compiled
def _in_windows(
    starts: np.ndarray,
    stops: np.ndarray,
    entry: np.ndarray,
    is_word: np.ndarray,
    left: int,
    right: int,
) -> np.ndarray:
    counts, before = (
        np.zeros(len(is_word), np.int64),
        np.zeros((stops - starts).max() + 1, np.int64),
    )
    for sentence in range(len(starts)):
        tokens = entry[starts[sentence] : stops[sentence]]
        for place in range(len(tokens)):
            before[place + 1] = before[place] + is_word[tokens[place]]
        for place in range(len(tokens)):
            # A token is in the left span of the words on its right, and the other way round.
            nodes = before[min(len(tokens), place + left + 1)] - before[max(0, place - right)] - 1
            counts[tokens[place]] += nodes * is_word[tokens[place]]
    return counts
