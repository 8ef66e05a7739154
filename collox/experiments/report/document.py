"""Putting the report together. It loads nothing from anywhere, so it can be mailed or archived."""

import base64
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path

import jinja2
import pandas as pd
import plotly.io
from plotly.offline import get_plotlyjs

from collox import __version__
from collox.candidates.patterns import DEFAULT_PATTERNS
from collox.candidates.settings import UNITS
from collox.experiments.measures import measure_keys
from collox.experiments.report.latex import latex_table
from collox.experiments.report.sections import Table, sections
from collox.experiments.sets import describe_sets, named_sets
from collox.export.tables import from_frame, table_bytes
from collox.labels.sample import Sample
from collox.measures import STUDY
from collox.runtime.files import replacing
from collox.runtime.progress import Progress, silent
from collox.text.words import counted, first_few

_LIBRARIES = ("numpy", "scipy", "scikit-learn", "pandas", "duckdb")
_FIGURE = r"(\*?\d+\.\d+)?"
_BRIEF = {
    **{"95 % from": "Low", "95 % to": "High", "MAP on unseen words": "Unseen", "Gain (%)": "Gain"},
    **{"Precision at 20 % recall": "P@20", "at 50 %": "P@50", "at 80 %": "P@80"},
    **{"p, t-test": "p (t)", "p, Wilcoxon": "p (W)"},
}


@dataclass(frozen=True)
class Report:
    html: bytes
    tables: dict[str, bytes]
    """Each table as CSV and as LaTeX, by file name. The HTML holds these too."""

    def save_tables(self, folder: str | Path) -> None:
        for name, content in self.tables.items():
            with replacing(Path(folder) / name, makes_folder=True) as file:
                file.write(content)


def make_report(
    sample: Sample,
    models: Sequence[str] = (),
    features: Sequence[str] = (),
    measures: Sequence[str] = (),
    progress: Progress = silent,
    others: Sequence[Sample] = (),
) -> Report:
    """`measures` are those that are evaluated, and that the models get. By default all.
    `others` are the sets to compare with."""
    keys = measure_keys(sample.dataset, measures)
    sets = named_sets([sample, *others])
    parts, tables = list(sections(sets, models, features, keys, progress)), {}
    for table in (table for section in parts for table in section.tables):
        tables[f"{table.name}.csv"] = table_bytes([from_frame(table.exact)], "csv")
        tables[f"{table.name}.tex"] = _latex(table).encode()
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True
    )
    environment.filters |= {
        "base64": lambda content: base64.b64encode(content).decode(),
        "cells": _cells,
    }
    html = environment.get_template("report.html").render(
        dataset=sample.dataset.name,
        method=" ".join(
            _method(sample, keys or sample.dataset.measures, "combination.csv" in tables)
        ),
        notices=sample.notices(),
        sections=parts,
        tables=tables,
        settings=sample.summary()
        | {"Files": first_few([name for name, _ in sample.dataset.about.sources], 10)}
        | (describe_sets(sets) if others else {}),
        versions={"collox": __version__} | {name: version(name) for name in _LIBRARIES},
        plotly=get_plotlyjs(),
        theme=plotly.io.templates["plotly_white"].to_plotly_json(),
    )
    return Report(html.encode(), tables)


def _cells(table: pd.DataFrame) -> pd.DataFrame:
    """Every cell as text, with the digits that a paper would print."""

    def cell(value: object, is_p: bool) -> str:
        if not isinstance(value, float):
            return str(value)
        return ("< 0.001" if value < 0.001 else f"{value:.3f}") if is_p else f"{value:.2f}"

    return (
        table.astype(object)
        .apply(
            lambda values: values.map(
                partial(cell, is_p=values.name.startswith("p,")), na_action="ignore"
            )
        )
        .fillna("")
    )


def _latex(table: Table) -> str:
    cells = _cells(table.readable)
    numeric = [name for name in cells.columns[1:] if cells[name].str.fullmatch(_FIGURE).all()]
    numeric += table.readable.select_dtypes("number").columns.tolist()
    # A set goes by its letter, which the note explains.
    brief = _BRIEF | {name: name[0] for name in cells if name[1:3] == ": "}
    return latex_table(
        cells.rename(columns=brief), [brief.get(name, name) for name in numeric], table.note
    )


def _method(sample: Sample, measures: Sequence[str], has_models: bool) -> Iterator[str]:
    """The sentences of the methods paragraph."""
    dataset, protocol, split = sample.dataset, sample.protocol, sample.checked_split()
    about, counting = dataset.about, dataset.about.counting
    if dataset.kind.has_lengths:
        yield (
            f"From {about.tokens:,} tokens we took the {dataset.size:,} {dataset.kind.noun}s "
            f"({dataset.kind.description}) with f ≥ {dataset.min_freq}. Each was scored by the table of "
            f"its weakest cut{'' if sample.filters.fragments else ', and fragments of longer ones were left out'}."
        )
    elif dataset.has_text:
        patterns = DEFAULT_PATTERNS if about.patterns == ("default",) else about.patterns
        yield (
            f"From {about.tokens:,} tokens we took {dataset.kind.name} pairs ({dataset.kind.description}), a word "
            f"being its {UNITS[counting.unit]}. Margins were counted over all pair tokens. We kept the "
            f"{dataset.size:,} pairs with f ≥ {counting.min_freq}"
            + ("." if "all" in patterns else f" and one of the patterns {', '.join(patterns)}.")
        )
    else:
        yield f"We took the {dataset.size:,} pairs of an imported table of counts."
    own = sum(key in STUDY for key in measures)
    parts = (
        [f"{counted(own, 'measure')} of Pecina (2008), given here with his numbers"] if own else []
    )
    if others := len(measures) - own:
        parts.append(counted(others, "other familiar one" if own else "familiar measure"))
    yield (
        f"They were scored by {', and by '.join(parts)}. The gold list '{sample.gold.name}' labels "
        f"{len(split.ids):,} {dataset.kind.noun}s that pass the filters, "
        f"{split.labels.sum():,} of them as collocations."
    )
    if protocol.folds > 1:
        held_out = f", of which {protocol.held_out} served only for model selection"
        yield f"These were dealt into {protocol.folds} stratified folds{held_out if protocol.held_out else ''}."
    low, high = protocol.recall
    yield f"Average precision was taken over recall {low:g} to {high:g}, with ties in one seeded random order."
    if (folds := len(protocol.scored_folds)) > 1:
        yield f"MAP is its mean over {folds} folds, on which rankers were compared by two-sided paired"
        yield "t-tests and exact Wilcoxon signed-rank tests."
    if has_models:
        yield "Each fold was scored by models trained on the other evaluation folds alone."
