"""What a candidate's occurrences say about it: how it is written, and how widely it is used."""

import numpy as np
import pyarrow as pa

from collox.candidates.citation.forms import citations
from collox.candidates.expressions import longer_expressions
from collox.candidates.occurrences import Matches, Occurrences
from collox.runtime.compiled import compiled
from collox.text.tokens import Text


def describe(text: Text, found: Occurrences, members: Matches) -> dict[str, np.ndarray | pa.Array]:
    """Each candidate's commonest forms and their lemmas, spread, distance and longer expression."""
    expression, share = longer_expressions(text, found, 2)
    return {
        **spellings(text, found),
        **spread(text, found),
        **{"expression": expression, "expression_share": share},
        "citation": citations(text, members),
    }


def spread(text: Text, found: Occurrences) -> dict[str, np.ndarray]:
    documents, dp = _spread(
        found.bounds, found.first, text.document_bounds, *text.derived(_signposts)
    )
    return {"range": documents, "dp": dp, "mean_distance": found.mean_distances}


def _signposts(text: Text) -> tuple[np.ndarray, int]:
    """The document at every 2**shift tokens, which spares a binary search, and that shift."""
    shift = max(0, int(np.log2(len(text) / len(text.document_bounds))) - 1)
    return text.documents_at(np.arange(0, len(text), 1 << shift)), shift


def spellings(text: Text, found: Occurrences) -> dict[str, pa.Array]:
    lexicon, entry = text.lexicon, text.tokens.entry
    example, _ = commonest_spelling(*found, entry, lexicon.form_of)
    first = found.first[example]
    one, two = (lexicon.entries.take(entry[at]) for at in (first, first + found.gap[example]))
    return {
        **{"form1": one["form"], "form2": two["form"]},
        **{"lemma1": one["lemma"], "lemma2": two["lemma"]},
    }


@compiled
def commonest_spelling(
    bounds: np.ndarray, first: np.ndarray, gap: np.ndarray, entry: np.ndarray, form_of: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each candidate, an occurrence with its commonest two forms, and their entropy in bits.
    A tie goes to the later in the alphabet, which prefers small letters to capitals."""
    example, entropy = np.empty(len(bounds) - 1, np.int64), np.zeros(len(bounds) - 1)
    start = bounds[0]
    # Fetching first, in a loop with no branches, lets the memory reads overlap.
    spellings = np.empty(bounds[-1] - start, np.int64)
    for row in range(start, bounds[-1]):
        one, two = form_of[entry[first[row]]], form_of[entry[first[row] + gap[row]]]
        spellings[row - start] = (np.int64(one) << 32) | two
    seen = np.empty((len(spellings), 3), np.int64)
    for item in range(len(example)):
        distinct = 0
        for row in range(bounds[item], bounds[item + 1]):
            at = 0
            while at < distinct and seen[at, 0] != spellings[row - start]:
                at += 1
            if at == distinct:
                seen[at, 0], seen[at, 1], seen[at, 2] = spellings[row - start], 0, row
                distinct += 1
            seen[at, 1] += 1
        best = 0
        for at in range(distinct):
            if (seen[at, 1], seen[at, 0]) > (seen[best, 1], seen[best, 0]):
                best = at
            share = seen[at, 1] / (bounds[item + 1] - bounds[item])
            entropy[item] -= share * np.log2(share)
        example[item] = seen[best, 2]
    return example, entropy


@compiled
def _spread(
    bounds: np.ndarray,
    first: np.ndarray,
    document_bounds: np.ndarray,
    nearby: np.ndarray,
    shift: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Range, and Gries's DP = ½ Σ|found − expected| = 1 − Σ min(found, expected)."""
    documents, dp = np.zeros(len(bounds) - 1, np.int64), np.ones(len(bounds) - 1)
    tokens = document_bounds[-1]
    for item in range(len(dp)):
        row, stop = bounds[item], bounds[item + 1]
        while row < stop:
            document, start = nearby[first[row] >> shift], row
            while document_bounds[document + 1] <= first[row]:
                document += 1
            while row < stop and first[row] < document_bounds[document + 1]:
                row += 1
            expected = (document_bounds[document + 1] - document_bounds[document]) / tokens
            dp[item] -= min((row - start) / (stop - bounds[item]), expected)
            documents[item] += 1
        dp[item] = max(dp[item], 0.0)
    return documents, dp
