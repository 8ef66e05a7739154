"""Which collocation each listed candidate is a use of, and where that occurs."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from collox.candidates.candidate import Candidate, Member
from collox.entries.slots import (
    plain_links,
)
from collox.lookup.links import Links, grammar_of
from collox.runtime.parallel import in_order, spans
from collox.store.dataset import Dataset
from collox.text.relations import Relation, relation_of
from collox.text.tokens import SLICE_TOKENS


class Use(NamedTuple):
    """A candidate, with the other uses that are the same collocation."""

    members: tuple[Member, ...]
    """In the order of a heading."""
    relation: Relation | None
    positions: np.ndarray | None


def uses_of(dataset: Dataset, candidates: list[Candidate]) -> Iterator[Use]:
    if not (dataset.has_text and candidates):
        return (_as_listed(one, None) for one in candidates)
    keys, f = np.array([(one.key, one.f) for one in candidates], np.int64).T.copy()
    if dataset.kind.needs_parse and not dataset.kind.has_lengths:
        return _merged(dataset, candidates, keys, f)
    return map(_as_listed, candidates, dataset.finder().members(keys, f), strict=True)


def _as_listed(candidate: Candidate, positions: np.ndarray | None) -> Use:
    is_linked = candidate.relation and len(candidate.members) == 2
    if (
        not (relation := relation_of(str(candidate.relation)) if is_linked else None)
        or not candidate.head
    ):
        return Use(candidate.members, relation, positions)
    members = sorted(candidate.members, key=lambda one: one.is_head == (relation.has_head_last))
    return Use(tuple(members), relation, positions)


def _merged(
    dataset: Dataset, candidates: list[Candidate], keys: np.ndarray, f: np.ndarray
) -> Iterator[Use]:
    """Each is the collocation that most of its occurrences are, and has all of that one's."""
    corpus, text = dataset.corpus, dataset.text
    grammar, size = grammar_of(corpus), len(text.lexicon.words)
    word1, word2 = dataset.finder().words(keys)
    wanted = pd.Index(np.unique(np.concatenate([word1 * size + word2, word2 * size + word1])))

    def find(span: tuple[int, int]) -> np.ndarray:
        dependant = np.arange(*span)
        head = dependant + text.tokens.head[dependant]
        both = text.words_at(head).astype(np.int64) * size + text.words_at(dependant)
        return dependant[(wanted.get_indexer(both) >= 0) & (head != dependant)]

    dependant = np.concatenate(list(in_order(find, spans(len(text), SLICE_TOKENS))))
    links = plain_links(
        corpus,
        Links(
            dependant + text.tokens.head[dependant],
            dependant,
            grammar.code_of[text.tokens.relation[dependant]],
        ),
    )
    ends = np.stack([links.head, links.dependant])
    slots = pd.DataFrame(
        {
            "code": links.code,
            "head": text.words_at(links.head),
            "dependant": text.words_at(links.dependant),
        }
    )
    slot_of = slots.groupby(list(slots)).ngroup().to_numpy()
    rows_of = pd.Series(slot_of).groupby(slot_of).indices
    for candidate, positions in zip(candidates, dataset.finder().members(keys, f), strict=True):
        is_turned = candidate.members[1].is_head
        own = slot_of[np.searchsorted(dependant, positions[int(not is_turned)])]
        rows = rows_of[pd.Series(own).mode()[0]]
        relation = grammar.relations[links.code[rows[0]]]
        has_moved = text.words_at(links.head[rows[0]]) != text.words_at(
            positions[int(is_turned), 0]
        )
        head, other = candidate.members[:: -1 if is_turned != has_moved else 1]
        turn = -1 if relation.has_head_last else 1
        yield Use(
            (head._replace(is_head=True), other._replace(is_head=False))[::turn],
            relation,
            ends[::turn, rows],
        )
