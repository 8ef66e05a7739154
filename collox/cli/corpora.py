"""Commands that make and list corpora."""

import sys
from typing import Any

import click

from collox.building.settings import Settings
from collox.candidates.kinds import EXPRESSIONS, PAIRS
from collox.candidates.settings import UNITS, Counting
from collox.cli.options import columns_option, encoding_option, list_option, where_option
from collox.cli.output import emit, progress_bar, tell
from collox.lists.filters import Filters
from collox.readers.formats import FORMATS
from collox.readers.settings import LINES
from collox.text.words import counted
lazy from collox.building import pipeline
lazy from collox.building.demo import NAME, build_demo, ensure_demo
lazy from collox.building.resources import Resources
lazy from collox.lists.limits import build_notices
lazy from collox.rankers.ranking import first_list
lazy from collox.store.corpus import Corpus
lazy from collox.store.dataset import Dataset
lazy from collox.store.rankers import ranker_names
lazy from collox.store.workspace import Workspace


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--name", required=True, help="What to call the corpus.")
@list_option(
    "--pairs",
    metavar=",".join(PAIRS),
    help="Kinds of pair. With neither this nor --expressions, all kinds that the text allows but distance.",
)
@list_option("--expressions", metavar=",".join(EXPRESSIONS), help="Kinds of longer expression.")
@click.option(
    "--unit", type=click.Choice(list(UNITS)), default=Counting.unit, help="What counts as a word."
)
@click.option("--keep-case", is_flag=True, help="Keep capitals, instead of lower-casing words.")
@click.option(
    "--min-freq",
    type=int,
    metavar="N",
    help="Keep what is seen at least this often. By default 3, or less for the terms of a small corpus.",
)
@click.option("--max-distance", default=Counting.max_distance, help="The reach of distance pairs.")
@list_option(
    "--patterns", metavar="default|all|ADJ:NOUN,...", help="Keep pairs with these parts of speech."
)
@list_option(
    "--count-only",
    metavar="PATTERNS",
    help="Drop other pairs before counting, which changes scores.",
)
@click.option("--context/--no-context", default=True, help="Compute the 27 context measures.")
@click.option(
    "--context-words",
    type=int,
    metavar="N",
    help="Make contexts of the N commonest open-class words. By default all, or 20,000 in over 20M tokens.",
)
@click.option("--format", type=click.Choice(list(FORMATS)), help="By default, told from each file.")
@columns_option
@encoding_option
@click.option(
    "--language", help="A code or name, such as en or Czech. Plain text is then lemmatised."
)
@click.option("--spacy", metavar="MODEL", help="Tag and parse plain text with this spaCy model.")
@click.option(
    "--udpipe", metavar="MODEL", help="Tag and parse plain text with this UDPipe model file."
)
@click.option(
    "--lines",
    type=click.Choice(list(LINES)),
    help="What a line break in a text means. By default, told from the shape of each file.",
)
@click.option(
    "--tokenised",
    "--tokenized",
    "tokenised",
    is_flag=True,
    help="Plain text has spaces between tokens, and a sentence a line.",
)
@click.option("--text-column", metavar="NAME", help="The column of a table that holds the texts.")
@click.option("--sheet", multiple=True, metavar="NAME", help="A sheet of a workbook to read.")
@where_option
@click.option("--skip-bad-sentences", is_flag=True, help="Leave out and count malformed sentences.")
@click.option(
    "--memory", metavar="SIZE", help="Memory to keep within, such as 4GB. By default half of it."
)
@click.option(
    "--cluster", metavar="ADDRESS", help="Read and count on this Dask scheduler's workers."
)
@click.option("--replace", is_flag=True, help="Replace a corpus of the same name.")
def build(paths: tuple[str, ...], name: str, replace: bool, **options: Any) -> None:
    """Build a corpus from files and folders."""
    resources = Resources.of(options.pop("memory"), options.pop("cluster"))
    with progress_bar() as progress:
        corpus = pipeline.build(
            Workspace(), paths, name, Settings.among(options), replace, resources, progress
        )
    _report(corpus)
    _show_first_list(Workspace(), corpus)


@click.command()
@click.option("--replace", is_flag=True, help="Build it again.")
def demo(replace: bool) -> None:
    """Build the demo: the corpus `sotu` and the gold list `wordnet`."""
    workspace = Workspace()
    with progress_bar() as progress:
        if replace:
            build_demo(workspace, replace, progress)
        ensure_demo(workspace, progress)
        first_list(workspace, workspace.corpus(NAME), progress)
    _report(workspace.corpus(NAME))
    _show_first_list(workspace, workspace.corpus(NAME))


@click.command("list")
def list_all() -> None:
    """List the data sets, gold lists and rankers."""
    workspace = Workspace()
    table, problems = workspace.overview()
    emit([table])
    tell(*problems)
    if lists := workspace.labels.lists():
        tell(f"Gold lists: {', '.join(lists)}")
    if removed := workspace.labels.removed():
        tell(f"Removed or replaced gold lists: {', '.join(removed)}")
    if rankers := ranker_names(workspace):
        tell(f"Rankers: {', '.join(rankers)}")
    tell(f"Workspace: {workspace.folder}")
    if not len(table):
        tell("There is no corpus yet. Try `collox demo` or `collox build`.")


def _report(corpus: Corpus) -> None:
    about = corpus.about
    tell(*about.report())
    for kind, funnel in about.kinds.items():
        tokens = counted(funnel.pair_tokens, "pair token")
        source = "" if kind in EXPRESSIONS else f" from {tokens}"
        tell(f"{corpus.name}/{kind}: {counted(funnel.candidates, 'candidate')}{source}")
        tell(*build_notices(Dataset(corpus, kind), Filters()))


def _show_first_list(workspace: Workspace, corpus: Corpus) -> None:
    """Only on a terminal, so that a script neither waits for it nor has to read past it."""
    if not sys.stdout.isatty():
        return
    with progress_bar() as progress:
        listing = first_list(workspace, corpus, progress)
    if len(rows := listing.page(0, 10)):
        tell("", f"The top ten, of `collox rank {listing.dataset.name} --show {listing.show}`:")
        emit(
            [
                rows.select(["rank", "wording", "f", listing.by]).rename_columns(
                    {"wording": "expression"}
                )
            ]
        )
