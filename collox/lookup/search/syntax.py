"""A query as a tree, whichever notation it was written in."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import reduce
from typing import Any

import numpy as np

from collox.errors import ColloxError


class QueryError(ColloxError):
    """A mistake at one place of a query."""

    def __init__(self, problem: str, query: str, place: int, example: str) -> None:
        self.problem, self.example = problem, example
        self.marked = f"{query}\n{' ' * place}^"
        super().__init__(f"{problem}\n{self.marked}\nFor example: {example}")


@dataclass(frozen=True)
class Test:
    """Of one attribute of a token. `text` is its form or lemma, and `written` a contraction."""

    attribute: str
    pattern: str
    ignores_case: bool
    place: int
    """Where it stands in the query."""
    ignores_diacritics: bool = False


@dataclass(frozen=True)
class Reference:
    """An attribute of a labelled token, as in `a.lemma`."""

    label: str
    attribute: str


@dataclass(frozen=True)
class Comparison:
    """A term of a global condition. It is false if one of its labels matched no token."""

    left: Reference
    right: Reference | Test
    is_negated: bool


@dataclass(frozen=True)
class Not:
    part: Condition


@dataclass(frozen=True)
class AllOf:
    """With no parts, any token meets it."""

    parts: tuple[Condition, ...] = ()


@dataclass(frozen=True)
class AnyOf:
    parts: tuple[Condition, ...]


@dataclass(frozen=True)
class Chain:
    parts: tuple[Pattern, ...]


@dataclass(frozen=True)
class Choice:
    parts: tuple[Pattern, ...]


@dataclass(frozen=True)
class Repeat:
    part: Pattern
    least: int
    most: int | None


@dataclass(frozen=True)
class LabelledToken:
    label: str
    condition: Condition


class Anchor(Enum):
    SENTENCE_START = "<s>"
    SENTENCE_END = "</s>"


Condition = Test | Comparison | Not | AllOf | AnyOf
"""The leaves are tests in a token's condition, and comparisons in a global condition."""
Pattern = Condition | LabelledToken | Anchor | Chain | Choice | Repeat
STRATEGIES = ("standard", "longest", "shortest", "traditional")


@dataclass(frozen=True)
class Query:
    text: str
    parts: tuple[Pattern, ...]
    """They follow each other, and each can be counted alone."""
    labels: tuple[str, ...]
    """Each part as it was typed."""
    strategy: str = STRATEGIES[0]
    global_condition: Condition | None = None


def list_leaves(condition: Condition) -> list[Test | Comparison]:
    if isinstance(condition, Test | Comparison):
        return [condition]
    parts = [condition.part] if isinstance(condition, Not) else condition.parts
    return [leaf for part in parts for leaf in list_leaves(part)]


def evaluate_condition(
    condition: Condition, evaluate_leaf: Callable[[Any], np.ndarray]
) -> np.ndarray:
    """Combine the masks that `evaluate_leaf` returns for the leaves of `condition`."""
    if isinstance(condition, Test | Comparison):
        return evaluate_leaf(condition)
    if isinstance(condition, Not):
        return ~evaluate_condition(condition.part, evaluate_leaf)
    masks = (evaluate_condition(part, evaluate_leaf) for part in condition.parts)
    if isinstance(condition, AnyOf):
        return reduce(np.logical_or, masks, np.array(False))
    return reduce(np.logical_and, masks, np.array(True))
