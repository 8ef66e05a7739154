"""Giving collocations their forms and their examples, as collox or an editor chose them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from collox.candidates.citation.forms import citations, find_typical_forms
from collox.candidates.occurrences import Matches
from collox.candidates.typical import commonest
from collox.entries.dictionary import EXAMPLES, Collocation
from collox.lookup.examples import Example, distinct_best, evenly, example_quality, quoted
from collox.runtime.parallel import spans
from collox.store.corpus import Corpus
from collox.store.labels import LabelStore
from collox.text.tokens import Text

Edits = Mapping[tuple[str, str], Any]
FORM, SENTENCES = "form", "examples"
_TRIED, _AT_ONCE = 200, 500


def _batches(collocations: Sequence[Collocation]) -> Iterator[tuple[list[Collocation], Matches]]:
    """Those of one length at a time, each with some of its occurrences."""
    by_length: dict[int, list[tuple[Collocation, np.ndarray]]] = {}
    for one in collocations:
        if one.positions is not None:
            by_length.setdefault(len(one.positions), []).append(
                (one, one.positions[:, evenly(one.f, _TRIED)])
            )
    for rows in by_length.values():
        for span in spans(len(rows), _AT_ONCE):
            own, samples = zip(*rows[slice(*span)], strict=True)
            yield (
                list(own),
                Matches(np.cumsum([0, *(one.shape[1] for one in samples)]), np.hstack(samples)),
            )


def add_forms(corpus: Corpus, collocations: Sequence[Collocation]) -> None:
    for own, found in _batches(collocations):
        text = corpus.text
        forms = find_typical_forms(text, found)
        for one, words, citation in zip(
            own, forms, citations(text, found).to_pylist(), strict=True
        ):
            one.form = " ".join(words)
            one.citation = citation or one.form
        if len(found.positions) == 2 and not any(text.lexicon.tags):
            _fill_gaps(text, own, found)


def _fill_gaps(text: Text, own: Sequence[Collocation], found: Matches) -> None:
    """Without tags, a citation form knows of no article between its words."""
    first, last = found.positions
    usual = commonest(found.bounds, np.where(last - first > 1, text.words_at(first + 1), -1))
    for one, between in zip(
        own, text.spell(first[usual] + 1, last[usual]).to_pylist(), strict=True
    ):
        if between and between not in one.citation:
            one.citation = one.citation.replace(" ", f" {between}", 1)


def add_examples(
    corpus: Corpus, collocations: Sequence[Collocation], count: int = EXAMPLES
) -> None:
    printed: set[tuple[str, str]] = set()
    for own, found in _batches(collocations):
        quality = example_quality(corpus, found) * _likeness(corpus, own, found)
        first, chosen = found.positions.min(0), []
        for start, stop in zip(found.bounds, found.bounds[1:], strict=False):
            chosen.append(
                [
                    start + row
                    for row in distinct_best(
                        corpus.text, first[start:stop], quality[start:stop], count
                    )
                ]
            )
        examples = iter(
            quoted(corpus, found.positions[:, [row for rows in chosen for row in rows]])
        )
        for one, rows in zip(own, chosen, strict=True):
            one.examples = [next(examples) for _ in rows]
            # An entry should not print one sentence twice.
            one.examples.sort(key=lambda example: (one.headword, example.text) in printed)
            printed.update((one.headword, example.text) for example in one.examples[:1])


def _likeness(corpus: Corpus, own: Sequence[Collocation], found: Matches) -> np.ndarray:
    """How well each occurrence shows the citation form, whose first word may be inflected."""
    low, high = found.positions.min(0), found.positions.max(0)
    spelled = corpus.text.spell(np.maximum(low, high - 12), high + 1).to_pylist()
    cited = np.repeat(
        np.array([one.citation.lower() for one in own], object), np.diff(found.bounds)
    )

    def likeness(words: str, citation: str) -> float:
        if words.endswith(citation.partition(" ")[2]):
            return 1
        return 0.4 if words.rpartition(" ")[2][:3] == citation.rpartition(" ")[2][:3] else 0.003

    return np.array(
        [likeness(words.lower().rstrip(), one) for words, one in zip(spelled, cited, strict=True)]
    )


def apply_edits(corpus: Corpus, collocations: Sequence[Collocation], edits: Edits) -> None:
    """A picked sentence that the corpus no longer has is passed over."""
    for one in collocations:
        one.citation = edits.get((one.key, FORM)) or one.citation
        if (picked := edits.get((one.key, SENTENCES))) is not None and one.positions is not None:
            known = {
                (_letters(example.text), example.source): example
                for example in quoted(corpus, one.positions)[::-1]
            }
            known |= {(letters, ""): example for (letters, _), example in known.items()}
            found = [
                known.get((_letters(text), source)) or known.get((_letters(text), ""))
                for text, source in picked
            ]
            if any(found) or not picked:
                one.examples, one.has_picked_examples = (
                    [example for example in found if example],
                    True,
                )


def pick_example(
    store: LabelStore, corpus: Corpus, one: Collocation, example: Example, is_on: bool
) -> None:
    # Another pick may have been stored since `one` was made.
    apply_edits(corpus, [now := replace(one)], store.edits(corpus.name))
    picked = [other for other in now.printed_examples if other != example] + [example] * is_on
    store.edit(
        corpus.name, one.key, SENTENCES, [(own.text, own.source) for own in picked[:EXAMPLES]]
    )


def _letters(text: str) -> str:
    """Another tokeniser may space a sentence differently."""
    return "".join(text.split())


def capitalised(article: Sequence[Collocation]) -> list[Collocation]:
    """One headword's collocations, with its words as their citation forms write them."""
    if not article:
        return []
    small = article[0].headword
    word = _as_cited(small, [one.citation for one in article])
    return [
        replace(
            one,
            headword=word,
            heading=" ".join(word if part == small else part for part in one.heading.split(" ")),
            collocate=_as_cited(one.collocate, [one.citation]),
        )
        for one in article
    ]


def _as_cited(words: str, citations: Sequence[str]) -> str:
    places = (
        (citation, f" {citation.lower()}".find(f" {words.lower()}")) for citation in citations
    )
    found = Counter(citation[at : at + len(words)] for citation, at in places if at >= 0)
    return max(found, key=lambda spelling: (found[spelling], spelling), default=words)
