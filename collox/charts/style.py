"""One look for every figure, legible on light and on dark."""

from html import escape
from typing import Any

import plotly.graph_objects as go

from collox.lists.columns import short_label
from collox.measures import MEASURES
from collox.rankers.names import numbered_label, ranker_label

# Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, VERMILION = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PINK, SKY, YELLOW, GREY = "#CC79A7", "#56B4E9", "#C9B800", "#8A949E"
PALETTE = (BLUE, ORANGE, GREEN, VERMILION, PINK, SKY, YELLOW)
SLATE, BROWN = "#6C8EAD", "#A8793A"
ON_TOP = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}
LEGEND = ON_TOP | {"tracegroupgap": 0}
PER_CENT = {"range": [0, 100], "dtick": 10}

# Colours that no familiar measure or model has, so that the best measure stands out among them.
_SPARE = (VERMILION, "#8E6FD8", "#8C6D31")
_DASHES = ("dash", "dashdot", "longdash", "dot", "longdashdot")
# Those that are drawn together by default must differ.
_LINES = {
    **dict.fromkeys(("auto", "termhood"), (SKY, "solid")),
    "log_dice": (BLUE, "solid"),
    "pmi": (ORANGE, "solid"),
    "log_likelihood": (GREEN, "solid"),
    "t_test": (PINK, "solid"),
    "salience": (VERMILION, "solid"),
    "lrc": ("#8E6FD8", "solid"),
    "best": (BLUE, "solid"),
    "logistic": (ORANGE, "solid"),
    "lda": (GREEN, "solid"),
    "svm": (PINK, "dashdot"),
    "nnet1": (YELLOW, "dashdot"),
    "nnet5": (BROWN, "solid"),
    "frequency": (GREY, "dash"),
    "baseline": (GREY, "dot"),
}


def as_text(text: str) -> str:
    """Plotly takes some tags in labels and tooltips for markup."""
    return escape(text, quote=False)


def figure(
    traces: list[dict[str, Any]], x: str, y: str, height: int = 380, **layout: Any
) -> go.Figure:
    """A figure with named axes. Checking each trace would take longer than drawing it."""
    for axis, name in ("xaxis", x), ("yaxis", y):
        layout[axis] = {"title": {"text": name}, "automargin": True} | layout.get(axis, {})
    defaults = {
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "hovermode": "closest",
    }
    return go.Figure({"data": traces, "layout": defaults | layout}, _validate=False)


def name_of(key: str) -> str:
    return as_text(ranker_label(key))


def numbered_name(key: str) -> str:
    return as_text(numbered_label(key))


def brief_name(key: str) -> str:
    number = MEASURES[key].number if key in MEASURES else None
    return str(number) if number else as_text(short_label(key))


def line_of(key: str) -> dict[str, Any]:
    """A ranker's colour and dash, which are the same in every figure."""
    if key in _LINES:
        colour, dash = _LINES[key]
    elif (model := key.partition("@")[0]) in _LINES:
        colour, dash = _LINES[model][0], "dot" if "study" in key else "dash"
    else:
        place = list(MEASURES).index(key) if key in MEASURES else sum(key.encode())
        colour, dash = _SPARE[place % len(_SPARE)], _DASHES[place // len(_SPARE) % len(_DASHES)]
    return {"color": colour, "dash": dash, "width": 1.5 if colour == GREY else 2.2}


def nth_line(place: int) -> dict[str, Any]:
    turn, colour = divmod(place, len(PALETTE))
    dash = ("solid", *_DASHES)[turn % (len(_DASHES) + 1)]
    return {"color": PALETTE[colour], "dash": dash, "width": 1.8}
