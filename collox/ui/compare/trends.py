"""What rises and falls, with a small chart in each row."""

from collections.abc import Iterator
from html import escape
from typing import Any

import numpy as np
import streamlit as st

from collox.errors import ColloxError
from collox.lookup.comparing.trends import (
    MERGED_PERIODS,
    MOST_PERIODS,
    Trends,
    trends,
)
from collox.lookup.document_groups import list_ordered_keys
from collox.lookup.periods import CHART_BINNING, FEWEST_PERIODS, Binning
from collox.text.words import counted
from collox.ui import controls
from collox.ui.compare.lists import (
    ROWS,
    await_counts,
    card_html,
    choose_listing,
    describe_row,
    opened_place,
    row_html,
    show_cards,
)
from collox.ui.compare.timelines import show_timelines
from collox.ui.state import choose_dataset
from collox.ui.widgets.distribution import show_distribution
from collox.ui.widgets.downloads import download_menu
from collox.ui.widgets.figures import choose_figure_format
from collox.ui.widgets.subcorpora import choose_documents
from collox.ui.widgets.text import number, plain, title

_SIGNIFICANT = 0.05


def show_trends(toolbar: Any) -> None:
    with toolbar:
        dataset = choose_dataset()
        corpus = dataset.corpus
        if not (keys := list_ordered_keys(corpus)):
            raise ColloxError(
                "A trend needs years, dates or numbers in the documents' metadata. A table of texts, a metadata.csv "
                "beside the files, dates in file names, a vertical file and TEI can carry some."
            )
        over = controls.select("Over", keys, "over", width=130)
        help = f"Values are merged into periods of equal width. If empty, over {MOST_PERIODS} become {MERGED_PERIODS}."
        periods = controls.limit(
            "Periods", "periods", 1, FEWEST_PERIODS, MOST_PERIODS, width=130, help=help
        )
        where = choose_documents(corpus)
    listing = choose_listing(dataset, toolbar)
    await_counts(dataset)
    found = trends(listing, over, where, periods)
    with toolbar:
        download_menu(f"{dataset.name} trends", found.rows.batches, len(found.rows), found.facts)
    slope, p = found.rows.columns["slope"], found.rows.columns["p"]
    sure = f"{((p < _SIGNIFICANT) & (slope != 0)).sum():,} of {counted(len(slope), 'candidate')}"
    subject = dataset.version, over, periods, where, listing.filters, listing.show
    lists = {"Rising": np.flatnonzero(slope > 0), "Falling": np.flatnonzero(slope < 0)[::-1]}
    with (row := st.container(horizontal=True, vertical_alignment="center")):
        shape = controls.buttons("As", ["Lists", "Figure"], "shape", label_visibility="collapsed")
    if shape == "Figure" and len(slope):
        binning = Binning(periods) if periods else CHART_BINNING
        show_timelines(found, lists, dataset=dataset, where=where, binning=binning, subject=subject)
        with row:
            choose_figure_format()
        return
    flat = f" {(slope == 0).sum():,} have no slope, but Figure can draw them." * (0 in slope)
    row.caption(
        plain(f"{found.summary} {sure} change beyond chance, and the others are pale.{flat}")
    )
    if not slope.any():
        st.info("Nothing here rises or falls. Loosen the filters, or choose fewer periods.")
        return
    left, right = st.columns([14, 9], gap="medium")
    with left:
        body, offset = (
            st.container(),
            controls.pager(max(map(len, lists.values())), ROWS, "page", subject),
        )
        lists = {name: places[offset : offset + ROWS] for name, places in lists.items()}
        opened = opened_place(
            found.rows, (subject, offset), int(np.concatenate(list(lists.values()))[0])
        )
        headings = [
            ("", ""),
            (
                "Slope",
                "Theil and Sen's median change in the rate per million, for each year or unit.",
            ),
            ("p", "Mann and Kendall's test, corrected for the number of candidates."),
        ]
        with body:
            cards = (
                card_html(name, headings, _lines(found, own, opened)) for name, own in lists.items()
            )
            show_cards("".join(cards), "trends")
    with right:
        (opened_row,) = found.rows.table(np.array([opened])).to_pylist()
        citation = opened_row["citation"]
        title(citation, f"{describe_row(opened_row)} · {counted(opened_row['f'], 'time')}")
        lines = found.get_concordance(found.rows.ids[opened])
        show_distribution(lines, citation, (subject, opened), where, key=over)


def _lines(found: Trends, places: np.ndarray, opened: int) -> Iterator[str]:
    for place, row in zip(places.tolist(), found.rows.table(places).to_pylist(), strict=True):
        slope, p = row["slope"], row["p"]
        figures = (
            (f"{slope:.2f}" if 0.01 <= abs(slope) < 1 else number(slope)).replace("-", "−"),
            "<.001" if p < 0.001 else f"{p:.3f}".removeprefix("0"),
        )
        pale = " pale" * (p >= _SIGNIFICANT)
        rates = {period: row[period] for period in found.periods}
        cells = [
            _sparkline(rates, pale),
            *(f'<span class="figure{pale}">{escape(one)}</span>' for one in figures),
        ]
        yield row_html(row, place == opened, cells)


def _sparkline(rates: dict[str, float], style: str) -> str:
    most = max(rates.values())
    bars = (
        f'<i style="height: {rate / most:.0%}" title="{escape(period)}: {rate:,.1f} per million"></i>'
        for period, rate in rates.items()
    )
    return f'<span class="histogram{style}">{"".join(bars)}</span>'
