"""Values as users give them, checked and made regular."""

import inspect
import math
from collections.abc import Callable, Iterable
from functools import wraps
from numbers import Integral, Real
from typing import Any

from collox.errors import ColloxError, UnknownNameError


def as_tuple(values: str | Iterable[object] | int | None) -> tuple[str, ...]:
    """A list, given as one, as comma-separated text, or as one number."""
    if isinstance(values, str):
        return tuple(value.strip() for value in values.split(",") if value.strip())
    if isinstance(values, Iterable):
        return tuple(map(str, values))
    return () if values is None else (str(values),)


def number(name: str, value: Any) -> float:
    if isinstance(value, str):
        try:
            value = int(value) if value.strip().isdecimal() else float(value)
        except ValueError:
            raise _wrong(name, "a number", value) from None
    if isinstance(value, bool) or not isinstance(value, Real) or math.isnan(value):
        raise _wrong(name, "a number", value)
    # numpy's numbers become Python's, which SQL and JSON take.
    return int(value) if isinstance(value, Integral) else float(value)


def whole_number(name: str, value: Any, least: int = 0) -> int:
    try:
        found = number(name, value)
    except ColloxError:
        found = math.nan
    if not (found >= least and float(found).is_integer()):
        raise _wrong(name, f"a whole number, {least} or more", value)
    return int(found)


def switch(name: str, value: Any) -> bool:
    """Text is refused, since "no" would count as true."""
    if value not in (True, False, None):
        raise _wrong(name, "True or False", value)
    return bool(value)


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise _wrong(name, "text", value)
    return value


def interval[Result](
    name: str, value: Any, read: Callable[[str, Any], Result], example: str
) -> tuple[Result, Result]:
    """Two numbers, given as a pair or as LOW:HIGH."""
    try:
        low, high = value.split(":") if isinstance(value, str) else value
        return read(name, low), read(name, high)
    except ColloxError, TypeError, ValueError:
        raise _wrong(name, f"two numbers such as {example}", value) from None


def _wrong(name: str, wanted: str, value: Any) -> ColloxError:
    return ColloxError(f"{name} must be {wanted}, not {value!r}.")


def named_options[**Arguments, Result](
    function: Callable[Arguments, Result],
) -> Callable[Arguments, Result]:
    """A mistyped keyword gets the nearest real ones, instead of a bare TypeError."""
    known = [name for name in inspect.signature(function).parameters if name != "self"]

    @wraps(function)
    def checked(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        for name in options:
            if name not in known:
                raise UnknownNameError(f"option of {function.__name__} called", name, known)
        return function(*arguments, **options)

    return checked
