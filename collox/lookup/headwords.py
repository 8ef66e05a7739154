"""Finding the word that a user means."""

from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np
import pyarrow.compute as pc

from collox.errors import ColloxError, UnknownNameError
from collox.store.corpus import Corpus, kept
from collox.text.subcorpus import select_documents
from collox.text.words import without_accents
lazy from collox.lookup.document_groups import list_values

_MAX_VALUE_COUNT = 500


@dataclass(frozen=True)
class Headword:
    """A word with one part of speech, in the documents that meet `where`."""

    corpus: Corpus
    word: str
    pos: str
    first: int
    last: int
    """The first and last of its numbers in the lexicon. They differ only with the unit `base`."""
    frequency: int
    where: tuple[str, ...] = ()

    @property
    def positions(self) -> np.ndarray:
        text = self.corpus.text
        positions = text.positions_of(self.first, self.last)
        return (
            positions[documents_in(self.corpus, self.where)[text.documents_at(positions)]]
            if self.where
            else positions
        )

    @property
    def sentences(self) -> np.ndarray:
        """The numbers of those that have it."""
        found = np.searchsorted(self.corpus.text.sentence_bounds, self.positions, "right") - 1
        return found[np.diff(found, prepend=-1) > 0]


@kept(32)
def headwords(corpus: Corpus, typed: str) -> list[Headword]:
    """Every reading of what was typed, as a lemma or as a form of one, the commonest first."""
    lexicon, word = corpus.text.lexicon, corpus.about.normaliser(typed.strip())
    is_written = lexicon.is_written_as(word)
    is_lemma = pc.equal(lexicon.words["text"], word).to_numpy()
    words = np.union1d(np.flatnonzero(is_lemma), lexicon.word_of[is_written])
    if not len(words):
        if " " in word:
            raise ColloxError(
                "Type one word here. To look up a pair, search for it on the Candidates page."
            )
        plain = {without_accents(common): common for common in reversed(common_words(corpus))}
        nearest = [plain[close] for close in get_close_matches(without_accents(word), plain, 4)]
        raise ColloxError(
            f"'{typed}' is not in {corpus.name}."
            + (f" Did you mean: {', '.join(nearest)}?" if nearest else "")
        )
    found = list(dict.fromkeys(headword_at(corpus, number) for number in words.tolist()))

    def occurrences(headword: Headword) -> int:
        """A word that is seldom written so must not win by being common otherwise."""
        if headword.word == word:
            return headword.frequency
        return int(is_written[corpus.text.tokens.entry[headword.positions]].sum())

    return found if len(found) == 1 else sorted(found, key=lambda headword: -occurrences(headword))


def headword_at(corpus: Corpus, number: int) -> Headword:
    """With the unit `base` a word has several numbers, of which a form leads to only some."""
    lexicon, first, last = corpus.text.lexicon, number, number
    word, pos = (lexicon.words[name][number].as_py() for name in ("text", "pos"))

    def is_same(at: int) -> bool:
        words = lexicon.words
        return 0 <= at < len(words) and (words["text"][at].as_py(), words["pos"][at].as_py()) == (
            word,
            pos,
        )

    while is_same(first - 1):
        first -= 1
    while is_same(last + 1):
        last += 1
    return Headword(corpus, word, pos, first, last, int(lexicon.frequency[first : last + 1].sum()))


def find_headword(corpus: Corpus, typed: str, pos: str | None = None) -> Headword:
    found = headwords(corpus, typed)
    for headword in found:
        if not pos or headword.pos.lower() == str(pos).lower():
            return headword
    raise UnknownNameError(
        f"part of speech of '{typed}' called", str(pos), [headword.pos for headword in found]
    )


@kept(2)
def common_words(corpus: Corpus) -> list[str]:
    """Suggestions: the commonest words, open-class ones first."""
    lexicon = corpus.text.lexicon
    common = np.argsort(-lexicon.frequency * ~lexicon.is_punctuation, kind="stable")[:3000]
    common = common[~lexicon.is_punctuation[common]]
    return list(
        dict.fromkeys(
            lexicon.words["text"]
            .take(common[np.argsort(~lexicon.is_open[common], kind="stable")])
            .to_pylist()
        )
    )


@kept(8)
def documents_in(corpus: Corpus, where: tuple[str, ...]) -> np.ndarray:
    """Return the mask of the documents that meet the conditions `where`."""
    if not where:
        return np.ones(len(corpus.text.document_bounds) - 1, bool)
    return select_documents(corpus.metadata, where)


def sentences_in(corpus: Corpus, where: tuple[str, ...]) -> np.ndarray:
    text = corpus.text
    if not where:
        return np.arange(len(text.sentence_bounds) - 1)
    return np.flatnonzero(documents_in(corpus, where)[text.documents_at(text.sentence_bounds[:-1])])


@kept(2)
def attributes(corpus: Corpus) -> dict[str, list[str]]:
    """Return the metadata keys that the pages offer for subcorpora, fewest values first.

    Each has its values: numbers and periods in their order, and text by descending frequency.
    """
    choices = {key: list_values(corpus, key, _MAX_VALUE_COUNT) for key in corpus.metadata.keys}
    by_count = sorted(choices.items(), key=lambda item: len(item[1]))
    return {key: values for key, values in by_count if len(values) > 1}
