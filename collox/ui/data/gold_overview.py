"""What a gold list says about one data set."""

import streamlit as st

from collox.building import demo
from collox.charts.overview import count_bars
from collox.evaluation.protocol import Protocol
from collox.labels.exchange import member_columns
from collox.labels.matching import best_fit, match
from collox.labels.populations import populations
from collox.labels.sample import Sample
from collox.store.dataset import Dataset
from collox.store.votes import GoldList
from collox.ui import controls
from collox.ui.evaluate.distances import show_distances
from collox.ui.state import workspace
from collox.ui.view import view
from collox.ui.widgets.downloads import show_table
from collox.ui.widgets.figures import draw
from collox.ui.widgets.text import plain

_MOST_PATTERNS = 12


def dataset_to_show(gold: GoldList) -> str | None:
    """A new list is for the corpus that the user is working on, if it fits that at all. A larger
    one, such as the demo, often has more of its entries."""
    home = workspace()
    current, datasets = view().first("data") or home.last_used, list(home.datasets())
    corpus = (current or "").partition("/")[0]
    own = [one for one in datasets if one.corpus.name == corpus != demo.NAME]
    return best_fit(home.labels, gold, own, current) or best_fit(
        home.labels, gold, datasets, current
    )


def show_gold(gold: GoldList, dataset: Dataset) -> None:
    labels = match(workspace().labels, gold, dataset)
    verdicts = labels.verdicts
    with st.container(horizontal=True):
        help = "Those with as many words as this kind's candidates have."
        st.metric("Entries of this length", f"{labels.entries:,}", help=help, border=True)
        st.metric("Match a candidate", f"{labels.entries - len(labels.unmatched):,}", border=True)
        st.metric("Labelled candidates", f"{(verdicts >= 0).sum():,}", border=True)
        st.metric("Positive", f"{(verdicts == 1).sum():,}", border=True)
    st.caption(
        plain(
            gold.caveat
            or f"Positive labels: {', '.join(gold.positive)}. Judges are combined by the rule '{gold.rule}'."
        )
    )
    for population, count in populations(labels).items():
        st.caption(plain(f"{count:,} were drawn at random from {population.describe(dataset)}."))
    left, right = st.columns(2, gap="medium")
    with left:
        patterns = dataset.columns(["pattern"])[0].to_pandas().replace("", "no tags")
        judged, positive = (
            patterns[chosen].value_counts() for chosen in (verdicts >= 0, verdicts == 1)
        )
        st.subheader("Positives by pattern", anchor=False)
        bars = {
            f"{name} ({count / judged[name]:.0%})": count
            for name, count in positive[:_MOST_PATTERNS].items()
        }
        draw(
            count_bars(bars, "Positive candidates (and their share of the pattern)"),
            "positives-by-pattern",
        )
        if len(gold.positive) > 1:
            st.subheader("Positives by category", anchor=False)
            bars = labels.categories.value_counts().to_dict()
            draw(count_bars(bars, "Positive candidates"), "positives-by-category")
        if (
            dataset.has_text
            and (verdicts >= 0).any()
            and controls.toggle("Categories by distance", "by_distance")
        ):
            show_distances(
                Sample(dataset, workspace().labels, gold, protocol=Protocol(all_labels=True))
            )
    with right:
        st.subheader("Entries that match no candidate", anchor=False)
        st.caption(
            "They are absent, too rare, of a pattern that was not kept, or lemmatised otherwise."
        )
        missed = member_columns(labels.unmatched).filter(regex="word|pos")
        missed = missed.assign(relation=labels.unmatched["relation"])
        shown = missed.filter(like="word").rename(columns=lambda name: f"Word {name[-1]}")
        show_table(shown[:1000], "unmatched entries", exported=missed)
