"""Choosing the occurrence that serves as a candidate's model: the most typical of those whose head
is in its dictionary form. A `sample` has a row of members for each occurrence."""

from typing import Any, NamedTuple

import numpy as np

from collox.candidates.citation.grammar import Grammar, Role, Scanned, Special, Tag
from collox.candidates.citation.scans import CLITIC, DETERMINER, GAP, LEAD, MARKER, is_noun
from collox.candidates.citation.usage import MEMBER, fetch, read_usage
from collox.candidates.occurrences import Matches
from collox.candidates.typical import commonest_among
from collox.runtime.compiled import in_place, inlined
from collox.text.chunk import SENTENCE_START
from collox.text.tokens import Text

_SAMPLE = 32
_NEARLY_ALWAYS = 0.8
_SHARES = (0.5, 0.65, 0.7, 0.7, 0.6)
"""Each kind of `Added` word is cited if this share of the occurrences have it."""


class _Language(NamedTuple):
    has_free_order: bool
    is_negated_by_ne: bool
    hides_participles: bool
    """Whether nothing tells its participles from other forms of a verb."""
    capitalises_nouns: bool


class _Poll(NamedTuple):
    """Room for a few numbers for each occurrence."""

    head: np.ndarray
    fit: np.ndarray
    """How well it has just the words that the candidate is cited with."""
    value: np.ndarray
    preference: np.ndarray
    seen: np.ndarray


def models(text: Text, found: Matches) -> np.ndarray:
    """A MEMBER for each member and candidate."""
    grammar, size = text.derived(Grammar.of), len(found.positions)
    language = _Language(
        grammar.language in ("cs", "sk", "pl", "ru"),
        grammar.language in ("cs", "sk"),
        grammar.language not in (None, "en") and not any(grammar.features),
        grammar.language == "de",
    )
    poll = _Poll(*np.zeros((4, _SAMPLE), np.int64), np.zeros((_SAMPLE, 2), np.int64))  # type: ignore[call-arg]
    chosen, room = (
        np.zeros((size, len(found.bounds) - 1), MEMBER),
        np.zeros((_SAMPLE, size), MEMBER),
    )
    positions = np.ascontiguousarray(found.positions, np.int64)
    _choose(text.derived(Scanned.of), language, found.bounds, positions, room, poll, chosen)
    return chosen


@in_place
def _choose(
    text: Scanned,
    language: _Language,
    bounds: np.ndarray,
    positions: np.ndarray,
    room: np.ndarray,
    poll: _Poll,
    chosen: np.ndarray,
) -> None:
    for item in range(len(bounds) - 1):
        f = bounds[item + 1] - bounds[item]
        sample = room[: min(f, _SAMPLE)]
        # Fetching first, in a loop with no branches, lets the memory reads overlap.
        for at in range(len(sample)):
            column = bounds[item] + at * f // len(sample)
            for row in range(len(positions)):
                fetch(text, sample[at, row], positions[row, column])
        for at in range(len(sample)):
            poll.head[at] = poll.value[at] = read_usage(text, sample[at], language.has_free_order)
            poll.fit[at] = poll.preference[at] = 0
        head = poll.head[_winner(sample, poll)]
        for row in range(len(positions)):
            _settle_inflection(text, sample, row, head)
        if head >= 0 and _can_be_infinitive(text, language, sample, head):
            for at in range(len(sample)):
                sample[at, head].is_infinitive = sample[at, head].tag == Tag.VERB
        for row in range(len(positions)):
            _settle_additions(text, sample, row, head, poll)
        model = sample[_best(text, sample, head, poll)]
        _settle_capitals(text, language, sample, model, poll)
        for row in range(len(positions)):
            chosen[row, item] = model[row]


@inlined
def _winner(sample: np.ndarray, poll: _Poll) -> int:
    return commonest_among(0, len(sample), poll.value, poll.preference, poll.seen)


@inlined
def _settle_inflection(text: Scanned, sample: np.ndarray, row: int, head: int) -> None:
    plurals = negations = 0
    for members in sample:
        plurals += text.traits[members[row].entry].is_plural
        negations += text.traits[members[row].entry].is_negated
    # Only a head goes against its usual number.
    is_plural = plurals / len(sample) >= (_NEARLY_ALWAYS if row == head else 0.6)
    is_negated = negations / len(sample) >= _NEARLY_ALWAYS
    for members in sample:
        own = members[row]
        own.is_head, own.is_infinitive = row == head, False
        own.is_plural, own.is_negated = is_plural, is_negated


@inlined
def _is_in_number(text: Scanned, own: Any) -> bool:
    return own.is_plural == text.traits[own.entry].is_plural


@inlined
def _can_be_infinitive(text: Scanned, language: _Language, sample: np.ndarray, head: int) -> bool:
    """Whether a verb can be given as its lemma. One that is only ever a participle stays so:
    "based on"."""
    active = impersonal = miscased = 0
    for members in sample:
        traits, clitic = text.traits[members[head].entry], members[head].added[CLITIC]
        is_active, is_miscased = traits.is_base or traits.is_finite, False
        for own in members:
            if own.is_object:
                is_active = True
                # Where nouns have cases, a passive's subject has the wrong one for an object.
                is_miscased |= own.role != Role.OBJECT and text.traits[own.entry].is_nominative
        active += is_active
        miscased += is_miscased
        impersonal += clitic >= 0 and text.special[text.entry[clitic]] == Special.DUMMY
    return (
        (language.is_negated_by_ne or not sample[0, head].is_negated)
        and miscased < len(sample)
        and impersonal / len(sample) < _SHARES[CLITIC]
        and (active / len(sample) >= 0.1 or language.hides_participles)
    )


@inlined
def _order(members: np.ndarray, row: int) -> int:
    before = 0
    for other in members:
        before += other.place < members[row].place
    return before


@inlined
def _settle_additions(text: Scanned, sample: np.ndarray, row: int, head: int, poll: _Poll) -> None:
    """Which kinds of word a member is cited with."""
    firsts = in_number = 0
    for members in sample:
        firsts += _order(members, row) == 0
        in_number += _is_in_number(text, members[row])
    is_first, in_number = firsts / len(sample) >= 0.5, max(in_number, 1)
    for kind in range(len(_SHARES)):
        present = fitting = usual = word = 0
        for members in sample:
            present += members[row].added[kind] >= 0
        if present:
            word = _usual_word(text, sample, row, kind, poll)
            for at in range(len(sample)):
                if sample[at, row].added[kind] >= 0 and _is_in_number(text, sample[at, row]):
                    fitting += 1
                    usual += poll.value[at] == word
        # Several prepositions or auxiliaries may take turns.
        is_usual = usual / in_number >= _SHARES[kind]
        is_usual |= kind == MARKER and present / len(sample) >= _NEARLY_ALWAYS
        # A singular that is seldom bare needs a determiner, and gets an article if it ever has one.
        is_seldom_bare = kind == DETERMINER and fitting / in_number >= 0.6
        for at in range(len(sample)):
            own, is_inner = sample[at, row], not is_first
            if head >= 0 and sample[at, head].is_infinitive:
                is_inner = row != head and (is_inner or is_noun(own.tag))
            is_wanted = is_usual or (is_seldom_bare and is_noun(own.tag) and not own.is_plural)
            if kind < CLITIC:
                is_wanted &= is_inner
            elif kind == CLITIC:
                is_predicate = own.tag == Tag.VERB and own.parent < 0
                is_wanted &= row == head or is_predicate or own.tag == Tag.ADJECTIVE
            own.is_wanted[kind] = is_wanted
            if own.added[kind] < 0:
                poll.fit[at] += is_inner and not is_wanted
            elif is_wanted:
                poll.fit[at] += 3 if poll.value[at] == word else 1


@inlined
def _usual_word(text: Scanned, sample: np.ndarray, row: int, kind: int, poll: _Poll) -> int:
    """The commonest word of a kind beside a member, or -1. The poll is left with each occurrence's."""
    for at in range(len(sample)):
        own = sample[at, row]
        poll.value[at], poll.preference[at] = -1, 2 * _is_in_number(text, own)
        if own.added[kind] >= 0:
            entry = text.entry[own.added[kind]]
            # One gap, or one opening of a clause, is as good as another.
            is_any = kind == GAP or (kind == LEAD and own.role == Role.CLAUSE)
            poll.value[at] = 0 if is_any else text.traits[entry].word
            poll.preference[at] += text.tag[entry] == Tag.ARTICLE
    return poll.value[_winner(sample, poll)]


@inlined
def _is_bare(text: Scanned, members: np.ndarray) -> bool:
    is_bare = True
    for own in members:
        is_bare &= own.tag == Tag.OTHER and text.traits[own.entry].is_base
    return is_bare


@inlined
def _best(text: Scanned, sample: np.ndarray, head: int, poll: _Poll) -> int:
    # With no tags, the lemmas are preferred where they are often written so.
    bare = 0
    for members in sample:
        bare += _is_bare(text, members)
    is_often_bare = bare / len(sample) > 1 - _NEARLY_ALWAYS
    for at in range(len(sample)):
        members, wording = sample[at], 0
        has_verb = head >= 0 and members[head].is_infinitive
        has_number = has_case = has_object_case = is_plain = True
        for row in range(len(members)):
            own = members[row]
            traits, is_cited_noun = text.traits[own.entry], row == head and is_noun(own.tag)
            has_number &= not (is_cited_noun or own.is_object) or _is_in_number(text, own)
            has_case &= not (is_cited_noun and traits.is_oblique)
            if has_verb and own.is_object:
                has_object_case &= not traits.is_nominative
                is_late = own.position > members[poll.head[at]].position
                is_plain &= own.role == Role.OBJECT and is_late
            form = 0 if own.is_infinitive else traits.small_form
            wording = wording * 0x5851F42D4C957F2D + 8 * form + _order(members, row)
        score = 0
        for is_met in poll.head[at] == head, has_number, has_case, has_object_case, is_plain:
            score = score * 64 + is_met
        score = (score * 64 + poll.fit[at]) * 64 + (is_often_bare and _is_bare(text, members))
        poll.value[at], poll.preference[at] = wording, score
    return _winner(sample, poll)


@inlined
def _opens(text: Scanned, own: Any) -> bool:
    """A quotation mark or a paragraph's number may come before a sentence's first word."""
    if own.flags & SENTENCE_START:
        return True
    before = text.entry[own.position - 1]
    is_label = text.special[before] == Special.NONE or text.special[before] == Special.STOP
    may_open = text.flags[own.position - 1] & SENTENCE_START > 0 or (
        own.tag == Tag.NOUN and is_label
    )
    return may_open and text.traits[before].is_wordless


@inlined
def _is_heading(text: Scanned, sample: np.ndarray) -> bool:
    headings = 0
    for members in sample:
        shouted = quiet = 0
        for own in members:
            shouted += text.traits[own.entry].is_shouted
        for own in members:
            quiet += shouted and not text.traits[own.entry].is_shouted and not _opens(text, own)
        headings += shouted and not quiet
    return 2 * headings > len(sample) and sample.shape[1] > 1


@inlined
def _settle_capitals(
    text: Scanned, language: _Language, sample: np.ndarray, model: np.ndarray, poll: _Poll
) -> None:
    """Give each member an entry of its own that shows how it is written inside a sentence, or -1."""
    kept = openers = 0
    is_heading = _is_heading(text, sample)
    for row in range(len(model)):
        inside = capitalised = 0
        for at in range(len(sample)):
            own = sample[at, row]
            is_inside, is_capitalised = not _opens(text, own), text.traits[own.entry].is_capitalised
            inside += is_inside
            capitalised += is_inside and is_capitalised
            poll.value[at], poll.preference[at] = own.entry, 2 * is_capitalised + is_inside
        kept |= (2 * capitalised > inside) << row
        openers |= (inside == 0) << row
        model[row].capitals = poll.value[_winner(sample, poll)]
    for row in range(len(model)):
        own, is_kept = model[row], kept >> row & 1 > 0
        # Where it always opens a sentence, its tag or the other words show that it is of a name.
        if language.capitalises_nouns:
            is_name = is_noun(own.tag)
            is_kept &= own.tag != Tag.PREPOSITION and own.tag != Tag.ARTICLE
        else:
            can_open_name = own.tag == Tag.ADJECTIVE or not text.traits[own.entry].is_ever_small
            is_name = own.tag == Tag.NAME or (kept > 0 and can_open_name and own.tag != Tag.NOUN)
        if is_heading or not (is_kept or (is_name and openers >> row & 1 > 0)):
            own.capitals = -1
