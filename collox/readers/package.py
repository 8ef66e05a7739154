"""Documents that are zip archives of XML: Word, OpenDocument and EPUB."""

import zipfile
import zlib
from typing import Any

from collox.errors import InputError
from collox.readers.sources import Source
from collox.readers.xml import tree

LARGEST_PART = 200 << 20


class Package:
    def __init__(self, source: Source, what: str) -> None:
        self._source = source
        self.wrong = InputError(
            source.name,
            f"this is not {what}, or it is damaged or has a password. Save it again, or as plain text.",
        )
        try:
            self._archive = zipfile.ZipFile(source.read_package())
        except zipfile.BadZipFile:
            raise self.wrong from None
        self._parts = {part.filename.lower(): part for part in self._archive.infolist()}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def read(self, name: str) -> bytes:
        try:
            if (part := self._parts[name.lower()]).file_size > LARGEST_PART:
                problem = f"its text may unpack to at most {LARGEST_PART >> 20} MB. Split it."
                raise InputError(self._source.name, problem)
            return self._archive.read(part)
        except KeyError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError:
            raise self.wrong from None

    def xml(self, name: str) -> Any:
        return tree(self._source, self.read(name))
