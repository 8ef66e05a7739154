"""What has come of the labels so far: the ranker, the judges' agreement, and exports."""

from collections import Counter
from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd
import streamlit as st

from collox.charts import learning
from collox.errors import ColloxError
from collox.evaluation.agreement import agreement
from collox.labels.exchange import exported
from collox.labels.importing.choices import QuestionError
from collox.labels.items import tabulate_labels
from collox.labels.judging import Judging
from collox.labels.matching import UNJUDGED, Labels
from collox.labels.populations import Population, passing, populations
from collox.labels.queues import QUEUES
from collox.labels.sample import Sample
from collox.labels.tally import count_items
from collox.lists.filters import Filters
from collox.lists.listing import Listing
from collox.rankers import active
from collox.rankers.models import DEFAULT_MODEL
from collox.rankers.ranking import list_accepted
from collox.rankers.trial import Trial
from collox.rankers.validation import can_learn
from collox.store.dataset import Dataset
from collox.store.votes import CATEGORIES, RANDOM, GoldList
from collox.ui import controls
from collox.ui.state import workspace
from collox.ui.widgets.built_in import await_scores
from collox.ui.widgets.downloads import dictionary_buttons, download_menu, show_table
from collox.ui.widgets.figures import draw
from collox.ui.widgets.filters import set_filters
from collox.ui.widgets.gold_import import review, show_account
from collox.ui.widgets.gold_lists import offer_definition
from collox.ui.widgets.rankers import offer_training
from collox.ui.widgets.text import facts, plain
from collox.ui.widgets.uploads import take_upload
from collox.ui.widgets.waiting import in_background

FILTER_PREFIX = "queue_"
_HEADINGS = {
    "judges": "Judges",
    "pairs": "Pairs in common",
    "agreement": "Agree on the category (%)",
    "kappa": "κ, categories",
    "agreement_yes_no": "Agree on yes or no (%)",
    "kappa_yes_no": "κ, yes or no",
}
_SHOWN = 15


def show_purpose(queue: str, dataset: Dataset, filters: Filters) -> None:
    """What the queue is for, and which candidates it draws from."""
    name, count = Population.of(dataset, filters).describe(dataset), passing(dataset, filters).sum()
    purpose = QUEUES[queue].purpose
    if queue == RANDOM and filters.summary():
        purpose = "Evaluate and Combine can use it only under these filters, or narrower ones."
    st.caption(plain(f"{purpose} Drawn from the {count:,} candidates of {name}."))


def offer_other_samples(judging: Judging) -> None:
    """The random samples that this list has begun under other filters."""
    dataset, begun = judging.dataset, Counter[Filters]()
    for population, count in populations(judging.labels).items():
        if population.is_of(dataset) and population.filters != judging.filters:
            begun[population.filters] += count
    for filters, count in begun.most_common():
        with st.container(horizontal=True, vertical_alignment="center"):
            name = Population.of(dataset, filters).describe(dataset)
            st.caption(
                plain(f"This list also has a random sample of {count:,} from {name}."),
                width="content",
            )
            st.button(
                "Go on with that sample",
                f"sample-{hash(filters)}",
                on_click=set_filters,
                args=(filters, FILTER_PREFIX),
            )


def show_learning(dataset: Dataset, filters: Filters, labels: Labels) -> None:
    if not can_learn(labels.verdicts[labels.verdicts != UNJUDGED] == 1):
        raise ColloxError(
            "A ranker can be shown and saved once three pairs are labelled as collocations and three as not. "
            "Go on judging."
        )
    trial = Trial.of(Sample.of(workspace(), dataset, labels.gold.name), DEFAULT_MODEL)
    offer_training(trial)
    suggestions = in_background(
        ("suggestions", trial, filters), partial(active.suggest, trial, filters)
    )
    built_in = dataset.kind.built_in
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("The best pairs that are still unlabelled", anchor=False)
        orders = (
            Listing(dataset, built_in, filters=filters).best_ids(len(labels.cast) + _SHOWN),
            suggestions.most_likely,
        )
        columns = [
            _names(dataset, order[labels.verdicts[order] == UNJUDGED][:_SHOWN]) for order in orders
        ]
        label_count = count_items(dataset, labels.cast["id"])
        rows = zip(map(str, range(1, _SHOWN + 1)), *columns, strict=False)
        facts(
            rows,
            ("", f"By {built_in}", f"Learned from {label_count:,} labels"),
        )
    with right:
        st.subheader("How the list has improved", anchor=False)
        table = in_background(
            ("improvement", trial, filters), partial(active.improvement, trial, filters)
        )
        if table is None:
            st.info(
                "A fair figure needs five collocations among pairs from the random queue. Judge more of those."
            )
            return
        last = table.iloc[-1]
        st.markdown(
            f"On your random sample, average precision is **{last['map']:.0f} %**, "
            f"against {last[built_in]:.0f} % for {built_in}, which has no labels."
        )
        draw(learning.improvement(table), "improvement")


def _names(dataset: Dataset, ids: np.ndarray) -> list[str]:
    wordings = {candidate.id: candidate.wording for candidate in dataset.candidates(ids)}
    return [wordings[id] for id in ids]


def show_agreement(gold: GoldList) -> None:
    offer_definition(gold)
    labels = tabulate_labels(workspace().labels, gold)
    if (table := agreement(labels, gold.positive)).empty:
        st.info(
            "Agreement needs two judges who have labelled the same pairs. "
            "The random queue gives everyone the same ones."
        )
        return
    st.caption(
        "κ is agreement beyond chance, where 1 is perfect: Cohen's for two judges, and the exact Fleiss κ for more."
    )
    formats = {
        name: st.column_config.NumberColumn(format="%.3f" if "κ" in name else "%.1f")
        for name in list(_HEADINGS.values())[2:]
    }
    show_table(table.rename(columns=_HEADINGS), "agreement", exported=table, column_config=formats)
    pairs = {" and ".join(pair): pair for pair in combinations(labels.columns, 2)}
    one, two = pairs[controls.select("Confusion matrix of", list(pairs), "judges", width=320)]
    shared = labels[[one, two]].dropna()
    answers = shared.isin(gold.positive).map({True: "yes", False: "no"}.get)
    for column, values, names in zip(
        st.columns([3, 1], gap="large"),
        (shared, answers),
        (CATEGORIES, {"yes": "Yes", "no": "No"}),
        strict=True,
    ):
        matrix = pd.crosstab(values[one], values[two]).reindex(
            index=list(names), columns=list(names), fill_value=0
        )
        with column:
            facts(
                ((names[label], *map(str, row)) for label, row in matrix.iterrows()),
                (f"{one} ↓ {two} →", *names.values()),
                numbers=True,
            )


def show_exports(dataset: Dataset, gold: GoldList) -> None:
    home = workspace()
    await_scores(dataset)
    st.subheader("For a dictionary or a term base", anchor=False)
    accepted = list_accepted(home, dataset, gold.name)
    accepted_anywhere = list_accepted(home, dataset, gold.name, labelled_here=False)
    item_count = count_items(dataset, accepted.ids())
    if extra_count := count_items(dataset, accepted_anywhere.ids()) - item_count:
        label = f"Include the {extra_count:,} that occur here and were accepted on other corpora"
        if controls.toggle(label, "other_corpora"):
            accepted = accepted_anywhere
            item_count += extra_count
    st.caption(
        f"The {item_count:,} accepted collocations by headword and "
        "relation, with forms, scores and the best examples."
    )
    with st.container(horizontal=True):
        dictionary_buttons(accepted, accepted.count())
    st.subheader("For a colleague", anchor=False)
    st.caption("Every vote, with its judge, time and queue. Keep a copy: labels cannot be rebuilt.")
    history = exported(home.labels, gold)
    download_menu(
        gold.name, lambda: [history], len(history), label="Download the labels", key="labels"
    )


def offer_merge(name: str) -> None:
    upload = take_upload(
        "Merge a colleague's labels", "merged", "A file that they downloaded here."
    )
    if merged := st.session_state.pop("merged_labels", None):
        with st.container(border=True):
            show_account(merged)
    if not upload:
        return
    try:
        draft = review(upload, "merge")
    except QuestionError as question:
        raise ColloxError(question.doubt) from None
    if not draft.is_merge:
        raise ColloxError(
            "This is not an export of labels made in collox. Add it as a gold list on the Data page."
        )
    if st.button("Merge", type="primary"):
        st.session_state["merged_labels"] = draft.save(workspace().labels, name)
        st.rerun()
