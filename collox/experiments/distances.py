"""How far apart the words of collocations and of other candidates stand."""

import numpy as np
import pandas as pd

from collox.candidates.occurrences import Occurrences
from collox.errors import ColloxError
from collox.labels.sample import Sample
from collox.store.corpus import kept

NOTE = (
    "Labelled pairs that occur at each distance, where 1 is side by side. A pair counts under "
    "every distance at which it occurs, and once under Any."
)
_MOST_COLUMNS = 8


@kept(8)
def categories_by_distance(sample: Sample) -> pd.DataFrame:
    """A row for the negatives, for each category and for all, and a column for each distance."""
    dataset, split, gold = sample.dataset, sample.split, sample.gold
    if not dataset.has_text:
        raise ColloxError(f"Distances need the text, and {dataset.name} is a table of counts.")
    if not len(split.ids):
        raise ColloxError(f"'{gold.name}' labels none of these candidates.")
    bits = dataset.observed(("distances", _MOST_COLUMNS), _distance_bits)[split.ids]
    names = [*map(str, range(1, _MOST_COLUMNS)), f"{_MOST_COLUMNS}+"]
    columns = {
        name: bits >> place & 1 for place, name in enumerate(names[: int(bits.max()).bit_length()])
    }
    yes, no = gold.answers
    named = sample.labels.categories.reindex(split.ids) if len(gold.positive) > 1 else yes
    rows = pd.DataFrame(columns | {"any": np.ones(len(bits))}).astype(np.int64)
    table = pd.concat(
        [
            rows[~split.labels].sum().to_frame(no).T,
            rows[split.labels].groupby(np.where(split.labels, named, no)[split.labels]).sum(),
            rows.sum().to_frame("all").T,
        ]
    )
    return table.rename_axis("category").reset_index()


def _distance_bits(found: Occurrences) -> np.ndarray:
    """For each candidate, a bit for each distance at which it occurs."""
    return found.reduced(np.bitwise_or, 1 << np.minimum(found.distances, _MOST_COLUMNS) - 1)
