"""The word types of a corpus, and the ways that each is written."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.text.function_words import ARTICLES, function_words, language_of
from collox.text.words import FUNCTION_CLASSES, UPOS

_TELLING_WORDS = 300


@dataclass(frozen=True)
class Lexicon:
    """Word types in alphabetical order, and the entries (ways to write a word) in word order."""

    words: pa.Table
    """text, pos, features, frequency, is_punctuation, is_open"""
    entries: pa.Table
    """word, form, lemma, written and, from format 2 on, the original tag and feats"""
    named_language: str | None = None
    counts_forms: bool = False
    """Whether a word is a written form, as with the unit `form`, and not a lemma."""

    @cached_property
    def language(self) -> str | None:
        """As the build was told, or else as the commonest words show."""
        if self.named_language:
            return self.named_language
        frequency = self.frequency * ~self.is_punctuation
        common = np.argsort(-frequency, kind="stable")[:_TELLING_WORDS]
        tally = Counter[str]()
        for word, count in zip(
            self.words["text"].take(common).to_pylist(), frequency[common], strict=True
        ):
            tally[word.lower()] += count
        return language_of(tally, frequency.sum())

    @cached_property
    def is_function(self) -> np.ndarray:
        """By its tag, or else by the language's list. Failing both, the commonest words count."""
        if self.is_universal:
            return pc.is_in(self.words["pos"], pa.array(FUNCTION_CLASSES)).to_numpy()
        if known := function_words(self.language):
            return self._is_among(known)
        return (
            ~self.is_open
            & ~self.is_punctuation
            & (self.frequency > self.frequency.sum() / 500)
            & (self.frequency > 20)
        )

    @cached_property
    def is_article(self) -> np.ndarray:
        if not self.is_universal:
            return self._is_among(ARTICLES.get(self.language or "", "").split())
        known = ARTICLES.get(self.language, "") if self.language else " ".join(ARTICLES.values())
        return self._is_among(known.split()) & pc.equal(self.words["pos"], "DET").to_numpy()

    @cached_property
    def spelling_of(self) -> np.ndarray:
        """For each word, a number that it shares with the same word under other tags."""
        return ranks(self.words["text"])[0].astype(np.int32)

    def _is_among(self, words: Iterable[str]) -> np.ndarray:
        return pc.is_in(
            pc.utf8_lower(self.words["text"]), pa.array(words, pa.large_string())
        ).to_numpy()

    @cached_property
    def word_of(self) -> np.ndarray:
        return self.entries["word"].to_numpy()

    @cached_property
    def _encoded_tags(self) -> pa.DictionaryArray:
        return self.words["pos"].combine_chunks().dictionary_encode()

    @property
    def tags(self) -> list[str]:
        return self._encoded_tags.dictionary.to_pylist()

    @cached_property
    def tag_of(self) -> np.ndarray:
        """For each word, its place in `tags`."""
        return self._encoded_tags.indices.to_numpy()

    def tagged(self, *tags: str) -> np.ndarray:
        """For each word, whether it has one of these tags."""
        return np.isin(self.tags, tags)[self.tag_of]

    @cached_property
    def form_of(self) -> np.ndarray:
        """For each entry, the alphabetical rank of its form."""
        return ranks(self.entries["form"])[0].astype(np.int32)

    def is_written_as(self, form: str) -> np.ndarray:
        """For each entry, whatever its case and its apostrophes."""
        return pc.equal(self._folded_forms, folded(pa.array([form]))[0]).to_numpy()

    @cached_property
    def _folded_forms(self) -> pa.ChunkedArray:
        return folded(self.entries["form"])

    @cached_property
    def frequency(self) -> np.ndarray:
        return self.words["frequency"].to_numpy()

    @cached_property
    def is_open(self) -> np.ndarray:
        return self.words["is_open"].to_numpy()

    @cached_property
    def is_punctuation(self) -> np.ndarray:
        return self.words["is_punctuation"].to_numpy()

    @cached_property
    def is_universal(self) -> bool:
        return is_mostly_universal(self.words["pos"], self.frequency)


def folded(words: pa.ChunkedArray | pa.Array) -> pa.ChunkedArray | pa.Array:
    """In small letters, and with plain apostrophes."""
    return pc.replace_substring(pc.utf8_lower(words), "’", "'")


def ranks(values: pa.ChunkedArray) -> tuple[np.ndarray, int]:
    """Each value's place among the distinct values in alphabetical order, and their number."""
    encoded = values.combine_chunks().dictionary_encode()
    rank = pc.rank(encoded.dictionary).to_numpy().astype(np.int64) - 1
    return rank[encoded.indices.to_numpy()], len(rank)


def is_mostly_universal(pos: pa.ChunkedArray, frequency: np.ndarray) -> bool:
    return bool(frequency[pc.is_in(pos, pa.array(UPOS)).to_numpy()].sum() > 0.8 * frequency.sum())
