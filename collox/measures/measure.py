"""The record that describes one association measure."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from collox.measures.contingency import Contingency, Floats


@dataclass(frozen=True)
class Measure:
    """A measure as the user meets it, with its function if counts alone determine it."""

    number: int | None  # as in Pecina (2008); None outside his 82
    key: str
    name: str
    family: Literal["statistical", "context", "extra"]
    formula: str  # LaTeX, without delimiters
    favours: str
    source: str
    departure: str = ""  # from the formula printed in the thesis
    aliases: tuple[str, ...] = ()
    compute: Callable[[Contingency], Floats] | None = field(default=None, repr=False, compare=False)
