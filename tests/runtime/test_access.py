import io
import threading

import pytest

import collox
from collox.labels.judging import Judging
from collox.runtime import access, jobs


@pytest.fixture
def read_only(stocked, monkeypatch):
    monkeypatch.setenv(access.READ_ONLY, "1")


def test_nothing_can_be_changed(stocked, planted_folder, read_only, home):
    before = {path: path.read_bytes() for path in home.iterdir() if path.is_file()}
    judging = Judging(stocked.labels, "ours", "Ann", stocked.dataset("planted"))
    for change in (
        lambda: collox.build(planted_folder / "planted.conllu", "new"),
        lambda: collox.add_gold(planted_folder / "bound.txt", "new"),
        lambda: collox.open("planted").train("bound", "new", "lda"),
        lambda: stocked.add(io.BytesIO(), "new"),
        lambda: stocked.delete("planted"),
        lambda: stocked.labels.redefine("bound", ["no"], "any"),
        lambda: judging.record([1], "1", "random"),
        lambda: stocked.labels.undo("act"),
        lambda: collox.rename_gold("bound", "other"),
        lambda: collox.remove_gold("bound"),
        lambda: collox.restore_gold("bound"),
    ):
        with pytest.raises(collox.ColloxError, match="read-only"):
            change()
    assert collox.open("planted").combine("bound", "lda").evaluation.best
    assert before == {path: path.read_bytes() for path in home.iterdir() if path.is_file()}


def test_a_visitors_work_is_bounded(read_only, monkeypatch, run):
    monkeypatch.setitem(access.LIMITS, "running or queued jobs", 2)
    release = threading.Event()
    started = [
        jobs.start(("bounded", number), lambda progress: release.wait()) for number in range(2)
    ]
    with pytest.raises(collox.ColloxError, match="at most 2 running or queued jobs"):
        jobs.start(("bounded", 2), print)
    release.set()
    assert all(job.result() for job in started)
    monkeypatch.setattr(access, "LIMITS", dict.fromkeys(access.LIMITS, 10))
    for command in (
        "rank planted",
        "rank planted --dictionary",
        "evaluate planted --gold bound",
        "word planted on --window 1:1",
    ):
        assert "allows at most 10" in run(*command.split(), fails=True).stderr


@pytest.mark.parametrize(
    ("address", "hosts", "allowed", "is_read_only"),
    [
        ("127.0.0.1", ["localhost", "[::1]"], "", False),
        ("0.0.0.0", ["localhost"], "", True),
        (None, ["localhost"], "", True),
        ("127.0.0.1", ["collox.example.org"], "", True),
        ("127.0.0.1", [], "", True),
        ("0.0.0.0", ["*"], "1", False),
    ],
)
def test_a_server_that_others_can_reach_is_read_only(
    monkeypatch, address, hosts, allowed, is_read_only
):
    monkeypatch.setenv(access.READ_ONLY, "")
    monkeypatch.setenv(access.ALLOW_WRITING, allowed)
    access.guard(address, hosts)
    assert access.is_read_only() == is_read_only


@pytest.mark.parametrize(
    ("headers", "is_guest"),
    [
        ({"Host": "localhost:8501", "Origin": "http://localhost:8501"}, False),
        ({"Host": "localhost:8501"}, False),
        ({"Host": "127.0.0.1:8501", "Origin": "https://collox.example.org"}, True),
        ({"Host": "127.0.0.1:8501", "Origin": "null"}, True),
        ({"Host": "localhost", "Origin": "http://localhost", "X-Forwarded-For": "127.0.0.2"}, True),
    ],
)
def test_a_proxy_or_another_origin_makes_a_guest_and_their_jobs_stay_so(
    monkeypatch, headers, is_guest
):
    thread = threading.current_thread()
    own = [lambda: headers if threading.current_thread() is thread else {}]
    monkeypatch.setattr(access, "_request_headers", own)
    assert access.is_read_only() == jobs.Job(lambda _: access.is_read_only()).result() == is_guest
    monkeypatch.setenv(access.ALLOW_WRITING, "1")
    assert not access.is_read_only()
