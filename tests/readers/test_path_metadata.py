"""Metadata from directories and file names."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

import collox
from collox.readers.path_metadata import add_path_metadata
from collox.readers.sources import Source
from collox.store.workspace import Workspace
from tests.corpora import EVERYTHING, conllu, report

OPTIONS = EVERYTHING | {"pairs": "surface", "expressions": (), "context": False, "name": "test"}


def write_files(directory, files):
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(content)


def get_metadata():
    return [metadata for _, metadata in Workspace().corpus("test").documents]


@pytest.mark.parametrize("form", ["directory", "subdirectories", "zip", "gztar"])
def test_directories_and_dates_become_metadata(tmp_path, form):
    names = ["fiction/2019-03-04.txt", "news/sport/match_2020_07_15.txt", "news/undated.txt"]
    write_files(directory := tmp_path / "texts", dict.fromkeys(names, "red tape"))
    if form == "directory":
        paths = [directory]
    elif form == "subdirectories":
        paths = sorted(directory.iterdir())
    else:
        paths = [shutil.make_archive(tmp_path / "download", form, tmp_path, "texts")]
    assert "'folder'" in report(collox.build(paths, **OPTIONS))
    assert get_metadata() == [
        {"folder": "fiction", "date": "2019-03-04"},
        {"folder": "news", "folder2": "sport", "date": "2020-07-15"},
        {"folder": "news"},
    ]


def test_stated_metadata_wins_over_paths(tmp_path):
    files = {
        "a/2001-01-01.conllu": "# newdoc\n# meta::Date = 1990\n" + conllu("red tape"),
        "b/2002-01-01.conllu": conllu("red tape"),
        "c/2003-01-01.conllu": conllu("red tape"),
        "metadata.csv": "file,folder\n2002-01-01.conllu,stated\n",
    }
    write_files(tmp_path / "texts", files)
    collox.build(tmp_path / "texts", where="date=..2002", **OPTIONS)
    assert get_metadata() == [
        {"Date": "1990", "folder": "a"},
        {"date": "2002-01-01", "folder": "stated"},
    ]


@pytest.mark.parametrize(
    ("names", "key", "expected"),
    [
        (["a20190304.txt", "20200715103000.txt"], "date", ["20190304", "20200715"]),
        (["x 14.01.2021.txt", "4 March 2019.txt"], "date", ["14.01.2021", "4 March 2019"]),
        (["2019-03.txt", "report 2020.txt"], "date", ["2019-03", "2020"]),
        (["2019/03/04/a.txt", "2020/07/15/b.txt"], "date", ["2019/03/04", "2020/07/15"]),
        (["1990-Bush-1.txt", "1993-Clinton-1.txt"], "year", ["1990", "1993"]),
        (["1990-01.txt", "1990-37.txt"], "year", ["1990", "1990"]),
        (["wsj_0001.txt", "wsj_1990.txt"], "year", [None, None]),
        (["1984.txt", "emma.txt", "ulysses.txt"], "year", [None, None, None]),
        (["20190304.txt", "48151623.txt"], "date", [None, None]),
    ],
)
def test_dates_in_names_are_told_from_serial_numbers(names, key, expected):
    sources = [Source(name, Path(name), 1, directories=Path(name).parent.parts) for name in names]
    described = add_path_metadata(sources, Counter())
    assert [source.path_metadata.get(key) for source in described] == expected
