import io

import pandas as pd
import pytest

import collox
from collox.experiments.report.latex import escaped, latex_table
from collox.store.workspace import Workspace


@pytest.mark.slow
def test_the_same_input_and_seed_give_the_same_report(stocked, planted_folder, run, tmp_path):
    options = "--models", "logistic,nnet1", "--seed", 2
    run(
        "report",
        "planted",
        "--gold",
        "bound",
        *options,
        "-o",
        tmp_path / "r.html",
        "--tables",
        tmp_path / "tables",
    )
    elsewhere = Workspace(tmp_path / "elsewhere").folder
    collox.add_gold(planted_folder / "bound.txt", "bound", home=elsewhere)
    again = collox.build(
        planted_folder / "planted.conllu", "planted", pairs="surface", home=elsewhere
    )
    tables = again.report("bound", "logistic,nnet1", seed=2).tables
    assert {name.removesuffix(".csv") for name in tables if name.endswith(".csv")} == {
        *("measures", "context-left", "context-right", "context-words", "distances"),
        *("combination", "features", "learning-curve", "kept-measures", "reduction", "reduced"),
    }
    assert tables == {path.name: path.read_bytes() for path in (tmp_path / "tables").iterdir()}

    saved = pd.read_csv(tmp_path / "tables/measures.csv")
    assert saved["map"].tolist() == pytest.approx(
        again.evaluate("bound", seed=2).table["map"].tolist()
    )
    latex = tables["measures.tex"].decode()
    assert (
        f"& {saved['map'][0]:.2f} &" in latex
        and r"Fager \& McGowan" in latex
        and r"$\chi$" in latex
    )


def test_what_the_folds_do_not_allow_is_left_out_with_the_reason(stocked):
    report = collox.open("planted").report("bound", folds=1, held_out=0)
    assert "measures.tex" in report.tables
    assert not {"combination.csv", "features.csv", "reduced.csv"} & set(report.tables)
    assert b"needs two evaluation folds" in report.html


def test_the_report_holds_what_the_api_gives(stocked, run, tmp_path):
    others, chosen = ["planted/dependency", "min_freq=5"], {"measures": "pmi,t_test,log_dice,57"}
    options = "--models", "lda", "--measures", chosen["measures"], "--folds", 4
    compared = [part for other in others for part in ("--compare", other)]
    files = "-o", tmp_path / "r.html", "--tables", tmp_path
    run("report", "planted/distance", "--gold", "bound", *options, *compared, *files)
    found, chosen["folds"] = collox.open("planted/distance"), 4
    comparison = found.across_sets("bound", others, "lda", **chosen)
    best = found.rank(found.evaluate("bound", **chosen).best, top=1).form[0]
    for name, expected in {
        "measures-by-set": comparison.measures.reset_index(),
        "models-by-set": comparison.models.reset_index(),
        "reduced": comparison.reduced,
        "features": found.by_features("bound", "lda", **chosen),
        "kept-measures": found.reduce("bound", **chosen).kept,
        "distances": found.distances("bound", folds=4),
        "context-left": found.contexts(best).left,
        "context-words": found.contexts(best).words,
    }.items():
        again = pd.read_csv(io.StringIO(expected.to_csv(index=False)))
        pd.testing.assert_frame_equal(
            pd.read_csv(tmp_path / f"{name}.csv"), again, check_dtype=False
        )
    html = (tmp_path / "r.html").read_text()
    assert "MAP on set C (bars)" in html and "This was left out" not in html


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("a_b & 5 % #1 $", r"a\_b \& 5 \% \#1 \$"),
        (
            "κ λ Λ χ² MI³ f₁ ≥ →",
            r"$\kappa$ $\lambda$ $\Lambda$ $\chi$$^{2}$ MI$^{3}$ f$_{1}$ $\geq$ $\rightarrow$",
        ),
        (r"\x{~^}", r"\textbackslash{}x\{\textasciitilde{}\textasciicircum{}\}"),
        ("λόγος_1", r"λόγος\_1"),
        ("[1] *a\n\n--b", "{[}1] {*}a -{}-b"),
    ],
)
def test_latex_takes_any_text_as_text(text, latex):
    assert escaped(text) == latex


def test_a_latex_table_wraps_its_text_only_if_it_is_too_wide():
    def columns(name):
        return latex_table(pd.DataFrame({"Ranker": [name], "MAP": ["1.00"]}), ["MAP"])

    assert "{@{}lr@{}}" in columns("short") and r"\linewidth" in columns("long " * 30)


@pytest.mark.slow
def test_a_report_on_phrases(stocked, planted_folder):
    found = collox.build(planted_folder / "planted.conllu", "long", expressions="phrase")
    report = found.report("bound", "lda", folds=3)
    assert (
        f"{len(found):,} phrases" in report.html.decode()
        and b"c_value" in report.tables["measures.csv"]
    )
    assert found.dictionary(length=4, top=3).citation.str.count(" ").eq(3).all()
