"""A label belongs to words, not to a row of some corpus, so it survives every rebuild."""

import json
import unicodedata
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

RULES = {
    "all": "every vote is positive",
    "majority": "over half of the votes are positive",
    "any": "at least one vote is positive",
}
CATEGORIES = {
    "0": "Not a collocation",
    "1": "Stock phrase",
    "2": "Name",
    "3": "Support verb",
    "4": "Technical term",
    "5": "Idiom",
}
YES, NO, SKIPPED, WITHDRAWN = "yes", "no", "skipped", ""
RANDOM, DISPUTED = "random", "disputed"
TABLE_QUEUE = "table"
TYPED_QUEUE = "typed"
BULK_QUEUES = (TABLE_QUEUE, TYPED_QUEUE)
"""Ticked rows of a list, and rows typed into an export: one transaction labels many items."""
MOST_MEMBERS = 6
SEPARATOR = "\t"
"""Stands between the members of an entry. A word may have a space in it, but never a tab."""
ANY_ORDER = "any"


class Entry(NamedTuple):
    """What was judged: one to six words, as they were given. An empty field was not given."""

    words: str
    pos: str = ""
    features: str = ""
    relation: str = ""
    head: str = ""
    """The number of the member that is the head, from 1."""
    unit: str = ""
    word_order: str = ""
    """ANY_ORDER for a headword and its collocate, which say nothing of their order in a text."""

    @property
    def members(self) -> list[str]:
        return self.words.split(SEPARATOR)

    @property
    def text(self) -> str:
        return self.words.replace(SEPARATOR, " ")


def joined(values: Sequence[str]) -> str:
    """A value for each member, as one field of an entry."""
    return SEPARATOR.join(value.replace(SEPARATOR, " ") for value in values) if any(values) else ""


class Vote(NamedTuple):
    entry: Entry
    judge: str = ""
    label: str = YES
    queue: str = ""
    """How the entry was chosen for judging. Empty in an imported list."""
    filters: str = ""
    """The population that it was chosen from, as JSON."""
    time: str = ""
    act: str = ""
    """Shared by the votes of one key press, so that they are stored once and undone together."""


VOTE_COLUMNS = (*Entry._fields, *Vote._fields[1:])


def vote_of(row: Sequence[str]) -> Vote:
    """From values in the order of VOTE_COLUMNS."""
    return Vote(Entry(*row[: len(Entry._fields)]), *row[len(Entry._fields) :])


def row_of(vote: Vote) -> tuple[str, ...]:
    return (*vote.entry, *vote[1:])


def judge_key(name: str) -> str:
    """Names that differ only in case or spacing are one judge's."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


class Standing(NamedTuple):
    """What is left of one judge's votes on one entry."""

    label: Vote | None = None
    skip: Vote | None = None
    """A skip that came after any label. It never replaces that label."""


def standings(history: Iterable[Vote]) -> dict[tuple[Entry, str], Standing]:
    """By entry and judge's key, the outcome of votes that were cast one after another."""
    found: dict[tuple[Entry, str], Standing] = {}
    skips: set[tuple[object, ...]] = set()
    for vote in sorted(history, key=lambda vote: vote.time):
        key = vote.entry, judge_key(vote.judge)
        if vote.label != SKIPPED:
            found[key] = Standing(vote if vote.label != WITHDRAWN else None)
            continue
        # Format 1 undid a label by repeating the skip that it had replaced.
        is_undoing = (key, vote.queue) in skips and vote.filters.startswith('{"Data set"')
        if vote.queue != DISPUTED:
            skips.add((key, vote.queue))
        found[key] = Standing(None if is_undoing else found.get(key, Standing()).label, vote)
    return found


@dataclass(frozen=True)
class GoldList:
    """A list as it stood at one moment. Equal ones have equal labels, so they key caches."""

    name: str
    is_lexicon: bool
    positive: tuple[str, ...] = (YES,)
    rule: str = "all"
    title: str = ""
    is_annotated: bool = False
    """Whether it was made in collox, with the study's categories as labels."""
    id: str = ""
    """Stays the same when the list is renamed. Empty until it is stored."""
    last_vote: int = 0
    first_definition: str = ""

    @classmethod
    def for_annotation(cls, name: str) -> GoldList:
        return cls(name, is_lexicon=False, positive=tuple(CATEGORIES)[1:], is_annotated=True)

    @property
    def definition(self) -> str:
        """All that turns votes into verdicts."""
        return json.dumps(self.positive) + self.rule

    @property
    def revision(self) -> str:
        """Changes with every vote, and with the positive labels and the rule."""
        revision = f"{self.id}-{self.last_vote}"
        if self.definition == self.first_definition:
            return revision
        return f"{revision}-{zlib.crc32(self.definition.encode())}"

    @property
    def kind(self) -> str:
        return "lexicon" if self.is_lexicon else "annotated" if self.is_annotated else "judged"

    @property
    def answers(self) -> tuple[str, str]:
        """What to call a positive and a negative. A pair that a lexicon lacks was never judged."""
        title = self.title or self.name
        return (f"in {title}", f"not in {title}") if self.is_lexicon else (YES, NO)

    @property
    def caveat(self) -> str:
        if not self.is_lexicon:
            return ""
        return (
            f"{self.title or self.name} is a lexicon, not a verdict: a pair that it lacks counts "
            "as a miss here but may be a good collocation, so precision is understated."
        )

    def needed(self, cast: Any) -> Any:
        """How many of so many votes must be positive. It takes a number or an array."""
        return {"all": cast, "majority": cast // 2 + 1, "any": 1}[self.rule]

    def describe(self) -> str:
        if self.is_lexicon:
            return "a lexicon"
        return f"positive: {', '.join(self.positive)}; rule: {self.rule}"


def timestamp(moment: datetime) -> str:
    """In a form that sorts as text."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")
