"""Single machine instructions, for use inside compiled code."""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

_BYTE_POINTER = ir.IntType(8).as_pointer()
_INT32 = ir.IntType(32)


def _popcount(_typing: Any, bits: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return numba.int64(numba.uint64), emit


def _ctz(_typing: Any, bits: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return numba.int64(numba.uint64), emit


def _stop_requested(_typing: Any, flag: Any) -> Any:
    # Atomic, because the optimiser would lift a plain load out of the search's loop.
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        data = context.make_array(flag)(context, builder, args[0]).data
        return cgutils.is_not_null(builder, builder.load_atomic(data, "monotonic", 8))

    return numba.boolean(flag), emit


def _prefetch(_typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        data = context.make_array(array)(context, builder, args[0]).data
        address = builder.bitcast(builder.gep(data, [args[1]]), _BYTE_POINTER)
        shape = ir.FunctionType(ir.VoidType(), [_BYTE_POINTER, _INT32, _INT32, _INT32])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        for_reading, keep_close, is_data = _INT32(0), _INT32(3), _INT32(1)
        builder.call(function, [address, for_reading, keep_close, is_data])
        return context.get_dummy_value()

    return numba.void(array, numba.int64), emit


popcount: Callable[[int], int] = intrinsic(_popcount)
"""The number of set bits."""

ctz: Callable[[int], int] = intrinsic(_ctz)
"""The index of the lowest set bit; 64 for none."""

stop_requested: Callable[[NDArray[np.int64]], bool] = intrinsic(_stop_requested)
"""Whether another thread has raised a search's flag."""

prefetch: Callable[[NDArray[Any], int], None] = intrinsic(_prefetch)
"""Start loading an element of a flat array into the processor's cache."""

u64 = cast(Callable[[Any], int], np.uint64)
"""A uint64, which mypy sees as an int. Mixed with an int64, it would become int64 or float64."""
