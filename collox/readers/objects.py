"""Texts that a program holds in memory: strings, frames, lists of tokens and spaCy Docs."""

import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from string import punctuation
from typing import Any

import pandas as pd

from collox.errors import ColloxError
from collox.readers.detection import format_of, unknown_format
from collox.readers.formats import Format
from collox.readers.prose.markup import scraped_text
from collox.readers.selection import Inputs
from collox.readers.settings import Reading
from collox.readers.sources import Source
from collox.text.chunk import Document, Note, Token
from collox.text.languages import dictionary_of
from collox.text.lemmas import lemma_of
lazy from collox.text.parsers.spacy import sentences_of

TEXTS = Format("texts", "Python strings", "text", module="objects")
TOKENS = Format("tokens", "Python tokens", "tokens", module="objects")
_PATH = re.compile(r"[^\n]*\w\.[A-Za-z][A-Za-z0-9]{1,6}|(?:[~.]{0,2}|\w:|\S+)[/\\][^\n.!?,]*|\S*")
_TAG = re.compile(r"[A-Z][A-Z\d$-]+")
_WRONG = (
    "collox.build takes paths, a list or Series of texts, a frame with a column of texts, "
    "lists of tokens, or spaCy Docs, and not {}."
)


def paths_or_inputs(given: Any, reading: Reading) -> tuple[list[str | Path], Inputs]:
    """One string is always a path. See `_are_paths` for a list of them."""
    if isinstance(given, str | os.PathLike):
        return [os.fspath(given)], []
    if hasattr(given, "to_pandas"):
        given = given.to_pandas()
    if isinstance(given, io.TextIOBase):
        given = pd.DataFrame({"text": [given.read()]})
    if isinstance(given, Iterator):
        given = list(given)
    if _is_table(given, reading):
        given = pd.DataFrame(given)
    if isinstance(given, list) and given and all(map(_is_tagged, given)):
        given = [given]
    if isinstance(given, pd.DataFrame):
        is_named = any(given.index.names)
        source = Source(
            "the frame", Path(), len(given), content=given.reset_index(drop=not is_named)
        )
        if not (format := format_of(source, reading)):
            raise unknown_format(source)
        return [], [(source, format)]
    if isinstance(given, bytes) or not isinstance(given, Iterable):
        raise ColloxError(_WRONG.format(type(given).__name__))
    if isinstance(given, pd.Series | Mapping):
        named = [(str(name), item) for name, item in given.items()]
    else:
        named = [
            (str(name), item) for name, item in enumerate([given] if _is_doc(given) else given)
        ]
    if not (items := [item for _, item in named if not _is_missing(item)]):
        raise ColloxError("There is nothing to build from: no file and no text was given.")
    are_strings = [isinstance(item, str | os.PathLike) for item in items]
    if all(are_strings) and _are_paths(items):
        return items, []
    if any(are_strings) != all(are_strings):
        raise ColloxError(_WRONG.format("a mixture of strings and other things"))
    if not any(are_strings) and _hold_sentences(items):
        raise ColloxError(
            "These lists or tuples hold sentences where tokens were expected. Give one string for "
            "each text, or a frame with a column of texts."
        )
    size = sum(map(len, items)) if all(are_strings) else 200 * len(items)
    source = Source(f"{len(named):,} given", Path(), size, content=named)
    return [], [(source, TEXTS if all(are_strings) else TOKENS)]


def _is_table(given: Any, reading: Reading) -> bool:
    """A list of records, or a dict of columns."""
    if isinstance(given, Mapping):
        texts = given.get(reading.text_column or "text")
        return isinstance(texts, list) and all(
            isinstance(column, list) and len(column) == len(texts) for column in given.values()
        )
    return isinstance(given, list) and bool(given) and all(isinstance(one, dict) for one in given)


def _is_tagged(token: Any) -> bool:
    """Whether this is a word with its tag, rather than a sentence of two or three words."""
    if not isinstance(token, list | tuple) or len(token) not in (2, 3):
        return False
    word, tag = map(str, token[:2])
    return " " not in word and bool(_TAG.fullmatch(tag) or not (word + tag).strip(punctuation))


def _hold_sentences(items: Sequence[Any]) -> bool:
    parts = [part for item in items[:100] if isinstance(item, list | tuple) for part in item]
    sentences = [part for part in parts if isinstance(part, str) and len(part.split()) > 2]
    return len(sentences) > 0.3 * len(parts)


def _are_paths(items: Sequence[Any]) -> bool:
    """A mistyped path must not pass for a text. So strings are texts only if most have a space,
    and neither name a file, nor nearly do, nor look like a path."""
    if any(isinstance(item, os.PathLike) for item in items):
        return True
    here = [path.name for path in Path().iterdir()] if len(items) < 20 else []

    def is_like_a_path(item: str) -> bool:
        folder = item.rpartition("/")[0]
        exists = any(map(os.path.exists, (item, folder)))
        return bool(exists or _PATH.fullmatch(item) or get_close_matches(item, here, 1, 0.8))

    return 2 * sum(len(item) < 300 and is_like_a_path(item) for item in items) >= len(items)


def read(source: Source, reading: Reading) -> Iterator[Any]:
    for name, item in source.content:
        if _is_missing(item):
            yield Note("items skipped, as they have no text")
            continue
        yield Document(name)
        if isinstance(item, str):
            yield from scraped_text(item, reading)
        elif _is_doc(item):
            yield from sentences_of(item)
        else:
            yield from _sentences(item, dictionary_of(reading.language))


def _sentences(item: Any, dictionary: str | None) -> Iterator[list[Token]]:
    """A list of tokens, or a list of those. A token is a word, (word, tag) or (word, tag, lemma)."""
    if isinstance(item, bytes | Mapping) or not isinstance(item, Iterable):
        raise ColloxError(_WRONG.format(f"a list of {type(item).__name__}"))
    parts = list(item)
    is_nested = all(isinstance(part, list) for part in parts) and not all(map(_is_tagged, parts))
    for sentence in parts if is_nested else [parts]:
        tokens = (_token(token, dictionary) for token in sentence)
        yield [token for token in tokens if token.form]


def _token(given: Any, dictionary: str | None) -> Token:
    fields = (given,) if isinstance(given, str) else given
    is_sound = isinstance(fields, list | tuple) and 0 < len(fields) < 4
    if not (is_sound and all(isinstance(field, str) for field in fields)):
        raise ColloxError(
            f"A token is a word, (word, tag) or (word, tag, lemma), and not {given!r:.60}."
        )
    form, tag, lemma = (*map(str, fields), "_", "_")[:3]
    if (form := form.strip()) and dictionary and lemma == "_":
        lemma = lemma_of(form, dictionary)
    return Token(form, lemma, tag)


def _is_doc(item: Any) -> bool:
    return hasattr(item, "vocab") and hasattr(item, "doc")


def _is_missing(item: Any) -> bool:
    return (
        not item.strip()
        if isinstance(item, str)
        else pd.api.types.is_scalar(item) and bool(pd.isna(item))
    )
