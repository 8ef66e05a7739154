from xml.sax.saxutils import escape

import numpy as np
import pytest

import collox
from collox.store.workspace import Workspace
from tests.corpora import build, counts, line, planted, treebank


def written():
    text = Workspace().corpus("test").text
    return text.spell(np.array([0]), np.array([len(text)]))[0].as_py().strip()


def test_conllu_vertical_and_tei_give_the_same_scores(tmp_path):
    documents = planted(sentences=400)[0]
    documents[0][0][1] = ("R&D", "r&d", "NOUN", 3, "compound")

    def marked_up(token, document):
        return "".join(
            document.format(
                "".join(
                    f"<s>\n{''.join(token(*map(escape, row[:3])) for row in rows)}</s>\n"
                    for rows in sentences
                )
            )
            for sentences in documents
        )

    vertical = marked_up("{0}\t{2}\t{1}\n".format, '<doc id="x">\n{}</doc>\n')
    tei = marked_up(
        '<w lemma="{1}" pos="{2}">{0}</w>'.format, "<TEI><text><body><p>{}</p></body></text></TEI>"
    )
    tei = f'<teiCorpus xmlns="http://www.tei-c.org/ns/1.0">{tei}</teiCorpus>'
    first, *others = (
        build(tmp_path, content, suffix=suffix, pairs="surface").rank(
            measures="all,range,dp,expression"
        )
        for content, suffix in ((treebank(documents), ".txt"), (vertical, ".txt"), (tei, ".xml"))
    )
    assert len(first) > 500
    assert all(first.equals(other) for other in others)


def test_vertical_tokens_that_look_like_markup(tmp_path):
    build(tmp_path, "<s>\n<\n<3\nR&amp;D\n&notation\nwait\n<g/>\n!\n</s>\n", suffix=".vrt")
    assert written() == "< <3 R&D &notation wait!"
    assert Workspace().corpus("test").about.tokens == 6


def test_vertical_metadata_selects_a_subcorpus(tmp_path):
    content = (
        '<doc genre="news &amp; views">\n<text id="a">\nRed\tJJ\tred-j\ntapes\tNNS\ttape-n\n</text>\n</doc>\n'
        "<doc genre='blog'>\nhot\tJJ\thot-j\ndog\tNN\tdog-n\n</doc>\n"
    )
    found = build(
        tmp_path, content, suffix=".vert", where=["genre=News & views"], patterns="default"
    )
    assert counts(found) == {("red", "tape"): 1}
    assert found.about.word_types == 2
    assert Workspace().corpus("test").documents == [("a", {"genre": "news & views", "id": "a"})]
    for condition, message in ("genre=poem", "blog"), ("year=1", "genre"), ("news", "KEY=VALUE"):
        with pytest.raises(collox.ColloxError, match=message):
            build(tmp_path, content, suffix=".vert", where=[condition])


def test_treetagger_output_without_sentence_marks(tmp_path):
    content = "Owls\tNNS\towl\nhunt\tVVP\thunt\n.\tSENT\t.\n3\tCD\t@card@\nblurgs\tNNS\t<unknown>\n"
    found = build(tmp_path, content, suffix=".txt", pairs="distance")
    assert counts(found) == {("owl", "hunt"): 1, ("3", "blurgs"): 1}
    with pytest.raises(collox.ColloxError, match="line 6: too few columns"):
        build(tmp_path, content + "stray\n", suffix=".vrt")


def test_named_columns_of_a_vertical_file(tmp_path):
    found = build(tmp_path, "1\tgo\twent\n2\taway\toff\n", suffix=".vrt", columns="id,lemma,word")
    assert counts(found) == {("go", "away"): 1}


@pytest.mark.parametrize(
    ("tags", "tagset"),
    [
        ("JJ NNS VBD .", "Penn"),
        ("AJ0 NN2-VVZ VVD PUN", "CLAWS 5"),
        ("JJ NN2 VV0 YSTP", "CLAWS 7"),
        ("ADJA NN VVFIN $.", "STTS"),
        ("AAIS1----1A---- NNIS1-----A---- VB-S---3P-AA--- Z:-------------", "Prague"),
    ],
)
def test_known_tagsets_become_universal(tmp_path, tags, tagset):
    content = " ".join(map("_".join, zip(["big", "owls", "flew", "."], tags.split(), strict=True)))
    found = build(tmp_path, content, suffix=".txt", patterns="default")
    assert found.rank("f")[["pos1", "pos2"]].to_numpy().tolist() == [
        ["ADJ", "NOUN"],
        ["NOUN", "VERB"],
    ]
    assert any(tagset in note for note in found.about.notes)


def test_another_tagset_is_kept_without_a_default_filter(tmp_path):
    found = build(tmp_path, "iso/Adj talo/Sub ,/Del on/Cop", suffix=".txt", patterns="default")
    assert counts(found, pattern="Adj:Sub") == counts(found) == {("iso", "talo"): 1}
    with pytest.raises(collox.ColloxError, match="line 2: 'bare' has no tag"):
        build(tmp_path, "a_DT b_NN\nc_DT bare", suffix=".txt", format="word_tag")


def test_conllx(tmp_path):
    content = line(1, "red", upos="J", xpos="JJ", head=2, relation="NMOD") + line(
        2, "tape", upos="N", xpos="NN", head=0
    )
    row = build(tmp_path, content, suffix=".conll").rank().iloc[0]
    assert (row.pos1, row.pos2, row.relation) == ("ADJ", "NOUN", "NMOD")


def test_cupt_is_a_corpus_and_a_gold_list(tmp_path):
    rows = [
        ("took", "take", "1:LVC.full;2:VPC"),
        ("it", "it", "*"),
        ("up", "up", "2"),
        ("steps", "step", "1"),
    ]
    content = "".join(
        line(id, form, lemma).replace("\n", f"\t{mark}\n")
        for id, (form, lemma, mark) in enumerate(rows, 1)
    )
    found = build(tmp_path, content, suffix=".cupt", pairs="distance")
    for positive, expected in ((), {("take", "step"), ("take", "up")}), ("VPC", {("take", "up")}):
        collox.add_gold(tmp_path / "test0.cupt", "marked", positive=positive, replace=True)
        assert set(counts(found, gold="marked", label="yes")) == expected


def test_bnc(tmp_path):
    content = """<bncDoc xml:id="A00"><teiHeader><titleStmt><title> Facts </title></titleStmt><p>Header</p></teiHeader>
        <wtext type="NONAC"><div><p><s n="1"><mw c5="AV0"><w c5="PRF" hw="of" pos="PREP">Of </w>
        <w c5="NN1" hw="course" pos="SUBST">course </w></mw><w c5="NN2" hw="owl" pos="SUBST">owls</w><c c5="PUN">.</c>
        </s></p></div></wtext></bncDoc>"""
    found = build(tmp_path, content, suffix=".xml", patterns="default")
    assert counts(found) == {("of", "course"): 1, ("course", "owl"): 1}
    assert written() == "Of course owls."
    assert Workspace().corpus("test").documents == [("A00", {"title": "Facts", "type": "NONAC"})]


def test_xml_never_loads_outside_entities(tmp_path):
    (tmp_path / "secret").write_text("secret")
    entity = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    with pytest.raises(collox.ColloxError, match="not well-formed"):
        build(tmp_path, f"{entity}<TEI><text><s><w>a</w><w>&x;</w></s></text></TEI>", suffix=".xml")


@pytest.mark.parametrize(
    ("path", "tokens"),
    [
        ("ewt", 254_818),
        ("parseme/en-*", 124_198),
        ("formats/empirist.vrt", 22_858),
        ("formats/genia-treetagger.txt", 12_878),
        ("formats/stanford-word_tag.txt", 72),
        ("formats/parczech-tei.ana.xml", 576),
    ],
)
def test_reference_corpora(reference_data, path, tokens):
    paths = sorted(reference_data.glob(path))
    about = collox.build(paths, "real", context=False, min_freq=1 if tokens < 100_000 else 3).about
    assert (about.tokens, about.has_universal_tags) == (tokens, True)


def test_other_reference_files(reference_data):
    tables = {
        "ucs/ucs-gold.ds.gz": 2012,
        "ucs/brown_bigrams.tbl.gz": 24_167,
        "nsp/ll.cnt": 6,
        "nsp/ll.expected": 6,
    }
    for path, rows in tables.items():
        assert len(collox.build(reference_data / path, "real", replace=True)) == rows
    formats = reference_data / "formats"
    assert len(collox.build(formats / "mwetoolkit-candidates.ucs", "real", replace=True)) > 20
    assert collox.build(formats / "finntreebank.conll", "real", replace=True).about.is_parsed
    judged = collox.add_gold(
        formats / "farahmand-judgments.csv", "compounds", "2,3,4,5", positive="1"
    )
    assert (judged.entries, len(judged.judges)) == (1042, 4)
    marked = collox.add_gold(sorted((reference_data / "parseme").glob("en-*")), "marked")
    # Of the 832 marked expressions, one has seven words.
    assert (len(Workspace().labels.history(marked.gold)), len(marked.ignored)) == (831, 1)


def test_tei_parses_agree_with_their_links(reference_data):
    found = collox.build(reference_data / "formats/parczech-tei.ana.xml", "real", min_freq=1)
    assert counts(found, relation="amod")["vážený", "pán"] >= 1


@pytest.mark.parametrize("size", [1, 37, 500])
@pytest.mark.parametrize(
    ("reader", "token", "sentence", "document"),
    [
        ("vertical", "{0}\t{2}\t{1}\n", "<s>\n{}</s>\n", '<doc id="x">\n<p>\n{}</p>\n</doc>\n'),
        ("word_tag", "{0}_{2} ", "{}\n", "{}\n"),
    ],
    ids=["vertical", "word_tag"],
)
def test_a_file_reads_the_same_in_blocks_of_any_size(
    tmp_path, monkeypatch, size, reader, token, sentence, document
):
    content = "".join(
        document.format(
            "".join(sentence.format("".join(token.format(*row) for row in rows)) for rows in own)
        )
        for own in planted(sentences=40)[0]
    )

    def read():
        found = build(tmp_path, content, suffix=".txt", pairs="surface", context=False)
        assert found.about.tokens == 40 * 7
        return found.rank(measures="range,dp").to_csv(), written(), found.about.documents

    whole = read()
    monkeypatch.setattr(f"collox.readers.{reader}.BLOCK_CHARACTERS", size)
    assert read() == whole
