"""From real treebanks up to a synthetic corpus of the size of the study's largest."""

import os
from pathlib import Path

import numpy as np
import pandas as pd

import collox
from benchmarks import browsing, synthetic
from benchmarks.timing import COLLOX, call, command, process, report
from collox.candidates.kinds import EXPRESSIONS, PAIRS
from collox.export.tables import FORMATS

NATIONAL = 242
_PAIRS = "--pairs", "dependency,surface"


def _build(work: str, path: Path, name: str, *options: object) -> float:
    seconds = command(work, "build", path, "--name", name, "--replace", *options)
    kinds = collox.open(name).about.kinds
    report(
        "… its candidates",
        ", ".join(f"{funnel.candidates:,} {kind}" for kind, funnel in kinds.items()),
    )
    return seconds


def treebanks(folder: Path) -> None:
    if reference := os.environ.get("COLLOX_REFERENCE_DATA"):
        for name in "ewt", "czech":
            _build(f"`collox build` of {name}, defaults", Path(reference) / name, name)


def growth(folder: Path) -> None:
    for millions in 1, 10, 100:
        path, name = synthetic.corpus(folder, millions), f"synthetic-{millions}"
        _build(
            f"{millions}M tokens, no context", path, name, "--min-freq", 6, "--no-context", *_PAIRS
        )
        command("… `collox rank --top 20`", "rank", name, "--top", 20, runs=3)
        command(
            "… `collox word`, the second time", "word", name, synthetic.frequent_words()[6], runs=3
        )
    for millions in 1, 10:
        path = synthetic.corpus(folder, millions)
        _build(
            f"{millions}M tokens, surface, all measures",
            path,
            "grown",
            "--min-freq",
            6,
            "--pairs",
            "surface",
        )


def memory_limit(folder: Path) -> None:
    kinds = "--pairs", ",".join(PAIRS), "--expressions", ",".join(EXPRESSIONS)
    options = "--min-freq", 6, "--no-context", "--memory", "1GB", *kinds
    for millions in 30, 100:
        path = synthetic.corpus(folder, millions)
        _build(f"{millions}M tokens, six kinds, `--memory 1GB`", path, "grown", *options)


def national(folder: Path) -> None:
    path = synthetic.corpus(folder, NATIONAL)
    _build(
        "242M tokens, surface and dependency, no context",
        path,
        "national",
        "--min-freq",
        6,
        "--no-context",
        *_PAIRS,
    )


def browse_national(folder: Path) -> None:
    name, words = "national/surface", synthetic.frequent_words()
    command("`collox rank --top 20`", "rank", name, "--top", 20, runs=3)
    for format in FORMATS:
        command(
            f"a million rows as {format}",
            "rank",
            name,
            "--top",
            10**6,
            "-o",
            folder / f"million.{format}",
        )
    call("the first word profile", lambda: collox.open(name).word(words[-1]))
    with browsing.visitor() as user:
        browsing.candidates(user, name, words)
        browsing.word_profiles(user, name, words)


def national_contexts(folder: Path) -> None:
    path = synthetic.corpus(folder, NATIONAL)
    _build(
        "242M tokens, surface, all measures",
        path,
        "national-contexts",
        "--min-freq",
        6,
        "--pairs",
        "surface",
    )


def million_labels(folder: Path) -> None:
    """A fifth of the rows are candidates, and the rest are other pairs of their words."""
    options = {"pairs": "surface", "patterns": "all", "min_freq": 6, "context": False}
    home, draw = folder / "gold", np.random.default_rng(0)
    pairs = collox.build(synthetic.corpus(folder, 30), "judged", True, home=home, **options).rank()
    others = pd.DataFrame(
        {name: draw.choice(pairs[name].unique(), 10**6) for name in ("word1", "word2")}
    )
    rows = pd.concat([pairs[others.columns][:200_000], others]).drop_duplicates()[: 10**6]
    rows = rows.sample(frac=1, random_state=0).assign(label=draw.choice(["yes", "no"], 10**6))
    rows.to_csv(folder / "judged.csv", index=False)
    (rows["word1"] + " " + rows["word2"]).to_csv(folder / "lexicon.txt", index=False, header=False)
    for name in "judged.csv", "lexicon.txt":
        costs = []
        for _ in range(3):
            (home / "labels.sqlite").unlink(missing_ok=True)
            importing = [*COLLOX, "gold", folder / name, "--name", "million"]
            costs.append(process(importing, COLLOX_HOME=str(home)))
        work = f"A million rows of {name}, imported and matched to {len(pairs):,} candidates"
        report(work, str(sorted(costs)[1]))
