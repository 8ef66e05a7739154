"""Each candidate's label and fold, as columns of a ranked list."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from collox.evaluation.protocol import Protocol
from collox.labels.provenance import select_local_labels
from collox.labels.sample import Sample
from collox.lists.filters import VERDICTS
from collox.lists.listing import DEFAULT_MEASURE, IS_LABELLED_HERE, VERDICT, Listing
from collox.store.workspace import Workspace


def with_labels(
    listing: Listing, workspace: Workspace, gold: str, protocol: Protocol, show_fold: bool
) -> Listing:
    """The folds are those of an evaluation under the same filters."""
    filters, size = listing.filters.without_labels(), listing.dataset.size
    if listing.by in listing.attached:
        # A learned ranker's scores depend on the folds, so they cannot also decide them.
        filters = replace(filters, min_score=None)
    by = DEFAULT_MEASURE if filters.min_score is None else listing.by
    sample = Sample.of(workspace, listing.dataset, gold, filters, protocol, by)
    labels = sample.labels
    columns = {"label": labels.answers}
    if len(labels.gold.positive) > 1:
        columns["category"] = pa.array(labels.categories.reindex(range(size)), pa.string())
    if listing.filters.fold or show_fold:
        fold = np.zeros(size, np.int64)
        fold[sample.split.ids] = sample.split.fold
        columns["fold"] = pa.array(fold, mask=fold == 0)
    verdicts = pa.array(VERDICTS).take(pa.array(1 - labels.verdicts))
    filter_columns = {VERDICT: verdicts}
    if listing.filters.labelled_here:
        filter_columns[IS_LABELLED_HERE] = np.isin(
            np.arange(size), select_local_labels(labels)["id"]
        )
    return replace(
        listing,
        shown=[*listing.shown, *columns],
        attached={**listing.attached, **columns, **filter_columns},
        facts={**listing.facts, "Gold list": sample.gold.name},
    )
