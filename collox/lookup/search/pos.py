"""Resolve the CQL attribute `pos` to the corpus's own tags or to the universal ones."""

import re
from dataclasses import replace
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.lookup.search.attributes import evaluate_test, get_attribute
from collox.lookup.search.regexes import match_values
from collox.lookup.search.syntax import QueryError, Test
from collox.store.corpus import Corpus
from collox.text.words import UPOS


def get_own_tag_attribute(corpus: Corpus) -> str:
    """Return `tag`, or `upos` for a corpus of format 1, which has one column of tags."""
    return "tag" if "tag" in corpus.text.lexicon.entries.column_names else "upos"


def resolve_pos(corpus: Corpus, test: Test, query: str) -> tuple[Test, str | None]:
    """Return `test` with `pos` replaced by `tag` or `upos`, and a notice if that may surprise.

    Raises `QueryError` for a pattern that was evidently written for a tagset that `corpus` lacks.
    """
    if test.attribute not in ("pos", "tag"):
        return test, None
    is_pos = test.attribute == "pos"
    own_test = replace(test, attribute=get_own_tag_attribute(corpus)) if is_pos else test
    universal_test = replace(test, attribute="upos")
    if is_pos:
        # In an untagged corpus, report missing parts of speech rather than missing original tags.
        get_attribute(corpus, "upos")
    own_tags = get_attribute(corpus, own_test.attribute).values
    if _lists_universal_tags(test):
        if not is_pos:
            return test, None
        return universal_test, _describe_ambiguity(corpus, own_test, universal_test, query)
    if not set(own_tags.to_pylist()) <= {*UPOS, "", "_"}:
        return own_test, None

    # Evaluating the test also reports an invalid pattern at its position in the query.
    evaluate_test(corpus, own_test, query)
    is_match = match_values(
        pc.utf8_lower(UPOS) if test.ignores_case else pa.array(UPOS),
        test.pattern,
        is_lowercased=test.ignores_case,
    )
    matched_tags = sorted(compress(UPOS, is_match))
    notice = (
        f"{corpus.name} has only universal tags, of which "
        f'"{test.pattern}" matches {", ".join(matched_tags) or "none"}.'
    )
    # Most tagsets start their noun tags with N. Here N.* takes NUM and misses PROPN.
    is_noun_prefix = {"NOUN", "NUM"} <= set(matched_tags) and "PROPN" not in matched_tags
    if is_pos and (is_noun_prefix or not matched_tags):
        problem = f"{notice} List the universal tags, or match them with upos."
        raise QueryError(problem, query, test.place, '[pos="NOUN|PROPN"]')
    return own_test, notice


def _lists_universal_tags(test: Test) -> bool:
    """Return whether the pattern is an alternation of universal tags, in any parentheses."""
    names = re.sub(r"\(\?:|[()^$]", "", test.pattern)
    return set((names.upper() if test.ignores_case else names).split("|")) <= set(UPOS)


def _describe_ambiguity(
    corpus: Corpus, own_test: Test, universal_test: Test, query: str
) -> str | None:
    """Return a notice if the corpus's own tagset uses these names for other tokens."""
    own_mask = evaluate_test(corpus, own_test, query)
    if not own_mask.any() or np.array_equal(own_mask, evaluate_test(corpus, universal_test, query)):
        return None
    pattern = own_test.pattern
    return (
        f'pos="{pattern}" was read as upos="{pattern}". The tagset of {corpus.name} uses the same '
        f'name differently: for that, write tag="{pattern}".'
    )
