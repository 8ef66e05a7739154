"""collox: extract word pairs from a corpus, rank them, and evaluate and combine the rankings."""

from collox.errors import ColloxError

# The API loads on first use, so that `collox --help` need not wait for it.
lazy from collox.api import (
    Collocations,
    add_gold,
    build,
    datasets,
    demo,
    open,
    remove_gold,
    rename_gold,
    restore_gold,
)

__version__ = "0.2.0"
__all__ = [
    "Collocations",
    "ColloxError",
    "add_gold",
    "build",
    "datasets",
    "demo",
    "open",
    "remove_gold",
    "rename_gold",
    "restore_gold",
]
