"""Writing a citation form out, once its words and their forms are chosen."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.candidates.citation.grammar import Grammar, Special, Tag
from collox.candidates.citation.inflection import nominative
from collox.text.chunk import FUSED, NO_SPACE_AFTER
from collox.text.tokens import Text

_CLUSTER = "[szšž][bcčdfghjklmnprřstv]|d[nv]|t[mřv]|čt|kt|mn|v[šz]"
_LONGER_BEFORE: dict[str | None, dict[tuple[str, str], str]] = {
    "en": {
        (
            "a",
            "an",
        ): "[ai]|e[^u]|o[^n]|on[^ce]|u(?:[^nsrtb]|n[^ia]|ni[mnd]|na[^n]|[srtb][^aeiou])|hour|hon[eo]|heir"
    },
    "cs": {
        ("v", "ve"): f"[vf]|{_CLUSTER}",
        ("z", "ze"): f"[szšž]|{_CLUSTER}",
        ("s", "se"): f"[szšž]|{_CLUSTER}",
        ("k", "ke"): f"[kg]|{_CLUSTER}",
    },
}
_SPACE, _NOTHING = (pa.scalar(text, pa.large_string()) for text in (" ", ""))


class Form(IntEnum):
    AS_WRITTEN = 0
    LEMMA = 1
    NOMINATIVE = 2
    GAP = 3
    COMMA = 4
    NEGATED_LEMMA = 5


class Slots(NamedTuple):
    """A row for each word that a citation form may have, and a column for each candidate."""

    position: np.ndarray
    """In the model occurrence, or -1 for none."""
    place: np.ndarray
    """The words are put in the order of these."""
    form: np.ndarray
    capitals: np.ndarray
    """An entry that has the capitals to keep, or -1."""
    is_prefix: np.ndarray
    """Whether it is written together with the next, as a German particle is."""

    @classmethod
    def as_written(cls, position: np.ndarray, place: np.ndarray) -> Slots:
        nothing = np.zeros(position.shape, np.int64)
        return cls(position, place, nothing, nothing - 1, nothing > 0)


def spelled(
    text: Text, grammar: Grammar, slots: Slots, head: np.ndarray, is_plural: np.ndarray
) -> pa.Array:
    """`head` is the entry of each candidate's head, which nominatives agree with."""
    order = np.argsort(slots.place, axis=0, kind="stable")
    ordered = [np.take_along_axis(one, order, 0).T for one in slots]
    is_there = ordered[0] >= 0
    position, _, form, capitals, is_prefix = (one[is_there] for one in ordered)
    item, entries = np.nonzero(is_there)[0], text.lexicon.entries
    entry, flags = text.tokens.entry[position], text.tokens.flags[position]
    forms = _column(entries, "form", entry)
    is_lemma = (form == Form.LEMMA) | (form == Form.NEGATED_LEMMA)
    words = pc.utf8_lower(pc.if_else(is_lemma, _column(entries, "lemma", entry), forms))
    if (is_negated := form == Form.NEGATED_LEMMA).any():
        negated = pc.utf8_replace_slice(words.filter(is_negated), 0, 0, "ne")
        words = pc.replace_with_mask(words, is_negated, negated)
    if (is_declined := form == Form.NOMINATIVE).any():
        words = _declined(text, grammar, words, is_declined, entry, item, head, is_plural)
    words = _with_capitals(words, _column(entries, "form", capitals.clip(0)), capitals >= 0)

    for kind, mark in (Form.GAP, "…"), (Form.COMMA, ","):
        words = pc.if_else(form == kind, pa.scalar(mark, words.type), words)
    is_last = np.diff(item, append=len(head)) > 0
    is_beside = ~is_last & (np.diff(position, append=0) == 1)
    is_next = is_beside & (form == Form.AS_WRITTEN) & (np.roll(form, -1) == Form.AS_WRITTEN)
    is_hyphen = grammar.special[entry] == Special.HYPHEN
    is_near = is_next | (is_beside & (is_hyphen | np.roll(is_hyphen, -1)))
    # A contraction whose words are all here is given as it is written: "im", "du".
    is_contracted = is_next & (np.roll(flags, -1) & FUSED > 0)
    written = _column(entries, "written", entry)
    is_contracted &= np.asarray(written.is_valid())
    words = pc.if_else(
        is_contracted,
        pc.utf8_lower(written),
        pc.if_else(np.roll(is_contracted, 1), _NOTHING, words),
    )
    can_change = np.isin(grammar.tag[entry], (Tag.ARTICLE, Tag.PREPOSITION))
    words = _fitted(words, can_change & ~is_last & ~is_next, grammar.language)
    is_elided = np.asarray(pc.match_substring_regex(words, r"^\pL+['’]$")) & (
        grammar.language != "en"
    )
    is_closed = (
        is_last
        | is_prefix
        | is_contracted
        | is_elided
        | (is_near & (flags & NO_SPACE_AFTER > 0) & (flags & FUSED == 0))
    )
    is_closed |= np.roll(pc.is_in(words, pa.array([",", ";", ":", "."])), -1)
    words = pc.binary_join_element_wise(words, pc.if_else(is_closed, _NOTHING, _SPACE), _NOTHING)
    offsets = np.concatenate([[0], np.cumsum(is_there.sum(1))])
    return pc.binary_join(pa.LargeListArray.from_arrays(offsets, words), _NOTHING)


def _column(entries: pa.Table, name: str, rows: np.ndarray) -> pa.Array:
    return entries[name].take(rows).combine_chunks().cast(pa.large_string())


def _declined(
    text: Text,
    grammar: Grammar,
    words: pa.Array,
    is_declined: np.ndarray,
    entry: np.ndarray,
    item: np.ndarray,
    head: np.ndarray,
    is_plural: np.ndarray,
) -> pa.Array:
    """A candidate gets all its nominatives or none, so that its words always agree. Where the
    plural is not known, the singular is tried."""
    is_waiting = is_declined.copy()
    for number in is_plural, np.zeros_like(is_plural):
        own = item[is_waiting]
        asked = np.stack([entry[is_waiting], head[own], number[own]])
        distinct, which = np.unique(asked, axis=1, return_inverse=True)
        found = [nominative(text, grammar, *question) for question in distinct.T.tolist()]
        forms = pa.array(found, pa.large_string()).take(which)
        is_done = is_waiting.copy()
        is_done[is_waiting] = is_whole = ~np.isin(own, own[np.asarray(forms.is_null())])
        words = pc.replace_with_mask(words, is_done, forms.filter(is_whole))
        is_waiting &= ~is_done
    return words


def _with_capitals(words: pa.Array, models: pa.Array, has_capitals: np.ndarray) -> pa.Array:
    """The model may be another form of the word. If it is the same, it also shows inner capitals."""
    capitalised = pc.if_else(
        pc.equal(pc.utf8_lower(models), words), models, pc.utf8_capitalize(words)
    )
    return pc.if_else(has_capitals, capitalised, words)


def _fitted(words: pa.Array, has_new_neighbour: np.ndarray, language: str | None) -> pa.Array:
    """Some words have a longer form before certain sounds, and may now stand before others."""
    for (short, long), sounds in _LONGER_BEFORE.get(language, {}).items():
        is_asked = np.asarray(pc.is_in(words, pa.array([short, long]))) & has_new_neighbour
        following = pc.utf8_lower(words.take(np.flatnonzero(is_asked) + 1))
        forms = pc.if_else(pc.match_substring_regex(following, f"^(?:{sounds})"), long, short)
        words = pc.replace_with_mask(words, is_asked, forms.cast(words.type))
    return words
