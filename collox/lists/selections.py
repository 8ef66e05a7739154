"""What to see in a list, in a linguist's terms. Each selection is declared here once."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from collox.errors import ColloxError, UnknownNameError
from collox.lists.shapes import Shapes, has_universal_tags, shapes_of
from collox.store.corpus import Corpus, kept
from collox.store.dataset import Dataset
from collox.store.workspace import Workspace

MIX, EVERYTHING = "mix", "all"
QUICK_ROWS = 300_000
"""More candidates than this are too many to look through before a page is drawn."""
_RUNS = ("phrase", "surface", "dependency", "distance", "table")
_VERB_LAST = ("de", "nl")


class Selection(NamedTuple):
    label: str
    help: str
    kinds: tuple[str, ...]
    """Those that it can be made from, the best first."""
    test: Callable[[Shapes], np.ndarray]
    needs_tags: bool = False


def _is_plain(shapes: Shapes) -> np.ndarray:
    return ~shapes.has_name & ~shapes.has_number


def _is_telling(shapes: Shapes) -> np.ndarray:
    return _is_plain(shapes) & (shapes.is_function.sum(0) < shapes.length)


def _is_compound(shapes: Shapes) -> np.ndarray:
    found = _is_plain(shapes) & shapes.all_tagged("NOUN", "ADJ") & shapes.tagged("NOUN").any(0)
    if shapes.dataset.relations():
        found &= shapes.linked_as("modifiers", "compound modifiers", "noun attributes")
    return found


def _is_verb_and_noun(shapes: Shapes) -> np.ndarray:
    is_verb, is_noun = shapes.tagged("VERB"), shapes.tagged("NOUN")
    found = _is_plain(shapes) & (is_verb.sum(0) == 1) & (is_noun.sum(0) == 1)
    if shapes.dataset.relations():
        return found & shapes.linked_as("objects", "circumstances")
    is_ordered = is_verb[0] & shapes.last(is_noun)
    if shapes.dataset.language in _VERB_LAST:
        is_ordered |= shapes.last(is_verb)
    return found & is_ordered & shapes.all_tagged("VERB", "NOUN", "DET", "ADP")


def _is_phrasal_verb(shapes: Shapes) -> np.ndarray:
    is_verb = shapes.tagged("VERB")
    if shapes.dataset.relations():
        is_linked = shapes.linked_as("particles", "prepositions after it")
        return _is_plain(shapes) & is_verb.any(0) & is_linked
    found = is_verb[0] & (is_verb.sum(0) == 1) & shapes.last(shapes.tagged("ADP"))
    return (
        _is_plain(shapes) & found & shapes.all_tagged("VERB", "ADP", "ADV") & (shapes.length <= 3)
    )


def _is_fixed_phrase(shapes: Shapes) -> np.ndarray:
    is_framed = shapes.is_function[0] | (shapes.is_function.any(0) & (shapes.length > 2))
    return ~shapes.has_name & ~shapes.has_number & is_framed & ~shapes.tagged("VERB", "AUX").any(0)


SELECTIONS = {
    MIX: Selection(
        "A mix",
        "No names, numbers or repeats.",
        (*_RUNS, "subtree"),
        _is_telling,
    ),
    "compounds": Selection(
        "Compounds, adjective + noun", "As in health care and red tape.", _RUNS, _is_compound, True
    ),
    "verb-noun": Selection(
        "Verb + noun",
        "As in take place and play a role.",
        ("dependency", "phrase", "surface", "distance", "table"),
        _is_verb_and_noun,
        True,
    ),
    "phrasal": Selection(
        "Phrasal and prepositional verbs",
        "As in carry out and depend on.",
        _RUNS,
        _is_phrasal_verb,
        True,
    ),
    "fixed": Selection(
        "Fixed phrases", "As in of course and on the other hand.", ("phrase",), _is_fixed_phrase
    ),
    "terms": Selection(
        "Terms", "What these texts are about, without names or numbers.", ("term",), _is_plain
    ),
    "names": Selection(
        "Names",
        "People, places and bodies, of two words or more.",
        _RUNS,
        lambda shapes: shapes.is_name & ~shapes.has_number,
    ),
}


def can_select(dataset: Dataset, key: str) -> bool:
    selection = SELECTIONS[key]
    return dataset.kind.name in selection.kinds and (
        has_universal_tags(dataset) or not selection.needs_tags
    )


@kept(16)
def selected(dataset: Dataset, key: str) -> np.ndarray:
    """Whether each candidate is in the selection. None has fragments, or an expression twice."""
    if not can_select(dataset, key):
        kinds = " or ".join(kind for kind in SELECTIONS[key].kinds if kind != "table")
        need = (
            "parts of speech" if dataset.kind.name in SELECTIONS[key].kinds else f"the kind {kinds}"
        )
        problem = f"'{key}' needs {need}, which {dataset.name} is without."
        if other := dataset_for(dataset.corpus, key):
            problem += f" Use {other.name}, which in Python is .kind('{other.kind.name}')."
        raise ColloxError(problem)
    if not dataset.size:
        return np.zeros(0, bool)
    shapes = shapes_of(dataset)
    return shapes.without_repeats(SELECTIONS[key].test(shapes) & shapes.is_whole)


def check_selection(key: str) -> None:
    if key not in (*SELECTIONS, EVERYTHING):
        raise UnknownNameError("selection", key, [*SELECTIONS, EVERYTHING])


@kept(16)
def dataset_for(corpus: Corpus, key: str) -> Dataset | None:
    """The best kind that gives this selection any rows."""
    datasets = (
        Dataset(corpus, kind) for kind in SELECTIONS[key].kinds if kind in corpus.about.kinds
    )
    return next((one for one in datasets if _gives(one, key)), None)


def named_dataset(workspace: Workspace, name: str, show: str | None) -> Dataset:
    """After a corpus name alone, a selection picks the kind."""
    named = workspace.dataset(name)
    is_open = show in SELECTIONS and "/" not in name
    return (dataset_for(named.corpus, str(show)) if is_open else None) or named


def opening(corpus: Corpus) -> Dataset:
    """The data set that gives a corpus its first list."""
    return dataset_for(corpus, MIX) or Dataset(corpus)


def first_selection(dataset: Dataset, preferred: str = MIX) -> str:
    """What its list opens on."""
    return next((key for key in (preferred, MIX, "terms") if _gives(dataset, key)), EVERYTHING)


def _gives(dataset: Dataset, key: str) -> bool:
    return can_select(dataset, key) and (
        dataset.size > QUICK_ROWS or bool(selected(dataset, key).any())
    )
