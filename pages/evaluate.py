"""Which measure works best on my labels, and is the difference real? Does it hold on other data?"""

import streamlit as st

from collox.charts import maps
from collox.experiments.measures import FREQUENCY, evaluate, with_built_in
from collox.lists.columns import FAMILIAR
from collox.ui import controls
from collox.ui.evaluate.comparison import show_comparison
from collox.ui.evaluate.distances import show_distances
from collox.ui.evaluate.report import offer_report
from collox.ui.evaluate.threshold import show_threshold
from collox.ui.frame import heading
from collox.ui.state import choose_columns
from collox.ui.widgets.built_in import await_scores
from collox.ui.widgets.evaluation import show_curves, show_figures, show_headline, show_significance
from collox.ui.widgets.figures import choose_figure_format, draw
from collox.ui.widgets.sample import choose_sample, describe_sample

heading("Evaluate", "How well each measure puts known collocations at the top of the list.")
toolbar = st.container(horizontal=True, vertical_alignment="bottom")
sample = choose_sample(toolbar)
built_in = sample.dataset.kind.built_in
with toolbar:
    chosen = choose_columns(
        "Measures",
        [built_in, *sample.dataset.measures],
        "measures",
        (),
        placeholder="All",
        select_all=False,
    )
await_scores(sample.dataset)
with st.spinner("Ranking by each measure"):
    result = evaluate(sample, chosen)
    beside = result if chosen else with_built_in(sample, result)
others = {} if chosen else {f"{built_in}, from many signs,": beside.map[built_in]}
show_headline(
    result, others | {"raw frequency": result.map[FREQUENCY]}, " of the measures" * (not chosen)
)
describe_sample(sample)

distances = ["Distances"] if sample.dataset.has_text else []
tabs = ["Curves", "All measures", "Significance", "Threshold", *distances, "Comparison", "Report"]
with controls.tabs(tabs, "view") as tab:
    if tab == "Curves":
        drawn = {result.best, FREQUENCY, *(chosen or (built_in, *FAMILIAR))}
        show_curves(beside, [name for name in beside.map.index if name in drawn])
    elif tab == "All measures":
        st.caption(
            "Whiskers are 95 % confidence intervals over the folds. [9] is a measure's number in the study."
        )
        draw(maps.map_bars(beside), "map")
        show_figures(beside.table, sample, "evaluation")
    elif tab == "Significance":
        show_significance(result)
    elif tab == "Threshold":
        show_threshold(sample, result.best)
    elif tab == "Report":
        offer_report(sample, chosen)
    elif tab == "Distances":
        show_distances(sample)
    else:
        show_comparison(sample, chosen)
choose_figure_format()
