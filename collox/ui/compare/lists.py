"""What both comparisons share: the candidates that they go over, and a list whose rows open."""

from collections.abc import Hashable, Iterable, Sequence
from html import escape
from typing import Any

import streamlit as st

from collox.lists.columns import column
from collox.lists.limits import build_notices
from collox.lists.listing import Listing
from collox.lookup.comparing.counted_list import count_one_corpus
from collox.lookup.comparing.rows import Rows
from collox.store.dataset import Dataset
from collox.text.words import find_hidden_words
from collox.ui.view import choose, view
from collox.ui.widgets.built_in import await_list
from collox.ui.widgets.filters import choose_filters
from collox.ui.widgets.panel import panel
from collox.ui.widgets.selection import choose_selection
from collox.ui.widgets.text import for_page
from collox.ui.widgets.waiting import in_background

ROWS = 14


def choose_listing(dataset: Dataset, toolbar: Any) -> Listing:
    with toolbar:
        filters = choose_filters(dataset, without=["min_score"], search=True)
    show = choose_selection(dataset, filters, preferred="compounds")
    await_list(dataset, show, is_ranked=False)
    for notice in build_notices(dataset, filters):
        st.caption(for_page(notice))
    return Listing.unranked(dataset, filters, show)


def await_counts(dataset: Dataset) -> None:
    if not count_one_corpus.is_done(dataset):
        in_background(
            ("document counts", dataset),
            lambda progress: count_one_corpus(dataset, progress=progress),
            once=True,
        )


def opened_place(rows: Rows, subject: Hashable, default: int) -> int:
    view().ties("expression", subject)
    if not (name := view().first("expression")):
        return default
    if (place := rows.place_of(name)) is None:
        view().lacks("Expression", name)
        view().set("expression", None)
    return default if place is None else place


def describe_count_scope(dataset: Dataset) -> str:
    words = "its words" if dataset.unit == "form" else "all forms of its words"
    return f"A row counts {words}, however they are tagged."


def describe_row(row: dict[str, Any]) -> str:
    """Name the words that a row counts, its relation and its most frequent tags."""
    tags = f"mostly {row['pos']}" if row["pos"] else ""
    words = row["words"] if row["words"] != row["citation"].lower() else ""
    return " · ".join(filter(None, (words, row["relation"], tags)))


def row_html(row: dict[str, Any], is_open: bool, cells: Iterable[str], remark: str = "") -> str:
    """`cells` and `remark` are HTML."""
    if hidden_words := ", ".join(find_hidden_words(row["words"].split(), row["citation"])):
        tooltip = escape(column("counted_as").help)
        remark = (
            f' <em class="lemmas" title="{tooltip}">counted as {escape(hidden_words)}</em>{remark}'
        )
    style = "row open" if is_open else "row"
    return (
        f'<button class="{style}" data-act="{escape(row["name"])}">'
        f'<span title="{escape(describe_row(row))}">{escape(row["citation"])}{remark}</span>'
        f"{''.join(cells)}</button>"
    )


def card_html(name: str, headings: Sequence[tuple[str, str]], rows: Iterable[str]) -> str:
    """Each heading has its tooltip."""
    head = "".join(
        f'<span class="figure" title="{escape(help)}">{escape(label)}</span>'
        for label, help in headings
    )
    return f'<div class="card"><div class="row head"><span>{escape(name)}</span>{head}</div>{"".join(rows)}</div>'


def show_cards(html: str, key: str) -> None:
    panel(f'<div class="{key}">{html}</div>', key, lambda name: choose(expression=name))
