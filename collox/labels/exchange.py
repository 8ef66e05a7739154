"""A gold list as a file that says all about it, so that colleagues can work apart and merge."""

import json
import re
from collections.abc import Sequence
from datetime import UTC, datetime

import pandas as pd
import pyarrow as pa

from collox.errors import InputError
from collox.export.tables import from_frame
from collox.labels.importing.choices import GoldChoices, QuestionError
from collox.labels.importing.roles import IGNORED, OWN, Table, may_hold_labels, named
from collox.labels.importing.sheets import Sheet
from collox.labels.importing.spellings import label_text
from collox.readers.tables import FORMULA_START
from collox.store.labels import LabelStore
from collox.store.votes import (
    CATEGORIES,
    MOST_MEMBERS,
    RULES,
    SEPARATOR,
    SKIPPED,
    WITHDRAWN,
    Entry,
    GoldList,
    Vote,
    joined,
    timestamp,
)

_MEMBER_FIELDS = {"word": "words", "pos": "pos", "features": "features"}
_FIRST = (
    *("word1", "word2", "pos1", "pos2", "features1", "features2", "unit"),
    *("judge", "label", "queue", "filters", "time"),
)
"""The columns that every export has had."""
_LINKS = ("relation", "head", "word_order")
DEFINITION = ("kind", "positive", "rule", "title")
_AS_TEXT = "as_text"
_FURTHER_MEMBER = re.compile(rf"(word|pos|features)[3-{MOST_MEMBERS}]")
# What a spreadsheet may take for a number, a date, a truth value or a formula in a CSV file.
_CONVERTIBLE = re.compile(rf"(?![1-9]\d{{0,8}}$).*\d|(true|false)$|{FORMULA_START}", re.IGNORECASE)
_AS_EXPORTED = "as_exported"

ExportedRow = tuple[Vote, str | None]
"""A vote as its row now has it, and the label that it was exported with, if the file says."""


def member_columns(entries: pd.DataFrame) -> pd.DataFrame:
    """word1, word2 and so on, then the tags and the features likewise."""
    size = max(2, int(entries["words"].str.count(SEPARATOR).to_numpy().max(initial=0)) + 1)
    columns: dict[str, list[str]] = {}
    for name, field in _MEMBER_FIELDS.items():
        parts = [text.split(SEPARATOR) + [""] * size for text in entries[field].tolist()]
        columns |= {f"{name}{at + 1}": [row[at] for row in parts] for at in range(size)}
    return pd.DataFrame(columns, entries.index, dtype="str")


def exported(store: LabelStore, gold: GoldList) -> pa.Table:
    """The whole history. An empty label takes back the one before."""
    history = store.history(gold)
    members = member_columns(history)
    table = pd.concat([members, history], axis=1)
    table = table[list(dict.fromkeys([*_FIRST, *_LINKS, *members]))]
    positive = json.dumps(gold.positive, ensure_ascii=False)
    definition = dict(zip(DEFINITION, (gold.kind, positive, gold.rule, gold.title), strict=True))
    at_risk = table.filter(regex=r"^(word\d|judge)$")
    as_text = [
        {name: cell for name, cell in zip(at_risk, row, strict=True) if _CONVERTIBLE.match(cell)}
        for row in at_risk.to_numpy().tolist()
    ]
    copies = [json.dumps(cells, ensure_ascii=False) if cells else "" for cells in as_text]
    # With a prefix, so that replacing a label all over a sheet leaves this column alone.
    labels = "label:" + history["label"] if gold.is_annotated else ""
    table = table.assign(**definition, **{_AS_TEXT: copies, _AS_EXPORTED: labels})
    return from_frame(table.astype("str"))


def as_export(sheet: Sheet, choices: GoldChoices) -> Table | None:
    """The sheet with its roles, if collox exported it."""
    names = [name.lower() for name in sheet.header]
    if not set(_FIRST) <= set(names):
        return None
    ignored = {column.index for column in named(sheet.columns, choices.ignore_columns)}
    roles: list[str | None] = []
    for column, name in zip(sheet.columns, names, strict=True):
        is_own = name in (
            *_FIRST,
            *_LINKS,
            *DEFINITION,
            _AS_TEXT,
            _AS_EXPORTED,
        ) or _FURTHER_MEMBER.fullmatch(name)
        if is_own and names.index(name) == column.index:
            roles.append(OWN)
        elif column.index in ignored or not may_hold_labels(column, sheet, CATEGORIES):
            roles.append(IGNORED)
        else:
            roles.append(None)
    added = [column.title for column, role in zip(sheet.columns, roles, strict=True) if not role]
    question = QuestionError(
        f"{sheet.name} is an export of labels, but these added columns may hold labels too: "
        f"{', '.join(added)}. To keep those, save them with the words as a table of their own.",
        "Leave them out here with --ignore-column.",
    )
    return Table(sheet, roles, question if added else None)


def exported_votes(sheet: Sheet) -> tuple[GoldList, list[ExportedRow]]:
    """The list that a sheet was exported from, and a vote for each row. An older export does not
    say what is positive or what the rule is, and these are then empty."""
    names, votes, definitions = [name.lower() for name in sheet.header], [], {}
    labels: list[str | None] = []
    for line, cells in sheet.rows:
        row = dict(zip(names[::-1], cells[::-1], strict=True))
        try:
            votes.append(_vote(row | json.loads(row.get(_AS_TEXT) or "{}")))
        except ValueError, TypeError:
            problem = f"a vote needs its words, and its time and {_AS_TEXT} as they were exported."
            raise InputError(sheet.name, problem, line) from None
        _, is_known, label = row.get(_AS_EXPORTED, "").partition("label:")
        labels.append(label if is_known and label in (*CATEGORIES, SKIPPED, WITHDRAWN) else None)
        if row.get("kind"):
            definitions[tuple(row.get(name, "") for name in DEFINITION)] = line
    gold = _defined(sheet, definitions, votes)
    for (line, _), vote in zip(sheet.rows, votes, strict=True):
        if gold.is_annotated and not (vote.judge and vote.label in (*CATEGORIES, SKIPPED, "")):
            problem = "a vote needs a judge, and its label must be a category from 0 to 5."
            raise InputError(sheet.name, problem, line)
    return gold, list(zip(votes, labels, strict=True))


def _vote(row: dict[str, str]) -> Vote:
    numbers = [number for number in range(1, MOST_MEMBERS + 1) if row.get(f"word{number}")]
    if numbers != list(range(1, max(len(numbers), 1) + 1)):
        raise ValueError("a word is missing")
    members = (
        joined([row.get(f"{name}{number}", "") for number in numbers]) for name in _MEMBER_FIELDS
    )
    relation, head, word_order = (row.get(name, "") for name in _LINKS)
    entry = Entry(*members)._replace(
        relation=relation, head=label_text(head), unit=row["unit"], word_order=word_order
    )
    if time := row["time"]:
        moment = datetime.fromisoformat(time)
        time = timestamp(moment if moment.tzinfo else moment.replace(tzinfo=UTC))
    return Vote(entry, row["judge"], label_text(row["label"]), row["queue"], row["filters"], time)


def _defined(
    sheet: Sheet, definitions: dict[tuple[str, ...], int], votes: Sequence[Vote]
) -> GoldList:
    if not definitions:
        if any(vote.time for vote in votes):
            return GoldList.for_annotation("")
        return GoldList("", not any(vote.judge for vote in votes), (), "")
    (kind, positive, rule, title), line = list(definitions.items())[-1]
    try:
        labels = tuple(map(str, json.loads(positive)))
    except ValueError, TypeError:
        labels = ()
    gold = GoldList("", kind == "lexicon", labels, rule, title, kind == "annotated")
    if len(definitions) > 1 or gold.kind != kind or rule not in RULES or not labels:
        problem = f"the columns {', '.join(DEFINITION)} must be as exported, the same in each row."
        raise InputError(sheet.name, problem, line)
    return gold
