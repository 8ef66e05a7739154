"""The filters on candidates. Each is declared here once, for pages, commands and the API.

Filters choose among finished candidates: they never change a count or a score.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from collox.errors import ColloxError, UnknownNameError
from collox.evaluation.protocol import fold_numbers
from collox.runtime.arguments import as_tuple, interval, number, switch, text, whole_number


class Filter(NamedTuple):
    label: str
    kind: Literal["count", "number", "choices", "switch", "text", "words"]
    help: str
    needs_gold: bool = False
    """Whether it looks at labels. An experiment cannot, as they are what it predicts."""


_MOST_WORDS = 6
VERDICTS = ("yes", "no", "unjudged")
_READERS: dict[str, Any] = {"count": whole_number, "number": number, "switch": switch, "text": text}


def _declare(label: str, kind: Any, help: str, needs_gold: bool = False) -> Any:
    default = {"choices": (), "words": (), "switch": False}.get(kind)
    return field(default=default, metadata={"filter": Filter(label, kind, help, needs_gold)})


NEED_TEXT = ("min_range", "max_dp", "min_mean_distance", "max_mean_distance")
"""The filters that a table of counts does not allow."""


def _lengths(given: tuple[str, ...]) -> tuple[str, ...]:
    found: set[int] = set()
    for item in given:
        low, high = interval("length", item if ":" in item else (item, item), whole_number, "2:4")
        if not 1 <= low <= high <= _MOST_WORDS:
            raise ColloxError(f"A length is from 1 to {_MOST_WORDS} words, as in 4 or 2:4.")
        found.update(range(low, high + 1))
    return tuple(map(str, sorted(found)))


@dataclass(frozen=True)
class Filters:
    word: str | None = _declare(
        "Word", "text", "Those with this word or these words, as lemmas or as written."
    )
    min_freq: int | None = _declare("Minimum frequency", "count", "Those seen at least this often.")
    max_freq: int | None = _declare("Maximum frequency", "count", "Those seen at most this often.")
    min_score: float | None = _declare(
        "Minimum score", "number", "Those that score at least this under the ranking measure."
    )
    min_range: int | None = _declare(
        "Minimum documents", "count", "Those found in at least this many documents."
    )
    max_dp: float | None = _declare(
        "Maximum DP",
        "number",
        "Those spread at least this evenly: 0 is even, 1 is all in one place.",
    )
    min_mean_distance: float | None = _declare(
        "Minimum mean distance",
        "number",
        "Those at least this many positions apart on average: 1 is side by side.",
    )
    max_mean_distance: float | None = _declare(
        "Maximum mean distance", "number", "Those at most this many positions apart on average."
    )
    pattern: tuple[str, ...] = _declare(
        "Patterns", "choices", "Parts of speech, such as ADJ:NOUN. N is any noun and * any tag."
    )
    relation: tuple[str, ...] = _declare(
        "Relations", "choices", "Dependency relations, such as obj."
    )
    no_names: bool = _declare(
        "No names", "switch", "Leave out those with a proper noun or, without tags, a capital."
    )
    no_function_words: bool = _declare(
        "No function words",
        "switch",
        "Leave out those that start or end with a word such as the, of or and.",
    )
    length: tuple[str, ...] = _declare("Length", "choices", "Numbers of words, such as 4 or 2:4.")
    fragments: bool = _declare(
        "Show fragments",
        "switch",
        "Also list what almost never stands outside a longer expression.",
    )
    words: tuple[str, ...] = _declare("Word list", "words", "Keep those with one of these words.")
    stop_words: tuple[str, ...] = _declare(
        "Stop words", "words", "Drop those with one of these words."
    )
    label: tuple[str, ...] = _declare(
        "Label", "choices", "Those with these labels: yes, no or unjudged.", needs_gold=True
    )
    labelled_here: bool = _declare(
        "Labelled on this corpus",
        "switch",
        "Leave out those that are unlabelled, or were labelled only on other corpora.",
        needs_gold=True,
    )
    fold: tuple[str, ...] = _declare("Fold", "choices", "Those in these folds.", needs_gold=True)

    def __post_init__(self) -> None:
        # In Python (2, 4) is an interval, as it is for a window.
        if isinstance(self.length, tuple) and list(map(type, self.length)) == [int, int]:
            object.__setattr__(self, "length", ":".join(map(str, self.length)))
        for name, declared in FILTERS.items():
            value = getattr(self, name)
            if declared.kind in ("choices", "words"):
                value = as_tuple(value)
            elif value is not None:
                value = _READERS[declared.kind](name, value)
            object.__setattr__(self, name, value)
        object.__setattr__(self, "fold", tuple(map(str, fold_numbers(self.fold))))
        object.__setattr__(self, "length", _lengths(self.length))
        for name in set(self.label) - set(VERDICTS):
            raise UnknownNameError("label", name, VERDICTS)

    @classmethod
    def among(cls, options: Mapping[str, Any], with_labels: bool = False) -> Filters:
        """From the options of a command or a call, which has others too."""
        names = (name for name, item in FILTERS.items() if with_labels or not item.needs_gold)
        return cls(**{name: options[name] for name in names})

    def without_labels(self) -> Filters:
        return Filters.among(vars(self))

    def after(self, text: str) -> str:
        """The text, followed in brackets by the filters in use."""
        used = "; ".join(f"{name.lower()}: {value[:60]}" for name, value in self.summary().items())
        return f"{text} ({used})" if used else text

    def summary(self) -> dict[str, str]:
        """The filters in use, in words."""
        values = {FILTERS[item.name].label: getattr(self, item.name) for item in fields(self)}
        return {
            label: "yes"
            if value is True
            else ", ".join(value)
            if isinstance(value, tuple)
            else str(value)
            for label, value in values.items()
            if value is not None and value is not False and value not in ((), "")
        }


FILTERS: dict[str, Filter] = {item.name: item.metadata["filter"] for item in fields(Filters)}
