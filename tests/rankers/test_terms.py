"""Learning and evaluating on terms, which may have a single word."""

import gzip
import random
import time

import pytest

import collox
from collox.labels.judging import Judging
from collox.rankers import active
from collox.store.workspace import Workspace
from tests.corpora import build, conllu

NOUNS = [f"{consonant}{vowel}tor" for consonant in "bdfgklmn" for vowel in "aeiou"]


@pytest.fixture
def single_word_terms(tmp_path):
    """Each term is one word, and the last is the corpus's last token."""
    rng = random.Random(0)
    sentences = [f"the {noun}" for noun in NOUNS for _ in range(rng.randint(1, 5))]
    (tmp_path / "gold.txt").write_text("\n".join(NOUNS[::2]))
    collox.add_gold(tmp_path / "gold.txt", "gold")
    return build(tmp_path, conllu(*sentences), expressions="term")


def test_a_ranker_learns_from_a_text_that_ends_with_a_term(single_word_terms):
    assert single_word_terms.train("gold", "learned", "logistic", features="usage").labels == 40


@pytest.mark.parametrize("group_by", ["pair", "word1", "word2"])
def test_single_word_terms_are_split_into_even_folds(single_word_terms, group_by):
    options = {"folds": 2, "held_out": 0, "group_by": group_by}
    assert single_word_terms.rank(gold="gold", **options).fold.value_counts().tolist() == [20, 20]
    assert single_word_terms.evaluate("gold", "termhood", **options).baseline == 0.5
    assert single_word_terms.combine("gold", "lda", "usage", **options).evaluation.baseline == 0.5


def test_french_terms_are_learned(reference_data, tmp_path):
    directory = reference_data / "acter/fr-wind"
    source = tmp_path / "wind.conllu"
    source.write_bytes(gzip.decompress((directory / "spacy.conllu.gz").read_bytes()))
    terms = collox.build(source, "wind", expressions="term")
    session = Judging(Workspace().labels, "ours", "Ann", terms._dataset)
    session.record(range(10), "4", "table")
    session.record(range(10, 20), "0", "table")
    assert terms.train("ours", "learned", "logistic", features="usage", fragments=True).labels == 20


def test_a_failure_of_the_learner_is_reported(single_word_terms, monkeypatch):
    def fail(*arguments):
        raise collox.ColloxError("No features.")

    monkeypatch.setattr(active, "suggest", fail)
    session = Judging(Workspace().labels, "ours", "Ann", single_word_terms._dataset)
    session.record([0], "4", "top")
    session.record([1], "0", "top")
    for _ in range(1000):
        assert active.latest_suggestions(session) is None
        if error := active.get_training_error(session):
            break
        time.sleep(0.01)
    assert str(error) == "No features."
