"""The models, each declared once. Their settings are the same for all data."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType
from typing import Any

lazy import numpy as np
lazy import pandas as pd
lazy from sklearn.exceptions import ConvergenceWarning

from collox.errors import UnknownNameError
lazy from collox.rankers.encoding import Encoding
lazy from collox.rankers.fitted import Fitted, Network


@dataclass(frozen=True)
class Model:
    """A model is a module of this package. One of the study's has `fit_network(inputs, labels,
    seed)`, on z-scores and dummies, and may have a quicker `without_each`. Any other has
    `fit(frame, labels, seed)`."""

    key: str
    name: str
    module: str
    cost: int
    """Roughly how long it takes. A page trains the quickest first."""
    is_study: bool = True
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Further arguments of its module's functions."""

    @property
    def _code(self) -> ModuleType:
        # Imported on use, so that commands start quickly.
        return import_module(f"{__name__}.{self.module}")

    def fit(self, frame: pd.DataFrame, labels: np.ndarray, seed: int) -> Fitted:
        if not self.is_study:
            with _iterations_limited():
                return self._code.fit(frame, labels, seed, **self.settings)
        encoding = Encoding.plain(frame)
        return Fitted(encoding, self._network(encoding.dense(frame), labels, seed))

    def without_each(self, inputs: np.ndarray, labels: np.ndarray, seed: int) -> list[Network]:
        """The whole model, then one without each column, in which that column's weights are 0."""
        columns = range(inputs.shape[1] if inputs.shape[1] > 1 else 0)
        if hasattr(self._code, "without_each"):
            with _iterations_limited():
                return list(self._code.without_each(inputs, labels, seed, columns, **self.settings))
        fewer = (
            self._network(np.delete(inputs, at, 1), labels, seed).blind_to(at) for at in columns
        )
        return [self._network(inputs, labels, seed), *fewer]

    def _network(self, inputs: np.ndarray, labels: np.ndarray, seed: int) -> Network:
        with _iterations_limited():
            return self._code.fit_network(inputs, labels, seed, **self.settings)


MODELS = {
    model.key: model
    for model in (
        Model("best", "Trees and logistic together", "best", cost=3, is_study=False),
        Model("logistic", "Logistic regression", "logistic", cost=2),
        Model("lda", "Linear discriminant analysis", "lda", cost=1),
        Model("svm", "Support vector machine", "svm", cost=4),
        Model("nnet1", "Neural network, 1 unit", "nnet", cost=5, settings={"units": 1}),
        Model("nnet5", "Neural network, 5 units", "nnet", cost=6, settings={"units": 5}),
    )
}
STUDY_MODELS = tuple(key for key, model in MODELS.items() if model.is_study)
DEFAULT_MODEL = "best"
REDUCED_MODEL = "lda"
CLUSTERS = 60
"""The model that a reduction uses, and how many groups of similar measures it starts from."""


def find_model(key: str) -> Model:
    if key not in MODELS:
        raise UnknownNameError("model", key, MODELS)
    return MODELS[key]


@contextmanager
def _iterations_limited() -> Iterator[None]:
    """The limits on iterations are deliberate: further ones change no ranking."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        yield
