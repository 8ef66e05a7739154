"""Compile a global condition, such as `a.lemma = b.lemma`, to look-up tables."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from collox.lookup.search.attributes import Attribute, get_attribute
from collox.lookup.search.pos import get_own_tag_attribute
from collox.lookup.search.syntax import (
    Comparison,
    Condition,
    Reference,
    Test,
    evaluate_condition,
    list_leaves,
)
from collox.store.corpus import Corpus
from collox.text.tokens import Tokens

UNBOUND = -1
"""The offset of a label that matched no token."""


class _Operand(NamedTuple):
    label_index: int
    is_relation: bool
    table: np.ndarray
    """A value for each token type or, if `is_relation`, for each relation."""


@dataclass(frozen=True)
class GlobalCondition:
    condition: Condition
    label_states: np.ndarray
    """The automaton's states for each label that the condition uses."""
    operands: Mapping[Comparison, list[_Operand]]
    """Two tables of value ids to compare, or one mask for a comparison with a pattern."""

    def evaluate(self, tokens: Tokens, starts: np.ndarray, bindings: np.ndarray) -> np.ndarray:
        """Return a mask of `starts`. `bindings[label, row]` is an offset from `starts[row]`."""

        def evaluate_comparison(comparison: Comparison) -> np.ndarray:
            is_bound = np.ones(len(starts), bool)
            values = []
            for operand in self.operands[comparison]:
                offsets = bindings[operand.label_index]
                is_bound &= offsets != UNBOUND
                column = tokens.relation if operand.is_relation else tokens.entry
                values.append(operand.table[column[starts + offsets]])
            is_equal = values[0] == values[1] if len(values) == 2 else values[0]
            return is_bound & (is_equal != comparison.is_negated)

        return evaluate_condition(self.condition, evaluate_comparison)


def compile_global_condition(
    corpus: Corpus,
    condition: Condition,
    label_states: Mapping[str, int],
    get_mask: Callable[[Test], np.ndarray],
) -> GlobalCondition:
    comparisons = [leaf for leaf in list_leaves(condition) if isinstance(leaf, Comparison)]
    used_labels = {
        side.label
        for comparison in comparisons
        for side in (comparison.left, comparison.right)
        if isinstance(side, Reference)
    }
    labels = sorted(used_labels, key=lambda label: (label_states[label], label))

    def create_operand(reference: Reference, table: np.ndarray) -> _Operand:
        return _Operand(labels.index(reference.label), reference.attribute == "deprel", table)

    def create_operands(left: Reference, right: Reference | Test) -> list[_Operand]:
        if isinstance(right, Test):
            return [create_operand(left, get_mask(right))]
        left_values, left_ids = _get_referenced_attribute(corpus, left)
        right_values, right_ids = _get_referenced_attribute(corpus, right)
        if left.attribute != right.attribute:
            shared_ids = pc.index_in(right_values.cast(left_values.type), left_values)
            right_ids = np.asarray(shared_ids.fill_null(-1))[right_ids]
        return [create_operand(left, left_ids), create_operand(right, right_ids)]

    return GlobalCondition(
        condition,
        label_states=np.array([label_states[label] for label in labels], np.uint64),
        operands={
            comparison: create_operands(comparison.left, comparison.right)
            for comparison in comparisons
        },
    )


def _get_referenced_attribute(corpus: Corpus, reference: Reference) -> Attribute:
    name = get_own_tag_attribute(corpus) if reference.attribute == "pos" else reference.attribute
    return get_attribute(corpus, name)
