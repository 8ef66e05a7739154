"""Ctrl-C. DuckDB and compiled code may turn it into another error, or swallow it, so it is noted."""

import signal
import sys
import threading
from typing import Any

from collox.runtime.changes import Changes, watch

asked_to_stop = threading.Event()
changes = Changes()


def listen() -> None:
    """SIGTERM and a closed terminal then clean up as Ctrl-C does."""
    watch(changes)
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, _stop)
    # Windows has no SIGHUP, and nohup ignores it.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, _stop)


def check() -> None:
    if asked_to_stop.is_set():
        changes.interrupt()


def _stop(number: int, frame: Any) -> None:
    asked_to_stop.set()
    sys.unraisablehook = lambda _: None
    check()
