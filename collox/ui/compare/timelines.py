"""Several rising and falling expressions in one figure, for a slide or a paper."""

from collections import Counter

import numpy as np
import streamlit as st

from collox.charts.distribution import timelines
from collox.lookup.comparing.trends import Trends
from collox.lookup.distribution import distribution
from collox.lookup.document_groups import group_documents
from collox.lookup.periods import Binning
from collox.store.dataset import Dataset
from collox.text.words import counted
from collox.ui import controls
from collox.ui.view import view
from collox.ui.widgets.downloads import file_stem
from collox.ui.widgets.figures import draw

_OFFERED, _DRAWN, _MOST_LINES = 100, 3, 12


def show_timelines(
    found: Trends,
    lists: dict[str, np.ndarray],
    *,
    dataset: Dataset,
    where: tuple[str, ...],
    binning: Binning,
    subject: tuple,
) -> None:
    """`lists` has the places of what rises and of what falls, the steepest first."""
    # What comes and goes, as "total war" does, has no slope.
    flat = np.flatnonzero(found.rows.columns["slope"] == 0)
    commonest = flat[np.argsort(-found.rows.columns["f"][flat], kind="stable")]
    groups = [*lists.values(), commonest]
    offered = np.concatenate([places[:_OFFERED] for places in groups]).tolist()
    rows = dict(zip(offered, found.rows.table(np.array(offered)).to_pylist(), strict=True))
    place_of, labels = {row["name"]: place for place, row in rows.items()}, _labels(rows)
    first = [rows[place]["name"] for places in groups for place in places[:_DRAWN]][: 2 * _DRAWN]
    view().ties("lines", subject)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = controls.select_many(
            "Lines", list(place_of), "lines", first, names=labels.__getitem__, select_all=False
        )
        usual = "Expressions that rise and fall"
        title = controls.text("Title", "title", placeholder=usual, width=300) or usual
    if not 0 < len(chosen) <= _MOST_LINES:
        st.info(f"Choose from 1 to {_MOST_LINES} lines.")
        return
    corpus = dataset.corpus
    grouping = group_documents(corpus, found.key, where, binning)
    period_count = len(grouping.periods)
    rates = {}
    for name in chosen:
        lines = found.get_concordance(found.rows.ids[place_of[name]])
        period_rows = distribution(lines, found.key, where, binning).rows[:period_count]
        rates[labels[name]] = period_rows["per_million"]
    source = f"{corpus.about.description or f'Corpus: {corpus.name}.'} "
    source += ", ".join((*where, counted(int(period_rows["tokens"].sum()), "token")))
    if grouping.is_merged:
        source += f" in {counted(period_count, 'period')}"
    figure = timelines(rates, key=found.key, periods=grouping.periods, title=title, source=source)
    draw(figure, file_stem(title) or "trends", for_slide=True, key="timelines")


def _labels(rows: dict[int, dict]) -> dict[str, str]:
    """Citation forms, with their grammar where two are written alike."""
    uses = Counter(row["citation"] for row in rows.values())
    return {
        row["name"]: row["citation"] if uses[row["citation"]] == 1 else row["name"]
        for row in rows.values()
    }
