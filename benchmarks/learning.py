"""How well and how fast the learned rankers work."""

import os
import shutil
from pathlib import Path

import pandas as pd

import collox
from benchmarks.timing import command, report
from collox.building.demo import read_demo
from collox.building.pipeline import write_corpus
from collox.building.resources import Resources
from collox.building.settings import Settings
from collox.candidates.settings import Counting
from collox.measures import CONTEXT
from collox.runtime.progress import silent
from collox.store.about import About
from collox.store.workspace import Workspace

SEEDS = (0, 1, 2)
SHARED_TASK = {"folds": 7, "held_out": 0, "recall": (0, 1)}


def krenn() -> collox.Collocations | None:
    """Krenn's table with the gold list `krenn-tp`, if the reference data is at hand."""
    if not (folder := os.environ.get("COLLOX_REFERENCE_DATA")):
        report("Krenn", "skipped: COLLOX_REFERENCE_DATA is not set")
        return None
    file = Path(folder) / "krenn" / "krenn_pp_verb.ds"
    collox.add_gold(file, "krenn-tp", "b.TP", replace=True)
    return collox.build(file, "krenn", replace=True)


def quality(folder: Path) -> None:
    sets = [(collox.demo(kind), "wordnet", {}) for kind in ("surface", "dependency")]
    if table := krenn():
        sets.append((table, "krenn-tp", SHARED_TASK))
    for found, gold, protocol in sets:
        runs = [("all", "measures"), ("study", "measures,pos,relation"), ("best", "")]
        for models, features in runs[::2] if gold == "krenn-tp" else runs:
            tables = [
                found.combine(gold, models, features, seed=seed, **protocol).table for seed in SEEDS
            ]
            means = (
                pd.concat(tables).groupby("name", sort=False)[["map", "map_unseen_words"]].mean()
            )
            figures = ", ".join(
                f"{name} {row.iloc[0]:.1f} ({row.iloc[1]:.1f})" for name, row in means.iterrows()
            )
            report(
                f"{found.name}, {features or 'all features'}: MAP (on unseen words)",
                figures.replace(" (nan)", ""),
            )


def _from_cold(work: str, verb: str, *options: str) -> None:
    collox.demo()
    shutil.rmtree(Workspace().folder / "cache", ignore_errors=True)
    command(work, verb, "sotu/surface", "--gold", "wordnet", *options)


def speed(folder: Path) -> None:
    _from_cold("`collox combine --models study`", "combine", "--models", "study")
    _from_cold("`collox combine`", "combine")
    _from_cold("`collox combine --learning-curve`", "combine", "--learning-curve")
    _from_cold("`collox reduce`", "reduce")


def slow_reduction(folder: Path) -> None:
    _from_cold("`collox reduce --model nnet5`", "reduce", "--model", "nnet5")


def context_limit(folder: Path) -> None:
    """What a limit on the vocabulary of contexts does to MAP, on the demo."""
    collox.demo()
    for words in None, 5000, 1000, 200:
        about = About(Settings().reading, Counting(("surface",), min_freq=6, context_words=words))
        with Workspace().publishing("limited", replace=True) as writer:
            write_corpus(writer, about, [read_demo()], Resources(), silent)
        found = collox.open("limited")
        singles = 100 * found.evaluate("wordnet", CONTEXT).map[list(CONTEXT)]
        combined = 100 * found.combine("wordnet", "logistic").evaluation.map["logistic"]
        result = f"best context measure {singles.max():.1f}, their mean {singles.mean():.1f}, `logistic` {combined:.1f}"
        report(f"contexts of {words or 'all'} words", result)
