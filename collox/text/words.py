"""What a word is: one normalisation for corpora, searches, stop lists and gold lists."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

OPEN_CLASSES = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")
UPOS = (
    *OPEN_CLASSES,
    *("ADP", "AUX", "CCONJ", "DET", "INTJ", "NUM", "PART", "PRON", "PUNCT", "SCONJ", "SYM", "X"),
)
FUNCTION_CLASSES = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")
TAG_NAMES = {
    **{"NOUN": "nouns", "PROPN": "names", "VERB": "verbs", "ADJ": "adjectives", "ADV": "adverbs"},
    **{"ADP": "prepositions", "AUX": "auxiliaries", "DET": "determiners", "NUM": "numbers"},
    **{"PART": "particles", "PRON": "pronouns", "CCONJ": "conjunctions", "SCONJ": "conjunctions"},
    **{"INTJ": "interjections", "SYM": "symbols", "X": "other words"},
}

# A sense number, a cross-reference, then marks such as _;G or _^(*3it).
_PRAGUE_SUFFIX = re.compile(r"(?<=\w)(?:-\d+)?(?:`\w+)?(?:_(?:\^\([^\t\n]*\)|[;:,]\w))+(?![^\t\n])")
_DOTLESS_I_LANGUAGES = ("tr", "az")
_USUAL = bytes([*b"\t\n", *range(32, 127)])


@dataclass(frozen=True)
class Normaliser:
    """Turns a word as written into the word that a corpus counts."""

    keep_case: bool = False
    language: str | None = None
    apostrophes: str = "’ʼ"
    """These count as '."""

    def __call__(self, text: str) -> str:
        text = unicodedata.normalize("NFC", text)
        for apostrophe in self.apostrophes:
            text = text.replace(apostrophe, "'")
        if "_^" in text or "_;" in text or "_:" in text or "_," in text:
            text = _PRAGUE_SUFFIX.sub("", text)
        if self.keep_case:
            return text
        if self.language in _DOTLESS_I_LANGUAGES:
            text = text.replace("I", "ı")
        # Python would lower İ to an i with a second dot, which nobody types.
        return unicodedata.normalize("NFC", text.replace("İ", "i").lower())

    def many(self, words: Sequence[str]) -> list[str]:
        """The same for a whole vocabulary, in one pass over one string."""
        normalised = self("\n".join(words)).split("\n")
        return normalised if len(normalised) == len(words) else [self(word) for word in words]


def find_hidden_words(words: Sequence[str], citation: str) -> list[str]:
    """Return those of the counted `words` that `citation` inflects: *be* for *is one of the*."""
    normalise = Normaliser()
    displayed = normalise(citation)
    tokens = re.findall(r"\w+", displayed)
    return [
        word
        for word in dict.fromkeys(map(normalise, words))
        if word not in (tokens if word.isalnum() else displayed)
    ]


def without_accents(word: str) -> str:
    """For suggesting and sorting words, never for counting them."""
    return "".join(
        letter
        for letter in unicodedata.normalize("NFD", word.lower())
        if not unicodedata.combining(letter)
    )


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def first_few(names: Sequence[str], most: int = 5) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def unusual(text: str) -> str:
    """Its control characters and those outside ASCII. Most text has few, so they are quick to search."""
    return (
        text.encode(errors="surrogatepass").translate(None, _USUAL).decode(errors="surrogatepass")
    )
