"""Random queries, against a brute-force matcher that enumerates every path through a sentence."""

import random
import re
from itertools import product

import pyarrow as pa
import pytest
import regex

import collox
from collox.lookup.search import label_matcher, results
from collox.lookup.search.regexes import match_values
from tests.corpora import build, line

FORMS = ["a", "A", "ab", "b", "ba", "c", "Ča", "č-a", "."]
LEMPOS_SUFFIXES = {"NOUN": "-n", "VERB": "-v", "ADJ": "-j"}
RELATIONS = ["obj", "amod", "obl:tmod"]
PATTERNS = {
    "word": ["a", "a.*", "b|c", ".a", "[ab]+", "ča", "ca", r"\w\w", r"\bč\b.*", ".", "zzz"],
    "lc": ["a", "č.+"],
    "lemma": ["a", "b", "[^a]", "č"],
    "lemma_lc": ["b"],
    "lempos": ["a-n", ".-[vj]"],
    "upos": [*LEMPOS_SUFFIXES, "NOUN|ADJ"],
    "pos": ["NOUN", "(ADJ|VERB)", "N.", "VE"],
    "tag": ["N.", "VE"],
    "deprel": ["obj", "ob.*", "amod"],
}
QUANTIFIERS = {
    "": (1, 1),
    "?": (0, 1),
    "*": (0, 99),
    "+": (1, 99),
    "{2}": (2, 2),
    "{0,2}": (0, 2),
    "{2,}": (2, 99),
}
STRIP_CARONS = str.maketrans("čČ", "cC")


def generate_token(rng):
    form = rng.choice(FORMS)
    upos = rng.choice(list(LEMPOS_SUFFIXES))
    lemma = form[0].lower()
    return {
        "word": form,
        "lc": form.lower(),
        "lemma": lemma,
        "lemma_lc": lemma,
        "lempos": lemma + LEMPOS_SUFFIXES[upos],
        "upos": upos,
        "pos": upos[:2],
        "tag": upos[:2],
        "deprel": rng.choice(RELATIONS),
    }


def format_conllu(sentences):
    lines = []
    for sentence in sentences:
        for index, token in enumerate(sentence):
            annotation = {"head": index, "relation": token["deprel"], "xpos": token["tag"]}
            lines.append(
                line(index + 1, token["word"], token["lemma"], token["upos"], **annotation)
            )
        lines.append("\n")
    return "".join(lines)


def generate_test(rng):
    """Return the CQL of an attribute test, and a predicate on a token."""
    name = rng.choice(list(PATTERNS))
    pattern = rng.choice(PATTERNS[name])
    operator = rng.choice(
        ["=", "=", "=", "!=", "==", "!=="] if name == "word" else ["=", "=", "!="]
    )
    flags = rng.choice(["", "", "", "%c", "%d", "%cd"])
    attribute = "upos" if name == "pos" and len(pattern) > 2 else name
    translation = STRIP_CARONS if "d" in flags else {}
    expression = pattern.translate(translation)
    compiled = re.compile(
        re.escape(expression) if "==" in operator else expression,
        re.IGNORECASE if "c" in flags else 0,
    )

    def is_satisfied(token):
        is_match = bool(compiled.fullmatch(token[attribute].translate(translation)))
        return is_match != operator.startswith("!")

    return f'{name}{operator}"{pattern}"{flags}', is_satisfied


def generate_comparison(rng, labels):
    """Return the CQL of a term of a global condition, and a predicate on the labelled tokens."""
    left, right = rng.choices(labels, k=2)
    if rng.random() < 0.3:
        text, is_satisfied = generate_test(rng)
        return f"{left}.{text}", lambda bound: left in bound and is_satisfied(bound[left])
    left_name = rng.choice(["word", "lc", "lemma", "pos", "upos", "deprel"])
    right_name = rng.choice([left_name, left_name, left_name, "lemma"])
    operator = rng.choice(["=", "=", "!="])

    def is_satisfied(bound):
        if left not in bound or right not in bound:
            return False
        return (bound[left][left_name] == bound[right][right_name]) == (operator == "=")

    return f"{left}.{left_name} {operator} {right}.{right_name}", is_satisfied


def generate_boolean(rng, generate_leaf, depth):
    if not depth or (operator := rng.choice("!&|   ")) == " ":
        return generate_leaf(rng)
    left_text, left = generate_boolean(rng, generate_leaf, depth - 1)
    if operator == "!":
        return f"!({left_text})", lambda value: not left(value)
    right_text, right = generate_boolean(rng, generate_leaf, depth - 1)
    combine = all if operator == "&" else any
    text = f"({left_text} {operator} {right_text})"
    return text, lambda value: combine([left(value), right(value)])


# A matcher maps a sentence and a set of paths to the paths that continue them. A path is the next
# position, and a frozenset of (label, position).


def generate_token_pattern(rng, labels):
    condition, is_satisfied = "", bool
    if rng.random() < 0.7:
        condition, is_satisfied = generate_boolean(rng, generate_test, depth=2)
    label = rng.choice([*labels, None])

    def bind_label(bindings, position):
        return frozenset((dict(bindings) | {label: position}).items()) if label else bindings

    def match(tokens, paths):
        return {
            (position + 1, bind_label(bindings, position))
            for position, bindings in paths
            if position < len(tokens) and is_satisfied(tokens[position])
        }

    return f"{label}:[{condition}]" if label else f"[{condition}]", match


def create_anchor(text):
    def match(tokens, paths):
        return {path for path in paths if path[0] == (0 if text == "<s>" else len(tokens))}

    return text, match


def create_alternation(options):
    def match(tokens, paths):
        return {path for _, match_option in options for path in match_option(tokens, paths)}

    return f"({' | '.join(text for text, _ in options)})", match


def create_sequence(items):
    def match(tokens, paths):
        for _, match_item in items:
            paths = match_item(tokens, paths)
        return paths

    return " ".join(text for text, _ in items), match


def generate_sequence(rng, labels, depth):
    length = rng.randint(1, 2 + depth)
    return create_sequence([generate_item(rng, labels, depth) for _ in range(length)])


def generate_item(rng, labels, depth):
    if depth and rng.random() < 0.25:
        options = [generate_sequence(rng, labels, depth - 1) for _ in range(rng.randint(1, 2))]
        text, match_once = create_alternation(options)
    else:
        text, match_once = generate_token_pattern(rng, labels)
    quantifier = rng.choice(["", "", "", *QUANTIFIERS])
    minimum, maximum = QUANTIFIERS[quantifier]

    def match(tokens, paths):
        reached = set()
        for count in range(min(maximum, len(tokens) + minimum) + 1):
            if count >= minimum:
                reached |= paths
            paths = match_once(tokens, paths)
        return reached

    return text + quantifier, match


def generate_edge(rng, anchor_text):
    """Return the items at one end of a query: none, an anchor, or an anchor or a token."""
    if rng.random() < 0.75:
        return []
    anchor = create_anchor(anchor_text)
    return [rng.choice([anchor, create_alternation([anchor, generate_token_pattern(rng, [])])])]


def generate_query(rng):
    """Return the CQL of a query, its matcher, and the predicate of its global condition."""
    labels = rng.choice([[], [], ["a", "b"], ["1", "2"]])
    body = generate_sequence(rng, labels, depth=1)
    text, match = create_sequence([*generate_edge(rng, "<s>"), body, *generate_edge(rng, "</s>")])
    is_satisfied = None
    if used_labels := [label for label in labels if f"{label}:[" in text]:
        condition, is_satisfied = generate_boolean(
            rng, lambda rng: generate_comparison(rng, used_labels), depth=1
        )
        text += f" {'::' if 'a' in labels else '&'} {condition}"
    return text + rng.choice(["", "", " within s", " within <s/>"]), match, is_satisfied


def is_discarded(span, other, strategy):
    is_inside = other[0] <= span[0] and span[1] <= other[1]
    return {
        "standard": is_inside and (span[0] == other[0] or span[1] == other[1]),
        "longest": is_inside,
        "shortest": span[0] <= other[0] and other[1] <= span[1],
        "traditional": False,
    }[strategy]


def find_expected_spans(sentences, match, is_satisfied, strategy):
    expected = []
    offset = 0
    for tokens in sentences:
        spans = []
        for start in range(len(tokens)):
            stops = [
                stop
                for stop, bindings in match(tokens, {(start, frozenset())})
                if stop > start
                and (not is_satisfied or is_satisfied({key: tokens[i] for key, i in bindings}))
            ]
            if stops:
                stop = max(stops) if strategy == "longest" else min(stops)
                spans.append((offset + start, offset + stop - 1))
        expected += [
            span
            for span in spans
            if not any(is_discarded(span, other, strategy) for other in spans if other != span)
        ]
        offset += len(tokens)
    return expected


@pytest.mark.parametrize("seed", range(3))
def test_random_queries_equal_brute_force_matches(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(results, "_SLICE_TOKENS", 70)
    monkeypatch.setattr(label_matcher, "_BATCH_SIZE", 50)
    rng = random.Random(seed)
    sentences = [[generate_token(rng) for _ in range(rng.randint(1, 8))] for _ in range(30)]
    corpus = build(
        tmp_path, format_conllu(sentences), pairs="surface", context=False
    )._dataset.corpus
    matched_queries = []
    for _ in range(150):
        query, match, is_satisfied = generate_query(rng)
        strategy = rng.choice(["standard", "standard", "longest", "shortest", "traditional"])
        query = query if strategy == "standard" else f"(?{strategy}) {query}"
        # Between two tokens no anchor holds, so a path that stays there skipped everything.
        is_optional = any(stop == 1 for stop, _ in match(sentences[0][:1] * 2, {(1, frozenset())}))
        if is_optional or len(query) > results.LONGEST_QUERY:
            with pytest.raises(collox.ColloxError, match=r"optional|characters"):
                results.search(corpus, query)
            continue
        expected = find_expected_spans(sentences, match, is_satisfied, strategy)
        actual = results.search(corpus, query)
        assert list(zip(actual.first, actual.last, strict=True)) == expected, query
        if expected:
            matched_queries.append(query)
            part_numbers = range(1, len(actual.query.parts) + 1)
            tallies = (results.tally(actual, "form", part) for part in part_numbers)
            token_count = sum(
                tally.f @ (tally.examples[1] - tally.examples[0]) for tally in tallies
            )
            assert token_count == sum(last - first + 1 for first, last in expected), query
    assert len(matched_queries) > 70
    for construct in "<s>", "</s>", "::", "1.", "==", "%cd", "lempos", "within":
        assert any(construct in query for query in matched_queries), construct


def test_random_regexes_equal_the_regex_module():
    atoms = [
        *("č", "w", "-", ".", r"\b", r"\B", r"\w", r"\W", r"\d", r"\D", r"\s", r"\S", r"\p{Lu}"),
        *(
            r"[\W\d]",
            r"[^\W\d]",
            r"[^\S]",
            r"[\w-]",
            "[[:lower:]]",
            "[^[:upper:]]",
            "[[:^lower:]č]",
        ),
        *(r"(\bč|Ж\B)", r"(?:\W|\b)"),
    ]
    values = [
        "".join(characters)
        for length in (1, 2, 3)
        for characters in product("čЖw-٣\u00a0\u093e", repeat=length)
    ]
    rng = random.Random(0)
    for _ in range(150):
        pattern = "".join(
            atom if atom in (r"\b", r"\B") else atom + rng.choice(["", "", "*", "?", "{1,2}"])
            for atom in rng.choices(atoms, k=rng.randint(1, 4))
        )
        expected = [bool(regex.fullmatch(pattern, value)) for value in values]
        actual = match_values(pa.array(values), pattern, is_lowercased=False)
        assert actual.tolist() == expected, pattern
