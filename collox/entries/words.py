"""A word's collocations, from its links or its neighbours."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from collox.candidates.citation.grammar import Grammar, Role, Special, Tag
from collox.entries.dictionary import Collocation
from collox.entries.slots import (
    is_telling_preposition,
    key_of,
    link_heading,
    plain_links,
    side_heading,
    side_relation,
    word_class,
)
from collox.lookup import margins
from collox.lookup.headwords import Headword
from collox.lookup.links import Links, grammar_of
from collox.lookup.profiling import UNPARSED_SPAN, window_profile
from collox.store.corpus import Corpus, kept
from collox.text.function_words import function_words
from collox.text.relations import RELATIONS
from collox.text.tokens import Text

_NOMINAL = {"NOUN", "PROPN"}
_SLOTS = {
    "objects": ({"VERB"}, _NOMINAL),
    "subjects": ({"VERB"}, _NOMINAL),
    "modifiers": (_NOMINAL, {"ADJ", "VERB"}),
    "compound modifiers": (_NOMINAL, _NOMINAL),
    "noun attributes": (_NOMINAL, {"NOUN"}),
    "adverbs": ({"VERB", "ADJ", "ADV"}, {"ADV"}),
    "particles": ({"VERB"}, {"ADP", "PART", "ADV"}),
    "complements": ({"VERB"}, {"VERB", "ADJ"}),
    "circumstances": ({"VERB"}, {"NOUN"}),
    "and, or": ({"NOUN", "ADJ", "ADV", "VERB"}, {"NOUN", "ADJ", "ADV", "VERB"}),
}
"""The relations that an entry lists, with the tags that their head and their dependant may have."""
_KNOWN = {relation.from_head for relation in RELATIONS}
_MARKER_STEPS = *range(-1, -31, -1), *range(1, 6)


class Found(NamedTuple):
    collocation: Collocation
    margins: tuple[int, int, int]
    """f1, f2 and N."""


def collocations_of(headword: Headword, min_freq: int) -> Iterator[Found]:
    find = _by_links if headword.corpus.about.is_parsed else _by_neighbours
    return find(headword, min_freq)


def _by_links(headword: Headword, min_freq: int) -> Iterator[Found]:
    corpus = headword.corpus
    text, grammar, is_symmetric = corpus.text, grammar_of(corpus), margins.symmetric_codes(corpus)
    low, high = entries = text.entries_of(headword.first, headword.last)
    links = plain_links(corpus, grammar.links(headword.sentences, entries))
    links = Links(*np.array(links)[:, _is_printable(corpus, links)])
    is_own = [
        (text.tokens.entry[end] >= low) & (text.tokens.entry[end] < high) for end in links[:2]
    ]
    is_head, words = is_own[0], len(text.lexicon.words)
    slot_key = np.where(
        is_head, *(margins.slot_keys(text, links, is_symmetric, end) for end in (False, True))
    )
    keys, totals = margins.link_margins(corpus, ())

    def total(start: int, stop: int) -> int:
        return int(np.ptp(totals[np.searchsorted(keys, [start, stop])]))

    for slot, rows in _grouped(slot_key // words, np.flatnonzero(is_own[0] != is_own[1]), min_freq):
        relation, preposition = grammar.relation(slot // 2), grammar.preposition(slot // 2)
        has_head, n = not slot % 2, total(slot * words, (slot + 1) * words)
        members = np.stack([links.head[rows], links.dependant[rows]])
        if preposition:
            members = np.insert(
                members, 1, _markers(text, members[1], slot // 2 - len(grammar.relations)), axis=0
            )
            yield from _with_preposition(
                headword, members[:2] if has_head else members[1:], not has_head, n
            )
        for key, own in _grouped(slot_key[rows], np.arange(len(rows)), min_freq):
            other = text.lexicon.words.slice(key % words, 1).to_pylist()[0]
            tags = (headword.pos, other["pos"])[:: 1 if has_head else -1]
            if not _is_listed(headword, key % words, relation.from_head, tags, bool(preposition)):
                continue
            if not _has_plain_use(text, relation.from_head, members[:, own]):
                continue
            pair = [headword.word, other["text"]][:: 1 if has_head else -1]
            if preposition:
                names = [headword.word, word_class(other["pos"])][:: 1 if has_head else -1]
                heading, pair = (
                    f"{names[0]} + preposition + {names[1]}",
                    [pair[0], preposition, pair[1]],
                )
            else:
                heading = link_heading(relation.from_head, headword.word, has_head, other["pos"])
            turn = -1 if relation.has_head_last else 1
            named = str(relation[slot % 2]), other["text"], key_of(pair[::turn], relation.from_head)
            collocation = Collocation(
                headword.word, headword.pos, heading, *named, len(own), members[::turn, own]
            )
            yield Found(collocation, (len(rows), total(key, key + 1), n))


def _is_printable(corpus: Corpus, links: Links) -> np.ndarray:
    """Not the start of a hyphenated word, a passive's agent, a whole clause or two words of a long list."""
    text, names = (
        corpus.text,
        [*(relation.from_head for relation in grammar_of(corpus).relations), ""],
    )
    tokens, grammar, dependant = text.tokens, text.derived(Grammar.of), links.dependant
    relation, distance = (
        np.array(names)[np.minimum(links.code, len(names) - 1)],
        np.abs(dependant - links.head),
    )
    is_joined = (distance == 2) & (grammar.tag[tokens.entry[dependant - 1]] == Tag.LINKER)
    is_agent = np.array(["agent" in name for name in text.relations])
    is_hyphenated = grammar.special[tokens.entry[(dependant + 1) % len(text)]] == Special.HYPHEN
    is_clause = (
        (relation == "complements")
        & (distance > 2)
        & (grammar.tag[tokens.entry[dependant]] == Tag.VERB)
    )
    return (
        ~(is_hyphenated & ~np.isin(relation, ("objects", "subjects")))
        & ~(
            is_agent[tokens.relation[dependant]]
            | is_agent[tokens.relation[dependant + tokens.head[dependant]]] & (relation == "")
        )
        & (is_joined | (relation != "and, or"))
        & ~is_clause
    )


def _has_plain_use(text: Text, relation: str, members: np.ndarray) -> bool:
    """Without one, its citation form would be made up: "agree a plan" from "the plan agreed upon"."""
    head, dependant = members[0], members[-1]
    is_direct = dependant + text.tokens.head[dependant] == head
    if relation == "objects":
        return bool(
            (
                is_direct
                & (
                    text.derived(Grammar.of).role[text.tokens.relation[dependant]]
                    != Role.PASSIVE_SUBJECT
                )
            ).any()
        )
    return relation != "subjects" or is_direct.mean() >= 0.5


def _is_listed(
    headword: Headword, other: int, relation: str, tags: tuple[str, ...], has_preposition: bool
) -> bool:
    lexicon = headword.corpus.text.lexicon
    if relation != "particles" and not _is_content(headword, other):
        return False
    if not lexicon.is_universal:
        return True
    if has_preposition:
        return tags[0] in ("VERB", "NOUN", "ADJ") and tags[1] in _NOMINAL
    # Who does something says little of the verb.
    if relation == "subjects" and headword.pos == "VERB":
        return False
    if relation not in _SLOTS:
        return relation not in _KNOWN
    heads, dependants = _SLOTS[relation]
    return (
        tags[0] in heads and tags[1] in dependants and (relation != "and, or" or tags[0] == tags[1])
    )


def _is_content(headword: Headword, other: int) -> bool:
    lexicon = headword.corpus.text.lexicon
    tag, word = lexicon.tags[lexicon.tag_of[other]], lexicon.words["text"][other].as_py()
    is_stray = tag in ("NUM", "SYM", "X") or (tag == "PROPN" and headword.pos != "PROPN")
    is_stray |= tag == "ADV" and word in function_words(lexicon.language)
    return (
        word[0].isalpha() and word != headword.word and not (is_stray or lexicon.is_function[other])
    )


def _markers(text: Text, nouns: np.ndarray, preposition: int) -> np.ndarray:
    """Where the preposition of each of these nouns stands, above it or below."""
    above = nouns + text.tokens.head[nouns]
    found = np.where(text.words_at(above) == preposition, above, -1)
    for step in _MARKER_STEPS if (found < 0).any() else ():
        at = (nouns + step) % len(text)
        found = np.where(
            (found < 0) & (at + text.tokens.head[at] == nouns) & (text.words_at(at) == preposition),
            at,
            found,
        )
    return found


def _with_preposition(
    headword: Headword, members: np.ndarray, is_before: bool, uses: int
) -> Iterator[Found]:
    """`uses` is how often the preposition occurs."""
    corpus, members = headword.corpus, np.unique(members, axis=1)
    word, f = int(corpus.text.words_at(members[int(not is_before), 0])), members.shape[1]
    is_in_order = np.mean(members[0] < members[1]) >= 0.5
    if is_in_order and is_telling_preposition(
        f / headword.frequency, is_before, word == commonest_preposition(corpus)
    ):
        preposition = corpus.text.lexicon.words["text"][word].as_py()
        relation = "after prepositions" if is_before else "prepositions after it"
        key = key_of([headword.word, preposition][:: -1 if is_before else 1])
        heading = side_heading(headword.word, "preposition", not is_before)
        collocation = Collocation(
            headword.word, headword.pos, heading, relation, preposition, key, f, members
        )
        yield Found(collocation, (headword.frequency, uses, corpus.about.tokens))


@kept(1)
def commonest_preposition(corpus: Corpus) -> int:
    lexicon = corpus.text.lexicon
    return int(np.argmax(lexicon.frequency * lexicon.tagged("ADP")))


def _by_neighbours(headword: Headword, min_freq: int) -> Iterator[Found]:
    """Only articles may stand in between or, after a verb or preposition, what opens a noun phrase."""
    text = headword.corpus.text
    lexicon, tag = text.lexicon, text.derived(Grammar.of).tag
    for is_first, window in (False, (UNPARSED_SPAN, 0)), (True, (0, UNPARSED_SPAN)):
        profile = window_profile(headword, *window)
        members = np.sort([profile.node, profile.node + profile.offset], axis=0)
        first, last = tag[text.tokens.entry[members]]
        governs, is_near = (
            np.isin(first, (Tag.VERB, Tag.PREPOSITION)) & (last == Tag.NOUN),
            np.ones(len(first), bool),
        )
        for step in range(1, UNPARSED_SPAN):
            at = np.minimum(members[0] + step, members[1])
            opens = np.isin(
                tag[text.tokens.entry[at]],
                (Tag.ARTICLE, Tag.DETERMINER, Tag.PRONOUN, Tag.ADJECTIVE),
            )
            is_near &= (
                (at == members[1])
                | (governs & opens)
                | (lexicon.is_article[text.words_at(at)] & (not headword.pos))
            )
        rows = profile.rows.set_index("key")
        for word, own in _grouped(
            np.repeat(rows.index.to_numpy(), rows["f"]), np.flatnonzero(is_near), min_freq
        ):
            row = rows.loc[word]
            if row["pos"] == "ADP":
                yield from _with_preposition(
                    headword, members[:, own], not is_first, int(lexicon.frequency[word])
                )
            elif _is_content(headword, word):
                relation = side_relation(row["pos"], not is_first)
                heading = side_heading(headword.word, word_class(row["pos"]), is_first)
                key = key_of([headword.word, row["collocate"]][:: 1 if is_first else -1])
                named = heading, relation, row["collocate"], key
                yield Found(
                    Collocation(headword.word, headword.pos, *named, len(own), members[:, own]),
                    (row["f1"], row["f2"], row["n"]),
                )


def _grouped(keys: np.ndarray, rows: np.ndarray, least: int) -> Iterator[tuple[int, np.ndarray]]:
    """Those of these rows that have each key, if there are enough."""
    rows = rows[np.argsort(keys[rows], kind="stable")]
    distinct, starts, sizes = np.unique(keys[rows], return_index=True, return_counts=True)
    frequent = np.array([distinct, starts, sizes], np.int64).T[sizes >= least]
    return ((key, rows[start : start + size]) for key, start, size in frequent.tolist())
