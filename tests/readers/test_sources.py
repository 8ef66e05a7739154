import gzip
import io
import tarfile

import pytest

import collox
from collox.readers import reading, sources
from collox.store.workspace import Workspace
from tests.corpora import EVERYTHING, blank_pdf, build_pairs, conllu, counts, pairs, report, zipped

FILES = {
    "texts/a.txt": b"red tape",
    "texts/more/b.txt.gz": gzip.compress(b"hot dog"),
    "texts/README.md": b"read me",
    "texts/photo.jpg": b"\xff\xd8",
    "texts/.DS_Store": b"\0",
    "__MACOSX/texts/._a.txt": b"\0",
}


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_folder_and_its_zip_leave_out_what_is_not_corpus(tmp_path, is_zipped):
    for name, data in FILES.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_bytes(data)
    (tmp_path / "in.zip").write_bytes(zipped(FILES))
    found = collox.build(tmp_path / ("in.zip" if is_zipped else "in"), "test", **EVERYTHING)
    assert counts(found) == {("red", "tape"): 1, ("hot", "dog"): 1}
    report = " ".join(found.about.report())
    assert "photo.jpg" in report and "README.md" in report and "DS_Store" not in report


def test_a_treebank_is_not_mixed_with_its_raw_text(tmp_path):
    files = {"bank.conllu": conllu("red tape", "hot dog"), "bank.txt": "red tape"}
    assert counts(build_pairs(tmp_path, zipped(files), suffix=".zip"))["red", "tape"] == 1
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    with pytest.raises(collox.ColloxError, match="Build each kind alone"):
        collox.build([tmp_path / name for name in files], "mixed")


def test_an_archive_writes_nothing(tmp_path):
    (tmp_path / "in").mkdir()
    assert counts(build_pairs(tmp_path / "in", zipped({"../out.txt": "red tape"}), suffix=".zip"))
    assert not list(tmp_path.rglob("out.txt"))


@pytest.mark.parametrize(
    ("content", "suffix"),
    [
        (zipped({"a.txt": "a " * 10**6}), ".zip"),
        (gzip.compress(b"a\n" * 10**6), ".txt.gz"),
        (zipped({"a": "a" * 10**7}), ".docx"),
    ],
    ids=["zip", "gz", "docx"],
)
def test_what_unpacks_too_far_is_refused(tmp_path, monkeypatch, content, suffix):
    monkeypatch.setattr(sources, "UNPACKED_ALLOWANCE", 0)
    with pytest.raises(collox.ColloxError, match="unpacks to over"):
        build_pairs(tmp_path, content, suffix=suffix)


def test_too_long_a_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "LONGEST_LINE", 100)
    with pytest.raises(collox.ColloxError, match="line 2: a line may have at most 100"):
        build_pairs(tmp_path, "fine\n" + "word " * 30, suffix=".txt")


@pytest.mark.parametrize(
    ("suffix", "message"),
    [(".doc", "format is not known"), (".pdf", "no PDF"), (".zip", "cannot be read")],
)
def test_what_cannot_be_read_is_named(tmp_path, suffix, message):
    with pytest.raises(collox.ColloxError, match=f"test0{suffix}: .*{message}"):
        build_pairs(tmp_path, b"%PDF\xff", suffix=suffix)


def test_a_corpus_goes_to_a_colleague_and_deleting_it_keeps_the_labels(stocked, tmp_path):
    theirs = Workspace(tmp_path / "theirs")
    with stocked.corpus("planted").path.open("rb") as file:
        theirs.add(file, "gift")
    assert collox.open("gift", theirs.folder).rank().equals(collox.open("planted").rank())
    with pytest.raises(collox.ColloxError, match="not a collox corpus"):
        theirs.add(io.BytesIO(b"junk"), "junk")
    assert theirs.names() == ["gift"]
    stocked.delete("planted")
    assert not stocked.names() and "bound" in stocked.labels.lists()


def tarred(files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        link = tarfile.TarInfo("texts/link.txt")
        link.type, link.linkname = tarfile.SYMTYPE, "../../secret.txt"
        archive.addfile(link)
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return content.getvalue()


@pytest.mark.parametrize("suffix", [".tar.gz", ".tgz"])
def test_a_tar_is_read_like_a_folder_and_leaves_nothing_behind(tmp_path, home, suffix):
    found = build_pairs(tmp_path, tarred(FILES | {"../out.txt": b"cold rain"}), suffix=suffix)
    assert pairs(found) == ["cold rain", "hot dog", "red tape"]
    assert not list(tmp_path.rglob("out.txt")) and not list(home.glob(".scratch*"))


def test_what_unpacks_too_far_is_refused_before_a_word_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "UNPACKED_ALLOWANCE", 0)
    monkeypatch.setattr("collox.readers.text.read", lambda *_: pytest.fail("it was read"))
    with pytest.raises(collox.ColloxError, match="unpacks to over"):
        build_pairs(tmp_path, gzip.compress(b"red tape\n" * 5 * 10**6), suffix=".txt.gz")


def folder_of(tmp_path, files):
    for name, content in files.items():
        (path := tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return tmp_path / "in"


def test_each_file_has_its_own_encoding(tmp_path):
    encodings = "utf-8", "cp1250", "utf-16", "utf-8-sig"
    folder = folder_of(tmp_path, {f"{name}.txt": "žlutý kůň".encode(name) for name in encodings})
    assert counts(collox.build(folder, encoding="cp1250", **EVERYTHING)) == {("žlutý", "kůň"): 4}
    with pytest.raises(collox.ColloxError, match=r"cp1250\.txt.*--encoding"):
        collox.build(folder)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1250"])
@pytest.mark.parametrize("size", range(100, 108, 2))
def test_the_sample_for_the_encoding_may_end_anywhere(tmp_path, monkeypatch, encoding, size):
    monkeypatch.setattr(sources, "_SAMPLE_BYTES", size)
    found = build_pairs(
        tmp_path, ("žlutý kůň. " * 30).encode(encoding), suffix=".txt", encoding="cp1250"
    )
    assert counts(found) == {("žlutý", "kůň"): 30}


def test_prose_is_not_taken_for_counts_or_a_licence_and_each_format_is_named(tmp_path):
    files = {
        "quiz.txt": 'Choose "a", "b", "c", "d" now',
        "License to Kill.txt": "red tape",
        "LICENSE-MIT": "free use",
        "page.html": "<p>hot dog",
    }
    found = collox.build(folder_of(tmp_path, files), **EVERYTHING)
    assert pairs(found) == ["hot dog", "red tape"]
    assert "Plain text: License to Kill.txt, quiz.txt. Web page: page.html." in report(found)


@pytest.mark.parametrize("name", ["metadata.csv", "speeches.csv"])
def test_a_table_beside_the_texts_is_their_metadata(tmp_path, name):
    table = (
        "title;File;author;date\nA long title of several words;a.txt;Lee, Ann;1990-05-01\n"
        "Another long title of several words;B;Roe;1991-12-31\nOne more that is not here;z.txt;Doe;1980\n"
    )
    folder = folder_of(
        tmp_path, {name: table, "a.txt": "red tape", "sub/b.txt": "hot dog", "c.txt": "cold rain"}
    )
    found = collox.build(folder, **EVERYTHING)
    assert pairs(found) == ["cold rain", "hot dog", "red tape"]
    assert "name no file (z.txt)" in report(found) and "no metadata (c.txt)" in report(found)
    for where, expected in (
        ("author=Lee, Ann", ["red tape"]),
        ("date=1990-06-01..1991-12-31", ["hot dog"]),
        ("date=1990..1991, author=Roe", ["hot dog"]),
        ("date=..1990-05", ["red tape"]),
    ):
        assert pairs(collox.build(folder, where=where, **EVERYTHING)) == expected


def test_metadata_reaches_a_treebank_and_must_name_files(tmp_path):
    files = {
        "a.conllu": conllu("red tape"),
        "b.conllu": conllu("hot dog"),
        "metadata.tsv": "id\tyear\na\t1\nb\t2",
    }
    assert pairs(collox.build(folder_of(tmp_path, files), where="year=2", **EVERYTHING)) == [
        "hot dog"
    ]
    with pytest.raises(collox.ColloxError, match="no column has the names of the files"):
        collox.build(folder_of(tmp_path, {"metadata.tsv": "id\tyear\nx\t1"}))


def test_a_name_may_be_in_any_script(tmp_path):
    (path := tmp_path / "a.txt").write_text("ठंडा पानी")
    assert collox.build(path, "हिन्दी").name == collox.open("हिन्दी").name == "हिन्दी/surface"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("stop.txt", "the, of, and"),
        ("stop.txt", "the\t500\nof\t300\nand 20"),
        ("stop.txt", " | An English list\nthe | article\nof   | preposition\nand\n| tape"),
        ("stop.txt", "# red\n['the', 'of', 'and']"),
        ("stop.txt", "the of and"),
        ("stop.csv", "the,of,and"),
        ("stop.csv", "word;f\nthe;500\nof;3\nand;2"),
    ],
)
def test_stop_lists_as_people_have_them(tmp_path, run, name, content):
    build_pairs(tmp_path, "the cup of tea and red tape", suffix=".txt")
    (tmp_path / name).write_text(content)
    (row,) = run("rank", "test", "--stop-words", tmp_path / name).stdout.splitlines()[1:]
    assert "red tape" in row


@pytest.mark.parametrize("suffix", ["md", "xml"])
def test_files_read_side_by_side_give_the_same_corpus(tmp_path, monkeypatch, suffix):
    markup = {"md": "*{}* tape", "xml": "<TEI><text><s><w>{}</w> <w>tape</w></s></text></TEI>"}
    files = {f"{word}.{suffix}": markup[suffix].format(word) for word in ("red", "blue", "green")}
    if suffix == "md":
        files |= {"c.pdf": blank_pdf(), "d.txt": "hot dog"}
    monkeypatch.chdir(folder_of(tmp_path, files))
    alone = collox.build(".", "alone", min_freq=1)
    monkeypatch.setattr(reading, "WORTH_PROCESSES", 1)
    monkeypatch.setattr(reading, "THREADS", 2)
    ahead = collox.build(".", "ahead", min_freq=1, memory="4GB")
    assert ahead.rank().equals(alone.rank()) and "green tape" in pairs(ahead)
    assert report(ahead).replace("ahead", "alone") == report(alone)
    assert ahead.concordance("green tape").equals(alone.concordance("green tape"))
    (tmp_path / "in" / "bad.xml").write_text(markup["xml"][:-3] if suffix == "xml" else "<TEI><p>")
    with pytest.raises(collox.ColloxError, match=r"bad\.xml.*not well-formed"):
        collox.build(".", "bad", memory="4GB")
