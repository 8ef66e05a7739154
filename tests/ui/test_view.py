"""A link is the view: it shows the same to anyone, and Back shows what was there before."""

import random
import re
from contextlib import suppress

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

import collox
from tests.corpora import build, conllu

STEPS = 7
QUICK = "folds=3&models=lda&models=logistic"
_SHOWN = """main => [
    main.innerText,
    ...Array.from(main.querySelectorAll("input:not([type=file])"), box => box.value + box.checked),
    ...Array.from(main.querySelectorAll("[role=tab][aria-selected=true], [aria-current]"), one => one.innerText),
    ...Array.from(main.querySelectorAll("[role=grid] tbody tr:nth-child(-n+5)"), row => row.textContent),
]"""


def shown(user):
    """The text, the tables and the controls, once they have stopped changing."""
    main, before = user.page.get_by_test_id("stMain"), None
    user.settle()
    while (now := main.evaluate(_SHOWN)) != before:
        before = now
        user.settle()
    return "\n".join(now)


def back(user):
    user.page.go_back()
    user.settle()


def choose_at_random(user, dice):
    """Use one control of the page, or of one of its menus."""
    page = user.page
    area = page.get_by_test_id("stMain")
    menus = area.get_by_role("button", name=re.compile(r"(Filters|Folds|Columns|Colour)\b"))
    if is_in_menu := menus.count() and dice.random() < 0.3:
        dice.choice(menus.all()).click()
        area = page.get_by_test_id("stPopoverBody")
        area.locator("label").first.wait_for()
        user.settle()

    def pick(box):
        box.click()
        options = page.get_by_role("option")
        # A menu whose options are all chosen has none left.
        with suppress(PlaywrightTimeout):
            options.first.wait_for(timeout=3000)
            dice.choice(options.all()[:5]).click()

    def type_number(box):
        box.fill(str(dice.randint(2, 4)))
        box.press("Enter")

    kinds = {
        "[data-testid=stSelectbox] input, [data-testid=stMultiSelect] input": pick,
        "input[type=number]": type_number,
        "[role=tab][aria-selected=false]": lambda tab: tab.click(),
        "[role=radio][aria-checked=false], [data-testid=stCheckbox] label": lambda one: one.click(),
        "button.row, button.side, [data-testid=stPagination] button:enabled": lambda one: (
            one.click()
        ),
        "[data-testid=stSlider] input": lambda knob: knob.press("ArrowRight"),
        "[class*=st-key-ranked] canvas[data-testid]": lambda _: user.click_cell(dice.randint(1, 9)),
    }
    found = {kind: area.locator(kind).locator("visible=true").all() for kind in kinds}
    kind = dice.choice([kind for kind in kinds if found[kind]])
    kinds[kind](dice.choice(found[kind]))
    user.settle()
    if is_in_menu or kinds[kind] is pick:
        user.dismiss()
        user.dismiss()


@pytest.mark.parametrize(
    "start",
    [
        "",
        "word",
        "search",
        "compare",
        "measures",
        "evaluate?folds=3",
        f"combine?{QUICK}",
        "annotate",
        "data",
    ],
)
def test_random_choices_are_in_the_link_and_in_the_history(visit, start):
    dice, user = random.Random(start), visit(start)
    before, address = shown(user), user.link()
    for _ in range(STEPS):
        choose_at_random(user, dice)
        after = shown(user)
        colleague = visit(user.link())
        assert shown(colleague) == after and colleague.link() == user.link()
        colleague.release()
        if user.link() != address:
            back(user)
            assert shown(user) == before and user.link() == address
            user.page.go_forward()
            assert shown(user) == after
        before, address = after, user.link()


def test_a_link_names_the_data_set_and_the_words_and_outlives_a_rebuild(visit, planted_folder):
    user = visit()
    assert user.link().startswith("?data=planted%2Fsurface")
    user.set_in("Filters", "Minimum frequency", 8)
    user.click_cell(3)
    user.settle()
    pair = collox.open("planted").rank(show="mix", measures="citation", min_freq=8).iloc[3]
    assert f"pair={pair.word1}_{pair.pos1}+{pair.word2}_{pair.pos2}" in user.link()
    visit().choose("Data set", "planted/dependency")
    collox.build(planted_folder / "planted.conllu", "planted", min_freq=5, replace=True)
    expect(visit(user.link()).page.locator(".pair")).to_contain_text(pair.citation)


def test_back_returns_from_another_page_in_one_step(visit):
    user = visit()
    user.choose("Data set", "planted/dependency")
    user.set_in("Filters", "Minimum frequency", 8)
    user.click_cell(3)
    before = shown(user)
    user.go("Word")
    assert "data=planted%2Fdependency" in user.link()
    user.choose("Data set", "planted/surface")
    back(user)
    back(user)
    assert shown(user) == before
    user.press("Filters")
    expect(user.page.locator('input[aria-label="Minimum frequency"]')).to_have_value("8")
    user.type("Minimum frequency", "")
    assert "min_freq" not in user.link()


def test_a_link_to_something_that_is_gone_says_so(visit):
    user = visit("?data=old/surface")
    assert "'old/surface' is not here" in user.text() and "candidates" not in user.text()
    user.choose("Data set", "planted/surface")
    assert "not here" not in user.text() and user.cells()
    user.open(
        "?data=planted/surface&by=mine&gold=lost&pair=no_ADJ+such_NOUN&min_freq=many&relation=obj"
    )
    for name in "mine", "lost", "no_ADJ such_NOUN", "many", "obj":
        assert f"“{name}”" in user.text()
    user.click_cell(2)
    user.settle()
    assert "Not available" not in user.text()


def test_a_reload_keeps_the_ranker_the_cut_and_the_thresholds_measure(visit):
    collox.open("planted").train("bound", "mine", "lda")
    user = visit("combine?result=Use+it")
    user.press("Rank the candidates with it")
    user.type("Precision (%)", 80)
    before = shown(user)
    assert "by=mine" in user.link() and shown(user.open(user.link())) == before
    back(user)
    back(user)
    assert "What drives it" in user.text()
    user.open("evaluate?view=Threshold")
    user.choose("Measures", "Jaccard")
    user.dismiss()
    before = shown(user)
    assert shown(user.open(user.link())) == before


def test_a_filter_that_follows_the_user_is_shown_and_can_be_cleared(visit, tmp_path):
    user = visit("?min_freq=8&pattern=ADJ:NOUN")
    user.go("Measures")
    user.page.get_by_role("button", name="Minimum frequency: 8").click()
    user.settle()
    expect(user.page.get_by_role("button", name="Patterns: ADJ:NOUN")).to_be_visible()
    user.go("Candidates")
    count = len(collox.open("planted").rank(pattern="ADJ:NOUN"))
    assert f"{count:,} of" in user.text() and "min_freq" not in user.link()


def test_two_quick_choices_both_count(visit):
    user = visit("word?aspect=Window")
    for label in "Words to the left", "Words to the right", "Seen at least":
        user.page.locator(f'input[aria-label="{label}"]').fill("2")
    user.page.keyboard.press("Enter")
    user.settle()
    assert all(f"{key}=2" in user.link() for key in ("left", "right", "least"))


def test_a_line_opens_to_its_paragraph(visit, tmp_path):
    parts = "Other things", "First things", "strong tea", "Last things", "More things"
    one, two, three, four, five = map(conllu, parts)
    build(tmp_path, f"{one}# newpar\n{two}{three}{four}# newpar\n{five}", name="long")
    user = visit("?data=long/surface&word=tea")
    user.page.locator(".kwic summary").click()
    expect(user.page.locator(".kwic p")).to_have_text(
        re.compile("^First things strong tea Last things (?!More)")
    )
    assert "of 1" in user.text()
