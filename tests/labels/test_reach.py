"""A vote lands on what was judged, and on nothing else."""

from dataclasses import replace

import pytest

import collox
from collox.labels.items import tabulate_labels
from collox.labels.judging import Judging
from collox.labels.queues import next_cards
from collox.store.workspace import Workspace
from tests.corpora import build, line


def pair(one, tag1, two, tag2, relation, head):
    first = line(1, one, upos=tag1, head=0 if head == 1 else 2, relation=relation)
    return first + line(2, two, upos=tag2, head=1 if head == 1 else 0, relation=relation) + "\n"


PLAY_A_ROLE = pair("play", "VERB", "role", "NOUN", "dobj", 1)
ROLE_IT_PLAYS = pair("role", "NOUN", "play", "VERB", "relcl", 1)
ROLE_IS_PLAYED = pair("role", "NOUN", "play", "VERB", "nsubjpass", 2)
MISPARSED = pair("play", "VERB", "role", "NOUN", "ccomp", 1)
PER_CENT = pair("per", "ADP", "cent", "NOUN", "compound", 2) * 2 + pair(
    "per", "NOUN", "cent", "NOUN", "compound", 2
)


def labelled(dataset="test/dependency", gold="ours"):
    rows = collox.open(dataset).rank(gold=gold, label="yes,no").fillna({"relation": ""})
    return {f"{row.form} {row.relation}".strip(): row.label for row in rows.itertuples()}


def ann(dataset="test/dependency"):
    return Judging(Workspace().labels, "ours", "Ann", Workspace().dataset(dataset))


def record(judging, relation, label):
    rows = judging.dataset.columns(["id", "relation"]).to_pylist()
    judging.record([row["id"] for row in rows if row["relation"] == relation], label, "top")


def test_the_order_and_the_relation_that_were_judged_win(tmp_path):
    build(tmp_path, PLAY_A_ROLE + ROLE_IT_PLAYS + ROLE_IS_PLAYED + MISPARSED)
    record(ann(), "dobj", "3")
    assert labelled() == {"play role dobj": "yes"}
    record(ann(), "relcl", "0")
    assert labelled() == {"play role dobj": "yes", "role play relcl": "no"}
    assert labelled("test/surface") == {"play role": "yes", "role play": "no"}
    assert len(collox.open("test").dictionary(gold="ours", label="yes")) == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (PLAY_A_ROLE.replace("dobj", "obj") + MISPARSED + ROLE_IS_PLAYED, {"play role obj": "yes"}),
        (ROLE_IS_PLAYED + ROLE_IT_PLAYS, {"role play nsubjpass": "yes"}),
        (ROLE_IS_PLAYED + MISPARSED, {}),
    ],
)
def test_a_vote_carries_over_to_another_parse_only_as_the_same_link(tmp_path, text, expected):
    build(tmp_path, PLAY_A_ROLE)
    record(ann(), "dobj", "3")
    build(tmp_path, text)
    assert labelled() == expected


def test_the_exact_row_wins_over_a_later_vote_on_another_kind(tmp_path):
    build(tmp_path, PLAY_A_ROLE + MISPARSED)
    record(ann(), "ccomp", "0")
    ann("test/surface").record([0], "3", "top")
    assert labelled() == {"play role dobj": "yes", "play role ccomp": "no"}
    record(replace(ann(), judge="Bob"), "dobj", "1")
    shared = tabulate_labels(ann().store, ann().labels.gold).dropna()
    assert shared.to_numpy().tolist() == [["3", "1"]]


def test_an_imported_yes_is_one_positive(tmp_path):
    great = pair("great", "ADJ", "service", "NOUN", "amod", 2)
    build(tmp_path, great + pair("service", "NOUN", "great", "ADJ", "nsubj", 2) + ROLE_IS_PLAYED)
    (tmp_path / "g.csv").write_text("pair,label\ngreat service,yes\nplay role,yes\n")
    collox.add_gold(tmp_path / "g.csv", "ours")
    assert labelled() == {"great service amod": "yes", "role play nsubjpass": "yes"}


def test_a_ranked_list_that_is_labelled_in_a_spreadsheet_comes_back_row_for_row(
    demo_home, tmp_path
):
    found = collox.open("sotu/dependency", demo_home)
    rows = found.rank(measures="all,range,dp,expression", top=3000)
    rows["label"] = ["yes" if row % 3 else "no" for row in range(len(rows))]
    rows.to_csv(tmp_path / "g.csv", index=False)
    collox.add_gold(tmp_path / "g.csv", "sheet", home=demo_home, replace=True)
    labels = found.rank(gold="sheet").label
    collox.remove_gold("sheet", demo_home)
    assert labels[:3000].tolist() == rows.label.tolist() and labels[3000:].isna().all()


@pytest.mark.parametrize("kind", ["surface", "dependency"])
def test_the_taggings_of_one_wording_are_asked_once(tmp_path, kind):
    build(tmp_path, PER_CENT + PLAY_A_ROLE)
    judging = ann(f"test/{kind}")
    for queue in "random", "top":
        assert sorted(len(card) for card, _ in next_cards(judging, queue, count=9)) == [1, 2]
    card = max((card for card, _ in next_cards(judging, "random", count=9)), key=len)
    for judge in "Ann", "Bob":
        replace(judging, judge=judge).record(card, "1", "random")
    rows = collox.open(f"test/{kind}").rank(gold="ours", label="yes")
    assert rows.form.tolist() == ["per cent"] * 2
    assert len(tabulate_labels(judging.store, judging.labels.gold)) == 1
