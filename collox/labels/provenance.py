"""Which corpus a vote was cast on. A label applies to its words in any corpus, but a corpus's
default list, tally and export hold only its own."""

import itertools

import pandas as pd
import regex

from collox.labels.matching import Labels
from collox.labels.populations import Population
from collox.store.corpus import Corpus
from collox.store.dataset import Dataset
from collox.store.labels import LabelStore
from collox.store.votes import judge_key

_MAX_NAME_PREFIX_LENGTH = 48


def select_local_labels(labels: Labels) -> pd.DataFrame:
    """Return the rows of `labels.cast` whose annotator has labelled the candidate on its own corpus.

    A vote that records no corpus, such as an imported one, is local to every corpus.
    """
    if not labels.gold.is_annotated:
        return labels.cast
    corpus = labels.dataset.corpus
    origins = labels.origins
    populations = [
        population
        for population in origins["filters"].unique()
        if not population or _is_population_of(population, corpus)
    ]
    local_pairs = _index_by_annotator(origins[origins["filters"].isin(populations)])
    return labels.cast[_index_by_annotator(labels.cast).isin(local_pairs)]


def find_default_list(store: LabelStore, corpus: Corpus) -> str:
    """Return the name of the list that was last added to on `corpus`, or else of a new one."""
    lists = store.lists()
    recent_populations = store.list_recent_populations()
    for name, population in recent_populations:
        if population and _is_population_of(population, corpus):
            return name
    # A list in which no vote records its corpus may be this corpus's.
    attributed_names = {name for name, population in recent_populations if population}
    for name, _ in recent_populations:
        if name not in attributed_names:
            return name
    prefix = "-".join(regex.findall(r"[\p{L}\p{N}][\w.]*", corpus.name) or ["my"])
    stem = f"{prefix[:_MAX_NAME_PREFIX_LENGTH]}-labels"
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(name for name in names if name not in lists)


def _is_population_of(population_json: str, corpus: Corpus) -> bool:
    """Match by name, which survives a rebuild, or by fingerprint, which survives a renaming."""
    population = Population.from_json(population_json)
    return population.dataset.partition("/")[0] == corpus.name or any(
        population.is_of(Dataset(corpus, kind)) for kind in corpus.about.kinds
    )


def _index_by_annotator(votes: pd.DataFrame) -> pd.MultiIndex:
    return pd.MultiIndex.from_arrays([votes["id"], votes["judge"].map(judge_key)])
