"""Which tokens make a pair, and the one number that identifies a pair type."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from collox.candidates.patterns import expand_patterns
from collox.candidates.settings import Counting
from collox.errors import ColloxError
from collox.text.tokens import Text, Tokens


class PairTokens(NamedTuple):
    key: np.ndarray
    first: np.ndarray
    """The position of the earlier word."""
    gap: np.ndarray
    """How many positions later the other word is."""


class PairTypes(NamedTuple):
    word1: np.ndarray
    word2: np.ndarray
    link: np.ndarray
    """What else tells pairs of the same two words apart, if the kind has anything."""


class KeySpace(NamedTuple):
    """What the compiled loops need to make a pair's key, and to tell whether it is counted."""

    words: int
    links: int
    word_of: np.ndarray
    class_of: np.ndarray
    """For each entry, its row and column in `counted`."""
    counted: np.ndarray

    @classmethod
    def of(cls, text: Text, counting: Counting, links: int) -> KeySpace:
        lexicon = text.lexicon
        counted = pattern_matrix(counting.count_only or ("all",), lexicon.tags)
        # Punctuation gets a class of its own, which pairs with nothing.
        classes = np.where(lexicon.is_punctuation, len(counted), lexicon.tag_of).astype(np.int32)
        if len(lexicon.words) ** 2 * links >= 2**63:
            raise ColloxError("This corpus has too many distinct words to count their pairs.")
        word_of = np.array(lexicon.word_of)
        return cls(len(classes), links, word_of, classes[word_of], np.pad(counted, (0, 1)))

    def encode(self, types: PairTypes) -> np.ndarray:
        return (types.word1.astype(np.int64) * self.words + types.word2) * self.links + types.link

    def decode(self, keys: np.ndarray) -> PairTypes:
        both = keys // self.links
        word1 = both // self.words
        return PairTypes(word1, both - word1 * self.words, keys - both * self.links)


@dataclass(frozen=True)
class Pairing(ABC):
    """The rule of one kind of pair. It holds no text, so it can be sent to other machines.
    The defaults suit pairs that have no link."""

    space: KeySpace

    @abstractmethod
    def pair_tokens(self, tokens: Tokens, anchors: np.ndarray) -> PairTokens:
        """The pairs that are anchored at these positions. Each pair token has one anchor."""

    @property
    def pairs_per_token(self) -> int:
        return 1

    def anchor_words(self, types: PairTypes) -> np.ndarray:
        return types.word1

    def margin_keys(self, types: PairTypes) -> tuple[np.ndarray, np.ndarray]:
        """What two pairs must share to count toward the same f1, and the same f2."""
        return types.word1, types.word2

    def reordered(self, types: PairTypes) -> PairTypes:
        return PairTypes(types.word2, types.word1, types.link)

    def link_columns(self, text: Text, types: PairTypes) -> dict[str, pa.Array]:
        return {}

    def links_of(self, text: Text, columns: pa.Table) -> tuple[np.ndarray, int]:
        """The reverse, and how many links there are with any that this text is without."""
        return np.zeros(len(columns), np.int64), 1


def pattern_matrix(patterns: tuple[str, ...], tags: list[str]) -> np.ndarray:
    """For each two tags, whether they match one of the patterns."""
    if "all" in patterns:
        return np.ones((len(tags), len(tags)), bool)
    place = {tag: index for index, tag in enumerate(tags)}
    matrix = np.zeros((len(tags), len(tags)), bool)
    for first, second in expand_patterns(patterns, place):
        if first in place and second in place:
            matrix[place[first], place[second]] = True
    return matrix
