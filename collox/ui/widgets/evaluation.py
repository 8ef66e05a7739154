"""Views of an evaluation, which single measures and learned rankers share."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import streamlit as st

from collox.charts import curves, matrices
from collox.charts.scatter import MUTED, POSITIVE
from collox.charts.style import SKY
from collox.evaluation.result import Evaluation
from collox.evaluation.significance import TESTS
from collox.experiments.verdicts import readable_table, tie_with_best
from collox.labels.matching import Labels
from collox.labels.sample import Sample
from collox.rankers.names import ranker_label
from collox.ui import controls
from collox.ui.widgets.downloads import show_table
from collox.ui.widgets.figures import draw
from collox.ui.widgets.sample import MAP_HELP
from collox.ui.widgets.text import plain


def show_headline(result: Evaluation, comparisons: dict[str, float], among: str = "") -> None:
    """One sentence: the best ranker, against the figures that it has to beat."""
    others = {**comparisons, "chance": result.baseline}
    if result.random_ap is not None:
        others["a random order, in folds this small,"] = result.random_ap.mean()
    against = "; ".join(f"{plain(name)} {100 * value:.1f} %" for name, value in others.items())
    best = (
        f"**{plain(ranker_label(result.best))}** ranks best{among}, "
        f"with a mean average precision (MAP) of **{100 * result.map.iloc[0]:.1f} %**"
    )
    st.markdown(f"{best}. For comparison: {against}.", help=MAP_HELP)


def show_curves(result: Evaluation, names: Sequence[str]) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        help = (
            "Recall is the share of all collocations found so far. Precision is the share of the "
            "list so far that are collocations. Higher is better."
        )
        st.subheader("Precision and recall, with MAP in brackets", anchor=False, help=help)
        chart = st.container()
        single = controls.toggle("Single folds", "single_folds")
        with chart:
            draw(curves.precision_recall(result, names, single), "precision-recall")
    with right:
        st.subheader(
            "Precision in the n best",
            anchor=False,
            help="The share of collocations at the top of the list.",
        )
        draw(curves.precision_in_n_best(result, names), "precision-in-n-best")


def show_figures(table: pd.DataFrame, sample: Sample, name: str, best_measure: str = "") -> None:
    show_table(readable_table(table, best_measure), name, sample.summary(), exported=table)


def show_significance(result: Evaluation) -> None:
    if not result.is_testable:
        st.info("A test compares folds, so it needs at least two. Choose more under Folds.")
        return
    words = st.container()
    help = "Testing many rankers against the best finds some differences by luck. Holm's correction allows for that."
    holm = controls.toggle("Holm's correction in this sentence", "holm", help=help)
    words.markdown(plain(tie_with_best(result, holm)))
    for test in TESTS:
        st.subheader(test, anchor=False)
        if "Wilcoxon" in test:
            folds = len(result.folds)
            st.caption(
                f"With {folds} folds its smallest possible p is {2 ** (1 - folds):.3g}. Neither matrix is corrected."
            )
        draw(matrices.significance_matrix(result.p_values(test)), test.lower().replace(" ", "-"))


def label_groups(labels: Labels, ids: np.ndarray) -> tuple[np.ndarray, dict[str, str]]:
    yes, no = labels.gold.answers
    colours = {no: MUTED} if labels.gold.is_lexicon else {"unjudged": MUTED, no: SKY}
    return np.array([no, yes, "unjudged"])[labels.verdicts[ids]], colours | {yes: POSITIVE}
