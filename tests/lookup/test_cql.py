"""CQL constructs, with the results that CWB and Sketch Engine define for them."""

import lzma
import re
from pathlib import Path

import pytest

import collox
from collox.lookup.search import label_matcher, results
from tests.corpora import build, conllu, line

SENTENCES = [
    "The/DET/DT food/NOUN/NN of/ADP/IN Paris/PROPN/NNP costs/VERB/VBZ/cost 2/NUM/CD $/SYM/$ ./PUNCT/.",
    "Step/NOUN/NN by/ADP/IN steps/NOUN/NNS/step the/DET/DT Café/NOUN/NN café/NOUN/NN +/SYM/SYM cafe/NOUN/NN",
    "'Tis/AUX/VBZ/be food/NOUN/NN by/ADP/IN cost/NOUN/NN ?/PUNCT/.",
]


def format_sentences(*, has_own_tags):
    lines = []
    for sentence in SENTENCES:
        for index, token in enumerate(sentence.split(), 1):
            form, upos, tag, *lemma = token.split("/")
            lines.append(line(index, form, *lemma, upos=upos, xpos=tag if has_own_tags else "_"))
        lines.append("\n")
    return "".join(lines)


def build_once(tmp_path_factory, text):
    directory = tmp_path_factory.mktemp("cql")
    return build(directory, text, pairs="surface", context=False, home=directory / "home")


@pytest.fixture(scope="module")
def penn(tmp_path_factory):
    return build_once(tmp_path_factory, format_sentences(has_own_tags=True))


@pytest.fixture(scope="module")
def universal(tmp_path_factory):
    return build_once(tmp_path_factory, format_sentences(has_own_tags=False))


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    forms = ["čaj", "Čaj", "ЧАЙ", "чай-кофе", "٣٤", "12", "चाय", "«", "a\u00a0b", "kočka"]
    return build_once(tmp_path_factory, "".join(line(*token) for token in enumerate(forms, 1)))


def find_matches(collocations, query):
    return collocations.search(query).match.tolist()


def get_notices(collocations, query):
    return results.search(collocations._dataset.corpus, query).notices


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('[pos="N.*"] [pos="V.*|IN"]', ["food of", "Paris costs", "Step by", "food by"]),
        ('[pos="NNP|CD"]', ["Paris", "2"]),
        ('[pos="PROPN|NUM"]', ["Paris", "2"]),
        ('[pos="(aux|verb)" %c]', ["costs", "'Tis"]),
        ("'food'", ["food", "food"]),
        ("‘food’ ‘of’", ["food of"]),
        ("'food by'", ["food by"]),
        ("'tis food", ["'Tis food"]),
        ("'''Tis'", ["'Tis"]),
        ("food of", ["food of"]),
        ('<s> "the" %c', ["The"]),
        ("[] </s>", [".", "cafe", "?"]),
        ('(<s> | "by") [upos="NOUN"]', ["Step", "by steps", "by cost"]),
        ('<s> []* "cost" []* </s>', ["'Tis food by cost ?"]),
        ('"food" []* "by" within s', ["food by"]),
        ('"food" []* "by" within <s/>;', ["food by"]),
        ('"cafe" %d', ["café", "cafe"]),
        ('"café" %d', ["café", "cafe"]),
        ('"caf[e]" %cd', ["Café", "café", "cafe"]),
        ('[word=="."]', ["."]),
        ('[word=="?" | word="$" %l]', ["$", "?"]),
        ('[upos="PUNCT" & word!=="."]', ["?"]),
        ('[lc="the"]', ["The", "the"]),
        ('[lemma_lc="step"]', ["Step", "steps"]),
        ('[lempos="cost-v"]', ["costs"]),
        ('[lempos="(cost|paris)-n"]', ["Paris", "cost"]),
        ("a:[] [] b:[] :: a.lemma = b.lemma", ["Step by steps"]),
        ('a:[] "by" b:[] :: a.lemma != b.lemma', ["food by cost"]),
        ("1:[] 2:[] & 1.tag = 2.tag", ["Café café"]),
        ('a:[] b:[] :: a.word="the" %c & b.pos="NN" within s', ["The food", "the Café"]),
    ],
)
def test_construct_matches(penn, query, expected):
    assert find_matches(penn, query) == expected


@pytest.mark.parametrize(
    ("query", "construct"),
    [
        ('"a" containing "b"', "containing"),
        ('"a" !within <s/>', "!within"),
        ('(meet "a" "b" -3 3)', "meet"),
        ('(union "a" "b")', "union"),
        ('MU(meet "a" "b")', "MU"),
        ('TAB "a" "b"', "TAB"),
        ('@"a"', "@"),
        ('<p> "a"', "<p>"),
        ("<doc>", "<doc>"),
        ('"a" </p>', "</p>"),
        ('<s/> containing "a"', "<s/>"),
        ('"a" within p', "within p"),
        ('"a" within <doc id="x"/>', 'within <doc id="x"/>'),
        ('"a" within 5 words', "within 5 words"),
        ('("a" within s) "b"', "within s"),
        ('~"dog"', "~"),
        ("[word=$animals]", "$animals"),
        ("[strlen(word) > 3]", "strlen"),
        ('[word contains "a"]', "contains"),
        ('[word<="a"]', "<="),
        ("[#100]", "#100"),
        ("/region[s]", "/region"),
        ('[: word="a" :] []', "[: :]"),
        ("a:[] [lemma=a.lemma]", "a.lemma"),
        ('a:("a" | "b")', "a:"),
        ('"a" :: match.text_year="1990"', "match"),
        ('"a" cut 5', "cut"),
        ('"a" :FR "b"', ":FR"),
        ('Name = [word="a"]', "Name ="),
        ('word="a"', "word"),
        ('"a" %x', "%x"),
        ('"a" ^ "b"', "^"),
    ],
)
def test_unsupported_construct_is_named(penn, query, construct):
    with pytest.raises(collox.ColloxError, match=re.escape(f"'{construct}' is unsupported")):
        penn.search(query)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ('"." </s> <s> []', "across sentences is unsupported"),
        ('[] <s> "Step"', "across sentences is unsupported"),
        ("<s>", "Require one"),
        ("a:[] :: a.word = b.word", "No token has the label 'b'"),
        ("a:[] :: a.colour = a.word", "no attribute 'colour'"),
        ("a:[] b:[] :: a = b", "such as a.lemma"),
        ("[lemma=meet]", "needs a value in quotes"),
        ('"[:alpha:]"', "two pairs of brackets"),
        (r'"(a)\1"', "invalid or unsupported"),
        (r'"((\b\W{99}){99}){99}"', "invalid or unsupported"),
    ],
)
def test_invalid_query_is_explained(penn, query, message):
    with pytest.raises(collox.ColloxError, match=message):
        penn.search(query)


def test_tag_in_both_tagsets_is_universal_with_a_notice(penn):
    with pytest.warns(UserWarning, match="was read as upos"):
        assert find_matches(penn, '[pos="SYM"]') == ["$", "+"]
    assert find_matches(penn, '[tag="SYM"]') == ["+"]
    (notice,) = get_notices(penn, '[pos="SYM"]')
    assert 'write tag="SYM"' in notice
    assert get_notices(penn, '[pos="NOUN"] [pos="N.*"] [upos="SYM"]') == []


def test_pos_pattern_on_universal_tags_is_refused_or_explained(universal):
    for pattern, matched_tags in ("N.*", "NOUN, NUM"), ("NNS?", "none"):
        with pytest.raises(collox.ColloxError, match=f"only universal tags.* {matched_tags}"):
            universal.search(f'[pos="{pattern}"]')
    with pytest.warns(UserWarning, match="only universal tags"):
        assert find_matches(universal, '[pos="V.*"]') == ["costs"]
    assert get_notices(universal, '[pos="V.*"]') == [
        'test has only universal tags, of which "V.*" matches VERB.'
    ]
    assert "NOUN, NUM" in get_notices(universal, '[tag="N.*"]')[0]
    assert get_notices(universal, '[pos="NOUN"] [upos="N.*"]') == []


def test_command_prints_notices(tmp_path, run):
    build(tmp_path, format_sentences(has_own_tags=False), pairs="surface", context=False)
    assert "only universal tags" in run("search", "test", '[pos="V.*"]').stderr


def test_pos_on_format_1_is_universal(home):
    home.mkdir()
    fixture = Path(__file__).parents[1] / "fixtures/format-1/kept.duckdb.xz"
    (home / "kept.duckdb").write_bytes(lzma.decompress(fixture.read_bytes()))
    kept = collox.open("kept")
    assert "tea" in find_matches(kept, '[pos="NOUN"]')
    expected = find_matches(kept, "a:[] b:[] :: a.upos != b.upos")
    assert find_matches(kept, "a:[] b:[] :: a.pos != b.pos") == expected != []
    with pytest.raises(collox.ColloxError, match="only universal tags"):
        kept.search('[pos="N.*"]')


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("[[:lower:]]+", ["čaj", "kočka"]),
        ("[[:upper:]][[:lower:]]+", ["Čaj"]),
        ("[[:alpha:]]{3}", ["čaj", "Čaj", "ЧАЙ", "चाय"]),
        ("[[:punct:]]", ["«"]),
        (r"\d+", ["٣٤", "12"]),
        (r"[^\D1]+", ["٣٤"]),
        (r".\s.", ["a\u00a0b"]),
        (r".*[\W].*", ["чай-кофе", "«", "a\u00a0b"]),
        (r"\bč.*", ["čaj"]),
        (r".*\bко.*", ["чай-кофе"]),
        (r".*\Bč.*", ["kočka"]),
        (r"\Qчай-\E.*\b", ["чай-кофе"]),
    ],
)
def test_character_classes_cover_all_scripts(scripts, pattern, expected):
    assert find_matches(scripts, f'"{pattern}"') == expected


def test_feature_matches_any_of_its_values(tmp_path):
    features = {
        "a": "Case=Nom|PronType=Int,Rel",
        "b": "PronType=Rel",
        "c": "PronType=Int|Style=Rel",
    }
    lines = (line(id, form, feats=feats) for id, (form, feats) in enumerate(features.items(), 1))
    pronouns = build(tmp_path, "".join(lines), pairs="surface", context=False)
    for test, expected in {
        '="PronType=Rel"': ["a", "b"],
        '=="PronType=Int"': ["a", "c"],
        '="PronType=Int,Rel"': ["a"],
        '="Case=Nom.*Type=Rel"': ["a"],
        '!="PronType=Rel"': ["c"],
        '="Rel"': [],
    }.items():
        assert find_matches(pronouns, f"[feats{test}]") == expected, test


def test_nested_matches_follow_each_strategy(tmp_path):
    letters = build(tmp_path, conllu("a b c d"), pairs="surface", context=False)
    for strategy, expected in {
        "standard": ["a b c d", "b c"],
        "longest": ["a b c d"],
        "shortest": ["b c", "c d"],
        "traditional": ["a b c d", "b c", "c d"],
    }.items():
        query = f'(?{strategy}) "a" [] [] "d" | "b" "c" | "c" "d"'
        assert find_matches(letters, query) == expected, strategy
    collocates = letters.search('"a" [] [] "d" | "b" "c"', window="1:1", min_freq=1)
    assert dict(zip(collocates.collocate, collocates.f, strict=True)) == {"a": 1, "d": 1}


def test_anchors_are_not_numbered_as_parts(penn):
    assert penn.search('<s> [] "food"', part=1).match.tolist() == ["The", "'Tis"]
    assert penn.search('[] [pos="PUNCT"] </s>', part=2).match.tolist() == [".", "?"]
    with pytest.raises(collox.ColloxError, match="parts 1 to 1"):
        penn.search("<s> [] </s>", part=2)


def test_parts_and_collocates_respect_the_global_condition(penn):
    query = '"Step" []* a:[] []* "cafe" :: a.word = "the"'
    parts = [penn.search(query, part=part).match[0] for part in (2, 3, 4)]
    assert parts == ["by steps", "the", "Café café +"]
    repeated = "a:[] [] b:[] :: a.lemma = b.lemma"
    assert penn.search(repeated, count_by="lemma").match.tolist() == ["step by step"]
    assert penn.search(repeated, window="0:1", min_freq=1).collocate.tolist() == ["the"]


def test_combinatorial_labels_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(label_matcher, "_MAX_PATHS", 10_000)
    letters = build(tmp_path, conllu(" ".join("x" * 60)), pairs="surface", context=False)
    assert letters.search("a:[] ([]* []*)+ b:[] :: a.word != b.word").empty
    with pytest.raises(collox.ColloxError, match="too many ways"):
        letters.search("(a:[] | b:[] | c:[] | [])+ :: a.word != b.word & b.word != c.word")


def test_czech_counts(reference_data):
    source = reference_data / "czech/cs_pud-ud-test.conllu.gz"
    treebank = collox.build(source, "pud", pairs="surface", context=False)
    assert len(treebank.search('[word="[[:lower:]]+"]')) == 13_247
    assert len(treebank.search(r'"\bč.*"')) == 139
    assert len(treebank.search('[feats="PronType=Rel"]')) == 326
