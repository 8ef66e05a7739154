"""Which candidates an entry is about. A judgement covers what the judge saw, and no more."""

from collections.abc import Callable, Collection
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from collox.runtime.parallel import in_order
from collox.store.corpus import kept
from collox.store.dataset import Dataset
from collox.store.votes import ANY_ORDER, SEPARATOR
from collox.text.function_words import ARTICLES
from collox.text.relations import known_relation
from collox.text.words import UPOS

# How far a candidate is from an entry. Each step outweighs all those after it together.
_REVERSED, _OTHER_SPELLING, _KINDRED_RELATION, _OTHER_DETAIL = 8, 4, 2, 1
_DETAILS = ("pos", "features", "relation", "head")
_UNITS = {"lemma": ("", "lemma", "base"), "form": ("", "form")}
"""A label on forms is about no other spelling, and nor is one on lemmas."""


def reach(entries: pd.DataFrame, dataset: Dataset, is_lexicon: bool) -> pd.DataFrame:
    """The entry's row, the candidate's id and their distance, for each match. A lexicon's entry
    reaches every candidate that fits it, and a judged entry only the closest."""
    words = dataset.about.normaliser.many(entries["words"].tolist())
    entries = entries.assign(words=pd.Series(words, entries.index, "str"), entry=entries.index)
    found = _with_words(entries, dataset)
    may_turn = (entries["word_order"] == ANY_ORDER) | dataset.kind.has_free_order
    if not is_lexicon:
        may_turn &= ~entries["entry"].isin(found["entry"])
    if may_turn.any():
        asked = entries[may_turn]
        is_bag = dataset.kind.has_lengths and dataset.kind.has_free_order
        turned = _with_words(
            _as_bags(asked, dataset) if is_bag else _reversed(asked), dataset, is_bag
        )
        found = pd.concat([found, turned.assign(distance=turned["distance"] + _REVERSED)])
    if dataset.kind.has_lengths:
        # Tags describe a longer candidate, and do not tell it from another.
        found = found.assign(pos=found["pos_found"])
    found = _agreeing(found.reset_index(drop=True), dataset)
    if not is_lexicon:
        steps = found["distance"] // _KINDRED_RELATION
        found = found[steps == steps.groupby(found["entry"]).transform("min")]
    return found.groupby(["entry", "id"], as_index=False)["distance"].min()


def _reversed(entries: pd.DataFrame) -> pd.DataFrame:
    """The entries of two words, the other way round."""
    two = f"^([^{SEPARATOR}]*){SEPARATOR}([^{SEPARATOR}]*)$"
    pairs = entries[entries["words"].str.contains(f"^[^{SEPARATOR}]*{SEPARATOR}[^{SEPARATOR}]*$")]
    turned = {
        name: pairs[name].str.replace(two, rf"\2{SEPARATOR}\1", regex=True)
        for name in ("words", "pos", "features")
    }
    return pairs.assign(**turned, head=pairs["head"].replace({"1": "2", "2": "1"}))


def _as_bags(entries: pd.DataFrame, dataset: Dataset) -> pd.DataFrame:
    """The entries with their words sorted. Articles go, and so does all that is said by place."""
    words = entries["words"].map(partial(_sorted, without=articles_of(dataset)))
    return entries.assign(words=words.astype("str"), **dict.fromkeys(_DETAILS, ""))


def _sorted(words: str, without: Collection[str] = ()) -> str:
    return SEPARATOR.join(sorted(word for word in words.split(SEPARATOR) if word not in without))


@kept(2)
def articles_of(dataset: Dataset) -> frozenset[str]:
    lexicon = dataset.corpus.text.lexicon
    forms = lexicon.entries["form"].filter(lexicon.is_article[lexicon.word_of]).to_pylist()
    forms += ARTICLES.get(lexicon.language or "en", "").split()
    return frozenset(
        [*map(str.lower, forms), *lexicon.words["text"].filter(lexicon.is_article).to_pylist()]
    )


def _with_words(entries: pd.DataFrame, dataset: Dataset, is_bag: bool = False) -> pd.DataFrame:
    """Each entry beside each candidate that has its words, in its order."""
    candidates = _candidates(dataset, is_bag)

    def spelled_as(spelling: str) -> pd.DataFrame:
        asked = entries[entries["unit"].isin(_UNITS[spelling])]
        spelled = candidates[spelling].chunk(0)
        wanted = pc.index_in(pa.array(asked["words"], spelled.type.value_type), spelled.dictionary)
        numbers, wanted = spelled.indices.to_numpy(), np.asarray(wanted.fill_null(-1))
        ids = np.flatnonzero(np.isin(numbers, wanted))
        rows = candidates.select(_DETAILS).take(ids).to_pandas()
        distance = 0 if dataset.unit in _UNITS[spelling] else _OTHER_SPELLING
        rows = rows.assign(number=numbers[ids], id=ids, distance=distance)
        asked = asked.assign(number=wanted)[wanted >= 0]
        return asked.merge(rows, on="number", suffixes=("", "_found"))

    return pd.concat(in_order(spelled_as, _UNITS))


def _agreeing(found: pd.DataFrame, dataset: Dataset) -> pd.DataFrame:
    """Tags, features and relations count where both sides have them."""
    tags = {*UPOS, "N", *map(str.upper, dataset.tags())}
    same_tags = _compare(found, "pos", partial(_members_agree, checked=tags))
    same_features = _compare(found, "features", _members_agree)
    same_head = _compare(found, "head", _members_agree)
    relations = set(map(str.lower, dataset.relations()))
    steps = _compare(found, "relation", partial(_relation_distance, present=relations))
    is_exact = np.logical_and.reduce([found[name] == found[f"{name}_found"] for name in _DETAILS])
    distance = found["distance"] + steps + np.where(is_exact, 0, _OTHER_DETAIL)
    agree = (same_tags > 0) & (same_features > 0) & (same_head > 0) & (steps >= 0)
    return found.assign(distance=distance)[agree]


def _compare(found: pd.DataFrame, name: str, outcome: Callable[[str, str], int]) -> np.ndarray:
    """The outcome for each row, worked out once for each two distinct values."""
    codes, values = pd.factorize(found[name] + "\n" + found[f"{name}_found"])
    return np.array([outcome(*value.rsplit("\n", 1)) for value in values], np.int64)[codes]


def _members_agree(given: str, found: str, checked: Collection[str] | None = None) -> bool:
    """A tag of some other tagset can be checked against nothing."""
    return all(
        not (one and other)
        or one == other
        or (one == "N" and other in ("NOUN", "PROPN"))
        or (checked is not None and one not in checked)
        for one, other in zip(
            given.upper().split(SEPARATOR), found.upper().split(SEPARATOR), strict=False
        )
    )


def _relation_distance(given: str, found: str, present: Collection[str]) -> int:
    """-1 if they conflict. Kindred relations, such as obj and dobj, are two parsers' names."""
    given, found = given.lower(), found.lower()
    if not (given and found) or given == found:
        return 0
    if kin := known_relation(given):
        return _KINDRED_RELATION if kin == known_relation(found) else -1
    return -1 if given in present else _KINDRED_RELATION


@kept(4)
def _candidates(dataset: Dataset, is_bag: bool) -> pa.Table:
    """Each candidate as an entry, under its lemmas and under its commonest forms."""
    table = dataset.as_entries(spellings=tuple(_UNITS))
    forms = pa.array(dataset.about.normaliser.many(table["form"].to_pylist()), pa.string())
    table = table.set_column(table.column_names.index("form"), "form", forms)
    for name in _UNITS:
        words = table[name].combine_chunks()
        if is_bag:
            words = pa.array(map(_sorted, words.to_pylist()), pa.string())
        # Numbers join several times as fast as texts.
        table = table.set_column(table.column_names.index(name), name, words.dictionary_encode())
    return table
