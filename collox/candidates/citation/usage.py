"""How the members stand in one occurrence: which is the head, and what introduces the others."""

from typing import Any

import numpy as np

from collox.candidates.citation.grammar import Added, Role, Scanned, Special, Tag
from collox.candidates.citation.scans import (
    CLITIC,
    DETERMINER,
    GAP,
    LEAD,
    LONGEST_LEAD,
    MARKER,
    find_companions,
    hangs_on_object,
    is_noun,
    is_subject,
    row_at,
)
from collox.runtime.compiled import inlined

STEP = 4
"""Between the places of neighbouring tokens, which leaves room for moved and added words."""
MEMBER = np.dtype(
    [
        ("position", np.int64),
        # Its order, once a subject is put before its predicate and a complement after it.
        ("place", np.int64),
        # For each kind of `Added` word, its position beside this member, or -1.
        ("added", np.int64, len(Added)),
        ("entry", np.int32),
        # The distance to its head, and that head's row if it is a member, or else -1.
        ("offset", np.int32),
        ("parent", np.int8),
        ("tag", np.int8),
        ("role", np.int8),
        ("flags", np.uint8),
        # Also where the sentence has it as a passive's subject, or with the verb hanging on it.
        ("is_object", np.bool_),
        # The rest is decided from all of a candidate's occurrences.
        *((f"is_{name}", np.bool_) for name in ("head", "infinitive", "negated", "plural")),
        ("is_wanted", np.uint8, len(Added)),
        ("capitals", np.int32),
    ],
    align=True,
)


@inlined
def fetch(text: Scanned, member: Any, position: int) -> None:
    member.position, member.entry, member.flags = (
        position,
        text.entry[position],
        text.flags[position],
    )
    member.offset, member.role = text.head[position], text.role[text.relation[position]]


@inlined
def read_usage(text: Scanned, members: np.ndarray, has_free_order: bool) -> int:
    """Fill in fetched members. Gives the row of the one that takes the dictionary form, or -1 if all
    stay as written."""
    is_linked = is_bound = False
    for own in members:
        own.tag, own.place = text.tag[own.entry], STEP * own.position
        own.parent = row_at(members, own.position + own.offset) if own.offset else -1
        is_linked |= own.offset != 0
    head = _head_by_links(members) if is_linked else _head_by_tags(members)
    for own in members:
        own.is_object = own.role == Role.OBJECT or own.role == Role.PASSIVE_SUBJECT
        own.is_object &= is_noun(own.tag) and _is_verb(members, own.parent)
    clauses = 0
    for row in range(len(members)):
        own = members[row]
        if own.role == Role.CLAUSE and own.parent >= 0 and is_noun(members[own.parent].tag):
            if hangs_on_object(text, own.position):
                head, members[own.parent].is_object = row, True
            else:
                clauses |= 1 << row
        find_companions(text, members, row)
        if own.added[LEAD] >= 0:
            is_bound |= text.special[text.entry[own.position - 1]] == Special.HYPHEN
    # A verb in a hyphenated word keeps its form: "law-abiding".
    if is_bound and _is_verb(members, head):
        head = -1
    for own in members:
        own.is_object &= _is_verb(members, head)
        _drop_strays(text, members, own)
    _drop_shared(members)
    for row in range(len(members)):
        if clauses >> row & 1:
            _open_clause(members, members[row])
        if has_free_order and len(members) == 2:
            _move(members, members[row])
    return head


@inlined
def _is_verb(members: np.ndarray, row: int) -> bool:
    return row >= 0 and members[row].tag == Tag.VERB


@inlined
def _drop_strays(text: Scanned, members: np.ndarray, own: Any) -> None:
    """Forget the neighbours that are no part of the expression."""
    added = own.added
    if own.is_object or own.role == Role.SUBJECT:
        added[MARKER] = -1
    # A determiner may belong to an earlier word.
    if added[DETERMINER] >= 0 and text.head[added[DETERMINER]]:
        owner = added[DETERMINER] + text.head[added[DETERMINER]]
        if owner < own.position and row_at(members, owner) < 0:
            added[DETERMINER] = -1
    if own.parent < 0:
        return
    above = members[own.parent].added
    if own.role == Role.MODIFIER and own.offset < 0:
        added[MARKER] = added[DETERMINER] = added[GAP] = -1
    if own.role == Role.CONJUNCT and len(members) == 2:
        added[DETERMINER] = added[GAP] = -1
    # What stands between a noun and its own modifier is no part of them.
    if own.role == Role.MODIFIER and own.offset > 0:
        above[DETERMINER] = above[GAP] = -1
    # Nor is a preposition after its modifier, its number or its own preposition.
    is_own = own.role == Role.MODIFIER or own.role == Role.CASE or own.tag == Tag.NUMBER
    if is_own and own.offset > 0 and above[MARKER] > own.position:
        above[MARKER] = -1


@inlined
def _drop_shared(members: np.ndarray) -> None:
    """A clitic is no determiner, and a marker that two members have found goes with the later."""
    for own in members:
        for other in members:
            if own.added[DETERMINER] == other.added[CLITIC]:
                own.added[DETERMINER] = -1
            if own.added[MARKER] == other.added[MARKER] and own.position < other.position:
                own.added[MARKER] = -1


@inlined
def _open_clause(members: np.ndarray, verb: Any) -> None:
    """A clause needs all that joins it to its noun, or else a gap: "ties that bind"."""
    noun = verb.position + verb.offset
    for other in members:
        if noun < other.position < verb.position:
            return
    if verb.offset < -LONGEST_LEAD - 1:
        verb.added[MARKER], verb.added[DETERMINER], verb.added[GAP] = -1, -1, verb.position - 1
    elif verb.offset < -1:
        verb.added[LEAD] = noun + 1


@inlined
def _move(members: np.ndarray, own: Any) -> None:
    """Put a subject before its predicate, and a complement after it."""
    if own.parent < 0:
        return
    is_complement = (own.added[MARKER] >= 0 and is_noun(own.tag)) or own.tag == Tag.VERB
    is_complement &= not _is_verb(members, own.parent) and own.role != Role.COPULA
    if own.offset < 0 and is_subject(own.role):
        own.place += STEP * (own.offset - 1)
    elif own.offset > 0 and is_complement and not is_subject(own.role):
        own.place += STEP * (own.offset + 1)


@inlined
def _rank(own: Any) -> int:
    """How fit a member is to be the head."""
    if own.parent >= 0:
        return 0
    if own.tag == Tag.VERB or is_noun(own.tag):
        return 1 if own.role == Role.MODIFIER else 4 if own.tag == Tag.VERB else 3
    return 2 if own.tag == Tag.ADJECTIVE else 0


@inlined
def _head_by_links(members: np.ndarray) -> int:
    head, best, copula = 0, -1, -1
    for row in range(len(members)):
        rank = _rank(members[row])
        if rank > best or (rank == best and members[row].position < members[head].position):
            head, best = row, rank
    if best < 2:
        return -1
    is_verb = members[head].tag == Tag.VERB
    for row in range(len(members)):
        own = members[row]
        is_before, is_below = own.position < members[head].position, own.parent == head
        # A preposition fixes its noun's form, and a subject, auxiliary or conjunction its predicate's.
        is_fixed = is_below and (own.role == Role.CASE or own.role == Role.SUBJECT)
        is_fixed |= is_before and own.parent < 0 and own.tag != Tag.ARTICLE
        if is_verb:
            is_fixed |= is_below and is_subject(own.role) and own.tag == Tag.PRONOUN
            is_fixed |= own.tag == Tag.AUXILIARY or (is_below and own.role == Role.SUBORDINATOR)
        else:
            is_fixed |= is_before and own.tag == Tag.PREPOSITION
            is_fixed |= is_below and (is_subject(own.role) or own.tag == Tag.AUXILIARY)
        if is_fixed:
            return -1
        # A copula that is tagged as a verb is cited as one: "zufrieden sein".
        if copula < 0 and is_below and own.role == Role.COPULA and own.tag == Tag.VERB:
            copula = row
    return head if copula < 0 else copula


@inlined
def _head_by_tags(members: np.ndarray) -> int:
    """With no parse: a verb at the start, or else the last of the first nouns."""
    if members[0].tag == Tag.VERB:
        return 0
    head = -1
    for row in range(len(members)):
        if is_noun(members[row].tag):
            head = row
        elif members[row].tag != Tag.ADJECTIVE or head >= 0:
            break
    return head
