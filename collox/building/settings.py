"""The choices that a build is made with. A corpus records them."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from collox.candidates.settings import Counting
from collox.readers.settings import Reading
from collox.runtime.arguments import as_tuple, switch, text, whole_number
from collox.text.languages import language_code
from collox.text.subcorpus import as_conditions
from collox.text.words import Normaliser


@dataclass(frozen=True)
class Settings:
    reading: Reading = field(default_factory=Reading)
    counting: Counting = field(default_factory=Counting)

    @property
    def normaliser(self) -> Normaliser:
        return Normaliser(self.counting.keep_case, self.reading.language)

    @classmethod
    def among(cls, options: Mapping[str, Any]) -> Settings:
        """From the options of a command, a call or a page. None leaves the default."""
        counting: dict[str, Any] = _given(Counting, options) | {
            "is_min_freq_given": options.get("min_freq") is not None
        }
        return cls(Reading(**_given(Reading, options)), Counting(**counting))


_READERS: dict[str, Callable[[Any], Any]] = {
    "language": lambda value: language_code(text("language", value)),
    "where": as_conditions,
    # A sheet's name may have a comma.
    "sheet": lambda value: (value,) if isinstance(value, str) else as_tuple(value),
    "spacy": os.fspath,
    "udpipe": os.fspath,
}


def _given(group: Any, options: Mapping[str, Any]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for item in fields(group):
        if (value := options.get(item.name)) is None:
            continue
        if item.name in _READERS:
            values[item.name] = _READERS[item.name](value)
        elif isinstance(item.default, tuple):
            values[item.name] = as_tuple(value)
        elif item.type is bool:
            values[item.name] = switch(item.name, value)
        elif item.type in (int, int | None):
            values[item.name] = whole_number(item.name, value)
        else:
            values[item.name] = text(item.name, value)
    return values
