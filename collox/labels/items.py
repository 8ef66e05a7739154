"""Annotation items: the label keys that one answer is about, such as each lemma of a written word."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from collox.labels.matching import ENTRY, standing_votes
from collox.store.labels import LabelStore
from collox.store.votes import BULK_QUEUES, SKIPPED, GoldList, judge_key


def assign_items(history: pd.DataFrame) -> pd.DataFrame:
    """Return each distinct label key in the `history` of an annotated list, with its `item` number.

    A key press stores one vote for each candidate of its item, all with one time. Keys that
    share a key press are one item, whichever annotator pressed it. No corpus is needed.
    """
    votes = history.sort_values("time", kind="stable", ignore_index=True)
    votes["judge"] = votes["judge"].map(judge_key)
    transaction = ["judge", "time", "queue", "relation", "head"]
    # An undo or a correction also stores votes with one time, but never an annotator's first.
    votes["is_first_vote"] = ~votes.duplicated([*ENTRY, "judge"])
    is_key_press = votes.groupby(transaction)["is_first_vote"].transform("any")
    is_key_press &= ~votes["queue"].isin(BULK_QUEUES)
    # In any other transaction, only the taggings of the same words are one answer.
    votes["answer_words"] = votes["words"].mask(is_key_press, "")
    answer_ids = votes.groupby([*transaction, "answer_words"]).ngroup().to_numpy()
    key_ids = votes.groupby(ENTRY).ngroup().to_numpy()
    node_count = 2 * len(votes)
    edges = coo_array(
        (np.ones(len(votes)), (key_ids, len(votes) + answer_ids)), shape=(node_count, node_count)
    )
    _, components = connected_components(edges, directed=False)
    return votes[ENTRY].assign(item=components[key_ids]).drop_duplicates()


def tabulate_labels(store: LabelStore, gold: GoldList) -> pd.DataFrame:
    """Return each annotator's latest label, with a row for each item and a column for each annotator."""
    history = store.history(gold)
    votes = standing_votes(history, gold)
    votes = votes[votes["label"] != SKIPPED].drop_duplicates([*ENTRY, "judge"], keep="last")
    if not gold.is_annotated or votes.empty:
        return votes.pivot(index=ENTRY, columns="judge", values="label")
    votes = _broadcast_to_relations(votes).merge(assign_items(history), on=ENTRY)
    votes = votes.sort_values("time", kind="stable").drop_duplicates(["item", "judge"], keep="last")
    return votes.pivot(index="item", columns="judge", values="label")


def _broadcast_to_relations(votes: pd.DataFrame) -> pd.DataFrame:
    """Copy each vote that names no relation to every relation in which its words were labelled."""
    other_fields = [name for name in ENTRY if name not in ("relation", "head")]
    has_relation = votes["relation"] != ""
    keys_with_relation = votes.loc[has_relation, ENTRY].drop_duplicates()
    copies = votes[~has_relation].drop(columns=["relation", "head"])
    copies = copies.merge(keys_with_relation, "left", other_fields).fillna("")
    combined = pd.concat([votes[has_relation], copies], ignore_index=True)
    return combined.drop_duplicates([*ENTRY, "judge"])
