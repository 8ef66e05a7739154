"""What is derived from a corpus goes with it, is checked, and is never needed."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import collox
from collox.labels.judging import Judging
from collox.labels.queues import next_cards
from collox.labels.sample import Sample
from collox.lookup.concordance import concordance
from collox.rankers.trial import Trial
from tests.corpora import build, conllu


def held(folder):
    """The files under a folder that this process has open or mapped, deleted ones too."""
    paths = [item.path for item in psutil.Process().memory_maps()]
    for number in os.scandir("/proc/self/fd"):
        paths.append(os.path.realpath(number.path))
    return {path for path in paths if path.startswith(str(folder))}


def use_everything(workspace):
    found, dataset = collox.open("planted"), workspace.dataset("planted")
    found.train("bound", "mine", folds=2, held_out=0, replace=True)
    return [
        *(found, dataset, found.evaluate("bound"), found.dictionary("mine", top=5)),
        *(found.word("bation"), found.word("bation", window="2:2", where="half=a")),
        concordance(dataset, dataset.candidates([0])[0].key),
        next_cards(Judging(workspace.labels, "ours", "Ann", dataset), "random"),
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("how", ["replaced", "deleted", "replaced elsewhere", "deleted elsewhere"])
@pytest.mark.slow
def test_no_file_of_a_corpus_that_is_gone_stays_open_or_mapped(stocked, home, tmp_path, how):
    results = use_everything(stocked)
    old_cache = stocked.corpus("planted").cache
    assert {str(home / "planted.duckdb"), str(old_cache / "tokens/entry")} <= held(home)
    if how == "replaced":
        build(tmp_path, conllu("a pair"), name="planted")
    elif how == "deleted":
        stocked.delete("planted")
    elif how == "replaced elsewhere":
        build(tmp_path, conllu("a pair"), name="planted", home=tmp_path / "other")
        shutil.copy(tmp_path / "other/planted.duckdb", home / "new").replace(
            home / "planted.duckdb"
        )
    else:
        (home / "planted.duckdb").unlink()
    collox.datasets()
    assert held(home) == ({str(home / "planted.duckdb")} if "replaced" in how else set())
    assert not old_cache.exists()
    with pytest.raises(collox.ColloxError, match="replaced or deleted"):
        results[0].word("bation")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("gone", ["ours", "reference"])
def test_a_comparison_keeps_neither_corpus_mapped(home, tmp_path, gone):
    for name in "reference", "ours":
        found = build(tmp_path, conllu("strong tea"), name=name)
    assert len(found.compare(reference="reference")) == 1 and held(home / "cache" / gone)
    found._workspace.delete(gone)
    assert not held(home / "cache" / gone)


def test_deleting_a_corpus_under_its_readers_gives_them_a_message(stocked):
    found = collox.open("planted")

    def read(number):
        try:
            return len(found.rank(measures="all")) if number != 20 else stocked.delete("planted")
        except collox.ColloxError as error:
            return str(error)

    with ThreadPoolExecutor(4) as pool:
        outcomes = set(pool.map(read, range(60)))
    gone = "The corpus 'planted' has been replaced or deleted. Open it again."
    assert outcomes == {len(found), None, gone}


def word_in_new_process(**variables):
    command = [sys.executable, "-m", "collox", "word", "planted", "bation"]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize("damage", ["halved", "zeroed"])
@pytest.mark.slow
def test_a_damaged_cache_is_made_again(stocked, home, damage):
    expected = word_in_new_process()
    files = [
        path for path in (home / "cache").rglob("*") if path.is_file() and path.suffix != ".json"
    ]
    sound = {path: path.read_bytes() for path in files}
    assert len(files) == 5
    for path, content in sound.items():
        half, times = len(content) // 2, path.stat()
        zeroed = content[:100] + bytes(half) + content[half + 100 :]
        path.write_bytes(content[:half] if damage == "halved" else zeroed)
        os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert word_in_new_process() == expected
    assert {path: path.read_bytes() for path in files} == sound


def test_everything_works_where_no_cache_can_be_written(stocked, home, planted_folder):
    # Even root cannot make a folder where a file is.
    (home / "cache").write_text("")
    expected = collox.open(
        "planted", shutil.copytree(planted_folder / "home", home.parent / "other")
    )
    assert collox.open("planted").word("bation").equals(expected.word("bation"))
    trial = Trial.of(Sample.of(stocked, stocked.dataset("planted"), "bound"), "lda", ["usage"])
    assert trial.map() == expected.combine("bound", "lda", "usage").evaluation.map["lda"]
    assert trial.is_ready
    (home / "rankers").write_text("")
    with pytest.raises(collox.ColloxError, match=r"mine\.ranker cannot be written"):
        collox.open("planted").train("bound", "mine", "lda")
