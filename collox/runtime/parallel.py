"""Running steps side by side while holding few of their results in memory."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass

# More threads than this would each hold a chunk, for little gain.
THREADS = min(8, os.process_cpu_count() or 1)


def in_order[Item, Result](
    function: Callable[[Item], Result],
    items: Iterable[Item],
    executor: Executor | None = None,
    ahead: int = THREADS + 1,
) -> Iterator[Result]:
    """Like `map`, on threads or on `executor`, with at most `ahead` items under way."""
    with ExitStack() as stack:
        pool = executor or stack.enter_context(ThreadPoolExecutor(THREADS))
        pending: deque[Future[Result]] = deque()
        stack.callback(lambda: [future.cancel() for future in pending])
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) >= ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def spans(length: int, step: int) -> list[tuple[int, int]]:
    return [(start, min(start + step, length)) for start in range(0, length, step)]


@dataclass(frozen=True)
class Workers:
    """Threads here, or a cluster. Their tasks write to the scratch folder and return little."""

    executor: Executor | None
    ahead: int

    def map[Item, Result](
        self, function: Callable[[Item], Result], items: Iterable[Item]
    ) -> Iterator[Result]:
        return in_order(function, items, self.executor, self.ahead)
