"""The collocates of whatever a search matched."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from collox.candidates.occurrences import Hits
from collox.lookup.concordance import Concordance
from collox.lookup.headwords import Headword
from collox.lookup.profile import Profile
from collox.lookup.profiling import in_windows
from collox.lookup.search.results import Search
from collox.store.corpus import kept


@dataclass(frozen=True)
class _MatchProfile(Profile):
    """A co-occurrence's node is the nearer end of its match."""

    search: Search

    def described(self, rows: pd.DataFrame) -> pd.DataFrame:
        word = rows["collocate"]
        return rows.assign(form=word, citation=word, expression=None, expression_share=np.nan)

    def concordance(self, key: int) -> Concordance:
        node, offset = self._of_row(key)
        first, last = self.search.first, self.search.last
        by_last = np.argsort(last, kind="stable")
        ending = by_last[np.searchsorted(last, node, sorter=by_last).clip(max=len(last) - 1)]
        match = np.where(offset < 0, np.searchsorted(first, node), ending)
        starts, ends = (np.sort([end[match], node + offset], axis=0) for end in (first, last))
        order = np.lexsort(starts[::-1])
        return Concordance(self.search.corpus, Hits(starts[:, order], ends[:, order]))


@kept(4)
def match_profile(found: Search, left: int, right: int) -> Profile:
    """As a word's, with the windows beside each match."""
    stand_in = Headword(found.corpus, found.query.text, "", 0, 0, len(found), found.where)
    own = in_windows(stand_in, found.first, found.last, left, right)
    # The margins count the windows of words, and a match may end in punctuation.
    rows = own.rows.assign(f2=np.maximum(own.rows["f"], own.rows["f2"]))
    rows["n"] = (
        (rows["f1"] + rows["f2"] - rows["f"])
        .to_numpy()
        .max(initial=rows["n"].to_numpy().max(initial=0))
    )
    return _MatchProfile(stand_in, own.node, own.offset, rows, found)
