"""Running a query, and counting what it matched."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.candidates.longer.levels import sentence_slices
from collox.candidates.occurrences import Hits
from collox.errors import ColloxError, UnknownNameError
from collox.lookup.concordance import Concordance
from collox.lookup.headwords import documents_in
from collox.lookup.search import scans
from collox.lookup.search.attributes import get_attribute, is_token
from collox.lookup.search.automaton import Compiled, compiled_query
from collox.lookup.search.label_matcher import LabelMatcher
from collox.lookup.search.notation import parse_query
from collox.lookup.search.syntax import Query
from collox.runtime.access import bound
from collox.runtime.parallel import in_order, spans
from collox.store.corpus import Corpus, kept
from collox.text.tokens import Tokens, runs
from collox.text.words import counted

LONGEST_QUERY = 500
MOST_MATCHES = 20_000_000
COUNTED_BY = ("form", "lemma")
_MOST_STEPS = 200_000_000
_SLICE_TOKENS = 1 << 18


@dataclass(frozen=True, eq=False)
class Search:
    corpus: Corpus
    query: Query
    where: tuple[str, ...]
    compiled: Compiled
    first: np.ndarray
    last: np.ndarray
    bindings: np.ndarray
    """At [label, match], the label's offset from `first`, or -1. Only for a global condition."""

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def concordance(self) -> Concordance:
        return Concordance(self.corpus, Hits(self.first[None], self.last[None]))

    @cached_property
    def summary(self) -> str:
        text = self.corpus.text
        sizes = np.diff(text.document_bounds)[documents_in(self.corpus, self.where)]
        documents = np.count_nonzero(np.diff(np.searchsorted(self.first, text.document_bounds)))
        noun, rate = "match" if len(self) == 1 else "matches", 1e6 * len(self) / sizes.sum()
        return (
            f"{len(self):,} {noun}, {rate:,.1f} per million tokens, "
            f"in {documents:,} of {counted(len(sizes), 'document')}."
        )

    @property
    def facts(self) -> dict[str, str]:
        return {
            "Corpus": self.corpus.name,
            "Query": self.query.text,
            "In": ", ".join(self.where) or "all documents",
        }

    @property
    def notices(self) -> list[str]:
        return self.compiled.notices

    @property
    def advice(self) -> str:
        """Why nothing was found, as far as that is known."""
        absent = self.compiled.absent
        return f"No token of {self.corpus.name} fits {absent[0]}." if absent else "Nothing matches."


def search(corpus: Corpus, typed: str, where: tuple[str, ...] = ()) -> Search:
    if len(typed) > LONGEST_QUERY:
        raise ColloxError(
            f"A query may have {LONGEST_QUERY} characters, and this one has {len(typed):,}."
        )
    printable = "".join(
        sign if sign.isprintable() or unicodedata.category(sign) == "Cf" else " " for sign in typed
    )
    found = _search(corpus, unicodedata.normalize("NFC", " ".join(printable.split())), where)
    bound("matches of a search", len(found))
    return found


@kept(8)
def _search(corpus: Corpus, text: str, where: tuple[str, ...]) -> Search:
    query = parse_query(text, partial(is_token, corpus))
    compiled = compiled_query(corpus, query)
    is_chosen = documents_in(corpus, where) if where else None

    def scan_slice(span: tuple[int, int]) -> tuple[np.ndarray, int]:
        tokens = Tokens(*(column[slice(*span)] for column in corpus.text.tokens))
        matches, step_count = _find_matches(compiled, tokens, query.strategy)
        matches[:2] += span[0]
        if is_chosen is not None:
            matches = matches[:, is_chosen[corpus.text.documents_at(matches[0])]]
        return matches, step_count

    batches = [np.zeros((2 + len(compiled.label_states), 0), np.int64)]
    match_count = 0
    total_steps = 0
    slices = [] if compiled.absent else sentence_slices(corpus.text, _SLICE_TOKENS)
    for matches, step_count in in_order(scan_slice, slices, ahead=8):
        batches.append(matches)
        match_count += matches.shape[1]
        total_steps += step_count
        _check_step_count(total_steps)
        if match_count > MOST_MATCHES:
            raise ColloxError(f"This query has over {MOST_MATCHES:,} matches. Narrow it.")
    matches = np.concatenate(batches, axis=1)
    return Search(
        corpus, query, where, compiled, first=matches[0], last=matches[1], bindings=matches[2:]
    )


def _find_matches(compiled: Compiled, tokens: Tokens, strategy: str) -> tuple[np.ndarray, int]:
    """Return the matches in whole sentences, and the step count.

    Each match is a column: its first position, its last, and the offset of each label.
    """
    automaton = compiled.automaton
    is_longest = strategy == "longest"
    starts, viable = scans.find_starts(automaton, tokens.entry, tokens.relation, tokens.flags)
    if compiled.global_condition is None:
        ends, step_count = scans.find_ends(
            automaton, starts, viable, tokens.flags, is_longest=is_longest, max_steps=_MOST_STEPS
        )
        matches = np.stack([starts, ends], dtype=np.int64)
    else:
        matcher = LabelMatcher(automaton, compiled.global_condition, tokens, viable, is_longest)
        matches, step_count = matcher.find_matches(starts, _MOST_STEPS)
    _check_step_count(step_count)
    return matches[:, _select_nested(matches[1], strategy)], step_count


def _check_step_count(step_count: int) -> None:
    if step_count > _MOST_STEPS:
        raise ColloxError(
            "This query's matches are too many and too long. Limit its repeats, as in []{0,5}."
        )


def _select_nested(last: np.ndarray, strategy: str) -> np.ndarray:
    """Return a mask of the matches that CWB keeps. `last` is ordered by their distinct starts."""
    is_kept = np.ones(len(last), bool)
    if strategy == "shortest":
        is_kept[:-1] = last[:-1] < np.minimum.accumulate(last[::-1])[::-1][1:]
    elif strategy == "longest":
        is_kept[1:] = last[1:] > np.maximum.accumulate(last)[:-1]
    elif strategy == "standard":
        by_end = np.argsort(last, kind="stable")
        is_kept[by_end[1:]] = np.diff(last[by_end]) > 0
    return is_kept


@dataclass(frozen=True)
class Tally:
    """The different things that a search matched, commonest first."""

    search: Search
    by: str
    f: np.ndarray
    examples: np.ndarray
    """The start and the stop of one occurrence of each."""
    row_of: np.ndarray
    """For each match."""

    def rows(self, start: int, stop: int) -> pa.Table:
        text = self.search.corpus.text
        offsets, positions = runs(*self.examples[:, start:stop])
        words = text.lexicon.entries[self.by].take(text.tokens.entry[positions]).combine_chunks()
        joined = pc.binary_join(
            pa.LargeListArray.from_arrays(offsets, words), pa.scalar(" ", words.type)
        )
        return pa.table({"match": joined, "f": self.f[start:stop]})

    def batches(self, top: int | None = None) -> Iterator[pa.Table]:
        return (self.rows(*span) for span in spans(len(self.f[:top]), 50_000) or [(0, 0)])

    def concordance(self, row: int) -> Concordance:
        return self.search.concordance.narrowed(self.row_of == row)


def tally(found: Search, by: str, part: int | None = None) -> Tally:
    """Of whole matches, or of what one part of the query took, counting from 1."""
    if by not in COUNTED_BY:
        raise UnknownNameError("thing to count by called", by, COUNTED_BY)
    if part is not None and not 1 <= part <= len(found.query.parts):
        raise ColloxError(f"This query has the parts 1 to {len(found.query.parts)}.")
    return _tally(found, by, part)


@kept(4)
def _tally(found: Search, by: str, part: int | None) -> Tally:
    tokens, ends = found.corpus.text.tokens, (found.first, found.last + 1)
    if part is not None:
        ends = scans.find_part_spans(
            found.compiled.automaton,
            entry=tokens.entry,
            relation=tokens.relation,
            flags=tokens.flags,
            firsts=found.first,
            lasts=found.last,
            label_states=found.compiled.label_states,
            bindings=found.bindings,
            part_states=np.uint64(found.compiled.parts[part - 1]),
        )
    hashes = scans.fingerprints(tokens.entry, get_attribute(found.corpus, by).value_ids, *ends)
    # Numbered in order of appearance, which then settles ties.
    row_of = np.asarray(pa.array(hashes).dictionary_encode().indices)
    f, example = np.bincount(row_of), np.zeros(row_of.max(initial=-1) + 1, np.int64)
    example[row_of] = np.arange(len(row_of))
    order = np.argsort(-f, kind="stable")
    return Tally(found, by, f[order], np.array(ends)[:, example[order]], np.argsort(order)[row_of])
