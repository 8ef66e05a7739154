"""How often some hits occur in each part of a corpus, by the documents' metadata."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import gammaincinv

from collox.lookup.concordance import Concordance
from collox.lookup.document_groups import DocumentGrouping, group_documents
from collox.lookup.periods import Binning


@dataclass(frozen=True)
class Distribution:
    found: Concordance
    grouping: DocumentGrouping
    rows: pd.DataFrame
    """value, f, tokens, per_million, its interval from low to high, and range.

    The periods come first, in their order, and then the other groups by descending rate.
    """

    def concordance(self, value: str) -> Concordance:
        return self.found.in_documents(self.grouping.codes == self.grouping.labels.index(value))


def distribution(
    found: Concordance, key: str, where: tuple[str, ...] = (), binning: Binning | None = None
) -> Distribution:
    """Count the hits `found` by the metadata `key`, in the documents that meet `where`."""
    corpus = found.corpus
    grouping = group_documents(corpus, key, where, binning)
    if grouping.note and len(grouping.periods) < 2:
        raise corpus.metadata.get_column(key).create_ambiguity_error()
    f = np.bincount(corpus.text.documents_at(found.hits.first), minlength=len(grouping.codes))
    documents = pd.DataFrame(
        {"f": f, "tokens": np.diff(corpus.text.document_bounds), "range": f > 0}, grouping.codes
    )
    rows = documents[grouping.codes >= 0].groupby(level=0).sum().assign(value=grouping.labels)
    # Garwood's exact 95 % interval for a Poisson count.
    counts = {
        "per_million": rows["f"],
        "low": np.nan_to_num(gammaincinv(rows["f"], 0.025)),
        "high": gammaincinv(rows["f"] + 1, 0.975),
    }
    rows = rows.assign(**{name: 1e6 * count / rows["tokens"] for name, count in counts.items()})
    period_count = len(grouping.periods)
    others = rows[period_count:].sort_values(["per_million", "value"], ascending=[False, True])
    rows = pd.concat([rows[:period_count], others], ignore_index=True)
    return Distribution(found, grouping, rows[["value", "f", "tokens", *counts, "range"]])
