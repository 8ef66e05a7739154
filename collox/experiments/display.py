"""Results as a notebook shows them."""

from dataclasses import dataclass, fields
from typing import Any
lazy from collections.abc import Sequence

lazy import plotly.graph_objects as go

from collox.errors import UnknownNameError
from collox.evaluation.result import Evaluation
from collox.runtime.arguments import as_tuple
lazy from collox.charts.curves import precision_recall

_CURVES = 6


class ShownAsTable:
    table: Any

    def _repr_html_(self) -> str:
        return self.table.to_html(index=False, max_rows=30, na_rep="", float_format="{:.4g}".format)


@dataclass(frozen=True, repr=False)
class PlottedEvaluation(Evaluation, ShownAsTable):
    @classmethod
    def around(cls, result: Evaluation) -> PlottedEvaluation:
        return cls(*(getattr(result, item.name) for item in fields(result)))

    def figure(self, names: str | Sequence[str] = ()) -> go.Figure:
        """The precision-recall curves of these rankers, or of the best."""
        for name in set(chosen := as_tuple(names)) - set(self.map.index):
            raise UnknownNameError("ranker in this result called", name, self.map.index)
        return precision_recall(self, chosen or list(self.map.index[:_CURVES]))
