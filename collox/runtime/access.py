"""What this process may do. A read-only one changes no data, and bounds the work it is asked for."""

import ipaddress
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from collox.errors import ColloxError

READ_ONLY, ALLOW_WRITING = "COLLOX_READ_ONLY", "COLLOX_ALLOW_WRITING"
LIMITS = {
    "running or queued jobs": 50,
    "labelled pairs in an experiment": 100_000,
    "rows in a download": 100_000,
    "collocations in a dictionary": 2_000,
    "tokens in a word's windows": 10_000_000,
    "matches of a search": 3_000_000,
    "measures in a reduction by a model other than discriminant analysis": 10,
}
KEPT_RESULTS = 500
"""How many cached results a read-only server keeps for each corpus."""

_PROXY_HEADERS = (
    *("forwarded", "via", "x-real-ip", "cf-connecting-ip"),
    *("x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-forwarded-server"),
)

_role = ContextVar[str | None]("role", default=None)
_request_headers: list[Callable[[], Mapping[str, str]]] = []


def _is_set(variable: str) -> bool:
    return os.environ.get(variable, "").lower() not in ("", "0", "false", "no")


def is_read_only() -> bool:
    if role := _role.get():
        return role == "guest"
    return _is_set(READ_ONLY) or any(is_guest(headers()) for headers in _request_headers)


def is_guest(headers: Mapping[str, str]) -> bool:
    """Whether a request shows a proxy or another origin, and so may come from anywhere."""
    small = {name.lower(): value for name, value in headers.items()}
    origin = small.get("origin", "").partition("://")[2]
    is_foreign = "origin" in small and origin.lower() != small.get("host", "").lower()
    return (is_foreign or not small.keys().isdisjoint(_PROXY_HEADERS)) and not _is_set(
        ALLOW_WRITING
    )


def serve_requests(headers: Callable[[], Mapping[str, str]]) -> None:
    """`headers` gives those of the visitor whom the calling thread is serving, if any."""
    _request_headers[:] = [headers]


def require_writable() -> None:
    if is_read_only():
        raise ColloxError(
            "This collox is read-only. To add data or label pairs, run it on your own computer."
        )


def limit(what: str) -> float:
    return LIMITS[what] if is_read_only() else float("inf")


def bound(what: str, amount: int) -> None:
    if amount > limit(what):
        raise ColloxError(
            f"This shared collox allows at most {LIMITS[what]:,} {what}. Ask for less, or try again later."
        )


def guard(address: str | None, hosts: Iterable[str]) -> None:
    """Turn read-only if other machines can reach the server, unless its owner allows writing."""
    names = [address or "0.0.0.0", *(list(hosts) or ["*"])]
    if not all(map(is_loopback, names)) and not _is_set(ALLOW_WRITING):
        os.environ[READ_ONLY] = "1"


def is_loopback(name: str) -> bool:
    try:
        return name == "localhost" or ipaddress.ip_address(name.strip("[]")).is_loopback
    except ValueError:
        return False


@contextmanager
def acting_as(role: Literal["owner", "guest"]) -> Iterator[None]:
    """A job keeps the role of whoever started it. Setting up the demo is the owner's work."""
    token = _role.set(role)
    try:
        yield
    finally:
        _role.reset(token)
