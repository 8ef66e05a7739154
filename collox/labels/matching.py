"""Which candidates of a data set the votes of a gold list are about."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from collox.labels.reach import reach
from collox.store.corpus import kept
from collox.store.dataset import Dataset
from collox.store.labels import LabelStore, vote_frame
from collox.store.votes import (
    CATEGORIES,
    RANDOM,
    SEPARATOR,
    SKIPPED,
    WITHDRAWN,
    Entry,
    GoldList,
    judge_key,
    row_of,
    standings,
    vote_of,
)

UNJUDGED = -1
ENTRY = list(Entry._fields)
_ON_A_ROW = ["id", "judge", "label", "queue", "time"]


@dataclass(frozen=True)
class Labels:
    """A gold list as it applies to one data set."""

    gold: GoldList
    dataset: Dataset
    cast: pd.DataFrame
    """id, judge, label, queue and time, for each label on each candidate."""
    skips: pd.DataFrame
    """The same for each skip that no label has followed."""
    draws: pd.DataFrame
    """id and filters, for each time that a candidate came from the random queue."""
    origins: pd.DataFrame
    """id, judge and filters, for each label that was ever cast in an annotated list."""
    entries: int
    unmatched: pd.DataFrame
    """The entries that reach no candidate. Both leave out those of lengths that the kind lacks."""
    lengths: frozenset[int]
    """The numbers of words that the list's entries have."""

    @cached_property
    def verdicts(self) -> np.ndarray:
        """For each candidate 1, 0 or UNJUDGED, once the rule has combined the judges."""
        cast = self._sum(np.ones(len(self.cast)))
        positive = self._sum(self.cast["label"].isin(self.gold.positive))
        needed = self.gold.needed(cast)
        # A lexicon of pairs says nothing against a longer expression.
        is_covered = (
            np.isin(self.dataset.columns(["length"])[0], list(self.lengths)) & self.gold.is_lexicon
        )
        return np.where(cast > 0, positive >= needed, np.where(is_covered, 0, UNJUDGED))

    @property
    def answers(self) -> pa.Array:
        """The verdicts in words."""
        return pa.array(self.gold.answers).take(pa.array(1 - self.verdicts, mask=self.verdicts < 0))

    @cached_property
    def categories(self) -> pd.Series:
        """By id, the commonest positive label of each positive candidate, under its name."""
        votes = self.cast[
            (self.verdicts[self.cast["id"]] == 1) & self.cast["label"].isin(self.gold.positive)
        ]
        tally = votes.groupby(["id", "label"]).size().sort_values(ascending=False, kind="stable")
        labels = tally.reset_index().drop_duplicates("id").set_index("id")["label"]
        return labels.replace(CATEGORIES) if self.gold.is_annotated else labels

    def _sum(self, values: pd.Series | np.ndarray) -> np.ndarray:
        ids = self.cast["id"].to_numpy(np.int64)
        return np.bincount(ids, values, self.dataset.size).astype(np.int64)


def standing_votes(history: pd.DataFrame, gold: GoldList) -> pd.DataFrame:
    """The labels and skips that count, with each judge under the name that they first gave."""
    first_names = {judge_key(name): name for name in history["judge"].unique()[::-1]}
    if gold.is_annotated:
        found = standings(map(vote_of, history.to_numpy().tolist())).values()
        history = vote_frame([row_of(vote) for standing in found for vote in standing if vote])
    names = {name: first_names[judge_key(name)] for name in history["judge"].unique()}
    respelled = {name: first for name, first in names.items() if name != first}
    return history.assign(judge=history["judge"].replace(respelled))


@lru_cache(1)
def _numbered(store: LabelStore, gold: GoldList) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The history, the votes that count and the entries. One list is matched to many data sets."""
    history = store.history(gold)
    votes = standing_votes(history, gold)
    # Every later step joins on one number for each entry, rather than on seven texts.
    numbers = _entry_numbers(
        pd.concat([history[ENTRY], votes[ENTRY]]) if gold.is_annotated else history
    )
    history["entry"], votes["entry"] = numbers[: len(history)], numbers[len(numbers) - len(votes) :]
    return history, votes, history.drop_duplicates("entry", ignore_index=True)[ENTRY]


@kept(16)
def match(store: LabelStore, gold: GoldList, dataset: Dataset) -> Labels:
    history, votes, entries = _numbered(store, gold)
    reached = reach(entries, dataset, gold.is_lexicon)
    is_skip = votes["label"] == SKIPPED
    cast = _closest(reached.merge(votes.loc[~is_skip, ["entry", *_ON_A_ROW[1:]]]))
    skips = reached.merge(votes.loc[is_skip, ["entry", *_ON_A_ROW[1:]]])
    if len(skips):
        labelled = cast.groupby(["id", "judge"])["time"].max().rename("labelled")
        skips = skips[skips["time"] >= skips.join(labelled, ["id", "judge"])["labelled"].fillna("")]
    is_drawn = history["queue"].isin([RANDOM, ""]) & gold.is_annotated
    is_listed, is_reached = (
        np.bincount(numbers.to_numpy(np.int64), minlength=len(entries)) > 0
        for numbers in (votes["entry"][~is_skip], reached["entry"])
    )
    lengths = pc.count_substring(pa.array(entries["words"], pa.string()), SEPARATOR)
    lengths = np.asarray(lengths) + 1
    is_counted = is_listed & (is_reached | np.isin(lengths, dataset.kind.lengths))
    is_label = ~history["label"].isin([SKIPPED, WITHDRAWN]) & gold.is_annotated
    draws = reached.merge(history.loc[is_drawn, ["entry", "filters"]])
    origins = reached.merge(history.loc[is_label, ["entry", "judge", "filters"]])
    return Labels(
        gold,
        dataset,
        cast=cast[_ON_A_ROW].reset_index(drop=True),
        skips=skips[_ON_A_ROW],
        draws=draws[["id", "filters"]].drop_duplicates(),
        origins=origins[["id", "judge", "filters"]],
        entries=int(is_counted.sum()),
        unmatched=entries[is_counted & ~is_reached].reset_index(drop=True),
        lengths=frozenset(np.unique(lengths[is_listed]).tolist()),
    )


def _entry_numbers(votes: pd.DataFrame) -> np.ndarray:
    """The same for equal entries, counting from 0 in order of first appearance."""
    given = [name for name in ENTRY if name == "words" or (votes[name] != "").any()]
    return votes.groupby(given, sort=False).ngroup().to_numpy()


def _closest(matches: pd.DataFrame) -> pd.DataFrame:
    """Of one judge's labels on a candidate, the closest entry's counts, and then the latest."""
    matches = matches.assign(age=-pd.factorize(matches["time"], sort=True)[0])
    for name in "distance", "age":
        matches = matches[matches[name] == matches.groupby(["id", "judge"])[name].transform("min")]
    return matches


def best_fit(
    store: LabelStore, gold: GoldList, datasets: Iterable[Dataset], preferred: str | None
) -> str | None:
    """The data set that matches the most entries, if any does. `preferred` wins a tie, and then the first."""
    labels = (match(store, gold, dataset) for dataset in datasets)
    found = {one.dataset.name: one.entries - len(one.unmatched) for one in labels}
    return max(
        filter(found.get, found), key=lambda name: (found[name], name == preferred), default=None
    )
