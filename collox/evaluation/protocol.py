"""How labelled candidates are split into folds and scored."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from collox.errors import ColloxError, UnknownNameError
from collox.runtime.arguments import as_tuple, interval, number, switch, whole_number

MOST_FOLDS = 30
GROUPINGS = {
    "pair": "the same two lemmas, in either order",
    "word1": "the same first word",
    "word2": "the same second word",
}


@dataclass(frozen=True)
class Protocol:
    folds: int = 7
    held_out: int = 1
    """How many of the last folds are kept back for model selection."""
    recall: tuple[float, float] = (0.1, 0.9)
    seed: int = 0
    group_by: str = "pair"
    """What candidates that share a fold have in common."""
    only_folds: tuple[int, ...] = ()
    all_labels: bool = False
    """Also use pairs that were not chosen at random, although they bias MAP."""

    def __post_init__(self) -> None:
        values: dict[str, object] = {
            **{
                name: whole_number(name, getattr(self, name))
                for name in ("folds", "held_out", "seed")
            },
            "recall": tuple(map(float, interval("recall", self.recall, number, "0.1:0.9"))),
            "only_folds": fold_numbers(self.only_folds),
            "all_labels": switch("all_labels", self.all_labels),
        }
        for name, value in values.items():
            object.__setattr__(self, name, value)
        if not 1 <= self.folds <= MOST_FOLDS:
            raise ColloxError(f"The number of folds must be from 1 to {MOST_FOLDS}.")
        if not 0 <= self.held_out < self.folds:
            raise ColloxError(
                "Held-out folds must be fewer than all folds. To score the whole list, use --folds 1 --held-out 0."
            )
        if not 0 <= self.recall[0] < self.recall[1] <= 1:
            raise ColloxError("The recall interval must rise within 0 to 1, as 0.1:0.9 does.")
        if self.group_by not in GROUPINGS:
            raise UnknownNameError("grouping", self.group_by, GROUPINGS)
        if not set(self.only_folds) <= set(self.evaluation_folds):
            raise ColloxError(f"The evaluation folds are 1 to {self.folds - self.held_out}.")

    @classmethod
    def among(cls, options: Mapping[str, Any]) -> Protocol:
        """From the options of a command or a call, where `fold` names the folds to score."""
        named = {**options, "only_folds": options["fold"]}
        return cls(**{item.name: named[item.name] for item in fields(cls)})

    @property
    def evaluation_folds(self) -> tuple[int, ...]:
        return tuple(range(1, self.folds - self.held_out + 1))

    @property
    def scored_folds(self) -> tuple[int, ...]:
        return self.only_folds or self.evaluation_folds

    def summary(self) -> dict[str, str]:
        return {
            "Folds": f"{self.folds}, of which {self.held_out} held out",
            "Folds scored": ", ".join(map(str, self.scored_folds)),
            "Sharing a fold": GROUPINGS[self.group_by],
            "Recall interval": f"{self.recall[0]:g} to {self.recall[1]:g}",
            "Seed": str(self.seed),
        }


def fold_numbers(folds: int | str | Iterable[int | str] | None) -> tuple[int, ...]:
    names = as_tuple(folds)
    if not all(map(str.isdecimal, names)):
        raise ColloxError("Folds are named by whole numbers, as in 1,2.")
    return tuple(sorted(set(map(int, names))))
