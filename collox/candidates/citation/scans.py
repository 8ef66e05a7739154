"""Compiled looks at the tokens around a member. `members` are the records of one occurrence."""

from typing import Any

import numpy as np

from collox.candidates.citation.grammar import Added, Role, Scanned, Special, Tag
from collox.runtime.compiled import compiled, inlined
from collox.text.chunk import NO_SPACE_AFTER, SENTENCE_START

_NEAR, _FAR = 6, 12
LONGEST_LEAD = 5
MARKER, DETERMINER, GAP, CLITIC, LEAD = map(int, Added)
"""Compiled code cannot index with the members of an enumeration."""


@inlined
def is_noun(tag: int) -> bool:
    return tag == Tag.NOUN or tag == Tag.NAME


@inlined
def is_subject(role: int) -> bool:
    return role == Role.SUBJECT or role == Role.PASSIVE_SUBJECT


@inlined
def row_at(members: np.ndarray, position: int) -> int:
    """The member that stands there, or -1."""
    found = -1
    for row in range(len(members)):
        found = row if members[row].position == position else found
    return found


@compiled
def hang_on_objects(text: Scanned, positions: np.ndarray) -> np.ndarray:
    found = np.empty(len(positions), np.bool_)
    for row in range(len(positions)):
        found[row] = hangs_on_object(text, positions[row])
    return found


@inlined
def hangs_on_object(text: Scanned, verb: int) -> bool:
    """Whether this is a verb that hangs on the noun that is its object: "the efforts made" and
    "the efforts that we make", but not "efforts to make"."""
    entry, tag, noun = text.entry, text.tag, verb + text.head[verb]
    if text.role[text.relation[verb]] != Role.CLAUSE or tag[entry[verb]] != Tag.VERB:
        return False
    if noun >= verb or not is_noun(tag[entry[noun]]) or text.traits[entry[verb]].is_gerund:
        return False
    has_subject = False
    for at in range(noun + 1, min(verb + _FAR, len(entry) - 1)):
        # In "people who work" and "the day on which we met" the noun has another part.
        is_relative = at < verb and text.special[entry[at]] == Special.RELATIVE
        if is_relative and tag[entry[at - 1]] == Tag.PREPOSITION:
            return False
        if at + text.head[at] == verb and at != verb:
            role = text.role[text.relation[at]]
            has_subject |= role == Role.SUBJECT
            if role == Role.SUBJECT and (is_relative or tag[entry[at]] == Tag.VERB):
                return False
            if role == Role.OBJECT and at > verb:
                return False
    return has_subject or not text.traits[entry[verb]].is_base


@inlined
def find_companions(text: Scanned, members: np.ndarray, row: int) -> None:
    """Note the position of each kind of `Added` word beside a member, or -1."""
    own = members[row]
    for kind in range(LEAD + 1):
        own.added[kind] = -1
    start = _lead(text, members, own)
    if start < own.position and len(members) > 1:
        own.added[LEAD] = start
    _look_back(text, members, own, start)
    # If a member hangs on another, the parse knows better what introduces it.
    if own.parent >= 0 and (is_noun(own.tag) or own.role == Role.CONJUNCT):
        own.added[MARKER] = _linked_marker(text, members, own)
    if own.tag == Tag.VERB or own.tag == Tag.ADJECTIVE:
        own.added[CLITIC] = _clitic(text, members, own.position)
    for other in members:
        if other.position + other.offset == own.position and is_subject(other.role):
            _find_auxiliary(text, members, own)


@inlined
def _lead(text: Scanned, members: np.ndarray, own: Any) -> int:
    """Where the hyphenated word or the name starts that a member ends. A mark that binds it to
    the member before counts too: "1. leden", "dollar's worth"."""
    entry, flags, tag, start = text.entry, text.flags, text.tag, own.position
    # "York City" is left as it is, but not "Rica and Nicaragua".
    is_cut = own.tag == Tag.NAME and tag[entry[min(start + 1, len(entry) - 1)]] != Tag.NAME
    for other in members:
        is_cut |= own.tag == Tag.NAME and other.position < start
    while own.position - start < LONGEST_LEAD - 1 and start > 1:
        at = start - 1
        if flags[start] & SENTENCE_START or row_at(members, at) >= 0:
            break
        mark, is_after_member = text.special[entry[at]], row_at(members, at - 1) >= 0
        if mark == Special.HYPHEN and flags[at] & flags[at - 1] & NO_SPACE_AFTER:
            start -= 1 if is_after_member else 2
        elif is_after_member and (
            mark == Special.POSSESSIVE
            or (mark == Special.STOP and tag[entry[at - 1]] == Tag.NUMBER)
        ):
            return at
        elif is_cut and tag[entry[at]] == Tag.NAME:
            start -= 1
        else:
            break
    return start


@inlined
def _linked_marker(text: Scanned, members: np.ndarray, own: Any) -> int:
    position, parent = own.position, own.position + own.offset
    for at in range(position - 1, max(position - _FAR, parent if parent < position else -1), -1):
        above, role = at + text.head[at], text.role[text.relation[at]]
        tag, special = text.tag[text.entry[at]], text.special[text.entry[at]]
        if own.role == Role.CONJUNCT:
            is_marker = role == Role.COORDINATOR and above in (position, parent)
        elif own.role == Role.APPOSITION and special == Special.COMMA:
            is_marker = True
        else:
            is_marker = role == Role.CASE and tag != Tag.NUMBER
            is_marker |= role == Role.SUBORDINATOR and tag == Tag.LINKER
            is_marker &= above == position and special != Special.POSSESSIVE
        if is_marker:
            return at if row_at(members, at) < 0 else -1
    return -1


@inlined
def _clitic(text: Scanned, members: np.ndarray, position: int) -> int:
    found = -1
    for at in range(max(0, position - _FAR), min(len(text.head), position + _FAR)):
        if at + text.head[at] == position and row_at(members, at) < 0:
            role = text.role[text.relation[at]]
            if role == Role.PARTICLE or role == Role.REFLEXIVE or role == Role.PASSIVE_REFLEXIVE:
                return at
            is_dummy = text.special[text.entry[at]] == Special.DUMMY
            if is_dummy and (role == Role.EXPLETIVE or role == Role.SUBJECT):
                found = at
    return found


@inlined
def _find_auxiliary(text: Scanned, members: np.ndarray, own: Any) -> None:
    """A predicate's marker is its first auxiliary or copula, unless one is a member."""
    first, position = -1, own.position
    for at in range(min(len(text.head), position + _FAR) - 1, max(-1, position - _FAR), -1):
        role = text.role[text.relation[at]]
        if at + text.head[at] == position and (role == Role.COPULA or role == Role.AUXILIARY):
            if row_at(members, at) >= 0:
                return
            first = at
    own.added[MARKER] = first


@inlined
def _look_back(text: Scanned, members: np.ndarray, own: Any, start: int) -> None:
    is_nominal = is_noun(own.tag) or own.tag == Tag.ADJECTIVE
    is_predicate = own.tag == Tag.VERB or own.tag == Tag.ADJECTIVE
    is_governed = members[0].tag == Tag.PREPOSITION
    if is_governed and start < own.position:
        own.added[GAP] = start
    for at in range(start - 1, own.position - _NEAR, -1):
        if text.flags[at + 1] & SENTENCE_START or row_at(members, at) >= 0:
            return
        tag = text.tag[text.entry[at]]
        is_of_predicate = tag == Tag.AUXILIARY and is_predicate
        if tag == Tag.PREPOSITION or is_of_predicate or (tag == Tag.LINKER and not is_nominal):
            own.added[MARKER] = at
            return
        if own.added[DETERMINER] >= 0:
            return
        if is_nominal and (tag == Tag.ARTICLE or tag == Tag.DETERMINER or tag == Tag.PRONOUN):
            own.added[DETERMINER] = at
        elif tag == Tag.NUMBER or (
            tag == Tag.PUNCTUATION and text.tag[text.entry[at - 1]] == Tag.NUMBER
        ):
            own.added[GAP] = at
        elif is_nominal and (tag == Tag.ADJECTIVE or is_noun(tag)):
            if is_governed and tag != Tag.NOUN:
                own.added[GAP] = at
        elif tag != Tag.ADVERB and tag != Tag.ADJECTIVE:
            return
