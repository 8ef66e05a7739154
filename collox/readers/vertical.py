"""One token a line: CWB and Sketch Engine vertical files, and TreeTagger's output."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.errors import MalformedError
from collox.readers.settings import Reading
from collox.readers.sources import Source
from collox.readers.vertical_columns import Columns, cells_by_column, guessed_columns, is_numeric
from collox.readers.vertical_markup import MARKUP, Line, Start, Structure
from collox.text.chunk import (
    NO_SPACE_AFTER,
    PARAGRAPH_START,
    SENTENCE_START,
    ChunkTask,
    Document,
    Paragraph,
    TokenChunk,
    joined_entries,
)
from collox.text.strings import split_lines

BLOCK_CHARACTERS = 24_000_000
_SAMPLE_LINES = 3000
_STOPS = (".", "!", "?", "!?")


def recognises(lines: list[str]) -> bool:
    rows = [line.rstrip().split("\t") for line in lines if not MARKUP.fullmatch(line)]
    if not rows or sum(0 < len(row[0].split(maxsplit=1)) < 2 for row in rows) < 0.9 * len(rows):
        return False
    # A transcript has speakers and sentences where this has words and tags.
    is_spoken = 2 * sum(len(row[0]) > 1 and row[0][-1] == ":" for row in rows) > len(rows)
    most_words = 2.5 if len(rows) < len(lines) else 1.3
    if is_spoken or any(
        len(" ".join(cells).split()) > most_words * len(cells) for cells in cells_by_column(rows)
    ):
        return False
    if len(rows) < len(lines):
        return True
    width, count = Counter(map(len, rows)).most_common(1)[0]
    if width < 2 or count <= 0.9 * len(rows):
        return False
    where, columns = guessed_columns(rows), cells_by_column(rows)
    # Columns of numbers make it a table of counts, unless one numbers the words.
    if not where["form"] and any(map(is_numeric, columns)):
        return False
    tags = columns[where["tag"]] if "tag" in where else ()
    has_tags = 2 * sum(
        not (tag.islower() or tag.istitle() or tag.isdecimal()) or len(tag) < 3 for tag in tags
    ) > len(rows)
    return "lemma" in where or has_tags or 0 < 4 * len(set(tags)) < len(set(columns[where["form"]]))


def read(source: Source, reading: Reading) -> Iterator[ChunkTask]:
    sample = [line for _, line in islice(source.lines(reading.encoding), _SAMPLE_LINES)]
    texts = [line for line in sample if line.strip()]
    columns, structure = Columns.of(source, texts, reading.columns), Structure(source.name, texts)
    is_marked = structure.has_sentences or len(texts) < 0.995 * len(sample) - 2
    held, due = pa.array([], pa.large_string()), list[Start]()
    for first, block in chain(source.blocks(reading.encoding, BLOCK_CHARACTERS), [(0, "</s>")]):
        lines = pa.concat_arrays([held, split_lines(block)])
        encoded = lines.dictionary_encode()
        distinct, number = encoded.dictionary, encoded.indices.to_numpy()
        sort = (sorts := _sorts(distinct, structure, columns, is_marked))[number]
        if not reading.skip_bad_sentences and len(bad := np.flatnonzero(sort == Line.MALFORMED)):
            raise MalformedError(source.name, "too few columns.", first - len(held) + int(bad[0]))
        ends, starts = structure.follow(lines, sort)
        # The last sentence may go on in the next block, and the last paragraph may start there.
        whole = int(np.flatnonzero(ends).max(initial=-1)) + 1
        last = np.flatnonzero(sort[:whole] <= Line.PLACEHOLDER).max(initial=-1)
        held, starts = lines[whole:], due + starts
        due = [(-1, Paragraph())] * any(at >= last for at, _ in starts[-1:])
        if last >= 0 or starts or (sort[:whole] == Line.MALFORMED).any():
            yield partial(_chunk, columns, distinct, sorts, number[:whole], ends[:whole], starts)


def _sorts(lines: pa.Array, structure: Structure, columns: Columns, is_marked: bool) -> np.ndarray:
    sorts, forms = structure.sorts(lines), columns.forms(lines)
    sorts[(sorts == Line.TOKEN) & np.asarray(forms.is_null())] = Line.MALFORMED
    if not is_marked:
        sorts[(sorts == Line.TOKEN) & np.asarray(pc.is_in(forms, pa.array(_STOPS)))] = Line.STOP
    return sorts


def _chunk(
    columns: Columns,
    distinct: pa.Array,
    sorts: np.ndarray,
    number: np.ndarray,
    ends: np.ndarray,
    starts: list[Start],
) -> TokenChunk:
    sort, sentence = sorts[number], np.cumsum(ends, dtype=np.int32) - ends
    tokens = np.flatnonzero(sort <= Line.PLACEHOLDER)
    # With one more at each end, for what stands before the first token and after the last.
    own = np.concatenate([[-1], sentence[tokens], [-1]])
    flags = (own != np.roll(own, 1)) * np.uint8(SENTENCE_START)
    glue = np.flatnonzero(sort == Line.GLUE)
    before = np.searchsorted(tokens, glue)
    flags[before[own[before] == sentence[glue]]] |= NO_SPACE_AFTER
    places, documents = np.searchsorted(tokens, [line for line, _ in starts]), []
    for place, (_, item) in zip(places.tolist(), starts, strict=True):
        if isinstance(item, Document):
            documents.append(replace(item, start=place))
        else:
            flags[place + 1] |= PARAGRAPH_START

    is_token, is_placeholder = sorts < Line.PLACEHOLDER, sorts == Line.PLACEHOLDER
    marks = pc.replace_substring(
        pc.utf8_trim_whitespace(distinct.filter(is_placeholder)), "\t", " "
    )
    entries = [
        joined_entries(columns.fields(distinct.filter(is_token))),
        joined_entries({"form": marks, "lemma": marks, "tag": pa.scalar("PUNCT", marks.type)}),
    ]
    entry = np.where(is_token, np.cumsum(is_token), is_token.sum() + np.cumsum(is_placeholder)) - 1
    chunk = TokenChunk.unparsed(
        pa.concat_arrays(entries), entry.astype(np.int32)[number[tokens]], flags[1:-1], documents
    )
    return chunk.without_malformed(own[1:-1], sentence[sort == Line.MALFORMED])
