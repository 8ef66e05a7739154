"""The tokens in a piece of text between two spaces, and whether a sentence ends with it."""

from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
import sentencex

_APOSTROPHE = "['’ʼ]"
_LETTER = r"[^\Wʼ]"
# simplemma's own tokeniser does not say where the spaces were, and keeps l'eau in one piece.
_ITALIAN = "un|all|dall|dell|nell|sull|quest|quell|senz|anch|com|cos|dov|sant|tutt|nessun|mezz|bell"
_ELISION = rf"(?i:[cdjlmnst]|\p{{L}}*qu|{_ITALIAN}){_APOSTROPHE}(?=\p{{L}})"
_ELIDING = (None, "fr", "it", "ca")
_TOKEN = rf"""
    (?:https?://|www\.)\S*[\w/]
  | (?:\p{{L}}\.){{2,}}
  | (?<=\w){_APOSTROPHE}s\b
  | {_LETTER}+ (?:
      (?: [-‐@] | (?<=\d)[.,:](?=\d) | {_APOSTROPHE}(?!s\b)
        | (?<=[lL])·(?=[lL]) | (?<=\p{{Hebrew}})["״׳](?=\p{{Hebrew}}) )
      {_LETTER}+
    )* ׳?
  | \.{{2,}} | -{{2,}} | \S
"""
_CLOSERS = r"[\p{Pe}\p{Pf}\p{Pi}\"']"
_ENDS_IN_A_STOP = regex.compile(rf"[\p{{Sentence_Terminal}};:]{_CLOSERS}*(?:\[\d+\])*$")
_ONLY_CLOSERS = regex.compile(r"[\p{Pe}\p{Pf}]+")
_FIRST_LETTER = regex.compile(r"[\p{L}\p{N}]")
_TITLES = frozenset(("M", "MM", "Mme", "Mlle", "Mr", "Mrs", "Ms", "Dr", "Prof", "Sr", "Sra"))
_ALSO_WORDS = frozenset(
    ("no", "may", "art", "ill", "miss", "i", "mass", "wash", "sun", "sat", "in", "us")
)


class Ending(IntEnum):
    """When a sentence ends with a piece."""

    NEVER = 0
    BEFORE_A_CAPITAL = 1
    ALWAYS = 2
    DEPENDS = 3
    """An abbreviation: "U.S. Army" goes on, and "U.S. The" does not."""


class Pieces(NamedTuple):
    """Each array has a value for each piece."""

    texts: pa.Array
    forms: pa.Array
    """Its tokens, with spaces between."""
    ending: np.ndarray
    is_small: np.ndarray
    """Whether it starts with a small letter or a digit."""
    is_closer: np.ndarray
    """French sets a closing quotation mark apart."""

    @classmethod
    def of(cls, texts: pa.Array, language: str | None, is_tokenised: bool) -> Pieces:
        ending, is_closer = np.zeros(len(texts), np.int8), np.zeros(len(texts), bool)
        is_small = np.array(pc.utf8_is_lower(pc.utf8_slice_codeunits(texts, 0, 1)))
        if is_tokenised:
            return cls(texts, texts, ending, is_small, is_closer)
        # Most are a word, perhaps with a comma, and need no turn in Python.
        is_other = pc.invert(pc.match_substring_regex(texts, r"^[^\PLʼ]+,?$"))
        forms, rows = pc.replace_substring(texts, ",", " ,"), np.flatnonzero(is_other)
        if others := [_analysed(text, language) for text in texts.take(rows).to_pylist()]:
            spaced, ending[rows], is_small[rows], is_closer[rows] = zip(*others, strict=True)
            forms = pc.replace_with_mask(forms, is_other, pa.array(spaced, forms.type))
        return cls(texts, forms, ending, is_small, is_closer)


@lru_cache(maxsize=1 << 19)
def _analysed(text: str, language: str | None) -> tuple[str, int, bool, bool]:
    forms, ending = _pattern(language).findall(text, concurrent=False), Ending.NEVER
    if _ENDS_IN_A_STOP.search(text, concurrent=False):
        ending = _ending(text, forms, language)
        if (
            forms[-1] == "."
            and ending in (Ending.NEVER, Ending.DEPENDS)
            and _is_title(forms[-2:][0])
        ):
            forms[-2:] = [forms[-2] + "."]
    first = _FIRST_LETTER.search(text, concurrent=False)
    is_small = bool(first and (first[0].islower() or first[0].isdecimal()))
    return (
        " ".join(forms),
        int(ending),
        is_small,
        bool(_ONLY_CLOSERS.fullmatch(text, concurrent=False)),
    )


@lru_cache(maxsize=1 << 16)
def ends_between(one: str, two: str, language: str | None) -> bool:
    """The splitter sees only these two pieces, as it would not split within a quotation."""
    return len(sentencex.segment(language or "en", f"a word {one} {two} word")) > 1


def _ending(text: str, forms: list[str], language: str | None) -> Ending:
    word = forms[-2] if len(forms) > 1 and forms[-1] == "." else ""
    if word in _TITLES:
        return Ending.NEVER
    if word.lower() in _ALSO_WORDS:
        return Ending.BEFORE_A_CAPITAL
    # An opening bracket or quotation mark would hide the stop.
    bare = "".join(form for form in forms if form not in "([{\"'“‘«„»”’)]}")
    if ends_between(bare, "Heron", language):
        is_sure = bare == text and ends_between(bare, "heron", language)
        return Ending.ALWAYS if is_sure else Ending.BEFORE_A_CAPITAL
    return Ending.DEPENDS if ends_between(bare, "The", language) else Ending.NEVER


def _is_title(word: str) -> bool:
    """Whether an abbreviation keeps its full stop. One in small letters may be a plain word."""
    return word.isalpha() and (
        word[0].isupper() or (word.isascii() and not set(word) & set("aeiouy"))
    )


@cache
def _pattern(language: str | None) -> regex.Pattern[str]:
    return regex.compile(f"{_ELISION}|{_TOKEN}" if language in _ELIDING else _TOKEN, regex.VERBOSE)
