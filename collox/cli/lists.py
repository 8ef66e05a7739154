"""Commands that print lists of collocations."""

import sys
from typing import Any

import click

from collox.cli.entries import emit_dictionary
from collox.cli.options import (
    TABLE_EXTENSIONS,
    Interval,
    filter_options,
    list_option,
    output_option,
    protocol_options,
    read_filters,
    show_option,
    where_option,
)
from collox.cli.output import emit, progress_bar, tell
from collox.entries.formats import EXTENSIONS
from collox.evaluation.protocol import Protocol
from collox.lists.filters import FILTERS
lazy from collox.entries import listed
lazy from collox.export.tables import check_fits, from_frame
lazy from collox.lists.limits import build_notices
lazy from collox.lists.selections import named_dataset
lazy from collox.lookup.profiling import collocates
lazy from collox.rankers.ranking import dictionary_order, ranked_list
lazy from collox.store.workspace import Workspace


@click.command()
@click.argument("dataset")
@click.option(
    "--by",
    help="auto, termhood, a measure's key, number or name, or a saved ranker. By default log_dice for "
    "pairs, termhood for terms, and otherwise, or with --show or --dictionary, auto.",
)
@show_option
@click.option(
    "--reference",
    metavar="CORPUS",
    help="Let termhood compare with this corpus, not general language.",
)
@list_option(
    "--measures",
    metavar="all|KEY,...",
    help="More columns: measures, or range, dp, mean_distance, expression and expression_share.",
)
@click.option("--top", type=click.IntRange(0), metavar="N", help="Only the first N rows.")
@click.option("--reverse", is_flag=True, help="Lowest scores first.")
@click.option(
    "--expected-precision",
    type=float,
    metavar="PERCENT",
    help="Cut a ranker's list where its expected precision falls to this.",
)
@filter_options
@click.option("--gold", help="Add each pair's label in this gold list, and its fold.")
@list_option("--label", metavar="yes,no,unjudged", help="Only pairs with these labels.")
@click.option("--labelled-here", is_flag=True, help=FILTERS["labelled_here"].help)
@protocol_options
@click.option(
    "--dictionary",
    is_flag=True,
    help="Arrange as a dictionary's entries, with examples. -o may then end as for `entry`.",
)
@output_option(*EXTENSIONS)
def rank(
    dataset: str,
    by: str | None,
    show: str | None,
    reference: str | None,
    measures: tuple[str, ...] | None,
    top: int | None,
    reverse: bool,
    expected_precision: float | None,
    gold: str | None,
    dictionary: bool,
    output: str | None,
    **options: Any,
) -> None:
    """Rank the candidates of DATASET, which is CORPUS or CORPUS/KIND."""
    if output and not output.lower().endswith(TABLE_EXTENSIONS) and not dictionary:
        raise click.UsageError(f"Only --dictionary can be written as .{output.rpartition('.')[2]}.")
    workspace, filters = Workspace(), read_filters(options, with_labels=True)
    chosen, measures = named_dataset(workspace, dataset, show), measures or ()
    if dictionary:
        by, measures = dictionary_order(chosen, by, measures, filters)
    with progress_bar() as progress:
        listing = ranked_list(
            workspace,
            chosen,
            by,
            measures,
            filters,
            reverse=reverse,
            expected_precision=expected_precision,
            gold=gold,
            protocol=Protocol.among(options | {"fold": ()}),
            show=show,
            reference=reference,
            progress=progress,
        )
    tell(
        *(f"{name}: {about}" for name, about in listing.facts.items() if name.startswith("Ranker"))
    )
    tell(*filter(None, [listing.lacks(), *build_notices(listing.dataset, listing.filters)]))
    if output and output.lower().endswith(".xlsx"):
        check_fits(listing.count() if top is None else min(top, listing.count()), "xlsx")
    if dictionary:
        emit_dictionary(listed.dictionary(workspace.labels, listing, top), output)
    else:
        facts = listing.summary(top)
        emit(listing.batches(top), output, facts, hidden=("head", "f1", "f2", "n"))


@click.command()
@click.argument("dataset")
@click.argument("word")
@click.option("--pos", help="Its part of speech. By default the commonest.")
@click.option(
    "--by", default="log_dice", help="The measure to score by. Context measures do not apply."
)
@click.option("--min-freq", default=3, help="Only collocates seen at least this often.")
@click.option(
    "--top",
    type=click.IntRange(1),
    metavar="N",
    help="The first N of each relation. On a terminal, 10.",
)
@click.option(
    "--window",
    type=Interval(int, "5:5"),
    metavar="LEFT:RIGHT",
    help="Count in a window, instead of by relation.",
)
@where_option
@output_option()
def word(dataset: str, word: str, output: str | None, **options: Any) -> None:
    """The collocates of WORD, grouped by grammatical relation."""
    if sys.stdout.isatty() and not output:
        options["top"] = options["top"] or 10
    rows = collocates(Workspace().dataset(dataset).corpus, word, **options)
    facts = {"Data set": dataset, "Word": word} | {
        name: str(value) for name, value in options.items() if value
    }
    emit([from_frame(rows)], output, facts, hidden=("f1", "f2", "n"))
