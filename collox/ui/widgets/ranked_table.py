"""One page of a ranked list, as a table whose rows open and whose headers sort."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pandas as pd
import pyarrow as pa
import streamlit as st

from collox.candidates.candidate import Candidate
from collox.lists.columns import column, short_label
from collox.lists.listing import Listing
from collox.text.words import find_hidden_words
from collox.ui.view import choose, view
from collox.ui.widgets.text import plain

ROW_HEIGHT = 30
_TABLE_WIDTH, _NUMBER_WIDTH, _NARROWEST = 655, 54, 80
"""In pixels, in a window of 1280."""


def show_ranked(
    listing: Listing, page: pa.Table, sortable: Sequence[str], can_tick: bool
) -> tuple[Candidate, list[int]]:
    """Draw the rows, and return the pair that is open and the ids of those that are ticked."""
    ids, rows = page["id"].to_pylist(), readable(page.to_pandas(), listing.shown)
    # Streamlit keeps a selection as a row number, so other rows must get a new widget.
    subject = (
        listing.dataset,
        listing.by,
        listing.reverse,
        can_tick,
        st.session_state.get("labelled"),
    )
    key = f"ranked-{hash((*subject, view().visits, *ids))}"
    modes: list[Any] = [
        "single-cell",
        "single-column",
    ]
    if can_tick:
        modes.append("multi-row")
    event = st.dataframe(
        rows,
        key=key,
        hide_index=True,
        height=17 * ROW_HEIGHT + 8,
        row_height=ROW_HEIGHT,
        placeholder="",
        column_config=column_configs(rows),
        on_select=partial(_on_select, key, ids, listing, sortable),
        # Selecting columns switches off the browser's own sort, which sees only this page.
        selection_mode=modes,
        alt="The ranked list",
    )
    return _open_pair(listing, ids[0]), [ids[row] for row in event.selection.rows]


def _open_pair(listing: Listing, first: int) -> Candidate:
    """A clicked pair stays open under another measure or after another page, until the filters change."""
    dataset = listing.dataset
    view().ties("pair", (dataset.name, listing.filters, listing.show))
    if name := view().first("pair"):
        if found := dataset.named(name):
            return found
        view().lacks("Pair", name)
        view().set("pair", None)
    return dataset.candidates([first])[0]


def _on_select(key: str, ids: list[int], listing: Listing, sortable: Sequence[str]) -> None:
    selection = st.session_state[key].selection
    for row, _ in selection.cells:
        choose(pair=listing.dataset.candidates([ids[row]])[0].name)
    for name in set(selection.columns) & set(sortable):
        choose(by=name, reverse=name == listing.by and not listing.reverse)


def readable(rows: pd.DataFrame, shown: Sequence[str]) -> pd.DataFrame:
    """The columns of a list that a person reads, without those that do not apply."""
    rows = rows.assign(pair=rows["wording"], counted_as=_list_hidden_words(rows))
    if "expression" in rows and "expression_share" in rows:
        shares = rows["expression_share"].map(" ({:.0%})".format).astype("str")
        rows["expression"] = rows["expression"] + shares
        shown = [key for key in shown if key != "expression_share"]
    if "label" in rows:
        rows["label"] = rows["label"].mask(rows["label"].str.startswith("not in "), "")
    applying = [key for key in ("pattern", "relation") if rows[key].fillna("").ne("").any()]
    # The relations of a subtree would leave no room for its scores.
    applying = applying[:1] if "length" in rows else applying
    if rows["counted_as"].ne("").any():
        applying.insert(0, "counted_as")
    # The longer expression is the widest column, so it goes last.
    shown = sorted(shown, key=lambda key: key == "expression")
    ranks = ["rank"] if "rank" in rows else []
    return rows[list(dict.fromkeys([*ranks, "pair", *applying, "f", *shown]))]


def _list_hidden_words(rows: pd.DataFrame) -> list[str]:
    words = rows["words"] if "words" in rows else rows["word1"] + " " + rows["word2"]
    return [
        ", ".join(find_hidden_words(counted_words.split(), wording))
        for counted_words, wording in zip(words, rows["wording"], strict=True)
    ]


def column_configs(rows: pd.DataFrame) -> dict[str, Any]:
    """The longer expression gets the width that is left. The open pair shows it whole."""
    configs = {name: _config(name, rows[name]) for name in rows}
    if last := configs.get("expression"):
        others = sum(one["width"] or _NUMBER_WIDTH for one in configs.values()) - last["width"]
        last["width"] = min(last["width"], max(_NARROWEST, _TABLE_WIDTH - others))
    return configs


def _config(key: str, values: pd.Series) -> Any:
    label, help = short_label(key), plain(f"{column(key).label}. {column(key).help}")
    if not pd.api.types.is_numeric_dtype(values):
        # The grid would size a column by its first rows alone, and clip the others.
        longest = max([len(label), *(len(text) for text in values.dropna())])
        width = 24 + round(longest * (7.6 if key == "pattern" else 6.3))
        return st.column_config.TextColumn(
            label, help=help, width=min(width, 170 if key == "pattern" else 420)
        )
    typical = values.abs().median()
    format = "%,.0f" if typical >= 1000 else "%.2f" if typical >= 0.1 else "%.3g"
    return st.column_config.NumberColumn(
        label, help=help, format="%,d" if values.dtype.kind in "iu" or key == "fold" else format
    )
