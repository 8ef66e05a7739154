"""Choosing the sort of expression that a list shows."""

from typing import Any

from collox.lists.filters import Filters
from collox.lists.selections import (
    EVERYTHING,
    MIX,
    SELECTIONS,
    can_select,
    dataset_for,
    first_selection,
)
from collox.store.dataset import Dataset
from collox.ui import controls
from collox.ui.view import choose, view

_SEARCHES = (
    "word",
    "words",
    "pattern",
    "relation",
    "length",
    "fragments",
    "label",
    "labelled_here",
    "fold",
)
"""Whoever sets one of these filters, or another ranker, says what they are after, so nothing else is held back."""


def choose_selection(
    dataset: Dataset, filters: Filters, is_ranked_otherwise: bool = False, preferred: str = MIX
) -> str:
    """A click also picks the kind that suits the selection best."""
    best = {key: found for key in SELECTIONS if (found := dataset_for(dataset.corpus, key))}
    is_searching = is_ranked_otherwise or any(getattr(filters, name) for name in _SEARCHES)
    default = EVERYTHING if is_searching else first_selection(dataset, preferred)
    if (wanted := view().first("show")) in best and not can_select(dataset, str(wanted)):
        view().lacks("Show", SELECTIONS[str(wanted)].label)
        view().set("show", None)
    names = {key: SELECTIONS[key].label for key in best} | {EVERYTHING: "Everything"}

    def pick(key: str) -> None:
        if key in best and best[key] != dataset:
            # These belong to the kind that is being left.
            choose(data=best[key].name, pattern=None, relation=None, length=None)

    details: dict[str, Any] = {"label_visibility": "collapsed", "format_func": names.get}
    return controls.pills("Show", list(names), "show", default, pick, **details)
