"""Forms of each format that people really have, and that are easily misread."""

import io
import json

import pandas as pd
import pytest

import collox
from collox.text.subcorpus import chosen_documents
from collox.ui.widgets.uploads import Upload
from tests.corpora import EVERYTHING, build_pairs, converted, pairs, report, zipped

BOTH = ["hot dog", "red tape"]
RECORDS = [{"id": 1, "text": "red tape"}, {"id": 2, "text": "hot dog"}]
LONG = "red tape, red tape, hot dog"


def cues(*texts):
    times = (f"00:00:0{at}.000 --> 00:00:0{at + 1}.000" for at in range(9))
    return "WEBVTT\n\n" + "".join(f"{next(times)}\n{text}\n\n" for text in texts)


def tei(text):
    return f"<TEI><text><body><p>{text}</p></body></text></TEI>"


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        (".html", "<!doctype html><title>The title</title><section>red tape</section><p>hot dog"),
        (".html", "<html><body><p>red tape</body></html><p>hot dog"),
        (".html", "<p>red <a class='reference internal'>tape</a><p>hot dog"),
        (".html", "<p>red<sup>1</sup> tape<p>hot <del>cat</del>dog<video>No video here</video>"),
        (".md", "red tape, <title>\n\nhot dog"),
        (".rtf", r"{\rtf1 red \v secret \v0 tape\par hot {\deleted cat }dog}"),
        (".xml", tei("red ta¬\n<lb/>pe, hot <index><term>food</term></index> dog")),
        (".vrt", "red JJ red\ntape NN tape\n\nhot JJ hot\ndog NN dog\n"),
        (".txt", "[00:01:02] Ann Lee: red tape\n[00:01:05] Bob Ray: hot dog\n"),
        (".txt", "12/03/2021, 14:05 - Ann Lee: red tape\n12/03/2021, 14:06 - Bob: hot dog\n"),
        (".vtt", cues("Ann Lee: red", "Ann Lee: tape", "Bob Ray: hot", "Bob Ray: dog.")),
        (".vtt", cues("<v Ann>red</v>", "<v Ann>tape</v>", "<v Bob>hot dog.</v>")),
        (".json", json.dumps({"name": "a chat", "messages": RECORDS})),
        (".json", json.dumps({"data": RECORDS}, indent=1)),
        (".jsonl", f"{json.dumps({'turns': [{'role': 'user', 'says': LONG}]})}\n" * 2),
        (".json", json.dumps({"body": LONG, "links": [{"text": "see more"}]})),
        (".jsonl", json.dumps({"a": {"b": {"c": LONG}}})),
        (".jsonl", '{"text": ["red", "tape"]}\n{"text": ["hot", "dog"]}'),
        (".jsonl", '{"text": "red tape, hot dog", "user": "cut \\ud83d"}'),
        (".csv", f'id,type,message\n1,photo,"{LONG}"\n2,text,"{LONG}"\n3,text,"{LONG}"'),
        (".csv", f'sentence,utterance\n1,"{LONG}"\n2,"{LONG}"'),
        (".csv", "text\nred <b>tape</b><br /><br />hot&nbsp;dog"),
        (".csv", "sentence_id,word,pos\n1,red,JJ\n,tape,NN\n2,hot,JJ\n,dog,NN"),
    ],
)
def test_files(tmp_path, suffix, content):
    assert pairs(build_pairs(tmp_path, content, suffix=suffix)) == BOTH


@pytest.mark.parametrize(
    ("suffix", "content"),
    [(".txt", "the govern-\n\n\fment"), (".xml", tei("the govern-\n<lb/>ment"))],
)
def test_a_word_cut_by_a_page_or_a_printed_line(tmp_path, suffix, content):
    assert pairs(build_pairs(tmp_path, content, suffix=suffix)) == ["the government"]


@pytest.mark.parametrize("format", ["docx", "odt", "rtf"])
def test_a_typed_note_mark_does_not_cling_to_its_word(tmp_path, format):
    (page := tmp_path / "page.rtf").write_text(r"{\rtf1 red{\super 12} tape, hot dog\par}")
    found = collox.build(converted(tmp_path, [page], format), **EVERYTHING)
    assert pairs(found) == BOTH and "ote marks" in report(found)


def test_a_text_embedded_in_a_word_document_is_reported(tmp_path):
    parts = {
        "word/document.xml": "<document><p><r><t>red tape</t></r></p><altChunk/></document>",
        "word/_rels/document.xml.rels": '<all><link Type="x/aFChunk" Target="page.html"/></all>',
    }
    assert "texts skipped" in report(build_pairs(tmp_path, zipped(parts), suffix=".docx"))


def test_italian_elision(tmp_path):
    found = build_pairs(tmp_path, "senz'acqua", suffix=".txt", language="it", unit="form")
    assert pairs(found) == ["senz' acqua"]


@pytest.mark.parametrize(
    "given",
    [
        RECORDS,
        iter(RECORDS),
        {"text": ["red tape", "hot dog"], "year": [1990, 1991]},
        [("red", "JJ"), ("tape", "NN"), (",", ","), ("hot", "JJ"), ("dog", "NN")],
        [[["red", "JJ"], ["tape", "NN"]], [["hot", "JJ"], ["dog", "NN"]]],
        pd.DataFrame({"text": [["red", "tape"], ["hot", "dog"]]}),
        pd.DataFrame({"text": [b"red tape", b"hot dog"]}),
        io.StringIO("Red\ntape. Hot\ndog."),
    ],
    ids=lambda given: type(given).__name__,
)
def test_objects(given):
    assert pairs(collox.build(given, **EVERYTHING)) == BOTH


@pytest.mark.parametrize("given", [[(LONG, "pos"), (LONG, "neg")], [[LONG, LONG]]])
def test_sentences_are_no_tokens(given):
    with pytest.raises(collox.ColloxError, match="hold sentences"):
        collox.build(given)


def test_a_mistyped_name_in_a_folder_is_no_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my texts").mkdir()
    with pytest.raises(collox.ColloxError, match="no such file"):
        collox.build(["my texts/the first of the essays"])


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("metadata.csv", "rank,file,year\n2,1.txt,1990\n1,2.txt,1991"),
        ("metadata.txt", "file\tyear\n1.txt\t1990\n2.txt\t1991"),
    ],
)
def test_metadata_reaches_the_right_file(tmp_path, name, table):
    (folder := tmp_path / "texts").mkdir()
    files = {"1.txt": "red tape", "2.txt": "hot dog", "license_to_kill.txt": "a b", name: table}
    for file, content in files.items():
        (folder / file).write_text(content)
    found = collox.build(folder, where="year=1990", **EVERYTHING)
    assert pairs(found) == ["red tape"] and "describe the corpus" not in report(found)


def test_an_upload_keeps_the_long_name_that_its_metadata_goes_by():
    files = [io.BytesIO(), io.BytesIO()]
    for file, name in zip(files, ("long " * 20 + ".pdf", "č" * 300 + ".pdf"), strict=True):
        file.name = file.file_id = name
    assert Upload(files).paths[0].name == files[0].name


@pytest.mark.parametrize(
    ("condition", "values", "expected"),
    [
        ("1990..1991", ["03/04/1990", "1991-05-01", "5. 6. 1992"], [True, True, False]),
        ("1991", ["03/04/1991", "1991-05-01", "1991-b", "1992-05-01"], [True, True, False, False]),
        ("1991-05", ["1991-05-01", "1991-06-01"], [True, False]),
        ("5..", ["4", "5", "30"], [False, True, True]),
    ],
)
def test_dates_and_open_ranges(condition, values, expected):
    documents = [("", {"key": value}) for value in values]
    assert chosen_documents(documents, [f"key={condition}"]) == expected
