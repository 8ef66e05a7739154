"""The labelled candidates that an experiment uses, in their folds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from collox.errors import ColloxError
from collox.evaluation.folds import assign_folds, tie_order
from collox.evaluation.precision import within
from collox.evaluation.protocol import Protocol
from collox.evaluation.result import Evaluation
from collox.labels.matching import UNJUDGED, Labels, match
from collox.labels.nesting import with_nested_joined
from collox.labels.populations import fairness
from collox.lists.filters import Filters
from collox.lists.listing import DEFAULT_MEASURE, Listing
from collox.runtime.access import bound
from collox.store.corpus import Corpus, kept
from collox.store.dataset import Dataset
from collox.store.labels import LabelStore
from collox.store.votes import GoldList
from collox.store.workspace import Workspace

FEWEST_POSITIVES = 5
_VALUES_AT_ONCE = 20_000_000


class Split(NamedTuple):
    ids: np.ndarray
    labels: np.ndarray
    fold: np.ndarray
    """From 1."""
    ties: np.ndarray
    is_fair: np.ndarray
    """Whether each is in a fair sample of the filtered candidates."""
    left_out: int
    """How many labelled candidates are not, and are not used."""
    drawn_elsewhere: dict[str, int]


@dataclass(frozen=True)
class Sample:
    """Equal samples have equal data, labels and settings, so they serve as keys of caches."""

    dataset: Dataset
    store: LabelStore
    gold: GoldList
    filters: Filters = field(default_factory=Filters)
    protocol: Protocol = field(default_factory=Protocol)
    by: str = DEFAULT_MEASURE
    """The measure that a minimum score refers to."""

    @classmethod
    def of(
        cls,
        workspace: Workspace,
        dataset: Dataset,
        gold: str,
        filters: Filters | None = None,
        protocol: Protocol | None = None,
        by: str = DEFAULT_MEASURE,
    ) -> Sample:
        """From the names that a user gives."""
        store, key = workspace.labels, dataset.column_key(by)
        return cls(
            dataset, store, store.get(gold), filters or Filters(), protocol or Protocol(), key
        )

    @property
    def corpus(self) -> Corpus:
        return self.dataset.corpus

    @property
    def labels(self) -> Labels:
        return match(self.store, self.gold, self.dataset)

    @property
    def split(self) -> Split:
        return _split(self)

    def checked_split(self) -> Split:
        """The split, if it has enough labels to give a figure."""
        split, protocol = self.split, self.protocol
        positives = np.bincount(split.fold, split.labels, protocol.folds + 1)[1:].astype(int)
        bound("labelled pairs in an experiment", len(split.ids))
        if not len(self.labels.cast):
            raise ColloxError(
                f"No entry of '{self.gold.name}' matches a candidate of {self.dataset.name}. "
                "Check that both are in one language, and that the list gives lemmas."
            )
        if positives.min() < FEWEST_POSITIVES:
            raise ColloxError(
                f"Each fold needs {FEWEST_POSITIVES} true collocations, so {protocol.folds} need at "
                f"least {FEWEST_POSITIVES * protocol.folds}. There are {positives.sum()}, and the "
                f"poorest fold has {positives.min()}. Label more pairs, loosen the filters or use fewer folds. "
                + self._left_out_notice()
            )
        if split.labels.all():
            raise ColloxError(
                "Every labelled candidate is a collocation, so there is nothing to tell apart."
            )
        if not all(within(count, protocol.recall).any() for count in positives):
            raise ColloxError(
                "No collocation of some fold falls in this recall interval. Widen it."
            )
        return split

    def scores(self, keys: Sequence[str]) -> Iterator[tuple[str, np.ndarray]]:
        """Each column for the rows of the split. A few are fetched at a time."""
        ids = self.split.ids
        step = max(1, _VALUES_AT_ONCE // max(len(ids), 1))
        for start in range(0, len(keys), step):
            table = self.dataset.columns(keys[start : start + step], ids)
            yield from ((key, table[key].to_numpy()) for key in table.column_names)

    def evaluate(
        self, scores: Iterable[tuple[str, np.ndarray]], unscored: np.ndarray | None = None
    ) -> Evaluation:
        """`unscored` marks rows of the split to pass over."""
        split, protocol = self.checked_split(), self.protocol
        folds, fold = protocol.scored_folds, split.fold
        if unscored is not None:
            fold = np.where(unscored, 0, fold)
            positives = (int(split.labels[fold == number].sum()) for number in folds)
            if not all(count and within(count, protocol.recall).any() for count in positives):
                raise ColloxError(
                    f"Too few collocations of {self.dataset.name} are left to score. "
                    "Label more pairs, loosen the filters or use fewer folds."
                )
        return Evaluation.of(
            scores, split.labels, fold, folds, split.ties, protocol.recall, protocol.seed
        )

    def notices(self) -> list[str]:
        """What a reader of the figures should know."""
        notices = self.gold.caveat, self._left_out_notice(), self._training_notice()
        return list(filter(None, notices))

    def summary(self) -> dict[str, str]:
        facts = Listing(self.dataset, self.by, filters=self.filters).summary()
        if self.filters.min_score is None:
            del facts["Ranked by"]
        return (
            {"Data set": "", "Gold list": f"{self.gold.name} ({self.gold.describe()})"}
            | self.protocol.summary()
            | facts
        )

    def _training_notice(self) -> str:
        """Only a treebank can be one of those that `auto` learned from."""
        is_treebank = not self.dataset.about.by_format().keys().isdisjoint(("CoNLL-U", "CUPT"))
        if not is_treebank or self.dataset.kind.built_in != "auto":
            return ""
        return (
            "Auto learned from PARSEME and the English Web Treebank, so on those texts its figures "
            "are too high, as are those of the model that starts from it."
        )

    def _left_out_notice(self) -> str:
        split = self.split
        if not split.left_out:
            return ""
        parts = ["Only pairs chosen at random from these very candidates are used."]
        parts += [
            f"Another {count:,} were drawn from {name}, and are a fair sample only there."
            for name, count in split.drawn_elsewhere.items()
        ]
        if (rest := split.left_out - sum(split.drawn_elsewhere.values())) > 0:
            parts.append(f"Another {rest:,} were not chosen at random, and would bias MAP.")
        return " ".join(parts)


@kept(16)
def _split(sample: Sample) -> Split:
    labels, protocol = sample.labels, sample.protocol
    ids = Listing(sample.dataset, sample.by, filters=sample.filters).ids()
    is_fair, elsewhere = fairness(labels, ids)
    labelled = ids[labels.verdicts[ids] != UNJUDGED]
    ids = labelled if protocol.all_labels else labelled[is_fair[labelled]]
    truth = labels.verdicts[ids] == 1
    groups = fold_groups(sample.dataset, ids, protocol.group_by)
    fold = assign_folds(truth, groups, protocol.folds, protocol.seed) + 1
    ties = tie_order(len(ids), protocol.seed)
    return Split(ids, truth, fold, ties, is_fair[ids], len(labelled) - len(ids), elsewhere)


def fold_groups(dataset: Dataset, ids: np.ndarray, group_by: str) -> np.ndarray:
    """A number for each candidate, shared by those that must be in one fold. For "pair" these
    are all that one label could reach: the same lemmas or forms, in any order."""
    if not len(ids):
        return ids
    words = _spellings(dataset, ids)
    if group_by != "pair":
        # A one-word term has no second word, and is grouped by its only one.
        return pd.factorize(words[group_by.replace("word", "lemma")].fillna(words["lemma1"]))[0]
    by_lemmas, by_forms = _word_sets(words)
    links = coo_array((np.ones(len(ids)), (by_lemmas, by_forms)), (2 * len(ids),) * 2)
    groups = pd.factorize(connected_components(links, directed=False)[1][by_lemmas])[0]
    return with_nested_joined(dataset, ids, groups) if dataset.kind.has_lengths else groups


def shares_words(
    dataset: Dataset, ids: np.ndarray, other: Dataset, other_ids: np.ndarray
) -> np.ndarray:
    """Whether each candidate has the lemmas or forms of one of another data set's, in any order."""
    numbers = _word_sets(pd.concat([_spellings(dataset, ids), _spellings(other, other_ids)]))
    by_lemmas, by_forms = np.isin(numbers[:, : len(ids)], numbers[:, len(ids) :])
    return by_lemmas | by_forms


def _spellings(dataset: Dataset, ids: np.ndarray) -> pd.DataFrame:
    keys = [*dataset.kind.each("lemma"), *dataset.kind.each("form")]
    return dataset.columns(keys, ids).to_pandas().astype("str")


def _word_sets(words: pd.DataFrame) -> np.ndarray:
    """A row of numbers for the candidates' lemmas and one for their forms."""
    lemmas, forms = (list(words.filter(like=name)) for name in ("lemma", "form"))
    spellings = [
        column
        for lemma, form in zip(lemmas, forms, strict=True)
        for column in (words[lemma], words[form].str.lower().fillna(words[lemma]))
    ]
    members = np.sort(pd.factorize(pd.concat(spellings))[0].reshape(len(lemmas), -1), axis=0)
    # Equal sets of members get equal numbers, a member at a time.
    numbers = reduce(lambda so_far, word: pd.factorize(so_far << 32 | word + 1)[0], members)
    return numbers.reshape(2, -1)
