"""A ranked, filtered list of candidates."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import ModuleType
from typing import Any

import numpy as np
import pyarrow as pa

from collox.builtin import BUILT_IN, Reasons
from collox.candidates.patterns import tag_choices
from collox.errors import ColloxError, UnknownNameError
from collox.lists.columns import column
from collox.lists.filters import Filters
from collox.lists.selections import EVERYTHING, SELECTIONS, check_selection, selected
from collox.lists.shapes import FRAGMENT_SHARE, function_word_test, shapes_of
from collox.lists.word_search import resolve_word_search
from collox.store.dataset import Dataset
from collox.store.query import Order, Query

DEFAULT_MEASURE = "log_dice"
_PAIR_COLUMNS = "word1", "word2", "pos1", "pos2", "relation", "head", "form", "f", "f1", "f2", "n"
_LONGER_COLUMNS = "words", "pos", "length", "form", "citation", "f"
VERDICT = ":verdict"
"""The attached column that the filter `label` looks at. No ranker can have such a name."""
IS_LABELLED_HERE = ":labelled here"
"""The attached column that the filter `labelled_here` looks at."""


@dataclass(frozen=True)
class Listing:
    dataset: Dataset
    by: str = DEFAULT_MEASURE
    shown: Sequence[str] = ()
    """The keys of the columns that follow the standard ones."""
    filters: Filters = field(default_factory=Filters)
    reverse: bool = False
    attached: Mapping[str, Any] = field(default_factory=dict)
    """Columns from outside the corpus file, with a value for each candidate in order of id."""
    cut: float | None = None
    """The lowest score that an expected precision allows."""
    facts: Mapping[str, str] = field(default_factory=dict)
    """What `attached` and `cut` are, in words."""
    show: str = EVERYTHING
    """The key of a selection."""
    reference: Dataset | None = None
    """What termhood compares with, in place of general language."""

    @classmethod
    def unranked(cls, dataset: Dataset, filters: Filters, show: str | None) -> Listing:
        """For work that needs only its rows. A minimum score refers to the kind's usual one."""
        check_selection(show := show or EVERYTHING)
        return cls(dataset, dataset.kind.ranked_by, filters=filters, show=show)

    def count(self) -> int:
        return self._query.count()

    def ids(self) -> np.ndarray:
        """The candidates that pass the filters, in order of id."""
        return self._query.ids()

    def best_ids(self, limit: int, offset: int = 0) -> np.ndarray:
        return self._query.best_ids(self._order, limit, offset)

    def page(self, offset: int, limit: int) -> pa.Table:
        """Some rows of the list, with each candidate's id, wording and pattern."""
        keys = list(dict.fromkeys([*self._columns, "id", "wording", "pattern", "relation"]))
        return _ranked(self._query.page(keys, self._order, limit, offset), offset)

    def batches(self, top: int | None = None) -> Iterator[pa.Table]:
        """The whole list, or its first rows, in bounded memory."""
        done = 0
        for batch in self._query.batches(self._columns, self._order, top):
            yield _ranked(batch, done)
            done += len(batch)

    def nested(self, words: Sequence[str], is_longer: bool, limit: int) -> np.ndarray:
        """The commonest candidates that hold these words, or that they hold."""
        return self._query.nested_with(words, is_longer).best_ids(Order("f"), limit)

    def ranks(self, scores: Mapping[str, float]) -> list[int]:
        """The place of each measure's score among the filtered candidates. Ties share the best."""
        return [1 + count for count in self._query.count_above(scores)]

    def reasons(self, id: int) -> Reasons:
        """Why the built-in ranker puts a candidate where it does."""
        return self._built_in.reasons(self.dataset, id, **self._settings)

    def lacks(self) -> str:
        """What the built-in ranker had to do without, if it orders this list."""
        return self._built_in.lacks(self.dataset, **self._settings) if self.is_by_built_in else ""

    @property
    def is_by_built_in(self) -> bool:
        # A ranker that an earlier release saved may have the same name.
        return self.by == self.dataset.kind.built_in and f"Ranker {self.by}" not in self.facts

    @property
    def _built_in(self) -> ModuleType:
        return BUILT_IN[self.dataset.kind.built_in].code

    @property
    def _settings(self) -> dict[str, Dataset]:
        return {"reference": self.reference} if self.reference else {}

    def summary(self, top: int | None = None) -> dict[str, str]:
        """Everything that decides what is in the list, in words."""
        order = column(self.by).label + (", lowest first" if self.reverse else "")
        facts = {"Data set": self.dataset.name, "Ranked by": order}
        if self.show != EVERYTHING:
            facts["Shown"] = SELECTIONS[self.show].label
        filters = {
            f"Filter: {name.lower()}": value for name, value in self.filters.summary().items()
        }
        rows = {} if top is None else {"Rows": f"the first {top}"}
        built = self.dataset.about.summary()
        if self.dataset.kind.has_lengths:
            # Terms may have a lower one than the corpus's other kinds.
            built["Minimum frequency"] = str(self.dataset.min_freq)
        return facts | filters | dict(self.facts) | built | rows

    @property
    def _columns(self) -> list[str]:
        standard = _LONGER_COLUMNS if self.dataset.kind.has_lengths else _PAIR_COLUMNS
        return list(dict.fromkeys([*standard, *self.shown]))

    @property
    def _order(self) -> Order:
        return Order(self.by, self.reverse)

    @cached_property
    def _query(self) -> Query:
        query = Query(self.dataset, self.attached)
        for narrow in self._within_limits, self._of_grammar, self._with_words, self._with_labels:
            query = narrow(query)
        return query

    def _within_limits(self, query: Query) -> Query:
        filters = self.filters
        for narrow, key, limit in (
            (Query.at_least, "f", filters.min_freq),
            (Query.at_most, "f", filters.max_freq),
            (Query.at_least, self.by, filters.min_score),
            (Query.at_least, self.by, self.cut),
            (Query.at_least, "range", filters.min_range),
            (Query.at_most, "dp", filters.max_dp),
            (Query.at_least, "mean_distance", filters.min_mean_distance),
            (Query.at_most, "mean_distance", filters.max_mean_distance),
        ):
            if limit is not None:
                query = narrow(
                    query, key if key in self.attached else self.dataset.column_key(key), limit
                )
        return query

    def _of_grammar(self, query: Query) -> Query:
        filters, dataset = self.filters, self.dataset
        is_tagged = any(dataset.tags())
        if set(filters.pattern) - {"all"} and dataset.size and not is_tagged:
            raise ColloxError(
                f"{dataset.name} has no parts of speech, so its patterns are not known. Build it from tagged text."
            )
        if filters.pattern:
            query = query.with_tags(
                tag_choices(filters.pattern, dataset.tags(), dataset.kind.lengths)
            )
        if filters.relation:
            _check_relations(dataset, filters.relation)
            query = query.among("relation", filters.relation)
        if filters.length:
            query = query.among("length", filters.length)
        if dataset.kind.has_lengths and not filters.fragments:
            query = query.standing_alone(FRAGMENT_SHARE)
        if filters.no_function_words:
            column, values = function_word_test(dataset)
            if not (values or dataset.has_text):
                raise ColloxError(
                    f"The function words of {dataset.name} are not known. Build it with --language."
                )
            query = query.without_at_ends(column, values)
        if filters.no_names and is_tagged:
            query = query.without_tag("PROPN")
        elif filters.no_names and dataset.size:
            query = query.marked(~shapes_of(dataset).has_name)
        return query if self.show == EVERYTHING else query.marked(selected(dataset, self.show))

    def _with_words(self, query: Query) -> Query:
        filters, normalise = self.filters, self.dataset.about.normaliser
        if filters.word and filters.word.strip():
            search = resolve_word_search(self.dataset, filters.word)
            query = query.spelled(search.text, search.readings)
        for words, is_wanted in (filters.words, True), (filters.stop_words, False):
            if words:
                query = query.with_words(
                    normalise.many([word.strip() for word in words]), is_wanted
                )
        return query

    def _with_labels(self, query: Query) -> Query:
        for key, values in (
            (VERDICT, self.filters.label),
            (IS_LABELLED_HERE, ("true",) if self.filters.labelled_here else ()),
            ("fold", self.filters.fold),
        ):
            if values and key not in self.attached:
                raise ColloxError("Labels and folds come from a gold list. Name one with --gold.")
            query = query.among(key, values) if values else query
        return query


def _check_relations(dataset: Dataset, relations: Sequence[str]) -> None:
    if not (known := dataset.relations()):
        raise ColloxError(f"{dataset.name} has no relations: only dependency pairs do.")
    for relation in relations:
        if relation not in known:
            raise UnknownNameError(
                f"relation among the candidates of {dataset.name} called", relation, known
            )


def _ranked(rows: pa.Table, before: int) -> pa.Table:
    return rows.add_column(0, "rank", pa.arange(before + 1, before + len(rows) + 1))
