"""The command that searches a text."""

from typing import Any

import click

from collox.cli.options import Interval, output_option, where_option
from collox.cli.output import emit, tell
lazy from collox.lookup.search import results, tables
lazy from collox.store.workspace import Workspace


@click.command()
@click.argument("corpus")
@click.argument("query")
@where_option
@click.option(
    "--order",
    type=click.Choice(["text", "left", "right", "random"]),
    default="text",
    help="The order of the lines.",
)
@click.option(
    "--count-by", type=click.Choice(["form", "lemma"]), help="List what matched, by frequency."
)
@click.option("--part", type=int, metavar="N", help="Count only what the query's Nth part matched.")
@click.option(
    "--window",
    type=Interval(int, "5:5"),
    metavar="LEFT:RIGHT",
    help="List the collocates of the matches.",
)
@click.option("--by", default="log_dice", help="The measure to score collocates by.")
@click.option("--min-freq", default=3, help="Only collocates seen at least this often.")
@click.option("--over", metavar="KEY", help="Give the frequency by this metadata, or by document.")
@click.option("--top", type=click.IntRange(0), metavar="N", help="Only the first N rows.")
@output_option()
def search(
    corpus: str, query: str, where: tuple[str, ...], output: str | None, **options: Any
) -> None:
    """Find QUERY in CORPUS: words such as 'take * of', or CQL."""
    found = results.search(Workspace().dataset(corpus).corpus, query, where)
    rows = tables.result_table(found, **options)
    tell(found.summary if len(found) else found.advice, *found.notices)
    emit(rows, output, found.facts, hidden=("f1", "f2", "n"))
