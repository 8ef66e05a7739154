"""Words that a line break has cut in two."""

import re
from functools import cache

import regex
lazy import simplemma

from collox.text.languages import dictionary_of

_CUT = regex.compile(r"[-‐\u00ad](?<=(\w{1,40}).)\n[^\S\n]*(?=(\w{1,40}))")
_AFTER_A_HYPHEN = re.compile(r"\n(?<=[-‐\u00ad]\n)")
_WORD = regex.compile(r"(?<![\w-]|[-‐\u00ad]\n)\w++(?:-\w++)*+(?![-‐\u00ad]\n)")
_CONJUNCTIONS = ("and", "or", "und", "oder", "bzw", "och", "og", "eller", "nebo", "ja", "és")


def without_line_end_hyphens(text: str, language: str | None) -> str:
    """govern-⏎ment loses its hyphen, and well-⏎known keeps it. The rest of the text decides, and
    then the dictionary."""
    if not _AFTER_A_HYPHEN.search(text):
        return text

    @cache
    def words() -> set[str]:
        return set(_WORD.findall(text.lower()))

    def joint(found: regex.Match[str]) -> str:
        first, second = found.groups()
        if found[0][0] == "\u00ad":
            return ""
        if not (first[-1].isalpha() and second[0].isalpha()) or (
            second[0].isupper() and not first.isupper()
        ):
            return "-"
        first, second = first.lower(), second.lower()
        if f"{first}-{second}" in words() and first + second not in words():
            return "-"
        if first + second in words():
            return ""
        if _is_known(f"{first}-{second}", language):
            return "-"
        if _is_known(first + second, language):
            return ""
        if second in _CONJUNCTIONS:
            return "- "
        is_compound = all(len(part) > 2 and _is_known(part, language) for part in (first, second))
        return "-" if is_compound else ""

    return _CUT.sub(joint, text)


def _is_known(word: str, language: str | None) -> bool:
    code = dictionary_of(language or "en")
    return bool(code and simplemma.is_known(word, code))
