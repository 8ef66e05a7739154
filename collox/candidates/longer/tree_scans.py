"""A compiled pass over small subtrees of dependency trees.

A tree's key is (the number of the tree without its last branch, the number of that branch), with
the branches in the order of their numbers. So it is the same in any word order.
"""

import numpy as np

from collox.candidates.key_table import slot_of
from collox.candidates.longer.levels import Span
from collox.runtime.compiled import compiled, inlined
from collox.text.chunk import SENTENCE_START
from collox.text.tokens import Tokens

LONGEST_LINK = 100
MOST_DEPENDANTS = 20
"""Of one head. A longer list would have thousands of subtrees."""
OFFSET_BITS = 10
_ZERO = 1 << (OFFSET_BITS - 1)
_NUMBER, _LAST_BRANCH, _MEMBERS = 0, 1, 2


def tree_keys(
    tokens: Tokens, word_of: np.ndarray, slots: np.ndarray, words: int, size: int, span: Span
) -> np.ndarray:
    own = slice(*span)
    return trees(
        word_of[tokens.entry[own]], tokens.head[own], tokens.flags[own], slots, words, size
    )[0]


def members_at(root: np.ndarray, packed: np.ndarray, size: int) -> np.ndarray:
    """The positions of the root, and then of the others in the order of their branches."""
    fields = (packed >> OFFSET_BITS * place & (1 << OFFSET_BITS) - 1 for place in range(size - 1))
    return np.stack([root, *(root + field - _ZERO for field in fields)])


def packed_offsets(root: np.ndarray, others: np.ndarray) -> np.ndarray:
    return np.sum(
        [(row - root + _ZERO) << OFFSET_BITS * place for place, row in enumerate(others)], axis=0
    )


def size_of(packed: np.ndarray) -> np.ndarray:
    return 3 + (packed >> 2 * OFFSET_BITS & (1 << OFFSET_BITS) - 1 > 0)


def trees(
    word: np.ndarray, head: np.ndarray, flags: np.ndarray, slots: np.ndarray, words: int, size: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The key, root and packed offsets of each tree of this size whose parts are in the table.
    A tree counts once for each root. A word of -1 is never a member."""
    room = 4 * len(word) + 100
    while True:
        found = np.empty(room, np.int64), np.empty(room, np.int64), np.empty(room, np.int32)
        if (count := _trees(word, head, flags, slots, words, size, *found)) <= room:
            return found[0][:count], found[1][:count], found[2][:count]
        room *= 4


@compiled
def _trees(
    word: np.ndarray,
    head: np.ndarray,
    flags: np.ndarray,
    slots: np.ndarray,
    words: int,
    size: int,
    keys: np.ndarray,
    roots: np.ndarray,
    packed: np.ndarray,
) -> int:
    """Returns how many there are, or more than there is room for."""
    # Each known tree is a row: its number, that of its last branch, and its members.
    rows, found, start = np.empty((1 << 12, _MEMBERS + 4), np.int64), 0, 0
    while start < len(word):
        stop = start + 1
        while stop < len(word) and not flags[stop] & SENTENCE_START:
            stop += 1
        bounds, dependants = _dependants(word[start:stop], head[start:stop])
        # The rows of the trees with k + 1 members at token t run from own[k, t] to own[k, t + 1].
        own, used = np.zeros((size, stop - start + 1), np.int64), 0
        for level in range(size):
            for root in range(stop - start):
                own[level, root], first_found = used, found
                if len(rows) < used + 4 * MOST_DEPENDANTS**2:
                    rows = np.concatenate((rows, rows))
                if not level and word[start + root] >= 0:
                    rows[used, _NUMBER], rows[used, _LAST_BRANCH], rows[used, _MEMBERS] = (
                        word[start + root],
                        -1,
                        root,
                    )
                    used += 1
                for dependant in dependants[bounds[root] : bounds[root + 1]]:
                    for lower in range(level):
                        upper = level - 1 - lower
                        for branch in range(own[lower, dependant], own[lower, dependant + 1]):
                            for trunk in range(own[upper, root], own[upper, root + 1]):
                                if not _may_join(rows, trunk, upper, branch, lower):
                                    continue
                                key = rows[trunk, _NUMBER] << 32 | rows[branch, _NUMBER]
                                if level < size - 1:
                                    place = slots[slot_of(slots, key), 1]
                                    # A second copy is kept, as the first may overlap a later branch.
                                    if (
                                        place >= 0
                                        and _copies(
                                            rows[own[level, root] : used, _NUMBER], words + place
                                        )
                                        < 2
                                    ):
                                        _join(
                                            rows, used, words + place, trunk, upper, branch, lower
                                        )
                                        used += 1
                                elif not _copies(keys[first_found:found], key):
                                    if found == len(keys):
                                        return found + 1
                                    _join(rows, used, key, trunk, upper, branch, lower)
                                    keys[found], roots[found], packed[found] = key, start + root, 0
                                    for member in range(level):
                                        packed[found] |= (
                                            rows[used, _MEMBERS + 1 + member] - root + _ZERO
                                        ) << OFFSET_BITS * member
                                    found += 1
            own[level, stop - start] = used
        start = stop
    return found


@inlined
def _copies(values: np.ndarray, value: int) -> int:
    count = 0
    for other in values:
        count += other == value
    return count


@inlined
def _may_join(rows: np.ndarray, trunk: int, upper: int, branch: int, lower: int) -> bool:
    if rows[branch, _NUMBER] < rows[trunk, _LAST_BRANCH]:
        return False
    for one in range(upper + 1):
        for two in range(lower + 1):
            if rows[trunk, _MEMBERS + one] == rows[branch, _MEMBERS + two]:
                return False
    return True


@inlined
def _join(
    rows: np.ndarray, row: int, number: int, trunk: int, upper: int, branch: int, lower: int
) -> None:
    rows[row, _NUMBER], rows[row, _LAST_BRANCH] = number, rows[branch, _NUMBER]
    for member in range(upper + 1):
        rows[row, _MEMBERS + member] = rows[trunk, _MEMBERS + member]
    for member in range(lower + 1):
        rows[row, _MEMBERS + upper + 1 + member] = rows[branch, _MEMBERS + member]


@compiled
def _dependants(word: np.ndarray, head: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Those of token t are at bounds[t] to bounds[t + 1]."""
    bounds, place = np.zeros(len(word) + 1, np.int64), np.full(len(word), -1)
    for at in range(len(word)):
        governor = at + head[at]
        is_linked = 0 < abs(head[at]) <= LONGEST_LINK and 0 <= governor < len(word)
        if (
            is_linked
            and min(word[at], word[governor]) >= 0
            and bounds[governor + 1] < MOST_DEPENDANTS
        ):
            place[at] = bounds[governor + 1]
            bounds[governor + 1] += 1
    bounds, dependants = np.cumsum(bounds), np.empty(len(word), np.int64)
    for at in range(len(word)):
        if place[at] >= 0:
            dependants[bounds[at + head[at]] + place[at]] = at
    return bounds, dependants
