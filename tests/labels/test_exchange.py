"""Lists that go out as files and come back, and lists that are renamed, removed and restored."""

import shutil
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

import collox
from collox.labels.judging import Judging
from collox.labels.matching import match
from collox.store.workspace import Workspace
from tests.corpora import build, conllu

PAIRS = [
    "true friend",
    "007 agent",
    "3-4 days",
    "=sum -ish",
    "žlutý kůň",
    "null 1e5",
    "may 5",
    "2.50 na",
]
PANEL = (
    "word1\tword2\tword3\tann\t01\n"
    + "".join(
        f"{pair.replace(' ', chr(9))}\t\t{'idiom' if row % 2 else 'free'}\t{('free', 'term', '')[row % 3]}\n"
        for row, pair in enumerate(PAIRS)
    )
    + "rule\tof\tlaw\tterm\tterm\n"
)


@pytest.fixture
def lists(tmp_path):
    """A list of each kind, with words that spreadsheets like to convert."""
    build(tmp_path, conllu(*PAIRS))
    (tmp_path / "panel.tsv").write_text(PANEL)
    collox.add_gold(tmp_path / "panel.tsv", "panel", "ann,01", "idiom,term", "any")
    (tmp_path / "lexicon.txt").write_text("\n".join(PAIRS[:4]))
    collox.add_gold(tmp_path / "lexicon.txt", "lexicon")
    store = Workspace().labels
    ann = Judging(store, "ours", "Ann", Workspace().dataset("test"))
    ann.record(range(6), "0", "random")
    ann.record([6], "skipped", "random")
    store.undo(ann.record([5, 6], "2", "table"))
    replace(ann, judge="Bob").record(range(3, 8), "4", "top")
    store.redefine("ours", ["4", "5"], "any")
    return store


def whole(store, name):
    gold = store.get(name)
    history = store.history(gold).drop(columns="act")
    return gold.kind, gold.positive, gold.rule, history.to_numpy().tolist()


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "parquet"])
def test_an_export_imports_as_the_same_list(lists, run, tmp_path, suffix):
    for name in "panel", "lexicon", "ours":
        run("labels", name, "-o", tmp_path / f"out.{suffix}")
        run("gold", tmp_path / f"out.{suffix}", "--name", f"{name}-again")
        assert whole(lists, f"{name}-again") == whole(lists, name)


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not on the PATH")
@pytest.mark.parametrize(
    ("exported", "saved"), [("csv", "csv"), ("csv", "xlsx"), ("xlsx", "csv"), ("xlsx", "ods")]
)
@pytest.mark.slow
def test_a_round_trip_through_libreoffice_gives_the_same_list(
    lists, run, tmp_path, exported, saved
):
    names = "panel", "lexicon", "ours"
    for name in names:
        run("labels", name, "-o", tmp_path / f"{name}.{exported}")
    # Commas, quotes and UTF-8; on opening, whatever looks like a date or a number becomes one.
    opening = ["--infilter=Text - txt - csv (StarCalc):44,34,76,1,,1033,false,true"]
    subprocess.run(
        [
            *("soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"),
            *(opening if exported == "csv" else []),
            *(
                "--convert-to",
                "csv:Text - txt - csv (StarCalc):59,34,76" if saved == "csv" else saved,
            ),
            *("--outdir", tmp_path / "saved", *(tmp_path / f"{name}.{exported}" for name in names)),
        ],
        check=True,
        capture_output=True,
        timeout=120,
    )
    if exported == saved:
        assert "007;" not in (tmp_path / "saved/ours.csv").read_text(), "nothing was converted"
    for name in names:
        run("gold", tmp_path / f"saved/{name}.{saved}", "--name", f"{name}-again")
        assert whole(lists, f"{name}-again") == whole(lists, name)
    assert (
        "votes added: 0" in run("gold", tmp_path / f"saved/ours.{saved}", "--name", "ours").stderr
    )


def label_of(pair):
    row = collox.open("test").rank(gold="ours", word=pair).iloc[0]
    return row.category if row.label == "yes" else row.label


def test_a_label_that_is_corrected_in_an_export_is_merged_once(lists, run, tmp_path):
    original, edited = tmp_path / "original.tsv", tmp_path / "edited.tsv"
    run("labels", "ours", "-o", original)
    header, first, *rest = original.read_text().splitlines()
    pair = " ".join(first.split("\t")[:2])
    assert label_of(pair) == "no"
    typed = "\t".join(["may", "5", "", "", "", "", "", "Cy", "5"])
    edited.write_text("\n".join([header, first.replace("\tAnn\t0\t", "\tAnn\t5\t"), *rest, typed]))
    said = run("gold", edited, "--name", "ours").stderr
    assert "labels corrected: 1" in said and "votes added: 1" in said
    assert label_of(pair) == "Idiom"
    before = whole(lists, "ours")
    for path in original, edited:
        assert "votes added: 0" in run("gold", path, "--name", "ours").stderr
    assert whole(lists, "ours") == before


@pytest.mark.parametrize("positive", ["idiom", "5", "4,7"])
def test_a_merge_that_would_leave_no_positives_is_refused_whole(lists, run, tmp_path, positive):
    run("labels", "ours", "-o", tmp_path / "out.csv")
    before = lists.lists()
    for name in "ours", "new":
        said = run("gold", tmp_path / "out.csv", "--name", name, "--positive", positive, fails=True)
        assert "No vote has the label" in said.stderr and "4 (technical term)" in said.stderr
    assert lists.lists() == before


def test_a_column_that_was_added_to_an_export_is_asked_about(lists, run, tmp_path):
    header, *rows = run("labels", "ours").stdout.splitlines()
    (path := tmp_path / "g.tsv").write_text(
        "\n".join([f"{header}\tCy", *(f"{r}\t1" for r in rows)])
    )
    assert "may hold labels too: Cy" in run("gold", path, "--name", "ours", fails=True).stderr
    assert "the column Cy" in run("gold", path, "--name", "ours", "--ignore-column", "cy").stderr


def test_lists_are_renamed_removed_and_restored_whole(lists, run, tmp_path):
    ours, panel = whole(lists, "ours"), whole(lists, "panel")
    assert "already" in run("labels", "ours", "--rename", "panel", fails=True).stderr
    run("labels", "ours", "--rename", "mine")
    run("labels", "mine", "--remove")
    assert list(lists.lists()) == ["lexicon", "panel"]
    run("labels", "mine", "--restore")
    assert whole(lists, "mine") == ours

    for _ in range(2):
        run("gold", tmp_path / "lexicon.txt", "--name", "panel", "--replace")
    assert "panel@1, panel@2" in run("list").stderr
    run("labels", "panel@1", "--restore")
    assert whole(lists, "panel") == panel
    collox.restore_gold("panel", "swapped-out")
    assert whole(lists, "swapped-out") == whole(lists, "lexicon")
    assert "no removed gold list" in run("labels", "lexicon", "--restore", fails=True).stderr


STOPPED = """
import os, signal, sys
from collox import cli
from collox.labels import matching
from collox.labels.importing import draft
from collox.store import label_file

def stopping(function):
    def stopped(*arguments):
        result = function(*arguments)
        if hasattr(result, "__enter__"):
            result.__enter__()
        os.kill(os.getpid(), signal.SIGINT)
        return Entered(result)
    return stopped

class Entered:
    def __init__(self, context): self.context = context
    def __enter__(self): pass
    def __exit__(self, *error): return self.context.__exit__(*error)

module, name = sys.argv.pop(1).split(".")
setattr(globals()[module], name, stopping(getattr(globals()[module], name)))
cli.main()
"""


@pytest.mark.parametrize(
    ("moment", "is_replaced"),
    [("draft.gold_files", False), ("label_file.committing", True), ("matching.match", True)],
)
def test_ctrl_c_says_truly_whether_the_list_was_replaced(lists, tmp_path, moment, is_replaced):
    command = "gold", tmp_path / "lexicon.txt", "--name", "panel", "--replace"
    stopped = subprocess.run(
        [sys.executable, "-c", STOPPED, moment, *command], capture_output=True, text=True
    )
    assert stopped.returncode == 128 + signal.SIGINT
    assert lists.get("panel").is_lexicon == is_replaced
    said = "The gold list 'panel' was saved." if is_replaced else "Nothing was changed."
    assert stopped.stderr.endswith(f"Stopped. {said}\n")


def test_corrections_hold_through_any_order_of_merges(lists, run, tmp_path):
    header, first, *rest = run("labels", "ours").stdout.splitlines()
    pair, path = " ".join(first.split("\t")[:2]), tmp_path / "edited.tsv"

    def merged(label, name="ours"):
        path.write_text(
            "\n".join([header, first.replace("\tAnn\t0\t", f"\tAnn\t{label}\t"), *rest])
        )
        said = run("gold", path, "--name", name).stderr
        labels = match(lists, lists.get(name), Workspace().dataset("test"))
        return labels.cast.set_index("id").label[0], said

    assert [merged(label)[0] for label in "535"] == list("535")
    label, said = merged("0")
    assert label == "5" and "whose corrections stay" in said
    assert [merged(label, "theirs")[0] for label in "50"] == ["5", "5"]
    Judging(lists, "ours", "Ann", Workspace().dataset("test")).record([0], "4", "table")
    assert merged("5")[0] == "4" and label_of(pair) == "Technical term"


def test_an_export_that_was_opened_in_another_encoding_is_read_or_named(lists, run, tmp_path):
    run("labels", "lexicon", "-o", path := tmp_path / "out.csv")
    path.write_text(path.read_text("latin-1"), "utf-8")
    run("gold", path, "--name", "again")
    assert whole(lists, "again") == whole(lists, "lexicon")
    run("labels", "ours", "-o", path)
    path.write_text(path.read_text("latin-1"), "utf-8")
    assert "garbled" in run("gold", path, "--name", "ours", fails=True).stderr
