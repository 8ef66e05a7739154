import importlib
import subprocess
import sys

import numba.core.caching as caching
import pytest

LOOP = (
    "from collox.runtime.compiled import compiled\n\n@compiled\ndef twice(x):\n    return 2 * x\n"
)


@pytest.fixture
def twice(tmp_path, monkeypatch):
    """Import a compiled function anew, and call it."""
    (tmp_path / "a_loop.py").write_text(LOOP)
    monkeypatch.syspath_prepend(tmp_path)

    def call():
        sys.modules.pop("a_loop", None)
        function = importlib.import_module("a_loop").twice
        assert function(21) == 42
        return sum(function.stats.cache_hits.values())

    return call


def test_compiled_code_is_cached_and_a_damaged_cache_is_made_again(twice, tmp_path):
    assert [twice(), twice()] == [0, 1]
    for path in tmp_path.rglob("*.nb?"):
        path.write_bytes(path.read_bytes()[:40])
    assert [twice(), twice()] == [0, 1]


@pytest.mark.parametrize(
    ("owner", "step"),
    [(caching._CacheLocator, "ensure_cache_path"), (caching.IndexDataCacheFile, "save")],
)
def test_a_read_only_or_full_disk_only_costs_time(twice, monkeypatch, owner, step):
    def fail(*_):
        raise OSError("no room")

    monkeypatch.setattr(owner, step, fail)
    assert [twice(), twice()] == [0, 0]


def test_a_new_process_loads_cached_code(twice, tmp_path):
    twice()
    code = "from a_loop import twice; print(twice(21), len(twice.stats.cache_hits))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path).split() == [
        b"42",
        b"1",
    ]
