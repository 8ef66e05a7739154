"""An editor's work on the Word page."""

import json

from playwright.sync_api import expect

import collox
from tests.dashboard import Visitor, server

ENTRY = "word?data=planted/dependency&headword=bation&aspect=Entry&more=true"


def boxes(user, panel="entry"):
    found = user.page.locator(f".{panel} input[type=checkbox]")
    found.first.wait_for()
    return found


def exported(user):
    (entry,) = json.loads(user.download("Download", "JSON"))["headwords"]
    return {row["citation"]: row for rows in entry["relations"].values() for row in rows}


def test_ticks_forms_and_examples_outlive_a_restart_and_are_exported(browser, stocked, home):
    with server(home) as (url, _):
        user = Visitor(browser, url).open(ENTRY)
        names = [row[0] for row in user.rows()]
        assert names == collox.open("planted").entry("bation", top=40, weak=True).citation.tolist()
        # All at once, which is quicker than the server can answer.
        boxes(user).evaluate_all("boxes => [0, 1, 2, 3, 2].forEach(place => boxes[place].click())")
        user.settle()
        user.page.locator("button.row").nth(1).click()
        user.settle()
        user.type("Form", "<i>my</i> form")
        user.choose("Category", "Idiom")
        sentence = boxes(user, "picks").nth(1).get_attribute("aria-label")
        for place in 1, 0:
            boxes(user, "picks").nth(place).click()
            user.settle()
        link = user.link()
        user.page.context.close()
    with server(home) as (url, _):
        user = Visitor(browser, url).open(link)
        expect(user.page.locator(".pair")).to_contain_text("<i>my</i> form")
        assert [box.is_checked() for box in boxes(user).all()[:5]] == [
            True,
            True,
            False,
            True,
            False,
        ]
        rows = exported(user)
        assert list(rows) == [names[0], "<i>my</i> form", names[3]]
        assert [example["text"] for example in rows["<i>my</i> form"]["examples"]] == [sentence]
        for format in "HTML", "TEI Lex-0", "TBX":
            assert b"&lt;i&gt;my&lt;/i&gt; form" in user.download("Download", format)
        assert (
            user.download("Download", "DOCX")[:2] == user.download("Download", "XLSX")[:2] == b"PK"
        )
        user.press("Concordance", "tab")
        assert f"{rows['<i>my</i> form']['f']} lines" in user.text()
        user.type("Form", "")
        assert user.rows()[1][0] == names[1]
        user.page.context.close()
    assert sorted(
        collox.open("planted/dependency").rank(gold="planted-labels", label="yes").category
    ) == ["Idiom", "Stock phrase", "Stock phrase"]


def test_a_shared_server_shows_an_entry_and_takes_no_ticks(browser, stocked, home):
    with server(home, "--read-only") as (url, _):
        user = Visitor(browser, url).open(ENTRY)
        assert boxes(user).first.is_disabled() and "Category" not in user.text()
        assert len(exported(user)) == len(user.rows())
        user.page.context.close()


def test_a_similar_word_opens_beside_the_headword(visit):
    user = visit("word?data=planted/surface&headword=bation")
    user.press("Similar words", "tab")
    words = collox.open("planted").similar("bation", top=15).word.tolist()
    assert [row[0] for row in user.rows()] == words
    assert words[0].encode() in user.download("Download", "CSV")
    user.page.locator("button.row").nth(1).click()
    user.settle()
    assert "aspect=Two+words" in user.link() and words[1] in visit(user.link()).text()


def test_several_entries_go_into_one_file(visit):
    user = visit(ENTRY)
    ticked = user.rows()[0][0]
    boxes(user).first.click()
    user.settle()
    for word in "bafy", "betion":
        user.choose("Download with the entries of", word)
    found = json.loads(visit(user.link()).download("Download", "JSON"))["headwords"]
    assert [entry["headword"] for entry in found] == ["bafy", "bation", "betion"]
    rows = [[row["citation"] for own in one["relations"].values() for row in own] for one in found]
    assert rows[1] == [ticked] and len(rows[2]) > 1
    assert "'nonesuch' is not in planted" in visit(f"{ENTRY}&also=nonesuch").text()
