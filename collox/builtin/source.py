"""What a built-in ranker may ask of a data set."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import pyarrow as pa

from collox.candidates.finder import Finder
from collox.candidates.kinds import Kind
from collox.text.tokens import Text


class Source(Protocol):
    kind: Kind
    size: int
    has_text: bool

    @property
    def text(self) -> Text: ...

    @property
    def language(self) -> str | None: ...

    def derived[Result](self, make: Callable[[Source], Result]) -> Result:
        """What `make` gives for this data set, made once and kept while it is open."""

    def finder(self) -> Finder: ...

    def columns(self, keys: Sequence[str], ids: Any = None) -> pa.Table: ...
