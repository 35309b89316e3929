"""Judging a position with the network that `network` describes.

The first layer's sums are kept for the last position judged, one set for each phase and side to
move. A search's next position differs by a few pieces, so only their rows are added or removed.
"""

from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cubecrown.core.jit import array_of, ctz, helper, inline, popcount, record_of, u64
from cubecrown.core.jit.vectors import aligned_zeros, network_head
from cubecrown.games.checkers.bitboard import unpad
from cubecrown.games.checkers.network import (
    HIDDEN,
    HIDDEN_BITS,
    NETWORK,
    OUTPUT_BITS,
    PHASE_OF,
    PHASES,
    PRODUCT_BITS,
    PRODUCTS,
    SUM_BITS,
    SUMS,
    WEIGHT_BITS,
)
from cubecrown.games.checkers.scores import KING, MAN, MAX_ESTIMATE

ACCUMULATOR = np.dtype(
    [
        ("sums", np.int16, SUMS),
        ("products", np.int16, PRODUCTS),
        # What `sums` holds: the mover's squares in the low 32 bits, the other's in the high.
        ("men", np.int64),
        ("kings", np.int64),
        ("padding", np.int64, 6),  # to a whole cache line
    ],
    align=True,
)

Network: TypeAlias = Annotated[Any, record_of(NETWORK)]
Networks: TypeAlias = Annotated[NDArray[Any], array_of(NETWORK)]
Accumulator: TypeAlias = Annotated[Any, record_of(ACCUMULATOR)]
Accumulators: TypeAlias = Annotated[NDArray[Any], array_of(ACCUMULATOR)]

_ONE = (1 << SUM_BITS) - 1
_head = network_head(PRODUCTS, HIDDEN, PRODUCT_BITS + WEIGHT_BITS - HIDDEN_BITS)


def new_accumulators(networks: Networks) -> Accumulators:
    """Each holds the empty board."""
    accumulators = aligned_zeros(2 * PHASES, ACCUMULATOR)
    accumulators["sums"] = networks["row_bias"].repeat(2, axis=0)
    return accumulators


@inline
def material(own: int, other: int, kings: int) -> int:
    crowns = popcount(own & kings) - popcount(other & kings)
    return MAN * (popcount(own) - popcount(other)) + (KING - MAN) * crowns


@inline
def _update(
    layer: Accumulator, network: Network, was: int, now: int, first: int, side: int
) -> None:
    """Bring the sums from one set of 64 inputs, which start at row `first`, to another."""
    changed = was ^ now
    while changed:
        index = ctz(changed)
        changed &= changed - 1
        row = u64(first + (index ^ 31 * side))  # White sees the board turned round
        sign = 2 * (now >> index & 1) - 1
        for i in range(SUMS):
            layer.sums[i] += sign * network.rows[row, i]


@inline
def _clipped(value: int) -> int:
    return min(max(value, 0), _ONE)


@inline
def _correction(layer: Accumulator, network: Network) -> int:
    for i in range(PRODUCTS):
        product = np.uint16(_clipped(layer.sums[i]) * _clipped(layer.sums[PRODUCTS + i]))
        layer.products[i] = product >> 2 * SUM_BITS - PRODUCT_BITS
    total = _head(layer.products, network.hidden, network.hidden_bias, network.output)
    return int(total + network.output_bias) >> HIDDEN_BITS + OUTPUT_BITS


@helper
def evaluate(
    networks: Networks, accumulators: Accumulators, own: int, other: int, kings: int, side: int
) -> int:
    """The estimate for the side to move, who has no capture."""
    phase = PHASE_OF[u64(popcount(own | other))]
    network, layer = networks[u64(phase)], accumulators[u64(2 * phase + side)]
    pieces, crowned = unpad(own) | unpad(other) << 32, unpad(kings)
    crowned = pieces & (crowned | crowned << 32)
    _update(layer, network, layer.men, pieces ^ crowned, 0, side)
    _update(layer, network, layer.kings, crowned, 64, side)
    layer.men, layer.kings = pieces ^ crowned, crowned
    score = material(own, other, kings) + _correction(layer, network)
    return min(max(score, -MAX_ESTIMATE), MAX_ESTIMATE)
