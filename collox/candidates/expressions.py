"""The longer expression that a pair is mostly part of, as "mass destruction" is."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.candidates.occurrences import Occurrences
from collox.runtime.compiled import compiled, inlined
from collox.text.chunk import SENTENCE_START
from collox.text.tokens import Text

FEWEST_OCCURRENCES = 3
MOST_TOKENS = 10


def longer_expressions(text: Text, found: Occurrences, members: int) -> tuple[pa.Array, pa.Array]:
    """For each candidate, the run of words that holds over half of its occurrences, and that
    share. The run grows leftward, then rightward, and ends in open-class words or its own."""
    lexicon, tokens = text.lexicon, text.tokens
    rows = slice(found.bounds[0], found.bounds[-1])
    start, stop, share = _grow(
        found.bounds - rows.start,
        found.first[rows],
        found.first[rows] + found.gap[rows] + 1,
        tokens.entry,
        tokens.flags,
        lexicon.word_of,
        lexicon.is_open,
        members,
    )
    written = pc.utf8_rtrim_whitespace(text.spell(start, stop))
    return pc.if_else(stop > start, written, None), pa.array(share, mask=stop == start)


@compiled
def _grow(
    bounds: np.ndarray,
    low: np.ndarray,
    high: np.ndarray,
    entry: np.ndarray,
    flags: np.ndarray,
    word_of: np.ndarray,
    is_open: np.ndarray,
    members: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    items = len(bounds) - 1
    starts, stops = np.zeros(items, np.int64), np.zeros(items, np.int64)
    shares = np.zeros(items)
    keys, alive, trial = np.empty_like(low), np.empty_like(low), np.empty_like(low)
    for item in range(items):
        f = bounds[item + 1] - bounds[item]
        needed = max(FEWEST_OCCURRENCES, f // 2 + 1)
        for at in range(f):
            alive[at] = row = bounds[item] + at
            keys[at] = _fingerprint(entry, word_of, low[row] + 1, high[row] - 1)
        size = _keep_majority(keys, alive, f)
        if size < needed or high[alive[0]] - low[alive[0]] > MOST_TOKENS:
            continue
        length, left, right = high[alive[0]] - low[alive[0]], 0, 0
        for leftward in (True, False):
            # An expression may not end in a function word, so `trial` grows a token at a time and
            # is kept as `alive` only when its newest token is an open-class word.
            on_trial, added = size, 0
            for at in range(size):
                trial[at] = alive[at]
            for reach in range(1, MOST_TOKENS - length - left + 1):
                for at in range(on_trial):
                    edge = low[trial[at]] - reach + 1 if leftward else high[trial[at]] + reach - 1
                    outside = edge == len(entry) or flags[edge] & SENTENCE_START
                    keys[at] = -1 if outside else word_of[entry[edge - leftward]]
                on_trial = _keep_majority(keys, trial, on_trial)
                if on_trial < needed:
                    break
                if is_open[keys[0]]:
                    size, added = on_trial, reach
                    for at in range(size):
                        alive[at] = trial[at]
            left, right = (added, 0) if leftward else (left, added)
        if length + left + right > members:
            shares[item] = size / f
            for at in range(size):
                keys[at] = _fingerprint(entry, None, low[alive[at]] - left, high[alive[at]] + right)
            _keep_majority(keys, alive, size)
            starts[item], stops[item] = low[alive[0]] - left, high[alive[0]] + right
    return starts, stops, shares


@inlined
def _fingerprint(entry: np.ndarray, word_of: np.ndarray | None, start: int, stop: int) -> int:
    """A hash of a run's words, or without `word_of` of how it is written."""
    mixed = 0
    for position in range(start, min(stop, start + MOST_TOKENS)):
        value = entry[position] if word_of is None else word_of[entry[position]]
        mixed = (mixed * 0x5851F42D4C957F2D + value + 1) & 0x7FFFFFFFFFFFFFFF
    return mixed


@inlined
def _keep_majority(keys: np.ndarray, rows: np.ndarray, size: int) -> int:
    """Boyer and Moore's vote. Move the rows of the one key that can be a majority to the front,
    and count them. A negative key counts for nothing."""
    winner, lead = keys[0], 0
    for at in range(size):
        winner = keys[at] if lead == 0 else winner
        lead += 1 if keys[at] == winner else -1
    kept = 0
    for at in range(size):
        rows[kept] = rows[at]
        kept += keys[at] == winner
    keys[0] = winner
    return kept if winner >= 0 else 0
