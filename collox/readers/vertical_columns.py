"""Which column of a vertical file is which, and what its cells mean."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc

from collox.errors import InputError
from collox.readers.sources import Source
from collox.readers.vertical_markup import MARKUP, unescaped
from collox.text.strings import map_where
from collox.text.words import UPOS

_DECLARED = re.compile(r"<!-- #vrt positional-attributes: (.*?)/? -->")
_LEMPOS = "(.)-[a-z]$"
_NO_VALUE = ("", "|", "__UNDEF__", "===NONE===")
_ROLES = {
    **dict.fromkeys(("word", "form", "token"), "form"),
    **dict.fromkeys(("lemma", "lempos"), "lemma"),
    **dict.fromkeys(("upos", "pos", "tag"), "tag"),
    **dict.fromkeys(("xpos", "msd"), "fine_tag"),
}


@dataclass(frozen=True)
class Columns:
    where: dict[str, int]
    is_spaced: bool
    has_lempos: bool

    @classmethod
    def of(cls, source: Source, sample: list[str], names: tuple[str, ...]) -> Columns:
        lines = [line for line in sample if not MARKUP.fullmatch(line)]
        is_spaced = all("\t" not in line and " " in line.strip() for line in lines)
        rows = [line.split(None if is_spaced else "\t") for line in lines]
        declared = next(filter(None, map(_DECLARED.match, sample[:5])), None)
        names = names or (tuple(declared[1].split()) if declared else ())
        where = _named_columns(names) if names else guessed_columns(rows)
        if "form" not in where:
            raise InputError(
                source.name, "--columns must name a column word, and may name lemma, tag and xpos."
            )
        lemmas = [row[where["lemma"]] for row in rows if len(row) > where.get("lemma", len(row))]
        has_lempos = sum(bool(re.search(_LEMPOS, lemma)) for lemma in lemmas) > 0.7 * len(lemmas)
        return cls(where, is_spaced, has_lempos)

    def forms(self, lines: pa.Array) -> pa.Array:
        """Null where a line has no word, or too few columns."""
        rows = self._rows(lines)
        is_whole = pc.greater(pc.list_value_length(rows), max(self.where.values()))
        form = _cells(pc.if_else(is_whole, rows, None), self.where["form"])
        return pc.if_else(pc.equal(form, ""), None, form)

    def fields(self, lines: pa.Array) -> dict[str, pa.Array]:
        rows, fields = self._rows(lines), {}
        for role, index in self.where.items():
            fields[role] = cells = _cells(rows, index)
            if role != "form":
                is_odd = pc.or_(pc.starts_with(cells, "|"), pc.is_in(cells, pa.array(_NO_VALUE)))
                fields[role] = map_where(cells, is_odd, _first_value)
        if (lemma := fields.get("lemma")) is not None:
            lemma = pc.replace_substring_regex(lemma, _LEMPOS, r"\1") if self.has_lempos else lemma
            # TreeTagger gives all numbers the same lemma, which would make them one word.
            is_number = pc.is_in(lemma, pa.array(["@card@", "@ord@"]))
            fields["lemma"] = pc.if_else(is_number, fields["form"], lemma)
        return fields

    def _rows(self, lines: pa.Array) -> pa.Array:
        if self.is_spaced:
            return pc.utf8_split_whitespace(pc.utf8_trim_whitespace(lines))
        return pc.split_pattern(lines, "\t")


def _cells(rows: pa.Array, index: int) -> pa.Array:
    cells = pc.utf8_trim_whitespace(pc.list_element(rows, index))
    has_entity = pc.match_substring(cells, "&").fill_null(False)
    return map_where(cells, has_entity, lambda cell: re.sub("[\t\n]", " ", unescaped(cell)))


def _first_value(cell: str) -> str:
    """CWB writes a set as |one|two|, and a missing value as __UNDEF__."""
    if cell in _NO_VALUE:
        return "_"
    return cell.strip("|").partition("|")[0] or "_" if cell[0] == cell[-1] == "|" else cell


def _named_columns(names: tuple[str, ...]) -> dict[str, int]:
    where: dict[str, int] = {}
    for index, name in sorted(
        enumerate(map(str.lower, names)), key=lambda item: item[1] not in ("upos", "lemma")
    ):
        if name in _ROLES:
            where.setdefault(_ROLES[name], index)
    return where


def cells_by_column(rows: list[list[str]]) -> list[tuple[str, ...]]:
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 1
    return list(zip(*(row[:width] for row in rows if len(row) >= width), strict=True)) or [()]


def is_numeric(column: Sequence[str]) -> bool:
    return sum(cell.isdecimal() for cell in column) > 0.8 * len(column)


def guessed_columns(rows: list[list[str]]) -> dict[str, int]:
    """The word is first, or follows its number. A lemma starts as its word does, and has the fewest
    different values of the columns that do. The tag is a column of UPOS, or else the first other."""
    found = cells_by_column(rows)
    numbers = [int(cell[:9]) for cell in found[0] if cell.isdecimal()]
    counts_up = all(two in (one + 1, 0, 1) for one, two in pairwise(numbers[:50]))
    start = int(len(found) > 1 and is_numeric(found[0]) and len(numbers) > 1 and counts_up)
    forms = found[start]
    wordy = [index for index, form in enumerate(forms) if form[:1].isalpha()] or range(len(forms))
    columns = {
        index: [_first_value(cell.strip()) for cell in column]
        for index, column in enumerate(found)
        if index > start
    }

    def is_lemma(column: list[str]) -> bool:
        known = [at for at in wordy if column[at] != "_"]
        alike = (
            column[at][:2].lower() == forms[at][:2].lower() or column[at] == "<unknown>"
            for at in known
        )
        return 2 * sum(alike) > len(known)

    lemmas = [index for index, column in columns.items() if is_lemma(column)]
    tags = [index for index in columns if index not in lemmas]
    universal = [
        index for index in tags if sum(tag in UPOS for tag in columns[index]) > 0.9 * len(forms)
    ]
    where = {"form": start}
    if lemmas:
        where["lemma"] = min(lemmas, key=lambda index: len(set(map(str.lower, columns[index]))))
    return where | dict(
        zip(("tag", "fine_tag"), dict.fromkeys(universal[:1] + tags[:1]), strict=False)
    )
