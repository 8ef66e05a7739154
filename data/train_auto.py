"""Makes auto.npz: `python -m data.train_auto`. README.md says what it needs."""

import tempfile
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

import collox
from collox.builtin.auto.model import FILE, WIDEST_SCORE, Model, as_inputs
from collox.builtin.auto.signals import Survey
from collox.labels.matching import match
from collox.store.dataset import Dataset
from collox.store.workspace import Workspace
from data import auto_sources

_NEGATIVES_FOR_A_POSITIVE = 3
_ODDS_AGAINST = 4
"""In every set the negatives weigh so much more, as a thin lexicon would otherwise teach doubt."""
_LINK_WEIGHT, _VARIANT_WEIGHT = 5.0, 0.25
_STRONG_RANK, _UNLISTED_WEIGHT = 0.7, 0.25
"""Dictionaries leave out most plain collocations, so their silence on a verb with its noun, or on
content words that attract each other strongly, counts for less."""
_VERB_AND_NOUN = ("VERB NOUN", "NOUN VERB", "VERB DET NOUN")
_MOST_OF_A_VARIANT = 400
_NETWORKS = 4
_ALSO_WITHOUT_LANGUAGE = (
    "ewt",
    "parseme-en",
    "parseme-fr",
    "parseme-pl",
    "masc-untagged",
    "europarl-de",
    "europarl-fi",
    "europarl-it",
)


@dataclass(frozen=True)
class Labelled:
    """One data set, with its signals as it is and as it would be with less."""

    corpus: auto_sources.Corpus
    rows: pd.DataFrame
    listed: dict[str, np.ndarray]
    """For each lexicon, which candidates it has."""
    links: np.ndarray | None
    variants: list[pd.DataFrame]


class _Stripped:
    """A data set without its language, its text, or its tags as well."""

    def __init__(
        self, dataset: Dataset, blanks: dict[str, Any] | None = None, **facts: Any
    ) -> None:
        self._dataset, self._blanks = dataset, blanks or {}
        vars(self).update(facts)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._dataset, name)

    def columns(self, keys: Sequence[str]) -> pa.Table:
        table = self._dataset.columns(keys)
        return pa.table(
            {
                key: [self._blanks[key]] * len(table) if key in self._blanks else table[key]
                for key in keys
            }
        )


def labelled_sets(workspace: Workspace) -> Iterator[Labelled]:
    for corpus in auto_sources.corpora():
        if corpus.name not in workspace.names():
            options = {"language": corpus.language, "context": False} | corpus.options
            collox.build(corpus.read(), corpus.name, home=workspace.folder, **options)
        for kind in sorted(workspace.corpus(corpus.name).about.kinds.keys() - {"term"}):
            dataset = workspace.dataset(f"{corpus.name}/{kind}")
            rows = dataset.columns(["pattern", "log_dice"]).to_pandas()
            is_marked = corpus.name.startswith("parseme") and kind == "dependency"
            links = are_links(dataset, corpus.language) if is_marked else None
            listed = listed_in(workspace, dataset, corpus.language)
            yield Labelled(corpus, rows, listed, links, list(_variants(dataset)))


def are_links(dataset: Dataset, language: str) -> np.ndarray:
    links, pairs = auto_sources.marked_links(language), dataset.columns(["word1", "word2", "head"])
    return np.array(
        [
            (words if head == 1 else words[::-1]) in links
            for words, head in (
                ((row["word1"], row["word2"]), row["head"]) for row in pairs.to_pylist()
            )
        ]
    )


def listed_in(workspace: Workspace, dataset: Dataset, language: str) -> dict[str, np.ndarray]:
    store, prefix = workspace.labels, f"{language}-"
    if not any(name.startswith(prefix) for name in store.lists()):
        with tempfile.TemporaryDirectory() as folder:
            for name, entries in auto_sources.lexicons(language).items():
                (path := Path(folder, f"{name}.txt")).write_text("\n".join(entries), "utf-8")
                collox.add_gold(path, prefix + name, home=workspace.folder)
    return {
        name.removeprefix(prefix): match(store, gold, dataset).verdicts == 1
        for name, gold in sorted(store.lists().items())
        if name.startswith(prefix)
    }


def _variants(dataset: Dataset) -> Iterator[pd.DataFrame]:
    def signals(source: Any) -> pd.DataFrame:
        return pd.concat(
            Survey.of(source).mapped(lambda piece: pd.DataFrame(piece).astype(np.float32))
        )

    yield (whole := signals(dataset))
    if "has_parse" in whole and not dataset.kind.needs_parse:
        yield whole.drop(columns=whole.filter(regex="_role_|hangs|has_parse").columns)
    if dataset.corpus.name in _ALSO_WITHOUT_LANGUAGE:
        yield signals(_Stripped(dataset, language=None))
    if not dataset.kind.has_lengths:
        yield signals(_Stripped(dataset, has_text=False))
        blanks = {"pos1": "", "pos2": "", "relation": "", "head": 0}
        yield signals(_Stripped(dataset, blanks, has_text=False))


def _judgements(one: Labelled, without: Sequence[str]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Labels, each with the weight of every row. Rows that they do not cover weigh nothing."""
    rows = one.rows
    is_listed = np.any([found for name, found in one.listed.items() if name not in without], axis=0)
    if one.corpus.name.startswith("parseme"):
        # Its annotators marked every expression with a verb, and no others.
        has_verb = rows["pattern"].str.contains("VERB").to_numpy()
        yield (
            (one.listed["parseme"], has_verb)
            if one.links is None
            else (one.links, _LINK_WEIGHT * has_verb)
        )
        yield is_listed, ~has_verb
        return
    signals = one.variants[0]
    is_strong = (signals[["rank_by_log_likelihood", "rank_by_log_dice"]] > _STRONG_RANK).all(axis=1)
    is_strong &= (signals[["first_function_word", "last_function_word", "most_no_word"]] == 0).all(
        axis=1
    )
    is_strong &= (signals["last_capitalised"] < 0.5) & (signals["in_longer_expression"] == 0)
    is_plain = is_strong.to_numpy() | rows["pattern"].isin(_VERB_AND_NOUN).to_numpy()
    yield is_listed, np.where(is_plain & ~is_listed, _UNLISTED_WEIGHT, 1)
    if one.corpus.name == "reviews":
        yield one.listed["streusle"], np.ones(len(rows))


def _examples(
    one: Labelled, without: Sequence[str], names: np.ndarray, draw: np.random.Generator
) -> Iterator[tuple[np.ndarray, ...]]:
    """Inputs, labels and weights. A set weighs as much as the root of its number of positives."""
    for labels, weights in _judgements(one, without):
        positive, negative = (
            np.flatnonzero((weights > 0) & (labels == value)) for value in (True, False)
        )
        if len(positive) < 10:
            continue
        # Negatives with high scores are the ones to learn from, so more of them are kept.
        interest = 0.15 + one.rows["log_dice"].rank(pct=True).to_numpy()[negative] ** 2
        for number, signals in enumerate(one.variants):
            some = draw.permutation(positive)[: _MOST_OF_A_VARIANT if number else None]
            chance = np.minimum(
                1, interest / interest.sum() * (_NEGATIVES_FOR_A_POSITIVE * len(some) + 200)
            )
            is_kept = draw.random(len(negative)) < chance
            rows = np.concatenate([some, negative[is_kept]])
            shares = np.concatenate(
                [np.full(len(some), 1 / len(some)), _ODDS_AGAINST / len(negative) / chance[is_kept]]
            )
            total = np.sqrt(len(positive)) * (_VARIANT_WEIGHT if number else 1)
            yield as_inputs(signals.iloc[rows], names), labels[rows], total * shares * weights[rows]


def fit(sets: Sequence[Labelled], without: Sequence[str] = ()) -> Model:
    """`without` names lexicons to leave out."""
    import lightgbm
    from sklearn.linear_model import LogisticRegression
    from sklearn.neural_network import MLPClassifier

    names = np.array(sorted({name for one in sets for signals in one.variants for name in signals}))
    draw = np.random.default_rng(0)
    examples = (example for one in sets for example in _examples(one, without, names, draw))
    inputs, labels, weights = map(np.concatenate, zip(*examples, strict=True))
    weights /= weights.mean()
    mean, deviation = inputs.mean(0), inputs.std(0) + np.float32(0.1)
    scaled = ((inputs - mean) / deviation).clip(-WIDEST_SCORE, WIDEST_SCORE)
    # Stopping early is what keeps these two general.
    with warnings.catch_warnings(action="ignore"):
        linear = LogisticRegression(alpha=100, max_iter=60).fit(scaled, labels, weights)
        networks = [
            MLPClassifier(
                (48,),
                alpha=0.2,
                batch_size=512,
                learning_rate_init=0.002,
                max_iter=8,
                random_state=seed,
            ).fit(scaled, labels, weights)
            for seed in range(_NETWORKS)
        ]
    settings = {
        "objective": "binary",
        "learning_rate": 0.13,
        "num_leaves": 24,
        "feature_fraction": 0.25,
    }
    settings |= {
        "min_data_in_leaf": 50,
        "lambda_l2": 10,
        "max_bin": 31,
        "deterministic": True,
        "verbose": -1,
    }
    booster = lightgbm.train(settings, lightgbm.Dataset(inputs, labels, weight=weights), 150)
    # Side by side, the networks are one.
    hidden, output, hidden_bias, bias = zip(
        *(one.coefs_ + one.intercepts_ for one in networks), strict=True
    )
    return Model(
        *(names, mean, deviation, linear.coef_[0].astype(np.float32)),
        *(np.hstack(hidden), np.hstack(hidden_bias), np.vstack(output)[:, 0] / _NETWORKS),
        linear.intercept_ + np.mean(bias),
        *_as_arrays(booster.trees_to_dataframe()),
    )


def _as_arrays(nodes: pd.DataFrame) -> tuple[np.ndarray, ...]:
    own = nodes["node_index"]
    children = [
        pd.Index(own).get_indexer(nodes[side].fillna(own)) for side in ("left_child", "right_child")
    ]
    return (
        np.flatnonzero(nodes["parent_index"].isna()),
        nodes["split_feature"].fillna("0").str.removeprefix("Column_").to_numpy(np.int64),
        nodes["threshold"].fillna(0).to_numpy(np.float64),
        np.column_stack(children),
        nodes["value"].to_numpy(np.float64),
    )


if __name__ == "__main__":
    np.savez_compressed(FILE, **fit(list(labelled_sets(Workspace())))._asdict())
