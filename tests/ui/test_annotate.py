import io
import json
import sqlite3
import time
from dataclasses import replace

import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect

import collox
from collox.labels.judging import Judging
from collox.labels.matching import match, standing_votes
from collox.labels.queues import next_cards
from tests.corpora import build
from tests.dashboard import Visitor, server
from tests.labels.test_reach import PER_CENT, PLAY_A_ROLE, ROLE_IT_PLAYS, labelled

CARD = ".panel .pair small"


def on_screen(user):
    return user.page.locator(CARD).inner_text()


def judge(user, keys):
    """Press each key once a pair is on screen, wait until all are saved, and return those pairs."""
    seen = []
    for key in keys:
        seen.append(on_screen(user))
        user.page.keyboard.press(key)
    user.page.wait_for_function("!colloxOutbox.acts.length")
    user.settle()
    return seen


def as_judge(visit, path="annotate?queue=random", name="Ann"):
    user = visit(path)
    user.type("Your name", name)
    return user


def standing(workspace, name="planted-labels"):
    gold = workspace.labels.get(name)
    return standing_votes(workspace.labels.history(gold), gold)


def stored(workspace, judge, name="planted-labels"):
    """A judge's labels, under what their cards showed."""
    votes = standing(workspace, name).query("judge == @judge and label != 'skipped'")
    return {
        " + ".join(
            map(" ".join, zip(row.words.split("\t"), row.pos.split("\t"), strict=True))
        ): row.label
        for row in votes.itertuples()
    }


@pytest.fixture
def ann(stocked):
    return Judging(stocked.labels, "planted-labels", "Ann", stocked.dataset("planted"))


def give_labels(judging, count):
    """The planted truth, for the first pairs of the random queue."""
    truth = match(judging.store, judging.store.get("bound"), judging.dataset).verdicts
    ids = [card[0] for card, _ in next_cards(judging, "random", count=count)]
    for label in 0, 1:
        judging.record([id for id in ids if truth[id] == label], str(label), "random")


def test_two_judges_agree_and_their_list_drives_evaluate_and_combine(visit, stocked, ann):
    keys = {"Ann": "1111100000", "Bob": "1113010000"}
    for name, pressed in keys.items():
        user = as_judge(visit, name=name)
        judge(user, "5u")
        assert dict(zip(judge(user, pressed), pressed, strict=True)) == stored(stocked, name)
    user.press("Agreement", "tab")
    # Yes or no: 8 of 10 agree, by chance half. Categories: 7 of 10, by chance 0.5·0.4 + 0.5·0.5.
    saved = pd.read_csv(io.BytesIO(user.download("Download table", "CSV"))).iloc[0]
    assert (round(saved.kappa_yes_no, 6), round(saved.kappa, 6)) == (0.6, round(0.25 / 0.55, 6))
    user.press("Export and merge", "tab")
    entries = json.loads(user.download(None, "Dictionary, JSON"))["headwords"]
    assert sum(len(rows) for entry in entries for rows in entry["relations"].values()) == 4

    for name in keys:
        give_labels(replace(ann, judge=name), 600)
    user.press("Ranker", "tab")
    expect(user.page.get_by_text("On your random sample")).to_be_visible(timeout=60_000)
    for page in "evaluate?", "combine?models=Logistic+regression&":
        user.open(f"{page}gold=planted-labels")
        assert "ranks best" in user.text() and "lexicon" not in user.text()


def test_keys_typed_ahead_land_on_the_cards_that_were_on_screen(visit, stocked):
    user = as_judge(visit)
    first = on_screen(user)
    for pause in 150, 0:
        user.page.keyboard.press("5")
        user.page.wait_for_timeout(pause)
        user.page.keyboard.press("u")
        judge(user, "")
        assert (on_screen(user), stored(stocked, "Ann")) == (first, {})
    user.page.evaluate(
        """card => { window.taken = [];
        addEventListener("keydown", event => {
            const pair = document.querySelector(card);
            taken.push([pair?.textContent, event.key]);
        }, true); }""",
        CARD,
    )
    for press in range(120):
        user.page.keyboard.press(str(press % 6))
        user.page.wait_for_timeout(press % 5 * 25)
    judge(user, "")
    taken = [(card, key) for card, key in user.page.evaluate("taken") if card]
    assert len(taken) == len(dict(taken)) > 20
    assert stored(stocked, "Ann") == dict(taken)


def test_a_key_pressed_while_the_server_is_down_is_named_and_saved_later(browser, stocked, home):
    with server(home) as (url, _):
        user = Visitor(browser, url).open("annotate?queue=random")
        user.type("Your name", "Ann")
        (first,) = judge(user, "1")
        user.choose("Queue", "The top of a ranking")
    second, name = on_screen(user), user.page.evaluate("colloxOutbox.deck.front[0].name")
    user.page.keyboard.press("4")
    expect(user.page.locator(".panel .problems")).to_contain_text(
        f"does not answer: {name}: technical term"
    )
    assert stored(stocked, "Ann") == {first: "1"}
    with server(home, port=int(url.rpartition(":")[2])):
        expect(user.page.locator(".said")).to_have_text(
            f"Saved {name}: technical term.", timeout=90_000
        )
        expect(user.page.locator(".panel .problems")).to_be_empty()
        (third,) = judge(user, "0")
        assert stored(stocked, "Ann") == {first: "1", second: "4", third: "0"}
        judge(user, "uuu")
        assert (on_screen(user), stored(stocked, "Ann")) == (first, {})
        user.page.context.close()


def test_a_label_that_cannot_be_stored_is_named_and_asked_again(visit, stocked, home):
    user = as_judge(visit)
    judge(user, "1")
    with sqlite3.connect(home / "labels.sqlite") as database:
        database.execute(
            "CREATE TRIGGER no BEFORE INSERT ON votes BEGIN SELECT raise(FAIL, 'full'); END"
        )
        (lost,) = judge(user, "2")
        expect(user.page.locator(".panel .problems")).to_contain_text(
            ": name. labels.sqlite cannot be used"
        )
        database.execute("DROP TRIGGER no")
    assert judge(user, "02")[1] == lost
    assert stored(stocked, "Ann")[lost] == "2"


def test_undo_brings_back_its_own_pair_after_the_ranker_has_learned_more(visit, stocked, ann):
    give_labels(ann, 150)
    user = as_judge(visit, "annotate?queue=The+model's+most+useful+pairs")
    deadline = time.monotonic() + 90
    while "model" not in set(standing(stocked).queue):
        assert time.monotonic() < deadline
        judge(user, "0")
    seen = judge(user, "1" * 8)
    user.page.wait_for_timeout(4000)
    seen += judge(user, "1")
    for card in seen[:-4:-1]:
        judge(user, "u")
        assert on_screen(user) == card
    before = stored(stocked, "Ann")
    judge(user, "5")
    assert stored(stocked, "Ann") == before | {seen[-3]: "5"}


def test_a_reload_keeps_the_judge_and_the_list_but_a_link_does_not_name_the_judge(visit, stocked):
    user = as_judge(visit, name="Eva")
    box = user.page.get_by_role("combobox", name="List")
    box.fill("verbs")
    box.press("Enter")
    user.settle()
    for key in "1", "0":
        user.page.reload()
        expect(user.page.locator(CARD)).to_be_visible()
        user.settle()
        judge(user, key)
    user.type("Your name", "eva")
    judge(user, "2")
    assert list(stored(stocked, "Eva", "verbs").values()) == ["1", "0", "2"]
    colleague = visit(user.page.url.rpartition("/")[2])
    assert colleague.page.get_by_role("combobox", name="List").input_value() == "verbs"
    assert "Type your name" in colleague.text()


def test_a_skip_keeps_the_label_and_skipped_pairs_have_a_queue(visit, stocked, ann):
    give_labels(replace(ann, judge="Bob"), 1)
    user = as_judge(visit)
    disputed, skipped = judge(user, "5s")
    user.choose("Queue", "Pairs that judges disagree on")
    assert judge(user, "s") == [disputed]
    assert "Nothing is left" in user.text() and stored(stocked, "Ann") == {disputed: "5"}
    user.choose("Queue", "Pairs that you skipped")
    assert judge(user, "3s") == [skipped, disputed]
    assert stored(stocked, "Ann") == {disputed: "5", skipped: "3"}


def test_the_card_shows_the_relation_and_each_tagging_once(visit, tmp_path):
    build(tmp_path, PLAY_A_ROLE + ROLE_IT_PLAYS + PER_CENT)
    user = as_judge(visit, "annotate?data=test/dependency")
    keys = {"dobj": "3", "relcl": "0", "compound": "1"}
    for _ in range(3):
        relation = user.page.locator(".panel .relation b").inner_text()
        (card,) = judge(user, keys.pop(relation))
        assert (card == "per ADP + cent NOUN or per NOUN + cent NOUN") == (relation == "compound")
    assert "Nothing is left" in user.text()
    assert labelled(gold="test-labels") == {
        **{"play role dobj": "yes", "role play relcl": "no", "per cent compound": "yes"}
    }


def test_a_search_does_not_narrow_the_sample_and_a_filter_is_recorded(visit, stocked):
    common = on_screen(as_judge(visit, name="Bob"))
    user = visit()
    user.type("Word", "bation")
    user.go("Annotate")
    user.choose("Queue", "A random sample")
    user.type("Your name", "Ann")
    size = len(collox.open("planted"))
    assert on_screen(user) == common
    assert f"the {size:,} candidates of planted/surface." in user.text()
    assert "planted-labels" not in stocked.labels.lists()

    user.set_in("Filters", "Minimum frequency", 40)
    assert "only under these filters" in user.text() and "minimum frequency: 40" in user.text()
    frequent = judge(user, "101")
    bob = as_judge(visit, name="Bob")
    bob.press("Go on with that sample")
    assert on_screen(bob) == frequent[0]
    user.open("evaluate?gold=planted-labels")
    assert "Another 3 were drawn from planted/surface (minimum frequency: 40)" in user.text()


def test_a_ranker_is_saved_where_it_learned(visit, stocked, ann):
    give_labels(ann, 190)
    user = visit("annotate?task=Ranker")
    user.press("Train and save")
    expect(user.page.get_by_text("learned from 190 labels of planted")).to_be_visible(
        timeout=90_000
    )
    user.settle()
    user.press("Rank the candidates with it")
    expect(user.page.locator("h1")).to_have_text("Candidates")
    best = collox.open("planted").rank("learned-planted-labels", "citation").citation[0]
    assert user.cells()[0][1] == best


def test_a_colleagues_corrected_export_is_merged(visit, stocked, ann, run, tmp_path):
    ann.record([1, 2], "0", "random")
    (tmp_path / "back.tsv").write_text(
        run("labels", "planted-labels").stdout.replace("\t0\t", "\t5\t", 1)
    )
    user = visit("annotate?task=Export+and+merge")
    user.page.locator("input[type=file]").set_input_files(tmp_path / "back.tsv")
    user.press("Merge")
    assert "labels corrected: 1" in user.text()
    assert sorted(stored(stocked, "Ann").values()) == ["0", "5"]


def test_rows_are_labelled_at_once(visit, stocked):
    user = visit()
    user.toggle("Label rows")
    user.type("Your name", "Ann")
    for row in 1, 3:
        user.click_cell(row, x=15)
        user.settle()
    ticked = {user.cells()[row][1].split()[0] for row in (1, 3)}
    user.press("Idiom")
    votes = standing(stocked)
    assert (set(votes.words.str.split("\t").str[0]), votes.label.tolist(), set(votes.queue)) == (
        ticked,
        ["5", "5"],
        {"table"},
    )


def test_answers_follow_the_judge_to_another_page(browser, stocked, home):
    with server(home) as (url, process):
        user = Visitor(browser, url).open("annotate?queue=random")
        user.type("Your name", "Ann")
        on_screen(user)
        psutil.Process(process.pid).suspend()
        seen = []
        for key in "123":
            seen.append(on_screen(user))
            user.page.keyboard.press(key)
        user.page.get_by_role("link", name="Candidates").first.click()
        psutil.Process(process.pid).resume()
        expect(user.page.locator("h1")).to_have_text("Candidates")
        judge(user, "")
        assert stored(stocked, "Ann") == dict(zip(seen, "123", strict=True))
        user.page.context.close()


def test_no_answer_goes_to_the_judge_whose_name_was_just_typed_over(visit, stocked):
    user = as_judge(visit)
    (first,) = judge(user, "1")
    user.page.locator('input[aria-label="Your name"]').fill("Bob")
    user.page.evaluate("document.querySelector('[data-key=\"5\"]').click()")
    expect(user.page.locator(".panel .problems")).to_contain_text("The key 5 was not used")
    user.page.keyboard.press("Enter")
    user.settle()
    for close in user.page.keyboard.press, lambda _: user.press("A random sample", "option"):
        user.page.get_by_role("combobox", name="Queue").click()
        close("Escape")
        user.settle()
        judge(user, "4")
    assert stored(stocked, "Ann") == {first: "1"}
    assert list(stored(stocked, "Bob").values()) == ["4", "4"]


def test_a_list_that_is_renamed_under_its_judge_stays_one_list(visit, stocked):
    user = as_judge(visit)
    seen = judge(user, "1") + judge(user, "2")
    collox.rename_gold("planted-labels", "study")
    seen += judge(user, "3") + judge(user, "4")
    assert list(stocked.labels.lists()) == ["bound", "study"] and "list=study" in user.page.url
    judge(user, "uuu")
    assert (on_screen(user), stored(stocked, "Ann", "study")) == (seen[1], {seen[0]: "1"})
