"""The places that a dictionary has for two linked words. Active, passive and relative uses share one."""

import numpy as np

from collox.candidates.citation.grammar import Grammar, Role, Scanned, Special, Tag
from collox.candidates.citation.scans import hang_on_objects
from collox.entries.dictionary import WORD_CLASSES
from collox.lookup.links import Links, grammar_of
from collox.store.corpus import Corpus
from collox.text.relations import HEAD_LAST
from collox.text.words import TAG_NAMES

PHRASES = "phrases"
_ROLE_NAMES = {
    "modifiers": "adjective",
    "adverbs": "adverb",
    "particles": "particle",
    "clauses": "clause",
}
_FIRST_OF_A_PREDICATE = "~ + noun", "~ + particle", "~ + preposition"
_ORDER = (
    *(
        "adjective + ~",
        "adverb + ~",
        "noun + ~",
        "verb + ~",
        "~ + noun",
        "~ + verb",
        "~ + adjective",
        "~ + particle",
    ),
    *("preposition + ~", "~ + preposition", "verb + preposition + ~", "~ + preposition + noun"),
)


def plain_links(corpus: Corpus, links: Links) -> Links:
    """With "the efforts made" as a verb and its object, and "efforts that fail" as a verb and its subject."""
    text, names = corpus.text, [relation.from_head for relation in grammar_of(corpus).relations]
    tokens, grammar = text.tokens, text.derived(Grammar.of)
    noun, verb = links.head, links.dependant
    rows = np.flatnonzero(
        (grammar.role[tokens.relation[verb]] == Role.CLAUSE) & (links.code < len(names))
    )
    is_verb = grammar.tag[tokens.entry[verb[rows]]] == Tag.VERB
    rows = rows[is_verb & np.isin(grammar.tag[tokens.entry[noun[rows]]], (Tag.NOUN, Tag.NAME))]
    is_object = hang_on_objects(text.derived(Scanned.of), verb[rows])
    opener = (
        noun[rows] + 1 + text.lexicon.is_punctuation[text.words_at((noun[rows] + 1) % len(text))]
    ) % len(text)
    is_subject = (grammar.special[tokens.entry[opener]] == Special.RELATIVE) & (
        opener + tokens.head[opener] == verb[rows]
    )
    is_subject &= grammar.role[tokens.relation[opener]] == Role.SUBJECT
    plain = Links(*(column.copy() for column in links))
    for name, own in ("objects", rows[is_object]), ("subjects", rows[is_subject]):
        if name in names:
            plain.head[own], plain.dependant[own], plain.code[own] = (
                verb[own],
                noun[own],
                names.index(name),
            )
    if {"noun attributes", "compound modifiers"} <= set(names):
        is_before = (plain.code == names.index("noun attributes")) & (plain.dependant < plain.head)
        plain.code[is_before] = names.index("compound modifiers")
    return plain


def link_heading(relation: str, word: str, is_head: bool, other_tag: str) -> str:
    """`relation` is what a head calls its dependants, and `is_head` is said of the headword."""
    if relation == "and, or":
        return f"{word} and …"
    other = _ROLE_NAMES.get(relation, "") if is_head else ""
    return side_heading(
        word, other or word_class(other_tag), is_first=is_head != (relation in HEAD_LAST)
    )


def side_heading(word: str, other: str, is_first: bool) -> str:
    return f"{word} + {other}" if is_first else f"{other} + {word}"


def side_relation(tag: str, is_before: bool) -> str:
    return f"{TAG_NAMES.get(tag, tag or 'words')} {'before' if is_before else 'after'}"


def word_class(tag: str) -> str:
    return "noun" if tag == "PROPN" else WORD_CLASSES.get(tag, tag or "word")


def heading_order(heading: str, word: str, pos: str) -> tuple[int, str]:
    patterns = (*_FIRST_OF_A_PREDICATE, *_ORDER) if pos in ("VERB", "ADJ") else _ORDER
    known = [pattern.replace("~", word) for pattern in patterns]
    place = known.index(heading) if heading in known else len(known) + (heading == PHRASES)
    return (place if heading else -1), heading


def key_of(words: list[str], relation: str = "") -> str:
    """`words` are in the order of a heading."""
    return " ".join(sorted(words) if relation == "and, or" else words)


def is_telling_preposition(share: float, is_before: bool, is_commonest: bool) -> bool:
    """By its share of the word's occurrences: "at risk" and "risk of", but not "of risk"."""
    return share >= ((0.4 if is_commonest else 0.12) if is_before else 0.04)
