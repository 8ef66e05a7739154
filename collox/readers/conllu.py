"""CoNLL-U and CoNLL-X treebanks, read in blocks of whole sentences that can be parsed side by side."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.errors import InputError, MalformedError
from collox.readers import conllu_plus, conllu_scan
from collox.readers.settings import Reading
from collox.readers.sources import Source
from collox.text.chunk import MALFORMED, PARAGRAPH_START, ChunkTask, Document, TokenChunk

BLOCK_BYTES = 30 << 20
"""The C library reuses memory for up to 32 MB, and asks the system anew for more."""
LONGEST_SENTENCE_BYTES = 256 << 20
_SENTENCE_END = re.compile(rb"[^\r\n][ \t]*(?:\r\n|\r|\n)(?=[ \t]*\r?\n|[ \t]*\r\r|1\t)")
_METADATA = re.compile(r"#\s*(?:(newdoc)\b|meta::)\s*([^=]*?)\s*(?:=\s*(.*))?")


@dataclass(frozen=True)
class _Block:
    source: Source
    start: int
    """Its offset in the file, once that is unpacked and in UTF-8."""
    length: int
    content: bytes | None = None
    """None when any worker can read it straight from the file."""


def recognises(lines: list[str], columns: int = 10) -> bool:
    if declared := conllu_plus.declared(lines[0]):
        return (conllu_plus.EXPRESSIONS in declared) == (columns > len(conllu_plus.COLUMNS))
    rows = [line.rstrip().split("\t") for line in lines if line[0] not in "#<"]
    return 2 * sum(
        len(row) == columns and row[0].isdecimal() and not row[5].isdecimal() for row in rows
    ) > len(rows)


def read(
    source: Source, reading: Reading, columns: int = 10, link_column: int = conllu_scan.DEPREL
) -> Iterator[ChunkTask]:
    in_place = not source.is_packed and _is_as_scanned(source, reading, columns)
    for block in _ranges(source) if in_place else _streamed(source, reading, columns):
        yield partial(_parse, block, reading, columns, link_column)


def _is_as_scanned(source: Source, reading: Reading, columns: int) -> bool:
    """Whether the scanner can take the file's own bytes."""
    is_utf8 = codecs.lookup(source.encoding(reading.encoding)).name in ("utf-8", "utf-8-sig")
    return is_utf8 and not conllu_plus.other_columns(source, reading, columns)


def _sentence_end(source: Source, text: bytes, start: int, reach: int) -> int | None:
    """Where a block may be cut, if that is within `text`."""
    if found := _SENTENCE_END.search(text, start):
        return found.end()
    if reach > LONGEST_SENTENCE_BYTES:
        limit = LONGEST_SENTENCE_BYTES >> 20
        raise InputError(source.name, f"a sentence may take at most {limit} MB.")
    return None


def _ranges(source: Source) -> Iterator[_Block]:
    size, start = source.size, 0
    with source.open() as stream:
        while True:
            stop, reach = start + BLOCK_BYTES, 1 << 16
            while stop < size:
                stream.seek(stop)
                text = stream.read(reach)
                if (cut := _sentence_end(source, text, 0, reach)) or len(text) < reach:
                    stop += cut or len(text)
                    break
                reach *= 8
            yield _Block(source, start, min(stop, size) - start)
            if (start := stop) >= size:
                return


def _utf8_pieces(source: Source, reading: Reading, columns: int) -> Iterator[bytes]:
    if declared := conllu_plus.other_columns(source, reading, columns):
        lines = conllu_plus.in_usual_order(source, reading, declared, columns)
        yield from iter(lambda: "".join(islice(lines, BLOCK_BYTES // 100 + 1)).encode(), b"")
    elif _is_as_scanned(source, reading, columns):
        with source.open() as stream:
            yield from iter(partial(stream.read, BLOCK_BYTES), b"")
    else:
        with source.open_text(reading.encoding) as text:
            yield from iter(lambda: text.read(BLOCK_BYTES).encode(), b"")


def _streamed(source: Source, reading: Reading, columns: int) -> Iterator[_Block]:
    start, held = 0, b""
    for piece in _utf8_pieces(source, reading, columns):
        cut = _sentence_end(source, piece, 0, len(held)) if held else None
        if cut is None:
            held += piece
            continue
        content, held = held + piece[:cut], piece[cut:]
        yield _Block(source, start, len(content), content)
        start += len(content)
    yield _Block(source, start, len(held), held)


def _load(block: _Block, reading: Reading) -> bytearray:
    """The block as valid UTF-8 with LF line ends, padded for the scanner."""
    if block.content is None:
        text = bytearray(block.length + len(conllu_scan.PADDING))
        with block.source.open() as stream:
            stream.seek(block.start)
            stream.readinto(memoryview(text)[: block.length])  # type: ignore[attr-defined]
        text[block.length :] = conllu_scan.PADDING
    else:
        text = bytearray(block.content) + conllu_scan.PADDING
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if codecs.BOM_UTF8[:1] in text:
        text = text.removeprefix(codecs.BOM_UTF8).replace(b"\n" + codecs.BOM_UTF8, b"\n")
    try:
        _slices(text, np.array([[0, len(text)]]))
    except pa.ArrowInvalid:
        raise block.source.wrong_encoding(reading.encoding) from None
    if b"\0" in text:
        raise block.source.wrong_encoding(reading.encoding)
    return text


def _slices(text: bytearray, spans: np.ndarray) -> pa.Array:
    """The strings at ascending spans of the text."""
    bounds = np.append(spans.ravel(), len(text)).astype(np.int64)
    buffers = [None, pa.py_buffer(bounds), pa.py_buffer(text)]
    with_gaps = pa.Array.from_buffers(pa.large_binary(), len(bounds) - 1, buffers)
    wanted = with_gaps[:1] if len(spans) == 1 else with_gaps.take(np.arange(0, len(with_gaps), 2))
    return wanted.cast(pa.large_string())


def _parse(block: _Block, reading: Reading, columns: int, link_column: int) -> TokenChunk:
    text = _load(block, reading)
    found = conllu_scan.scan(text, columns, link_column)
    if len(found.faults) and not reading.skip_bad_sentences:
        raise _fault(block, reading, text, columns, *found.faults[0].tolist())
    is_paragraph = np.frombuffer(text, np.uint8)[found.comments[:, 1] + len("# new")] == ord("p")
    chunk = TokenChunk(
        _slices(text, found.entry_spans),
        _slices(text, found.relation_spans).to_pylist(),
        found.entry,
        found.head,
        found.relation,
        found.flags,
        _documents(block, text, found.comments[~is_paragraph]),
    )
    _add_written_forms(chunk, text, found.contractions)
    paragraphs = found.comments[is_paragraph, 0]
    paragraphs = paragraphs[paragraphs < len(found.flags)]
    found.flags[paragraphs[found.flags[paragraphs] != conllu_scan.BAD]] |= PARAGRAPH_START
    if len(found.faults):
        chunk.notes[MALFORMED] = len(found.faults)
        return chunk.select(found.flags != conllu_scan.BAD)
    return chunk


def _add_written_forms(chunk: TokenChunk, text: bytearray, contractions: np.ndarray) -> None:
    """Give the first word of each contraction an entry that holds the written form."""
    # A range in a skipped sentence may have no words after it.
    followed = np.diff(contractions[:, 0], append=len(chunk.entry)) > 0
    contractions = contractions[followed]
    hosts = contractions[:, 0]
    written = _slices(text, contractions[:, 1:])
    tab = pa.scalar("\t", pa.large_string())
    joined = pc.binary_join_element_wise(chunk.entries.take(chunk.entry[hosts]), written, tab)
    encoded = joined.dictionary_encode()
    chunk.entry[hosts] = len(chunk.entries) + encoded.indices.to_numpy()
    chunk.entries = pa.concat_arrays([chunk.entries, encoded.dictionary])


def _documents(block: _Block, text: bytearray, comments: np.ndarray) -> list[Document]:
    documents = [Document(block.source.name)] if block.start == 0 else []
    for position, start, stop in comments.tolist():
        if not (found := _METADATA.fullmatch(text[start:stop].decode())):
            continue
        is_newdoc, key, value = found.groups("")
        if is_newdoc and key in ("id", ""):
            documents.append(Document(value or block.source.name, start=position))
        elif documents and documents[-1].start == position:
            documents[-1].metadata[key] = value
    return documents


def _fault(
    block: _Block, reading: Reading, text: bytearray, columns: int, offset: int, kind: int
) -> InputError:
    fields = text[offset : text.index(b"\n", offset)].decode().split("\t")
    if kind == conllu_scan.WRONG_COLUMNS:
        problem = f"expected {columns} columns separated by tabs, but found {len(fields)}."
    elif kind == conllu_scan.WRONG_ID:
        problem = f"the word number '{fields[0][:20]}' does not follow the one before."
    elif kind == conllu_scan.WRONG_HEAD:
        problem = f"the head '{fields[6][:20]}' is not another word of this sentence."
    else:
        problem = "the word is empty."
    line = _lines_before(block, reading, columns) + text.count(b"\n", 0, offset) + 1
    return MalformedError(block.source.name, problem, line)


def _lines_before(block: _Block, reading: Reading, columns: int) -> int:
    """Counted only when there is a fault to report."""
    line_feeds, returns, left = 0, 0, block.start
    for piece in _utf8_pieces(block.source, reading, columns):
        line_feeds += piece.count(b"\n", 0, left)
        returns += piece.count(b"\r", 0, left)
        if (left := left - len(piece)) <= 0:
            break
    return max(line_feeds, returns)
