"""Compiled runs of an automaton over tokens."""

import numpy as np

from collox.lookup.search.automaton import Automaton
from collox.runtime.compiled import compiled, inlined
from collox.text.chunk import SENTENCE_START


@inlined
def _beside(table: np.ndarray, states: np.uint64) -> np.uint64:
    found, byte = np.uint64(0), 0
    while states:
        found |= table[byte, states & np.uint64(255)]
        states, byte = states >> np.uint64(8), byte + 1
    return found


@inlined
def _is_sentence_end(flags: np.ndarray, position: int) -> bool:
    return position + 1 == len(flags) or flags[position + 1] & SENTENCE_START != 0


@compiled
def find_starts(
    automaton: Automaton, entry: np.ndarray, relation: np.ndarray, flags: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the positions at which a match starts, and the viable states of every token.

    A state is viable if a match can be finished from it. One backward pass finds them all, so a
    forward pass never follows a path that fails, whatever the pattern.
    """
    states, group, first, last, first_at_start, last_at_end, _, preceding, can_end = automaton
    viable = np.zeros(len(entry), np.uint64)
    starts = np.empty(len(entry), np.int32)
    count = 0
    next_viable = np.uint64(0)
    has_groups = len(states) > 1
    has_end_anchor = last != last_at_end
    for position in range(len(entry) - 1, -1, -1):
        if not (next_viable or can_end[np.uint32(entry[np.uint64(position)])]):
            continue
        final = last_at_end if has_end_anchor and _is_sentence_end(flags, position) else last
        current = states[group[relation[position]] if has_groups else 0, entry[position]]
        current &= final | _beside(preceding, next_viable)
        viable[position] = current
        is_sentence_start = flags[position] & SENTENCE_START
        starts[count] = position
        count += current & (first_at_start if is_sentence_start else first) != 0
        next_viable = np.uint64(0) if is_sentence_start else current
    return starts[:count][::-1].copy(), viable


@compiled
def find_ends(
    automaton: Automaton,
    starts: np.ndarray,
    viable: np.ndarray,
    flags: np.ndarray,
    is_longest: bool,
    max_steps: int,
) -> tuple[np.ndarray, int]:
    """Return the last token of the shortest or longest match from each start, and the step count.

    The ends are undefined if the step count exceeds `max_steps`.
    """
    _, _, first, last, first_at_start, last_at_end, following, _, _ = automaton
    ends = np.empty(len(starts), np.int32)
    step_count = 0
    for row in range(len(starts)):
        position = int(starts[row])
        active = viable[position] & (first_at_start if flags[position] & SENTENCE_START else first)
        while active and step_count <= max_steps:
            if active & last_at_end:
                is_sentence_end = _is_sentence_end(flags, position)
                if is_sentence_end or active & last:
                    ends[row] = position
                    if is_sentence_end or not is_longest:
                        break
            position += 1
            step_count += 1
            active = viable[position] & _beside(following, active)
    return ends, step_count


@compiled
def find_part_spans(
    automaton: Automaton,
    entry: np.ndarray,
    relation: np.ndarray,
    flags: np.ndarray,
    firsts: np.ndarray,
    lasts: np.ndarray,
    label_states: np.ndarray,
    bindings: np.ndarray,
    part_states: np.uint64,
) -> tuple[np.ndarray, np.ndarray]:
    """Return the start and stop of the tokens that `part_states` consume in each match.

    Earlier parts take all that they can, given that label `k`, with the states `label_states[k]`,
    last matched at offset `bindings[k, match]` from the match's start, or never if that is -1.
    """
    states, group, first, last, first_at_start, last_at_end, following, preceding, _ = automaton
    starts = np.zeros(len(firsts), np.int64)
    stops = np.zeros(len(firsts), np.int64)
    for row in range(len(firsts)):
        viable = np.empty(lasts[row] - firsts[row] + 1, np.uint64)
        allowed = last_at_end if _is_sentence_end(flags, lasts[row]) else last
        for offset in range(len(viable) - 1, -1, -1):
            for label in range(len(label_states)):
                if offset == bindings[label, row]:
                    allowed &= label_states[label]
                elif offset > bindings[label, row]:
                    allowed &= ~label_states[label]
            position = firsts[row] + offset
            viable[offset] = allowed & states[group[relation[position]], entry[position]]
            allowed = _beside(preceding, viable[offset])
        allowed = first_at_start if flags[firsts[row]] & SENTENCE_START else first
        for offset in range(len(viable)):
            current = allowed & viable[offset]
            earliest = current & (~current + np.uint64(1))
            if earliest & part_states:
                if not stops[row]:
                    starts[row] = firsts[row] + offset
                stops[row] = firsts[row] + offset + 1
            allowed = _beside(following, earliest)
    return starts, stops


@compiled
def fingerprints(
    entry: np.ndarray, value_of: np.ndarray, starts: np.ndarray, stops: np.ndarray
) -> np.ndarray:
    """A hash of the values in each run of tokens."""
    found = np.zeros(len(starts), np.uint64)
    for row in range(len(starts)):
        for at in range(starts[row], stops[row]):
            mixed = (found[row] + np.uint64(value_of[entry[at]] + 1)) * np.uint64(
                0x9E3779B97F4A7C15
            )
            found[row] = mixed ^ mixed >> np.uint64(32)
    return found
