"""The memory and the workers that a build may use."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from collox import __version__
from collox.errors import ColloxError
from collox.runtime.allocator import return_freed_memory
from collox.runtime.parallel import THREADS, Workers

LEAST_MEMORY = 10**9
_UNITS = {"mb": 10**6, "gb": 10**9, "tb": 10**12, "mib": 2**20, "gib": 2**30}


@dataclass(frozen=True)
class Resources:
    memory: int = field(
        default_factory=lambda: max(LEAST_MEMORY, psutil.virtual_memory().total // 2)
    )
    cluster: str | None = None
    """The address of a Dask scheduler."""

    @classmethod
    def of(cls, memory: str | None = None, cluster: str | None = None) -> Resources:
        if memory is None:
            return cls(cluster=cluster)
        size = re.fullmatch(r"(\d+(?:\.\d+)?) ?([mgt]|[mg]i)b?", str(memory).strip().lower())
        if not size or (limit := int(float(size[1]) * _UNITS[size[2] + "b"])) < LEAST_MEMORY:
            raise ColloxError(
                f"'{memory}' cannot be the memory limit. Write one such as 4GB, of 1GB or more."
            )
        return cls(limit, cluster)

    @property
    def batch_occurrences(self) -> int:
        """How many occurrences to hold at once. Each takes 12 bytes, and two batches overlap."""
        return self.memory // 200

    @contextmanager
    def workers(self, scratch: Path) -> Iterator[Workers]:
        if self.memory < 2 * LEAST_MEMORY:
            return_freed_memory()
        if not self.cluster:
            # A thread needs about 150 MB for its chunk.
            yield Workers(None, min(THREADS + 1, self.memory // 500_000_000))
            return
        try:
            from distributed import Client, KilledWorker
        except ImportError:
            raise ColloxError(
                "--cluster needs Dask. Install it with: pip install distributed"
            ) from None
        try:
            client = Client(self.cluster, timeout=10, set_as_default=False)
        except OSError, ValueError:
            raise ColloxError(f"There is no Dask scheduler at {self.cluster}.") from None
        with client:
            try:
                client.wait_for_workers(1, timeout=30)
                _check_workers(client, scratch)
                yield Workers(client.get_executor(pure=False), 2 * sum(client.nthreads().values()))
            except (TimeoutError, KilledWorker, ModuleNotFoundError) as error:
                raise ColloxError(f"The cluster could not do the work: {error}") from None


def _check_workers(client: Any, scratch: Path) -> None:
    # Defined here, so that it is sent whole and runs where collox is missing.
    def probe(folder: str) -> tuple[str | None, bool]:
        import importlib
        import pathlib

        try:
            version = importlib.import_module("collox").__version__
        except ImportError, AttributeError:
            version = None
        return version, pathlib.Path(folder).is_dir()

    for address, (version, sees_folder) in client.run(probe, str(scratch)).items():
        if version != __version__:
            has = f"collox {version}" if version else "no collox"
            raise ColloxError(
                f"The worker {address} has {has}. Install collox {__version__} there."
            )
        if not sees_folder:
            raise ColloxError(f"The worker {address} cannot see the workspace {scratch.parent}.")
