"""On random corpora, each count equals its concordance's and an independent count of the text."""

import random
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pytest

import collox
from collox.entries.entry import entries
from collox.lists.filters import Filters
from collox.lists.listing import Listing
from collox.lookup.comparing.keyness import compare
from collox.lookup.comparing.trends import trends
from collox.lookup.concordance import Concordance, concordance
from collox.lookup.headwords import find_headword
from collox.lookup.profiling import window_profile, word_profile
from collox.text.words import find_hidden_words
from tests.random_corpora import (
    build_random_corpus,
    count_candidates,
    get_candidate_key,
    iter_sentences,
)

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SAMPLED_ROWS = 6
RELATION_NAMES = {
    "obj": ("objects", "object of"),
    "nsubj:pass": ("objects", "object of"),
    "nsubj": ("subjects", "subject of"),
    "amod": ("modifiers", "modifies"),
    "compound": ("compound modifiers", "in compounds with"),
    "det": ("determiners", "determiner of"),
    "case": ("prepositions", "preposition of"),
}


class Case(NamedTuple):
    corpus: collox.Collocations
    documents: list
    reference: collox.Collocations
    reference_documents: list
    annotation: str
    seed: str

    @property
    def datasets(self):
        return {kind: self.corpus.kind(kind)._dataset for kind in self.corpus.about.kinds}

    def sample(self, items):
        items = list(items)
        return random.Random(self.seed).sample(items, min(SAMPLED_ROWS, len(items)))

    def sample_headwords(self):
        tokens = (token for sentence in iter_sentences(self.documents) for token in sentence)
        words = sorted({(token.word, token.tag) for token in tokens if token.tag != "PUNCT"})
        return [find_headword(self.corpus._dataset.corpus, *word) for word in self.sample(words)]


def create_case(directory, annotation, sentence_count, seed=0):
    seed = f"{annotation} {sentence_count} {seed}"
    # Above 1, some taggings of a candidate's words are not candidates themselves.
    options = {"home": directory, "min_freq": 1 if sentence_count < 10 else 3}
    return Case(
        *build_random_corpus(directory, annotation, seed, sentence_count, **options),
        *build_random_corpus(directory, annotation, f"{seed}b", sentence_count, "other", **options),
        annotation=annotation,
        seed=seed,
    )


@pytest.fixture(
    scope="module",
    params=[
        *((annotation, size) for annotation in ("parsed", "untagged") for size in (1, 90)),
        ("tagged", 90),
        ("form", 90),
    ],
    ids=lambda parameters: "{}-{}".format(*parameters),
)
def case(request, tmp_path_factory):
    return create_case(tmp_path_factory.mktemp("random"), *request.param)


def get_matched_words(lines):
    """Return the set of sorted word tuples that the lines of a concordance mark."""
    text = lines.corpus.text
    words = text.lexicon.words["text"].to_pylist()
    marked = set()
    for starts, ends in zip(lines.hits.positions.T, lines.hits.last_tokens.T, strict=True):
        positions = np.concatenate(list(map(np.arange, starts, ends + 1, strict=True)))
        marked.add(tuple(sorted(words[word_id] for word_id in text.words_at(positions))))
    return marked


def assert_concordance_has(lines, frequency, words):
    assert len(lines) == frequency
    assert get_matched_words(lines) == ({tuple(sorted(words))} if frequency else set())


def test_list_counts_equal_the_text_and_the_concordance(case):
    for kind, dataset in case.datasets.items():
        with_tags = not dataset.kind.has_lengths
        expected = count_candidates(case.documents, kind, with_tags)
        candidates = dataset.candidates(range(dataset.size))
        actual = {get_candidate_key(row, kind, with_tags): row.f for row in candidates}
        assert actual == {key: expected[key] for key in actual}
        if with_tags or kind == "subtree":
            assert actual.keys() == {key for key, f in expected.items() if f >= dataset.min_freq}
        for row in case.sample(candidates):
            words = [member.word for member in row.members]
            assert_concordance_has(concordance(dataset, row.key), row.f, words)
            if case.annotation == "form":
                assert not find_hidden_words(words, row.wording)


def count_window_collocates(documents, headword, offsets):
    return Counter(
        (sentence[index + offset].word, sentence[index + offset].tag)
        for sentence in iter_sentences(documents)
        for index, token in enumerate(sentence)
        if (token.word, token.tag) == (headword.word, headword.pos)
        for offset in offsets
        if 0 <= index + offset < len(sentence) and sentence[index + offset].tag != "PUNCT"
    )


def count_profile_rows(documents, headword):
    """Count `(relation, collocate, tag)` over the arcs that have `headword` at either end."""
    counts = Counter()
    for sentence in iter_sentences(documents):
        for index, dependent in enumerate(sentence):
            if dependent.relation == "obl":
                (marker,) = (t.word for t in sentence if (t.head, t.relation) == (index, "case"))
                names = f"~ {marker} …", f"… {marker} ~"
            elif not (names := RELATION_NAMES.get(dependent.relation)):
                continue
            ends = sentence[dependent.head], dependent
            for name, node, collocate in zip(names, ends, ends[::-1], strict=True):
                if (node.word, node.tag) == (headword.word, headword.pos):
                    counts[name, collocate.word, collocate.tag] += 1
    return counts


def test_profile_counts_equal_the_text_and_the_concordance(case):
    for headword in case.sample_headwords():
        window = window_profile(headword, 2, 3)
        actual = {(row.collocate, row.pos): row.f for row in window.rows.itertuples()}
        assert actual == count_window_collocates(case.documents, headword, [-2, -1, 1, 2, 3])

        profile = word_profile(headword)
        rows = list(profile.rows.itertuples())
        if case.corpus.about.is_parsed:
            actual = {(row.relation, row.collocate, row.pos): row.f for row in rows}
            assert actual == count_profile_rows(case.documents, headword)
        else:
            for side, offsets in ("before", [-3, -2, -1]), ("after", [1, 2, 3]):
                actual = {(row.collocate, row.pos): row.f for row in rows if side in row.relation}
                assert actual == count_window_collocates(case.documents, headword, offsets)
        for source in window, profile:
            for row in case.sample(source.rows.itertuples()):
                words = [headword.word, row.collocate]
                assert_concordance_has(source.concordance(row.key), row.f, words)


def count_neighbours(documents, headword, is_first):
    """Count an entry's `(collocate, tag)` without a parse: only a noun phrase's start may intervene."""
    counts = Counter()
    article = "the" if headword.corpus.text.lexicon.language == "en" else None
    for sentence in iter_sentences(documents):
        for start, first in enumerate(sentence):
            for stop, last in enumerate(sentence[start + 1 : start + 4], start + 1):
                node, collocate = (first, last) if is_first else (last, first)
                governs = first.tag in ("VERB", "ADP") and last.tag == "NOUN"
                if (node.word, node.tag) == (headword.word, headword.pos) and all(
                    (governs and token.tag in ("DET", "ADJ"))
                    or (token.word, token.tag) == (article, "")
                    for token in sentence[start + 1 : stop]
                ):
                    counts[collocate.word, collocate.tag] += 1
    return counts


def count_prepositions(documents, headword, is_before):
    """Count the tokens of each preposition that marks `headword`, or marks one of its dependents."""
    counts = Counter()
    for sentence in iter_sentences(documents):
        for marker in (token for token in sentence if token.relation == "case"):
            noun = sentence[marker.head]
            node = noun if is_before else sentence[noun.head]
            counts[marker.word] += (node.word, node.tag) == (headword.word, headword.pos)
    return counts


def count_entry_row(case, headword, row, tags):
    """Return the frequencies that the text allows for `row`, whose members have these `tags`."""
    words = row.key.split()
    if row.relation == "phrases":
        ngrams = count_candidates(case.documents, "phrase")
        frequencies = {
            f for (ngram, *_), f in ngrams.items() if [w for w in ngram if w != "the"] == words
        }
        subtrees = case.datasets.get("subtree")
        subtree_counts = count_candidates(case.documents, "subtree")
        return frequencies | {
            subtree_counts[get_candidate_key(candidate, "subtree")]
            for candidate in (subtrees.candidates(range(subtrees.size)) if subtrees else ())
            if [member.word for member in candidate.members] == words
        }
    is_first = row.heading.lower().startswith(f"{headword.word} +")
    collocate_tag = tags[-1] if is_first else tags[0]
    collocate = row.collocate.lower()
    if not case.corpus.about.is_parsed:
        return {count_neighbours(case.documents, headword, is_first)[collocate, collocate_tag]}
    if collocate_tag == "ADP":
        return {count_prepositions(case.documents, headword, is_before=not is_first)[collocate]}
    return {count_profile_rows(case.documents, headword)[row.relation, collocate, collocate_tag]}


def test_entry_counts_equal_the_text_and_the_concordance(case):
    corpus = case.corpus._dataset.corpus
    store = case.corpus._workspace.labels
    all_tags = corpus.text.lexicon.words["pos"].to_pylist()
    checked_count = 0
    for headword in case.sample_headwords():
        for row in case.sample(entries(store, [headword], min_freq=1, weak=True).collocations):
            tags = [all_tags[word_id] for word_id in corpus.text.words_at(row.positions[:, 0])]
            assert row.f in count_entry_row(case, headword, row, tags)
            assert len(Concordance.of_members(corpus, row.positions)) == row.f
            checked_count += 1
    assert checked_count


def get_row_keys(counted_list, kind):
    """Map each row of a comparison or a trend to the key of its words and relation."""
    keys = {}
    for dataset, row_of in counted_list.row_of.items():
        for candidate in dataset.candidates(range(dataset.size)):
            key = get_candidate_key(candidate, kind)
            assert keys.setdefault(row_of[candidate.id], key) == key
    assert len(set(keys.values())) == len(keys)
    return keys


def assert_comparison_equals_the_text(case, result, kind, documents_by_side):
    keys = get_row_keys(result.counted_list, kind)
    rows = result.rows.table(np.arange(len(result.rows))).to_pandas()
    assert sorted(result.rows.ids) == sorted(keys)
    for side, suffix, documents in zip(
        result.sides, ("", "_against"), documents_by_side, strict=True
    ):
        counts = [count_candidates([document], kind) for document in documents]
        expected = [[count[keys[row_id]] for count in counts] for row_id in result.rows.ids]
        assert rows[f"f{suffix}"].tolist() == list(map(sum, expected))
        assert rows[f"range{suffix}"].tolist() == list(map(np.count_nonzero, expected))
        for index in case.sample(range(len(rows))):
            if frequency := rows[f"f{suffix}"][index]:
                lines = side.concordance(result.rows.ids[index])
                assert_concordance_has(lines, frequency, rows.words[index].split())


def list_everything(dataset):
    return Listing(dataset, filters=Filters(fragments=True))


def test_counts_of_two_parts_equal_the_text_and_the_concordance(case):
    for kind, dataset in case.datasets.items():
        if len(case.documents) == 1:
            with pytest.raises(collox.ColloxError, match="none are left"):
                compare(list_everything(dataset), ("side=a",))
            continue
        result = compare(list_everything(dataset), ("side=a",), ("side=b",))
        sides = case.documents[::2], case.documents[1::2]
        assert_comparison_equals_the_text(case, result, kind, sides)


def test_counts_of_two_corpora_equal_the_text_and_the_concordance(case):
    for kind, dataset in case.datasets.items():
        result = compare(list_everything(dataset), reference=case.reference._dataset.corpus)
        sides = case.documents, case.reference_documents
        assert_comparison_equals_the_text(case, result, kind, sides)


def test_trend_counts_equal_the_text_and_the_concordance(case):
    for kind, dataset in case.datasets.items():
        if len(case.documents) < 4:
            with pytest.raises(collox.ColloxError):
                trends(list_everything(dataset), "year")
            continue
        result = trends(list_everything(dataset), "year", where=("year=2001..",))
        documents = case.documents[1:]
        keys = get_row_keys(result.counted_list, kind)
        rows = result.rows.table(np.arange(len(result.rows))).to_pandas()
        total = np.zeros(len(rows), int)
        for document in documents:
            counts = count_candidates([document], kind)
            expected = np.array([counts[keys[row_id]] for row_id in result.rows.ids], int)
            token_count = sum(map(len, document.sentences))
            assert rows[str(document.year)].to_numpy() == pytest.approx(
                1e6 * expected / token_count
            )
            total += expected
        assert rows.f.tolist() == total.tolist()
        for index in case.sample(range(len(rows))):
            lines = result.get_concordance(result.rows.ids[index])
            assert_concordance_has(lines, rows.f[index], rows.words[index].split())


def list_operations(case, kind, directory):
    """Return `(method name, arguments, keywords)` for each verb of the API, on a random row."""
    dataset = case.datasets[kind]
    candidates = dataset.candidates(range(dataset.size))
    expressions = [" ".join(member.word for member in row.members) for row in candidates]
    expression = (case.sample(expressions) or ["no such"])[0]
    word = expression.split()[0]
    (directory / "gold.txt").write_text("\n".join([*expressions[::2], "no such"]))
    collox.add_gold(
        directory / "gold.txt", "gold", replace=True, home=case.corpus._workspace.folder
    )
    study = {"folds": 2, "held_out": 0, "measures": "pmi,log_dice", "fragments": True}
    return [
        ("rank", (dataset.kind.built_in, "all,dp,mean_distance,expression"), {"gold": "gold"}),
        *(("rank", (), {"show": show}) for show in ("mix", "compounds", "verb-noun", "terms")),
        *(
            ("dictionary", (), {"top": 5, "output": directory / f"dictionary.{extension}"})
            for extension in ("html", "tbx")
        ),
        *((verb, (word,), {}) for verb in ("entry", "similar", "word", "network")),
        *((verb, (expression,), {}) for verb in ("contexts", "concordance")),
        *(
            ("search", (expression,), options)
            for options in ({}, {"count_by": "lemma"}, {"window": "2:2"}, {"over": "year"})
        ),
        ("scatterplot", (), {}),
        ("distances", ("gold",), {}),
        *(("evaluate", ("gold",), study | {"group_by": key}) for key in ("pair", "word1", "word2")),
        ("combine", ("gold", "lda", "measures,pos,usage,words,auto"), study),
        ("train", ("gold", "learned", "logistic", True), study),
    ]


def test_operations_raise_only_collox_errors(case, tmp_path):
    for kind in case.datasets:
        success_count = 0
        for verb, arguments, keywords in list_operations(case, kind, tmp_path):
            with suppress(collox.ColloxError):
                getattr(case.corpus.kind(kind), verb)(*arguments, **keywords)
                success_count += 1
        assert success_count >= 5
