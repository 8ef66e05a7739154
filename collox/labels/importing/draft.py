"""From gold files to a stored list."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import islice
from operator import attrgetter
from pathlib import Path

from collox.errors import ColloxError
from collox.labels.editing import check_positive
from collox.labels.importing.choices import GoldChoices, QuestionError
from collox.labels.importing.files import (
    BLANK_ROWS,
    GoldFile,
    gold_files,
    ignored_columns,
    read_tables,
)
from collox.labels.importing.roles import Table
from collox.labels.importing.spellings import (
    MARKS,
    answers_among,
    is_negation,
    is_number,
    label_text,
)
from collox.labels.merging import ADDED, KNOWN, new_votes
from collox.readers.folders import find_sources
from collox.readers.settings import Reading
from collox.runtime.collector import collector_paused
from collox.store.labels import LabelStore
from collox.store.votes import (
    CATEGORIES,
    NO,
    RULES,
    SEPARATOR,
    YES,
    Entry,
    GoldList,
    Vote,
    judge_key,
)
from collox.store.workspace import check_name

_LINES_NAMED = 5


@dataclass(frozen=True)
class Imported:
    gold: GoldList
    entries: int
    judges: list[str]
    notes: Counter[str]
    """How many rows or votes met with something worth saying."""
    example: str = ""
    """The first entries as they were read."""
    negative: Sequence[str] = ()
    ignored: Sequence[str] = ()
    """The sheets, columns and lines that were not used."""

    def account(self) -> list[str]:
        """What the files were taken for, then all that became of them."""
        kind = f"judged by {', '.join(self.judges)}" if self.judges else "a lexicon"
        entries = "1 entry" if self.entries == 1 else f"{self.entries:,} entries"
        lines = [f"{entries}, {kind}. The first: {self.example}"]
        if self.negative:
            positive, negative = ", ".join(self.gold.positive), ", ".join(self.negative)
            lines.append(f"positive labels: {positive}; negative: {negative}")
        if len(self.judges) > 1:
            lines.append(f"rule: {self.gold.rule} ({RULES[self.gold.rule]})")
        lines += [f"{what}: {count:,}" for what, count in self.notes.items()]
        return lines + [f"ignored in {what}" for what in self.ignored]


@collector_paused()
def import_gold(
    store: LabelStore,
    paths: Sequence[str | Path],
    name: str,
    reading: Reading | None = None,
    choices: GoldChoices | None = None,
    replace: bool = False,
    title: str = "",
    show: Callable[[Table], None] | None = None,
) -> Imported:
    """`show` is given each table as it was read, before any question is asked about it."""
    check_name(name)
    sources, reading, choices = find_sources(paths), reading or Reading(), choices or GoldChoices()
    tables, left_out = read_tables(sources, reading, choices)
    if show:
        for table in tables:
            show(table)
    draft = Draft(gold_files(tables, sources, reading), choices, tables, left_out)
    return draft.save(store, name, replace, title)


@dataclass(frozen=True)
class Draft:
    """Files that have been read, and what the user has said about their labels."""

    files: Sequence[GoldFile]
    choices: GoldChoices
    tables: Sequence[Table] = ()
    sheets_left_out: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not any(file.votes or file.blanks for file in self.files):
            raise ColloxError(
                "There are no entries in these files. Put one expression on each line."
            )
        if not self.written:
            raise ColloxError("No row of these files has a label.")
        if self.is_merge and not all(map(_is_annotated, self.files)):
            other = next(file for file in self.files if not _is_annotated(file))
            raise ColloxError(
                f"{other.name} is not an export of labels made in collox. "
                "Import it as a list of its own."
            )

    @property
    def is_merge(self) -> bool:
        return any(map(_is_annotated, self.files))

    @property
    def is_lexicon(self) -> bool:
        return self.files[0].is_lexicon

    @cached_property
    def written(self) -> list[Vote]:
        return [vote for file in self.files for vote in file.votes]

    @cached_property
    def labels(self) -> list[str]:
        return sorted(set().union(*self._columns.values()))

    @cached_property
    def judges(self) -> list[str]:
        names = dict.fromkeys(judge for _, judge in self._columns if judge)
        return list({judge_key(name): name for name in list(names)[::-1]}.values())[::-1]

    @property
    def has_blanks(self) -> bool:
        return any(file.blanks for file in self.files)

    @property
    def exported_from(self) -> GoldList:
        """What exports say of their list, as far as they agree."""
        lists = [file.exported_from or GoldList("", False, (), "") for file in self.files]
        return lists[0] if len(set(lists)) == 1 else replace(lists[0], positive=(), rule="")

    @property
    def plain_positive(self) -> list[str] | None:
        """The positive labels, if they need no asking."""
        if self.exported_from.positive:
            return list(self.exported_from.positive)
        if self.is_lexicon:
            return self.labels
        if any(map(is_negation, self.judges)):
            return None
        answers, marks = answers_among(self.labels), self._marks()
        if all(label in answers or label in marks for label in self.labels):
            return [label for label in self.labels if answers.get(label) != NO] or [YES]
        return None

    @cached_property
    def _columns(self) -> dict[tuple[int, str], set[str]]:
        """The labels of each judge of each file."""
        labels = defaultdict(set)
        for place, file in enumerate(self.files):
            for judge, label in dict.fromkeys(map(attrgetter("judge", "label"), file.votes)):
                labels[place, judge].add(label)
        return labels

    def _marks(self) -> set[str]:
        """The marks, such as x, that only ever stand alone among blanks."""
        gappy = {(at, vote.judge) for at, file in enumerate(self.files) for vote in file.blanks}
        elsewhere = [
            labels for key, labels in self._columns.items() if len(labels) > 1 or key not in gappy
        ]
        return set(MARKS).intersection(self.labels).difference(*elsewhere)

    def positive(self) -> list[str]:
        labels = sorted({*self.labels, NO}) if self.choices.blank == "no" else self.labels
        listed = ", ".join(labels[:20])
        if not (asked := list(map(label_text, self.choices.positive))):
            if plain := self.plain_positive:
                return plain
            raise QuestionError(
                f"The labels of {', '.join(self.judges[:5])} are not just yes and no to a collocation, but: {listed}.",
                "Say which mark a collocation with --positive.",
            )
        if self.is_lexicon and labels == [YES]:
            raise ColloxError("--positive needs a column of labels. Name it with --label-column.")
        # "yes" stands for each way of writing it that the files have.
        answers = answers_among({*labels, *asked})
        meant = {answers[label] for label in asked if label in answers}
        positive = [label for label in labels if label in asked or answers.get(label) in meant]
        missing = [label for label in asked if label not in labels and label not in answers]
        check_positive([*positive, *missing] or asked, labels, is_annotated=False)
        self._check_each_judge(positive)
        return sorted({*positive, *missing})

    def _check_each_judge(self, positive: Sequence[str]) -> None:
        """A judge with labels of their own must not be left with only negatives by oversight."""
        columns = self._columns
        for (place, judge), own in columns.items():
            others = set().union(*(labels for labels in columns.values() if labels is not own))
            is_on_scale = all(map(is_number, {*own, *positive}))
            has_own_words = len(own) > 1 and own.isdisjoint(others) and not is_on_scale
            says_yes = YES in answers_among(own - {"1"}).values()
            if own.isdisjoint(positive) and (has_own_words or says_yes) and len(columns) > 1:
                raise QuestionError(
                    f"In {self.files[place].name}, all labels of {judge} ({', '.join(sorted(own))}) would count as no.",
                    "Add the right ones to --positive.",
                )

    def _only_marking(self, positive: Sequence[str]) -> set[tuple[int, str]]:
        """The judges who never say no, and leave cells empty instead."""
        columns, found = self._columns, set()
        for place, file in enumerate(self.files):
            says_no = any(own - set(positive) for (at, _), own in columns.items() if at == place)
            for judge in {vote.judge for vote in file.blanks}:
                own = columns.get((place, judge), set())
                never_says_no = own <= set(positive) and (judge in file.gappy or not says_no)
                if own and (never_says_no or own <= self._marks()):
                    found.add((place, judge))
        return found

    def blank(self, positive: Sequence[str]) -> str:
        if not self.choices.blank and (marking := self._only_marking(positive)):
            place, judge = min(marking)
            raise QuestionError(
                f"In {self.files[place].name}, {judge} marks some rows and leaves the others empty.",
                "Say whether those mean no with --blank no, or else --blank unjudged.",
            )
        return self.choices.blank or "unjudged"

    def _blank_votes(self, positive: Sequence[str]) -> list[Vote]:
        """Where some judges only mark, the gaps of those who do say no stay gaps."""
        marking = self._only_marking(positive)
        return [
            vote
            for place, file in enumerate(self.files)
            for vote in file.blanks
            if not marking or (place, vote.judge) in marking
        ]

    def rule(self) -> str:
        if self.is_lexicon:
            if self.choices.rule:
                raise ColloxError("--rule combines judges, and a lexicon has none.")
            # One marked occurrence makes an entry, whatever the category of another.
            return "any"
        if rule := self.choices.rule or self.exported_from.rule:
            return rule
        if any(file.exported_from for file in self.files) and len(self.judges) > 1:
            raise QuestionError(
                "These exports do not give one rule for combining their judges.",
                "Choose it with --rule.",
            )
        return "all"

    def outcome(self) -> tuple[Imported, list[Vote]]:
        """The list as it would be stored, still without a name."""
        positive = self.positive()
        fills_blanks = self.blank(positive) == "no"
        blanks = self._blank_votes(positive) if fills_blanks else []
        votes, labels = self.written + blanks, {*self.labels, *(vote.label for vote in blanks)}
        answers = answers_among({*labels, *positive})
        if answers.keys() >= {*labels, *positive}:
            # Where there is only yes and no, the ways of writing them become one.
            if any(label != answers[label] for label in labels):
                votes = [
                    Vote(entry, judge, answers[label], *rest)
                    for entry, judge, label, *rest in votes
                ]
            labels = {answers[label] for label in labels}
            positive = sorted({answers[label] for label in positive})
        gold = GoldList("", self.is_lexicon, tuple(positive), self.rule(), self.exported_from.title)
        entries = _entries_of(votes)
        imported = self._imported(gold, entries, _oddities(votes, entries), fills_blanks)
        return replace(imported, negative=sorted(labels - set(positive))), votes

    def save(
        self, store: LabelStore, name: str, may_replace: bool = False, title: str = ""
    ) -> Imported:
        if self.is_merge:
            return self._merge(store, name)
        imported, votes = self.outcome()
        gold = replace(imported.gold, name=name, title=title or imported.gold.title)
        return replace(imported, gold=store.create(gold, votes, may_replace))

    def _merge(self, store: LabelStore, name: str) -> Imported:
        """A colleague's labels join those that are here. Nothing is replaced."""
        positive = sorted(map(label_text, self.choices.positive))
        notes = Counter({ADDED: 0, KNOWN: 0})

        def choose(history: list[Vote], now: str) -> list[Vote]:
            rows = [list(zip(file.votes, file.exported_labels, strict=True)) for file in self.files]
            added = new_votes(history, rows, now, notes)
            used = {vote.label for vote in (*history, *added)} & CATEGORIES.keys()
            if positive:
                check_positive(positive, used, is_annotated=True)
            return added

        theirs = self.files[0].exported_from or GoldList.for_annotation(name)
        gold = store.merge(replace(theirs, name=name), choose, positive, self.choices.rule)
        for other in filter(None, (file.exported_from for file in self.files)):
            if other.definition != gold.definition:
                notes[f"files made under other settings ({other.describe()})"] += 1
        return self._imported(gold, _entries_of(self.written), notes, False)

    def _imported(
        self, gold: GoldList, entries: Collection[Entry], notes: Counter[str], fills_blanks: bool
    ) -> Imported:
        ignored = [f"{name}: the whole sheet" for name in self.sheets_left_out]
        for table in self.tables:
            if columns := ignored_columns(table):
                noun = "column" if len(columns) == 1 else "columns"
                ignored.append(f"{table.sheet.name}: the {noun} {', '.join(columns)}")
        for file in self.files:
            for what, lines in file.ignored.items():
                if not (fills_blanks and what == BLANK_ROWS):
                    ignored.append(f"{file.name}: {what}{_on_lines(lines)}")
        first = list(dict.fromkeys(entry.text for entry in islice(entries, 50)))[:3]
        return Imported(gold, len(entries), self.judges, notes, ", ".join(first), ignored=ignored)


def _is_annotated(file: GoldFile) -> bool:
    return bool(file.exported_from and file.exported_from.is_annotated)


def _entries_of(votes: Sequence[Vote]) -> Collection[Entry]:
    """Each once, in the order of the file."""
    return dict.fromkeys(map(attrgetter("entry"), votes))


def _oddities(votes: Sequence[Vote], entries: Collection[Entry]) -> Counter[str]:
    key_of = cache(judge_key)
    distinct = set(votes) if len(entries) < len(votes) else ()
    opinions = Counter((vote.entry, key_of(vote.judge)) for vote in distinct if vote.judge)
    not_pairs = [entry for entry in entries if entry.words.count(SEPARATOR) != 1]
    return +Counter(
        {
            "pairs with conflicting labels from one judge, which the rule combines": sum(
                count > 1 for count in opinions.values()
            ),
            "entries that are not two words, which are kept but match no pair": len(not_pairs),
        }
    )


def _on_lines(lines: Sequence[int]) -> str:
    if len(lines) < 2:
        return f", on line {lines[0]}" if lines else ""
    more = f" and {len(lines) - _LINES_NAMED:,} more" if lines[_LINES_NAMED:] else ""
    return f", on lines {', '.join(map(str, lines[:_LINES_NAMED]))}{more}"
