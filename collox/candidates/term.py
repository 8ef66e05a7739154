"""Terms: one to five adjacent words that could name a concept."""

from functools import cache

import numpy as np
import pyarrow.compute as pc

from collox.candidates.kinds import KINDS
from collox.candidates.longer.levels import Span
from collox.candidates.longer.runs import RunFinder, RunTest
from collox.candidates.settings import Counting
from collox.runtime.compiled import compiled, inlined
from collox.text.lexicon import Lexicon
from collox.text.tokens import SLICE_TOKENS, Text

_LONGEST = KINDS["term"].members
_OTHER, _NOUN, _ADJECTIVE, _PREPOSITION, _ARTICLE, _INSIDE = range(6)
_CLASSES = {
    "NOUN": _NOUN,
    "PROPN": _NOUN,
    "ADJ": _ADJECTIVE,
    "ADP": _PREPOSITION,
    "NUM": _INSIDE,
    "X": _INSIDE,
}
_MODIFYING = ("amod", "compound")
_POSTPOSED_SHARE = 0.1
_NOUN_SHARE = 0.1
"""A word alone is a candidate if it is a noun this often, as "vote" is, though mostly a verb."""


def finder(text: Text, counting: Counting) -> RunFinder:
    return RunFinder(
        text, 1, _LONGEST, (_noun_phrases if text.lexicon.is_universal else _content_ends)(text)
    )


def _content_ends(text: Text) -> RunTest:
    """Without tags: a word with letters at either end, and no function word."""

    @cache
    def may_end() -> np.ndarray:
        return text.derived(has_letters) & ~text.lexicon.is_function

    def select(span: Span) -> np.ndarray:
        ends = may_end()[text.words_at(np.arange(*span))]
        return np.array([ends & np.roll(ends, -level) for level in range(_LONGEST)])

    return select


def _noun_phrases(text: Text) -> RunTest:
    lexicon = text.lexicon

    def classes(span: Span) -> np.ndarray:
        words = text.words_at(np.arange(*span))
        tag = lexicon.tag_of[words]
        found = np.array([_CLASSES.get(name, _OTHER) for name in lexicon.tags], np.int8)[tag]
        found[lexicon.is_article[words]] = _ARTICLE
        # A participle that modifies a noun, as in "operating system".
        modifies = np.isin(text.relations, _MODIFYING)[text.tokens.relation[slice(*span)]]
        found[modifies & (np.array(lexicon.tags) == "VERB")[tag]] = _ADJECTIVE
        # Some tag sets make an adjective of the number in a date.
        found[np.isin(found, (_NOUN, _ADJECTIVE)) & ~text.derived(has_letters)[words]] = _INSIDE
        return found

    @cache
    def has_adjectives_last() -> bool:
        """Whether the language often sets an adjective after its noun, as French and Czech do."""
        found = classes((0, min(len(text), SLICE_TOKENS)))
        last, first = (
            np.sum((found[:-1] == one) & (found[1:] == two))
            for one, two in ((_NOUN, _ADJECTIVE), (_ADJECTIVE, _NOUN))
        )
        return bool(last > _POSTPOSED_SHARE * first)

    @cache
    def may_be_noun() -> np.ndarray:
        return (tag_share(lexicon, "NOUN") >= _NOUN_SHARE) & text.derived(has_letters)

    def select(span: Span) -> np.ndarray:
        found, head = classes(span), text.tokens.head[slice(*span)]
        relation = text.tokens.relation[slice(*span)]
        if has_adjectives_last():
            # A participle straight after its noun, as in "crime organisé".
            found[np.isin(text.relations, "acl")[relation] & (head == -1)] = _ADJECTIVE
        # Parsers disagree on which later noun the first of a compound hangs on.
        is_loose = np.isin(text.relations, "compound")[relation]
        chosen = _is_noun_phrase(found, head, is_loose, has_adjectives_last(), _LONGEST)
        chosen[0] |= may_be_noun()[text.words_at(np.arange(*span))]
        return chosen

    return select


def has_letters(text: Text) -> np.ndarray:
    return pc.match_substring_regex(text.lexicon.words["text"], r"\pL").to_numpy()


def tag_share(lexicon: Lexicon, tag: str) -> np.ndarray:
    """For each word, how much of the time its spelling has this tag."""
    spelling, frequency = lexicon.spelling_of, lexicon.frequency
    tagged = np.bincount(spelling, frequency * pc.equal(lexicon.words["pos"], tag).to_numpy())
    return (tagged / np.bincount(spelling, frequency).clip(1))[spelling]


@compiled
def _is_noun_phrase(
    classes: np.ndarray,
    head: np.ndarray,
    is_loose: np.ndarray,
    has_adjectives_last: bool,
    longest: int,
) -> np.ndarray:
    """Adjectives and nouns, and at most one preposition with its article after a noun. With a parse,
    they must also hang together, under a noun."""
    found = np.zeros((longest, len(classes)), np.bool_)
    for start in range(len(classes)):
        has_noun = has_preposition = False
        for level in range(min(longest, len(classes) - start)):
            kind = classes[start + level]
            if kind == _PREPOSITION and has_noun and not has_preposition:
                has_noun, has_preposition = False, True
            elif not (
                kind in (_NOUN, _ADJECTIVE)
                or (level and kind == _INSIDE)
                or (level and kind == _ARTICLE and classes[start + level - 1] == _PREPOSITION)
            ):
                break
            has_noun = has_noun or kind == _NOUN
            if kind == _NOUN or (kind == _ADJECTIVE and has_noun and has_adjectives_last):
                found[level, start] = _hangs_together(classes, head, is_loose, start, start + level)
    return found


@inlined
def _hangs_together(
    classes: np.ndarray, head: np.ndarray, is_loose: np.ndarray, first: int, last: int
) -> bool:
    roots = 0
    for at in range(first, last + 1):
        is_modifier = at < last and (
            is_loose[at] or (classes[at] == _ADJECTIVE and is_loose[at + 1])
        )
        if head[at] and not (first <= at + head[at] <= last or (is_modifier and head[at] > 0)):
            roots += 1 if classes[at] == _NOUN else 2
    return roots <= 1
