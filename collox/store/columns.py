"""Columns of numbers in a corpus's cache. They are mapped from there, so they open at once."""

import json
import shutil
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from collox.text.tokens import map_array, write_columns

_SEAL = "seal.json"
_CHECKED_BYTES, _CHECKED_PIECES = 1 << 16, 256


def cached_columns(
    folder: Path, types: Mapping[str, type], make: Callable[[], Iterable[Sequence[np.ndarray]]]
) -> list[np.ndarray]:
    """`make` gives a piece of each column at a time. If the cache cannot be written, they are held
    in memory."""
    try:
        if not _is_sound(folder, types):
            _fill(folder, types, make())
        return [map_array(folder / name, kind) for name, kind in types.items()]
    except OSError:
        columns = [bytearray() for _ in types]
        for pieces in make():
            for column, piece in zip(columns, pieces, strict=True):
                column += piece.data
        # Read-only, as mapped columns are, so that the same compiled loops serve both.
        views = (memoryview(column).toreadonly() for column in columns)
        return list(map(np.frombuffer, views, types.values(), strict=True))


def _fill(folder: Path, names: Iterable[str], pieces: Iterable[Sequence[np.ndarray]]) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as temporary:
        (new := Path(temporary) / folder.name).mkdir()
        write_columns(new, pieces, names)
        (new / _SEAL).write_text(_seal(new, names))
        # Another process may have been quicker.
        if not _is_sound(folder, names):
            shutil.rmtree(folder, ignore_errors=True)
            new.rename(folder)


def _is_sound(folder: Path, names: Iterable[str]) -> bool:
    try:
        return (folder / _SEAL).read_bytes() == _seal(folder, names).encode()
    except OSError:
        return False


def _seal(folder: Path, names: Iterable[str]) -> str:
    """Each column's size, time and checksum. Past 16 MB, evenly spread pieces are summed."""
    seal = {}
    for name in names:
        status, checksum = (folder / name).stat(), 0
        with (folder / name).open("rb") as file:
            step = max(_CHECKED_BYTES, status.st_size // _CHECKED_PIECES)
            for start in range(0, status.st_size, step):
                file.seek(start)
                checksum = zlib.crc32(file.read(_CHECKED_BYTES), checksum)
        seal[name] = status.st_size, status.st_mtime_ns, checksum
    return json.dumps(seal)
