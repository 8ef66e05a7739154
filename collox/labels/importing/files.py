"""Gold files as they were read, before anything is stored."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, compress, count, repeat

from collox.errors import ColloxError, InputError, UnknownNameError
from collox.labels.exchange import as_export, exported_votes
from collox.labels.importing.choices import NO_LABELS, GoldChoices, QuestionError
from collox.labels.importing.columns import Column, split_expression
from collox.labels.importing.roles import (
    DETAILS,
    IGNORED,
    JUDGE,
    LABEL,
    OWN,
    ROLES,
    Table,
    named,
    with_roles,
)
from collox.labels.importing.sheets import Ignored, Sheet, is_notes, read_sheets
from collox.labels.importing.spellings import label_text
from collox.readers.settings import Reading
from collox.readers.sources import Source
from collox.store.votes import (
    ANY_ORDER,
    MOST_MEMBERS,
    NO,
    SEPARATOR,
    YES,
    Entry,
    GoldList,
    Vote,
    joined,
    judge_key,
)
lazy from collox.readers.cupt import expressions

BLANK_ROWS = "rows with no label"
_TOO_LONG = f"entries of over {MOST_MEMBERS} words"


@dataclass
class GoldFile:
    """One file, or one sheet of a workbook."""

    name: str
    votes: list[Vote] = field(default_factory=list)
    is_lexicon: bool = True
    blanks: list[Vote] = field(default_factory=list)
    """A "no" for each empty label cell, which counts only if the user says so."""
    gappy: set[str] = field(default_factory=set)
    """The judges who left cells empty between their labels, and not just before or after."""
    ignored: Ignored = field(default_factory=lambda: defaultdict(list))
    exported_from: GoldList | None = None
    exported_labels: list[str | None] = field(default_factory=list)
    """For each vote of an export, the label that it had then, if that is known."""


def read_tables(
    sources: Sequence[Source], reading: Reading, choices: GoldChoices
) -> tuple[list[Table], list[str]]:
    """The tables with the roles of their columns, and the names of the sheets that are left out."""
    books = [read_sheets(source, reading, choices) for source in sources if not is_corpus(source)]
    known = [sheet.tab for sheet in chain(*books) if sheet.tab]
    for name in choices.sheets:
        if known and name not in known:
            raise UnknownNameError("sheet", name, known)
    sheets = [sheet for book in books for sheet in chosen_sheets(book, choices.sheets)]
    columns = [column for sheet in sheets for column in sheet.columns]
    for name in (*choices.label_columns, *choices.word_columns, *choices.ignore_columns):
        if sheets and name != NO_LABELS and not named(columns, [name]):
            titles = ", ".join(dict.fromkeys(column.title for column in columns))
            problem = f"there is no column '{name}'. The columns are: {titles}."
            raise InputError(", ".join(sheet.name for sheet in sheets), problem)
    left_out = [sheet.name for sheet in chain(*books) if not any(sheet is s for s in sheets)]
    return [as_table(sheet, choices) for sheet in sheets], left_out


def is_corpus(source: Source) -> bool:
    return source.suffix == ".cupt"


def as_table(sheet: Sheet, choices: GoldChoices) -> Table:
    return as_export(sheet, choices) or with_roles(sheet, choices)


def chosen_sheets(book: list[Sheet], names: Sequence[str]) -> list[Sheet]:
    if len(book) == 1:
        return book
    if chosen := [sheet for sheet in book if sheet.tab in names]:
        return chosen
    if len(lists := [sheet for sheet in book if not is_notes(sheet)]) == 1:
        return lists
    raise QuestionError(
        f"Several sheets may hold the list: {', '.join(sheet.tab for sheet in lists or book)}.",
        "Name one or more with --sheet.",
    )


def gold_files(
    tables: Sequence[Table], sources: Sequence[Source], reading: Reading
) -> list[GoldFile]:
    """The votes of the tables, and of the sources that are corpora."""
    for table in tables:
        table.check()
    judges = _judge_names(tables)
    files = [
        _exported(table) if OWN in table.roles else _tabled(table, names)
        for table, names in zip(tables, judges, strict=True)
    ]
    files += [_marked_in_corpus(source, reading) for source in sources if is_corpus(source)]
    if len({file.is_lexicon for file in files}) > 1:
        lexicons = ", ".join(file.name for file in files if file.is_lexicon)
        raise ColloxError(
            f"Some of these files have labels, but not {lexicons}. Import them apart."
        )
    return files


def _exported(table: Table) -> GoldFile:
    gold, rows = exported_votes(table.sheet)
    file = GoldFile(table.sheet.name, is_lexicon=gold.is_lexicon, exported_from=gold)
    file.ignored.update(table.sheet.ignored)
    for (line, _), (vote, label) in zip(table.sheet.rows, rows, strict=True):
        if vote.label or vote.time:
            file.votes.append(vote)
            file.exported_labels.append(label)
        else:
            file.ignored[BLANK_ROWS].append(line)
    return file


def _entries(table: Table, ignored: Ignored) -> Iterator[tuple[int, list[str], Entry]]:
    where = {role: index for index, role in enumerate(table.roles)}
    columns, order = table.word_columns, ANY_ORDER if "headword" in where else ""
    detailed = {role: index for role, index in where.items() if role in DETAILS}

    @cache
    def details(is_filled: tuple[bool, ...], cells: tuple[str, ...]) -> tuple[str, ...]:
        """The fields of an entry after its words. Long lists repeat few of these."""
        cell = defaultdict(str, zip(detailed, cells, strict=True))
        numbers = list(compress(count(1), is_filled))
        pos, features = (
            joined([cell[f"{name}{number}"] for number in numbers]) for name in ("pos", "features")
        )
        relation = cell["relation"] if label_text(cell["relation"]) else ""
        head = label_text(cell["head"]).strip("0")
        return pos, features, relation, head, cell["unit"].lower(), order

    sheet = table.sheet
    words_in = [map(" ".join, map(str.split, sheet.columns[at].cells)) for at in columns]
    members = zip(*words_in, strict=True) if columns[1:] else map(split_expression, words_in[0])
    details_in = [sheet.columns[index].cells for index in detailed.values()]
    given = zip(*details_in, strict=True) if detailed else repeat(())
    fewest, no_details = min(len(columns), 2), details((), ("",) * len(detailed))
    for (line, cells), words, said in zip(sheet.rows, members, given, strict=False):
        # With three columns or more, a short entry leaves some of them empty.
        filled = words if all(words) else list(filter(None, words))
        if len(filled) < fewest:
            ignored["rows that lack a word"].append(line)
        elif len(filled) > MOST_MEMBERS:
            ignored[_TOO_LONG].append(line)
        else:
            rest = details(tuple(map(bool, words)), said) if detailed else no_details
            yield line, cells, Entry(SEPARATOR.join(filled), *rest)


def _tabled(table: Table, judges: dict[int, str]) -> GoldFile:
    file = GoldFile(table.sheet.name, is_lexicon=not judges)
    file.ignored.update(table.sheet.ignored)
    named_in, label_of = table.where(JUDGE), cache(label_text)
    for index, judge in judges.items():
        if 0 in bytes(map(bool, table.sheet.columns[index].cells)).strip(b"\0"):
            file.gappy.add(judge)
    for line, cells, entry in _entries(table, file.ignored):
        if not judges:
            file.votes.append(Vote(entry))
            continue
        before = len(file.votes)
        for index, judge in judges.items():
            judge = (cells[named_in[0]] if named_in else "") or judge
            if label := label_of(cells[index]):
                file.votes.append(Vote(entry, judge, label))
            elif not cells[index]:
                file.blanks.append(Vote(entry, judge, NO))
        if len(file.votes) == before:
            is_blank = not all(cells[index] for index in judges)
            file.ignored[BLANK_ROWS if is_blank else "rows marked as not judged"].append(line)
    return file


def _judge_names(tables: Sequence[Table]) -> list[dict[int, str]]:
    """For each table, the judge of each label column. Two columns of one name are two judges,
    unless they are one person's parts of a list: a name such as Anna, and no entry in common."""
    columns = [
        (place, table.sheet.columns[index])
        for place, table in enumerate(tables)
        for index in table.where(LABEL)
    ]
    by_name: dict[str, list[tuple[int, Column]]] = defaultdict(list)
    for place, column in columns:
        by_name[judge_key(column.title)].append((place, column))
    names: list[dict[int, str]] = [{} for _ in tables]
    used = Counter[str]()
    for same in by_name.values():
        is_one_judge = len(same) == 1 or _are_parts(tables, same)
        for group in [same] if is_one_judge else [[one] for one in same]:
            place, column = group[0]
            name = column.title
            if not is_one_judge and len({place for place, _ in same}) > 1:
                is_alone = len(tables[place].where(LABEL)) == 1
                name = _origin(tables, place) + ("" if is_alone else f" {name}")
            used[judge_key(name)] += 1
            number = used[judge_key(name)]
            for place, column in group:
                names[place][column.index] = name if number == 1 else f"{name} ({number})"
    return [dict(sorted(found.items())) for found in names]


def _origin(tables: Sequence[Table], place: int) -> str:
    """What tells a table from the others: its file, or else its sheet."""
    sheet = tables[place].sheet
    shares_file = sum(table.sheet.stem == sheet.stem for table in tables) > 1
    return (sheet.tab if shares_file else "") or sheet.stem


def _are_parts(tables: Sequence[Table], same: list[tuple[int, Column]]) -> bool:
    place, first = same[0]
    is_generic = not first.name or first.label_family or first.names_expression
    if is_generic and len(tables[place].where(LABEL)) == 1:
        return False
    entries = [
        {entry.words.lower() for *_, entry in _entries(tables[place], defaultdict(list))}
        for place, _ in same
    ]
    return sum(map(len, entries)) == len(set().union(*entries))


def _marked_in_corpus(source: Source, reading: Reading) -> GoldFile:
    """A lexicon whose labels are the expressions' categories."""
    file = GoldFile(source.name)
    for words, category in expressions(source, reading):
        if len(words) <= MOST_MEMBERS:
            entry = Entry(joined(words), unit="lemma")
            file.votes.append(Vote(entry, label=label_text(category) or YES))
        else:
            file.ignored[f"an entry of over {MOST_MEMBERS} words ({' '.join(words)})"] = []
    return file


def role_name(role: str | None) -> str:
    return "In question" if role is None else {**ROLES, OWN: "As exported"}[role]


def preview(table: Table, rows: int) -> list[list[str]]:
    """The names of the columns, their roles, and the first rows."""
    names = [column.title for column in table.sheet.columns]
    roles = [role_name(role) for role in table.roles]
    return [names, roles, *(cells for _, cells in table.sheet.rows[:rows])]


def ignored_columns(table: Table) -> list[str]:
    return [table.sheet.columns[index].title for index in table.where(IGNORED)]
