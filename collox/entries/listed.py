"""A list of candidates as a dictionary."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from collox.candidates.candidate import Candidate, Member
from collox.entries.dictionary import Collocation, Dictionary
from collox.entries.slots import (
    PHRASES,
    heading_order,
    is_telling_preposition,
    key_of,
    link_heading,
    side_heading,
    side_relation,
    word_class,
)
from collox.entries.uses import Use, uses_of
from collox.entries.votes import dispute, without_articles
from collox.entries.wording import add_examples, add_forms, apply_edits, capitalised
from collox.entries.words import commonest_preposition
from collox.errors import ColloxError
from collox.labels.matching import match
from collox.labels.populations import random_places
from collox.lists.listing import Listing
from collox.lists.shapes import shapes_of
from collox.runtime.access import bound
from collox.store.dataset import Dataset
from collox.store.labels import LabelStore
from collox.text.words import FUNCTION_CLASSES, without_accents

MOST_ENTRIES = 20_000
# A collocation is looked up under its base, the word that keeps its usual meaning.
_BASES = {"NOUN": 5, "PROPN": 4, "VERB": 3, "ADJ": 2, "ADV": 1}
_IDIOMATIC = 10
"""The score by `auto` that keeps "at last" and "pay off", though their words are mostly used otherwise."""
_BOUND_SHARE, _TELLING_TOKENS = 0.7, 100_000
"""In a corpus this large, words that nearly always stand together are one fixed phrase."""


def dictionary(store: LabelStore, listing: Listing, top: int | None = None) -> Dictionary:
    """By headword, heading and rank."""
    dataset, corpus, count = listing.dataset, listing.dataset.corpus, listing.count()
    count = count if top is None else min(top, count)
    bound("collocations in a dictionary", count)
    if count > MOST_ENTRIES:
        raise ColloxError(
            f"A dictionary takes at most {MOST_ENTRIES:,} collocations, and this list has {count:,}. Filter it."
        )
    rows = listing.page(0, count).to_pylist()
    by_id = {
        candidate.id: candidate for candidate in dataset.candidates([row["id"] for row in rows])
    }
    candidates = [by_id[row["id"]] for row in rows]
    columns = [key for key in listing.shown if key not in ("form", "f", "citation")]
    columns = list(dict.fromkeys(columns + ["expression", "expression_share"] * dataset.has_text))
    said, accepted = _judgements(store, listing)
    uses = list(uses_of(dataset, candidates))
    is_filtered = listing.filters.pattern or listing.filters.relation
    found: dict[object, Collocation] = {}
    merged_keys = set[object]()
    bare = 0
    for indices in _group_by_item(dataset, candidates):
        main_index = max(indices, key=lambda index: (candidates[index].f, -candidates[index].id))
        candidate = candidates[main_index]
        item_ids = [candidates[index].id for index in indices]
        use = uses[main_index]
        if accepted.isdisjoint(item_ids) and not is_filtered and _is_bare(dataset, candidate, use):
            bare += 1
            continue
        for collocation in _collocations(dataset, candidate, use):
            collocation.form = rows[main_index]["form"]
            collocation.citation = candidate.wording
            collocation.columns = {
                "expression": candidate.expression,
                "expression_share": candidate.expression_share,
            } | rows[indices[0]]
            key = (
                collocation.headword,
                collocation.pos,
                collocation.heading,
                collocation.key,
                use.members,
            )
            if collocation.f != candidate.f and key not in found:
                merged_keys.add(key)
            target = found.setdefault(key, collocation)
            target.dispute = target.dispute or next(filter(None, map(said.get, item_ids)), "")
            if len(indices) > 1 or target is not collocation:
                _add_occurrences(target, [uses[index].positions for index in indices])
    listed = list(found.values())
    add_forms(corpus, [found[key] for key in found if key in merged_keys])
    add_examples(corpus, listed)
    listed = _in_print_order(listed)
    apply_edits(corpus, listed, store.edits(corpus.name))
    facts = listing.summary(top)
    facts |= (
        {"Left out": f"{bare:,} that are only a word with a function word or a clause"}
        if bare
        else {}
    )
    return Dictionary(listed, columns, facts, corpus.name, dataset.language, dataset.has_text)


def _group_by_item(dataset: Dataset, candidates: list[Candidate]) -> list[list[int]]:
    """Group the indices of `candidates` by annotation item, keeping their order.

    The lemmas and taggings of the same written words are one item, and so one collocation.
    """
    if not dataset.has_text:
        return [[index] for index in range(len(candidates))]
    item_ids = random_places(dataset)
    groups: dict[tuple[int, int], list[int]] = {}
    for index, candidate in enumerate(candidates):
        groups.setdefault((item_ids[candidate.id], len(candidate.members)), []).append(index)
    return list(groups.values())


def _add_occurrences(collocation: Collocation, positions: list[np.ndarray | None]) -> None:
    """Extend `collocation` with the columns of these position arrays that it lacks."""
    arrays = [array for array in (collocation.positions, *positions) if array is not None]
    if arrays and len({len(array) for array in arrays}) == 1:
        collocation.positions = np.unique(np.hstack(arrays), axis=1)
        collocation.f = collocation.positions.shape[1]


def _judgements(store: LabelStore, listing: Listing) -> tuple[dict[int, str], set[int]]:
    """By id, what the judges said where they differ; and what they accept."""
    if not (name := listing.facts.get("Gold list")):
        return {}, set()
    labels = match(store, store.get(name), listing.dataset)
    cast = labels.cast[labels.cast.groupby("id")["label"].transform("nunique") > 1]
    said = {
        id: dispute(list(zip(own["judge"], own["label"], strict=True)), labels.gold)
        for id, own in cast.groupby("id")
    }
    return said, set(np.flatnonzero(labels.verdicts == 1).tolist())


def _is_bare(dataset: Dataset, candidate: Candidate, use: Use) -> bool:
    """A word with any clause, or with a function word that is no particle or favourite preposition."""
    members, relation = candidate.members, use.relation and use.relation.from_head
    is_function = [member.pos in FUNCTION_CLASSES for member in members]
    if len(members) != 2 or not dataset.has_text or not (any(is_function) or relation == "clauses"):
        return False
    if relation == "clauses":
        return True
    if (
        relation == "particles"
        or _is_fixed(dataset, candidate)
        or dataset.computed(dataset.kind.built_in)[candidate.id] >= _IDIOMATIC
    ):
        return False
    if all(is_function) or members[(marker := is_function.index(True))].pos != "ADP":
        return True
    words = dataset.finder().words(np.array([candidate.key]))[:, 0]
    share = candidate.f / dataset.text.lexicon.frequency[words[1 - marker]]
    return not is_telling_preposition(
        share, not marker, words[marker] == commonest_preposition(dataset.corpus)
    )


def _is_fixed(dataset: Dataset, candidate: Candidate) -> bool:
    tags = [member.pos for member in candidate.members]
    if len(tags) < 2 or not dataset.has_text:
        return False
    if (candidate.relation or "").partition(":")[0] == "fixed" or set(tags) == {"X"}:
        return True
    if len(tags) > 2:
        return dataset.kind.is_contiguous and tags[0] == "ADP" and not {"VERB", "AUX"} & set(tags)
    lexicon = dataset.text.lexicon
    words = dataset.finder().words(np.array([candidate.key]))[:2, 0]
    frequencies = lexicon.frequency[words[~lexicon.is_function[words]]]
    is_bound = len(frequencies) and candidate.f >= _BOUND_SHARE * frequencies.max()
    return bool(is_bound) and dataset.about.tokens >= _TELLING_TOKENS and "VERB" not in tags


def _collocations(dataset: Dataset, candidate: Candidate, use: Use) -> Iterator[Collocation]:
    members, relation = use.members, use.relation
    words = [member.word for member in members]
    key = key_of(
        without_articles(words, dataset.corpus) if len(words) > 2 else words,
        relation.from_head if relation else "",
    )
    facts: dict[str, Any] = {"key": key, "positions": use.positions}
    facts["f"] = candidate.f if use.positions is None else use.positions.shape[1]
    is_name = len(members) > 1 and shapes_of(dataset).is_name[candidate.id]
    if is_name or _is_fixed(dataset, candidate):
        wording = (
            candidate.wording if dataset.has_citations or not is_name else candidate.wording.title()
        )
        yield Collocation(wording, "PROPN" if is_name else "PHRASE", "", "alone", "", **facts)
        return
    for place in _headword_places(members):
        own, others = members[place], members[:place] + members[place + 1 :]
        if len(others) != 1:
            heading, name = (PHRASES, PHRASES) if others else ("", "alone")
        elif relation and candidate.head:
            heading = link_heading(relation.from_head, own.word, own.is_head, others[0].pos)
            name = relation.from_head if own.is_head else relation.from_dependant
        else:
            heading = side_heading(own.word, word_class(others[0].pos), not place)
            name = (
                relation.from_dependant if relation else side_relation(others[0].pos, bool(place))
            )
        yield Collocation(
            own.word, own.pos, heading, name, " ".join(one.word for one in others), **facts
        )


def _headword_places(members: tuple[Member, ...]) -> list[int]:
    """Which members it is listed under. With no tags to tell the base, each real word is one."""
    strength, _, base = max(
        (_BASES.get(one.pos, 0), one.is_head, place) for place, one in enumerate(members)
    )
    if strength:
        return [base]
    return [
        place for place, (word, *_) in enumerate(members) if word[0].isalpha() and len(word) > 2
    ] or [0]


def _in_print_order(listed: list[Collocation]) -> list[Collocation]:
    """With the capitals of names."""
    articles: dict[tuple[str, str], list[Collocation]] = {}
    for one in listed:
        articles.setdefault((one.headword, one.pos), []).append(one)
    ordered = []
    for word, pos in sorted(articles, key=lambda key: (without_accents(key[0]), *key)):
        rows = sorted(articles[word, pos], key=lambda one: heading_order(one.heading, word, pos))
        ordered += capitalised(rows)
    return ordered
