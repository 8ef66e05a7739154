import io

import pandas as pd
import pytest
from playwright.sync_api import expect

import collox
from tests.corpora import planted


@pytest.fixture
def longer(stocked, planted_folder, tmp_path):
    entries = (
        f"{start}{adjective} {noun}" for adjective, noun in planted()[1] for start in ("", "the ")
    )
    (tmp_path / "long.txt").write_text("\n".join(entries))
    collox.add_gold(tmp_path / "long.txt", "long")
    return collox.build(planted_folder / "planted.conllu", "long", context=False)


def test_phrases_are_filtered_opened_followed_and_downloaded(visit, longer):
    user, found = visit("?data=long/phrase"), longer.kind("phrase")
    assert f"{len(found.rank()):,} of {len(found):,} candidates, without fragments" in user.text()
    user.press("Filters")
    user.toggle("Show fragments")
    user.choose("Length", "3")
    user.dismiss()
    user.dismiss()
    expected = found.rank(length=3, fragments=True)
    assert [row[1] for row in user.cells()[:5]] == expected.citation[:5].tolist()
    assert (
        pd.read_csv(io.BytesIO(user.download("Download", "CSV"))).words.tolist()
        == expected.words.tolist()
    )
    user.press("Parts", "tab")
    held = user.page.locator(".card").last.locator("button.row span").first
    name = held.inner_text()
    assert len(name.split()) == 2
    held.click()
    expect(user.page.locator(".pair")).to_contain_text(name)
    for tab in "Counts", "Forms", "Ranks", "Concordance":
        user.press(tab, "tab")


@pytest.mark.parametrize("kind", ["phrase", "subtree", "term"])
def test_every_page_takes_a_longer_kind(visit, longer, kind):
    user = visit(f"annotate?data=long/{kind}")
    user.type("Your name", "Ann")
    expect(user.page.locator(".panel .pair")).to_be_visible()
    user.dismiss()
    user.page.keyboard.press("5")
    expect(user.page.get_by_text("You have labelled 1 here")).to_be_visible()
    assert len(longer.kind(kind).rank(gold="long-labels", label="yes")) >= 1
    user.type("Your name", "Bob")
    expect(user.page.get_by_text("that others accepted")).to_be_visible()
    for page in "Candidates", "Measures", "Data":
        user.go(page)
        assert not user.get_errors()
    if kind != "subtree":
        for path in "evaluate?", "combine?models=lda&":
            assert "ranks best" in user.open(f"{path}data=long/{kind}&gold=long&folds=3").text()
