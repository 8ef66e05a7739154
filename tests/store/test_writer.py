import os

import duckdb
import pyarrow as pa

from collox.store.writer import CorpusWriter
from collox.text.chunk import Document
from collox.text.tokens import COLUMN_TYPES


def test_more_tokens_are_written_than_fit_in_memory(stocked, tmp_path, monkeypatch):
    corpus, content = stocked.corpus("planted"), os.urandom(3_000_000)
    blocks = (
        pa.table({"start": [start], **dict.fromkeys(COLUMN_TYPES, (b"",)), "entry": [content]})
        for start in range(25)
    )
    text = corpus.text
    monkeypatch.setattr("collox.store.writer.packed_blocks", lambda tokens: blocks)
    writer = CorpusWriter(tmp_path, memory=250_000_000)
    writer.write_text(text, [Document(*document) for document in corpus.documents])
    writer.write_about(corpus.about)
    writer.close()
    with duckdb.connect(writer.path) as database:
        rows = database.execute("SELECT start, entry FROM tokens").fetchall()
    assert rows == [(start, content) for start in range(25)]
    assert writer.path.stat().st_size < 1.25 * 25 * len(content)
