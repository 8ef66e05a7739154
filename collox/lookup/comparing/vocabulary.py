"""One numbering for the words of the corpora that are compared, whatever their tags."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.candidates.kinds import Kind
from collox.errors import ColloxError
from collox.store.corpus import Corpus, kept
from collox.store.dataset import Dataset
from collox.text.lexicon import folded

_LEMMATISED_SHARE = 0.01
_SIGNS_OF_SCHEMES = ({"case", "obj", "obl", "nmod"}, {"prep", "pobj", "dobj", "attr"})


class Vocabulary(NamedTuple):
    words: pa.Array
    """The text of each word id."""
    word_of: list[np.ndarray]
    """For each corpus, the word id of each lexicon entry."""
    key_column: str
    """The column that identifies a candidate's member: `word`, or the case-folded `form`."""
    keys: pa.Array
    word_of_key: np.ndarray
    is_abbreviation: np.ndarray
    """For each word id, whether only one corpus writes it with a full stop, as in Mr and Mr."""
    note: str = ""

    def encode_members(self, dataset: Dataset) -> np.ndarray:
        """Return the word ids of the candidates as an array `(member, candidate)`, padded with -1."""
        rows = []
        for column in dataset.columns(dataset.kind.each(self.key_column)).columns:
            keys = _small(column) if self.key_column == "form" else column.cast(pa.string())
            key_indices = pc.index_in(keys, self.keys).fill_null(-1).to_numpy()
            rows.append(np.where(key_indices < 0, -1, self.word_of_key[key_indices]))
        return np.array(rows, np.int32)

    def decode_members(self, members: np.ndarray) -> pa.Array:
        """Join the words of each column of `members` with spaces."""
        columns = (self.words.take(pa.array(row, mask=row < 0)) for row in members)
        return pc.binary_join_element_wise(*columns, " ", null_handling="skip")


def check_comparable(dataset: Dataset, other: Corpus) -> None:
    if other is dataset.corpus:
        raise ColloxError("A corpus cannot be its own reference. Compare two parts of it instead.")
    ours, theirs = dataset.text, other.text
    if not dataset.kind.needs_parse:
        return
    advice = "Compare the kind surface, phrase or term, or parse both alike."
    if not other.about.is_parsed:
        raise ColloxError(f"{dataset.name} needs a parse, and {other.name} has none. {advice}")
    one, two = (
        {name.partition(":")[0].lower() for name in text.relations} - {"", "_"}
        for text in (ours, theirs)
    )
    if 2 * len(one & two) < min(len(one), len(two)) or _have_other_schemes(dataset.corpus, other):
        raise ColloxError(
            f"{dataset.corpus.name} and {other.name} were parsed in different schemes, whose links "
            f"do not correspond. {advice}"
        )


def _have_other_schemes(*corpora: Corpus) -> bool:
    """Whether one is in Universal Dependencies and the other in spaCy's English labels."""
    return all(
        any(len(signs & set(one.text.relations)) > 2 for one in corpora)
        for signs in _SIGNS_OF_SCHEMES
    )


def create_vocabulary(corpora: Sequence[Corpus], kind: Kind) -> Vocabulary:
    """Number the words of one corpus, or of two. Two that were built differently go by written form."""
    if len(corpora) == 1:
        return _number_by_words(corpora)
    differences = _differences(corpora[0], corpora[1], has_tags=not kind.has_lengths)
    vocabulary = (
        _number_by_forms(corpora, differences) if differences else _number_by_words(corpora)
    )
    return _merge_abbreviations(vocabulary, corpora)


def _number_by_words(corpora: Sequence[Corpus]) -> Vocabulary:
    lexicons = [corpus.text.lexicon for corpus in corpora]
    texts = [lexicon.words["text"].cast(pa.string()).combine_chunks() for lexicon in lexicons]
    words = pa.concat_arrays(texts).unique()
    return Vocabulary(
        words=words,
        word_of=[
            np.array(pc.index_in(text, words))[lexicon.word_of]
            for text, lexicon in zip(texts, lexicons, strict=True)
        ],
        key_column="word",
        keys=words,
        word_of_key=np.arange(len(words)),
        is_abbreviation=np.zeros(len(words), bool),
    )


def _number_by_forms(corpora: Sequence[Corpus], differences: str) -> Vocabulary:
    """Give a written form the same word id in both corpora, so that no difference comes from the builds."""
    lemmatised_first = sorted(corpora, key=lambda corpus: not _has_lemmas(corpus))
    readings = pa.concat_tables(map(_usual_readings, lemmatised_first))
    all_forms = readings["form"].combine_chunks()
    forms = all_forms.unique()
    lemmas = (
        readings["word"].combine_chunks().take(pc.index_in(forms, all_forms)).dictionary_encode()
    )
    word_of_form = np.array(lemmas.indices)
    note = f"The corpora differ in {differences}. So both are counted by written form, without case or tags"
    if _has_lemmas(lemmatised_first[0]):
        note += f", and each form has its commonest lemma in {lemmatised_first[0].name}"
    return Vocabulary(
        words=lemmas.dictionary,
        word_of=[
            word_of_form[pc.index_in(_small(corpus.text.lexicon.entries["form"]), forms)]
            for corpus in corpora
        ],
        key_column="form",
        keys=forms,
        word_of_key=word_of_form,
        is_abbreviation=np.zeros(len(lemmas.dictionary), bool),
        note=f"{note}.",
    )


def _merge_abbreviations(vocabulary: Vocabulary, corpora: Sequence[Corpus]) -> Vocabulary:
    """Give "mr." the id of "mr" if one corpus mostly has the first, and the other mostly the second."""
    words = vocabulary.words
    without_period = pc.index_in(pc.replace_substring_regex(words, r"(\pL)\.$", r"\1"), words)
    word_ids = np.arange(len(words), dtype=np.int32)
    target_ids = pc.coalesce(without_period, word_ids).to_numpy()
    frequencies = np.array(
        [
            np.bincount(word_of, corpus.text.entry_frequencies, len(words))
            for word_of, corpus in zip(vocabulary.word_of, corpora, strict=True)
        ]
    )
    preference = np.sign(frequencies - frequencies[:, target_ids])
    is_merged = preference[0] * preference[1] < 0
    new_ids = np.where(is_merged, target_ids, word_ids)
    return vocabulary._replace(
        word_of=[new_ids[word_of] for word_of in vocabulary.word_of],
        word_of_key=new_ids[vocabulary.word_of_key],
        is_abbreviation=np.isin(word_ids, target_ids[is_merged]),
    )


def _differences(one: Corpus, two: Corpus, has_tags: bool) -> str:
    ours, theirs = (set(corpus.text.lexicon.tags) for corpus in (one, two))
    is_tagged_alike = 2 * len(ours & theirs) >= min(len(ours), len(theirs))
    signs = {
        "word unit": one.about.counting.unit != two.about.counting.unit,
        "letter case": one.about.counting.keep_case != two.about.counting.keep_case,
        # Tagged text has its tagger's lemmas, and plain text a dictionary's.
        "lemmas": _has_lemmas(one) != _has_lemmas(two)
        or (_has_lemmas(one) and any(ours) != any(theirs)),
        "tags": has_tags and not is_tagged_alike,
        "tagger": one.about.reading.parser != two.about.reading.parser
        or _have_other_schemes(one, two),
    }
    return " and ".join(name for name, differs in signs.items() if differs)


@kept(1)
def _has_lemmas(corpus: Corpus) -> bool:
    lexicon = corpus.text.lexicon
    differs = pc.not_equal(
        _small(lexicon.entries["form"]), _small(lexicon.words["text"]).take(lexicon.word_of)
    )
    return bool(np.mean(differs) > _LEMMATISED_SHARE)


@kept(1)
def _usual_readings(corpus: Corpus) -> pa.Table:
    """Each form in small letters, with the word of its commonest entry."""
    lexicon, order = corpus.text.lexicon, np.argsort(-corpus.text.entry_frequencies, kind="stable")
    forms = _small(lexicon.entries["form"]).take(order)
    usual = order[pc.index_in(forms.unique(), forms)]
    words = lexicon.words.take(lexicon.word_of[usual])
    return pa.table({"form": forms.unique(), "word": _small(words["text"])})


def _small(words: pa.ChunkedArray) -> pa.Array:
    return folded(words.cast(pa.string())).combine_chunks()
