"""From a candidate's model occurrence to the words of its citation form, and their order."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from collox.candidates.citation.grammar import Added, Grammar, Role, Special, Tag
from collox.candidates.citation.scans import LONGEST_LEAD
from collox.candidates.citation.spelling import Form, Slots
from collox.candidates.citation.usage import STEP
from collox.text.chunk import SENTENCE_START
from collox.text.tokens import Tokens

_VERB_LAST = ("de", "nl")
_PRONOUN_FIRST = ("fr", "it", "es")
_ADJECTIVE_FIRST = ("cs", "sk")
_CLITIC_SECOND = ("cs", "sk")
_PLAIN_ADJECTIVE = ("cs", "de")
"""In these, the dictionary form of any adjective is known."""
_HAIR = 2.0**-20
"""Between the places of the words that are added before a member."""
_FAR = 10.0**6


@dataclass(frozen=True)
class Model:
    """Arrays have a row for each member and a column for each candidate."""

    grammar: Grammar
    position: np.ndarray
    place: np.ndarray
    entry: np.ndarray
    tag: np.ndarray
    role: np.ndarray
    parent: np.ndarray
    is_head: np.ndarray
    is_infinitive: np.ndarray
    is_negated: np.ndarray
    is_plural: np.ndarray
    capitals: np.ndarray
    added: np.ndarray
    """These have a further axis in front, for the kind of word."""

    @classmethod
    def of(cls, grammar: Grammar, members: np.ndarray) -> Model:
        columns = {item.name: members[item.name].copy() for item in fields(cls)[1:-1]}
        added = np.where(members["is_wanted"], members["added"], -1).transpose(2, 0, 1).copy()
        return cls(grammar, **columns, added=added)

    def of_head(self, values: np.ndarray) -> np.ndarray:
        return np.take_along_axis(values, self.is_head.argmax(0)[None], 0)[0]

    @cached_property
    def _is_dependant(self) -> np.ndarray:
        """Whether a member hangs on the head."""
        return (self.parent == self.is_head.argmax(0)) & self.is_head.any(0)

    def slots(self, tokens: Tokens) -> Slots:
        place = self._places(tokens)
        is_prefix = (
            self._is_dependant
            & (self.role == Role.PARTICLE)
            & self.is_infinitive.any(0)
            & (self.grammar.language in _VERB_LAST)
        )
        # A lead takes the place of any other added word that lies in it.
        lead = self.added[Added.LEAD]
        before = self.added[: Added.CLITIC]
        marker, determiner, gap = np.where((lead >= 0) & (before >= lead), -1, before)
        gaps = Slots.as_written(gap, place - (LONGEST_LEAD + 1) * _HAIR)
        gaps.form[:] = Form.GAP
        rows = [
            Slots(self.position, place, self._forms(tokens), self.capitals, is_prefix),
            *self._markers(tokens, marker, place),
            Slots.as_written(determiner, place - (LONGEST_LEAD + 2) * _HAIR),
            gaps,
            self._clitics(tokens, place),
            *self._leads(tokens, place),
        ]
        # Most rows are empty, and need not be sorted.
        slots = Slots(*map(np.vstack, zip(*rows, strict=True)))
        is_used = (slots.position >= 0).any(1)
        return Slots(*(one[is_used] for one in slots))

    def _markers(self, tokens: Tokens, marker: np.ndarray, place: np.ndarray) -> Iterator[Slots]:
        """Each marker, and the rest of it: "na základě", "have been"."""
        grammar, first = self.grammar, place.copy()
        # It comes before the member's own modifiers, and before whatever else it did.
        for row, own in enumerate(self.position):
            is_own = (self.parent[row] == np.arange(len(place))[:, None]) & np.isin(
                self.role[row], (Role.MODIFIER, Role.CASE)
            )
            is_between = (marker >= 0) & (marker < own) & (own < self.position)
            is_between &= (self.role[row] != Role.SUBJECT) & (
                self.role[row] != Role.PASSIVE_SUBJECT
            )
            first = np.where(is_own | is_between, np.minimum(first, place[row]), first)
        slots = Slots.as_written(marker.copy(), first - 16 * _HAIR)
        # Items of a list with no usual conjunction.
        is_bare = (self.role == Role.CONJUNCT) & (self.parent >= 0) & (marker < 0)
        before = np.take_along_axis(self.position, self.parent, 0)
        for own, is_linker in zip(self.position, self.role == Role.COORDINATOR, strict=True):
            is_bare &= ~(is_linker & (before < own) & (own < self.position))
        is_bare &= ~self._is_hyphenated(tokens)
        slots.position[is_bare], slots.form[is_bare] = self.position[is_bare], Form.COMMA
        yield slots
        is_auxiliary = grammar.role[tokens.relation[marker]] == Role.AUXILIARY
        is_unbroken = marker >= 0
        for step in 1, 2, 3:
            after = np.minimum(marker + step, len(tokens.entry) - 1)
            role = grammar.role[tokens.relation[after]]
            is_unbroken &= role == Role.FIXED
            is_of_verb = np.isin(role, (Role.AUXILIARY, Role.COPULA)) & (
                after + tokens.head[after] == self.position
            )
            goes_on = is_unbroken | ((marker >= 0) & is_auxiliary & is_of_verb)
            goes_on &= ~(after[:, None] == self.position).any(1)
            yield Slots.as_written(np.where(goes_on, after, -1), slots.place + step * _HAIR)

    def _is_hyphenated(self, tokens: Tokens) -> np.ndarray:
        """Whether only a hyphen parts a member from the one before."""
        return (self.added[Added.LEAD] == self.position - 1) & (
            self.grammar.special[tokens.entry[self.position - 1]] == Special.HYPHEN
        )

    def _clitics(self, tokens: Tokens, place: np.ndarray) -> Slots:
        language, position = self.grammar.language, self.added[Added.CLITIC]
        role = self.grammar.role[tokens.relation[position]]
        is_particle, is_verb_last = role == Role.PARTICLE, language in _VERB_LAST
        is_dummy = self.grammar.special[tokens.entry[position]] == Special.DUMMY
        is_adjective = self.tag == Tag.ADJECTIVE
        is_dropped = np.where(
            is_adjective,
            role != Role.REFLEXIVE,
            self.is_infinitive & (role == Role.PASSIVE_REFLEXIVE),
        )
        cited = np.where(is_particle, place - _HAIR, -_FAR) if is_verb_last else place + 1
        if language in _CLITIC_SECOND:
            cited = np.where(is_adjective | (len(place) > 2), place, place.min(0)) + 0.5
        # Beside a finite verb it stays where it is.
        is_moved = self.is_infinitive | (language in _CLITIC_SECOND and len(place) == 2)
        cited = np.where(is_moved, cited, place + STEP * (position - self.position))
        slots = Slots.as_written(
            np.where(is_dropped, -1, position), np.where(is_dummy, -_FAR, cited)
        )
        slots.is_prefix[:] = is_particle & is_verb_last & self.is_infinitive
        return slots

    def _leads(self, tokens: Tokens, place: np.ndarray) -> Iterator[Slots]:
        lead = self.added[Added.LEAD]
        length = np.where(lead >= 0, self.position - lead, 0)
        for back in range(1, length.max(initial=0) + 1):
            position = np.where(back <= length, self.position - back, -1)
            slots = Slots.as_written(position, place - back * _HAIR)
            entry = tokens.entry[position]
            # Beside a word in small letters, a capital may only have opened the sentence.
            is_kept = (self.capitals >= 0) | (tokens.flags[position] & SENTENCE_START == 0)
            slots.capitals[:] = np.where(is_kept & self.grammar.is_capitalised[entry], entry, -1)
            yield slots

    def _forms(self, tokens: Tokens) -> np.ndarray:
        grammar, is_german = self.grammar, self.grammar.language == "de"
        is_oblique = grammar.is_oblique[self.entry]
        is_nominal = self.is_head & np.isin(self.tag, (Tag.NOUN, Tag.NAME, Tag.ADJECTIVE))
        is_noun = is_nominal & (self.tag != Tag.ADJECTIVE)
        is_attribute = (self._is_dependant | (self.parent < 0)) & np.isin(
            self.tag, (Tag.ADJECTIVE, Tag.DETERMINER, Tag.NUMBER)
        )
        is_attribute &= (self.tag != Tag.NUMBER) | is_oblique
        is_attribute &= self.role != Role.CLAUSE
        is_conjunct = self._is_dependant & (self.role == Role.CONJUNCT)
        marker = self.added[Added.MARKER]
        is_beside = (
            self._is_dependant
            & (self.role == Role.APPOSITION)
            & (self.tag == Tag.NAME)
            & ((marker < 0) | (grammar.tag[tokens.entry[marker]] != Tag.PREPOSITION))
        )
        # A German adjective changes its ending when it loses its article, even in the nominative.
        has_changed = (is_nominal & is_oblique).any(0) | (is_noun & is_german).any(0)
        is_declined = has_changed & (
            is_attribute & (is_oblique | is_german) | is_beside & is_oblique
        )
        is_declined |= (is_nominal | (is_conjunct & is_nominal.any(0))) & is_oblique
        if grammar.language in _PLAIN_ADJECTIVE:
            is_adjective = (self.is_head | is_conjunct) & (self.tag == Tag.ADJECTIVE)
            is_in_clause = (self.tag == Tag.LINKER) & (self.role != Role.COORDINATOR)
            is_declined |= (
                is_adjective & (is_adjective & self.is_head).any(0) & ~is_in_clause.any(0)
            )
        # Only what agrees with the head can change, so a conjunct's own attribute stops it all.
        is_stuck = is_oblique & (self.role == Role.MODIFIER) & (self.parent >= 0)
        is_stuck &= np.take_along_axis(is_conjunct, self.parent, 0)
        is_declined &= ~(is_stuck | (self.tag == Tag.ARTICLE)).any(0)
        return np.select(
            [
                grammar.special[self.entry] == Special.PLACEHOLDER,
                self.is_infinitive & ~grammar.is_base[self.entry],
                is_declined,
            ],
            [
                np.where(self.tag == Tag.NUMBER, Form.GAP, Form.AS_WRITTEN),
                np.where(self.is_negated, Form.NEGATED_LEMMA, Form.LEMMA),
                Form.NOMINATIVE,
            ],
            Form.AS_WRITTEN,
        )

    def _places(self, tokens: Tokens) -> np.ndarray:
        language, has_verb = self.grammar.language, self.is_infinitive.any(0)
        place = (self.place - self.of_head(self.place)).astype(float)
        is_pronoun = self.tag == Tag.PRONOUN
        if language in _VERB_LAST:
            is_own = has_verb & self._is_dependant
            return place + _FAR * (
                2 * self.is_infinitive
                + (is_own & (self.role == Role.PARTICLE))
                - (is_own & is_pronoun)
            )
        if language in _ADJECTIVE_FIRST and len(place) == 2:
            # An adjective may follow its noun only for the sake of what depends on it.
            is_late = (
                self._is_dependant
                & (self.role == Role.MODIFIER)
                & (self.tag == Tag.ADJECTIVE)
                & (place > 0)
                & (self.added[Added.CLITIC] < 0)
            )
            is_loose = (place > STEP) | self.grammar.is_participle[self.entry]
            for step in range(1, LONGEST_LEAD + 1):
                is_loose |= tokens.head.take(self.position + step, mode="clip") == -step
            place[is_late & is_loose] = -STEP
        # What stood before the verb follows it, but for an adverb.
        stays = np.isin(self.tag, (Tag.ADVERB, Tag.LINKER)) | (
            is_pronoun & (language in _PRONOUN_FIRST)
        )
        return np.where(has_verb & (place < 0) & ~stays, STEP / 2 + place / 4096, place)
