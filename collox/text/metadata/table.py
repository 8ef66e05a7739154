"""The metadata of a sequence of documents, as columns that are typed on first use."""

from collections.abc import Mapping, Sequence
from itertools import chain

from collox.errors import UnknownNameError
lazy from collox.text.metadata.column import MetadataColumn, parse_column

DOCUMENT_KEY = "document"
"""The column of the documents' names, unless the metadata has this key."""


class MetadataTable:
    """Typed columns by case-insensitive key. `documents` has the name and metadata of each."""

    def __init__(self, documents: Sequence[tuple[str, Mapping[str, str]]]) -> None:
        self._documents = documents
        self._spellings: dict[str, list[str]] = {}
        self._columns: dict[str, MetadataColumn] = {}
        for key in dict.fromkeys(chain.from_iterable(metadata for _, metadata in documents)):
            self._spellings.setdefault(key.lower(), []).append(key)
        self.keys = [spellings[0] for spellings in self._spellings.values()]
        """The first spelling of each metadata key."""

    def __len__(self) -> int:
        return len(self._documents)

    def get_column(self, key: str) -> MetadataColumn:
        name = key.strip().lower()
        if name not in self._columns:
            if name in self._spellings:
                column = parse_column(self._spellings[name][0], self._collect_cells(name))
            elif name == DOCUMENT_KEY:
                column = parse_column(DOCUMENT_KEY, [name for name, _ in self._documents])
            else:
                known = dict.fromkeys([DOCUMENT_KEY, *self.keys])
                raise UnknownNameError("document attribute", key, known)
            self._columns[name] = column
        return self._columns[name]

    def _collect_cells(self, name: str) -> list[str]:
        first_key, *other_keys = self._spellings[name]
        cells = [metadata.get(first_key, "") for _, metadata in self._documents]
        for key in other_keys:
            cells = [
                cell or metadata.get(key, "")
                for cell, (_, metadata) in zip(cells, self._documents, strict=True)
            ]
        return cells
