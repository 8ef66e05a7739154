"""What a line break means: only wrapping, or the end of a sentence, a post or a heading."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

import regex

from collox.readers.prose.hyphens import without_line_end_hyphens
from collox.readers.prose.labels import Labels
from collox.readers.settings import Reading
from collox.text.chunk import Note, Prose

_SAMPLE_CHARACTERS = 100_000
_FULL = 0.7
"""A line is full if the next word would take it past this share of the text's width."""
_WIDEST_WRAPPING = 200
_CLOSED = regex.compile(r"[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\p{Pi}\"']*$")
_STOP = regex.compile(r"\p{Sentence_Terminal}[\p{Pe}\p{Pf}\"']*(?:\s|$)")
_SPACE_AT_LINE_END = regex.compile(r"[^\S\n]++\n")
_AFTER_A_SPACE = re.compile(r"\n(?<=[ \t\xa0\x0c]\n)")
"""Far quicker to look for than the spaces are."""
_CUT_BY_A_PAGE = regex.compile(r"-\n{1,3}\f")
_LONG_LINE = re.compile(rf"\n(?!\n)(?<!\n\n)(?<=[^\n]{{{_WIDEST_WRAPPING}}}\n)")
_NOTES = {
    True: "texts read as wrapped, so that a sentence goes on over a line break (--lines overrules this)",
    False: "texts read with no sentence going on over a line break (--lines overrules this)",
}


@dataclass(frozen=True)
class Layout:
    """How one file is laid out, as its start shows."""

    reading: Reading
    labels: Labels | None = None
    is_wrapped: bool = False
    short: int = 0
    """In wrapped text, a line shorter than this is a heading or ends a paragraph."""
    is_guess: bool = False

    @classmethod
    def of(cls, text: str, reading: Reading) -> Layout:
        sample = _tidy(text[:_SAMPLE_CHARACTERS])
        labels = Labels.of(sample, only_tabs=reading.tokenised)
        if reading.tokenised or reading.lines:
            return cls(reading, labels, reading.lines == "wrapped" and not reading.tokenised)
        sample = labels.removed(sample)[0] if labels else sample
        breaks = [
            (one, two) for one, two in pairwise(map(str.strip, sample.split("\n"))) if one and two
        ]
        if not (inner := [(one, two) for one, two in breaks if not _is_closed(one)]):
            return cls(reading, labels)
        width = sorted(len(one) for one, _ in breaks)[len(breaks) * 9 // 10]
        short = int(_FULL * width) - 8 if width <= _WIDEST_WRAPPING else 40
        # Wrapping seldom falls just where a sentence ends, and never while there is room left.
        early = sum(_is_closed(one) and _reach(one, two) <= width for one, two in breaks)
        is_wrapped = len(inner) >= early and _looks_wrapped(sample, inner, width)
        return cls(reading, labels, is_wrapped, max(0, short), True)

    def notes(self) -> Iterator[Note]:
        if self.is_guess:
            yield Note(_NOTES[self.is_wrapped])

    def unwrapped(self, text: str) -> Iterator[Prose]:
        """The text with only those line breaks that end a sentence."""
        text = _tidy(text)
        if self.labels:
            text, count = self.labels.removed(text)
            yield Note(self.labels.note, count)
        if not self.reading.tokenised and self.reading.lines != "sentences":
            text = without_line_end_hyphens(text, self.reading.language)
        if not self.is_wrapped:
            yield _LONG_LINE.sub("\n\n", text)
            return
        wrapping = r"\n(?<=[^\n]\n)(?!\n|[^\S\n]*[•◦▪])"
        if self.short:
            after_a_long_line = rf"(?<=[^\n]{{{self.short}}}\n)"
            before_no_new_start = r"(?![^\S\n]*[\p{Lu}\d•*–—-])"
            wrapping += f"(?:{after_a_long_line}|{before_no_new_start})"
        yield regex.sub(wrapping, " ", text)


def running_text(text: str, reading: Reading) -> Iterator[Prose]:
    """For a text that is at hand whole."""
    if "\n" not in (text := text.replace("\r\n", "\n").replace("\r", "\n")):
        yield text
        return
    layout = Layout.of(text, reading)
    yield from layout.notes()
    yield from layout.unwrapped(text)


def _tidy(text: str) -> str:
    for other in "\x0b\x85\u2028":
        text = text.replace(other, "\n")
    text = text.replace("\u2029", "\n\n")
    if "\f" in text:
        text = _CUT_BY_A_PAGE.sub("-\n", text)
    return _SPACE_AT_LINE_END.sub("\n", text) if _AFTER_A_SPACE.search(text) else text


def _is_closed(line: str) -> bool:
    return bool(_CLOSED.search(line[-4:]))


def _reach(line: str, following: str) -> int:
    """The line's length, had the next word been put on it."""
    return len(line) + 1 + len(following.split(maxsplit=1)[0])


def _looks_wrapped(sample: str, inner: list[tuple[str, str]], width: int) -> bool:
    """`inner` has the lines that end with no stop, each with the next."""
    signs = Counter[str]()
    for one, two in inner:
        reach = _reach(one, two)
        signs.update(
            full=reach > _FULL * width,
            brim=reach > width,
            goes_on=not (two[0].isupper() or two[0].isdecimal() or two[0] in "-*•"),
            small=two[0].islower(),
        )
    full, brim, goes_on, small = (
        signs[name] / len(inner) for name in ("full", "brim", "goes_on", "small")
    )
    stops = len(list(islice(_STOP.finditer(sample), len(inner))))
    if stops < 0.1 * len(inner):
        # With no sentences to go by, only many lines that are filled to the brim show wrapping.
        return (
            len(inner) >= 6 and 50 <= width <= _WIDEST_WRAPPING and brim >= 0.9 and goes_on >= 0.5
        )
    if small >= 0.5 and _has_capitals(sample):
        return True
    is_even = width <= _WIDEST_WRAPPING and full >= 0.7
    return is_even and (goes_on >= 0.3 or (brim >= 0.9 and stops >= len(inner) and width >= 25))


def _has_capitals(sample: str) -> bool:
    starts = regex.findall(r"(?:\A|\n\n|[.!?]\s+)\W*(\p{L})", sample)
    return sum(map(str.isupper, starts)) > 0.7 * len(starts)
