"""How many annotation items have been labelled and accepted on a corpus."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from collox.labels.items import assign_items
from collox.labels.judging import Judging
from collox.labels.populations import random_places
from collox.labels.provenance import select_local_labels
from collox.store.dataset import Dataset


class Tally(NamedTuple):
    """Numbers of items. The first two are the annotator's own."""

    labelled: int
    accepted: int
    accepted_by_others: int
    labelled_on_other_corpora: int
    """Items of this data set that the annotator is not asked about, having labelled them elsewhere."""
    unmatched: int
    """Items of the list that match no candidate of this data set."""


def count_items(dataset: Dataset, candidate_ids: np.ndarray | pd.Series) -> int:
    """Count the annotation items that these candidates belong to."""
    return len(np.unique(random_places(dataset)[np.asarray(candidate_ids, np.int64)]))


def compute_tally(session: Judging) -> Tally:
    labels = session.labels
    dataset = session.dataset
    local_labels = select_local_labels(labels)
    is_annotators = local_labels.index.isin(session.own(local_labels).index)
    is_positive = local_labels["label"].isin(labels.gold.positive)
    labelled_count = count_items(dataset, local_labels["id"][is_annotators])
    unmatched_count = 0
    if len(labels.unmatched):
        items = assign_items(session.store.history(labels.gold))
        unmatched_count = items.merge(labels.unmatched)["item"].nunique()
    return Tally(
        labelled=labelled_count,
        accepted=count_items(dataset, local_labels["id"][is_annotators & is_positive]),
        accepted_by_others=count_items(dataset, local_labels["id"][~is_annotators & is_positive]),
        labelled_on_other_corpora=count_items(dataset, session.own(labels.cast)["id"])
        - labelled_count,
        unmatched=unmatched_count,
    )
