"""However a judged sheet is laid out, its import gives the labels that were written, or a question."""

import csv
import random
from typing import NamedTuple

import openpyxl
import pytest

import collox
from collox.labels.importing.choices import QuestionError
from collox.store.workspace import Workspace

SHEETS = 1000
FIRST = ["red", "hot", "middle", "world", "no", "true", "strong", "gold", "proper", "Great", "head"]
SECOND = ["tape", "dog", "class", "term", "comment", "noun", "tea", "label", "word", "Britain"]
WORD_NAMES = [
    *[("word1", "word2"), ("Word 1", "Word 2"), ("l1", "l2"), ("W1", "W2")],
    *[("Adjective", "Noun"), ("adj", "noun"), ("Headword", "Collocate"), ("A", "B")],
    *[("Adjektiv", "Substantiv"), ("slovo", "kolokát"), ("left", "right")],
]
EXPRESSION_NAMES = ["Expression", "pair", "Collocation", "MWE", "Ausdruck", "word pair", "item"]
LABEL_NAMES = [
    *["label", "Collocation", "MWE", "category", "Anna", "bob", "judge1", "Judge 2", "OK?"],
    *["Rating", "score", "Urteil", "Note", "term", "idiom", "is_collocation", "type", "rank"],
]
# Ways to write a positive and a negative, and whether the user has to say which are positive.
SPELLINGS = [
    (["yes", "Yes", "Y"], ["no", "NO", "n"], False),
    (["1", "1.0"], ["0"], False),
    (["TRUE"], ["FALSE"], False),
    (["ja"], ["nein"], False),
    (["x", "X"], [""], False),
    (["1"], [""], False),
    (["yes"], ["no", "maybe"], True),
    (["4", "5"], ["1", "2", "3"], True),
    (["1", "2", "3", "4", "5"], ["0"], True),
    (["idiom", "term"], ["free"], True),
    (["stock phrase", "Support verb"], ["not a collocation"], True),
    (["+"], ["-"], True),
]


class Written(NamedTuple):
    rows: list[list[str]]
    votes: list[tuple[str, bool]]
    answers: list[dict]
    """What a user would say to each question in turn."""


def written(draw):
    pairs = draw.sample([(a, b) for a in FIRST for b in SECOND], draw.choice([3, 6, 15, 40]))
    yes, no, needs_saying = draw.choice(SPELLINGS)
    if draw.random() < 0.7:
        words = [
            (name, [pair[at] for pair in pairs]) for at, name in enumerate(draw.choice(WORD_NAMES))
        ]
    else:
        words = [(draw.choice(EXPRESSION_NAMES), [draw.choice(" _").join(pair) for pair in pairs])]
    judges, votes = [], []
    # Three different texts under "Note" are notes to any reader.
    names = [name for name in LABEL_NAMES if name != words[0][0]]
    names = [name for name in names if len(pairs) > 6 or name not in ("Note", "rank")]
    for number, name in enumerate(draw.sample(names, draw.choice([1, 1, 2, 3]))):
        truths = draw.sample([True, False, *(draw.random() < 0.4 for _ in pairs[2:])], len(pairs))
        cells = [draw.choice(yes if truth else no) for truth in truths]
        # The first judge leaves gaps, and the others may start late.
        kept = {truths.index(True), truths.index(False)}
        start = draw.choice([0, len(pairs) // 2]) if number else 0
        for row, (pair, truth) in enumerate(zip(pairs, truths, strict=True)):
            if row not in kept and (row < start or draw.random() < 0.15):
                cells[row] = draw.choice(["NA", "?"] if "" in no else ["", "", "NA"])
            else:
                votes.append((" ".join(pair), truth))
        judges.append((name, cells))
    others = [
        ("Frequency", [str(draw.randrange(20, 9000)) for _ in pairs]),
        ("Comment", [draw.choice(["", "", f"see page {row}"]) for row in range(len(pairs))]),
        ("Example", [f"They spoke of the {a} {b} all day." for a, b in pairs]),
    ]
    columns = [*words]
    for column in judges + draw.sample(others, draw.choice([0, 0, 1, 2])):
        columns.insert(draw.choice([len(columns), draw.randrange(len(columns) + 1)]), column)
    if draw.random() < 0.2:
        columns.insert(0, (draw.choice(["No.", "id", ""]), [str(n + 1) for n in range(len(pairs))]))
    rows = [list(row) for row in zip(*(cells for _, cells in columns), strict=True)]
    if has_header := draw.random() < 0.8:
        rows = (
            [["Our judgements"], []] * draw.choice([0, 0, 1])
            + [[name for name, _ in columns]]
            + rows
        )

    def numbers(chosen):
        return [
            str(at + 1) for at, column in enumerate(columns) if any(column is c for c in chosen)
        ]

    used = {cell.lower() for _, cells in judges for cell in cells}
    positive = [label for label in yes if label.lower() in used]
    answers = {
        "--header": {"header": has_header},
        "--word-column": {"word_column": numbers(words)},
        "--label-column": {"label_columns": numbers(judges)},
        "--positive": {"positive": positive},
        "--blank": {"blank": "no" if "" in no else "unjudged"},
    }
    said = {"positive": positive} if needs_saying and draw.random() < 0.5 else {}
    return Written(rows, votes, [said, answers])


def save(rows, folder, draw):
    delimiter = draw.choice([",", ";", "\t", None])
    if delimiter is None:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([int(cell) if cell.isdecimal() else cell for cell in row])
        book.save(path := folder / "sheet.xlsx")
    else:
        with (path := folder / "sheet.csv").open("w", newline="", encoding="utf-8-sig") as file:
            csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


@pytest.mark.slow
def test_an_import_gives_the_written_labels_or_a_question(tmp_path):
    wrong, unasked = [], 0
    for seed in range(SHEETS):
        draw, home = random.Random(seed), tmp_path / str(seed)
        rows, votes, (said, answers) = written(draw)
        path, gold = save(rows, tmp_path, draw), None
        unasked += 1
        while not gold:
            try:
                gold = collox.add_gold(path, "g", home=home, **said).gold
            except QuestionError as question:
                unasked -= len(answers) == 5
                if not (option := next((key for key in answers if key in question.advice), None)):
                    break
                said |= answers.pop(option)
            except collox.ColloxError as error:
                said["error"] = str(error)[:40]
                break
        history = Workspace(home).labels.history(gold).itertuples() if gold else ()
        got = [(vote.words.replace("\t", " "), vote.label in gold.positive) for vote in history]
        if sorted(got) != sorted(votes):
            wrong.append((seed, bool(gold), said, rows[:7]))
    assert not wrong, "\n".join(map(str, [len(wrong), *wrong[:25]]))
    # Asking about everything would pass the test above.
    assert unasked > SHEETS / 6, unasked
