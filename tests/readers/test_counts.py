import openpyxl
import pytest

import collox
from tests.corpora import build, counts

CLEAN = 'l1\tl2\tf\tf1\tf2\tN\nRed\ttape\t30\t1200\t200\t100000\n#\t"\t1\t2\t3\t100000\n'
SIGNATURES = [["#", '"', 1, 2, 3, 100000], ["Red", "tape", 30, 1200, 200, 100000]]


def signatures(found):
    return (
        found.rank("f", reverse=True)[["word1", "word2", "f", "f1", "f2", "n"]].to_numpy().tolist()
    )


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        (".ds", "# A comment, with commas\n##:: size = 2\n" + CLEAN),
        (".ds", "\ufeff" + CLEAN.replace("\n", "\r\n").replace("\t30", "\t30.000000")),
        (".tsv", CLEAN + CLEAN.splitlines()[0].upper() + "\nnever\tseen\t0\t5\t5\t100000\n"),
        (".tsv", CLEAN.replace('"', '""""').replace("100000", "1e+05")),
        (
            ".tsv",
            'Word 1\tWord 2\tO11\tO12\tO21\tO22\nRed\ttape\t30\t1170\t170\t98630\n#\t"\t1\t1\t2\t99996\n',
        ),
        (
            ".csv",
            'My counts;;\n\nL1;L2;F;F1;F2;n\n;;;;;\nRed ; tape;30,0;1.200;200;100 000\n#;"""";1;2;3;100000\n',
        ),
        (
            ".csv",
            'sep=,\nl1,l2,f,f1,f2,N,\nRed,tape,30,"1,200",200,100000,\n#,"""",1,2,3,100000,\n',
        ),
    ],
)
def test_tables_as_people_save_them(tmp_path, suffix, content):
    assert signatures(build(tmp_path, content, suffix=suffix)) == SIGNATURES


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["My counts"], [], ["w1", "w2", "f", "f1", "f2", "N"], *SIGNATURES]:
        book.active.append(row)
    book.save(tmp_path / "counts.xlsx")
    assert signatures(collox.build(tmp_path / "counts.xlsx", "book")) == SIGNATURES


def test_columns_name_a_table_without_a_header(tmp_path):
    rows = CLEAN.split("\n", 1)[1]
    for content in rows, rows.replace("\t", " "):
        assert (
            signatures(build(tmp_path, content, suffix=".tsv", columns="l1,l2,f,f1,f2,N"))
            == SIGNATURES
        )
    with pytest.raises(collox.ColloxError, match="--columns"):
        build(tmp_path, rows, suffix=".tsv")


def test_a_table_is_taken_as_it_is(tmp_path):
    found = build(tmp_path, CLEAN + "Red\ttape\t30\t1200\t200\t100000\n", suffix=".ds", min_freq=5)
    assert len(found) == 3
    with pytest.raises(collox.ColloxError, match="table of counts"):
        found.rank("cosine_tf")


def test_large_counts_do_not_overflow(tmp_path):
    found = build(tmp_path, "l1,l2,a,b,c,d\nx,y,60000,40000,40000,9860000\n", suffix=".csv")
    assert found.rank("chi_squared").chi_squared[0] == pytest.approx(3551678.40, abs=0.01)


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("x\ty\t5\t4\t9\t100", "more than f1"),
        ("x\ty\t5\t60\t60\t100", "more than N"),
        ("x\ty\t1.5\t4\t9\t100", "whole number"),
        ("x\ty\t-1\t4\t9\t100", "whole number"),
        ("x\ty\t1.000\t4000\t9000\t100000", "could be 1 or 1000"),
        ("x\ty\t1\t4\t9\t5.08E+06", "rounded"),
        ("x\ty\t1\t4", "whole number"),
        ("x\t\t1\t4\t9\t100", "missing"),
        ("x\ty\tz\t1\t4\t9\t100", "7 cells"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, problem):
    with pytest.raises(collox.ColloxError, match=f"test0.ds, line 4: .*{problem}"):
        build(tmp_path, CLEAN + row, suffix=".ds")


def test_nsp(tmp_path):
    content = '@count.Ngram=2\n100000\nRed<>tape<>30 1200 200 \n#<>"<>1 2 3\n'
    assert signatures(build(tmp_path, content, suffix=".txt")) == SIGNATURES
    with pytest.raises(collox.ColloxError, match="line 5: expected a bigram"):
        build(tmp_path, content + "a<>b<>c<>1 1 1\n", suffix=".cnt")


def test_krenn_ranks_sensibly(reference_data):
    found = collox.build(reference_data / "krenn/krenn_pp_verb.ds", "krenn")
    assert len(found) == 5102
    assert ("zu+:Verfügung", "stehen") in counts(found, by="log_likelihood", top=10)
