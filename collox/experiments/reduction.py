"""Finding a few measures that do the work of all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd
lazy import plotly.graph_objects as go

from collox.errors import ColloxError, UnknownNameError
from collox.evaluation.correlation import Correlations
from collox.evaluation.result import Evaluation
from collox.experiments.combination import Combination, compare
from collox.experiments.display import ShownAsTable
from collox.labels.sample import Sample
from collox.rankers.elimination import recommended, reduction_path, study_stop
from collox.rankers.models import CLUSTERS, REDUCED_MODEL, STUDY_MODELS
from collox.rankers.trial import Trial
from collox.runtime.access import bound
from collox.runtime.progress import Progress, silent
from collox.store.cache import cached_frame
lazy from collox.charts import learning


@dataclass(frozen=True)
class Reduction(ShownAsTable):
    correlations: Correlations
    table: pd.DataFrame
    """A row for each step: size, dropped, map, held_out_map, note and measures."""
    recommended_step: int
    whole: Trial
    """The model with all the measures that it was offered."""

    def figure(self) -> go.Figure:
        """MAP as one measure after another is dropped."""
        return learning.reduction_path(self.table)

    def measures(self, step: int) -> list[str]:
        return self.table["measures"][step].split(",")

    @property
    def recommended(self) -> list[str]:
        return self.measures(self.recommended_step)

    @cached_property
    def singles(self) -> Evaluation:
        """The recommended measures, each on its own."""
        sample = self.whole.sample
        return sample.evaluate(sample.scores(self.recommended))

    @cached_property
    def kept(self) -> pd.DataFrame:
        """name and own_map of each recommended measure, in the order that they would go.
        `size` and `map` are those of the last model that has it."""
        rest = self.table[self.recommended_step :]
        names = [*rest["dropped"][1:], rest["measures"].iloc[-1]]
        own = 100 * self.singles.map[names].to_numpy()
        table = rest.assign(name=names, own_map=own)
        return table[["name", "own_map", "size", "map"]].reset_index(drop=True)

    @property
    def trials(self) -> dict[str, Trial]:
        """The whole model, the recommended one, and the one with the study's 13 measures."""
        sample, model = self.whole.sample, self.whole.model
        subsets = {str(len(self.recommended)): self.recommended}
        if sample.dataset.has_context:
            subsets["the study's 13"] = ["study13"]
        return {model: self.whole} | {
            f"{model}@{name}": Trial.of(sample, model, ["measures"], subset)
            for name, subset in subsets.items()
        }

    @cached_property
    def models(self) -> Combination:
        """Those trials beside the best single measure."""
        return compare(self.whole.sample, self.trials, {})


def reduce(
    sample: Sample,
    model: str = REDUCED_MODEL,
    clusters: int = CLUSTERS,
    measures: Sequence[str] = (),
    progress: Progress = silent,
) -> Reduction:
    if model not in STUDY_MODELS:
        raise UnknownNameError("model for reduction", model, STUDY_MODELS)
    protocol, trial = sample.protocol, Trial.of(sample, model, ["measures"], measures)
    if not protocol.held_out:
        raise ColloxError(
            "Reduction chooses measures on a held-out fold. Hold one out, with --held-out 1."
        )
    if len(trial.features.measures) < 2 or clusters < 1:
        raise ColloxError("Reduction needs at least two measures and one cluster.")
    if model != REDUCED_MODEL:
        bound(
            "measures in a reduction by a model other than discriminant analysis",
            min(clusters, len(trial.features.measures)),
        )
    data, split, keys = trial.data(), sample.split, list(trial.features.measures)
    is_held_out = ~np.isin(split.fold, protocol.evaluation_folds)
    found = Correlations.of(keys, data.frame.to_numpy()[is_held_out], "Pearson")

    def walk() -> pd.DataFrame:
        columns = ((key, data.frame[key].to_numpy()) for key in keys)
        alone = Evaluation.of(
            columns, split.labels, is_held_out, [1], split.ties, protocol.recall, protocol.seed
        )
        best_of_cluster = alone.map[keys].groupby(found.clusters(clusters)).idxmax()
        start = replace(
            data, frame=data.frame[[key for key in keys if key in set(best_of_cluster)]]
        )
        steps = []
        for step in reduction_path(
            start, model, split.ties[is_held_out[split.ties]], protocol.recall
        ):
            steps.append(
                (
                    ",".join(step.measures),
                    sample.evaluate([("", step.scores)]).map.iloc[0],
                    step.held_out_ap,
                )
            )
            progress(
                1 - (len(step.measures) / len(best_of_cluster)) ** 2,
                f"Measures left: {len(step.measures)}",
            )
        return pd.DataFrame(steps, columns=["measures", "map", "held_out_ap"])

    path = cached_frame(sample.dataset, ("reduction", trial.key, protocol, clusters), walk)
    held_out_ap = np.stack(path["held_out_ap"])
    kept = [set(step.split(",")) for step in path["measures"]]
    marks = {
        "recommended": recommended(held_out_ap),
        "the study's rule stops here": study_stop(held_out_ap),
    }
    table = pd.DataFrame(
        {
            "size": list(map(len, kept)),
            "dropped": ["", *((before - after).pop() for before, after in pairwise(kept))],
            "map": 100 * path["map"],
            "held_out_map": 100 * held_out_ap.mean(1),
            "note": [
                "; ".join(note for note, at in marks.items() if at == step) for step in path.index
            ],
            "measures": path["measures"],
        }
    )
    return Reduction(found, table, marks["recommended"], trial)
