"""A headword's co-occurrences, and the rows of collocates that they add up to."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from collox.candidates.description import describe
from collox.candidates.occurrences import Matches, Occurrences
from collox.errors import ColloxError
from collox.lookup.concordance import Concordance
from collox.lookup.headwords import Headword
from collox.measures import CONTEXT, find_measure, score_counts
from collox.runtime.parallel import in_order

_COLUMNS = [
    "relation",
    "collocate",
    "pos",
    "form",
    "f",
    "f1",
    "f2",
    "n",
    "score",
    "expression",
    "expression_share",
    "citation",
]


@dataclass(frozen=True)
class Profile:
    headword: Headword
    node: np.ndarray
    """For each co-occurrence, the headword's position. Those of each row stand together."""
    offset: np.ndarray
    """How far to the right the collocate stands."""
    rows: pd.DataFrame
    """In the order of their keys: key, relation, is_minor, preposition, is_head, collocate, pos, is_open,
    f, f1, f2 and n. `is_head` says whether the collocate is the head."""

    def scored(self, by: str, min_freq: int = 1) -> pd.DataFrame:
        """The frequent rows with a score, best first in each relation, and main relations first."""
        rows = self.rows[self.rows["f"] >= min_freq]
        if by in ("f", "frequency"):
            scores = rows["f"].to_numpy()
        elif (key := find_measure(by).key) in CONTEXT:
            raise ColloxError(
                f"A word profile is counted on request, so it has no context measures such as '{key}'."
            )
        else:
            scores = score_counts(rows["f"], rows["f1"], rows["f2"], rows["n"].to_numpy(), [key])[
                key
            ]
        rows = rows.assign(score=scores, weight=rows.groupby("relation")["f"].transform("sum"))
        order = {
            "is_minor": True,
            "weight": False,
            "relation": True,
            "score": False,
            "f": False,
            "key": True,
        }
        return rows.sort_values(list(order), ascending=list(order.values()))

    def described(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The rows with their commonest form, and any longer expression."""
        if rows.empty:
            return rows.assign(form="", citation="", expression="", expression_share=np.nan)
        text, found = self.headword.corpus.text, self._occurrences(rows)
        ordered = Occurrences(
            found.bounds, found.first + np.minimum(found.gap, 0), np.abs(found.gap)
        )

        def described(piece: Occurrences) -> pa.Table:
            # A row has both word orders, so the headword is always its first member.
            own = slice(piece.bounds[0], piece.bounds[-1])
            members = np.stack([found.first[own], found.first[own] + found.gap[own]])
            return pa.table(describe(text, piece, Matches(piece.bounds - own.start, members)))

        pieces = in_order(described, ordered.pieces())
        about = pa.concat_tables(pieces).to_pandas().set_index(rows.index)
        form = about["form1"] + " " + about["form2"]
        # "On luck it depends" is written with its preposition before the noun.
        first = about["lemma1"].eq(self.headword.word) | about["form1"].str.lower().eq(
            self.headword.word
        )
        is_fronted = first == rows["is_head"]
        linked = (about["form1"] + " " + rows["preposition"] + " " + about["form2"]).mask(
            is_fronted, rows["preposition"] + " " + form
        )
        return rows.assign(
            form=form.where(rows["preposition"] == "", linked),
            **about[["citation", "expression", "expression_share"]],
        )

    def table(self, by: str, min_freq: int, top: int | None = None) -> pd.DataFrame:
        """The profile as it is printed and downloaded."""
        rows = self.scored(by, min_freq)
        rows = self.described(rows.groupby("relation").head(top) if top else rows)[_COLUMNS]
        key = "frequency" if by in ("f", "frequency") else find_measure(by).key
        return rows.rename(columns={"score": key}).reset_index(drop=True)

    def histograms(self, rows: pd.DataFrame, left: int, right: int) -> np.ndarray:
        """For each row, how often its collocate stands at each offset from -left to right."""
        found, width = self._occurrences(rows), left + right + 1
        cells = np.repeat(np.arange(len(rows)) * width, rows["f"]) + found.gap + left
        return np.bincount(cells, minlength=len(rows) * width).reshape(-1, width)

    def concordance(self, key: int) -> Concordance:
        node, offset = self._of_row(key)
        return Concordance.of_members(self.headword.corpus, np.stack([node, node + offset]))

    @cached_property
    def _bounds(self) -> np.ndarray:
        return np.append(0, self.rows["f"].cumsum())

    def _of_row(self, key: int) -> tuple[np.ndarray, np.ndarray]:
        keys = self.rows["key"].to_numpy()
        own = slice(*self._bounds[[keys.searchsorted(key), keys.searchsorted(key, "right")]])
        return self.node[own], self.offset[own]

    def _occurrences(self, rows: pd.DataFrame) -> Occurrences:
        """Here `first` is the headword, so a gap may be negative."""
        at = self.rows["key"].searchsorted(rows["key"])
        spans = list(map(slice, self._bounds[at], self._bounds[at + 1], strict=True))
        columns = (
            np.concatenate([column[span] for span in spans]) for column in (self.node, self.offset)
        )
        return Occurrences(np.append(0, rows["f"].cumsum()), *columns)
