"""Seeded corpora whose words are ambiguous in lemma and tag, and plain counts of their text."""

import random
from collections import Counter
from itertools import combinations
from typing import NamedTuple

from tests.corpora import build, line

ALL_KINDS = {"pairs": "dependency,surface,distance", "expressions": "phrase,subtree,term"}
UNPARSED_KINDS = {"pairs": "surface,distance", "expressions": "phrase,term"}
MAX_DISTANCE = 4
# Each reading is "form lemma tag". A tagger gives "leaves" and "sharing" more than one.
NOUNS = (
    *("tax tax NOUN", "taxes tax NOUN", "Tax tax PROPN", "leaves leaf NOUN", "leaves leave NOUN"),
    *("sharing sharing NOUN", "sharing sharing VERB", "step step NOUN", "steps step NOUN"),
)
VERBS = ("take take VERB", "took take VERB", "leaves leave VERB", "tax tax VERB")
ADJECTIVES = ("bold bold ADJ", "red red ADJ", "red red NOUN")
PREPOSITIONS = ("of of ADP", "on on ADP")


class Token(NamedTuple):
    form: str
    word: str
    """What the corpus counts: the lemma, or the lowercase form."""
    tag: str
    head: int
    """The index of the head in the sentence, or -1."""
    relation: str


class Document(NamedTuple):
    year: int
    side: str
    sentences: list


def generate_sentence(rng):
    rows = []

    def add_token(readings, head, relation):
        rows.append([*rng.choice(readings).split(), head, relation])
        return rows[-1]

    def add_noun_phrase(head, relation, has_preposition=False):
        dependents = [
            add_token(readings, None, dependent_relation)
            for readings, dependent_relation, probability in (
                (PREPOSITIONS, "case", has_preposition),
                (["the the DET"], "det", 0.3),
                (ADJECTIVES, "amod", 0.4),
                (NOUNS, "compound", 0.3),
            )
            if rng.random() < probability
        ]
        noun = add_token(NOUNS, head, relation)
        for dependent in dependents:
            dependent[3] = len(rows) - 1
        return noun

    is_passive = rng.random() < 0.2
    subject = add_noun_phrase(None, "nsubj:pass" if is_passive else "nsubj")
    verb_index = subject[3] = len(rows)
    add_token(VERBS, -1, "root")
    if not is_passive:
        add_noun_phrase(verb_index, "obj")
    if rng.random() < 0.2:
        add_token([", , PUNCT"], verb_index, "punct")
    if rng.random() < 0.5:
        add_noun_phrase(verb_index, "obl", has_preposition=True)
    if rng.random() < 0.7:
        add_token([". . PUNCT"], verb_index, "punct")
    return [Token(*row) for row in rows]


def generate_documents(seed, sentence_count):
    rng = random.Random(seed)
    document_count = min(sentence_count, 6)
    return [
        Document(
            year=2000 + index,
            side="ab"[index % 2],
            sentences=[generate_sentence(rng) for _ in range(sentence_count // document_count)],
        )
        for index in range(document_count)
    ]


def build_random_corpus(directory, annotation, seed, sentence_count, name="random", **options):
    """Build a corpus that is `parsed`, `tagged`, `untagged`, or parsed and counted by `form`.

    Return it, and its documents with only the annotation that it has.
    """
    documents = generate_documents(seed, sentence_count)
    is_parsed = annotation in ("parsed", "form")
    options = (ALL_KINDS if is_parsed else UNPARSED_KINDS) | options
    if annotation == "untagged":
        options |= {"suffix": ".csv", "lines": "sentences", "tokenised": True}
        content = _format_csv(documents)
    else:
        content = _format_conllu(documents, is_parsed)
    unit = "form" if annotation == "form" else "lemma"
    corpus = build(directory, content, name=name, unit=unit, **options)

    def reduce_token(token):
        if annotation == "untagged":
            token = token._replace(tag="PUNCT" if token.tag == "PUNCT" else "")
        if annotation in ("untagged", "form"):
            token = token._replace(word=token.form.lower())
        return token if is_parsed else token._replace(head=-1, relation="")

    return corpus, [
        document._replace(
            sentences=[list(map(reduce_token, sentence)) for sentence in document.sentences]
        )
        for document in documents
    ]


def _format_csv(documents):
    rows = ["year,side,text"]
    for document in documents:
        lines = (" ".join(token.form for token in sentence) for sentence in document.sentences)
        rows.append(f'{document.year},{document.side},"{"\n".join(lines)}"')
    return "\n".join(rows)


def _format_conllu(documents, is_parsed):
    lines = []
    for document in documents:
        lines.append(f"# newdoc id = d{document.year}\n")
        lines.append(f"# meta::year = {document.year}\n# meta::side = {document.side}\n")
        for sentence in document.sentences:
            for number, token in enumerate(sentence, 1):
                arc = (token.head + 1, token.relation) if is_parsed else ()
                lines.append(line(number, token.form, token.word, token.tag, *arc))
            lines.append("\n")
    return "".join(lines)


def iter_sentences(documents):
    return (sentence for document in documents for sentence in document.sentences)


def count_candidates(documents, kind, with_tags=False):
    """Count every candidate of `kind` under the key that `get_candidate_key` gives it."""
    counts = Counter()
    for sentence in iter_sentences(documents):
        if kind == "subtree":
            counts.update(tree for _, tree in _find_subtrees(sentence))
            continue
        for indices, link in _iter_members(sentence, kind):
            members = [sentence[index] for index in indices]
            if all(member.tag != "PUNCT" for member in members):
                tags = tuple(member.tag for member in members) if with_tags else ()
                counts[tuple(member.word for member in members), tags, link] += 1
    return counts


def get_candidate_key(candidate, kind, with_tags=False):
    members = candidate.members
    if kind == "subtree":
        heads = {index: member.link - 1 for index, member in enumerate(members)}
        (root,) = (index for index, head in heads.items() if head < 0)
        return _describe_tree([member.word for member in members], heads, root)
    tags = tuple(member.pos for member in members) if with_tags else ()
    link = (candidate.relation, members[0].is_head) if kind == "dependency" else None
    return tuple(member.word for member in members), tags, link


def _iter_members(sentence, kind):
    """Yield the token indices of each occurrence, and for an arc `(relation, is the head first)`."""
    for start, token in enumerate(sentence):
        remaining = len(sentence) - start
        if kind == "dependency":
            if token.head >= 0:
                yield sorted([start, token.head]), (token.relation, token.head < start)
        elif kind in ("surface", "distance"):
            max_distance = 1 if kind == "surface" else MAX_DISTANCE
            for distance in range(1, min(max_distance + 1, remaining)):
                yield [start, start + distance], None
        else:
            for length in range(1, min(6, remaining) + 1):
                yield range(start, start + length), None


def _find_subtrees(sentence):
    """Return the distinct `(root index, tree)` of three or four words without articles."""
    words = [token.word for token in sentence]
    indices = [index for index, token in enumerate(sentence) if token.tag not in ("DET", "PUNCT")]
    subtrees = set()
    for members in (*combinations(indices, 3), *combinations(indices, 4)):
        heads = {index: sentence[index].head for index in members}
        roots = [index for index in members if heads[index] not in members]
        if len(roots) == 1:
            subtrees.add((roots[0], _describe_tree(words, heads, roots[0])))
    return subtrees


def _describe_tree(words, heads, root):
    dependents = (index for index, head in heads.items() if head == root)
    return words[root], tuple(sorted(_describe_tree(words, heads, index) for index in dependents))
