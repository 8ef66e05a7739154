"""Builds as whole processes: on a cluster, and cut short."""

import gzip
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial

import pytest

import collox
from collox.readers import conllu
from tests.corpora import blank_pdf, report


@pytest.fixture
def cluster(tmp_path, request):
    """A scheduler and two worker processes on the loopback address, which first run any code given."""
    distributed = pytest.importorskip("distributed")
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "processes": True,
        "scheduler_port": 0,
    }
    with distributed.LocalCluster(n_workers=0, **options) as scheduler, ExitStack() as stack:
        address, workers = scheduler.scheduler_address, []
        for _ in range(2):
            command = [
                sys.executable,
                "-c",
                f"import sys; {getattr(request, 'param', 'pass')}; "
                "from distributed.cli.dask_worker import main; main()",
                address,
                "--nthreads",
                "1",
            ]
            command += ["--host", "127.0.0.1", "--no-nanny", "--no-dashboard"]
            workers.append(
                stack.enter_context(
                    subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=tmp_path)
                )
            )
            stack.callback(workers[-1].kill)
        scheduler.wait_for_workers(2, timeout=60)
        yield address, workers


@pytest.mark.slow
def test_a_cluster_builds_the_same_corpus_even_if_a_worker_is_killed(
    cluster, planted_folder, tmp_path, monkeypatch
):
    monkeypatch.setattr(conllu, "BLOCK_BYTES", 30_000)
    (tmp_path / "more.conllu.gz").write_bytes(
        gzip.compress((planted_folder / "planted.conllu").read_bytes())
    )
    paths, (address, workers) = (
        [planted_folder / "planted.conllu", tmp_path / "more.conllu.gz"],
        cluster,
    )

    def kill_midway(share, activity):
        if share > 0.05:
            workers[0].kill()

    collox.build(paths, "alone")
    collox.build(paths, "both", cluster=address)
    collox.build(paths, "bereft", cluster=address, progress=kill_midway)
    assert workers[0].wait() == -signal.SIGKILL
    for kind in "dependency", "surface", "phrase", "subtree", "term":
        alone, *others = (
            collox.open(f"{name}/{kind}").rank(measures="all,dp")
            for name in ("alone", "both", "bereft")
        )
        assert all(map(alone.equals, others))

    (tmp_path / "bad.conllu").write_text("# note\n1\tshort\n")
    with pytest.raises(collox.ColloxError, match=r"bad\.conllu, line 2"):
        collox.build(tmp_path / "bad.conllu", "bad", cluster=address)

    (tmp_path / "scan.pdf").write_bytes(blank_pdf())
    (tmp_path / "a.txt").write_text("red tape")
    found = collox.build([tmp_path / "scan.pdf", tmp_path / "a.txt"], "scan", cluster=address)
    assert "like scans (scan.pdf)" in report(found)


@pytest.mark.parametrize("memory", ["lots", "100MB"])
def test_a_memory_limit_must_be_a_size(planted_folder, memory):
    with pytest.raises(collox.ColloxError, match="such as 4GB"):
        collox.build(planted_folder / "planted.conllu", "x", memory=memory)


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.parametrize(
    ("when", "signal_name"), [("corpus.duckdb", "SIGINT"), ("entry", "SIGINT"), ("entry", "SIGHUP")]
)
def test_a_signal_is_reported_and_leaves_no_temporary_files(
    planted_folder, tmp_path, home, when, signal_name
):
    (tmp_path / "long.conllu").write_bytes((planted_folder / "planted.conllu").read_bytes() * 60)
    command = [sys.executable, "-m", "collox", "build", tmp_path / "long.conllu", "--name", "long"]
    # A test run under nohup would pass its ignored SIGHUP on.
    restore_sighup = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=restore_sighup
    ) as process:
        while not list(home.glob(f".scratch-*/{when}")) and process.poll() is None:
            time.sleep(0.005)
        process.send_signal(signal.Signals[signal_name])
        assert process.stderr.read().strip() == "Stopped. Nothing was changed."
    assert process.returncode == 130
    assert not list(home.iterdir())


@pytest.mark.parametrize("cluster", ["sys.modules['collox'] = None"], indirect=True)
def test_a_worker_without_collox_is_named(cluster, planted_folder):
    with pytest.raises(collox.ColloxError, match=r"worker tcp://127\.0\.0\.1:\d+ has no collox"):
        collox.build(planted_folder / "planted.conllu", "x", cluster=cluster[0])
