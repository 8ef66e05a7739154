"""Who is judging into which list, and labels for many rows at once."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from collox.errors import ColloxError
from collox.labels.judging import Judging
from collox.labels.provenance import find_default_list
from collox.lists.filters import Filters
from collox.store.corpus import Corpus
from collox.store.dataset import Dataset
from collox.store.votes import CATEGORIES, TABLE_QUEUE, judge_key
from collox.ui import controls
from collox.ui.state import workspace
from collox.ui.view import view
from collox.ui.widgets.remembered import remember
from collox.ui.widgets.text import plain

MEANINGS = {
    "0": "A free combination, or an accident",
    "1": "A habitual way of putting it: strong tea",
    "2": "Of a person, place or body: Great Britain",
    "3": "The noun carries the meaning: take steps",
    "4": "Of a trade or science: fiscal year",
    "5": "The parts do not give the meaning: red tape",
}


def choose_list(corpus: Corpus) -> str:
    """Render the menu of lists. It opens on the list in the URL, or else on the corpus's default."""
    store = workspace().labels
    lists = [gold for gold in store.lists().values() if gold.is_annotated]
    view().ties("list", corpus.name)
    name = (view().first("list") or "").strip() or find_default_list(store, corpus)
    # A list that someone renames is followed, or its judge would start a new one.
    ids = {gold.name: gold.id for gold in lists}
    if name not in ids:
        id = st.session_state.get("list_ids", {}).get(name)
        name = next((gold.name for gold in lists if gold.id == id), name)
    st.session_state["list_ids"] = ids
    view().set("list", name)
    help = "Labels are kept in a list, which is then a gold list like any other. Type a name to start another."
    return controls.select(
        "List",
        sorted({name, *ids}),
        "list",
        is_pinned=True,
        accept_new_options=True,
        width=170,
        help=help,
    )


def choose_judge(placeholder: str = "") -> str:
    # Not in the URL, or a colleague who is sent the link would judge under this name.
    name = st.text_input(
        "Your name", key="judge", width=170, persist_state="session", placeholder=placeholder
    )
    remember("judge")
    return " ".join(name.split())


def offer_bulk_labels(dataset: Dataset, filters: Filters, ids: Sequence[int]) -> None:
    """Buttons that label the ticked rows."""
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = choose_list(dataset.corpus)
            judge = choose_judge()
            st.caption(
                f"Label the {len(ids)} ticked rows as:"
                if judge
                else "Type your name, and tick some rows."
            )
        if judge:
            chosen = Judging(workspace().labels, name, judge, dataset, filters)
            with st.container(horizontal=True):
                for label, category in CATEGORIES.items():
                    # The key ties each button to these rows, so that a late click cannot land on others.
                    key = f"bulk-{label}-{hash((chosen, *ids))}"
                    record = partial(_report, chosen, partial(_record, chosen, ids, label))
                    st.button(category, key, MEANINGS[label], record, disabled=not ids)
                undo = partial(_report, chosen, partial(_undo, chosen))
                st.button("Undo", on_click=undo, type="tertiary")


def _acts(judging: Judging) -> list[tuple[str, str]]:
    """Undo reaches only what this window did in this place."""
    place = judging.name, judge_key(judging.judge), judging.dataset.name
    return st.session_state.setdefault("acts", {}).setdefault(place, [])


def _record(judging: Judging, ids: Sequence[int], label: str) -> str:
    first, *more = (candidate.wording for candidate in judging.dataset.candidates(ids))
    rows = f"{first} and {len(more)} more" if more else first
    what = f"{rows}: {CATEGORIES[label].lower()}"
    _acts(judging).append((judging.record(ids, label, TABLE_QUEUE), what))
    return f"Saved {what}."


def _undo(judging: Judging) -> str:
    if not (acts := _acts(judging)):
        return "There is nothing to undo here."
    act, what = acts.pop()
    judging.store.undo(act)
    return f"Undid {what}."


def _report(judging: Judging, change: Callable[[], str]) -> None:
    try:
        done = change()
    except ColloxError as error:
        st.toast(plain(f"Not saved. {error}"), icon=":material/error:", duration="infinite")
        return
    view().set("gold", judging.name)
    st.session_state["labelled"] = st.session_state.get("labelled", 0) + 1
    st.toast(plain(done), icon=":material/check:")
