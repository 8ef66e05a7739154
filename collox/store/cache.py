"""Results that are kept beside a corpus, keyed by all that they were made from."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pyarrow as pa

from collox import __version__
from collox.errors import ColloxError
from collox.runtime.access import KEPT_RESULTS, is_read_only
from collox.runtime.files import replacing
from collox.store.corpus import kept
from collox.store.dataset import Dataset

_HELD_IN_MEMORY = 64


def cached_frame(dataset: Dataset, key: object, make: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    """The frame stored under `key`, whose repr must say all it depends on but the data set."""
    path, unsaved = _path(dataset, key), _unsaved(dataset)
    if (frame := unsaved.get(path)) is not None:
        return frame
    with suppress(OSError, pa.ArrowException):
        return pd.read_parquet(path, page_checksum_verification=True)
    frame = make()
    dataset.corpus.require_open()
    try:
        _save(frame, path)
    except OSError, ColloxError:
        unsaved[path] = frame
        for old in list(unsaved)[:-_HELD_IN_MEMORY]:
            unsaved.pop(old, None)
    return frame


def is_cached(dataset: Dataset, key: object) -> bool:
    path = _path(dataset, key)
    return path in _unsaved(dataset) or os.access(path, os.R_OK)


@kept(8)
def _unsaved(dataset: Dataset) -> dict[Path, pd.DataFrame]:
    """The results that the cache could not take, as on a full or read-only disk."""
    return {}


def _save(frame: pd.DataFrame, path: Path) -> None:
    with replacing(path, is_cache=True, makes_folder=True) as file:
        frame.to_parquet(file, write_page_checksum=True)
    if is_read_only():
        by_age = sorted(path.parent.glob("*.parquet"), key=lambda file: file.stat().st_mtime)
        for old in by_age[:-KEPT_RESULTS]:
            old.unlink()


def _path(dataset: Dataset, key: object) -> Path:
    digest = hashlib.sha256(repr((__version__, dataset.version, key)).encode()).hexdigest()
    return dataset.corpus.cache / f"{digest[:32]}.parquet"
