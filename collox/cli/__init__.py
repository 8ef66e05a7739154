"""The command line. Commands import the library when they run, so that help is instant."""

import atexit
import gc
import os
import sys
from typing import Any

import click

from collox import __version__
from collox.cli import (
    comparing,
    corpora,
    entries,
    experiments,
    gold,
    interruption,
    lists,
    search,
    server,
)
from collox.errors import ColloxError


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except BrokenPipeError:
            # The reader, such as `head`, has had enough; keep the last flush quiet too.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            context.exit(0)
        except (Exception, KeyboardInterrupt) as error:
            if interruption.asked_to_stop.is_set():
                click.echo(f"\nStopped. {interruption.changes.describe()}", err=True)
                context.exit(130)
            if isinstance(error, ColloxError):
                raise click.ClickException(str(error)) from None
            raise


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(__version__, prog_name="collox")
@click.pass_context
def cli(context: click.Context) -> None:
    """A collocation workbench. With no command, it opens the dashboard.

    Corpora are kept in the folder COLLOX_HOME, by default your user data folder.
    """
    if context.invoked_subcommand is None:
        context.invoke(server.serve)


for _command in (
    server.serve,
    corpora.demo,
    corpora.build,
    gold.gold,
    corpora.list_all,
    lists.rank,
    lists.word,
    entries.entry,
    entries.similar,
    search.search,
    comparing.compare,
    comparing.trends,
    gold.labels,
    experiments.evaluate,
    experiments.combine,
    experiments.reduce,
    experiments.report,
):
    cli.add_command(_command)


def main() -> None:
    # Importing and reading make millions of lasting objects, which the collector would keep visiting.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    interruption.listen()
    cli(prog_name="collox")
