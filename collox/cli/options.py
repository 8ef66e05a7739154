"""Options that several commands share."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from collox.errors import ColloxError, InputError
from collox.evaluation.protocol import GROUPINGS, Protocol
from collox.lists.filters import FILTERS, Filters
from collox.readers.settings import Reading
from collox.runtime.arguments import as_tuple
from collox.runtime.files import check_writable
lazy from collox.readers.folders import find_sources
lazy from collox.readers.word_lists import read_word_list

TABLE_EXTENSIONS = (".csv", ".tsv", ".xlsx", ".parquet")
Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def list_option(*names: str, **details: Any) -> Decorator:
    """An option that takes a comma-separated list, and may be repeated."""
    return click.option(
        *names,
        multiple=True,
        callback=lambda _, __, values: as_tuple(",".join(values)) or None,
        **details,
    )


def output_option(
    *extensions: str, help: str = "Write to a .csv, .tsv, .xlsx or .parquet file.", **details: Any
) -> Decorator:
    """The file is checked before the work starts. By default it holds a table."""

    def check(context: click.Context, option: click.Parameter, path: str | None) -> str | None:
        if path is not None:
            allowed = extensions or TABLE_EXTENSIONS
            if Path(path).suffix.lower() not in allowed:
                raise ColloxError(f"{path}: the name must end in {', '.join(allowed)}.")
            check_writable(path)
        return path

    details.setdefault("metavar", "FILE")
    return click.option("-o", "--output", callback=check, help=help, **details)


def _filter_option(name: str) -> Decorator:
    flag, (_, kind, help, _) = f"--{name.replace('_', '-')}", FILTERS[name]
    if kind == "choices":
        return list_option(flag, metavar="A,B", help=help)
    details: dict[str, Any] = {
        "count": {"type": click.IntRange(0), "metavar": "N"},
        "number": {"type": float},
        "switch": {"is_flag": True},
        "text": {},
        "words": {"metavar": "FILE"},
    }
    return click.option(flag, help=help, **details[kind])


encoding_option = click.option(
    "--encoding", default="utf-8", help="The encoding of text files that are not UTF-8 or UTF-16."
)
filter_options = together(
    *(_filter_option(name) for name, item in FILTERS.items() if not item.needs_gold),
    encoding_option,
)
columns_option = list_option(
    "--columns", metavar="A,B,...", help="Name the columns of a file without a header."
)

show_option = click.option(
    "--show",
    metavar="mix|compounds|verb-noun|phrasal|fixed|terms|names",
    help="Only this sort of expression, with no fragments or repeats. After a corpus name alone, it picks the kind.",
)
where_option = click.option(
    "--where",
    multiple=True,
    metavar="KEY=VALUE",
    help="Only documents with this metadata, or in a range LOW..HIGH.",
)


class Interval(click.ParamType):
    name = "low:high"

    def __init__(self, number: type, example: str) -> None:
        self._number, self._example = number, example

    def convert(self, value: Any, parameter: Any, context: Any) -> tuple[Any, Any]:
        try:
            low, high = map(self._number, value.split(":"))
        except ValueError:
            self.fail(f"write two numbers with a colon between them, as in {self._example}")
        return low, high


protocol_options = together(
    click.option("--folds", default=Protocol.folds, help="How many folds, held-out ones included."),
    click.option(
        "--held-out", default=Protocol.held_out, help="Folds kept back for model selection."
    ),
    click.option(
        "--recall",
        type=Interval(float, "0.1:0.9"),
        default="0.1:0.9",
        help="The recalls that AP covers.",
    ),
    click.option("--seed", default=Protocol.seed, help="Decides the folds and the order of ties."),
    click.option(
        "--group-by",
        type=click.Choice(list(GROUPINGS)),
        default=Protocol.group_by,
        help="What candidates that share a fold have in common.",
    ),
    list_option("--fold", metavar="N,...", help="Only these folds."),
    click.option(
        "--all-labels", is_flag=True, help="Also use pairs that were not chosen at random."
    ),
)


def read_filters(options: Mapping[str, Any], with_labels: bool = False) -> Filters:
    """The filters among a command's options, with any word lists read from their files."""
    reading, lists = Reading(encoding=options["encoding"]), {}
    for name, declared in FILTERS.items():
        if declared.kind == "words" and (path := options[name]):
            _refuse_overwriting(path)
            lists[name] = [
                word for source in find_sources([path]) for word in read_word_list(source, reading)
            ]
            if name == "words" and not lists[name]:
                raise InputError(path, "this list has no words.")
    return Filters.among({**options, **lists}, with_labels)


def _refuse_overwriting(source: str) -> None:
    output = click.get_current_context().params.get("output")
    with suppress(OSError):
        if output and Path(output).samefile(source):
            raise InputError(
                source, "this file is an input, and -o would overwrite it. Choose another name."
            )
