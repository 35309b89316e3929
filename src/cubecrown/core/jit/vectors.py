"""A network's last layers on vector instructions, and arrays that a record can point to."""

from collections.abc import Callable, Iterable
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array
from numpy.typing import DTypeLike, NDArray

from cubecrown.core.jit.annotations import array_of

_CACHE_LINE = 64
_LANES = 8
_INT32 = ir.IntType(32)
_PAIR, _PAIRS = ir.VectorType(_INT32, 1), ir.VectorType(ir.IntType(16), 2 * _LANES)
_PRODUCTS, _SUMS = ir.VectorType(_INT32, 2 * _LANES), ir.VectorType(_INT32, _LANES)

SPAN = (np.int64, 2)
"""The type of a record's field that holds `span_of` an array."""


def aligned_zeros(length: int, dtype: DTypeLike) -> NDArray[Any]:
    """An array that starts on a cache line. Like any zeros, it takes no memory until written."""
    size = length * np.dtype(dtype).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(dtype)


def span_of(array: NDArray[Any]) -> tuple[int, int]:
    """Where a flat array is, and its length. Whoever stores these must keep the array alive."""
    return array.ctypes.data, len(array)


def borrower(dtype: DTypeLike) -> Callable[[NDArray[np.int64]], NDArray[Any]]:
    """A function for compiled code that turns a span back into its array of `dtype`.

    An array is seven words, so a recursive function is slow to pass several to itself.
    """
    array_type: Any = array_of(dtype)
    item_size = np.dtype(dtype).itemsize

    def borrow(_typing: Any, span: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            fields = context.make_array(span)(context, builder, args[0]).data
            address, length = (builder.load(cgutils.gep(builder, fields, i)) for i in range(2))
            array = context.make_array(array_type)(context, builder)
            data = builder.inttoptr(address, array.data.type)
            stride = context.get_constant(numba.intp, item_size)
            populate_array(array, data, [length], [stride], stride, meminfo=None)
            return array._getvalue()

        return array_type(span), emit

    return cast(Callable[[NDArray[np.int64]], NDArray[Any]], intrinsic(borrow))


def network_head(inputs: int, hidden: int, shift: int) -> Callable[..., int]:
    """A function for compiled code, `(values, weights, biases, output)`, that returns

        Σj output[j] × (max(0, biases[j] + Σi values[i] × weights[i // 2, j, i % 2]) >> shift)

    Values and weights are int16, and the rest int32; `hidden` is a multiple of 8. The code names no
    processor: LLVM finds its multiply-and-add-pairs instruction, which it misses in a plain loop.
    """

    def head(_typing: Any, values: Any, weights: Any, biases: Any, output: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            *layer, last = (
                context.make_array(kind)(context, builder, array).data
                for kind, array in zip(signature.args, args, strict=True)
            )
            sums = _hidden_sums(builder, inputs // 2, hidden // _LANES, *layer)
            return _output_sum(builder, sums, shift, last)

        return numba.int32(values, weights, biases, output), emit

    return cast(Callable[..., int], intrinsic(head))


def _at(builder: Any, pointer: Any, kind: Any, index: Any) -> Any:
    return cgutils.gep(builder, builder.bitcast(pointer, kind.as_pointer()), index)


def _load(builder: Any, pointer: Any, kind: Any, index: Any) -> Any:
    return builder.load(_at(builder, pointer, kind, index), align=2)


def _pick(builder: Any, vector: Any, lanes: Iterable[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(_SUMS, list(lanes)))


def _hidden_sums(
    builder: Any, pairs: int, groups: int, values: Any, weights: Any, biases: Any
) -> list[Any]:
    sums = [
        cgutils.alloca_once_value(builder, _load(builder, biases, _SUMS, group))
        for group in range(groups)
    ]
    # A real loop: unrolled, the additions are reordered until they no longer fit in registers.
    with cgutils.for_range(builder, cgutils.intp_t(pairs)) as loop:
        pair = _pick(builder, _load(builder, values, _PAIR, loop.index), [0] * _LANES)
        spread = builder.sext(builder.bitcast(pair, _PAIRS), _PRODUCTS)
        rows = _at(builder, weights, _PAIRS, builder.mul(loop.index, cgutils.intp_t(groups)))
        for group, total in enumerate(sums):
            row = builder.sext(_load(builder, rows, _PAIRS, group), _PRODUCTS)
            products = builder.mul(spread, row)
            even, odd = (_pick(builder, products, range(i, 2 * _LANES, 2)) for i in range(2))
            builder.store(builder.add(builder.load(total), builder.add(even, odd)), total)
    return [builder.load(total) for total in sums]


def _output_sum(builder: Any, sums: list[Any], shift: int, output: Any) -> Any:
    total = zeros = ir.Constant(_SUMS, [0] * _LANES)
    for group, hidden in enumerate(sums):
        active = builder.select(builder.icmp_signed(">", hidden, zeros), hidden, zeros)
        active = builder.ashr(active, ir.Constant(_SUMS, [shift] * _LANES))
        total = builder.add(total, builder.mul(active, _load(builder, output, _SUMS, group)))
    for apart in (4, 2, 1):
        total = builder.add(total, _pick(builder, total, (i ^ apart for i in range(_LANES))))
    return builder.extract_element(total, _INT32(0))
