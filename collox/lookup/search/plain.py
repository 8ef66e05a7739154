"""The plain notation: words, with * for any, | for either, and tags in capitals."""

import re
from collections.abc import Callable, Iterator
from itertools import combinations, pairwise

import regex

from collox.lookup.search.regexes import escape_literal
from collox.lookup.search.syntax import AllOf, Chain, Choice, Not, Pattern, Query, QueryError, Test
from collox.text.words import UPOS

EXAMPLE = "take * of"
_JOINT = regex.compile(r"(?<=[^\w*])(?=.)|(?<=.)(?=[^\w*]|n't$)")
_MOST_JOINTS = 4


def parse(text: str, is_token: Callable[[str], bool]) -> Query:
    """`is_token` says whether the corpus has a word."""
    words = list(re.finditer(r"(?:[^ |]| ?\| ?)+", text))
    parts = (Choice(tuple(_readings(text, word, is_token))) for word in words)
    return Query(text, tuple(parts), tuple(word[0] for word in words))


def _readings(text: str, word: re.Match[str], is_token: Callable[[str], bool]) -> Iterator[Pattern]:
    place = word.start()
    for typed in map(str.strip, word[0].split("|")):
        if not typed:
            raise QueryError("A word must stand on each side of |.", text, place, "strong|weak tea")
        if typed in UPOS:
            yield Test("upos", typed, False, place)
        elif not typed.strip("*"):
            yield Not(Test("punctuation", "", False, place))
        else:
            yield _word("text", typed, place)
            yield Chain((_word("written", typed, place), AllOf()))
            # The corpus may have several tokens for what is typed as one: well-known, don't.
            for pieces in _cuts(typed.replace("’", "'")):
                if all("*" in piece or is_token(piece) for piece in pieces):
                    yield Chain(tuple(_word("text", piece, place) for piece in pieces))


def _word(attribute: str, typed: str, place: int) -> Test:
    pattern = ".*".join(map(escape_literal, typed.split("*")))
    return Test(attribute, pattern, True, place)


def _cuts(typed: str) -> Iterator[list[str]]:
    joints = [found.start() for found in _JOINT.finditer(typed)]
    sizes = range(1, len(joints) + 1) if len(joints) <= _MOST_JOINTS else [len(joints)]
    for chosen in (one for size in sizes for one in combinations(joints, size)):
        yield [typed[start:stop] for start, stop in pairwise([0, *chosen, len(typed)])]
