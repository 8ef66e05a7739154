"""Explain why a CQL query does not parse: an unsupported construct, or a syntax error."""

import re

import lark

STRING_PATTERN = r""""(?:\\.|[^"\\])*"|'(?:\\.|''|[^'\\])*'"""

_UNSUPPORTED_CONSTRUCTS = {
    r"(?:!|\bnot )? ?\bcontaining\b|(?:!|\bnot ) ?within\b": "The operator '{}'",
    r"\b(?:meet|union|MU|TAB|contains|matches|cut|expand|show|sort)\b": "The operator '{}'",
    r"\bwithin\b(?! ?(?:s\b|<s ?/?>)) ?(?:<[^>]*>|[\w ]+:?|.)?": "The restriction '{}'",
    r"\bwithin ?(?:s\b|<s ?/?>)(?= ?\))": "Inside parentheses, '{}'",
    r"(?<!within )(?<!within)<(?!/?s ?>)<?/?[^\W\d][^<>]*>>?": "The structure '{}'",
    r"@\d?": "The target marker '{}'",
    r"~\d*": "The thesaurus operator '{}'",
    r"\$\w+": "The word list '{}'",
    r"/\w+(?=\[)": "The macro '{}'",
    r"#\d+": "The corpus position '{}'",
    r"\b(?!within\b)\w+(?=\()": "The function '{}'",
    r"\[:": "The look-ahead constraint '{} :]'",
    r"\b\w+:(?= ?[(<])": "On anything but a single token, the label '{}'",
    r"(?<![\w:])(?<!: ):[^\W\d]\w*": "The alignment constraint '{}'",
    r"^\w+ ?=(?= ?[\[(<])": "The named query '{}'",
    r"->|!?[<>]=|(?<=[\w ])[<>](?= ?[\d\"'])": "The operator '{}'",
}
"""Patterns for a query with its strings masked, and how a message names each match."""
_EXPECTED_TOKENS = {
    "STRING": "a value in quotes",
    "OPERATOR": "= or !=",
    "NAME": "an attribute",
    "REFERENCE": "a label's attribute, such as a.lemma,",
    "RSQB": "]",
    "RPAR": ")",
}


def explain_parse_error(text: str, error: lark.UnexpectedInput) -> tuple[str, int]:
    """Return a message, and the position in `text` that it refers to."""
    is_truncated = isinstance(error, lark.UnexpectedToken) and error.token.type == "$END"
    position = len(text) if is_truncated else error.pos_in_stream or 0
    remainder = text[position:]
    accepted = error.interactive_parser.accepts()
    if remainder.startswith(('"', "'")) and not re.match(STRING_PATTERN, remainder):
        return "This quote is not closed.", position
    if unsupported := _find_unsupported_construct(text):
        return unsupported

    expects_token = "LSQB" in accepted
    expects_value = "STRING" in accepted and not expects_token
    # Where a test or a token may stand, a reference or a quoted word is not worth listing.
    implied = {"STRING"} if expects_token else set()
    if "REFERENCE" in accepted and "NAME" in accepted:
        implied.add("REFERENCE")
    descriptions = [
        description for name, description in _EXPECTED_TOKENS.items() if name in accepted - implied
    ]
    if expects_token:
        descriptions.append("a token in [ ] or in quotes")
    expected = " or ".join(descriptions)
    expectation = f"The query needs {expected} here." if expected else "The query should end here."
    unexpected = re.match(r"""%?\w+|[^ \])"']""", remainder)
    if unexpected is None or (expects_value and unexpected[0].isalnum()):
        return expectation, position
    return f"'{unexpected[0]}' is unsupported at this position. {expectation}", position


def _find_unsupported_construct(text: str) -> tuple[str, int] | None:
    masked = re.sub(STRING_PATTERN, lambda string: '"' * len(string[0]), text)
    matches = [
        (match, template)
        for pattern, template in _UNSUPPORTED_CONSTRUCTS.items()
        for match in re.finditer(pattern, masked)
        # A keyword after = is a value that lacks its quotes, as in [lemma=meet].
        if not (match[0].isalpha() and re.search(r"= ?\w+ ?[\]&|%]$", masked[: match.end() + 1]))
    ]
    if not matches:
        return None
    match, template = min(matches, key=lambda item: item[0].start())
    construct = text[match.start() : match.end()].strip()
    return f"{template.format(construct)} is unsupported.", text.index(construct, match.start())
