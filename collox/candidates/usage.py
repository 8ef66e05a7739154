"""How candidates are used: how fixed they are, what borders them, and their capitals."""

import numpy as np
import pyarrow.compute as pc

from collox.candidates.borders import EDGE, border_words, entropies
from collox.candidates.description import commonest_spelling
from collox.candidates.occurrences import Occurrences
from collox.text.chunk import NO_SPACE_AFTER, SENTENCE_START
from collox.text.tokens import Text

NEIGHBOURS = {
    "noun": ("NOUN",),
    "name": ("PROPN",),
    "verb": ("VERB", "AUX"),
    "adjective": ("ADJ",),
    "adverb": ("ADV", "PART"),
    "determiner": ("DET",),
    "preposition": ("ADP",),
    "pronoun": ("PRON",),
    "conjunction": ("CCONJ", "SCONJ"),
    "number": ("NUM",),
    "punctuation": ("PUNCT",),
}
BETWEEN = ("determiner", "punctuation", "adjective")


def _entry_traits(text: Text) -> dict[str, np.ndarray]:
    form, lemma = (text.lexicon.entries[name] for name in ("form", "lemma"))
    return {
        "capitalised": pc.match_substring_regex(form, r"^\p{Lu}").to_numpy(),
        "inflected": pc.not_equal(pc.utf8_lower(form), pc.utf8_lower(lemma)).to_numpy(),
    }


def _neighbour_classes(text: Text) -> np.ndarray:
    """For each word its place in NEIGHBOURS, or -1. The sentence edge counts as punctuation."""
    place = {tag: index for index, tags in enumerate(NEIGHBOURS.values()) for tag in tags}
    lexicon = text.lexicon
    classes = np.array([place.get(tag, -1) for tag in lexicon.tags])[lexicon.tag_of]
    classes = np.append(np.where(lexicon.is_punctuation, place["PUNCT"], classes), 0)
    classes[EDGE] = place["PUNCT"]
    return classes


def observe(text: Text, found: Occurrences) -> dict[str, np.ndarray]:
    """Most are shares of each candidate's occurrences."""
    traits, classes = text.derived(_entry_traits), text.derived(_neighbour_classes)
    rows = slice(found.bounds[0], found.bounds[-1])
    first, gap, tokens = found.first[rows], found.gap[rows], text.tokens
    f, share = np.diff(found.bounds), found.mean

    def variety(entropy: np.ndarray) -> np.ndarray:
        """Entropy as a share of the most that f occurrences could have."""
        return entropy / np.log2(np.maximum(f, 2))

    between = np.where(gap > 1, text.words_at(first + (gap > 1)), EDGE)
    columns = {
        "form_variety": commonest_spelling(*found, tokens.entry, text.lexicon.form_of)[1],
        "adjacent": share(gap == 1),
        "mean_distance": share(np.log(np.maximum(gap, 1))),
        "distance_variety": entropies(found.bounds, gap),
        "between_variety": variety(entropies(found.bounds, between)),
        "no_space_after_first": share(tokens.flags[first] & NO_SPACE_AFTER > 0),
        "no_space_before_first": share(tokens.flags[first - 1] & NO_SPACE_AFTER > 0),
        "no_space_after_last": share(tokens.flags[first + gap] & NO_SPACE_AFTER > 0),
        "starts_sentence": share(tokens.flags[first] & SENTENCE_START > 0),
    }
    for end, positions in ("first", first), ("last", first + gap):
        for trait, entries in traits.items():
            columns[f"{end}_{trait}"] = share(entries[tokens.entry[positions]])
    for name in BETWEEN:
        columns[f"between_{name}"] = share(
            (gap > 1) & (classes[between] == list(NEIGHBOURS).index(name))
        )
    for place, words in zip(("before", "after"), border_words(text, found), strict=True):
        columns[f"{place}_variety"] = variety(entropies(found.bounds, words))
        columns[f"{place}_open_class"] = share(text.lexicon.is_open[words] & (words != EDGE))
        for index, name in enumerate(NEIGHBOURS):
            columns[f"{place}_{name}"] = share(classes[words] == index)
    return columns
