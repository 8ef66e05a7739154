"""What the name and the values of a gold file's column suggest that it holds."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from operator import itemgetter

from collox.labels.importing.spellings import is_answer, is_number, label_text, looks_like_label
from collox.measures import MEASURES
from collox.readers.tables import Row, column_key
from collox.store.votes import MOST_MEMBERS
from collox.text.words import UPOS

_MEMBER = re.compile(rf"(word|l|w|lemma|pos|tag|features)([1-{MOST_MEMBERS}])")
_MEMBER_ROLES = {"pos": "pos", "tag": "pos", "features": "features"}
_ROLES = {
    **dict.fromkeys(("headword", "node", "keyword", "base", "word", "lemma"), "headword"),
    **dict.fromkeys(("collocate", "collocator"), "collocate"),
    **{"firstword": "word1", "secondword": "word2", "relation": "relation", "deprel": "relation"},
    **{"head": "head", "unit": "unit"},
}
_EXPRESSION = re.compile(
    r"(expression|collocation|(word)?pair|bigram|ngram|phrase|mwe|term|candidate|compound|idiom)s?"
)
_WORD = re.compile(
    r"(word|lemma|adjective|adj|noun|verb|adverb|preposition|prep|particle|object|subject"
    r"|modifier|head|dependent)s?"
)
_LABEL = re.compile(
    r"(label|gold|class|category|judge(?:ment)?|judgment|annotat(?:or|ion)|rater|rating|coder|tp)"
    r"s?(?:[a-z]|\d*)"
)
_JUDGE = re.compile(r"(judge|annotator|rater|coder|reviewer)(name|id)?")
_REMARK = re.compile(
    r"(note|comment|remark|example|definition|translation|gloss|meaning|context|sentence).*"
)
_NUMBERING = ("rank", "id", "no", "nr", "#", "number", "index", "row", "line")
_FACT = re.compile(r"source.*|date|time|count|freq(uency)?|form\d?|o[12][12]|f\d?|n")
_OWN_COLUMNS = set(map(column_key, (*MEASURES, "range", "dp", "fold", "expression_share")))
_ROW_MARK = re.compile(r"\(?\d+[.)]|[-*•·–—◦▪‣]")
_MOST_CATEGORIES = 12


def split_expression(expression: str) -> list[str]:
    words = expression.split()
    return (list(filter(None, re.split("[_-]", expression))) or words) if len(words) == 1 else words


@dataclass(frozen=True)
class Column:
    index: int
    name: str
    """Empty if the table has no header."""
    cells: Sequence[str]

    @classmethod
    def all_of(cls, header: Sequence[str], rows: Sequence[Row]) -> list[Column]:
        cells = list(chain.from_iterable(map(itemgetter(1), rows)))
        return [cls(index, name, cells[index :: len(header)]) for index, name in enumerate(header)]

    @cached_property
    def key(self) -> str:
        return column_key(self.name).rstrip("?:")

    @property
    def title(self) -> str:
        return self.name or str(self.index + 1)

    @property
    def named_role(self) -> str | None:
        """The role that goes with this very name, such as word2 with l2."""
        if found := _MEMBER.fullmatch(self.key):
            return _MEMBER_ROLES.get(found[1], "word") + found[2]
        return _ROLES.get(self.key)

    @property
    def names_expression(self) -> bool:
        return bool(_EXPRESSION.fullmatch(self.key))

    @property
    def names_word(self) -> bool:
        role = self.named_role or ""
        return role.startswith(("word", "headword", "collocate")) or bool(_WORD.fullmatch(self.key))

    @property
    def names_judge(self) -> bool:
        return bool(_JUDGE.fullmatch(self.key))

    @property
    def label_family(self) -> str | None:
        """ "judge" for judge1 and Judge B, and so on. None if the name is not a label's."""
        found = _LABEL.fullmatch(self.key)
        return found[1] if found else None

    @property
    def names_remark(self) -> bool:
        return not self._asks and (bool(_REMARK.fullmatch(self.key)) or self.key in _NUMBERING)

    @property
    def names_fact(self) -> bool:
        if self.key in ("pos", "pattern"):
            return self.has_tags
        return not self._asks and (bool(_FACT.fullmatch(self.key)) or self.names_score)

    @property
    def names_score(self) -> bool:
        return self.key in _OWN_COLUMNS

    @property
    def _asks(self) -> bool:
        return self.name.endswith("?")

    @cached_property
    def has_tags(self) -> bool:
        """Tags are in capitals, or are the universal ones."""
        tags = [cell for cell in set(self.cells) if cell.isupper() or cell.upper() in UPOS]
        return self.share(set(map(label_text, tags)) & self.values.keys()) > 0.5 or not self.values

    @cached_property
    def values(self) -> Counter[str]:
        """How often each value stands in it, as a label would be read."""
        found = Counter[str]()
        for cell, count in Counter(self.cells).items():
            found[label_text(cell)] += count
        del found[""]
        return found

    @property
    def is_used(self) -> bool:
        """Whether it has any values, without counting them all."""
        return any(map(label_text, filter(None, self.cells)))

    def share(self, values: Iterable[str]) -> float:
        return sum(self.values[value] for value in values) / max(self.values.total(), 1)

    @cached_property
    def label_share(self) -> float:
        return self.share(list(filter(looks_like_label, self.values)))

    @cached_property
    def expression_share(self) -> float:
        return self.share([value for value in self.values if len(split_expression(value)) > 1])

    @property
    def has_expressions(self) -> bool:
        return self.expression_share > 0.5

    @property
    def has_answers(self) -> bool:
        return bool(self.values) and all(map(is_answer, self.values))

    @cached_property
    def has_numbers(self) -> bool:
        return bool(self.values) and all(map(is_number, self.values))

    @property
    def has_scores(self) -> bool:
        return self.has_numbers and len(self.values) > _MOST_CATEGORIES

    @cached_property
    def has_prose(self) -> bool:
        return self.share([value for value in self.values if value.count(" ") > 4]) > 0.5

    @cached_property
    def has_words(self) -> bool:
        """A word may be "no" or "1990", but most are not."""
        return self.label_share <= 0.5 and any(map(str.isalpha, "".join(self.values)))

    @property
    def has_gaps(self) -> bool:
        return sum(not cell for cell in self.cells) > 1 + len(self.cells) / 10

    @property
    def has_categories(self) -> bool:
        return 0 < len(self.values) <= min(_MOST_CATEGORIES, self.values.total() - 1)

    @cached_property
    def numbers_rows(self) -> bool:
        """Bullets or running numbers. In a short column 1, 2, 3 may be ratings, unless its name
        or its place at the left edge says otherwise."""
        if self.label_family or not self.cells or (self.has_answers and len(self.cells) > 1):
            return False
        if not self.index and all(map(_ROW_MARK.fullmatch, self.cells)):
            return True
        if not all(map(str.isdecimal, self.cells)):
            return False
        first = int(self.cells[0])
        is_running = list(map(int, self.cells)) == list(range(first, first + len(self.cells)))
        is_at_edge = not (self.index or self.name) and first < 2
        return is_running and (self.has_scores or self.key in _NUMBERING or is_at_edge)
