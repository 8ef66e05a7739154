import errno
import json
import os
import shutil
import socket
import subprocess
import sys

import duckdb
import numpy as np
import pyarrow as pa
import pytest

import collox
from collox.candidates.pairs import finder
from collox.store.label_file import writing
from collox.store.workspace import Workspace
from tests.corpora import build, conllu, counts


def edit(path, *statements):
    copy = path.with_name("edited.duckdb")
    copy.write_bytes(path.read_bytes())
    with duckdb.connect(copy) as connection:
        for statement in statements:
            connection.execute(*statement)


def test_a_taken_name_needs_replace_and_the_replacement_is_seen(tmp_path):
    old = build(tmp_path, conllu("old pair"))
    with pytest.raises(collox.ColloxError, match="--replace"):
        collox.build(tmp_path / "test0.conllu", "test")
    build(tmp_path, conllu("new pair"))
    assert counts(collox.open("test")) == {("new", "pair"): 1}
    with pytest.raises(collox.ColloxError, match=r"replaced or deleted\. Open it again"):
        old.rank()


@pytest.mark.parametrize(
    "failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")]
)
def test_a_failed_build_leaves_the_old_corpus_and_no_debris(tmp_path, home, monkeypatch, failure):
    def fail(*_):
        raise failure

    build(tmp_path, conllu("old pair"))
    monkeypatch.setattr(finder, "candidate_rows", fail)
    with pytest.raises((KeyboardInterrupt, collox.ColloxError)) as raised:
        build(tmp_path, conllu("new pair"))
    assert raised.type is KeyboardInterrupt or "disk is full" in str(raised.value)
    assert [path.name for path in home.iterdir()] == ["test.duckdb"]
    assert counts(collox.open("test")) == {("old", "pair"): 1}


@pytest.mark.parametrize(("host", "is_removed"), [(socket.gethostname(), True), ("other", False)])
def test_a_build_removes_only_its_own_hosts_dead_scratch_directories(tmp_path, host, is_removed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "gethostname", lambda: host)
        patch.setattr(os, "getpid", lambda: 4194303)
        with Workspace().scratch() as directory:
            pass
    directory.mkdir()
    build(tmp_path, conllu("a pair"))
    assert directory.exists() != is_removed


def test_a_copied_corpus_file_with_any_name_can_be_deleted(tmp_path, home):
    build(tmp_path, conllu("a pair"))
    shutil.copy(home / "test.duckdb", home / "counts (1).duckdb")
    Workspace().delete("counts (1)")
    assert Workspace().names() == ["test"]


def test_a_full_disk_is_not_taken_for_a_damaged_label_file(stocked):
    with (
        pytest.raises(collox.ColloxError, match="free space") as raised,
        writing(stocked.labels.path, "Filled.") as database,
    ):
        database.execute("PRAGMA max_page_count = 1")
        database.execute("CREATE TABLE filler AS SELECT zeroblob(1000000)")
    assert "restore" not in str(raised.value)
    assert list(stocked.labels.lists()) == ["bound"]


@pytest.mark.parametrize("name", ["../up", "a/b", "", ".hidden", "it's"])
def test_a_name_cannot_be_a_path(tmp_path, name):
    (tmp_path / "a.conllu").write_text(conllu("a pair"))
    with pytest.raises(collox.ColloxError, match="cannot be a name"):
        collox.build(tmp_path / "a.conllu", name)


def test_damaged_and_newer_files_do_not_stop_the_others(tmp_path, home):
    about = json.loads(build(tmp_path, conllu("a pair")).about.to_json())
    edit(
        home / "test.duckdb",
        ("UPDATE about SET json = ?", [json.dumps(about | {"format_version": 99})]),
    )
    (home / "cut.duckdb").write_bytes((home / "test.duckdb").read_bytes()[:9000])
    corpora, (cut, newer) = Workspace().corpora()
    assert [corpus.name for corpus in corpora] == ["test"]
    assert "cut.duckdb" in cut and "damaged" in cut
    assert "edited.duckdb" in newer and "newer collox" in newer


def test_a_corpus_file_cannot_read_other_files(tmp_path, home):
    build(tmp_path, conllu("a pair"))
    (tmp_path / "secret.txt").write_text("secret")
    view = (
        f"CREATE VIEW documents AS SELECT content AS name FROM read_text('{tmp_path}/secret.txt')"
    )
    edit(home / "test.duckdb", ("DROP TABLE documents",), (view,))
    with pytest.raises(collox.ColloxError, match="damaged"):
        collox.open("edited")
    with pytest.raises(duckdb.PermissionException):
        Workspace().corpus("test").rows(f"FROM read_text('{tmp_path}/secret.txt')")


def test_token_numbers_out_of_range_are_refused(tmp_path, home):
    build(tmp_path, conllu("a pair"))
    heads = pa.compress(np.array([0, 10**6], np.int32).data, "zstd", asbytes=True)
    edit(home / "test.duckdb", ("UPDATE tokens SET head = ?", [heads]))
    with pytest.raises(collox.ColloxError, match="damaged"):
        _ = Workspace().corpus("edited").text


def test_a_corpus_that_another_duckdb_has_open_is_not_called_damaged(tmp_path, home, run):
    build(tmp_path, conllu("a pair"))
    shutil.copy(home / "test.duckdb", home / "busy.duckdb")
    code = "import duckdb, sys; kept = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, home / "busy.duckdb"], **pipes) as other:
        other.stdout.readline()
        said = run("rank", "busy", fails=True).stderr
        other.communicate(b"\n")
    assert "another program has it open" in said and "damaged" not in said
    assert counts(collox.open("busy")) == {("a", "pair"): 1}


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such names")
@pytest.mark.parametrize("folder", ["what?", "it's [a] *", "50% #1"])
def test_a_workspace_may_have_any_path(tmp_path, planted_folder, folder):
    home = tmp_path / folder
    found = collox.build(planted_folder / "planted.conllu", "planted", home=home)
    collox.add_gold(planted_folder / "bound.txt", "bound", home=home)
    found.train("bound", "mine", "lda")
    assert len(found.dictionary("mine", top=3)) == 3
    assert [path.name for path in tmp_path.iterdir()] == [folder]
