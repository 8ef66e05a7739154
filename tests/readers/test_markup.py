"""The markup of TEI, vertical files, CSTS and CoNLL-U Plus."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import collox
from collox.readers.tei import _Block
from collox.readers.tei_words import PlainSentences
from collox.store.workspace import Workspace
from tests.corpora import build, build_pairs, counts, pairs

HEADER = """<teiHeader><fileDesc><titleStmt><title>Tea</title>
    <author><persName><forename>Ann</forename><surname>Lee</surname></persName></author></titleStmt>
    <sourceDesc><bibl><date when="1890-05-01"/></bibl></sourceDesc></fileDesc></teiHeader>"""


def tei(body):
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{HEADER}<text><body>{body}</body></text></TEI>'
    )


@pytest.mark.parametrize("has_words", [True, False])
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p><choice><abbr>{dr}</abbr> <expan>{doctor}</expan></choice> {who}</p>", ["doctor who"]),
        ("<p>{red} <app><rdg>{tap}</rdg><lem>{tape}</lem></app></p>", ["red tape"]),
        ("<p>{red} <subst><del>{cap}</del><add>{tape}</add></subst></p>", ["red tape"]),
        (
            "<p>{red} <note><p>{see} {below}</p></note><fw>{page} {two}</fw> {tape}</p>",
            ["red tape"],
        ),
        ("<p>{salt} <gap/> {pepper} {mill}</p>", ["pepper mill"]),
        ("<p>{salt}, {pepper} {mill}</p>", ["pepper mill"]),
        (
            "<sp><speaker>{old} {man}</speaker><l>{red} <stage>{he} {sits}</stage> {tape}</l><l>{hot} {dog}</l></sp>",
            ["hot dog", "red tape"],
        ),
        ("<p>{salt} <list><item>{red} {tape}</item></list> {pepper}</p>", ["red tape"]),
        ('<p>{the} {govern}-\n<lb break="no"/>{ment}</p>', ["the government"]),
    ],
)
def test_one_reading_of_tei_and_its_metadata(tmp_path, body, expected, has_words):
    found = build_pairs(
        tmp_path,
        tei(re.sub(r"\{(\w+)\}", r"<w>\1</w>" if has_words else r"\1", body)),
        suffix=".xml",
    )
    assert pairs(found) == expected
    ((_, metadata),) = Workspace().corpus("test").documents
    assert metadata == {"title": "Tea", "author": "Ann Lee", "date": "1890-05-01"}


@pytest.mark.parametrize(
    "word",
    ['<w part="I">govern-</w><lb/><w part="F">ment</w>', '<w>govern-\n <lb break="no"/>ment</w>'],
)
def test_a_tei_word_in_parts(tmp_path, word):
    assert pairs(build_pairs(tmp_path, tei(f"<s><w>the</w> {word}</s>"), suffix=".xml")) == [
        "the government"
    ]


def vertical(text):
    """Each word becomes a tagged line, and each tag a line of its own."""
    parts = re.findall(r"<[^>]*>|\S+", text)
    return "".join(
        f"{part}\n" if part[0] == "<" else "\n" if part == "¶" else f"{part}\tNN\t{part}\n"
        for part in parts
    )


@pytest.mark.parametrize(
    "content",
    [
        "red tape <enclosure> hot dog",
        "<text> <head> red tape </head> hot dog </text>",
        '<story n="1"> red tape </story> <story n="2"> hot dog </story>',
        '<s> red ¶ tape </s> <s> <ne type="x"> hot </ne> dog </s>',
        '<text> red <hi rend="i"> tape </hi> <turn> hot dog </turn> </text>',
    ],
)
def test_the_structures_of_a_vertical_file(tmp_path, content):
    assert pairs(build_pairs(tmp_path, vertical(content), suffix=".txt")) == ["hot dog", "red tape"]


def test_any_structures_attributes_are_metadata(tmp_path):
    content = vertical(
        '<text year="1990"> <speech party="A"> red tape </speech> <speech party="B"> hot dog </speech> </text>'
    )
    assert pairs(build_pairs(tmp_path, content, suffix=".vrt", where="party=B,year=1990")) == [
        "hot dog"
    ]


@pytest.mark.parametrize("suffix", [".vrt", ".txt"])
@pytest.mark.parametrize(
    "content",
    [
        "1\tkalla\tJJ\tkall\n2\tdagar\tNNS\tdagar\n\n1\tkalla\tJJ\tkall\n2\tdagar\tNNS\tdagar\n",
        "<s>\nkalla\tJJ\t|kall|kalla|\ndagar\tNNS\t__UNDEF__\n</s>\n<s>\nkalla\tJJ\t|kall|\ndagar\tNNS\t|\n</s>\n",
    ],
)
def test_numbered_lines_and_sets_of_lemmas(tmp_path, content, suffix):
    assert counts(build_pairs(tmp_path, content, suffix=suffix), pattern="ADJ:NOUN") == {
        ("kall", "dagar"): 2
    }


@pytest.mark.parametrize("suffix", [".conllup", ".conllu", ".txt"])
@pytest.mark.parametrize(
    "names", ["ID FORM UPOS LEMMA XPOS FEATS HEAD DEPREL DEPS MISC", "FORM LEMMA UPOS HEAD DEPREL"]
)
def test_conllu_plus(tmp_path, names, suffix):
    usual = ["ID", "FORM", "LEMMA", "UPOS", "HEAD", "DEPREL"]
    rows = [
        dict(zip(usual, row.split(), strict=True))
        for row in ("1 Red red ADJ 2 amod", "2 tapes tape NOUN 0 root")
    ]
    sentence = "".join(
        "\t".join(row.get(name, "_") for name in names.split()) + "\n" for row in rows
    )
    content = f"# global.columns = {names}\n{sentence}\n# text = Red tapes\n{sentence}"
    assert counts(build(tmp_path, content, suffix=suffix), relation="amod", pattern="ADJ:NOUN") == {
        ("red", "tape"): 2
    }
    with pytest.raises(collox.ColloxError, match="line 8: expected"):
        build_pairs(tmp_path, content + "3\tstray\n", suffix=".conllup")


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("II21 II22 NN121 NN122 VV0% SENT", "ADP ADP NOUN NOUN VERB"),
        ("AJ0 NN1;VVB VVZ;NN2 AV021 NN2 SENT", "ADJ NOUN VERB ADV NOUN"),
        ("JJ NN;VV VV;NN DT NNS SENT", "ADJ NOUN VERB DET NOUN"),
        (
            " ".join(tag.ljust(15, "-") for tag in ("BAXXX", "BNXXX", "Bb", "B^", "NNIS1", "Z:")),
            "ADJ NOUN ADV CCONJ NOUN",
        ),
    ],
)
def test_ditto_and_double_tags(tmp_path, tags, expected):
    content = "".join(f"{word}\t{tag}\n" for word, tag in zip("abcde.", tags.split(), strict=True))
    rows = build_pairs(tmp_path, content, suffix=".vrt").rank().sort_values("word1")
    assert [*rows.pos1, rows.pos2.iloc[-1]] == expected.split()


@pytest.mark.parametrize("suffix", [".csts", ".txt"])
def test_csts(tmp_path, suffix):
    content = """<csts lang=cs>\n<h>\n<source>Noviny\n</h>\n<doc file="s/a" id="1">\n<a>\n<genre>inf\n<temp>1994\n</a>
<c>\n<p n=1>\n<s id="a-1">
<f cap>Černého<l>černý<t>AAIS2----1A----<MDl src="a">čern<A>Atr<r>1<g>2
<f>čaje<MDl src="a">čaj_^(nápoj)<MDt src="a">NNIS2-----A----<A>ExD<r>2<g>0\n<D>
<d>.<l>.<t>Z:-------------<A>AuxK<r>3<g>0\n</c>\n</doc>\n</csts>"""
    found = build(
        tmp_path,
        content.encode("iso-8859-2"),
        suffix=suffix,
        encoding="iso-8859-2",
        where="temp=1994",
    )
    assert counts(found, relation="Atr", pattern="ADJ:NOUN") == {("černý", "čaj"): 1}
    assert found.concordance("černý čaj").right[0] == "."
    with pytest.raises(collox.ColloxError, match="line 13: the head '9'"):
        build_pairs(tmp_path, content.replace("<g>2", "<g>9"), suffix=suffix)


MARKUP = [
    *('<w lemma="be">is</w>', '<w xml:id="a{}" pos="NOUN">tea</w>', '<pc join="left">,</pc>'),
    *('<w join="right">a &amp; b</w>', '<w c5="NN1" hw="cup">cups </w>', "<c>.</c>", "<w/>"),
    *('<w lemma="&lt;/w>"> xml:id="b"</w>', '<w part="F">ing</w>', '<w pos="X"/>', "<w> </w>"),
    *("<name><w>Ann</w></name>", "<w>te<lb/>a</w>", "<w><w>de</w><w>le</w></w>", "<note>no</note>"),
    *(" ", "\n", "\xa0", "loose", '<lb break="no"/>', '<x:w xmlns:x="x">odd</x:w>'),
]


@given(st.lists(st.lists(st.sampled_from(MARKUP), max_size=4), max_size=8))
def test_plain_sentences_are_read_as_any_other(sentences):
    plain = PlainSentences()
    for pieces in sentences:
        inside = "".join(piece.format(at) for at, piece in enumerate(pieces))
        block = etree.fromstring(f'<s xmlns="tei" n="a>b">{inside}</s>')
        if pieces and set(pieces) <= set(MARKUP[:2]):
            assert plain.tokens(block)
        if tokens := plain.tokens(block):
            assert [tokens] == list(_Block(block).items())
