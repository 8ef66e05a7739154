"""Long work in the background. A job outlives the page that started it."""

import logging
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext

from collox.errors import ColloxError
from collox.runtime.access import acting_as, bound, is_read_only
from collox.runtime.changes import Changes, watch
from collox.runtime.progress import Progress

KEPT_JOBS = 32
MAX_RUNNING_GUEST_JOBS = 2
_guest_slots = threading.Semaphore(MAX_RUNNING_GUEST_JOBS)


class Job[Result]:
    """One with a `title` changes the workspace, and every page shows it."""

    def __init__(self, work: Callable[[Progress], Result], title: str = "") -> None:
        self.title, self._changes = title, Changes()
        self.share, self.activity = 0.0, "Starting"
        self._result: Result
        self._error: ColloxError | None = None
        self._thread = threading.Thread(target=self._run, args=(work, is_read_only()), daemon=True)
        self._thread.start()

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the job has ended."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    @property
    def has_failed(self) -> bool:
        return self._error is not None

    def result(self) -> Result:
        self.wait()
        if self._error:
            raise self._error
        return self._result

    @property
    def can_cancel(self) -> bool:
        return self._changes.can_cancel

    @property
    def is_cancelled(self) -> bool:
        return self._changes.is_cancelled

    def cancel(self) -> None:
        """Stop the work at its next progress report or commit. After a commit, it runs to its end."""
        self._changes.cancel()

    def _report(self, share: float, activity: str) -> None:
        self._changes.raise_if_cancelled()
        self.share, self.activity = min(max(share, 0.0), 1.0), activity

    @contextmanager
    def _acquire_guest_slot(self) -> Iterator[None]:
        self.activity = "Waiting for other visitors"
        with _guest_slots:
            self._report(0, "Starting")
            yield

    def _run(self, work: Callable[[Progress], Result], is_guest: bool) -> None:
        watch(self._changes)
        try:
            with (
                self._acquire_guest_slot() if is_guest else nullcontext(),
                acting_as("guest" if is_guest else "owner"),
            ):
                self._result = work(self._report)
        except ColloxError as error:
            self._error = error
        except Exception:
            logging.getLogger(__name__).exception("A background job failed")
            self._error = ColloxError("This failed unexpectedly. The server's log has the details.")


_jobs: dict[Hashable, Job] = {}
_lock = threading.Lock()


def find(key: Hashable) -> Job | None:
    return _jobs.get(key)


def start[Result](
    key: Hashable, work: Callable[[Progress], Result], title: str = ""
) -> Job[Result]:
    """The job with this key, which is started unless it exists. The key says all that the
    result depends on, so that everyone who asks for the same thing shares one job. A change
    that has been made can be asked for again, so an ended job with a title is started anew."""
    with _lock:
        if title and key in _jobs and _jobs[key].wait(0):
            del _jobs[key]
        if key not in _jobs:
            ended = [old for old, job in _jobs.items() if job.wait(0)]
            bound("running or queued jobs", len(_jobs) - len(ended) + 1)
            for old in ended[:-KEPT_JOBS]:
                del _jobs[old]
            _jobs[key] = Job(work, title)
        return _jobs[key]


def with_titles() -> dict[Hashable, Job]:
    with _lock:
        return {key: job for key, job in _jobs.items() if job.title}


def forget(key: Hashable) -> None:
    """Only an ended job can be forgotten, or nothing could cancel it."""
    with _lock:
        if key in _jobs and _jobs[key].wait(0):
            del _jobs[key]
