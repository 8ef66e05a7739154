"""Files of every released format must keep opening, whole. Never make these fixtures again.

`pinned` holds what the release that wrote the files printed for them. `used` is a second label
store, with replaced lists, skips and undone votes.
"""

import io
import json
import lzma
import shutil
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest

import collox
from collox.building import demo
from collox.building.pipeline import extend
from collox.labels.importing.draft import import_gold
from collox.measures import MEASURES, STUDY, Measure
from collox.store.workspace import Workspace

FIRST = Path(__file__).parent.parent / "fixtures/format-1"
SECOND = FIRST.with_name("format-2")
"""A corpus, and labels and a ranker for the corpus of format 1. `edited` has an editor's corrections."""


def unpack(fixture, home):
    for packed in fixture.rglob("*.xz"):
        path = home / packed.relative_to(fixture).with_suffix("")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(lzma.decompress(packed.read_bytes()))


@pytest.fixture
def released(home):
    unpack(FIRST, home)
    return Workspace()


@pytest.fixture
def used(released, home):
    shutil.copy(home / "used/labels.sqlite", home)
    return released


def table(text, **details):
    return pd.read_csv(io.StringIO(text), sep="\t", quoting=3, **details)


@pytest.mark.parametrize("kind", ["dependency", "surface", "distance"])
def test_a_released_ranker_and_corpus_give_the_pinned_list(released, run, kind):
    pinned = table((FIRST / f"pinned/{kind}.tsv").read_text())
    measures = ",".join(pinned.columns[12:])
    listed = table(run("rank", f"kept/{kind}", "--by", "learned", "--measures", measures).stdout)
    pd.testing.assert_frame_equal(listed, pinned, rtol=1e-5)


def check_votes(run, name, fixture=FIRST):
    pinned = table((fixture / f"pinned/{name}.tsv").read_text(), dtype=str)
    pd.testing.assert_frame_equal(
        table(run("labels", name).stdout, dtype=str)[pinned.columns], pinned
    )


def test_released_votes_are_the_pinned_ones(released, run, home):
    for name in "ours", "teas":
        check_votes(run, name)
    shutil.copy(home / "used/labels.sqlite", home)
    for name in "work", "panel":
        check_votes(run, name)


@pytest.mark.parametrize("kind", ["dependency", "surface", "distance"])
def test_released_lists_label_the_same_rows(released, kind):
    found = collox.open(f"kept/{kind}")
    rows = found.rank(gold="ours", label="yes,no").set_index("form")
    assert rows.label.to_dict() == {"black tea": "yes", "black cats": "no"}
    assert rows.category["black tea"] == "Stock phrase"
    assert found.rank(gold="teas", label="yes").form.tolist() == ["green tea"]


def test_a_released_corpus_opens(released):
    assert collox.datasets().dataset.tolist() == [
        "kept/dependency",
        "kept/surface",
        "kept/distance",
    ]
    rows = collox.open("kept/surface").rank(measures="all,range,dp", word="black tea")
    assert rows[["form", "f", "f1", "f2", "n", "range"]].to_numpy().tolist() == [
        ["black tea", 3, 4, 5, 12, 2]
    ]
    assert rows.pmi[0] == pytest.approx(np.log2(3 * 12 / 20))
    assert np.isfinite(rows[list(STUDY)].to_numpy()).all()
    assert collox.open("kept").dictionary(word="green").example_1[0] == "They drink green tea."
    assert released.corpus("kept").documents[1] == ("d1", {"half": "b"})


@pytest.mark.parametrize(
    ("damage", "message"), [(b"junk" * 50, "damaged"), (b"", "is empty"), (None, "newer collox")]
)
def test_a_bad_label_store_gets_a_message_and_is_left_alone(released, home, damage, message):
    path = home / "labels.sqlite"
    content = path.read_bytes()
    # Bytes 60 to 63 of an SQLite file are its user_version.
    newer = content[:60] + (99).to_bytes(4, "big") + content[64:]
    path.write_bytes(content := newer if damage is None else damage)
    with pytest.raises(collox.ColloxError, match=message):
        released.labels.redefine("ours", ["1"], "any")
    assert path.read_bytes() == content
    assert len(collox.open("kept").rank())


def test_format_1_is_read_as_it_is_and_migrates_whole_when_written(used, run, home):
    def everything():
        store = used.labels
        lists = [*store.lists().values(), *(old.gold for old in store.removed().values())]
        return [(gold, gold.revision, store.history(gold).to_numpy().tolist()) for gold in lists]

    content, before = (home / "labels.sqlite").read_bytes(), everything()
    assert (home / "labels.sqlite").read_bytes() == content
    assert before[1][1] == f"{before[1][0].id}-15", "a ranker of format 1 must not look stale"
    used.labels.redefine("work", "12345", "all")
    assert (home / "labels.sqlite").read_bytes()[60:64] == (2).to_bytes(4, "big")
    assert everything() == before
    check_votes(run, "work")


def test_the_histories_of_format_1_keep_their_meaning(used, run):
    found = collox.open("kept/surface")
    rows = found.rank(gold="work", label="yes,no").set_index("form")
    # Eva's label outlives her skip, her undone one stays undone, and "eva" is she.
    assert rows.label.to_dict() == {"green tea": "no", "sleep well": "yes", "strong tea": "yes"}
    assert table(run("labels", "work", "--agreement").stdout).judges.tolist() == ["Bob, Eva"]
    assert rows.fold.notna().to_dict() == {
        "green tea": True,
        "sleep well": True,
        "strong tea": False,
    }
    narrow = found.rank(gold="work", label="yes", word="tea", pattern="ADJ:NOUN")
    assert narrow.set_index("form").fold.notna().to_dict() == {"strong tea": True}
    assert set(found.rank(gold="panel", label="yes").form) == {"green tea", "black tea"}
    collox.restore_gold("replaced@1")
    rows = found.rank(gold="replaced", label="yes,no").set_index("form")
    assert rows.label.to_dict() == {"green tea": "yes", "black cats": "no"}


def test_exports_of_format_1_import(released, run):
    run("gold", FIRST / "pinned/work.tsv", "--name", "work")
    check_votes(run, "work")
    run("gold", FIRST / "pinned/teas.tsv", "--name", "teas", "--replace")
    assert released.labels.get("teas").is_lexicon
    panel = "gold", FIRST / "pinned/panel.tsv", "--name", "panel", "--positive", "idiom,term"
    assert "--rule" in run(*panel, fails=True).stderr
    run(*panel, "--rule", "any")
    check_votes(run, "panel")


def test_a_new_count_measure_ranks_a_released_corpus(released, monkeypatch, run):
    new = Measure(
        None, "surplus", "Surplus", "extra", "a - E_{11}", "", "", compute=lambda t: t.a - t.e11
    )
    monkeypatch.setitem(MEASURES, new.key, new)
    found = collox.open("kept/surface")
    rows = found.rank("surplus", "all")
    assert rows.surplus.to_numpy() == pytest.approx(rows.f - rows.f1 * rows.f2 / rows.n)
    assert rows.surplus.is_monotonic_decreasing and rows.form[0] == "black tea"
    assert found.rank("surplus", min_score=1).form.tolist() == ["black tea"]
    assert table(
        run("rank", "kept/surface", "--by", "learned").stdout
    ).learned.max() == pytest.approx(0.186649, abs=1e-6)


def test_a_count_measure_that_a_file_lacks_is_what_a_build_stores(stocked, home):
    shutil.copy(home / "planted.duckdb", home / "older.duckdb")
    with duckdb.connect(home / "older.duckdb") as connection:
        for key in "lrc", "log_dice", "cosine_tf":
            connection.execute(f"ALTER TABLE surface_candidates DROP COLUMN {key}")
    new, old = collox.open("planted"), collox.open("older")
    assert old.rank(measures="lrc").equals(new.rank(measures="lrc"))
    assert old.evaluate("bound", "lrc").table.equals(new.evaluate("bound", "lrc").table)
    with pytest.raises(collox.ColloxError, match="built before it existed"):
        old.rank("cosine_tf")


def test_labels_and_a_ranker_of_format_2_give_the_pinned_results(released, run, home):
    unpack(SECOND, home)
    for name in "ours", "panel":
        check_votes(run, name, SECOND)
    listed = run("rank", "kept/dependency", "--by", "learned", "--gold", "ours").stdout
    pinned = (SECOND / "pinned/dependency.tsv").read_text()
    pd.testing.assert_frame_equal(table(listed), table(pinned), rtol=1e-5)
    collox.restore_gold("panel@1")
    assert collox.open("kept/surface").rank(gold="panel", label="yes").form.tolist() == [
        "green tea"
    ]


def test_a_released_corpus_shows_its_commonest_forms_and_gains_kinds_unchanged(released, run):
    rows = collox.open("kept").rank(measures="citation")
    assert rows.citation.equals(rows.form.rename("citation"))
    before = released.dataset("kept/surface").fingerprint
    extend(released, "kept", ["phrase", "subtree", "term"])
    assert (
        len(collox.open("kept/phrase")) and released.dataset("kept/surface").fingerprint == before
    )
    for kind in "dependency", "surface", "distance":
        test_a_released_ranker_and_corpus_give_the_pinned_list(released, run, kind)


def test_an_older_demo_gains_the_kinds_and_wordnets_longer_entries(released, home, tmp_path):
    (home / "kept.duckdb").rename(home / "sotu.duckdb")
    with duckdb.connect(home / "sotu.duckdb") as database:
        record = json.loads(database.execute("FROM about").fetchone()[0]) | {
            "description": demo.DESCRIPTION
        }
        database.execute("UPDATE about SET json = ?", [json.dumps(record)])
    (tmp_path / "pairs.txt").write_text("red tape")
    import_gold(released.labels, [tmp_path / "pairs.txt"], "wordnet", title="WordNet")
    assert collox.demo("term").about.tokens == record["tokens"] and not demo.lacks_kinds(released)
    assert "rule\tof\tlaw" in set(released.labels.history(released.labels.get("wordnet")).words)


def test_a_corpus_of_format_2_gives_the_pinned_list(home, run):
    unpack(SECOND, home)
    for kind in "surface", "phrase", "subtree", "term":
        pinned = table((SECOND / f"pinned/second-{kind}.tsv").read_text())
        options = (
            "--by",
            "c_value" if kind == "term" else "log_dice",
            "--measures",
            "citation,range,t_test",
        )
        listed = table(run("rank", f"second/{kind}", *options).stdout)
        pd.testing.assert_frame_equal(listed, pinned, rtol=1e-5)
        assert len(collox.open(f"second/{kind}").concordance(pinned.form[0])) >= 3


def test_an_editors_corrections_of_format_2_are_applied(home):
    unpack(SECOND, home)
    shutil.copy(home / "edited/labels.sqlite", home)
    rows = collox.open("second").dictionary(word="bation")
    assert rows.citation.tolist() == ["the baish bation", "on bation"]
    assert rows.filter(like="example_").loc[1].dropna().tolist() == [
        "The diish bution defy on bation ."
    ]


def test_the_built_in_rankers_keep_their_scores(home):
    """Saved rankers have them as a feature."""
    unpack(SECOND, home)
    pinned = table((SECOND / "pinned/built-in.tsv").read_text())
    for kind, rows in pinned.groupby("kind"):
        found = collox.open(f"second/{kind}").rank(by := rows["by"].iloc[0], top=len(rows))
        assert found[by].tolist() == pytest.approx(rows["score"].tolist(), rel=1e-3)
