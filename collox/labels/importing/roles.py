"""The role of each column of a gold file. A column that could hold labels is used or asked about."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from collox.candidates.settings import UNITS
from collox.errors import InputError
from collox.labels.importing.choices import NO_LABELS, GoldChoices, QuestionError
from collox.labels.importing.columns import Column
from collox.labels.importing.sheets import Sheet
from collox.labels.importing.spellings import label_text
from collox.readers.tables import column_key
from collox.store.votes import MOST_MEMBERS
from collox.text.relations import known_relation

LABEL, JUDGE, IGNORED, EXPRESSION = "label", "judge", "ignored", "expression"
OWN = "own"
"""The role of the columns that collox exported."""
_NUMBERS = range(1, MOST_MEMBERS + 1)
WORDS = tuple(f"word{number}" for number in _NUMBERS)
DETAILS = {
    **{f"pos{number}": f"Tag of word {number}" for number in _NUMBERS},
    "relation": "Relation",
    "head": "Which word is the head",
    **{f"features{number}": f"Features of word {number}" for number in _NUMBERS},
    "unit": "Word unit",
}
ROLES = {
    LABEL: "Label",
    IGNORED: "Ignored",
    EXPRESSION: "Whole expression",
    **{f"word{number}": f"Word {number}" for number in _NUMBERS},
    "headword": "Headword",
    "collocate": "Collocate",
    JUDGE: "Judge's name",
    **DETAILS,
}
_LABEL_ADVICE = (
    "Name the right ones with --label-column, "
    f"or say --label-column {NO_LABELS} if every row is a collocation."
)

Roles = dict[int, str]


@dataclass(frozen=True)
class Table:
    """A sheet with the role of each column, or None where that is in question."""

    sheet: Sheet
    roles: Sequence[str | None]
    question: QuestionError | None = None

    def where(self, role: str) -> list[int]:
        return [index for index, found in enumerate(self.roles) if found == role]

    @property
    def word_columns(self) -> list[int]:
        """In the order of the words."""
        roles = (EXPRESSION, "headword", "collocate", *WORDS)
        return [index for role in roles for index in self.where(role)]

    def check(self) -> None:
        if question := self.sheet.question or self.question:
            raise question
        if OWN in self.roles:
            return
        used = [role for role in self.roles if role not in (LABEL, IGNORED)]
        words = {self.roles[index] for index in self.word_columns}
        if twice := [role for role in used if role and used.count(role) > 1]:
            problem = f"two columns have the role '{ROLES[twice[0]]}'."
        elif None in used:
            problem = "each column needs a role."
        elif words not in ({EXPRESSION}, {"headword", "collocate"}, set(WORDS[: len(words) or 1])):
            problem = (
                "the words must be one whole expression, a headword and its collocate, "
                "or word 1, word 2 and so on."
            )
        else:
            return
        raise InputError(self.sheet.name, problem)


def named(columns: Sequence[Column], names: Sequence[str]) -> list[Column]:
    """The columns with these names, or else these numbers, in the order given."""
    return [
        column
        for name in names
        for column in (
            [column for column in columns if column_key(column.name) == column_key(name)]
            or [column for column in columns if str(column.index + 1) == name]
        )
    ]


def with_roles(sheet: Sheet, choices: GoldChoices) -> Table:
    columns = sheet.columns
    roles = {column.index: IGNORED for column in named(columns, choices.ignore_columns)}
    roles |= {column.index: LABEL for column in named(columns, choices.label_columns)}
    roles |= _as_words(named(columns, choices.word_columns))

    def free() -> list[Column]:
        return [column for column in columns if column.index not in roles]

    question = None
    try:
        roles |= _details([column for column in free() if _has_familiar_details(column)])
        if not {EXPRESSION, *WORDS} & set(roles.values()):
            roles |= _named_words(free()) or _likely_words(sheet, free(), choices)
        roles |= _judge(sheet, free(), roles)
        if LABEL not in roles.values() and NO_LABELS not in choices.label_columns:
            roles |= _labels(sheet, free(), choices)
        roles |= {at: role for at, role in _details(free()).items() if role not in roles.values()}
        roles |= {column.index: IGNORED for column in free()}
    except QuestionError as asked:
        question = asked
        roles |= {column.index: IGNORED for column in free() if not may_hold_labels(column, sheet)}
    return Table(sheet, [roles.get(column.index) for column in columns], question)


def _as_words(columns: Sequence[Column]) -> Roles:
    if len(columns) == 1:
        return {columns[0].index: EXPRESSION}
    return {column.index: role for column, role in zip(columns, WORDS, strict=False)}


def _first_of_each(columns: Sequence[Column]) -> Roles:
    """Of word1 and lemma1, word1 has the role."""
    ordered = sorted(columns, key=lambda column: column.key != column.named_role)
    roles = {column.named_role: column.index for column in ordered[::-1]}
    return {index: role for role, index in roles.items() if role}


def _details(columns: Sequence[Column]) -> Roles:
    """Tags, features, the relation, its head and the unit, where the values fit the name."""

    def fits(column: Column) -> bool:
        if column.named_role == "head":
            return column.values.keys() <= {"0", "1", "2"}
        if column.named_role == "unit":
            return column.values.keys() <= UNITS.keys()
        return not column.names_word and not (column.has_answers and len(column.values) > 1)

    return _first_of_each([column for column in columns if column.named_role and fits(column)])


def _has_familiar_details(column: Column) -> bool:
    """Other values under the name of a tag or a relation may be labels."""
    if column.named_role == "relation":
        return column.share(filter(known_relation, column.values)) > 0.5 or not column.values
    return not (column.named_role or "").startswith("pos") or column.has_tags


def _named_words(columns: Sequence[Column]) -> Roles:
    exact = _first_of_each([column for column in columns if column.names_word and column.is_used])
    for wanted in WORDS, ("headword", "collocate"):
        if set(wanted[:2]) <= set(exact.values()):
            return {index: role for index, role in exact.items() if role in wanted}
    expressions = [
        column for column in columns if column.names_expression and column.has_expressions
    ]
    words = [
        column
        for column in columns
        if column.names_word and column.values and column.label_share < 1
    ]
    # Beside an adjective and a noun, "Collocation" may hold categories such as "stock phrase".
    if len(words) > 1 and all(column.has_categories for column in expressions):
        return _as_words(words)
    return _as_words(sorted(expressions, key=lambda column: column.has_categories)[:1])


def _likely_words(sheet: Sheet, columns: Sequence[Column], choices: GoldChoices) -> Roles:
    if len(sheet.columns) == 1:
        return _as_words(columns)
    positive = set(map(label_text, choices.positive))
    wordy = [
        column
        for column in columns
        if column.has_words
        and not (column.label_family or column.names_remark or column.names_fact)
        and (column.names_word or not column.named_role)
    ]
    plainer = [
        column
        for column in wordy
        if not (column.has_prose or (positive and positive <= column.values.keys()))
    ]
    for first, *others in filter(None, (plainer, wordy)):
        if first.has_prose or first.has_gaps or any(other.has_expressions for other in others):
            continue
        if first.has_expressions and len(others) < 2 and not (others and first.has_categories):
            return _as_words([first])
        if len(others) == 1 and first.expression_share < 0.2 and not others[0].has_gaps:
            return _as_words([first, *others])
        if len(wordy) == 1 and first.expression_share:
            return _as_words([first])
    raise QuestionError(
        f"{sheet.name}: any of the columns {_titles(wordy if wordy[1:] else columns)} may hold the words.",
        "Name them in order with --word-column.",
    )


def _judge(sheet: Sheet, columns: Sequence[Column], roles: Roles) -> Roles:
    """A column of judges' names, in a table that has a row for each vote."""
    labels = [
        column
        for column in sheet.columns
        if roles.get(column.index) == LABEL
        or (column.index not in roles and not column.names_judge and _is_plainly_labels(column))
    ]
    judges = [column for column in columns if column.names_judge and column.values]
    if len(labels) != 1 or not judges:
        return {}
    entries = {
        tuple(cells[index] for index, role in roles.items() if role not in (LABEL, IGNORED))
        for _, cells in sheet.rows
    }
    for column in judges:
        is_names = not column.label_share and column.values.keys().isdisjoint(labels[0].values)
        is_numbers = column.has_numbers and 4 * len(entries) <= 3 * len(sheet.rows)
        if is_names or is_numbers:
            return {column.index: JUDGE}
    return {}


def _is_plainly_labels(column: Column) -> bool:
    if column.names_remark or column.names_fact or not column.values:
        return False
    return bool(column.label_family) or (
        column.label_share == 1 and (column.has_answers or not column.has_numbers)
    )


def may_hold_labels(column: Column, sheet: Sheet, labels: Collection[str] = ()) -> bool:
    """`labels` are those that other columns surely hold. They clear scores and remarks."""
    if not column.values:
        return not labels and bool(column.label_family or column.names_expression)
    if column.numbers_rows:
        return False
    if column.names_fact:
        is_marked = column.label_share > 0.5 and not column.has_numbers
        return is_marked or (not column.names_score and column.values.keys() == {"0", "1"})
    if column.names_remark:
        is_rated = column.label_share > 0.5 and not column.has_scores
        if column.has_numbers:
            return all(len(value) < 3 for value in column.values) and is_rated
        return is_rated or (column.share(labels) > 0 if labels else column.has_categories)
    if column.names_word and column.label_share < 1:
        return False
    if labels and (column.named_role or column.key in ("pos", "pattern")):
        return column.share(labels) > 0
    if column.names_expression and _restates_words(column, sheet):
        return False
    return not (labels and (column.has_scores or column.has_prose))


def _restates_words(column: Column, sheet: Sheet) -> bool:
    """Whether most of its cells hold the start of a word from elsewhere in their row."""
    words = [other.index for other in sheet.columns if other.names_word]
    rows = [cells for _, cells in sheet.rows if cells[column.index]]
    restating = [
        any(cells[index][:3].lower() in cells[column.index].lower() for index in words)
        for cells in rows
    ]
    return column.has_expressions and 2 * sum(restating) > len(rows)


def _labels(sheet: Sheet, columns: Sequence[Column], choices: GoldChoices) -> Roles:
    plain = {value for column in filter(_is_plainly_labels, columns) for value in column.values}
    positive = set(map(label_text, choices.positive))
    possible = [
        column
        for column in columns
        if may_hold_labels(column, sheet, plain) or (not plain and column.share(positive))
    ]
    if not possible:
        return {}
    first, families = possible[0], {column.label_family for column in possible}
    is_meant = first.share(positive) > 0
    is_rated = first.has_numbers and not (
        first.has_scores or first.names_remark or first.names_fact
    )
    if (len(possible) == 1 and (_is_plainly_labels(first) or is_meant or is_rated)) or (
        len(families) == 1 and None not in families and plain
    ):
        return {column.index: LABEL for column in possible}
    raise QuestionError(
        f"{sheet.name}: these columns may hold labels: {_titles(possible)}.", _LABEL_ADVICE
    )


def _titles(columns: Sequence[Column]) -> str:
    return ", ".join(column.title for column in columns)
