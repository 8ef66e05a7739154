"""The commands that import, export and look after gold lists."""

from typing import Any

import click

from collox.cli.options import columns_option, encoding_option, list_option, output_option
from collox.cli.output import aligned, emit, tell
from collox.labels.importing.choices import BLANKS, GoldChoices
from collox.readers.settings import Reading
from collox.store.votes import RULES, SEPARATOR
lazy from collox.evaluation.agreement import agreement as measure_agreement
lazy from collox.export.tables import from_frame
lazy from collox.labels.editing import redefine
lazy from collox.labels.exchange import DEFINITION, exported
lazy from collox.labels.importing.draft import import_gold
lazy from collox.labels.importing.files import preview
lazy from collox.labels.importing.roles import Table
lazy from collox.labels.items import tabulate_labels
lazy from collox.labels.matching import match
lazy from collox.store.votes import GoldList
lazy from collox.store.workspace import Workspace

_EXAMPLES = 5
_WIDEST_CELL = 24
_positive_option = list_option(
    "--positive", metavar="V,...", help="The labels that mark a collocation."
)


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--name", required=True, help="What to call the list.")
@list_option(
    "--label-column",
    "label_columns",
    metavar="C,...",
    help="The columns with labels, one for each judge, or none.",
)
@list_option(
    "--word-column",
    "word_columns",
    metavar="C,...",
    help="The columns with the words, in order, or the one with whole expressions.",
)
@list_option("--ignore-column", "ignore_columns", metavar="C,...", help="Columns to leave out.")
@_positive_option
@click.option("--blank", type=click.Choice(list(BLANKS)), help="What an empty label cell means.")
@click.option(
    "--rule", type=click.Choice(list(RULES)), help="Which judges must agree. By default all."
)
@click.option("--header/--no-header", default=None, help="Whether the table has a header.")
@click.option(
    "--sheet", "sheets", multiple=True, metavar="NAME", help="A workbook's sheet to read."
)
@columns_option
@encoding_option
@click.option("--replace", is_flag=True, help="Replace a list of the same name.")
def gold(
    files: tuple[str, ...],
    name: str,
    columns: tuple[str, ...],
    encoding: str,
    replace: bool,
    **choices: Any,
) -> None:
    """Import a gold list. With a label column it is a judged list; without, a lexicon.

    Labels that were exported from collox are merged into the list of that name.
    """
    workspace = Workspace()
    reading = Reading(encoding=encoding, columns=columns or ())
    said = GoldChoices(**{key: value for key, value in choices.items() if value is not None})
    imported = import_gold(workspace.labels, files, name, reading, said, replace, show=_show_table)
    first, *rest = imported.account()
    tell(f"{name}: {first}", *(f"  {line}" for line in rest))
    _report_matches(workspace, imported.gold)


def _show_table(table: Table) -> None:
    rows = [
        [cell if len(cell) <= _WIDEST_CELL else cell[: _WIDEST_CELL - 1] + "…" for cell in row]
        for row in preview(table, _EXAMPLES)
    ]
    rows[1] = [f"[{role}]" for role in rows[1]]
    tell(f"{table.sheet.name}, as it is read:", *(f"  {line}" for line in aligned(rows)))


def _report_matches(workspace: Workspace, gold: GoldList) -> None:
    unfitting = []
    for dataset in workspace.datasets():
        labels = match(workspace.labels, gold, dataset)
        if not len(labels.cast):
            unfitting.append(dataset.name)
            continue
        missed = labels.unmatched["words"]
        examples = ", ".join(missed[:_EXAMPLES]).replace(SEPARATOR, " ")
        line = f"{dataset.name}: {labels.entries - len(missed):,} of {labels.entries:,} entries match a candidate"
        if len(missed):
            line += f"; {len(missed):,} do not, such as: {examples}"
        tell(line)
    if unfitting:
        tell(f"No entry matches a candidate of: {', '.join(unfitting)}")


@click.command()
@click.argument("name")
@click.option("--agreement", is_flag=True, help="Print how far the judges agree instead.")
@output_option()
@_positive_option
@click.option("--rule", type=click.Choice(list(RULES)), help="Which judges must agree.")
@click.option("--rename", metavar="NEW", help="Give the list another name.")
@click.option("--remove", is_flag=True, help="Put the list aside. Its votes are kept.")
@click.option(
    "--restore",
    is_flag=True,
    help="Bring back the last removed or replaced list of this name, or NAME@N of `collox list`.",
)
def labels(
    name: str,
    agreement: bool,
    output: str | None,
    positive: tuple[str, ...] | None,
    rule: str | None,
    rename: str | None,
    remove: bool,
    restore: bool,
) -> None:
    """Export every vote of the gold list NAME, for a colleague to merge, or change the list."""
    store = Workspace().labels
    actions = [agreement or output, positive or rule, rename or restore, remove]
    if sum(map(bool, actions)) > 1:
        raise click.UsageError("Export, redefine, rename or remove a list, one at a time.")
    if remove:
        store.remove(name)
        tell(f"Removed '{name}'. To bring it back: collox labels {name} --restore")
    elif restore:
        gold = store.restore(name, rename)
        tell(f"Restored '{gold.name}' ({gold.describe()}).")
    elif rename:
        store.rename(name, rename)
        tell(f"'{name}' is now '{rename}'.")
    elif positive or rule:
        redefine(store, name, positive or (), rule)
        tell(f"{name}: {store.get(name).describe()}")
    elif agreement:
        gold = store.get(name)
        emit([from_frame(measure_agreement(tabulate_labels(store, gold), gold.positive))], output)
    else:
        emit(
            [exported(store, store.get(name))],
            output,
            hidden=("filters", "as_text", "as_exported", *DEFINITION),
        )
