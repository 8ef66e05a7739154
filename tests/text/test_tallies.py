from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from collox.text.tallies import merged

# Narrow keys are sorted together with their counts, and wide ones apart.
keys = st.integers(0, 9) | st.integers(0, 2**63 - 1)


@given(st.lists(st.dictionaries(keys, st.integers(1, 2**40))))
def test_merged_tallies_are_the_plain_sums(tallies):
    arrays = (np.array([list(one), list(one.values())], np.int64) for one in tallies)
    expected = sum(map(Counter, tallies), Counter())
    assert list(zip(*merged(arrays).tolist(), strict=True)) == sorted(expected.items())
