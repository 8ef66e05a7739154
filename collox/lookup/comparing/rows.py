"""Candidates with the figures of a comparison."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.lists.listing import Listing
from collox.runtime.parallel import spans


@dataclass(frozen=True)
class Rows:
    described: pa.Table
    ids: np.ndarray
    """Each row's place in `described`."""
    columns: dict[str, np.ndarray]

    @classmethod
    def by(
        cls, key: str, described: pa.Table, ids: np.ndarray, columns: dict[str, np.ndarray]
    ) -> Rows:
        """Highest first."""
        order = np.argsort(-columns[key], kind="stable")
        return cls(described, ids[order], {name: values[order] for name, values in columns.items()})

    def __len__(self) -> int:
        return len(self.ids)

    def table(self, places: np.ndarray) -> pa.Table:
        form, *others = (described := self.described.take(self.ids[places])).column_names
        figures = {name: values[places] for name, values in self.columns.items()}
        return pa.table(
            {form: described[form], **figures, **{name: described[name] for name in others}}
        )

    def batches(self, top: int | None = None, reverse: bool = False) -> Iterator[pa.Table]:
        places = np.arange(len(self))[:: -1 if reverse else 1][:top]
        for span in spans(len(places), 100_000) or [(0, 0)]:
            yield self.table(places[slice(*span)]).drop_columns("name")

    def place_of(self, name: str) -> int | None:
        places = np.flatnonzero(self.ids == pc.index(self.described["name"], name).as_py())
        return int(places[0]) if len(places) else None


def listing_facts(listing: Listing) -> dict[str, str]:
    return {name: fact for name, fact in listing.summary().items() if name != "Ranked by"}
