"""The token that a <w>, <pc> or <c> of TEI stands for."""

import re
from functools import lru_cache
from typing import Any

from lxml import etree

from collox.readers.tei_markup import ID
from collox.text.chunk import NO_SPACE_AFTER, Token

WORDS = ("w", "pc", "c")
_MOST_KEPT = 1 << 18
_LONGEST = 2000
_ID = re.compile(r' xml:id="[^"]*"(?=[^<>]*>)')
_AFTER_A_WORD = re.compile(r"(?:w|pc|c)>\s*")
_PLAIN = re.compile(rf"{_AFTER_A_WORD.pattern}<(w|pc|c)(?: [^<>]*[^/])?>[^<]*")


class PlainSentences:
    """Most sentences are a plain row of words. Looking up the markup of each is several times as
    quick as asking lxml for its text and attributes."""

    def __init__(self) -> None:
        self._known: dict[str, Token] = {}

    def tokens(self, block: Any) -> list[Token] | None:
        """None if the block holds anything but words that stand by themselves."""
        # Indexing lxml's children takes linear time, so a very long block is walked instead.
        if not 0 < len(block) < _LONGEST or len(block[-1]):
            return None
        markup = etree.tostring(block, encoding=str, with_tail=False)
        inside = markup[markup.index(">") + 1 : markup.rindex("<")]
        # A piece runs from the end tag of one word to that of the next.
        *pieces, rest = f"w>{_ID.sub('', inside)}".split("</")
        if not _AFTER_A_WORD.fullmatch(rest):
            return None
        if len(self._known) > _MOST_KEPT:
            self._known.clear()
        tokens: list[Any] = list(map(self._known.get, pieces))
        if all(tokens):
            return tokens
        for place, piece in enumerate(pieces):
            tokens[place] = tokens[place] or self._learned(piece, block, place)
            if not tokens[place]:
                return None
        return tokens

    def _learned(self, piece: str, block: Any, place: int) -> Token | None:
        if not (found := _PLAIN.fullmatch(piece)):
            return None
        word = block[place]
        token, joins_left, is_part = word_token(
            word.text or "", found[1] != "w", *attributes_of(word)
        )
        if len(word) or joins_left or is_part or not token.form:
            return None
        self._known[piece] = token
        return token


def attributes_of(word: Any) -> list[tuple[str, str]]:
    """Without the id, which would make each word a new one."""
    attributes = word.items()
    return attributes[1:] if attributes and attributes[0][0] == ID else attributes


@lru_cache(maxsize=1 << 17)
def word_token(text: str, is_mark: bool, *attributes: tuple[str, str]) -> tuple[Token, bool, bool]:
    """The token, whether it joins the one before, and whether it is a later part of that."""
    get, form = dict(attributes).get, " ".join(text.split())
    lemma = get("lemma") or get("hw") or (form if is_mark else "_")
    tags = _tags(get("msd"), get("c5"), get("ana"), get("pos") or get("type") or "_", is_mark)
    # The BNC keeps the space inside the word.
    is_joined = get("join") in ("right", "both") or (
        get("c5") is not None and not text[-1:].isspace()
    )
    token = Token(form, lemma, *tags, 0, "_", NO_SPACE_AFTER * is_joined)
    return token, get("join") in ("left", "both"), get("part") in ("M", "F")


@lru_cache(maxsize=1 << 14)
def _tags(
    msd: str | None, c5: str | None, ana: str | None, pos: str, is_mark: bool
) -> tuple[str, str, str]:
    """The tag, the fine tag and the features."""
    features = dict(item.partition("=")[::2] for item in (msd or "").split("|") if "=" in item)
    tag = features.pop("UPosTag", None) or features.pop("UposTag", None) or pos
    # The BNC's own tag is the fine one, and tells more than its pos.
    tag = tag if c5 is None else "_"
    return (
        "PUNCT" if is_mark and tag == "_" else tag,
        c5 or (ana or "_").rpartition(":")[2].lstrip("#"),
        "|".join(map("=".join, features.items())) or "_",
    )
