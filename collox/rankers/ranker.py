"""A trained ranker, and its file: arrays and JSON in a zip, with nothing that could run."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from collox.errors import ColloxError
from collox.labels.populations import Population
from collox.rankers.encoding import Encoding
from collox.rankers.features import PRIOR
from collox.rankers.fitted import Fitted, Network, Prior, Trees
from collox.rankers.format_1 import migrated
from collox.store.votes import GoldList

FORMAT_VERSION = 2
LARGEST_FILE = 1 << 30
_PARTS: dict[str, Any] = {"encoding": Encoding, "network": Network, "trees": Trees, "prior": Prior}


@dataclass(frozen=True)
class Card:
    """What a ranker is, and what it was made from."""

    model: str
    sets: list[str]
    measures: list[str]
    columns: list[str]
    dataset: str
    dataset_version: str
    gold: str
    gold_revision: str
    labels: int
    calibration: list[float] = field(default_factory=list)
    """The slope and offset that make a score log-odds. Empty if no labels were a fair sample."""
    drivers: dict[str, float] = field(default_factory=dict)
    """For people only: how much AP is lost without each group of features, by its caption."""
    population: str = ""
    """The candidates that it learned from, as JSON. Format 1 recorded only their data set."""

    @property
    def trained_on(self) -> Population:
        return (
            Population.from_json(self.population) if self.population else Population(self.dataset)
        )

    def describe(self, lists: Mapping[str, GoldList]) -> str:
        """`lists` are the workspace's gold lists now. Its own may have been renamed or replaced."""
        id = self.gold_revision.partition("-")[0]
        now = next((gold for gold in lists.values() if gold.id == id), lists.get(self.gold))
        has_changed = now and now.revision != self.gold_revision
        return (
            f"{'The probability' if self.calibration else 'An uncalibrated score'} that a pair is "
            f"positive in '{now.name if now else self.gold}', learned from {self.labels:,} labels "
            f"of {self.trained_on.filters.after(self.dataset)} by "
            f"the model '{self.model}' with {', '.join(self.sets)}."
            + (" The labels have changed since." if has_changed else "")
        )


@dataclass(frozen=True)
class Ranker:
    card: Card
    fitted: Fitted
    labelled_ids: np.ndarray
    labelled_scores: np.ndarray
    """Out-of-fold scores, which stand in for the model's on the data set that it learned from."""
    embedding: pd.DataFrame | None

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        slope, offset = self.card.calibration or (1, 0)
        return expit(slope * scores + offset)

    def to_bytes(self) -> bytes:
        values = {"ids": self.labelled_ids, "scores": self.labelled_scores}
        for name in _PARTS:
            if part := getattr(self.fitted, name):
                members = part._asdict() if isinstance(part, tuple) else vars(part)  # type: ignore[attr-defined]
                values |= {f"{name}.{key}": value for key, value in members.items()}
        if self.embedding is not None:
            values |= {"vectors": self.embedding.to_numpy(), "words": self.embedding.index.tolist()}
        arrays: dict[str, Any] = {
            key: value for key, value in values.items() if isinstance(value, np.ndarray)
        }
        plain = {key: value for key, value in values.items() if key not in arrays}
        record = {"format_version": FORMAT_VERSION, "card": vars(self.card), **plain}
        file = io.BytesIO()
        np.savez_compressed(
            file, json=np.frombuffer(json.dumps(record).encode(), np.uint8), **arrays
        )
        return file.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes, name: str) -> Ranker:
        try:
            if (
                sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist())
                > LARGEST_FILE
            ):
                raise ValueError("too large")
            values = dict(np.load(io.BytesIO(content), allow_pickle=False))
            values |= json.loads(values["json"].tobytes())
            if values["format_version"] > FORMAT_VERSION:
                raise ColloxError(
                    f"The ranker {name} was made by a newer collox. Upgrade collox to use it."
                )
            if values["format_version"] == 1:
                values = migrated(values)
            parts = {
                part: kind(**members)
                for part, kind in _PARTS.items()
                if (
                    members := {
                        key.split(".")[1]: value
                        for key, value in values.items()
                        if key.startswith(f"{part}.")
                    }
                )
            }
            embedding = (
                pd.DataFrame(values["vectors"], values["words"]).rename(columns=str)
                if "words" in values
                else None
            )
            ranker = cls(
                Card(**values["card"]), Fitted(**parts), values["ids"], values["scores"], embedding
            )
            ranker._try_out()
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            RuntimeError,
            OSError,
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            MemoryError,
        ):
            raise ColloxError(f"{name} is damaged or cut short, or not a collox ranker.") from None
        return ranker

    def _try_out(self) -> None:
        encoding = self.fitted.encoding
        row = dict.fromkeys([*encoding.numeric, PRIOR], 0.0) | dict.fromkeys(encoding.levels, "")
        self.probabilities(self.fitted.score(pd.DataFrame([row])))
