import re
import shlex
import shutil
from pathlib import Path

import pytest

import collox
from collox.readers.formats import FORMATS
from docs.generate import generated
from tests.corpora import copy_workspace

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCKS = {
    page.name: re.findall(r"```(sh|python)\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    for page in PAGES
}
COMMANDS_WITHOUT_A_TABLE = {"build", "demo", "gold", "labels"}


@pytest.fixture
def readers_folder(tmp_path, home, demo_home, planted_folder, monkeypatch):
    """The demo, and the files that the docs suppose a reader to have."""
    copy_workspace(demo_home, home)
    monkeypatch.chdir(tmp_path)
    shutil.copy(planted_folder / "planted.conllu", "treebank.conllu")
    judged = collox.open("planted", planted_folder / "home").rank(gold="bound")
    judged.assign(label=judged.label == "in bound")[["word1", "word2", "label"]].to_csv(
        "judged.csv", index=False
    )
    Path("texts").mkdir()
    Path("texts/a.txt").write_text("We like strong tea. " * 3)
    Path("counts.tsv").write_text("red\ttape\t3\t10\t5\t100\n")
    Path("idioms.txt").write_text("red tape\n")
    Path("judges.csv").write_text("pair,ann,bob\nred tape,idiom,term\nred car,free,free\n")


def list_examples(page_name):
    """Return the `(language, code)` of a page's Python blocks and collox command lines."""
    return [
        (language, example)
        for language, code in BLOCKS[page_name]
        for example in ([code] if language == "python" else code.splitlines())
        if language == "python" or example.startswith("collox ")
    ]


@pytest.mark.parametrize("page", list(filter(list_examples, BLOCKS)))
def test_the_documented_commands_and_examples_give_results(page, readers_folder, run):
    for language, code in list_examples(page):
        if language == "python":
            exec(code, {})
            continue
        _, command, *arguments = shlex.split(code)
        result = run(command, *arguments)
        if "-o" in arguments:
            assert Path(arguments[arguments.index("-o") + 1]).stat().st_size > 200, code
        elif command in COMMANDS_WITHOUT_A_TABLE or "--save" in arguments:
            assert result.stderr, code
        else:
            _header, *rows = result.stdout.splitlines()
            assert rows, code


def test_generated_docs_are_current():
    for path, text in generated().items():
        assert path.read_text("utf-8") == text, "run python -m docs.generate"


def test_links_lead_somewhere_and_every_format_is_described():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:)([\w./-]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
    assert all(f"`{key}`" in (ROOT / "docs/data.md").read_text("utf-8") for key in FORMATS)


def test_ci_runs_the_readmes_test_command():
    (command,) = [code for _, code in BLOCKS["README.md"] if "pytest" in code]
    assert command in (ROOT / ".ci/run").read_text()
