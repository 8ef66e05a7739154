"""Is this pair a collocation? Do we agree?"""

import streamlit as st

from collox.errors import ColloxError
from collox.labels import queues
from collox.labels.judging import Judging
from collox.labels.matching import match
from collox.runtime.access import require_writable
from collox.ui import controls
from collox.ui.annotate import results
from collox.ui.annotate.deck import show_deck
from collox.ui.frame import heading
from collox.ui.state import choose_column, choose_dataset, workspace
from collox.ui.widgets.built_in import await_scores
from collox.ui.widgets.filters import choose_filters
from collox.ui.widgets.judging import choose_judge, choose_list

heading(
    "Annotate",
    "Check expressions or terms by keyboard. Your labels become a gold list, and a ranker learns from them as you go.",
)
require_writable()
store = workspace().labels
with st.container(horizontal=True, vertical_alignment="bottom"):
    dataset = choose_dataset()
    name = choose_list(dataset.corpus)
    judge = choose_judge()
    # Filters of its own: a search on another page must not narrow the sample.
    filters = choose_filters(dataset, without=["min_score"], prefix=results.FILTER_PREFIX)
gold = store.lists().get(name)

with controls.tabs(["Judge", "Ranker", "Agreement", "Export and merge"], "task") as tab:
    if tab == "Judge":
        with st.container(horizontal=True, vertical_alignment="bottom"):
            queue = controls.select(
                "Queue",
                list(queues.QUEUES),
                "queue",
                names=lambda key: queues.QUEUES[key].name,
                width=270,
            )
            by = dataset.kind.built_in
            if queue == "top":
                by = choose_column(
                    "Ranked by",
                    [by, queues.LEARNER, "f", *dataset.measures],
                    "queue_by",
                    by,
                    width=300,
                )
            results.show_purpose(queue, dataset, filters)
        if not judge:
            raise ColloxError("Type your name above to begin. Each judge's labels are kept apart.")
        judging = Judging(store, name, judge, dataset, filters)
        if queue in ("top", "model"):
            await_scores(dataset)
        show_deck(judging, queue, by)
        if queue == "random":
            results.offer_other_samples(judging)
    elif tab == "Export and merge":
        if gold:
            results.show_exports(dataset, gold)
        else:
            st.info("Judge some pairs first, then download them here.")
        results.offer_merge(name)
    elif not gold:
        st.info("This list has no labels yet. Judge some pairs first.")
    elif tab == "Ranker":
        results.show_learning(dataset, filters, match(store, gold, dataset))
    else:
        results.show_agreement(gold)
