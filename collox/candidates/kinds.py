"""The kinds of candidate, each declared once. Nothing else asks which kind it has."""

from dataclasses import dataclass
from importlib import import_module

lazy from collox.candidates.finder import Finder
lazy from collox.candidates.settings import Counting
lazy from collox.text.tokens import Text


@dataclass(frozen=True)
class Kind:
    """A kind is a module of this package under its name, with `finder(text, counting)`."""

    name: str
    description: str
    members: int = 2
    """The most words that one of its candidates has."""
    fewest_members: int = 2
    is_default: bool = True
    needs_parse: bool = False
    has_free_order: bool = False
    """Whether the same expression may be written in another order."""
    is_contiguous: bool = False
    """Whether nothing can stand between its words."""
    has_text: bool = True
    has_contexts: bool = True
    uses_max_distance: bool = False
    noun: str = "pair"
    """What a sentence calls one of its candidates."""
    built_in: str = "auto"
    """The ranker that orders its candidates with no labels."""
    keeps_rare: bool = False
    """Whether the default minimum frequency is lower in a small corpus."""

    @property
    def has_lengths(self) -> bool:
        """Whether its candidates differ in length, so that one can be a fragment of another."""
        return self.fewest_members < self.members

    @property
    def ranked_by(self) -> str:
        """The default of commands and the API."""
        return self.built_in if self.has_lengths else "log_dice"

    @property
    def lengths(self) -> range:
        return range(self.fewest_members if self.has_lengths else self.members, self.members + 1)

    def each(self, column: str) -> list[str]:
        """A column for each member: word1, word2 and so on."""
        return [f"{column}{number}" for number in range(1, self.members + 1)]

    def finder(self, text: Text, counting: Counting) -> Finder:
        # Imported on use, so that commands start quickly.
        return import_module(f"collox.candidates.{self.name}").finder(text, counting)


KINDS = {
    kind.name: kind
    for kind in (
        Kind("dependency", "a word and its syntactic head", needs_parse=True, has_free_order=True),
        Kind("surface", "neighbouring words", is_contiguous=True),
        Kind("distance", "words a few positions apart", is_default=False, uses_max_distance=True),
        Kind("phrase", "2 to 6 adjacent words", 6, is_contiguous=True, has_contexts=False, noun="phrase"),
        Kind(
            "subtree", "3 or 4 words that the parse joins, in any order", 4, 3,
            needs_parse=True, has_free_order=True, has_contexts=False, noun="subtree",
        ),
        Kind(
            "term", "1 to 5 adjacent words that could name a concept", 5, 1,
            is_contiguous=True, has_contexts=False, noun="term", built_in="termhood", keeps_rare=True,
        ),
    )
}  # fmt: skip
PAIRS = [name for name, kind in KINDS.items() if not kind.has_lengths]
EXPRESSIONS = [name for name, kind in KINDS.items() if kind.has_lengths]
STORED_MEASURES = ("log_dice", "pmi", "log_likelihood")
"""Longer kinds have millions of rows, so their other measures are computed on request."""
TABLE = Kind("table", "counts from another tool", has_text=False, has_contexts=False)
"""What an imported table of counts holds. It cannot be built from text."""


def stored_kind(name: str) -> Kind:
    return TABLE if name == TABLE.name else KINDS[name]
