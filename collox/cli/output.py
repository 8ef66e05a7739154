"""Results go to stdout, readable on a terminal and as TSV in a pipe. All else goes to stderr."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import click
lazy import pyarrow as pa
lazy from rich import progress as bars
lazy from rich.cells import cell_len
lazy from rich.console import Console

from collox.cli import interruption
from collox.runtime.progress import Progress
lazy from collox.export.tables import save_table, write_table


def tell(*messages: str) -> None:
    for message in messages:
        click.echo(message, err=True)


def emit(
    batches: Iterable[pa.Table],
    output: str | None = None,
    facts: Mapping[str, str] | None = None,
    hidden: Sequence[str] = (),
) -> None:
    """`hidden` names columns that a terminal has no room for."""
    if output:
        save_table(batches, output, facts)
        tell(f"Wrote {output}")
    elif sys.stdout.isatty():
        for number, batch in enumerate(filter(len, batches)):
            _show(batch, hidden, with_header=number == 0)
    else:
        write_table(batches, "tsv", sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _show(table: pa.Table, hidden: Sequence[str], with_header: bool) -> None:
    columns: list[list[Any]] = []
    numeric = []
    for name in table.column_names:
        values = table[name].to_pylist()
        if name not in hidden and any(value not in (None, "") for value in values):
            if not any(isinstance(value, str) for value in values):
                numeric.append(len(columns))
            columns.append([name, *values])
    header, *lines = aligned(list(zip(*columns, strict=True)), numeric)
    if with_header:
        click.secho(header, bold=True)
    click.echo("\n".join(lines))


def aligned(rows: Sequence[Sequence[Any]], to_the_right: Sequence[int] = ()) -> list[str]:
    """Lines with aligned columns. A rich table takes a millisecond a row, too slow for a list."""
    columns = []
    for index, values in enumerate(zip(*rows, strict=True)):
        cells = list(map(_cell, values))
        width = max(map(cell_len, cells))
        gaps = (" " * (width - cell_len(cell)) for cell in cells)
        pairs = zip(cells, gaps, strict=True)
        columns.append([gap + cell if index in to_the_right else cell + gap for cell, gap in pairs])
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def printable(text: str) -> str:
    """Corpus text must not steer the terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:,.3f}" if abs(value) >= 0.01 or value == 0 else f"{value:.2e}"
    if isinstance(value, str):
        return printable(value)
    return "" if value is None else f"{value:,}"


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda share, activity: interruption.check()
        return
    label = bars.TextColumn("{task.description}", markup=False)
    columns = bars.BarColumn(), bars.TaskProgressColumn(), bars.TimeElapsedColumn(), label
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=1)

        def show(share: float, activity: str) -> None:
            interruption.check()
            bar.update(task, completed=share, description=activity)

        yield show
