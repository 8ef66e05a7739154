"""Which words the members are, and a few numbers that place each among words of similar company."""

import re

import numpy as np
import pandas as pd
from scipy import sparse
lazy from sklearn.preprocessing import normalize
lazy from sklearn.utils.extmath import randomized_svd

from collox.candidates.kinds import Kind
from collox.rankers.features import FEATURES_VERSION
from collox.rankers.features.table import Rows
from collox.store.cache import cached_frame
from collox.store.corpus import kept
from collox.store.dataset import Dataset
lazy from collox.candidates.contexts import Windows
lazy from collox.candidates.occurrences import BATCH_OCCURRENCES

DIMENSIONS = 16
_CONTEXT_WORDS = 3000
_KEY_PARTS = re.compile(r"(.+?)[:/_#]+(.+)")


def features(rows: Rows) -> pd.DataFrame:
    embedding = embedding_of(rows.dataset) if rows.embedding is None else rows.embedding
    kind, blocks = rows.dataset.kind, []
    stored = rows.stored([*kind.each("word"), *kind.each("pos")]).fillna("")
    for number, name in enumerate(_tagged_words(stored, kind), 1):
        word = stored[f"word{number}"]
        # A compound key such as in:Jahr is two words. Another word has a start and an end.
        parts = word.str.extract(_KEY_PARTS)
        start, end = parts[0].fillna(word.str[:3] + "-"), parts[1].fillna("-" + word.str[-3:])
        blocks.append(
            pd.DataFrame({"word": word, "start": start, "end": end}).add_suffix(str(number))
        )
        vectors = embedding.reindex(name, fill_value=0).reset_index(drop=True)
        blocks.append(vectors.add_prefix(f"vector{number}_"))
    return pd.concat(blocks, axis=1)


def captions(rows: Rows) -> dict[str, str]:
    found: dict[str, str] = {}
    for number in range(1, rows.dataset.kind.members + 1):
        found |= {f"{part}{number}": f"Which word {number} is" for part in ("word", "start", "end")}
        found |= {
            f"vector{number}_{at}": f"Company of word {number}" for at in range(2 * DIMENSIONS)
        }
    return found


@kept(2)
def embedding_of(dataset: Dataset) -> pd.DataFrame:
    key = "embedding", FEATURES_VERSION
    return cached_frame(dataset, key, lambda: _embedded(dataset)).set_index("word")


def _tagged_words(stored: pd.DataFrame, kind: Kind) -> list[pd.Series]:
    members = zip(kind.each("word"), kind.each("pos"), strict=True)
    return [stored[word] + "\t" + stored[pos] for word, pos in members]


def _embedded(dataset: Dataset) -> pd.DataFrame:
    """A row for each word of a candidate, by its name. Half of the columns come from the members
    next to it, and half, where there is a text, from its context vector."""
    kind = dataset.kind
    stored = dataset.columns([*kind.each("word"), *kind.each("pos"), "f", "key"]).to_pandas()
    numbers, names = pd.factorize(pd.concat(_tagged_words(stored, kind)))
    members = numbers.reshape(kind.members, -1)
    is_filled = members[1:] >= 0
    weights = np.broadcast_to(np.log1p(stored["f"]), is_filled.shape)[is_filled]
    neighbours = members[:-1][is_filled], members[1:][is_filled]
    partners = sparse.csr_array((weights, neighbours), (len(names), len(names)))
    blocks = [_reduced(sparse.hstack([partners, partners.T], "csr"))]
    if dataset.has_text:
        words = np.empty(len(names), np.int64)
        words[members[members >= 0]] = dataset.finder().words(stored["key"].to_numpy())[
            members >= 0
        ]
        # A run has its commonest tags, so two names may lead to one word of the text.
        distinct, row = np.unique(words, return_inverse=True)
        blocks.append(_reduced(_positive_pmi(_contexts(dataset, distinct)[row])))
    vectors = pd.DataFrame(np.hstack(blocks).astype(np.float32)).rename(columns=str)
    return vectors.assign(word=names)


def _contexts(dataset: Dataset, words: np.ndarray) -> sparse.csr_array:
    text = dataset.corpus.text
    no_probes = np.zeros(len(words) + 1, np.int64), np.zeros(0, np.int64)
    pieces = Windows.of(text, _CONTEXT_WORDS).word_vectors(
        text, words, *no_probes, BATCH_OCCURRENCES
    )
    return sparse.vstack(
        [
            sparse.csr_array(
                (counts.astype(np.float32), ids, bounds), (len(bounds) - 1, _CONTEXT_WORDS)
            )
            for (bounds, ids, counts), _ in pieces
        ],
        "csr",
    )


def _positive_pmi(counts: sparse.csr_array) -> sparse.csr_array:
    rows, columns = counts.sum(1), counts.sum(0)
    expected = (
        np.repeat(rows / max(rows.sum(), 1), np.diff(counts.indptr)) * columns[counts.indices]
    )
    counts.data = np.log(counts.data / expected).clip(0)
    counts.eliminate_zeros()
    return counts


def _reduced(matrix: sparse.csr_array) -> np.ndarray:
    left, weights, _ = randomized_svd(normalize(matrix), DIMENSIONS, random_state=0)
    return np.pad(left * weights, ((0, 0), (0, DIMENSIONS - len(weights))))
