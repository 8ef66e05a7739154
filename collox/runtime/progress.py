"""How long work reports its progress. A callback that raises cancels the work."""

from collections.abc import Callable, Iterator, Sequence

Progress = Callable[[float, str], None]
"""Takes the share that is done, from 0 to 1, and what is happening now."""


def silent(share: float, activity: str) -> None:
    """Report nothing."""


def part(progress: Progress, start: float, stop: float, subject: str = "") -> Progress:
    """The progress of a step that fills `start` to `stop` of the whole."""
    suffix = f": {subject}" if subject else ""
    return lambda share, activity: progress(start + share * (stop - start), activity + suffix)


def reported[Item](items: Sequence[Item], progress: Progress, activity: str) -> Iterator[Item]:
    for done, item in enumerate(items):
        progress(done / len(items), activity)
        yield item
