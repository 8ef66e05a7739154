"""Processes with one thread each: for work that is all Python, and for small fits, which are far
quicker that way."""

import signal
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from loky import get_reusable_executor
from threadpoolctl import threadpool_limits

from collox.runtime.parallel import THREADS, in_order

WORTH_PROCESSES = 300_000
"""Fits on fewer values than this end before a process could start."""
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def run_fits[Result](
    function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]], values: int
) -> Iterator[Result]:
    """`function(*task)` for each task in order. `values` is the size of the data they train on."""
    if values < WORTH_PROCESSES:
        for task in tasks:
            with threadpool_limits(1):
                result = function(*task)
            yield result
    else:
        yield from in_processes(partial(_call, function), tasks)


def in_processes[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item]
) -> Iterator[Result]:
    pool = get_reusable_executor(
        THREADS, timeout=60, initializer=_leave_ctrl_c_to_the_parent, env=_ONE_THREAD
    )
    return in_order(function, items, pool, ahead=2 * THREADS)


def _call[Result](function: Callable[..., Result], task: tuple[Any, ...]) -> Result:
    return function(*task)


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
