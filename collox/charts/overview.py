"""What a data set is made of."""

from collections.abc import Mapping

import plotly.graph_objects as go

from collox.charts.style import BLUE, as_text, figure


def count_bars(counts: Mapping[str, int], what: str) -> go.Figure:
    """One labelled bar for each count, the first on top."""
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": list(counts.values()),
        "y": list(map(as_text, counts)),
        "marker": {"color": BLUE},
        "texttemplate": "%{x:,}",
        "textposition": "outside",
        "cliponaxis": False,
        "hovertemplate": "%{y}: %{x:,}<extra></extra>",
    }
    room = {"range": [0, 1.2 * max(counts.values(), default=1)]}
    rows = {"autorange": "reversed", "type": "category", "dtick": 1}
    return figure([bars], what, "", 110 + 26 * len(counts), xaxis=room, yaxis=rows)
