"""A candidate's citation form is one of its occurrences, mended where none has all that is needed.
Members other than the head stay as they are written there, so that they agree."""

import numpy as np
import pyarrow as pa

from collox.candidates.citation.choice import models
from collox.candidates.citation.grammar import Grammar
from collox.candidates.citation.model import Model
from collox.candidates.citation.spelling import spelled
from collox.candidates.occurrences import Matches
from collox.candidates.typical import commonest, mixed
from collox.text.tokens import Text
from collox.text.words import find_hidden_words


def citations(text: Text, matches: Matches) -> pa.Array:
    grammar = text.derived(Grammar.of)
    model = Model.of(grammar, models(text, matches))
    head, is_plural = model.of_head(model.entry), model.of_head(model.is_plural)
    cited = spelled(text, grammar, model.slots(text.tokens), head, is_plural)
    return _restore_counted_forms(text, matches, cited) if text.lexicon.counts_forms else cited


def find_typical_forms(text: Text, matches: Matches) -> list[tuple[str, ...]]:
    """Return each candidate's most frequent combination of written forms, in text order."""
    entries = text.tokens.entry[np.sort(matches.positions, axis=0)]
    typical = entries[:, commonest(matches.bounds, mixed(text.lexicon.form_of[entries]))]
    members = (text.lexicon.entries["form"].take(row).to_pylist() for row in typical)
    return list(zip(*members, strict=True))


def _restore_counted_forms(text: Text, matches: Matches, cited: pa.Array) -> pa.Array:
    """Replace a citation that inflects a member by the written forms: *took place* is not *take place*."""
    restored = [
        " ".join(words) if citation and find_hidden_words(words, citation) else citation
        for words, citation in zip(
            find_typical_forms(text, matches), cited.to_pylist(), strict=True
        )
    ]
    return pa.array(restored, cited.type)
