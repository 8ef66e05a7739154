"""Run an automaton while tracking which token each label matched, for a global condition."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from collox.errors import ColloxError
from collox.lookup.search.automaton import Automaton
from collox.lookup.search.global_conditions import UNBOUND, GlobalCondition
from collox.runtime.parallel import spans
from collox.text.chunk import SENTENCE_START
from collox.text.tokens import Tokens

_BATCH_SIZE = 1 << 15
"""The number of starts that are matched together."""
_MAX_PATHS = 32 * _BATCH_SIZE
_MAX_BATCH_STEPS = 500 * _BATCH_SIZE
_ITERATION_STEPS = 1000
"""The fixed cost of one iteration's NumPy calls, in steps."""
_MERGE_STEPS = 8
"""The cost of sorting one path to merge duplicates, in steps."""


class _Paths(NamedTuple):
    """Partial matches of equal length: one for each start and assignment of labels."""

    starts: np.ndarray
    active: np.ndarray
    """The states that consumed the current token."""
    bindings: np.ndarray
    """At [label, path], an offset from the start, or `UNBOUND`."""

    def select(self, mask: np.ndarray) -> _Paths:
        if mask.all():
            return self
        indices = np.flatnonzero(mask)
        return _Paths(*(column.take(indices, axis=-1) for column in self))


@dataclass(frozen=True)
class LabelMatcher:
    """Advances all partial matches together, one token an iteration."""

    automaton: Automaton
    condition: GlobalCondition
    tokens: Tokens
    viable: np.ndarray
    """The viable states of each token, from `scans.find_starts`."""
    is_longest: bool

    def find_matches(self, starts: np.ndarray, max_steps: int) -> tuple[np.ndarray, int]:
        """Return the shortest or longest match from each start that satisfies the condition.

        Each match is a column: its first position, its last, and the offset of each label. The
        second result is the step count. If it exceeds `max_steps`, the matches are incomplete.
        """
        matches = np.full((2 + len(self.condition.label_states), len(self.viable)), -1, np.int32)
        step_count = 0
        for span in spans(len(starts), _BATCH_SIZE):
            step_count += self._match_batch(starts[slice(*span)].astype(np.int64), matches)
            if step_count > max_steps:
                break
        return matches[:, matches[0] >= 0].astype(np.int64), step_count

    def _match_batch(self, starts: np.ndarray, matches: np.ndarray) -> int:
        """Write each match to `matches[:, start]`, and return the step count."""
        automaton = self.automaton
        is_sentence_start = self.tokens.flags[starts] & SENTENCE_START > 0
        initial = np.where(is_sentence_start, automaton.first_at_start, automaton.first)
        bindings = np.full((len(self.condition.label_states), len(starts)), UNBOUND, np.int32)
        paths = _Paths(starts, initial & self.viable[starts], bindings)
        step_count = 0
        offset = 0
        while len(paths.starts):
            paths, sorted_count = self._bind_labels(paths, offset)
            step_count += max(len(paths.starts) + _MERGE_STEPS * sorted_count, _ITERATION_STEPS)
            if len(paths.starts) > _MAX_PATHS or step_count > _MAX_BATCH_STEPS:
                raise ColloxError(
                    "This query's labels can match in too many ways. Limit its repeats, as in []{0,5}."
                )
            is_sentence_end = self._is_sentence_end[paths.starts + offset]
            final = np.where(is_sentence_end, automaton.last_at_end, automaton.last)
            self._record_matches(paths.select(paths.active & final != 0), offset, matches)
            offset += 1
            next_viable = self.viable.take(paths.starts + offset, mode="clip")
            paths = paths._replace(active=self._follow_states(paths.active) & next_viable)
            is_alive = (paths.active != 0) & ~is_sentence_end
            if not self.is_longest:
                is_alive &= matches[0, paths.starts] < 0
            paths = paths.select(is_alive)
        return step_count

    @cached_property
    def _is_sentence_end(self) -> np.ndarray:
        return np.append(self.tokens.flags[1:] & SENTENCE_START > 0, True)

    def _follow_states(self, active: np.ndarray) -> np.ndarray:
        state_bytes = active.astype("<u8", copy=False).view(np.uint8).reshape(-1, 8)
        following = np.zeros_like(active)
        for index, table in enumerate(self.automaton.following):
            if table.any():
                following |= table.take(state_bytes[:, index])
        return following

    def _bind_labels(self, paths: _Paths, offset: int) -> tuple[_Paths, int]:
        """Fork each path into one for each active label, and one for its unlabelled states.

        The second result is the number of paths that had to be sorted.
        """
        sorted_count = 0
        label_states = self.condition.label_states
        unlabelled = paths.active & ~np.bitwise_or.reduce(label_states)
        forks = [paths._replace(active=unlabelled).select(unlabelled != 0)]
        for label, states in enumerate(label_states):
            labelled = paths.active & states
            fork = paths._replace(active=labelled).select(labelled != 0)
            was_bound = (fork.bindings[label] != UNBOUND).any()
            fork = fork._replace(bindings=fork.bindings.copy())
            fork.bindings[label] = offset
            if was_bound:
                sorted_count += len(fork.starts)
                fork = _merge_duplicates(fork)
            forks.append(fork)
        columns = (np.concatenate(pieces, axis=-1) for pieces in zip(*forks, strict=True))
        return _Paths(*columns), sorted_count

    def _record_matches(self, paths: _Paths, offset: int, matches: np.ndarray) -> None:
        paths = paths.select(self.condition.evaluate(self.tokens, paths.starts, paths.bindings))
        # Of several assignments from one start, prefer later tokens: earlier parts are greedy.
        order = np.lexsort([*paths.bindings[::-1], paths.starts])
        chosen = order[np.diff(paths.starts[order], append=-1) != 0]
        starts = paths.starts[chosen]
        matches[:, starts] = np.vstack([starts, starts + offset, paths.bindings[:, chosen]])


def _merge_duplicates(paths: _Paths) -> _Paths:
    """Merge paths with equal starts and bindings, which arise when a label matches again."""
    keys = np.vstack([paths.bindings, paths.starts])
    order = np.lexsort(keys)
    group_starts = np.flatnonzero(np.diff(keys[:, order], prepend=UNBOUND).any(axis=0))
    active = np.bitwise_or.reduceat(paths.active[order], group_starts)
    representatives = order[group_starts]
    return _Paths(paths.starts[representatives], active, paths.bindings[:, representatives])
