"""Where some hits occur: a chart by the documents' metadata, whose points open their sentences."""

from collections.abc import Hashable

import streamlit as st

from collox.charts.distribution import frequencies
from collox.export.tables import from_frame
from collox.lookup.concordance import Concordance
from collox.lookup.distribution import distribution
from collox.lookup.document_groups import group_documents, list_grouping_keys
from collox.lookup.periods import CHART_BINNING
from collox.text.metadata.column import AmbiguousValueError
from collox.text.words import counted
from collox.ui import controls
from collox.ui.view import choose, view
from collox.ui.widgets.concordance import LINES, show_concordance
from collox.ui.widgets.downloads import download_menu, file_stem
from collox.ui.widgets.figures import draw
from collox.ui.widgets.text import plain, title

_MOST_BARS = 25


def show_distribution(
    found: Concordance,
    name: str,
    subject: Hashable,
    where: tuple[str, ...] = (),
    is_wide: bool = False,
    key: str | None = None,
) -> None:
    """The sentences stand beside the chart if there is room, and otherwise below it.
    The user chooses what to divide by, unless a `key` is given."""
    chart, lines = st.columns([6, 5], gap="medium") if is_wide else (st.container(), st.container())
    with chart:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            corpus = found.corpus
            key = key or controls.select(
                "Divided by", list_grouping_keys(corpus), "over", width=170
            )
            can_group = group_documents(corpus, key, where, CHART_BINNING).is_merged
            is_grouped = can_group and not controls.toggle(plain(f"Each {key}"), "each")
            try:
                result = distribution(found, key, where, CHART_BINNING if is_grouped else None)
            except AmbiguousValueError as error:
                chart.warning(plain(str(error)))
                return
            rows = result.rows
            periods = result.grouping.periods
            facts = {
                "Corpus": corpus.name,
                "Of": name,
                "By": key,
                "In": ", ".join(where) or "all documents",
            }
            download_menu(
                f"{name} by {key}", lambda: [from_frame(rows)], len(rows), facts, key="distribution"
            )
        view().ties("at", (subject, key, is_grouped))
        if (opened := view().first("at")) and opened not in set(rows["value"]):
            view().lacks(key, opened)
            view().set("at", opened := None)
        opened = opened or rows["value"][rows["low"].idxmax()]
        shown = rows[: len(periods) or _MOST_BARS]
        widget = f"distribution-{hash((subject, key, is_grouped, opened, view().visits))}"

        def on_click() -> None:
            for point in st.session_state[widget].selection.points:
                choose(at=rows["value"][point["customdata"][0]])

        figure = frequencies(
            shown,
            name=name,
            key=key,
            periods=periods,
            opened=opened,
            height=420 if is_wide else 220,
        )
        draw(
            figure,
            file_stem(f"{name} by {key}"),
            key=widget,
            on_select=on_click,
            selection_mode="points",
        )
        caption = "With 95 % intervals, which take each occurrence as independent. Click for other sentences."
        if len(shown) < len(rows):
            caption += f" The download has {counted(len(rows) - len(shown), 'more row')}."
        st.caption(f"{caption} {plain(result.grouping.note)}")
    with lines:
        title(name if is_wide else "", f"{key}: {opened}")
        if len(own := result.concordance(opened)):
            show_concordance(
                own, f"{name} {opened}", (subject, key, opened), lines=LINES if is_wide else 5
            )
        else:
            st.info(plain(f"It does not occur in {opened}."))
