"""The company that a word keeps: by grammatical relation, or within a window.

In every row f1 belongs to the headword and f2 to the collocate, and all are counted in pair
tokens, as candidates are.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
import pandas as pd

from collox import __version__
from collox.candidates.occurrences import group_by_key
from collox.errors import ColloxError
from collox.lists.listing import DEFAULT_MEASURE
from collox.lookup import margins
from collox.lookup.headwords import Headword, find_headword, headword_at
from collox.lookup.links import Links, grammar_of
from collox.lookup.profile import Profile
from collox.runtime.access import bound
from collox.runtime.parallel import in_order, spans
from collox.runtime.progress import Progress, reported
from collox.store.columns import cached_columns
from collox.store.corpus import Corpus, kept
from collox.text.tallies import merged, tally
from collox.text.tokens import Text
from collox.text.words import TAG_NAMES

WIDEST_SPAN = 20
MOST_WINDOW_TOKENS = 100_000_000
UNPARSED_SPAN = 3
"""Without a parse, a profile looks this many words to each side."""
STORED_OCCURRENCES = 1_000_000
"""The links of a word with so many are kept in the cache."""
_MINOR_PREPOSITION_SHARE = 0.01
_GROUPED = {"key": np.int64, "f": np.int64, "node": np.int64, "offset": np.int32}

Found = tuple[np.ndarray, np.ndarray, np.ndarray]


def collocates(
    corpus: Corpus,
    word: str,
    pos: str | None = None,
    by: str = DEFAULT_MEASURE,
    min_freq: int = 3,
    top: int | None = None,
    window: tuple[int, int] | None = None,
    where: Sequence[str] = (),
) -> pd.DataFrame:
    """A word's collocates by relation, or in a `window` of so many words left and right."""
    headword = replace(find_headword(corpus, word, pos), where=tuple(where))
    profile = window_profile(headword, *window) if window else word_profile(headword)
    return profile.table(by, min_freq, top)


@kept(8)
def word_profile(headword: Headword) -> Profile:
    return _by_relation(headword) if headword.corpus.about.is_parsed else _by_side(headword)


def prepare_profiles(corpus: Corpus, progress: Progress) -> None:
    """Do now what the first profile of a large corpus, and those of its commonest words, would wait for."""
    progress(0, "Preparing word profiles")
    margins.link_margins(corpus, ())
    lexicon = corpus.text.lexicon
    common = np.flatnonzero((lexicon.frequency >= STORED_OCCURRENCES) & ~lexicon.is_punctuation)
    for number in reported(common.tolist(), progress, "Preparing word profiles"):
        _linked(headword_at(corpus, number))


def _linked(headword: Headword) -> Sequence[np.ndarray]:
    if headword.where or headword.frequency < STORED_OCCURRENCES:
        return _links_of(headword)
    folder = headword.corpus.cache / f"links-{__version__}-{headword.first}"
    return cached_columns(folder, _GROUPED, lambda: [_links_of(headword)])


def _links_of(headword: Headword) -> Sequence[np.ndarray]:
    corpus = headword.corpus
    text, grammar, is_symmetric = corpus.text, grammar_of(corpus), margins.symmetric_codes(corpus)
    low, high = entries = text.entries_of(headword.first, headword.last)
    sentences = headword.sentences

    def find(span: tuple[int, int]) -> list[Found]:
        links, found = grammar.links(sentences[slice(*span)], entries), []
        for collocate_is_head in False, True:
            entry = text.tokens.entry[links.dependant if collocate_is_head else links.head]
            own = Links(*(column.compress((entry >= low) & (entry < high)) for column in links))
            node, other = (
                (own.dependant, own.head) if collocate_is_head else (own.head, own.dependant)
            )
            keys = margins.slot_keys(text, own, is_symmetric, collocate_is_head)
            found.append((keys, node, (other - node).astype(np.int32)))
        return found

    return _grouped(
        list(chain.from_iterable(in_order(find, spans(len(sentences), margins.SENTENCES_AT_ONCE))))
    )


def _by_relation(headword: Headword) -> Profile:
    """Margins and N are those of the one relation, whatever the order of its words."""
    corpus, (key, f, node, offset) = headword.corpus, _linked(headword)
    rows, words, grammar = (
        _rows(corpus.text, key, f),
        len(corpus.text.lexicon.words),
        grammar_of(corpus),
    )
    slots, row_slot = np.unique(rows["key"] // words, return_inverse=True)
    relations = [grammar.relation(slot // 2) for slot in slots.tolist()]
    keys, totals = margins.link_margins(corpus, headword.where)
    at = np.searchsorted(keys, rows["key"])
    per_slot = pd.DataFrame(
        {
            "relation": [
                str(relation[slot % 2]) for relation, slot in zip(relations, slots, strict=True)
            ],
            "is_minor": np.array([relation.is_grammatical for relation in relations], bool),
            "preposition": [grammar.preposition(slot // 2) for slot in slots.tolist()],
            "is_head": slots % 2 == 1,
            "f1": np.bincount(row_slot, rows["f"], len(slots)).astype(np.int64),
            "n": totals[np.searchsorted(keys, (slots + 1) * words)]
            - totals[np.searchsorted(keys, slots * words)],
        }
    )
    per_slot["is_minor"] |= per_slot["f1"] < _MINOR_PREPOSITION_SHARE * len(node) * (
        per_slot["preposition"] != ""
    )
    rows = rows.join(per_slot.iloc[row_slot].reset_index(drop=True)).assign(
        f2=totals[at + 1] - totals[at]
    )
    return Profile(headword, node, offset, rows)


def _by_side(headword: Headword) -> Profile:
    words = len(headword.corpus.text.lexicon.words)
    before, after = (
        window_profile(headword, UNPARSED_SPAN, 0),
        window_profile(headword, 0, UNPARSED_SPAN),
    )
    sides = (
        before.rows.assign(side=" before"),
        after.rows.assign(side=" after", key=after.rows["key"] + words),
    )
    rows = pd.concat(sides, ignore_index=True)
    untagged = rows["is_open"].map({True: "words", False: "frequent words"})
    names = (
        rows["pos"]
        .map(TAG_NAMES)
        .astype("str")
        .fillna(rows["pos"])
        .where(rows["pos"] != "", untagged)
    )
    found = np.append(before.node, after.node), np.append(before.offset, after.offset)
    return Profile(
        headword, *found, rows.assign(relation=names + rows["side"], is_minor=~rows["is_open"])
    )


@kept(4)
def window_profile(headword: Headword, left: int, right: int) -> Profile:
    """Collocates within so many tokens on each side, in the same sentence. f1 is all the
    collocates of the headword, f2 how often this one is a collocate of any word, N all of those."""
    if headword.corpus.text.lexicon.is_punctuation[headword.first]:
        raise ColloxError("Punctuation has no collocates.")
    return in_windows(headword, positions := headword.positions, positions, left, right)


def in_windows(
    headword: Headword, first: np.ndarray, last: np.ndarray, left: int, right: int
) -> Profile:
    """The same beside runs of tokens."""
    if not (min(left, right) >= 0 and 0 < max(left, right) <= WIDEST_SPAN):
        raise ColloxError(
            f"Each span must be from 0 to {WIDEST_SPAN} words, and one must be more than 0."
        )
    text = headword.corpus.text
    bound("tokens in a word's windows", len(first) * (left + right))
    if len(first) * (left + right) > MOST_WINDOW_TOKENS:
        raise ColloxError(
            f"These windows hold over {MOST_WINDOW_TOKENS:,} tokens. Choose narrower ones."
        )
    start, stop = text.sentences_around(first)

    def find(offset: int) -> Found:
        positions = first if offset < 0 else last
        node = positions[(positions + offset >= start) & (positions + offset < stop)]
        word = text.words_at(node + offset)
        kept = ~text.lexicon.is_punctuation[word]
        return word[kept].astype(np.int64), node[kept], np.full(kept.sum(), offset, np.int32)

    key, f, node, offset = _grouped(list(in_order(find, filter(None, range(-left, right + 1)))))
    rows, totals = (
        _rows(text, key, f),
        margins.window_margins(headword.corpus, headword.where, left, right),
    )
    counts = {"f1": len(node), "f2": totals[rows["key"]], "n": totals.sum()}
    return Profile(
        headword,
        node,
        offset,
        rows.assign(relation="window", is_minor=False, preposition="", is_head=False, **counts),
    )


def _grouped(parts: list[Found]) -> Sequence[np.ndarray]:
    """From the key, node and offset of co-occurrences, the columns of _GROUPED."""
    key, f = merged(in_order(lambda part: tally(part[0].copy()), parts))
    return key, f, *group_by_key(key, f, lambda part: part, parts)[1:]


def _rows(text: Text, key: np.ndarray, f: np.ndarray) -> pd.DataFrame:
    words = text.lexicon.words.select(["text", "pos", "is_open"]).take(
        key % len(text.lexicon.words)
    )
    return words.rename_columns({"text": "collocate"}).to_pandas().assign(key=key, f=f)
