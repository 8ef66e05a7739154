"""Settles termhood's weights on ACTER, and prints them for collox/builtin/term_weights.py.

    COLLOX_REFERENCE_DATA=FOLDER python -m data.fit_termhood

The folder has acter/LANGUAGE-DOMAIN/, each with texts.zip, spacy.conllu.gz and terms.tsv.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

import collox
from collox.api import Collocations
from collox.builtin import termhood

TEXTS = {"untagged": "texts.zip", "tagged": "spacy.conllu.gz"}
ADDED = {"name words": -0.5, "name": -0.6, "acronym": -0.5, "odd characters": -1.0}
"""Set by eye. With the fitted weights alone, a few frequent names and file names head a list."""


class Corpus(NamedTuple):
    folder: Path

    @property
    def language(self) -> str:
        return self.folder.name.split("-")[0]

    @property
    def domain(self) -> str:
        return self.folder.name.split("-")[1]

    def terms(self) -> set[str]:
        lines = (self.folder / "terms.tsv").read_text(encoding="utf-8").splitlines()
        return {as_written(line.split("\t")[0]) for line in lines}

    def build(self, texts: str, **changes: Any) -> Collocations:
        options = {"unit": "form", "min_freq": 1, "language": self.language} | changes
        return collox.build(self.folder / TEXTS[texts], expressions="term", **options)


class Examples(NamedTuple):
    corpus: Corpus
    signals: pd.DataFrame
    is_term: np.ndarray


def as_written(form: str) -> str:
    """Lower-cased, and without the space that joining tokens leaves in "l' énergie"."""
    return form.lower().replace("’", "'").replace("' ", "'")


def corpora(reference_data: Path) -> list[Corpus]:
    return [Corpus(folder) for folder in sorted(reference_data.glob("acter/*-*"))]


def examples(corpus: Corpus, texts: str) -> Examples:
    found, terms = corpus.build(texts), corpus.terms()
    source = found._dataset
    signals = [pd.DataFrame(some.signals(), dtype=float) for some in termhood.evidence(source)]
    is_term = [as_written(form) in terms for form in source.columns(["form"])["form"].to_pylist()]
    return Examples(corpus, pd.concat(signals), np.array(is_term))


def fit(sets: Sequence[Examples]) -> dict[str, float]:
    """Each set has a constant of its own, so that the weights learn only what orders one list."""
    signals = pd.concat([one.signals for one in sets]).drop(columns="constant")
    constants = np.repeat(np.eye(len(sets)), [len(one.signals) for one in sets], axis=0)
    model = LogisticRegression(solver="newton-cholesky", fit_intercept=False, alpha=1 / 3)
    model.fit(np.hstack([signals, constants]), np.concatenate([one.is_term for one in sets]))
    own, constant = np.split(model.coef_[0], [signals.shape[1]])
    weights = {"constant": constant.mean(), **dict(zip(signals, own, strict=True))}
    return {name: round(float(weight) + ADDED.get(name, 0), 2) for name, weight in weights.items()}


def main() -> None:
    every = corpora(Path(os.environ["COLLOX_REFERENCE_DATA"]))
    for name, weight in fit([examples(one, texts) for one in every for texts in TEXTS]).items():
        print(f'    "{name}": {weight},')


if __name__ == "__main__":
    main()
