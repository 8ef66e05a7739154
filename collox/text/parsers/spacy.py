"""Tagging and parsing of running text with a spaCy model."""

import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

lazy import spacy

from collox.errors import ColloxError
from collox.text.chunk import NO_SPACE_AFTER, Item, Prose, Token
from collox.text.parsers.batches import batches, pieces

_BYTES_PER_CHARACTER = 50_000
"""A small model needs about 4,000. The rest is for the model itself, and for larger ones."""
_LARGEST_BATCH = 50_000


@lru_cache(maxsize=1)
def load_model(name: str) -> Any:
    """An installed model, or the folder of one."""
    try:
        model = spacy.load(name, exclude=["ner"])
    except OSError:
        raise ColloxError(
            f"The spaCy model '{name}' is not installed. Fetch it on the Data page, or with: "
            f"{sys.executable} -m spacy download {name}"
        ) from None
    except (ImportError, ValueError) as error:
        raise ColloxError(f"The spaCy model '{name}' cannot be loaded: {error}") from None
    if not {"parser", "senter", "sentencizer"} & set(model.pipe_names):
        model.add_pipe("sentencizer")
    return model


def parse(items: Iterable[Prose], model_name: str, memory: int) -> Iterator[Item]:
    model = load_model(model_name)
    for batch in batches(pieces(items), min(_LARGEST_BATCH, memory // _BYTES_PER_CHARACTER)):
        texts = [item for item in batch if isinstance(item, str)]
        parsed = model.pipe(texts, batch_size=len(texts) or 1)
        for item in batch:
            yield from sentences_of(next(parsed)) if isinstance(item, str) else [item]


def sentences_of(doc: Any) -> Iterator[list[Token]]:
    """Of a Doc or a Span. White space is no word, and what hangs on it hangs on its head."""
    has_sentences = doc.doc.has_annotation("SENT_START") and doc is doc.doc
    for span in doc.sents if has_sentences else [doc]:
        words = [word for word in span if not word.is_space]
        places = {word.i: place for place, word in enumerate(words, 1)}
        yield [_token(word, places) for word in words]


def _token(word: Any, places: dict[int, int]) -> Token:
    head = (
        next((one for one in word.ancestors if not one.is_space), None)
        if word.head.is_space
        else word.head
    )
    is_spaced = word.whitespace_ or word.i == len(word.doc) - 1 or word.nbor().is_space
    return Token(
        word.text,
        word.lemma_ or "_",
        word.pos_ or "_",
        word.tag_ or "_",
        str(word.morph) or "_",
        head=0 if head is None or head.i == word.i else places.get(head.i, 0),
        relation=word.dep_ or "_",
        flags=0 if is_spaced else NO_SPACE_AFTER,
    )
