"""How MAP grows with the number of labels."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
lazy import plotly.graph_objects as go

from collox.experiments.display import ShownAsTable
from collox.experiments.measures import evaluate
from collox.rankers.models import STUDY_MODELS
from collox.rankers.trial import Trial
from collox.rankers.validation import MOST_TRAINING_ROWS, labels_needed
from collox.runtime.progress import Progress, part, silent
lazy from collox.charts import learning


@dataclass(frozen=True)
class LearningCurve(ShownAsTable):
    table: pd.DataFrame
    """labels, map, ci_low and ci_high, with figures in per cent."""
    trial: Trial

    def figure(self) -> go.Figure:
        best_measure = 100 * evaluate(self.trial.sample).map.iloc[0]
        return learning.learning_curve(self.table, self.trial.model, self.needed, best_measure)

    @property
    def needed(self) -> dict[int, int]:
        """How many labels reach 90, 95 and 99 % of the final MAP."""
        sizes, maps = self.table["labels"].to_numpy(), self.table["map"].to_numpy()
        return {share: labels_needed(sizes, maps, share / 100) for share in (90, 95, 99)}


def learning_curve(trial: Trial, progress: Progress = silent) -> LearningCurve:
    sample = trial.sample
    folds = sample.protocol.evaluation_folds
    in_folds = np.isin(sample.checked_split().fold, folds).sum()
    most = min(MOST_TRAINING_ROWS, round(in_folds * (len(folds) - 1) / len(folds)))
    points = 14 if trial.model in STUDY_MODELS else 7
    sizes = np.unique(
        np.geomspace(max(10, most // 100), max(11, most), points).round().astype(int)
    ).tolist()
    scores = [
        *trial.scores(part(progress, 0, 0.6), tuple(sizes[:-1])),
        *trial.scores(part(progress, 0.6, 1)),
    ]
    names = list(map(str, sizes))
    table = sample.evaluate(zip(names, scores, strict=True)).table.set_index("name").loc[names]
    return LearningCurve(
        table[["map", "ci_low", "ci_high"]]
        .reset_index(drop=True)
        .assign(labels=sizes)
        .iloc[:, [3, 0, 1, 2]],
        trial,
    )
