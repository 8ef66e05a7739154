"""The occurrences behind a count, as lines of text."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.candidates.occurrences import Hits, Matches
from collox.lookup.examples import GOOD, distinct_best, evenly, example_quality
from collox.store.corpus import Corpus, kept
from collox.store.dataset import Dataset
from collox.text.chunk import PARAGRAPH_START, SENTENCE_START
from collox.text.tokens import Text

CONTEXT_TOKENS = 40
_PARAGRAPH_TOKENS = 200
ORDERS = ("Best examples", "Text order", "Left context", "Right context", "Random order")
_EXAMPLES = 3
_TRIED_FOR_EXAMPLES = 2000


@dataclass(frozen=True)
class Concordance:
    """One line for each hit."""

    corpus: Corpus
    hits: Hits

    @classmethod
    def of_members(cls, corpus: Corpus, positions: np.ndarray) -> Concordance:
        """From members and hits in any order."""
        ordered = np.sort(positions, axis=0)
        return cls(corpus, Hits(ordered[:, np.lexsort(ordered[::-1])]))

    def __len__(self) -> int:
        return len(self.hits)

    def narrowed(self, is_kept: np.ndarray) -> Concordance:
        return Concordance(
            self.corpus, Hits(self.hits.positions[:, is_kept], self.hits.last_tokens[:, is_kept])
        )

    def in_documents(self, is_chosen: np.ndarray) -> Concordance:
        return self.narrowed(is_chosen[self.corpus.text.documents_at(self.hits.first)])

    def lines(self, rows: np.ndarray, as_paragraphs: bool = False) -> pa.Table:
        """The document of each of the lines `rows`, then its text in parts that join to what was
        written: left, word1, between1, word2 and so on, and right."""
        text = self.corpus.text
        start, stop = text.sentences_around(self.hits.first[rows])
        cuts: list[np.ndarray] = []
        names: list[str] = []
        members = zip(self.hits.positions[:, rows], self.hits.last_tokens[:, rows], strict=True)
        for number, (first, last) in enumerate(members, 1):
            cuts += text.written_runs(first, last)
            names += f"word{number}", f"between{number}"
        # Two members may lie in one contraction.
        inner = np.maximum.accumulate(cuts)
        left = np.maximum(start, inner[0] - CONTEXT_TOKENS)
        right = np.minimum(stop, inner[-1] + CONTEXT_TOKENS)
        if as_paragraphs:
            left, right = _paragraphs_around(text, left, right)
        pieces = (text.spell(*span) for span in pairwise([left, *inner, right]))
        parts = dict(zip(["left", *names[:-1], "right"], pieces, strict=True))
        documents = [self.corpus.documents[index][0] for index in text.documents_at(start)]
        return pa.table({"document": pa.array(documents, pa.string()), **parts})

    @cached_property
    def examples(self) -> dict[int, bool]:
        """The lines with the best sentences, best first, and whether each is fit to quote."""
        tried = evenly(len(self), _TRIED_FOR_EXAMPLES)
        quality = example_quality(
            self.corpus, Matches(np.array([0, len(tried)]), self.hits.positions[:, tried])
        )
        best = distinct_best(self.corpus.text, self.hits.first[tried], quality, _EXAMPLES)
        return {int(tried[row]): bool(quality[row] >= GOOD) for row in best}

    def order(self, by: str) -> np.ndarray:
        """The line numbers in one of the ORDERS."""
        return self._orders(by)

    @cached_property
    def _orders(self) -> Callable[[str], np.ndarray]:
        # Each page of lines asks again, and a million take a while to sort.
        return lru_cache(1)(self._ordered)

    def _ordered(self, by: str) -> np.ndarray:
        lines, text = np.arange(len(self), dtype=np.int32), self.corpus.text
        if by == "Best examples":
            best = np.array(list(self.examples), np.int32)
            return np.concatenate([best, np.delete(lines, best)])
        if by == "Text order":
            return lines
        if by == "Random order":
            return np.random.default_rng(0).permutation(lines)
        start, stop = text.sentences_around(self.hits.first)
        neighbours = (
            self.hits.first - step if by == "Left context" else self.hits.last + step
            for step in (3, 2, 1)
        )
        # Words are numbered in alphabetical order, and the sentence's edge comes before them.
        return np.lexsort(
            [
                np.where((at >= start) & (at < stop), text.words_at(at % len(text)), -1)
                for at in neighbours
            ]
        )

    def forms(self) -> list[tuple[str, int]]:
        """The ways that the members are written, commonest first."""
        text = self.corpus.text
        entries = text.tokens.entry[self.hits.positions]
        members = {str(number): column for number, column in enumerate(entries)}
        distinct = pa.table(members).group_by(list(members)).aggregate([([], "count_all")])
        forms = (text.lexicon.entries["form"].take(distinct[name]).to_pylist() for name in members)
        found = Counter[str]()
        for *words, count in zip(*forms, distinct["count_all"].to_pylist(), strict=True):
            found[" ".join(words)] += count
        return sorted(found.items(), key=lambda item: item[::-1], reverse=True)

    def bare_table(self, rows: np.ndarray) -> pa.Table:
        """The lines `rows` as their document and the usual three columns."""
        lines = self.lines(rows)
        nothing = pa.scalar("", pa.large_string())
        node = pc.binary_join_element_wise(*lines.columns[2:-1], nothing)
        parts = {"left": lines["left"], "node": node, "right": lines["right"]}
        trimmed = {name: pc.utf8_trim_whitespace(part) for name, part in parts.items()}
        return pa.table({"document": lines["document"], **trimmed})

    def table(self, rows: np.ndarray) -> pa.Table:
        """The same with their documents' metadata."""
        lines = self.bare_table(rows)
        documents = [
            self.corpus.documents[index][1]
            for index in self.corpus.text.documents_at(self.hits.first[rows])
        ]
        return pa.table(
            {
                name: pa.array([metadata.get(name) for metadata in documents], pa.string())
                for name in self.corpus.metadata_keys
            }
            | dict(zip(lines.column_names, lines.columns, strict=True))
            | {
                "good_example": np.array(
                    [self.examples.get(row, False) for row in rows.tolist()], np.int8
                )
            }
        )


def _paragraphs_around(text: Text, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """These runs of tokens, widened to their paragraphs. Where one is very long or is not marked,
    they get the whole sentences that are near, in the same document."""
    found = []
    for start, stop, document in zip(left, right, text.documents_at(left), strict=True):
        first, end = text.document_bounds[document : document + 2]
        near = np.arange(max(first, start - _PARAGRAPH_TOKENS), min(end, stop + _PARAGRAPH_TOKENS))
        flags = text.tokens.flags[near]
        sentences = near[flags & SENTENCE_START > 0].tolist() + (
            [end] if near[-1] + 1 == end else []
        )
        paragraphs = near[flags & PARAGRAPH_START > 0]
        found.append(
            (
                max(paragraphs[paragraphs <= start], default=min([start, *sentences])),
                min(paragraphs[paragraphs >= stop], default=max([stop, *sentences])),
            )
        )
    return np.array(found, np.int64).reshape(-1, 2).T


@kept(8)
def concordance(dataset: Dataset, key: int) -> Concordance:
    """The f occurrences of the candidate with this key."""
    return Concordance(dataset.corpus, dataset.finder().hits(key))
