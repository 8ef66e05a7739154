"""Finding the files behind the paths that a user gives.

No name in an archive is ever used as a path, so nothing in one can write anywhere.
"""

import os
import re
import shutil
import tarfile
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePath, PurePosixPath

from collox.errors import InputError
from collox.readers.sources import Source, as_unreadable, open_archive

MOST_MEMBERS = 1_000_000
_ARCHIVE = re.compile(r"(.*)\.(zip|tgz|tar(\.(gz|xz|bz2))?)", re.IGNORECASE | re.DOTALL)


def find_sources(paths: Iterable[str | Path], scratch: Path | None = None) -> list[Source]:
    """The files at, under and inside `paths`, each once, in a fixed order. A tar archive is
    unpacked into `scratch`, or into a folder that goes when its sources do."""
    found: dict[Path, list[Source]] = {}
    for path in map(Path, paths):
        files = _files(path)
        for file in files:
            if file.path not in found:
                found[file.path] = _members(file, scratch)
        if not any(found[file.path] for file in files):
            raise InputError(path.name, "there are no files in it.")
    return [source for sources in found.values() for source in sources]


def _files(path: Path) -> list[Source]:
    with as_unreadable(str(path)[:80]):
        # Unlike `resolve`, this keeps the names of symbolic links.
        absolute = Path(os.path.normpath(path.absolute()))
        if path.is_file():
            directories = () if _get_archive_stem(path.name) else (absolute.parent.name,)
            return [Source(path.name, path.resolve(), path.stat().st_size, directories=directories)]
        if not path.is_dir():
            raise InputError(str(path), "there is no such file or folder.")
        return [
            Source(
                file.relative_to(path).as_posix(),
                file.resolve(),
                file.stat().st_size,
                was_named=False,
                directories=(absolute.name, *file.relative_to(path).parent.parts),
            )
            for file in sorted(path.rglob("*"))
            if file.is_file() and not _is_clutter(file.relative_to(path))
        ]


def _members(file: Source, scratch: Path | None) -> list[Source]:
    if (stem := _get_archive_stem(file.name)) is None:
        return [file]
    members = []
    for member in _zipped(file) if file.suffix == ".zip" else _untarred(file, scratch):
        path = PurePosixPath(member.name.replace("\\", "/"))
        if not _is_clutter(path):
            parents = path.parent.parts
            # news.zip often holds one directory called news.
            directories = parents if parents[:1] == (stem,) else (stem, *parents)
            members.append(replace(member, directories=(*file.directories, *directories)))
    return sorted(members, key=lambda member: PurePosixPath(member.name))


def _get_archive_stem(name: str) -> str | None:
    """Return the name of an archive without directories and extension, or None for other files."""
    match = _ARCHIVE.fullmatch(PurePosixPath(name).name)
    return match[1] if match else None


def _zipped(file: Source) -> Iterator[Source]:
    with as_unreadable(file.name):
        archive = open_archive(file.path, file.path.stat().st_mtime_ns)
    file.check_archive(archive)
    for index, member in enumerate(archive.infolist()):
        if not member.is_dir():
            yield Source(member.filename, file.path, member.compress_size, index, was_named=False)


def _untarred(file: Source, scratch: Path | None) -> Iterator[Source]:
    """A compressed tar cannot be read from the middle, so its files are copied out."""
    temporary = None if scratch else tempfile.TemporaryDirectory(prefix="collox-")
    folder, size = Path(temporary.name if temporary else tempfile.mkdtemp(dir=scratch)), 0
    with file.open() as stream, tarfile.open(fileobj=stream, mode="r|") as archive:
        for index, member in enumerate(archive):
            file.check_unpacked(size := size + member.size)
            if index == MOST_MEMBERS:
                raise InputError(file.name, f"an archive may hold at most {MOST_MEMBERS:,} files.")
            if member.isfile() and (content := archive.extractfile(member)):
                with (path := folder / str(index)).open("wb") as copy:
                    shutil.copyfileobj(content, copy)
                name = PurePosixPath(member.name).as_posix()
                yield Source(name, path, member.size, was_named=False, kept={"folder": temporary})


def _is_clutter(path: PurePath) -> bool:
    """Whether an operating system or an editor left this behind."""
    return any(
        (name != ".." and name.startswith((".", "~$")))
        or name.lower() in ("__macosx", "thumbs.db", "desktop.ini")
        for name in path.parts
    )
