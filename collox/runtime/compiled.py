"""Decorators for the few loops that run once a token. Compiled code is cached on disk."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from numba import njit
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

_njit = partial(njit, nogil=True, error_model="numpy", no_cfunc_wrapper=True)


class _OptionalCache(FunctionCache):
    """numba's own fails on a damaged file or a full disk, which should only cost time."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # numba would first ready its whole compiler, of which cached code needs only this.
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(OSError):
            super().save_overload(*arguments)


def _compile(function: Callable[..., Any], **options: Any) -> Any:
    dispatcher: Any = _njit(**options)(function)
    # numba raises this when it finds no folder that it can write to.
    with suppress(RuntimeError):
        dispatcher._cache = _OptionalCache(function)
    return dispatcher


compiled: Any = _compile
inlined: Any = _njit(forceinline=True, no_cpython_wrapper=True, _nrt=False)
"""For a step of a compiled loop. It makes no array, and Python must not call it."""

in_place: Any = partial(_compile, _nrt=False)
"""For a loop that makes no array. It is spared numba's reference counts, which can halve its time."""
