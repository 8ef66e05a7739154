import io
import zipfile

import openpyxl
import pytest
from playwright.sync_api import expect

import collox
from collox.ui.widgets.uploads import Upload
from tests.corpora import converted, pairs, planted, treebank
from tests.dashboard import Visitor, server
from tests.taggers import publisher, real_model, small_model


def upload(user, path):
    user.page.locator("input[type=file]").set_input_files(path)
    user.settle()


def test_a_zip_of_texts_goes_from_upload_to_a_downloaded_list(visit, tmp_path):
    with zipfile.ZipFile(tmp_path / "Moje texty.zip", "w") as archive:
        for number in range(3):
            archive.writestr(
                f"{number}.txt", "Piju černý čaj. Bez černého čaje nejsem.".encode("cp1250")
            )
    user = visit("data?part=Add+a+corpus")
    upload(user, tmp_path / "Moje texty.zip")
    expect(user.page.get_by_text("is not UTF-8 text")).to_be_visible()
    user.choose("Encoding", "Windows, Central")
    user.choose("Language", "Czech")
    assert ["2", "černého", "černý"] in user.cells()
    user.press("Build")
    expect(user.page.locator("h1")).to_have_text("Candidates", timeout=60_000)
    user.settle()
    assert "6 sentences and 3 documents" in user.text()
    user.press("Filters")
    user.toggle("Show fragments")
    user.dismiss()
    rows = list(
        openpyxl.load_workbook(io.BytesIO(user.download("Download", "XLSX")))["List"].values
    )
    assert ("černý čaj", 6) in [(row[1], row[6]) for row in rows]

    user.go("Data")
    user.press("Files", "tab")
    user.press("Delete")
    assert "Moje-texty/surface" in set(collox.datasets().dataset)
    user.press("Delete for good")
    assert "Moje-texty/surface" not in set(collox.datasets().dataset)


def test_a_spreadsheet_of_labels_goes_from_upload_to_curves(visit, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Our judgements"])
    book.active.append(["Word 1", "Word 2", "Category"])
    for row in collox.open("planted").rank(gold="bound").itertuples():
        book.active.append([row.word1, row.word2, "idiom" if row.label == "in bound" else "free"])
    book.active.append(["blue", "moon", "idiom"])
    book.save(tmp_path / "ours.xlsx")
    user = visit("data?part=Add+a+gold+list")
    upload(user, tmp_path / "ours.xlsx")
    user.choose("Labels that mark a collocation", "idiom")
    user.dismiss()
    user.press("Add the list")
    expect(user.page.get_by_text("Entries that match no candidate")).to_be_visible()
    assert user.cells() == [["blue", "moon"]]
    user.press("Evaluate the measures")
    best = collox.open("planted").evaluate("ours").map.iloc[0]
    expect(user.page.get_by_text("ranks best")).to_contain_text(f"{100 * best:.1f} %")
    assert "gold=bound" not in user.page.url and "lexicon" not in user.text()
    assert len(user.figure()[0]["y"]) == 100


def role_of(user, column):
    return user.page.get_by_role("combobox", name=column, exact=True).first.input_value()


def verdicts(gold):
    rows = collox.open("planted").rank(gold=gold, label="yes,no")
    return dict(zip(rows.word1 + " " + rows.word2, rows.label, strict=True))


def test_each_column_gets_a_role_and_a_blank_a_meaning(visit, tmp_path):
    pairs = collox.open("planted").rank(top=3)[["word1", "word2"]].to_numpy().tolist()
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    book.active.append(["Put an x beside each collocation"])
    sheet = book.create_sheet("Pairs")
    sheet.append(["Adjective", "Noun", "Anna", "Checked"])
    for pair, mark in zip(pairs, ["x", None, "x"], strict=True):
        sheet.append([*pair, mark, "yes"])
    book.save(tmp_path / "ours.xlsx")
    user = visit("data?part=Add+a+gold+list")
    upload(user, tmp_path / "ours.xlsx")
    assert [role_of(user, name) for name in ("Adjective", "Noun", "Anna")] == [
        "Word 1",
        "Word 2",
        "",
    ]
    assert "may hold labels: Anna, Checked" in user.text() and "--" not in user.text()
    assert user.cells()[0][-4:] == [*pairs[0], "x", "yes"]
    user.choose("Anna", "Label")
    user.choose("Checked", "Ignored")
    assert not user.page.get_by_role("button", name="Add the list").count()
    user.choose("An empty label cell means", "Not a collocation")
    user.press("Add the list")
    assert "the column Checked" in user.text() and "Notes: the whole sheet" in user.text()
    assert verdicts("ours") == dict(zip(map(" ".join, pairs), ["yes", "no", "yes"], strict=True))


def test_two_judges_files_offer_all_their_labels(visit, stocked, tmp_path):
    one, two = (
        f"{row.word1} {row.word2}" for row in collox.open("planted").rank(top=2).itertuples()
    )
    (tmp_path / "ann.csv").write_text(f"pair,label\n{one},yes\n{two},no\n")
    (tmp_path / "bob.csv").write_text(f"{one},free\n{two},idiom\n")
    user = visit("data?part=Add+a+gold+list")
    upload(user, [tmp_path / "ann.csv", tmp_path / "bob.csv"])
    user.choose("Column 2", "Label")
    for label in "yes", "idiom":
        user.choose("Labels that mark a collocation", label)
        user.dismiss()
    user.choose("A pair is a collocation if", "at least one")
    user.press("Add the list")
    assert verdicts("ann") == {one: "yes", two: "yes"}

    user.press("Manage gold lists", "tab")
    user.press("What counts")
    user.choose("A pair is a collocation if", "every vote")
    user.press("Apply")
    assert verdicts("ann") == {one: "no", two: "no"}


def test_a_list_is_renamed_removed_and_restored(visit, stocked):
    before = verdicts("bound")
    user = visit("data?part=Manage+gold+lists")
    user.press("Rename")
    user.type("New name", "tied")
    assert list(stocked.labels.lists()) == ["tied"]
    user.press("Remove")
    assert not stocked.labels.lists()
    user.press("Restore")
    assert verdicts("tied").keys() == before.keys() and not stocked.labels.removed()


def test_a_build_is_seen_from_another_tab_and_does_not_take_the_user_away(
    visit, planted_folder, tmp_path
):
    (tmp_path / "long.conllu").write_bytes((planted_folder / "planted.conllu").read_bytes() * 20)
    user = visit("data?part=Add+a+corpus")
    upload(user, tmp_path / "long.conllu")
    user.page.get_by_role("button", name="Build").click()
    expect(user.page.get_by_text("Building long")).to_be_visible()
    user.press("Files", "tab")
    expect(user.page.get_by_text("Built long. Read 840,000 tokens")).to_be_visible()
    user.press("Show its candidates")
    assert user.page.get_by_role("combobox", name="Data set").input_value() == "long/phrase"


def test_a_folder_of_pdfs_becomes_a_tagged_list(browser, stocked, home, tmp_path, monkeypatch):
    for number in range(3):
        (tmp_path / f"{number}.txt").write_text(
            "We drank strong tea. Congress took bold steps.\n" * 3
        )
    folder = converted(tmp_path, sorted(tmp_path.glob("*.txt")), "pdf")[0].parent
    (folder / ".DS_Store").write_bytes(b"\0")
    with publisher(tmp_path / "site", real_model()) as site:
        monkeypatch.setenv("COLLOX_MODEL_MIRROR", site)
        with server(home) as (url, _):
            user = Visitor(browser, url).open("data?part=Add+a+corpus")
            user.press("A folder", "radio")
            upload(user, folder)
            expect(user.page.get_by_text("3 files: PDF")).to_be_visible()
            user.choose("Language", "English")
            user.toggle("Tag and parse")
            assert "12 MB, under the licence MIT" in user.text()
            expect(user.page.get_by_role("button", name="Build")).to_be_disabled()
            user.press("Fetch the model")
            user.press("Build")
            expect(user.page.locator("h1")).to_have_text("Candidates", timeout=60_000)
            user.settle()
            user.choose("Data set", "/dependency")
            user.choose("Rank by", "logDice")
            assert ["take steps", "step", "VERB NOUN", "dobj", "9"] in [
                row[1:6] for row in user.cells()
            ]
            user.page.context.close()


def test_pasted_text_and_tagging_with_no_network(browser, stocked, home, tmp_path, monkeypatch):
    with publisher(tmp_path / "site", small_model(tmp_path / "model")) as site:
        monkeypatch.setenv("COLLOX_MODEL_MIRROR", site)
    with server(home) as (url, _):
        user = Visitor(browser, url).open("data?part=Add+a+corpus&source=Pasted+text")
        user.page.get_by_label("Your text").fill("strong tea\nheavy rain\n" * 6)
        user.dismiss()
        assert "no sentence going on" in user.text() and "--" not in user.text()
        user.choose("Language", "English")
        user.toggle("Tag and parse")
        assert "Connect to the internet" in user.text()
        user.toggle("Tag and parse")
        user.choose("A line break is", "Only wrapping")
        user.press("Build")
        expect(user.page.locator("h1")).to_have_text("Candidates", timeout=60_000)
        assert "tea heavy" in pairs(collox.open("pasted"))
        user.page.context.close()


@pytest.mark.parametrize(
    ("files", "name"),
    [(["equi_en_001.pdf", "equi_en_002.pdf"], "equi-en"), (["one.txt", "other.txt"], "one")],
)
def test_files_suggest_the_name_that_they_share(files, name):
    uploaded = [io.BytesIO() for _ in files]
    for file, file_name in zip(uploaded, files, strict=True):
        file.name = file.file_id = file_name
    assert Upload(uploaded).suggested_name == name


def test_a_new_corpus_opens_unfiltered_and_keeps_its_gold_list(visit, planted_folder, tmp_path):
    (tmp_path / "bank.conllu").write_text(treebank(planted(sentences=400)[0]))
    user = visit("?data=planted/surface&word=nonesuch")
    user.go("Data")
    user.press("Add a corpus", "tab")
    upload(user, tmp_path / "bank.conllu")
    user.press("Build")
    expect(user.page.locator("h1")).to_have_text("Candidates", timeout=60_000)
    user.settle()
    assert "nonesuch" not in user.page.url and user.cells()
    user.go("Data")
    user.press("Add a gold list", "tab")
    upload(user, planted_folder / "bound.txt")
    user.type("Name", "again")
    user.press("Add the list")
    expect(user.page.get_by_text("Match a candidate", exact=True)).to_be_visible()
    assert user.page.get_by_role("combobox", name="Data set").input_value().startswith("bank/")
