"""One stream of documents and sentences from files of any format."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from collox.errors import NoTextError
from collox.readers.formats import Format
from collox.readers.prose.cleaning import cleaned
from collox.readers.selection import Inputs
from collox.readers.settings import Reading
from collox.readers.sources import Source
from collox.runtime.parallel import THREADS
from collox.runtime.progress import Progress
from collox.text.chunk import ChunkTask, Document, Item, Note, TokenChunk, chunked
from collox.text.words import first_few
lazy from collox.runtime.processes import in_processes
lazy from collox.text.parsers import spacy, udpipe
lazy from collox.text.tokeniser import tokenise

WORTH_PROCESSES = 2_000_000
"""Fewer bytes than this are read before a process could start."""
_LARGEST_READ_AHEAD = 100 << 20
_MEMORY_PER_PROCESS = 10**9
_BYTES_PER_ITEM = 200
_BYTES_PER_BLOCK = 40e6


def read_all(inputs: Inputs, reading: Reading, memory: int, progress: Progress) -> Iterator[Item]:
    items = _items(inputs, reading, memory, progress)
    if inputs[0][1].yields == "tokens":
        return items
    if reading.spacy:
        return spacy.parse(items, reading.spacy, memory)
    if reading.udpipe:
        return udpipe.parse(items, reading.udpipe)
    return tokenise(items, reading.language, reading.tokenised)


def _items(inputs: Inputs, reading: Reading, memory: int, progress: Progress) -> Iterator[Any]:
    total, done = sum(source.size for source, _ in inputs) or 1, 0
    empty: list[NoTextError] = []
    for (source, _), items in zip(inputs, _files(inputs, reading, memory), strict=True):
        read = 0.0
        try:
            for number, item in enumerate(items):
                read += _bytes_of(item)
                if callable(item) or isinstance(item, str) or number % 500 == 0:
                    # How much a packed file holds is not known until its end.
                    whole = read + 3 * source.size if source.is_packed else max(read, source.size)
                    progress((done + read / whole * source.size) / total, f"Reading {source.name}")
                yield item
        except NoTextError as error:
            empty.append(error)
            if len(empty) == len(inputs):
                raise empty[0] from None
        done += source.size
    if empty:
        yield no_text_note(empty)


def no_text_note(errors: list[NoTextError]) -> Note:
    names = first_few([error.source for error in errors])
    return Note(
        f"files skipped, as they have no text that can be read, like scans ({names})", len(errors)
    )


def _files(inputs: Inputs, reading: Reading, memory: int) -> Iterator[Iterator[Any]]:
    """The items of each file. Those in slow formats are read ahead, side by side."""
    slow = [
        # A process may have been started in another folder.
        (replace(source, path=source.path.absolute()), format)
        for source, format in inputs
        if _may_be_read_ahead(source, format)
    ]
    sizes = [source.size for source, _ in slow]
    has_room = THREADS > 1 and memory >= THREADS * _MEMORY_PER_PROCESS
    is_ahead = has_room and sum(sizes) - max(sizes, default=0) >= WORTH_PROCESSES
    results = in_processes(partial(_read_whole, reading), slow) if is_ahead else None
    for source, format in inputs:
        if results and _may_be_read_ahead(source, format):
            yield _replayed(next(results))
        else:
            yield _read(source, format, reading)


def _may_be_read_ahead(source: Source, format: Format) -> bool:
    return format.is_slow and source.content is None and source.size < _LARGEST_READ_AHEAD


def _read_whole(reading: Reading, file: tuple[Source, Format]) -> list[Any] | NoTextError:
    source, format = file
    items = _read(source, format, reading)
    try:
        return list(chunked(items) if format.yields == "tokens" else items)
    except NoTextError as error:
        return error


def _replayed(result: list[Any] | NoTextError) -> Iterator[Any]:
    if isinstance(result, NoTextError):
        raise result
    yield from result


def _bytes_of(item: Any) -> float:
    """About how much of its file an item took."""
    if isinstance(item, str):
        return len(item)
    return _BYTES_PER_BLOCK if callable(item) else _BYTES_PER_ITEM


def _read(source: Source, format: Format, reading: Reading) -> Iterator[Any]:
    add_metadata = partial(_add_metadata, source.metadata, source.path_metadata)
    has_metadata = bool(source.metadata or source.path_metadata)
    yield add_metadata(Document(source.label))
    items = format.read(source, reading)
    for item in cleaned(items, source, reading) if format.yields == "text" else items:
        if has_metadata and isinstance(item, Document):
            item = add_metadata(item)
        elif has_metadata and callable(item):
            item = partial(_read_chunk, item, add_metadata)
        yield item


def _add_metadata(
    overrides: dict[str, str], defaults: dict[str, str], document: Document
) -> Document:
    """Return `document` with `overrides`, and with the lowercase keys of `defaults` that it lacks."""
    metadata = document.metadata | overrides
    stated_keys = {key.lower() for key, value in metadata.items() if value}
    added = {key: value for key, value in defaults.items() if key not in stated_keys}
    return replace(document, metadata=metadata | added)


def _read_chunk(task: ChunkTask, add_metadata: Callable[[Document], Document]) -> TokenChunk:
    chunk = task()
    chunk.documents = list(map(add_metadata, chunk.documents))
    return chunk
