"""Write the parts of the docs that come from the code. Run `python -m docs.generate`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from collox.cli import cli
from collox.measures import MEASURES, NOTATION

MARK = "<!-- Generated from here on by `python -m docs.generate`. -->"
_FAMILIES = {
    "statistical": "From counts",
    "context": "From contexts",
    "extra": "Familiar extras, not among the 82",
}


def _measures() -> Iterator[str]:
    yield from ("## Notation", "", NOTATION)
    for family, title in _FAMILIES.items():
        yield from (
            "",
            f"## {title}",
            "",
            "| No. | Name and key | Formula | Favours | Source |",
            "|---|---|---|---|---|",
        )
        for measure in MEASURES.values():
            if measure.family == family:
                formula = measure.formula.replace(r"\|", r"\Vert ").replace("|", r"\vert ")
                cells = measure.number or "", f"{measure.name}<br>`{measure.key}`", f"$`{formula}`$"
                yield f"| {' | '.join(map(str, (*cells, measure.favours, measure.source)))} |"
    yield from ("", "## Departures from the thesis", "")
    yield from (
        f"- **{item.number}, {item.name}.** {item.departure}"
        for item in MEASURES.values()
        if item.departure
    )


def _commands() -> Iterator[str]:
    """An option that three or more commands have is explained once."""
    contexts = {
        name: click.Context(command, show_default=True) for name, command in cli.commands.items()
    }
    options = {
        name: [
            record
            for option in context.command.params
            if isinstance(option, click.Option) and (record := option.get_help_record(context))
        ]
        for name, context in contexts.items()
    }
    uses = Counter(record for records in options.values() for record in records)

    def table(records: list[tuple[str, str]]) -> Iterator[str]:
        if records:
            yield from ("", "| Option | Meaning |", "|---|---|")
        for flag, meaning in records:
            yield "| `{}` | {} |".format(
                flag.replace("|", r"\|"), meaning.replace("  [", " [").replace("*", r"\*")
            )

    for name, context in contexts.items():
        usage = " ".join(context.command.collect_usage_pieces(context)[1:])
        yield from (
            f"## `collox {f'{name} {usage}'.strip()}`",
            "",
            " ".join(str(context.command.help).split()),
        )
        yield from table([record for record in options[name] if uses[record] < 3])
        if shared := [
            f"`{flag.split()[0].rstrip(',')}`"
            for flag, meaning in options[name]
            if uses[flag, meaning] >= 3
        ]:
            yield from ("", f"Also: {', '.join(shared)}.")
        yield ""
    yield "## Shared options"
    yield from table([record for record, count in uses.items() if count >= 3])


def generated() -> dict[Path, str]:
    parts = {
        Path(__file__).with_name(f"{name}.md"): lines
        for name, lines in (("measures", _measures()), ("commands", _commands()))
    }
    return {
        path: "\n".join([path.read_text("utf-8").partition(MARK)[0] + MARK, "", *lines, ""])
        for path, lines in parts.items()
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, "utf-8")
