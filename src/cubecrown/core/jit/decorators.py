"""The three ways to compile a function. Each has one signature, taken from its annotations.

Compiled code releases the GIL, allocates nothing, and may call itself but no caller of its own.
"""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import typeinfer
from numba.core.caching import NullCache
from numba.core.registry import CPUDispatcher

from cubecrown.core.jit.annotations import signature_of
from cubecrown.core.jit.cache import folder_for

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {
    "nopython": True,
    "nogil": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "_nrt": False,  # no reference counts: they cost an atomic operation for each array passed
}
_config_lock = threading.Lock()


class _OneSignature(CPUDispatcher):  # type: ignore[misc]
    """Converts every call to the declared types, where Numba would compile another version.

    A second version of a recursive function crashes when it is loaded from the cache.
    """

    def __init__(self, function: Callable[..., Any], **options: bool) -> None:
        super().__init__(function, targetoptions=_OPTIONS | options)
        self.declared = signature_of(function)

    def compile(self, _requested: object = None) -> Any:
        with typeinfer.register_dispatcher(self):
            entry = super().compile(self.declared)
        self.disable_compile()
        return entry

    def fold_argument_types(self, args: Any, kws: Any) -> Any:
        return super().fold_argument_types(self.declared.args, {})

    def compile_cached(self, folder: Path) -> None:
        with _config_lock:
            usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
            try:
                self.enable_caching()
            finally:
                numba.config.CACHE_DIR = usual
        self._cache: Any = _Forgiving(self._cache)
        self.compile()


class _Forgiving(NullCache):  # type: ignore[misc]
    """A cache in which a damaged file or a full disk costs only a compilation."""

    def __init__(self, cache: Any) -> None:
        self._cache = cache

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return self._cache.load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            self._attempt(self._cache.flush)
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        self._attempt(lambda: self._cache.save_overload(signature, compiled))

    @staticmethod
    def _attempt(write: Callable[[], None]) -> None:
        try:
            write()
        except OSError:
            return


def kernel(function: F) -> F:
    """An entry point for Python: compiled, or loaded from the cache, as its module is imported."""
    dispatcher = _OneSignature(function)
    if folder := folder_for(function.__module__):
        dispatcher.compile_cached(folder)
    else:
        dispatcher.compile()
    return cast(F, dispatcher)


def helper(function: F) -> F:
    """A part of a kernel: compiled into its callers, so it adds nothing to a warm start."""
    return cast(F, _OneSignature(function))


def inline(function: F) -> F:
    """A helper that is always inlined."""
    return cast(F, _OneSignature(function, forceinline=True))
