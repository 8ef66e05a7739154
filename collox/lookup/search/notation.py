"""Decide whether a query is CQL or plain words, and parse it."""

import re
from collections.abc import Callable

from collox.errors import ColloxError
from collox.lookup.search import cql, plain
from collox.lookup.search.syntax import Query

_QUOTED_PHRASE = re.compile(r""""([^"\[]+ [^"\[]+)"|'([^'"\[]+ [^'"\[]+)'""")
_CQL_MARKER = re.compile(
    r"""
    \[ | ^\(\?
    | </?[^\W\d]\w*(?:\ [^<>]*)?/?>     # a structure tag
    | \ within\ [sp]\ ?;?$
    | ^(?:MU|TAB)?                      # a quoted word, with only CQL syntax before it
      (?: \(\ ?(?:meet|union)\  | \w+:(?!\ ) | \w+\ ?!?==? | [@~]\d* | [(!\ ] )*+
      (?: " | '(?:\\.|''|[^'\\\ ])++'(?!\w) )
    """,
    re.VERBOSE,
)


def parse_query(text: str, is_token: Callable[[str], bool]) -> Query:
    """Parse `text`. `is_token` returns whether the corpus has a given word form."""
    if not text:
        raise ColloxError(f"Type a word or a phrase, such as {plain.EXAMPLE}.")
    straight_text = _straighten_quotes(text)
    # Web search engines have taught users to quote phrases.
    if phrase := _QUOTED_PHRASE.fullmatch(straight_text):
        return plain.parse((phrase[1] or phrase[2]).strip(), is_token)
    if _CQL_MARKER.search(straight_text):
        return cql.parse(straight_text)
    return plain.parse(text, is_token)


def _straighten_quotes(text: str) -> str:
    """Undo a word processor's curly quotes, unless they are the contents of straight ones."""
    if '"' in text or re.search(r"'[“”„‘’]+'", text):
        return text
    if re.search("[“”„]", text):
        return re.sub("[“”„]", '"', text)
    return re.sub(r"‘([^‘]*)’", r"'\1'", text)
