"""The SQL that filters, sorts and pages the candidates of a data set."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import Any, Literal, NamedTuple

import numpy as np
import pyarrow as pa

from collox.store.dataset import Dataset
from collox.store.sql import identifier

_LIST = "(SELECT unnest(?::TEXT[]))"

MemberOptions = frozenset[tuple[str, str | None]]
"""The words that one member may be, each with its tag, or with None for any tag."""


class _Condition(NamedTuple):
    sql: str
    parameters: Sequence[Any] = ()
    columns: Sequence[str] = ()
    """Those of its columns that the corpus file may lack."""


def _combine(operator: Literal["AND", "OR"], conditions: Iterable[_Condition]) -> _Condition:
    """Join conditions on stored columns. The result is false if there are none."""
    conditions = list(conditions)
    sql = f" {operator} ".join(f"({condition.sql})" for condition in conditions)
    parameters = [value for condition in conditions for value in condition.parameters]
    return _Condition(sql or "false", parameters)


class Order(NamedTuple):
    key: str
    is_rising: bool = False


@dataclass(frozen=True)
class Query:
    """Each method that narrows it returns a new query."""

    dataset: Dataset
    attached: Mapping[str, Any] = field(default_factory=dict)
    """Columns from outside the corpus file, with a value for each candidate in order of id."""
    _conditions: tuple[_Condition, ...] = ()

    def at_least(self, key: str, limit: float) -> Query:
        return self._where(f"{self._name(key)} >= ?", [limit], [key])

    def at_most(self, key: str, limit: float) -> Query:
        return self._where(f"{self._name(key)} <= ?", [limit], [key])

    def among(self, key: str, values: Iterable[object]) -> Query:
        return self._where(f"{self._name(key)}::TEXT IN {_LIST}", [list(map(str, values))], [key])

    def marked(self, is_kept: np.ndarray) -> Query:
        """`is_kept` has a value for each candidate, in order of id."""
        key = f":mark {len(self.attached)}"
        query = replace(self, attached={**self.attached, key: is_kept})
        return query._where(query._name(key), columns=[key])

    def with_tags(self, patterns: Sequence[Sequence[Sequence[str]]]) -> Query:
        """Each pattern has the tags that each member may have."""
        tags = self.dataset.kind.each("pos")
        fitting = (
            " AND ".join(
                [
                    f"length = {len(pattern)}",
                    *(f"list_contains(?::TEXT[], {tag})" for tag in tags[: len(pattern)]),
                ]
            )
            for pattern in patterns
        )
        return self._where(
            " OR ".join(fitting), [list(choice) for pattern in patterns for choice in pattern]
        )

    def standing_alone(self, share: float) -> Query:
        """Those with more than this share of their occurrences outside longer candidates."""
        return self._where("f_outside > ? * f", [share])

    def without_at_ends(self, column: str, values: Sequence[str]) -> Query:
        """Those whose first and last members have none of these tags or words."""
        each = (
            self.dataset.kind.each(column)
            if column == "pos"
            else [f"lower({word})" for word in self._words]
        )
        ends = each[0], f"coalesce({', '.join(reversed(each))})"
        return self._where(
            " AND ".join(f"{end} NOT IN {_LIST}" for end in ends), [list(values)] * 2
        )

    def nested_with(self, words: Sequence[str], is_longer: bool) -> Query:
        """The longer candidates that hold these words, or the shorter ones that they hold."""
        own, given = "' ' || words || ' '", f" {' '.join(words)} "
        if self.dataset.kind.has_free_order:
            own, given = f"[{', '.join(self._words)}]", list(words)  # type: ignore[assignment]
        test = "list_has_all" if self.dataset.kind.has_free_order else "contains"
        if is_longer:
            return self._where(f"length > {len(words)} AND {test}({own}, ?)", [given])
        return self._where(f"length < {len(words)} AND {test}(?, {own})", [given])

    def without_tag(self, tag: str) -> Query:
        return self._where(
            f"NOT list_contains([{', '.join(self.dataset.kind.each('pos'))}], ?)", [tag]
        )

    def with_words(self, words: Sequence[str], is_wanted: bool = True) -> Query:
        """Those that have, or lack, one of these words as a member."""
        has = " OR ".join(f"coalesce({column} IN {_LIST}, false)" for column in self._words)
        return self._where(f"({has}) = {is_wanted}", [list(words)] * len(self._words))

    def spelled(self, text: str, readings: Iterable[Sequence[MemberOptions]]) -> Query:
        """Keep the candidates that are cited as `text`, or have the members of one of `readings`.

        A pair matches in either order. A longer candidate may have further members.
        """
        wording = "replace(wording, '’', chr(39))"
        if not self.dataset.about.normaliser.keep_case:
            wording = f"lower({wording})"
        if self.dataset.kind.has_lengths and " " in text:
            is_cited = _Condition(f"contains(' ' || {wording} || ' ', ?)", [f" {text} "])
        else:
            is_cited = _Condition(f"{wording} = ?", [text])
        condition = _combine("OR", [is_cited, *map(self._match_reading, readings)])
        return self._where(condition.sql, condition.parameters)

    def _match_reading(self, reading: Sequence[MemberOptions]) -> _Condition:
        kind = self.dataset.kind
        indices = range(kind.members)
        if kind.has_lengths and kind.has_free_order:
            is_present = [
                _combine("OR", [self._match_member(index, options) for index in indices])
                for options in reading
            ]
            return _combine("AND", is_present)
        placements: Iterable[Sequence[int]]
        if kind.has_lengths:
            starts = range(kind.members - len(reading) + 1)
            placements = (indices[start : start + len(reading)] for start in starts)
        else:
            placements = permutations(indices, len(reading))
        is_placed = [
            _combine("AND", map(self._match_member, placement, reading, strict=True))
            for placement in placements
        ]
        return _combine("OR", is_placed)

    def _match_member(self, index: int, options: MemberOptions) -> _Condition:
        word_column = self._words[index]
        tag_column = self.dataset.kind.each("pos")[index]
        conditions = [
            _Condition(f"{word_column} = ? AND {tag_column} = ?", [word, tag])
            if tag
            else _Condition(f"{word_column} = ?", [word])
            for word, tag in options
        ]
        return _combine("OR", conditions)

    def count(self) -> int:
        return self.dataset.corpus.rows(*self._sql("count(*)"))[0][0]

    def ids(self) -> np.ndarray:
        return self.dataset.corpus.table(*self._sql("id", "ORDER BY id"))["id"].to_numpy()

    def best_ids(self, order: Order, limit: int, offset: int = 0) -> np.ndarray:
        rest = f"{self._order(order)} LIMIT {int(limit)} OFFSET {int(offset)}"
        rows = self.dataset.corpus.rows(*self._sql("id", rest, [order.key]))
        return np.array([id for (id,) in rows], np.int64)

    def page(self, keys: Sequence[str], order: Order, limit: int, offset: int) -> pa.Table:
        # Sorting only the ids spares reading every column of every candidate.
        ids = ", ".join(map(str, self.best_ids(order, limit, offset).tolist())) or "NULL"
        chosen = Query(self.dataset, self.attached)._where(f"id IN ({ids})")
        return pa.concat_tables(chosen.batches(keys, order)).combine_chunks()

    def batches(
        self, keys: Sequence[str], order: Order, top: int | None = None
    ) -> Iterator[pa.Table]:
        rest = self._order(order) + ("" if top is None else f" LIMIT {int(top)}")
        sql = self._sql(", ".join(map(self._name, keys)), rest, [*keys, order.key])
        return (batch.rename_columns(list(keys)) for batch in self.dataset.corpus.batches(*sql))

    def count_above(self, scores: Mapping[str, float]) -> tuple[int, ...]:
        """For each column, how many candidates beat its score."""
        counts = ", ".join(f"count(*) FILTER ({self._name(key)} > ?)" for key in scores)
        sql, parameters, tables = self._sql(counts, "", list(scores))
        return self.dataset.corpus.rows(sql, [*scores.values(), *parameters], tables)[0]

    @property
    def _words(self) -> list[str]:
        # A count table keeps its words as they came, and their normal form as the lemma.
        return self.dataset.kind.each("word" if self.dataset.has_text else "lemma")

    def _where(
        self, sql: str, parameters: Sequence[Any] = (), columns: Sequence[str] = ()
    ) -> Query:
        return replace(self, _conditions=(*self._conditions, _Condition(sql, parameters, columns)))

    def _name(self, key: str) -> str:
        """SQL ignores case, and names of rankers do not, so attached columns go by their place."""
        if key in self.attached:
            return f"attached_{list(self.attached).index(key)}"
        return identifier(key)

    def _order(self, order: Order) -> str:
        direction = "ASC" if order.is_rising else "DESC"
        return f"ORDER BY {self._name(order.key)} {direction} NULLS LAST, f DESC, id"

    def _sql(
        self, select: str, rest: str = "", columns: Sequence[str] = ()
    ) -> tuple[str, list[Any], dict[str, pa.Table]]:
        """The statement, its parameters, and a table of the columns that the file lacks."""
        dataset, source, tables = self.dataset, self.dataset.source, {}
        used = {*columns, *(key for condition in self._conditions for key in condition.columns)}
        joined = {key: dataset.computed(key) for key in used & dataset.unstored - {*self.attached}}
        joined |= {self._name(key): self.attached[key] for key in used & self.attached.keys()}
        if joined:
            tables["joined"] = pa.table({"id": np.arange(dataset.size), **joined})
            source += " JOIN joined USING (id)"
        where = " AND ".join(["true", *(f"({condition.sql})" for condition in self._conditions)])
        parameters = [value for condition in self._conditions for value in condition.parameters]
        return f"SELECT {select} FROM {source} WHERE {where} {rest}", parameters, tables
