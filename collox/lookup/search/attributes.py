"""The attributes of tokens, and which token types or relations pass a test of one."""

import unicodedata
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from collox.errors import ColloxError
from collox.lookup.search.regexes import RegexError, match_values
from collox.lookup.search.syntax import QueryError, Test
from collox.store.corpus import Corpus, kept
from collox.text.lexicon import folded

_ANNOTATION_NAMES = {
    "upos": "parts of speech",
    "tag": "original tags",
    "feats": "morphology",
    "deprel": "parse",
}
_LOWERCASE_ATTRIBUTES = {"lc": "word", "lemma_lc": "lemma", "lempos_lc": "lempos"}
_LEMPOS_SUFFIXES = {
    "NOUN": "-n",
    "PROPN": "-n",
    "VERB": "-v",
    "AUX": "-v",
    "ADJ": "-j",
    "ADV": "-a",
    "ADP": "-i",
    "SCONJ": "-i",
    "CCONJ": "-c",
    "PRON": "-d",
    "NUM": "-m",
}
"""The suffixes of Sketch Engine's English corpora. Any other tag has `-x`."""
_COMBINING_MARKS = regex.compile(r"\p{M}+")


class Attribute(NamedTuple):
    """A dictionary-encoded attribute."""

    values: pa.Array
    value_ids: np.ndarray
    """An index into `values`, or -1, for each token type. For `deprel`, for each relation."""


def evaluate_test(corpus: Corpus, test: Test, query: str) -> np.ndarray:
    """Return a mask of the token types that pass `test`. For `deprel`, a mask of relations."""
    if test.attribute == "punctuation":
        return _get_punctuation_mask(corpus)
    names = ("word", "lemma") if test.attribute == "text" else (test.attribute,)
    try:
        return np.logical_or.reduce([_match_attribute(corpus, name, test) for name in names])
    except RegexError as error:
        problem = f"This regular expression is invalid or unsupported: {error}."
        example = r'"colou?r.*", or "\?" for a question mark'
        raise QueryError(problem, query, test.place, example) from None


def is_token(corpus: Corpus, word: str) -> bool:
    return pc.index(get_attribute(corpus, "lc").values, word.lower()).as_py() >= 0


def get_attribute(
    corpus: Corpus, name: str, *, lowercase: bool = False, strip_diacritics: bool = False
) -> Attribute:
    """Return the attribute `name`. Raises `ColloxError` if `corpus` lacks that annotation."""
    if name in _LOWERCASE_ATTRIBUTES:
        name = _LOWERCASE_ATTRIBUTES[name]
        lowercase = True
    attribute = _encode_attribute(corpus, name, lowercase, strip_diacritics)
    if name in _ANNOTATION_NAMES and set(attribute.values[:3].to_pylist()) <= {"", "_"}:
        raise ColloxError(
            f"{corpus.name} has no {_ANNOTATION_NAMES[name]}. Build it from tagged and parsed text."
        )
    return attribute


def _match_attribute(corpus: Corpus, name: str, test: Test) -> np.ndarray:
    # Lemmas are stored in lowercase, unless the build kept case.
    lowercase = (
        test.ignores_case
        or name in _LOWERCASE_ATTRIBUTES
        or (name in ("lemma", "lempos") and not corpus.about.normaliser.keep_case)
    )
    values, value_ids = get_attribute(
        corpus, name, lowercase=lowercase, strip_diacritics=test.ignores_diacritics
    )
    pattern = test.pattern.replace("’", "'") if lowercase else test.pattern
    if test.ignores_diacritics:
        pattern = _strip_diacritics(pattern)
    if name == "feats":
        is_match = _match_features(values, pattern, lowercase)
    else:
        is_match = match_values(values, pattern, is_lowercased=lowercase)
    return np.append(is_match, False)[value_ids]


def _match_features(values: pa.Array, pattern: str, is_lowercased: bool) -> np.ndarray:
    variants = pa.array(map(_list_feature_variants, values.to_pylist()), pa.list_(pa.string()))
    is_match = match_values(variants.flatten(), pattern, is_lowercased=is_lowercased, separator="|")
    value_ids = np.asarray(variants.value_parent_indices())
    return np.bincount(value_ids[is_match], minlength=len(values)) > 0


def _list_feature_variants(feats: str) -> list[str]:
    """Return `feats`, and a copy for each single value of a feature such as `PronType=Int,Rel`."""
    variants = [feats]
    features = feats.split("|") if "," in feats else []
    for index, feature in enumerate(features):
        name, _, values = feature.partition("=")
        if "," in values:
            variants += (
                "|".join([*features[:index], f"{name}={value}", *features[index + 1 :]])
                for value in values.split(",")
            )
    return variants


@kept(1)
def _get_punctuation_mask(corpus: Corpus) -> np.ndarray:
    return corpus.text.lexicon.is_punctuation[corpus.text.lexicon.word_of]


@kept(12)
def _encode_attribute(
    corpus: Corpus, name: str, lowercase: bool, strip_diacritics: bool
) -> Attribute:
    column = _read_column(corpus, name)
    encoded = (folded(column) if lowercase else column).dictionary_encode()
    values = encoded.dictionary
    if strip_diacritics and len(values):
        # No value contains a tab, and one long string is faster to normalise than many short ones.
        values = pa.array(_strip_diacritics("\t".join(values.to_pylist())).split("\t"), values.type)
    return Attribute(values, np.asarray(encoded.indices.fill_null(-1)))


def _read_column(corpus: Corpus, name: str) -> pa.Array:
    text = corpus.text
    lexicon = text.lexicon
    if name == "deprel":
        return pa.array(text.relations if corpus.about.is_parsed else [""], pa.string())
    if name == "upos":
        return lexicon.words["pos"].take(lexicon.word_of).combine_chunks()
    if name == "lempos":
        lemmas = _read_column(corpus, "lemma")
        tags, tag_ids = get_attribute(corpus, "upos")
        suffixes = pa.array([_LEMPOS_SUFFIXES.get(tag, "-x") for tag in tags.to_pylist()])
        return pc.binary_join_element_wise(
            lemmas, suffixes.cast(lemmas.type).take(tag_ids), pa.scalar("", lemmas.type)
        )
    column_name = "form" if name == "word" else name
    if column_name not in lexicon.entries.column_names:
        raise ColloxError(
            f"An earlier collox built {corpus.name}, and kept no {_ANNOTATION_NAMES[name]}. "
            "Build it again."
        )
    return lexicon.entries[column_name].combine_chunks()


def _strip_diacritics(text: str) -> str:
    """Remove combining marks and keep case, as CWB's `%d` does."""
    decomposed = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFC", _COMBINING_MARKS.sub("", decomposed))
