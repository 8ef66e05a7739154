"""Random samples. One is fair only for the population that it was drawn from, or a part of it."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from collox.errors import ColloxError
from collox.labels.matching import UNJUDGED, Labels
from collox.lists.filters import FILTERS, Filters
from collox.lists.limits import built_with
from collox.lists.listing import DEFAULT_MEASURE, Listing
from collox.store.corpus import kept
from collox.store.dataset import Dataset

_FORMAT_1_FILTERS = {
    **{"Word": "word", "Minimum frequency": "min_freq", "Maximum frequency": "max_freq"},
    **{"Minimum score": "min_score", "Minimum documents": "min_range", "Maximum DP": "max_dp"},
    **{"Patterns": "pattern", "Relations": "relation", "No names": "no_names"},
    **{"Word list": "words", "Stop words": "stop_words"},
}


@dataclass(frozen=True)
class Population:
    """The candidates that a judge's pairs were chosen from, or that a ranker learned from."""

    dataset: str
    filters: Filters = field(default_factory=Filters)
    built_with: Filters = field(default_factory=Filters)
    """The limits of the build, which a rebuild may loosen."""
    fingerprint: str = ""
    """Tells the data set under a colleague's name from other texts under this name."""
    by: str = DEFAULT_MEASURE
    """The measure that a minimum score refers to."""

    @classmethod
    def of(cls, dataset: Dataset, filters: Filters, by: str = DEFAULT_MEASURE) -> Population:
        return cls(dataset.name, filters, built_with(dataset), dataset.fingerprint, by)

    def to_json(self) -> str:
        record = {"dataset": self.dataset, **_in_use(self.filters)}
        record |= {"built_with": _in_use(self.built_with), "fingerprint": self.fingerprint}
        if self.filters.min_score is not None:
            record["by"] = self.by
        return json.dumps(record, ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> Population:
        try:
            record = json.loads(text)
            if "Data set" in record:
                return cls(record.pop("Data set"), _from_captions(record))
            name, fingerprint = record.pop("dataset"), record.pop("fingerprint", "")
            limits = Filters(**record.pop("built_with", {}))
            by = record.pop("by", DEFAULT_MEASURE)
            return cls(str(name), Filters(**record), limits, fingerprint, by)
        except ValueError, LookupError, TypeError, AttributeError, ColloxError:
            return cls("an unknown data set")

    def is_of(self, dataset: Dataset) -> bool:
        if self.fingerprint:
            return self.fingerprint == dataset.fingerprint
        return self.dataset == dataset.name

    def holds(self, dataset: Dataset, ids: np.ndarray) -> bool:
        """Whether each of these candidates belongs to it."""
        try:
            return self.is_of(dataset) and all(
                passing(dataset, filters, self.by)[ids].all()
                for filters in (self.filters, self.built_with)
            )
        except ColloxError:
            return False

    def describe(self, beside: Dataset) -> str:
        """In words, with whatever sets it apart from the data set `beside`."""
        if not self.is_of(beside):
            is_rebuilt = self.dataset == beside.name
            return self.filters.after(
                f"another build of {self.dataset}" if is_rebuilt else self.dataset
            )
        if self.built_with == built_with(beside):
            return self.filters.after(beside.name)
        return replace(self.built_with, **_in_use(self.filters)).after(beside.name)


def _in_use(filters: Filters) -> dict[str, Any]:
    unset = asdict(Filters())
    return {name: value for name, value in asdict(filters).items() if value != unset[name]}


def _from_captions(record: dict[str, str]) -> Filters:
    types: dict[str, Any] = {"count": int, "number": float, "switch": bool}
    values = {_FORMAT_1_FILTERS[caption]: value for caption, value in record.items()}
    return Filters(**{key: types.get(FILTERS[key].kind, str)(text) for key, text in values.items()})


@kept(16)
def passing(dataset: Dataset, filters: Filters, by: str = DEFAULT_MEASURE) -> np.ndarray:
    """For each candidate, whether it passes the filters."""
    passes = np.zeros(dataset.size, bool)
    passes[Listing(dataset, by, filters=filters).ids()] = True
    return passes


@kept(4)
def random_places(dataset: Dataset) -> np.ndarray:
    """Each candidate's place in the one random order. It follows from the words alone, so every
    judge, list and rebuild has it. Taggings of the same written words share a place."""
    return dataset.hashed_places()


class Fairness(NamedTuple):
    is_fair: np.ndarray
    """For each candidate, whether it is labelled and in a fair sample."""
    drawn_elsewhere: dict[str, int]
    """How many of the other labelled ones came at random from each other population."""


def fairness(labels: Labels, ids: np.ndarray) -> Fairness:
    """Which labels are a fair sample of the candidates `ids`."""
    dataset = labels.dataset
    is_labelled = np.zeros(dataset.size, bool)
    is_labelled[ids] = labels.verdicts[ids] != UNJUDGED
    is_seen = is_labelled.copy()
    is_seen[labels.skips["id"]] = True
    if not labels.gold.is_annotated or is_seen[ids].all():
        return Fairness(is_labelled, {})
    is_drawn = np.zeros(dataset.size, bool)
    elsewhere: dict[str, list[int]] = {}
    for text, drawn in labels.draws.groupby("filters")["id"]:
        population = Population.from_json(text) if text else Population(dataset.name)
        if population.holds(dataset, ids):
            is_drawn[drawn] = True
        else:
            elsewhere.setdefault(population.describe(dataset), []).extend(drawn)
    if is_drawn.any() and (is_labelled & ~is_drawn).any():
        # The random queue passes over what was judged already, which is then drawn as well.
        places = random_places(dataset)
        reached = places[is_drawn & (places < places[ids[~is_seen[ids]]].min())].max(initial=-1)
        is_drawn |= places <= reached
    is_left_out = is_labelled & ~is_drawn
    counts = {name: int(is_left_out[np.unique(drawn)].sum()) for name, drawn in elsewhere.items()}
    return Fairness(is_labelled & is_drawn, {name: n for name, n in counts.items() if n})


def populations(labels: Labels) -> dict[Population, int]:
    """Those that the list's random labels on this data set came from, with how many each gave."""
    draws = labels.draws[labels.verdicts[labels.draws["id"]] != UNJUDGED]
    counts = draws["filters"][draws["filters"] != ""].value_counts()
    return {Population.from_json(text): count for text, count in counts.items()}
