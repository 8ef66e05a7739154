"""Commands that compare whole lists."""

from collections.abc import Mapping
from typing import Any

import click

from collox.cli.options import (
    filter_options,
    output_option,
    read_filters,
    show_option,
    together,
    where_option,
)
from collox.cli.output import emit, progress_bar, tell
lazy from collox.lists.limits import build_notices
lazy from collox.lists.listing import Listing
lazy from collox.lists.selections import named_dataset
lazy from collox.lookup.comparing import keyness
lazy from collox.lookup.comparing.trends import trends as find_trends
lazy from collox.store.workspace import Workspace

_list_options = together(
    show_option,
    click.option("--top", type=click.IntRange(0), metavar="N", help="Only the first N rows."),
    click.option("--reverse", is_flag=True, help="Lowest scores first."),
    filter_options,
    output_option(),
)


@click.command()
@click.argument("dataset")
@where_option
@click.option(
    "--against",
    multiple=True,
    metavar="KEY=VALUE",
    help="The other side's documents. By default the rest.",
)
@click.option("--reference", metavar="CORPUS", help="Take the other side from this corpus.")
@_list_options
def compare(
    dataset: str,
    where: tuple[str, ...],
    against: tuple[str, ...],
    reference: str | None,
    **options: Any,
) -> None:
    """What marks one part of DATASET against another, or against another corpus."""
    other = None if reference is None else Workspace().dataset(reference).corpus
    listing = _listing(dataset, options)
    with progress_bar() as progress:
        found = keyness.compare(listing, where, against, other, progress)
    tell(found.summary, *found.notes)
    hidden = "per_million", "per_million_against", "citation", "pos"
    emit(
        found.rows.batches(options["top"], options["reverse"]),
        options["output"],
        found.facts,
        hidden,
    )


@click.command()
@click.argument("dataset")
@click.option("--over", required=True, metavar="KEY", help="Metadata with years, dates or numbers.")
@click.option(
    "--periods",
    type=int,
    metavar="N",
    help="Merge them into at most N periods. By default, over 40 become 10.",
)
@where_option
@_list_options
def trends(
    dataset: str, over: str, periods: int | None, where: tuple[str, ...], **options: Any
) -> None:
    """What rises and falls in DATASET."""
    listing = _listing(dataset, options)
    with progress_bar() as progress:
        found = find_trends(listing, over, where, periods, progress)
    tell(found.summary)
    hidden = *found.periods, "citation", "pos"
    emit(
        found.rows.batches(options["top"], options["reverse"]),
        options["output"],
        found.facts,
        hidden,
    )


def _listing(name: str, options: Mapping[str, Any]) -> Listing:
    dataset, filters = named_dataset(Workspace(), name, options["show"]), read_filters(options)
    tell(*build_notices(dataset, filters))
    return Listing.unranked(dataset, filters, options["show"])
