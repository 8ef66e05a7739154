"""From the names that a user gives to a ranked list, with its rankers' scores and its labels."""

from collections.abc import Sequence
from dataclasses import replace

from collox.errors import ColloxError
from collox.evaluation.protocol import Protocol
from collox.lists.filters import Filters
from collox.lists.listing import Listing
from collox.lists.selections import EVERYTHING, check_selection, first_selection, opening
from collox.rankers.models import MODELS
from collox.runtime.progress import Progress, silent
from collox.store.corpus import Corpus
from collox.store.dataset import Dataset
from collox.store.rankers import ranker_names, read_ranker
from collox.store.workspace import Workspace
lazy from collox.labels.columns import with_labels
lazy from collox.rankers.applying import apply_ranker, at_expected_precision
lazy from collox.rankers.ranker import Card


def ranked_list(
    workspace: Workspace,
    dataset: Dataset,
    by: str | None = None,
    measures: Sequence[str] = (),
    filters: Filters | None = None,
    *,
    reverse: bool = False,
    expected_precision: float | None = None,
    gold: str | None = None,
    protocol: Protocol | None = None,
    show_fold: bool = True,
    show: str | None = None,
    reference: str | None = None,
    progress: Progress = silent,
) -> Listing:
    """`by` and `measures` name measures, other columns or saved rankers; "all" is every measure.
    `expected_precision`, in per cent, cuts a ranker's list where it falls below that. `gold` adds
    each candidate's label, and its fold under `protocol`. `show` names a selection, and
    `reference` a corpus that termhood compares with."""
    keys, attached, facts, cards = [], {}, {}, {}
    check_selection(show or EVERYTHING)
    saved, built_in = ranker_names(workspace), dataset.kind.built_in
    by = by or (built_in if show else dataset.kind.ranked_by)
    for name in (by, *dataset.expand(measures)):
        if name in saved:
            card, attached[name] = apply_ranker(read_ranker(workspace, name), name, dataset)
            facts[f"Ranker {name}"] = card.describe(workspace.labels.lists())
            cards[name] = card
        elif name in MODELS:
            raise ColloxError(
                f"'{name}' is a model, which has to be trained first: "
                f"collox combine DATASET --gold G --models {name} --save {name}"
            )
        keys.append(name if name in saved else dataset.column_key(name))
    key, *shown = keys
    shown = list(dict.fromkeys(shown if key in shown else keys))
    other = None if reference is None else reference_for(workspace, dataset, keys, reference)
    if other:
        attached[built_in] = dataset.built_in_scores(progress, reference=other)
        facts["Compared with"] = other.corpus.name
    elif built_in in keys and built_in not in attached and not dataset.has_built_in_scores():
        dataset.built_in_scores(progress)
    listing = Listing(
        dataset,
        key,
        shown,
        filters or Filters(),
        reverse,
        attached,
        None,
        facts,
        show or EVERYTHING,
        other,
    )
    if expected_precision is not None:
        listing = _cut(listing, expected_precision, cards.get(key))
    if not gold:
        return listing
    return with_labels(listing, workspace, gold, protocol or Protocol(), show_fold)


def reference_for(
    workspace: Workspace, dataset: Dataset, keys: Sequence[str], name: str
) -> Dataset:
    if "termhood" not in keys:
        raise ColloxError("A reference is for termhood, which ranks the kind term.")
    other = workspace.dataset(name)
    if not other.has_text:
        raise ColloxError(
            f"{other.corpus.name} is a table of counts, and a reference needs a text."
        )
    if other.corpus is dataset.corpus:
        raise ColloxError("A corpus cannot be its own reference. Choose another.")
    return other


def dictionary_order(
    dataset: Dataset, by: str | None, measures: Sequence[str], filters: Filters
) -> tuple[str | None, tuple[str, ...]]:
    """A dictionary goes by the built-in ranker, and still has the kind's usual score. A minimum
    score with no measure named refers to that."""
    if by or filters.min_score is not None:
        return by, tuple(measures)
    return dataset.kind.built_in, (dataset.kind.ranked_by, *measures)


def list_accepted(
    workspace: Workspace, dataset: Dataset, gold: str, *, labelled_here: bool = True
) -> Listing:
    """List every candidate that the list `gold` accepts, in a dictionary's order."""
    filters = Filters(
        label=("yes",), labelled_here=labelled_here, fragments=dataset.kind.has_lengths
    )
    by, measures = dictionary_order(dataset, None, (), filters)
    return ranked_list(workspace, dataset, by, measures, filters, gold=gold, show_fold=False)


def first_list(workspace: Workspace, corpus: Corpus, progress: Progress = silent) -> Listing:
    dataset = opening(corpus)
    return ranked_list(workspace, dataset, show=first_selection(dataset), progress=progress)


def _cut(listing: Listing, precision: float, card: Card | None) -> Listing:
    if not (card and card.calibration):
        raise ColloxError(
            "An expected precision needs a ranker whose labels include a random sample. "
            "Rank by one that was saved with `collox combine --save`."
        )
    if not 1 <= precision <= 100:
        raise ColloxError("The expected precision is in per cent, from 1 to 100.")
    ids = replace(listing, filters=listing.filters.without_labels()).ids()
    if not card.trained_on.holds(listing.dataset, ids):
        raise ColloxError(
            f"'{listing.by}' learned from {card.trained_on.describe(listing.dataset)}, and can "
            "promise a precision only there. Narrow the list to that, or train a ranker on this one."
        )
    cut = at_expected_precision(listing.attached[listing.by][ids], precision / 100)
    return replace(
        listing, cut=cut, facts={**listing.facts, "Expected precision": f"{precision:g} %"}
    )
