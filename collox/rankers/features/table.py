"""Which features a model is given, and the table that they make."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from collox.errors import ColloxError, UnknownNameError
from collox.measures import STUDY
from collox.rankers.features import FEATURE_SETS
from collox.runtime.progress import Progress, silent
from collox.store.dataset import Dataset

COUNTS = ("f", "f1", "f2")


@dataclass(frozen=True)
class Features:
    sets: tuple[str, ...]
    measures: tuple[str, ...]

    @property
    def name(self) -> str:
        return "+".join(self.sets)

    @classmethod
    def of(
        cls, dataset: Dataset, sets: Sequence[str], measures: Sequence[str], is_study: bool
    ) -> Features:
        """With no sets named, the study's models get the measures and others all there is.
        With no measures named, they get the study's, and others also the extras and the counts."""
        for name in sets:
            if name not in FEATURE_SETS:
                raise UnknownNameError("feature set", name, FEATURE_SETS)
            if FEATURE_SETS[name].needs_text and not dataset.has_text:
                raise ColloxError(
                    f"The feature set '{name}' needs the text, and {dataset.name} is a table of counts."
                )
        wanted = sets or (["measures"] if is_study else FEATURE_SETS)
        chosen = tuple(
            key
            for key, item in FEATURE_SETS.items()
            if key in wanted and (dataset.has_text or not item.needs_text) and item.applies(dataset)
        )
        if not chosen:
            raise ColloxError(
                f"{dataset.name} has no {' or '.join(sets)} features. Add the set 'measures'."
            )
        default = (
            [key for key in dataset.measures if key in STUDY]
            if is_study
            else [*dataset.measures, *COUNTS]
        )
        keys = dict.fromkeys(map(dataset.column_key, dataset.expand(measures) or default))
        return cls(chosen, tuple(keys) if "measures" in chosen else ())


@dataclass(frozen=True)
class Rows:
    """The candidates whose features are wanted."""

    dataset: Dataset
    ids: np.ndarray
    """In ascending order."""
    features: Features
    embedding: pd.DataFrame | None = None
    """That of another data set, for a ranker that was trained there."""
    progress: Progress = silent

    def stored(self, keys: Sequence[str]) -> pd.DataFrame:
        return self.dataset.columns(keys, self.ids).to_pandas()

    def table(self) -> pd.DataFrame:
        """A row for each id. Text columns are categories, and the rest numbers."""
        blocks = [FEATURE_SETS[key].code.features(self) for key in self.features.sets]
        return pd.concat(blocks, axis=1)

    def captions(self) -> dict[str, str]:
        found = (FEATURE_SETS[key].code.captions(self) for key in self.features.sets)
        return {key: caption for captions in found for key, caption in captions.items()}
