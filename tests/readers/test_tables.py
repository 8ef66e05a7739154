"""Tables of texts and of tokens."""

import json

import openpyxl
import pytest

import collox
from collox.store.workspace import Workspace
from tests.corpora import EVERYTHING, build, build_pairs, counts, pairs, report

UDPIPE = [
    "doc_id paragraph_id sentence_id sentence token_id token lemma upos xpos feats head_token_id dep_rel deps misc",
    "doc1 1 1 S 1 Red red ADJ NA NA 2 amod NA NA",
    "doc1 1 1 S 2-3 tapes' NA NA NA NA NA NA NA NA",
    "doc1 1 1 S 2 tapes tape NOUN NA NA 0 root NA NA",
    "doc1 1 1 S 3 ' ' PUNCT NA NA 2 punct NA NA",
    "doc2 1 1 S 1 Hot hot ADJ NA NA 2 amod NA NA",
    "doc2 1 1 S 2 dogs dog NOUN NA NA 0 root NA NA",
]
SPACYR = [
    "doc_id sentence_id token_id token lemma pos head_token_id dep_rel entity",
    "doc1 1 1 Red red ADJ 2 amod NA",
    "doc1 1 2 tapes tape NOUN 2 ROOT NA",
    "doc2 1 1 Hot hot ADJ 2 amod NA",
    "doc2 1 2 dogs dog NOUN 2 ROOT NA",
]


@pytest.mark.parametrize("rows", [UDPIPE, SPACYR])
@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".txt"])
def test_a_table_of_tokens_from_r(tmp_path, rows, suffix):
    rows = [
        ["A whole sentence with many words" if cell == "S" else cell for cell in row.split()]
        for row in rows
    ]
    if suffix == ".csv":
        lines = [
            ",".join(f'"{cell}"' for cell in [number or "", *row])
            for number, row in enumerate(rows)
        ]
    else:
        lines = map("\t".join, rows)
    found = build(tmp_path, "\n".join(lines), suffix=suffix)
    assert counts(found, relation="amod", pattern="ADJ:NOUN") == {
        ("red", "tape"): 1,
        ("hot", "dog"): 1,
    }
    assert [name for name, _ in Workspace().corpus("test").documents] == ["doc1", "doc2"]


@pytest.mark.parametrize("options", [{}, {"text_column": "Text"}])
def test_excels_tabbed_text(tmp_path, options):
    content = 'who\tText\r\nANN:\t"Red tape, ""hot\ndog"". It is."\r\nBOB:\tcold rain\r\n'.encode(
        "utf-16"
    )
    found = build_pairs(tmp_path, content, suffix=".txt", **options)
    assert pairs(found) == ["cold rain", "hot dog", "it is", "red tape"]
    assert found.about.documents == 2


@pytest.mark.parametrize("row", ["{id}\t{text}", "{text}\t{id}", "{id}\t{text}\t{id}"])
def test_tabbed_texts_may_start_with_a_quotation_mark(tmp_path, row):
    texts = ["text", '"Red tape', '"Hot dog" and', 'cold rain"', '"dry wit"']
    found = build_pairs(
        tmp_path,
        "\n".join(row.format(id=id or "id", text=text) for id, text in enumerate(texts)),
        suffix=".tsv",
    )
    assert (pairs(found), found.about.documents) == (
        ["cold rain", "dry wit", "hot dog", "red tape"],
        4,
    )


def test_one_unsegmented_row_is_named(tmp_path):
    found = build_pairs(
        tmp_path, "id,text\na,red tape is here\nb,我们喝绿茶。\nc,hot dog", suffix=".csv"
    )
    assert "hot dog" in pairs(found) and "no spaces between their words (b): 1" in report(found)


def test_what_could_be_two_things_is_asked(tmp_path):
    table = "question,answer\nWhy is the tape so red,Because it was made that way"
    with pytest.raises(collox.ColloxError, match="could be in 'question' or 'answer'"):
        build_pairs(tmp_path, table, suffix=".csv")
    with pytest.raises(collox.ColloxError, match="could be a vertical file"):
        build_pairs(tmp_path, "Ann\tyes\nBob\tnever\n", suffix=".txt")


def test_a_workbooks_notes_are_skipped_and_several_sheets_asked_about(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "book.xlsx"
    book.active.title = "Notes"
    for name, rows in (
        ("Notes", ["About", "These were collected in the spring of last year"]),
        ("2020", ["text", "red tape"]),
    ):
        sheet = book[name] if name in book else book.create_sheet(name)
        for row in rows:
            sheet.append([row])
    book.save(path)
    found = collox.build(path, **EVERYTHING)
    assert pairs(found) == ["red tape"] and "Sheets skipped (Notes)" in report(found)
    more = book.create_sheet("2021, autumn")
    more.append(["text"])
    more.append(["hot dog"])
    book.save(path)
    with pytest.raises(collox.ColloxError, match=r"2020, 2021, autumn.*--sheet"):
        collox.build(path)
    assert pairs(collox.build(path, sheet="2021, autumn", **EVERYTHING)) == ["hot dog"]
    assert len(collox.build(path, sheet=["2020", "2021, autumn"], **EVERYTHING)) == 2


@pytest.mark.parametrize("suffix", [".jsonl", ".json"])
def test_json_records(tmp_path, suffix):
    records = [
        {"id": 1, "text": "red tape"},
        {"id": 2, "text": None},
        {"text": "hot dog", "meta": {"year": 1990}},
    ]
    content = (
        json.dumps(records, indent=1)
        if suffix == ".json"
        else "\n\n".join(map(json.dumps, records))
    )
    found = build_pairs(tmp_path, content, suffix=suffix)
    assert pairs(found) == ["hot dog", "red tape"] and "no text: 1" in report(found)
    assert pairs(build_pairs(tmp_path, content, suffix=suffix, where="meta.year=1990")) == [
        "hot dog"
    ]


@pytest.mark.parametrize(
    ("second", "message"), [('{"text": ', "not JSON"), ("[" * 10**5, "nested too deeply")]
)
def test_a_bad_record_is_named(tmp_path, second, message):
    with pytest.raises(collox.ColloxError, match=f"line 2: .*{message}"):
        build_pairs(tmp_path, '{"text": "red tape"}\n' + second, suffix=".jsonl")


@pytest.mark.parametrize("suffix", [".tsv", ".txt"])
def test_short_cells_before_the_text_make_no_vertical_file(tmp_path, suffix):
    found = build_pairs(
        tmp_path,
        "id\tyear\ttext\na\t1990\tRed tape\nb\t1991\t\x1b[32mHot dog\x1b[0m\n",
        suffix=suffix,
    )
    assert pairs(found) == ["hot dog", "red tape"]
