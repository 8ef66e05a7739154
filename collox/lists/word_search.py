"""Resolve the text of the `word` filter to the candidate members that it can stand for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.store.corpus import Corpus, kept
from collox.store.dataset import Dataset
from collox.store.query import MemberOptions
from collox.text.function_words import ARTICLES, function_words
lazy from collox.text.strings import map_distinct

_ELISION = re.compile(r"(?<=\w')(?=\w)")
_MAX_TOKENS = 16
"""Longer text can match only a candidate's wording."""


@dataclass(frozen=True)
class WordSearch:
    text: str
    """The typed text, normalised."""
    readings: tuple[tuple[MemberOptions, ...], ...]
    """Each way to read `text` as a sequence of members."""

    @property
    def words(self) -> set[str]:
        """Every word that a part of `text` can stand for."""
        return {word for reading in self.readings for member in reading for word, _ in member}


@kept(16)
def resolve_word_search(dataset: Dataset, typed: str) -> WordSearch:
    """Resolve each word of `typed`, which is a member's own word or any form that it has in the text."""
    text = dataset.about.normaliser(" ".join(typed.split()))
    readings = (
        tuple(_find_member_options(dataset, part) for part in parts)
        for parts in _segment_text(dataset, text)
    )
    return WordSearch(text, tuple(dict.fromkeys(readings)))


def _segment_text(dataset: Dataset, text: str) -> Iterator[list[str]]:
    """Yield each way to divide `text` into members, leaving out optional function words."""
    # One member can contain spaces.
    yield [text]
    tokens = [piece for token in text.split() for piece in _split_elision(dataset, token)]
    if not 1 < len(tokens) <= _MAX_TOKENS:
        return
    if dataset.kind.has_lengths:
        yield tokens
        if dataset.kind.has_free_order:
            # A subtree's citation form has articles that are not among its members.
            articles = _get_articles(dataset)
            yield [tokens[0], *(word for word in tokens[1:-1] if word not in articles), tokens[-1]]
        return
    is_function = [_is_function_word(dataset, token) for token in tokens]
    for gap_start, gap_stop in combinations(range(1, len(tokens)), 2):
        if all(is_function[gap_start:gap_stop]):
            yield [" ".join(tokens[:gap_start]), " ".join(tokens[gap_stop:])]
    for boundary in range(1, len(tokens)):
        yield [" ".join(tokens[:boundary]), " ".join(tokens[boundary:])]


def _split_elision(dataset: Dataset, token: str) -> list[str]:
    """Split an elided function word from the next word, as in French `l'air`."""
    pieces = _ELISION.split(token, maxsplit=1)
    if len(pieces) == 1 or len(_find_word_ids(dataset, token)):
        return [token]
    return pieces if _is_function_word(dataset, pieces[0]) else [token]


def _find_member_options(dataset: Dataset, form: str) -> MemberOptions:
    options: set[tuple[str, str | None]] = {(form, None)}
    if len(word_ids := _find_word_ids(dataset, form)):
        for row in dataset.text.lexicon.words.take(word_ids).to_pylist():
            # A longer candidate counts all taggings of its words, and stores the most frequent.
            options.add((row["text"], None if dataset.kind.has_lengths else row["pos"]))
    return frozenset(options)


def _is_function_word(dataset: Dataset, form: str) -> bool:
    if form in function_words(dataset.language) or form in _get_articles(dataset):
        return True
    if not len(word_ids := _find_word_ids(dataset, form)):
        return False
    lexicon = dataset.text.lexicon
    return bool(lexicon.is_function[word_ids[lexicon.frequency[word_ids].argmax()]])


def _get_articles(dataset: Dataset) -> list[str]:
    """Return the articles of the corpus's language or, if that is unknown, of every language."""
    if dataset.language is None:
        return " ".join(ARTICLES.values()).split()
    return ARTICLES.get(dataset.language, "").split()


def _find_word_ids(dataset: Dataset, form: str) -> np.ndarray:
    """Return the ids of the words that occur as `form`. A table of counts has none."""
    if not dataset.has_text:
        return np.zeros(0, np.int64)
    is_form = np.asarray(pc.equal(_get_normalised_forms(dataset.corpus), form))
    return np.unique(dataset.text.lexicon.word_of[is_form])


@kept(1)
def _get_normalised_forms(corpus: Corpus) -> pa.Array:
    forms = corpus.text.lexicon.entries["form"].combine_chunks()
    return map_distinct(forms, corpus.about.normaliser.many)
