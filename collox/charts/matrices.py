"""Measures against measures: significance and correlation."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from scipy.cluster.hierarchy import dendrogram

from collox.charts.style import (
    BLUE,
    GREY,
    ON_TOP,
    ORANGE,
    SLATE,
    VERMILION,
    brief_name,
    figure,
    numbered_name,
)
from collox.evaluation.correlation import Correlations
from collox.evaluation.significance import ALPHA

_PALE = "rgba(138,148,158,0.16)"
_SMALL = {"size": 11}


def significance_matrix(p_values: pd.DataFrame) -> go.Figure:
    """Rankers in the frame's order. Dark cells are pairs that the test cannot tell apart."""
    cells = {
        "z": (p_values.to_numpy() >= ALPHA).astype(np.int8),
        "customdata": p_values.to_numpy(np.float32),
        "colorscale": [[0, _PALE], [0.5, _PALE], [0.5, BLUE], [1, BLUE]],
        "zmin": 0,
        "zmax": 1,
        "colorbar": {
            "tickvals": [0.25, 0.75],
            "ticktext": [f"different (p < {ALPHA})", "not told apart"],
            "len": 70,
            "lenmode": "pixels",
            "y": 1,
            "yanchor": "top",
            "thickness": 14,
        },
        "hovertemplate": "%{y}<br>against %{x}<br>p = %{customdata:.3g}<extra></extra>",
    }
    return _matrix(list(p_values.index), cells, "in order of MAP")


def correlation_matrix(found: Correlations) -> go.Figure:
    """The heatmap in the order of the dendrogram above it."""
    branches, order = _branches(found)
    cells = {
        "z": found.matrix[np.ix_(order, order)].astype(np.float32),
        "colorscale": [[0, VERMILION], [0.5, _PALE], [1, BLUE]],
        "zmin": -1,
        "zmax": 1,
        "colorbar": {
            "title": {"text": "Correlation"},
            "len": 220,
            "lenmode": "pixels",
            "y": 0.85,
            "yanchor": "top",
            "thickness": 14,
        },
        "hovertemplate": "%{y}<br>and %{x}<br>%{z:.3f}<extra></extra>",
    }
    keys = [found.keys[index] for index in order]
    return _matrix(keys, cells, "clustered", branches | {"xaxis": "x2", "yaxis": "y2"})


def cluster_tree(found: Correlations, kept: Sequence[str]) -> go.Figure:
    """The dendrogram on its side, with a mark on the measure that stands for each cluster."""
    branches, order = _branches(found)
    keys = [found.keys[index] for index in order]
    marks = {
        **{
            "type": "scatter",
            "mode": "markers",
            "name": "Best of its cluster",
            "hoverinfo": "skip",
        },
        **{
            "x": [0] * len(kept),
            "y": [keys.index(key) for key in kept],
            "marker": {"color": ORANGE, "size": 8},
        },
    }
    rows = {
        "tickvals": list(range(len(keys))),
        "ticktext": list(map(numbered_name, keys)),
        "tickfont": _SMALL,
    }
    return figure(
        [branches | {"x": branches["y"], "y": branches["x"]}, marks],
        "1 − |Pearson correlation|", "", 120 + 14 * len(keys),
        yaxis=rows | {"range": [len(keys), -1], "showgrid": False, "zeroline": False},
        legend=ON_TOP,
    )  # fmt: skip


def explained_variance(shares: np.ndarray, components: int = 20) -> go.Figure:
    shown = {"x": list(range(1, len(shares[:components]) + 1)), "hovertemplate": "%{y:.1f} %"}
    traces = [
        shown
        | {
            "type": "bar",
            "name": "This component",
            "y": (100 * shares[:components]).tolist(),
            "marker": {"color": SLATE},
        },
        shown
        | {
            "type": "scatter",
            "name": "So far",
            "y": (100 * shares.cumsum()[:components]).tolist(),
            "line": {"color": ORANGE},
        },
    ]
    return figure(
        traces,
        "Principal component",
        "Variance explained (%)",
        300,
        xaxis={"dtick": 1},
        yaxis={"range": [0, 102]},
    )


def _branches(found: Correlations) -> tuple[dict[str, Any], list[int]]:
    tree = dendrogram(found.tree, no_plot=True)
    # SciPy puts the leaves at 5, 15, 25 and so on.
    x = [place for branch in tree["icoord"] for place in (*((at - 5) / 10 for at in branch), None)]
    y = [height for branch in tree["dcoord"] for height in (*branch, None)]
    lines = {
        "type": "scatter",
        "mode": "lines",
        "line": {"color": GREY, "width": 1.2},
        "hoverinfo": "skip",
    }
    return lines | {"x": x, "y": y, "showlegend": False}, tree["leaves"]


def _matrix(
    keys: list[str], cells: dict[str, Any], order: str, tree: dict[str, Any] | None = None
) -> go.Figure:
    names, span = list(map(numbered_name, keys)), [-0.5, len(keys) - 0.5]
    is_large = len(keys) > 25
    axis = {
        "type": "category",
        "tickvals": names,
        "tickfont": _SMALL,
        "showgrid": False,
        "constrain": "domain",
    }
    ticks = list(map(brief_name, keys)) if is_large else names
    layout: dict[str, Any] = {
        "xaxis": axis | {"ticktext": ticks, "tickangle": -90 if is_large else -35, "range": span},
        "yaxis": axis | {"range": span[::-1]},
    }
    traces = [{"type": "heatmap", "x": names, "y": names, "xgap": 1, "ygap": 1} | cells]
    height = 160 + 12 * len(keys) if is_large else 260 + 34 * len(keys)
    if tree:
        traces.append(tree)
        height += 130
        layout["yaxis"]["domain"] = [0, 1 - 130 / height]
        layout["xaxis2"] = {"range": span, "visible": False, "anchor": "y2"}
        layout["yaxis2"] = {
            "domain": [1 - 125 / height, 1],
            "title": {"text": "1 − |r|"},
            "showgrid": False,
            "anchor": "x2",
        }
    return figure(traces, f"The same rankers, {order}", "", height, **layout)
