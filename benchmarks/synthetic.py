"""Seeded corpora of any size, with the vocabulary growth and the collocations of real text."""

import zipfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.runtime.parallel import in_order

WORDS = 4_000_000
CHUNK = 1_000_000
_FUNCTION_WORDS = 120
_CLOSED = ["DET", "ADP", "PRON", "ADP", "AUX", "CCONJ", "PART", "SCONJ"]
_OPEN = ["NOUN", "VERB", "NOUN", "ADJ", "PROPN", "NOUN", "ADV", "VERB", "ADJ", "NOUN", "NUM"]
_TAGS = [*_CLOSED, *_OPEN, "PUNCT"]
_RELATIONS = {
    **{"DET": "det", "ADP": "case", "PRON": "nsubj", "AUX": "aux", "CCONJ": "cc", "PART": "mark"},
    **{"SCONJ": "mark", "VERB": "advcl", "ADJ": "amod", "ADV": "advmod", "NUM": "nummod"},
    "PUNCT": "punct",
}
_NOMINAL = ["nsubj", "obj", "obl", "nmod", "compound"]
_FULL_STOP, _COMMA = WORDS, WORDS + 1


@cache
def _vocabulary() -> tuple[np.ndarray, pa.Array, np.ndarray]:
    """Cumulative probabilities (Zipf's law, steeper among rare words), lemmas and tags."""
    rank = np.arange(WORDS)
    weights = 1 / ((rank + 2.7) * (1 + rank / 9000) ** 0.9)
    syllables = pa.array(
        ["", *(consonant + vowel for consonant in "bcdfghklmnprstvz" for vowel in "aeiou")]
    )
    digits = [
        np.where(rank >= 80**place * (place > 0), 1 + rank // 80**place % 80, 0)
        for place in range(4)
    ]
    lemmas = pa.concat_arrays([_joined(*map(syllables.take, digits)), pa.array([".", ","])])
    tags = np.where(rank < _FUNCTION_WORDS, rank % len(_CLOSED), len(_CLOSED) + rank % len(_OPEN))
    return np.cumsum(weights) / weights.sum(), lemmas, np.append(tags, [len(_TAGS) - 1] * 2)


def frequent_words() -> list[str]:
    """Twelve words, from the commonest to the rare."""
    return (
        _vocabulary()[1]
        .take(np.geomspace(1, 30_000, 12).astype(int) - 1 + np.arange(12))
        .to_pylist()
    )


def _joined(*parts: pa.Array | str) -> pa.Array:
    return pc.binary_join_element_wise(*parts, "")


def _where(condition: np.ndarray, text: pa.Array | str, otherwise: pa.Array | str = "") -> pa.Array:
    return pc.if_else(condition, text, otherwise)


class _Chunk:
    def __init__(self, number: int) -> None:
        draw = np.random.default_rng(number)
        cumulative, lemmas, tags = _vocabulary()
        starts = np.concatenate([[0], np.cumsum(4 + draw.gamma(2.2, 7.5, CHUNK // 10).astype(int))])
        starts = starts[starts < CHUNK - 4]
        lengths = np.diff(starts, append=CHUNK)
        self.place, length = (
            np.arange(CHUNK) - np.repeat(starts, lengths) + 1,
            np.repeat(lengths, lengths),
        )
        self.is_last = self.place == length
        self.opens_document = np.isin(np.arange(CHUNK), starts[::100])

        word = np.searchsorted(cumulative, draw.random(CHUNK))
        # A fifth of the words are one of the favourite followers of the word before.
        bound = np.flatnonzero(draw.random(CHUNK) < 0.2)
        favourite = (
            word[bound - 1] * 0.6180339887 + draw.geometric(0.25, len(bound)) * 0.7548776662
        ) % 1
        word[bound] = np.searchsorted(cumulative, favourite)
        word[draw.random(CHUNK) < 0.06] = _COMMA
        word[self.is_last] = _FULL_STOP

        self.lemma, self.tag = lemmas.take(word), pa.array(_TAGS).take(tags[word])
        self.is_mark = word >= WORDS
        ending = np.where(
            (word >= _FUNCTION_WORDS) & ~self.is_mark,
            draw.choice(4, CHUNK, p=[0.6, 0.25, 0.1, 0.05]),
            0,
        )
        form = _joined(self.lemma, pa.array(["", "s", "ed", "ing"]).take(ending))
        self.form = _where(self.place == 1, pc.utf8_capitalize(form), form)
        self.features = pa.array(
            ["_", "Number=Plur", "Mood=Ind|Tense=Past|VerbForm=Fin", "Tense=Pres|VerbForm=Part"]
        ).take(ending)
        root = (length + 1) // 2
        head = self.place + np.sign(root - self.place) * np.minimum(
            draw.geometric(0.5, CHUNK), abs(root - self.place)
        )
        self.head = np.where(self.place == root, 0, head)
        usual = pa.array([_RELATIONS.get(tag) for tag in _TAGS]).take(tags[word])
        self.relation = _where(
            self.head == 0,
            "root",
            pc.coalesce(usual, pa.array(_NOMINAL).take(draw.integers(0, 5, CHUNK))),
        )

    def spelled(self, format: str) -> pa.Array:
        """What each token adds to a file of this format."""
        form, lemma, tag, first, last, opens = (
            self.form,
            self.lemma,
            self.tag,
            self.place == 1,
            self.is_last,
            self.opens_document,
        )
        if format in ("conllu", "conllx", "cupt"):
            place, head = (
                pa.array(numbers).cast(pa.string()) for numbers in (self.place, self.head)
            )
            misc = _where(np.roll(self.is_mark, -1), "SpaceAfter=No", "_")
            row = pc.binary_join_element_wise(
                place, form, lemma, tag, "_", self.features, head, self.relation, "_", misc, "\t"
            )
            return _joined(
                _where(opens, "# newdoc\n"),
                row,
                "\t*\n" if format == "cupt" else "\n",
                _where(last, "\n"),
            )
        if format == "vertical":
            return _joined(
                _where(opens, "<doc>\n"),
                _where(first, "<s>\n"),
                form,
                "\t",
                tag,
                "\t",
                lemma,
                "\n",
                _where(last, "</s>\n"),
            )
        if format == "tei":
            return _joined(
                _where(first, "<s>"),
                '<w lemma="',
                lemma,
                '" pos="',
                tag,
                '">',
                form,
                "</w>",
                _where(last, "</s>\n"),
            )
        if format == "word_tag":
            return _joined(form, "_", tag, _where(last, "\n", " "))
        before, after = {
            "text": ("", "\n\n"),
            "text_table": ('1999,"', '"\n'),
            "docx": ("<p><r><t>", "</t></r></p>"),
        }[format]
        ends_paragraph = np.roll(opens, -1)
        return _joined(
            _where(opens, before),
            _where(self.is_mark | opens, "", " "),
            form,
            _where(ends_paragraph, after),
        )


_FRAMES = {
    "tei": (".xml", b"<TEI><text>", b"</text></TEI>"),
    "docx": (".docx", b'<document xmlns="w">', b"</document>"),
    "text_table": (".csv", b"year,text\n", b""),
    "vertical": (".vrt", b"", b""),
    **dict.fromkeys(("text", "word_tag"), (".txt", b"", b"")),
}


def _content(format: str, millions: int) -> Iterator[bytes]:
    def spell(number: int) -> bytes:
        pieces = _Chunk(number).spelled(format)
        return (
            pc.binary_join(pa.ListArray.from_arrays([0, CHUNK], pieces), "")[0]
            .as_buffer()
            .to_pybytes()
        )

    _vocabulary()
    _, opening, closing = _FRAMES.get(format, ("", b"", b""))
    yield opening
    yield from in_order(spell, range(millions))
    yield closing


def corpus(folder: Path, millions: int, format: str = "conllu") -> Path:
    """The file with this many million tokens, made if it is not there yet."""
    path = folder / f"{format}-{millions}M{_FRAMES.get(format, (f'.{format}',))[0]}"
    if not path.exists():
        partial = path.with_suffix(".partial")
        if format == "docx":
            with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED) as package:
                package.writestr("word/document.xml", b"".join(_content(format, millions)))
        else:
            with partial.open("wb") as file:
                file.writelines(_content(format, millions))
        partial.rename(path)
    return path


def tables(rows: int) -> tuple[np.ndarray, np.ndarray, np.ndarray, int]:
    """f, f1, f2 and N of as many pairs, with Zipfian margins."""
    draw = np.random.default_rng(0)
    f = draw.zipf(2, rows).clip(max=10**5)
    f1, f2 = (f + (10 ** draw.uniform(0, 6.5, rows)).astype(np.int64) for _ in range(2))
    return f, f1, f2, 200_000_000


def count_table(folder: Path, rows: int, format: str) -> Path:
    path = folder / f"{format}-{rows}{'.cnt' if format == 'nsp' else '.ds'}"
    *counts, n = tables(rows)
    header, row = (
        (f"{n}\n", "w{0}<>v{0}<>{1} {2} {3}\n")
        if format == "nsp"
        else ("l1\tl2\tf\tf1\tf2\tN\n", "w{0}\tv{0}\t{1}\t{2}\t{3}\t" + f"{n}\n")
    )
    path.write_text(header + "".join(map(row.format, range(rows), *counts, strict=True)))
    return path
