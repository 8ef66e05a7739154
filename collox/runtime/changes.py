"""What a command has changed for good, so that it can say so truthfully when it is stopped."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from collox.errors import CancelledError


@dataclass
class Changes:
    made: list[str] = field(default_factory=list)
    is_committing: bool = False
    is_stop_waiting: bool = False
    is_cancelled: bool = False
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def can_cancel(self) -> bool:
        """Whether no commit has begun, so that cancelling leaves the old state."""
        return not (self.is_committing or self.made)

    def cancel(self) -> None:
        """Prevent every later commit. This has no effect once one has begun."""
        with self._lock:
            self.is_cancelled |= self.can_cancel

    def raise_if_cancelled(self) -> None:
        if self.is_cancelled:
            raise CancelledError(f"Cancelled. {self.describe()}")

    def begin_commit(self) -> None:
        with self._lock:
            self.raise_if_cancelled()
            self.is_committing = True

    def interrupt(self) -> None:
        """Stop now, or else as soon as the change that is being made has been noted."""
        if not self.is_committing:
            raise KeyboardInterrupt
        self.is_stop_waiting = True

    def describe(self) -> str:
        return " ".join(dict.fromkeys(self.made)) or "Nothing was changed."


_watched = ContextVar[Changes | None]("changes", default=None)


def watch(changes: Changes) -> None:
    """Note in `changes` whatever this thread commits from now on."""
    _watched.set(changes)


@contextmanager
def committing(change: str) -> Iterator[None]:
    """Goes around the one step that makes a change lasting. `change` is a sentence."""
    changes = _watched.get() or Changes()
    changes.begin_commit()
    try:
        yield
        changes.made.append(change)
    finally:
        changes.is_committing = False
    if changes.is_stop_waiting:
        raise KeyboardInterrupt
