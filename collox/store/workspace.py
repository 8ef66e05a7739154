"""The folder that holds a user's corpora."""

import errno
import os
import re
import shutil
import socket
import tempfile
import threading
import weakref
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import duckdb
import pyarrow as pa
import regex
from platformdirs import user_data_path
lazy import psutil

from collox.errors import ColloxError, UnknownNameError
from collox.runtime.access import is_read_only, require_writable
from collox.runtime.changes import committing
from collox.store.corpus import Corpus
from collox.store.dataset import Dataset
lazy from collox.store.labels import LabelStore
lazy from collox.store.writer import CorpusWriter

_open_corpora: dict[Path, tuple[object, Corpus]] = {}
_opening = threading.Lock()


def check_name(name: str) -> str:
    if (
        not isinstance(name, str)
        or not regex.fullmatch(r"[\p{L}\p{N}][\w.-]{0,59}", name)
        or name.endswith(".")
    ):
        raise ColloxError(
            f"'{name}' cannot be a name. Use up to 60 letters, digits, hyphens, dots and "
            "underscores, starting with a letter or a digit."
        )
    return name


class Workspace:
    """`folder` defaults to COLLOX_HOME, and then to the user's data folder."""

    def __init__(self, folder: str | Path | None = None) -> None:
        chosen = (
            folder or os.environ.get("COLLOX_HOME") or user_data_path("collox", appauthor=False)
        )
        self.folder = Path(chosen).expanduser().resolve()

    @property
    def labels(self) -> LabelStore:
        return LabelStore(self.folder / "labels.sqlite")

    @property
    def last_used(self) -> str | None:
        """The data set that the dashboard showed last, or None before its first use."""
        try:
            return (self.folder / "last-used.txt").read_text("utf-8")
        except OSError, UnicodeError:
            return None

    def remember(self, dataset: str) -> None:
        if not is_read_only() and dataset != self.last_used:
            with suppress(OSError):
                (self.folder / "last-used.txt").write_text(dataset, "utf-8")

    @property
    def models(self) -> Path:
        """The folder of the taggers and parsers that were fetched or uploaded."""
        return self.folder / "models"

    @property
    def is_new(self) -> bool:
        return not self.names() and self.last_used is None

    def names(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob("*.duckdb"))

    def corpus(self, name: str) -> Corpus:
        """The corpus as its file is now: one that has been replaced is opened again."""
        self._sweep()
        if name not in self.names():
            if not self.names():
                raise ColloxError(
                    f"There is no corpus '{name}', nor any other yet. "
                    "Make one with `collox demo` or `collox build`."
                )
            raise UnknownNameError("corpus", name, self.names())
        path = self._path(name)
        with _opening:
            if path not in _open_corpora:
                _open_corpora[path] = _state(path), Corpus(path, self._cache / name)
                _remove_all_but(self._cache / name, [_open_corpora[path][1].version])
            return _open_corpora[path][1]

    def corpora(self) -> tuple[list[Corpus], list[str]]:
        """The corpora that open, and what is wrong with the others."""
        self._sweep()
        corpora, problems = [], []
        for name in self.names():
            try:
                corpora.append(self.corpus(name))
            except ColloxError as error:
                problems.append(str(error))
        return corpora, problems

    def overview(self) -> tuple[pa.Table, list[str]]:
        """A row for each data set, and what is wrong with the corpora that do not open."""
        corpora, problems = self.corpora()
        rows = [
            (
                f"{corpus.name}/{kind}",
                funnel.candidates,
                funnel.pair_tokens,
                corpus.about.tokens or None,
                corpus.about.built[:10],
            )
            for corpus in corpora
            for kind, funnel in corpus.about.kinds.items()
        ]
        names = ("dataset", "candidates", "n", "tokens", "built")
        return pa.table(
            {name: [row[at] for row in rows] for at, name in enumerate(names)}
        ), problems

    def datasets(self) -> list[Dataset]:
        return [
            Dataset(corpus, kind) for corpus in self.corpora()[0] for kind in corpus.about.kinds
        ]

    def dataset(self, name: str) -> Dataset:
        """`CORPUS/KIND`, or a corpus name alone for its first kind."""
        corpus_name, _, kind = name.partition("/")
        return Dataset(self.corpus(corpus_name), kind or None)

    @contextmanager
    def publishing(
        self, name: str, replace: bool, memory: int | None = None
    ) -> Iterator[CorpusWriter]:
        """A writer whose file becomes the corpus `name` only if the block succeeds."""
        self.check_free(name, replace)
        with self.scratch() as scratch:
            writer = CorpusWriter(scratch, memory)
            try:
                yield writer
            finally:
                writer.close()
            self._publish(writer.path, name, replace)

    def add(self, content: IO[bytes], name: str, replace: bool = False) -> Corpus:
        """Take in a colleague's corpus file, if it opens."""
        self.check_free(name, replace)
        with self.scratch() as scratch:
            with (copy := scratch / f"{name}.duckdb").open("wb") as file:
                shutil.copyfileobj(content, file)
            Corpus(copy, scratch).close()
            self._publish(copy, name, replace)
        return self.corpus(name)

    def delete(self, name: str) -> None:
        """Remove a corpus and what was derived from it. Labels stay."""
        require_writable()
        # A file that was copied in may have any name, such as "counts (1)".
        self._forget(name if name in self.names() else check_name(name))
        try:
            self._path(name).unlink(missing_ok=True)
        except OSError as error:
            raise ColloxError(f"The corpus '{name}' cannot be deleted: {error.strerror}.") from None

    def check_free(self, name: str, replace: bool) -> None:
        if self._path(check_name(name)).exists() and not replace:
            raise ColloxError(
                f"There is already a corpus '{name}'. Choose another name, or use --replace."
            )

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder on the workspace's disk that is removed afterwards, or after a crash by
        the next one to be made."""
        require_writable()
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            # A process id means nothing on another host that shares the workspace.
            host_id = f"{zlib.crc32(os.fsencode(socket.gethostname())):08x}"
            for folder in self.folder.glob(f".scratch-*-{host_id}-*"):
                if not psutil.pid_exists(int(folder.name.split("-")[1])):
                    shutil.rmtree(folder, ignore_errors=True)
            with tempfile.TemporaryDirectory(
                prefix=f".scratch-{os.getpid()}-{host_id}-",
                dir=self.folder,
                ignore_cleanup_errors=True,
            ) as scratch:
                yield Path(scratch)
        except duckdb.OutOfMemoryException:
            raise ColloxError("There is not enough memory. Allow more with --memory.") from None
        except (OSError, duckdb.Error) as error:
            if getattr(error, "errno", None) == errno.ENOSPC or "No space left" in str(error):
                advice = "Free some space, or set COLLOX_HOME to a folder on a larger disk."
                raise ColloxError(f"The disk is full, and nothing was changed. {advice}") from None
            if isinstance(error, OSError):
                raise ColloxError(f"The workspace cannot be written to: {error}") from None
            raise

    def _publish(self, file: Path, name: str, replace: bool) -> None:
        self.check_free(name, replace)
        with committing(f"The corpus '{name}' was saved."):
            self._forget(name)
            file.replace(self._path(name))

    def _forget(self, name: str) -> None:
        """Close a corpus before its file goes, as Windows demands."""
        with _opening:
            if opened := _open_corpora.pop(self._path(name), None):
                opened[1].close()
        shutil.rmtree(self._cache / name, ignore_errors=True)

    def _sweep(self) -> None:
        """Let go of corpora that something else has replaced or deleted, and of their caches."""
        with _opening:
            for path, (state, corpus) in list(_open_corpora.items()):
                if _state(path) != state:
                    del _open_corpora[path]
                    corpus.close()
        _remove_all_but(self._cache, self.names())

    @property
    def _cache(self) -> Path:
        return self.folder / "cache"

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.duckdb"


class TemporaryWorkspace(Workspace):
    """Its corpora go when it does. It has the models of the user's `own`."""

    def __init__(self, own: Workspace) -> None:
        super().__init__(tempfile.mkdtemp(prefix="collox-"))
        self._own = own
        weakref.finalize(self, _discard, self.folder)

    @property
    def models(self) -> Path:
        return self._own.models


def _discard(folder: Path) -> None:
    # No lock is taken, as the garbage collector may run while this thread holds it.
    for path in [path for path in list(_open_corpora) if path.parent == folder]:
        _open_corpora.pop(path)[1].close()
    shutil.rmtree(folder, ignore_errors=True)


def _state(path: Path) -> object:
    """Differs once a file has been replaced or deleted."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _remove_all_but(cache: Path, names: Collection[str]) -> None:
    """Remove what collox derived from other corpora or builds. It names a build by 16 digits."""
    for folder in cache.glob("*"):
        if folder.name not in names:
            for build in (folder, *folder.glob("*")):
                if re.fullmatch("[0-9a-f]{16}", build.name):
                    shutil.rmtree(build, ignore_errors=True)
            with suppress(OSError):
                folder.rmdir()
