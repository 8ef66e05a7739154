"""Reading XML. No outside entity or DTD is ever loaded."""

from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

from lxml import etree

from collox.errors import InputError
from collox.readers.sources import Source

DEEPEST = 256
"""libxml2's own limit."""
_SAFE: dict[str, Any] = {
    "resolve_entities": "internal",
    "load_dtd": False,
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
}


def elements(
    source: Source,
    stream: IO[bytes],
    names: Sequence[str],
    events: Sequence[str] = ("end",),
    encoding: str | None = None,
) -> Iterator[tuple[str, Any]]:
    """The events of the elements with these names, in any namespace."""
    with _well_formed(source):
        tags = [f"{{*}}{name}" for name in names]
        yield from etree.iterparse(stream, events, tag=tags, encoding=encoding, **_SAFE)


def tree(source: Source, content: bytes) -> Any:
    with _well_formed(source):
        return etree.fromstring(content, etree.XMLParser(**_SAFE))


def too_deep(source: Source, deepest: int = DEEPEST) -> InputError:
    return InputError(source.name, f"its markup may be nested at most {deepest} deep.")


@contextmanager
def _well_formed(source: Source) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise too_deep(source) from None
        is_encoding = "encod" in error.msg.lower()
        hint = " If it is not UTF-8, name its encoding with --encoding." if is_encoding else ""
        raise InputError(
            source.name, f"this is not well-formed XML: {error.msg}.{hint}", error.lineno or None
        ) from None


def local_name(element: Any) -> str:
    return element.tag.rpartition("}")[2]


def is_inside(element: Any, names: Container[str]) -> bool:
    return any(local_name(ancestor) in names for ancestor in element.iterancestors())


def attribute(element: Any, name: str) -> str | None:
    """In any namespace."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), None)


def words_of(element: Any) -> str:
    return "" if element is None else " ".join(" ".join(element.itertext()).split())
