"""What `auto` knows of a single word: its class, how common it is, and its habits in the text."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.builtin import general
from collox.builtin.source import Source
from collox.runtime.parallel import spans
from collox.text.chunk import SENTENCE_START
from collox.text.function_words import function_words
from collox.text.tokens import Text
from collox.text.words import FUNCTION_CLASSES

CLASSES = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "ADP", "PRON", "DET", "AUX", "PART", "NUM")
_ZIPF_STEP = 0.25
"""Any finer, and a common word's frequency would tell the model which word it is."""
_SLICE_TOKENS, _MOST_SLICES = 1 << 18, 16


@dataclass(frozen=True)
class Words:
    """An array has a value for each word."""

    classes: np.ndarray
    """Its place in CLASSES, or -1."""
    traits: dict[str, np.ndarray]

    @classmethod
    def of_text(cls, source: Source) -> Words:
        lexicon = source.text.lexicon
        zipf = np.log10(np.maximum(lexicon.frequency, 1) * 1e9 / len(source.text))
        usual = zipf
        if language := _listed_language(source):
            # A word is at least as common as its commonest form.
            usual = general.zipf(lexicon.words["text"], language)
            np.maximum.at(usual, lexicon.word_of, general.zipf(lexicon.entries["form"], language))
        traits = _traits(lexicon.words["text"], zipf, usual, lexicon.is_function)
        return cls(_classes(lexicon.words["pos"]), traits | _habits(source.text, traits))

    @classmethod
    def of_table(cls, source: Source, words: pa.Array, tags: pa.Array, share: np.ndarray) -> Words:
        zipf, language = np.log10(share * 1e9), _listed_language(source)
        is_function = pc.or_(
            pc.is_in(tags, pa.array(FUNCTION_CLASSES)),
            pc.is_in(words, pa.array(function_words(source.language), words.type)),
        )
        usual = general.zipf(words, language) if language else zipf
        return cls(_classes(tags), _traits(words, zipf, usual, np.asarray(is_function)))


def _listed_language(source: Source) -> str | None:
    return source.language if general.is_known(source.language) else None


def _classes(tags: pa.Array) -> np.ndarray:
    return np.asarray(pc.index_in(tags, pa.array(CLASSES)).fill_null(-1))


def _traits(
    words: pa.Array, zipf: np.ndarray, usual: np.ndarray, is_function: np.ndarray
) -> dict[str, np.ndarray]:
    usual = np.round(usual / _ZIPF_STEP) * _ZIPF_STEP
    return {
        "general_frequency": usual,
        "keyness": zipf - usual,
        "letters": np.log(np.asarray(pc.utf8_length(words)).clip(1, 20)),
        "function_word": is_function,
        "no_word": ~np.asarray(pc.match_substring_regex(words, r"^\pL[\pL\pM'’ _:·-]*$")),
    }


def _habits(text: Text, traits: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """What usually stands beside each word. Where there are no tags, this stands in for them."""
    lexicon, slices = text.lexicon, spans(len(text), _SLICE_TOKENS)
    neighbours = {
        "article": lexicon.is_article,
        "function_word": lexicon.is_function,
        "stop": lexicon.is_punctuation,
        "general_frequency": np.where(lexicon.is_punctuation, 7, traits["general_frequency"]),
    }
    names = [f"{side}_{name}" for side in ("follows", "precedes") for name in neighbours]
    sums, uses = np.zeros((len(names), len(lexicon.words))), np.zeros((2, len(lexicon.entries)))
    for span in slices[:: -(-len(slices) // _MOST_SLICES)]:
        entry = text.tokens.entry[slice(*span)]
        word = lexicon.word_of[entry].astype(np.int64)
        for row, values in enumerate(neighbours.values()):
            beside = values.astype(np.float64)[word]
            sums[row] += np.bincount(word[1:], beside[:-1], sums.shape[1])
            sums[row + len(neighbours)] += np.bincount(word[:-1], beside[1:], sums.shape[1])
        uses[0] += np.bincount(entry, minlength=uses.shape[1])
        uses[1] += np.bincount(
            entry, text.tokens.flags[slice(*span)] & SENTENCE_START == 0, uses.shape[1]
        )

    def share(is_chosen: np.ndarray, counts: np.ndarray) -> np.ndarray:
        some, whole = (np.bincount(lexicon.word_of, one) for one in (counts * is_chosen, counts))
        return some / np.maximum(whole, 1)

    form, lemma = lexicon.entries["form"], lexicon.entries["lemma"]
    seen = np.maximum(np.bincount(lexicon.word_of, uses[0]), 1)
    return dict(zip(names, sums / seen, strict=True)) | {
        "usually_capitalised": share(
            pc.match_substring_regex(form, r"^\p{Lu}").to_numpy(), uses[1]
        ),
        "usually_inflected": share(
            pc.not_equal(pc.utf8_lower(form), pc.utf8_lower(lemma)).to_numpy(), uses[0]
        ),
    }
