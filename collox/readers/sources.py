"""One input, and opening it: unpacked, decoded, and within limits."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path, PurePath
from typing import IO, Any

lazy from charset_normalizer import from_bytes

from collox.errors import InputError

LONGEST_LINE = 50_000_000
LARGEST_DOCUMENT = 500 << 20
"""For the formats that are held in memory whole."""
UNPACKED_ALLOWANCE = 256 << 20
UNPACKED_RATIO = 200
"""A packed file may unpack to the allowance plus this many times its size. Text needs about 5."""

_SAMPLE_BYTES = 16 << 20
_DECOMPRESSORS: dict[str, Any] = {
    ".gz": gzip.open,
    ".tgz": gzip.open,
    ".xz": lzma.open,
    ".bz2": bz2.open,
}
# zipfile raises RuntimeError for a password, and for a method that it lacks.
_UNREADABLE = (
    OSError,
    EOFError,
    lzma.LZMAError,
    zlib.error,
    zipfile.BadZipFile,
    tarfile.TarError,
    RuntimeError,
)


@dataclass(frozen=True)
class Source:
    """One file, perhaps compressed, perhaps in a zip archive."""

    name: str
    path: Path
    size: int
    member: int | None = None
    """Its place in the archive at `path`."""
    was_named: bool = True
    """Whether the user named this very file, rather than a folder or an archive with it."""
    sheet: str | None = None
    """The one sheet of a workbook that this stands for."""
    metadata: dict[str, str] = field(default_factory=dict, compare=False)
    """From a table beside the file."""
    directories: tuple[str, ...] = field(default=(), compare=False)
    """The directories and archives that contain it, from the one that the user named."""
    path_metadata: dict[str, str] = field(default_factory=dict, compare=False)
    """From `directories` and `name`. It applies only to keys that a document otherwise lacks."""
    content: Any = field(default=None, compare=False)
    """A Python object that stands in for the file."""
    kept: dict[str, Any] = field(default_factory=dict, compare=False)
    """What has been found out about the file, or must live as long as this does."""

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"kept": {}}

    @property
    def label(self) -> str:
        return f"{self.name}, sheet {self.sheet}" if self.sheet else self.name

    @cached_property
    def suffix(self) -> str:
        """The extension that tells the format, in lower case."""
        name = PurePath(self.name.lower())
        return (name.with_suffix("") if name.suffix in _DECOMPRESSORS else name).suffix

    @property
    def is_packed(self) -> bool:
        return self.member is not None or self._decompressor is not None

    @cached_property
    def _decompressor(self) -> Any:
        return _DECOMPRESSORS.get(PurePath(self.name.lower()).suffix)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with as_unreadable(self.name), ExitStack() as stack:
            if self.member is None:
                stream: IO[bytes] = stack.enter_context(self.path.open("rb"))
            else:
                archive = open_archive(self.path, self.path.stat().st_mtime_ns)
                stream = stack.enter_context(archive.open(archive.infolist()[self.member]))
            if self._decompressor:
                self._try_unpacking(stream)
                unpacked = stack.enter_context(self._decompressor(stream))
                stream = io.BufferedReader(_Limited(unpacked, self))
            yield stream

    def _try_unpacking(self, packed: IO[bytes]) -> None:
        """A file that starts unlike any text is unpacked to its limit at once. Reading that far
        would take minutes."""
        if "is_sound" not in self.kept:
            with self._decompressor(packed) as unpacked:
                limited, size, fetched, spent = _Limited(unpacked, self), 0, 0, 0
                while piece := limited.read(1 << 18):
                    size += len(piece)
                    # The decompressor reads ahead, so only its earlier reads are surely spent.
                    if packed.tell() > fetched:
                        spent, fetched = fetched, packed.tell()
                    if size > 1 << 20 and 4 * size < UNPACKED_RATIO * spent:
                        break
            packed.seek(0)
            self.kept["is_sound"] = True

    def read_whole(self, most: int = LARGEST_DOCUMENT) -> bytes:
        if self.size <= most:
            with self.open() as stream:
                if len(content := stream.read(most + 1 if self.is_packed else -1)) <= most:
                    return content
        raise InputError(
            self.name, f"a file of this format may take at most {most >> 20} MB. Split it."
        )

    def read_text(self, encoding: str, most: int) -> str:
        """The whole of a text file of at most so many bytes, with LF line ends."""
        self.read_whole(most)
        with self.open_text(encoding) as file:
            if "\0" in (text := file.read()):
                raise self.wrong_encoding(encoding)
        return text.removeprefix("\ufeff")

    def read_package(self) -> io.BytesIO:
        """A whole document or workbook. These are archives too, and have the same limit."""
        content = io.BytesIO(self.read_whole())
        with as_unreadable(self.name):
            if zipfile.is_zipfile(content):
                self.check_archive(zipfile.ZipFile(content))
        content.seek(0)
        return content

    def encoding(self, named: str) -> str:
        """UTF-8 or UTF-16 if the file is in one, and else the encoding that the user named."""
        if (key := f"encoding for {named}") not in self.kept:
            with self.open() as stream:
                sample = stream.read(_SAMPLE_BYTES)
            if len(sample) == _SAMPLE_BYTES:
                # It must end with a whole character, and in UTF-16 a space has a zero byte too.
                end = max(sample.rfind(b" "), sample.rfind(b"\n"))
                sample = sample[: end // 2 * 2 if b"\0" in sample[:1000] else end]
            self.kept[key] = encoding_of(sample, named)
        if not self.kept[key]:
            raise self.wrong_encoding(named)
        return self.kept[key]

    def lines(self, encoding: str) -> Iterator[tuple[int, str]]:
        """Each line with its number."""
        for first, block in self.blocks(encoding, 1 << 16):
            yield from enumerate(block.split("\n"), first)

    def blocks(self, encoding: str, size: int) -> Iterator[tuple[int, str]]:
        """Whole lines, about `size` characters at a time, with the number of the first. They have
        no byte-order marks, and the last has no line end."""
        with self.open_text(encoding) as text:
            number = 1
            while block := text.read(size):
                block += "" if block[-1] == "\n" else text.readline(LONGEST_LINE)
                block = block.removesuffix("\n")
                last = number + block.count("\n")
                if len(block) - block.rfind("\n") > LONGEST_LINE:
                    raise self.too_long(last)
                if "\0" in block:
                    raise self.wrong_encoding(encoding)
                if "\ufeff" in block:
                    block = block.removeprefix("\ufeff").replace("\n\ufeff", "\n")
                yield number, block
                number = last + 1

    def too_long(self, line: int) -> InputError:
        return InputError(self.name, f"a line may have at most {LONGEST_LINE:,} characters.", line)

    @contextmanager
    def open_text(self, encoding: str) -> Iterator[IO[str]]:
        found = self.encoding(encoding)
        with self.open() as stream:
            try:
                yield io.TextIOWrapper(stream, found)
            except UnicodeError:
                raise self.wrong_encoding(encoding) from None

    def wrong_encoding(self, encoding: str) -> InputError:
        return InputError(
            self.name,
            f"this is not {encoding.upper()} text. Name its encoding with --encoding "
            "(often cp1252 or cp1250), or save it as UTF-8.",
        )

    def check_archive(self, archive: zipfile.ZipFile) -> None:
        self.check_unpacked(sum(member.file_size for member in archive.infolist()))

    def check_unpacked(self, size: int) -> None:
        if size > (limit := UNPACKED_ALLOWANCE + UNPACKED_RATIO * self.size):
            problem = f"this unpacks to over {limit >> 20:,} MB, unlike any text. If it is sound, unpack it first."
            raise InputError(self.name, problem)


def encoding_of(content: bytes, named: str) -> str | None:
    # With this threshold no text is too odd, so an encoding is passed over only if it fails.
    found = from_bytes(
        content, cp_isolation=["utf_8", "utf_16", named], threshold=100, preemptive_behaviour=False
    ).best()
    return found.encoding if found else None


def whole_characters(text: str) -> str:
    """PDF, RTF and JSON give a rare character as two halves, and one may be missing."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class _Limited(io.RawIOBase):
    def __init__(self, stream: Any, source: Source) -> None:
        self._stream, self._source, self._size = stream, source, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._size += (count := self._stream.readinto(buffer))
        self._source.check_unpacked(self._size)
        return count


@contextmanager
def as_unreadable(name: str) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        reason = (
            "it needs a password"
            if "encrypted" in str(error)
            else getattr(error, "strerror", None) or error
        )
        raise InputError(name, f"cannot be read ({reason}).") from None


@lru_cache(maxsize=2)
def open_archive(path: Path, modified: int) -> zipfile.ZipFile:
    """Kept open, as reading its directory for each of thousands of members would be slow."""
    return zipfile.ZipFile(path)
