"""A query as Glushkov's automaton. Each token that it names is a state, and a bit of a 64-bit set."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial, reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from collox.errors import ColloxError
from collox.lookup.search.attributes import evaluate_test
from collox.lookup.search.global_conditions import GlobalCondition, compile_global_condition
from collox.lookup.search.pos import resolve_pos
from collox.lookup.search.syntax import (
    Anchor,
    AnyOf,
    Chain,
    Choice,
    Condition,
    LabelledToken,
    Pattern,
    Query,
    Repeat,
    Test,
    evaluate_condition,
    list_leaves,
)
from collox.store.corpus import Corpus

MOST_STATES = 64
_MOST_RELATION_GROUPS = 16
_MOST_SECONDS = 3


class Automaton(NamedTuple):
    states: np.ndarray
    """At [group of relations, entry], the states that such a token fits."""
    group: np.ndarray
    """For each relation."""
    first: np.uint64
    last: np.uint64
    first_at_start: np.uint64
    last_at_end: np.uint64
    """These replace `first` and `last` at a sentence boundary, where `<s>` or `</s>` holds."""
    following: np.ndarray
    preceding: np.ndarray
    """At [k, byte], the states that follow or precede any of those in byte k of a set."""
    can_end: np.ndarray
    """For each entry, whether a match can end with it. This table is small enough for a processor's cache."""


class Compiled(NamedTuple):
    automaton: Automaton
    parts: list[int]
    """The states of each part of the query."""
    absent: list[str]
    """The parts that no token of the corpus fits."""
    global_condition: GlobalCondition | None
    notices: list[str]
    """Messages on how ambiguous parts of the query were interpreted."""

    @property
    def label_states(self) -> np.ndarray:
        if self.global_condition is None:
            return np.zeros(0, np.uint64)
        return self.global_condition.label_states


class _Piece(NamedTuple):
    first: int = 0
    last: int = 0
    may_be_empty: bool = True


@dataclass
class _Builder:
    can_occur: Callable[[Pattern], bool]
    conditions: list[Condition] = field(default_factory=list)
    following: list[int] = field(default_factory=list)
    label_states: Counter[str] = field(default_factory=Counter)
    anchor_states: Counter[Anchor] = field(default_factory=Counter)

    def add(self, pattern: Pattern) -> _Piece:
        if isinstance(pattern, Chain):
            return reduce(self.joined, map(self.add, pattern.parts), _Piece())
        if isinstance(pattern, Choice):
            pieces = [self.add(part) for part in filter(self.can_occur, pattern.parts)] or [
                self.add(pattern.parts[0])
            ]
            firsts, lasts, may_be_empty = zip(*pieces, strict=True)
            return _Piece(sum(firsts), sum(lasts), any(may_be_empty))
        if isinstance(pattern, Repeat):
            return self._repeated(pattern)
        if len(self.conditions) == MOST_STATES:
            raise ColloxError(
                f"A query may name {MOST_STATES} tokens, counting each repetition, and this one names more."
            )
        state = 1 << len(self.conditions)
        if isinstance(pattern, LabelledToken):
            self.label_states[pattern.label] |= state
            pattern = pattern.condition
        elif isinstance(pattern, Anchor):
            # No token satisfies an anchor's state. `_skip_anchors` steps over it at a boundary.
            self.anchor_states[pattern] |= state
            pattern = AnyOf(())
        self.conditions.append(pattern)
        self.following.append(0)
        return _Piece(state, state, False)

    def _repeated(self, pattern: Repeat) -> _Piece:
        whole = _Piece()
        for copy in range(pattern.most or max(1, pattern.least)):
            piece = self.add(pattern.part)
            whole = self.joined(
                whole, piece._replace(may_be_empty=piece.may_be_empty or copy >= pattern.least)
            )
        if pattern.most is None:
            self.joined(piece, piece)
        return whole

    def joined(self, one: _Piece, two: _Piece) -> _Piece:
        for state in range(len(self.following)):
            self.following[state] |= two.first * (one.last >> state & 1)
        return _Piece(
            one.first | two.first * one.may_be_empty,
            two.last | one.last * two.may_be_empty,
            one.may_be_empty and two.may_be_empty,
        )


def compiled_query(corpus: Corpus, query: Query) -> Compiled:
    # Neither loading the text nor waiting for a busy processor counts against the query.
    _ = corpus.text
    deadline = time.thread_time() + _MOST_SECONDS
    masks: dict[Test, np.ndarray] = {}
    notices: dict[str, None] = {}

    def get_mask(test: Test) -> np.ndarray:
        if (key := replace(test, place=0)) not in masks:
            if time.thread_time() > deadline:
                raise ColloxError(
                    "This query has too many patterns for a vocabulary of this size. Shorten it."
                )
            resolved_test, notice = resolve_pos(corpus, test, query.text)
            masks[key] = evaluate_test(corpus, resolved_test, query.text)
            if notice:
                notices[notice] = None
        return masks[key]

    @cache
    def can_occur(pattern: Pattern) -> bool:
        if isinstance(pattern, Chain | Choice):
            return (all if isinstance(pattern, Chain) else any)([*map(can_occur, pattern.parts)])
        if isinstance(pattern, LabelledToken):
            return can_occur(pattern.condition)
        return not isinstance(pattern, Test) or bool(get_mask(pattern).any())

    builder = _Builder(can_occur)
    whole = _Piece()
    parts = []
    for part in query.parts:
        before = len(builder.conditions)
        whole = builder.joined(whole, builder.add(part))
        parts.append((1 << len(builder.conditions)) - (1 << before))
    count = len(builder.conditions)
    if whole.may_be_empty or sum(builder.anchor_states.values()).bit_count() == count:
        raise ColloxError(
            "Every token of this query is optional, so it matches nothing at all. Require one."
        )
    following = builder.following
    preceding = [
        sum((following[one] >> two & 1) << one for one in range(count)) for two in range(count)
    ]
    start_anchors = builder.anchor_states[Anchor.SENTENCE_START]
    end_anchors = builder.anchor_states[Anchor.SENTENCE_END]
    if (
        _get_neighbours(start_anchors, preceding) & ~start_anchors
        or _get_neighbours(end_anchors, following) & ~end_anchors
    ):
        raise ColloxError(
            "A match across sentences is unsupported: nothing may precede <s> or follow </s>."
        )
    last_at_end = _skip_anchors(whole.last, end_anchors, preceding)
    states, group = _states(corpus, builder.conditions, get_mask)
    automaton = Automaton(
        states=states,
        group=group,
        first=np.uint64(whole.first),
        last=np.uint64(whole.last),
        first_at_start=np.uint64(_skip_anchors(whole.first, start_anchors, following)),
        last_at_end=np.uint64(last_at_end),
        following=_by_bytes(following),
        preceding=_by_bytes(preceding),
        can_end=(states & np.uint64(last_at_end)).any(0),
    )
    global_condition = None
    if query.global_condition is not None:
        global_condition = compile_global_condition(
            corpus, query.global_condition, builder.label_states, get_mask
        )
    absent = [
        label for part, label in zip(query.parts, query.labels, strict=True) if not can_occur(part)
    ]
    return Compiled(automaton, parts, absent, global_condition, list(notices))


def _get_neighbours(states: int, neighbours: list[int]) -> int:
    return reduce(or_, (bits for state, bits in enumerate(neighbours) if states >> state & 1), 0)


def _skip_anchors(states: int, anchors: int, neighbours: list[int]) -> int:
    """Return `states` and every state that they reach through `anchors` alone."""
    while (reached := states | _get_neighbours(states & anchors, neighbours)) != states:
        states = reached
    return states


def _states(
    corpus: Corpus, conditions: list[Condition], get_mask: Callable[[Test], np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """Relations that the query cannot tell apart are one group."""
    text = corpus.text
    outcomes = [
        get_mask(leaf)
        for condition in conditions
        for leaf in list_leaves(condition)
        if isinstance(leaf, Test) and leaf.attribute == "deprel"
    ]
    _, examples, group = np.unique(
        [np.zeros(len(text.relations), bool), *outcomes],
        axis=1,
        return_index=True,
        return_inverse=True,
    )
    if len(examples) > _MOST_RELATION_GROUPS:
        raise ColloxError("This query tests too many different relations. Shorten it.")

    def get_type_mask(test: Test, relation: int) -> np.ndarray:
        return get_mask(test)[relation] if test.attribute == "deprel" else get_mask(test)

    states = np.zeros((len(examples), len(text.lexicon.entries)), np.uint64)
    for condition in set(conditions):
        bits = np.uint64(
            sum(1 << state for state, one in enumerate(conditions) if one == condition)
        )
        for row, relation in zip(states, examples, strict=True):
            row |= bits * evaluate_condition(condition, partial(get_type_mask, relation=relation))
    return states, group


def _by_bytes(neighbours: list[int]) -> np.ndarray:
    sets = np.array(neighbours + [0] * (MOST_STATES - len(neighbours)), np.uint64).reshape(8, 1, 8)
    has_bit = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
    return np.bitwise_or.reduce(sets * has_bit, axis=2)
