"""The label store. Its votes are only ever added to, and a removed list can be restored."""

import json
import sqlite3
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import batched, chain
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from collox.errors import ColloxError, UnknownNameError
from collox.runtime.parallel import in_order
from collox.store.label_file import EDITS, reading, writing
from collox.store.votes import (
    VOTE_COLUMNS,
    WITHDRAWN,
    GoldList,
    Standing,
    Vote,
    judge_key,
    standings,
    timestamp,
    vote_of,
)
from collox.store.workspace import check_name

_BATCH = 500
_VOTES = f"SELECT {', '.join(VOTE_COLUMNS)} FROM votes"
_OF_ACT = "votes WHERE act = ? AND act != ''"
"""Imported votes have no act, and its index leaves them out."""
_LISTS = """SELECT name, is_lexicon, positive, rule, title, is_annotated, id,
    coalesce((SELECT max(id) FROM votes WHERE list = lists.id), 0) AS last_vote, first_definition,
    removed FROM lists"""


class Removed(NamedTuple):
    gold: GoldList
    time: str
    """Empty for a list that format 1 replaced."""


@dataclass(frozen=True)
class LabelStore:
    path: Path

    def lists(self) -> dict[str, GoldList]:
        with reading(self.path) as database:
            return _lists(database)

    def get(self, name: str) -> GoldList:
        with reading(self.path) as database:
            return _get(database, name)

    def removed(self) -> dict[str, Removed]:
        """The lists that were removed or replaced, oldest first, as NAME@1, NAME@2 and so on."""
        with reading(self.path) as database:
            return _removed(database)

    def history(self, gold: GoldList) -> pd.DataFrame:
        """Every vote that was cast or taken back up to the list's revision, in the stored order."""

        def fetched(names: Sequence[str]) -> list[pa.Array]:
            # Whole columns come several times as fast as rows do. No UTF-8 has the byte FF.
            wanted = ", ".join(f"CAST(group_concat({name}, x'ff') AS BLOB)" for name in names)
            with reading(self.path) as database:
                rows, *joined = database.execute(
                    f"SELECT count(*), {wanted} FROM votes WHERE list = ? AND id <= ?",
                    [gold.id, gold.last_vote],
                ).fetchone()
            return [_cells(column or b"", rows) for column in joined]

        # Votes are only ever added, so two threads can each read half of the columns.
        names = ("id", *VOTE_COLUMNS)
        ids, *columns = chain(*in_order(fetched, (names[:7], names[7:])))
        frame = pa.table([ids.cast(pa.int64()), *columns], names).to_pandas()
        return frame.set_index("id").sort_index(ignore_index=True)

    def list_recent_populations(self) -> list[tuple[str, str]]:
        """Return the distinct `(list name, population JSON)` of annotated lists, last used first."""
        with reading(self.path) as database:
            return database.execute(
                """SELECT name, filters FROM lists CROSS JOIN votes ON list = lists.id
                WHERE is_annotated AND removed IS NULL
                GROUP BY name, filters ORDER BY max(votes.id) DESC"""
            ).fetchall()

    def create(self, gold: GoldList, votes: Iterable[Vote], replace: bool = False) -> GoldList:
        with writing(self.path, f"The gold list '{gold.name}' was saved.") as database:
            if taken := _lists(database).get(gold.name):
                if taken.is_annotated:
                    raise _taken(gold.name, ", as it holds labels made in collox")
                if not replace:
                    raise _taken(gold.name, ", or use --replace")
                _remove(database, taken)
            _insert(database, _declare(database, gold), votes)
            return _get(database, gold.name)

    def redefine(self, name: str, positive: Sequence[str], rule: str) -> None:
        with writing(self.path, f"The gold list '{name}' was redefined.") as database:
            _redefine(database, _get(database, name), positive, rule)

    def rename(self, name: str, new_name: str) -> None:
        with writing(self.path, f"The gold list '{name}' was renamed.") as database:
            gold = _get(database, name)
            if check_name(new_name) in _lists(database):
                raise _taken(new_name)
            database.execute("UPDATE lists SET name = ? WHERE id = ?", [new_name, gold.id])

    def remove(self, name: str) -> None:
        with writing(self.path, f"The gold list '{name}' was removed.") as database:
            _remove(database, _get(database, name))

    def restore(self, name: str, new_name: str | None = None) -> GoldList:
        """Bring back NAME@N, or the last list that had this name. A list that has taken its name
        is removed in its turn, but `new_name` must be free."""
        with writing(self.path, f"The gold list '{name}' was restored.") as database:
            removed = _removed(database)
            known = {old.gold.name: old for old in removed.values()} | removed
            if name not in known:
                raise UnknownNameError("removed gold list", name, removed)
            gold = known[name].gold
            name = check_name(new_name or gold.name)
            if taken := _lists(database).get(name):
                if new_name:
                    raise _taken(name)
                _remove(database, taken)
            database.execute(
                "UPDATE lists SET name = ?, removed = NULL WHERE id = ?", [name, gold.id]
            )
            return _get(database, name)

    def add(
        self, name: str, votes: Iterable[Vote], act: str | None = None, list_id: str = ""
    ) -> str:
        """Cast votes in a list that is made if need be, and return the act that `undo` takes.
        An act that is stored already is not stored again, so it is safe to send twice. With its
        `list_id`, a list is found even if it has been renamed meanwhile."""
        act = act or uuid.uuid4().hex
        with writing(self.path, f"Labels were added to '{name}'.") as database:
            if not _is_stored(database, act):
                names = {gold.id: gold.name for gold in _lists(database).values()}
                if list_id and list_id not in names:
                    raise ColloxError(f"The list '{name}' has been removed.")
                gold = _for_annotation(database, GoldList.for_annotation(names.get(list_id, name)))
                now = _now(database, gold.id)
                _insert(database, gold.id, (vote._replace(time=now, act=act) for vote in votes))
        return act

    def undo(self, act: str) -> None:
        """Put back what an act changed, by further votes."""
        undoing = f"undo {act}"
        with writing(self.path, "A label was taken back.") as database:
            found = database.execute(f"SELECT list FROM {_OF_ACT}", [act]).fetchone()
            if not found or _is_stored(database, undoing):
                return
            (list_id,) = found
            query = f"{_VOTES} WHERE list = ? AND words IN (SELECT words FROM {_OF_ACT})"
            history = list(map(vote_of, database.execute(f"{query} ORDER BY id", [list_id, act])))
            now = _now(database, list_id)
            votes = (vote._replace(time=now, act=undoing) for vote in _restoring(history, act))
            _insert(database, list_id, votes)

    def merge(
        self,
        new: GoldList,
        choose: Callable[[list[Vote], str], Iterable[Vote]],
        positive: Sequence[str] = (),
        rule: str | None = None,
    ) -> GoldList:
        """Add the votes that `choose` gives, from the history and the time now, to the list of
        this name, or else to `new`. If `choose` raises, nothing is changed."""
        with writing(self.path, f"Labels were merged into '{new.name}'.") as database:
            gold = _for_annotation(database, new)
            rows = database.execute(f"{_VOTES} WHERE list = ? ORDER BY id", [gold.id])
            _insert(database, gold.id, choose(list(map(vote_of, rows)), _now(database, gold.id)))
            _redefine(database, gold, positive or gold.positive, rule or gold.rule)
            return _get(database, new.name)

    def edits(self, corpus: str) -> dict[tuple[str, str], Any]:
        """The last value that an editor gave each field of each collocation."""
        with reading(self.path) as database:
            if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'edits'").fetchone():
                return {}
            rows = database.execute(
                "SELECT collocation, field, value FROM edits WHERE corpus = ? ORDER BY id", [corpus]
            )
            return {(collocation, field): json.loads(value) for collocation, field, value in rows}

    def edit(self, corpus: str, collocation: str, field: str, value: object) -> None:
        """None goes back to what collox chooses."""
        with writing(self.path, "A dictionary entry was edited.") as database:
            database.execute(f"CREATE TABLE IF NOT EXISTS {EDITS}")
            row = corpus, collocation, field, json.dumps(value), timestamp(datetime.now(UTC))
            database.execute("INSERT INTO edits VALUES (NULL, ?, ?, ?, ?, ?)", row)


def _cells(joined: bytes, rows: int) -> pa.Array:
    if len(joined) < max(rows, 1):
        # Most columns of most lists are empty throughout.
        return pa.repeat(pa.scalar("", pa.large_string()), rows)
    return pc.split_pattern(pa.scalar(joined, pa.large_binary()), b"\xff").values.cast(
        pa.large_string()
    )


def vote_frame(rows: Sequence[Sequence[str]]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=VOTE_COLUMNS, dtype="str")


def _restoring(history: list[Vote], act: str) -> Iterable[Vote]:
    """The votes that leave each entry as it was before the act."""
    undone = [vote for vote in history if vote.act == act]
    earlier = [vote for vote in history if vote.time < undone[0].time]
    before, after, now = standings(earlier), standings(earlier + undone), standings(history)
    for vote in undone:
        key = vote.entry, judge_key(vote.judge)
        if len({(state[key].label or vote._replace(label="")).label for state in (after, now)}) > 1:
            raise ColloxError(f"'{vote.entry.text}' has been labelled again since, and stays so.")
        label, skip = before.get(key, Standing())
        yield label or vote._replace(label=WITHDRAWN)
        if skip:
            yield skip


def _gold_list(row: Sequence) -> GoldList:
    name, is_lexicon, positive, rule, title, is_annotated, *stored, _ = row
    labels = tuple(json.loads(positive))
    return GoldList(name, bool(is_lexicon), labels, rule, title, bool(is_annotated), *stored)


def _lists(database: sqlite3.Connection) -> dict[str, GoldList]:
    rows = database.execute(f"{_LISTS} WHERE removed IS NULL ORDER BY name")
    return {gold.name: gold for gold in map(_gold_list, rows)}


def _get(database: sqlite3.Connection, name: str) -> GoldList:
    if name not in (lists := _lists(database)):
        raise UnknownNameError("gold list", name, lists)
    return lists[name]


def _removed(database: sqlite3.Connection) -> dict[str, Removed]:
    found, numbers = {}, Counter[str]()
    for row in database.execute(f"{_LISTS} WHERE removed NOT NULL ORDER BY removed, last_vote"):
        gold = _gold_list(row)
        numbers[gold.name] += 1
        found[f"{gold.name}@{numbers[gold.name]}"] = Removed(gold, row[-1])
    return found


def _taken(name: str, advice: str = "") -> ColloxError:
    return ColloxError(f"There is already a gold list '{name}'. Choose another name{advice}.")


def _declare(database: sqlite3.Connection, gold: GoldList) -> str:
    id = uuid.uuid4().hex
    database.execute(
        "INSERT INTO lists VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)",
        [
            *(id, check_name(gold.name), gold.is_lexicon, json.dumps(gold.positive)),
            *(gold.rule, gold.title, gold.is_annotated, gold.definition),
        ],
    )
    return id


def _for_annotation(database: sqlite3.Connection, new: GoldList) -> GoldList:
    if new.name not in _lists(database):
        _declare(database, new)
    if not (gold := _get(database, new.name)).is_annotated:
        raise ColloxError(f"'{gold.name}' is an imported list. Keep new labels under another name.")
    return gold


def _redefine(
    database: sqlite3.Connection, gold: GoldList, positive: Sequence[str], rule: str
) -> None:
    labels = gold.positive if set(positive) == set(gold.positive) else list(positive)
    database.execute(
        "UPDATE lists SET positive = ?, rule = ? WHERE id = ?", [json.dumps(labels), rule, gold.id]
    )


def _remove(database: sqlite3.Connection, gold: GoldList) -> None:
    now = timestamp(datetime.now(UTC))
    database.execute("UPDATE lists SET removed = ? WHERE id = ?", [now, gold.id])


def _is_stored(database: sqlite3.Connection, act: str) -> bool:
    return bool(database.execute(f"SELECT 1 FROM {_OF_ACT}", [act]).fetchone())


def _now(database: sqlite3.Connection, list_id: str) -> str:
    """Later than every vote of the list, even if a clock was wrong."""
    (last,) = database.execute("SELECT max(time) FROM votes WHERE list = ?", [list_id]).fetchone()
    now = datetime.now(UTC)
    if last:
        now = max(now, datetime.fromisoformat(last) + timedelta(microseconds=1))
    return timestamp(now)


def _insert(database: sqlite3.Connection, list_id: str, votes: Iterable[Vote]) -> None:
    """Binding values takes most of the time, so one that a whole batch shares is bound once."""
    for batch in batched(votes, _BATCH, strict=False):
        entries, *rest = zip(*batch, strict=True)
        shared, varying, places = [list_id], list[tuple[str, ...]](), ["?"]
        for values in (*zip(*entries, strict=True), *rest):
            if varying and values.count(values[0]) == len(values):
                shared.append(values[0])
                places.append("?")
            else:
                varying.append(values)
                places.append(f"column{len(varying)}")
        rows = ", ".join([f"({', '.join('?' * len(varying))})"] * len(batch))
        database.execute(
            f"INSERT INTO votes SELECT NULL, {', '.join(places)} FROM (VALUES {rows})",
            [*shared, *chain(*zip(*varying, strict=True))],
        )
