"""The button that makes a report."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from collox.labels.sample import Sample
from collox.runtime import jobs
from collox.ui import controls
from collox.ui.widgets.comparison import choose_sets
from collox.ui.widgets.downloads import file_name
from collox.ui.widgets.models import choose_models
from collox.ui.widgets.waiting import in_background
lazy from collox.experiments.report.document import make_report


def offer_report(sample: Sample, measures: Sequence[str]) -> None:
    st.markdown(
        "One HTML file with the whole study on the chosen measures: every figure and table of this page and of "
        "Combine, the settings and a methods paragraph. Figures save as SVG or PNG, and tables as CSV or LaTeX."
    )
    with st.container(horizontal=True):
        models, features = choose_models(sample.dataset)
    is_compared = controls.toggle("Compare with other sets", "compare")
    _, *others = choose_sets(sample).values() if is_compared else [sample]
    key = "report", sample, *map(tuple, (models, features, measures, others))
    if jobs.find(key) or st.button(
        "Make the report",
        type="primary",
        help="This takes about a minute on the demo, and longer with other sets.",
    ):
        report = in_background(
            key, partial(make_report, sample, models, features, measures, others=others)
        )
        name = file_name(f"{sample.dataset.name} report", "html")
        st.download_button(
            "Download the report",
            report.html,
            name,
            type="primary",
            icon=":material/download:",
            on_click="ignore",
        )
