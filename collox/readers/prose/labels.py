"""Line numbers, ids and speakers' names at the start of lines, which are no part of the text."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import regex

# Chats and transcripts put a time, and perhaps a date, before the name.
_TIME = r"[\[(]?(?:[\d./-]{6,10},? )?\d\d?:\d\d[\d:.]{0,7}(?:\s?[AaPp][Mm])?[\])]?(?: -)? "
_NAME = r"\p{Lu}[\w.'’-]{0,20}(?: [\p{Lu}\d][\w.'’-]{0,20}){0,2}"
SPEAKER = regex.compile(rf"^(?:{_TIME})?\*?({_NAME}) ?:(\t| +)(?=\S)", regex.MULTILINE)
_NUMBER = regex.compile(r"^ *(\d{1,9})[.):]? +(?=\S)", regex.MULTILINE)


@dataclass(frozen=True)
class Labels:
    note: str
    pattern: regex.Pattern[str]
    replacement: str = "\n"

    @classmethod
    def of(cls, sample: str, only_tabs: bool = False) -> Labels | None:
        lines = [line for line in sample.split("\n") if line.strip()]
        if found := _columns(lines):
            return found
        if only_tabs:
            return None
        if has_speakers(lines):
            return cls("speakers' names left out at the start of lines", SPEAKER)
        numbered = (line for line in lines if line.lstrip()[0].isdigit())
        numbers = [int(number[1]) for line in numbered if (number := _NUMBER.match(line))]
        steps = sum(two == one + 1 for one, two in pairwise(numbers))
        if steps and steps + 1 >= 0.7 * len(lines):
            return cls("numbers left out at the start of lines", _NUMBER)
        return None

    def removed(self, text: str) -> tuple[str, int]:
        return self.pattern.subn(self.replacement, text)


def has_speakers(lines: list[str]) -> bool:
    """Many lines start with a name, and the names are set off or come again."""
    starts = [found for line in lines if ":" in line and (found := SPEAKER.match(line))]
    if len(starts) < max(2, 0.3 * len(lines)):
        return False
    is_marked = all(found[1].isupper() or found[2] == "\t" or found.start(1) for found in starts)
    return is_marked or len({found[1] for found in starts}) < 0.7 * len(starts)


def _columns(lines: list[str]) -> Labels | None:
    """In tabbed lines, the columns with few words are labels."""
    tabbed = [line.split("\t") for line in lines if "\t" in line.strip()]
    width, count = next(iter(Counter(map(len, tabbed)).most_common(1)), (0, 0))
    if not count or 2 * count < len(lines):
        return None
    columns = zip(*(cells for cells in tabbed if len(cells) == width), strict=True)
    words = [len(" ".join(column).split()) / count for column in columns]
    if max(words) <= 1:
        return None
    kept = [mean == max(words) or mean > 3 for mean in words]
    pattern = "\t".join(r"([^\t\n]*)" if is_text else r"[^\t\n]*" for is_text in kept)
    texts = "".join(f"\n\\g<{group}>\n" for group in range(1, sum(kept) + 1))
    note = "tabbed lines read without their ids, speakers or other short cells"
    return Labels(note, regex.compile(rf"^(?=[^\t\n]){pattern}$", regex.MULTILINE), texts[:-1])
