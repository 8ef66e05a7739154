import pytest

import collox
from collox.building import taggers
from collox.runtime.progress import silent
from collox.store.workspace import Workspace
from collox.text.parsers import spacy
from collox.text.parsers.batches import LONGEST_PIECE, pieces
from tests.corpora import counts, pairs
from tests.taggers import NAME, publisher, real_model, small_model, trained_udpipe


def test_parsing_with_a_published_model():
    texts = ["Congress took  bold steps. We agree.", "They take steps."]
    found = collox.build(texts, spacy=real_model(), min_freq=1)
    assert counts(found, relation="dobj") == {("take", "step"): 2}
    assert (found.about.documents, found.about.sentences) == (2, 3)


def test_a_missing_model_gets_advice(tmp_path):
    with pytest.raises(collox.ColloxError, match="spacy download xx_none"):
        collox.build(["Red tape"], spacy="xx_none")


def test_a_file_that_is_no_udpipe_model_gets_advice(tmp_path):
    pytest.importorskip("ufal.udpipe")
    (tmp_path / "junk").write_text("junk")
    for name in "none", "junk":
        with pytest.raises(collox.ColloxError, match="not the file of a UDPipe model"):
            collox.build(["Red tape"], udpipe=tmp_path / name)


@pytest.mark.parametrize("unit", ["We drank strong tea. ", "word ", "お茶を飲む。", "茶"])
def test_a_parser_gets_short_pieces_that_hold_everything(unit):
    found = [piece for piece in pieces([unit * 20_000]) if isinstance(piece, str)]
    assert max(map(len, found)) <= LONGEST_PIECE and all(
        piece.endswith(unit.strip()) for piece in found
    )
    assert sum(piece.count(unit.strip()) for piece in found) == 20_000


def test_batches_keep_within_the_memory(tmp_path, monkeypatch):
    model, sizes = spacy.load_model(str(small_model(tmp_path / "model"))), []
    pipe = model.pipe
    monkeypatch.setattr(
        model, "pipe", lambda texts, **_: sizes.append(len("".join(texts))) or pipe(texts)
    )
    found = collox.build(["We drank strong tea. " * 5000], spacy=tmp_path / "model", memory="1GB")
    assert counts(found, pattern="ADJ:NOUN") == {("strong", "tea"): 5000}
    assert max(sizes) <= 20_000 + LONGEST_PIECE


def test_a_model_is_described_fetched_and_used(tmp_path, monkeypatch):
    model = small_model(tmp_path / "model")
    with publisher(
        tmp_path / "bad", model, checksum_whl="0", requirements=["no_such>=1", "numpy"]
    ) as url:
        monkeypatch.setenv("COLLOX_MODEL_MIRROR", url)
        offer = taggers.offer_of(NAME)
        assert offer.lacking == ("no-such",)
        with pytest.raises(collox.ColloxError, match="did not arrive as it was published"):
            taggers.fetch(Workspace(), offer, silent)
    with pytest.raises(collox.ColloxError, match="Connect to the internet"):
        taggers.offer_of(NAME)
    assert not Workspace().models.exists()
    with publisher(tmp_path / "good", model) as url:
        monkeypatch.setenv("COLLOX_MODEL_MIRROR", url)
        offer = taggers.offer_of(taggers.published_model("en"))
        taggers.fetch(Workspace(), offer, silent)
    assert (offer.size, offer.licence, taggers.spacy_models(Workspace(), "en")) == (
        "12 MB",
        "MIT",
        [NAME],
    )
    assert pairs(collox.build(["Strong tea"], spacy=NAME, min_freq=1), pattern="ADJ:NOUN") == [
        "strong tea"
    ]


@pytest.mark.slow
def test_parsing_with_udpipe(tmp_path, run):
    pytest.importorskip("ufal.udpipe")
    model = trained_udpipe(tmp_path / "planted.udpipe")
    (tmp_path / "a.txt").write_text("The baish bations bafy on betion .\n\n" * 3)
    run("build", tmp_path / "a.txt", "--name", "parsed", "--udpipe", model, "--min-freq", 1)
    assert counts(collox.open("parsed"), relation="amod", pattern="ADJ:NOUN") == {
        ("baish", "bation"): 3
    }
