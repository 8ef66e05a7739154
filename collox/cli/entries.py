"""Commands for a dictionary's editor."""

import sys

import click

from collox.cli.options import output_option
from collox.cli.output import emit, printable, progress_bar, tell
from collox.entries.formats import EXTENSIONS, save_dictionary
lazy from collox.entries.dictionary import Dictionary
lazy from collox.entries.entry import entries
lazy from collox.export.tables import from_frame
lazy from collox.lookup.headwords import find_headword
lazy from collox.lookup.similar import similar_words
lazy from collox.store.workspace import Workspace

_pos_option = click.option("--pos", help="Its part of speech. By default the commonest.")


@click.command()
@click.argument("corpus")
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@_pos_option
@click.option(
    "--by",
    default="auto",
    help="auto, or a measure to order each group by. Context measures do not apply.",
)
@click.option("--min-freq", default=3, help="Only collocates seen at least this often.")
@click.option(
    "--top", type=click.IntRange(1), default=10, metavar="N", help="The first N of each group."
)
@click.option(
    "--gold", help="Only what is ticked in this list or, in an entry with no tick, not rejected."
)
@click.option("--weak", is_flag=True, help="Also list what chance could explain.")
@output_option(*EXTENSIONS, help=f"Write to a file that ends in {', '.join(EXTENSIONS)}.")
def entry(
    corpus: str,
    words: tuple[str, ...],
    pos: str | None,
    by: str,
    min_freq: int,
    top: int,
    gold: str | None,
    weak: bool,
    output: str | None,
) -> None:
    """A collocation dictionary's entry for each WORD, with examples."""
    workspace = Workspace()
    headwords = [find_headword(workspace.dataset(corpus).corpus, word, pos) for word in words]
    with progress_bar() as progress:
        found = entries(
            workspace.labels, headwords, by, min_freq, top, gold, weak, progress=progress
        )
    emit_dictionary(found, output)


def emit_dictionary(dictionary: Dictionary, output: str | None) -> None:
    if left_out := dictionary.facts.get("Left out"):
        tell(f"Left out: {left_out}.")
    if output:
        save_dictionary(dictionary, output)
        tell(f"Wrote {output}")
    elif not sys.stdout.isatty():
        emit([from_frame(dictionary.frame())])
    else:
        for article in dictionary.articles():
            click.echo(
                f"\n{click.style(printable(article.title), bold=True)} {printable(article.word_class)}"
            )
            for heading, group in [("", [article.own])] * bool(article.own) + article.groups:
                click.secho(f"  {printable(heading)}", fg="blue", nl=bool(heading))
                for one in filter(None, group):
                    example = (
                        click.style(printable(one.examples[0].text), dim=True)
                        if one.examples
                        else ""
                    )
                    click.echo(f"    {printable(one.citation)} ({one.f:,})  {example}")


@click.command()
@click.argument("corpus")
@click.argument("word")
@_pos_option
@click.option("--top", type=click.IntRange(1), default=10, metavar="N", help="How many.")
@output_option()
def similar(corpus: str, word: str, pos: str | None, top: int, output: str | None) -> None:
    """The words that share most of WORD's collocates."""
    headword = find_headword(Workspace().dataset(corpus).corpus, word, pos)
    with progress_bar() as progress:
        rows = similar_words(headword, top, progress)
    emit([from_frame(rows)], output, {"Corpus": corpus, "Word": f"{headword.word} {headword.pos}"})
