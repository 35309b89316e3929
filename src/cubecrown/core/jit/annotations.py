"""How a kernel's annotations become its one Numba signature.

`int` is int64, `float` is float64, and `bool`, `None` and tuples are themselves. Anything else is
`Annotated[what mypy sees, what Numba sees]`:

    Table: TypeAlias = Annotated[NDArray[np.uint64], array_of(np.uint64)]
    State: TypeAlias = Annotated[Any, record_of(STATE_DTYPE)]
"""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, TypeAlias, get_args, get_origin

import numba
import numpy as np
from numpy.typing import DTypeLike, NDArray

_PLAIN = {int: numba.int64, float: numba.float64, bool: numba.boolean, None: numba.void}


def array_of(dtype: DTypeLike, dimensions: int = 1, *, readonly: bool = False) -> object:
    """A contiguous array. A read-only one also accepts memory maps and frozen global arrays."""
    return numba.types.Array(record_of(dtype), dimensions, "C", readonly=readonly)


def record_of(dtype: DTypeLike) -> object:
    """One element of an array of `dtype`; a structured one is passed by reference."""
    return numba.from_dtype(np.dtype(dtype))


U64: TypeAlias = Annotated[int, numba.uint64]
Flag: TypeAlias = Annotated[NDArray[np.int64], array_of(np.int64)]


def signature_of(function: Callable[..., Any]) -> Any:
    types = inspect.get_annotations(function)
    arguments = [_numba_type(types[name]) for name in inspect.signature(function).parameters]
    return _numba_type(types["return"])(*arguments)


def _numba_type(annotation: Any) -> Any:
    if get_origin(annotation) is Annotated:
        return annotation.__metadata__[-1]
    if get_origin(annotation) is tuple:
        return numba.types.Tuple([_numba_type(part) for part in get_args(annotation)])
    return _PLAIN[annotation]
