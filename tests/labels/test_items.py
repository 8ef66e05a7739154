"""Agreement, the tally and exports count key presses, however many candidates an item has."""

import gzip
import io
import random
from dataclasses import replace

import pandas as pd
import pytest
from lxml import etree
from sklearn.metrics import cohen_kappa_score

import collox
from collox.entries.formats import dictionary_bytes
from collox.entries.listed import dictionary
from collox.labels.judging import Judging
from collox.labels.provenance import find_default_list
from collox.labels.queues import next_cards
from collox.labels.tally import Tally, compute_tally
from collox.lists.filters import Filters
from collox.rankers.ranking import list_accepted
from collox.store.votes import SKIPPED, TABLE_QUEUE, Entry, Vote
from collox.store.workspace import Workspace
from tests.corpora import build, conllu, treebank
from tests.random_corpora import build_random_corpus


def create_session(dataset, annotator="Ann", list_name="ours"):
    workspace = Workspace()
    return Judging(workspace.labels, list_name, annotator, workspace.dataset(dataset))


def press_keys(session, labels, queue="top"):
    """Label the next items, and return the candidate ids of each."""
    items = [item for item, _ in next_cards(session, queue, count=len(labels))]
    for item, label in zip(items, labels, strict=True):
        session.record(item, label, queue)
    return items


def export_terms(session, **options):
    """Return the sorted `(term, frequency)` of the TBX file that Annotate offers."""
    listing = list_accepted(Workspace(), session.dataset, session.name, **options)
    content = dictionary_bytes(dictionary(session.store, listing), "tbx")
    return sorted(
        (term.findtext("{*}term"), int(term.findtext("{*}note").partition("seen ")[2].split()[0]))
        for term in etree.fromstring(content).iterfind(".//{*}termSec")
    )


def describe_item(dataset, item):
    """Return the title of an item's card, and the frequency of all its candidates."""
    candidates = dataset.candidates(item)
    title = max(candidates, key=lambda candidate: candidate.f).wording
    return title, sum(candidate.f for candidate in candidates)


def read_agreement(run, list_name="ours"):
    return pd.read_csv(io.StringIO(run("labels", list_name, "--agreement").stdout), sep="\t").iloc[
        0
    ]


@pytest.mark.parametrize("kind", ["term", "phrase", "surface", "distance"])
def test_agreement_tally_and_export_equal_a_count_of_key_presses(tmp_path, run, kind):
    build_random_corpus(tmp_path, "parsed", seed=kind, sentence_count=60, context=False)
    rng = random.Random(kind)
    ann = replace(create_session(f"random/{kind}"), filters=Filters(fragments=True))
    items = [item for item, _ in next_cards(ann, "random", count=ann.dataset.size)]
    items = sorted(items, key=len, reverse=True)[:14]
    assert len(items[0]) > 1
    answers = {"Ann": {}, "Bob": {}}
    for _ in range(50):
        annotator, item = rng.choice(list(answers)), rng.choice(items)
        session = replace(ann, judge=annotator)
        label = rng.choice(["0", "1", "4", "4", SKIPPED])
        act = session.record(item, label, rng.choice(["top", "random", "disputed"]))
        if rng.random() < 0.15:
            session.store.undo(act)
        elif label != SKIPPED:
            answers[annotator][item] = label
    # Undoing a bulk label stores the earlier votes of many items with one time.
    ann.store.undo(ann.record([id for item in answers["Ann"] for id in item], "5", TABLE_QUEUE))

    accepted = {
        annotator: {item for item, label in labels.items() if label != "0"}
        for annotator, labels in answers.items()
    }
    assert compute_tally(ann) == Tally(
        len(answers["Ann"]), len(accepted["Ann"]), len(accepted["Bob"]), 0, 0
    )

    shared = pd.DataFrame(
        {name: pd.Series(labels.values(), map(str, labels)) for name, labels in answers.items()}
    ).dropna()
    run("labels", "ours", "-o", tmp_path / "export.csv")
    collox.add_gold(tmp_path / "export.csv", "merged")
    for list_name in "ours", "merged":
        agreement = read_agreement(run, list_name)
        assert agreement.pairs == len(shared)
        assert agreement.kappa == pytest.approx(cohen_kappa_score(shared.Ann, shared.Bob))

    unanimous = [
        item
        for item in accepted["Ann"] | accepted["Bob"]
        if all(labels.get(item) != "0" for labels in answers.values())
    ]
    assert export_terms(ann) == sorted(describe_item(ann.dataset, item) for item in unanimous)


def test_a_word_with_three_lemmas_is_one_term_with_their_joint_frequency(tmp_path):
    lemmas = ["wiek"] * 3 + ["wieken"] * 2 + ["wieke"]
    build(
        tmp_path,
        treebank([[[("wieken", lemma, "NOUN", 0, "root")] for lemma in lemmas]]),
        expressions="term",
    )
    session = create_session("test/term")
    assert press_keys(session, "4") == [(0, 1, 2)]
    assert compute_tally(session)[:2] == (1, 1)
    assert export_terms(session) == [("wieken", 6)]


def test_ticked_rows_are_separate_items(tmp_path, run):
    build(tmp_path, conllu("red tape", "hot dog", "cold war"))
    for annotator in "Ann", "Bob":
        create_session("test/surface", annotator).record([0, 1, 2], "1", TABLE_QUEUE)
    assert read_agreement(run).pairs == 3


def test_dutch_terms_are_counted_by_key_press(reference_data, tmp_path, run):
    source = tmp_path / "wind.conllu"
    source.write_bytes(
        gzip.decompress((reference_data / "acter/nl-wind/spacy.conllu.gz").read_bytes())
    )
    collox.build(source, "wind", expressions="term")
    ann = create_session("wind/term")
    rng = random.Random(0)
    labels = {annotator: rng.choices("04", k=40) for annotator in ("Ann", "Bob")}
    for annotator, pressed in labels.items():
        press_keys(replace(ann, judge=annotator), pressed)
    agreement = read_agreement(run)
    assert (agreement.pairs, agreement.kappa) == (
        40,
        pytest.approx(cohen_kappa_score(*labels.values())),
    )

    session = replace(ann, name="terms")
    items = press_keys(session, "4" * 111)
    assert sum(map(len, items)) > 111
    assert compute_tally(session)[:2] == (111, 111)
    assert export_terms(session) == sorted(describe_item(session.dataset, item) for item in items)


@pytest.fixture
def two_corpora(tmp_path):
    build(tmp_path, conllu("rotor", "blade", "tower"), name="wind", expressions="term")
    build(tmp_path, conllu("rotor", "bribe", "fraud", "fraud"), name="crime", expressions="term")


def get_default_list(corpus_name):
    return find_default_list(Workspace().labels, Workspace().corpus(corpus_name))


def test_each_corpus_has_its_own_default_list(two_corpora):
    assert (get_default_list("wind"), get_default_list("crime")) == ("wind-labels", "crime-labels")
    press_keys(create_session("wind/term", list_name="my-labels"), "4")
    assert (get_default_list("wind"), get_default_list("crime")) == ("my-labels", "crime-labels")
    press_keys(create_session("wind/term", list_name="crime-labels"), "4")
    assert (get_default_list("wind"), get_default_list("crime")) == (
        "crime-labels",
        "crime-labels-2",
    )


def test_a_list_whose_votes_record_no_corpus_stays_the_default_and_is_exported(two_corpora):
    Workspace().labels.add(
        "my-labels", [Vote(Entry("rotor", unit="lemma"), "editor", "1", "entry")]
    )
    assert get_default_list("wind") == "my-labels"
    assert export_terms(create_session("wind/term", list_name="my-labels")) == [("rotor", 1)]


def test_an_export_of_a_shared_list_holds_what_was_accepted_on_its_corpus(two_corpora, run):
    press_keys(create_session("wind/term"), "444")
    session = create_session("crime/term")
    press_keys(session, "44")
    assert compute_tally(session) == Tally(2, 2, 0, labelled_on_other_corpora=1, unmatched=2)
    assert export_terms(session) == [("bribe", 1), ("fraud", 2)]
    assert export_terms(session, labelled_here=False) == [("bribe", 1), ("fraud", 2), ("rotor", 1)]
    rows = collox.open("crime/term").rank(gold="ours", label="yes", labelled_here=True)
    output = run("rank", "crime/term", "--gold", "ours", "--label", "yes", "--labelled-here").stdout
    assert rows.words.tolist() == pd.read_csv(io.StringIO(output), sep="\t").words.tolist()
    assert sorted(rows.words) == ["bribe", "fraud"]


def test_labels_stay_with_a_corpus_that_is_rebuilt_with_more_text(two_corpora, tmp_path):
    press_keys(create_session("wind/term"), "444")
    build(
        tmp_path,
        conllu("rotor", "rotor", "blade", "tower", "gust"),
        name="wind",
        expressions="term",
    )
    assert get_default_list("wind") == "ours"
    assert export_terms(create_session("wind/term")) == [("blade", 1), ("rotor", 2), ("tower", 1)]


def test_an_accepted_fragment_is_exported(tmp_path):
    build(tmp_path, conllu(*["wind turbine"] * 3))
    session = replace(create_session("test/term"), filters=Filters(fragments=True))
    press_keys(session, "444")
    assert export_terms(session) == [("turbine", 3), ("wind", 3), ("wind turbine", 3)]
