"""Widgets for the declared filters."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from collox.lists.filters import FILTERS, NEED_TEXT, VERDICTS, Filters
from collox.lists.limits import build_notices
from collox.readers.word_lists import words_in
from collox.store.dataset import Dataset
from collox.store.votes import GoldList
from collox.text.words import counted
from collox.ui import controls
from collox.ui.view import choose, view
from collox.ui.widgets.text import for_page, plain

_MOST_USED = (
    "min_freq",
    "length",
    "pattern",
    "relation",
    "no_names",
    "no_function_words",
    "fragments",
)
_MOST_OPTIONS = 300


def choose_filters(
    dataset: Dataset,
    without: Sequence[str] = (),
    search: bool = False,
    prefix: str = "",
    gold: GoldList | None = None,
    folds: int = 0,
) -> Filters:
    """A button that opens the filters. With `search`, the word filter stands beside it.
    `prefix` keeps a second set of filters apart, and `gold` adds those on its labels and `folds`."""
    choices = {
        "pattern": [":".join(tags) for tags, _ in dataset.patterns()[:_MOST_OPTIONS] if all(tags)],
        "length": list(map(str, dataset.kind.lengths)) if dataset.kind.has_lengths else [],
        "relation": dataset.relations()[:_MOST_OPTIONS],
        "label": list(VERDICTS[: 2 if gold.is_lexicon else 3]) if gold else [],
        "fold": list(map(str, range(1, folds + 1))) if gold else [],
    }
    applies = {
        **{name: bool(options) for name, options in choices.items()},
        **dict.fromkeys(NEED_TEXT, dataset.has_text),
        **dict.fromkeys(without, False),
        "no_names": "PROPN" in dataset.tags() or not any(dataset.tags()),
        "fragments": dataset.kind.has_lengths,
        "labelled_here": bool(gold and gold.is_annotated),
    }
    names = [name for name in FILTERS if applies.get(name, True)]
    for name in FILTERS.keys() - {*names, *without}:
        if view().cause == "link" and (value := view().first(prefix + name)):
            view().lacks(FILTERS[name].label, value)
            view().set(prefix + name, None)
    values = {}
    if search:
        names.remove("word")
        values["word"] = _widget(
            "word", "word", [], width=170, placeholder="Search", icon=":material/search:"
        )
    with (
        st.popover("Filters", icon=":material/filter_list:", key=f"{prefix}filters"),
        st.container(width=560),
    ):
        cells = st.grid(2, vertical_alignment="bottom")
        for name in sorted(names, key=lambda name: name not in _MOST_USED):
            with cells.container():
                details: dict[str, Any] = {}
                if gold and name == "label":
                    details["names"] = dict(
                        zip(VERDICTS, (*gold.answers, "unjudged"), strict=True)
                    ).get
                values[name] = _widget(name, prefix + name, choices.get(name, []), **details)
    filters = Filters(**values)
    # A filter may have followed the user here, so each stays in sight.
    for name in names:
        label = FILTERS[name].label
        if value := filters.summary().get(label):
            st.button(
                plain(label if FILTERS[name].kind == "switch" else f"{label}: {value[:30]}"),
                f"clear-{prefix}{name}",
                "Clear this filter",
                partial(choose, **{prefix + name: None}),
                icon=":material/close:",
                icon_position="right",
            )
    return filters


def show_filters(dataset: Dataset, filters: Filters, count: int, aside: str = "") -> None:
    """Say how many candidates pass which filters, and what the build left out."""
    total = counted(dataset.size, "candidate")
    passing = f"{count:,} of {total}" if count < dataset.size else total
    if dataset.kind.has_lengths and not filters.fragments:
        passing += ", without fragments"
    st.caption(plain(f"{filters.after(passing)}. {aside}"))
    for notice in build_notices(dataset, filters):
        st.info(for_page(notice), icon=":material/info:")


def _widget(name: str, key: str, options: list[str], **details: Any) -> Any:
    label, kind, help, _ = FILTERS[name]
    details["help"] = plain(help)
    if kind == "count":
        return controls.limit(label, key, 1, 0, **details)
    if kind == "number":
        return controls.limit(label, key, 0.1, format="%g", **details)
    if kind == "choices":
        return controls.select_many(
            label, options, key, placeholder="Any", accept_new_options=name == "pattern", **details
        )
    if kind == "switch":
        return controls.toggle(label, key, **details)
    if kind == "text":
        return controls.text(label, key, **details).strip() or None
    text = controls.text(label, key, True, placeholder="One on each line", height=80, **details)
    return words_in(text.splitlines())


def set_filters(filters: Filters, prefix: str = "") -> None:
    """A callback that chooses these filters."""
    for name, declared in FILTERS.items():
        value = getattr(filters, name)
        choose(**{prefix + name: "\n".join(value) if declared.kind == "words" else value})
