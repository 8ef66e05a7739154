"""Words that keep the same company."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from collox.lookup import margins
from collox.lookup.headwords import Headword
from collox.lookup.links import grammar_of
from collox.runtime.parallel import in_order, spans
from collox.runtime.progress import Progress, reported, silent
from collox.store.cache import cached_frame, is_cached
from collox.store.corpus import Corpus, kept
from collox.store.dataset import Dataset
from collox.text.tallies import merged, tally

_KEY = "company of words", 1
_OFFSETS = -2, -1, 1, 2
_MOST_WORDS = 50_000
_SMOOTHING = 0.75
"""Without it, rare collocates would weigh most."""
_SHARED, _RARE = 6, 10


@dataclass(frozen=True)
class _Company:
    weights: sparse.csr_array
    """A row of length 1 for each word, and a column for each collocate in each slot."""
    features: np.ndarray
    """For each column: its slot times the number of words, plus the collocate."""

    @cached_property
    def by_feature(self) -> sparse.csr_array:
        return self.weights.T.tocsr()


def similar_words(headword: Headword, top: int = 10, progress: Progress = silent) -> pd.DataFrame:
    """Those of its part of speech, with the cosine, their frequency, and the collocates that add most to it."""
    corpus, lexicon = headword.corpus, headword.corpus.text.lexicon
    if not is_prepared(corpus):
        _counted(corpus, progress)
    company, readings = _company(corpus), _readings(corpus)
    own = company.weights[[headword.first]]
    scores = (own @ company.by_feature).toarray()[0]
    is_kin = (lexicon.tag_of == lexicon.tag_of[headword.first]) & (
        lexicon.is_function == lexicon.is_function[headword.first]
    )
    f = np.bincount(readings, lexicon.frequency, len(readings)).astype(np.int64)
    # A word that is seen twice resembles another by chance.
    scores *= is_kin & (readings != headword.first) & (f >= min(_RARE, headword.frequency / _RARE))
    best = np.argsort(-scores, kind="stable")[: min(top, np.count_nonzero(scores))]
    words = lexicon.words.take(best).to_pandas()
    shared = [_described(headword, company, own * company.weights[[word]]) for word in best]
    return pd.DataFrame(
        {
            "word": words["text"],
            "pos": words["pos"],
            "similarity": scores[best],
            "f": f[best],
            "shared": pd.Series(shared, dtype="str"),
        }
    )


def is_prepared(corpus: Corpus) -> bool:
    return is_cached(Dataset(corpus), _KEY)


def _described(headword: Headword, company: _Company, products: sparse.csr_array) -> str:
    """As in a dictionary, ~ stands for either word."""
    corpus, lexicon = headword.corpus, headword.corpus.text.lexicon
    slots, words = np.divmod(company.features[products.indices], len(lexicon.words))
    order = np.lexsort([-products.data, lexicon.is_function[words]])[:_SHARED]
    found = []
    for slot, word in zip(
        slots[order].tolist(), lexicon.words["text"].take(words[order]).to_pylist(), strict=True
    ):
        if corpus.about.is_parsed:
            relation = grammar_of(corpus).relation(slot // 2)
            link = grammar_of(corpus).preposition(slot // 2) or "and" * (
                relation.from_head == "and, or"
            )
            is_first = bool(slot % 2) != relation.has_head_last
        else:
            link, is_first = "…" * (abs(_OFFSETS[slot]) > 1), _OFFSETS[slot] < 0
        found.append(" ".join(filter(None, (word, link, "~")[:: 1 if is_first else -1])))
    return ", ".join(dict.fromkeys(found))


@kept(1)
def _readings(corpus: Corpus) -> np.ndarray:
    """For each word, the first with its lemma and part of speech. They differ only with the unit `base`."""
    lexicon = corpus.text.lexicon
    is_new = (np.diff(lexicon.spelling_of, prepend=-1) != 0) | (
        np.diff(lexicon.tag_of, prepend=-1) != 0
    )
    return np.flatnonzero(is_new)[np.cumsum(is_new) - 1]


@kept(1)
def _company(corpus: Corpus) -> _Company:
    """A weight is the positive PMI, less where it rests on few occurrences."""
    rows, size = _counted(corpus), len(corpus.text.lexicon.words)
    word, f = rows["word"].to_numpy(), rows["f"].to_numpy()
    feature, features = pd.factorize(rows["feature"].to_numpy())
    of_feature = np.bincount(feature, f) ** _SMOOTHING
    pmi = np.log(f / np.bincount(word, f)[word] * of_feature.sum() / of_feature[feature])
    weight = np.maximum(pmi, 0) * f / (f + 1) * (np.bincount(feature)[feature] > 1)
    length = np.sqrt(np.bincount(word, weight**2))[word]
    has = weight > 0
    return _Company(
        sparse.csr_array(
            (weight[has] / length[has], (word[has], feature[has])), (size, len(features))
        ),
        features,
    )


def _counted(corpus: Corpus, progress: Progress = silent) -> pd.DataFrame:
    """word, feature and f, among the commonest words."""

    def count_all() -> pd.DataFrame:
        text = corpus.text
        lexicon, size = text.lexicon, len(text.lexicon.words)
        frequency = np.bincount(
            _readings(corpus), lexicon.frequency * ~lexicon.is_punctuation, size
        )
        common = np.argsort(-frequency, kind="stable")[
            : min(_MOST_WORDS, np.count_nonzero(frequency))
        ]
        place = np.full(size, -1)
        place[common] = np.arange(len(common))
        place = place[_readings(corpus)]

        def count(span: tuple[int, int]) -> np.ndarray:
            node, slot, other = (_links if corpus.about.is_parsed else _neighbours)(corpus, span)
            one, two = place[text.words_at(node)], place[text.words_at(other)]
            return tally(((slot * _MOST_WORDS + two) * _MOST_WORDS + one)[(one >= 0) & (two >= 0)])

        pieces = spans(len(text.sentence_bounds) - 1, margins.SENTENCES_AT_ONCE)
        keys, f = merged(
            in_order(count, reported(pieces, progress, "Counting each word's collocates"))
        )
        (slot, other), word = (
            np.divmod(keys // _MOST_WORDS, _MOST_WORDS),
            common[keys % _MOST_WORDS],
        )
        return pd.DataFrame({"word": word, "feature": slot * size + common[other], "f": f})

    return cached_frame(Dataset(corpus), _KEY, count_all)


def _links(corpus: Corpus, span: tuple[int, int]) -> tuple[np.ndarray, ...]:
    """Each word, its collocate's slot and that collocate."""
    text, is_symmetric = corpus.text, margins.symmetric_codes(corpus)
    links = grammar_of(corpus).links(np.arange(*span), (0, len(text.lexicon.entries)))
    slots = [
        margins.slot_keys(text, links, is_symmetric, of_head) // len(text.lexicon.words)
        for of_head in (False, True)
    ]
    return tuple(
        map(np.concatenate, ([links.head, links.dependant], slots, [links.dependant, links.head]))
    )


def _neighbours(corpus: Corpus, span: tuple[int, int]) -> tuple[np.ndarray, ...]:
    at = np.arange(*corpus.text.sentence_bounds[list(span)])
    start, stop = corpus.text.sentences_around(at)
    nodes = [at[(at + offset >= start) & (at + offset < stop)] for offset in _OFFSETS]
    slot = np.repeat(np.arange(len(_OFFSETS)), list(map(len, nodes)))
    return (node := np.concatenate(nodes)), slot, node + np.array(_OFFSETS)[slot]
