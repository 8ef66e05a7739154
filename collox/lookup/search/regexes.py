"""Match regular expressions with RE2, with Unicode character classes and word boundaries.

RE2 takes linear time for any pattern, but its `\\w`, `\\b` and POSIX classes cover only ASCII.
"""

import re
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

_VISIBLE = r"\p{L}\p{M}\p{N}\p{P}\p{S}\p{Cf}"
_POSIX_CLASSES = {
    "alnum": r"\p{L}\p{M}\p{N}",
    "alpha": r"\p{L}\p{M}",
    "blank": r"\t\p{Zs}",
    "cntrl": r"\p{Cc}",
    "digit": r"\p{Nd}",
    "graph": _VISIBLE,
    "lower": r"\p{Ll}",
    "print": _VISIBLE + r"\p{Zs}",
    "punct": r"\p{P}$+<=>\^`|~",
    "space": r"\t-\r\x85\p{Z}",
    "upper": r"\p{Lu}",
    "word": r"\p{L}\p{M}\p{N}_",
}
"""The contents of a bracket expression for each class, in syntax that RE2 and `regex` share."""
_SHORTHAND_CLASSES = {"d": "digit", "s": "space", "w": "word"}
_CODE_POINT_COUNT = 0x110000
_WORD_BOUNDARIES = (r"\b", r"\B")

_POSIX_CLASS = re.compile(r"\[:(\^?)(\w+):\]")
_CLASS_MEMBER = re.compile(rf"{_POSIX_CLASS.pattern}|\\.")
_QUOTED_TEXT = re.compile(r"\\Q(.*?)(?:\\E|$)|\\.")
_ELEMENT = re.compile(
    r"""
    (?P<operator> \(\?P?<\w+> | \(\?[\w-]*[:)] | \{\d+(?:,\d*)?\} | [()|?*+^$] | \\[AzbB] )
    | \[\^?+\]?+ (?: \[:\^?\w+:\] | \\. | [^\]\\] )*+ \]
    | \\[pPx]\{[^}]*\} | \\[pP]. | \\x.. | \\[0-7]{1,3} | \\. | .
    """,
    re.VERBOSE,
)
"""An operator, or else an atom that consumes one character."""
_LITERAL = re.compile(r"(?:[^\\.^$*+?()\[\]{}|]|\\\W)*")


class RegexError(ValueError):
    """An invalid or unsupported regular expression. The message is the reason."""


def escape_literal(text: str) -> str:
    return re.sub(r"[\\.^$*+?()\[\]{}|]", r"\\\g<0>", text)


def match_values(
    values: pa.Array, pattern: str, *, is_lowercased: bool, separator: str | None = None
) -> np.ndarray:
    """Return a mask of the `values` that `pattern` matches in full.

    If `values` are lowercased, case is ignored. With a `separator`, the match may instead cover
    some consecutive fields of a value. Raises `RegexError`.
    """
    if separator is None and _LITERAL.fullmatch(pattern):
        literal = pa.scalar(re.sub(r"\\(.)", r"\1", pattern))
        return np.asarray(pc.equal(values, pc.utf8_lower(literal) if is_lowercased else literal))

    def run_re2(strings: pa.Array, expression: str) -> np.ndarray:
        try:
            matched = pc.match_substring_regex(strings, expression, ignore_case=is_lowercased)
        except pa.ArrowInvalid as error:
            reason = str(error).removeprefix("Invalid regular expression: ").partition(":")[0]
            raise RegexError(reason) from None
        return np.array(matched)

    # Validate it alone, so that its parentheses cannot pair with those added below.
    run_re2(pa.array([""]), pattern)
    pattern = _QUOTED_TEXT.sub(_escape_quoted_text, pattern)
    if separator is not None:
        delimiter = escape_literal(separator)
        pattern = f"(?:.*{delimiter})?(?:{pattern})(?:{delimiter}.*)?"
    elements = list(_ELEMENT.finditer(pattern))
    without_boundaries = "".join(
        "(?:)" if element[0] in _WORD_BOUNDARIES else _expand_classes(element[0])
        for element in elements
    )
    is_match = run_re2(values, f"^(?:{without_boundaries})$")
    if is_match.any() and any(element[0] in _WORD_BOUNDARIES for element in elements):
        padded_pattern = "".join(
            element["operator"] or f"(?:[w-]{_expand_classes(element[0])}[w-])"
            for element in elements
        )
        padded_values = _pad_characters(values.filter(is_match))
        is_match[is_match.copy()] = run_re2(padded_values, f"^(?:{padded_pattern})$")
    return is_match


def _escape_quoted_text(match: re.Match[str]) -> str:
    return match[0] if match[1] is None else escape_literal(match[1])


def _expand_classes(element: str) -> str:
    """Replace the ASCII-only classes in one element of a pattern with Unicode ones."""
    if _POSIX_CLASS.fullmatch(element):
        raise RegexError(f"a POSIX class needs two pairs of brackets, as in [{element}]")
    if element.startswith("["):
        return "[" + _CLASS_MEMBER.sub(_expand_class_member, element[1:])
    if element.startswith("\\") and (name := _SHORTHAND_CLASSES.get(element[1:].lower())):
        return f"[{'^' if element.isupper() else ''}{_POSIX_CLASSES[name]}]"
    return element


def _expand_class_member(member: re.Match[str]) -> str:
    if member[2]:
        name = member[2]
        is_negated = bool(member[1])
    else:
        name = _SHORTHAND_CLASSES.get(member[0][1].lower(), "")
        is_negated = member[0].isupper()
    if name not in _POSIX_CLASSES:
        return member[0]
    contents = _POSIX_CLASSES[name]
    if is_negated:
        # RE2 cannot nest bracket expressions, so list the complement.
        contents = "".join(
            rf"\x{{{start:x}}}-\x{{{stop - 1:x}}}" for start, stop in _find_ranges(f"[^{contents}]")
        )
    # End with a class, so that a hyphen after it cannot form a range with its last character.
    return contents + r"\P{Any}"


@cache
def _find_ranges(bracket_expression: str) -> list[tuple[int, int]]:
    """Return the half-open ranges of code points that `bracket_expression` matches."""
    code_points = np.arange(_CODE_POINT_COUNT, dtype="<u4")
    characters = code_points.tobytes().decode("utf-32-le", "surrogatepass")
    return [match.span() for match in regex.finditer(f"{bracket_expression}+", characters)]


def _pad_characters(values: pa.Array) -> pa.Array:
    """Put `w` on both sides of each word character, and `-` on both sides of any other.

    Between two padded characters, RE2's ASCII `\\b` then holds exactly at Unicode word boundaries.
    """
    padding_by_code_point = np.full(_CODE_POINT_COUNT, ord("-"), np.uint8)
    for start, stop in _find_ranges(f"[{_POSIX_CLASSES['word']}]"):
        padding_by_code_point[start:stop] = ord("w")
    code_points = np.frombuffer("".join(values.to_pylist()).encode("utf-32-le"), "<u4")
    padding = padding_by_code_point[code_points]
    padded = np.stack([padding, code_points, padding], axis=1, dtype="<u4")
    data = padded.tobytes().decode("utf-32-le").encode()
    byte_counts = np.asarray(pc.binary_length(values)) + 2 * np.asarray(pc.utf8_length(values))
    offsets = np.append(0, np.cumsum(byte_counts, dtype=np.int64))
    return pa.LargeStringArray.from_buffers(len(values), pa.py_buffer(offsets), pa.py_buffer(data))
