"""Runs the benchmarks that are named, or all of them."""

import os
import tempfile
from pathlib import Path

import click

from benchmarks import (
    crowd,
    demo,
    documents,
    entries,
    expressions,
    first_list,
    learning,
    peers,
    queues,
    readers,
    scale,
    searching,
    terms,
)

SUITES = {
    "demo": demo.building,
    "ranking": demo.ranking,
    "evaluating": demo.evaluating,
    "crowd": crowd.twenty_visitors,
    "treebanks": scale.treebanks,
    "growth": scale.growth,
    "peers": peers.counting,
    "peers-text": peers.plain_text,
    "scoring": peers.scoring,
    "national": scale.national,
    "national-browsing": scale.browse_national,
    "national-contexts": scale.national_contexts,
    "context-limit": learning.context_limit,
    "memory": scale.memory_limit,
    "gold": scale.million_labels,
    "bench": demo.bench,
    "queues": queues.replay,
    "plain-text": readers.plain_text,
    "readers": readers.every_format,
    "documents": documents.every_format,
    "expressions": expressions.speed,
    "expression-clicks": expressions.clicks,
    "expression-learning": expressions.learning,
    "auto": first_list.shipped,
    "auto-left-out": first_list.left_out,
    "auto-labels": first_list.replayed,
    "auto-speed": first_list.speed,
    "auto-large": first_list.large,
    "terms": terms.quality,
    "search-agreement": searching.agreement,
    "search": searching.speed,
    "search-demo": searching.demo,
    "search-national": searching.national,
    "entries": entries.speed,
    "similar": entries.similar,
    "learning": learning.speed,
    "quality": learning.quality,
    "nnet-reduction": learning.slow_reduction,
}


@click.command()
@click.argument("suites", nargs=-1, type=click.Choice(list(SUITES)))
@click.option(
    "--folder",
    type=click.Path(path_type=Path),
    default=Path(tempfile.gettempdir()) / "collox-benchmarks",
    help="Where corpora are generated and built. They are kept for the next run.",
)
def main(suites: tuple[str, ...], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    os.environ["COLLOX_HOME"] = str(folder / "home")
    for name in suites or SUITES:
        print(f"\n## {name}\n\n| Work | Result |\n|---|---|", flush=True)
        SUITES[name](folder)


main()
