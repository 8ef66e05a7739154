"""Drawing figures, and saving them."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

from collox.ui import controls
from collox.ui.view import view

_SLIDE = {"width": 1120, "height": 630}


def draw(figure: go.Figure, name: str, for_slide: bool = False, **details: Any) -> Any:
    """A figure `for_slide` always shows its camera, and is saved at 16:9."""
    st.session_state["_has_figures"] = True
    format = "png" if view().first("figures") == "PNG" else "svg"
    saved = {"format": format, "filename": name, "scale": 2} | (_SLIDE if for_slide else {})
    # Streamlit's ban on its own exports takes the camera away, unless the buttons are listed.
    selecting = ["select2d"] if figure.layout.dragmode == "select" else []
    buttons = [["toImage"], ["zoom2d", "pan2d", *selecting, "resetScale2d"]]
    config = {
        "displaylogo": False,
        "plotGlPixelRatio": 1.2,
        "toImageButtonOptions": saved,
        "modeBarButtons": buttons[:1] if for_slide else buttons,
        "displayModeBar": for_slide or "hover",
    }
    return st.plotly_chart(
        figure, **{"key": name, "config": config, "height": figure.layout.height} | details
    )


def choose_figure_format() -> None:
    if not st.session_state.pop("_has_figures", False):
        return
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="right"):
        st.caption("The camera above a figure saves it as", width="content")
        controls.buttons("Figure format", ["SVG", "PNG"], "figures", label_visibility="collapsed")
