"""What a model is told about a candidate. The feature sets are each declared once."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

lazy from collox.store.dataset import Dataset

FEATURES_VERSION = 3
"""Part of the key of all that is cached from features. Raise it when a value changes."""
STUDY_FEATURES = ("measures", "pos", "relation")
PRIOR, PRIOR_IS_WEAK = "prior", "prior_is_weak"
"""The features with log-odds from before any label, and with whether these rest on counts alone."""

# As an alias it is not looked up when the dataclass is made, so the import stays lazy.
type Condition = Callable[[Dataset], bool]


@dataclass(frozen=True)
class FeatureSet:
    """A set is a module of this package under its key. Its `features(rows)` gives a frame, whose
    keys are stored in rankers and so never change. Its `captions(rows)` gives each key a name for
    people. Features that stand in for each other share one, and are then weighed together."""

    key: str
    description: str
    applies: Condition = lambda dataset: True
    needs_text: bool = False

    @property
    def code(self) -> ModuleType:
        # Imported on use, so that commands start quickly.
        return import_module(f"{__name__}.{self.key}")


FEATURE_SETS = {
    item.key: item
    for item in (
        FeatureSet("measures", "the association measures"),
        FeatureSet("pos", "the pattern of parts of speech", lambda dataset: any(dataset.tags())),
        FeatureSet("relation", "the dependency relation", lambda dataset: any(dataset.relations())),
        FeatureSet(
            "usage",
            "how fixed the pair is, what borders it, its capitals and its spread",
            needs_text=True,
        ),
        FeatureSet("words", "which words they are, and what company they keep"),
        FeatureSet("auto", "the score of auto or, for terms, of termhood"),
    )
}
