"""Timing whole processes, calls and clicks, and printing the results as Markdown rows."""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import psutil

COLLOX = (sys.executable, "-m", "collox")

# From the last click or key to the last change of the page, once the server has answered.
_WATCH = """() => {
  if (window.timing) return;
  const timing = window.timing = {start: 0, end: 0};
  const mark = () => requestAnimationFrame(() => { timing.end = performance.now(); });
  for (const kind of ["pointerup", "keydown"])
    addEventListener(kind, () => { timing.start = performance.now(); }, true);
  new MutationObserver(mark).observe(
    document.querySelector('[data-testid="stApp"]'), {attributeFilter: ["data-test-script-state"]});
  new MutationObserver(mark).observe(
    document.querySelector('[data-testid="stMain"]'), {subtree: true, childList: true, characterData: true});
}"""


def report(work: str, result: str) -> None:
    print(f"| {work} | {result} |", flush=True)


class Cost(NamedTuple):
    seconds: float
    resident: float
    """Peak gigabytes in memory, mapped files included."""
    private: float
    """The same without mapped files, which the system can drop and read again."""

    def __str__(self) -> str:
        private = f" ({self.private:.1f} GB without mapped files)" if self.resident > 1.2 else ""
        return f"{self.seconds:.2f} s, {self.resident:.2f} GB{private}"


def process(command: Sequence[Any], output: Path | None = None, **variables: str) -> Cost:
    with (output or Path(os.devnull)).open("wb") as stdout, tempfile.TemporaryFile() as stderr:
        start, resident, private = time.perf_counter(), 0, 0
        child = psutil.Popen(
            list(map(str, command)), stdout=stdout, stderr=stderr, env=os.environ | variables
        )
        while child.poll() is None:
            with suppress(psutil.Error):
                memory = child.memory_info()
                resident = max(resident, memory.rss)
                private = max(private, memory.rss - getattr(memory, "shared", 0))
            time.sleep(0.01)
        seconds = time.perf_counter() - start
        if child.returncode:
            stderr.seek(0)
            raise RuntimeError(f"{command} failed: {stderr.read().decode()[-2000:]}")
    return Cost(seconds, resident / 1e9, private / 1e9)


def command(work: str, *arguments: Any, runs: int = 1, **variables: str) -> float:
    """Time a collox command, and report the median of its runs."""
    cost = sorted(process([*COLLOX, *arguments], **variables) for _ in range(runs))[runs // 2]
    report(work, str(cost))
    return cost.seconds


def call(work: str, function: Callable[[], Any], runs: int = 1) -> float:
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        function()
        seconds.append(time.perf_counter() - start)
    report(work, f"{statistics.median(seconds):.3f} s")
    return statistics.median(seconds)


def clicks(work: str, user: Any, action: Callable[[Any], Any], cases: Sequence[Any]) -> None:
    """Time an action in the browser, once for each case."""
    user.page.evaluate(_WATCH)
    seconds = []
    for case in cases:
        action(case)
        user.settle()
        user.page.wait_for_timeout(300)
        seconds.append(user.page.evaluate("(timing.end - timing.start) / 1000"))
    report(work, spread(seconds))


def spread(seconds: Sequence[float]) -> str:
    median, high = np.percentile(seconds, [50, 95])
    return f"median {median:.2f} s, 95th percentile {high:.2f} s, of {len(seconds)}"
