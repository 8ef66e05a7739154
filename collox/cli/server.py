"""The command that starts the dashboard."""

import os

import click
lazy from streamlit.web import cli as streamlit

from collox.cli.output import progress_bar, tell
from collox.runtime import access
from collox.runtime.locations import ROOT
lazy from collox.building.demo import set_up
lazy from collox.store.workspace import Workspace


@click.command()
@click.option(
    "--port", type=click.IntRange(1, 65535), help="By default 8501, or the next free one."
)
@click.option(
    "--address",
    default="127.0.0.1",
    help="The address to listen on. Any but loopback is read-only.",
)
@click.option(
    "--host",
    "hosts",
    multiple=True,
    metavar="NAME",
    help="The name that visitors use, as behind a proxy. It is read-only too.",
)
@click.option("--read-only", is_flag=True, help="Allow no upload, build, deletion or labelling.")
@click.option(
    "--allow-writing", is_flag=True, help="Let everyone who can reach it change the data."
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve(
    port: int | None,
    address: str,
    hosts: tuple[str, ...],
    read_only: bool,
    allow_writing: bool,
    no_browser: bool,
) -> None:
    """Open the dashboard. On first use it builds the demo."""
    if read_only and allow_writing:
        raise click.UsageError("Choose --read-only or --allow-writing, not both.")
    if read_only or allow_writing:
        os.environ[access.READ_ONLY if read_only else access.ALLOW_WRITING] = "1"
    names = [
        "localhost",
        "127.0.0.1",
        "[::1]",
        *(hosts or [address if access.is_loopback(address) else "*"]),
    ]
    access.guard(address, names)
    if (workspace := Workspace()).is_new:
        tell(
            "Building the demo corpus. Its first list takes about twenty seconds, and the rest follows."
        )
        with progress_bar() as progress:
            set_up(workspace, progress)
    if access.is_read_only():
        tell("This dashboard is read-only.")
    flags = [f"--server.address={address}", f"--server.headless={no_browser}"]
    flags += [f"--server.allowedHosts={name}" for name in names]
    flags += [f"--server.port={port}"] if port else []
    streamlit.main(["run", str(ROOT / "app.py"), *flags], prog_name="streamlit")
