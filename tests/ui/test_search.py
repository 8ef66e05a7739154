"""Search, Distribution and Compare: each view, its link and its download."""

import io

import numpy as np
import pandas as pd
import pytest
from lxml import etree

from tests.corpora import build


@pytest.fixture
def diary(stocked, tmp_path):
    def entry(year):
        age = year - 1990
        text = (
            "We drank strong tea. " * age
            + "A heavy rain fell. " * (10 - age)
            + "They took care of it. "
        )
        return (
            text
            + "I take <b>hold</b> of it. She takes part of it. " * (age == 4)
            + "Red tape. " * 20 * (age == 1)
        )

    rows = "".join(
        f"{year},{('early', 'late')[year > 1994]},{entry(year)}\n" for year in range(1990, 2000)
    )
    return build(
        tmp_path,
        f"year,age,text\n{rows}",
        name="diary",
        suffix=".csv",
        language="en",
        context=False,
    )


def saved(user, menu="Download"):
    return pd.read_csv(io.BytesIO(user.download(menu, "CSV")))


def test_a_search_in_each_view(diary, visit):
    user = visit("search?data=diary/surface")
    user.type("Search for", "take * of")
    lines = diary.search("take * of")
    assert f"{len(lines)} matches" in user.text() and sorted(user.matches()) == sorted(lines.match)
    user.choose("Order of lines", "Left context")
    user.choose("In", "age")
    user.choose("Is any of", "early")
    user.dismiss()
    lines = diary.search("take * of", order="left", where="age=early")
    assert user.matches() == visit(user.link()).matches() == lines.match.tolist()
    assert saved(user, f"{len(lines)} lines").node.tolist() == lines.match.tolist()

    user.press("Frequencies", "tab")
    user.choose("Count", "2: *")
    user.page.locator("button.row", has_text="part").click()
    user.settle()
    assert user.matches() == visit(user.link()).matches() == ["takes part of"]
    assert saved(user).equals(diary.search("take * of", part=2, where="age=early"))

    user.press("Collocates", "tab")
    expected = diary.search("take * of", window="4:4", where="age=early")
    assert (
        [row[0] for row in visit(user.link()).rows()]
        == expected.collocate.tolist()
        == saved(user).collocate.tolist()
    )
    assert user.matches()

    user.press("Distribution", "tab")
    expected = diary.search("take * of", over="year", where="age=early")
    assert user.figure()[1]["y"] == pytest.approx(expected.per_million.tolist())
    user.click_point(2)
    assert "at=1992" in user.link() and user.matches() == visit(user.link()).matches() == [
        "took care of"
    ]
    assert saved(user).f.tolist() == expected.f.tolist()


def test_mistakes_and_odd_text_on_the_search_page(diary, visit, tmp_path):
    build(
        tmp_path,
        "red\ttape\t3\t10\t5\t100\n",
        name="counts",
        suffix=".tsv",
        columns="word1,word2,f,f1,f2,n",
    )
    user = visit("search?data=diary/surface")
    for query, message in {
        '[lemma="take"': f'[lemma="take"\n{" " * 13}^',
        "[]* []* []*": "optional",
        "ADJ tea": "no parts of speech",
        "<img/src=x> **tea**": "fits <img/src=x>",
        "": "Type a word",
    }.items():
        user.type("Search for", query)
        assert message in user.text()
    user.type("Search for", "tea")
    user.page.go_back()
    user.settle()
    assert "Type a word" in user.text()
    for page in "search", "compare", "compare?comparing=Trends&":
        assert (
            "table of counts"
            in user.open(f"{page}{'?' * ('?' not in page)}data=counts/table").text()
        )


@pytest.mark.parametrize("start", ["?word=strong+tea&", "word?headword=tea&"])
def test_a_candidate_and_a_profile_row_have_a_distribution(diary, visit, start):
    user = visit(f"{start}data=diary/surface")
    user.press("Distribution", "tab")
    user.choose("Divided by", "age")
    assert user.figure()[0]["y"] == ["late", "early"]
    user.click_point(1)
    assert "age: early" in user.text() and "10 lines" in visit(user.link()).text()


def test_two_sides_as_a_table_and_a_scatterplot(diary, visit):
    user = visit("compare?data=diary/surface&show=all")
    expected = diary.compare("age=early", "age=late")
    assert user.rows()[0][0] == "red tapemostly one document" and "never" in user.text()
    assert saved(user).log_likelihood.tolist() == pytest.approx(expected.log_likelihood.tolist())
    user.press("More in late", "radio")
    user.page.locator("button.row", has_text="strong tea").click()
    user.settle()
    for one in user, visit(user.link()):
        assert (
            "early · 10 times in 4 documents" in one.text()
            and "late · 35 times in 5 documents" in one.text()
        )
    user.press("Scatterplot", "radio")
    assert len(user.figure()[1]["x"]) == len(expected)
    user.click_point(len(expected) - 1)
    assert set(visit(user.link()).matches()) == set(user.matches()) and "35 times" in user.text()
    user.choose("Divide by", "year")
    assert "year=1990..1994" in user.text()


def test_two_corpora(diary, visit):
    user = visit("compare?data=diary/phrase")
    user.choose("Divide by", "Another corpus")
    assert "counted by written form" in user.text()
    user.press("More in planted", "radio")
    with pytest.warns(UserWarning, match="written form|Only the candidates"):
        expected = diary.kind("phrase").compare(reference="planted", show="mix")
    assert saved(user).f.tolist() == expected.f.tolist()
    user.choose("Data set", "planted/dependency")
    assert "needs a parse" in user.text()


def test_trends(diary, visit):
    user = visit("compare?data=diary/surface")
    user.press("Trends", "tab")
    expected = diary.trends("year", show="mix")
    names = [row[0] for row in user.rows()]
    assert (expected.citation[0], names[0]) == ("drank strong", "drank strong counted as drink")
    assert "heavy rain" in names
    assert user.page.locator("button.row").first.locator(".histogram i").count() == 10
    user.page.locator("button.row", has_text="heavy rain").click()
    user.settle()
    user.type("Periods", 5)
    assert "5 periods by year" in user.text()
    assert saved(user).slope.tolist() == pytest.approx(
        diary.trends("year", show="mix", periods=5).slope.tolist()
    )
    user.page.go_back()
    user.settle()
    assert user.matches()[:2] == visit(user.link()).matches()[:2] == ["heavy", "rain"]


def test_trends_make_a_figure_that_stands_alone(diary, visit):
    user = visit("compare?data=diary/surface&comparing=Trends")
    user.press("Figure", "radio")
    user.type("Title", "Tea <b>and</b> rain")
    user = visit(user.link())
    lines = {line["name"]: line for line in user.figure()}
    expected = diary.search("heavy rain", over="year")
    assert lines["heavy rain"]["x"] == list(range(1990, 2000))
    assert lines["heavy rain"]["y"] == pytest.approx(expected.per_million.tolist())
    burst = visit("compare?data=diary/surface&comparing=Trends&shape=Figure&word=tape").figure()
    assert [np.count_nonzero(line["y"]) for line in burst] == [1]
    with user.page.expect_download() as download:
        user.page.locator(".modebar-btn").click()
    svg = "".join(etree.parse(download.value.path()).getroot().itertext())
    for words in "Tea <b>and</b> rain", "Corpus: diary", "heavy rain", "Per million":
        assert words in svg
