import io

import pandas as pd
from playwright.sync_api import expect

from tests.corpora import build, conllu


def test_every_count_of_the_word_page_opens_its_lines(visit):
    user = visit("word?headword=bation")
    for view, count in (
        ("Profile", "button.row"),
        ("Window", "button.row"),
        ("Two words", "button.side"),
        ("Two subcorpora", "button.side"),
    ):
        user.press(view, "tab")
        button = user.page.locator(count).nth(2)
        f = (
            (button.locator(".figure").first if count == "button.row" else button)
            .inner_text()
            .strip(" ×\n")
        )
        button.click()
        user.settle()
        assert len(pd.read_csv(io.BytesIO(user.download(f"{f} lines", "TSV")), sep="\t")) == int(f)

    user.press("Network", "tab")
    counts = user.page.locator(".scatterlayer .trace").nth(1)
    points = user.page.locator(".scatterlayer .point")
    expect(points).to_have_count(9 + 8)

    def click_point(point):
        point.hover(force=True)
        user.page.wait_for_timeout(200)
        point.click(force=True)
        user.settle()

    frequency = counts.locator("text").last.text_content()
    click_point(counts.locator(".point").last)
    assert "open=" in user.page.url and "grown=" not in user.page.url
    expect(user.page.get_by_role("button", name=f" {frequency} lines")).to_be_visible()
    click_point(points.last)
    assert points.count() > 17 and "grown=" in user.page.url


def test_subcorpora_take_ranges_of_years(visit, tmp_path):
    years = [1999, 1990, 2003, 1995, 2001, 1992, 1993]
    text = "".join(
        f"# newdoc id = {year}\n# meta::date = {year}-05-01\n" + conllu("strong tea")
        for year in years
    )
    build(tmp_path, text, name="dated")
    user = visit("word?data=dated/surface&headword=tea&aspect=Two+subcorpora&least=1")
    assert "1990..1993" in user.text() and "1995..2003" in user.text()
    assert user.page.locator("button.side").all_inner_texts() == ["3×", "4×"]
    user.open(user.page.url.removeprefix(user.url + "/") + "&part1=2000&part1=2003")
    assert user.page.locator("button.side").all_inner_texts() == ["3×", "2×"]
