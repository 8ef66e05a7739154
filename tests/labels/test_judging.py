import io
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

import collox
from collox.evaluation.agreement import kappa
from collox.labels.items import tabulate_labels
from collox.labels.judging import Judging
from collox.labels.matching import match
from collox.labels.queues import next_cards
from collox.labels.sample import Sample
from collox.lists.filters import Filters
from collox.rankers import active
from collox.rankers.trial import Trial
from collox.runtime.progress import silent
from collox.store.workspace import Workspace


@pytest.fixture
def ann(stocked):
    return Judging(stocked.labels, "ours", "Ann", stocked.dataset("planted"))


def labels_of(judging):
    own = judging.own(judging.labels.cast)
    return dict(zip(own.id, own.label, strict=True))


def up_next(judging, queue="random", by="log_dice"):
    cards = next_cards(
        judging, queue, by, 1, active.latest_suggestions(judging) if by == "learner" else None
    )
    return cards[0][0][0] if cards else None


def judge(judging, labels, queue="random"):
    """Give these labels to the next cards of the queue, and return their candidates."""
    seen = []
    for label in labels:
        seen.append(up_next(judging, queue))
        judging.record(seen[-1:], label, queue)
    return seen


def evaluated(judging, dataset=None, **filters):
    dataset, gold = dataset or judging.dataset, judging.labels.gold
    return Sample(dataset, judging.store, gold, Filters(**filters))


def test_kappa_check_value_and_scikit_learn():
    cells = {(0, 0): 7066, (0, 1): 1068, (1, 0): 1111, (1, 1): 2987}
    assert kappa(pd.DataFrame(np.repeat(list(cells), list(cells.values()), 0))) == pytest.approx(
        (0.8219, 0.599), abs=5e-4
    )
    labels = pd.DataFrame(np.random.default_rng(0).integers(0, 3, (50, 2)).cumsum(1) // 2)
    assert kappa(labels)[1] == pytest.approx(cohen_kappa_score(labels[0], labels[1]))


def test_congers_kappa_by_hand():
    labels = pd.DataFrame({"a": list("yyyn"), "b": list("yynn"), "c": list("ynnn")})
    observed, expected = (3 / 4 + 2 / 4 + 3 / 4) / 3, (1 / 2 + 3 / 8 + 1 / 2) / 3
    assert kappa(labels) == pytest.approx((observed, (observed - expected) / (1 - expected)))


def test_undo_steps_back_and_loses_nothing(ann):
    acts = [ann.record([1], "0", "random"), ann.record([1, 2], "4", "table")]
    replace(ann, judge="Bob").record([1], "5", "random")
    for expected in {1: "0"}, {}:
        ann.store.undo(acts.pop())
        assert labels_of(ann) == expected
    assert labels_of(replace(ann, judge="Bob")) == {1: "5"}
    assert ann.store.history(ann.labels.gold).label.tolist() == ["0", "4", "4", "5", "0", "", ""]


def test_an_act_that_is_sent_twice_is_stored_once(ann):
    votes = [vote._replace(label="5") for vote in ann.blank_votes([1], "top")]
    for _ in range(2):
        ann.store.add("ours", votes, "key press")
    for _ in range(2):
        ann.store.undo("key press")
    assert ann.store.history(ann.labels.gold).label.tolist() == ["5", ""]


def test_undo_leaves_alone_what_another_window_has_labelled_since(ann):
    act = ann.record([1], "1", "top")
    ann.record([1], "4", "table")
    with pytest.raises(collox.ColloxError, match="labelled again"):
        ann.store.undo(act)
    assert labels_of(ann) == {1: "4"}


def test_judges_share_the_random_order_and_meet_again_over_disputes(ann):
    bob = replace(ann, judge="Bob")
    seen = judge(ann, ["1", "0", "skipped"])
    assert judge(bob, "130") == seen
    assert ann.labels.verdicts[seen].tolist() == [1, 0, 0]
    assert judge(ann, "3", "disputed") == [seen[1]]
    assert up_next(bob, "disputed") is None
    assert evaluated(ann).split.ids.tolist() == sorted(seen)


def test_a_skip_never_replaces_a_label(ann):
    bob = replace(ann, judge="Bob")
    seen = judge(ann, "110")
    judge(bob, "100")
    before = tabulate_labels(ann.store, ann.labels.gold)
    act = ann.record([up_next(ann, "disputed")], "skipped", "disputed")
    assert tabulate_labels(ann.store, ann.labels.gold).equals(before)
    assert labels_of(ann) == dict(zip(seen, "110", strict=True))
    assert (up_next(ann, "disputed"), up_next(ann, "skipped")) == (None, seen[1])
    ann.store.undo(act)
    assert (up_next(ann, "disputed"), up_next(ann, "skipped")) == (seen[1], None)


def test_skipped_pairs_come_round_until_they_are_labelled(ann):
    one, two = judge(ann, ["skipped"] * 2)
    assert judge(ann, ["skipped", "4"], "skipped") == [one, two]
    act = ann.record([one], "5", "skipped")
    assert up_next(ann, "skipped") is None
    assert evaluated(ann).split.ids.tolist() == sorted([one, two])
    ann.store.undo(act)
    assert (labels_of(ann), up_next(ann, "skipped")) == ({two: "4"}, one)


def test_a_name_in_another_case_is_the_same_judge(ann):
    seen = judge(replace(ann, judge="Eva"), "1") + judge(replace(ann, judge=" eva"), "0")
    assert seen[0] != seen[1]
    assert tabulate_labels(ann.store, ann.labels.gold).columns.tolist() == ["Eva"]


def test_the_random_order_is_the_same_for_every_list_and_rebuild(ann, planted_folder, stocked):
    def words(judging):
        ids = [card[0] for card, _ in next_cards(judging, "random", count=30)]
        return [judging.dataset.candidates([id])[0].wording for id in ids]

    first = words(ann)
    assert words(replace(ann, name="another", judge="Bob")) == first != sorted(first)
    collox.build(planted_folder / "planted.conllu", "wider", min_freq=1, context=False)
    wider = replace(ann, dataset=stocked.dataset("wider/surface"), filters=Filters(min_freq=3))
    assert words(wider) == first


def test_only_random_pairs_are_evaluated_and_the_sample_keeps_its_best(ann):
    first, second, third = (card[0] for card, _ in next_cards(ann, "random", count=3))
    ann.record([first, third], "1", "top")
    before = ann.labels.gold
    for queue in "random", "top", "model", "disputed", "skipped":
        next_cards(ann, queue, count=5)
    assert ann.labels.gold == before
    assert (len(evaluated(ann).split.ids), evaluated(ann).split.left_out) == (0, 2)
    assert "2 were not chosen at random" in evaluated(ann).notices()[0]
    assert judge(ann, "0") == [second]
    assert evaluated(ann).split.ids.tolist() == sorted([first, second])


def test_a_sample_is_fair_only_for_its_own_population(ann, stocked, planted_folder):
    narrow = replace(ann, filters=Filters(pattern="ADJ:NOUN"))
    adjectives = judge(narrow, "10" * 10)
    assert len(evaluated(ann).split.ids) == 0
    notice = "Another 20 were drawn from planted/surface (patterns: ADJ:NOUN)"
    assert notice in evaluated(ann).notices()[0]
    assert evaluated(ann, pattern="ADJ:N").split.ids.tolist() == sorted(adjectives)
    assert evaluated(ann, pattern="ADJ:NOUN", min_freq=5).split.left_out == 0
    assert not len(evaluated(ann, stocked.dataset("planted/dependency"), pattern="ADJ:N").split.ids)

    # The common queue takes in the filtered labels that it passes, and so stays a true sample.
    order = [card[0] for card, _ in next_cards(replace(ann, name="new"), "random", count=99)]
    last = judge(ann, "0" * 8)[-1]
    assert evaluated(ann).split.ids.tolist() == sorted(order[: order.index(last) + 1])

    source, fair = planted_folder / "planted.conllu", len(evaluated(ann).split.ids)
    options = {"pairs": "surface", "context": False, "replace": True}
    collox.build(source, "theirs", **options)
    assert len(evaluated(ann, stocked.dataset("theirs")).split.ids) == fair
    collox.build(source, "theirs", min_freq=1, **options)
    wider = stocked.dataset("theirs")
    assert [len(evaluated(ann, wider, min_freq=f).split.ids) for f in (1, 3)] == [0, fair]
    assert "minimum frequency: 3" in evaluated(ann, wider).notices()[0]


def test_a_result_holds_no_vote_newer_than_its_revision(ann):
    ann.record([1], "1", "top")
    gold = ann.store.get("ours")
    ann.record([2], "1", "top")
    assert match(ann.store, gold, ann.dataset).cast.id.tolist() == [1]


def test_a_ranker_from_few_labels_is_stale_after_any_change_of_its_list(ann, run):
    truth = match(ann.store, ann.store.get("bound"), ann.dataset).verdicts
    ann.record(np.flatnonzero(truth == 1)[:4].tolist(), "1", "top")
    ann.record(np.flatnonzero(truth == 1)[4:8].tolist(), "4", "top")
    ann.record(np.flatnonzero(truth == 0)[:30].tolist(), "0", "top")
    assert collox.open("planted").train("ours", "few").labels == 38

    def is_stale():
        return "changed since" in run("rank", "planted", "--by", "few", "--top", 1).stderr

    run("labels", "ours", "--rename", "renamed")
    assert not is_stale()
    for change, back in ("--rule=any", "--rule=all"), ("--positive=4", "--positive=5,4,3,2,1"):
        run("labels", "renamed", change)
        assert is_stale()
        run("labels", "renamed", back)
        assert not is_stale()
    replace(ann, name="renamed").record([0], "2", "top")
    assert is_stale()


def test_labels_survive_a_rebuild_with_other_settings(ann, planted_folder):
    ann.record(range(0, 300, 2), "0", "random")
    ann.record(range(1, 300, 2), "5", "random")

    def labelled(name):
        rows = collox.open(name).rank(gold="ours", label="yes,no")
        return dict(zip(zip(rows.word1, rows.word2, strict=True), rows.label, strict=True))

    before = labelled("planted")
    options = {"replace": True, "min_freq": 1, "patterns": "all", "context": False}
    source = planted_folder / "planted.conllu"
    collox.build(source, "planted", unit="base", pairs="surface", **options)
    assert len(before) == 300 and labelled("planted") == before
    collox.build(source, "planted", unit="form", pairs="surface", **options)
    forms = labelled("planted")
    assert {
        (one.rstrip("s"), two.rstrip("s")): label for (one, two), label in forms.items()
    } == before


def test_labels_export_and_merge(ann, run, tmp_path):
    theirs = Workspace(tmp_path / "theirs").labels
    ann.record([1, 2], "1", "table")
    bob = replace(ann, store=theirs, judge="Bob")
    bob.record([1, 2, 3], "1", "table")
    bob.record([2], "0", "top")
    theirs.undo(bob.record([4], "0", "top"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COLLOX_HOME", str(tmp_path / "theirs"))
        run("labels", "ours", "-o", tmp_path / "bob.xlsx")
    assert "votes added: 6" in run("gold", tmp_path / "bob.xlsx", "--name", "ours").stderr
    assert "votes added: 0" in run("gold", tmp_path / "bob.xlsx", "--name", "ours").stderr
    assert labels_of(replace(ann, judge="Bob")) == {1: "1", 2: "0", 3: "1"}
    assert (
        pd.read_csv(io.StringIO(run("labels", "ours", "--agreement").stdout), sep="\t").agreement[0]
        == 50
    )
    (tmp_path / "list.txt").write_text("red tape")
    assert (
        "made in collox"
        in run("gold", tmp_path / "list.txt", "--name", "ours", "--replace", fails=True).stderr
    )


def test_two_judges_and_the_command_line_write_at_once(ann, run, tmp_path):
    replace(ann, name="apart", judge="Cy").record(range(50), "2", "random")
    run("labels", "apart", "-o", tmp_path / "cy.csv")
    merging = subprocess.Popen(
        [sys.executable, "-m", "collox", "gold", tmp_path / "cy.csv", "--name", "ours"]
    )

    def judge(name):
        count = 0
        while count < 20 or (merging.poll() is None and count < 500):
            replace(ann, judge=name).record([count], str(count % 6), "random")
            count += 1
            time.sleep(0.005)
        return count

    with ThreadPoolExecutor(2) as pool:
        counts = dict(zip(("Ann", "Bob"), pool.map(judge, ("Ann", "Bob")), strict=True))
    assert merging.wait() == 0
    for name, count in counts.items():
        assert labels_of(replace(ann, judge=name)) == {id: str(id % 6) for id in range(count)}
    assert len(labels_of(replace(ann, judge="Cy"))) == 50


@pytest.mark.slow
def test_the_ranker_learns_in_the_background_and_steers_the_queue(ann, stocked):
    truth = match(ann.store, ann.store.get("bound"), ann.dataset).verdicts
    assert [queue for _, queue in next_cards(ann, "model", count=3)] == ["top", "random", "top"]
    for label in 0, 1:
        ann.record(np.flatnonzero(truth == label)[::2].tolist(), str(label), "random")
    for _ in range(600):
        [((id,), queue)] = next_cards(ann, "model", suggestions=active.latest_suggestions(ann))
        if queue == "model":
            break
        time.sleep(0.1)
    assert queue == "model" and id not in labels_of(ann)
    assert truth[up_next(ann, "top", "learner")] == 1
    table = active.improvement(Trial.of(evaluated(ann), "best"), Filters(), silent)
    assert table["map"].iloc[-1] > table.auto.iloc[-1]
