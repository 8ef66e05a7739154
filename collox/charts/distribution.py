"""Frequency per million in each part of a corpus."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from textwrap import shorten
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from collox.charts.style import BLUE, GREY, ORANGE, as_text, figure, nth_line
from collox.lookup.periods import Period

_RATE = "Per million tokens"
_MAX_LABELLED_PERIODS = 12
_BAND_COLOUR = "rgba(0, 114, 178, 0.14)"


def frequencies(
    rows: pd.DataFrame,
    *,
    name: str,
    key: str,
    periods: Sequence[Period],
    opened: str | None,
    height: int,
) -> go.Figure:
    """Draw a line with a band if there are `periods`, one for each of `rows`, and else bars.

    The custom data of a point starts with the index of its row.
    """
    names, rates = rows["value"].map(as_text).tolist(), rows["per_million"]
    quoted = f"“{shorten(name, 40, placeholder='…')}”"
    colours = [ORANGE if value == opened else BLUE for value in rows["value"]]
    points: dict[str, Any] = {
        "customdata": list(
            zip(rows.index.tolist(), names, rows["f"].tolist(), rates.tolist(), strict=True)
        ),
        "hovertemplate": "%{customdata[1]}: %{customdata[2]:,} times, %{customdata[3]:,.1f} per million<extra></extra>",
        "marker": {"color": colours},
        "unselected": {"marker": {"opacity": 1}},
    }
    if periods:
        points["marker"]["size"] = [11 if colour == ORANGE else 6 for colour in colours]
        # The intervals of tiny parts would flatten the line.
        top = min(rows["high"].max(), 1.6 * rates.max()) or 1
        return figure(
            _create_banded_line(rows, periods, points),
            as_text(f"{quoted} by {key}"),
            _RATE,
            height,
            xaxis=_create_period_axis(periods),
            yaxis={"range": [0, 1.03 * top]},
            hovermode="x",
            showlegend=False,
        )
    whiskers = {
        "array": (rows["high"] - rates).tolist(),
        "arrayminus": (rates - rows["low"]).tolist(),
    }
    bars = {"type": "bar", "orientation": "h", "x": rates.tolist(), "y": names}
    bars["error_x"] = whiskers | {"color": GREY, "thickness": 1, "width": 2}
    axis = {"type": "category", "autorange": "reversed", "dtick": 1}
    return figure(
        [bars | points],
        as_text(f"{quoted}, {_RATE.lower()}"),
        "",
        max(180, 80 + 20 * len(rows)),
        yaxis=axis,
        xaxis={"rangemode": "tozero"},
    )


def timelines(
    rates: Mapping[str, pd.Series], *, key: str, periods: Sequence[Period], title: str, source: str
) -> go.Figure:
    """Draw each expression's `rates` in `periods`, with a title and source for use on a slide."""
    has_gaps = any(period.follows_gap for period in periods)
    lines = [
        {
            "type": "scatter",
            "mode": "lines+markers" if has_gaps or len(periods) == 1 else "lines",
            "name": as_text(name),
            "x": _insert_gaps([period.coordinate for period in periods], periods),
            "y": _insert_gaps(values.tolist(), periods),
            "line": nth_line(index) | {"width": 3},
            "marker": {"size": 9},
            "cliponaxis": False,
            "text": _insert_gaps([as_text(period.label) for period in periods], periods),
            "hovertemplate": "%{text}: %{y:,.1f} per million",
        }
        for index, (name, values) in enumerate(rates.items())
    ]
    large = {"font": {"size": 16}}
    axis = {"tickfont": large["font"]}
    heading = {
        "text": as_text(title),
        "font": {"size": 22},
        "x": 0.01,
        "y": 1,
        "yanchor": "top",
        "pad": {"t": 20},
    }
    return figure(
        lines,
        "",
        "",
        440,
        title=heading | {"subtitle": {"text": as_text(source), "font": {"size": 14}}},
        xaxis=axis | _create_period_axis(periods) | {"title": {"text": as_text(key)} | large},
        yaxis=axis | {"title": {"text": _RATE} | large, "rangemode": "tozero"},
        legend=large,
        showlegend=True,
        margin={"l": 20, "r": 20, "t": 96, "b": 20},
    )


def _create_banded_line(
    rows: pd.DataFrame, periods: Sequence[Period], points: dict[str, Any]
) -> list[dict[str, Any]]:
    """Return the traces of the interval band, the line, and the intervals of isolated periods."""
    x = [period.coordinate for period in periods]
    low, high = rows["low"].tolist(), rows["high"].tolist()
    band_x: list[Any] = []
    band_y: list[Any] = []
    isolated_x: list[Any] = []
    isolated_y: list[Any] = []
    for segment in _split_at_gaps(periods):
        outline_x, outline_y = (band_x, band_y) if len(x[segment]) > 1 else (isolated_x, isolated_y)
        outline_x += [*x[segment], *x[segment][::-1], None]
        outline_y += [*high[segment], *low[segment][::-1], None]
    interval = {"type": "scatter", "hoverinfo": "skip"}
    band = {"x": band_x, "y": band_y, "mode": "none", "fill": "toself", "fillcolor": _BAND_COLOUR}
    stroke = {"color": _BAND_COLOUR, "width": 8}
    whiskers = {"x": isolated_x, "y": isolated_y, "mode": "lines", "line": stroke}
    marker = points["marker"]
    line = points | {
        "type": "scatter",
        "x": _insert_gaps(x, periods),
        "y": _insert_gaps(rows["per_million"].tolist(), periods),
        "customdata": _insert_gaps(points["customdata"], periods),
        "marker": {
            "color": _insert_gaps(marker["color"], periods, filler=BLUE),
            "size": _insert_gaps(marker["size"], periods, filler=0),
            "opacity": 1,
        },
        "mode": "lines+markers",
        "cliponaxis": False,
        "line": {"color": BLUE, "width": 1.5},
    }
    return [interval | band, line, interval | whiskers]


def _split_at_gaps(periods: Sequence[Period]) -> list[slice]:
    """Return the slices of `periods` that have no period without documents inside them."""
    starts = [index for index, period in enumerate(periods) if period.follows_gap]
    return [slice(start, stop) for start, stop in pairwise([0, *starts, len(periods)])]


def _insert_gaps(values: list[Any], periods: Sequence[Period], filler: Any = None) -> list[Any]:
    """Insert `filler` into `values` at each gap between `periods`. Plotly breaks a line at None."""
    return [item for segment in _split_at_gaps(periods) for item in (*values[segment], filler)][:-1]


def _create_period_axis(periods: Sequence[Period]) -> dict[str, Any]:
    """Return a date or number axis. With few periods its ticks are their labels, never 1939.5."""
    axis: dict[str, Any] = {"type": "date" if isinstance(periods[0].coordinate, str) else "linear"}
    if len(periods) <= _MAX_LABELLED_PERIODS:
        axis["tickvals"] = [period.coordinate for period in periods]
        axis["ticktext"] = [as_text(period.label) for period in periods]
    return axis
