"""How the rows of a comparison or a trend are labelled."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from collox.store.dataset import Dataset
from collox.text.lexicon import folded

NO_ROW = -1


def describe_candidates(dataset: Dataset) -> pa.Table:
    """Return each candidate's `form`, `citation`, `pos`, `relation`, `words`, and a `name` for links."""
    name_columns = ["words", "pos", "relation", "head"]
    if dataset.kind.has_lengths:
        name_columns += dataset.kind.each("link")
    rows = dataset.columns(["form", "wording", *name_columns])
    name_parts = [rows[key].cast(pa.string()) for key in name_columns]
    name = pc.binary_join_element_wise(*name_parts, " ", null_handling="skip")
    descriptions = rows.select(["form", "wording", "pos", "relation", "words"])
    return descriptions.rename_columns({"wording": "citation"}).append_column("name", name)


def find_main_candidates(row_of: np.ndarray, priorities: np.ndarray) -> np.ndarray:
    """Return the index of each row's candidate with the highest priority. The first wins a tie."""
    order = np.argsort(-priorities, kind="stable")
    order = order[row_of[order] != NO_ROW]
    return order[np.unique(row_of[order], return_index=True)[1]]


def describe_shared_rows(
    sources: Sequence[Dataset],
    *,
    row_of: np.ndarray,
    frequencies: np.ndarray,
    counted_words: pa.Array,
    row_totals: np.ndarray,
) -> pa.Table:
    """Label each row of two corpora by the words that it counts.

    `row_of`, `frequencies` and `counted_words` have an element for each candidate of `sources`.
    `row_totals` is each row's frequency in both corpora.

    A row takes the description of a candidate, preferably one whose own words are the counted ones.
    An inflected form labels it only if candidates of that form have half of its occurrences:
    *operating system* stays, but *being* does not stand for all forms of *be*.
    """
    tables = [describe_candidates(source) for source in sources]
    if len(tables) > 1:
        names = pc.binary_join_element_wise(tables[1]["name"], sources[1].corpus.name, " in ")
        tables[1] = tables[1].drop_columns("name").append_column("name", names)
    candidates = pa.concat_tables(tables)
    has_counted_words = pc.equal(folded(candidates["words"]), folded(counted_words)).to_numpy()
    form_ids = folded(candidates["form"]).combine_chunks().dictionary_encode().indices.to_numpy()
    form_totals = pd.Series(frequencies).groupby([row_of, form_ids]).transform("sum").to_numpy()
    priorities = frequencies + has_counted_words * frequencies.max(initial=0)
    main_ids = find_main_candidates(row_of, priorities)

    rows = candidates.take(main_ids)
    words = counted_words.take(main_ids)
    is_typical_form = 2 * form_totals[main_ids] >= row_totals
    is_cited_as_words = pc.equal(folded(rows["citation"]), folded(words)).to_numpy()
    keeps_citation = has_counted_words[main_ids] & (is_typical_form | is_cited_as_words)
    form = pc.if_else(is_typical_form, rows["form"], words)
    citation = pc.if_else(keeps_citation, rows["citation"], form)
    return pa.table(
        {
            "form": pc.if_else(is_typical_form, form, citation),
            "citation": citation,
            "pos": pc.if_else(is_typical_form | keeps_citation, rows["pos"], ""),
            "relation": rows["relation"],
            "words": words,
            "name": rows["name"],
        }
    )
